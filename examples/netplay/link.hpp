// One end of a bad connection: what it sends is lost, delayed and reordered.
#pragma once

#include "socket.hpp"

#include <forgive.hpp>

#include <chrono>
#include <map>
#include <random>

namespace netplay {

using Clock = std::chrono::steady_clock;

struct Faults {
    uint32_t latency_ms = 0; // one way
    uint32_t jitter_ms = 0;  // the most that a datagram takes longer
    double loss = 0;
};

class Link {
public:
    Link(Socket &socket, const Faults &faults, uint32_t seed)
        : socket_(socket), faults_(faults), random_(seed) {}

    void send(forgive::Span<const uint8_t> datagram) {
        if (std::bernoulli_distribution(faults_.loss)(random_)) {
            return;
        }
        const auto jitter = std::uniform_int_distribution<uint32_t>(0, faults_.jitter_ms)(random_);
        const std::chrono::milliseconds delay(faults_.latency_ms + jitter);
        delayed_.emplace(Clock::now() + delay, Bytes(datagram.begin(), datagram.end()));
        flush();
    }

    std::optional<Bytes> receive() {
        flush();
        while (auto datagram = socket_.receive()) {
            is_connected_ = true;
            if (!datagram->empty()) {
                return datagram;
            }
        }
        return std::nullopt;
    }

    // An empty datagram stands for a transport's handshake.
    void knock() { send({}); }
    bool is_connected() const { return is_connected_; }

    // Lets the delayed datagrams go. Call this or `receive` often.
    void flush() {
        while (!delayed_.empty() && delayed_.begin()->first <= Clock::now()) {
            socket_.send(delayed_.begin()->second);
            delayed_.erase(delayed_.begin());
        }
    }

private:
    Socket &socket_;
    bool is_connected_ = false;
    Faults faults_;
    std::mt19937 random_;
    std::multimap<Clock::time_point, Bytes> delayed_;
};

} // namespace netplay
