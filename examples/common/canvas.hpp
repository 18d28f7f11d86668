// An SDL2 window that draws boxes and small capitals.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace example {

constexpr SDL_Color sky{24, 28, 44, 255}, panel{12, 14, 24, 255}, grey{130, 138, 160, 255},
    white{236, 238, 244, 255}, green{96, 176, 112, 255}, blue{88, 176, 255, 255},
    orange{255, 168, 56, 255};

class Canvas {
public:
    static constexpr int width = 480, height = 270;

    explicit Canvas(const char *title) {
        SDL_SetMainReady();
        check(SDL_Init(SDL_INIT_VIDEO) == 0);
        // With no display, SDL falls back on a window that no one can see or close.
        if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
            throw std::runtime_error("cannot open a window: there is no display");
        }
        window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 2 * width,
                                   2 * height, SDL_WINDOW_RESIZABLE);
        check(window_ != nullptr);
        SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
        renderer_ = SDL_CreateRenderer(window_, -1, 0);
        check(renderer_ != nullptr && SDL_RenderSetLogicalSize(renderer_, width, height) == 0);
    }

    ~Canvas() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    Canvas(const Canvas &) = delete;
    Canvas &operator=(const Canvas &) = delete;

    void clear(SDL_Color color) {
        SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
        SDL_RenderClear(renderer_);
    }

    void box(const SDL_Rect &rect, SDL_Color color) {
        SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(renderer_, &rect);
    }

    // Returns where the text ends.
    int text(int x, int y, std::string_view line, SDL_Color color) {
        for (const char letter : line) {
            for (int dot = 0; dot < 15; ++dot) {
                if (glyph(letter) & (040000 >> dot)) {
                    box({x + dot % 3, y + dot / 3, 1, 1}, color);
                }
            }
            x += 4;
        }
        return x;
    }

    void present() { SDL_RenderPresent(renderer_); }

private:
    // Three dots by five: one octal digit for each row.
    static int glyph(char letter) {
        static constexpr int digits[] = {075557, 026227, 071747, 071317, 055711,
                                         074717, 074757, 071122, 075757, 075717};
        static constexpr int letters[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                          055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                          025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                          055552, 055775, 055255, 055222, 071247};
        if (letter >= '0' && letter <= '9') {
            return digits[letter - '0'];
        }
        static constexpr std::string_view signs = "+[]<>():,-.\";'=_#*/?`";
        static constexpr int sign_dots[] = {002720, 064446, 031113, 012421, 042124, 012221, 042224,
                                            002020, 000024, 000700, 000002, 055000, 002024, 022000,
                                            007070, 000007, 057575, 052500, 011244, 061202, 042000};
        if (const size_t sign = signs.find(letter); sign != signs.npos) {
            return sign_dots[sign];
        }
        const int small = SDL_tolower(letter);
        return small >= 'a' && small <= 'z' ? letters[small - 'a'] : 0;
    }

    static void check(bool succeeded) {
        if (!succeeded) {
            throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
        }
    }

    SDL_Window *window_ = nullptr;
    SDL_Renderer *renderer_ = nullptr;
};

} // namespace example
