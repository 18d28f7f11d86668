//! Lists an intent buffer's snapshot.

use super::calls::Carried;
use super::state::MOST_REQUESTS;
use super::{ActionConfig, Intents};
use crate::capture::{Captured, Dump, dump_clock};
use crate::patterns::PatternReader;
use crate::snapshot::Reader;
use crate::timing::Press;
use crate::{Action, Result, Tags, Time};
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Buffer {
        last_id: u64,
        aim: Carried,
    },
    Tag {
        bit: usize,
        on: bool,
        off_at: Option<Time>,
    },
    Press {
        action: u8,
        payload: Carried,
    },
    Release {
        action: u8,
    },
    Request {
        id: u64,
        action: u8,
        press: Press,
        payload: Carried,
        has_begun: bool,
    },
}

pub(super) fn state(mut input: Reader, out: &mut impl Dump) -> Result<()> {
    // A buffer reads only the actions that it has defined.
    let mut any = Intents::blank()?;
    for id in (0..=u8::MAX).rev() {
        any.rules.actions.set(id, ActionConfig::new(1))?;
    }
    let mut state = any.read_state(&mut input)?;
    dump_clock(&state.clock, out);
    out.record(
        "intents",
        None,
        &Record::Buffer {
            last_id: state.last_id,
            aim: state.aim.into(),
        },
    );
    for bit in 0..u64::BITS as usize {
        let (on, off_at) = (
            state.tags.on().contains(Tags(1 << bit)),
            state.tags.off_at(bit),
        );
        if on || off_at.is_some() {
            out.record("tag", None, &Record::Tag { bit, on, off_at });
        }
    }
    for &(at, (Action(action), payload)) in state.inbox.events() {
        match payload.map(Carried::from) {
            Some(payload) => {
                out.record("coming_press", Some(at), &Record::Press { action, payload })
            }
            None => out.record("coming_release", Some(at), &Record::Release { action }),
        }
    }
    for _ in 0..input.count(Action::COUNT)? {
        let (Action(action), at) = any.read_release(&mut input)?;
        out.record("last_release", Some(at), &Record::Release { action });
    }
    for _ in 0..input.count(MOST_REQUESTS)? {
        let request = any.read_request(&mut input)?;
        let record = Record::Request {
            id: request.id,
            action: request.action.0,
            press: request.press,
            payload: request.payload.into(),
            has_begun: !request.waiting(),
        };
        out.record("request", Some(request.press.since.at()), &record);
    }
    state.read_rest(&mut input)?;
    PatternReader::dump(&mut input, out)?;
    input.finish()
}
