// The platformer as a client and a server, each with a thread, a clock and a UDP socket.

#include "../common/program.hpp"
#include "../platformer/scripted_player.hpp"
#include "client.hpp"
#include "link.hpp"
#include "referee.hpp"
#include "server.hpp"

#include <atomic>
#include <cinttypes>
#include <future>
#include <thread>

using namespace netplay;
using namespace std::chrono_literals;

namespace {

// Every run crosses the point where frame numbers wrap around.
constexpr uint32_t first_frame = UINT32_MAX - 4 * ticks_per_second;
constexpr auto join_at = 250ms;
constexpr auto stop_playing_at = 8s;
constexpr auto give_up_at = 14s;

// What the two threads share. The game itself crosses only the link.
struct Match {
    const Clock::time_point start = Clock::now();
    std::atomic<bool> over{false};

    Clock::duration elapsed() const { return Clock::now() - start; }
    bool playing() const { return elapsed() < stop_playing_at; }

    uint32_t server_frame() const {
        using Frames = std::chrono::duration<int64_t, std::ratio<1, ticks_per_second>>;
        return first_frame + static_cast<uint32_t>(std::chrono::floor<Frames>(elapsed()).count());
    }

    // Waits a moment, and returns whether to go on.
    bool poll() const {
        std::this_thread::sleep_for(1ms);
        return !over && elapsed() < give_up_at;
    }
};

struct ServerReport {
    unsigned knockbacks = 0, stalls = 0;
    fgv_gate_stats gate{};
    Referee referee;
};

struct ClientReport {
    uint64_t presses = 0;
    fgv_client_stats stats{};
    uint32_t final_frame = 0;
    Bytes final_state; // as predicted, before the server came to that frame
};

ServerReport run_server(const Match &match, Link link, uint32_t seed) {
    ServerReport report;
    while (!link.receive() && !link.is_connected()) {
        if (!match.poll()) {
            return report;
        }
    }
    Connection connection(match.server_frame());
    std::mt19937 random(seed);
    uint32_t knockback_in = 2 * ticks_per_second;
    while (match.poll()) {
        link.flush();
        const uint32_t frame = match.server_frame();
        report.stalls += connection.skip_if_behind(frame);
        while (frames_since(connection.next_frame(), frame) >= 0) {
            if (--knockback_in == 0 && match.playing()) {
                connection.game.knock_back();
                ++report.knockbacks;
                knockback_in = static_cast<uint32_t>(90 + random() % 90);
            }
            const forgive::FrameInputs inputs = connection.step(link);
            report.referee.simulated(inputs, connection.game.save());
        }
    }
    report.gate = connection.gate.get_stats();
    return report;
}

// Knocks until the server's first update answers.
void connect(const Match &match, Link &link, Player &player) {
    for (int turn = 0; !player.frame; ++turn) {
        if (!match.poll() || !match.playing()) {
            throw std::runtime_error("the client could not join: no answer got through the link");
        }
        if (turn % 16 == 0) {
            link.knock();
        }
        player.turn(link, Clock::now());
    }
    std::printf("The client joined at frame %" PRIu32 ".\n", *player.frame);
}

ClientReport run_client(const Match &match, Link link, uint32_t seed) {
    std::this_thread::sleep_for(join_at);
    Player player;
    connect(match, link, player);

    ScriptedPlayer script(seed);
    ClientReport report;
    for (uint32_t played = *player.frame; match.poll();) {
        player.turn(link, Clock::now());
        const uint32_t frame = *player.frame;
        if (std::exchange(played, frame) != frame) {
            const Body &body = player.game.state.body;
            for (const auto &input :
                 match.playing() ? script.play(frame, body) : script.let_go(frame)) {
                player.client.set_button(input.action, input.state == FGV_PRESSED);
                report.presses += input.state == FGV_PRESSED;
            }
        }
        report.stats = player.client.get_stats();
        // By then the last release has run, and its correction has come back.
        const std::chrono::microseconds round_trip(report.stats.round_trip_us);
        if (report.final_state.empty() && match.elapsed() > stop_playing_at + round_trip + 1s) {
            report.final_frame = frame;
            report.final_state = player.game.save();
        }
        if (!report.final_state.empty() &&
            frames_since(report.final_frame, match.server_frame()) > 15) {
            break;
        }
    }
    return report;
}

bool print_result(const ServerReport &server, const ClientReport &client) {
    const Referee &referee = server.referee;
    const fgv_client_stats &stats = client.stats;
    std::printf("Server: knockbacks %u, stalls %u, frames without input %" PRIu64 "\n",
                server.knockbacks, server.stalls, server.gate.missing_frames);
    std::printf("Client: round trip %" PRId64 " ms, corrections %" PRIu64 "\n",
                stats.round_trip_us / 1000, stats.corrections);
    const auto truth = referee.states.find(client.final_frame);
    const bool agree = truth != referee.states.end() && truth->second == client.final_state;
    std::printf("The final states %s on frame %" PRIu32 ".\n", agree ? "agree" : "DO NOT AGREE",
                client.final_frame);
    const bool exact = stats.on_time_presses == referee.on_time &&
                       stats.late_presses == referee.late &&
                       stats.lost_presses == client.presses - referee.on_time - referee.late;
    std::printf("presses made %" PRIu64 ", on time %" PRIu64 ", late %" PRIu64 ", lost %" PRIu64
                ", doubled %" PRIu64 "; the ledger is %s\n",
                client.presses, stats.on_time_presses, stats.late_presses, stats.lost_presses,
                referee.doubled, exact ? "exact" : "WRONG");
    return agree && exact && referee.doubled == 0;
}

bool play(const Faults &faults, uint32_t seed) {
    Socket server_socket, client_socket;
    server_socket.connect_to(client_socket);
    client_socket.connect_to(server_socket);
    std::printf("The server runs on 127.0.0.1:%u. Each way: latency %" PRIu32 " ms, jitter %" PRIu32
                " ms, loss %g%%.\n",
                server_socket.port(), faults.latency_ms, faults.jitter_ms, 100 * faults.loss);

    Match match;
    auto server = std::async(std::launch::async, run_server, std::ref(match),
                             Link(server_socket, faults, seed + 1), seed);
    auto client = std::async(std::launch::async, run_client, std::ref(match),
                             Link(client_socket, faults, seed + 2), seed);
    client.wait();
    match.over = true;
    const ServerReport served = server.get();
    return print_result(served, client.get());
}

} // namespace

int main(int argc, char **argv) {
    Faults faults;
    uint32_t seed = 0;
    const auto work = [&] { return play(faults, seed); };
    return run_program(argc, argv, "LATENCY_MS JITTER_MS LOSS SEED", work, faults.latency_ms,
                       faults.jitter_ms, faults.loss, seed);
}
