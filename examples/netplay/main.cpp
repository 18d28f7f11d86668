// The platformer as a client and a server, each with a thread, a clock and a UDP socket.

#include "../common/program.hpp"
#include "../platformer/scripted_player.hpp"
#include "client.hpp"
#include "frame_clock.hpp"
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
    Referee referee;

    Clock::duration elapsed() const { return Clock::now() - start; }
    bool playing() const { return elapsed() < stop_playing_at; }

    // Waits a moment, and returns whether to go on.
    bool poll() const {
        std::this_thread::sleep_for(1ms);
        return !over && elapsed() < give_up_at;
    }
};

struct ServerReport {
    unsigned knockbacks = 0, stalls = 0;
    fgv_gate_stats gate{};
};

struct ClientReport {
    unsigned corrections = 0;
    size_t packets = 0, bytes = 0;
    uint32_t final_frame = 0;
    Bytes final_state; // as predicted; empty if no prediction was confirmed
};

ServerReport run_server(Match &match, Link link, uint32_t seed) {
    const FrameClock clock(first_frame);
    ServerReport report;
    while (!link.receive()) {
        if (!match.poll()) {
            return report;
        }
    }
    Connection connection(clock.frame());
    std::mt19937 random(seed);
    uint32_t knockback_in = 2 * ticks_per_second;
    while (match.poll()) {
        const uint32_t frame = clock.frame();
        report.stalls += connection.skip_if_behind(frame);
        while (const auto packet = link.receive()) {
            if (!packet->empty()) {
                match.referee.arrived(*packet, connection.next_frame());
                connection.receive(*packet);
            }
        }
        while (frames_since(connection.next_frame(), frame) >= 0) {
            if (--knockback_in == 0 && match.playing()) {
                connection.game.knock_back();
                ++report.knockbacks;
                knockback_in = static_cast<uint32_t>(90 + random() % 90);
            }
            const forgive::FrameInputs inputs = connection.step();
            const Update update = connection.update();
            match.referee.simulated(inputs, update.state);
            link.send(update.encode());
        }
    }
    report.gate = connection.gate.get_stats();
    return report;
}

// Asks on every frame until the server answers. Returns its update, and the frames that took.
std::pair<Update, uint32_t> join(const Match &match, Link &link) {
    const FrameClock waited(0);
    for (uint32_t asked = 0; match.poll() && match.playing();) {
        if (asked <= waited.frame()) {
            asked = waited.frame() + 1;
            link.send({});
        }
        if (const auto update = Update::decode(link.receive().value_or(Bytes{}))) {
            return {*update, waited.frame()};
        }
    }
    throw std::runtime_error("the client could not join: no answer got through the link");
}

ClientReport run_client(Match &match, Link link, uint32_t seed) {
    std::this_thread::sleep_for(join_at);
    const auto [first, round_trip] = join(match, link);
    Client client(first);
    FrameClock clock(first.ack.simulated + round_trip + 1 + gate_config().target_lead);
    std::printf("The client joined at frame %" PRIu32 ", after waiting %" PRIu32 " frames.\n",
                first.ack.simulated, round_trip);

    ScriptedPlayer player(seed);
    ClientReport report;
    uint32_t settled_at = client.frame(); // by then every input has run or expired
    while (match.poll()) {
        const bool playing = match.playing();
        while (const auto update = Update::decode(link.receive().value_or(Bytes{}))) {
            const uint32_t verdict = client.receive(*update), frame = update->ack.simulated;
            clock.steer(update->ack);
            report.corrections += verdict == FGV_VERDICT_REPLAY || verdict == FGV_VERDICT_ADOPT;
            if (!playing && verdict == FGV_VERDICT_MATCH && frames_since(settled_at, frame) > 0) {
                uint8_t buffer[256];
                const auto predicted = client.predictions().get(frame, buffer);
                report.final_state.assign(predicted.begin(), predicted.end());
                report.final_frame = frame;
                return report;
            }
        }
        if (const uint32_t frame = clock.frame(); frames_since(client.frame(), frame) > 0) {
            const auto inputs =
                playing ? player.play(frame, client.game().state.body) : player.let_go(frame);
            const Bytes packet = client.play(frame, inputs);
            match.referee.sent(packet, frame, inputs);
            link.send(packet);
            settled_at = playing || !inputs.empty() ? frame + gate_config().max_late : settled_at;
            ++report.packets;
            report.bytes += packet.size();
        }
    }
    return report;
}

bool print_result(const Referee &referee, const ServerReport &server, const ClientReport &client) {
    std::printf("Server: knockbacks %u, stalls %u, frames without input %" PRIu64
                ", presses run late %" PRIu64 "\n",
                server.knockbacks, server.stalls, server.gate.missing_frames,
                server.gate.late_presses);
    bool agree = false;
    if (client.final_state.empty()) {
        std::printf("The final states DO NOT AGREE: no prediction was confirmed in time.\n");
    } else {
        const Bytes &truth = referee.server_state(client.final_frame);
        agree = client.final_state == truth;
        std::printf("The final states %s on frame %" PRIu32 ": predicted %08" PRIx32
                    ", server %08" PRIx32 "\n",
                    agree ? "agree" : "DIFFER", client.final_frame, checksum(client.final_state),
                    checksum(truth));
    }
    const Tally tally = referee.tally();
    const double packets = static_cast<double>(std::max<size_t>(client.packets, 1));
    std::printf("presses made %zu, run %zu, dropped as too late %zu, doubled %zu, unaccounted for "
                "%zu; corrections %u; bytes per packet %.1f\n",
                tally.made, tally.run, tally.too_late, tally.doubled, tally.unaccounted,
                client.corrections, static_cast<double>(client.bytes) / packets);
    return agree && tally.doubled == 0 && tally.unaccounted == 0;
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
    return print_result(match.referee, served, client.get());
}

} // namespace

int main(int argc, char **argv) {
    Faults faults;
    uint32_t seed = 0;
    const auto work = [&] { return play(faults, seed); };
    return run_program(argc, argv, "LATENCY_MS JITTER_MS LOSS SEED", work, faults.latency_ms,
                       faults.jitter_ms, faults.loss, seed);
}
