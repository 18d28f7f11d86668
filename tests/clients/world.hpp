// One object of each kind in the middle of play, for exports.cpp to misuse.
#pragma once

#include "check.h"

#include <forgive.h>

#include <vector>

using Bytes = std::vector<uint8_t>;

template <class Config, class... Rate>
Config defaults(fgv_status (*init)(Config *, size_t, Rate...)) {
    Config config;
    CHECK_OK(init(&config, sizeof config, Rate{60}...));
    return config;
}

// The bytes that `function` writes for `args`.
template <class Function, class... Args> Bytes bytes_from(Function function, Args... args) {
    uint8_t bytes[1024];
    size_t size = 0;
    CHECK(function(args..., bytes, sizeof bytes, &size) >= FGV_OK);
    return {bytes, bytes + size};
}

// Every call with good arguments has something to do here, so that a refused one could do harm.
struct World {
    static constexpr fgv_time now = 10;
    static constexpr uint64_t waiting_id = 2, begun_id = 3;

    fgv_jump jump;
    fgv_intents intents;
    fgv_coyote coyote;
    fgv_history history;
    fgv_predictions predictions;
    fgv_playtest playtest;
    fgv_gate gate;
    // One is at a step that simulates, and the other at a load that has a prediction.
    fgv_client client, loading;
    // The destroyed handles whose slots the live objects took over.
    std::vector<uint64_t> stale;

    explicit World(uint32_t flags) {
        jump = make(fgv_jump_config_init, fgv_jump_create, fgv_jump_destroy, flags);
        intents = make(fgv_intents_config_init, fgv_intents_create, fgv_intents_destroy, flags);
        coyote = make(fgv_coyote_config_init, fgv_coyote_create, fgv_coyote_destroy, flags);
        history = make(fgv_history_config_init, fgv_history_create, fgv_history_destroy, flags);
        predictions = make(fgv_predictions_config_init, fgv_predictions_create,
                           fgv_predictions_destroy, flags);
        playtest = make(fgv_playtest_config_init, fgv_playtest_create, fgv_playtest_destroy, flags);
        gate = make(fgv_gate_config_init, fgv_gate_create, fgv_gate_destroy, flags);
        fgv_gate_config narrow = defaults(fgv_gate_config_init);
        narrow.actions = 32;
        CHECK_OK(fgv_gate_configure(gate, &narrow));
        client = make(fgv_client_config_init, fgv_client_create, fgv_client_destroy, flags);
        loading = make(fgv_client_config_init, fgv_client_create, fgv_client_destroy, flags);
        play_locally();
        play_online();
    }
    World(const World &) = delete;
    // The statuses are not checked, as a test of `destroy` has already ended one object.
    ~World() {
        fgv_jump_destroy(jump);
        fgv_intents_destroy(intents);
        fgv_coyote_destroy(coyote);
        fgv_history_destroy(history);
        fgv_predictions_destroy(predictions);
        fgv_playtest_destroy(playtest);
        fgv_gate_destroy(gate);
        fgv_client_destroy(client);
        fgv_client_destroy(loading);
    }

    // All that can be read from the objects without changing them.
    Bytes observe() const {
        Bytes seen;
        const auto add = [&](const Bytes &more) {
            seen.insert(seen.end(), more.begin(), more.end());
        };
        add(bytes_from(fgv_jump_save, jump));
        add(bytes_from(fgv_intents_save, intents));
        add(bytes_from(fgv_coyote_save, coyote));
        add(bytes_from(fgv_jump_save_capture, jump));
        add(bytes_from(fgv_intents_save_capture, intents));
        add(bytes_from(fgv_coyote_save_capture, coyote));
        add(bytes_from(fgv_playtest_save_capture, playtest));
        add(bytes_from(fgv_history_save, history));
        for (uint32_t frame = 0; frame < 4; ++frame)
            add(bytes_from(fgv_predictions_get, predictions, frame));
        add(record(fgv_jump_get_config_checksum, jump));
        add(record(fgv_intents_get_config_checksum, intents));
        add(record(fgv_coyote_get_config_checksum, coyote));
        add(record(fgv_jump_get_stats, jump));
        add(record(fgv_intents_get_stats, intents));
        add(record(fgv_coyote_get_stats, coyote));
        add(record(fgv_gate_get_ack, gate));
        for (const fgv_client each : {client, loading}) {
            add(record(fgv_client_get_stats, each));
            add(bytes_from(fgv_client_get_server_state, each));
            add(bytes_from(fgv_client_get_prediction, each));
        }
        // A bad packet is documented to move this one counter.
        fgv_gate_stats stats;
        CHECK_OK(fgv_gate_get_stats(gate, &stats, sizeof stats));
        stats.malformed_packets = 0;
        add(bytes_of(stats));
        return seen;
    }

    template <class T> static Bytes bytes_of(const T &value) {
        const auto *first = reinterpret_cast<const uint8_t *>(&value);
        return {first, first + sizeof value};
    }

    // A packet that is new to the gate.
    Bytes packet() const { return bytes_from(fgv_history_encode, history, 0u, 2u); }

