// Measures a client's frame and its memory. It prints the table of docs/performance.md.
#include "measure.hpp"

#include <forgive.hpp>

#include <deque>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

using Bytes = std::vector<uint8_t>;
using State = std::array<uint32_t, 16>;

constexpr uint32_t frames = 2000;

fgv_client_config config(uint32_t rate) {
    fgv_client_config config = forgive::Client::defaults(rate);
    config.flags = FGV_FLAG_NO_LOCK;
    return config;
}

// One frame of a game that costs nothing itself. It has a button, a stick and a 1 kHz mouse.
struct Game {
    forgive::Client client;
    uint32_t rate;
    State state{};
    uint8_t buffer[1024];

    explicit Game(uint32_t frames_per_second)
        : client(config(frames_per_second)), rate(frames_per_second) {}

    forgive::List<uint8_t> play(uint32_t frame, const Bytes &update) {
        const int64_t now = int64_t{frame} * 1000000 / rate;
        if (!update.empty())
            client.receive(update, now);
        client.set_button(0, frame % 20 < 10);
        client.set_values(1, {static_cast<int32_t>(frame % 100), 50});
        for (uint32_t moves = 0; moves < 1000 / rate; ++moves)
            client.add_delta(2, {static_cast<int32_t>(frame % 3), -1});
        while (const auto step = client.next(now)) {
            if (step->kind == FGV_STEP_LOAD) {
                client.get_server_state(forgive::bytes_of(state));
            } else {
                for (int action = 0; action < 3; ++action)
                    client.inputs(*step).get_state(action);
                client.record(forgive::bytes_of(state));
            }
        }
        return client.encode(now, buffer);
    }
};

void row(uint32_t rate, uint32_t round_trip_ms) {
    // A first run keeps the updates, so that the timed ones have no server in them.
    std::vector<Bytes> updates;
    std::deque<Bytes> up(rate * round_trip_ms / 2000), down = up;
    size_t sent = 0, received = 0, memory = 0;
#ifdef __GLIBC__
    memory -= mallinfo2().uordblks + mallinfo2().hblkhd;
    const forgive::Client another(config(rate));
    memory += mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
    Game first(rate);
    forgive::Gate gate(forgive::Gate::defaults(rate));
    for (uint32_t frame = 0; frame < frames; ++frame, up.pop_front(), down.pop_front()) {
        uint8_t buffer[1024];
        gate.receive(up.front()), gate.advance();
        const auto update = gate.encode_update(forgive::bytes_of(first.state), buffer);
        down.emplace_back(update.begin(), update.end());
        const auto packet = first.play(frame, updates.emplace_back(down.front()));
        up.emplace_back(packet.begin(), packet.end());
        sent += packet.size(), received += update.size() - sizeof(State);
    }
    const auto client = [&] {
        Game game(rate);
        const double time =
            nanoseconds_each([&](uint32_t at) { game.play(at, updates[at]); }, frames);
        const fgv_client_stats stats = game.client.get_stats();
        require(stats.on_time_presses > frames / 21 && game.client.error().ok(),
                "presses were lost");
        return time;
    };

    printf("| %u | %u | %.0f | %zu | %zu | %zu |\n", rate, round_trip_ms, race({client})[0],
           sent / frames, received / frames, memory / 1024);
}

} // namespace

int main(int argc, char **argv) {
    start_measuring(argc, argv);
    // The library's first object also makes its table of handles.
    require(static_cast<bool>(forgive::Client()), "no client was made");
    table("A client's frame", "| Frames a second | Round trip, ms | ns a frame | "
                              "Packet, bytes | Update less its state, bytes | Memory, KiB |");
    row(60, 100);
    row(60, 300);
    row(128, 100);
}
