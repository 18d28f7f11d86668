// A fighter and a dummy in a training room. It takes one sample a tick, and knows no clock, device
// or window.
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

enum Move {
    Jab,
    Cross,
    Hook,
    Kick,
    LowKick,
    AirKick,
    Fireball,
    DragonPunch,
    ChargeKick,
    Super,
    Dash,
    Throw,
    Parry,
    Focus,
    Jump
};
enum class Tag { Air, Meter, Hit };

// What a move does. When it may run is up to the rules file.
struct Animation {
    // The action's name in the rules file.
    const char *name;
    // The tick of the move on which it strikes, and how far.
    int strikes_at, reach;
    // What it adds to the meter, which is full at 100.
    int meter;
};

// In the order of Move.
constexpr Animation moves[] = {
    {"jab", 4, 46, 0},         {"cross", 6, 50, 0},         {"hook", 10, 50, 0},
    {"kick", 8, 58, 0},        {"low kick", 8, 62, 0},      {"air kick", 6, 58, 0},
    {"fireball", 14, 200, 25}, {"dragon punch", 5, 50, 25}, {"charge kick", 12, 90, 25},
    {"super", 16, 200, -100},  {"dash", 0, 0, 0},           {"throw", 5, 40, 0},
    {"parry", 0, 0, 0},        {"focus", 0, 0, 25},         {"jump", 0, 0, 0},
};
constexpr int hit_stop = 10, jump_ticks = 40;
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
        intents_.name_tag(Tag::Air, "air");
        intents_.name_tag(Tag::Meter, "meter");
        intents_.name_tag(Tag::Hit, "hit");
        intents_.keep_losses(8);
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
        direction = intents_.feed(sample, ++tick).value_or(5);
        if (tick >= thaws_at) {
            animate(sample.facing_left);
        }
        intents_.set_tag(Tag::Air, air_ticks > 0, tick);
        intents_.set_tag(Tag::Meter, meter == 100, tick);
        const auto intent = intents_.try_consume_next(tick);
        check(intents_.error());
        // An action that the file has added has no animation here.
        if (!intent || intent->action >= move_count) {
            return std::nullopt;
        }
        latest = Move(intent->action), has_struck_ = false;
        meter = std::clamp(meter + moves[*latest].meter, 0, 100);
        air_ticks = latest == Jump ? jump_ticks : air_ticks;
        return latest;
    }

    // The sentence of a press that was lost, once for each.
    std::optional<std::string> take_loss() {
        uint32_t action;
        const auto why = intents_.take_loss(action);
        return why ? std::optional<std::string>(intents_.describe(*why).c_str()) : std::nullopt;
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

    int tick = 0, meter = 0, thaws_at = 0, air_ticks = 0;
    // To the dummy, and how many hits it has taken without a pause.
    int distance = 40, combo = 0;
    // On the screen, as a numpad digit.
    uint32_t direction = 5;
    std::optional<Move> latest;

private:
    void animate(bool facing_left) {
        if (air_ticks > 0 && --air_ticks == 0) {
            intents_.end_move(tick);
        }
        const auto move = intents_.get_move();
        const int walk = direction == 6 ? 1 : direction == 4 ? -1 : 0;
        const int ahead = !move ? walk * (facing_left ? -1 : 1) : move->action == Dash ? 3 : 0;
        distance = std::clamp(distance - ahead, 30, 150);
        combo = tick < thaws_at + 30 ? combo : 0;
        if (move && move->action < move_count && !has_struck_ &&
            move->time >= moves[move->action].strikes_at) {
            has_struck_ = true;
            if (distance <= moves[move->action].reach) {
                ++combo, thaws_at = tick + hit_stop;
                intents_.set_tag(Tag::Hit, true, tick);
                intents_.freeze_until(thaws_at, tick);
            }
        }
    }

    bool has_struck_ = false;
    forgive::Intents intents_;
};

} // namespace dojo
