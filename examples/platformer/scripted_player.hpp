// Aims for the perfect tick to jump on, and misses it by a seeded few, as a person would.
#pragma once

#include "game.hpp"

#include <optional>
#include <random>
#include <utility>
#include <vector>

namespace platformer {

class ScriptedPlayer {
public:
    // The most ticks by which a press is early or late.
    static constexpr int jitter = 8;

    explicit ScriptedPlayer(uint32_t seed) : random_(seed) {}

    // Its inputs on `frame`, which starts with `body`.
    std::vector<fgv_input> play(uint32_t frame, const Body &body) {
        if (press_in_ && --*press_in_ < -hold) {
            press_in_.reset();
        }
        if (const auto perfect = ticks_to_perfect_press(body); perfect && !press_in_) {
            const int late = roll();
            press_in_ = std::max(*perfect + late - roll(), 0);
        }
        return set_buttons(frame, runs(body), press_in_ && *press_in_ <= 0 && *press_in_ > -hold);
    }

    std::vector<fgv_input> let_go(uint32_t frame) { return set_buttons(frame, false, false); }

private:
    static constexpr int hold = 16;

    // Not a distribution of the standard library, whose results differ between compilers.
    int roll() { return static_cast<int>(random_() % (jitter + 1)); }

    // It runs right, except to drop onto a stone.
    static bool runs(const Body &body) {
        const Platform &next = course[std::min(body.platform + 1, last_platform)];
        return body.grounded || !next.stone || body.x < next.middle();
    }

    // That is the first tick on a stone, or the last one on a ledge.
    static std::optional<int> ticks_to_perfect_press(Body body) {
        for (int ticks = 0; ticks <= jitter; ++ticks) {
            const Body before = body;
            move(body, runs(body));
            if (before.grounded && (course[before.platform].stone || !body.grounded)) {
                return ticks;
            }
        }
        return std::nullopt;
    }

    std::vector<fgv_input> set_buttons(uint32_t frame, bool right, bool jump) {
        std::vector<fgv_input> inputs;
        for (const auto &[action, down] : {std::pair{Action::Right, right}, {Action::Jump, jump}}) {
            const auto id = static_cast<uint16_t>(action);
            if (std::exchange(down_[id], down) != down) {
                const uint16_t state = down ? FGV_PRESSED : FGV_RELEASED;
                inputs.push_back({frame, id, state, {}, 0});
            }
        }
        return inputs;
    }

    std::mt19937 random_;
    std::optional<int> press_in_; // negative once pressed
    bool down_[action_count] = {};
};

} // namespace platformer
