// The patterns that the benchmarks bind.
#pragma once

#include <forgive.hpp>

#include <array>

// One character of a six-button fighting game.
constexpr std::array<const char *, 40> fighter = {
    "LP",       "MP",      "HP",     "LK",           "MK",    "HK",      "236P",       "236]P[",
    "623P",     "214K",    "66",     "44",           "LP+LK", "MP+MK",   "HP+HK",      "236236P",
    "[2]+HP",   "[2]+HK",  "6HP",    "[4]6P",        "[2]8K", "360P",    "41?23?6K",   "[HP]",
    "<HK>",     "623]P[",  "214]K[", "214P",         "236K",  "214214K", "63214P",     "236LP+MP",
    "623LP+MP", "[4]646P", "720P",   "LP,LP,6LK,HP", "P*5",   "4MK",     "(123)(789)", "22P"};

// The bits that a GameCube pad's A, B, Y, X, R and L have in the traces.
using Buttons = std::array<uint32_t, 6>;
constexpr Buttons pad = {1 << 8, 1 << 9, 1 << 11, 1 << 10, 1 << 5, 1 << 6};
constexpr Buttons unpressed = {1 << 20, 1 << 21, 1 << 22, 1 << 23, 1 << 24, 1 << 25};

inline void name(forgive::Intents &intents, const Buttons &bits) {
    const char *const names[] = {"LP", "MP", "HP", "LK", "MK", "HK"};
    for (size_t i = 0; i < bits.size(); ++i)
        intents.name_buttons(names[i], bits[i]);
    intents.name_buttons("P", bits[0] | bits[1] | bits[2]);
    intents.name_buttons("K", bits[3] | bits[4] | bits[5]);
}
