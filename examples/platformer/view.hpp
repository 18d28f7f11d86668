// Draws the course, the player, the counts and a timeline of the last few seconds.
#pragma once

#include "../common/canvas.hpp"
#include "game.hpp"

#include <cstdlib>
#include <deque>

namespace platformer {

class View {
public:
    void note(const Events &events) {
        recent_.push_back(events);
        if (recent_.size() > timeline_ticks) {
            recent_.pop_front();
        }
    }

    // The frame lies `blend` (0 to 1) of the way from `before` to the game's state.
    void draw(const Game &game, const Body &before, double blend, bool forgiving) {
        const Body &body = game.state.body;
        const bool respawned =
            std::abs(body.x - before.x) + std::abs(body.y - before.y) > 32 * pixel;
        const auto between = [&](int32_t from, int32_t to) {
            return static_cast<int>(respawned ? to : from + (to - from) * blend) / pixel;
        };
        const int x = between(before.x, body.x), y = between(before.y, body.y);
        const int camera = std::max(x - Canvas::width / 3, 0);

        canvas_.clear(sky);
        draw_course(camera);
        const fgv_jump_state jump = game.jump.get_state();
        canvas_.box({x - camera - half_width / pixel, y - 16, 2 * half_width / pixel, 16},
                    jump.in_coyote ? orange
                    : jump.pending ? blue
                                   : white);
        draw_counts(game, forgiving);
        draw_timeline();
        canvas_.present();
    }

private:
    static constexpr size_t timeline_ticks = 216;

    void draw_course(int camera) {
        for (const Platform &platform : course) {
            canvas_.box({platform.left / pixel - camera, platform.top / pixel,
                         (platform.right - platform.left) / pixel, 8},
                        platform.stone ? grey : green);
        }
        const int x = flag_x / pixel - camera, y = course[last_platform].top / pixel - 32;
        canvas_.box({x, y, 2, 32}, white);
        canvas_.box({x + 2, y, 14, 9}, orange);
    }

    void draw_counts(const Game &game, bool forgiving) {
        const fgv_stats stats = game.jump.get_stats();
        int x = canvas_.text(8, 8, forgiving ? "forgiveness on " : "forgiveness off", white);
        const auto count = [&](const char *label, auto number, SDL_Color color) {
            x = canvas_.text(x + 14, 8, label + std::to_string(number), color);
        };
        count("on time ", stats.immediate, white);
        count("saved by the buffer ", stats.rescued_by_buffer, blue);
        count("saved by coyote time ", stats.rescued_by_coyote, orange);
        count("lost ", stats.expired, grey);
        count("falls ", game.state.falls, grey);
        count("laps ", game.state.laps, grey);
        canvas_.text(8, 18, "arrows run   space jumps   f switches forgiveness   esc quits", grey);
    }

    void draw_timeline() {
        canvas_.box({0, 226, Canvas::width, Canvas::height - 226}, panel);
        canvas_.text(8, 234, "press", grey);
        canvas_.text(8, 246, "ground", grey);
        canvas_.text(8, 258, "jump", grey);
        int x = 40;
        for (const Events &events : recent_) {
            if (events.pressed) {
                canvas_.box({x, 232, 2, 9}, white);
            }
            if (events.grounded) {
                canvas_.box({x, 246, 2, 5}, green);
            }
            if (const auto &jump = events.jump) {
                canvas_.box({x, 256, 2, 9}, jump->late_by ? orange : jump->waited ? blue : white);
            }
            x += 2;
        }
    }

    Canvas canvas_{"forgive platformer"};
    std::deque<Events> recent_;
};

} // namespace platformer
