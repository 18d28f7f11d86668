// The simulation. It knows no clock, window or socket: the same inputs give the same state.
#pragma once

#include "../common/program.hpp"
#include "world.hpp"

#include <forgive.hpp>

#include <stdexcept>
#include <string>
#include <vector>

namespace platformer {

using namespace example;
using Bytes = std::vector<uint8_t>;

enum class Action { Left, Right, Jump };
constexpr uint32_t action_count = 3;

inline fgv_jump_config jump_config(bool forgiving) {
    fgv_jump_config config = forgive::Jump::defaults(ticks_per_second);
    config.buffer_window = forgiving ? 6 : 0;
    config.coyote_window = forgiving ? 6 : 0;
    return config;
}

// With the jump object, all that a rollback must restore.
struct State {
    Body body;
    int32_t tick = 0;
    int32_t falls = 0;
    int32_t laps = 0;
};
static_assert(std::has_unique_object_representations_v<State>, "it is compared as bytes");

// What happened on one tick, for front ends to show.
struct Events {
    bool pressed = false;
    bool grounded = false;
    bool fell = false;
    std::optional<fgv_jump_result> jump;
};

struct Game {
    State state{spawn(0)};
    forgive::Jump jump;

    explicit Game(bool forgiving = true) : jump(jump_config(forgiving)) { check(jump.error()); }

    // `inputs` is a frame of a history, of a client or of a server's gate.
    Events step(const forgive::FrameInputs &inputs) {
        Body &body = state.body;
        const fgv_action_state button = inputs.get_state(Action::Jump);
        fgv_jump_input facts{};
        facts.pressed = button.presses > 0;
        facts.released = button.releases > 0 && !button.down;
        facts.grounded = body.grounded != 0;
        facts.blocked = body.stunned > 0;
        const auto jumped = jump.step(facts, ++state.tick);
        check(jumped.status());
        if (jumped) {
            body.vy = jumped->held ? -jump_speed : -hop_speed;
        } else if (facts.released) {
            body.vy = std::max(body.vy, -hop_speed);
        }

        const bool left = inputs.get_state(Action::Left).down;
        const bool right = inputs.get_state(Action::Right).down;
        move(body, right - left);

        const bool fell = body.y > pit_depth;
        if (fell) {
            ++state.falls;
            respawn(body.checkpoint);
        } else if (body.grounded && body.x >= flag_x) {
            ++state.laps;
            respawn(0);
        }
        return {facts.pressed != 0, facts.grounded != 0, fell, jumped};
    }

    void knock_back() {
        state.body.vx = -run_speed / 2;
        state.body.vy = -hop_speed;
        state.body.grounded = 0;
        state.body.stunned = 12;
        // Being thrown off the ground earns no coyote time.
        check(jump.revoke(state.tick));
    }

    // `State` is in this machine's byte order, which is little-endian on every gaming platform.
    Bytes save() const {
        Bytes bytes;
        check(forgive::save_player(bytes, forgive::bytes_of(state), jump).status());
        return bytes;
    }

    // Goes back to a saved state, to simulate the same ticks again.
    void load(forgive::Span<const uint8_t> bytes) {
        check(forgive::load_player(bytes, FGV_LOAD_REPLAY, forgive::bytes_of(state), jump));
    }

private:
    void respawn(int32_t platform) {
        state.body = spawn(platform);
        check(jump.reset());
    }
};

// FNV-1a.
inline uint32_t checksum(const Bytes &bytes) {
    uint32_t hash = 2166136261u;
    for (const uint8_t byte : bytes) {
        hash = (hash ^ byte) * 16777619u;
    }
    return hash;
}

} // namespace platformer
