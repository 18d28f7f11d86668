//! What a recording says of its actions: their kinds and their names.

use super::entries::{Output, take};
use crate::error::ensure;
use crate::history::History;
use crate::input::Kinds;
use crate::watch::NameList;
use crate::{Action, ActionKind, Error, Result};

const INVALID: Error = Error::Malformed("recording has an invalid kind or name");

/// A recording's list of actions, and the numbers that a history gives them.
pub(super) struct Actions {
    /// By the recording's number.
    kinds: Kinds,
    numbers: [u8; Action::COUNT],
    /// The history's names with the recording's, if that has any new ones.
    names: Option<NameList>,
}

impl History {
    /// Lists the actions that have a name, or are not buttons.
    pub(super) fn write_actions(&self, out: &mut Output) {
        let all = (0..=u8::MAX).map(|id| {
            (
                id,
                self.kinds.get(Action(id)) as u8,
                self.names.get(id).unwrap_or_default(),
            )
        });
        let listed =
            all.filter(|&(_, kind, name)| kind != ActionKind::Button as u8 || !name.is_empty());
        out.put(&(listed.clone().count() as u32));
        listed.for_each(|action| out.put(&action));
    }

    /// Takes the kinds and the names. `is_used` says which actions the recording has an entry for.
    /// The others keep their kinds, unless it gives them one.
    pub(super) fn adopt(&mut self, actions: Actions, is_used: &[bool; Action::COUNT]) {
        for action in (0..=u8::MAX).map(Action) {
            let kind = actions.kinds.get(action);
            if is_used[action.index()] || kind != ActionKind::Button {
                self.kinds.set(actions.number_of(action), kind);
            }
        }
        if let Some(names) = actions.names {
            self.names = names;
        }
    }
}

impl Actions {
    /// A name of `own` keeps its number. A new one gets the recording's, or else the lowest that
    /// has no name.
    pub fn read(bytes: &mut &[u8], own: &NameList) -> Result<Self> {
        let mut actions = Self {
            kinds: Kinds::default(),
            numbers: std::array::from_fn(|id| id as u8),
            names: None,
        };
        let (mut previous, mut is_taken) = (None, [false; Action::COUNT]);
        for _ in 0..take::<u32>(bytes)? {
            let (id, kind, name): (u8, u8, &str) = take(bytes)?;
            ensure(
                previous.replace(id) < Some(id) && name.len() <= 255,
                INVALID,
            )?;
            let kind = u32::from(kind).try_into().map_err(|_| INVALID)?;
            actions.kinds.set(Action(id), kind);
            if !name.is_empty() {
                let number = actions.number_for(id, name, own)?;
                ensure(
                    !std::mem::replace(&mut is_taken[usize::from(number)], true),
                    INVALID,
                )?;
                let holder = actions.numbers.iter().position(|&other| other == number);
                actions
                    .numbers
                    .swap(id.into(), holder.expect("each number is there once"));
            }
        }
        Ok(actions)
    }

    fn number_for(&mut self, id: u8, name: &str, own: &NameList) -> Result<u8> {
        if let Some(number) = self.names.as_ref().unwrap_or(own).find(name) {
            return Ok(number);
        }
        let names = match &mut self.names {
            Some(names) => names,
            none => none.insert(own.try_clone()?),
        };
        let free = [id]
            .into_iter()
            .chain(0..=u8::MAX)
            .find(|&id| names.get(id).is_none());
        let number = free.ok_or(Error::Limit(
            "the recording and the history name over 256 actions",
        ))?;
        names.set(number, name.as_bytes()).map(|()| number)
    }

    pub fn number_of(&self, action: Action) -> Action {
        Action(self.numbers[action.index()])
    }
}
