// The client's half. It knows no socket or clock.
#pragma once

#include "../platformer/game.hpp"

namespace netplay {

using namespace platformer;

struct Player {
    Game game;
    forgive::Client client{config()};
    std::optional<uint32_t> frame; // that `game` is at

    static fgv_client_config config() {
        fgv_client_config config = forgive::Client::defaults(ticks_per_second);
        config.capacity = 4 * ticks_per_second; // the longest round trip
        return config;
    }

    template <class Link> void turn(Link &link, std::chrono::steady_clock::time_point now) {
        uint8_t buffer[1024];
        while (const auto update = link.receive()) {
            client.receive(*update, now);
        }
        while (const auto step = client.next(now)) {
            if (step->kind == FGV_STEP_LOAD) {
                game.load(client.get_server_state(buffer));
            } else {
                game.step(client.inputs(*step));
                client.record(game.save());
            }
            frame = step->frame;
        }
        if (const auto packet = client.encode(now, buffer); !packet.empty()) {
            link.send(packet);
        }
        check(client.error());
    }
};

} // namespace netplay
