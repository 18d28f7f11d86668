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

inline double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// Each contender sets itself up and returns its time. They take turns, so that a busy moment costs
// them all alike, and the median of each one's rounds counts.
inline std::vector<double> race(const std::vector<std::function<double()>> &contenders) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < (smoke ? 1 : 301); ++round)
        for (size_t i = 0; i < contenders.size(); ++i)
            times[i].push_back(contenders[i]());
    std::vector<double> medians(times.size());
    std::transform(times.begin(), times.end(), medians.begin(), median);
    return medians;
}

inline void table(const char *title, const char *columns) {
    printf("\n## %s\n\n%s\n|", title, columns);
    for (const char *letter = columns + 1; *letter; ++letter)
        fputs(*letter == '|' ? "---|" : "", stdout);
    puts("");
}
