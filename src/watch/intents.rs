//! Counts an intent buffer's events, and says what is in the way of its requests.

use super::candidates::{first_in_line, obstacle};
use super::endings::Circumstances;
use super::near_misses::OtherRequests;
use super::{Counted, Step, Telemetry};
use crate::rules::intents::{Buffer, Candidate, Event, Placed, Request, Stage, Standings};
use crate::rules::timing::Clock;
use crate::rules::{End, RequestInfo};
use crate::{Action, Cause, Tags, Time, WhenFull, Why};

impl Counted for Event {
    #[inline(always)]
    fn count(self, buffer: &Buffer, telemetry: &mut Telemetry) {
        let (now, defined) = (buffer.now(), &buffer.defined);
        match self {
            Self::Advancing(to) => {
                telemetry.advance(to);
                if !buffer.requests.is_empty() && !telemetry.queries.has_all(now) && now < to {
                    note_obstacles(buffer, telemetry, true, |_, why, was_queried| {
                        (!was_queried).then_some(why)
                    });
                }
            }
            Self::Paused(pause) => telemetry.paused(pause),
            Self::Pressed(request) => {
                let info = request.info(request.first.action);
                if telemetry.is_watching()
                    && defined.queue_of(info.action).1.when_full == WhenFull::OldestWins
                {
                    telemetry.queued_behind_expired(info);
                }
                telemetry.pressed(info);
                note_candidates(buffer, &request, telemetry);
            }
            Self::Unmatched(press, why) => telemetry.unmatched(now, press, why),
            Self::Loaded => {
                let all = buffer.requests.iter();
                telemetry.loaded(all.map(|request| request.info(request.first.action)));
            }
            Self::Widened(request) => note_candidates(buffer, &request, telemetry),
            Self::Withdrawn(request, reason) => {
                let dropping = buffer.dropping(request.action, request.since.at());
                telemetry.set_last_loss(request, Some(reason.why(dropping)));
            }
            // It could have taken the place of an expired press that shared its queue.
            Self::Queued(action) => telemetry
                .make_uncertain(|other| defined.queue_of(other).0 == defined.queue_of(action).0),
            Self::Released(action) => telemetry
                .make_uncertain(|other| other == action && defined.of(action).drop_on_release),
            Self::Queried(action) => {
                telemetry.queries.note(action, now);
                if telemetry.is_watching() || !buffer.requests.is_empty() {
                    queried(buffer, action, telemetry);
                }
            }
            Self::Listed => {
                for (request, action) in buffer.listed() {
                    telemetry.step(request.info(action), Step::Listed);
                }
            }
            Self::Aborted(request) => telemetry.note_obstacle(request, Why::new(Cause::Refused)),
            Self::Ended(request, end) => ended(buffer, &request, end, telemetry),
            Self::Cleared(which) => {
                telemetry.stop_watching(|action| buffer.is_one_of(which, action, now));
            }
        }
    }
}

/// Why the action's oldest request is waiting, or else why its latest one ended unused.
pub(crate) fn explain(buffer: &Buffer, action: Action, telemetry: &Telemetry) -> Option<Why> {
    let standings = buffer.standings();
    let mut waiting = standings.waiting();
    let has_it = |request| buffer.has_candidate(request, action);
    if let Some(Placed {
        request,
        is_out_of_turn,
        ..
    }) = waiting.find(|it| has_it(it.request))
    {
        let why = own_obstacle(buffer, request, action, standings.clock, is_out_of_turn);
        return Some(telemetry.explain_waiting(request.info(action), why));
    }
    let mut ahead = buffer.state.inbox.events().iter();
    let press = ahead.find(|(_, (pressed, payload))| {
        payload.is_some() && buffer.defined.on_input_of(*pressed).any(|it| it == action)
    });
    let has_begun = buffer.requests.iter().any(has_it);
    match press {
        _ if has_begun => None,
        Some(&(at, _)) => Some(Why::not_due(at, &buffer.state.clock)),
        None => telemetry.last_loss(action),
    }
}

/// Whether the action's latest press gave it, or is likeliest to, of several candidates.
pub(crate) fn is_chosen(buffer: &Buffer, action: Action, telemetry: &Telemetry) -> bool {
    let has_it = |it: &&Request| buffer.has_candidate(it, action);
    match buffer.requests.iter().rfind(has_it) {
        Some(request) => buffer.standings().nearest(request) == action,
        None => telemetry.was_chosen(action),
    }
}

fn note_candidates(buffer: &Buffer, request: &Request, telemetry: &mut Telemetry) {
    if request.has_several() || request.buttons != 0 {
        let all = buffer.candidates(request);
        telemetry.stop_watching(|action| buffer.has_candidate(request, action));
        for candidate in all {
            telemetry.step(request.info(candidate.action), Step::Candidate);
        }
    }
}

#[inline(never)]
fn queried(buffer: &Buffer, only: Option<Action>, telemetry: &mut Telemetry) {
    let (standings, now) = (buffer.standings(), buffer.now());
    let is_wanted = |action| only.is_none_or(|only| only == action);
    telemetry.find_near_misses(
        now,
        |action| {
            is_wanted(action)
                && !standings.clock.frozen()
                && standings.present().permit(action).is_ok()
        },
        |press| other_requests(standings, press, only.is_none()),
    );
    note_obstacles(buffer, telemetry, false, |action, why, _| {
        (why.cause != Cause::NotAsked && is_wanted(action)).then_some(why)
    });
}

