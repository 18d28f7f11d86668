//! The part of a snapshot that has the moves, and all that a request has beyond a plain one.

use super::candidates::{Candidate, Lineup};
use super::moves::{Opener, Started};
use super::request::{Delay, Request, Stage};
use super::snapshot::{PAYLOAD_SIZE, read_payload, write_payload};
use super::{Buffer, Payload};
use crate::rules::patterns::Strength;
use crate::rules::timing::Stopwatch;
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Action, Result, Time};

/// What the part has any number of.
pub(crate) enum Part<'a> {
    Taken(Time),
    Last(Started),
    Opener(Opener),
    Use(Started),
    /// By the request's index.
    Extra(usize, Extra, &'a [Candidate]),
}

pub(crate) struct Extra {
    key: Action,
    tried: Option<Candidate>,
    aim: Option<Payload>,
    delay: Option<Delay>,
    buttons: u32,
}

impl Request {
    /// The candidate that the game is trying, unless it is the first.
    fn tried(&self) -> Option<Candidate> {
        match self.stage {
            Stage::Begun(tried, _) if tried != self.first => Some(tried),
            _ => None,
        }
    }

    fn is_plain(&self) -> bool {
        (self.first, self.buttons) == (Candidate::plain(self.key), 0)
            && (self.aim, self.delay, self.tried()) == (None, None, None)
            && !self.has_several()
    }
}

fn write_started(out: &mut Writer<impl Sink>, started: Started) {
    out.put(started.action.0);
    started.since.write(out);
}

impl Buffer {
    /// `oldest` is the stamp of the oldest press that the reader could yet hand over.
    pub(super) fn write_moves(&self, oldest: Option<Time>, out: &mut Writer<impl Sink>) {
        let extras = || {
            self.requests
                .iter()
                .enumerate()
                .filter(|it| !it.1.is_plain())
        };
        let (moves, count) = (&self.moves, extras().count());
        let has_any = moves.last.is_some() || !moves.uses.is_empty() || count > 0;
        let delayed = self
            .requests
            .iter()
            .filter_map(|it| Some(it.delay?.made_at));
        let has_taken = delayed
            .chain(oldest)
            .any(|made_at| made_at < moves.taken_at);
        out.put(u8::from(has_any) | u8::from(has_taken) << 1);
        if has_taken {
            out.time(moves.taken_at);
        }
        if !has_any {
            return;
        }
        out.option(moves.last, |out, last| {
            write_started(out, last);
            out.option(moves.opener, |out, opener| {
                out.put((opener.buttons, opener.strength.number()));
                out.time(opener.stamp);
                out.option(opener.before, write_started);
            });
        });
        out.list(&moves.uses, |out, &used| write_started(out, used));
        out.unsigned(count as u64);
        for (index, request) in extras() {
            out.put((index as u32, request.key.0, request.buttons));
            out.option(request.aim, write_payload);
            out.option(request.delay, |out, delay| {
                out.time(delay.made_at);
                out.signed(delay.age);
            });
            let all = self.candidates(request);
            out.put((all.len() as u8).wrapping_sub(1));
            let mut before = 0;
            let mut write = |out: &mut Writer<_>, it: Candidate| {
                let number = it.strength.number();
                out.put((it.action.0, number ^ std::mem::replace(&mut before, number)));
            };
            all.iter().for_each(|&candidate| write(out, candidate));
            out.option(request.tried(), write);
        }
    }

    fn read_started(&self, input: &mut Reader) -> Result<Started> {
        let (action, since) = (self.read_action(input)?, Stopwatch::read_past(input)?);
        Ok(Started { action, since })
    }

