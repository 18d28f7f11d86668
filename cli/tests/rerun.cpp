// What `forgive tune` must agree with. A scripted player runs the platformer, and then the whole
// game, with its body and its course, is run again from just before each press under each window.
//
// Usage: rerun SEED WINDOW --capture FILE. It prints "window value tick saved|lost" for each
// change.
#include "../../examples/platformer/scripted_player.hpp"

using namespace platformer;

namespace {

constexpr uint32_t frames = 180 * ticks_per_second;

// Whether the press on `frame` makes a jump, from the state just before that frame.
bool jumps(forgive::History &history, uint32_t frame, const Bytes &before,
           const fgv_jump_config &config) {
    Game game;
    game.load(before);
    check(game.jump.configure(config));
    for (const auto inputs : history.replay(frame, frames - frame)) {
        const auto jump = game.step(inputs).jump;
        if (jump || !game.jump.get_state().pending) {
            return jump && jump->waited == inputs.frame() - frame;
        }
    }
    return false;
}

bool rerun(uint32_t seed, fgv_time window, const std::string &capture) {
    fgv_history_config room = forgive::History::defaults();
    room.capacity = frames;
    forgive::History history(room);
    fgv_jump_config real = jump_config(true);
    real.buffer_window = real.coyote_window = window;
    Game game;
    check(game.jump.configure(real));
    check(game.jump.start_capture(capture_size));

    std::vector<std::pair<uint32_t, Bytes>> presses;
    ScriptedPlayer player(seed);
    for (uint32_t frame = 0; frame < frames; ++frame) {
        // The last presses must have time to end.
        const bool is_over = frame + 2 * ticks_per_second > frames;
        check(history.add_inputs(is_over ? player.let_go(frame)
                                         : player.play(frame, game.state.body)));
        const Bytes before = game.save();
        if (game.step(history.replay(frame)).pressed) {
            presses.emplace_back(frame, before);
        }
    }
    for (const auto &[frame, before] : presses) {
        const bool was_used = jumps(history, frame, before, real);
        for (const bool is_buffer : {true, false}) {
            for (fgv_time value = 0; value <= window + real.near_miss_range; ++value) {
                fgv_jump_config other = real;
                (is_buffer ? other.buffer_window : other.coyote_window) = value;
                if (jumps(history, frame, before, other) != was_used) {
                    std::printf("%s %d %u %s\n", is_buffer ? "buffer_window" : "coyote_window",
                                static_cast<int>(value), frame + 1, was_used ? "lost" : "saved");
                }
            }
        }
    }
    write_capture(game.jump, capture);
    return true;
}

} // namespace

int main(int argc, char **argv) {
    uint32_t seed = 0;
    fgv_time window = 0;
    const std::string capture = take_option(argc, argv, "--capture");
    const auto work = [&] { return rerun(seed, window, capture); };
    return run_program(argc, argv, "SEED WINDOW --capture FILE", work, seed, window);
}
