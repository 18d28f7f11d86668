//! Counts a jump's events, and says what is in the way of its request.

use super::endings::Circumstances;
use super::near_misses::OtherRequests;
use super::{Counted, Telemetry};
use crate::rules::jump::{Event, JumpRule};
use crate::rules::timing::{Clock, Press};
use crate::rules::{End, RequestInfo, Stop};
use crate::{Action, Cause, JumpSource, Tags, Why};

type Answer = Result<JumpSource, Stop>;

impl Counted for Event {
    #[inline(always)]
    fn count(self, jump: &JumpRule, telemetry: &mut Telemetry) {
        let now = jump.clock.now();
        match self {
            Self::Advancing(to) => {
                telemetry.advance(to);
                if jump.request.is_some() && !telemetry.queries.has_all(now) && now < to {
                    note_unqueried(jump, telemetry);
                }
            }
            Self::Paused(pause) => telemetry.paused(pause),
            Self::Pressed(press) => telemetry.pressed(RequestInfo::only(press.since)),
            Self::Released => telemetry.make_uncertain(|_| jump.config.drop_on_release),
            Self::Queried(answer) => {
                telemetry.queries.note(None, now);
                match answer.filter(|&answer| answer != Err(Stop::NotDue)) {
                    Some(answer) => answered(jump, answer, telemetry),
                    None if telemetry.is_watching() => find_near_miss(jump, telemetry),
                    None => {}
                }
            }
            Self::Ended(press, end) => ended(jump, press, end, telemetry),
            Self::Loaded => {
                let all = jump.request.iter();
                telemetry.loaded(all.map(|press| RequestInfo::only(press.since)));
            }
            Self::Cleared => telemetry.stop_watching(|_| true),
            Self::Revoked => telemetry.revoked(now),
        }
    }
}

/// Why the request is waiting, or else why the latest one ended unused.
pub(crate) fn explain(jump: &JumpRule, telemetry: &Telemetry) -> Option<Why> {
    if let Some(press) = jump.request {
        let why = obstacle(jump, press, &jump.clock, telemetry);
        return Some(telemetry.explain_waiting(RequestInfo::only(press.since), why));
    }
    match jump.inbox.events().iter().find(|(_, pressed)| *pressed) {
        Some(&(at, _)) => Some(Why::not_due(at, &jump.clock)),
        None => telemetry.last_loss(Action(0)),
    }
}

#[inline(never)]
fn find_near_miss(jump: &JumpRule, telemetry: &mut Telemetry) {
    let is_legal = |_| jump.source(&jump.clock).is_ok();
    telemetry.find_near_misses(jump.clock.now(), is_legal, |_| OtherRequests::default());
}

#[inline(never)]
fn answered(jump: &JumpRule, answer: Answer, telemetry: &mut Telemetry) {
    let now = jump.clock.now();
    // A press that found a wall was not meant for the ledge.
    if let Some(lost) = jump.ground.contact.lost()
        && !matches!(
            answer,
            Ok(JumpSource::Wall) | Err(Stop::Frozen | Stop::Blocked)
        )
    {
        telemetry.queried_after_ledge(now, lost, jump.config.coyote_window);
    }
    match (answer, running_request(jump)) {
        (Ok(JumpSource::Air), _) => telemetry.count_late_press(now),
        (Err(stop), Some(press)) => {
            let why = explain_stop(jump, stop, &jump.clock, telemetry);
            telemetry.note_obstacle(RequestInfo::only(press.since), why);
        }
        _ => {}
    }
}

/// The clock is about to leave an instant that had no query. No window would have helped in it.
#[inline(never)]
fn note_unqueried(jump: &JumpRule, telemetry: &mut Telemetry) {
    if let Some(press) = running_request(jump) {
        let why = obstacle(jump, press, &jump.clock, telemetry).by(0);
        telemetry.note_obstacle(RequestInfo::only(press.since), why);
    }
}

/// The request, unless a freeze pauses it and so takes nothing from it.
fn running_request(jump: &JumpRule) -> Option<Press> {
    let is_paused = jump.clock.frozen() && !jump.config.buffer_runs_in_freeze;
    jump.request.filter(|_| !is_paused)
}

#[inline(never)]
fn ended(jump: &JumpRule, press: Press, end: End, telemetry: &mut Telemetry) {
    let circumstances = Circumstances {
        clock: &jump.clock,
        units_per_second: jump.config.units_per_second,
        life: jump.config.lifetime(),
        dropping: Tags::NONE,
        obstacle: |then: &Clock, telemetry: &Telemetry| obstacle(jump, press, then, telemetry),
    };
    telemetry.ended(RequestInfo::only(press.since), end, circumstances);
}

fn obstacle(jump: &JumpRule, press: Press, clock: &Clock, telemetry: &Telemetry) -> Why {
    match jump.decide(press, clock) {
        Ok(_) => Why::new(Cause::NotAsked),
        Err(Stop::NotDue) => Why::not_due(press.since.at(), clock),
        Err(stop) => explain_stop(jump, stop, clock, telemetry),
    }
}

/// Where there is no source, it finds the contact that came nearest to being one.
fn explain_stop(jump: &JumpRule, stop: Stop, clock: &Clock, telemetry: &Telemetry) -> Why {
    if stop != Stop::NoSource {
        return stop.into();
    }
    let (now, config, ground) = (clock.now(), &jump.config, &jump.ground.contact);
    let of_ground = telemetry.contact_miss(ground, now, config.coyote_window, Cause::LateForGround);
    let of_wall = telemetry.contact_miss(&jump.wall, now, config.wall_window, Cause::LateForWall);
    // The take-off guard has no `by`, and goes after any lateness.
    let miss = match (of_ground, of_wall.filter(|_| jump.wall_jumps > 0)) {
        (Some(ground), Some(wall)) if ground.by == 0 || (1..ground.by).contains(&wall.by) => {
            Some(wall)
        }
        (ground, wall) => ground.or(wall),
    };
    let had_jumps = jump.wall.touching() || of_wall.is_some() || config.air_jumps > 0;
    let otherwise = if had_jumps {
        Why::new(Cause::NoJumpsLeft)
    } else {
        stop.into()
    };
    telemetry
        .miss_or_revoke(miss, clock, config.coyote_window)
        .unwrap_or(otherwise)
}
