// Raw input through forgive.hpp. The rules themselves are tested in tests/patterns.
#define FGV_ON_ERROR(object, member, status) ((void)0)
#include "check.h"

#include <forgive.hpp>

#include <string>

using namespace std::chrono_literals;

namespace {

enum class Move { Punch, Fireball };
constexpr uint32_t punch = 1 << 3;

void a_held_button_jumps_once() {
    forgive::Jump jump;
    int jumps = 0;
    for (int tick = 0; tick < 60; ++tick) {
        jump.set_button(tick != 30, tick);
        jump.set_grounded(true, tick);
        jumps += jump.try_consume(tick).has_value();
    }
    CHECK(jumps == 2);
}

void a_button_held_through_a_respawn_or_a_menu_does_not_jump() {
    forgive::Jump jump;
    int jumps = 0;
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 20)
            jump.reset();
        jump.set_ignoring(tick >= 30 && tick < 40, tick);
        jump.set_button(tick < 30 || tick >= 40, tick);
        jump.set_grounded(true, tick);
        jumps += jump.try_consume(tick).has_value();
    }
    CHECK(jumps == 1);
}

void a_hold_is_measured_on_the_players_time_in_slow_motion() {
    forgive::Intents intents;
    intents.bind(Move::Punch, "[#3]");
    forgive::InputSample sample;
    for (int frame = 0; frame <= 16; ++frame) {
        sample.down = frame ? punch : 0;
        sample.player_time = frame;
        intents.feed(sample, frame / 4);
        CHECK(intents.try_consume(Move::Punch, frame / 4).has_value() == (frame == 16));
    }
}

void a_motion_on_the_stick_gives_a_request_with_its_payload() {
    forgive::Intents intents;
    CHECK(intents.name_buttons("P", punch) && intents.bind(Move::Fireball, "236P"));
    CHECK(intents.explain_pattern(Move::Fireball).status() == FGV_NONE);
    CHECK(*intents.feed({0, 0, 0, -127, true}, 0) == 2);
    CHECK(*intents.feed({0, 0, -90, -90, true}, 1) == 1);
    CHECK(*intents.feed({punch, 0, -127, 0, true}, 2) == 4);
    const auto intent = intents.try_consume_next(2);
    CHECK(intent && Move(intent->action) == Move::Fireball && intent->held);
    CHECK(intent->payload.target == punch && intent->payload.direction[0] == -1);
    CHECK(intents.explain_pattern(Move::Fireball)->cause == FGV_CAUSE_MATCHED);
    CHECK(intents.feed({}, 2) && intents.feed({}, 1).status() == FGV_ERR_TIME_REVERSED);
}

void a_refused_pattern_says_where_and_how_to_mend_it() {
    forgive::Intents intents;
    fgv_pattern_error error{};
    CHECK(intents.bind(Move::Punch, "#3", &error) && error.kind == 0);
    CHECK(intents.bind(Move::Fireball, "  qcf+P", &error) == FGV_ERR_ARGUMENT);
    CHECK(error.kind == FGV_PATTERN_NAME && error.offset == 2);
    const std::string message = error.message;
    CHECK(message.find("offset 2") != message.npos && message.find("236") != message.npos);
    CHECK(intents.error() == FGV_ERR_ARGUMENT);
    CHECK(intents.unbind(Move::Punch) && !intents.unbind(Move::Fireball));
}

void the_controls_follow_a_chrono_clock() {
    forgive::BasicIntents<std::chrono::microseconds> intents;
    fgv_controls_config controls = intents.controls_defaults();
    CHECK(controls.hold == 250000);
    controls.hold = 400000;
    CHECK(intents.bind(Move::Punch, "[#3]") && intents.set_controls(controls));
    CHECK(intents.get_controls().hold == 400000);
    intents.feed({}, 0s), intents.feed({punch}, 1s), intents.feed({punch}, 1300ms);
    const fgv_why why = *intents.explain_pattern(Move::Punch);
    CHECK(why.cause == FGV_CAUSE_SHORT && why.by == 100000 && intents.next_change() == 1400ms);
    CHECK(!intents.set_controls(forgive::Intents().controls_defaults()));
}

void a_frame_of_a_history_is_a_sample() {
    forgive::History history;
    history.add(1, 32, FGV_HELD, {127, 0});
    history.add(3, 3, FGV_PRESSED), history.add(3, 3, FGV_RELEASED);
    forgive::Intents intents;
    intents.bind(Move::Punch, "6#3");
    fgv_input buffer[8];
    for (const forgive::FrameInputs frame : history.replay(0, 4))
        intents.feed_inputs(frame.get_inputs(buffer), false, frame.frame());
    const auto intent = intents.try_consume(Move::Punch, 3);
    CHECK(intent && intent->requested_at == 3 && !intent->held);
}

} // namespace

int main() {
    RUN(a_held_button_jumps_once);
    RUN(a_button_held_through_a_respawn_or_a_menu_does_not_jump);
    RUN(a_hold_is_measured_on_the_players_time_in_slow_motion);
    RUN(a_motion_on_the_stick_gives_a_request_with_its_payload);
    RUN(a_refused_pattern_says_where_and_how_to_mend_it);
    RUN(the_controls_follow_a_chrono_clock);
    RUN(a_frame_of_a_history_is_a_sample);
}
