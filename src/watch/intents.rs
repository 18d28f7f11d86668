//! Counts an intent buffer's events, and says what is in the way of its requests.

use super::endings::Circumstances;
use super::near_misses::OtherRequests;
use super::{Counted, Record, Telemetry};
use crate::rules::intents::{Buffer, Event, Placed, Standings};
use crate::rules::timing::Clock;
use crate::rules::{End, RequestInfo, Stop};
use crate::{Action, Cause, Tags, Why};

impl Counted for Event {
    #[inline(always)]
    fn count(self, buffer: &Buffer, telemetry: &mut Telemetry) {
        let (now, defined) = (buffer.now(), &buffer.defined);
        match self {
            Self::Advancing(to) => {
                telemetry.advance(to);
                if !buffer.requests.is_empty() && !telemetry.queries.has_all(now) && now < to {
                    note_obstacles(buffer, telemetry, |_, why, was_queried| {
                        (!was_queried).then_some(why)
                    });
                }
            }
            Self::Paused(pause) => telemetry.paused(pause),
            Self::Pressed(request) => telemetry.pressed(request),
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
                for request in buffer.listed() {
                    telemetry.log(request.info(), Record::Listed);
                }
            }
            Self::Aborted(request) => telemetry.note_obstacle(request, Why::new(Cause::Refused)),
            Self::Ended(request, end) => ended(buffer, request, end, telemetry),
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
    if let Some(placed) = waiting.find(|placed| placed.request.action == action) {
        let request = placed.request.info();
        let why = obstacle(standings, request, placed.is_out_of_turn);
        return Some(telemetry.explain_waiting(request, why));
    }
    let mut ahead = buffer.state.inbox.events().iter();
    let press = ahead.find(|(_, edge)| edge.0 == action && edge.1.is_some());
    let has_begun = buffer
        .requests
        .iter()
        .any(|request| request.action == action);
    match press {
        _ if has_begun => None,
        Some(&(at, _)) => Some(Why::not_due(at, &buffer.state.clock)),
        None => telemetry.last_loss(action),
    }
}

#[inline(never)]
fn queried(buffer: &Buffer, only: Option<Action>, telemetry: &mut Telemetry) {
    let (standings, now) = (buffer.standings(), buffer.now());
    let is_wanted = |action| only.is_none_or(|only| only == action);
    telemetry.find_near_misses(
        now,
        |action| is_wanted(action) && standings.decide(action, now, false).is_ok(),
        |press| other_requests(standings, press, only.is_none()),
    );
    note_obstacles(buffer, telemetry, |action, why, _| {
        (why.cause != Cause::NotAsked && is_wanted(action)).then_some(why)
    });
}

/// What an expired press would have met, had it waited. `takes_best` says that the game takes only
/// the best of all actions.
fn other_requests(standings: Standings, press: RequestInfo, takes_best: bool) -> OtherRequests {
    let (defined, order) = (standings.defined, (press.since.at(), press.id));
    let outranks = |Placed { request, .. }: Placed| {
        (defined.rank(request.action), request.order()) < (defined.rank(press.action), order)
    };
    let mut all = standings.requests.iter();
    let mut older = all.clone().filter(|other| other.order() < order);
    OtherRequests {
        go_first: older.any(|other| defined.in_line(other.action, press.action))
            || takes_best && standings.legal().any(outranks),
        include_its_action: all.any(|other| other.action == press.action),
    }
}

#[inline(never)]
fn ended(buffer: &Buffer, request: RequestInfo, end: End, telemetry: &mut Telemetry) {
    let (defined, action) = (&buffer.defined, request.action);
    let obstacle_then = |then: &Clock, _: &Telemetry| {
        let standings = Standings {
            clock: *then,
            on: buffer.state.tags.on_since(!Tags::NONE, then.now()),
            ..buffer.standings()
        };
        let is_out_of_turn = defined.queue_of(action).1.in_order
            && first_in_line(standings, action).is_some_and(|first| first.id != request.id);
        obstacle(standings, request, is_out_of_turn)
    };
    let circumstances = Circumstances {
        clock: &buffer.state.clock,
        units_per_second: buffer.config.units_per_second,
        life: defined.of(action).lifetime(),
        dropping: buffer.dropping(action, request.since.at()),
        obstacle: obstacle_then,
    };
    telemetry.ended(request, end, circumstances);
    if let End::Consumed(_) = end {
        note_passed_over(buffer, action, telemetry);
    }
}

/// The game has consumed a request for `winner`, and may not query again in this instant.
fn note_passed_over(buffer: &Buffer, winner: Action, telemetry: &mut Telemetry) {
    // An expired press would have held the winner up, and the game would have gone otherwise.
    telemetry.make_uncertain(|action| buffer.defined.in_line(action, winner));
    note_obstacles(buffer, telemetry, |action, why, was_queried| {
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
fn note_obstacles(
    buffer: &Buffer,
    telemetry: &mut Telemetry,
    pick: impl Fn(Action, Why, bool) -> Option<Why>,
) {
    let standings = buffer.standings();
    for placed in standings.fronts() {
        let request = placed.request.info();
        // A freeze that pauses a request takes nothing from it.
        if standings.clock.frozen() && !buffer.defined.of(request.action).runs_in_freeze {
            continue;
        }
        let was_queried = telemetry.queries.has(request.action, buffer.now());
        let why = obstacle(standings, request, placed.is_out_of_turn);
        if let Some(why) = pick(request.action, why, was_queried) {
            telemetry.note_obstacle(request, why.by(0));
        }
    }
}

/// What keeps a request from being consumed. For a legal one, that is only the game's query.
fn obstacle(standings: Standings, request: RequestInfo, is_out_of_turn: bool) -> Why {
    let (action, at) = (request.action, request.since.at());
    let Err(stop) = standings.decide(action, at, is_out_of_turn) else {
        return Why::new(Cause::NotAsked);
    };
    let (why, rule) = (Why::from(stop), standings.defined.of(action));
    match stop {
        Stop::NotDue => Why::not_due(at, &standings.clock),
        Stop::Blocked => why.tags(rule.blocking(standings.on)),
        Stop::Needs => why.tags(rule.lacking(standings.on)),
        Stop::Queued => {
            why.other_action(first_in_line(standings, action).map(|first| first.action))
        }
        _ => why,
    }
}

fn first_in_line(standings: Standings, action: Action) -> Option<RequestInfo> {
    let mut all = standings.requests.iter().map(|request| request.info());
    all.find(|first| standings.defined.in_line(first.action, action))
}
