//! The start levels of the waiting frames that have them.

use super::config::USUAL_ACTIONS;
use super::window::Window;
use crate::input::{Level, LevelTable};
use crate::{Action, Input, Result, Time, memory};

/// It is smaller than an input, as a gate keeps room for several sets of levels.
#[derive(Clone, Copy, Debug)]
struct StartLevel {
    /// The low bits of its frame, which are enough within a window.
    frame: u16,
    action: Action,
    down: bool,
    value: [i32; 4],
}

#[derive(Debug, Default)]
pub(super) struct StartLevels(Vec<StartLevel>);

impl StartLevels {
    /// Every second frame that is `ahead` can follow a gap. The frames that are due need one set
    /// between them, and so does the frame that is being taken. Those two may have every action,
    /// and the others the usual number on average.
    pub fn make_room(&mut self, ahead: usize, actions: usize) -> Result<()> {
        memory::make_room(
            &mut self.0,
            ahead.div_ceil(2) * actions.min(USUAL_ACTIONS) + 2 * actions,
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn has_room(&self, count: usize) -> bool {
        self.0.len() + count <= self.0.capacity()
    }

    pub fn store(&mut self, levels: impl Iterator<Item = Input>) {
        self.0.extend(levels.map(|level| StartLevel {
            frame: level.frame.0 as u16,
            action: level.action,
            down: Level::after(&level).down,
            value: level.value,
        }));
    }

    /// Moves the start levels of the frame `time` into `table`, in place of what it held.
    pub fn take(&mut self, time: Time, table: &mut LevelTable) {
        table.clear();
        self.0.retain(|entry| {
            let is_own = entry.frame == time as u16;
            if is_own {
                let (down, value) = (entry.down, entry.value);
                table.set(entry.action, Level { down, value });
            }
            !is_own
        });
    }

    /// Drops those that make no difference: of a frame whose gap has since been filled, and of a
    /// frame that will run together with a newer one that has its own.
    pub fn drop_needless(&mut self, window: &mut Window, next: Time) {
        let (mut is_superseded, mut has_dropped) = (false, false);
        for time in (window.oldest..window.end).rev() {
            let previous = window.get(time - 1);
            let follows = previous.is_some_and(|frame| frame.waiting && frame.end_levels_known);
            if let Some(frame) = window.get(time).filter(|frame| frame.has_start_levels) {
                let is_needless = match time > next {
                    true => follows,
                    false => std::mem::replace(&mut is_superseded, true),
                };
                frame.has_start_levels = !is_needless;
                has_dropped |= is_needless;
            }
        }
        if has_dropped {
            self.0.retain(|entry| {
                let distance = entry.frame.wrapping_sub(window.oldest as u16);
                let frame = window.get(window.oldest + Time::from(distance));
                frame.is_some_and(|frame| frame.has_start_levels)
            });
        }
    }
}
