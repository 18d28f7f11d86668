// One seeded run of jumps, intents, patterns, moves, packets and a client, whose output must be the
// same on every platform. Every result and every byte goes into a checksum, and some of the bytes
// are printed too.
//
// No expression draws two random numbers, since compilers order such draws differently.
#include <forgive.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 200000, PRINT_EVERY = 500, ACTIONS = 6, MICROSECONDS_PER_TICK = 16667 };

// Half way through, frames wrap and the microsecond clock passes zero.
static const uint32_t FIRST_FRAME = UINT32_MAX - TICKS / 2;

static uint64_t seed = 2718281828;
static uint64_t checksum = UINT64_C(14695981039346656037);
static bool printing;
static unsigned char bytes[1 << 16];
static size_t size;
static unsigned long jumps[FGV_JUMP_AIR + 1], consumed, matched, follow_ups, delivered;

static uint32_t below(uint32_t limit) {
    seed = seed * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(seed >> 33) % limit;
}

static bool one_in(uint32_t chance) {
    return below(chance) == 0;
}

static void note(const char *label, const void *data, size_t length) {
    const unsigned char *byte = data;
    for (size_t i = 0; i < length; i++)
        checksum = (checksum ^ byte[i]) * UINT64_C(1099511628211);
    if (printing) {
        printf("%s ", label);
        for (size_t i = 0; i < length; i++)
            printf("%02x", byte[i]);
        printf("\n");
    }
}

// Whether the status is FGV_OK. An error ends the run.
static bool ok(fgv_status status) {
    if (status < 0)
        exit(1);
    note("status", &status, sizeof status);
    return status == FGV_OK;
}

static void print_error(fgv_status status, const char *message, void *user) {
    (void)user;
    fprintf(stderr, "%s (%s)\n", message, fgv_status_text(status));
}

static fgv_jump make_jump(void) {
    fgv_jump_config config;
    fgv_jump jump;
    ok(fgv_jump_config_init(&config, sizeof config, 60));
    config.air_jumps = 1;
    config.wall_jumps = 2;
    ok(fgv_jump_create(&config, &jump));
    return jump;
}

static void tick_jump(fgv_jump jump, fgv_time now) {
    static fgv_jump_input input;
    input.pressed = one_in(12);
    input.released = one_in(8);
    input.grounded ^= one_in(15);
    input.blocked = one_in(20);
    input.landing_soon = one_in(10);
    if (one_in(25))
        input.wall_side = (int32_t)below(3) - 1;
    if (one_in(30))
        input.platform_velocity[0] = (float)below(1000) / 7;
    if (one_in(40))
        ok(fgv_jump_set_button(jump, one_in(2), now));
    if (one_in(200))
        ok(fgv_jump_freeze_until(jump, now + below(6), now));

    fgv_jump_result result;
    if (ok(fgv_jump_step(jump, &input, now, &result))) {
        note("jump", &result, sizeof result);
        jumps[result.source]++;
    }
    ok(fgv_jump_save(jump, bytes, sizeof bytes, &size));
    note("jump snapshot", bytes, size);
    if (one_in(50))
        ok(fgv_jump_load(jump, bytes, size, FGV_LOAD_REPLAY));
}

static fgv_intents make_intents(void) {
    fgv_intents_config config;
    fgv_intents intents;
    ok(fgv_intents_config_init(&config, sizeof config, 1000000));
    ok(fgv_intents_create(&config, &intents));
    for (uint32_t action = 0; action < ACTIONS; action++) {
        fgv_action_config rules;
        ok(fgv_action_config_init(&rules, sizeof rules, 1000000));
        rules.depth = 1 + action % 3;
        rules.when_full = action % 2 ? FGV_OLDEST_WINS : FGV_NEWEST_WINS;
        rules.priority = (int32_t)below(5) - 2;
        rules.blocked_by = UINT64_C(1) << (60 + action % 4);
        ok(fgv_intents_define(intents, action, &rules));
    }
    return intents;
}

