// Controller input to measure with: files of real play, and scripted mashing.
#pragma once

#include "measure.hpp"

#include <forgive.h>

#include <fstream>
#include <random>
#include <sstream>
#include <string>

using Trace = std::vector<fgv_sample>;

// Each line is a frame: a button mask, and then a stick's x and y from -80 to 80. Further columns,
// and lines that start with #, are passed over.
inline Trace read_trace(const char *path) {
    std::ifstream file(path);
    Trace trace;
    for (std::string line; std::getline(file, line);) {
        fgv_sample sample{};
        if (std::istringstream(line) >> sample.down >> sample.x >> sample.y) {
            sample.x = sample.x * 127 / 80, sample.y = sample.y * 127 / 80;
            trace.push_back(sample);
        }
    }
    require(!trace.empty(), "a trace has no frames");
    return trace;
}

// On every tick the stick jumps anywhere, and each of `buttons` is down or up by a coin's toss.
inline Trace mashing(uint32_t buttons, size_t ticks) {
    std::mt19937 dice;
    const auto axis = [&] { return 127 * (static_cast<int32_t>(dice() % 3) - 1); };
    Trace trace(ticks);
    for (fgv_sample &sample : trace)
        sample = {static_cast<uint32_t>(dice()) & buttons, 0, axis(), axis(), 0, 0, 0};
    return trace;
}
