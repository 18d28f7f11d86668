// A scripted player runs the course with forgiveness off and on, and the run is replayed.

#include "game.hpp"
#include "scripted_player.hpp"

#include <cinttypes>

using namespace platformer;

namespace {

constexpr uint32_t seconds = 180;
constexpr uint32_t frames = seconds * ticks_per_second;

struct Run {
    Game game;
    forgive::History history;
    std::vector<Events> events;

    Run(bool forgiving, uint32_t seed) : game(forgiving) {
        check(game.jump.start_capture(capture_size));
        ScriptedPlayer player(seed);
        for (uint32_t frame = 0; frame < frames; ++frame) {
            check(history.add_inputs(player.play(frame, game.state.body)));
            events.push_back(game.step(history.replay(frame)));
        }
        history.set_end(frames - 1);
        check(history.error());
    }
};

void print_row(const char *label, const std::string &cells, const std::string &note = "") {
    std::printf("  %-16s%s%s\n", label, cells.c_str(), note.empty() ? "" : ("   " + note).c_str());
}

// Replays the frames around `press` from the same state, once for each setting.
void print_timeline(const Run &run, uint32_t press) {
    const uint32_t first = press - 7, count = 14;
    std::string numbers, presses;
    for (uint32_t frame = first; frame < first + count; ++frame) {
        const std::string number = std::to_string(static_cast<int32_t>(frame - press));
        numbers += std::string(3 - number.size(), ' ') + number;
        presses += frame < press ? "   " : frame == press ? "  v" : "";
    }
    print_row("tick", numbers);
    print_row("press", presses);
    for (const bool forgiving : {false, true}) {
        Game game;
        for (const auto inputs : run.history.replay(0, first)) {
            game.step(inputs);
        }
        check(game.jump.configure(jump_config(forgiving)));
        std::string cells, outcome = "no jump";
        for (const auto inputs : run.history.replay(first, count)) {
            const Events events = game.step(inputs);
            cells += events.jump ? "  J" : events.grounded ? "  =" : "  .";
            if (events.jump) {
                outcome = events.jump->late_by ? "saved by coyote time" : "saved by the buffer";
            }
        }
        print_row(forgiving ? "forgiveness on" : "forgiveness off", cells, outcome);
    }
}

void print_timelines(const Run &run) {
    std::printf("In the timelines, = is on the ground, . is in the air and J is the jump.\n");
    for (const bool early : {true, false}) {
        for (uint32_t frame = 0; frame < frames; ++frame) {
            const auto &jump = run.events[frame].jump;
            const fgv_time margin = !jump ? 0 : early ? jump->waited : jump->late_by;
            // A small margin would be hard to see.
            if (margin >= 3) {
                std::printf(early ? "\nAn early press, %" PRId64 " ticks before landing\n"
                                  : "\nA late press, %" PRId64 " ticks after the ledge\n",
                            margin);
                print_timeline(run, frame - static_cast<uint32_t>(jump->waited));
                break;
            }
        }
    }
}

void print_counts(const Game &off, const Game &on) {
    const auto row = [](const char *label, auto without, auto with) {
        std::printf("  %-24s%6d%6d\n", label, static_cast<int>(without), static_cast<int>(with));
    };
    const fgv_stats strict = off.jump.get_stats(), forgiving = on.jump.get_stats();
    std::printf("\n%-26s%6s%6s\n", "Forgiveness", "off", "on");
    row("presses", strict.requested, forgiving.requested);
    row("jumps on time", strict.immediate, forgiving.immediate);
    row("saved by the buffer", strict.rescued_by_buffer, forgiving.rescued_by_buffer);
    row("saved by coyote time", strict.rescued_by_coyote, forgiving.rescued_by_coyote);
    row("presses lost", strict.expired, forgiving.expired);
    row("falls", off.state.falls, on.state.falls);
    row("laps", off.state.laps, on.state.laps);
}

void print_suggestion(const char *name, uint32_t window, const Game &game) {
    const auto ticks = game.jump.suggest_window(window, 0.95);
    check(ticks.status());
    if (ticks) {
        std::printf("  %-14s%" PRId64 " ticks (%" PRId64 " ms)\n", name, *ticks,
                    *ticks * 1000 / ticks_per_second);
    } else {
        std::printf("  %-14sno press needed it\n", name);
    }
}

bool replays_alike(const Run &run) {
    Bytes recording(run.history.save({}).needed());
    check(run.history.save(recording).status());

    forgive::History loaded;
    check(loaded.load(recording));
    Game ghost;
    for (const auto inputs : loaded.replay(0, *loaded.get_end() + 1)) {
        ghost.step(inputs);
    }
    check(loaded.error());

    const Bytes played = run.game.save(), replayed = ghost.save();
    std::printf("\nReplay of the saved recording (%zu inputs, %zu bytes)\n", loaded.size(),
                recording.size());
    std::printf("  played %08" PRIx32 ", replayed %08" PRIx32 ": %s\n", checksum(played),
                checksum(replayed), played == replayed ? "the same final state" : "THEY DIFFER");
    return played == replayed;
}

bool demo(uint32_t seed, const std::string &capture) {
    const Run off(false, seed), on(true, seed);
    std::printf("A scripted player (seed %" PRIu32 ") runs the course for %" PRIu32
                " s at %d ticks a second,\nand presses jump up to %d ticks early or late. "
                "Forgiveness is two windows of %" PRId64 " ticks.\n",
                seed, seconds, ticks_per_second, ScriptedPlayer::jitter,
                jump_config(true).buffer_window);
    print_timelines(on);
    print_counts(off.game, on.game);
    std::printf("\nSuggested windows, to save 95%% of the presses missed with forgiveness off\n");
    print_suggestion("buffer", FGV_WINDOW_BUFFER, off.game);
    print_suggestion("coyote time", FGV_WINDOW_COYOTE, off.game);
    const bool is_alike = replays_alike(on);
    write_capture(on.game.jump, capture);
    return is_alike;
}

} // namespace

int main(int argc, char **argv) {
    uint32_t seed = 0;
    const std::string capture = take_option(argc, argv, "--capture");
    const auto work = [&] { return demo(seed, capture); };
    return run_program(argc, argv, "SEED [--capture FILE]", work, seed);
}
