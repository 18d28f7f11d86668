// One player's simulation, which the server and that player's client both run.
#pragma once

#include "../common/program.hpp"
#include "../platformer/world.hpp"

#include <forgive.hpp>

#include <vector>

namespace netplay {

using namespace example;
using namespace platformer;
using Bytes = std::vector<uint8_t>;

// What the player gives. Patterns read their stick from action 32.
enum Action { Jump, Weapon, Look, Stick = 32 };
enum Move { Dash };

struct Runner {
    struct State {
        Body body = spawn(0);
        int32_t tick = 0, jumped_at = -999, dashes = 0, dashed_at = -999;
        int32_t weapon = 0, yaw = 0;
    };
    State state;
    forgive::Jump jump{forgive::Jump::defaults(ticks_per_second)};
    forgive::Intents intents{forgive::Intents::defaults(ticks_per_second)};

    Runner() { check(intents.bind(Dash, "66")); }

    void step(const forgive::FrameInputs &inputs) {
        const int32_t now = ++state.tick;
        jump.feed_frame(inputs, Jump, now);
        jump.set_grounded(state.body.grounded != 0, now);
        if (jump.try_consume(now)) {
            state.body.vy = -jump_speed;
            state.jumped_at = now;
        }
        intents.feed_frame(inputs, false, now);
        if (intents.try_consume(Dash, now)) {
            state.dashed_at = now;
            ++state.dashes;
        }
        state.weapon = inputs.get_state(Weapon).value[0];
        state.yaw += inputs.get_state(Look).value[0];
        run(inputs.get_state(Stick).value[0]);
    }

    forgive::Span<const uint8_t> save(Bytes &buffer) const {
        return forgive::save_player(buffer, forgive::bytes_of(state), jump, intents);
    }
    void load(forgive::Span<const uint8_t> bytes) {
        forgive::load_player(bytes, FGV_LOAD_REPLAY, forgive::bytes_of(state), jump, intents);
    }

private:
    void run(int32_t stick_x) {
        Body &body = state.body;
        const int32_t pace = state.tick - state.dashed_at < 6 ? 2 : 1;
        move(body, pace * ((stick_x > 64) - (stick_x < -64)));
        if (body.y > pit_depth || (body.grounded && body.x >= flag_x)) {
            body = spawn(body.y > pit_depth ? body.checkpoint : 0);
            jump.reset();
        }
        check(jump.error());
        check(intents.error());
    }
};

constexpr size_t seat_count = 4;

// What each message from the server begins with: all that a client needs to draw the others. No
// client predicts it, so it is not part of the state.
struct World {
    struct Ghost {
        int32_t is_there, x, y;
    } ghosts[seat_count];
};

} // namespace netplay
