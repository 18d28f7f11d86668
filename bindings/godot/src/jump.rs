//! `ForgiveJump` and its result.

use crate::class::{object, record};
use crate::constants::Forgive;
use crate::convert::{file, flat, or_null, physics_rate, seconds};
use crate::inputs::ForgiveFrameInputs;
use crate::loss::ForgiveLoss;
use crate::refusal::{Refusal, Result};
use crate::timed::{self, ground_methods, timed_methods};
use crate::trace::{Copies, ForgiveTraceEvent};
use forgive::{Cause, Jump, JumpConfig, JumpResult, Why};
use godot::prelude::*;

object! {
    /// A jump buffer with coyote time, wall jumps and air jumps, on the caller's clock.
    ///
    /// Record presses with [method request], report the ground, and call [method try_consume] once
    /// a tick. Times are integers: physics ticks, or any unit given to [method create].
    /// Both ends of a window count. An earlier `now` than the last is refused.
    ///
    /// [ForgiveJumpNode] does all this for a character body.
    ForgiveJump(Jump, JumpConfig::new(physics_rate().into())) {
        pub copies: Copies,
        /// The tags for which a node last blocked it, and last had it ignore presses.
        pub gates: [Array<StringName>; 2],
    }
    settings {
        // BEGIN GENERATED godot jump settings
        /// How long a press waits until a jump is possible.
        buffer_window: i64,
        /// How long after the ledge a jump is still allowed.
        coyote_window: i64,
        /// How long after leaving a wall a wall jump is still allowed.
        wall_window: i64,
        /// How long a polled contact is ignored after jumping from it, unless the probe first
        /// reports none.
        takeoff_guard: i64,
        /// How long, from the press, holding the button keeps the request alive. Only a limit above
        /// `buffer_window` has an effect.
        hold_limit: i64,
        /// How long a platform's velocity is remembered after it stops.
        velocity_linger: i64,
        /// How long before it expires a press stops waiting for a hinted landing. It must cover the
        /// gap between two queries, so by default it is 1/30 s. On a clock of ticks (below 1000
        /// units a second) the default is 0.
        landing_margin: i64,
        /// How far past its window a press still counts as a near miss.
        near_miss_range: i64,
        /// Air jumps per landing, or [constant Forgive.UNLIMITED].
        air_jumps: i64,
        /// Wall jumps per landing. It matters only once a wall is reported.
        wall_jumps: i64,
        /// Whether releasing the button cancels the request.
        drop_on_release: bool,
        /// Whether the request keeps ageing during a freeze.
        buffer_runs_in_freeze: bool,
        /// Whether the coyote and wall windows keep running out during a freeze.
        coyote_runs_in_freeze: bool,
        /// How many events the trace keeps. 0 turns it off. At most 65536.
        trace_capacity: i64,
        /// A press within this long of the button's last press or release is the bounce of a worn
        /// key, and only keeps the button held. 0 turns it off.
        debounce: i64,
        // END GENERATED
    }
}
timed_methods!(ForgiveJump, Jump, JumpConfig);
ground_methods!(ForgiveJump);

#[godot_api(secondary)]
impl ForgiveJump {
    /// Takes the request if a jump is possible now: from the ground, coyote time, a wall or the
    /// air, in that order. Otherwise it returns null.
    #[func]
    fn try_consume(&mut self, now: i64) -> Result<Option<Gd<ForgiveJumpResult>>> {
        let result = self.core.try_consume(now)?;
        Ok(self.wrap(result))
    }

    /// What [method try_consume] would return, without spending anything.
    #[func]
    fn peek(&mut self, now: i64) -> Result<Option<Gd<ForgiveJumpResult>>> {
        let result = self.core.peek(now)?;
        Ok(self.wrap(result))
    }

    /// A whole tick in one call: [method set_grounded], [method request] if [param pressed],
    /// [method release] if [param released], and [method try_consume].
    #[func]
    fn step(
        &mut self,
        pressed: bool,
        released: bool,
        grounded: bool,
        now: i64,
    ) -> Result<Option<Gd<ForgiveJumpResult>>> {
        // Not the core's `step`, which would also overwrite the wall, the block and the hint.
        self.core.set_grounded(grounded, now)?;
        if pressed {
            self.core.request(now);
        }
        if released {
            self.core.release(now);
        }
        self.try_consume(now)
    }

    /// Records the presses and releases of [param action] in the [ForgiveFrameInputs] of a
    /// history, a client or a gate.
    #[func]
    fn feed_frame(&mut self, frame: Variant, action: StringName, at: i64) -> Result<()> {
        let frame = ForgiveFrameInputs::of(&frame)?;
        let frame = frame.bind();
        if let Some(action) = frame.find(&action)? {
            self.core.feed_frame(&frame.copy.get(), action, at);
        }
        Ok(())
    }

