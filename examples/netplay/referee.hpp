// Counts for itself what the server did with each press, to check the client's ledger. A game has
// no need of it.
#pragma once

#include "server.hpp"

#include <map>

namespace netplay {

struct Referee {
    uint64_t on_time = 0, late = 0, doubled = 0;
    std::map<uint32_t, Bytes> states; // after each frame

    void simulated(const forgive::FrameInputs &inputs, const Bytes &state) {
        states[inputs.frame()] = state;
        fgv_input buffer[176];
        for (const fgv_input &input : inputs.get_inputs(buffer)) {
            if (input.state == FGV_PRESSED) {
                const uint32_t first = ran_on_.emplace(input.frame, inputs.frame()).first->second;
                ++(first != inputs.frame() ? doubled : first == input.frame ? on_time : late);
            }
        }
    }

private:
    // The server's frame on which each of the client's frames ran its presses.
    std::map<uint32_t, uint32_t> ran_on_;
};

} // namespace netplay