static void tick_intents(fgv_intents intents, fgv_time now) {
    const uint32_t action = below(ACTIONS);
    const fgv_time at = now - MICROSECONDS_PER_TICK + below(3 * MICROSECONDS_PER_TICK);
    if (one_in(4)) {
        fgv_payload payload = {.target = seed, .value = (float)below(100) / 3};
        ok(fgv_intents_request(intents, action, &payload, at));
    } else if (one_in(4)) {
        ok(fgv_intents_release(intents, action, at));
    }
    if (one_in(6)) {
        const uint64_t tag = UINT64_C(1) << (60 + below(4));
        ok(fgv_intents_set_tags_until(intents, tag, now + below(400000), now));
    }
    if (one_in(200))
        ok(fgv_intents_freeze_until(intents, now + below(100000), now));

    fgv_intent intent;
    if (ok(fgv_intents_try_consume_next(intents, now, &intent))) {
        note("intent", &intent, sizeof intent);
        consumed++;
    }
    ok(fgv_intents_save(intents, bytes, sizeof bytes, &size));
    note("intents snapshot", bytes, size);
    if (one_in(50))
        ok(fgv_intents_load(intents, bytes, size, FGV_LOAD_REPLAY));
}

static const char *const PATTERNS[] = {"P",
                                       "236P",
                                       "623]P[ strict",
                                       "66",
                                       "#0+#1",
                                       "[4:100ms](369)#2",
                                       "<#2>",
                                       "[#2] repeat=50ms",
                                       "360P",
                                       "[2]+#1 wait",
                                       "P*3 within=300ms"};
enum { PATTERN_COUNT = sizeof PATTERNS / sizeof *PATTERNS };

static fgv_intents make_reader(void) {
    fgv_intents_config config;
    fgv_controls_config controls;
    fgv_intents reader;
    ok(fgv_intents_config_init(&config, sizeof config, 1000000));
    ok(fgv_intents_create(&config, &reader));
    ok(fgv_controls_config_init(&controls, sizeof controls, 1000000));
    controls.opposites_x = FGV_OPPOSITES_LAST;
    ok(fgv_intents_set_controls(reader, &controls));
    ok(fgv_intents_name_buttons(reader, "P", 3));
    for (uint32_t action = 0; action < PATTERN_COUNT; action++)
        ok(fgv_intents_bind(reader, action, PATTERNS[action], NULL));
    // Every other action is a move that cancels into the next move.
    for (uint32_t action = 0; action + 2 < PATTERN_COUNT; action += 2) {
        fgv_action_config rules;
        ok(fgv_intents_get_action_config(reader, action, &rules, sizeof rules));
        rules.length = 150000, rules.cooldown = 40000 * action;
        ok(fgv_intents_define(reader, action, &rules));
        ok(fgv_intents_add_cancel(reader, action, action + 2, 50000, FGV_MOVE_END, 0));
    }
    return reader;
}

static void tick_reader(fgv_intents reader, fgv_time now) {
    static fgv_sample sample;
    if (one_in(3))
        sample.x = (int32_t)below(255) - 127;
    if (one_in(3))
        sample.y = (int32_t)below(255) - 127;
    if (one_in(5))
        sample.down ^= 1u << below(3);
    if (one_in(40))
        sample.down ^= FGV_KEY_LEFT;
    sample.pressed = one_in(30);
    sample.facing_left ^= one_in(50);
    if (one_in(20))
        return;

    uint32_t direction;
    ok(fgv_intents_feed(reader, &sample, now, &direction));
    note("direction", &direction, sizeof direction);
    for (fgv_intent intent; ok(fgv_intents_try_consume_next(reader, now, &intent)); matched++)
        note("match", &intent, sizeof intent);
    fgv_move move;
    if (ok(fgv_intents_get_move(reader, &move)))
        note("move", &move, sizeof move);
    fgv_why why;
    if (ok(fgv_intents_explain_pattern(reader, below(PATTERN_COUNT), 0, &why, sizeof why)))
        note("why", &why, sizeof why);
    ok(fgv_intents_save(reader, bytes, sizeof bytes, &size));
    note("reader snapshot", bytes, size);
    if (one_in(50))
        ok(fgv_intents_load(reader, bytes, size, FGV_LOAD_REPLAY));
}

