// Makes short runs of calls on new objects, for valgrind to watch. Memory that an object has not
// yet written shows only in its first calls, and only in an optimised library.
#include "check.h"

#include <forgive.hpp>

#include <random>

namespace {

std::minstd_rand dice;

int roll(int sides) {
    return static_cast<int>(dice() % static_cast<unsigned>(sides));
}

template <class Object> void any_timed_call(Object &object, int now) {
    uint8_t bytes[2048];
    fgv_trace_event events[4];
    switch (roll(7)) {
    case 0:
        object.freeze_until(now + roll(4), now);
        break;
    case 1:
        object.load(object.save(bytes), static_cast<uint32_t>(roll(2)));
        break;
    case 2:
        object.reset();
        break;
    case 3:
        object.take_trace(events);
        break;
    case 4:
        object.reset_stats();
        break;
    case 5:
        object.start_capture(4096);
        break;
    default:
        CHECK(object.get_checksum() != 0);
    }
}

template <class Object> void any_ground_call(Object &object, int now) {
    switch (roll(9)) {
    case 0:
        object.on_landed(now);
        break;
    case 1:
        object.on_left_ground(now);
        break;
    case 2:
        object.set_grounded(roll(2), now);
        break;
    case 3:
        object.set_platform_velocity(static_cast<float>(roll(2)), 0, 0, now);
        break;
    case 4:
        roll(2) ? object.grant(now) : object.revoke(now);
        break;
    case 5:
        CHECK(object.get_state().coyote_ends_at >= 0);
        CHECK(object.explain().value_or(fgv_why{}).by >= 0);
        break;
    case 6:
        any_timed_call(object, now);
        break;
    default:
        object.try_consume(now);
    }
}

void any_call(forgive::Coyote &coyote, int now) {
    any_ground_call(coyote, now);
}

void any_call(forgive::Jump &jump, int now) {
    switch (roll(9)) {
    case 0:
        jump.release(now + roll(5) - 2);
        break;
    case 1:
        jump.set_wall(roll(2), now);
        break;
    case 2:
        jump.step({}, now);
        break;
    case 3:
    case 4:
        jump.request(now + roll(5) - 2);
        break;
    case 5:
        jump.set_button(roll(2), now);
        break;
    default:
        any_ground_call(jump, now);
    }
}

void any_call(forgive::Intents &intents, int now) {
    fgv_action_config config = intents.action_defaults();
    config.blocked_by = 1, config.dropped_by = 2;
    intents.define(0, config), intents.define(1, config);
    switch (roll(9)) {
    case 0:
        intents.release(roll(2), now + roll(5) - 2);
        break;
    case 1:
        intents.set_tag_until(roll(2), now + roll(9), now);
        break;
    case 2:
        intents.try_consume(roll(2), now, [] { return roll(2); });
        break;
    case 3:
        intents.try_consume_next(now);
        break;
    case 4:
        intents.next_change(), intents.get_tag_time_left(0);
        CHECK(intents.explain(roll(2)).value_or(fgv_why{}).by >= 0);
        break;
    case 5:
        any_timed_call(intents, now);
        break;
    default:
        intents.request(roll(2), now + roll(5) - 2);
    }
}

template <class Object> void first_calls() {
    for (int run = 0; run < 1000; ++run) {
        auto config = Object::defaults();
        config.trace_capacity = static_cast<uint32_t>(roll(2) * 4);
        Object object(config);
        for (int now = 2; now < 40; now += roll(6))
            any_call(object, now);
        CHECK_OK(object.error());
    }
}

void first_samples() {
    const char *const patterns[] = {
        "#0",     "66",       "26#0",   "#0+#1",         "<#1>",
        "[#0:3]", "[4:2]6#1", "]#0:2[", "#1 wait gap=3", "[2:1] repeat=2"};
    for (int run = 0; run < 500; ++run) {
        forgive::Intents intents;
        const int bound = roll(4);
        for (int action = 0; action < bound; ++action)
            intents.bind(action, patterns[roll(10)]);
        for (int now = 2; now < 30; now += 1 + roll(2)) {
            if (roll(4) == 0)
                any_timed_call(intents, now);
            if (bound)
                intents.explain_pattern(roll(bound));
            intents.next_change();
            const auto down = static_cast<uint32_t>(roll(4)),
                       pressed = static_cast<uint32_t>(roll(9) / 7);
            intents.feed({down, pressed, 99 * (roll(3) - 1), -99 * roll(2)}, now);
        }
        CHECK_OK(intents.error());
    }
}

void a_first_late_press_reads_no_unwritten_memory() {
    forgive::Jump jump;
    jump.on_landed(0), jump.on_left_ground(1), jump.request(9);
    CHECK(jump.try_consume(9).status() == FGV_NONE);
}

void first_frames_over_a_link() {
    for (int run = 0; run < 100; ++run) {
        forgive::History history;
        forgive::Predictions predictions;
        forgive::Gate gate;
        uint8_t bytes[1024];
        for (uint32_t frame = 0; frame < 12; ++frame) {
            if (roll(2))
                history.add(frame, roll(3), static_cast<uint32_t>(1 + roll(3)), {roll(2)});
            if (roll(2))
                gate.receive(history.encode(frame - static_cast<uint32_t>(roll(3)), frame, bytes));
            if (roll(2))
                predictions.record(frame, forgive::bytes_of(frame));
            gate.advance().get_state(0), gate.get_ack(), history.replay(frame).get_state(0);
            predictions.resolve(frame - static_cast<uint32_t>(roll(3)), roll(2));
        }
        CHECK(history.load(history.save(bytes)) && predictions.error() && gate.error());
    }
}

void first_steps_of_a_client() {
    for (int run = 0; run < 100; ++run) {
        forgive::Client client;
        forgive::Gate gate;
        uint8_t bytes[1024];
        for (int now = 0, turn = 0; turn < 12; ++turn, now += roll(9) ? roll(40000) : 900000) {
            gate.advance();
            if (roll(2))
                client.receive(gate.encode_update({}, bytes), now);
            if (const int state = roll(2); roll(2))
                client.receive(gate.encode_update(forgive::bytes_of(state), bytes), now);
            client.set_button(0, roll(2)), client.add_delta(1, {roll(2)});
            while (const auto step = client.next(now))
                if (step->kind == FGV_STEP_SIMULATE && roll(2))
                    client.record(forgive::bytes_of(run));
            if (roll(2))
                gate.receive(client.encode(now, bytes));
        }
        CHECK(client.get_stats().presses <= 6 && client.error() && gate.error());
    }
}

} // namespace

int main() {
    RUN(a_first_late_press_reads_no_unwritten_memory);
    RUN(first_calls<forgive::Jump>);
    RUN(first_calls<forgive::Coyote>);
    RUN(first_calls<forgive::Intents>);
    RUN(first_samples);
    RUN(first_frames_over_a_link);
    RUN(first_steps_of_a_client);
}
