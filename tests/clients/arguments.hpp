// Each kind of argument that forgive.h has: a good value, and the bad ones with their statuses.
#pragma once

#include "probe.hpp"

#include <algorithm>
#include <limits>

constexpr fgv_status invalid = FGV_ERR_ARGUMENT;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();

inline Value integer(int64_t number) {
    return {static_cast<uint64_t>(number)};
}

// A number of which every value is valid.
inline Argument any(int64_t number) {
    return {integer(number)};
}

inline Argument handle(const World &world, uint64_t id, const char *name) {
    std::vector<uint64_t> bad = world.stale;
    bad.insert(bad.end(), {0, 1, UINT64_MAX, reinterpret_cast<uintptr_t>(&world), world.jump.id,
                           world.intents.id, world.coyote.id, world.history.id,
                           world.predictions.id, world.gate.id, world.playtest.id});
    for (int bit = 0; bit < 64; ++bit)
        bad.push_back(id ^ uint64_t{1} << bit);
    Argument argument{{id}};
    for (const uint64_t other : bad)
        if (other != id && other != world.client.id && other != world.loading.id)
            argument.faults.push_back({{other}, FGV_ERR_HANDLE, name});
    if (id != world.client.id && id != world.loading.id)
        argument.faults.push_back({{world.client.id}, FGV_ERR_HANDLE, name});
    return argument;
}

inline Argument now() {
    return any(World::now + 1)
        .refuses(integer(World::now - 1), FGV_ERR_TIME_REVERSED, "now")
        .refuses(integer(INT64_MIN), FGV_ERR_TIME_REVERSED, "now");
}

// An enum, or another number that is valid from `first` to `last`.
inline Argument between(int64_t first, int64_t last, const char *name) {
    return any(first)
        .refuses(integer(first - 1), invalid, name)
        .refuses(integer(last + 1), invalid, name)
        .refuses(integer(-1), invalid, name);
}

inline Argument boolean(const char *name) {
    return between(0, 1, name);
}

inline Argument reason() {
    return between(FGV_REASON_GAME, FGV_REASON_NO_MATCH, "reason");
}

inline Argument rate() {
    return any(60)
        .refuses(integer(0), invalid, "units_per_second")
        .refuses(integer(-60), invalid, "units_per_second");
}

inline Argument action() {
    return any(0)
        .refuses(integer(256), FGV_ERR_LIMIT, "action")
        .refuses(integer(-1), FGV_ERR_LIMIT, "action");
}

// An action that the object must already know.
inline Argument known_action() {
    return action().refuses(integer(255), invalid, "action");
}

inline Argument finite(const char *name) {
    return Argument{{0, 0.5}}
        .refuses({0, not_a_number}, invalid, name)
        .refuses({0, infinite}, invalid, name)
        .refuses({0, -infinite}, invalid, name);
}

inline Argument positive(const char *name) {
    return finite(name).refuses({0, 0}, invalid, name).refuses({0, -1}, invalid, name);
}

inline Argument share() {
    return positive("share").refuses({0, 1.01}, invalid, "share");
}

inline Argument pointer(const Bytes &memory, const char *name) {
    return Argument{{0, 0, memory}}.refuses({}, FGV_ERR_NULL, name);
}

template <class T> Argument out(const char *name = "out") {
    return pointer(Bytes(sizeof(T), 0xAB), name);
}

// A pointer that may be null.
inline Argument null() {
    return {};
}

template <class T> Argument size_of() {
    return any(sizeof(T))
        .refuses(integer(0), invalid, "size")
        .refuses(integer(sizeof(T) - 1), invalid, "size")
        .refuses(integer(sizeof(T) + 8), invalid, "size")
        .refuses(integer(-1), invalid, "size");
}

constexpr int64_t room = 1024;

inline Argument out_bytes() {
    return pointer(Bytes(room, 0xAB), "bytes");
}

template <class T> Argument out_array() {
    const Bytes memory(room * sizeof(T), 0xAB);
    return pointer(memory, "out").refuses({0, 0, memory, 1}, invalid, "out");
}

inline Argument length(size_t good, const char *array) {
    return Argument{{good}}.refuses(integer(-1), invalid, array);
}

// The capacity of an array that must hold the whole answer.
inline Argument capacity(const char *array) {
    return length(room, array).refuses(integer(1), FGV_ERR_TOO_SMALL, "capacity");
}