// A reload changes the last line.
static char rules[] = "buttons = ['light', 'heavy', 'dodge']\n"
                      "tags = ['air']\n"
                      "move_tags = ['hit']\n"
                      "controls.chord_mode = 'cancel'\n"
                      "defaults = { window = '0.15s', length = '20f', blocked_by = 'air' }\n"
                      "[actions.slash]\n"
                      "patterns = 'light'\n"
                      "cancels = [{ into = 'second', when = '9f..26f' },\n"
                      "           { into = ['whirl', 'throw'], when = '4f..', needs = 'hit' }]\n"
                      "[actions]\n"
                      "second = { patterns = 'light', follow_up = true }\n"
                      "dive = { patterns = 'light', needs = 'air', blocked_by = [] }\n"
                      "whirl = { patterns = '26heavy', cooldown = '1.5s' }\n"
                      "throw = { patterns = 'light+heavy' }\n"
                      "roll = { patterns = '<dodge>', length = '9f' }";

static void tick_fighter(fgv_intents fighter, fgv_time now) {
    static fgv_sample sample;
    if (one_in(1000)) {
        rules[sizeof rules - sizeof "9f' }"] = (char)('1' + below(9));
        ok(fgv_intents_load_rules(fighter, rules, sizeof rules - 1));
    }
    if (one_in(5))
        sample.down ^= 1u << below(3);
    if (one_in(6))
        sample.down ^= one_in(2) ? FGV_KEY_DOWN : FGV_KEY_RIGHT;
    uint32_t tag, second;
    ok(fgv_intents_find_tag(fighter, one_in(2) ? "air" : "hit", &tag));
    ok(fgv_intents_find_action(fighter, "second", &second));
    if (one_in(15))
        ok(fgv_intents_set_tags(fighter, UINT64_C(1) << tag, one_in(3), now));
    if (one_in(100))
        ok(one_in(2) ? fgv_intents_end_move(fighter, now)
                     : fgv_intents_freeze_until(fighter, now + 100000, now));
    ok(fgv_intents_feed(fighter, &sample, now, NULL));
    for (fgv_intent intent; ok(fgv_intents_try_consume_next(fighter, now, &intent));) {
        note("fighter's move", &intent, sizeof intent);
        follow_ups += intent.action == second;
    }
    ok(fgv_intents_save(fighter, bytes, sizeof bytes, &size));
    note("fighter's snapshot", bytes, size);
    if (one_in(50))
        ok(fgv_intents_load(fighter, bytes, size, FGV_LOAD_REPLAY));
}

// The client runs level with the server, over a link that loses a third of the packets.
static void tick_link(fgv_history history, fgv_gate gate, uint32_t frame) {
    static bool down[ACTIONS];
    if (one_in(2)) {
        fgv_input input = {.frame = frame, .action = (uint16_t)below(ACTIONS)};
        input.state = !down[input.action] ? FGV_PRESSED : one_in(2) ? FGV_HELD : FGV_RELEASED;
        down[input.action] = input.state != FGV_RELEASED;
        ok(fgv_value_from_float((float)below(2001) / 1000 - 1, 127, &input.value[0]));
        ok(fgv_history_add_inputs(history, &input, 1));
    }
    fgv_ack ack;
    ok(fgv_gate_get_ack(gate, &ack));
    note("ack", &ack, sizeof ack);
    ok(fgv_history_encode(history, ack.received + 1, frame, bytes, sizeof bytes, &size));
    note("packet", bytes, size);
    if (!one_in(3))
        ok(fgv_gate_receive(gate, bytes, size));

    static fgv_input inputs[256];
    size_t count;
    ok(fgv_gate_advance(gate, NULL));
    ok(fgv_gate_get_inputs(gate, inputs, 256, &count));
    note("delivered", inputs, count * sizeof *inputs);
    delivered += (unsigned long)count;
    ok(fgv_history_clear_until(history, frame - 60));
}

