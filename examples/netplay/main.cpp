// A server and four scripted players over ENet. They share one thread and a made-up clock, so that
// a slow machine changes nothing.

#include "client.hpp"
#include "referee.hpp"
#include "server.hpp"

#include <cinttypes>
#include <deque>

using namespace netplay;
using namespace std::chrono_literals;

namespace {

constexpr Time away_from = 6s, away_until = 8s, second_match_at = 12s, stop_at = 20s;

// It runs right, jumps, dashes, changes weapons and turns, all at random.
struct Guest {
    Player player;
    Referee referee;
    std::mt19937 random;
    Time joins_at;
    bool jump = false;
    int32_t x = 0, slot = 0, presses = 0;
    uint64_t sounds = 0;
    std::pair<uint32_t, Bytes> predicted; // a frame that the server had yet to reach, and its state

    Guest(const Faults &faults, uint32_t seed, Time at)
        : player(faults, seed), random(seed), joins_at(at) {}

    // One millisecond.
    void play(Time now) {
        if (player.server && now < stop_at) {
            if (random() % (jump ? 100 : 500) == 0 && (jump = !jump)) {
                player.client.set_values(Jump, {++presses});
            }
            x = random() % (x ? 250 : 80) == 0 ? 127 - x : x;
            slot += random() % 2000 == 0;
            player.on_pad(jump, x, 0, slot);
            player.on_mouse(static_cast<int32_t>(random() % 5) - 2, 0);
        } else {
            player.on_focus_lost();
            jump = false;
        }
        player.host.pass(now);
        player.turn(now);
        sounds += player.has_new_jump();
    }

    bool report(int number) const {
        uint64_t there = 0;
        for (const World::Ghost &ghost : player.world.ghosts) {
            there += ghost.is_there != 0;
        }
        if (there == 0) {
            std::printf("%6d could not join: no update got through the link\n", number);
            return false;
        }
        const fgv_client_stats stats = player.client.get_stats();
        const auto truth = referee.states.find(predicted.first);
        const bool agrees = truth != referee.states.end() && truth->second == predicted.second;
        const uint64_t ran = stats.on_time_presses + stats.late_presses;
        // A server that has dropped a player cannot tell of the last presses that it ran.
        const bool is_exact = ran + stats.lost_presses == stats.presses &&
                              stats.on_time_presses <= referee.on_time &&
                              stats.late_presses <= referee.late &&
                              (number == 2 || ran == referee.on_time + referee.late);
        std::printf("%6d %7" PRIu64 " %7" PRIu64 " %4" PRIu64 " %4" PRIu64 " %7" PRIu64
                    " %11" PRIu64 " %5" PRIu64 " %6" PRIu64 " %6" PRIu64 "  %s\n",
                    number, stats.presses, stats.on_time_presses, stats.late_presses,
                    stats.lost_presses, referee.doubled, stats.corrections, referee.jumps, sounds,
                    there - 1,
                    !agrees    ? "THE STATES DIFFER"
                    : is_exact ? "agrees"
                               : "THE COUNTS DIFFER");
        return agrees && is_exact && referee.doubled == 0;
    }
};

void announce(Time now, const char *what, size_t player = 0) {
    std::printf("%5.1f s  ", static_cast<double>(now.count()) / 1e6);
    player ? std::printf("Player %zu %s.\n", player, what) : std::printf("%s.\n", what);
}

bool play(const Faults &faults, uint32_t seed) {
    Server server(faults, seed);
    std::deque<Guest> guests;
    for (uint32_t index = 0; index < seat_count; ++index) {
        guests.emplace_back(faults, 5 * seed + index + 1, index * 500ms);
    }
    const auto watch = [&](const Seat &seat, const forgive::FrameInputs &inputs) {
        for (Guest &guest : guests) {
            if (guest.player.host.enet->address.port == seat.peer->address.port) {
                guest.referee.simulated(seat.runner, inputs);
            }
        }
    };

    const Time round_trip = 2ms * (faults.latency_ms + faults.jitter_ms);
    const Time settled_at = stop_at + 2 * round_trip + 2s;
    int64_t frames = 0;
    for (Time now{}; now < settled_at + round_trip + 1s; now += 1ms) {
        if (now == away_from && guests[1].player.server) {
            announce(now, "leaves", 2);
            enet_peer_disconnect(guests[1].player.server, 0);
            guests[1].joins_at = away_until;
        } else if (now == second_match_at) {
            announce(now, "The second match starts at frame 0");
            server.start_match();
        }
        server.receive();
        for (; frames * Time(1s) <= now * ticks_per_second; ++frames) {
            server.step(watch);
        }
        server.host.pass(now);
        for (size_t index = 0; index < seat_count; ++index) {
            Guest &guest = guests[index];
            if (now == guest.joins_at) {
                announce(now, "connects", index + 1);
                enet_host_connect(guest.player.host.enet, &server.host.enet->address, 1, 0);
            }
            guest.play(now);
            if (now == settled_at) {
                guest.predicted.first = guest.player.frame;
                guest.player.runner.save(guest.predicted.second);
            }
        }
    }

    std::printf("\nPlayer Presses On time Late Lost Doubled Corrections Jumps Sounds Others\n");
    int number = 0, right = 0;
    for (const Guest &guest : guests) {
        right += guest.report(++number);
    }
    return right == number;
}

} // namespace

int main(int argc, char **argv) {
    Faults faults;
    uint32_t seed = 0;
    const auto work = [&] {
        if (enet_initialize() != 0) {
            throw std::runtime_error("ENet did not start");
        }
        std::atexit(enet_deinitialize);
        return play(faults, seed);
    };
    return run_program(argc, argv, "LATENCY_MS JITTER_MS LOSS SEED", work, faults.latency_ms,
                       faults.jitter_ms, faults.loss, seed);
}
