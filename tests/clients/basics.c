// The most used calls, from C99. Games depend on every name, field and value in here.
#include "check.h"

#include <forgive.h>
#include <string.h>

static void statuses_and_constants_keep_their_values(void) {
    const fgv_status statuses[] = {FGV_HISTORY_LOST,      FGV_NONE,          FGV_OK,
                                   FGV_ERR_HANDLE,        FGV_ERR_NULL,      FGV_ERR_ARGUMENT,
                                   FGV_ERR_TIME_REVERSED, FGV_ERR_TOO_SMALL, FGV_ERR_FULL,
                                   FGV_ERR_STALE_FRAME,   FGV_ERR_MALFORMED, FGV_ERR_LIMIT,
                                   FGV_ERR_MEMORY,        FGV_ERR_PANIC};
    for (int i = 0; i < 14; ++i)
        CHECK(statuses[i] == 2 - i && strlen(fgv_status_text(statuses[i])) > 0);
    CHECK(FGV_JUMP_GROUND == 1 && FGV_JUMP_COYOTE == 2 && FGV_JUMP_WALL == 3 && FGV_JUMP_AIR == 4);
    CHECK(FGV_PRESSED == 1 && FGV_HELD == 2 && FGV_RELEASED == 3);
    CHECK(FGV_NEWEST_WINS == 0 && FGV_OLDEST_WINS == 1);
    CHECK(FGV_FLAG_NO_LOCK == 1 && FGV_LOAD_REPLAY == 1 && sizeof(fgv_input) == 28);
    CHECK(fgv_version() == FGV_VERSION);
}

static fgv_jump make_jump(void) {
    fgv_jump_config config;
    fgv_jump_config_init(&config, sizeof config, 60);
    config.flags = FGV_FLAG_NO_LOCK;
    config.buffer_window = 8;
    config.air_jumps = 1;
    fgv_jump jump;
    fgv_status status = fgv_jump_create(&config, &jump);

    CHECK(status == FGV_OK && jump.id != 0 && config.struct_size == sizeof config);
    CHECK(config.coyote_window == 6 && config.takeoff_guard == 6);
    return jump;
}

static void a_jump_is_buffered_then_coyote_then_air(void) {
    const fgv_jump jump = make_jump();
    fgv_jump_result result;
    CHECK_OK(fgv_jump_set_air_jumps(jump, 0));
    CHECK_OK(fgv_jump_request(jump, 2));
    CHECK_OK(fgv_jump_release(jump, 4));
    CHECK(fgv_jump_try_consume(jump, 9, NULL) == FGV_NONE);
    CHECK_OK(fgv_jump_set_grounded(jump, true, 10));
    CHECK_OK(fgv_jump_try_consume(jump, 10, &result));
    CHECK(result.source == FGV_JUMP_GROUND && result.waited == 8 && !result.held);

    CHECK_OK(fgv_jump_on_landed(jump, 30));
    CHECK_OK(fgv_jump_on_left_ground(jump, 40));
    CHECK_OK(fgv_jump_request(jump, 46));
    CHECK_OK(fgv_jump_try_consume(jump, 46, &result));
    CHECK(result.source == FGV_JUMP_COYOTE && result.late_by == 6 && result.held);

    CHECK_OK(fgv_jump_freeze_until(jump, 70, 50));
    CHECK_OK(fgv_jump_request(jump, 51));
    CHECK(fgv_jump_try_consume(jump, 69, &result) == FGV_NONE);
    CHECK_OK(fgv_jump_try_consume(jump, 70, &result));
    CHECK(result.source == FGV_JUMP_AIR);
    CHECK_OK(fgv_jump_reset(jump));
    CHECK(fgv_jump_try_consume(jump, 0, NULL) == FGV_NONE);
    CHECK_OK(fgv_jump_destroy(jump));
}

static void a_size_query_sizes_a_snapshot_that_restores_the_press(void) {
    const fgv_jump jump = make_jump();
    CHECK_OK(fgv_jump_on_landed(jump, 10));
    CHECK_OK(fgv_jump_request(jump, 10));

    size_t size = 0;
    fgv_jump_save(jump, NULL, 0, &size); // FGV_ERR_TOO_SMALL, and the size
    void *bytes = malloc(size);
    fgv_status status = fgv_jump_save(jump, bytes, size, &size);

    CHECK_OK(status);
    CHECK_OK(fgv_jump_try_consume(jump, 12, NULL));
    CHECK_OK(fgv_jump_load(jump, bytes, size, FGV_LOAD_REPLAY));
    CHECK_OK(fgv_jump_try_consume(jump, 11, NULL));
    free(bytes);
    CHECK_OK(fgv_jump_destroy(jump));
}

