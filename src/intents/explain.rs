//! Tells the telemetry and the game what is in the way of the requests.

use super::Intents;
use super::standing::Standings;
use crate::error::ensure;
use crate::telemetry::Telemetry;
use crate::{Action, Cause, Error, Result, Why};

impl Intents {
    /// Why the action's oldest request is waiting, or else why its latest one ended unused. `None`
    /// if the latest was consumed or has begun, or there was none.
    ///
    /// An expired press gets its `by` once its chance has come, within `near_miss_range`.
    pub fn explain(&self, action: Action) -> Result<Option<Why>> {
        self.rules.check(action)?;
        let standings = self.standings();
        let mut waiting = standings.waiting();
        if let Some(placed) = waiting.find(|placed| placed.request.action == action) {
            let (subject, obstacle) = (placed.request.subject(), standings.obstacle(placed));
            return Ok(Some(self.telemetry.explain_waiting(subject, obstacle)));
        }
        let mut ahead = self.state.inbox.events().iter();
        let press = ahead.find(|(_, event)| event.0 == action && event.1.is_some());
        let has_begun = self.requests.iter().any(|request| request.action == action);
        Ok(match press {
            _ if has_begun => None,
            Some(&(at, _)) => Some(Why::not_due(at, &self.state.clock)),
            None => self.telemetry.explain_lost(action),
        })
    }

    /// Names an action for sentences and captures, with up to 255 bytes of any text. An empty name
    /// takes the name away. The action need not be defined yet.
    pub fn name_action(&mut self, action: Action, name: &str) -> Result<()> {
        self.name_action_as_bytes(action, name.as_bytes())
    }

    /// Names the tag `bit` (0 to 63) in the same way.
    pub fn name_tag(&mut self, bit: u32, name: &str) -> Result<()> {
        self.name_tag_as_bytes(bit, name.as_bytes())
    }

    pub(crate) fn name_action_as_bytes(&mut self, action: Action, name: &[u8]) -> Result<()> {
        self.names.actions.set(action.0, name)
    }

    pub(crate) fn name_tag_as_bytes(&mut self, bit: u32, name: &[u8]) -> Result<()> {
        ensure(bit < u64::BITS, Error::Limit("bit is above 63"))?;
        self.names.tags.set(bit as u8, name)
    }

    #[inline]
    pub(super) fn standings(&self) -> Standings<'_> {
        self.state.standings(&self.rules, &self.requests)
    }

    #[inline]
    pub(super) fn standings_and_telemetry(&mut self) -> (Standings<'_>, &mut Telemetry) {
        let standings = self.state.standings(&self.rules, &self.requests);
        (standings, &mut self.telemetry)
    }

    /// Notes what `pick` makes of the obstacle of each action's oldest request. `pick` also hears
    /// whether the game has asked for the action in this instant.
    fn note_fronts(&mut self, pick: impl Fn(Standings, Action, Why, bool) -> Option<Why>) {
        let (standings, telemetry) = self.standings_and_telemetry();
        for placed in standings.fronts() {
            let action = placed.request.action;
            // A freeze that pauses a request takes nothing from it.
            if standings.clock.frozen() && !standings.rules.of(action).runs_in_freeze {
                continue;
            }
            let was_asked = telemetry.was_asked(action, standings.clock.now());
            if let Some(why) = pick(standings, action, standings.obstacle(placed), was_asked) {
                telemetry.note(placed.request.subject(), why.unasked());
            }
        }
    }

    /// The game asks for one action, or with `None` for all.
    #[inline]
    pub(super) fn note_refusals(&mut self, asked: Option<Action>) {
        self.note_fronts(|_, action, why, _| {
            (why.cause != Cause::NotAsked && asked.unwrap_or(action) == action).then_some(why)
        });
    }

    /// The game has consumed a request for `winner`, and may not ask again in this instant.
    #[inline(never)]
    pub(super) fn note_passed_over(&mut self, winner: Action) {
        self.note_fronts(|standings, action, why, was_asked| {
            let cause = if standings.in_line(winner, action) {
                Cause::Queued
            } else {
                Cause::Outranked
            };
            (why.cause == Cause::NotAsked && was_asked)
                .then_some(Why::new(cause).other_action(Some(winner)))
        });
    }

    /// The clock is about to leave its instant.
    #[inline(never)]
    pub(super) fn note_unasked(&mut self) {
        self.note_fronts(|_, _, why, was_asked| (!was_asked).then_some(why));
    }
}
