// The code of docs/rollback.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <algorithm>
#include <vector>

struct Body {
    int32_t tick, height, speed;
};

struct SavedFrame {
    Body body;
    uint8_t jump[329]; // get_max_save_size()
    size_t jump_size;
};

struct Peer {
    void save(SavedFrame &frame) const {
        frame = {body, {}, 0};
        frame.jump_size = jump.save(frame.jump).size();
    }

    void load(const SavedFrame &frame) {
        body = frame.body;
        jump.load({frame.jump, frame.jump_size}, FGV_LOAD_REPLAY);
    }

    void advance(bool down) {
        jump.set_button(down, ++body.tick);
        jump.set_grounded(body.height == 0, body.tick);
        if (jump.try_consume(body.tick))
            body.speed = 8;
        body.height = std::max(body.height + body.speed--, 0);
    }

    void keep(std::vector<fgv_trace_event> &log) {
        fgv_trace_event buffer[64];
        for (const fgv_trace_event &event : jump.take_trace(buffer)) {
            if (event.outcome == FGV_OUTCOME_UNDONE)
                log.pop_back();
            else
                log.push_back(event);
        }
    }

    Body body{};
    forgive::Jump jump;
};