static void note_recordings(fgv_history history, uint32_t frame) {
    fgv_history_config config;
    ok(fgv_history_config_init(&config, sizeof config));
    ok(fgv_history_set_end(history, frame));

    fgv_history copy;
    ok(fgv_history_save(history, bytes, sizeof bytes, &size));
    note("recording", bytes, size);
    ok(fgv_history_create(&config, &copy));
    ok(fgv_history_load(copy, bytes, size));
    ok(fgv_history_save(copy, bytes, sizeof bytes, &size));
    note("loaded recording", bytes, size);
    ok(fgv_history_destroy(copy));
}

// One way of a link that loses, delays and reorders. Each place holds what arrives on a tick.
enum { DELAYS = 8 };
typedef struct {
    unsigned char bytes[1200];
    size_t size;
} message;

static void post(message *link, uint32_t tick, const char *label) {
    // Its run differs from one gate to the next, and so does its checksum.
    note(label, bytes + 5, size - 9);
    if (size > 0 && size <= sizeof link->bytes && !one_in(5)) {
        message *place = &link[(tick + 2 + below(DELAYS - 2)) % DELAYS];
        memcpy(place->bytes, bytes, place->size = size);
    }
}

enum { FIRE, MOVE, LOOK };

// The whole game is a hash of its inputs.
static void simulate(uint32_t *game, const fgv_input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++)
        *game = *game * 31 + inputs[i].action + inputs[i].state + (uint32_t)inputs[i].value[0];
}

static void tick_session(fgv_client client, fgv_gate server, uint32_t tick, int64_t now) {
    static message packets[DELAYS], updates[DELAYS];
    static fgv_input inputs[256];
    static uint32_t predicted, truth;
    static bool firing;
    size_t count;
    if (one_in(8))
        ok(fgv_client_set_button(client, FIRE, firing = !firing));
    if (one_in(4)) {
        const int32_t values[4] = {(int32_t)below(255) - 127};
        ok(one_in(2) ? fgv_client_set_values(client, MOVE, values)
                     : fgv_client_add_delta(client, LOOK, values));
    }

    message *update = &updates[tick % DELAYS], *packet = &packets[tick % DELAYS];
    if (update->size)
        ok(fgv_client_receive(client, update->bytes, update->size, now));
    for (fgv_step step; ok(fgv_client_next(client, now, &step));) {
        note("step", &step, sizeof step);
        if (step.kind == FGV_STEP_LOAD) {
            ok(fgv_client_get_server_state(client, &predicted, sizeof predicted, &size));
        } else {
            ok(fgv_client_get_inputs(client, inputs, 256, &count));
            simulate(&predicted, inputs, count);
            ok(fgv_client_record(client, &predicted, sizeof predicted));
        }
    }
    if (ok(fgv_client_encode(client, now, bytes, sizeof bytes, &size)))
        post(packets, tick, "client's packet");

    if (packet->size)
        ok(fgv_gate_receive(server, packet->bytes, packet->size));
    update->size = packet->size = 0;
    ok(fgv_gate_advance(server, NULL));
    ok(fgv_gate_get_inputs(server, inputs, 256, &count));
    simulate(&truth, inputs, count);
    truth += one_in(300);
    ok(fgv_gate_encode_update(server, &truth, sizeof truth, bytes, sizeof bytes, &size));
    post(updates, tick, "update");
}

