// What each main() here does around its work: read numbers, save a capture, and report errors.
#pragma once

#include <forgive.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

// These examples stop at the first error. A shipped game would log it.
inline void check(forgive::Status status) {
    if (!status) {
        throw std::runtime_error(std::string("forgive: ") + status.message());
    }
}

// It is empty if the file cannot be read.
inline std::string read_file(const std::string &path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

// It holds over ten minutes of play.
constexpr size_t capture_size = 128 * 1024;

// Saves the capture of a jump or an intent buffer, if `path` is not empty.
template <class Object> void write_capture(const Object &object, const std::string &path) {
    if (path.empty()) {
        return;
    }
    std::vector<char> bytes(object.save_capture({}).needed());
    check(object.save_capture(bytes).status());
    std::ofstream file(path, std::ios::binary);
    if (!file.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
        throw std::runtime_error("cannot write " + path);
    }
    std::printf("\nSaved the capture %s. Read it with `forgive why`.\n", path.c_str());
}

// Takes an option such as `--capture FILE` out of the command line, and returns its value.
inline std::string take_option(int &argc, char **argv, const std::string &option,
                               const std::string &otherwise = "") {
    char **found = std::find(argv + 1, argv + argc, option);
    if (argv + argc - found < 2) {
        return otherwise;
    }
    std::rotate(found, found + 2, argv + argc);
    return argv[(argc -= 2) + 1];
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
