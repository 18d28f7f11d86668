// Runs the client of parts.hpp against a gate, with 100 ms each way and a tenth of all datagrams
// lost.

#include "../../tests/clients/check.h"
#include "../platformer/scripted_player.hpp"
#include "parts.hpp"

#include <deque>

using namespace parts;

namespace {

bool is_lost() {
    static std::minstd_rand dice;
    return dice() % 10 == 0;
}

void the_loop_from_the_parts_runs_every_press_and_ends_as_the_server_does() {
    constexpr uint32_t first = UINT32_MAX - 300, delay = 6;
    forgive::Gate gate;
    Game server;
    gate.reset(first);
    Client client({gate.get_ack(), server.save()});
    FrameClock clock(first);
    ScriptedPlayer player(1);
    std::deque<std::optional<Bytes>> up(delay);
    std::deque<std::optional<Update>> down(delay);
    uint64_t presses = 0, replays = 0;
    uint32_t verdict = 0;
    for (uint32_t tick = 0; tick < 900; ++tick, up.pop_front(), down.pop_front()) {
        if (up.front())
            gate.receive(*up.front());
        if (tick == 400)
            server.knock_back();
        server.step(gate.advance());
        up.emplace_back(), down.emplace_back();
        if (!is_lost())
            down.back() = {gate.get_ack(), server.save()};
        if (down.front()) {
            verdict = client.receive(*down.front());
            replays += verdict == FGV_VERDICT_REPLAY;
            clock.steer(down.front()->ack);
        }
        if (const uint32_t frame = clock.tick(); frames_since(client.frame(), frame) > 0) {
            const bool plays = tick > 120 && tick < 800;
            const auto inputs =
                plays ? player.play(frame, client.game().state.body) : player.let_go(frame);
            for (const fgv_input &input : inputs)
                presses += input.state == FGV_PRESSED;
            up.back() = client.play(frame, inputs);
            if (is_lost())
                up.back().reset();
        }
    }
    CHECK(presses > 5 && gate.get_stats().presses == presses);
    CHECK(replays > 0 && verdict == FGV_VERDICT_MATCH);
}

} // namespace

int main() {
    RUN(the_loop_from_the_parts_runs_every_press_and_ends_as_the_server_does);
}