static void a_config_from_another_header_is_refused_with_the_reason(void) {
    fgv_jump_config config;
    CHECK_OK(fgv_jump_config_init(&config, sizeof config, 60));
    config.struct_size -= 8;
    fgv_jump jump;
    CHECK(fgv_jump_create(&config, &jump) == FGV_ERR_ARGUMENT);

    char message[128];
    fgv_last_error(message, sizeof message);

    CHECK(strstr(message, "build on this library's header"));
}

static void retuning_keeps_the_other_settings_and_the_rate(void) {
    const fgv_jump jump = make_jump();

    fgv_jump_config config;
    fgv_jump_get_config(jump, &config, sizeof config);
    config.air_jumps += 1;
    fgv_jump_configure(jump, &config);

    CHECK_OK(fgv_jump_get_config(jump, &config, sizeof config));
    CHECK(config.air_jumps == 2 && config.buffer_window == 8 && config.flags == FGV_FLAG_NO_LOCK);
    CHECK_OK(fgv_jump_config_init(&config, sizeof config, 120));
    CHECK(fgv_jump_configure(jump, &config) == FGV_ERR_ARGUMENT);
    CHECK_OK(fgv_jump_destroy(jump));
}

static void a_jump_without_telemetry_steps_alike_and_refuses_reports(void) {
    fgv_jump_config config;
    fgv_jump jumps[2];
    fgv_jump_config_init(&config, sizeof config, 60);
    CHECK_OK(fgv_jump_create(&config, &jumps[0]));
    config.flags = FGV_FLAG_NO_TELEMETRY;
    CHECK_OK(fgv_jump_create(&config, &jumps[1]));
    int count = 0;
    for (fgv_time tick = 0; tick < 500; ++tick) {
        const fgv_jump_input input = {.pressed = tick % 7 == 0, .grounded = tick % 23 < 4};
        const fgv_status status = fgv_jump_step(jumps[0], &input, tick, NULL);
        CHECK(fgv_jump_step(jumps[1], &input, tick, NULL) == status);
        count += status == FGV_OK;
    }
    CHECK(count > 20);
    CHECK_OK(fgv_jump_get_config(jumps[1], &config, sizeof config));
    CHECK(config.flags == FGV_FLAG_NO_TELEMETRY);
    fgv_stats stats;
    fgv_why why;
    CHECK(fgv_jump_get_stats(jumps[1], &stats, sizeof stats) == FGV_ERR_ARGUMENT);
    CHECK(fgv_jump_explain(jumps[1], &why, sizeof why) == FGV_ERR_ARGUMENT);
    CHECK_OK(fgv_jump_destroy(jumps[0]));
    CHECK_OK(fgv_jump_destroy(jumps[1]));

    fgv_gate_config of_gate;
    fgv_gate gate;
    fgv_gate_config_init(&of_gate, sizeof of_gate, 60);
    of_gate.flags = FGV_FLAG_NO_TELEMETRY;
    CHECK(fgv_gate_create(&of_gate, &gate) == FGV_ERR_ARGUMENT);
}

