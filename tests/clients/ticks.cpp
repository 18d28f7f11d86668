// Makes every per-tick call, through the wrapper. The suite has valgrind count the allocations of
// a run with no ticks and of a long one, inside the library too, and they must be equal.
//
// Usage: ticks [TICKS] [EXTRA_OBJECTS]
#include "check.h"

#include <forgive.hpp>

namespace {

template <class Object> Object traced() {
    auto config = Object::defaults();
    config.trace_capacity = 16;
    Object object(config);
    object.start_capture(2048);
    return object;
}

template <class Object> void roll_back_and_report(Object &object, int64_t now) {
    uint8_t bytes[4096];
    fgv_trace_event events[4];
    if (now % 97 == 0)
        object.freeze_until(now + 3, now);
    const uint64_t checksum = object.get_checksum();
    CHECK(object.get_max_save_size() > 0 && object.get_config_checksum() != 0);
    object.load(object.save(bytes));
    CHECK(object.get_checksum() == checksum && object.get_stats().struct_size > 0);
    object.take_trace(events), object.save_capture(bytes);
    if (now % 500 == 499)
        object.reset(), object.reset_stats();
    CHECK_OK(object.error());
}

template <class Object> bool touch_ground(Object &object, int64_t now) {
    object.set_grounded(now % 20 < 5, now);
    object.set_platform_velocity(1, 0, 0, now);
    if (now % 31 == 0)
        object.on_landed(now), object.on_left_ground(now);
    if (now % 37 == 0)
        object.revoke(now), object.grant(now);
    object.peek(now);
    object.get_state();
    if (const auto why = object.explain())
        object.describe(*why);
    const bool consumed = object.try_consume(now, [&] { return now % 3 != 0; }).has_value();
    roll_back_and_report(object, now);
    return consumed;
}

struct Game {
    forgive::Jump jump = traced<forgive::Jump>();
    forgive::Coyote coyote = traced<forgive::Coyote>();
    forgive::Intents intents = traced<forgive::Intents>();
    forgive::Intents reader = traced<forgive::Intents>();
    forgive::History history;
    forgive::Predictions predictions;
    forgive::Gate gate, server;
    forgive::Client client;
    forgive::Intents follower;
    fgv_time steps = 0;
    uint32_t jumps = 0, dashes = 0, actions = 0, moves = 0, presses = 0, replayed = 0, kept = 0;

    Game() {
        follower.bind(0, "#0");
        fgv_action_config config = intents.action_defaults();
        config.depth = 4;
        config.blocked_by = 1;
        for (int action = 0; action < 3; ++action)
            intents.define(action, config);
        reader.bind(0, "26#0"), reader.bind(1, "#0+#1"), reader.bind(2, "#1 wait");
    }

    void move(int64_t now) {
        if (now % 7 == 0)
            jump.request(now + now % 3), jump.release(now + 4);
        if (now % 53 == 0)
            jump.clear(FGV_REASON_GAME, now), jump.set_air_jumps(1), jump.set_wall_jumps(1);
        jump.set_button(now % 29 < 2, now);
        jump.set_wall(now % 41 < 3, now);
        jump.set_blocked(now % 43 == 0, now);
        jump.set_landing_soon(now % 20 > 17, now);
        jump.step({}, now);
        jump.suggest_window(FGV_WINDOW_BUFFER, 0.9);
        coyote.suggest_window(0.9);
        jumps += touch_ground(jump, now);
        dashes += touch_ground(coyote, now);
    }

    void fight(int64_t now) {
        fgv_intent listed[16];
        intents.request(now % 3, now + now % 2);
        intents.release(now % 3, now + 2);
        intents.set_aim({});
        intents.set_tags(2, now % 2 == 0, now);
        if (now % 25 == 0)
            intents.set_tags_until(1, now + 9, now);
        if (now % 61 == 0)
            intents.cancel(0, FGV_REASON_GAME, now), intents.clear(FGV_REASON_GAME, now);
        intents.get_pending(listed), intents.get_tags(), intents.next_change();
        intents.suggest_window(0.9);
        if (const auto why = intents.explain(now % 3))
            intents.describe(*why);
        actions += intents.try_consume_next(now, [&] { return now % 4 == 0; }).has_value();
        if (now % 5 == 0)
            intents.try_consume(0, now), intents.try_consume_next(now);
        roll_back_and_report(intents, now);
    }

