// forgive: input buffering, coyote time and input history for games. MIT OR Apache-2.0.
// Generated from src/ffi by `cargo xtask header`.
//
// After the basics, each object has a section of its own. For a jump, only the first is needed.
//
//   fgv_jump          a jump buffer with coyote time, wall jumps and air jumps
//   fgv_intents       a buffer for any actions, with tags that say when each is legal
//   fgv_coyote        a grace period after losing any contact
//   fgv_history       frame-numbered inputs, for replay and for sending to a server
//   fgv_predictions   predicted states, for a game that writes its own client
//   fgv_gate          the server's end of a connection
//   fgv_client        the player's end of a connection, with prediction
//
// Rules for every call:
// - A negative fgv_status is an error, and the call changed nothing. fgv_last_error says why.
// - It is safe from any thread, unless the object was made with FGV_FLAG_NO_LOCK.
// - Times and durations are whole units of your clock, and no duration is negative. _config_init
//   scales the defaults to that clock: 100 ms is 6 at 60 units a second.
// - `now` moves the object's clock and must not go back. `at` only stamps a press or a release.
// - Windows include their last instant. "Until t" excludes t.
// - A pointer is valid for the call, overlaps no other argument, and is not kept. It may be null
//   only where the comment says so, or for an array of length 0.
// - An output array may be uninitialised. A capacity of 0 asks how much room is needed, except
//   from _take_trace, _ready and _ready_for, which give only as many as fit.
// - Struct fields that say "0 or 1" take nothing else. Reserved fields are 0.

#ifndef FORGIVE_H
#define FORGIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A mask of tags, in which tag n is `UINT64_C(1) << n`. In C++ it takes an integer and no enum,
// since an enum of tags holds bit numbers: write `forgive::tag_mask<Stunned>` for those.
#ifdef __cplusplus
extern "C++" {
template <bool> struct fgv_if {};
template <> struct fgv_if<true> { using holds = void; };
struct fgv_tags {
    fgv_tags() = default;
    constexpr fgv_tags(uint64_t mask) : bits(mask) {}
    template <class Tag, class = typename fgv_if<__is_enum(Tag)>::holds>
    fgv_tags(Tag) = delete; // A tag is not a mask: write forgive::tag_mask<tag>.
    constexpr operator uint64_t() const { return bits; }
    fgv_tags &operator|=(fgv_tags other) { return *this = bits | other.bits; }
    fgv_tags &operator&=(fgv_tags other) { return *this = bits & other.bits; }
    fgv_tags &operator^=(fgv_tags other) { return *this = bits ^ other.bits; }
    uint64_t bits;
};
}
#else
typedef uint64_t fgv_tags;
#endif

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// Basics: statuses, times, the version and error messages
// =================================================================================================

// What a call did: `FGV_OK`, a positive ordinary outcome, or a negative error.
typedef int32_t fgv_status;
// A moment or a duration on the caller's clock, in one unit per object: ticks, or microseconds.
typedef int64_t fgv_time;

// This header's version: major * 1000000 + minor * 1000 + patch.
#define FGV_VERSION 3000

// The call did what was asked.
#define FGV_OK 0
// Nothing to consume, or nothing stored. Out-pointers are left alone.
#define FGV_NONE 1
// What is left was returned, but frames that were evicted or trimmed are missing from it.
#define FGV_HISTORY_LOST 2
// The handle is null, destroyed, forged or of another kind.
#define FGV_ERR_HANDLE -1
// A required pointer is null.
#define FGV_ERR_NULL -2
// An argument or a config field is invalid. `fgv_last_error` names it.
#define FGV_ERR_ARGUMENT -3
// `now` is earlier than a `now` that the object has already seen.
#define FGV_ERR_TIME_REVERSED -4
// The caller's array is too small. The count or size needed was written.
#define FGV_ERR_TOO_SMALL -5
// The object has no room left.
#define FGV_ERR_FULL -6
// The frame was already trimmed, evicted, sent, reconciled or simulated.
#define FGV_ERR_STALE_FRAME -7
// The bytes are not a valid snapshot, recording, packet or update.
#define FGV_ERR_MALFORMED -8
// A documented limit was passed.
#define FGV_ERR_LIMIT -9
// The system has no memory for the object.
#define FGV_ERR_MEMORY -10
// A bug in the library was contained. From then on the object answers only `destroy`.
#define FGV_ERR_PANIC -11
// The other end of a connection runs another release, or at another rate.
#define FGV_ERR_MISMATCH -12

// A config flag that drops the object's lock. The caller promises one thread at a time, `destroy`
// included. It is fixed at creation.
#define FGV_FLAG_NO_LOCK 1
// A config flag for a jump, a coyote tracker or an intent buffer in a crowd or on a server. The
// answers and the snapshots are the same, in less time and memory. The object has no stats, trace,
// causes or captures, and the calls for those give `FGV_ERR_ARGUMENT`. It is fixed at creation.
#define FGV_FLAG_NO_TELEMETRY 2
// A flag for `load`: the same time will be simulated again. The telemetry goes back too: all that
// was counted after the snapshot is undone, so that only the replay counts.
#define FGV_LOAD_REPLAY 1

// Receives each error with a message that names the function and the argument at fault. `message`
// lasts until the hook returns. The hook must not throw or `longjmp`.
typedef void (*fgv_error_hook)(fgv_status status, const char *message, void *user);

// The loaded library's version, in the form of `FGV_VERSION`.
uint32_t fgv_version(void);

// A short English text for `status`. It is never null and never needs freeing.
const char *fgv_status_text(fgv_status status);

// `seconds` as a time or a duration on a clock of `units_per_second`, to the nearest unit. A game
// whose clock is in seconds makes its objects with a rate of 1000000, and passes `fgv_seconds(t,
// 1000000)` as `now`. What is not a number or does not fit gives `INT64_MIN`, which no duration and
// no running clock takes.
fgv_time fgv_seconds(double seconds, fgv_time units_per_second);

// Writes the message of the calling thread's latest error, cut to fit `capacity` with its
// terminator, and returns its whole length. It names the function and what is at fault. It is empty
// until there is an error, and calls that succeed leave it alone. `text` may be null.
size_t fgv_last_error(char *text, size_t capacity);

// Sets the process-wide error hook; null removes it. The hook runs on the thread whose call failed,
// outside every lock, and may call the library: errors made inside it do not re-enter it. Size
// queries (a capacity of 0) do not fire it. A hook that another thread is running may finish after
// this returns.
void fgv_set_error_hook(fgv_error_hook hook, void *user);

// =================================================================================================
// Playtests: one capture for a whole run of the game, which outlives its objects
// =================================================================================================
//
//   once         fgv_playtest_config_init, fgv_playtest_create
//   each spawn   fgv_jump_join_playtest, fgv_intents_join_playtest or fgv_coyote_join_playtest
//   any time     fgv_playtest_note, fgv_playtest_save_capture
//   at the end   fgv_playtest_destroy

// A playtest. An id of 0 is null.
typedef struct fgv_playtest {
    uint64_t id;
} fgv_playtest;

// The settings of a playtest. `capacity` and the room of the live objects come to at most 64 MiB.
// Start from `fgv_playtest_config_init`.
typedef struct fgv_playtest_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // The bytes that each object takes when it joins. The default holds 40 minutes of hard play.
    // 256 to 33554432. Default: 524288.
    uint32_t object_capacity;
    // The most bytes for the notes and the captures of destroyed objects. The oldest go first.
    // 256 to 33554432. Default: 8388608.
    uint32_t capacity;
} fgv_playtest_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_playtest_config_init(fgv_playtest_config *config, size_t size);