    /// Takes the `jump` table of a rules file, as a [String] or as its bytes. A mistake anywhere
    /// in the file changes nothing.
    #[func]
    pub fn load_rules(&mut self, text: Variant) -> Result<()> {
        self.core.load_rules(file(&text)?)?;
        let mut config = self.core.config();
        self.adjust(&mut config);
        Ok(self.core.configure(config)?)
    }

    /// Takes the oldest lost press whose cause is final, or returns null. There are none until
    /// [method keep_losses] is called.
    #[func]
    fn take_loss(&mut self) -> Option<Gd<ForgiveLoss>> {
        let loss = self.core.take_losses().next()?;
        Some(self.wrap_loss(loss))
    }

    /// A sentence that says why the request is waiting, or else why the latest was lost. It is
    /// empty if the latest was consumed, or there was none.
    #[func]
    fn explain(&self) -> GString {
        self.tell(self.core.explain()).0
    }

    /// The state as of the last `now`, for displays: `grounded`, `blocked`, `frozen`, `wall_side`,
    /// the `air_jumps` and `wall_jumps` left, and the last instants of the request and of coyote
    /// time, `expires_at` and `coyote_ends_at`, which are null when there is none.
    #[func]
    fn get_state(&self) -> VarDictionary {
        let state = self.core.state();
        vdict! {
            "grounded" => state.grounded,
            "blocked" => state.blocked,
            "frozen" => state.frozen,
            "wall_side" => state.wall_side,
            "air_jumps" => state.air_jumps,
            "wall_jumps" => state.wall_jumps,
            "expires_at" => &or_null(state.expires_at),
            "coyote_ends_at" => &or_null(state.coyote_ends_at),
        }
    }

    /// The length of [constant Forgive.WINDOW_BUFFER] or [constant Forgive.WINDOW_COYOTE] that
    /// would have saved [param share] of the presses that needed it, or null until there is one.
    #[func]
    fn suggest_window(&self, window: i64, #[opt(default = 0.95)] share: f64) -> Result<Variant> {
        let stats = self.core.stats();
        match window {
            Forgive::WINDOW_BUFFER => timed::suggest_window(&stats.early, share),
            Forgive::WINDOW_COYOTE => timed::suggest_window(&stats.late, share),
            _ => Err(Refusal::argument(
                "window is neither WINDOW_BUFFER nor WINDOW_COYOTE".into(),
            )),
        }
    }
}

record! {
    /// A jump that the game should make now.
    ForgiveJumpResult {
        /// What it pushes off from: one of the `JUMP_*` constants of [Forgive].
        source: i64,
        /// The time since the press, in the units of the clock.
        waited: i64,
        /// [member waited] in seconds.
        waited_seconds: f64,
        /// The time since the ground or the wall was lost; 0 while touching, and for an air jump.
        late_by: i64,
        /// [member late_by] in seconds.
        late_by_seconds: f64,
        /// Whether the button is still down. If not, make a short hop.
        held: bool,
        /// The platform's velocity for a ground or coyote jump, and otherwise zero.
        platform_velocity: Vector3,
        /// [member platform_velocity] for a 2D game.
        platform_velocity_2d: Vector2,
        /// The wall's side for a wall jump, and otherwise 0.
        wall_side: i64,
    }
}

impl ForgiveJump {
    /// The sentence and the tags at fault. The core knows a jump's tags only as a yes or a no.
    pub fn tell(&self, why: Option<Why>) -> (GString, Array<StringName>) {
        let (tags, verb) = match why.map(|why| why.cause) {
            Some(Cause::Blocked) => (self.gates[0].duplicate_shallow(), "blocked"),
            Some(Cause::Dropped) => (self.gates[1].duplicate_shallow(), "dropped"),
            _ => Default::default(),
        };
        if tags.is_empty() {
            return (self.sentence(why), tags);
        }
        let names = Vec::from_iter(tags.iter_shared().map(|tag| format!("\"{tag}\"")));
        let text = format!("The press was {verb} by {}.", names.join(" and "));
        (GString::from(&forgive::printable(&text).to_string()), tags)
    }

    pub fn wrap(&self, result: Option<JumpResult>) -> Option<Gd<ForgiveJumpResult>> {
        let result = result?;
        Some(Gd::from_object(ForgiveJumpResult {
            waited_seconds: seconds(result.waited, self.rate()),
            late_by_seconds: seconds(result.late_by, self.rate()),
            source: result.source as i64,
            waited: result.waited,
            late_by: result.late_by,
            held: result.held,
            platform_velocity: Vector3::from_array(result.platform_velocity),
            platform_velocity_2d: flat(result.platform_velocity),
            wall_side: result.wall_side.into(),
        }))
    }
}
