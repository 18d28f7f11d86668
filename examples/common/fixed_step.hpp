// The loop of a window whose game runs at a fixed step under any frame rate.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <thread>

namespace example {

// Until `session.read_events()` is false: `step()` for each tick that is due, and then
// `draw(blend)`, where `blend` is how far the next tick has come, from 0 to 1.
template <int TicksPerSecond, class Session>
void run_at_fixed_step(Session &session, uint32_t fps) {
    using Clock = std::chrono::steady_clock;
    using Ticks = std::chrono::duration<double, std::ratio<1, TicksPerSecond>>;
    Ticks owed{0};
    for (auto last = Clock::now(); session.read_events();) {
        const auto now = Clock::now();
        // After a long pause, go on from where the game was.
        owed = std::min<Ticks>(owed + (now - last), Ticks{TicksPerSecond / 2});
        last = now;
        for (; owed >= Ticks{1}; owed -= Ticks{1}) {
            session.step();
        }
        session.draw(owed.count());
        std::fflush(stdout);
        std::this_thread::sleep_until(now + std::chrono::microseconds(1000000 / std::max(fps, 1u)));
    }
}

} // namespace example
