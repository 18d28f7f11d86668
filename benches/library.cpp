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
    jumps.reserve(2048);
    const auto measure = [&](const char *name, uint32_t flags, size_t goal) {
        const size_t before = in_use();
        for (int count = 0; count < 1024; ++count)
            jumps.push_back(make<forgive::Jump>(flags));
        const size_t each = (in_use() - before) / 1024;
        printf("| %s | %zu | at most %zu: %s |\n", name, each, goal, verdict(each <= goal));
    };
    measure("A default jump, with its slot", 0, 2048);
    measure("A jump without telemetry, with its slot", FGV_FLAG_NO_TELEMETRY, 1024);
#endif
    const forgive::Jump jump = busy_jump();
    const auto row = [](const char *name, size_t size) {
        printf("| %s | %zu | at most 128: %s |\n", name, size, verdict(size <= 128));
    };
    row("Its snapshot, in coyote time with a press waiting", jump.save({}).needed());
    row("The bound from `get_max_save_size`", jump.get_max_save_size());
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
