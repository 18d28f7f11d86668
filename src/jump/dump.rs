//! Lists a jump's snapshot.

use super::state::State;
use crate::capture::{Dump, dump_clock};
use crate::snapshot::Reader;
use crate::{Result, Time};
use serde::Serialize;

#[derive(Serialize)]
struct Rest {
    wall_side: i32,
    air_jumps: u32,
    wall_jumps: u32,
    blocked: bool,
    landing_soon: bool,
    button: bool,
    released_at: Option<Time>,
}

pub(super) fn state(input: Reader, out: &mut impl Dump) -> Result<()> {
    let mut state = State::default();
    state.read(&input)?;
    dump_clock(&state.clock, out);
    if let Some(press) = state.request {
        out.record("request", Some(press.since.at()), &press);
    }
    for &(at, pressed) in state.inbox.events() {
        out.record(
            if pressed {
                "coming_press"
            } else {
                "coming_release"
            },
            Some(at),
            &(),
        );
    }
    out.record("ground", None, &state.ground);
    out.record("wall", None, &state.wall);
    if state.filter != Default::default() {
        out.record("filter", None, &state.filter);
    }
    let State {
        wall_side,
        air_jumps,
        wall_jumps,
        blocked,
        landing_soon,
        button,
        released_at,
        ..
    } = state;
    let rest = Rest {
        wall_side,
        air_jumps,
        wall_jumps,
        blocked,
        landing_soon,
        button,
        released_at,
    };
    out.record("jump", None, &rest);
    Ok(())
}
