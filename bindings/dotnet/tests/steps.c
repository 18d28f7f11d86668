// The loop of Benchmark.cs, in C.
#include <forgive.h>

int32_t steps(fgv_jump jump, const fgv_jump_input *course, int32_t count) {
    int32_t jumps = 0;
    fgv_jump_result result;
    for (int32_t tick = 0; tick < count; tick++)
        jumps += fgv_jump_step(jump, &course[tick & 63], tick, &result) == FGV_OK;
    return jumps;
}
