//! An intent buffer's snapshot.

use super::buffer::{INBOX, MAX_BEGUN, State};
use super::config::MAX_DEPTH;
use super::request::{Request, Stage};
use super::tags::TagStates;
use super::{Buffer, Candidate, Event, IntentsRule, Payload};
use crate::rules::timing::{Clock, GameFrame, Inbox, Press};
use crate::rules::{End, Watch};
use crate::snapshot::{
    ENVELOPE_SIZE, Hasher, NUMBER_SIZE, Reader, Relay, Sink, Snapshot, Writer, valid,
};
use crate::{Action, Error, Load, Reason, Result, Time};

/// How many requests the deepest queues for every action hold.
pub(crate) const MOST_REQUESTS: usize = Action::COUNT * MAX_DEPTH as usize + MAX_BEGUN;
pub(super) const PAYLOAD_SIZE: usize = 1 + NUMBER_SIZE + 16;

impl State {
    /// Reads its part of what follows the requests.
    pub fn read_rest(&mut self, input: &mut Reader) -> Result<()> {
        self.frame = GameFrame::read(input)?;
        self.tags.read_closed(input)
    }
}

pub(super) fn write_payload(out: &mut Writer<impl Sink>, payload: Payload) {
    let Payload {
        target,
        value,
        direction: [x, y, z],
    } = payload;
    let floats = [value, x, y, z];
    let used = target != 0 || floats.map(f32::to_bits) != [0; 4];
    out.option(used.then_some((target, floats)), Writer::put);
}

pub(super) fn read_payload(input: &mut Reader) -> Result<Payload> {
    let (target, [value, x, y, z]) = input.option(Reader::take)?.unwrap_or_default();
    let payload = Payload {
        target,
        value,
        direction: [x, y, z],
    };
    valid(payload.check().is_ok())?;
    Ok(payload)
}

fn write_request(out: &mut Writer<impl Sink>, request: &Request) {
    out.put((request.id, request.first.action.0));
    request.press.write(out);
    write_payload(out, request.payload);
    out.put(match request.stage {
        Stage::Waiting => 0,
        Stage::Begun(_, reason) => 1 + reason.map_or(0, |reason| reason as u8),
    });
}

impl Buffer {
    pub(super) fn read_action(&self, input: &mut Reader) -> Result<Action> {
        let action = Action(input.take()?);
        let undefined = Error::Malformed("bytes name an action that this object has not defined");
        let is_known = self.defined.check(action).is_ok() || self.defined.is_removed(action);
        is_known.then_some(action).ok_or(undefined)
    }

    pub fn read_state(&self, input: &mut Reader) -> Result<State> {
        let mut state = State {
            clock: Clock::read(input)?,
            frame: GameFrame::default(),
            last_id: input.take()?,
            aim: read_payload(input)?,
            tags: TagStates::read(input)?,
            inbox: Inbox::default(),
        };
        state.inbox.read(input, |input| {
            Ok((self.read_action(input)?, input.option(read_payload)?))
        })?;
        Ok(state)
    }

    pub fn read_release(&self, input: &mut Reader) -> Result<(Action, Time)> {
        Ok((self.read_action(input)?, input.time()?))
    }

    pub fn read_request(&self, input: &mut Reader) -> Result<Request> {
        let (id, action) = (input.take()?, self.read_action(input)?);
        let (press, life) = (Press::read(input)?, self.defined.of(action).lifetime());
        let request = Request::new(id, action, press, life, read_payload(input)?);
        let stage = match input.take::<u8>()? {
            0 => Stage::Waiting,
            code => {
                let reason = Reason::try_from(u32::from(code) - 1).ok();
                valid(code == 1 || reason.is_some())?;
                Stage::Begun(Candidate::plain(action), reason)
            }
        };
        Ok(Request { stage, ..request })
    }

    /// Reads the releases and the requests, and keeps nothing. It returns how many requests there are.
    fn check_lists(&self, input: &mut Reader, last_id: u64) -> Result<usize> {
        let mut previous = None;
        for _ in 0..input.count(Action::COUNT)? {
            let action = Some(self.read_release(input)?.0);
            valid(std::mem::replace(&mut previous, action) < action)?;
        }
        let (mut previous, mut begun) = (None, 0);
        let count = input.count(self.max_requests)?;
        for _ in 0..count {
            let request = self.read_request(input)?;
            begun += usize::from(!request.waiting());
            valid(previous.replace(request.order()) <= Some(request.order()))?;
            valid((1..=last_id).contains(&request.id) && begun <= MAX_BEGUN)?;
        }
        Ok(count)
    }

