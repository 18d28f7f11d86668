// The code of docs/lost-presses.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <fstream>
#include <optional>
#include <string>
#include <vector>

template <class Play> void playtest(forgive::Jump &jump, Play play) {
    jump.start_capture(128 * 1024); // keeps the last ten minutes or more
    play();                         // until a jump goes missing
    std::vector<char> file(jump.save_capture({}).needed());
    std::ofstream("bug.fgvc", std::ios::binary).write(file.data(), jump.save_capture(file).size());
}

struct Level {
    forgive::Playtest playtest; // lives as long as the game
    std::optional<forgive::Jump> jump;

    void spawn(const char *room) {
        jump.emplace(); // the last life's capture stays in the playtest
        jump->join_playtest(playtest, "player");
        playtest.note(room);
    }

    void on_bug_key() {
        playtest.note("here!");
        std::vector<char> file;
        const size_t size = playtest.save_capture(file).size();
        std::ofstream("run.fgvc", std::ios::binary).write(file.data(), size);
    }
};

inline void log_losses(forgive::Jump &jump, std::vector<std::string> &log) {
    while (const auto why = jump.take_loss()) {
        if (why->cause == FGV_CAUSE_UNDONE)
            log.erase(log.end() - 1 - static_cast<int>(why->by));
        else
            log.push_back(jump.describe(*why).c_str());
    }
}

inline std::string overlay(const forgive::Jump &jump) {
    std::string label;
    if (const auto why = jump.explain())
        label = jump.describe(*why).c_str(); // "The press came 2 ticks after coyote time."
    return label;
}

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
