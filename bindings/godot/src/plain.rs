//! The methods that only pass a call on to the core.

// A call that returns nothing is passed on like any other.
#![allow(clippy::unit_arg)]

use crate::convert::{Plain, code, narrow};
use crate::coyote::ForgiveCoyote;
use crate::intents::ForgiveIntents;
use crate::jump::ForgiveJump;
use crate::refusal::Result;
use godot::prelude::*;

// BEGIN GENERATED godot jump methods
#[godot_api(secondary)]
impl ForgiveJump {
    /// Makes the jump as new, clock included, for a respawn or a level load. The config and the
    /// telemetry stay, and so does the level of [method set_button].
    #[func]
    pub fn reset(&mut self) {
        self.core.reset();
    }

    /// Records a press. `at` never moves the clock, and may lie on either side of it. Of two
    /// presses, the one with the later stamp is kept.
    #[func]
    pub fn request(&mut self, at: i64) {
        self.core.request(at);
    }

    /// Records that the button went up.
    #[func]
    pub fn release(&mut self, at: i64) {
        self.core.release(at);
    }

    /// Reports the button as a level, in place of `request` and `release`. Only a change is a
    /// press or a release, so a key that repeats makes no second press, and two keys are one
    /// `||`. The level is part of the snapshot. It is up after `create`, and `reset` keeps it.
    #[func]
    pub fn set_button(&mut self, down: bool, at: i64) {
        self.core.set_button(down, at);
    }

    /// Reports this tick's ground probe. Coyote time runs from the last tick reported true.
    /// Just after a take-off, true is ignored: see `takeoff_guard`.
    #[func]
    pub fn set_grounded(&mut self, grounded: bool, now: i64) -> Result<()> {
        self.core.set_grounded(grounded, now).answer()
    }

    /// Reports a landing, for games that have events instead of a probe. It is always believed.
    #[func]
    pub fn on_landed(&mut self, now: i64) -> Result<()> {
        self.core.on_landed(now).answer()
    }

    /// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
    #[func]
    pub fn on_left_ground(&mut self, now: i64) -> Result<()> {
        self.core.on_left_ground(now).answer()
    }

    /// Starts coyote time from `now` without a contact. It does nothing while grounded.
    #[func]
    pub fn grant(&mut self, now: i64) -> Result<()> {
        self.core.grant(now).answer()
    }

    /// Leaves every contact with no coyote time, as from a spring or a knockback.
    #[func]
    pub fn revoke(&mut self, now: i64) -> Result<()> {
        self.core.revoke(now).answer()
    }

    /// Reports this tick's wall probe: 0 for none, or any number that names a side, such as -1
    /// for left and 1 for right. `wall_window` runs from the last tick that reported a wall.
    #[func]
    pub fn set_wall(&mut self, side: i64, now: i64) -> Result<()> {
        self.core.set_wall(narrow(side)?, now).answer()
    }

    /// Hints that the body is about to land. A press then waits for the ground, and takes an
    /// air jump only if the hint is withdrawn or the press is about to expire. Landing
    /// withdraws it.
    #[func]
    pub fn set_landing_soon(&mut self, landing_soon: bool, now: i64) -> Result<()> {
        self.core.set_landing_soon(landing_soon, now).answer()
    }

    /// Sets the air jumps left, until the ground is next reported.
    #[func]
    pub fn set_air_jumps(&mut self, count: i64) -> Result<()> {
        self.core.set_air_jumps(narrow(count)?).answer()
    }

    /// Sets the wall jumps left, until the ground is next reported.
    #[func]
    pub fn set_wall_jumps(&mut self, count: i64) -> Result<()> {
        self.core.set_wall_jumps(narrow(count)?).answer()
    }

    /// The game's own "cannot jump". While it is set, the request waits and the windows run.
    #[func]
    pub fn set_blocked(&mut self, blocked: bool, now: i64) -> Result<()> {
        self.core.set_blocked(blocked, now).answer()
    }

    /// For a menu or a dialogue: while it is on, presses are dropped with
    /// [constant Forgive.CAUSE_DROPPED], and so is the request that was waiting. That includes
    /// the instant in which it goes off, so the press that closes the menu does not jump.
    #[func]
    pub fn set_ignoring(&mut self, ignoring: bool, now: i64) -> Result<()> {
        self.core.set_ignoring(ignoring, now).answer()
    }

    /// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest
    /// call sets the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the
    /// tick's `try_consume` pauses from the next tick. Presses are still recorded.
    #[func]
    pub fn freeze_until(&mut self, thaw_at: i64, now: i64) -> Result<()> {
        self.core.freeze_until(thaw_at, now).answer()
    }

    /// Cancels the request, for a `Forgive.REASON_*`. A press stamped after `now` is left to
    /// arrive.
    #[func]
    pub fn clear(&mut self, reason: i64, now: i64) -> Result<()> {
        self.core.clear(code(reason)?, now).answer()
    }