    // The updates of one gate. That of frame 9 is new to both clients.
    static const Bytes &update(uint32_t simulated = 9) {
        static const std::vector<Bytes> all = [] {
            const fgv_gate_config config = defaults(fgv_gate_config_init);
            fgv_gate server;
            CHECK_OK(fgv_gate_create(&config, &server));
            std::vector<Bytes> made;
            while (made.size() < 10 && fgv_gate_advance(server, nullptr) == FGV_OK)
                made.push_back(bytes_from(fgv_gate_encode_update, server, "state", size_t{5}));
            CHECK_OK(fgv_gate_destroy(server));
            return made;
        }();
        return all.at(simulated);
    }

    Bytes player() const { return bytes_from(fgv_save_player, "own", size_t{3}, jump, intents); }

private:
    template <class Handle, class T, class... Size>
    static Bytes record(fgv_status (*get)(Handle, T *, Size...), Handle handle) {
        T value;
        CHECK_OK(get(handle, &value, Size{sizeof value}...));
        return bytes_of(value);
    }

    template <class Config>
    static auto enable_trace(Config &config, int) -> decltype(void(config.trace_capacity)) {
        config.trace_capacity = 8;
    }
    template <class Config> static void enable_trace(Config &, long) {}

    template <class Init, class Config, class Handle>
    Handle make(Init init, fgv_status (*create)(const Config *, Handle *),
                fgv_status (*destroy)(Handle), uint32_t flags) {
        Config config = defaults(init);
        config.flags = flags;
        enable_trace(config, 0);
        Handle handle;
        CHECK_OK(create(&config, &handle));
        CHECK_OK(destroy(handle));
        stale.push_back(handle.id);
        CHECK_OK(create(&config, &handle));
        return handle;
    }

    void play_locally() {
        CHECK_OK(fgv_jump_start_capture(jump, 4096));
        CHECK_OK(fgv_intents_start_capture(intents, 4096));
        CHECK_OK(fgv_coyote_start_capture(coyote, 4096));

        CHECK_OK(fgv_jump_request(jump, 1));
        CHECK_OK(fgv_jump_on_landed(jump, 3));
        CHECK_OK(fgv_jump_try_consume(jump, 3, nullptr));
        CHECK_OK(fgv_jump_on_landed(jump, now));
        CHECK_OK(fgv_jump_request(jump, now));

        CHECK_OK(fgv_coyote_grant(coyote, 1));
        CHECK_OK(fgv_coyote_try_consume(coyote, 3, nullptr));
        CHECK(fgv_coyote_try_consume(coyote, 4, nullptr) == FGV_NONE);
        CHECK_OK(fgv_coyote_on_landed(coyote, now));

        const fgv_queue_config queue = defaults(fgv_queue_config_init);
        CHECK_OK(fgv_intents_define_queue(intents, 2, &queue));
        fgv_action_config action = defaults(fgv_action_config_init);
        action.depth = 4;
        CHECK_OK(fgv_intents_define(intents, 0, &action));
        CHECK_OK(fgv_intents_request(intents, 0, nullptr, 1));
        CHECK_OK(fgv_intents_try_consume(intents, 0, 3, nullptr));
        for (int press = 0; press < 3; ++press)
            CHECK_OK(fgv_intents_request(intents, 0, nullptr, now));
        CHECK_OK(fgv_intents_begin(intents, begun_id, now, nullptr));
        CHECK_OK(fgv_intents_bind(intents, 0, "6,#1", nullptr));
        CHECK_OK(fgv_intents_name_action(intents, 0, "dodge"));
        CHECK_OK(fgv_intents_name_tag(intents, 0, "dodge"));
        CHECK_OK(fgv_intents_name_buttons(intents, "dodge", 1));
        const fgv_sample tap{0, 2, 0, 0, 0, 0, 0};
        CHECK_OK(fgv_intents_feed(intents, &tap, now, nullptr));
    }

    void play_online() {
        CHECK_OK(fgv_history_add(history, 0, 0, FGV_PRESSED));
        CHECK_OK(fgv_history_add(history, 0, 1, FGV_PRESSED));
        CHECK_OK(fgv_history_add(history, 2, 0, FGV_RELEASED));
        CHECK_OK(fgv_history_set_end(history, 4));
        for (uint32_t frame = 0; frame < 3; ++frame)
            CHECK_OK(fgv_predictions_record(predictions, frame, &frame, sizeof frame));
        const Bytes first = bytes_from(fgv_history_encode, history, 0u, 0u);
        CHECK_OK(fgv_gate_receive(gate, first.data(), first.size()));
        CHECK_OK(fgv_gate_advance(gate, nullptr));

        fgv_step step;
        for (const fgv_client each : {client, loading}) {
            for (uint32_t action = 0; action < 2; ++action)
                CHECK_OK(fgv_client_set_button(each, action, true));
            CHECK_OK(fgv_client_receive(each, update(0).data(), update(0).size(), 0));
            CHECK_OK(fgv_client_next(each, 0, &step));
            CHECK_OK(fgv_client_next(each, 0, &step));
            CHECK_OK(fgv_client_record(each, "guess", 5));
        }
        CHECK_OK(fgv_client_receive(loading, update(1).data(), update(1).size(), 0));
        CHECK(fgv_client_next(loading, 0, &step) == FGV_OK && step.kind == FGV_STEP_LOAD);
    }
};
