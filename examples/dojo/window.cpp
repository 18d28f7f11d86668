// The dojo with a window, and a keyboard or a pad.

#include "../common/fixed_step.hpp"
#include "controller.hpp"
#include "view.hpp"

using namespace dojo;

namespace {

class Session {
public:
    explicit Session(std::string rules) : path_(std::move(rules)) { reload(); }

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
        if (fighter_.tick % 15 == 0) {
            reload();
        }
        const forgive::InputSample sample = controller_.sample(facing_left_);
        const std::optional<Move> started = fighter_.step(sample);
        for (const Note &note : column_.add(fighter_, sample, started)) {
            std::puts(note.text.c_str());
        }
    }

    void draw(double) { view_.draw(fighter_, column_, facing_left_, mistake_); }

private:
    // Loads the file if its text has changed.
    void reload() {
        const std::string text = read_file(path_);
        if (text != text_) {
            text_ = text;
            const forgive::Status status = fighter_.load(text);
            mistake_ = status ? "" : status.message();
            std::printf("%s %s\n", status ? "loaded" : "refused", path_.c_str());
        }
    }

    std::string path_, mistake_;
    std::optional<std::string> text_;
    View view_;
    Controller controller_;
    Fighter fighter_;
    Column column_;
    bool facing_left_ = false;
};

} // namespace

int main(int argc, char **argv) {
    uint32_t fps = 0;
    const std::string capture = take_option(argc, argv, "--capture");
    const std::string rules = take_option(argc, argv, "--rules", usual_rules());
    const auto work = [&] {
        Session session(rules);
        std::printf("Arrows move, Z punches, X kicks, C guards, F turns round, Esc quits.\n"
                    "On a pad, those buttons are the left, lower and right ones.\n"
                    "Edit and save the rules file while you play.\n");
        session.run(fps, capture);
        return true;
    };
    return run_program(argc, argv, "FPS [--rules FILE] [--capture FILE]", work, fps);
}
