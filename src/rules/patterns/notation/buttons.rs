//! Reads the names of one step: a button, either of several, or a chord.

use super::mistakes::*;
use super::scanner::Scanner;
use crate::Result;
use crate::error::Mistake;
use crate::rules::patterns::pattern::{Gesture, MAX_GROUPS, Step};
use arrayvec::ArrayVec;

/// One name or several with `/`, or a group's name several times side by side.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub buttons: u32,
    pub count: u32,
    has_slash: bool,
}

impl Scanner<'_> {
    /// `missing` is the mistake if no name is next.
    pub fn part(&mut self, missing: &'static Mistake) -> Result<Part> {
        let (start, buttons) = (*self, self.buttons(missing)?);
        let mut part = Part {
            buttons,
            count: 1,
            has_slash: false,
        };
        while let (slash, true) = (*self, self.take("/")) {
            (part.buttons, part.has_slash) = (part.buttons | self.buttons(EITHER)?, true);
            if { *self }.adjacent_name().is_some() {
                return slash.refuse(EITHER);
            }
        }
        if start.offset() < self.sequence_end || { start }.take("#") {
            return Ok(part);
        }
        let (mut ahead, mut singles) = (*self, buttons * u32::from(buttons.is_power_of_two()));
        let (mut count, mut are_alike, mut has_repeat) = (1, true, false);
        while let Some(next) = ahead.adjacent_name() {
            (count, are_alike) = (count + 1, are_alike && next == buttons);
            has_repeat |= next.is_power_of_two() && singles & next != 0;
            singles |= next * u32::from(next.is_power_of_two());
        }
        if has_repeat {
            // A button cannot be in a chord with itself, so all of these are in turn.
            self.sequence_end = ahead.offset();
        } else if are_alike {
            (*self, part.count) = (ahead, count);
        } else {
            return start.refuse(SIDE_BY_SIDE);
        }
        Ok(part)
    }

    /// Parts with `+` between them, as a step of `gesture` that is written at `offset`.
    pub fn together(&mut self, gesture: Gesture, offset: usize) -> Result<Step> {
        let (mut step, mut groups) = (Step::new(gesture, 0, 0), ArrayVec::<_, MAX_GROUPS>::new());
        loop {
            let (start, part) = (*self, self.part(NO_BUTTON)?);
            let (Part { buttons, count, .. }, has_more) = (part, self.take("+"));
            let earlier = groups.iter().filter(|&&group| group == buttons).count() as u32;
            if part.has_slash && has_more && step.controls != 0 {
                return start.refuse(EITHER);
            } else if earlier == 0 && step.controls & buttons != 0 {
                let is_plain = buttons.is_power_of_two() && groups.is_empty();
                return if is_plain {
                    BUTTON_TWICE
                } else {
                    GROUPS_OVERLAP
                }
                .at(offset);
            } else if earlier + count > buttons.count_ones() {
                return SMALL_GROUP.at(offset);
            } else if earlier + count == buttons.count_ones() {
                groups.retain(|group| *group != buttons);
            } else if (0..count).any(|_| groups.try_push(buttons).is_err()) {
                return TOO_MANY_GROUPS.at(offset);
            }
            step.controls |= buttons;
            if !has_more {
                step.groups[..groups.len()].copy_from_slice(&groups);
                return Ok(step);
            }
        }
    }

    /// A name, or several with `/`, for a step that takes one button at a time.
    pub fn any_of(&mut self) -> Result<u32> {
        let start = *self;
        match self.part(NO_BUTTON)? {
            Part {
                buttons, count: 1, ..
            } => Ok(buttons),
            _ => start.refuse(NO_CHORD),
        }
    }
}
