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

struct MoveRules {
    const char *name, *pattern;
    int ticks;
    // What it adds to the meter, which is full at 100.
    int meter;
};

// In the order of Move.
constexpr MoveRules moves[] = {
    {"punch", "P", 10, 0},
    {"kick", "K", 14, 0},
    {"fireball", "236P", 26, 25},
    {"dragon punch", "623P", 30, 25},
    {"charge kick", "[4]6K", 24, 25},
    {"super", "236236P", 40, -100},
    {"dash", "66", 12, 0},
    {"throw", "P+K", 24, 0},
    {"parry", "<G>", 12, 0},
    {"focus", "[G]", 20, 25},
};
constexpr int move_count = std::size(moves);

class Fighter {
public:
    explicit Fighter(size_t capture_capacity = capture_size) {
        intents_.name_buttons("P", punch_button);
        intents_.name_buttons("K", kick_button);
        intents_.name_buttons("G", guard_button);
        for (int move = 0; move < move_count; ++move) {
            fgv_action_config rules = intents_.action_defaults();
            rules.blocked_by = forgive::tag_mask<Tag::Busy>;
            // With no meter the super is off, so its motion gives a plain special.
            rules.dropped_by = move == Super ? forgive::tag_mask<Tag::NoMeter> : 0;
            // Walking forward into a quarter circle makes both 623 and 236.
            rules.priority = move == DragonPunch ? 1 : 0;
            intents_.define(move, rules);
            intents_.bind(move, moves[move].pattern);
            intents_.name_action(move, moves[move].name);
        }
        intents_.name_tag(Tag::Busy, "busy");
        intents_.name_tag(Tag::NoMeter, "no meter");
        intents_.start_capture(capture_capacity);
        check(intents_.error());
    }

    // Gives the move that starts on this tick, if one does.
    std::optional<Move> step(const forgive::InputSample &sample) {
        intents_.set_tag(Tag::NoMeter, meter < 100, ++tick);
        direction = intents_.feed(sample, tick).value_or(5);
        const auto intent = intents_.try_consume_next(tick);
        if (intent) {
            latest = Move(intent->action), started_at = tick;
            meter = std::clamp(meter + moves[*latest].meter, 0, 100);
            intents_.set_tag_until(Tag::Busy, tick + moves[*latest].ticks, tick);
        }
        check(intents_.error());
        return intent ? latest : std::nullopt;
    }

    std::optional<fgv_why> explain(Move move) const { return intents_.explain_pattern(move); }

    // A line such as "236P: Step 3 came 1 tick late."
    std::string describe(Move move, const fgv_why &why) const {
        return moves[move].pattern + std::string(": ") + intents_.describe(why).c_str();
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
