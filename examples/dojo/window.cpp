// The dojo with a window, and a keyboard or a pad.

#include "../common/fixed_step.hpp"
#include "controller.hpp"
#include "view.hpp"

using namespace dojo;

namespace {

class Session {
public:
    void run(uint32_t fps, const std::string &capture) {
        run_at_fixed_step<ticks_per_second>(*this, fps);
        std::printf("ticks %d\n", fighter_.tick);
        write_capture(fighter_.intents(), capture);
    }

    bool read_events() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const SDL_Keycode key =
                event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
                return false;
            }
            facing_left_ ^= key == SDLK_f;
            controller_.note(event);
        }
        return true;
    }

    void step() {
        const forgive::InputSample sample = controller_.sample(facing_left_);
        const std::optional<Move> started = fighter_.step(sample);
        for (const Note &note : column_.add(fighter_, sample, started)) {
            std::puts(note.text.c_str());
        }
    }

    void draw(double) { view_.draw(fighter_, column_, facing_left_); }

private:
    View view_;
    Controller controller_;
    Fighter fighter_;
    Column column_;
    bool facing_left_ = false;
};

} // namespace

int main(int argc, char **argv) {
    uint32_t fps = 0;
    const std::string capture = take_capture_option(argc, argv);
    const auto work = [&] {
        Session session;
        std::printf("Arrows move, Z punches, X kicks, C guards, F turns round, Esc quits.\n"
                    "On a pad, those buttons are the left, lower and right ones.\n");
        session.run(fps, capture);
        return true;
    };
    return run_program(argc, argv, "FPS [--capture FILE]", work, fps);
}