// Makes a playtest with no objects and no notes. It and its objects may be destroyed in any order,
// and its objects may be on any threads.
fgv_status fgv_playtest_create(const fgv_playtest_config *config, fgv_playtest *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_playtest_destroy(fgv_playtest playtest);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_playtest_get_config(fgv_playtest playtest, fgv_playtest_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. The objects that
// have joined keep the room that they have.
fgv_status fgv_playtest_configure(fgv_playtest playtest, const fgv_playtest_config *config);

// Adds up to 1,024 bytes of UTF-8 at the time of the objects' latest call, such as the room's name.
fgv_status fgv_playtest_note(fgv_playtest playtest, const char *text);

// Adds a press that reached no object. `action` is its name, in up to 255 bytes of UTF-8, and
// `text` is a note that says what took it.
fgv_status fgv_playtest_note_press(fgv_playtest playtest, const char *action, const char *text);

// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with a
// `capacity` of 0. Capturing goes on.
fgv_status fgv_playtest_save_capture(fgv_playtest playtest,
                                     void *bytes,
                                     size_t capacity,
                                     size_t *size);

// =================================================================================================
// The jump: a jump buffer with coyote time, wall jumps and air jumps
// =================================================================================================
//
// A press becomes a request, which waits up to `buffer_window` until a jump is possible. Coyote
// time is the `coyote_window` after leaving the ground, in which a jump is still allowed. You
// report the button and the ground, and check each tick whether to jump. Moving the body stays your
// job.
//
//   fgv_jump_config config;
//   fgv_jump jump;
//   fgv_jump_config_init(&config, sizeof config, 60);       // once; 60 ticks a second
//   fgv_jump_create(&config, &jump);
//
//   if (pressed) fgv_jump_request(jump, tick);              // each tick, in this order
//   fgv_jump_set_grounded(jump, on_ground, tick);
//   if (fgv_jump_try_consume(jump, tick, NULL) == FGV_OK) velocity_y = 8;
//
//   fgv_jump_destroy(jump);                                 // at the end

// A jump buffer with coyote time, wall jumps and air jumps. An id of 0 is null.
typedef struct fgv_jump {
    uint64_t id;
} fgv_jump;

// A count of air or wall jumps that never runs out.
#define FGV_UNLIMITED 4294967295

// The settings of a jump. Start from `fgv_jump_config_init`.
typedef struct fgv_jump_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
    // Set by `config_init`.
    fgv_time units_per_second;
    // How long a press waits until a jump is possible. Default: 100 ms.
    fgv_time buffer_window;
    // How long after the ledge a jump is still allowed. Default: 100 ms.
    fgv_time coyote_window;
    // How long after leaving a wall a wall jump is still allowed. Default: 100 ms.
    fgv_time wall_window;
    // How long a polled contact is ignored after jumping from it, unless the probe first reports
    // none.
    // Default: 100 ms, and at least 2 units.
    fgv_time takeoff_guard;
    // How long, from the press, holding the button keeps the request alive. Only a limit above
    // `buffer_window` has an effect.
    // Default: 0.
    fgv_time hold_limit;
    // How long a platform's velocity is remembered after it stops. Default: 100 ms.
    fgv_time velocity_linger;
    // How long before it expires a press stops waiting for a hinted landing. It must cover the gap
    // between two queries, so by default it is 1/30 s. On a clock of ticks (below 1000 units a
    // second) the default is 0.
    fgv_time landing_margin;
    // How far past its window a press still counts as a near miss. Default: 200 ms.
    fgv_time near_miss_range;
    // Air jumps per landing, or `FGV_UNLIMITED`. Default: 0.
    uint32_t air_jumps;
    // Wall jumps per landing. It matters only once a wall is reported. Default: `FGV_UNLIMITED`.
    uint32_t wall_jumps;
    // Whether releasing the button cancels the request. 0 or 1. Default: 0.
    uint32_t drop_on_release;
    // Whether the request keeps ageing during a freeze. 0 or 1. Default: 0.
    uint32_t buffer_runs_in_freeze;
    // Whether the coyote and wall windows keep running out during a freeze. 0 or 1. Default: 0.
    uint32_t coyote_runs_in_freeze;
    // How many events the trace keeps. 0 turns it off. At most 65536. Default: 0.
    uint32_t trace_capacity;
    // A press within this long of the button's last press or release is the bounce of a worn key,
    // and only keeps the button held. 0 turns it off.
    // Default: 0.
    fgv_time debounce;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_jump_config;

// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
fgv_status fgv_jump_config_init(fgv_jump_config *config, size_t size, fgv_time units_per_second);

// Makes a jump. It is airborne, with all its air and wall jumps.
fgv_status fgv_jump_create(const fgv_jump_config *config, fgv_jump *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_jump_destroy(fgv_jump jump);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_jump_get_config(fgv_jump jump, fgv_jump_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. The request and
// coyote time follow the new windows. A higher count of jumps gives the extra ones at once, and a
// lower one caps those that are left. The rate cannot change.
fgv_status fgv_jump_configure(fgv_jump jump, const fgv_jump_config *config);

// Makes the jump as new, clock included, for a respawn or a level load. The config and the
// telemetry stay, and so does the level of `fgv_jump_set_button`.
fgv_status fgv_jump_reset(fgv_jump jump);

// Takes the `[jump]` table of a rules file, as `fgv_jump_configure` takes a config. A setting that
// the file leaves out has the value that it had before any file gave it. `text` and the errors are
// as for `fgv_intents_load_rules`.
fgv_status fgv_jump_load_rules(fgv_jump jump, const char *text, size_t size);

// ---- Each tick

// Records a press. `at` never moves the clock, and may lie on either side of it. Of two presses,
// the one with the later stamp is kept.
fgv_status fgv_jump_request(fgv_jump jump, fgv_time at);

// Records that the button went up.
fgv_status fgv_jump_release(fgv_jump jump, fgv_time at);

// Reports the button as a level, in place of `request` and `release`. Only a change is a press or a
// release, so a key that repeats makes no second press, and two keys are one `||`. The level is
// part of the snapshot. It is up after `create`, and `reset` keeps it.
fgv_status fgv_jump_set_button(fgv_jump jump, bool down, fgv_time at);

// Reports this tick's ground probe. Coyote time runs from the last tick reported true. Just after a
// take-off, true is ignored: see `takeoff_guard`.
fgv_status fgv_jump_set_grounded(fgv_jump jump, bool grounded, fgv_time now);

// What a jump pushes off from. They are tried in this order.
//
// The ground.
#define FGV_JUMP_GROUND 1
// The ground that was left within the coyote window.
#define FGV_JUMP_COYOTE 2
// A wall, touched now or within the wall window.
#define FGV_JUMP_WALL 3
// An air jump.
#define FGV_JUMP_AIR 4

// A jump that the game should make now.
typedef struct fgv_jump_result {
    // The time since the press.
    fgv_time waited;
    // The time since the ground or the wall was lost; 0 while touching, and for an air jump.
    fgv_time late_by;
    // An `FGV_JUMP_*`.
    uint32_t source;
    // 1 if the button is still down. If not, make a short hop.
    uint32_t held;
    // The platform's velocity for a ground or coyote jump, and otherwise zero.
    float platform_velocity[3];
    // The side that was reported, for a wall jump, and otherwise 0.
    int32_t wall_side;
    uint32_t reserved[2];
} fgv_jump_result;

// Takes the request if a jump is possible now: `FGV_OK` means jump, and `FGV_NONE` means do not.
// Only the source that was used is spent. `out` may be null.
fgv_status fgv_jump_try_consume(fgv_jump jump, fgv_time now, fgv_jump_result *out);

// What `try_consume` would answer, without spending anything. `out` may be null.
fgv_status fgv_jump_peek(fgv_jump jump, fgv_time now, fgv_jump_result *out);

// One tick's facts for `fgv_jump_step`. Start from all zeros.
typedef struct fgv_jump_input {
    // 0 or 1: the button went down in this tick.
    uint32_t pressed;
    // 0 or 1: the button went up in this tick. With `pressed`, that is a tap, so leave it 0 if the
    // button went up and then down again.
    uint32_t released;
    // 0 or 1: the ground probe.
    uint32_t grounded;
    // 0 or 1: the game's own rules forbid a jump.
    uint32_t blocked;
    // 0 or 1: the body is about to land.
    uint32_t landing_soon;
    // The side of the wall being touched, or 0.
    int32_t wall_side;
    // The velocity of the platform underfoot.
    float platform_velocity[3];
    uint32_t reserved[3];
} fgv_jump_input;

// A whole tick in one call: records the button and the probes of `input`, then answers as
// `fgv_jump_try_consume`. `out` may be null.
fgv_status fgv_jump_step(fgv_jump jump,
                         const fgv_jump_input *input,
                         fgv_time now,
                         fgv_jump_result *out);

// A jump as of its last `now`, for displays.
typedef struct fgv_jump_state {
    // Set by `get_state`.
    uint32_t struct_size;
    // 1 while on the ground.
    uint32_t grounded;
    // 1 while a request waits.
    uint32_t pending;
    // 1 while coyote time runs.
    uint32_t in_coyote;
    // The last instant of the request, if `pending`.
    fgv_time expires_at;
    // The last instant of coyote time, if `in_coyote`.
    fgv_time coyote_ends_at;
    // The side of the wall that is touched, or was within `wall_window`; otherwise 0.
    int32_t wall_side;
    // The air jumps left.
    uint32_t air_jumps;
    // The wall jumps left.
    uint32_t wall_jumps;
    // 1 while the game has blocked jumping.
    uint32_t blocked;
    // 1 during a freeze.
    uint32_t frozen;
    uint32_t reserved;
} fgv_jump_state;

// Copies the state as of the last `now`. `size` is `sizeof *out`.
fgv_status fgv_jump_get_state(fgv_jump jump, fgv_jump_state *out, size_t size);

// ---- Landings as events, platforms, walls and air jumps

// Reports a landing, for games that have events instead of a probe. It is always believed.
fgv_status fgv_jump_on_landed(fgv_jump jump, fgv_time now);

// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
fgv_status fgv_jump_on_left_ground(fgv_jump jump, fgv_time now);

// Reports the velocity of the platform underfoot, which the result will carry. A landing forgets
// the reports from before its own instant.
fgv_status fgv_jump_set_platform_velocity(fgv_jump jump, float x, float y, float z, fgv_time now);

// Starts coyote time from `now` without a contact. It does nothing while grounded.
fgv_status fgv_jump_grant(fgv_jump jump, fgv_time now);

// Leaves every contact with no coyote time, as from a spring or a knockback.
fgv_status fgv_jump_revoke(fgv_jump jump, fgv_time now);

// Reports this tick's wall probe: 0 for none, or any number that names a side, such as -1 for left
// and 1 for right. `wall_window` runs from the last tick that reported a wall.
fgv_status fgv_jump_set_wall(fgv_jump jump, int32_t side, fgv_time now);

// Hints that the body is about to land. A press then waits for the ground, and takes an air jump
// only if the hint is withdrawn or the press is about to expire. Landing withdraws it.
fgv_status fgv_jump_set_landing_soon(fgv_jump jump, bool landing_soon, fgv_time now);

// Sets the air jumps left, until the ground is next reported.
fgv_status fgv_jump_set_air_jumps(fgv_jump jump, uint32_t count);

// Sets the wall jumps left, until the ground is next reported.
fgv_status fgv_jump_set_wall_jumps(fgv_jump jump, uint32_t count);

// ---- Stuns, hit-stop and menus

// The game's own "cannot jump". While it is set, the request waits and the windows run.
fgv_status fgv_jump_set_blocked(fgv_jump jump, bool blocked, fgv_time now);

// For a menu or a dialogue: while it is on, presses are dropped with `FGV_CAUSE_DROPPED`, and so is
// the request that was waiting. That includes the instant in which it goes off, so the press that
// closes the menu does not jump.
fgv_status fgv_jump_set_ignoring(fgv_jump jump, bool ignoring, fgv_time now);

// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest call sets
// the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's
// `try_consume` pauses from the next tick. Presses are still recorded.
fgv_status fgv_jump_freeze_until(fgv_jump jump, fgv_time thaw_at, fgv_time now);

// Cancels the request, for an `FGV_REASON_*`. A press stamped after `now` is left to arrive.
fgv_status fgv_jump_clear(fgv_jump jump, uint32_t reason, fgv_time now);

// ---- Causes: why a press is waiting, or was lost
//
// The `explain` calls give these, in an `fgv_why` that has the fields `by`, `tags` and
// `other_action`. The causes that mention tags, queues or actions are those of an intent buffer. A
// press that met several obstacles has the most specific one as its cause.

// What became of a press, or what is in its way.
//
// The game had blocked the jump, or `tags` of the action's `blocked_by` were on.
#define FGV_CAUSE_BLOCKED 1
// `tags` of the action's `needs` were off.
#define FGV_CAUSE_NEEDS 2
// No contact was near the press.
#define FGV_CAUSE_AIRBORNE 3
// A jump became possible `by` after the buffer window.
#define FGV_CAUSE_EARLY 4
// The press came `by` after coyote time.
#define FGV_CAUSE_LATE_FOR_GROUND 5
// The press came `by` after the wall's window.
#define FGV_CAUSE_LATE_FOR_WALL 6
// It was legal, and the game did not query it.
#define FGV_CAUSE_NOT_ASKED 7
// A freeze was running.
#define FGV_CAUSE_FROZEN 8
// The game had revoked the contact or its coyote time.
#define FGV_CAUSE_REVOKED 9
// The probe reported a contact, and was ignored because of `takeoff_guard`.
#define FGV_CAUSE_TAKEOFF_GUARD 10
// The air jumps or the wall jumps were used up.
#define FGV_CAUSE_NO_JUMPS_LEFT 11
// It kept from taking an air jump, because the game had hinted at a landing.
#define FGV_CAUSE_LANDING_SOON 12
// It waited for its turn behind a request of `other_action`, or for that better candidate.
#define FGV_CAUSE_QUEUED 13
// A newer press of the jump took its place, or its full queue kept a request of
// `other_action`.
#define FGV_CAUSE_REPLACED 14
// `tags` of the action's `dropped_by` were on, or the jump was set to ignore presses.
#define FGV_CAUSE_DROPPED 15
// Its button was released, and it is set to drop then.
#define FGV_CAUSE_RELEASED 16
// The game cleared it, cancelled it or reset the object.
#define FGV_CAUSE_CANCELLED 17
// The game began it and then aborted it.
#define FGV_CAUSE_REFUSED 18
// Its window had already passed when the game recorded it.
#define FGV_CAUSE_STALE 19
// Its stamp is `by` ahead of the clock.
#define FGV_CAUSE_NOT_DUE 20
// The cancel of the move `other_action` into it was still `by` from opening.
#define FGV_CAUSE_BEFORE_CANCEL 21
// The press came `by` after the cancel of the move `other_action` into it.
#define FGV_CAUSE_AFTER_CANCEL 22
// The move `other_action` was running, and has no cancel into it.
#define FGV_CAUSE_NO_CANCEL 23
// The cancel of the move `other_action` into it needs `tags`, which were off.
#define FGV_CAUSE_CANCEL_NEEDS 24
// It had `by` of its cooldown left.
#define FGV_CAUSE_COOLDOWN 25
// It is a follow-up, and no move was running that leads into it.
#define FGV_CAUSE_FOLLOW_UP 26
// The object was destroyed while the press waited. Only a capture gives this.
#define FGV_CAUSE_DESTROYED 27
// No loss: a rollback has undone one that `take_loss` gave, and the replay did not repeat it.
// In C and Rust, `by` counts the later losses that have not been undone.
#define FGV_CAUSE_UNDONE 28
// The pattern made a request. This cause and the rest explain a pattern, which is a text such
// as `236P` that says what the player does. Each of its digits and buttons is a step.
#define FGV_CAUSE_MATCHED 32
// The press is held back for a chord, or the pattern has won and has `wait`.
#define FGV_CAUSE_WAITING 33
// The step came `by` too late, or a tap lasted `by` too long.
#define FGV_CAUSE_LATE 34
// The step's hold or charge is `by` too short. While a last step is held, `by` counts down.
#define FGV_CAUSE_SHORT 35
// The whole pattern took `by` longer than its `within`.
#define FGV_CAUSE_SLOW 36
// Other input came before the step, or a button of a chord was let go too soon.
#define FGV_CAUSE_INTERRUPTED 37
// Nothing satisfied the step.
#define FGV_CAUSE_MISSING 38
// The steps fit, but `tags` of the action's `dropped_by` were on.
#define FGV_CAUSE_OFF 39
// The game took `other_action` first, or instead. Of a pattern: the steps fit, but a pattern
// of `other_action` won, and `by` has that action too.
#define FGV_CAUSE_OUTRANKED 40
// The steps fit, but an earlier winner had used their input.
#define FGV_CAUSE_SPENT 41

// An explanation. Each field after `cause` is 0 unless it applies.
typedef struct fgv_why {
    // Set by the call.
    uint32_t struct_size;
    // An `FGV_CAUSE_*`.
    uint32_t cause;
    // The tags at fault.
    uint64_t tags;
    // By how much the timing missed. Of a lost press, it is how much longer a window had to be,
    // or 0 if no window within `near_miss_range` is known to save it. That is the coyote window
    // for `FGV_CAUSE_LATE_FOR_GROUND`, the wall's for `FGV_CAUSE_LATE_FOR_WALL`, and otherwise the
    // buffer window.
    fgv_time by;
    // The step of a pattern that it is about, from 1.
    uint32_t step;
    // The action that got in the way.
    uint32_t other_action;
    // The action that it is about, for the causes of moves and cooldowns.
    uint32_t action;
    uint32_t reserved;
} fgv_why;

// A short English text for an `FGV_CAUSE_*`. It is never null and never needs freeing.
const char *fgv_cause_text(uint32_t cause);

// ---- Why a press was lost
//
// `explain` answers in the running game. A capture answers afterwards: it is the latest calls on
// the jump, saved as a `.fgvc` file that the `forgive` command reads without your game.

// Why the request is waiting, or else why the latest one ended unused. `size` is `sizeof *out`. It
// gives `FGV_NONE` if the latest was consumed or there was none, and changes nothing. The answer
// for an expired press gets more exact if a jump becomes possible within `near_miss_range`:
// `FGV_CAUSE_AIRBORNE` becomes `FGV_CAUSE_EARLY`, and `by` is set.
fgv_status fgv_jump_explain(fgv_jump jump, fgv_why *out, size_t size);

// Writes `why` to `text` as English, such as "The press came 2 ticks after coyote time." It is cut
// to fit `capacity` bytes, and always has a terminator.
fgv_status fgv_jump_describe(fgv_jump jump, const fgv_why *why, char *text, size_t capacity);

// Keeps the latest `capacity` lost presses from now on, for `take_loss`. That is at most 1024. It
// drops what was kept before, and a `capacity` of 0 stops.
fgv_status fgv_jump_keep_losses(fgv_jump jump, size_t capacity);

// Takes the oldest lost press whose cause is final, or gives `FGV_NONE`. For one that expired, that
// is up to `near_miss_range` later. A replay that loses the same press does not give it again.
// `size` is `sizeof *out`.
fgv_status fgv_jump_take_loss(fgv_jump jump, fgv_why *out, size_t size);

// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that it takes
// now. That is at most 64 MiB, and at least twice what the settings and the state take. It drops
// what was kept before or leaves its playtest, and a `capacity` of 0 stops. 128 KiB hold over ten
// minutes of ordinary play.
fgv_status fgv_jump_start_capture(fgv_jump jump, size_t capacity);

// Starts a capture that `playtest` holds, and keeps when this object is destroyed. `label` is up to
// 255 bytes of UTF-8. Objects of one kind with the same label are shown as one.
fgv_status fgv_jump_join_playtest(fgv_jump jump, fgv_playtest playtest, const char *label);

// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with a
// `capacity` of 0. Capturing goes on. It is an error if none is running. An object in a playtest
// gives that playtest's file.
fgv_status fgv_jump_save_capture(fgv_jump jump, void *bytes, size_t capacity, size_t *size);

// ---- Rollback
//
// Save after a tick's last call, and keep the bytes with the rest of that tick's state.

// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
// the same bytes on every platform. The config and the telemetry are not part of them.
fgv_status fgv_jump_save(fgv_jump jump, void *bytes, size_t capacity, size_t *size);

// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is 0
// or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
fgv_status fgv_jump_load(fgv_jump jump, const void *bytes, size_t size, uint32_t flags);

// The most bytes that `save` can need with the present settings.
fgv_status fgv_jump_get_max_save_size(fgv_jump jump, size_t *out);

// A checksum of the state, to compare between machines.
fgv_status fgv_jump_get_checksum(fgv_jump jump, uint64_t *out);

// A checksum of the settings that affect decisions, to compare between machines.
fgv_status fgv_jump_get_config_checksum(fgv_jump jump, uint64_t *out);

// ---- Telemetry: what became of the presses. It never affects a decision
//
// The stats are counters and histograms. The trace is a list of the latest events. A near miss is a
// lost press that a window longer by up to `near_miss_range` would have saved.

// What happened to a press: it became a request. Exactly one of the next six outcomes follows,
// or `FGV_OUTCOME_CORRECTED`.
#define FGV_OUTCOME_REQUESTED 1
// It was consumed with no help from either window.
#define FGV_OUTCOME_IMMEDIATE 2
// It was consumed later than the press.
#define FGV_OUTCOME_RESCUED_BY_BUFFER 3
// It was consumed after the contact was lost.
#define FGV_OUTCOME_RESCUED_BY_COYOTE 4
// It ran out of time.
#define FGV_OUTCOME_EXPIRED 5
// It lost its place in a full queue.
#define FGV_OUTCOME_REPLACED 6
// It was cancelled, for an `FGV_REASON_*`.
#define FGV_OUTCOME_CANCELLED 7
// It had expired, and a slightly longer buffer window would have saved it.
#define FGV_OUTCOME_NEAR_MISS_EARLY 8
// A slightly longer coyote window would have saved it.
#define FGV_OUTCOME_NEAR_MISS_LATE 9
// A rollback undid an event that you had already taken, and the replay did not repeat it. This
// takes back the latest event that has not been undone, and copies its `time`, `margin`, `id` and
// `action`.
#define FGV_OUTCOME_UNDONE 10
// A snapshot from another machine has one waiting request fewer. That is no loss, and the request
// no longer counts as one. The event has no `id` and no `action`.
#define FGV_OUTCOME_CORRECTED 11

// How many buckets each histogram of `fgv_stats` has.
#define FGV_HISTOGRAM_BUCKETS 64

// What became of the presses since `reset_stats`. It outlasts `reset` and a plain `load`, and
// follows a rollback with `FGV_LOAD_REPLAY`.
typedef struct fgv_stats {
    // Set by `get_stats`.
    uint32_t struct_size;
    uint32_t reserved;
    // Requests whose stamp the clock has reached.
    uint64_t requested;
    // Consumed with no help from either window.
    uint64_t immediate;
    // Consumed later than the press.
    uint64_t rescued_by_buffer;
    // Consumed after the contact was lost.
    uint64_t rescued_by_coyote;
    // Ran out of time.
    uint64_t expired;
    // Lost their place in a full queue.
    uint64_t replaced;
    // Indexed by `FGV_REASON_*`.
    uint64_t cancelled[8];
    // Expired shortly before they could have been consumed.
    uint64_t near_misses_early;
    // Came shortly after coyote time ran out.
    uint64_t near_misses_late;
    // Events that left a full trace before they were taken.
    uint64_t trace_dropped;
    // A hundredth of a second, and at least 1. Bucket i counts the margins above i widths, up to
    // i + 1 widths; the last one also counts all larger margins.
    fgv_time bucket_width;
    // How early the rescued presses and the near misses were.
    uint32_t early[FGV_HISTOGRAM_BUCKETS];
    // How late the rescued presses and the near misses were.
    uint32_t late[FGV_HISTOGRAM_BUCKETS];
} fgv_stats;

// Why a request was cancelled.
//
// The game cancelled it, or reset the object.
#define FGV_REASON_GAME 1
// Its input context was removed.
#define FGV_REASON_CONTEXT_REMOVED 2
// The player's pawn changed.
#define FGV_REASON_PAWN_CHANGED 3
// Its button was released, and it is set to drop then.
#define FGV_REASON_RELEASED 4
// One of its `dropped_by` tags was on, or the jump was set to ignore presses.
#define FGV_REASON_TAG 5
// No pattern had taken the press when its button went up, or when the game cleared the input.
#define FGV_REASON_NO_MATCH 6

// One entry of a trace.
typedef struct fgv_trace_event {
    // When it happened. For `FGV_OUTCOME_REQUESTED`, the press's stamp.
    fgv_time time;
    // How late the press was, for the two outcomes about coyote time; otherwise how long it had
    // waited. Paused time is left out.
    fgv_time margin;
    // The request's id; 0 from a jump or a coyote tracker, and for a press that no pattern took.
    uint64_t id;
    // The request's action; 0 from a jump or a coyote tracker.
    uint32_t action;
    // An `FGV_OUTCOME_*`.
    uint32_t outcome;
    // An `FGV_REASON_*` if it was cancelled, and otherwise 0.
    uint32_t reason;
    uint32_t reserved[3];
} fgv_trace_event;

// ---- A jump's telemetry

// Copies the counters and histograms. `size` is `sizeof *out`.
fgv_status fgv_jump_get_stats(fgv_jump jump, fgv_stats *out, size_t size);

// Zeroes the counters and histograms.
fgv_status fgv_jump_reset_stats(fgv_jump jump);

// Which window `fgv_jump_suggest_window` is about: `buffer_window`.
#define FGV_WINDOW_BUFFER 1
// `coyote_window`.
#define FGV_WINDOW_COYOTE 2

// The smallest `window` (an `FGV_WINDOW_*`) that would have saved `share` (above 0, up to 1) of the
// early or the late presses, near misses included. `FGV_NONE` until there is one.
fgv_status fgv_jump_suggest_window(fgv_jump jump, uint32_t window, double share, fgv_time *out);

// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`. The
// rest stay. The trace is off until the config sets `trace_capacity`.
fgv_status fgv_jump_take_trace(fgv_jump jump, fgv_trace_event *out, size_t capacity, size_t *count);

// =================================================================================================
// The intent buffer: holds presses of any action until the game can act on them
// =================================================================================================
//
// An action is a number of yours from 0 to 255, such as "dodge". A tag is one of 64 conditions of
// yours, such as "attacking", which you turn on and off. A press becomes a request, which waits up
// to its action's `window` for the tags to make it legal. Each request ends exactly once: it is
// consumed, expires, is replaced in a full queue, or is cancelled.
//
//   once        fgv_intents_config_init, fgv_intents_create
//               fgv_action_config_init and fgv_intents_define, for each action
//   each tick   fgv_intents_request, for each press
//               fgv_intents_set_tags or fgv_intents_set_tags_until, for each change
//               fgv_intents_try_consume_next; on FGV_OK do the action, and set its tags
//   at the end  fgv_intents_destroy
//
// The buffer can also make the requests itself, from your controller's state: see "Patterns".

// An intent buffer. An id of 0 is null.
typedef struct fgv_intents {
    uint64_t id;
} fgv_intents;

// The settings of an intent buffer. Start from `fgv_intents_config_init`.
typedef struct fgv_intents_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
    // Set by `config_init`.
    fgv_time units_per_second;
    // The timed tags that keep running out during a freeze. Default: 0.
    fgv_tags tags_run_in_freeze;
    // How far past its window a press still counts as a near miss. Default: 200 ms.
    fgv_time near_miss_range;
    // How many events the trace keeps. 0 turns it off. At most 65536. Default: 0.
    uint32_t trace_capacity;
    uint32_t reserved;
    // The tags that go off when a move starts or `end_move` is called, such as "hit". Default: 0.
    fgv_tags move_tags;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_intents_config;

// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
fgv_status fgv_intents_config_init(fgv_intents_config *config,
                                   size_t size,
                                   fgv_time units_per_second);

// Makes an intent buffer with no actions, and all tags off.
fgv_status fgv_intents_create(const fgv_intents_config *config, fgv_intents *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_intents_destroy(fgv_intents intents);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_intents_get_config(fgv_intents intents, fgv_intents_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. The rate cannot
// change.
fgv_status fgv_intents_configure(fgv_intents intents, const fgv_intents_config *config);

// Makes the buffer as new, clock, tags and ids included, for a respawn or a level load. The
// actions, the queues, the patterns and the telemetry stay. What the player holds stays held.
fgv_status fgv_intents_reset(fgv_intents intents);

// ---- Actions and queues

// Which request a full queue keeps. Age is by stamp, and call order breaks ties. Unless the
// oldest wins, one that the timers show cannot run in time is replaced before any other.
//
// The oldest request is replaced, whatever the priorities.
#define FGV_NEWEST_WINS 0
// The newest request is turned away, and counts as replaced.
#define FGV_OLDEST_WINS 1
// The request whose action has the lowest priority is replaced, and of those the oldest.
// That may be the new one. Priorities differ only in a shared queue.
#define FGV_PRIORITY_WINS 2

// When a request gets its payload.
//
// From the call that made the request.
#define FGV_SAMPLE_AT_PRESS 0
// From the latest `set_aim`, when the request is consumed.
#define FGV_SAMPLE_AT_EXECUTION 1
// From the call that made the request, or from the latest `set_aim` if a pattern made it.
#define FGV_SAMPLE_AIM_AT_PRESS 2

// The rules of one action. Start from `fgv_action_config_init`.
typedef struct fgv_action_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // Of the legal requests, the highest priority goes first. Default: 0.
    int32_t priority;
    // The rate of the buffer's clock. Set by `config_init`.
    fgv_time units_per_second;
    // How long a request waits to become legal. Default: 100 ms.
    fgv_time window;
    // How long, from the press, holding the button keeps the request alive. Only a limit above
    // `window` has an effect.
    // Default: 0.
    fgv_time hold_limit;
    // All of these tags must be on. Default: 0.
    fgv_tags needs;
    // While any of these tags is on, the request waits. Default: 0.
    fgv_tags blocked_by;
    // While any of these tags is on, the `cancellable` tags do not block. Default: 0.
    fgv_tags cancel_windows;
    // The tags of `blocked_by` that a cancel window lifts. Default: 0.
    fgv_tags cancellable;
    // Any of these tags cancels the waiting requests, and those stamped while it was on.
    // Default: 0.
    fgv_tags dropped_by;
    // How many requests can wait. 1 to 64. Default: 1.
    uint32_t depth;
    // Which request is kept when `depth` are waiting. An `FGV_*_WINS`. Default: `FGV_NEWEST_WINS`.
    uint32_t when_full;
    // A shared queue, whose `depth` and `when_full` then apply instead. 0 gives the action a queue
    // of its own.
    // At most 255. Default: 0.
    uint32_t queue;
    // When the payload is taken. An `FGV_SAMPLE_*`. Default: `FGV_SAMPLE_AT_PRESS`.
    uint32_t sample;
    // Whether releasing the button cancels the request. 0 or 1. Default: 0.
    uint32_t drop_on_release;
    // Whether requests keep ageing during a freeze. 0 or 1. Default: 0.
    uint32_t runs_in_freeze;
    // Whether it is legal only through a cancel. 0 or 1. Default: 0.
    uint32_t follow_up;
    // Whether a press that could be this action never gives a lesser candidate instead.
    // 0 or 1. Default: 0.
    uint32_t no_fallback;
    // For a game that makes its own requests: the actions that have the same number here are all
    // candidates of a request for any of them. 0 is none.
    // At most 255. Default: 0.
    uint32_t input;
    uint32_t reserved;
    // How long it runs. An action with a length is a move, and others wait for it or cancel it.
    // Default: 0.
    fgv_time length;
    // How long it is illegal after it is consumed. Default: 0.
    fgv_time cooldown;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_action_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_action_config_init(fgv_action_config *config,
                                  size_t size,
                                  fgv_time units_per_second);

// Defines an action (0 to 255), or retunes it: its waiting requests follow the new rules. Other
// calls refuse an action that is not defined. `config` must have the buffer's rate.
fgv_status fgv_intents_define(fgv_intents intents,
                              uint32_t action,
                              const fgv_action_config *config);

// Copies a defined action's present rules. `size` is `sizeof *config`.
fgv_status fgv_intents_get_action_config(fgv_intents intents,
                                         uint32_t action,
                                         fgv_action_config *config,
                                         size_t size);

// A queue that several actions share. Start from `fgv_queue_config_init`.
typedef struct fgv_queue_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // How many requests can wait. 1 to 64. Default: 1.
    uint32_t depth;
    // Which request is kept when `depth` are waiting.
    // An `FGV_*_WINS`. Default: `FGV_PRIORITY_WINS`.
    uint32_t when_full;
    // Whether only the oldest request can be consumed, whatever the priorities. 0 or 1. Default: 0.
    uint32_t in_order;
} fgv_queue_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_queue_config_init(fgv_queue_config *config, size_t size);

// Defines a queue (1 to 255) that actions can share, or retunes it. Define it before its actions.
fgv_status fgv_intents_define_queue(fgv_intents intents,
                                    uint32_t queue,
                                    const fgv_queue_config *config);

// Copies a defined queue's present settings. `size` is `sizeof *config`.
fgv_status fgv_intents_get_queue_config(fgv_intents intents,
                                        uint32_t queue,
                                        fgv_queue_config *config,
                                        size_t size);

// ---- Presses

// What a request carries. The library gives none of it a meaning. Start from all zeros.
typedef struct fgv_payload {
    // The game's id for a target. Look it up when consuming: the target may be gone by then.
    uint64_t target;
    // A strength, such as how far a trigger was pulled.
    float value;
    // A direction, such as the stick's.
    float direction[3];
    uint32_t reserved[2];
} fgv_payload;

// Records a press. `at` never moves the clock, and may lie on either side of it. `payload` may be
// null, for zeros. A press that the rules turn away is no error: it shows in the telemetry.
fgv_status fgv_intents_request(fgv_intents intents,
                               uint32_t action,
                               const fgv_payload *payload,
                               fgv_time at);

// Records that the action's button went up.
fgv_status fgv_intents_release(fgv_intents intents, uint32_t action, fgv_time at);

// Sets the payload for the actions that have `FGV_SAMPLE_AT_EXECUTION` or
// `FGV_SAMPLE_AIM_AT_PRESS`.
fgv_status fgv_intents_set_aim(fgv_intents intents, const fgv_payload *payload);

// ---- Tags
//
// A parameter or a field for several tags is a mask, in which tag n is `UINT64_C(1) << n`.

// Turns each tag of the mask `tags` on until further notice, or off.
fgv_status fgv_intents_set_tags(fgv_intents intents, uint64_t tags, bool on, fgv_time now);

// Turns `tags` on, and off again at `off_at`, which a freeze postpones. The latest call sets the
// end, and one that is not after `now` turns them off.
fgv_status fgv_intents_set_tags_until(fgv_intents intents,
                                      uint64_t tags,
                                      fgv_time off_at,
                                      fgv_time now);

// The tags that were on at the last `now`.
fgv_status fgv_intents_get_tags(fgv_intents intents, uint64_t *out);

// How long after the last `now` the tag `bit` (0 to 63, not a mask) goes off, for a cooldown's
// display. It does not count down while a freeze pauses the tag. `FGV_NONE` if the tag is off, or
// on until further notice.
fgv_status fgv_intents_get_tag_time_left(fgv_intents intents, uint32_t bit, fgv_time *out);

// ---- Taking a request

// A request for an action.
typedef struct fgv_intent {
    // Counts up from 1, in the order in which the requests arrive.
    uint64_t id;
    // The press's stamp.
    fgv_time requested_at;
    // The last instant at which it can be consumed, unless something changes.
    fgv_time expires_at;
    // Taken at the press or now, as the action's `sample` says.
    fgv_payload payload;
    // The requested action. Of several candidates it is the one that runs, or is nearest to that.
    uint32_t action;
    // 1 if the button is still down.
    uint32_t held;
    uint32_t reserved[2];
} fgv_intent;

// Takes the oldest request whose first legal candidate is `action`: `FGV_OK`, or else `FGV_NONE`.
// `out` may be null.
fgv_status fgv_intents_try_consume(fgv_intents intents,
                                   uint32_t action,
                                   fgv_time now,
                                   fgv_intent *out);

// Takes the legal request with the highest priority, and of those the oldest: `FGV_OK`, or else
// `FGV_NONE`.
fgv_status fgv_intents_try_consume_next(fgv_intents intents, fgv_time now, fgv_intent *out);

// Lists the first `capacity` legal requests in the order of `fgv_intents_try_consume_next`, and
// writes how many it listed to `count`. It takes none: a game that must try an action first goes on
// with `fgv_intents_begin`.
fgv_status fgv_intents_ready(fgv_intents intents,
                             fgv_time now,
                             fgv_intent *out,
                             size_t capacity,
                             size_t *count);

// Stands for every action in `fgv_intents_ready_for`.
#define FGV_ANY_ACTION 4294967295

// `fgv_intents_ready` for one `action`, or for `FGV_ANY_ACTION`. As with `fgv_intents_try_consume`,
// only what is queried can have a near miss.
//
// `after` may be null. To read a long list in parts, pass a copy of the last entry that you got:
// the list goes on from its place, even if that request has ended since.
fgv_status fgv_intents_ready_for(fgv_intents intents,
                                 uint32_t action,
                                 const fgv_intent *after,
                                 fgv_time now,
                                 fgv_intent *out,
                                 size_t capacity,
                                 size_t *count);

// Hides a legal request while the game tries it, so that a re-entrant call cannot take it again.
// `FGV_NONE` if `id` is not legal now. Follow with `fgv_intents_commit` or `fgv_intents_abort`; up
// to 16 requests can be in between. `out` may be null.
fgv_status fgv_intents_begin(fgv_intents intents, uint64_t id, fgv_time now, fgv_intent *out);

// Consumes a begun request without checking it again. `FGV_NONE` if `id` has not begun.
fgv_status fgv_intents_commit(fgv_intents intents, uint64_t id);

// Puts a begun request back in its place. If it expired, was cancelled or lost its place in the
// meantime, it ends now. `FGV_NONE` if `id` has not begun.
fgv_status fgv_intents_abort(fgv_intents intents, uint64_t id);

// The next time at which an answer could change with no further call, for games that set a timer
// instead of polling each tick. `FGV_NONE` if there is no such time.
fgv_status fgv_intents_next_change(fgv_intents intents, fgv_time *out);

// Copies the waiting requests as of the last `now`, legal or not, oldest first, and writes their
// number to `count`.
fgv_status fgv_intents_get_pending(fgv_intents intents,
                                   fgv_intent *out,
                                   size_t capacity,
                                   size_t *count);

// ---- Moves
//
// An action with a `length` is a move. Consuming it starts it, and while it runs, another move is
// legal only through one of its cancels. All the actions that one press could mean are the
// candidates of one request, and a query gives the first of them that is legal.

// As the `end` of a cancel, the end of its move.
#define FGV_MOVE_END 9223372036854775807

// Lets the move `from` be cancelled into the action `into`, while all the tags `needs` are on. The
// span is in the move's own time: `start` is in it and `end` is not. `end` may lie past the move's
// end, or be `FGV_MOVE_END`. Define both actions first, and `from` with its `length`. A move can
// have 1024 cancels, and several into one action.
fgv_status fgv_intents_add_cancel(fgv_intents intents,
                                  uint32_t from,
                                  uint32_t into,
                                  fgv_time start,
                                  fgv_time end,
                                  uint64_t needs);

// Removes all the cancels of the move `from`.
fgv_status fgv_intents_remove_cancels(fgv_intents intents, uint32_t from);

// One cancel of a move.
typedef struct fgv_cancel {
    // The first instant of its span, in the move's time.
    fgv_time start;
    // The first instant without it. For `FGV_MOVE_END` it is the move's `length`.
    fgv_time end;
    // All of these tags must be on.
    uint64_t needs;
    // The action that it leads into.
    uint32_t into;
    uint32_t reserved;
} fgv_cancel;

// One of the cancels of the move `from`, for a list of moves. `index` counts them from 0, by the
// action that each leads into. `FGV_NONE` if it has no more.
fgv_status fgv_intents_get_cancel(fgv_intents intents,
                                  uint32_t from,
                                  uint32_t index,
                                  fgv_cancel *out);

// Ends the running move, as when the character is hit or lands. It closes the last move's cancels,
// and turns the buffer's `move_tags` off.
fgv_status fgv_intents_end_move(fgv_intents intents, fgv_time now);

// The move that is running.
typedef struct fgv_move {
    // How long it has run, without the freezes. It is below `length`.
    fgv_time time;
    // Its action's `length`.
    fgv_time length;
    // Its action.
    uint32_t action;
    uint32_t reserved;
} fgv_move;

// The move that was running at the last `now`, or else `FGV_NONE`.
fgv_status fgv_intents_get_move(fgv_intents intents, fgv_move *out);

// How much of the action's cooldown was left at the last `now`. `FGV_NONE` if it was over.
fgv_status fgv_intents_get_cooldown_left(fgv_intents intents, uint32_t action, fgv_time *out);

// ---- Patterns: requests made from your controller's state
//
// A sample is what the controller reads at one instant. A pattern is a text that says what the
// player does: `#0` is a press of the button in bit 0, `66` is a double tap forward, and `236P` is
// a quarter circle and then the button that you named P. The manual's page on patterns has the
// notation and the rules.
//
//   once        fgv_intents_name_buttons, if you want names
//               fgv_intents_bind, for each pattern
//   each tick   fgv_intents_feed, in place of fgv_intents_request and fgv_intents_release

// Gives a name to a mask of one button or several, for the patterns that you bind later. A name is
// a letter, and then letters, digits and `_`, in either case. Naming again replaces the buttons. A
// buffer takes 64 names of up to 63 characters.
fgv_status fgv_intents_name_buttons(fgv_intents intents, const char *name, uint32_t buttons);

// What sort of mistake a pattern has.
//
// The text is not the notation.
#define FGV_PATTERN_SYNTAX 1
// It has a name that no button was given.
#define FGV_PATTERN_NAME 2
// A count or a time is out of range.
#define FGV_PATTERN_RANGE 3
// It has over 16 steps or 4096 bytes, or the buffer has 256 patterns already.
#define FGV_PATTERN_LIMIT 4
// A step or an option is not allowed in its place.
#define FGV_PATTERN_PLACE 5

// Why a pattern was refused.
typedef struct fgv_pattern_error {
    // An `FGV_PATTERN_*`.
    uint32_t kind;
    // How many bytes of the pattern come before the mistake.
    uint32_t offset;
    uint32_t reserved[2];
    // An English sentence that gives the offset and says how to fix it.
    char message[240];
} fgv_pattern_error;

// Adds a pattern to an action, and defines the action with the defaults if it is new. It forgets
// the input so far, and releases the actions that patterns hold. A pattern that is refused gives
// `FGV_ERR_ARGUMENT` or `FGV_ERR_LIMIT`, and only then is `error` written. `error` may be null.
fgv_status fgv_intents_bind(fgv_intents intents,
                            uint32_t action,
                            const char *pattern,
                            fgv_pattern_error *error);

// Removes all of an action's patterns. Like `fgv_intents_bind`, it forgets the input so far.
fgv_status fgv_intents_unbind(fgv_intents intents, uint32_t action);

// For an action that a plain press of `button` (0 to 27) requests. If a pattern names that button,
// the action gets the button as its own pattern, so that one press never gives both actions. If
// none does, it gives `FGV_NONE`, and you go on making the requests yourself. Call it after binding
// the patterns.
fgv_status fgv_intents_share_button(fgv_intents intents, uint32_t action, uint32_t button);

// Writes the text of one of an action's patterns, for a list of moves. `index` counts them from 0,
// in the order of binding. The text is empty if there is no such pattern. It is cut to fit
// `capacity` bytes, and always has a terminator.
fgv_status fgv_intents_get_pattern(fgv_intents intents,
                                   uint32_t action,
                                   uint32_t index,
                                   char *text,
                                   size_t capacity);

// The buttons that the patterns name, and all four `FGV_KEY_*` if any has a direction.
fgv_status fgv_intents_get_pattern_controls(fgv_intents intents, uint32_t *out);

// The up key's bit in a sample. Bits 0 to 27 are your buttons.
#define FGV_KEY_UP (1u << 28)
// The down key's bit.
#define FGV_KEY_DOWN (1u << 29)
// The left key's bit.
#define FGV_KEY_LEFT (1u << 30)
// The right key's bit.
#define FGV_KEY_RIGHT (1u << 31)

// What a controller reads at one instant. Start from all zeros.
typedef struct fgv_sample {
    // The buttons and the `FGV_KEY_*` that are down now.
    uint32_t down;
    // Those that went down since the last sample, even if they are up again. This keeps a tap
    // between two samples, and may be 0. Leave out a key's automatic repeats.
    uint32_t pressed;
    // The stick, with right positive. The default controls suit a range of -127 to 127.
    int32_t x;
    // The stick, with up positive.
    int32_t y;
    // 1 if forward is left on the screen, or 0. A game whose facing follows the stick passes 0.
    uint32_t facing_left;
    // 1 if `player_time` is given, or 0.
    uint32_t has_player_time;
    // The player's own time, in the buffer's units, for a game whose `now` slows down or speeds
    // up. Gaps, taps, holds, charges and chords are measured on it. Only its steps count, and a
    // step back counts as none.
    fgv_time player_time;
} fgv_sample;

// Moves the clock, reads one sample, and makes the requests and releases that follow from it. One
// `now` may have several samples. In the first sample after `create` or `reset`, a button that is
// only `down` makes no press. `direction` may be null, or gets what the stick and the keys give
// together, as a digit of a numeric keypad: 6 is right on the screen, 2 is down and 5 is neutral.
//
// A request's payload has the direction on the screen as -1, 0 or 1 in x and y, the buttons of the
// pattern's last step as `target`, and the time that they were held as `value`.
fgv_status fgv_intents_feed(fgv_intents intents,
                            const fgv_sample *sample,
                            fgv_time now,
                            uint32_t *direction);

// Why one of an action's patterns did or did not come out, at the latest input that could be its
// last step. `index` counts the action's patterns from 0, in the order of binding. `size` is
// `sizeof *out`. It gives `FGV_NONE` if there is no such input in memory, and changes nothing.
fgv_status fgv_intents_explain_pattern(fgv_intents intents,
                                       uint32_t action,
                                       uint32_t index,
                                       fgv_why *out,
                                       size_t size);

// ---- Controls: the stick, opposite directions, and the usual times of patterns

// What an axis reads while both of its directions are held.
//
// Neither.
#define FGV_OPPOSITES_NEUTRAL 0
// The one that came last, or neither if they came together.
#define FGV_OPPOSITES_LAST 1
// The one that came first, or neither if they came together.
#define FGV_OPPOSITES_FIRST 2
// Up. This is for the vertical axis only.
#define FGV_OPPOSITES_UP 3

// What becomes of a press that could yet be part of a chord.
//
// It is held back until the chord comes or its time runs out.
#define FGV_CHORD_WAIT 0
// It comes out at once. The chord then replaces its request, or cancels its move.
#define FGV_CHORD_CANCEL 1

// How an intent buffer reads samples. Start from `fgv_controls_config_init`.
typedef struct fgv_controls_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // For `feed_inputs`, the action whose first two values are the stick's x and y.
    // At most 255. Default: 32.
    uint32_t stick_action;
    // The rate of the buffer's clock. Set by `config_init`.
    fgv_time units_per_second;
    // The longest time from one step of a pattern to the next. Default: 200 ms.
    fgv_time gap;
    // The longest time from the first press of a chord to its last. Default: 50 ms.
    fgv_time chord;
    // How long a button is down when it becomes a hold, and can no longer be a tap.
    // At least 1. Default: 250 ms, and at least 1 unit.
    fgv_time hold;
    // How long a direction is held to make a charge.
    // At least 1. Default: 750 ms, and at least 1 unit.
    fgv_time charge;
    // The stick gives a direction from this far out. The defaults suit a range of 127. Default: 64.
    uint32_t stick_on;
    // It is neutral again below this distance, which must not be above `stick_on`. Default: 51.
    uint32_t stick_off;
    // An axis of the stick turns on at this many thousandths of the other axis.
    // At most 1000. Default: 520.
    uint32_t slope_on;
    // It turns off below this many, which must not be above `slope_on`. Default: 315.
    uint32_t slope_off;
    // What left and right give together. An `FGV_OPPOSITES_*`. Default: `FGV_OPPOSITES_NEUTRAL`.
    uint32_t opposites_x;
    // What up and down give together. An `FGV_OPPOSITES_*`. Default: `FGV_OPPOSITES_NEUTRAL`.
    uint32_t opposites_y;
    // A button that is down again within this long has only bounced, and stays held. Its releases
    // are read this much later, and its presses at once. 0 turns it off.
    // Default: 0.
    fgv_time debounce;
    // Whether a press that could yet be part of a chord is held back.
    // An `FGV_CHORD_*`. Default: `FGV_CHORD_WAIT`.
    uint32_t chord_mode;
    uint32_t reserved;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_controls_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_controls_config_init(fgv_controls_config *config,
                                    size_t size,
                                    fgv_time units_per_second);

// Sets the controls, which must have the buffer's rate. The times apply to every pattern that has
// none of its own. Like `fgv_intents_bind`, it forgets the input so far.
fgv_status fgv_intents_set_controls(fgv_intents intents, const fgv_controls_config *config);

// Copies the present controls. `size` is `sizeof *config`.
fgv_status fgv_intents_get_controls(fgv_intents intents, fgv_controls_config *config, size_t size);

// ---- The rules file
//
// One TOML file can hold a character's buttons, tags, queues, actions and patterns, and its jump's
// settings. The manual's page on the rules file has the format. A linker that drops unused code
// leaves the parser out of a program that calls no `load_rules`.

// Takes the rules of a file, in place of those of the last file. `text` is `size` bytes of UTF-8,
// at most 1 MiB. Call it again when the file changes: waiting requests, held buttons, charges, the
// running move and cooldowns are kept, and so is each name's number. A mistake changes nothing, and
// gives `FGV_ERR_ARGUMENT` or `FGV_ERR_LIMIT` with its line, its column and the fix in
// `fgv_last_error`.
fgv_status fgv_intents_load_rules(fgv_intents intents, const char *text, size_t size);

// The action that the rules file or `fgv_intents_name_action` gave this name. Letter case and the
// spaces around a name make no difference. An unknown name gives `FGV_ERR_ARGUMENT`.
fgv_status fgv_intents_find_action(fgv_intents intents, const char *name, uint32_t *action);

// The bit of a tag, from 0 to 63, in the same way.
fgv_status fgv_intents_find_tag(fgv_intents intents, const char *name, uint32_t *bit);

// The mask of a button or a group of buttons, in the same way.
fgv_status fgv_intents_find_buttons(fgv_intents intents, const char *name, uint32_t *mask);

// ---- Hit-stop and menus

// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest call sets
// the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's
// `try_consume` pauses from the next tick. Presses are still recorded. Timed tags are paused too.
fgv_status fgv_intents_freeze_until(fgv_intents intents, fgv_time thaw_at, fgv_time now);

// Cancels the requests for `action`, for an `FGV_REASON_*`. A press stamped after `now` is left to
// arrive.
fgv_status fgv_intents_cancel(fgv_intents intents, uint32_t action, uint32_t reason, fgv_time now);

// Cancels every request, for an `FGV_REASON_*`, and leaves the tags: for a pause menu or a pawn
// change. A press stamped after `now` is left to arrive. Patterns forget the input so far, though a
// charge goes on.
fgv_status fgv_intents_clear(fgv_intents intents, uint32_t reason, fgv_time now);

// ---- Why an intent buffer lost a press, and its captures

// Why the action's oldest request is waiting, or else why its latest one ended unused. `size` is
// `sizeof *out`. It gives `FGV_NONE` if the latest was consumed or has begun, or there was none,
// and changes nothing. `by` of an expired press is set once its action has become legal.
fgv_status fgv_intents_explain(fgv_intents intents, uint32_t action, fgv_why *out, size_t size);

// Writes `why` to `text` as English, such as "The press came 2 ticks after coyote time." It is cut
// to fit `capacity` bytes, and always has a terminator. It has the names of the actions and tags,
// in which a control character is written as its code. It also takes the answer of
// `fgv_intents_explain_pattern`.
fgv_status fgv_intents_describe(fgv_intents intents,
                                const fgv_why *why,
                                char *text,
                                size_t capacity);

// Names an action for sentences and captures, with up to 255 bytes of UTF-8. An empty name takes
// the name away. The action need not be defined yet.
fgv_status fgv_intents_name_action(fgv_intents intents, uint32_t action, const char *name);

// Names the tag `bit` (0 to 63) in the same way.
fgv_status fgv_intents_name_tag(fgv_intents intents, uint32_t bit, const char *name);

// Writes the name that the rules file or `fgv_intents_name_action` gave an action, which is empty
// if it has none. It is cut to fit `capacity` bytes, and always has a terminator.
fgv_status fgv_intents_get_action_name(fgv_intents intents,
                                       uint32_t action,
                                       char *text,
                                       size_t capacity);

// Writes the name of the tag `bit` in the same way.
fgv_status fgv_intents_get_tag_name(fgv_intents intents, uint32_t bit, char *text, size_t capacity);

// Keeps the latest `capacity` lost presses from now on, for `take_loss`. That is at most 1024. It
// drops what was kept before, and a `capacity` of 0 stops.
fgv_status fgv_intents_keep_losses(fgv_intents intents, size_t capacity);

// As `fgv_jump_take_loss`. It also writes the press's `action`.
fgv_status fgv_intents_take_loss(fgv_intents intents, uint32_t *action, fgv_why *out, size_t size);

// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that it takes
// now. That is at most 64 MiB, and at least twice what the settings and the state take. It drops
// what was kept before or leaves its playtest, and a `capacity` of 0 stops. The capture has the
// rules, the patterns and the samples too.
fgv_status fgv_intents_start_capture(fgv_intents intents, size_t capacity);

// Starts a capture that `playtest` holds, and keeps when this object is destroyed. `label` is up to
// 255 bytes of UTF-8. Objects of one kind with the same label are shown as one.
fgv_status fgv_intents_join_playtest(fgv_intents intents, fgv_playtest playtest, const char *label);

// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with a
// `capacity` of 0. Capturing goes on. It is an error if none is running. An object in a playtest
// gives that playtest's file. The file has the names as they are now.
fgv_status fgv_intents_save_capture(fgv_intents intents,
                                    void *bytes,
                                    size_t capacity,
                                    size_t *size);

// ---- Rollback
//
// Save after a tick's last call, and keep the bytes with the rest of that tick's state.

// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
// the same bytes on every platform. The config and the telemetry are not part of them.
fgv_status fgv_intents_save(fgv_intents intents, void *bytes, size_t capacity, size_t *size);

// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is 0
// or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
fgv_status fgv_intents_load(fgv_intents intents, const void *bytes, size_t size, uint32_t flags);

// The most bytes that `save` can need with the present settings. It grows with `bind`, or with the
// first feed if nothing is bound.
fgv_status fgv_intents_get_max_save_size(fgv_intents intents, size_t *out);

// A checksum of the state, to compare between machines.
fgv_status fgv_intents_get_checksum(fgv_intents intents, uint64_t *out);

// A checksum of the settings that affect decisions, to compare between machines.
fgv_status fgv_intents_get_config_checksum(fgv_intents intents, uint64_t *out);

// ---- An intent buffer's telemetry, in the same records as a jump's

// Copies the counters and histograms. `size` is `sizeof *out`.
fgv_status fgv_intents_get_stats(fgv_intents intents, fgv_stats *out, size_t size);

// Zeroes the counters and histograms.
fgv_status fgv_intents_reset_stats(fgv_intents intents);

// The smallest window that would have saved `share` (above 0, up to 1) of the early presses, near
// misses included. `FGV_NONE` until there is one.
fgv_status fgv_intents_suggest_window(fgv_intents intents, double share, fgv_time *out);

// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`. The
// rest stay. The trace is off until the config sets `trace_capacity`.
fgv_status fgv_intents_take_trace(fgv_intents intents,
                                  fgv_trace_event *out,
                                  size_t capacity,
                                  size_t *count);

// =================================================================================================
// The coyote tracker: a grace period after losing a contact, as for a dash
// =================================================================================================
//
// The grace period is the `window` after the contact is lost, in which the move is still allowed. A
// jump has its own, and needs no tracker. A tracker buffers no press, so query it only when the
// player presses.
//
//   once        fgv_coyote_config_init, fgv_coyote_create
//   each tick   fgv_coyote_set_grounded
//   on a press  fgv_coyote_try_consume; on FGV_OK do the move
//   at the end  fgv_coyote_destroy

// A coyote tracker. An id of 0 is null.
typedef struct fgv_coyote {
    uint64_t id;
} fgv_coyote;

// The settings of a coyote tracker. Start from `fgv_coyote_config_init`.
typedef struct fgv_coyote_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // The rate of the caller's clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
    // Set by `config_init`.
    fgv_time units_per_second;
    // How long the grace period lasts after the contact is lost. Default: 100 ms.
    fgv_time window;
    // How long a polled "grounded" is ignored after the grace period is spent or revoked, unless a
    // "not grounded" comes first.
    // Default: 100 ms, and at least 2 units.
    fgv_time takeoff_guard;
    // How long a platform's velocity is remembered after it stops. Default: 100 ms.
    fgv_time velocity_linger;
    // How far past its window a press still counts as a near miss. Default: 200 ms.
    fgv_time near_miss_range;
    // Whether the grace period keeps running out during a freeze. 0 or 1. Default: 0.
    uint32_t runs_in_freeze;
    // How many events the trace keeps. 0 turns it off. At most 65536. Default: 0.
    uint32_t trace_capacity;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_coyote_config;

// Fills `config` with the defaults. `size` is `sizeof *config`. `units_per_second` is the rate of
// your clock: 60 for ticks at 60 Hz, 1000000 for microseconds.
fgv_status fgv_coyote_config_init(fgv_coyote_config *config,
                                  size_t size,
                                  fgv_time units_per_second);

// Makes a tracker. It is airborne, with no grace period.
fgv_status fgv_coyote_create(const fgv_coyote_config *config, fgv_coyote *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_coyote_destroy(fgv_coyote coyote);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_coyote_get_config(fgv_coyote coyote, fgv_coyote_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. A grace period that
// has begun follows the new window. The rate cannot change.
fgv_status fgv_coyote_configure(fgv_coyote coyote, const fgv_coyote_config *config);

// Makes the tracker as new, clock included. The config and the telemetry stay.
fgv_status fgv_coyote_reset(fgv_coyote coyote);

// Reports this tick's ground probe. Coyote time runs from the last tick reported true. Just after a
// take-off, true is ignored: see `takeoff_guard`.
fgv_status fgv_coyote_set_grounded(fgv_coyote coyote, bool grounded, fgv_time now);

// Reports a landing, for games that have events instead of a probe. It is always believed.
fgv_status fgv_coyote_on_landed(fgv_coyote coyote, fgv_time now);

// Reports leaving the ground. Coyote time runs from `now`, unless it was spent or revoked.
fgv_status fgv_coyote_on_left_ground(fgv_coyote coyote, fgv_time now);

// Reports the velocity of the platform underfoot, which the result will carry. A landing forgets
// the reports from before its own instant.
fgv_status fgv_coyote_set_platform_velocity(fgv_coyote coyote,
                                            float x,
                                            float y,
                                            float z,
                                            fgv_time now);

// Starts coyote time from `now` without a contact. It does nothing while grounded.
fgv_status fgv_coyote_grant(fgv_coyote coyote, fgv_time now);

// Leaves every contact with no coyote time, as from a spring or a knockback.
fgv_status fgv_coyote_revoke(fgv_coyote coyote, fgv_time now);

// What `fgv_coyote_try_consume` allowed.
typedef struct fgv_coyote_result {
    // The time since the contact was lost; 0 while it holds.
    fgv_time late_by;
    // 1 if the contact still held, so that no grace period was needed.
    uint32_t grounded;
    // The velocity of the platform, or zero.
    float platform_velocity[3];
    uint32_t reserved[2];
} fgv_coyote_result;

// Spends the contact or its grace period: `FGV_OK` if either held, and otherwise `FGV_NONE`.
// Spending counts as leaving the ground. `out` may be null.
fgv_status fgv_coyote_try_consume(fgv_coyote coyote, fgv_time now, fgv_coyote_result *out);

// A coyote tracker as of its last `now`, for displays.
typedef struct fgv_coyote_state {
    // Set by `get_state`.
    uint32_t struct_size;
    // 1 while on the ground.
    uint32_t grounded;
    // 1 while coyote time runs.
    uint32_t in_coyote;
    // 1 during a freeze.
    uint32_t frozen;
    // The last instant of coyote time, if `in_coyote`.
    fgv_time coyote_ends_at;
} fgv_coyote_state;

// Why the latest `fgv_coyote_try_consume` was refused. `size` is `sizeof *out`. It gives `FGV_NONE`
// if that was allowed or there was none, and changes nothing.
fgv_status fgv_coyote_explain(fgv_coyote coyote, fgv_why *out, size_t size);

// What `try_consume` would answer, without spending anything. `out` may be null.
fgv_status fgv_coyote_peek(fgv_coyote coyote, fgv_time now, fgv_coyote_result *out);

// Hit-stop: until `thaw_at` nothing is consumed and the windows are paused. The latest call sets
// the end, so a `thaw_at` of `now` thaws. On a clock of ticks, a call after the tick's
// `try_consume` pauses from the next tick. So does a call after the tick's probe.
fgv_status fgv_coyote_freeze_until(fgv_coyote coyote, fgv_time thaw_at, fgv_time now);

// Copies the state as of the last `now`. `size` is `sizeof *out`.
fgv_status fgv_coyote_get_state(fgv_coyote coyote, fgv_coyote_state *out, size_t size);

// Writes `why` to `text` as English, such as "The press came 2 ticks after coyote time." It is cut
// to fit `capacity` bytes, and always has a terminator.
fgv_status fgv_coyote_describe(fgv_coyote coyote, const fgv_why *why, char *text, size_t capacity);

// Keeps the latest calls from now on, and how each press ended, in `capacity` bytes that it takes
// now. That is at most 64 MiB, and at least twice what the settings and the state take. It drops
// what was kept before or leaves its playtest, and a `capacity` of 0 stops.
fgv_status fgv_coyote_start_capture(fgv_coyote coyote, size_t capacity);

// Starts a capture that `playtest` holds, and keeps when this object is destroyed. `label` is up to
// 255 bytes of UTF-8. Objects of one kind with the same label are shown as one.
fgv_status fgv_coyote_join_playtest(fgv_coyote coyote, fgv_playtest playtest, const char *label);

// Writes a whole `.fgvc` file to `bytes`, and its length to `size`. Ask for the length first with a
// `capacity` of 0. Capturing goes on. It is an error if none is running. An object in a playtest
// gives that playtest's file.
fgv_status fgv_coyote_save_capture(fgv_coyote coyote, void *bytes, size_t capacity, size_t *size);

// Writes the state to `bytes` and its length to `size`. The same events up to the same `now` give
// the same bytes on every platform. The config and the telemetry are not part of them.
fgv_status fgv_coyote_save(fgv_coyote coyote, void *bytes, size_t capacity, size_t *size);

// Returns to a saved state, clock included. `size` is the length that `save` gave, and `flags` is 0
// or `FGV_LOAD_REPLAY`. Any other bytes give `FGV_ERR_MALFORMED`.
fgv_status fgv_coyote_load(fgv_coyote coyote, const void *bytes, size_t size, uint32_t flags);

// The most bytes that `save` can need with the present settings.
fgv_status fgv_coyote_get_max_save_size(fgv_coyote coyote, size_t *out);

// A checksum of the state, to compare between machines.
fgv_status fgv_coyote_get_checksum(fgv_coyote coyote, uint64_t *out);

// A checksum of the settings that affect decisions, to compare between machines.
fgv_status fgv_coyote_get_config_checksum(fgv_coyote coyote, uint64_t *out);

// Copies the counters and histograms. `size` is `sizeof *out`.
fgv_status fgv_coyote_get_stats(fgv_coyote coyote, fgv_stats *out, size_t size);

// Zeroes the counters and histograms.
fgv_status fgv_coyote_reset_stats(fgv_coyote coyote);

// The smallest window that would have saved `share` (above 0, up to 1) of the late presses, near
// misses included. `FGV_NONE` until there is one.
fgv_status fgv_coyote_suggest_window(fgv_coyote coyote, double share, fgv_time *out);

// Moves up to `capacity` events out of the trace, oldest first, and writes how many to `count`. The
// rest stay. The trace is off until the config sets `trace_capacity`.
fgv_status fgv_coyote_take_trace(fgv_coyote coyote,
                                 fgv_trace_event *out,
                                 size_t capacity,
                                 size_t *count);

// =================================================================================================
// The input history: a player's inputs by frame, to replay, record and send
// =================================================================================================
//
// A frame is one step of your simulation. Frame numbers wrap around, and each is read as the
// nearest to the newest input. An input is one action's press, release or new values on one frame.
// You trim the frames that you no longer need, and the mark is the first frame that is left. A
// recording is a history saved as bytes, and the end is the last frame played.
//
//   once        fgv_history_config_init, fgv_history_create
//   each frame  fgv_history_add or fgv_history_add_inputs, for what changed
//               fgv_history_get_state or fgv_history_replay, to simulate the frame
//               fgv_history_encode, if there is a server to send a packet to
//   later       fgv_history_clear_until, for the frames that will not be replayed or sent again
//   at the end  fgv_history_destroy

// An input history. An id of 0 is null.
typedef struct fgv_history {
    uint64_t id;
} fgv_history;

// A history's settings. Start from `fgv_history_config_init`.
typedef struct fgv_history_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // How many inputs it holds, in memory that it takes at once. With 0 it grows as needed, up to
    // 16777216 inputs.
    // At most 16777216. Default: 0.
    uint32_t capacity;
    // Whether a full history evicts its oldest whole frames, instead of refusing the add. With no
    // `capacity`, it is then full at 1024 inputs.
    // 0 or 1. Default: 0.
    uint32_t evict;
    // The most bytes in a packet. 16 to 65536. Default: 1024.
    uint32_t packet_size;
    // The most frames in a packet. 1 to 1024. Default: 32.
    uint32_t packet_frames;
} fgv_history_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_history_config_init(fgv_history_config *config, size_t size);

// Makes an empty history. It takes 28 bytes an input, and at most 31 KiB more. One with a
// `capacity` takes all that now.
fgv_status fgv_history_create(const fgv_history_config *config, fgv_history *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_history_destroy(fgv_history history);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_history_get_config(fgv_history history, fgv_history_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. If the inputs no
// longer fit, it evicts or returns FGV_ERR_FULL, as the new settings say.
fgv_status fgv_history_configure(fgv_history history, const fgv_history_config *config);

// Forgets everything: inputs, what is held, the mark, the end and what was sent. The settings stay.
fgv_status fgv_history_clear(fgv_history history);

// The same as fgv_history_clear, under the name that every object has.
fgv_status fgv_history_reset(fgv_history history);

// ---- Inputs and their values, which the history, the gate and the client share

// What happened to an action.
//
// It went down. Each of these is one press.
#define FGV_PRESSED 1
// It is down, with no new press.
#define FGV_HELD 2
// It went up.
#define FGV_RELEASED 3
// It has new values and is not down, as with a stick or a mouse.
#define FGV_MOVED 4

// One event. The action stays down or up, with these values, until its next input.
typedef struct fgv_input {
    // The frame on which the player made it.
    uint32_t frame;
    // 0 to 255.
    uint16_t action;
    // FGV_PRESSED, FGV_HELD, FGV_RELEASED or FGV_MOVED.
    uint16_t state;
    // A stick, or a direction and a target's network id. See fgv_value_from_float.
    int32_t value[4];
    // 1 if a gate made it up, in place of inputs that were lost, or 0. Packets and recordings do
    // not hold this.
    uint32_t made_up;
} fgv_input;

// One action on one frame.
typedef struct fgv_action_state {
    // 1 if it is down after the frame's inputs, or 0.
    uint32_t down;
    // Its presses on this frame. A tap within the frame is one press, and not down.
    uint32_t presses;
    // Its releases on this frame.
    uint32_t releases;
    // The values of its latest input, on this frame or before. For FGV_KIND_DELTA they are the sum
    // of this frame's inputs.
    int32_t value[4];
    uint32_t reserved;
} fgv_action_state;

// Writes `number * scale` as an input value: rounded to the nearest integer, halves away from zero,
// and clamped to 32 bits. A scale of 127 turns a stick's -1 to 1 into -127 to 127. Both must be
// finite, and `scale` above 0.
fgv_status fgv_value_from_float(float number, float scale, int32_t *out);

// Writes `value / scale`. The client should simulate with this too, as the server has nothing else.
// `scale` must be finite and above 0.
fgv_status fgv_value_to_float(int32_t value, float scale, float *out);

// Returns `frame` as a time in ticks that does not wrap: the time nearest to `reference` whose low
// 32 bits are `frame`. Pass the previous result as `reference`. It stops at the ends of fgv_time.
fgv_time fgv_frame_to_time(uint32_t frame, fgv_time reference);

// ---- Adding, reading and trimming

// Adds an input whose values are zero, after the others of its frame. `state` is FGV_PRESSED,
// FGV_HELD, FGV_RELEASED or FGV_MOVED.
//
// FGV_ERR_STALE_FRAME: the frame was trimmed, evicted or sent. FGV_ERR_FULL: there is no room. An
// add never evicts its own frame or a later one. FGV_ERR_LIMIT: `action` is above 255, or the frame
// is 2^31 or more from another one held.
fgv_status fgv_history_add(fgv_history history, uint32_t frame, uint32_t action, uint32_t state);

// Adds all of `inputs`, with their values, or none. The errors are those of fgv_history_add.
fgv_status fgv_history_add_inputs(fgv_history history, const fgv_input *inputs, size_t count);

// Adds an input on `frame` that releases each button and centres each stick, unless it is
// FGV_KIND_ABSOLUTE. It is for a lost focus or an unplugged pad. It adds all or none, and the
// errors are those of fgv_history_add.
fgv_status fgv_history_release_all(fgv_history history, uint32_t frame);

// How a history or a gate treats an action on frames that have no input for it.
//
// It stays as it is until its next input, and a gate releases it when the client falls
// silent. A stick is of this kind too. It is every action's default.
#define FGV_KIND_BUTTON 0
// It stays as it is through silence, as an aim or a weapon slot does.
#define FGV_KIND_ABSOLUTE 1
// Its values on a frame are the sum of that frame's inputs, as a mouse's are. Sums wrap at
// 32 bits.
#define FGV_KIND_DELTA 2

// Sets the `kind` of `action`, an `FGV_KIND_*`, for every frame. Recordings and packets hold it.
fgv_status fgv_history_set_kind(fgv_history history, uint32_t action, uint32_t kind);

// Copies the inputs of `frame` and of all later frames to `out`, oldest first, and writes their
// number to `count`. A frame older than the oldest gives everything.
//
// FGV_HISTORY_LOST: the same, but eviction took some of the inputs asked for.
fgv_status fgv_history_since(fgv_history history,
                             uint32_t frame,
                             fgv_input *out,
                             size_t capacity,
                             size_t *count);

// Copies the inputs of `frame` alone, which may have none, to `out`, and writes their number to
// `count`. To replay a range, call this or fgv_history_get_state for each frame in turn: a call
// costs as much as the inputs between its frame and the one read before.
//
// FGV_HISTORY_LOST: the frame was trimmed or evicted, and `count` is 0.
fgv_status fgv_history_replay(fgv_history history,
                              uint32_t frame,
                              fgv_input *out,
                              size_t capacity,
                              size_t *count);

// Writes the state of `action` on `frame`. What trimmed frames left in force still counts.
//
// FGV_HISTORY_LOST: the frame was trimmed or evicted, and `out` has the oldest state known.
fgv_status fgv_history_get_state(fgv_history history,
                                 uint32_t frame,
                                 uint32_t action,
                                 fgv_action_state *out);

// Writes the earliest input in frame order. FGV_NONE: the history is empty.
fgv_status fgv_history_first(fgv_history history, fgv_input *out);

// Writes the latest input in frame order. FGV_NONE: the history is empty.
fgv_status fgv_history_last(fgv_history history, fgv_input *out);

// Writes how many inputs the history holds.
fgv_status fgv_history_size(fgv_history history, size_t *count);

// Trims the frames before `frame`, which then take no more input. This mark only advances: an
// earlier `frame` does nothing.
fgv_status fgv_history_clear_until(fgv_history history, uint32_t frame);

// ---- Recordings and packets

// Notes that the end is `frame`, which may be long after the last input.
fgv_status fgv_history_set_end(fgv_history history, uint32_t frame);

// Writes the end, or the last input's frame if that is later. FGV_NONE: no end was set or loaded.
fgv_status fgv_history_get_end(fgv_history history, uint32_t *out);

// Writes a recording to `bytes`, and its length to `size`. It holds the inputs, what was in force
// before them, the mark, the end and the actions' kinds. It is the same on every platform.
fgv_status fgv_history_save(fgv_history history, void *bytes, size_t capacity, size_t *size);

// Replaces the contents with a recording, after checking all of it. No frame counts as sent. Its
// actions get the kinds that they were recorded with.
//
// FGV_ERR_MALFORMED: the bytes are not a whole, intact recording. FGV_ERR_FULL: the history has a
// capacity, and the recording has more inputs.
fgv_status fgv_history_load(fgv_history history, const void *bytes, size_t size);

// Writes a packet of the frames `from` to `through` for fgv_gate_receive to `bytes`, and its length
// to `size`, and seals every frame up to `through` against further adds. Pass the frame after
// fgv_ack.received as `from`. Send one every frame or few, even with no new input.
//
// The packet holds the newest whole frames that are still in the history and that fit the config's
// `packet_size` and `packet_frames`. It always holds `through`, even if `from` is later.
//
// FGV_ERR_TOO_SMALL: nothing was sealed. A capacity of `packet_size` always suffices.
// FGV_ERR_STALE_FRAME: `through` was trimmed or evicted. FGV_ERR_LIMIT: the frame `through` alone
// is larger than `packet_size`.
fgv_status fgv_history_encode(fgv_history history,
                              uint32_t from,
                              uint32_t through,
                              void *bytes,
                              size_t capacity,
                              size_t *size);

// =================================================================================================
// Predictions: tells a client when the server disagrees, and which frames to simulate again
// =================================================================================================
//
// A prediction is the client's state after a frame, as bytes of yours. To reconcile is to compare
// it with the server's state for that frame, and the verdict says what to do.
//
//   once         fgv_predictions_config_init, fgv_predictions_create
//   each frame   simulate, then fgv_predictions_record
//   each update  fgv_predictions_reconcile; on FGV_VERDICT_REPLAY or FGV_VERDICT_ADOPT take the
//                server's state, then simulate and record the verdict's frames
//   at the end   fgv_predictions_destroy

// A client's predictions. An id of 0 is null.
typedef struct fgv_predictions {
    uint64_t id;
} fgv_predictions;

// The settings of predictions, which take `capacity` times the room for a state, at most 1 GiB.
// Start from `fgv_predictions_config_init`.
typedef struct fgv_predictions_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // How many frames are kept, which should cover a round trip. 1 to 65536. Default: 128.
    uint32_t capacity;
    // The room for one state that it takes at once. A larger state makes the room grow.
    // At least 1. Default: 256.
    uint32_t state_size;
} fgv_predictions_config;

// Fills `config` with the defaults. `size` is `sizeof *config`.
fgv_status fgv_predictions_config_init(fgv_predictions_config *config, size_t size);

// Makes an object with no predictions yet.
fgv_status fgv_predictions_create(const fgv_predictions_config *config, fgv_predictions *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_predictions_destroy(fgv_predictions predictions);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_predictions_get_config(fgv_predictions predictions,
                                      fgv_predictions_config *config,
                                      size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. It keeps the newest
// predictions that fit the capacity.
fgv_status fgv_predictions_configure(fgv_predictions predictions,
                                     const fgv_predictions_config *config);

// Forgets every prediction, and what was reconciled. The settings stay.
fgv_status fgv_predictions_reset(fgv_predictions predictions);

// Keeps `bytes` as the predicted state after simulating `frame`, in play and in replays alike.
// States are compared byte by byte, so they must have no padding and no pointers.
//
// FGV_ERR_LIMIT: `size` times the config's `capacity` is above 1 GiB. FGV_ERR_STALE_FRAME: this
// frame or a later one was already reconciled.
fgv_status fgv_predictions_record(fgv_predictions predictions,
                                  uint32_t frame,
                                  const void *bytes,
                                  size_t size);

// Copies the prediction for `frame` to `bytes`, and writes its length to `size`. FGV_NONE: there is
// none, or it awaits a replay.
fgv_status fgv_predictions_get(fgv_predictions predictions,
                               uint32_t frame,
                               void *bytes,
                               size_t capacity,
                               size_t *size);

// The prediction was right. Do nothing.
#define FGV_VERDICT_MATCH 1
// The prediction was wrong. Take the server's state, and replay `count` frames from `first`.
#define FGV_VERDICT_REPLAY 2
// There is no prediction for the frame. Take the server's state, and replay `count` frames from
// `first`. If `count` is 0 the server is ahead: go on from `first`.
#define FGV_VERDICT_ADOPT 3
// This frame or a later one was already reconciled. Do nothing.
#define FGV_VERDICT_OLD 4
// The frame awaits a replay, so nothing was compared. Offer it again afterwards, or drop it.
#define FGV_VERDICT_WAIT 5

// What to do with a state from the server.
typedef struct fgv_verdict {
    // One of FGV_VERDICT_*.
    uint32_t kind;
    // The frame after the server's.
    uint32_t first;
    // How many frames to simulate and record again, up to the frame recorded last. It may be 0,
    // and always is unless `kind` is FGV_VERDICT_REPLAY or FGV_VERDICT_ADOPT.
    uint32_t count;
    uint32_t reserved;
} fgv_verdict;

// Compares `bytes`, the server's state after `frame`, with the prediction, and writes what to do.
// States may come in any order and any number of times.
fgv_status fgv_predictions_reconcile(fgv_predictions predictions,
                                     uint32_t frame,
                                     const void *bytes,
                                     size_t size,
                                     fgv_verdict *out);

// fgv_predictions_reconcile for a game that compares fgv_predictions_get with the server's state by
// its own tolerance. `matches` is ignored if there is no prediction.
fgv_status fgv_predictions_resolve(fgv_predictions predictions,
                                   uint32_t frame,
                                   bool matches,
                                   fgv_verdict *out);

// =================================================================================================
// The gate: the server's end of one connection, which runs each press at most once
// =================================================================================================
//
// It takes the client's packets, however they are lost, repeated or reordered, and delivers one
// frame of inputs for each server frame. It also bounds what a client can make the server do. The
// client's lead is how many frames early its inputs arrive.
//
//   once         fgv_gate_config_init, fgv_gate_create, for each connection
//   each packet  fgv_gate_receive
//   each frame   fgv_gate_advance
//                fgv_gate_get_state or fgv_gate_get_inputs, to simulate the frame
//                fgv_gate_encode_update, to send the new state to the client
//   at the end   fgv_gate_destroy

// A gate. An id of 0 is null.
typedef struct fgv_gate {
    uint64_t id;
} fgv_gate;

// A gate's settings. Start from `fgv_gate_config_init`.
typedef struct fgv_gate_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // How many frames the server simulates in a second. 1 to 1000. Set by `config_init`.
    uint32_t frames_per_second;
    // The first frame that a new gate delivers. Only creation reads it. Default: 0.
    uint32_t first_frame;
    // Actions below this id are allowed. With all 256, the room for those above 32 is taken when
    // the first of them comes.
    // 1 to 256. Default: 256.
    uint32_t actions;
    // How many frames after its own a press may still run. It is 133 ms by default, or 8 frames if
    // that is more.
    // At most 1024.
    uint32_t max_late;
    // How many frames past the next one are kept. It is 200 ms by default, or 12 frames.
    // At most 1024.
    uint32_t max_ahead;
    // The most inputs taken from one frame of the client's. Past it, each action's value updates
    // are merged before any input is refused.
    // 1 to 1024. Default: 16.
    uint32_t max_inputs;
    // How many frames buttons stay held with nothing new from the client. It is half a second by
    // default, or 16 frames.
    uint32_t max_silence;
    // The lead that an acknowledgement's `adjustment` aims for, up to `max_ahead`. It is 33 ms by
    // default, or 2 frames.
    uint32_t target_lead;
    // The most bytes in a packet. A larger one is refused unread. 16 to 65536. Default: 65536.
    uint32_t max_packet_size;
    uint32_t reserved;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_gate_config;

// Fills `config` with the defaults. `size` is `sizeof *config`. `frames_per_second` is the server's
// rate.
fgv_status fgv_gate_config_init(fgv_gate_config *config, size_t size, uint32_t frames_per_second);

// Makes a gate that starts at the config's `first_frame`.
fgv_status fgv_gate_create(const fgv_gate_config *config, fgv_gate *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_gate_destroy(fgv_gate gate);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_gate_get_config(fgv_gate gate, fgv_gate_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. Frames that have
// already arrived are kept, and still run. The rate cannot change.
fgv_status fgv_gate_configure(fgv_gate gate, const fgv_gate_config *config);

// Starts again at `first_frame`, with nothing held and no counts. The settings, the allowed
// actions, the kinds and the ranges stay. A client joins again by itself, and what it sent before
// does nothing.
fgv_status fgv_gate_reset(fgv_gate gate, uint32_t first_frame);

// Allows or forbids `action`, which is below the config's `actions`, in the frames that arrive from
// now on. If it is held, it is released a few frames later.
fgv_status fgv_gate_set_allowed(fgv_gate gate, uint32_t action, bool allowed);

// Insists on the `kind` of `action`, an `FGV_KIND_*`, whatever the packets say. A client then
// follows it.
fgv_status fgv_gate_set_kind(fgv_gate gate, uint32_t action, uint32_t kind);

// Clamps value `index` (0 to 3) of `action` to `lowest` through `highest`, in the frames that
// arrive from now on. A release whose values are all 0 is left alone. It may allocate.
fgv_status fgv_gate_set_range(fgv_gate gate,
                              uint32_t action,
                              uint32_t index,
                              int32_t lowest,
                              int32_t highest);

// ---- Packets in, frames out

// Takes a packet from fgv_client_encode or fgv_history_encode. Packets may be lost, repeated and
// reordered. Frames and inputs that are refused are no error: fgv_gate_get_stats counts them by
// reason.
//
// FGV_NONE: no frame of it was both new and in time. FGV_ERR_MALFORMED, FGV_ERR_MISMATCH from
// another release, or FGV_ERR_LIMIT above the config's `max_packet_size`: only a counter changed.
fgv_status fgv_gate_receive(fgv_gate gate, const void *bytes, size_t size);

// Moves to the next frame, and writes its number to `frame`, which may be null. Call it once per
// server frame, whether or not packets came; then read the frame with fgv_gate_get_inputs or
// fgv_gate_get_state.
fgv_status fgv_gate_advance(fgv_gate gate, uint32_t *frame);

// Copies the inputs to run on the frame of the last fgv_gate_advance to `out`, and writes their
// number to `count`. There are at most `(max_late + 1) * max_inputs + 2 * actions`. After
// fgv_gate_configure, take the highest value that each of those settings has had.
//
// Inputs that came late are first, marked with their own frames. Where the client's inputs were
// lost or overtaken, the gate adds some that are `made_up`.
fgv_status fgv_gate_get_inputs(fgv_gate gate, fgv_input *out, size_t capacity, size_t *count);

// Writes the state of `action` on the frame of the last fgv_gate_advance, late presses included.
fgv_status fgv_gate_get_state(fgv_gate gate, uint32_t action, fgv_action_state *out);

// Writes whether the client's own inputs for the frame of the last fgv_gate_advance had not
// arrived. The states are then the newest that are known.
fgv_status fgv_gate_is_lost(fgv_gate gate, bool *out);

// Makes `frame` the next that fgv_gate_advance moves to, after the server has stalled. Presses more
// than `max_late` before it expire; what the client holds is kept.
//
// FGV_ERR_STALE_FRAME: `frame` was already delivered or skipped.
fgv_status fgv_gate_skip_to(fgv_gate gate, uint32_t frame);

// ---- What the gate tells the client and the server

// Writes an update for fgv_client_receive to `bytes`, and its length to `size`. `state` is the
// game's state after the last frame delivered, and a `state_size` of 0 sends none. An update is at
// most 400 bytes longer than its state, and usually about 30.
fgv_status fgv_gate_encode_update(fgv_gate gate,
                                  const void *state,
                                  size_t state_size,
                                  void *bytes,
                                  size_t capacity,
                                  size_t *size);

// What the server sends with its state to a client that is built from a history and predictions.
typedef struct fgv_ack {
    // No frame up to this one need be sent again: each has arrived or is past use.
    uint32_t received;
    // The last frame delivered or skipped. It decides what the client may trim.
    uint32_t simulated;
    // How many frames early the client's newest frame arrived: 0 is just in time, and a negative
    // lead is late. Refused frames count too. It is 0 until a packet comes.
    int32_t lead;
    // How many frames the client should gain (or lose, if negative) to reach the target lead,
    // going by the median of its last 7 leads within the last 30 frames; 0 with fewer than 3.
    // If packets come only every few frames, the target is higher by the frames between them.
    // After moving its clock by this, a client waits until `simulated` is 30 past the frame that
    // it moved to.
    int32_t adjustment;
    uint32_t reserved[2];
} fgv_ack;

// Writes the two acknowledgements and the clock advice, for the client.
fgv_status fgv_gate_get_ack(fgv_gate gate, fgv_ack *out);

// What a gate has seen. Those from `malformed_packets` to `refused_presses` count things that an
// honest client with matching settings never does. The others follow from the link and the clocks.
typedef struct fgv_gate_stats {
    // Set by fgv_gate_get_stats.
    uint32_t struct_size;
    uint32_t reserved;
    // Well-formed packets of this run.
    uint64_t packets;
    // Presses delivered.
    uint64_t presses;
    // Those of them that ran after their own frame.
    uint64_t late_presses;
    // Presses that arrived, but too late to run or in frames that were skipped.
    uint64_t expired_presses;
    // Frames delivered before the client's frame had arrived.
    uint64_t missing_frames;
    // Copies of frames that had already arrived.
    uint64_t repeated_frames;
    // Frames refused for lying more than `max_ahead` ahead.
    uint64_t early_frames;
    // Times that the client fell silent for more than `max_silence`.
    uint64_t silences;
    // Packets that could not be read, were from another release, or were above `max_packet_size`.
    uint64_t malformed_packets;
    // Frames refused for differing from their first version.
    uint64_t conflicting_frames;
    // Inputs refused for their action.
    uint64_t forbidden_inputs;
    // Inputs refused for passing `max_inputs`.
    uint64_t excess_inputs;
    // Inputs with a value that was clamped to its range.
    uint64_t clamped_inputs;
    // Presses refused for their action, or for passing `max_inputs`.
    uint64_t refused_presses;
    // Frames that fgv_gate_skip_to passed over.
    uint64_t skipped_frames;
    // Frames that had not arrived when it became too late for them. No press of theirs ran.
    uint64_t expired_frames;
    // Packets that were meant for an earlier run, or for another gate.
    uint64_t foreign_packets;
} fgv_gate_stats;

// Writes the counts since creation or the last reset. `size` is `sizeof *out`.
fgv_status fgv_gate_get_stats(fgv_gate gate, fgv_gate_stats *out, size_t size);

// =================================================================================================
// The client: the player's end of one connection, which predicts the game
// =================================================================================================
//
// Give it input, datagrams and the time. It gives back steps, each of which loads a state or
// simulates a frame, and packets for the server's gate. An update is the datagram that the gate
// sends back, and the first one joins. Every `now_us` is from one steady clock, in microseconds.
//
//   once         fgv_client_config_init, fgv_client_create
//   any time     fgv_client_set_button, fgv_client_set_values, fgv_client_set_absolute,
//                fgv_client_add_delta
//   each update  fgv_client_receive
//   each turn    fgv_client_next until FGV_NONE:
//                  FGV_STEP_LOAD      fgv_client_get_server_state
//                  FGV_STEP_SIMULATE  fgv_client_get_state, then fgv_client_record
//                fgv_client_encode, to send
//   at the end   fgv_client_destroy

// A client. An id of 0 is null.
typedef struct fgv_client {
    uint64_t id;
} fgv_client;

// A client's settings. Its predictions take `capacity` times the room for a state, at most 1 GiB.
// Start from `fgv_client_config_init`.
typedef struct fgv_client_config {
    // Set by `config_init`.
    uint32_t struct_size;
    // 0, or any `FGV_FLAG_*`.
    uint32_t flags;
    // How many frames the server simulates in a second. 1 to 1000. Set by `config_init`.
    uint32_t frames_per_second;
    // The room for one state that it takes at once. A larger state makes the room grow, and an
    // update may have one of up to 1 MiB or this size.
    // Default: 256.
    uint32_t state_size;
    // A packet is due every this many frames, or sooner if the gate's `max_ahead` is less than 4
    // above it.
    // 1 to 32. Default: 1.
    uint32_t send_interval;
    // How many frames pass between an input and the step that has it. Each is one frame fewer to
    // predict.
    // At most 32. Default: 0.
    uint32_t input_delay;
    // How many frames are kept to replay, which must cover a round trip. It is two seconds by
    // default, or 64 frames if that is more.
    // 64 to 65536.
    uint32_t capacity;
    // The most bytes in a packet. The gate's `max_packet_size` counts if it is lower.
    // 16 to 65536. Default: 1024.
    uint32_t packet_size;
    // Set by `config_init`. A config whose rate is changed after that is refused.
    fgv_time made_for;
} fgv_client_config;

// Fills `config` with the defaults. `size` is `sizeof *config`. `frames_per_second` is the server's
// rate.
fgv_status fgv_client_config_init(fgv_client_config *config,
                                  size_t size,
                                  uint32_t frames_per_second);

// Makes a client that waits for its first update.
fgv_status fgv_client_create(const fgv_client_config *config, fgv_client *out);

// Frees the object. Every copy of the handle gives `FGV_ERR_HANDLE` from then on.
fgv_status fgv_client_destroy(fgv_client client);

// Copies the present settings, to change and pass to `configure`. `size` is `sizeof *config`.
fgv_status fgv_client_get_config(fgv_client client, fgv_client_config *config, size_t size);

// Changes the settings while it runs. The flags stay as they were at creation. A change to any but
// `send_interval`, `input_delay` and `packet_size` is FGV_ERR_ARGUMENT.
fgv_status fgv_client_configure(fgv_client client, const fgv_client_config *config);

// Makes the client as new, for another connection. The settings stay.
fgv_status fgv_client_reset(fgv_client client);

// ---- Input, whenever it comes. The client picks its frame

// Gives a button's level. Only a change is a press or a release, and a tap between two frames is
// kept. FGV_ERR_FULL: it is a press, and 256 inputs already wait for a frame.
fgv_status fgv_client_set_button(fgv_client client, uint32_t action, bool down);

// Gives the four `values` of a stick. The last before a frame count. If the action is also a
// button, they are sent with its press and while it is down.
fgv_status fgv_client_set_values(fgv_client client, uint32_t action, const int32_t *values);

// Gives the four `values` of an aim or a weapon slot, which are FGV_KIND_ABSOLUTE.
// FGV_ERR_ARGUMENT: the action takes another call.
fgv_status fgv_client_set_absolute(fgv_client client, uint32_t action, const int32_t *values);

// Adds four `values` to those of the next frame, as a mouse does. The action is then
// FGV_KIND_DELTA. FGV_ERR_ARGUMENT: it takes another call.
fgv_status fgv_client_add_delta(fgv_client client, uint32_t action, const int32_t *values);

// Releases every button and centres every stick, for a lost focus or an unplugged pad. What is
// FGV_KIND_ABSOLUTE keeps its values.
fgv_status fgv_client_release_all(fgv_client client);

// ---- Updates in, packets out

// Takes an update from fgv_gate_encode_update. The first one joins, and so does the first after the
// gate has started again. Updates may be lost, repeated and reordered. None of these changes
// anything:
//
// FGV_NONE: an update for this frame or a later one has come, or it is of another run or gate.
// FGV_ERR_MALFORMED: it is damaged, cut short or no update. FGV_ERR_MISMATCH: the gate runs another
// release, or has another `frames_per_second`. FGV_ERR_LIMIT: its state is above 1 MiB and the
// config's `state_size`.
fgv_status fgv_client_receive(fgv_client client, const void *bytes, size_t size, int64_t now_us);

// Writes a packet for fgv_gate_receive to `bytes`, and its length to `size`. Call it after the
// steps, with room for the config's `packet_size`.
//
// FGV_NONE: no packet is due. FGV_ERR_LIMIT: one frame alone is above `packet_size`, or the gate's
// `max_packet_size`.
fgv_status fgv_client_encode(fgv_client client,
                             int64_t now_us,
                             void *bytes,
                             size_t capacity,
                             size_t *size);

// ---- Steps

// Take the server's state as the game's.
#define FGV_STEP_LOAD 1
// Simulate the frame, and then give its state to the client's `record`.
#define FGV_STEP_SIMULATE 2

// One thing for the game to do.
typedef struct fgv_step {
    // FGV_STEP_LOAD or FGV_STEP_SIMULATE.
    uint32_t kind;
    // The frame to simulate, or the one after which the server had its state.
    uint32_t frame;
    // 1 if the frame was simulated before with the same inputs, so that its sounds have played.
    uint32_t replay;
    uint32_t reserved[3];
} fgv_step;

// Writes the next step. Call it with the same `now_us` until FGV_NONE, which says that the game is
// up to date.
fgv_status fgv_client_next(fgv_client client, int64_t now_us, fgv_step *out);

// Writes the state of `action` on the frame to simulate.
fgv_status fgv_client_get_state(fgv_client client, uint32_t action, fgv_action_state *out);

// Copies the inputs of the frame to simulate to `out`, and writes their number to `count`. There
// are at most the gate's `max_inputs`, and at most 256.
fgv_status fgv_client_get_inputs(fgv_client client, fgv_input *out, size_t capacity, size_t *count);

// Keeps `state` as the prediction after the frame that the step simulated. States are compared byte
// by byte, so they must have no padding and no pointers. If no update has a state, leave this call
// out.
//
// FGV_ERR_ARGUMENT: the step is not FGV_STEP_SIMULATE. FGV_ERR_LIMIT: `size` times the config's
// `capacity` is above 1 GiB.
fgv_status fgv_client_record(fgv_client client, const void *state, size_t size);

// Copies the state to load to `bytes`, and writes its length to `size`. Outside FGV_STEP_LOAD it is
// the last state that the client compared. FGV_NONE: there has been none.
fgv_status fgv_client_get_server_state(fgv_client client,
                                       void *bytes,
                                       size_t capacity,
                                       size_t *size);

// During FGV_STEP_LOAD, copies the state that was recorded for its frame to `bytes`, and writes its
// length to `size`. FGV_NONE: there is none, or the step is another.
fgv_status fgv_client_get_prediction(fgv_client client, void *bytes, size_t capacity, size_t *size);

// Calls off FGV_STEP_LOAD and its replay, because the prediction is near enough to the server's
// state by your own measure. FGV_ERR_ARGUMENT: fgv_client_get_prediction has none.
fgv_status fgv_client_keep_prediction(fgv_client client);

// ---- What became of each press

// A client's counts. `presses` is the sum of the next three and of those that are still under way.
typedef struct fgv_client_stats {
    // Set by fgv_client_get_stats.
    uint32_t struct_size;
    uint32_t reserved;
    // Presses that the client took from the game.
    uint64_t presses;
    // Those that the server ran on their own frame.
    uint64_t on_time_presses;
    // Those that it ran on a later frame.
    uint64_t late_presses;
    // Those that it will never run: the sum of the next three.
    uint64_t lost_presses;
    // Lost presses that never arrived, or were under way when the gate started again. One that
    // arrives after all moves to another cause.
    uint64_t missing_presses;
    // Lost presses that arrived too late.
    uint64_t expired_presses;
    // Lost presses that the gate refused, for their action or for passing its `max_inputs`.
    uint64_t refused_presses;
    // Inputs of any sort that the gate refused, such as a stick's.
    uint64_t refused_inputs;
    // Times that the server's state replaced a prediction.
    uint64_t corrections;
    // The smoothed time from sending a packet to hearing of it, in microseconds. It includes the
    // wait for the server's next frame, and is 0 until it is known.
    int64_t round_trip_us;
} fgv_client_stats;

// Writes the counts since creation or the last reset. `size` is `sizeof *out`.
fgv_status fgv_client_get_stats(fgv_client client, fgv_client_stats *out, size_t size);

// ---- A simulation that both ends share
//
// A source is the `id` of a history, a gate or a client. A history gives its frame `frame`. A gate
// gives that of the last fgv_gate_advance and a client that of its step, whatever `frame` is.

// Records the presses and releases of `action` in one frame, as `fgv_jump_request` and
// `fgv_jump_release` do. A button that a gate says is held again after a silence is no press.
fgv_status fgv_jump_feed_frame(fgv_jump jump,
                               uint64_t source,
                               uint32_t frame,
                               uint32_t action,
                               fgv_time at);

// `fgv_intents_feed` for one frame. Call it on every frame. Actions 0 to 31 are the sample's bits,
// the controls' `stick_action` is its stick, and other actions are passed over.
//
// Inputs that came late are read with the timing that they were played with. What a gate has made
// up finishes no pattern, and only FGV_PRESSED is a press.
fgv_status fgv_intents_feed_frame(fgv_intents intents,
                                  uint64_t source,
                                  uint32_t frame,
                                  bool facing_left,
                                  fgv_time now,
                                  uint32_t *direction);

// `fgv_intents_feed_frame` for inputs from anywhere, whose newest frame is taken for the present.
// What has no input stays as it was. It cannot tell that a gate waits for frames, so a hold or a
// chord that spans a gap may be read otherwise than it was played.
fgv_status fgv_intents_feed_inputs(fgv_intents intents,
                                   const fgv_input *inputs,
                                   size_t count,
                                   bool facing_left,
                                   fgv_time now,
                                   uint32_t *direction);

// Writes `own`, which is your state, and the snapshots of a jump and an intent buffer to `bytes`,
// and their length to `size`. Either handle may be null.
fgv_status fgv_save_player(const void *own,
                           size_t own_size,
                           fgv_jump jump,
                           fgv_intents intents,
                           void *bytes,
                           size_t capacity,
                           size_t *size);

// Returns `own`, a jump and an intent buffer to what `fgv_save_player` wrote. It changes all of
// them or none. `flags` is 0 or `FGV_LOAD_REPLAY`. FGV_ERR_MALFORMED: the bytes are damaged, or
// were saved with other objects or another `own_size`.
fgv_status fgv_load_player(void *own,
                           size_t own_size,
                           fgv_jump jump,
                           fgv_intents intents,
                           const void *bytes,
                           size_t size,
                           uint32_t flags);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // FORGIVE_H
