// The code of docs/rules-file.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <cstdio>
#include <string>

constexpr const char *knight_rules = R"(
buttons = ["attack", "dodge"]
tags = ["busy", "menu"]

[jump]
coyote_window = "6f"
air_jumps = 1

[defaults]
window = "150ms"
blocked_by = "busy"
dropped_by = "menu"

[actions.slash]
patterns = "attack"

[actions.fireball]
patterns = "236attack"

[actions.roll]
patterns = ["dodge", "66"]
priority = 1
)";

struct Knight {
    forgive::Jump jump;
    forgive::Intents intents;

    bool load(const std::string &text) {
        const forgive::Status status = intents.load_rules(text);
        if (!status)
            std::puts(status.message());
        return status && jump.load_rules(text);
    }

    void update(int64_t tick, bool attack_is_down) {
        intents.feed({attack_is_down ? intents.find_buttons("attack") : 0}, tick);
        const auto intent = intents.try_consume_next(tick);
        if (intent && intent->action == intents.find_action("slash"))
            intents.set_tag_until(intents.find_tag("busy"), tick + 20, tick);
    }
};
