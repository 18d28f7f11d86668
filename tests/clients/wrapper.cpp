// What forgive.hpp adds to the C API: ownership, errors, clocks, callables and ranges.
#include "check.h"
#include "player.hpp"

#include <cmath>
#include <cstring>
#include <string>
#include <vector>

using namespace std::chrono_literals;
using std::chrono::microseconds;

namespace {

enum class Move { Light, Heavy, Dodge };
enum class Tag { Attacking, Stunned = 63 };

template <class Object>
constexpr bool is_move_only =
    std::is_nothrow_move_constructible_v<Object> &&std::is_nothrow_move_assignable_v<Object> &&
    !std::is_copy_constructible_v<Object> && !std::is_copy_assignable_v<Object>;
static_assert(is_move_only<forgive::Jump> && is_move_only<forgive::Coyote> &&
              is_move_only<forgive::Intents> && is_move_only<forgive::History> &&
              is_move_only<forgive::Predictions> && is_move_only<forgive::Gate>);

template <class Clock, class Time>
constexpr bool takes = std::is_invocable_v<decltype(&forgive::BasicJump<Clock>::request),
                                           forgive::BasicJump<Clock> &, Time>;
static_assert(takes<fgv_time, int> && takes<fgv_time, uint32_t> && takes<fgv_time, int64_t>);
static_assert(!takes<fgv_time, microseconds> && !takes<fgv_time, float> && !takes<fgv_time, bool>);
static_assert(takes<microseconds, std::chrono::milliseconds> && !takes<microseconds, int64_t>);
static_assert(!takes<microseconds, std::chrono::nanoseconds>);
static_assert(!takes<microseconds, std::chrono::duration<double>>);

static_assert(std::is_constructible_v<forgive::Span<uint8_t>, std::string &>);
static_assert(!std::is_constructible_v<forgive::Span<uint8_t>, const std::string &>);
static_assert(!std::is_constructible_v<forgive::Span<uint8_t>, std::vector<int> &>);
static_assert(!std::is_constructible_v<forgive::Span<fgv_input>, std::vector<fgv_input>>);

static_assert(forgive::tag_mask<Tag::Attacking, Tag::Stunned> == 0x8000000000000001);
// A tag's number is no mask, whether in a config or in a call.
enum PlainTag { Attacking, Dead, Stunned };
static_assert(!std::is_assignable_v<decltype(fgv_action_config::blocked_by) &, PlainTag>);
static_assert(!std::is_invocable_v<decltype(&forgive::Intents::set_tags), forgive::Intents &,
                                   PlainTag, bool, int>);
static_assert(std::is_invocable_v<decltype(&forgive::Intents::set_tags), forgive::Intents &,
                                  uint64_t, bool, int>);

static_assert(forgive::to_time(100ms, 60) == 6 && forgive::to_time(100ms, 144) == 14);
static_assert(forgive::to_time(std::chrono::duration<float>(0.7f), 60) == 42);
static_assert(forgive::to_time(-1ms, 60) == -1 && forgive::to_time(1e300s, 60) == -1);

void the_short_example_buffers_a_press_and_grants_coyote_time() {
    const auto jumps_at = [](int press, int first_grounded, int last_grounded) {
        Player player;
        for (int tick = 0; tick < 40; ++tick) {
            player.update(tick, tick == press, tick >= first_grounded && tick <= last_grounded);
            if (player.velocity_y > 0)
                return tick;
        }
        return -1;
    };
    CHECK(jumps_at(4, 10, 20) == 10 && jumps_at(3, 10, 20) == -1);
    CHECK(jumps_at(26, 10, 20) == 26 && jumps_at(27, 10, 20) == -1);
}

void an_object_is_destroyed_once_by_its_last_owner() {
    fgv_jump first, second;
    {
        forgive::Jump a, b;
        first = a.handle(), second = b.handle();
        b = std::move(a);
        CHECK(fgv_jump_reset(second) == FGV_ERR_HANDLE && b.handle().id == first.id);
        forgive::Jump c = std::move(b), &same = c;
        c = std::move(same);
        CHECK(!a && !b && c && c.request(0) && a.request(0) == FGV_ERR_HANDLE);
    }
    CHECK(fgv_jump_reset(first) == FGV_ERR_HANDLE);
}

void an_error_is_told_apart_from_nothing_and_the_first_is_kept() {
    forgive::Jump jump;
    const std::optional<fgv_jump_result> plain = jump.try_consume(10);
    CHECK(!plain && jump.try_consume(10).status() == FGV_NONE && jump.error() == FGV_OK);

    const auto result = jump.try_consume(9); // time went backwards
    CHECK(!result && result.status() == FGV_ERR_TIME_REVERSED);
    CHECK(jump.try_consume(9, [] { return false; }).status() == FGV_ERR_TIME_REVERSED);
    CHECK(!jump.clear(99, 10) && jump.request(10) && jump.error() == FGV_ERR_TIME_REVERSED);
    CHECK(jump.error().text() == std::string("time went backwards"));
    jump.clear_error();
    CHECK_OK(jump.error());
}

void a_status_keeps_its_own_message() {
    forgive::Jump jump;
    fgv_jump_config config = jump.get_config();
    config.coyote_window = -1;
    const forgive::Status first = jump.configure(config);
    jump.on_landed(10);
    const forgive::Status second = jump.try_consume(9).status();
    CHECK(strstr(first.message(), "coyote_window") && strstr(second.message(), "now"));
    CHECK(jump.error().message() == std::string(first.message()));
    CHECK(jump.request(10).message() == std::string("ok"));
}

void a_failed_creation_leaves_a_harmless_object() {
    fgv_history_config config = forgive::History::defaults();
    config.packet_size = 0;
    forgive::History history(config);
    fgv_input buffer[1];
    CHECK(!history && history.size() == 0 && history.since(0, buffer).empty());
    CHECK(history.last().status() == FGV_ERR_HANDLE && !history.replay(0).get_state(0).down);
    CHECK(history.error() == FGV_ERR_ARGUMENT);
    CHECK(strstr(forgive::Jump(forgive::Jump::defaults(0)).error().message(), "units_per_second"));
}

void a_chrono_clock_takes_durations() {
    using Jump = forgive::BasicJump<std::chrono::microseconds>;
    fgv_jump_config config = Jump::defaults();
    config.buffer_window = forgive::to_time(150ms, config.units_per_second);
    Jump jump(config);
    jump.request(1s);
    jump.on_landed(1150ms);
    const auto result = jump.try_consume(1150ms);

    CHECK(result && microseconds(result->waited) == 150ms);
    CHECK(jump.suggest_window(FGV_WINDOW_BUFFER, 1) == 150ms);
    CHECK(jump.suggest_window(FGV_WINDOW_COYOTE, 1).status() == FGV_NONE);
}

void a_chrono_clock_refuses_a_config_in_ticks() {
    CHECK(!forgive::BasicCoyote<microseconds>(forgive::Coyote::defaults()));
    forgive::BasicIntents<microseconds> intents;
    CHECK(intents.configure(forgive::Intents::defaults()) == FGV_ERR_ARGUMENT);
    CHECK(intents.define(0, forgive::Intents().action_defaults()) == FGV_ERR_ARGUMENT);
    CHECK(intents.define(0) && intents.request(0, 0s) &&
          !intents.try_consume(0, 0s, [] { return 0; }));
    CHECK(intents.next_change() == 100ms + 1us);
}

void an_action_gets_defaults_at_the_rate_of_its_buffer() {
    forgive::Intents intents(forgive::Intents::defaults(120));
    CHECK(intents.action_defaults().window == 12);
    CHECK(!intents.configure(forgive::Intents::defaults(30)) && !intents.configure({}));
    CHECK(!intents.define(0, forgive::Intents().action_defaults()));
    CHECK(intents.define(0) && intents.get_action_config(0).window == 12);
}

// Whether a press `gap` frames before a landing (or after a ledge) jumps, in a game that polls.
template <class Jump, class Clock> bool forgives(Jump jump, Clock time_of, bool early, int gap) {
    const int edge = 100000, press = early ? edge - gap : edge + gap;
    bool jumped = false;
    for (int frame = edge - 40; frame < edge + 40; ++frame) {
        if (frame == press)
            jump.request(time_of(frame));
        jump.set_grounded(early ? frame >= edge : frame <= edge, time_of(frame));
        jumped |= jump.try_consume(time_of(frame)).has_value();
    }
    CHECK_OK(jump.error());
    return jumped;
}

void a_tenth_of_a_second_ends_at_the_same_time_at_any_frame_rate() {
    for (const int rate : {30, 60, 120, 144}) {
        const auto ticks = [](int frame) { return frame; };
        const auto micros = [&](int frame) { return microseconds(frame * 1000000LL / rate); };
        fgv_jump_config config = forgive::Jump::defaults(rate);
        CHECK(config.coyote_window == forgive::to_time(0.1s, rate));
        for (int gap = 1; gap < 30; ++gap) {
            for (const bool early : {true, false}) {
                const bool inside = gap * 10 <= rate;
                CHECK(forgives(forgive::Jump(config), ticks, early, gap) == inside);
                CHECK(forgives(forgive::BasicJump<microseconds>(), micros, early, gap) == inside);
            }
        }
    }
}

void a_jump_that_the_game_refuses_stays_buffered() {
    forgive::Jump jump;
    jump.on_landed(0), jump.request(0);
    CHECK(jump.try_consume(1, [] { return false; }).status() == FGV_NONE);
    CHECK(jump.try_consume(2, [] { return true; })->waited == 2);
}

forgive::Intents with_requests(std::initializer_list<Move> moves) {
    forgive::Intents intents;
    fgv_action_config config = intents.action_defaults();
    config.depth = 64;
    config.blocked_by = forgive::tag_mask<Tag::Stunned>;
    for (const Move move : {Move::Light, Move::Heavy, Move::Dodge})
        intents.define(move, config);
    for (const Move move : moves)
        intents.request(move, 0);
    return intents;
}

void a_refused_intent_stays_and_the_next_is_offered() {
    forgive::Intents intents = with_requests({Move::Heavy, Move::Light, Move::Dodge});
    const int now = 1, stamina = 0;
    const auto intent = intents.try_consume_next(now, [&](const fgv_intent &offered) {
        return Move(offered.action) != Move::Heavy || stamina > 0;
    });
    CHECK(intent && Move(intent->action) == Move::Light);
    CHECK(intents.try_consume(Move::Dodge, now, [] { return true; })->id == 3);
    CHECK(intents.try_consume(Move::Dodge, now, [] { return true; }).status() == FGV_NONE);
    CHECK(intents.try_consume(Move::Heavy, now) && intents.get_stats().rescued_by_buffer == 3);
}

void a_callable_that_asks_again_cannot_take_its_own_request() {
    forgive::Intents intents = with_requests({Move::Light});
    CHECK(intents.try_consume_next(0, [&] { return !intents.try_consume_next(0); }));
    CHECK(!intents.try_consume_next(0));
}

void a_callable_that_sets_a_tag_ends_the_offers() {
    forgive::Intents intents = with_requests({Move::Light, Move::Heavy});
    int offers = 0;
    const auto stun = [&] {
        intents.set_tags(forgive::tag_mask<Tag::Stunned>, true, 0);
        return ++offers < 0;
    };
    fgv_intent buffer[2];
    CHECK(intents.try_consume_next(0, stun).status() == FGV_NONE && offers == 1);
    CHECK(intents.get_pending(buffer).size() == 2 && intents.ready(0, buffer).empty());
}

#ifdef __cpp_exceptions
void a_callable_that_throws_leaves_the_request_buffered() {
    forgive::Intents intents = with_requests({Move::Light});
    try {
        intents.try_consume_next(0, []() -> bool { throw 1; });
        CHECK(false);
    } catch (int) {
        CHECK(intents.try_consume_next(0));
    }
}
#endif

void a_request_behind_64_of_another_action_is_offered() {
    forgive::Intents intents = with_requests({});
    for (int press = 0; press < 64; ++press)
        intents.request(Move::Light, 0);
    intents.request(Move::Dodge, 0);
    CHECK(intents.try_consume(Move::Dodge, 0, [] { return true; })->id == 65);
}

void an_action_or_state_out_of_range_is_not_cut_down_to_a_valid_one() {
    forgive::History history;
    CHECK(history.add(0, 0x10000, FGV_PRESSED, {1}) == FGV_ERR_LIMIT);
    CHECK(history.add(0, int64_t{1} << 32, FGV_PRESSED) == FGV_ERR_LIMIT);
    CHECK(history.add(0, -1, FGV_PRESSED) == FGV_ERR_LIMIT);
    CHECK(history.add(0, 0, 0x10000 + FGV_PRESSED, {1}) == FGV_ERR_ARGUMENT);
    CHECK(forgive::value_from_float(NAN, 127).status() == FGV_ERR_ARGUMENT);
    CHECK(forgive::value_from_float(-1, 127) == -127 && forgive::value_to_float(64, 128) == 0.5f);
}

void inputs_and_replayed_frames_are_ranges() {
    forgive::History history;
    history.add(10, Move::Light, FGV_PRESSED);
    history.add(12, Move::Light, FGV_RELEASED);
    history.add(12, Move::Dodge, FGV_PRESSED, {-127, 0});
    int dodges = 0, frames_down = 0;

    std::vector<fgv_input> buffer;
    for (const fgv_input &input : history.since(11, buffer))
        dodges += Move(input.action) == Move::Dodge;
    for (const forgive::FrameInputs frame : history.replay(9, 5)) // frames 9 to 13
        frames_down += frame.get_state(Move::Light).down ? 1 : 0;

    CHECK(dodges == 1 && frames_down == 2 && history.replay(13).get_state(2).value[0] == -127);
    history.clear_until(11);
    CHECK(history.replay(10).is_lost() && !history.replay(11).is_lost());
    CHECK(!history.replay(12).is_lost() && history.error() == FGV_OK);
}

void a_replay_crosses_the_frame_wrap_and_may_be_empty() {
    const forgive::History history;
    std::vector<uint32_t> frames;
    for (const uint32_t count : {0u, 3u})
        for (const forgive::FrameInputs frame : history.replay(UINT32_MAX, count))
            frames.push_back(frame.frame());
    CHECK(frames == std::vector<uint32_t>{UINT32_MAX, 0, 1});
}

void a_short_buffer_is_an_error_but_a_size_query_is_not() {
    forgive::History history, ghost;
    history.add(1, 0, FGV_PRESSED), history.add(2, 0, FGV_RELEASED);
    std::vector<std::byte> recording(history.save({}).needed());
    CHECK(ghost.load(history.save(recording)) && ghost.size() == 2 && history.error());
    CHECK(ghost.first()->frame == 1 && ghost.last()->frame == 2);
    CHECK(ghost.clear() && ghost.reset() && ghost.first().status() == FGV_NONE);
    std::array<fgv_input, 1> one;
    const auto inputs = history.since(0, one);
    CHECK(inputs.empty() && inputs.needed() == 2 && history.error() == FGV_ERR_TOO_SMALL);
}

void a_long_packet_is_written_whole_or_refused_with_its_size() {
    forgive::History history;
    for (int32_t action = 0; action < 20; ++action)
        history.add(0, action, FGV_HELD, {action << 20, -action, 1 << 30, 5});
    uint8_t buffer[1024];
    const size_t needed = history.encode(0, 0, {}).needed();
    CHECK(needed > 256 && history.encode(0, 0, {buffer, needed - 1}).needed() == needed);
    forgive::Gate gate;
    CHECK(gate.receive(history.encode(0, 0, {buffer, needed})) == FGV_OK);
    CHECK(gate.advance().get_state(3).value[0] == 3 << 20);
}

void a_vector_is_made_large_enough_and_fires_no_error() {
    int errors = 0;
    fgv_set_error_hook([](fgv_status, const char *, void *user) { ++*static_cast<int *>(user); },
                       &errors);
    forgive::Gate gate;
    forgive::Client client;
    const std::vector<uint8_t> state(5000, 7);
    std::vector<uint8_t> update(3), loaded;
    CHECK(client.receive(gate.encode_update(state, update), 0) == FGV_OK && client.next(0));
    CHECK(client.get_server_state(loaded).size() == 5000 && loaded == state && errors == 0);
    fgv_set_error_hook(nullptr, nullptr);

    forgive::Client faster(forgive::Client::defaults(128));
    CHECK(faster.receive(update, 0) == FGV_ERR_MISMATCH);
    CHECK(strstr(faster.error().message(), "the gate has 60, and the client 128"));
}

void a_player_is_saved_and_loaded_whole() {
    struct State {
        int32_t x, y;
    } state{1, 2};
    forgive::Jump jump;
    forgive::Intents intents;
    jump.on_landed(10), jump.request(10);

    std::vector<uint8_t> buffer;
    const auto saved = forgive::save_player(buffer, forgive::bytes_of(state), jump, intents);
    jump.try_consume(12), state.x = 9;
    forgive::load_player(saved, FGV_LOAD_REPLAY, forgive::bytes_of(state), jump, intents);

    CHECK(jump.try_consume(12) && state.x == 1 && jump.error() && intents.error());
    const forgive::Intents taken = std::move(intents);
    CHECK(forgive::save_player(buffer, {}, jump, intents).status() == FGV_ERR_HANDLE);
    CHECK(jump.error() == FGV_ERR_HANDLE);
}

void a_snapshot_brings_a_consumed_press_back() {
    forgive::Jump jump;
    jump.on_landed(10), jump.request(10);

    std::vector<uint8_t> buffer(jump.get_max_save_size());
    const auto snapshot = jump.save(buffer);
    jump.try_consume(12);
    jump.load(snapshot, FGV_LOAD_REPLAY); // the press waits again

    CHECK(jump.try_consume(12) && jump.get_stats().rescued_by_buffer == 1);
}

void a_gate_hands_out_what_the_history_replays() {
    forgive::History history;
    forgive::Gate gate;
    CHECK(gate.reset(5) && gate.set_allowed(Move::Heavy, false));
    CHECK(gate.set_range(Move::Dodge, 1, -9, 9));
    history.add(6, Move::Heavy, FGV_PRESSED), history.add(6, Move::Dodge, FGV_PRESSED, {1, 50});
    char packet[64];
    CHECK_OK(gate.receive(history.encode(5, 6, packet)));
    CHECK(gate.receive({packet, 2}) == FGV_ERR_MALFORMED && gate.error() == FGV_OK);
    CHECK(gate.advance().frame() == 5);
    const forgive::FrameInputs frame = gate.advance();
    fgv_input buffer[2];
    CHECK(frame.get_inputs(buffer).size() == 1 && buffer[0].value[1] == 9 && !frame.is_lost());
    CHECK(frame.get_state(Move::Dodge).presses == 1 && gate.get_ack().simulated == 6);
    CHECK(gate.get_stats().forbidden_inputs == 1 && gate.skip_to(6) == FGV_ERR_STALE_FRAME);
}

void predictions_compare_the_bytes_of_a_state() {
    struct State {
        int32_t x, y;
    };
    forgive::Predictions predictions;
    for (const State state : {State{0, 0}, State{1, 5}, State{2, 9}})
        predictions.record(static_cast<uint32_t>(state.x), forgive::bytes_of(state));
    State state{};
    CHECK(predictions.reconcile(0, forgive::bytes_of(state)).kind == FGV_VERDICT_MATCH);
    CHECK(predictions.get(1, forgive::bytes_of(state)).size() == sizeof state && state.y == 5);
    const fgv_verdict verdict = predictions.resolve(1, false);
    CHECK(verdict.kind == FGV_VERDICT_REPLAY && verdict.first == 2 && verdict.count == 1);
    CHECK(predictions.reset() && predictions.configure(forgive::Predictions::defaults()));
    CHECK(predictions.get(1, forgive::bytes_of(state)).status() == FGV_NONE);
}

} // namespace

