// The recipes in README.md and docs/causes.md. main.cpp checks each of them.
#pragma once

#include <forgive.hpp>

#include <fstream>
#include <string>
#include <vector>

struct Tester {
    Tester() {
        jump.start_capture(128 * 1024); // once; it keeps over ten minutes
    }

    void report_bug() const {
        std::vector<char> file(jump.save_capture({}).needed()); // when a jump goes missing
        std::ofstream("bug.fgvc", std::ios::binary)
            .write(file.data(), jump.save_capture(file).size());
    }

    std::string overlay() const {
        std::string label;
        if (const auto why = jump.explain())
            label = jump.describe(*why).c_str(); // "The press came 2 ticks after coyote time."
        return label;
    }

    forgive::Jump jump;
};

struct Duellist {
    enum Action { Dodge };
    enum Tag { Stunned };

    Duellist() {
        fgv_action_config rules = intents.action_defaults();
        rules.blocked_by = forgive::tag_mask<Stunned>;
        intents.define(Dodge, rules);
        intents.name_action(Dodge, "dodge");
        intents.name_tag(Stunned, "stunned");
    }

    std::string overlay() const {
        std::string label;
        if (const auto why = intents.explain(Dodge))
            label = intents.describe(*why).c_str(); // "The press was blocked by "stunned"."
        return label;
    }

    forgive::Intents intents;
};
