#include <cstdio>
#include <forgive.hpp>

int main() {
    forgive::Jump jump; // 60 ticks a second, and windows of 6 ticks
    for (int tick = 0; tick < 60; ++tick) {
        const bool pressed = tick == 6 || tick == 28 || tick == 45;
        const bool on_ground = tick == 10 || (tick >= 20 && tick <= 25) || tick >= 54;

        if (pressed)
            jump.request(tick);
        jump.set_grounded(on_ground, tick);
        if (const auto result = jump.try_consume(tick))
            std::printf("tick %d: jump, %d early, %d late\n", tick, int(result->waited),
                        int(result->late_by));
    }
    if (const auto why = jump.explain())
        std::puts(jump.describe(*why).c_str());
}
