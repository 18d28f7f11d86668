//! Lists what a snapshot holds, whatever settings it was saved with.

use crate::object::Carried;
use crate::rules::Rule;
use crate::rules::coyote::CoyoteRule;
use crate::rules::intents::{IntentsRule, MOST_REQUESTS, MovesPart, Opener, Started};
use crate::rules::jump::JumpRule;
use crate::rules::patterns::PatternReader;
use crate::rules::timing::{Clock, Press, Stopwatch};
use crate::snapshot::{Dump, Reader};
use crate::{Action, ActionConfig, CoyoteConfig, IntentsConfig, JumpConfig, Result, Tags, Time};
use serde::Serialize;

fn dump_clock(clock: &Clock, out: &mut impl Dump) {
    if let Some(freeze) = clock.latest_freeze() {
        out.record("freeze", None, &freeze);
    }
}

pub(super) fn coyote(input: Reader, out: &mut impl Dump) -> Result<()> {
    let coyote = CoyoteRule::read(CoyoteConfig::new(1), input)?;
    dump_clock(&coyote.clock, out);
    out.record("ground", None, &coyote.ground);
    Ok(())
}

pub(super) fn jump(input: Reader, out: &mut impl Dump) -> Result<()> {
    let mut jump = JumpRule::new(JumpConfig::new(1));
    jump.read(&input)?;
    dump_clock(&jump.clock, out);
    if let Some(press) = jump.request {
        out.record("request", Some(press.since.at()), &press);
    }
    for &(at, pressed) in jump.inbox.events() {
        let what = ["coming_release", "coming_press"][usize::from(pressed)];
        out.record(what, Some(at), &());
    }
    out.record("ground", None, &jump.ground);
    out.record("wall", None, &jump.wall);
    if jump.filter != Default::default() {
        out.record("filter", None, &jump.filter);
    }
    let rest = Record::Jump {
        wall_side: jump.wall_side,
        air_jumps: jump.air_jumps,
        wall_jumps: jump.wall_jumps,
        blocked: jump.blocked,
        landing_soon: jump.landing_soon,
        button: jump.button,
        released_at: jump.released_at,
    };
    out.record("jump", None, &rest);
    Ok(())
}

#[derive(Serialize)]
#[serde(untagged)]
enum Record<'a> {
    Started {
        action: u8,
        since: Stopwatch,
    },
    Opener {
        buttons: u32,
    },
    Candidates {
        request: usize,
        actions: &'a [u8],
    },
    Jump {
        wall_side: i32,
        air_jumps: u32,
        wall_jumps: u32,
        blocked: bool,
        landing_soon: bool,
        button: bool,
        released_at: Option<Time>,
    },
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

pub(super) fn intents(mut input: Reader, out: &mut impl Dump) -> Result<()> {
    // A buffer reads only the actions that it has defined.
    let mut any = IntentsRule::new(IntentsConfig::new(1)).buffer;
    for id in (0..=u8::MAX).rev() {
        any.defined.actions.set(id, ActionConfig::new(1))?;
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
    let count = input.count(MOST_REQUESTS)?;
    for _ in 0..count {
        let request = any.read_request(&mut input)?;
        let record = Record::Request {
            id: request.id,
            action: request.first.action.0,
            press: request.press,
            payload: request.payload.into(),
            has_begun: !request.waiting(),
        };
        out.record("request", Some(request.press.since.at()), &record);
    }
    state.read_rest(&mut input)?;
    any.parse_moves(&mut input, count, &mut |part| {
        let (what, Started { action, since }) = match part {
            MovesPart::Taken(at) => return out.record("last_consumed", Some(at), &()),
            MovesPart::Last(last) => ("last_move", last),
            MovesPart::Use(used) => ("cooldown", used),
            MovesPart::Opener(Opener { stamp, buttons, .. }) => {
                return out.record("move_press", Some(stamp), &Record::Opener { buttons });
            }
            MovesPart::Extra(request, _, all) => {
                let actions = Vec::from_iter(all.iter().map(|it| it.action.0));
                return out.record(
                    "candidates",
                    None,
                    &Record::Candidates {
                        request,
                        actions: &actions,
                    },
                );
            }
        };
        out.record(
            what,
            Some(since.at()),
            &Record::Started {
                action: action.0,
                since,
            },
        );
    })?;
    PatternReader::dump(&mut input, out)?;
    input.finish()
}
