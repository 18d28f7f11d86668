// The code of docs/actions.md and docs/replays.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <vector>

#include <utility>

enum class Move { Attack, Dodge };
enum class Tag { Busy, DodgeCooldown };

struct Fighter {
    Fighter() {
        intents.define_queue(1, forgive::Intents::queue_defaults());

        fgv_action_config attack = intents.action_defaults();
        attack.queue = 1;
        attack.blocked_by = forgive::tag_mask<Tag::Busy>;
        intents.define(Move::Attack, attack);

        fgv_action_config dodge = attack;
        dodge.priority = 9;
        dodge.blocked_by = forgive::tag_mask<Tag::Busy, Tag::DodgeCooldown>;
        intents.define(Move::Dodge, dodge);
    }

    void update(int64_t tick) {
        const auto intent = intents.try_consume_next(tick);
        if (intent && Move(intent->action) == Move::Dodge)
            intents.set_tag_until(Tag::DodgeCooldown, tick + 40, tick);
        const fgv_time ticks_left = intents.get_tag_time_left(Tag::DodgeCooldown).value_or(0);
        icon_shade = static_cast<float>(ticks_left) / 40;
    }

    forgive::Intents intents;
    float icon_shade = 0;
};

// Returns the frame of the last input, and how many inputs were read.
inline std::pair<uint32_t, size_t> use_as_input_buffer() {
    forgive::History history;
    history.add(100, Move::Attack, FGV_PRESSED); // addInput
    history.add(103, Move::Attack, FGV_RELEASED);
    std::vector<fgv_input> buffer;
    const auto recent = history.since(100, buffer); // getInputsSince
    history.clear_until(101);                       // clearUntil
    const auto last = history.last();               // getLastInput
    return {last->frame, recent.size()};
}
