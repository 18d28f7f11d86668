// The code of docs/moves.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <vector>

struct Swordsman {
    forgive::Intents intents;
    std::vector<uint32_t> played;

    void play_animation(uint32_t action) { played.push_back(action); }

    void update(const forgive::InputSample &pad, int64_t tick) {
        intents.feed(pad, tick);
        while (const auto intent = intents.try_consume_next(tick))
            play_animation(intent->action);
    }

    void on_hit(int64_t tick) {
        intents.set_tag(intents.find_tag("hit"), true, tick);
        intents.freeze_until(tick + 6, tick);
    }

    enum { Slash, Roll };

    void define_in_code() {
        fgv_action_config rules = intents.action_defaults();
        rules.length = 24;
        intents.define(Slash, rules);
        intents.define(Roll, rules);
        intents.add_cancel(Slash, Roll, 8, FGV_MOVE_END, 0); // from tick 8 on, with no tags
    }
};
