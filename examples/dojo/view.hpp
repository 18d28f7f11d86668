// Draws the input column, the move list, the meter, the fighter and a mistake in the rules file.
#pragma once

#include "../common/canvas.hpp"
#include "column.hpp"

namespace dojo {

class View {
public:
    void draw(const Fighter &fighter, const Column &column, bool facing_left,
              std::string_view mistake) {
        canvas_.clear(sky);
        draw_room(fighter, facing_left ? -1 : 1);
        draw_moves(fighter);
        draw_column(column);
        if (!mistake.empty()) {
            draw_mistake(mistake);
        }
        canvas_.present();
    }

private:
    static constexpr int room_left = 236, centre = 358, floor = 244;

    void draw_mistake(std::string_view text) {
        constexpr size_t letters = 56;
        canvas_.box({room_left + 4, 108, Canvas::width - room_left - 8, 58}, panel);
        canvas_.text(room_left + 10, 113, "the rules file has a mistake, so nothing has changed",
                     white);
        // The designer has no use for the name of the function.
        text.remove_prefix(text.find(' ') + 1);
        for (int y = 124; !text.empty(); y += 8) {
            const size_t size = text.size() > letters
                                    ? std::min(text.rfind(' ', letters), letters) + 1
                                    : text.size();
            canvas_.text(room_left + 10, y, text.substr(0, size), orange);
            text.remove_prefix(size);
        }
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
                canvas_.text(66, y, note.text, note.is_miss ? orange : green);
                y += 7;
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
            const int x = room_left + 10 + move / 5 * 116, y = 36 + move % 5 * 10;
            canvas_.text(x, y, moves[move].name, fighter.latest == move ? green : white);
            canvas_.text(x + 60, y, fighter.pattern(Move(move)).substr(0, 13), blue);
        }
        canvas_.text(room_left + 10, 96, "meter", grey);
        canvas_.box({room_left + 36, 96, 100, 5}, panel);
        canvas_.box({room_left + 36, 96, fighter.meter, 5}, fighter.meter == 100 ? orange : blue);
    }

    // `way` is 1 if the fighter faces right, and -1 if left.
    void draw_room(const Fighter &fighter, int way) {
        // `ahead` counts from the room's centre towards the dummy, and `up` from the floor.
        const auto box = [&](int ahead, int up, int width, int height, SDL_Color color) {
            canvas_.box({centre + way * ahead - width / 2, floor - up - height, width, height},
                        color);
        };
        canvas_.box({room_left, floor, Canvas::width - room_left, 4}, green);
        box(60, 0, 20, 56, grey);

        const int age = fighter.tick - fighter.started_at;
        const Animation &rules = moves[fighter.latest.value_or(Punch)];
        if (!fighter.latest || age >= rules.ticks) {
            return box(-60, 0, 20, fighter.direction <= 3 ? 34 : 56, white);
        }
        const Move move = *fighter.latest;
        // It goes from 0 to 60 and back.
        const int swing = 240 * age * (rules.ticks - age) / (rules.ticks * rules.ticks);
        const int ahead = -60 + (move == Dash || move == ChargeKick || move == Throw ? swing : 0);
        const int up = move == DragonPunch ? swing : 0;
        box(ahead, up, 20, 56, move == Parry ? blue : move == Focus ? orange : white);
        if (move == Fireball || move == Super) {
            const int size = move == Super ? 30 : 12;
            box(-40 + 90 * age / rules.ticks, 36 - size / 2, size, size,
                move == Super ? orange : blue);
        } else if (move != Dash && move != Parry && move != Focus) {
            box(ahead + 20, up + (move == Kick || move == ChargeKick ? 14 : 40), 20, 6, white);
        }
    }

    Canvas canvas_{"forgive dojo"};
};

} // namespace dojo