// Bytes in one of the library's formats, and their length.
inline Argument formatted(const Bytes &good) {
    return pointer(good, "bytes")
        .refuses({0, 0, Bytes(good.size(), 0)}, FGV_ERR_MALFORMED, "")
        .refuses({0, 0, Bytes(good.size(), 0xFF)}, FGV_ERR_MALFORMED, "");
}

inline Argument formatted_size(const Bytes &good) {
    return length(good.size(), "bytes")
        .refuses({0}, FGV_ERR_MALFORMED, "")
        .refuses({good.size() - 1}, FGV_ERR_MALFORMED, "");
}

// A field of a struct with a bad value in it.
struct Field {
    size_t offset;
    Bytes value;
    const char *culprit;
    fgv_status status = invalid;
};

inline Argument record(const Bytes &good, const char *name, const std::vector<Field> &fields) {
    Argument argument = name ? pointer(good, name) : Argument{{0, 0, good}};
    for (const Field &field : fields) {
        Bytes bad = good;
        memcpy(&bad[field.offset], field.value.data(), field.value.size());
        argument.faults.push_back({{0, 0, bad}, field.status, field.culprit});
    }
    return argument;
}

// Adds the struct sizes of other headers, and absurd ones.
inline Argument config(const Bytes &good, std::vector<Field> fields) {
    const auto size = static_cast<uint32_t>(good.size());
    for (const uint32_t bad : {0u, size - 8, size + 8, UINT32_MAX})
        fields.push_back({0, World::bytes_of(bad), "struct_size"});
    return record(good, "config", fields);
}

// These describe fields of the struct `T` in scope.
#define BAD_AS(status, culprit, field, value)                                                      \
    Field {                                                                                        \
        offsetof(T, field), World::bytes_of<std::decay_t<decltype(T().field)>>(value), culprit,    \
            status                                                                                 \
    }
#define BAD(field, value) BAD_AS(invalid, #field, field, value)
#define PAST_LIMIT(field, value) BAD_AS(FGV_ERR_LIMIT, #field, field, value)

inline Argument jump_config() {
    using T = fgv_jump_config;
    return config(World::bytes_of(defaults(fgv_jump_config_init)),
                  {BAD(flags, 4), BAD(units_per_second, 0), BAD(buffer_window, -1),
                   BAD(coyote_window, -1), BAD(wall_window, -1), BAD(takeoff_guard, -1),
                   BAD(hold_limit, -1), BAD(velocity_linger, -1), BAD(landing_margin, -1),
                   BAD(near_miss_range, -1), BAD(drop_on_release, 2), BAD(buffer_runs_in_freeze, 2),
                   BAD(coyote_runs_in_freeze, 2), PAST_LIMIT(trace_capacity, 65537),
                   BAD(debounce, -1), BAD(units_per_second, 120)});
}

inline Argument intents_config() {
    using T = fgv_intents_config;
    return config(World::bytes_of(defaults(fgv_intents_config_init)),
                  {BAD(flags, 4), BAD(units_per_second, 0), BAD(near_miss_range, -1),
                   PAST_LIMIT(trace_capacity, 65537), BAD(units_per_second, 120)});
}

inline Argument action_config() {
    using T = fgv_action_config;
    return config(World::bytes_of(defaults(fgv_action_config_init)),
                  {BAD(units_per_second, 0), BAD(window, -1), BAD(hold_limit, -1), BAD(depth, 0),
                   PAST_LIMIT(depth, 65), BAD(when_full, 3), BAD(queue, 7), BAD(sample, 3),
                   BAD(units_per_second, 120), BAD(drop_on_release, 2), BAD(runs_in_freeze, 2)});
}

inline Argument queue_config() {
    using T = fgv_queue_config;
    return config(World::bytes_of(defaults(fgv_queue_config_init)),
                  {BAD(depth, 0), PAST_LIMIT(depth, 65), BAD(when_full, 3), BAD(in_order, 2)});
}

inline Argument controls_config() {
    using T = fgv_controls_config;
    return config(World::bytes_of(defaults(fgv_controls_config_init)),
                  {PAST_LIMIT(stick_action, 256), BAD(units_per_second, 0), BAD(gap, -1),
                   BAD(chord, -1), BAD(hold, 0), BAD(charge, 0), BAD(stick_off, 65),
                   PAST_LIMIT(slope_on, 1001), BAD(slope_off, 521),
                   BAD(opposites_x, FGV_OPPOSITES_UP), BAD(opposites_y, 4), BAD(debounce, -1),
                   BAD(units_per_second, 120)});
}