    /// Keeps the latest `capacity` lost presses from now on, for `take_loss`. That is at most
    /// 1024. It drops what was kept before, and a `capacity` of 0 stops.
    #[func]
    pub fn keep_losses(&mut self, capacity: i64) -> Result<()> {
        self.core.keep_losses(narrow(capacity)?).answer()
    }

    /// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that
    /// it takes now. That is at most 64 MiB, and at least twice what the settings and the state
    /// take. It drops what was kept before or leaves its playtest, and a `capacity` of 0 stops.
    /// 128 KiB hold over ten minutes of ordinary play.
    #[func]
    pub fn start_capture(&mut self, capacity: i64) -> Result<()> {
        self.core.start_capture(narrow(capacity)?).answer()
    }

    /// The most bytes that `save` can need with the present settings.
    #[func]
    pub fn get_max_save_size(&self) -> Result<i64> {
        self.core.max_save_size().answer()
    }

    /// A checksum of the state, to compare between machines.
    #[func]
    pub fn get_checksum(&self) -> Result<i64> {
        self.core.checksum().answer()
    }

    /// A checksum of the settings that affect decisions, to compare between machines.
    #[func]
    pub fn get_config_checksum(&self) -> Result<i64> {
        self.core.config_checksum().answer()
    }

    /// Zeroes the counters and histograms.
    #[func]
    pub fn reset_stats(&mut self) {
        self.core.reset_stats();
    }
}
// END GENERATED

// BEGIN GENERATED godot coyote methods
#[godot_api(secondary)]
impl ForgiveCoyote {
    /// Makes the tracker as new, clock included. The config and the telemetry stay.
    #[func]
    pub fn reset(&mut self) {
        self.core.reset();
    }

    /// Reports this tick's ground probe. Coyote time runs from the last tick reported true.
    /// Just after a take-off, true is ignored: see `takeoff_guard`.
    #[func]
    pub fn set_grounded(&mut self, grounded: bool, now: i64) -> Result<()> {
        self.core.set_grounded(grounded, now).answer()
    }

    /// Reports a landing, for games that have events instead of a probe. It is always believed.
    #[func]
    pub fn on_landed(&mut self, now: i64) -> Result<()> {
        self.core.on_landed(now).answer()
    }

    /// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
    #[func]
    pub fn on_left_ground(&mut self, now: i64) -> Result<()> {
        self.core.on_left_ground(now).answer()
    }

    /// Starts coyote time from `now` without a contact. It does nothing while grounded.
    #[func]
    pub fn grant(&mut self, now: i64) -> Result<()> {
        self.core.grant(now).answer()
    }

    /// Leaves every contact with no coyote time, as from a spring or a knockback.
    #[func]
    pub fn revoke(&mut self, now: i64) -> Result<()> {
        self.core.revoke(now).answer()
    }

    /// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest
    /// call sets the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the
    /// tick's `try_consume` pauses from the next tick. So does a call after the tick's probe.
    #[func]
    pub fn freeze_until(&mut self, thaw_at: i64, now: i64) -> Result<()> {
        self.core.freeze_until(thaw_at, now).answer()
    }

    /// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that
    /// it takes now. That is at most 64 MiB, and at least twice what the settings and the state
    /// take. It drops what was kept before or leaves its playtest, and a `capacity` of 0 stops.
    #[func]
    pub fn start_capture(&mut self, capacity: i64) -> Result<()> {
        self.core.start_capture(narrow(capacity)?).answer()
    }

    /// The most bytes that `save` can need with the present settings.
    #[func]
    pub fn get_max_save_size(&self) -> Result<i64> {
        self.core.max_save_size().answer()
    }

    /// A checksum of the state, to compare between machines.
    #[func]
    pub fn get_checksum(&self) -> Result<i64> {
        self.core.checksum().answer()
    }

    /// A checksum of the settings that affect decisions, to compare between machines.
    #[func]
    pub fn get_config_checksum(&self) -> Result<i64> {
        self.core.config_checksum().answer()
    }

    /// Zeroes the counters and histograms.
    #[func]
    pub fn reset_stats(&mut self) {
        self.core.reset_stats();
    }
}
// END GENERATED

// BEGIN GENERATED godot intents methods
#[godot_api(secondary)]
impl ForgiveIntents {
    /// Makes the buffer as new, clock, tags and ids included, for a respawn or a level load.
    /// The actions, the queues, the patterns and the telemetry stay. What the player holds
    /// stays held.
    #[func]
    pub fn reset(&mut self) {
        self.core.reset();
    }

    /// Records that the action's button went up.
    #[func]
    pub fn release(&mut self, action: StringName, at: i64) -> Result<()> {
        let action = self.action(&action)?;
        self.core.release(action, at).answer()
    }

    /// Consumes a begun request without checking it again. False if `id` has not begun.
    #[func]
    pub fn commit(&mut self, id: i64) -> Result<bool> {
        self.core.commit(id as u64).answer()
    }

    /// Puts a begun request back in its place. If it expired, was cancelled or lost its place
    /// in the meantime, it ends now. False if `id` has not begun.
    #[func]
    pub fn abort(&mut self, id: i64) -> Result<bool> {
        self.core.abort(id as u64).answer()
    }