    void read_pad(uint32_t now) {
        const fgv_input tap[] = {{now, 0, FGV_PRESSED, {}, 0}, {now, 0, FGV_RELEASED, {}, 0}};
        if (now % 9 == 8)
            reader.feed_inputs(tap, false, now);
        else
            reader.feed({now / 13 % 4, 0, now % 9 > 4 ? 99 : 0, now % 9 < 3 ? -99 : 0}, now);
        reader.explain_pattern(now % 3), reader.next_change();
        moves += reader.try_consume_next(now).has_value();
        roll_back_and_report(reader, now);
    }

    void network(uint32_t frame) {
        uint8_t packet[1024];
        fgv_input inputs[256];
        history.add(frame, 0, frame % 2 ? FGV_RELEASED : FGV_PRESSED);
        history.add(frame, 1, FGV_HELD, {*forgive::value_from_float(0.5f, 127)});
        history.since(frame - 8, inputs), history.first(), history.last(), history.size();
        predictions.record(frame, forgive::bytes_of(frame));
        const auto sent = history.encode(gate.get_ack().received + 1, frame, packet);
        if (frame % 5 != 0)
            gate.receive(sent);
        CHECK(gate.receive({packet, 1}) == FGV_ERR_MALFORMED);
        gate.skip_to(frame);
        const forgive::FrameInputs run = gate.advance();
        presses += run.get_state(0).presses;
        run.get_inputs(inputs), gate.get_stats();
        if (frame >= 4)
            correct(frame - 4);
        CHECK(history.error() && predictions.error() && gate.error());
    }

    void predict(uint32_t tick) {
        uint8_t bytes[1024];
        fgv_input inputs[16];
        const int64_t now = tick * int64_t{16667};
        const uint32_t state = tick / 8;
        CHECK(server.advance().is_lost() == (tick == 0));
        client.receive(server.encode_update(forgive::bytes_of(state), bytes), now);
        CHECK(client.receive({bytes, 9}, now) == FGV_ERR_MALFORMED);
        client.set_button(0, tick % 4 == 0), client.set_values(1, {7}), client.add_delta(2, {1});
        if (tick % 50 == 0)
            client.release_all();
        while (const auto step = client.next(now)) {
            if (step->kind == FGV_STEP_SIMULATE) {
                const forgive::FrameInputs frame = client.inputs(*step);
                CHECK(follower.feed_inputs(frame.get_inputs(inputs), false, ++steps));
                CHECK(follower.try_consume(0, steps).has_value() ==
                      (frame.get_state(0).presses > 0));
                client.record(forgive::bytes_of(state));
            } else if (!client.get_server_state(bytes).empty() && tick % 16 == 0) {
                kept += !client.get_prediction(bytes).empty() && client.keep_prediction();
            }
        }
        server.receive(client.encode(now, bytes));
        CHECK(client.get_stats().lost_presses == 0 && client.error() && server.error());
    }

    void correct(uint32_t frame) {
        uint32_t state = 0;
        fgv_input inputs[8];
        predictions.get(frame, forgive::bytes_of(state));
        const fgv_verdict verdict = frame % 2
                                        ? predictions.resolve(frame, false)
                                        : predictions.reconcile(frame, forgive::bytes_of(state));
        for (const forgive::FrameInputs again : history.replay(verdict.first, verdict.count)) {
            replayed += again.get_state(1).down && !again.get_inputs(inputs).empty();
            predictions.record(again.frame(), forgive::bytes_of(state));
        }
        history.clear_until(frame);
    }
};

} // namespace

int main(int argc, char **argv) {
    const auto ticks = static_cast<uint32_t>(argc > 1 ? atoi(argv[1]) : 2000);
    for (int extra = argc > 2 ? atoi(argv[2]) : 0; extra > 0; --extra)
        CHECK(forgive::Jump());
    Game game;
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        game.move(tick);
        game.fight(tick);
        game.read_pad(tick);
        game.network(tick);
        game.predict(tick);
    }
    for (const uint32_t count : {game.jumps, game.dashes, game.actions, game.moves, game.presses,
                                 game.replayed, game.kept})
        CHECK(count >= ticks / 100);
    puts("test every_per_tick_call_has_work_to_do ... ok");
}
