// The jump that the benchmarks play.
#pragma once

#include <forgive.hpp>

#include <array>

// A player who jumps every 32 ticks: by turns just before landing, and just after the ledge.
inline std::array<fgv_jump_input, 64> course() {
    std::array<fgv_jump_input, 64> ticks{};
    ticks[5].pressed = ticks[12].released = ticks[43].pressed = ticks[50].released = 1;
    ticks[8].grounded = 1;
    for (size_t tick = 24; tick <= 40; ++tick)
        ticks[tick].grounded = 1;
    return ticks;
}