    /// Ends the requests that are not in the checked `lists` of a snapshot.
    #[inline(never)]
    fn cancel_absent(&self, lists: &Reader, watch: &mut impl Watch<Event>) {
        let has = |request: &Request| -> Result<bool> {
            let (input, mut has) = (&mut lists.clone(), false);
            for _ in 0..input.count(Action::COUNT)? {
                self.read_release(input)?;
            }
            for _ in 0..input.count(self.max_requests)? {
                has |= self.read_request(input)?.order() == request.order();
            }
            Ok(has)
        };
        for request in self.requests.iter().filter(|it| has(it) == Ok(false)) {
            watch.on(self, Event::Ended(*request, End::Cancelled(Reason::Game)));
        }
    }
}

impl IntentsRule {
    #[inline(never)]
    fn write_play(&self, out: &mut Writer<Relay>) {
        self.buffer.state.frame.write(&self.buffer.state.clock, out);
        self.buffer.state.tags.write_closed(out);
        self.buffer.write_moves(self.reader.oldest_press(), out);
        self.reader.write(out);
    }

    pub(super) fn read(
        &mut self,
        mut input: Reader,
        why: Load,
        watch: &mut impl Watch<Event>,
    ) -> Result<()> {
        let Self { buffer, reader } = self;
        let mut state = buffer.read_state(&mut input)?;
        let mut rest = input.clone();
        let count = buffer.check_lists(&mut rest, state.last_id)?;
        state.read_rest(&mut rest)?;
        let mut moves_part = rest.clone();
        let has_choices = buffer.check_moves(&mut rest, count)?;
        let mut readers_part = rest.clone();
        let has_same_bindings = reader.check(&mut rest)?;
        rest.finish()?;
        // It may have been saved by a buffer that had patterns.
        if has_choices && !buffer.has_choices {
            buffer.make_room(0, 0, true)?;
        }

        if why == Load::Restore {
            buffer.cancel_absent(&input, watch);
        }
        watch.on_load(input.id(), why);
        buffer.state = state;
        buffer.releases.clear();
        for _ in 0..input.count(Action::COUNT)? {
            buffer.releases.push(buffer.read_release(&mut input)?);
        }
        buffer.requests.clear();
        for _ in 0..input.count(buffer.max_requests)? {
            buffer.requests.push(buffer.read_request(&mut input)?);
        }
        buffer.read_moves(&mut moves_part)?;
        reader.reset();
        reader.read(&mut readers_part, has_same_bindings, |action| {
            if buffer.defined.check(action).is_ok() {
                buffer.release(action, buffer.now(), watch);
            }
        })?;
        // The snapshot may come from before the definitions were changed.
        buffer.enforce_definitions(watch);
        watch.on(buffer, Event::Loaded);
        Ok(())
    }
}

impl Snapshot for IntentsRule {
    const KIND: u8 = b'I';
    type Room = [u8; 512];
    const ROOM: Self::Room = [0; 512];

    fn now(&self) -> Time {
        self.buffer.state.clock.now()
    }

    fn write(&self, out: &mut Writer<impl Sink>) {
        let state = &self.buffer.state;
        state.clock.write(out);
        out.put(state.last_id);
        write_payload(out, state.aim);
        state.tags.write(out);
        state.inbox.write(out, |out, (action, payload)| {
            out.put(action.0);
            out.option(payload, write_payload);
        });
        out.list(&self.buffer.releases, |out, &(action, at)| {
            out.put(action.0);
            out.time(at);
        });
        out.list(&self.buffer.requests, write_request);
    }

    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        out.relay(|out| self.write_play(out));
    }

    fn write_config(&self, out: &mut Writer<Hasher>) {
        let config = &self.buffer.config;
        out.put([config.tags_run_in_freeze.0, config.move_tags.0]);
        self.buffer.defined.write(out);
        self.reader.write_config(out);
    }

    fn max_size(&self) -> usize {
        let inbox = 1 + INBOX * (NUMBER_SIZE + 2 + PAYLOAD_SIZE);
        let releases = 2 + self.buffer.defined.known().count() * (1 + NUMBER_SIZE);
        let requests = 3 + self.buffer.max_requests * (3 * NUMBER_SIZE + 3 + PAYLOAD_SIZE);
        ENVELOPE_SIZE
            + NUMBER_SIZE
            + PAYLOAD_SIZE
            + TagStates::MAX_SIZE
            + GameFrame::MAX_SIZE
            + inbox
            + releases
            + requests
            + self.buffer.max_moves_size()
            + self.reader.max_size()
    }
}
