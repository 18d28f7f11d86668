//! A stream's entries: each is a run of yes-or-no decisions, whose odds are learnt as they come.
//!
//! A *context* is what is known before a decision, such as which action came last. Each question in
//! each context has odds of its own, in a table that they share by a hash.

use super::RecordedInput;
use super::coder::{Coder, ODDS_BITS};
use crate::{Action, InputState};

const SLOT_BITS: u32 = 13;
const EVEN: u16 = 1 << (ODDS_BITS - 1);

/// What an action's latest entry was.
#[derive(Clone, Copy)]
struct Latest {
    value: [i32; 4],
    /// The [`size_class`] of each value's change.
    changes: [u8; 4],
    state: u8,
}

/// It is about 22 KiB, on the stack, so that neither a save nor a load allocates.
pub(super) struct Model {
    /// The odds of a yes xor `EVEN`, and in the low 4 bits how often they have been used, up to 15.
    slots: [u16; 1 << SLOT_BITS],
    latest: [Latest; Action::COUNT],
    action: u8,
    gap: u32,
}

/// Twice the bits of a change's size, and 1 more if it is negative.
fn size_class(change: i32) -> u8 {
    2 * (32 - change.unsigned_abs().leading_zeros() as u8) + u8::from(change < 0)
}

impl Model {
    /// It is all zeros, so that it is made in place. Copies of it would overflow the web's stack.
    pub const NEW: Self = Self {
        slots: [0; 1 << SLOT_BITS],
        latest: [Latest {
            value: [0; 4],
            changes: [0; 4],
            state: 0,
        }; Action::COUNT],
        action: 0,
        gap: 0,
    };

    /// Writes `entry`, or ignores it and reads one, and returns the entry.
    pub fn code(
        &mut self,
        coder: &mut impl Coder,
        version: u8,
        entry: &RecordedInput,
    ) -> RecordedInput {
        let before = self.latest[usize::from(self.action)].state;
        let context = [0, self.action, self.gap.min(3) as u8, before];
        let gap = self.number(coder, context, 0, entry.gap);

        let context = [1, self.action, gap.min(2) as u8, 0];
        let action = (0..8).rev().fold(1, |node, bit| {
            2 * node + u32::from(self.decide(coder, context, node, entry.action >> bit & 1 == 1))
        }) as u8;

        let mut latest = self.latest[usize::from(action)];
        let context = [2, action, latest.state, 0];
        let mut is = |node, state| self.decide(coder, context, node, entry.state == state as u8);
        let state = match is(0, InputState::Held) {
            true => InputState::Held,
            false if is(1, InputState::Pressed) => InputState::Pressed,
            false if version >= 3 && is(2, InputState::Moved) => InputState::Moved,
            false => InputState::Released,
        } as u8;

        let mut has_moved = false;
        for (part, old) in latest.value.iter_mut().enumerate() {
            let context = [
                3 + part as u8,
                action,
                latest.changes[part],
                has_moved.into(),
            ];
            let change = self.change(coder, context, *old, entry.value[part]);
            (*old, latest.changes[part]) = (old.wrapping_add(change), size_class(change));
            has_moved |= change != 0;
        }
        latest.state = state;
        (self.latest[usize::from(action)], self.action, self.gap) = (latest, action, gap);
        RecordedInput {
            gap,
            action,
            state,
            value: latest.value,
        }
    }

    fn change(&mut self, coder: &mut impl Coder, context: [u8; 4], old: i32, new: i32) -> i32 {
        let change = new.wrapping_sub(old);
        if !self.decide(coder, context, 0, change != 0) {
            return 0;
        }
        if old != 0 && self.decide(coder, context, 1, new == 0) {
            return old.wrapping_neg();
        }
        let is_negative = self.decide(coder, context, 2, change < 0);
        let first = (1 + u32::from(is_negative)) << 14;
        let size = self.number(coder, context, first, change.unsigned_abs().wrapping_sub(1));
        let size = size.wrapping_add(1) as i32;
        if is_negative {
            size.wrapping_neg()
        } else {
            size
        }
    }

    /// Codes how many bits `number + 1` has, and then those bits. Its questions start at `first`.
    fn number(&mut self, coder: &mut impl Coder, context: [u8; 4], first: u32, number: u32) -> u32 {
        let whole = u64::from(number) + 1;
        let mut bits = 0;
        while bits < 32 && self.decide(coder, context, first + bits, bits < whole.ilog2()) {
            bits += 1;
        }
        let whole = (0..bits).rev().fold(1_u64, |known, bit| {
            let node = first + 128 * bits + if known < 128 { known as u32 } else { 0 };
            2 * known + u64::from(self.decide(coder, context, node, whole >> bit & 1 == 1))
        });
        (whole - 1) as u32
    }

    fn decide(
        &mut self,
        coder: &mut impl Coder,
        context: [u8; 4],
        node: u32,
        answer: bool,
    ) -> bool {
        let key = u64::from(u32::from_be_bytes(context)) << 16 | u64::from(node);
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        let slot = &mut self.slots[hash as usize];
        let (odds, uses) = (*slot >> 4 ^ EVEN, *slot & 15);
        let answer = coder.decide(odds.into(), answer);
        let odds = match answer {
            true => odds + (2 * EVEN - odds) / (uses + 2),
            false => odds - odds / (uses + 2),
        };
        *slot = (odds ^ EVEN) << 4 | (uses + 1).min(15);
        answer
    }
}
