//! Which presses and notes the options of `why` keep.

use crate::WrongOption;
use crate::playtest::Playtest;
use crate::rate::Rate;
use crate::subject::Subject;
use anyhow::{Result, ensure};
use forgive::{Action, CapturedPress, Note, Time};
use std::cmp::Ordering;
use std::collections::BTreeSet;

#[derive(clap::Args)]
pub struct Choice {
    /// Only this action, by its name or its number, or all of the object with this label; repeat it
    /// for several
    #[arg(long)]
    action: Vec<String>,
    /// Only presses from this time: 1:30 or 90s into the capture, or 5400 or 90000ms on the game's clock
    #[arg(long, value_name = "TIME", value_parser = Bound::parse)]
    from: Option<Bound>,
    /// Only presses up to this time
    #[arg(long, value_name = "TIME", value_parser = Bound::parse)]
    to: Option<Bound>,
}

#[derive(Clone, Copy)]
enum Bound {
    Clock(Time),
    /// On the game's clock too.
    Milliseconds(i128),
    Seconds(f64),
}

impl Bound {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|number: &f64| (0.0..1e15).contains(number))
        };
        let text = text.trim();
        if let Some(Ok(count)) = text.strip_suffix("ms").map(|count| count.trim().parse()) {
            return Ok(Self::Milliseconds(count));
        }
        let seconds = match text.strip_suffix(['s', 'S']) {
            Some(seconds) => number(seconds),
            None if text.contains(':') => text
                .split(':')
                .try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?)),
            None => None,
        };
        let bound = seconds
            .map(Self::Seconds)
            .or(text.parse().ok().map(Self::Clock));
        bound.ok_or("expected 1:30 or 90s into the capture, or 5400 or 90000ms on the game's clock")
    }

    /// How a moment lies to it, in the units that the list shows. A note has no `stamp`.
    fn place(self, elapsed: Time, stamp: Option<Time>, rate: Rate) -> Option<Ordering> {
        Some(match self {
            Self::Clock(time) => stamp?.cmp(&time),
            Self::Milliseconds(count) => rate.milliseconds(stamp?).cmp(&count),
            Self::Seconds(seconds) => rate
                .tenths(elapsed)
                .cmp(&((seconds * 10.0).round() as i128)),
        })
    }
}

fn is_same(name: &str, word: &str) -> bool {
    name.trim().to_lowercase() == word.trim().to_lowercase()
}

fn is_called(subject: &Subject, action: Action, word: &str) -> bool {
    let label = subject.capture.label();
    is_same(&subject.action(action), word)
        || word.trim().parse() == Ok(action.0)
        || !label.is_empty() && is_same(label, word)
}

impl Choice {
    pub fn check(&self, playtests: &[Playtest]) -> Result<()> {
        let is_backwards = match (self.from, self.to) {
            (Some(Bound::Clock(from)), Some(Bound::Clock(to))) => from > to,
            (Some(Bound::Milliseconds(from)), Some(Bound::Milliseconds(to))) => from > to,
            (Some(Bound::Seconds(from)), Some(Bound::Seconds(to))) => from > to,
            _ => false,
        };
        ensure!(!is_backwards, WrongOption("--from is after --to".into()));
        let subjects = playtests.iter().flat_map(|it| &it.subjects);
        let actions =
            subjects.flat_map(|it| it.actions().into_iter().map(move |action| (it, action)));
        let notes = playtests.iter().flat_map(|it| &it.notes);
        let noted = notes.filter_map(|note| note.action.clone());
        for word in self.action.iter().filter(|_| !playtests.is_empty()) {
            let is_known = actions
                .clone()
                .any(|(it, action)| is_called(it, action, word))
                || noted.clone().any(|name| is_same(&name, word));
            ensure!(is_known, {
                let names = actions.map(|(it, action)| it.action(action)).chain(noted);
                let names = Vec::from_iter(BTreeSet::from_iter(names)).join(", ");
                WrongOption(format!(
                    "no action is called \"{word}\"; there are: {names}"
                ))
            });
        }
        Ok(())
    }

    fn is_in_range(&self, elapsed: Time, stamp: Option<Time>, rate: Rate) -> bool {
        let lies = |bound: Option<Bound>, is_inside: fn(Ordering) -> bool| {
            bound.is_none_or(|bound| bound.place(elapsed, stamp, rate).is_some_and(is_inside))
        };
        lies(self.from, Ordering::is_ge) && lies(self.to, Ordering::is_le)
    }

    fn wants(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.action.is_empty() || self.action.iter().any(|word| is_it(word))
    }

    pub fn presses<'a>(&'a self, subject: &'a Subject) -> impl Iterator<Item = &'a CapturedPress> {
        let is_wanted = |action| self.wants(|word| is_called(subject, Action(action), word));
        let wanted = Vec::from_iter((0..=u8::MAX).map(is_wanted));
        subject.capture.presses().iter().filter(move |press| {
            wanted[usize::from(press.action.0)]
                && self.is_in_range(press.from, Some(press.stamp), subject.rate())
        })
    }

    pub fn notes<'a>(&'a self, playtest: &'a Playtest) -> impl Iterator<Item = &'a Note> {
        playtest.notes.iter().filter(|note| {
            self.is_in_range(note.microseconds, None, Rate::OF_NOTES)
                && note
                    .action
                    .as_ref()
                    .is_none_or(|name| self.wants(|word| is_same(name, word)))
        })
    }
}
