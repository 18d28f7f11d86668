//! The cancels of the moves: which actions each leads into, and when.
//!
//! A move's many cancels share a few *spans*, as a designer writes them. A *link* gives a span to
//! one action.

use super::definitions::Definitions;
use crate::error::ensure;
use crate::input::IdSet;
use crate::snapshot::{Hasher, Writer, hash};
use crate::{Action, Error, Result, Tags, Time, memory};

/// When a move can be cancelled, in its own time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cancel {
    /// The first instant.
    pub start: Time,
    /// The first instant without it, which may lie past the move's end. `None` is the move's end.
    pub end: Option<Time>,
    /// All of these tags must be on.
    pub needs: Tags,
}

impl Cancel {
    /// For a move of this `length`.
    pub fn end_in(&self, length: Time) -> Time {
        self.end.unwrap_or(length)
    }

    pub(crate) fn check(&self, length: Time) -> Result<()> {
        let require = |condition, cause| ensure(condition, Error::Argument(cause));
        require(length > 0, "only a move has cancels; give it a length")?;
        require(self.start >= 0, "the cancel's start is negative")?;
        require(
            self.start < self.end_in(length),
            match self.end {
                Some(_) => "the cancel must end after it starts",
                None => "the cancel starts after its move has ended; give it an end",
            },
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub into: Action,
    pub is_from_file: bool,
    pub span: u16,
}

/// The cancels of one move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancels {
    pub spans: Vec<Cancel>,
    /// By action.
    pub links: Vec<Link>,
    /// The actions of the links.
    pub targets: IdSet,
    /// No span that has an end of its own ends later.
    pub reach: Time,
}

pub(super) static NONE: Cancels = Cancels {
    spans: Vec::new(),
    links: Vec::new(),
    targets: IdSet([0; 4]),
    reach: 0,
};

impl Cancels {
    #[inline]
    pub fn spans_into(&self, into: Action) -> impl Iterator<Item = &Cancel> + Clone {
        let first = match self.targets.has(into.0) {
            true => self.links.partition_point(|link| link.into < into),
            false => self.links.len(),
        };
        let links = self.links[first..].iter();
        let own = links.take_while(move |link| link.into == into);
        own.map(|link| &self.spans[usize::from(link.span)])
    }

    pub fn all(&self) -> impl Iterator<Item = (Link, Cancel)> + Clone {
        let links = self.links.iter();
        links.map(|&link| (link, self.spans[usize::from(link.span)]))
    }

    /// Each span, with the actions that it leads into.
    pub fn by_span(&self) -> impl Iterator<Item = (Cancel, IdSet)> {
        (0..).zip(&self.spans).map(|(index, &span)| {
            let links = self.links.iter().filter(|link| link.span == index);
            (span, links.map(|link| link.into.0).collect())
        })
    }

    pub fn check_count(count: usize) -> Result<()> {
        ensure(count <= 1024, Error::Limit("a move can have 1024 cancels"))
    }

    /// Adding the same again changes nothing.
    pub fn add(&mut self, into: Action, cancel: Cancel, is_from_file: bool) -> Result<()> {
        let first = self.links.partition_point(|link| link.into < into);
        let mut own = self.links[first..]
            .iter_mut()
            .take_while(|link| link.into == into);
        if let Some(same) = own.find(|link| self.spans[usize::from(link.span)] == cancel) {
            same.is_from_file &= is_from_file;
            return Ok(());
        }
        let (links, spans) = (self.links.len(), self.spans.len());
        Self::check_count(links + 1)?;
        memory::make_room(&mut self.links, (links + 1).next_power_of_two())?;
        memory::make_room(&mut self.spans, (spans + 1).next_power_of_two())?;
        let span = self.spans.iter().position(|&old| old == cancel);
        if span.is_none() {
            self.spans.push(cancel);
        }
        self.reach = self.reach.max(cancel.end_in(0));
        let link = Link {
            into,
            is_from_file,
            span: span.unwrap_or(spans) as u16,
        };
        let place = self.links.partition_point(|link| link.into <= into);
        self.links.insert(place, link);
        self.targets.insert(into.0);
        Ok(())
    }

    /// The order in which they were added makes no difference.
    pub fn write(&self, out: &mut Writer<Hasher>) {
        let each = self
            .all()
            .map(|(link, it)| hash(|out| out.put((link.into.0, it.start, it.end, it.needs.0))));
        out.put(each.fold(0, u64::wrapping_add));
    }
}

impl Definitions {
    pub fn cancels_of(&self, from: Action) -> &Cancels {
        self.cancels.get(from.0).unwrap_or(&NONE)
    }

    /// `cancel` has been checked.
    pub fn add_cancel(&mut self, [from, into]: [Action; 2], cancel: Cancel) -> Result<()> {
        self.check(from).and(self.check(into))?;
        if self.cancels.get(from.0).is_none() {
            self.cancels.set(from.0, Cancels::default())?;
        }
        let own = self.cancels.get_mut(from.0);
        own.map_or(Ok(()), |own| own.add(into, cancel, false))
    }
}
