// A tick's `feed` and `try_consume_next` on a trace, whose instructions callgrind counts.
//
// Usage: moves CANCELS RUNS TRACE, or moves --smoke. CANCELS is how many each of 100 moves has.
// With 0 there are 40 patterns and no moves.
#include "fighter.hpp"
#include "traces.hpp"

namespace {

// The 40 patterns on the ground, the first 20 again in the air, and 40 follow-ups on the first 10.
forgive::Intents character(uint32_t cancels) {
    fgv_intents_config config = forgive::Intents::defaults();
    config.flags = FGV_FLAG_NO_LOCK, config.move_tags = 2;
    forgive::Intents intents(config);
    name(intents, pad);
    const uint32_t count = cancels ? 100 : 40;
    for (uint32_t action = 0; action < count; ++action) {
        fgv_action_config rules = intents.action_defaults();
        if (cancels) {
            rules.length = 12 + action % 7 * 4, rules.follow_up = action >= 60;
            rules.blocked_by = action < 40, rules.needs = action >= 40 && action < 60;
        }
        intents.define(action, rules);
        intents.bind(action, fighter[action < 60 ? action % 40 : action % 10]);
    }
    for (uint32_t from = 0; from < count; ++from)
        for (uint32_t each = 0; each < cancels; ++each)
            intents.add_cancel(from, (from + 23 * (each + 1)) % count, 4 + each % 8, 14 + each,
                               each % 3 ? 0u : 2u);
    return intents;
}

} // namespace

int main(int argc, char **argv) {
    const Trace trace = argc == 4 ? read_trace(argv[3]) : mashing(pad[0] | pad[3], 100);
    forgive::Intents intents = character(argc == 4 ? static_cast<uint32_t>(atoi(argv[1])) : 40);
    fgv_time now = 0;
    for (int run = argc == 4 ? atoi(argv[2]) : 1; run > 0; --run) {
        for (const fgv_sample &sample : trace) {
            // The character is in the air for one second in four, and hits now and then.
            if (++now % 60 == 0)
                intents.set_tag(0, now % 240 == 0, now), intents.set_tag(1, true, now);
            fgv_intents_feed(intents.handle(), &sample, now, nullptr);
            intents.try_consume_next(now);
        }
    }
    require(intents.error().ok() && intents.get_stats().immediate > 0, "no move came out");
    printf("%zu\n", trace.size());
}
