// A scripted player who mashes at random on the fighter's 40 patterns.
#pragma once

#include "fighter.hpp"

#include <random>

// Each action sets a tag that blocks all for 15 ticks, and the six plain buttons are moves.
class Brawler {
public:
    explicit Brawler(uint32_t seed) : dice_(seed) {
        name(intents, {1, 2, 4, 8, 16, 32});
        intents.name_tag(0, "busy");
        for (uint32_t action = 0; action < fighter.size(); ++action) {
            fgv_action_config rules = intents.action_defaults();
            rules.blocked_by = 1, rules.length = action < 6 ? 15 : 0;
            intents.define(action, rules);
            intents.bind(action, fighter[action]), intents.name_action(action, fighter[action]);
        }
    }

    void step(int64_t tick) {
        if (dice_() % 5 == 0)
            for (int32_t *axis : {&sample_.x, &sample_.y})
                *axis = (static_cast<int32_t>(dice_() % 3) - 1) * 127;
        if (dice_() % (sample_.down ? 4 : 18) == 0)
            sample_.down = sample_.down ? 0 : 1u << dice_() % 6;
        intents.feed(sample_, tick);
        if (intents.try_consume_next(tick))
            intents.set_tag_until(0, tick + 15, tick);
    }

    forgive::Intents intents;

private:
    std::minstd_rand dice_;
    forgive::InputSample sample_;
};