inline Argument coyote_config() {
    using T = fgv_coyote_config;
    return config(World::bytes_of(defaults(fgv_coyote_config_init)),
                  {BAD(flags, 4), BAD(units_per_second, 0), BAD(window, -1), BAD(takeoff_guard, -1),
                   BAD(velocity_linger, -1), BAD(near_miss_range, -1), BAD(runs_in_freeze, 2),
                   BAD(units_per_second, 120), PAST_LIMIT(trace_capacity, 65537)});
}

inline Argument history_config() {
    using T = fgv_history_config;
    return config(World::bytes_of(defaults(fgv_history_config_init)),
                  {BAD(flags, 4), PAST_LIMIT(capacity, (1 << 24) + 1), BAD(evict, 2),
                   BAD(packet_size, 15), PAST_LIMIT(packet_size, 65537), BAD(packet_frames, 0),
                   PAST_LIMIT(packet_frames, 1025)});
}

inline Argument predictions_config() {
    using T = fgv_predictions_config;
    return config(World::bytes_of(defaults(fgv_predictions_config_init)),
                  {BAD(flags, 4), BAD(capacity, 0), PAST_LIMIT(capacity, 65537),
                   PAST_LIMIT(state_size, UINT32_MAX)});
}

inline Argument playtest_config() {
    using T = fgv_playtest_config;
    return config(World::bytes_of(defaults(fgv_playtest_config_init)),
                  {BAD(flags, 4), BAD(capacity, 0), PAST_LIMIT(object_capacity, UINT32_MAX)});
}

inline Argument gate_config() {
    using T = fgv_gate_config;
    return config(World::bytes_of(defaults(fgv_gate_config_init)),
                  {BAD(flags, 4), BAD(frames_per_second, 120), BAD(actions, 0),
                   PAST_LIMIT(actions, 257), PAST_LIMIT(max_late, 1025),
                   PAST_LIMIT(max_ahead, 1025), BAD(max_inputs, 0), PAST_LIMIT(max_inputs, 1025),
                   BAD(target_lead, 13), BAD(max_packet_size, 15),
                   PAST_LIMIT(max_packet_size, 65537)});
}

inline Argument client_config() {
    using T = fgv_client_config;
    return config(World::bytes_of(defaults(fgv_client_config_init)),
                  {BAD(flags, 4), BAD(frames_per_second, 0), BAD(frames_per_second, 120),
                   BAD(send_interval, 0), PAST_LIMIT(send_interval, 33),
                   PAST_LIMIT(input_delay, 33), BAD(capacity, 63), PAST_LIMIT(capacity, 65537),
                   BAD(packet_size, 15)});
}

// A history, a gate or a client. The message names its kind, if it has one of those.
inline Argument source(const World &world) {
    Argument argument =
        Argument{{world.gate.id}}.refuses({world.jump.id}, FGV_ERR_HANDLE, "source");
    for (const uint64_t id : world.stale)
        argument.faults.push_back({{id}, FGV_ERR_HANDLE, "handle"});
    return argument;
}

// A handle that may be null.
inline Argument optional(Argument handle) {
    handle.faults.erase(std::find_if(handle.faults.begin(), handle.faults.end(),
                                     [](const Fault &fault) { return fault.value.integer == 0; }));
    return handle;
}

inline Argument kind() {
    return between(FGV_KIND_BUTTON, FGV_KIND_DELTA, "kind");
}

inline Argument values() {
    return pointer(Bytes(16, 1), "values");
}

inline Argument jump_input() {
    using T = fgv_jump_input;
    T input{};
    input.pressed = input.grounded = 1;
    return record(World::bytes_of(input), "input",
                  {BAD(pressed, 2), BAD(released, 2), BAD(grounded, 2), BAD(blocked, 2),
                   BAD(landing_soon, 2), BAD_AS(invalid, "reserved", reserved[2], 1),
                   BAD_AS(invalid, "velocity", platform_velocity[0], not_a_number),
                   BAD_AS(invalid, "velocity", platform_velocity[2], infinite)});
}

// `name` is null if the pointer may be.
inline Argument payload(const char *name) {
    using T = fgv_payload;
    return record(World::bytes_of(T{}), name,
                  {BAD_AS(invalid, "payload", value, not_a_number),
                   BAD_AS(invalid, "payload", direction[2], -infinite),
                   BAD_AS(invalid, "reserved", reserved[1], 1)});
}

