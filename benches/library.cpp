// Measures the shared library from C++. It prints the tables of docs/performance.md.
#include "course.hpp"
#include "history_loop.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

// The time of one `step`, with `live` jumps of which `stepped` take turns.
double step(uint32_t flags, uint32_t live = 1, uint32_t stepped = 1) {
    std::vector<forgive::Jump> jumps;
    for (uint32_t i = 0; i < live; ++i)
        jumps.push_back(make<forgive::Jump>(flags));
    const auto ticks = course();
    uint32_t next = live - stepped, tick = 0, jumped = 0;
    const auto step_next = [&](uint32_t) {
        jumped += jumps[next].step(ticks[tick % 64], tick).has_value();
        if (++next == live)
            next = live - stepped, ++tick;
    };
    const uint32_t count = std::max(units, 64 * stepped);
    const double time = nanoseconds_each(step_next, count);
    require(jumped == count / 32, "the player did not jump twice in 64 ticks");
    return time;
}

// The cheapest call there is, which is all overhead.
double empty_call(uint32_t flags) {
    const auto history = make<forgive::History>(flags);
    return nanoseconds_each([&](uint32_t) { history.size(); });
}

// In coyote time, with a press waiting.
forgive::Jump busy_jump() {
    auto jump = make<forgive::Jump>(FGV_FLAG_NO_LOCK);
    jump.on_landed(100000), jump.on_left_ground(100010), jump.request(100012);
    jump.set_blocked(true, 100013);
    return jump;
}

double save_and_load() {
    forgive::Jump jump = busy_jump();
    uint8_t buffer[256];
    const double time =
        nanoseconds_each([&](uint32_t) { jump.load(jump.save(buffer), FGV_LOAD_REPLAY); });
    require(jump.error().ok() && jump.get_state().pending, "a snapshot lost the press");
    return time;
}

// Every tick asks, and every fourth has a press, of each action in turn, that waits a tick.
double intents_tick(uint32_t actions) {
    auto intents = make<forgive::Intents>(FGV_FLAG_NO_LOCK);
    fgv_action_config config = intents.action_defaults();
    config.blocked_by = 1;
    for (uint32_t action = 0; action < actions; ++action)
        intents.define(action, config);
    uint32_t consumed = 0;
    const double time = nanoseconds_each([&](uint32_t tick) {
        if (tick % 4 == 0) {
            intents.set_tags_until(1, tick + 1, tick);
            intents.request(tick / 4 % actions, tick);
        }
        consumed += intents.try_consume_next(tick).has_value();
    });
    require(consumed == units / 4, "a request was not consumed");
    return time;
}

void report_calls() {
    const std::vector<double> times = race({
        [] { return step(0); },
        [] { return step(FGV_FLAG_NO_LOCK); },
        save_and_load,
        [] { return empty_call(0); },
        [] { return empty_call(FGV_FLAG_NO_LOCK); },
    });
    const char *names[] = {"A jump's `step`", "A jump's `step`, `FGV_FLAG_NO_LOCK`",
                           "A jump's `save` plus `load`, `FGV_FLAG_NO_LOCK`", "A history's `size`",
                           "A history's `size`, `FGV_FLAG_NO_LOCK`"};
    table("Single calls", "| Call | ns |");
    for (size_t i = 0; i < times.size(); ++i)
        printf("| %s | %.1f |\n", names[i], times[i]);
}

void report_scaling() {
    table("Ten times the size", "| What grows | From | ns | To | ns | Ratio |");
    const auto row = [](const char *name, uint32_t size, double (*measure)(uint32_t)) {
        const auto times =
            race({[&] { return measure(size); }, [&] { return measure(size * 10); }});
        printf("| %s | %u | %.1f | %u | %.1f | %.2f |\n", name, size, times[0], size * 10, times[1],
               times[1] / times[0]);
    };
    row("Frames kept, in the history loop", 10000,
        [](uint32_t kept) { return history_loop(Forgive(FGV_FLAG_NO_LOCK, 2 * kept), kept); });
    row("Actions defined, in an intents tick", 25, intents_tick);
    row("Live jumps, one stepped", 1000,
        [](uint32_t live) { return step(FGV_FLAG_NO_LOCK, live); });
    row("Live jumps, all stepped in turn", 1000,
        [](uint32_t live) { return step(FGV_FLAG_NO_LOCK, live, live); });
}

// This must run before anything else grows the handle table, whose share is part of the figure.
void report_memory() {
    table("Memory", "| What | Bytes |");
#ifdef __GLIBC__
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    std::vector<forgive::Jump> jumps;
    jumps.reserve(2048);
    const auto measure = [&](const char *name, uint32_t flags) {
        const size_t before = in_use();
        for (int count = 0; count < 1024; ++count)
            jumps.push_back(make<forgive::Jump>(flags));
        printf("| %s | %zu |\n", name, (in_use() - before) / 1024);
    };
    measure("A default jump, with its slot", 0);
    measure("A jump without telemetry, with its slot", FGV_FLAG_NO_TELEMETRY);
#endif
    const forgive::Jump jump = busy_jump();
    printf("| Its snapshot, in coyote time with a press waiting | %zu |\n", jump.save({}).needed());
}

} // namespace

int main(int argc, char **argv) {
    start_measuring(argc, argv);
    report_memory();
    report_history_loop();
    report_calls();
    report_scaling();
    report_worst_add();
}
