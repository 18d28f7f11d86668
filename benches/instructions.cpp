// Loops whose instructions callgrind counts, all through the C ABI without the lock.
//
// `instructions INDEX FRAMES` runs one. With no arguments it lists them.
#include "course.hpp"
#include "history_loop.hpp"

#include <random>

namespace {

void history(uint32_t frames) {
    history_loop(Forgive(FGV_FLAG_NO_LOCK), 8, frames);
}

// One of 8 buttons flips every 8 frames on average, and a stick moves by up to 6 on both axes.
void packets(uint32_t frames) {
    auto history = make<forgive::History>(FGV_FLAG_NO_LOCK);
    auto gate = make<forgive::Gate>(FGV_FLAG_NO_LOCK);
    std::minstd_rand dice;
    uint32_t down = 0, presses = 0;
    std::array<int32_t, 4> stick{};
    uint8_t packet[1024];
    for (uint32_t frame = 0; frame < frames; ++frame) {
        const auto roll = static_cast<uint32_t>(dice());
        if (const uint32_t button = roll % 64; button < 8) {
            down ^= 1u << button;
            presses += down >> button & 1;
            history.add(frame, button, down >> button & 1 ? FGV_PRESSED : FGV_RELEASED);
        }
        stick[0] = std::clamp(stick[0] + static_cast<int32_t>((roll >> 6) % 13) - 6, -127, 127);
        stick[1] = std::clamp(stick[1] + static_cast<int32_t>((roll >> 16) % 13) - 6, -127, 127);
        history.add(frame, 8, FGV_HELD, stick);
        const uint32_t oldest = frame - std::min(frame, 7u);
        gate.receive(history.encode(oldest, frame, packet));
        gate.advance();
        history.clear_until(oldest);
    }
    require(gate.get_stats().presses == presses && history.error().ok(), "a press was lost");
}

enum class Mode { Plain, NoTelemetry, Capturing, RollingBack };

template <Mode mode> void jump(uint32_t frames) {
    const uint32_t telemetry = mode == Mode::NoTelemetry ? FGV_FLAG_NO_TELEMETRY : 0;
    auto jump = make<forgive::Jump>(FGV_FLAG_NO_LOCK | telemetry);
    if (mode == Mode::Capturing)
        jump.start_capture(128 << 10);
    const auto ticks = course();
    uint32_t jumped = 0;
    uint8_t buffer[256];
    for (uint32_t tick = 0; tick < frames; ++tick) {
        jumped += jump.step(ticks[tick % 64], tick).has_value();
        if (mode == Mode::RollingBack)
            jump.load(jump.save(buffer), FGV_LOAD_REPLAY);
    }
    require(jumped == frames / 32 && jump.error().ok(),
            "the player did not jump twice in 64 ticks");
}

// A fireball every 32 ticks, which waits 4 of them for the end of a recovery.
void intents(uint32_t frames) {
    auto intents = make<forgive::Intents>(FGV_FLAG_NO_LOCK);
    uint32_t action = 0, fireballs = 0;
    for (const char *pattern : {"236#0", "623#0", "#0", "#0+#1"})
        intents.bind(action++, pattern);
    auto rules = intents.get_action_config(0);
    rules.blocked_by = 1;
    intents.define(0, rules);
    const uint32_t script[16] = {0, FGV_KEY_DOWN, FGV_KEY_DOWN | FGV_KEY_RIGHT, FGV_KEY_RIGHT, 1,
                                 1};
    for (uint32_t tick = 0; tick < frames; ++tick) {
        if (tick % 32 == 0)
            intents.set_tag_until(0, tick + 12, tick);
        intents.feed({script[tick % 32 / 2]}, tick);
        if (const auto intent = intents.try_consume_next(tick))
            fireballs += intent->action == 0;
    }
    require(fireballs == frames / 32 && intents.error().ok(), "a fireball was lost");
}

void crossing(uint32_t frames) {
    const auto history = make<forgive::History>(FGV_FLAG_NO_LOCK);
    for (uint32_t frame = 0; frame < frames; ++frame)
        history.size();
}

const struct {
    const char *name;
    void (*run)(uint32_t frames);
} loops[] = {
    {"History: add 1.5 inputs, read 8 frames, trim", history},
    {"Packets: add buttons and a stick, encode 8 frames, receive, advance, trim", packets},
    {"Rollback: a jump's `step`, `save` and `load`", jump<Mode::RollingBack>},
    {"A jump's `step` alone", jump<Mode::Plain>},
    {"A jump's `step` without telemetry", jump<Mode::NoTelemetry>},
    {"A jump's `step` with a capture", jump<Mode::Capturing>},
    {"An intent buffer's `feed` and `try_consume_next`, with 4 patterns", intents},
    {"A history's `size`, which does no work", crossing},
};

} // namespace

int main(int argc, char **argv) {
    if (argc == 3) {
        loops[atoi(argv[1])].run(static_cast<uint32_t>(atoi(argv[2])));
        return 0;
    }
    for (const auto &loop : loops) {
        loop.run(64);
        puts(loop.name);
    }
}
