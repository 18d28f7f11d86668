// The same client and server over ENet, on 127.0.0.1.

#include "client.hpp"
#include "server.hpp"

#include <enet/enet.h>

#include <thread>

using namespace netplay;

namespace {

// One end of a connection.
struct EnetLink {
    ENetHost *host;
    ENetPeer *peer = nullptr;

    void send(forgive::Span<const uint8_t> datagram) {
        const enet_uint32 flags =
            ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
        ENetPacket *packet = enet_packet_create(datagram.data(), datagram.size(), flags);
        if (enet_peer_send(peer, 0, packet) < 0) {
            enet_packet_destroy(packet);
        }
        enet_host_flush(host);
    }

    std::optional<Bytes> receive() {
        for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                peer = event.peer;
                // With no deceleration, ENet drops no packet of its own accord.
                enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                Bytes datagram(event.packet->data, event.packet->data + event.packet->dataLength);
                enet_packet_destroy(event.packet);
                return datagram;
            }
        }
        return std::nullopt;
    }
};

bool play() {
    ENetAddress address{};
    if (enet_initialize() != 0 || enet_address_set_host_ip(&address, "127.0.0.1") != 0) {
        throw std::runtime_error("ENet did not start");
    }
    EnetLink server{enet_host_create(&address, 1, 1, 0, 0)};
    EnetLink client{enet_host_create(&address, 1, 1, 0, 0)};
    if (!server.host || !client.host ||
        !enet_host_connect(client.host, &server.host->address, 1, 0)) {
        throw std::runtime_error("ENet could not open its sockets");
    }

    Connection connection(0);
    Player player;
    // Both ends share one made-up clock, so that a slow machine changes nothing.
    std::chrono::steady_clock::time_point now;
    for (int frame = 0; frame < 300; ++frame, now += std::chrono::microseconds(16667)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        if (server.peer) {
            connection.step(server);
        } else {
            server.receive();
        }
        player.client.set_button(Action::Jump, frame < 250 && frame % 25 == 10);
        player.turn(client, now);
    }
    enet_host_destroy(client.host);
    enet_host_destroy(server.host);
    enet_deinitialize();

    const fgv_client_stats stats = player.client.get_stats();
    const auto run = static_cast<unsigned>(stats.on_time_presses + stats.late_presses);
    std::printf("presses made %u, run %u\n", static_cast<unsigned>(stats.presses), run);
    return run == stats.presses;
}

} // namespace

int main(int argc, char **argv) {
    return run_program(argc, argv, "", play);
}
