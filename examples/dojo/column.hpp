// The input column: a row for each change of input, with the moves and near misses that it made.
#pragma once

#include "dojo.hpp"

#include <deque>
#include <vector>

namespace dojo {

struct Note {
    std::string text;
    bool is_miss;
};

struct Row {
    uint32_t direction, buttons;
    int ticks;
    std::vector<Note> notes;
};

class Column {
public:
    // The latest first.
    std::deque<Row> rows;

    // Adds the tick that the fighter has just had, and gives its notes.
    std::vector<Note> add(Fighter &fighter, const forgive::InputSample &sample,
                          std::optional<Move> started) {
        const uint32_t buttons = (sample.down | sample.pressed) & (FGV_KEY_UP - 1);
        const uint32_t before = rows.empty() ? 0 : rows[0].buttons;
        const bool is_new =
            rows.empty() || buttons != before || fighter.direction != rows[0].direction;
        if (is_new) {
            rows.push_front({fighter.direction, buttons, 0, {}});
            rows.resize(std::min<size_t>(rows.size(), 32));
        }
        ++rows[0].ticks;

        std::vector<Note> notes;
        if (started) {
            notes.push_back({moves[*started].name, false});
        }
        while (const auto loss = fighter.take_loss()) {
            notes.push_back({*loss, true});
        }
        // A move is explained when its last step has just come.
        const uint32_t presses = buttons & ~before;
        const bool entered_forward = is_new && fighter.direction == (sample.facing_left ? 4u : 6u);
        for (const Move move : {Fireball, DragonPunch, Super, ChargeKick, Throw, Dash}) {
            const uint32_t last = move == ChargeKick ? kick_button
                                  : move == Throw    ? punch_button | kick_button
                                                     : punch_button;
            is_due_[move] |= move == Dash ? entered_forward : (presses & last) != 0;
            const auto why = is_due_[move] ? fighter.explain(move) : std::nullopt;
            // If the file has chords hold a press back, ask again on the next tick.
            is_due_[move] = why && why->cause == FGV_CAUSE_WAITING;
            if (why && is_near_miss(*why)) {
                notes.push_back({fighter.describe(move, *why), true});
            }
        }
        rows[0].notes.insert(rows[0].notes.end(), notes.begin(), notes.end());
        return notes;
    }

private:
    // The room cannot know what the player meant, so it leaves out what was not nearly done.
    static bool is_near_miss(const fgv_why &why) {
        return why.cause == FGV_CAUSE_LATE || why.cause == FGV_CAUSE_SHORT;
    }

    bool is_due_[move_count] = {};
};

} // namespace dojo
