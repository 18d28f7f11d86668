// A fighter in a training room. It takes one sample a tick, and knows no clock, device or window.
#pragma once

#include "../common/program.hpp"

#include <forgive.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace dojo {

using namespace example;

constexpr int ticks_per_second = 60;
constexpr uint32_t punch_button = 1 << 0, kick_button = 1 << 1, guard_button = 1 << 2;

enum Move { Punch, Kick, Fireball, DragonPunch, ChargeKick, Super, Dash, Throw, Parry, Focus };
enum class Tag { Busy, NoMeter };

struct Animation {
    // The action's name in the rules file.
    const char *name;
    int ticks;
    // What it adds to the meter, which is full at 100.
    int meter;
};

// In the order of Move.
constexpr Animation moves[] = {
    {"punch", 10, 0},        {"kick", 14, 0},     {"fireball", 26, 25}, {"dragon punch", 30, 25},
    {"charge kick", 24, 25}, {"super", 40, -100}, {"dash", 12, 0},      {"throw", 24, 0},
    {"parry", 12, 0},        {"focus", 20, 25},
};
constexpr int move_count = std::size(moves);

// The rules file beside this source.
inline std::string usual_rules() {
    const std::string source = __FILE__;
    return source.substr(0, source.rfind('.')) + ".toml";
}

class Fighter {
public:
    explicit Fighter(size_t capture_capacity = capture_size) {
        // A name that the buffer has already keeps its number, so the enums hold for any file.
        for (int move = 0; move < move_count; ++move) {
            intents_.name_action(move, moves[move].name);
        }
        intents_.name_tag(Tag::Busy, "busy");
        intents_.name_tag(Tag::NoMeter, "no meter");
        intents_.start_capture(capture_capacity);
        check(intents_.error());
    }

    // After a mistake, the rules stay as they were.
    forgive::Status load(const std::string &rules) {
        const forgive::Status status = intents_.load_rules(rules);
        intents_.clear_error();
        return status;
    }

    // Gives the move that starts on this tick, if one does.
    std::optional<Move> step(const forgive::InputSample &sample) {
        intents_.set_tag(Tag::NoMeter, meter < 100, ++tick);
        direction = intents_.feed(sample, tick).value_or(5);
        const auto intent = intents_.try_consume_next(tick);
        // An action that the file has added has no animation here.
        const bool starts = intent && intent->action < move_count;
        if (starts) {
            latest = Move(intent->action), started_at = tick;
            meter = std::clamp(meter + moves[*latest].meter, 0, 100);
            intents_.set_tag_until(Tag::Busy, tick + moves[*latest].ticks, tick);
        }
        check(intents_.error());
        return starts ? latest : std::nullopt;
    }

    // It is empty if the file gives the move none.
    std::string pattern(Move move) const { return intents_.get_pattern(move, 0).c_str(); }

    std::optional<fgv_why> explain(Move move) const {
        if (pattern(move).empty()) {
            return std::nullopt;
        }
        return intents_.explain_pattern(move);
    }

    // A line such as "236P: Step 3 came 1 tick late."
    std::string describe(Move move, const fgv_why &why) const {
        return pattern(move) + ": " + intents_.describe(why).c_str();
    }

    const forgive::Intents &intents() const { return intents_; }

    int tick = 0, started_at = 0, meter = 0;
    // On the screen, as a numpad digit.
    uint32_t direction = 5;
    std::optional<Move> latest;

private:
    forgive::Intents intents_;
};

} // namespace dojo
