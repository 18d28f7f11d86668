// Measures what a capture costs a game, and the forgive command on hours of play. It prints the
// tables of docs/performance.md.
//
// Usage: captures FORGIVE, in a folder that it may write to.
#include "../examples/dojo/scripted_player.hpp"
#include "../examples/platformer/scripted_player.hpp"
#include "brawl.hpp"
#include "course.hpp"
#include "measure.hpp"

namespace {

constexpr size_t largest_ring = 64 << 20;

double step(size_t capacity) {
    fgv_jump_config config = forgive::Jump::defaults();
    config.flags = FGV_FLAG_NO_LOCK;
    forgive::Jump jump(config);
    jump.start_capture(capacity);
    const auto ticks = course();
    uint32_t jumped = 0;
    const double time = nanoseconds_each(
        [&](uint32_t tick) { jumped += jump.step(ticks[tick % 64], tick).has_value(); });
    require(jumped == units / 32 && jump.error().ok(), "the player did not jump twice in 64 ticks");
    return time;
}

void report_step() {
    // The ring is small, so that it wraps.
    const std::vector<double> times = race({[] { return step(0); }, [] { return step(4096); }});
    table("A jump's step, with `FGV_FLAG_NO_LOCK`",
          "| Without a capture, ns | With one, ns | Ratio |");
    printf("| %.1f | %.1f | %.2f |\n", times[0], times[1], times[1] / times[0]);
}

// The platformer's scripted player. A game with `rollback` simulates that many ticks again on each.
forgive::Jump jumps(uint32_t minutes, uint32_t rollback = 0) {
    platformer::Game game;
    game.jump.start_capture(largest_ring);
    platformer::ScriptedPlayer player(1);
    forgive::History history;
    std::vector<platformer::Bytes> saved(rollback + 1);
    for (uint32_t frame = 0; frame < minutes * 3600; ++frame) {
        history.add_inputs(player.play(frame, game.state.body));
        const uint32_t first = frame - std::min(frame, rollback);
        if (first < frame)
            game.load(saved[first % saved.size()]);
        for (const auto inputs : history.replay(first, frame - first + 1)) {
            if (rollback)
                saved[inputs.frame() % saved.size()] = game.save();
            game.step(inputs);
        }
        history.clear_until(first);
    }
    return std::move(game.jump);
}

// The course, on a clock of microseconds whose frames are up to 1 ms long or short.
forgive::Jump jittery_jumps(uint32_t minutes) {
    forgive::Jump jump(forgive::Jump::defaults(1000000));
    jump.start_capture(largest_ring);
    std::minstd_rand dice;
    const auto ticks = course();
    fgv_time now = 0;
    for (uint32_t tick = 0; tick < minutes * 3600; ++tick)
        jump.step(ticks[tick % 64], now += static_cast<fgv_time>(15667 + dice() % 2001));
    return jump;
}

// The dojo's scripted player, who tries a move every second or so.
dojo::Fighter moves(uint32_t minutes) {
    dojo::Fighter fighter(largest_ring);
    example::check(fighter.load(example::read_file(dojo::usual_rules())));
    dojo::ScriptedPlayer player(1);
    for (int count = 0; fighter.tick < static_cast<int>(minutes * 3600); ++count) {
        std::vector<uint32_t> ticks =
            player.attempt(dojo::drills[static_cast<size_t>(count) % std::size(dojo::drills)]);
        ticks.resize(ticks.size() + 30);
        for (const uint32_t down : ticks)
            fighter.step({down});
    }
    return fighter;
}

forgive::Intents brawl(uint32_t minutes) {
    Brawler brawler(1);
    brawler.intents.start_capture(largest_ring);
    for (uint32_t tick = 0; tick < minutes * 3600; ++tick)
        brawler.step(tick);
    return std::move(brawler.intents);
}

// A stick that never rests.
forgive::Intents restless_stick(uint32_t minutes) {
    forgive::Intents intents;
    intents.start_capture(largest_ring);
    intents.bind(0, "236#0");
    std::minstd_rand dice;
    forgive::InputSample sample;
    for (uint32_t tick = 0; tick < minutes * 3600; ++tick) {
        for (int32_t *axis : {&sample.x, &sample.y})
            *axis = std::clamp(*axis + static_cast<int32_t>(dice() % 13) - 6, -127, 127);
        intents.feed(sample, tick), intents.try_consume_next(tick);
    }
    return intents;
}

template <class Object> void size_row(const char *name, const Object &object) {
    const size_t size = object.save_capture({}).needed();
    require(size > 0 && object.error().ok(), "a capture failed");
    printf("| %s | %.1f |\n", name, static_cast<double>(size) / 1024);
}

void report_sizes() {
    const uint32_t minutes = smoke ? 1 : 10;
    table("Ten minutes at 60 Hz", "| Game | KiB |");
    size_row("The platformer", jumps(minutes));
    size_row("A jump in microseconds, with frames that vary by 1 ms", jittery_jumps(minutes));
    size_row("The dojo", moves(minutes).intents());
    size_row("A fighter with 40 patterns, mashed at random", brawl(minutes));
    size_row("An intent buffer whose stick moves on every tick", restless_stick(minutes));
    size_row("The platformer, rolling back 7 ticks on every tick", jumps(minutes, 7));
}

template <class Object> void save(const Object &object, const char *path) {
    std::vector<char> bytes(object.save_capture({}).needed());
    std::ofstream(path, std::ios::binary)
        .write(bytes.data(), static_cast<std::streamsize>(object.save_capture(bytes).size()));
}

// The median of three in seconds, and the most memory in MiB.
std::pair<double, double> cost_of(const std::string &command) {
    std::vector<double> seconds;
    double kibibytes = 0;
    const std::string measured = "env time -f %M -o memory.txt " + command + " > out.txt";
    for (int round = 0; round < 3; ++round) {
        const Clock::time_point start = Clock::now();
        require(std::system(measured.c_str()) == 0, "the command failed");
        seconds.push_back(nanoseconds_since(start) / 1e9);
    }
    std::ifstream("memory.txt") >> kibibytes;
    return {median(seconds), kibibytes / 1024};
}

void command_rows(const std::string &forgive, const char *game) {
    for (const char *task : {"why", "tune", "report"}) {
        const std::string command = '"' + forgive + "\" " + task;
        const auto [one, memory] = cost_of(command + " 1.fgvc");
        const auto [ten, more] = cost_of(command + " 10.fgvc");
        printf("| `%s` | %s | %.2f | %.0f | %.1f | %.1f |\n", task, game, one, memory, ten / one,
               more / memory);
    }
}

void report_command(const std::string &forgive) {
    table("The command",
          "| Command | Game | One hour, s | MiB | Ten hours, ratio of time | Of memory |");
    save(jumps(60), "1.fgvc"), save(jumps(600), "10.fgvc");
    command_rows(forgive, "The platformer");
    save(moves(60).intents(), "1.fgvc"), save(moves(600).intents(), "10.fgvc");
    command_rows(forgive, "The dojo");
    save(brawl(60), "1.fgvc"), save(brawl(600), "10.fgvc");
    command_rows(forgive, "The fighter");
}

} // namespace

int main(int argc, char **argv) {
    require(argc == 2, "it takes the path of the forgive command");
    start_measuring(argc, argv);
    report_step();
    report_sizes();
    if (!smoke)
        report_command(argv[1]);
}
