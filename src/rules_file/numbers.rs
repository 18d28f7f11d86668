//! Gives numbers to a file's actions, tags and queues, so that a reload renumbers nothing.
//!
//! A name that leaves the file is *retired*. It keeps its number, which the game may still hold,
//! until no other is free.

use super::mistakes::Mistakes;
use super::values::Word;
use crate::watch::{MAX_LABEL_SIZE, NameList};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What counts of a name: not its case, the spaces around it, nor whether a space may break.
pub(super) fn folded(name: &str) -> impl Iterator<Item = char> {
    let plain = |letter| if letter == '\u{a0}' { ' ' } else { letter };
    name.trim().chars().map(plain).flat_map(char::to_lowercase)
}

/// Whether a rules file takes these for one name.
pub fn is_same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.trim().eq_ignore_ascii_case(other.trim()),
        false => folded(one).eq(folded(other)),
    }
}

/// A name that a file has had.
#[derive(Clone, Debug)]
struct Numbered {
    name: String,
    id: u8,
    /// The game had given that number this name.
    is_games: bool,
    is_retired: bool,
}

/// The names of one kind that an object's files have had.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbering(Vec<Numbered>);

impl Numbering {
    /// The names of the latest file, with their numbers.
    pub fn current(&self) -> impl Iterator<Item = (&str, u8)> + Clone {
        let current = self.0.iter().filter(|it| !it.is_retired);
        current.map(|it| (it.name.as_str(), it.id))
    }

    /// The names that can be looked up: the latest file's, and the object's `own` but the retired.
    pub fn with<'a>(&'a self, own: &'a NameList) -> impl Iterator<Item = (&'a str, u8)> + Clone {
        let own = own.all().iter().map(|(id, name)| (name.as_str(), *id));
        self.current().chain(own.filter(|&(name, id)| {
            let mut retired = self.0.iter().take_while(|it| it.is_retired);
            !retired.any(|it| it.id == id && it.name == name)
        }))
    }

    /// `own` with the names that have come from the file, which had the numbering `last` before.
    pub fn name(&self, own: &NameList, last: &Self) -> NameList {
        let (mut names, mut before) = ([None; 256], [None; 256]);
        for (id, name) in own.all() {
            names[usize::from(*id)] = Some(name);
        }
        for Numbered { name, id, .. } in &last.0 {
            before[usize::from(*id)] = Some(name);
        }
        for it in self.0.iter().filter(|it| !it.is_games) {
            let id = usize::from(it.id);
            // The game may have given it a name of its own since.
            if names[id].is_none() || names[id] == before[id] {
                names[id] = Some(&it.name);
            }
        }
        NameList::by_number(&names)
    }
}

/// The numbers of one kind that a file can have.
pub(crate) struct Numbers<'a> {
    pub numbering: Numbering,
    pub range: RangeInclusive<u8>,
    /// What the game has named, and what it has defined.
    pub named: &'a [(u8, String)],
    pub defined: Vec<u8>,
}

impl Numbers<'_> {
    /// Numbers distinct `names`. Those that get none are left out. `full` is the mistake then.
    pub(super) fn give<'w>(
        &mut self,
        names: &mut dyn Iterator<Item = &'w Word<'w>>,
        full: &'static str,
        mistakes: &mut Mistakes,
    ) -> Vec<Option<u8>> {
        let key = |name: &str| String::from_iter(folded(name));
        let last = std::mem::take(&mut self.numbering.0);
        let (mut known, mut is_taken) = (BTreeMap::new(), [false; 256]);
        for it in &last {
            known.insert(key(&it.name), (it.id, it.is_games));
            is_taken[usize::from(it.id)] = true;
        }
        for (id, name) in self.named {
            if !std::mem::replace(&mut is_taken[usize::from(*id)], true) {
                known.entry(key(name)).or_insert((*id, true));
            }
        }
        self.defined
            .iter()
            .for_each(|&id| is_taken[usize::from(id)] = true);

        let names = Vec::from_iter(names.map(|word| (word, known.get(&key(word.text)).copied())));
        let mut is_kept = [false; 256];
        for (id, _) in names.iter().filter_map(|name| name.1) {
            is_kept[usize::from(id)] = true;
        }
        // The longest retired come first.
        let is_retired = |it: &Numbered| !it.is_games && !is_kept[usize::from(it.id)];
        let mut retired = last.into_iter().filter(is_retired);
        let mut free = self.range.clone().filter(|&id| !is_taken[usize::from(id)]);
        let mut current = Vec::new();
        let ids = Vec::from_iter(names.into_iter().map(|(word, known)| {
            if !(1..=MAX_LABEL_SIZE).contains(&word.name().len()) {
                return mistakes.add(word.span.clone(), || {
                    "a name must have 1 to 255 bytes".into()
                });
            }
            let new = || Some((free.next().or_else(|| Some(retired.next()?.id))?, false));
            let number = known.or_else(new);
            let (id, is_games) = number.or_else(|| mistakes.past_limit(word.span.clone(), full))?;
            let (name, is_retired) = (word.name().into(), false);
            current.push(Numbered {
                name,
                id,
                is_games,
                is_retired,
            });
            Some(id)
        }));
        let retired = retired.map(|it| Numbered {
            is_retired: true,
            ..it
        });
        self.numbering.0 = retired.chain(current).collect();
        ids
    }
}
