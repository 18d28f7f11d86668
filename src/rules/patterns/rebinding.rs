//! Replaces all the bindings while the player plays, and keeps the input so far.
//!
//! The state names bindings by their indices. So each old binding passes what it has on to its
//! *successor*: the new one of its action that has the same text, or else the same last step.

use super::bindings::{BindingSet, MAX_BINDINGS};
use super::pattern::Gesture;
use super::wins::Win;
use super::{Binding, ControlsConfig, Owner, PatternReader, text_of};
use crate::{Action, Time};
use arrayvec::ArrayVec;

/// An old binding, as far as the state depends on it.
#[derive(Clone, Copy)]
struct Old {
    successor: Option<u8>,
    hold_bit: u64,
    /// The time of its last step.
    time: Time,
}

fn find_successors(old: &[Binding], new: &[Binding]) -> ArrayVec<Old, MAX_BINDINGS> {
    let mut of_action = [BindingSet::default(); Action::COUNT];
    for (index, binding) in (0..=u8::MAX).zip(new) {
        of_action[binding.action.index()].insert(index);
    }
    let mut found = ArrayVec::from_iter(old.iter().map(|binding| Old {
        successor: None,
        hold_bit: binding.hold_bit,
        time: binding.pattern.last.time,
    }));
    for needs_same_text in [true, false] {
        for (binding, Old { successor, .. }) in old.iter().zip(&mut found) {
            let free = &mut of_action[binding.action.index()];
            let fits = |&index: &u8| {
                let other = &new[usize::from(index)];
                let [one, two] = [binding, other].map(|it| it.pattern.last);
                (one.gesture, one.controls) == (two.gesture, two.controls)
                    && (!needs_same_text || text_of(&binding.source) == text_of(&other.source))
            };
            *successor = successor.or_else(|| { *free }.find(fits));
            successor.inspect(|&index| free.remove(index));
        }
    }
    found
}

impl PatternReader {
    /// There must be room for `list`. The owner must know the actions of the old bindings too.
    pub fn rebind(
        &mut self,
        config: ControlsConfig,
        list: Vec<Binding>,
        now: Time,
        owner: &mut impl Owner,
    ) {
        let old = find_successors(self.bindings.all(), &list);
        let successor = |index: u8| old[usize::from(index)].successor;
        let read_until = self.state.read_until.unwrap_or(Time::MIN);
        let is_orphan = |win: &Win| successor(win.binding).is_none();
        while let Some(index) = self.state.waiting_wins.iter().position(is_orphan) {
            let (win, stamp) = (self.state.waiting_wins.remove(index), read_until);
            self.instant(stamp, owner).end_wait(Win { stamp, ..win });
        }

        let horizon = self.bindings.horizon(read_until);
        self.bindings.replace(list);
        (self.config, self.quiet_until) = (config, Time::MIN);
        let Self {
            state, bindings, ..
        } = self;
        // Events past the old horizon are in no snapshot, so they must not serve a longer pattern.
        match (horizon, bindings.horizon(read_until)) {
            (Some(old), Some(new)) if new < old => state.log.recent.keep_since(old),
            (None, Some(_)) => state.log.recent.clear(),
            _ if bindings.all().is_empty() => state.forget(),
            _ => {}
        }
        state.held_actions.retain(|&(action, _)| {
            let is_bound = bindings
                .all()
                .iter()
                .any(|binding| binding.action == action);
            if !is_bound {
                owner.release(action, now);
            }
            is_bound
        });
        self.renumber(&old, read_until);
    }

    fn renumber(&mut self, old: &[Old], read_until: Time) {
        let Self {
            state, bindings, ..
        } = self;
        let successor = |index: u8| old.get(usize::from(index))?.successor;
        for win in &mut state.waiting_wins {
            win.binding = successor(win.binding).expect("the others were handed over");
            win.all = win.all.filter_map(successor).collect();
        }
        for index in std::mem::take(&mut state.overdue).filter_map(successor) {
            state.overdue.insert(index);
        }
        let kept = old.iter().filter_map(|old| Some((old, old.successor?)));
        let holds =
            kept.filter(|&(_, index)| bindings.get(index).pattern.last.gesture == Gesture::Hold);
        for event in state.log.events_mut() {
            event.winner = event.winner.and_then(successor);
            if event.holds_won != 0 {
                let won = holds
                    .clone()
                    .filter(|(old, _)| old.hold_bit & event.holds_won != 0);
                event.holds_won =
                    won.fold(0, |bits, (_, index)| bits | bindings.get(index).hold_bit);
            }
        }
        // A hold that has become shorter than the player has held it would never fall due.
        for (old, index) in holds {
            let pattern = &bindings.get(index).pattern;
            if let Some((_, start)) = state.running_hold(pattern)
                && (pattern.last.time..old.time).contains(&read_until.saturating_sub(start.time))
            {
                state.overdue.insert(index);
            }
        }
    }
}
