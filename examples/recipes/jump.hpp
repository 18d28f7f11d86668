// The code of docs/jumps.md. main.cpp checks it.
#pragma once

#include <forgive.hpp>

#include <algorithm>

// The jump that most games start with.
struct Counters {
    int buffer = 0, coyote = 0;

    bool jumps(int64_t, bool pressed, bool on_ground) {
        buffer = pressed ? 4 : std::max(buffer - 1, 0);
        coyote = on_ground ? 6 : std::max(coyote - 1, 0);
        if (buffer == 0 || coyote == 0)
            return false;
        buffer = coyote = 0;
        return true;
    }
};

struct Ported {
    Ported() {
        fgv_jump_config config = jump.get_config();
        config.buffer_window = 3; // a countdown of 4
        config.coyote_window = 5; // a countdown of 6
        config.wall_window = config.takeoff_guard = 0;
        jump.configure(config);
    }

    bool jumps(int64_t tick, bool pressed, bool on_ground) {
        if (pressed)
            jump.request(tick);
        jump.set_grounded(on_ground, tick);
        return jump.try_consume(tick).has_value();
    }

    forgive::Jump jump;
};

struct Hero {
    forgive::Jump jump;
    float velocity_y = 0;
    int last_wall = 0;

    void read_keys(int64_t tick, bool space_is_down, bool pad_a_is_down) {
        jump.set_button(space_is_down || pad_a_is_down, tick);
    }

    void follow_menu(int64_t tick, bool menu_is_open) { jump.set_ignoring(menu_is_open, tick); }

    void hop(int64_t tick, bool released) {
        if (released) {
            jump.release(tick);
            velocity_y = std::min(velocity_y, 4.0f);
        }
        if (const auto result = jump.try_consume(tick))
            velocity_y = result->held ? 8 : 4;
    }

    void on_hit(int64_t tick) {
        jump.freeze_until(tick + 5, tick); // play goes on at tick + 5
    }

    bool climb(int64_t tick, int wall, bool on_ground) {
        if (on_ground)
            last_wall = 0;
        jump.set_grounded(on_ground, tick);
        jump.set_wall(wall == last_wall ? 0 : wall, tick);
        const auto result = jump.try_consume(tick);
        if (result && result->source == FGV_JUMP_WALL)
            last_wall = result->wall_side;
        return result.has_value();
    }

    void start_level(int64_t &tick) {
        jump.reset();
        tick = 0;
    }

    void pick_up_wings() {
        fgv_jump_config config = jump.get_config();
        config.air_jumps += 1;
        jump.configure(config);
    }
};
