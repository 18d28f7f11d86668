// Notes for itself what the server did with one player's input, to check that player's client. A
// game has no need of it.
#pragma once

#include "runner.hpp"

#include <map>
#include <set>

namespace netplay {

struct Referee {
    uint64_t on_time = 0, late = 0, doubled = 0, jumps = 0;
    std::map<uint32_t, Bytes> states; // after each frame

    void simulated(const Runner &runner, const forgive::FrameInputs &inputs) {
        Bytes &state = states[inputs.frame()];
        state.resize(runner.save(state).size());
        jumps += runner.state.jumped_at == runner.state.tick;
        for (const fgv_input &input : inputs.get_inputs(buffer_)) {
            if (input.state == FGV_PRESSED) {
                // Each press carries its number.
                const bool is_new = ran_.insert(input.value[0]).second;
                ++(!is_new ? doubled : input.frame == inputs.frame() ? on_time : late);
            }
        }
    }

private:
    std::vector<fgv_input> buffer_;
    std::set<int32_t> ran_;
};

} // namespace netplay
