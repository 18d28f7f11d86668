// Draws the running move as a bar, with the spans of its cancels and the press that waits.
#pragma once

#include "../common/canvas.hpp"
#include "dojo.hpp"

#include <map>
#include <tuple>

namespace dojo {

inline void draw_bar(Canvas &canvas, const Fighter &fighter, int left, int y) {
    const forgive::Intents &intents = fighter.intents();
    const auto move = intents.get_move();
    if (!move) {
        canvas.text(left, y, "no move is running", grey);
        return;
    }
    const auto name = [](uint32_t action) {
        return action < move_count ? moves[action].name : "other";
    };
    const auto x = [&](fgv_time time) {
        return left + static_cast<int>(std::clamp<fgv_time>(4 * time, 0, 224));
    };
    const auto row = [&](fgv_time from, fgv_time to, const std::string &label, SDL_Color color) {
        canvas.box({x(from), y, x(to) - x(from), 4}, color);
        const int widest = Canvas::width - 4 * static_cast<int>(label.size());
        canvas.text(std::max(left, std::min(x(from), widest)), y + 6, label, color);
        y += 14;
    };
    const int top = y;
    row(0, move->length, name(move->action), white);

    std::map<std::tuple<fgv_time, fgv_time, uint64_t>, std::string> spans;
    for (uint32_t index = 0; const auto cancel = intents.get_cancel(move->action, index); ++index) {
        std::string &into = spans[{cancel->start, cancel->end, cancel->needs}];
        into += (into.empty() ? "" : ", ") + std::string(name(cancel->into));
    }
    for (const auto &[span, into] : spans) {
        const auto [start, end, needs] = span;
        const bool is_open = (needs & ~intents.get_tags()) == 0;
        row(start, end, (needs ? "on hit: " : "") + into, is_open ? green : grey);
    }

    // Hit-stop holds the move and the press alike, so the press is placed by the time it has left.
    fgv_intent waiting[64];
    for (const fgv_intent &press : intents.get_pending(waiting)) {
        const fgv_time end =
            move->time + press.expires_at - std::max(fighter.tick, fighter.thaws_at);
        const fgv_time window = intents.get_action_config(press.action).window;
        row(end - window, end + 1, name(press.action) + std::string(" waits"), orange);
    }
    canvas.box({x(move->time), top - 3, 1, y - top}, blue);
}

} // namespace dojo