static void an_intent_waits_for_its_tags_and_keeps_its_payload(void) {
    enum { DODGE = 3, ARMED = 1, ATTACKING = 2, CANCEL = 4, DEAD = 8 };
    fgv_intents_config config;
    fgv_intents intents;
    CHECK_OK(fgv_intents_config_init(&config, sizeof config, 60));
    CHECK_OK(fgv_intents_create(&config, &intents));
    fgv_action_config dodge;
    CHECK_OK(fgv_action_config_init(&dodge, sizeof dodge, 60));
    dodge.window = 10;
    dodge.depth = 2;
    dodge.when_full = FGV_OLDEST_WINS;
    dodge.priority = 1;
    dodge.needs = ARMED;
    dodge.blocked_by = dodge.cancellable = ATTACKING;
    dodge.cancel_windows = CANCEL;
    dodge.dropped_by = DEAD;
    CHECK_OK(fgv_intents_define(intents, DODGE, &dodge));

    const fgv_payload payload = {.target = 77, .value = 0.5f, .direction = {0, 0, -1}};
    fgv_intent intent;
    CHECK_OK(fgv_intents_set_tags(intents, ARMED | ATTACKING, true, 0));
    CHECK_OK(fgv_intents_request(intents, DODGE, &payload, 1));
    CHECK_OK(fgv_intents_release(intents, DODGE, 2));
    CHECK_OK(fgv_intents_request(intents, DODGE, NULL, 3));
    CHECK(fgv_intents_try_consume(intents, DODGE, 4, NULL) == FGV_NONE);
    CHECK_OK(fgv_intents_set_tags_until(intents, CANCEL, 8, 5));
    CHECK_OK(fgv_intents_try_consume(intents, DODGE, 5, &intent));
    CHECK(intent.id == 1 && intent.action == DODGE && !intent.held);
    CHECK(intent.requested_at == 1 && intent.expires_at == 11);
    CHECK(memcmp(&intent.payload, &payload, sizeof payload) == 0);
    CHECK_OK(fgv_intents_freeze_until(intents, 40, 6));
    CHECK_OK(fgv_intents_try_consume_next(intents, 40, &intent));
    CHECK(intent.id == 2 && intent.held && intent.payload.target == 0);
    CHECK_OK(fgv_intents_destroy(intents));
}

static void a_history_sorts_trims_and_says_when_it_is_full(void) {
    fgv_history_config config;
    fgv_history history;
    CHECK_OK(fgv_history_config_init(&config, sizeof config));
    config.capacity = 3;
    CHECK_OK(fgv_history_create(&config, &history));
    const fgv_input more[] = {{12, 0, FGV_RELEASED, {0}, 0}, {11, 1, FGV_HELD, {-127, 5, 0, 0}, 0}};
    CHECK_OK(fgv_history_add(history, 10, 0, FGV_PRESSED));
    CHECK_OK(fgv_history_add_inputs(history, more, 2));
    CHECK_OK(fgv_history_add_inputs(history, NULL, 0));
    CHECK(fgv_history_add(history, 13, 0, FGV_PRESSED) == FGV_ERR_FULL);

    fgv_input inputs[3], last;
    size_t count;
    CHECK_OK(fgv_history_since(history, 11, inputs, 3, &count));
    CHECK(count == 2 && inputs[0].frame == 11 && inputs[0].value[0] == -127);
    CHECK_OK(fgv_history_clear_until(history, 12));
    CHECK(fgv_history_add(history, 11, 0, FGV_PRESSED) == FGV_ERR_STALE_FRAME);
    CHECK(fgv_history_size(history, &count) == FGV_OK && count == 1);
    CHECK(fgv_history_last(history, &last) == FGV_OK && last.state == FGV_RELEASED);
    CHECK_OK(fgv_history_clear(history));
    CHECK(fgv_history_last(history, &last) == FGV_NONE);
    CHECK_OK(fgv_history_destroy(history));
}

static char last_error[256];

static void keep_error(fgv_status status, const char *message, void *user) {
    snprintf(user, sizeof last_error, "%s (%s)", message, fgv_status_text(status));
}

static void the_hook_names_the_function_and_the_argument(void) {
    fgv_set_error_hook(keep_error, last_error);
    CHECK(fgv_jump_config_init(NULL, sizeof(fgv_jump_config), 60) == FGV_ERR_NULL);
    CHECK(strcmp(last_error, "fgv_jump_config_init: config is null (null pointer)") == 0);
    fgv_set_error_hook(NULL, NULL);
}

int main(void) {
    RUN(statuses_and_constants_keep_their_values);
    RUN(a_jump_is_buffered_then_coyote_then_air);
    RUN(a_size_query_sizes_a_snapshot_that_restores_the_press);
    RUN(a_config_from_another_header_is_refused_with_the_reason);
    RUN(retuning_keeps_the_other_settings_and_the_rate);
    RUN(a_jump_without_telemetry_steps_alike_and_refuses_reports);
    RUN(an_intent_waits_for_its_tags_and_keeps_its_payload);
    RUN(a_history_sorts_trims_and_says_when_it_is_full);
    RUN(the_hook_names_the_function_and_the_argument);
    return 0;
}
