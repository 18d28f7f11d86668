// Causes and captures through forgive.hpp. The rules themselves are tested in tests/causes.
#define FGV_ON_ERROR(object, member, status) ((void)0)
#include "check.h"

#include <forgive.hpp>

#include <cstring>
#include <string>
#include <vector>

using namespace std::chrono_literals;

namespace {

enum class Move { Light, Heavy };

void a_replaced_request_names_the_action_that_was_kept_even_if_that_is_0() {
    forgive::Intents intents;
    fgv_action_config shared = intents.action_defaults();
    shared.queue = 1;
    CHECK(intents.define_queue(1, intents.queue_defaults()));
    CHECK(intents.define(Move::Light, shared) && intents.define(Move::Heavy, shared));
    CHECK(intents.name_action(Move::Light, "light"));
    intents.request(Move::Heavy, 1), intents.request(Move::Light, 2), intents.try_consume_next(2);
    CHECK(intents.explain(Move::Light).status() == FGV_NONE);
    const fgv_why why = *intents.explain(Move::Heavy);
    CHECK(why.cause == FGV_CAUSE_REPLACED && why.other_action == 0);
    CHECK(intents.describe(why).c_str() == std::string("Its queue was full, and kept \"light\"."));
    CHECK(forgive::Jump().describe(why).c_str() == std::string("A newer press replaced it."));
}

void a_chrono_clock_is_described_in_milliseconds() {
    forgive::BasicCoyote<std::chrono::microseconds> coyote;
    coyote.grant(0s), coyote.try_consume(125ms);
    const fgv_why why = *coyote.explain();
    CHECK(why.cause == FGV_CAUSE_LATE_FOR_GROUND && why.by == 25000);
    CHECK(coyote.describe(why).c_str() == std::string("The press came 25 ms after coyote time."));
}

void a_sentence_is_cut_between_characters() {
    forgive::Intents intents;
    intents.name_tag(0, "\xc3\xa9\xc3\xa9");
    const fgv_why why{sizeof why, FGV_CAUSE_BLOCKED, 1, 0, 0, 0, 0, 0};
    const std::string whole = intents.describe(why).c_str();
    for (size_t capacity = 1; capacity <= whole.size() + 1; ++capacity) {
        std::vector<char> text(capacity, 'x');
        CHECK_OK(fgv_intents_describe(intents.handle(), &why, text.data(), capacity));
        const size_t size = capacity - 1 - (whole[capacity - 1] == '\xa9');
        CHECK(text.data() == whole.substr(0, size));
    }
}

void a_capture_is_saved_only_while_it_runs_and_into_enough_room() {
    forgive::Jump jump;
    uint8_t bytes[512];
    CHECK(jump.save_capture(bytes).status() == FGV_ERR_ARGUMENT);
    CHECK(jump.start_capture(4096) && jump.request(0));
    const size_t size = jump.save_capture({}).needed();
    CHECK(jump.save_capture({bytes, size - 1}).status() == FGV_ERR_TOO_SMALL);
    CHECK(jump.save_capture(bytes).size() == size && memcmp(bytes, "FGVC", 4) == 0);
    CHECK(jump.start_capture(0) && !jump.save_capture(bytes).status());
}

void each_loss_is_taken_once_and_a_refused_call_takes_none() {
    forgive::Intents intents;
    uint32_t action = 9;
    CHECK(intents.define(Move::Heavy, intents.action_defaults()) && intents.keep_losses(4));
    intents.request(Move::Heavy, 1), intents.clear(FGV_REASON_GAME, 2);
    CHECK(fgv_intents_take_loss(intents.handle(), &action, nullptr, sizeof(fgv_why)) ==
          FGV_ERR_NULL);
    CHECK(action == 9 && intents.take_loss(action)->cause == FGV_CAUSE_CANCELLED && action == 1);
    CHECK(intents.take_loss(action).status() == FGV_NONE);

    // An expired press is given only once its chance can no longer come.
    forgive::Jump jump;
    jump.keep_losses(4), jump.request(0), jump.try_consume(7);
    CHECK(!jump.take_loss());
    jump.set_grounded(true, 8), jump.try_consume(8), jump.try_consume(30);
    CHECK(jump.take_loss()->cause == FGV_CAUSE_EARLY && !jump.take_loss());
}

} // namespace

int main() {
    RUN(a_replaced_request_names_the_action_that_was_kept_even_if_that_is_0);
    RUN(each_loss_is_taken_once_and_a_refused_call_takes_none);
    RUN(a_chrono_clock_is_described_in_milliseconds);
    RUN(a_sentence_is_cut_between_characters);
    RUN(a_capture_is_saved_only_while_it_runs_and_into_enough_room);
}
