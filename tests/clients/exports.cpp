// Misuses every function of forgive.h. The suite fails if one of them prints no line here.
#include "arguments.hpp"

namespace {

using Arguments = std::vector<Argument> (*)(const World &);

// What the good call writes and leaves behind, with or without the refused calls before it.
// `clean_up` takes the last argument, if that is a new handle.
Bytes outcome(const Export &tested, Arguments arguments, void (*clean_up)(Value &), uint32_t flags,
              bool misuse) {
    const World world(flags);
    const std::vector<Argument> described = arguments(world);
    if (misuse)
        try_each_fault(world, tested, described);
    std::vector<Value> values = accepted(tested, described);
    if (clean_up) {
        clean_up(values.back());
        values.pop_back();
    }
    Bytes seen = strstr(tested.name, "_destroy") ? Bytes() : world.observe();
    // An update has its run, which differs from one gate to the next.
    if (strstr(tested.name, "_encode_update"))
        values[3].memory.clear();
    for (const Value &value : values)
        seen.insert(seen.end(), value.memory.begin(), value.memory.end());
    return seen;
}

void test(const Export &tested, Arguments arguments, void (*clean_up)(Value &) = nullptr) {
    // Only a config shows whether its object has a lock.
    const bool shows_flags = strstr(tested.name, "_get_config");
    for (const uint32_t flags : {0u, uint32_t{FGV_FLAG_NO_LOCK}}) {
        const Bytes undisturbed =
            outcome(tested, arguments, clean_up, shows_flags ? flags : 0, false);
        tested.expect(outcome(tested, arguments, clean_up, flags, true) == undisturbed,
                      "a refused call changed what the next one did");
    }
    printf("test %s ... ok\n", tested.name);
}

#define ARGUMENTS(...)                                                                             \
    []([[maybe_unused]] const World &world) { return std::vector<Argument>{__VA_ARGS__}; }
#define FUNCTION(name, ...) test({#name, name}, ARGUMENTS(__VA_ARGS__))
#define SELF(kind) handle(world, world.kind.id, #kind)
#define METHOD(kind, name, ...) FUNCTION(fgv_##kind##_##name, SELF(kind), __VA_ARGS__)
#define BARE_METHOD(kind, name) FUNCTION(fgv_##kind##_##name, SELF(kind))
#define CONFIG(kind) out<fgv_##kind##_config>("config"), size_of<fgv_##kind##_config>()
#define SIZED(type) out<type>(), size_of<type>()
#define LIST(type) out_array<type>(), capacity("out"), out<size_t>("count")
#define PARTIAL_LIST(type) out_array<type>(), length(room, "out"), out<size_t>("count")
#define OUT_BYTES out_bytes(), capacity("bytes"), out<size_t>("size")
#define IN_BYTES(bytes) formatted(bytes), formatted_size(bytes)
#define STATE pointer(Bytes(4, 7), "bytes"), length(4, "bytes")

#define OBJECT(kind)                                                                               \
    test({"fgv_" #kind "_create", fgv_##kind##_create},                                            \
         ARGUMENTS(kind##_config(), out<fgv_##kind>()),                                            \
         [](Value &made) { CHECK_OK(fgv_##kind##_destroy(*made.as<fgv_##kind *>())); });           \
    BARE_METHOD(kind, destroy);                                                                    \
    METHOD(kind, get_config, CONFIG(kind));                                                        \
    METHOD(kind, configure, kind##_config())

#define TIMED(kind)                                                                                \
    OBJECT(kind);                                                                                  \
    FUNCTION(fgv_##kind##_config_init, CONFIG(kind), rate());                                      \
    BARE_METHOD(kind, reset);                                                                      \
    METHOD(kind, freeze_until, any(20), now());                                                    \
    METHOD(kind, save, OUT_BYTES);                                                                 \
    METHOD(kind, load, IN_BYTES(bytes_from(fgv_##kind##_save, world.kind)),                        \
           between(0, FGV_LOAD_REPLAY, "flags"));                                                  \
    METHOD(kind, get_max_save_size, out<size_t>());                                                \
    METHOD(kind, get_checksum, out<uint64_t>());                                                   \
    METHOD(kind, get_config_checksum, out<uint64_t>());                                            \
    METHOD(kind, get_stats, SIZED(fgv_stats));                                                     \
    METHOD(kind, describe, why(), pointer(Bytes(room, 0xAB), "text"),                              \
           length(room, "text").refuses({0}, invalid, "capacity"));                                \
    METHOD(kind, start_capture, capture_capacity());                                               \
    METHOD(kind, join_playtest, SELF(playtest), label("label"));                                   \
    METHOD(kind, save_capture, OUT_BYTES);                                                         \
    BARE_METHOD(kind, reset_stats);                                                                \
    METHOD(kind, take_trace, PARTIAL_LIST(fgv_trace_event))

#define GROUND(kind)                                                                               \
    TIMED(kind);                                                                                   \
    METHOD(kind, set_grounded, boolean("grounded"), now());                                        \
    METHOD(kind, on_landed, now());                                                                \
    METHOD(kind, on_left_ground, now());                                                           \
    METHOD(kind, set_platform_velocity, finite("velocity"), finite("velocity"),                    \
           finite("velocity"), now());                                                             \
    METHOD(kind, grant, now());                                                                    \
    METHOD(kind, revoke, now());                                                                   \
    METHOD(kind, try_consume, now(), null());                                                      \
    METHOD(kind, peek, now(), null());                                                             \
    METHOD(kind, get_state, SIZED(fgv_##kind##_state))

void jump() {
    GROUND(jump);
    METHOD(jump, explain, SIZED(fgv_why));
    METHOD(jump, keep_losses, any(8).refuses({1025}, FGV_ERR_LIMIT, "capacity"));
    test({"fgv_jump_take_loss", fgv_jump_take_loss}, [](const World &world) {
        CHECK_OK(fgv_jump_keep_losses(world.jump, 1));
        CHECK_OK(fgv_jump_request(world.jump, World::now));
        CHECK_OK(fgv_jump_clear(world.jump, FGV_REASON_GAME, World::now));
        return std::vector<Argument>{SELF(jump), SIZED(fgv_why)};
    });
    METHOD(jump, request, any(INT64_MIN));
    METHOD(jump, release, any(INT64_MAX));
    METHOD(jump, set_button, boolean("down"), any(World::now));
    METHOD(jump, set_wall, any(-1), now());
    METHOD(jump, set_blocked, boolean("blocked"), now());
    METHOD(jump, set_ignoring, boolean("ignoring"), now());
    METHOD(jump, set_landing_soon, boolean("landing_soon"), now());
    METHOD(jump, set_air_jumps, any(FGV_UNLIMITED));
    METHOD(jump, set_wall_jumps, any(0));
    METHOD(jump, step, jump_input(), now(), null());
    METHOD(jump, clear, reason(), now());
    METHOD(jump, suggest_window, between(FGV_WINDOW_BUFFER, FGV_WINDOW_COYOTE, "window"), share(),
           out<fgv_time>());
}

void coyote() {
    GROUND(coyote);
    METHOD(coyote, explain, SIZED(fgv_why));
    METHOD(coyote, suggest_window, share(), out<fgv_time>());
}

void intents() {
    TIMED(intents);
    FUNCTION(fgv_action_config_init, CONFIG(action), rate());
    FUNCTION(fgv_queue_config_init, CONFIG(queue));
    METHOD(intents, define, action(), action_config());
    METHOD(intents, define_queue,
           any(1).refuses({0}, invalid, "queue").refuses({256}, FGV_ERR_LIMIT, "queue"),
           queue_config());
    METHOD(intents, get_action_config, known_action(), CONFIG(action));
    METHOD(intents, get_queue_config,
           any(2).refuses({1}, invalid, "queue").refuses({256}, FGV_ERR_LIMIT, "queue"),
           CONFIG(queue));
    METHOD(intents, request, known_action(), payload(nullptr), any(World::now));
    METHOD(intents, release, known_action(), any(World::now));
    METHOD(intents, set_aim, payload("payload"));
    METHOD(intents, set_tags, any(-1), boolean("on"), now());
    METHOD(intents, set_tags_until, any(-1), any(INT64_MAX), now());
    METHOD(intents, get_tags, out<uint64_t>());
    test({"fgv_intents_get_tag_time_left", fgv_intents_get_tag_time_left}, [](const World &world) {
        CHECK_OK(fgv_intents_set_tags_until(world.intents, 1, World::now + 5, World::now));
        return std::vector<Argument>{SELF(intents), any(0).refuses({64}, FGV_ERR_LIMIT, "bit"),
                                     out<fgv_time>()};
    });
    METHOD(intents, try_consume, known_action(), now(), null());
    METHOD(intents, try_consume_next, now(), out<fgv_intent>());
    METHOD(intents, ready, now(), PARTIAL_LIST(fgv_intent));
    METHOD(intents, ready_for,
           any(FGV_ANY_ACTION)
               .refuses({256}, FGV_ERR_LIMIT, "action")
               .refuses({255}, invalid, "action"),
           listed_intent(), now(), PARTIAL_LIST(fgv_intent));
    METHOD(intents, begin, any(World::waiting_id), now(), null());
    METHOD(intents, commit, any(World::begun_id));
    METHOD(intents, abort, any(World::begun_id));
    METHOD(intents, next_change, out<fgv_time>());
    METHOD(intents, get_pending, LIST(fgv_intent));
    METHOD(intents, explain, known_action(), SIZED(fgv_why));
    METHOD(intents, keep_losses, any(8).refuses({1025}, FGV_ERR_LIMIT, "capacity"));
    test({"fgv_intents_take_loss", fgv_intents_take_loss}, [](const World &world) {
        CHECK_OK(fgv_intents_keep_losses(world.intents, 1));
        CHECK_OK(fgv_intents_clear(world.intents, FGV_REASON_GAME, World::now));
        return std::vector<Argument>{SELF(intents), out<uint32_t>("action"), SIZED(fgv_why)};
    });
    METHOD(intents, name_action, action(), label());
    METHOD(intents, name_tag, any(63).refuses({64}, FGV_ERR_LIMIT, "bit"), label());
    METHOD(intents, cancel, known_action(), reason(), now());
    METHOD(intents, clear, reason(), now());
    METHOD(intents, suggest_window, share(), out<fgv_time>());
}

void patterns() {
    FUNCTION(fgv_controls_config_init, CONFIG(controls), rate());
    METHOD(intents, set_controls, controls_config());
    METHOD(intents, get_controls, CONFIG(controls));
    METHOD(intents, name_buttons, button_name(),
           any(3).refuses({0}, invalid, "buttons").refuses({FGV_KEY_UP}, invalid, "buttons"));
    METHOD(intents, bind, action(), pattern(), null());
    METHOD(intents, unbind, known_action());
    METHOD(intents, share_button, known_action(), any(1).refuses({28}, FGV_ERR_LIMIT, "button"));
    METHOD(intents, get_pattern, action(), any(0), pointer(Bytes(room, 0xAB), "text"),
           length(room, "text").refuses({0}, invalid, "capacity"));
    METHOD(intents, get_action_name, action(), pointer(Bytes(room, 0xAB), "text"),
           length(room, "text").refuses({0}, invalid, "capacity"));
    METHOD(intents, get_tag_name, any(63), pointer(Bytes(room, 0xAB), "text"),
           length(room, "text").refuses({0}, invalid, "capacity"));
    METHOD(intents, get_pattern_controls, out<uint32_t>());
    METHOD(intents, feed, sample(), now(), null());
    METHOD(intents, feed_inputs, two_inputs(), length(2, "inputs"), boolean("facing_left"), now(),
           null());
    METHOD(intents, explain_pattern, known_action(), between(0, 0, "index"), SIZED(fgv_why));
}

// Action 0 is then running, on cooldown, and has a cancel.
void start_a_move(const World &world) {
    fgv_action_config move = defaults(fgv_action_config_init);
    move.length = move.cooldown = 9;
    CHECK_OK(fgv_intents_define(world.intents, 0, &move));
    CHECK_OK(fgv_intents_add_cancel(world.intents, 0, 0, 2, FGV_MOVE_END, 0));
    CHECK_OK(fgv_intents_commit(world.intents, World::begun_id));
}

#define IN_A_MOVE(name, ...)                                                                       \
    test({"fgv_intents_" #name, fgv_intents_##name}, [](const World &world) {                      \
        start_a_move(world);                                                                       \
        return std::vector<Argument>{SELF(intents), __VA_ARGS__};                                  \
    })

void moves() {
    IN_A_MOVE(add_cancel, known_action(), known_action(),
              any(3).refuses(integer(-1), invalid, "start"), any(12).refuses({3}, invalid, "end"),
              any(1));
    IN_A_MOVE(get_cancel, known_action(), any(0), out<fgv_cancel>());
    IN_A_MOVE(get_move, out<fgv_move>());
    IN_A_MOVE(get_cooldown_left, known_action(), out<fgv_time>());
    METHOD(intents, remove_cancels, known_action());
    METHOD(intents, end_move, now());
}

void rules_file() {
    METHOD(jump, load_rules, rules(), rules_size());
    METHOD(intents, load_rules, rules(), rules_size());
    METHOD(intents, find_action, known_name(), out<uint32_t>("action"));
    METHOD(intents, find_tag, known_name(), out<uint32_t>("bit"));
    METHOD(intents, find_buttons, known_name(), out<uint32_t>("mask"));
}

void history() {
    OBJECT(history);
    FUNCTION(fgv_history_config_init, CONFIG(history));
    METHOD(history, add, any(5).refuses({0}, FGV_ERR_STALE_FRAME, "frame"), action(),
           between(FGV_PRESSED, FGV_MOVED, "state"));
    METHOD(history, add_inputs,
           two_inputs().refuses({0, 0, inputs_on_frames(5, 0)}, FGV_ERR_STALE_FRAME, "frame"),
           length(2, "inputs"));
    METHOD(history, release_all, any(5).refuses({0}, FGV_ERR_STALE_FRAME, "frame"));
    METHOD(history, set_kind, action(), kind());
    METHOD(history, since, any(0), LIST(fgv_input));
    METHOD(history, replay, any(0), LIST(fgv_input));
    METHOD(history, get_state, any(0), action(), out<fgv_action_state>());
    METHOD(history, clear_until, any(1));
    METHOD(history, first, out<fgv_input>());
    METHOD(history, last, out<fgv_input>());
    METHOD(history, size, out<size_t>("count"));
    BARE_METHOD(history, clear);
    BARE_METHOD(history, reset);
    METHOD(history, set_end, any(9));
    METHOD(history, get_end, out<uint32_t>());
    METHOD(history, save, OUT_BYTES);
    METHOD(history, load, IN_BYTES(bytes_from(fgv_history_save, world.history)));
    METHOD(history, encode, any(0), any(2), OUT_BYTES);
    FUNCTION(fgv_value_from_float, finite("number"), positive("scale"), out<int32_t>());
    FUNCTION(fgv_value_to_float, any(INT32_MIN), positive("scale"), out<float>());
}

void playtest() {
    OBJECT(playtest);
    FUNCTION(fgv_playtest_config_init, CONFIG(playtest));
    METHOD(playtest, note, label("text", 1024));
    METHOD(playtest, note_press, label("action"), label("text", 1024));
    METHOD(playtest, save_capture, OUT_BYTES);
}

void predictions() {
    OBJECT(predictions);
    FUNCTION(fgv_predictions_config_init, CONFIG(predictions));
    BARE_METHOD(predictions, reset);
    METHOD(predictions, record, any(3), STATE);
    METHOD(predictions, get, any(1), OUT_BYTES);
    METHOD(predictions, reconcile, any(1), STATE, out<fgv_verdict>());
    METHOD(predictions, resolve, any(1), boolean("matches"), out<fgv_verdict>());
}

void gate() {
    OBJECT(gate);
    FUNCTION(fgv_gate_config_init, CONFIG(gate),
             any(60).refuses({0}, invalid, "frames_per_second"));
    METHOD(gate, reset, any(7));
    METHOD(gate, set_allowed, known_action(), boolean("allowed"));
    METHOD(gate, set_range, known_action(), between(0, 3, "index"),
           any(-5).refuses({6}, invalid, "lowest"), any(5));
    METHOD(gate, receive, IN_BYTES(world.packet()));
    METHOD(gate, advance, null());
    METHOD(gate, get_inputs, LIST(fgv_input));
    METHOD(gate, get_state, action(), out<fgv_action_state>());
    METHOD(gate, skip_to, any(9).refuses({0}, FGV_ERR_STALE_FRAME, "frame"));
    METHOD(gate, get_ack, out<fgv_ack>());
    METHOD(gate, get_stats, SIZED(fgv_gate_stats));
    METHOD(gate, set_kind, known_action(), kind());
    METHOD(gate, is_lost, out<bool>());
    METHOD(gate, encode_update, pointer(Bytes(4, 7), "state"), length(4, "state"), OUT_BYTES);
}

void client() {
    OBJECT(client);
    FUNCTION(fgv_client_config_init, CONFIG(client),
             any(60).refuses({0}, invalid, "frames_per_second"));
    BARE_METHOD(client, reset);
    METHOD(client, set_button, action(), boolean("down"));
    METHOD(client, set_values, action(), values());
    METHOD(client, add_delta,
           any(7).refuses({0}, invalid, "action").refuses({256}, FGV_ERR_LIMIT, "action"),
           values());
    METHOD(client, set_absolute,
           any(7).refuses({0}, invalid, "action").refuses({256}, FGV_ERR_LIMIT, "action"),
           values());
    BARE_METHOD(client, release_all);
    METHOD(client, receive, IN_BYTES(World::update()), any(5));
    METHOD(client, encode, any(5), OUT_BYTES);
    METHOD(client, next, any(50000), out<fgv_step>());
    METHOD(client, get_state, action(), out<fgv_action_state>());
    METHOD(client, get_inputs, LIST(fgv_input));
    METHOD(client, record, pointer(Bytes(257, 7), "state"), length(257, "state"));
    METHOD(client, get_server_state, OUT_BYTES);
    METHOD(client, get_stats, SIZED(fgv_client_stats));
    FUNCTION(fgv_client_get_prediction, handle(world, world.loading.id, "client"), OUT_BYTES);
    FUNCTION(fgv_client_keep_prediction,
             handle(world, world.loading.id, "client").refuses({world.client.id}, invalid, "step"));
}

void simulation() {
    METHOD(jump, feed_frame, source(world), any(0), action(), any(World::now));
    METHOD(intents, feed_frame, source(world), any(0), boolean("facing_left"), now(), null());
    FUNCTION(fgv_save_player, pointer(Bytes(3, 7), "own"), length(3, "own"), optional(SELF(jump)),
             optional(SELF(intents)), OUT_BYTES);
    FUNCTION(fgv_load_player, pointer(Bytes(4, 7), "own"),
             length(3, "own").refuses({4}, FGV_ERR_MALFORMED, "size"),
             optional(SELF(jump)).refuses({0}, FGV_ERR_MALFORMED, "other objects"),
             optional(SELF(intents)), IN_BYTES(world.player()),
             between(0, FGV_LOAD_REPLAY, "flags"));
}

// The functions that return no status.
namespace test_of {

void fgv_version() {
    CHECK(::fgv_version() == FGV_VERSION);
}

void fgv_status_text() {
    const std::string unknown = ::fgv_status_text(INT32_MIN);
    CHECK(!unknown.empty() && unknown == ::fgv_status_text(INT32_MAX));
    for (fgv_status status = FGV_ERR_MISMATCH; status <= FGV_HISTORY_LOST; ++status)
        CHECK(unknown != ::fgv_status_text(status));
}

void fgv_cause_text() {
    const std::string unknown = ::fgv_cause_text(0);
    CHECK(!unknown.empty() && unknown == ::fgv_cause_text(UINT32_MAX));
    for (uint32_t cause = FGV_CAUSE_BLOCKED; cause <= FGV_CAUSE_SPENT; ++cause) {
        const bool is_unused = cause > FGV_CAUSE_UNDONE && cause < FGV_CAUSE_MATCHED;
        CHECK((unknown == ::fgv_cause_text(cause)) == is_unused);
    }
}

void fgv_frame_to_time() {
    CHECK(::fgv_frame_to_time(1, UINT32_MAX) == int64_t{UINT32_MAX} + 2);
    CHECK(::fgv_frame_to_time(5, INT64_MAX) == INT64_MAX);
    CHECK(::fgv_frame_to_time(UINT32_MAX, INT64_MIN) == INT64_MIN);
}

void fgv_seconds() {
    CHECK(::fgv_seconds(0.7, 60) == 42 && ::fgv_seconds(-1.5, 1000000) == -1500000);
    for (const double bad : {double{not_a_number}, double{infinite}, 1e300})
        CHECK(::fgv_seconds(bad, 60) == INT64_MIN);
    CHECK(::fgv_seconds(1, 0) == INT64_MIN);
}

void fgv_last_error() {
    const World world(0);
    const std::string whole = "fgv_jump_get_checksum: out is null";
    CHECK(fgv_jump_get_checksum(world.jump, nullptr) == FGV_ERR_NULL);
    // Neither a success nor a size query replaces the message.
    size_t size = 0;
    CHECK_OK(fgv_jump_reset(world.jump));
    CHECK(fgv_jump_save(world.jump, nullptr, 0, &size) == FGV_ERR_TOO_SMALL);
    for (const size_t capacity : {size_t{1}, size_t{9}, whole.size() + 1}) {
        std::vector<char> text(capacity, 'x');
        CHECK(::fgv_last_error(text.data(), capacity) == whole.size());
        CHECK(text.data() == whole.substr(0, capacity - 1));
    }
    CHECK(::fgv_last_error(nullptr, 9) == whole.size());
}

void fgv_set_error_hook() {
    const World world(0);
    static int calls = 0;
    // It calls the very object that failed, so it would hang under that object's lock.
    ::fgv_set_error_hook(
        [](fgv_status, const char *, void *user) {
            ++calls;
            CHECK(fgv_jump_on_landed(*static_cast<fgv_jump *>(user), 0) == FGV_ERR_TIME_REVERSED);
        },
        const_cast<fgv_jump *>(&world.jump));
    CHECK(fgv_jump_on_landed(world.jump, 0) == FGV_ERR_TIME_REVERSED && calls == 1);
    size_t size = 0;
    CHECK(fgv_jump_save(world.jump, nullptr, 0, &size) == FGV_ERR_TOO_SMALL && size > 0);
    CHECK(fgv_intents_commit(world.intents, 99) == FGV_NONE);
    ::fgv_set_error_hook(nullptr, nullptr);
    CHECK(fgv_jump_reset({}) == FGV_ERR_HANDLE && calls == 1);
}

void all() {
    RUN(fgv_version);
    RUN(fgv_status_text);
    RUN(fgv_cause_text);
    RUN(fgv_frame_to_time);
    RUN(fgv_seconds);
    RUN(fgv_last_error);
    RUN(fgv_set_error_hook);
}

} // namespace test_of
} // namespace

int main() {
    jump();
    coyote();
    intents();
    patterns(), moves(), rules_file();
    history();
    playtest();
    predictions();
    gate();
    client();
    simulation();
    test_of::all();
}