int main() {
    RUN(the_short_example_buffers_a_press_and_grants_coyote_time);
    RUN(an_object_is_destroyed_once_by_its_last_owner);
    RUN(an_error_is_told_apart_from_nothing_and_the_first_is_kept);
    RUN(a_status_keeps_its_own_message);
    RUN(a_failed_creation_leaves_a_harmless_object);
    RUN(a_chrono_clock_takes_durations);
    RUN(a_chrono_clock_refuses_a_config_in_ticks);
    RUN(an_action_gets_defaults_at_the_rate_of_its_buffer);
    RUN(a_tenth_of_a_second_ends_at_the_same_time_at_any_frame_rate);
    RUN(a_jump_that_the_game_refuses_stays_buffered);
    RUN(a_refused_intent_stays_and_the_next_is_offered);
    RUN(a_callable_that_asks_again_cannot_take_its_own_request);
    RUN(a_callable_that_sets_a_tag_ends_the_offers);
#ifdef __cpp_exceptions
    RUN(a_callable_that_throws_leaves_the_request_buffered);
#endif
    RUN(a_request_behind_64_of_another_action_is_offered);
    RUN(an_action_or_state_out_of_range_is_not_cut_down_to_a_valid_one);
    RUN(inputs_and_replayed_frames_are_ranges);
    RUN(a_replay_crosses_the_frame_wrap_and_may_be_empty);
    RUN(a_short_buffer_is_an_error_but_a_size_query_is_not);
    RUN(a_long_packet_is_written_whole_or_refused_with_its_size);
    RUN(a_vector_is_made_large_enough_and_fires_no_error);
    RUN(a_player_is_saved_and_loaded_whole);
    RUN(a_snapshot_brings_a_consumed_press_back);
    RUN(a_gate_hands_out_what_the_history_replays);
    RUN(predictions_compare_the_bytes_of_a_state);
}
