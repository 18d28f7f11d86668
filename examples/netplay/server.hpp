// The server, with a gate and a simulation for each connection.
#pragma once

#include "host.hpp"

namespace netplay {

struct Seat {
    ENetPeer *peer;
    forgive::Gate gate{forgive::Gate::defaults(ticks_per_second)};
    Runner runner{};
};

struct Server {
    Host host;
    std::map<size_t, Seat> seats; // by ENet's number for the peer
    Bytes state, update, message;

    Server(const Faults &faults, uint32_t seed) : host(seat_count, faults, seed) {}

    void receive() {
        for (ENetEvent event{}; host.poll(event);) {
            const size_t number = event.peer->incomingPeerID;
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                seats.insert_or_assign(number, Seat{event.peer});
            } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
                seats.erase(number);
            } else {
                seats.at(number).gate.receive({event.packet->data, event.packet->dataLength});
            }
        }
    }

    // Simulates one frame, whether or not its inputs came. `seen` hears of each player's.
    template <class Seen> void step(Seen seen) {
        World world{};
        for (auto &[number, seat] : seats) {
            const forgive::FrameInputs inputs = seat.gate.advance();
            seat.runner.step(inputs);
            world.ghosts[number] = {1, seat.runner.state.body.x, seat.runner.state.body.y};
            seen(seat, inputs);
        }
        send(world);
    }

    void send(const World &world) {
        for (auto &[number, seat] : seats) {
            const auto head = forgive::bytes_of(world);
            const auto tail = seat.gate.encode_update(seat.runner.save(state), update);
            message.assign(head.begin(), head.end());
            message.insert(message.end(), tail.begin(), tail.end());
            host.send(seat.peer, message);
            check(seat.gate.error());
        }
    }

    void start_match() {
        for (auto &[number, seat] : seats) {
            seat.gate.reset(0);
            seat.runner = Runner();
        }
    }
};

} // namespace netplay