static void note_telemetry(fgv_jump jump, fgv_intents intents) {
    fgv_stats stats;
    ok(fgv_jump_get_stats(jump, &stats, sizeof stats));
    note("jump stats", &stats, sizeof stats);
    ok(fgv_intents_get_stats(intents, &stats, sizeof stats));
    note("intents stats", &stats, sizeof stats);

    fgv_why why;
    if (ok(fgv_jump_explain(jump, &why, sizeof why)))
        note("jump cause", &why, sizeof why);
    if (ok(fgv_intents_explain(intents, 0, &why, sizeof why)))
        note("intents cause", &why, sizeof why);
    ok(fgv_jump_save_capture(jump, bytes, sizeof bytes, &size));
    note("jump capture", bytes, size);
    ok(fgv_intents_save_capture(intents, bytes, sizeof bytes, &size));
    note("intents capture", bytes, size);

    uint64_t checksums[3];
    ok(fgv_jump_get_checksum(jump, &checksums[0]));
    ok(fgv_intents_get_checksum(intents, &checksums[1]));
    ok(fgv_intents_get_config_checksum(intents, &checksums[2]));
    note("checksums", checksums, sizeof checksums);

    fgv_time window;
    if (ok(fgv_intents_suggest_window(intents, 0.95, &window)))
        note("suggested window", &window, sizeof window);
}

int main(void) {
    fgv_set_error_hook(print_error, NULL);
    const fgv_jump jump = make_jump();
    const fgv_intents intents = make_intents(), reader = make_reader();
    ok(fgv_jump_start_capture(jump, 1024));
    ok(fgv_intents_start_capture(intents, 4096));
    fgv_intents_config fighter_config;
    fgv_intents fighter;
    ok(fgv_intents_config_init(&fighter_config, sizeof fighter_config, 1000000));
    ok(fgv_intents_create(&fighter_config, &fighter));
    ok(fgv_intents_load_rules(fighter, rules, sizeof rules - 1));
    ok(fgv_intents_start_capture(fighter, 16384));
    fgv_history_config history_config;
    fgv_history history;
    ok(fgv_history_config_init(&history_config, sizeof history_config));
    ok(fgv_history_create(&history_config, &history));
    fgv_gate_config gate_config;
    fgv_gate gate;
    ok(fgv_gate_config_init(&gate_config, sizeof gate_config, 60));
    gate_config.first_frame = FIRST_FRAME;
    ok(fgv_gate_create(&gate_config, &gate));
    fgv_gate server;
    ok(fgv_gate_create(&gate_config, &server));

    fgv_client_config client_config;
    fgv_client client;
    fgv_client_stats counts = {0};
    ok(fgv_client_config_init(&client_config, sizeof client_config, 60));
    ok(fgv_client_create(&client_config, &client));

    for (uint32_t tick = 0; tick < TICKS; tick++) {
        printing = (tick + 1) % PRINT_EVERY == 0;
        tick_jump(jump, tick);
        const fgv_time microseconds = ((fgv_time)tick - TICKS / 2) * MICROSECONDS_PER_TICK;
        tick_intents(intents, microseconds);
        tick_reader(reader, microseconds);
        tick_fighter(fighter, microseconds);
        tick_link(history, gate, FIRST_FRAME + tick);
        tick_session(client, server, tick, microseconds);
        if (printing) {
            note_telemetry(jump, intents), note_telemetry(jump, fighter);
            note_recordings(history, FIRST_FRAME + tick);
            ok(fgv_client_get_stats(client, &counts, sizeof counts));
            note("client stats", &counts, sizeof counts);
        }
    }
    printf("%d ticks: %lu ground, %lu coyote, %lu wall and %lu air jumps, %lu intents, "
           "%lu matches, %lu follow-ups, %lu inputs, %" PRIu64 " presses on time, %" PRIu64
           " corrections; checksum %016" PRIx64 "\n",
           TICKS, jumps[FGV_JUMP_GROUND], jumps[FGV_JUMP_COYOTE], jumps[FGV_JUMP_WALL],
           jumps[FGV_JUMP_AIR], consumed, matched, follow_ups, delivered, counts.on_time_presses,
           counts.corrections, checksum);

    // Platforms that all did nothing would agree too.
    const bool busy = jumps[FGV_JUMP_GROUND] && jumps[FGV_JUMP_COYOTE] && jumps[FGV_JUMP_WALL] &&
                      jumps[FGV_JUMP_AIR] && consumed && matched && follow_ups && delivered &&
                      counts.on_time_presses && counts.corrections;
    return busy ? 0 : 1;
}
