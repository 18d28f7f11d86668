// The platformer with a window and the keyboard, at a fixed step under any frame rate.

#include "../common/fixed_step.hpp"
#include "game.hpp"
#include "view.hpp"

#include <cinttypes>

using namespace platformer;

namespace {

std::optional<Action> action_of(SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_LEFT:
        return Action::Left;
    case SDL_SCANCODE_RIGHT:
        return Action::Right;
    case SDL_SCANCODE_SPACE:
        return Action::Jump;
    default:
        return std::nullopt;
    }
}

void print(const Events &events) {
    if (const auto &jump = events.jump; jump && jump->late_by) {
        std::printf("jump saved by coyote time, late by %" PRId64 "\n", jump->late_by);
    } else if (jump && jump->waited) {
        std::printf("jump saved by the buffer, early by %" PRId64 "\n", jump->waited);
    } else if (jump) {
        std::printf("jump on time\n");
    }
    if (events.fell) {
        std::printf("fell\n");
    }
}

class Session {
public:
    void run(uint32_t fps, const std::string &capture) {
        check(game_.jump.start_capture(capture_size));
        run_at_fixed_step<ticks_per_second>(*this, fps);
        std::printf("ticks %" PRIu32 ", presses %" PRIu64 "\n", frame_,
                    game_.jump.get_stats().requested);
        write_capture(game_.jump, capture);
    }

    // A key goes to the next frame to be simulated. So it counts once, whether this drawn frame
    // holds no step or several, and a tap between two steps is not lost.
    bool read_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const bool down = event.type == SDL_KEYDOWN;
            if (event.type == SDL_QUIT || (down && event.key.keysym.sym == SDLK_ESCAPE)) {
                return false;
            }
            if ((!down && event.type != SDL_KEYUP) || event.key.repeat) {
                continue;
            }
            if (const auto action = action_of(event.key.keysym.scancode)) {
                check(history_.add(frame_, *action, down ? FGV_PRESSED : FGV_RELEASED));
            } else if (down && event.key.keysym.sym == SDLK_f) {
                forgiving_ = !forgiving_;
                check(game_.jump.configure(jump_config(forgiving_)));
                std::printf("forgiveness %s\n", forgiving_ ? "on" : "off");
            }
        }
        return true;
    }

    void step() {
        before_ = game_.state.body;
        const Events events = game_.step(history_.replay(frame_));
        history_.clear_until(++frame_);
        check(history_.error());
        view_.note(events);
        print(events);
    }

    void draw(double blend) { view_.draw(game_, before_, blend, forgiving_); }

private:
    View view_;
    Game game_;
    Body before_ = game_.state.body;
    forgive::History history_;
    uint32_t frame_ = 0;
    bool forgiving_ = true;
};

} // namespace

int main(int argc, char **argv) {
    uint32_t fps = 0;
    const std::string capture = take_option(argc, argv, "--capture");
    const auto work = [&] {
        Session session;
        std::printf("Arrows run, space jumps, F switches forgiveness, Esc quits.\n");
        session.run(fps, capture);
        return true;
    };
    return run_program(argc, argv, "FPS [--capture FILE]", work, fps);
}
