//! The running move and the cooldowns.

use super::request::Request;
use super::{Buffer, Candidate};
use crate::rules::patterns::Strength;
use crate::rules::timing::{Pause, Stopwatch};
use crate::{Action, Time};

/// The move that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Its action.
    pub action: Action,
    /// How long it has run, without the freezes. It is below `length`.
    pub time: Time,
    /// Its action's `length`.
    pub length: Time,
}

/// An action, and the time since it was consumed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Started {
    pub action: Action,
    pub since: Stopwatch,
}

/// What started the last move, if that press could yet become part of a chord.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opener {
    pub buttons: u32,
    pub stamp: Time,
    pub strength: Strength,
    /// The last move until then.
    pub before: Option<Started>,
}

impl Opener {
    /// Whether a chord of `buttons`, whose first press was at `stamp`, has this press in it.
    pub fn is_part_of(&self, buttons: u32, stamp: Time) -> bool {
        is_part(self.buttons, buttons) && self.stamp >= stamp
    }
}

/// Whether there are `buttons`, and `chord` has them all and more.
pub(super) fn is_part(buttons: u32, chord: u32) -> bool {
    buttons != 0 && buttons != chord && buttons & !chord == 0
}

#[derive(Debug)]
pub(crate) struct Moves {
    /// When a request was last consumed. It matters only to a press from before that.
    pub taken_at: Time,
    /// It stays after its end, which its cancels may outlast.
    pub last: Option<Started>,
    pub opener: Option<Opener>,
    /// The latest use of each action that has a cooldown, by action.
    pub uses: Vec<Started>,
}

impl Default for Moves {
    fn default() -> Self {
        Self {
            taken_at: Time::MIN,
            last: None,
            opener: None,
            uses: Vec::new(),
        }
    }
}

impl Moves {
    pub fn clear(&mut self) {
        (self.taken_at, self.last, self.opener) = (Time::MIN, None, None);
        self.uses.clear();
    }

    pub fn pause(&mut self, pause: Pause) {
        let before = self.opener.as_mut().and_then(|it| it.before.as_mut());
        for started in self.uses.iter_mut().chain(&mut self.last).chain(before) {
            started.since.pause(pause);
        }
    }

    fn find_use(&self, action: Action) -> Result<usize, usize> {
        self.uses.binary_search_by_key(&action, |it| it.action)
    }
}

impl Buffer {
    /// Starts the move and the cooldown of the candidate that `request` was consumed as.
    pub(super) fn start(&mut self, request: &Request, candidate: Candidate) {
        let (action, since) = (candidate.action, Stopwatch::new(self.now()));
        let (rule, started) = (self.defined.of(action), Started { action, since });
        self.moves.taken_at = since.at();
        if rule.cooldown > 0 {
            match self.moves.find_use(action) {
                Ok(index) => self.moves.uses[index] = started,
                Err(index) => self.moves.uses.insert(index, started),
            }
        }
        if rule.length > 0 {
            let before = self.standings().situation(request).last;
            self.end_move();
            self.moves.last = Some(started);
            self.moves.opener = (request.buttons != 0).then_some(Opener {
                buttons: request.buttons,
                stamp: request.made_at(),
                strength: candidate.strength,
                before,
            });
        }
    }

    pub fn end_move(&mut self) {
        (self.moves.last, self.moves.opener) = (None, None);
        self.state.tags.turn_off(self.config.move_tags, self.now());
    }

    pub fn running_move(&self) -> Option<Move> {
        let Started { action, since } = self.moves.last?;
        let (time, length) = (since.age(self.now()), self.defined.of(action).length);
        (time < length).then_some(Move {
            action,
            time,
            length,
        })
    }

    /// How much of it is left at `now`.
    pub fn cooldown_left(&self, action: Action, now: Time) -> Time {
        let used = self.moves.find_use(action).ok();
        used.map_or(0, |index| {
            let age = self.moves.uses[index].since.age(now);
            self.defined.of(action).cooldown.saturating_sub(age).max(0)
        })
    }

    /// When the last move and each cooldown end, and each cancel opens and closes.
    pub(super) fn move_deadlines(&self) -> impl Iterator<Item = Time> {
        // Each ends after the last instant that it has, which a freeze may put back.
        let end = |since: Stopwatch, time: Time| {
            let last = since.end_after(time.saturating_sub(1), self.state.clock.ahead());
            last.saturating_add(1)
        };
        let of_move = self.moves.last.iter().flat_map(move |last| {
            let length = self.defined.of(last.action).length;
            let spans = self.defined.cancels_of(last.action).spans.iter();
            let edges = spans.flat_map(move |span| [span.start, span.end_in(length)]);
            edges.chain([length]).map(move |time| end(last.since, time))
        });
        let uses = self.moves.uses.iter();
        of_move.chain(uses.map(move |it| end(it.since, self.defined.of(it.action).cooldown)))
    }
}
