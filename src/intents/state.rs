//! Everything that affects an intent buffer's decisions, and its snapshot.

use super::config::MAX_DEPTH;
use super::request::{Request, Stage};
use super::rules::Rules;
use super::standing::Standings;
use super::tags::TagStates;
use super::{Intents, Payload};
use crate::snapshot::{ENVELOPE_SIZE, Hasher, NUMBER_SIZE, Reader, Sink, Snapshot, Writer, valid};
use crate::timing::{Clock, GameFrame, Inbox, Press};
use crate::{Action, Error, Load, Reason, Result, Time};

const INBOX: usize = 32;
/// How many requests can be between `begin` and `commit` or `abort`.
pub(super) const MAX_BEGUN: usize = 16;
/// How many requests the deepest queues for every action hold.
pub(super) const MOST_REQUESTS: usize = Action::COUNT * MAX_DEPTH as usize + MAX_BEGUN;
const PAYLOAD_SIZE: usize = 1 + NUMBER_SIZE + 16;

/// A press with its payload, or a release.
pub(super) type Event = (Action, Option<Payload>);

/// The part of the state that has a fixed size.
#[derive(Debug, Default)]
pub(super) struct State {
    pub clock: Clock,
    pub frame: GameFrame,
    pub last_id: u64,
    pub aim: Payload,
    pub tags: TagStates,
    pub inbox: Inbox<Event, INBOX>,
}

impl State {
    #[inline]
    pub fn standings<'a>(&self, rules: &'a Rules, requests: &'a [Request]) -> Standings<'a> {
        Standings {
            rules,
            requests,
            clock: self.clock,
            on: self.tags.on(),
        }
    }

    /// Reads its part of what follows the requests.
    pub fn read_rest(&mut self, input: &mut Reader) -> Result<()> {
        self.frame = GameFrame::read(input)?;
        self.tags.read_closed(input)
    }
}

fn write_payload(out: &mut Writer<impl Sink>, payload: Payload) {
    let Payload {
        target,
        value,
        direction: [x, y, z],
    } = payload;
    let floats = [value, x, y, z];
    let used = target != 0 || floats.map(f32::to_bits) != [0; 4];
    out.option(used.then_some((target, floats)), Writer::put);
}

fn read_payload(input: &mut Reader) -> Result<Payload> {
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
    out.put((request.id, request.action.0));
    request.press.write(out);
    write_payload(out, request.payload);
    out.put(match request.stage {
        Stage::Waiting => 0,
        Stage::Begun(reason) => 1 + reason.map_or(0, |reason| reason as u8),
    });
}

impl Intents {
    fn read_action(&self, input: &mut Reader) -> Result<Action> {
        let action = Action(input.take()?);
        let undefined = Error::Malformed("bytes name an action that this object has not defined");
        self.rules.check(action).map_err(|_| undefined)?;
        Ok(action)
    }

    #[inline]
    pub(super) fn read_state(&self, input: &mut Reader) -> Result<State> {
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

    pub(super) fn read_release(&self, input: &mut Reader) -> Result<(Action, Time)> {
        Ok((self.read_action(input)?, input.time()?))
    }

    pub(super) fn read_request(&self, input: &mut Reader) -> Result<Request> {
        Ok(Request {
            id: input.take()?,
            action: self.read_action(input)?,
            press: Press::read(input)?,
            payload: read_payload(input)?,
            stage: match input.take::<u8>()? {
                0 => Stage::Waiting,
                1 => Stage::Begun(None),
                code => {
                    let reason = Reason::try_from(u32::from(code) - 1).ok();
                    valid(reason.is_some()).map(|()| Stage::Begun(reason))?
                }
            },
        })
    }

    /// Reads the releases and the requests, and keeps nothing.
    fn check_lists(&self, input: &mut Reader, last_id: u64) -> Result<()> {
        let mut previous = None;
        for _ in 0..input.count(Action::COUNT)? {
            let action = Some(self.read_release(input)?.0);
            valid(std::mem::replace(&mut previous, action) < action)?;
        }
        let (mut previous, mut begun) = (None, 0);
        for _ in 0..input.count(self.max_requests)? {
            let request = self.read_request(input)?;
            begun += usize::from(!request.waiting());
            valid(previous.replace(request.order()) <= Some(request.order()))?;
            valid((1..=last_id).contains(&request.id) && begun <= MAX_BEGUN)?;
        }
        Ok(())
    }
}

impl Snapshot for Intents {
    const KIND: u8 = b'I';
    const DRAFT: usize = 512;

    fn now(&self) -> Time {
        self.state.clock.now()
    }

    fn write(&self, out: &mut Writer<impl Sink>) {
        let state = &self.state;
        state.clock.write(out);
        out.put(state.last_id);
        write_payload(out, state.aim);
        state.tags.write(out);
        state.inbox.write(out, |out, (action, payload)| {
            out.put(action.0);
            out.option(payload, write_payload);
        });
        out.list(&self.releases, |out, &(action, at)| {
            out.put(action.0);
            out.time(at);
        });
        out.list(&self.requests, write_request);
    }

    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        self.state.frame.write(&self.state.clock, out);
        self.state.tags.write_closed(out);
        self.reader.write(out);
    }

    fn saved(&self, checksum: u64) {
        self.telemetry.saved(checksum);
    }

    fn read(&mut self, mut input: Reader, why: Load) -> Result<()> {
        let mut state = self.read_state(&mut input)?;
        let mut rest = input.clone();
        self.check_lists(&mut rest, state.last_id)?;
        state.read_rest(&mut rest)?;
        let mut readers_part = rest.clone();
        let has_same_bindings = self.reader.check(&mut rest)?;
        rest.finish()?;

        self.telemetry.load(input.id(), why);
        self.state = state;
        self.empty();
        for _ in 0..input.count(Action::COUNT)? {
            self.releases.push(self.read_release(&mut input)?);
        }
        for _ in 0..input.count(self.max_requests)? {
            self.requests.push(self.read_request(&mut input)?);
        }
        self.with_reader(|reader, this| {
            reader.read(&mut readers_part, has_same_bindings, |action| {
                if this.rules.check(action).is_ok() {
                    this.apply(this.now(), (action, None));
                }
            })
        })?;
        // The snapshot may come from before the rules were changed.
        self.enforce_rules();
        Ok(())
    }

    fn write_config(&self, out: &mut Writer<Hasher>) {
        out.put(self.config.tags_run_in_freeze.0);
        self.rules.write(out);
        self.reader.write_config(out);
    }

    fn max_size(&self) -> usize {
        let inbox = 1 + INBOX * (NUMBER_SIZE + 2 + PAYLOAD_SIZE);
        let releases = 2 + self.rules.actions.iter().count() * (1 + NUMBER_SIZE);
        let requests = 3 + self.max_requests * (3 * NUMBER_SIZE + 3 + PAYLOAD_SIZE);
        ENVELOPE_SIZE
            + NUMBER_SIZE
            + PAYLOAD_SIZE
            + TagStates::MAX_SIZE
            + GameFrame::MAX_SIZE
            + inbox
            + releases
            + requests
            + self.reader.max_size()
    }
}
