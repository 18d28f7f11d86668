//! Turns a frame's inputs into samples.
//!
//! Each of the player's frames is a sample of its own, however late it comes. While a gate waits
//! for frames, the player's clock stands still, and it catches up when they are there. So a pattern
//! is read as it was played.

use super::Intents;
use crate::input::Level;
use crate::{Action, Direction, Frame, FrameInputs, Input, InputSample, InputState, Result, Time};

/// Places the player's frames on the game's clock.
#[derive(Clone, Copy)]
struct Timeline {
    /// The frame and the time of the last sample.
    last: (Frame, Time),
    present: (Frame, Time),
}

impl Timeline {
    fn time_of(self, frame: Frame) -> Time {
        let ((last, then), (present, now)) = (self.last, self.present);
        let (age, span) = (present.since(frame).max(0), present.since(last).max(1));
        now.saturating_sub(now.saturating_sub(then).saturating_mul(age.into()) / Time::from(span))
    }
}

impl Intents {
    /// [`feed`](Intents::feed) for one frame of a history, a client or a gate. Call it on every frame.
    /// Actions 0 to 31 are the sample's bits, and
    /// [`stick_action`](crate::ControlsConfig::stick_action) is its stick.
    ///
    /// Inputs that came late are read with the timing that they were played with. What the gate has
    /// [made up](Input::made_up) finishes no pattern, and only a press is a press.
    pub fn feed_frame(
        &mut self,
        frame: &FrameInputs,
        facing_left: bool,
        now: Time,
    ) -> Result<Direction> {
        self.rule.buffer.state.clock.check(now)?;
        self.take_levels(&self.levels_before(frame), now)?;
        let [before, heard] = frame.heard;
        let inputs = frame.inputs().map(|mut input| {
            // A frame that was overtaken cannot turn the player's clock back.
            input.frame = before + input.frame.since(before).max(0) as u32;
            input
        });
        self.feed_frames(inputs, [before, heard, frame.frame], facing_left, now)
    }

    /// The last sample, with the frame's level for each action that has no input in it. Those
    /// differ if the buffer has missed frames, or is newer than what the player holds.
    fn levels_before(&self, frame: &FrameInputs) -> InputSample {
        let (last, stick) = (self.rule.reader.last_sample(), self.controls().stick_action);
        let mut levels = InputSample::default();
        for (id, &level) in (0..u32::BITS as u8).zip(frame.levels.all()) {
            levels.set(Action(id), level, stick);
        }
        levels.set(Action(stick), frame.levels.get(Action(stick)), stick);
        for Input { action, .. } in frame.inputs() {
            let down = last.down & InputSample::bit_of(action, stick) != 0;
            let value = [last.x, last.y, 0, 0];
            levels.set(action, Level { down, value }, stick);
        }
        levels
    }

    /// [`feed_frame`](Intents::feed_frame) for inputs from anywhere, whose newest frame is taken for
    /// the present. What has no input stays as it was. It cannot tell that a gate waits for frames,
    /// so a hold or a chord that spans a gap may be read otherwise than it was played.
    pub fn feed_inputs(
        &mut self,
        inputs: impl IntoIterator<Item = Input, IntoIter: Clone>,
        facing_left: bool,
        now: Time,
    ) -> Result<Direction> {
        let inputs = inputs.into_iter();
        let newest = inputs.clone().last().map_or(Frame(0), |input| input.frame);
        self.feed_frames(inputs, [newest - 1, newest, newest], facing_left, now)
    }

    /// The player's frames after `before` and through `heard` have been played since the last call.
    fn feed_frames(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        [before, heard, present]: [Frame; 3],
        facing_left: bool,
        now: Time,
    ) -> Result<Direction> {
        let (last, stick) = (self.rule.reader.last_sample(), self.controls().stick_action);
        let timeline = Timeline {
            last: (before, last.player_time.unwrap_or(now)),
            present: (present, now),
        };
        let feed = |this: &mut Self, sample: &mut InputSample, frame| {
            sample.player_time = Some(timeline.time_of(frame));
            this.feed(sample, now).map(|_| sample.pressed = 0)
        };
        let mut sample = InputSample {
            facing_left,
            ..last
        };
        // The frame whose inputs are in the sample, and have not been fed.
        let mut open = None;
        for input in inputs {
            let bit = InputSample::bit_of(input.action, stick);
            let (level, is_press) = (Level::after(&input), input.state == InputState::Pressed);
            let is_edge = is_press || input.state == InputState::Released;
            let is_news = bit != 0 && (is_edge || level.down != (sample.down & bit != 0));
            if !is_news && input.action.0 != stick {
                continue;
            }
            let is_played = !input.made_up && (is_edge || bit == 0);
            let is_again = is_press && sample.pressed & bit != 0;
            let is_over = |frame: &mut Frame| !is_played || is_again || *frame != input.frame;
            if let Some(frame) = open.take_if(is_over) {
                feed(self, &mut sample, frame)?;
            }
            sample.set(input.action, level, stick);
            if is_played {
                sample.pressed |= if is_press { bit } else { 0 };
                open = Some(input.frame);
            } else {
                self.take_levels(&sample, now)?;
            }
        }
        if let Some(frame) = open {
            feed(self, &mut sample, frame)?;
        }
        if heard != before && open != Some(heard) {
            feed(self, &mut sample, heard)?;
        }
        Ok(self.rule.reader.direction())
    }

    /// Takes what is down and the stick, with no events.
    fn take_levels(&mut self, levels: &InputSample, now: Time) -> Result<()> {
        let (last, &InputSample { down, x, y, .. }) = (self.rule.reader.last_sample(), levels);
        if (down, x, y) == (last.down, last.x, last.y) {
            return Ok(());
        }
        self.feed_made_up(down, x, y, now)
    }
}
