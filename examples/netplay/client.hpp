// A client, which predicts its own player and draws the others where the server last had them.
#pragma once

#include "host.hpp"

#include <cstdlib>
#include <cstring>

namespace netplay {

struct Player {
    Host host;
    ENetPeer *server = nullptr; // while connected
    forgive::Client client{forgive::Client::defaults(ticks_per_second)};
    Runner runner;
    World world{};
    Bytes buffer;
    uint32_t frame = 0; // that `runner` is at
    int32_t heard_at = -999;

    Player(const Faults &faults, uint32_t seed) : host(1, faults, seed) {}

    void on_pad(bool jump, int32_t x, int32_t y, int32_t slot) {
        client.set_button(Jump, jump);
        client.set_values(Stick, {x, y});
        client.set_absolute(Weapon, {slot});
    }
    void on_mouse(int32_t dx, int32_t dy) { client.add_delta(Look, {dx, dy}); }
    void on_focus_lost() { client.release_all(); }

    void receive(Time now) {
        for (ENetEvent event{}; host.poll(event);) {
            if (event.type != ENET_EVENT_TYPE_RECEIVE) {
                server = event.type == ENET_EVENT_TYPE_CONNECT ? event.peer : nullptr;
            } else if (const size_t size = event.packet->dataLength; size > sizeof world) {
                const uint8_t *bytes = event.packet->data;
                // Only the newest update gives FGV_OK.
                if (client.receive({bytes + sizeof world, size - sizeof world}, now) == FGV_OK) {
                    std::memcpy(&world, bytes, sizeof world);
                }
            }
        }
    }

    void turn(Time now) {
        receive(now);
        while (const auto step = client.next(now)) {
            if (step->kind == FGV_STEP_LOAD) {
                runner.load(client.get_server_state(buffer));
            } else {
                runner.step(client.inputs(*step));
                client.record(runner.save(buffer));
            }
            frame = step->frame;
        }
        if (const auto packet = client.encode(now, buffer); server && !packet.empty()) {
            host.send(server, packet);
        }
        check(client.error());
    }

    // Whether to play the jump's sound, once the steps are done.
    bool has_new_jump() {
        const Runner::State &state = runner.state;
        const bool is_recent = state.tick - state.jumped_at < ticks_per_second / 2;
        // A correction can move a jump that was heard by as much as the gate's `max_late`.
        const bool is_new = is_recent && std::abs(state.jumped_at - heard_at) > 8;
        heard_at = is_new ? state.jumped_at : heard_at;
        return is_new;
    }
};

} // namespace netplay
