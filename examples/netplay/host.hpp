// An ENet host on 127.0.0.1. For this example's sake, it can lose and delay what it sends.
#pragma once

#include "runner.hpp"

#include <enet/enet.h>

#include <chrono>
#include <map>
#include <random>
#include <stdexcept>

namespace netplay {

using Time = std::chrono::microseconds;

struct Faults {
    uint32_t latency_ms = 0; // one way
    uint32_t jitter_ms = 0;  // the most that a datagram takes longer
    double loss = 0;
};

// Neither end needs ENet to order a datagram or to send it again.
inline void send_now(ENetPeer *peer, forgive::Span<const uint8_t> bytes) {
    const enet_uint32 flags = ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (enet_peer_send(peer, 0, packet) < 0) {
        enet_packet_destroy(packet);
    }
    enet_host_flush(peer->host);
}

class Host {
public:
    // Binds to a port that the system chooses.
    Host(size_t peers, const Faults &faults, uint32_t seed) : faults_(faults), random_(seed) {
        ENetAddress address{};
        enet_address_set_host_ip(&address, "127.0.0.1");
        enet = enet_host_create(&address, peers, 1, 0, 0);
        if (!enet) {
            throw std::runtime_error("ENet could not open a socket");
        }
    }
    ~Host() { enet_host_destroy(enet); }
    Host(const Host &) = delete;
    Host &operator=(const Host &) = delete;

    void send(ENetPeer *peer, forgive::Span<const uint8_t> bytes) {
        if (std::bernoulli_distribution(faults_.loss)(random_)) {
            return;
        }
        const auto jitter = static_cast<uint32_t>(random_() % (faults_.jitter_ms + 1));
        const std::chrono::milliseconds delay(faults_.latency_ms + jitter);
        delayed_.emplace(now_ + delay, Delayed{peer, Bytes(bytes.begin(), bytes.end())});
    }

    // Sends what has been delayed until `now`.
    void pass(Time now) {
        for (now_ = now; !delayed_.empty() && delayed_.begin()->first <= now;) {
            send_now(delayed_.begin()->second.peer, delayed_.begin()->second.bytes);
            delayed_.erase(delayed_.begin());
        }
    }

    // Takes the next event, if there is one. Its packet lasts until the next call.
    bool poll(ENetEvent &event) {
        enet_packet_destroy(std::exchange(event.packet, nullptr));
        const bool has_event = enet_host_service(enet, &event, 0) > 0;
        if (has_event && event.type == ENET_EVENT_TYPE_CONNECT) {
            // With no deceleration, ENet drops no packet of its own accord.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
        }
        return has_event;
    }

    ENetHost *enet;

private:
    struct Delayed {
        ENetPeer *peer;
        Bytes bytes;
    };

    Faults faults_;
    std::mt19937 random_;
    Time now_{};
    std::multimap<Time, Delayed> delayed_;
};

} // namespace netplay