    /// The next time at which an answer could change with no further call, for games that set a
    /// timer instead of polling each tick. Null if there is no such time.
    #[func]
    pub fn next_change(&self) -> Result<Variant> {
        self.core.next_change().answer()
    }

    /// Removes all the cancels of the move `from`.
    #[func]
    pub fn remove_cancels(&mut self, from: StringName) -> Result<()> {
        let from = self.action(&from)?;
        self.core.remove_cancels(from).answer()
    }

    /// Ends the running move, as when the character is hit or lands. It closes the last move's
    /// cancels, and turns the buffer's `move_tags` off.
    #[func]
    pub fn end_move(&mut self, now: i64) -> Result<()> {
        self.core.end_move(now).answer()
    }

    /// How much of the action's cooldown was left at the last `now`. Null if it was over.
    #[func]
    pub fn get_cooldown_left(&mut self, action: StringName) -> Result<Variant> {
        let action = self.action(&action)?;
        self.core.cooldown_left(action).answer()
    }

    /// Gives a name to a mask of one button or several, for the patterns that you bind later. A
    /// name is a letter, and then letters, digits and `_`, in either case. Naming again
    /// replaces the buttons. A buffer takes 64 names of up to 63 characters.
    #[func]
    pub fn name_buttons(&mut self, name: String, buttons: i64) -> Result<()> {
        self.core.name_buttons(&name, narrow(buttons)?).answer()
    }

    /// Removes all of an action's patterns. Like [method bind], it forgets the input so far.
    #[func]
    pub fn unbind(&mut self, action: StringName) -> Result<()> {
        let action = self.action(&action)?;
        self.core.unbind(action).answer()
    }

    /// For an action that a plain press of `button` (0 to 27) requests. If a pattern names that
    /// button, the action gets the button as its own pattern, so that one press never gives
    /// both actions. If none does, it gives false, and you go on making the requests yourself.
    /// Call it after binding the patterns.
    #[func]
    pub fn share_button(&mut self, action: StringName, button: i64) -> Result<bool> {
        let action = self.action(&action)?;
        self.core.share_button(action, narrow(button)?).answer()
    }

    /// The buttons that the patterns name, and all four `Forgive.KEY_*` if any has a direction.
    #[func]
    pub fn get_pattern_controls(&self) -> Result<i64> {
        self.core.pattern_controls().answer()
    }

    /// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest
    /// call sets the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the
    /// tick's `try_consume` pauses from the next tick. Presses are still recorded. Timed tags
    /// are paused too.
    #[func]
    pub fn freeze_until(&mut self, thaw_at: i64, now: i64) -> Result<()> {
        self.core.freeze_until(thaw_at, now).answer()
    }

    /// Cancels the requests for `action`, for a `Forgive.REASON_*`. A press stamped after `now`
    /// is left to arrive.
    #[func]
    pub fn cancel(&mut self, action: StringName, reason: i64, now: i64) -> Result<()> {
        let action = self.action(&action)?;
        self.core.cancel(action, code(reason)?, now).answer()
    }

    /// Cancels every request, for a `Forgive.REASON_*`, and leaves the tags: for a pause menu
    /// or a pawn change. A press stamped after `now` is left to arrive. Patterns forget the
    /// input so far, though a charge goes on.
    #[func]
    pub fn clear(&mut self, reason: i64, now: i64) -> Result<()> {
        self.core.clear(code(reason)?, now).answer()
    }

    /// Keeps the latest `capacity` lost presses from now on, for `take_loss`. That is at most
    /// 1024. It drops what was kept before, and a `capacity` of 0 stops.
    #[func]
    pub fn keep_losses(&mut self, capacity: i64) -> Result<()> {
        self.core.keep_losses(narrow(capacity)?).answer()
    }

    /// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that
    /// it takes now. That is at most 64 MiB, and at least twice what the settings and the state
    /// take. It drops what was kept before or leaves its playtest, and a `capacity` of 0 stops.
    /// The capture has the rules, the patterns and the samples too.
    #[func]
    pub fn start_capture(&mut self, capacity: i64) -> Result<()> {
        self.core.start_capture(narrow(capacity)?).answer()
    }

    /// The most bytes that `save` can need with the present settings. It grows with `bind`, or
    /// with the first feed if nothing is bound.
    #[func]
    pub fn get_max_save_size(&self) -> Result<i64> {
        self.core.max_save_size().answer()
    }

    /// A checksum of the state, to compare between machines.
    #[func]
    pub fn get_checksum(&self) -> Result<i64> {
        self.core.checksum().answer()
    }

    /// A checksum of the settings that affect decisions, to compare between machines.
    #[func]
    pub fn get_config_checksum(&self) -> Result<i64> {
        self.core.config_checksum().answer()
    }

    /// Zeroes the counters and histograms.
    #[func]
    pub fn reset_stats(&mut self) {
        self.core.reset_stats();
    }
}
// END GENERATED
