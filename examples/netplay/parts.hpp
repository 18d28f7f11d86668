// A client that is built from a history and predictions, with a clock that follows the gate's
// advice.
#pragma once

#include "../platformer/game.hpp"

#include <cstdlib>

namespace parts {

using namespace platformer;

// Frames wrap around, so they are compared by their difference, never with `<`.
inline int32_t frames_since(uint32_t earlier, uint32_t frame) {
    return static_cast<int32_t>(frame - earlier);
}

// What the server sends on every frame.
struct Update {
    fgv_ack ack;
    Bytes state; // after the frame `ack.simulated`
};

class FrameClock {
public:
    explicit FrameClock(uint32_t frame) : frame_(frame), settled_at_(frame + settling) {}

    uint32_t tick() { return ++frame_; }

    // `adjustment` is the whole error, and acks repeat it until the server has seen the change. So
    // apply it once, and wait. A client that is behind the server's own state need not wait.
    void steer(const fgv_ack &ack) {
        if (const int32_t behind = frames_since(frame_, ack.simulated); behind > 0) {
            shift(behind + 1);
        } else if (std::abs(ack.adjustment) > 1 && frames_since(settled_at_, ack.simulated) > 0) {
            shift(ack.adjustment);
        }
    }

private:
    // The gate forgets a lead after this many frames.
    static constexpr uint32_t settling = 30;

    void shift(int32_t frames) {
        frame_ += static_cast<uint32_t>(frames);
        settled_at_ = frame_ + settling;
    }

    uint32_t frame_, settled_at_;
};

class Client {
public:
    // Joins at the server's first update.
    explicit Client(const Update &first) {
        fgv_predictions_config config = forgive::Predictions::defaults();
        config.capacity = 4 * ticks_per_second; // the longest round trip
        check(predictions_.configure(config));
        receive(first);
    }

    // Predicts up to `frame`, on which the player made `inputs`, and returns the packet to send.
    Bytes play(uint32_t frame, const std::vector<fgv_input> &inputs) {
        check(history_.add_inputs(inputs));
        predict(static_cast<uint32_t>(frames_since(frame_, frame)));
        Bytes packet;
        check(history_.encode(received_ + 1, frame, packet).status());
        return packet;
    }

    // Returns an FGV_VERDICT_*. Updates may be lost, repeated and reordered.
    uint32_t receive(const Update &update) {
        const fgv_ack &ack = update.ack;
        const fgv_verdict verdict = predictions_.reconcile(ack.simulated, update.state);
        check(predictions_.error());
        if (verdict.kind == FGV_VERDICT_REPLAY || verdict.kind == FGV_VERDICT_ADOPT) {
            game_.load(update.state);
            frame_ = ack.simulated;
            predict(verdict.count);
        }
        if (verdict.kind != FGV_VERDICT_OLD) {
            // Keep what may be sent again, and what may be replayed.
            received_ = ack.received;
            const bool resending = frames_since(ack.received, ack.simulated) > 0;
            check(history_.clear_until((resending ? ack.received : ack.simulated) + 1));
        }
        return verdict.kind;
    }

    // The last frame predicted. `play` takes only later ones.
    uint32_t frame() const { return frame_; }
    const Game &game() const { return game_; }

private:
    void predict(uint32_t count) {
        for (const auto inputs : history_.replay(frame_ + 1, count)) {
            game_.step(inputs);
            check(predictions_.record(++frame_, game_.save()));
        }
    }

    Game game_;
    forgive::History history_;
    forgive::Predictions predictions_;
    uint32_t frame_ = 0, received_ = 0;
};

} // namespace parts
