// A scripted player practises each move, and is told why each miss did not come out.

#include "dojo.hpp"
#include "scripted_player.hpp"

#include <cinttypes>

using namespace dojo;

namespace {

constexpr int rounds = 4;

// Whether the move came out.
bool practise(Fighter &fighter, ScriptedPlayer &player, Move wanted) {
    std::vector<uint32_t> ticks = player.attempt(wanted);
    ticks.resize(ticks.size() + 3 * ticks_per_second / 2);
    const int start = fighter.tick + 1;
    std::string instead;
    bool came_out = false;
    for (const uint32_t down : ticks) {
        if (const auto move = fighter.step({down})) {
            came_out |= *move == wanted;
            instead += (instead.empty() ? "gave " : ", ") + std::string(moves[*move].name);
        }
    }
    if (!came_out) {
        auto cause = fighter.explain(wanted);
        // If the hands were right, the move was not legal.
        if (cause && (cause->cause == FGV_CAUSE_MATCHED || cause->cause == FGV_CAUSE_OUTRANKED)) {
            cause = fighter.intents().explain(wanted);
        }
        const std::string why = cause ? fighter.describe(wanted, *cause) : moves[wanted].name;
        std::printf("  tick %4d  %-62s %s\n", start, why.c_str(),
                    instead.empty() ? "gave nothing" : instead.c_str());
    }
    return came_out;
}

bool demo(uint32_t seed, const std::string &rules, const std::string &capture) {
    Fighter fighter;
    check(fighter.load(read_file(rules)));
    std::printf("A scripted player (seed %" PRIu32
                ") tries each move %d times, with sloppy timing.\n\nMisses\n",
                seed, rounds);
    ScriptedPlayer player(seed);
    // The first sample is only a baseline.
    fighter.step({});
    int hits[move_count] = {};
    for (int round = 0; round < rounds; ++round) {
        for (const Move move : drills) {
            hits[move] += practise(fighter, player, move);
        }
    }
    std::printf("\n%-26s%6s%10s\n", "Move", "tries", "came out");
    int total = 0;
    for (const Move move : drills) {
        std::printf("  %-14s%-10s%6d%10d\n", moves[move].name, fighter.pattern(move).c_str(),
                    rounds, hits[move]);
        total += hits[move];
    }
    std::printf("  %-24s%6d%10d\n", "in all", rounds * static_cast<int>(std::size(drills)), total);
    write_capture(fighter.intents(), capture);
    return true;
}

} // namespace

int main(int argc, char **argv) {
    uint32_t seed = 0;
    const std::string capture = take_option(argc, argv, "--capture");
    const std::string rules = take_option(argc, argv, "--rules", usual_rules());
    const auto work = [&] { return demo(seed, rules, capture); };
    return run_program(argc, argv, "SEED [--rules FILE] [--capture FILE]", work, seed);
}
