// Calls from several threads, racing each other and `destroy`.
#include "check.h"

#include <forgive.hpp>

#include <algorithm>
#include <cstring>
#include <thread>
#include <vector>

namespace {

constexpr uint32_t thread_count = 4;

template <class Work> void on_each_thread(Work work) {
    std::vector<std::thread> threads;
    for (uint32_t index = 0; index < thread_count; ++index)
        threads.emplace_back(work, index);
    for (std::thread &thread : threads)
        thread.join();
}

fgv_history make_history() {
    fgv_history_config config = forgive::History::defaults();
    config.capacity = 64;
    fgv_history history;
    CHECK_OK(fgv_history_create(&config, &history));
    return history;
}

// Writes the handle into its object, and checks that the object holds no other handle. Returns
// false once the handle is dead.
bool sign_and_read(fgv_history history) {
    fgv_input signature{0, 0, FGV_HELD, {}, 0}, inputs[64];
    memcpy(signature.value, &history.id, sizeof history.id);
    const fgv_status added = fgv_history_add_inputs(history, &signature, 1);
    size_t count = 0;
    const fgv_status read = fgv_history_since(history, 0, inputs, std::size(inputs), &count);
    CHECK(added == FGV_OK || added == FGV_ERR_FULL || added == FGV_ERR_HANDLE);
    CHECK(read == FGV_ERR_HANDLE || (read == FGV_OK && added != FGV_ERR_HANDLE && count > 0));
    for (size_t i = 0; i < count; ++i)
        CHECK(memcmp(&inputs[i], &signature, sizeof signature) == 0);
    return read == FGV_OK;
}

// Every thread uses the shared object and now and then replaces it. The new one takes the slot
// that the old one has just left, while other threads still wait for that slot's lock.
void calls_that_race_destroy_never_reach_the_next_object() {
    std::atomic<uint64_t> shared{make_history().id};
    std::atomic<int> replaced{0}, refused{0};
    on_each_thread([&](uint32_t index) {
        fgv_history held{shared};
        for (uint32_t turn = index; turn < 200000 || refused < 100; ++turn) {
            if (!sign_and_read(held)) {
                ++refused;
                held.id = shared;
            } else if (turn % 8 == 0 && fgv_history_destroy(held) == FGV_OK) {
                // Had two threads both destroyed it, one of them would fail here.
                CHECK(shared.exchange(make_history().id) == held.id);
                ++replaced;
            }
        }
    });
    CHECK(replaced > 0);
    CHECK_OK(fgv_history_destroy({shared}));
}

void each_request_goes_to_exactly_one_thread() {
    constexpr uint32_t presses = 2000;
    forgive::Intents intents;
    fgv_action_config action = intents.action_defaults();
    action.depth = 64;
    intents.define(0, action);
    std::vector<uint64_t> taken(thread_count * presses);
    on_each_thread([&](uint32_t index) {
        for (uint32_t press = 0; press < presses; ++press) {
            intents.request(0, 0);
            const auto intent = intents.try_consume_next(0);
            CHECK(intent);
            taken[index * presses + press] = intent->id;
        }
    });
    std::sort(taken.begin(), taken.end());
    for (size_t i = 0; i < taken.size(); ++i)
        CHECK(taken[i] == i + 1);
    CHECK_OK(intents.error());
}

void objects_without_a_lock_stay_apart_while_the_table_grows() {
    on_each_thread([](uint32_t index) {
        fgv_jump_config config = forgive::Jump::defaults();
        config.flags = FGV_FLAG_NO_LOCK;
        std::vector<forgive::Jump> jumps;
        for (uint32_t i = 0; i < 500; ++i)
            jumps.emplace_back(config).grant(index * 500 + i);
        for (uint32_t i = 0; i < 500; ++i)
            CHECK(jumps[i].get_state().coyote_ends_at == index * 500 + i + 6);
    });
}

void each_thread_has_its_own_last_error() {
    CHECK(fgv_coyote_reset({}) == FGV_ERR_HANDLE);
    std::thread([] { CHECK(fgv_last_error(nullptr, 0) == 0 && fgv_jump_reset({}) < 0); }).join();
    char message[11];
    fgv_last_error(message, sizeof message);
    CHECK(strcmp(message, "fgv_coyote") == 0);
}

} // namespace

int main() {
    RUN(each_thread_has_its_own_last_error);
    RUN(calls_that_race_destroy_never_reach_the_next_object);
    RUN(each_request_goes_to_exactly_one_thread);
    RUN(objects_without_a_lock_stay_apart_while_the_table_grows);
}