    /// Checks the part for a snapshot of so many `requests`, and shows each of its items to `keep`.
    pub fn parse_moves(
        &self,
        input: &mut Reader,
        requests: usize,
        keep: &mut dyn FnMut(Part),
    ) -> Result<()> {
        let flags: u8 = if input.version() < 3 {
            0
        } else {
            input.take()?
        };
        valid(flags < 4)?;
        if flags & 2 != 0 {
            let taken_at = input.time()?;
            valid(taken_at <= input.now())?;
            keep(Part::Taken(taken_at));
        }
        if flags & 1 == 0 {
            return Ok(());
        }
        if input.take()? {
            keep(Part::Last(self.read_started(input)?));
            if input.take()? {
                keep(Part::Opener(Opener {
                    buttons: input.take()?,
                    strength: Strength::checked(input.take()?)?,
                    stamp: input.time()?,
                    before: input.option(|input| self.read_started(input))?,
                }));
            }
        }
        let mut previous = None;
        for _ in 0..input.count(Action::COUNT)? {
            let used = self.read_started(input)?;
            valid(previous.replace(used.action) < Some(used.action))?;
            keep(Part::Use(used));
        }
        let mut previous = None;
        for _ in 0..input.count(requests)? {
            let index = input.take::<u32>()? as usize;
            valid(index < requests && previous.replace(index) < Some(index))?;
            let mut lineup = Lineup::default();
            let extra = self.read_extra(input, &mut lineup)?;
            keep(Part::Extra(index, extra, &lineup.0));
        }
        Ok(())
    }

    fn read_extra(&self, input: &mut Reader, lineup: &mut Lineup) -> Result<Extra> {
        let (key, buttons) = (self.read_action(input)?, input.take()?);
        let aim = input.option(read_payload)?;
        let delay = input.option(|input| {
            let (made_at, age) = (input.time()?, input.signed()?);
            Ok(Delay { made_at, age })
        })?;
        let mut number = 0;
        let mut read = |input: &mut Reader| {
            let action = self.read_action(input)?;
            number ^= input.take::<u32>()?;
            Strength::checked(number).map(|strength| Candidate { action, strength })
        };
        for _ in 0..=input.take::<u8>()? {
            let candidate = read(input)?;
            valid(lineup.0.iter().all(|it| it.action != candidate.action))?;
            lineup.0.push(candidate);
        }
        let tried = input.take::<bool>()?.then(|| read(input)).transpose()?;
        Ok(Extra {
            key,
            tried,
            aim,
            delay,
            buttons,
        })
    }

    /// Reads the part and keeps nothing. It says whether any request is not a plain one.
    pub(super) fn check_moves(&self, input: &mut Reader, requests: usize) -> Result<bool> {
        let mut has_extras = false;
        self.parse_moves(input, requests, &mut |part| {
            has_extras |= matches!(part, Part::Extra(..))
        })?;
        Ok(has_extras)
    }

    /// Reads what has passed [`check_moves`](Self::check_moves), for the requests that it now has.
    pub(super) fn read_moves(&mut self, input: &mut Reader) -> Result<()> {
        use std::mem::take;
        let (mut moves, mut pool) = (take(&mut self.moves), take(&mut self.pool));
        let mut requests = take(&mut self.requests);
        moves.clear();
        pool.tidy(&mut []);
        let result = self.parse_moves(input, requests.len(), &mut |part| match part {
            Part::Taken(at) => moves.taken_at = at,
            Part::Last(last) => moves.last = Some(last),
            Part::Opener(opener) => moves.opener = Some(opener),
            Part::Use(used) => moves.uses.push(used),
            Part::Extra(index, extra, candidates) => {
                let it = &mut requests[index];
                pool.give(it, candidates);
                (it.key, it.aim, it.delay) = (extra.key, extra.aim, extra.delay);
                it.buttons = extra.buttons;
                if let Stage::Begun(tried, _) = &mut it.stage {
                    *tried = extra.tried.unwrap_or(it.first);
                }
            }
        });
        (self.moves, self.pool, self.requests) = (moves, pool, requests);
        result
    }

    pub(super) fn max_moves_size(&self) -> usize {
        let (actions, started) = (self.defined.known().count(), 1 + 2 * NUMBER_SIZE);
        let extra = 14 + PAYLOAD_SIZE + 2 * NUMBER_SIZE + (actions + 1) * 5;
        let extras = usize::from(self.has_choices) * self.max_requests * extra;
        18 + 2 * NUMBER_SIZE + (2 + actions) * started + extras
    }
}
