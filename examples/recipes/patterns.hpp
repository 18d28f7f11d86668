// The recipes in docs/patterns.md. main.cpp checks each of them.
#pragma once

#include <forgive.hpp>

struct Adventurer {
    enum Action { Attack, Roll, Sprint, Fireball };

    Adventurer() {
        intents.name_buttons("A", 1 << 0);
        intents.name_buttons("B", 1 << 1);
        intents.bind(Attack, "A");
        intents.bind(Roll, "<B>");
        intents.bind(Sprint, "[B]");
        intents.bind(Fireball, "236A");
    }

    void update(int64_t tick, uint32_t buttons, int32_t stick_x, int32_t stick_y) {
        forgive::InputSample sample;
        sample.down = buttons;
        sample.x = stick_x, sample.y = stick_y; // -127 to 127, and up is positive
        intents.feed(sample, tick);
        if (const auto intent = intents.try_consume_next(tick))
            perform(Action(intent->action));
    }

    void perform(Action action) { ++performed[action]; }

    float sprint_progress(bool b_is_down) const {
        const auto why = intents.explain_pattern(Sprint);
        if (b_is_down && why && why->cause == FGV_CAUSE_SHORT)
            return 1 - static_cast<float>(why->by) / 15;
        return b_is_down ? 1 : 0;
    }

    void simulate(const forgive::FrameInputs &frame, bool facing_left, int64_t tick) {
        intents.feed_frame(frame, facing_left, tick);
    }

    forgive::Intents intents;
    int performed[4] = {};
};
