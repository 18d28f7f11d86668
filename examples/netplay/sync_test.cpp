// Rolls back on every frame, to find state that save and load leave out.

#include "../common/program.hpp"
#include "../platformer/scripted_player.hpp"

#include <cinttypes>

using namespace platformer;

namespace {

constexpr uint32_t frames = 60 * ticks_per_second;
constexpr uint32_t depth = 8;

void roll_back(Game &game, const Bytes &saved, bool broken) {
    const int32_t vy = game.state.body.vy;
    game.load(saved);
    if (broken) {
        game.state.body.vy = vy;
    }
}

bool sync_test(uint32_t seed, bool broken) {
    Game game;
    forgive::History history;
    ScriptedPlayer player(seed);
    std::vector<Bytes> before{game.save()}; // each frame
    for (uint32_t frame = 0; frame < frames; ++frame) {
        check(history.add_inputs(player.play(frame, game.state.body)));
        game.step(history.replay(frame));
        before.push_back(game.save());

        const uint32_t first = frame - std::min(frame, depth - 1);
        roll_back(game, before[first], broken);
        for (const auto inputs : history.replay(first, frame + 1 - first)) {
            game.step(inputs);
            const uint32_t played = checksum(before[inputs.frame() + 1]);
            const uint32_t replayed = checksum(game.save());
            if (played != replayed) {
                std::printf("Frame %" PRIu32 " is the first that differs: played %08" PRIx32
                            ", replayed %08" PRIx32 " after a rollback from frame %" PRIu32 ".\n",
                            inputs.frame(), played, replayed, frame);
                return false;
            }
        }
        history.clear_until(first);
        check(history.error());
    }
    std::printf("Rolled back %" PRIu32 " frames on each of %" PRIu32 " frames, with %" PRIu64
                " presses: no checksum differs.\n",
                depth, frames, game.jump.get_stats().requested);
    return true;
}

} // namespace

int main(int argc, char **argv) {
    uint32_t seed = 0;
    bool broken = false;
    const auto work = [&] { return sync_test(seed, broken); };
    return run_program(argc, argv, "SEED BREAK_ROLLBACK(0|1)", work, seed, broken);
}
