// Performs each move as a learner does: every pose is held a seeded few ticks too long or too
// short, and now and then a diagonal is skipped.
#pragma once

#include "dojo.hpp"

#include <random>
#include <vector>

namespace dojo {

constexpr Move drills[] = {Super, Fireball, DragonPunch, ChargeKick, Hook,
                           Dash,  Throw,    Parry,       Focus};

class ScriptedPlayer {
public:
    explicit ScriptedPlayer(uint32_t seed) : random_(seed) {}

    // What is down on each tick of one try at `move`.
    std::vector<uint32_t> attempt(Move move) {
        std::vector<uint32_t> ticks;
        for (const Pose &pose : poses(move)) {
            const bool skipped = pose.down == (down | forward) && roll(0, 11) == 0;
            ticks.insert(ticks.end(), skipped ? 0 : roll(pose.shortest, pose.longest), pose.down);
        }
        return ticks;
    }

private:
    struct Pose {
        uint32_t down, shortest, longest;
    };

    static constexpr uint32_t down = FGV_KEY_DOWN, forward = FGV_KEY_RIGHT, back = FGV_KEY_LEFT;

    static std::vector<Pose> poses(Move move) {
        const Pose crouch{down, 2, 10}, diagonal{down | forward, 2, 14}, ahead{forward, 1, 13};
        const Pose strike{forward | punch_button, 3, 6};
        switch (move) {
        case Fireball:
            return {crouch, diagonal, ahead, strike};
        case DragonPunch:
            return {ahead,
                    {0, 0, 3},
                    {down, 2, 14},
                    {down | forward, 1, 9},
                    {down | forward | punch_button, 3, 6}};
        case ChargeKick:
            return {{back, 40, 56}, ahead, {forward | kick_button, 3, 6}};
        case Super:
            return {crouch, diagonal, ahead, crouch, diagonal, ahead, strike};
        case Hook: {
            const Pose punch{punch_button, 3, 6}, pause{0, 6, 30};
            return {punch, pause, punch, pause, punch};
        }
        case Dash:
            return {{forward, 2, 8}, {0, 2, 8}, {forward, 3, 6}};
        case Throw:
            return {{punch_button, 0, 5}, {punch_button | kick_button, 3, 6}};
        case Parry:
            return {{guard_button, 4, 18}};
        default:
            return {{guard_button, 11, 26}};
        }
    }

    // The standard distributions differ between compilers.
    uint32_t roll(uint32_t lowest, uint32_t highest) {
        return lowest + static_cast<uint32_t>(random_() % (highest - lowest + 1));
    }

    std::mt19937 random_;
};

} // namespace dojo
