// Jumps, moves and a client with its server. SeededRun in AgainstC.cs must print the same.
#include <forgive.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    fgv_jump jump;
    fgv_intents intents;
    int32_t own[3];
} Runner;

static uint64_t seed = 1, checksum;
static unsigned char state[4096], datagram[4096];
static size_t state_size, size;

static uint32_t below(uint32_t limit) {
    seed = seed * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(seed >> 33) % limit;
}

static void note(const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        checksum = (checksum ^ ((const unsigned char *)bytes)[i]) * UINT64_C(1099511628211);
}

static void stop(fgv_status status, const char *message, void *user) {
    (void)user, puts(message), exit(-status);
}

static Runner make_runner(void) {
    Runner runner = {0};
    fgv_jump_config jump;
    fgv_intents_config intents;
    fgv_jump_config_init(&jump, sizeof jump, 60), fgv_jump_create(&jump, &runner.jump);
    fgv_intents_config_init(&intents, sizeof intents, 60);
    fgv_intents_create(&intents, &runner.intents);
    FILE *file = fopen("combat.toml", "rb");
    fgv_intents_load_rules(runner.intents, (char *)state, fread(state, 1, sizeof state, file));
    fclose(file);
    return runner;
}

// It leaves the player's bytes in `state`.
static void simulate(Runner *it, uint64_t source, uint32_t frame) {
    const int32_t now = ++it->own[0];
    fgv_intent intent;
    fgv_jump_feed_frame(it->jump, source, frame, 8, now);
    fgv_jump_set_grounded(it->jump, now % 10 < 6, now);
    it->own[1] += fgv_jump_try_consume(it->jump, now, NULL) == FGV_OK;
    fgv_intents_feed_frame(it->intents, source, frame, false, now, NULL);
    it->own[2] += fgv_intents_try_consume_next(it->intents, now, &intent) == FGV_OK;
    fgv_save_player(it->own, sizeof it->own, it->jump, it->intents, state, sizeof state,
                    &state_size);
}

static void play_alone(Runner it, int32_t tick) {
    fgv_jump_input input = {.pressed = below(9) == 0, .grounded = tick % 40 < 15};
    input.wall_side = (int32_t)below(30) / 28;
    fgv_jump_result result;
    if (fgv_jump_step(it.jump, &input, tick, &result) == FGV_OK)
        note(&result, sizeof result);
    uint32_t hit;
    fgv_intents_find_tag(it.intents, "hit", &hit);
    fgv_intents_set_tags(it.intents, UINT64_C(1) << hit, below(4) == 0, tick);
    fgv_intents_feed(it.intents, &(fgv_sample){.down = below(6) == 0 ? below(32) : 0}, tick, NULL);
    fgv_intent intent;
    if (fgv_intents_try_consume_next(it.intents, tick, &intent) == FGV_OK)
        note(&intent, sizeof intent);
    uint64_t of_jump, of_intents;
    fgv_jump_get_checksum(it.jump, &of_jump), fgv_intents_get_checksum(it.intents, &of_intents);
    checksum ^= of_jump + of_intents;
}

static void predict(Runner *it, fgv_client client, int64_t now) {
    const uint32_t button = below(9);
    fgv_client_set_button(client, button, below(2) == 0);
    fgv_client_set_values(client, 40, (int32_t[4]){(int32_t)below(3), -5});
    for (fgv_step step; fgv_client_next(client, now, &step) == FGV_OK;) {
        if (step.kind == FGV_STEP_LOAD) {
            fgv_client_get_server_state(client, state, sizeof state, &state_size);
            fgv_load_player(it->own, sizeof it->own, it->jump, it->intents, state, state_size,
                            FGV_LOAD_REPLAY);
        } else {
            simulate(it, client.id, step.frame);
            fgv_client_record(client, state, state_size);
        }
    }
}

int main(void) {
    fgv_set_error_hook(stop, NULL);
    Runner alone = make_runner(), predicted = make_runner(), server = make_runner();
    fgv_gate_config gate_config;
    fgv_client_config client_config;
    fgv_gate gate;
    fgv_client client;
    fgv_gate_config_init(&gate_config, sizeof gate_config, 60);
    fgv_client_config_init(&client_config, sizeof client_config, 60);
    fgv_gate_create(&gate_config, &gate), fgv_client_create(&client_config, &client);
    for (int32_t tick = 1; tick <= 20000; tick++) {
        const int64_t now = tick * INT64_C(16667);
        play_alone(alone, tick);
        predict(&predicted, client, now);
        const bool is_due =
            fgv_client_encode(client, now, datagram, sizeof datagram, &size) == FGV_OK;
        if (is_due && tick % 300 > 5)
            note(datagram + 5, size - 9), fgv_gate_receive(gate, datagram, size);
        uint32_t frame;
        fgv_gate_advance(gate, &frame), simulate(&server, gate.id, frame);
        fgv_gate_encode_update(gate, state, state_size, datagram, sizeof datagram, &size);
        note(datagram + 5, size - 9), fgv_client_receive(client, datagram, size, now);
        if (tick % 500 == 0) {
            printf("%016" PRIx64 " ", checksum);
            for (size_t i = 0; i < state_size; i++)
                printf("%02X-", state[i]);
            puts("");
        }
    }
}
