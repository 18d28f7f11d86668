// Times contenders in turn, and prints table rows for docs/performance.md.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <limits>
#include <mutex>
#include <thread>
#include <vector>

using Clock = std::chrono::steady_clock;

// A smoke run is small, and only checks that the loops give the right answers.
inline bool smoke = false;

// A round is short enough to fit between two interruptions on a busy machine.
constexpr uint32_t units = 64 * 256;

inline void start_measuring(int argc, char **argv) {
    smoke = argc > 1 && strcmp(argv[1], "--smoke") == 0;
    // Until a process starts a thread, glibc's locks and allocator skip their atomic instructions.
    std::thread([] {}).join();
}

inline void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "the benchmark is wrong: %s\n", what);
        exit(1);
    }
}

inline double nanoseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count();
}

// The mean time of `work(i)`.
template <class Work> double nanoseconds_each(Work work, uint32_t count = units) {
    const Clock::time_point start = Clock::now();
    for (uint32_t i = 0; i < count; ++i)
        work(i);
    return nanoseconds_since(start) / count;
}

inline double lock_pair() {
    static std::mutex mutex;
    return nanoseconds_each([](uint32_t) { const std::lock_guard<std::mutex> lock(mutex); });
}

// Each contender sets itself up and returns its time. They take turns, so that a busy moment costs
// them all alike, and each keeps its best round.
inline std::vector<double> race(const std::vector<std::function<double()>> &contenders) {
    std::vector<double> best(contenders.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < (smoke ? 1 : 300); ++round)
        for (size_t i = 0; i < contenders.size(); ++i)
            best[i] = std::min(best[i], contenders[i]());
    return best;
}

inline void table(const char *title, const char *columns) {
    printf("\n## %s\n\n%s\n|", title, columns);
    for (const char *letter = columns + 1; *letter; ++letter)
        fputs(*letter == '|' ? "---|" : "", stdout);
    puts("");
}

inline const char *verdict(bool met) {
    return met ? "met" : "missed";
}