/// What an expired press would have met, had it waited. `takes_best` says that the game takes only
/// the best of all actions.
fn other_requests(standings: Standings, press: RequestInfo, takes_best: bool) -> OtherRequests {
    let (defined, order) = (&standings.buffer.defined, (press.since.at(), press.id));
    let outranks = |(placed, it): (Placed, Candidate)| {
        (defined.rank(it.action), placed.request.order()) < (defined.rank(press.action), order)
    };
    let mut all = standings.buffer.requests.iter();
    let mut older = all.clone().filter(|other| other.order() < order);
    OtherRequests {
        go_first: older.any(|other| defined.in_line(other.first.action, press.action))
            || takes_best && standings.legal().any(outranks),
        include_its_action: all.any(|other| other.first.action == press.action),
    }
}

/// The buffer as it stood at the time of a `clock` in the present call.
fn standings_at<'a>(buffer: &'a Buffer, clock: &'a Clock) -> Standings<'a> {
    let on = buffer.state.tags.on_since(!Tags::NONE, clock.now());
    Standings { buffer, clock, on }
}

/// A candidate's obstacle at `then`, or at its own last instant if that was earlier.
fn own_obstacle(
    buffer: &Buffer,
    request: &Request,
    action: Action,
    then: &Clock,
    is_out_of_turn: bool,
) -> Why {
    let standings = standings_at(buffer, then);
    match request
        .has_several()
        .then(|| standings.time_left(request, action))
    {
        Some(Time::MIN) => Why::new(Cause::Released),
        Some(left @ ..0) => {
            let last = then.at(then.now().saturating_add(left).max(then.behind().to));
            obstacle(standings_at(buffer, &last), request, action, is_out_of_turn)
        }
        _ => obstacle(standings, request, action, is_out_of_turn),
    }
}

#[inline(never)]
fn ended(buffer: &Buffer, request: &Request, end: End, telemetry: &mut Telemetry) {
    let (defined, clock, rate) = (
        &buffer.defined,
        &buffer.state.clock,
        buffer.config.units_per_second,
    );
    let obstacle_then = |action, then: &Clock| {
        let is_out_of_turn = defined.queue_of(request.first.action).1.in_order
            && matches!(end, End::Lapsed { .. })
            && first_in_line(buffer.standings(), request).is_some_and(|it| it.id != request.id);
        own_obstacle(buffer, request, action, then, is_out_of_turn)
    };
    let then = match end {
        End::Lapsed { lapse, checked_at } => {
            lapse.last_query(checked_at, clock, request.life, rate)
        }
        _ => *clock,
    };
    let all = || buffer.candidates(request).iter().map(|it| it.action);
    let action = match request.stage {
        Stage::Begun(taken, _) => taken.action,
        Stage::Waiting if !request.has_several() => request.first.action,
        Stage::Waiting => all()
            .find(|&action| telemetry.was_offered(request.info(action)))
            .unwrap_or_else(|| standings_at(buffer, &then).nearest(request)),
    };
    let circumstances = Circumstances {
        clock,
        units_per_second: rate,
        life: buffer.life_of(request, action),
        dropping: buffer.dropping(action, request.press.since.at()),
        obstacle: |then: &Clock, _: &Telemetry| obstacle_then(action, then),
    };
    telemetry.ended(request.info(action), end, circumstances);
    for other in all().filter(|&other| other != action) {
        let why = match end {
            End::Consumed(_) | End::Lapsed { .. } => Some(obstacle_then(other, &then)),
            End::Cancelled(reason) => {
                Some(reason.why(buffer.dropping(other, request.press.since.at())))
            }
            _ => telemetry.last_loss(action),
        };
        telemetry.set_last_loss(request.info(other), why);
    }
    if let End::Consumed(_) = end {
        if request.has_several() {
            telemetry.set_chosen(request.info(action));
        }
        note_passed_over(buffer, action, telemetry);
    }
}

/// The game has consumed a request for `winner`, and may not query again in this instant.
fn note_passed_over(buffer: &Buffer, winner: Action, telemetry: &mut Telemetry) {
    // An expired press would have held the winner up, and the game would have gone otherwise.
    telemetry.make_uncertain(|action| buffer.defined.in_line(action, winner));
    note_obstacles(buffer, telemetry, true, |action, why, was_queried| {
        let cause = match buffer.defined.in_line(winner, action) {
            true => Cause::Queued,
            false => Cause::Outranked,
        };
        (why.cause == Cause::NotAsked && was_queried)
            .then_some(Why::new(cause).other_action(Some(winner)))
    });
}

/// Notes what `pick` makes of the obstacle of each action's oldest request. `pick` also hears
/// whether the game has queried the action in this instant.
///
/// Of several candidates only a legal one is noted, and only if `pick` `wants_legal` ones. What
/// stops the others is found when the request ends.
fn note_obstacles(
    buffer: &Buffer,
    telemetry: &mut Telemetry,
    wants_legal: bool,
    pick: impl Fn(Action, Why, bool) -> Option<Why>,
) {
    if !wants_legal && buffer.requests.iter().all(Request::has_several) {
        return;
    }
    let standings = buffer.standings();
    for placed @ Placed { request, .. } in standings.fronts() {
        let candidate = match request.has_several() {
            true => wants_legal.then(|| standings.offer(placed)).flatten(),
            // A freeze that pauses a request takes nothing from it.
            false if standings.clock.frozen() && !request.life.runs_in_freeze => None,
            false => Some(request.first),
        };
        if let Some(Candidate { action, .. }) = candidate {
            let was_queried = telemetry.queries.has(action, buffer.now());
            let why = obstacle(standings, request, action, placed.is_out_of_turn);
            if let Some(why) = pick(action, why, was_queried) {
                telemetry.note_obstacle(request.info(action), why.by(0));
            }
        }
    }
}