// An entry of an earlier list. The pointer may be null.
inline Argument listed_intent() {
    using T = fgv_intent;
    return record(World::bytes_of(T{}), nullptr, {BAD(action, 255), PAST_LIMIT(action, 256)});
}

inline Bytes inputs_on_frames(uint32_t first, uint32_t second) {
    const fgv_input inputs[] = {{first, 0, FGV_PRESSED, {}, 0}, {second, 0, FGV_RELEASED, {}, 0}};
    return World::bytes_of(inputs);
}

// The faults are in the second input, so that taking the first would show.
inline Argument two_inputs() {
    struct T {
        fgv_input first, second;
    };
    const Bytes good = inputs_on_frames(5, 6);
    return record(good, "inputs",
                  {BAD_AS(invalid, "state", second.state, 0),
                   BAD_AS(invalid, "state", second.state, 5),
                   BAD_AS(FGV_ERR_LIMIT, "action", second.action, 256)})
        .refuses({0, 0, good, 1}, invalid, "inputs");
}

inline Argument sample() {
    using T = fgv_sample;
    return record(World::bytes_of(T{1, 0, 90, 0, 1, 0, 0}), "sample",
                  {BAD(facing_left, 2), BAD(has_player_time, 2)});
}

inline Value text(const std::string &letters) {
    return {0, 0, Bytes(letters.c_str(), letters.c_str() + letters.size() + 1)};
}

// A text past its limit has no terminator here, so reading on to find one would show.
inline Argument button_name() {
    return pointer(text("punch_2").memory, "name")
        .refuses(text(""), invalid, "name")
        .refuses(text("2nd"), invalid, "name")
        .refuses(text("Wait"), invalid, "name")
        .refuses(text("caf\xe9"), invalid, "name")
        .refuses({0, 0, Bytes(64, 'a')}, FGV_ERR_LIMIT, "name");
}

inline Argument pattern() {
    return pointer(text("236#1").memory, "pattern")
        .refuses(text(""), invalid, "empty")
        .refuses(text("2 qcf"), invalid, "offset 2")
        .refuses(text("236\xff"), invalid, "UTF-8")
        .refuses(text("#0*16 #1"), FGV_ERR_LIMIT, "16 steps")
        .refuses({0, 0, Bytes(4097, ' ')}, FGV_ERR_LIMIT, "4096 bytes");
}

inline Argument label(const char *name = "name", size_t most = 255) {
    return pointer(text("light attack").memory, name)
        .refuses(text("caf\xe9"), invalid, "UTF-8")
        .refuses({0, 0, Bytes(most + 1, 'a')}, FGV_ERR_LIMIT, "is longer than");
}

// Each text has 22 bytes, and none has a terminator.
inline Argument rules() {
    const auto bytes = [](const char *letters) { return Bytes(letters, letters + 22); };
    return pointer(bytes("[jump]\ndebounce = '1f'"), "text")
        .refuses({0, 0, bytes("[jump]\ndebounce = '12'")}, invalid, "line 2, column 13")
        .refuses({0, 0, bytes("[jump]\ndebounce = '1\xff'")}, invalid, "UTF-8")
        .refuses({0, 0, bytes("[jump]\na = [[[[[[[[[[[")}, FGV_ERR_LIMIT, "8 deep");
}

inline Argument rules_size() {
    return length(22, "text").refuses({0}, invalid, "empty").refuses({21}, invalid, "TOML");
}

// The world has an action, a tag and a button with this name.
inline Argument known_name() {
    return pointer(text(" Dodge ").memory, "name")
        .refuses(text("doge"), invalid, "the nearest is \"dodge\"")
        .refuses(text("caf\xe9"), invalid, "UTF-8");
}

inline Argument why() {
    using T = fgv_why;
    return record(
        World::bytes_of(T{sizeof(T), FGV_CAUSE_EARLY, 0, INT64_MIN, 0, 0, 0, 0}), "why",
        {BAD(cause, 0), BAD(cause, 31), BAD_AS(FGV_ERR_LIMIT, "action", other_action, 256)});
}

inline Argument capture_capacity() {
    return any(room)
        .refuses({1}, invalid, "capacity")
        .refuses(integer(-1), FGV_ERR_LIMIT, "capacity");
}
