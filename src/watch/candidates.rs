//! Says what is in the way of one candidate of an intent buffer's request.

use crate::rules::Stop;
use crate::rules::intents::{Choice, Request, Situation, Standings};
use crate::{Action, Cancel, Cause, Tags, Time, Why};

/// For a legal one that a query would give, that is only the game's query.
pub(super) fn obstacle(
    standings: Standings,
    request: &Request,
    action: Action,
    is_out_of_turn: bool,
) -> Why {
    let (situation, buffer) = (standings.situation(request), standings.buffer);
    let permit = standings.check_clock(request).and(situation.permit(action));
    let Err(stop) = permit else {
        let (cause, other) = match request.has_several().then(|| standings.choose(request)) {
            _ if is_out_of_turn => (
                Cause::Queued,
                first_in_line(standings, request).map(|it| it.first.action),
            ),
            Some(Choice::Legal(it)) if it.action != action => (Cause::Outranked, Some(it.action)),
            Some(Choice::Awaiting(better)) => (Cause::Queued, Some(better)),
            _ => (Cause::NotAsked, None),
        };
        return Why::new(cause).other_action(other);
    };
    let (why, rule) = (Why::from(stop), buffer.defined.of(action));
    match stop {
        Stop::NotDue => Why::not_due(request.press.since.at(), standings.clock),
        Stop::Blocked => why.tags(rule.blocking(situation.on, situation.open)),
        Stop::Needs => why.tags(rule.lacking(situation.open)),
        Stop::Cooldown => why.by(situation.cooldown_left(action)).about(action),
        Stop::NoCancel => {
            let waited = request.press.since.age(standings.clock.now());
            let range = buffer.config.near_miss_range;
            missed_cancel(situation, action, waited, range).about(action)
        }
        _ => why,
    }
}

/// Of a press that has `waited`, while no cancel into `action` can be taken.
fn missed_cancel(situation: Situation, action: Action, waited: Time, range: Time) -> Why {
    let Some((from, time, length)) = situation.last_move() else {
        return Why::new(Cause::FollowUp);
    };
    let why = |cause| Why::new(cause).other_action(Some(from));
    let pressed_at = time.saturating_sub(waited);
    // The least is the nearest to having served.
    let judge = |span: &Cancel| {
        let (lacking, end) = (
            span.needs & !situation.open_for_cancels,
            span.end_in(length),
        );
        let late_by = pressed_at.saturating_sub(end).saturating_add(1);
        match () {
            () if time < span.start => {
                let by = span.start.saturating_sub(time);
                (
                    if lacking == Tags::NONE { 0 } else { 2 },
                    why(Cause::BeforeCancel).by(by),
                )
            }
            () if late_by <= 0 && lacking != Tags::NONE => {
                (1, why(Cause::CancelNeeds).tags(lacking))
            }
            () => (3, why(Cause::AfterCancel).by(late_by.max(0))),
        }
    };
    let nearest = situation
        .spans(action)
        .map(judge)
        .min_by_key(|it| (it.0, it.1.by));
    match nearest.map(|it| it.1) {
        Some(why) if time < length || why.by <= range => why,
        None if time < length => why(Cause::NoCancel),
        _ => Why::new(Cause::FollowUp),
    }
}

/// The oldest request of the queue that `request` is in.
pub(super) fn first_in_line<'a>(
    standings: Standings<'a>,
    request: &Request,
) -> Option<&'a Request> {
    let (mut all, defined) = (standings.buffer.requests.iter(), &standings.buffer.defined);
    all.find(|it| defined.in_line(it.first.action, request.first.action))
}
