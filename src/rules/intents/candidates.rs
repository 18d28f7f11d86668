//! The actions that one press may become.
//!
//! A request has its first candidate in itself. If it has several, they are all in the buffer's
//! [`Pool`], so that a plain request stays small.

use super::definitions::Definitions;
use super::request::Request;
use crate::rules::patterns::Strength;
use crate::rules::timing::Lifetime;
use crate::{Action, Result, memory};
use arrayvec::ArrayVec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub action: Action,
    /// Of its pattern, if it has one.
    pub strength: Strength,
}

impl Candidate {
    pub fn plain(action: Action) -> Self {
        let strength = Strength::default();
        Self { action, strength }
    }
}

/// The candidates of a press that is being made, the best first, and each action once.
#[derive(Default)]
pub(super) struct Lineup(pub ArrayVec<Candidate, { Action::COUNT }>);

impl Lineup {
    /// Of equal ones, the first to be added stays ahead.
    pub fn add(&mut self, new: Candidate, defined: &Definitions) {
        if let Some(index) = self.0.iter().position(|old| old.action == new.action) {
            if self.0[index].strength >= new.strength {
                return;
            }
            self.0.remove(index);
        }
        let key = |it: &Candidate| (it.strength, defined.of(it.action).priority);
        let own = key(&new);
        let before = self.0.iter().rposition(|old| key(old) >= own);
        self.0.insert(before.map_or(0, |before| before + 1), new);
    }

    /// Ends the candidates below one with `no_fallback`. An equal one that the `last` move cancels
    /// into is not below it.
    pub fn cut(&mut self, last: Option<Action>, defined: &Definitions) {
        let mut end = None;
        self.0.retain(|it| match end {
            None => {
                end = defined.of(it.action).no_fallback.then_some(it.strength);
                true
            }
            Some(strength) => {
                let leads = |from| defined.cancels_of(from).targets.has(it.action.0);
                it.strength == strength && last.is_some_and(leads)
            }
        });
    }
}

/// Where a request's candidates are in the pool. It is empty for a request that has only one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    start: u32,
    count: u16,
}

#[derive(Debug, Default)]
pub(crate) struct Pool {
    all: Vec<Candidate>,
    /// Where [`Self::tidy`] moves them to.
    spare: Vec<Candidate>,
}

impl Pool {
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        memory::make_room(&mut self.all, count)?;
        memory::make_room(&mut self.spare, count)
    }

    /// The best first. They stay until the next [`tidy`](Self::tidy), even if it ends.
    #[inline]
    pub fn of<'a>(&'a self, request: &'a Request) -> &'a [Candidate] {
        match request.share {
            Share { count: 0, .. } => std::slice::from_ref(&request.first),
            Share { start, count } => &self.all[start as usize..][..count.into()],
        }
    }

    /// Keeps only the candidates of `requests`.
    pub fn tidy(&mut self, requests: &mut [Request]) {
        self.spare.clear();
        for request in requests.iter_mut().filter(|it| it.has_several()) {
            let Share { start, count } = request.share;
            request.share.start = self.spare.len() as u32;
            self.spare
                .extend(&self.all[start as usize..][..count.into()]);
        }
        std::mem::swap(&mut self.all, &mut self.spare);
    }

    /// There must be at least one.
    pub fn give(&mut self, request: &mut Request, candidates: &[Candidate]) {
        (request.first, request.share) = (candidates[0], Share::default());
        if candidates.len() > 1 {
            let (start, count) = (self.all.len() as u32, candidates.len() as u16);
            request.share = Share { start, count };
            self.all.extend(candidates);
        }
    }

    /// [`give`](Self::give) for some of the candidates that `request` has.
    pub fn narrow(&mut self, request: &mut Request, kept: &[Candidate]) {
        self.all[request.share.start as usize..][..kept.len()].copy_from_slice(kept);
        request.first = kept[0];
        request.share.count = if kept.len() > 1 { kept.len() as u16 } else { 0 };
    }
}

impl Request {
    pub fn has_several(&self) -> bool {
        self.share.count > 0
    }
}

impl Definitions {
    /// A press lives while any of its candidates does, and ages in a freeze only if all do.
    #[inline]
    pub(super) fn lifetime(&self, candidates: &[Candidate], is_held: bool) -> Lifetime {
        let mut all = self.of(candidates[0].action).lifetime();
        for candidate in &candidates[1..] {
            let own = self.of(candidate.action).lifetime();
            let runs_in_freeze = all.runs_in_freeze && own.runs_in_freeze;
            if !is_held && all.drop_on_release {
                all = own;
            } else if is_held || !own.drop_on_release {
                all.window = all.window.max(own.window);
                all.hold_limit = all.hold_limit.max(own.hold_limit);
                all.drop_on_release &= own.drop_on_release;
            }
            all.runs_in_freeze = runs_in_freeze;
        }
        all
    }
}
