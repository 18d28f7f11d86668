// A client whose state is not the same to the last bit.
#pragma once

#include <forgive.hpp>

#include <cmath>

struct Shooter {
    enum Action { Fire, Move, Weapon, Look };
    struct State {
        float yaw = 0;
    };

    forgive::Client client;
    State state;

    void load() {
        State server, predicted;
        client.get_server_state(forgive::bytes_of(server));
        const bool has_prediction = !client.get_prediction(forgive::bytes_of(predicted)).empty();
        if (has_prediction && std::abs(predicted.yaw - server.yaw) < 0.01f) {
            client.keep_prediction();
        } else {
            state = server;
        }
    }

    // Returns whether to play a shot's sound.
    bool simulate(const fgv_step &step) {
        const forgive::FrameInputs inputs = client.inputs(step);
        state.yaw += static_cast<float>(inputs.get_state(Look).value[0]);
        client.record(forgive::bytes_of(state));
        return !step.replay && inputs.get_state(Fire).presses > 0;
    }
};
