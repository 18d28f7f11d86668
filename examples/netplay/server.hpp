// The server's half, one for each client. It knows no socket or clock.
#pragma once

#include "../platformer/game.hpp"

namespace netplay {

using namespace platformer;

// Frames wrap around, so they are compared by their difference, never with `<`.
inline int32_t frames_since(uint32_t earlier, uint32_t frame) {
    return static_cast<int32_t>(frame - earlier);
}

// The server runs its own Game, with its own jump object: the client only says what was pressed.
struct Connection {
    Game game;
    forgive::Gate gate;

    explicit Connection(uint32_t first_frame) {
        fgv_gate_config config = forgive::Gate::defaults();
        config.actions = action_count;
        config.max_packet_size = 1024;
        check(gate.configure(config));
        check(gate.reset(first_frame));
    }

    uint32_t next_frame() const { return gate.get_ack().simulated + 1; }

    // Returns whether the server had stalled. A few frames owed are better simulated.
    bool skip_if_behind(uint32_t frame) {
        const bool stalled = frames_since(next_frame(), frame) > ticks_per_second / 10;
        if (stalled) {
            check(gate.skip_to(frame));
        }
        return stalled;
    }

    // Simulates one frame, whether or not its inputs came, and returns them.
    template <class Link> forgive::FrameInputs step(Link &link) {
        while (const auto packet = link.receive()) {
            gate.receive(*packet);
        }
        const forgive::FrameInputs inputs = gate.advance();
        game.step(inputs);
        uint8_t buffer[1024];
        link.send(gate.encode_update(game.save(), buffer));
        check(gate.error());
        return inputs;
    }
};

} // namespace netplay
