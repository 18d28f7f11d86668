//! The exports that several objects have, each written once.
//!
//! ```text
//! verbs! {
//!     for (jump: fgv_jump, JUMPS);
//!     destroy fgv_jump_destroy;
//!     /// A doc comment here follows the one that the verb has for every object.
//!     configure fgv_jump_configure(fgv_jump_config);
//! }
//! ```
//!
//! Each export's name is spelled out, so that a search finds it.

macro_rules! verbs {
    (for $of:tt; $($(#[$doc:meta])* $verb:ident $name:ident $(($($detail:tt)*))?;)*) => {
        $(verb!($verb [$(#[$doc])*] $name $of $($($detail)*)?);)*
    };
}
pub(in crate::ffi) use verbs;

/// An export that runs `$body` on its object. With `const`, it only reads the object.
macro_rules! export {
    ($(#[$common:meta])* [$($own:tt)*] $name:ident const ($it:ident: $handle:ty, $table:ident)
     $($rest:tt)*) => {
        export!($(#[$common])* [$($own)*] $name ($it: Const<$handle>, $table) $($rest)*);
    };
    ($(#[$common:meta])* [$($own:tt)*] $name:ident ($it:ident: $handle:ty, $table:ident)
     ($($parameters:tt)*) -> $status:ident, $body:expr) => {
        $(#[$common])*
        $($own)*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($it: $handle, $($parameters)*) -> $status {
            $table.call(stringify!($name), $it.id, $body)
        }
    };
}
pub(in crate::ffi) use export;

macro_rules! verb {
    // Every object's.
    (config_init [$($doc:tt)*] $name:ident $of:tt
     $config:ident, $defaults:path $(, $rate:ident: $type:ty)?) => {
        /// Fills `config` with the defaults. `size` is `sizeof *config`.
        $($doc)*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(config: Out<$config>, size: size_t, $($rate: $type)?)
        -> fgv_status {
            call(stringify!($name), || config::init(config, size, $defaults($($rate)?)))
        }
    };
    (create [$($doc:tt)*] $name:ident ($it:ident: $handle:ident, $table:ident)
     $config:ident) => {
        $($doc)*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(config: In<$config>, out: Out<$handle>) -> fgv_status {
            call(stringify!($name), || {
                let (config, flags) = config::read(&config)?;
                let out = out.required("out")?;
                let object = Create::create(config, flags)?;
                out.set($handle { id: $table.create(object, flags & FGV_FLAG_NO_LOCK == 0)? })
            })
        }
    };
    (destroy [] $name:ident ($it:ident: $handle:ident, $table:ident)) => {
        /// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($it: $handle) -> fgv_status {
            $table.destroy(stringify!($name), $it.id)
        }
    };
    (get_config $doc:tt $name:ident ($it:ident: $($of:tt)*) $config:ident) => { export! {
        /// Copies the present settings, to change and pass to `configure`. `size` is
        /// `sizeof *config`.
        $doc $name const ($it: $($of)*) (config: Out<$config>, size: size_t) -> fgv_status,
        |object| {
            let lock = if has_lock($it.id) { 0 } else { FGV_FLAG_NO_LOCK };
            config::write(config, size, object.config(), lock | object.flags())
        }
    }};
    (configure $doc:tt $name:ident $of:tt $config:ident) => { export! {
        /// Changes the settings while it runs. The flags stay as they were at creation.
        $doc $name $of (config: In<$config>) -> fgv_status,
        |it| done(it.configure(config::read(&config)?.0))
    }};
    (reset $doc:tt $name:ident $of:tt) => { export! {
        $doc $name $of () -> fgv_status,
        |it| { it.reset(); Ok(FGV_OK) }
    }};

    // Those of the jump, the coyote tracker and the intent buffer.
    (freeze_until $doc:tt $name:ident $of:tt) => { export! {
        /// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest
        /// call sets the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the
        /// tick's `try_consume` pauses from the next tick.
        $doc $name $of (thaw_at: fgv_time, now: fgv_time) -> fgv_status,
        |it| done(it.freeze_until(thaw_at, now))
    }};
    (save $doc:tt $name:ident $of:tt) => { export! {
        /// Writes the state to `bytes` and its length to `size`. The same events up to the same
        /// `now` give the same bytes on every platform. The config and the telemetry are not part
        /// of them.
        $doc $name const $of (bytes: Out<c_void>, capacity: size_t, size: Out<size_t>)
        -> fgv_status,
        |it| rollback::save(it, bytes, capacity, size)
    }};
    (load $doc:tt $name:ident $of:tt) => { export! {
        /// Returns to a saved state, clock included. `size` is the length that `save` gave, and
        /// `flags` is 0 or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
        $doc $name $of (bytes: In<c_void>, size: size_t, flags: Flags) -> fgv_status,
        |it| rollback::load(it, bytes, size, flags)
    }};
    (get_max_save_size $doc:tt $name:ident $of:tt) => { export! {
        /// The most bytes that `save` can need with the present settings.
        $doc $name const $of (out: Out<size_t>) -> fgv_status,
        |it| out.required("out")?.set(it.max_save_size())
    }};
    (get_checksum $doc:tt $name:ident $of:tt) => { export! {
        /// A checksum of the state, to compare between machines.
        $doc $name const $of (out: Out<Id>) -> fgv_status,
        |it| out.required("out")?.set(it.checksum())
    }};
    (get_config_checksum $doc:tt $name:ident $of:tt) => { export! {
        /// A checksum of the settings that affect decisions, to compare between machines.
        $doc $name const $of (out: Out<Id>) -> fgv_status,
        |it| out.required("out")?.set(it.config_checksum())
    }};
    (describe $doc:tt $name:ident $of:tt has_actions = $has_actions:literal) => { export! {
        /// Writes `why` to `text` as English, such as "The press came 2 ticks after coyote time."
        /// It is cut to fit `capacity` bytes, and always has a terminator.
        $doc $name const $of (why: In<fgv_why>, text: Out<c_char>, capacity: size_t) -> fgv_status,
        |it| causes::write(&it.describe(causes::read(why, $has_actions)?), text, capacity)
    }};
    (keep_losses $doc:tt $name:ident $of:tt) => { export! {
        /// Keeps the latest `capacity` lost presses from now on, for `take_loss`. That is at most
        /// 1024. It drops what was kept before, and a `capacity` of 0 stops.
        $doc $name $of (capacity: size_t) -> fgv_status,
        |it| done(it.keep_losses(capacity))
    }};
    (start_capture $doc:tt $name:ident $of:tt) => { export! {
        /// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that it
        /// takes now. That is at most 64 MiB, and at least twice what the settings and the state
        /// take. It drops what was kept before or leaves its playtest, and a `capacity` of 0 stops.
        $doc $name $of (capacity: size_t) -> fgv_status,
        |it| done(it.start_capture(capacity))
    }};
    (join_playtest $doc:tt $name:ident $of:tt) => { export! {
        /// Starts a capture that `playtest` holds, and keeps when this object is destroyed. `label`
        /// is up to 255 bytes of UTF-8. Objects of one kind with the same label are shown as one.
        $doc $name $of (playtest: fgv_playtest, label: In<c_char>) -> fgv_status,
        |it| PLAYTESTS.with(playtest.id, |playtest| {
            done(it.join_as_bytes(playtest, label.text(crate::watch::MAX_LABEL_SIZE, "label")?))
        })
    }};
    (save_capture $doc:tt $name:ident $of:tt) => { export! {
        /// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length
        /// first with a `capacity` of 0. Capturing goes on. It is an error if none is running. An
        /// object in a playtest gives that playtest's file.
        $doc $name const $of (bytes: Out<c_void>, capacity: size_t, size: Out<size_t>)
        -> fgv_status,
        |it| it.watched()?.recorder.save(rollback::save_capture(bytes, capacity, size))
    }};
    (get_stats $doc:tt $name:ident $of:tt) => { export! {
        /// Copies the counters and histograms. `size` is `sizeof *out`.
        $doc $name const $of (out: Out<fgv_stats>, size: size_t) -> fgv_status,
        |it| sized::write(out, size, it.watched()?.stats().into())
    }};
    (reset_stats $doc:tt $name:ident $of:tt) => { export! {
        /// Zeroes the counters and histograms.
        $doc $name $of () -> fgv_status,
        |it| { it.watched()?.reset_stats(); Ok(FGV_OK) }
    }};
    (suggest_window $doc:tt $name:ident $of:tt $side:ident) => { export! {
        /// The smallest window that would have saved `share` (above 0, up to 1) of the
        #[doc = concat!(" ", stringify!($side), " presses, near misses included.")]
        /// `FGV_NONE` until there is one.
        $doc $name const $of (share: f64, out: Out<fgv_time>) -> StatusOrNone,
        |it| out.required("out")?.offer(it.watched()?.stats().$side.suggest_window(share)?)
    }};
    (take_trace $doc:tt $name:ident $of:tt) => { export! {
        /// Moves up to `capacity` events out of the trace, oldest first, and writes how many to
        /// `count`. The rest stay. The trace is off until the config sets `trace_capacity`.
        $doc $name $of (mut out: Out<fgv_trace_event>, capacity: size_t, count: Out<size_t>)
        -> fgv_status,
        |it| out.first(capacity, count)?(it.watched()?.take_trace())
    }};

    // Those of the jump and the coyote tracker.
    (set_grounded $doc:tt $name:ident $of:tt) => { export! {
        /// Reports this tick's ground probe. Coyote time runs from the last tick reported true.
        /// Just after a take-off, true is ignored: see `takeoff_guard`.
        $doc $name $of (grounded: Bool, now: fgv_time) -> fgv_status,
        |it| done(it.set_grounded(grounded.get("grounded")?, now))
    }};
    (on_landed $doc:tt $name:ident $of:tt) => { export! {
        /// Reports a landing, for games that have events instead of a probe. It is always believed.
        $doc $name $of (now: fgv_time) -> fgv_status,
        |it| done(it.on_landed(now))
    }};
    (on_left_ground $doc:tt $name:ident $of:tt) => { export! {
        /// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
        $doc $name $of (now: fgv_time) -> fgv_status,
        |it| done(it.on_left_ground(now))
    }};
    (set_platform_velocity $doc:tt $name:ident $of:tt) => { export! {
        /// Reports the velocity of the platform underfoot, which the result will carry. A landing
        /// forgets the reports from before its own instant.
        $doc $name $of (x: f32, y: f32, z: f32, now: fgv_time) -> fgv_status,
        |it| done(it.set_platform_velocity([x, y, z], now))
    }};
    (grant $doc:tt $name:ident $of:tt) => { export! {
        /// Starts coyote time from `now` without a contact. It does nothing while grounded.
        $doc $name $of (now: fgv_time) -> fgv_status,
        |it| done(it.grant(now))
    }};
    (revoke $doc:tt $name:ident $of:tt) => { export! {
        /// Leaves every contact with no coyote time, as from a spring or a knockback.
        $doc $name $of (now: fgv_time) -> fgv_status,
        |it| done(it.revoke(now))
    }};
    (peek $doc:tt $name:ident $of:tt $result:ident) => { export! {
        /// What `try_consume` would answer, without spending anything. `out` may be null.
        $doc $name $of (now: fgv_time, out: OptionalOut<$result>) -> StatusOrNone,
        |it| out.offer(it.peek(now)?)
    }};
    (get_state $doc:tt $name:ident $of:tt $state:ident) => { export! {
        /// Copies the state as of the last `now`. `size` is `sizeof *out`.
        $doc $name const $of (out: Out<$state>, size: size_t) -> fgv_status,
        |it| sized::write(out, size, it.state().into())
    }};
}
pub(in crate::ffi) use verb;
