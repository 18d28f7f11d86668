// What each main() here does around its work: read numbers, and report errors.
#pragma once

#include <forgive.hpp>

#include <cstdio>
#include <exception>
#include <sstream>
#include <stdexcept>
#include <string>

namespace example {

// These examples stop at the first error. A shipped game would log it.
inline void check(forgive::Status status) {
    if (!status) {
        throw std::runtime_error(std::string("forgive: ") + status.text());
    }
}

template <class Number> bool parse(const char *text, Number &number) {
    std::istringstream stream(text);
    return text[0] != '-' && stream >> number && stream.eof();
}

// Fills `numbers` from the command line, and returns 0 if `work()` is then true.
template <class Work, class... Numbers>
int run_program(int argc, char **argv, const char *usage, Work work, Numbers &...numbers) {
    int index = 0;
    if (argc != 1 + sizeof...(numbers) || !(... && parse(argv[++index], numbers))) {
        std::fprintf(stderr, "usage: %s %s\n", argv[0], usage);
        return 2;
    }
    // A status says what went wrong. The hook's message also names the call and the argument.
    fgv_set_error_hook(
        [](fgv_status, const char *message, void *) { std::fprintf(stderr, "%s\n", message); },
        nullptr);
    try {
        return work() ? 0 : 1;
    } catch (const std::exception &error) {
        std::fflush(stdout);
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

} // namespace example
