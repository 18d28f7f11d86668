// Measures the pattern reader through the C ABI, without the lock, for docs/performance.md.
//
// Usage: patterns [--smoke | TRACE...]
#include "fighter.hpp"
#include "traces.hpp"

#include <cstring>
#include <filesystem>
#include <numeric>

namespace {

// The fighter's patterns in turn: `count` on the pad, and then `others` on buttons that nobody
// presses.
forgive::Intents bound(size_t count, size_t others = 0) {
    fgv_intents_config config = forgive::Intents::defaults();
    config.flags = FGV_FLAG_NO_LOCK;
    forgive::Intents intents(config);
    for (size_t action = 0, next = 0; action < count + others; ++next) {
        const char *pattern = fighter[next % fighter.size()];
        name(intents, action < count ? pad : unpressed);
        if (action < count || strpbrk(pattern, "PK"))
            intents.bind(action++, pattern);
    }
    require(intents.error().ok(), "a pattern was refused");
    return intents;
}

// The mean time of a feed.
double play(forgive::Intents &intents, const Trace &trace) {
    intents.reset();
    const fgv_intents handle = intents.handle();
    fgv_status worst = FGV_OK;
    const auto feed = [&](uint32_t tick) {
        worst |= fgv_intents_feed(handle, &trace[tick], tick, nullptr);
    };
    const double time = nanoseconds_each(feed, static_cast<uint32_t>(trace.size()));
    require(worst == FGV_OK, "a sample was refused");
    return time;
}

void report_unchanged() {
    forgive::Intents intents = bound(fighter.size());
    const Trace still(units, fgv_sample{0, 0, 127, 0, 0, 0, 0});
    table("An unchanged sample", "| Bindings | ns |");
    printf("| 40 | %.1f |\n", race({[&] { return play(intents, still); }})[0]);
}

void report_play(const std::string &title, const Trace &trace) {
    forgive::Intents all = bound(fighter.size()), few = bound(25), many = bound(25, 225);
    const auto times = race({[&] { return play(all, trace); }, [&] { return play(few, trace); },
                             [&] { return play(many, trace); }});
    all.reset(), all.reset_stats();
    std::vector<size_t> sizes;
    for (const fgv_sample &sample : trace) {
        const auto now = static_cast<fgv_time>(sizes.size());
        fgv_intents_feed(all.handle(), &sample, now, nullptr);
        all.try_consume_next(now);
        sizes.push_back(all.save({}).needed());
    }
    require(all.get_stats().requested > 0, "no pattern came out");
    printf("| %s | %.1f | %.2f | %zu | %zu |\n", title.c_str(), times[0], times[2] / times[1],
           std::accumulate(sizes.begin(), sizes.end(), size_t{0}) / sizes.size(),
           *std::max_element(sizes.begin(), sizes.end()));
}

// Each tick's time is its best of several runs, which leaves out interrupts.
void report_mashing(const Trace &trace) {
    forgive::Intents intents = bound(256);
    std::vector<double> best(trace.size(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < (smoke ? 1 : 9); ++run) {
        intents.reset();
        for (uint32_t tick = 0; tick < trace.size(); ++tick) {
            const Clock::time_point start = Clock::now();
            fgv_intents_feed(intents.handle(), &trace[tick], tick, nullptr);
            best[tick] = std::min(best[tick], nanoseconds_since(start) / 1000);
        }
    }
    table("Mashing", "| Bindings | Mean tick, µs | Worst tick, µs | `get_max_save_size` |");
    printf("| 256 | %.1f | %.1f | %zu |\n",
           std::accumulate(best.begin(), best.end(), 0.0) / static_cast<double>(best.size()),
           *std::max_element(best.begin(), best.end()), intents.get_max_save_size());
}

} // namespace

int main(int argc, char **argv) {
    start_measuring(argc, argv);
    const Trace mashed = mashing(std::accumulate(pad.begin(), pad.end(), 0u), smoke ? 100 : 10000);
    report_unchanged();
    table("Real play",
          "| Trace | ns a tick | Ratio with ten times the bindings | Mean snapshot | Largest |");
    if (smoke)
        report_play("mashing", mashed);
    for (int i = 1; i < argc && !smoke; ++i)
        report_play(std::filesystem::path(argv[i]).stem().string(), read_trace(argv[i]));
    report_mashing(mashed);
}
