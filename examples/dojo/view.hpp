// Draws the input column, the move list, the meter, the running move, the room and a mistake
// in the rules file.
#pragma once

#include "../common/canvas.hpp"
#include "bar.hpp"
#include "column.hpp"

namespace dojo {

class View {
public:
    void draw(const Fighter &fighter, const Column &column, bool facing_left,
              std::string_view mistake) {
        canvas_.clear(sky);
        draw_room(fighter, facing_left ? -1 : 1);
        draw_moves(fighter);
        draw_bar(canvas_, fighter, room_left + 10, 122);
        draw_column(column);
        if (!mistake.empty()) {
            draw_mistake(mistake);
        }
        canvas_.present();
    }

private:
    static constexpr int room_left = 236, centre = 358, floor = 264;

    void draw_mistake(std::string_view text) {
        constexpr size_t letters = 56;
        canvas_.box({room_left + 4, 108, Canvas::width - room_left - 8, 58}, panel);
        canvas_.text(room_left + 10, 113, "the rules file has a mistake, so nothing has changed",
                     white);
        // The designer has no use for the name of the function.
        text.remove_prefix(text.find(' ') + 1);
        draw_lines(room_left + 10, 124, letters, text, orange);
    }

    // Returns the y below the last line.
    int draw_lines(int x, int y, size_t letters, std::string_view text, SDL_Color color) {
        for (; !text.empty(); y += 7) {
            const size_t size = text.size() > letters
                                    ? std::min(text.rfind(' ', letters), letters) + 1
                                    : text.size();
            canvas_.text(x, y, text.substr(0, size), color);
            text.remove_prefix(size);
        }
        return y;
    }

    void draw_column(const Column &column) {
        canvas_.box({0, 0, room_left, Canvas::height}, panel);
        canvas_.text(6, 8, "ticks  input   what came out, and what nearly did", grey);
        int y = 22;
        for (const Row &row : column.rows) {
            canvas_.text(10, y, std::to_string(std::min(row.ticks, 99)), grey);
            draw_arrow(36, y + 2, static_cast<int>(row.direction));
            for (int bit = 0; bit < 3; ++bit) {
                canvas_.text(45 + 5 * bit, y,
                             row.buttons >> bit & 1 ? std::string(1, "PKG"[bit]) : "", blue);
            }
            for (const Note &note : row.notes) {
                y = draw_lines(66, y, 41, note.text, note.is_miss ? orange : green);
            }
            y += row.notes.empty() ? 10 : 3;
        }
    }

    void draw_arrow(int x, int y, int digit) {
        const int dx = (digit - 1) % 3 - 1, dy = 1 - (digit - 1) / 3;
        const int tip = dx && dy ? 2 : 3, side = dx && dy ? 1 : 0;
        for (int along = -tip; along <= tip; ++along) {
            canvas_.box({x + along * dx, y + along * dy, 1, 1}, white);
        }
        // The two barbs run back from the tip, an eighth of a turn to either side.
        for (int along = 1; along <= 2 + side; ++along) {
            for (const int turn : {-1, 1}) {
                const int bx = (dx - turn * dy) / (1 + side), by = (dy + turn * dx) / (1 + side);
                canvas_.box({x + tip * dx - along * bx, y + tip * dy - along * by, 1, 1}, white);
            }
        }
    }

    void draw_moves(const Fighter &fighter) {
        canvas_.text(room_left + 10, 8, "arrows move   z: P   x: K   c: G   f turns   esc quits",
                     grey);
        canvas_.text(room_left + 10, 18, "2 is down, 6 is forward, [ ] is a hold and < > is a tap",
                     grey);
        for (int move = 0; move < move_count; ++move) {
            const int x = room_left + 10 + move / 8 * 116, y = 32 + move % 8 * 9;
            canvas_.text(x, y, moves[move].name, fighter.latest == move ? green : white);
            canvas_.text(x + 60, y, fighter.pattern(Move(move)).substr(0, 13), blue);
        }
        canvas_.text(room_left + 10, 108, "meter", grey);
        canvas_.box({room_left + 36, 108, 100, 5}, panel);
        canvas_.box({room_left + 36, 108, fighter.meter, 5}, fighter.meter == 100 ? orange : blue);
    }

    // `way` is 1 if the fighter faces right, and -1 if left.
    void draw_room(const Fighter &fighter, int way) {
        // `ahead` counts from the dummy away from the fighter, and `up` from the floor.
        const auto box = [&](int ahead, int up, int width, int height, SDL_Color color) {
            canvas_.box(
                {centre + way * (ahead + 70) - width / 2, floor - up - height, width, height},
                color);
        };
        canvas_.box({room_left, floor, Canvas::width - room_left, 4}, green);
        box(0, 0, 20, 48, fighter.tick < fighter.thaws_at ? orange : grey);
        if (fighter.combo > 1) {
            canvas_.text(centre + way * 70 - 12, floor - 58,
                         std::to_string(fighter.combo) + " hits", orange);
        }

        // It goes from 0 to 36 and back.
        const auto arc = [](fgv_time time, fgv_time length) {
            const double part = static_cast<double>(time) / static_cast<double>(length);
            return static_cast<int>(144 * part * (1 - part));
        };
        const auto running = fighter.intents().get_move();
        const Move move = running && running->action < move_count ? Move(running->action) : Jump;
        const int swing = running ? arc(running->time, running->length) : 0;
        const int ahead = -fighter.distance + (move == ChargeKick ? swing / 2 : 0);
        const int up = move == DragonPunch ? swing : arc(fighter.air_ticks, jump_ticks);
        const bool is_low = move == LowKick || (!running && up == 0 && fighter.direction <= 3);
        box(ahead, up, 20, is_low ? 30 : 48, move == Parry ? blue : move == Focus ? orange : white);
        const Animation &animation = moves[move];
        if (move == Fireball || move == Super) {
            const int size = move == Super ? 26 : 12, time = static_cast<int>(running->time);
            if (time <= animation.strikes_at) {
                box(ahead + 16 - (ahead + 26) * time / animation.strikes_at, 30 - size / 2, size,
                    size, move == Super ? orange : blue);
            }
        } else if (animation.reach > 0) {
            const bool is_kick = move == Kick || move == AirKick || move == ChargeKick;
            const int length = std::min(animation.reach, 62) - 20;
            box(ahead + 10 + length / 2, up + (is_low ? 2 : is_kick ? 14 : 34), length, 5, white);
        }
    }

    Canvas canvas_{"forgive dojo"};
};

} // namespace dojo
