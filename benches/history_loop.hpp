// A client's frame: add 1.5 inputs, read the last 8 frames, and trim.
#pragma once

#include "measure.hpp"

#include <forgive.hpp>

#include <deque>

template <class Object> Object make(uint32_t flags) {
    auto config = Object::defaults();
    config.flags = flags;
    return Object(config);
}

// What a game would write for itself. It takes inputs in frame order only, and has no lock.
template <bool tuned> struct Deque {
    std::deque<fgv_input> inputs;

    void add(uint32_t frame, uint16_t action, uint16_t state) {
        inputs.push_back({frame, action, state, {}, 0});
    }
    std::vector<fgv_input> since(uint32_t frame) const {
        const auto wanted = [&](const fgv_input &input) { return input.frame >= frame; };
        if constexpr (tuned)
            return {std::find_if(inputs.begin(), inputs.end(), wanted), inputs.end()};
        std::vector<fgv_input> found;
        for (const fgv_input &input : inputs)
            if (wanted(input))
                found.push_back(input);
        return found;
    }
    void clear_until(uint32_t frame) {
        while (!inputs.empty() && inputs.front().frame < frame)
            inputs.pop_front();
    }
};

struct Forgive : forgive::History {
    fgv_input buffer[64];

    static forgive::History make(uint32_t flags, uint32_t capacity) {
        fgv_history_config config = defaults();
        config.flags = flags;
        config.capacity = capacity;
        return forgive::History(config);
    }
    explicit Forgive(uint32_t flags, uint32_t capacity = 1024) : History(make(flags, capacity)) {}
    forgive::List<fgv_input> since(uint32_t frame) { return History::since(frame, buffer); }
};

// The time of one frame, in a store that keeps `kept` frames.
template <class Store>
double history_loop(Store store, uint32_t kept = 8, uint32_t frames = units) {
    const auto add = [&](uint32_t frame) {
        store.add(frame, uint16_t{0}, uint16_t{FGV_HELD});
        if (frame % 2)
            store.add(frame, uint16_t{1}, uint16_t{FGV_PRESSED});
    };
    for (uint32_t frame = 0; frame < kept; ++frame)
        add(frame);
    uint64_t actions = 0;
    const double time = nanoseconds_each(
        [&](uint32_t i) {
            const uint32_t frame = kept + i;
            add(frame);
            for (const fgv_input &input : store.since(frame - 7))
                actions += input.action;
            store.clear_until(frame + 1 - kept);
        },
        frames);
    require(actions == uint64_t{4} * frames, "a read did not give the last 8 frames");
    return time;
}

inline void report_history_loop() {
    const std::vector<double> times = race({
        [] { return history_loop(Deque<false>()); },
        [] { return history_loop(Deque<true>()); },
        [] { return history_loop(Forgive(0)); },
        [] { return history_loop(Forgive(FGV_FLAG_NO_LOCK)); },
    });
    table("The history loop", "| Store | ns a frame | Cost against the plain deque |");
    const char *names[] = {"Plain `std::deque`", "Tuned `std::deque`", "forgive",
                           "forgive, `FGV_FLAG_NO_LOCK`"};
    for (size_t i = 0; i < times.size(); ++i)
        printf("| %s | %.1f | %.2f |\n", names[i], times[i], times[i] / times[0]);
}

// Fills the largest history and then evicts all of it again. An add's time is its best of three
// new histories, which leaves out interrupts but not the first touch of a page.
inline void report_worst_add() {
    fgv_history_config config = forgive::History::defaults();
    config.capacity = smoke ? 1 << 10 : 1 << 24;
    config.evict = 1;
    const uint32_t last = 2 * config.capacity;
    std::vector<float> times(last + 1, std::numeric_limits<float>::infinity());
    for (int round = 0; round < 3; ++round) {
        forgive::History history(config);
        for (uint32_t i = 0; i <= last; ++i) {
            const uint32_t frame = i < last ? i : last - config.capacity / 2;
            const Clock::time_point start = Clock::now();
            history.add(frame, 0, FGV_HELD);
            times[i] = std::min(times[i], static_cast<float>(nanoseconds_since(start)));
        }
        require(history.error().ok() && history.size() == config.capacity, "an add failed");
    }
    const auto full = times.begin() + config.capacity;
    table("The worst single add", "| In a history of 16 Mi inputs | µs |");
    printf("| In frame order, while it fills | %.1f |\n",
           *std::max_element(times.begin(), full) / 1e3);
    printf("| In frame order, once it is full and evicts | %.1f |\n",
           *std::max_element(full, times.end() - 1) / 1e3);
    printf("| Out of order, into the very middle | %.0f |\n", times.back() / 1e3);
}
