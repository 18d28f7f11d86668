//! What keeps a jump node from jumping: the game's own word, and its tags.

use super::{ForgiveDriver, Part};
use crate::refusal::{Refusal, Result};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

const MAX_TAGS: usize = 64;

/// What the game has told a jump node. The order of the fields is part of a state's format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Facts {
    /// Something other than its floor holds the body up.
    pub is_supported: bool,
    /// Its coyote time does not come from the body's floor.
    pub is_granted: bool,
    pub is_blocked: bool,
    is_ignoring: bool,
    /// Whether the object ignores presses, for that or for a tag.
    drops: bool,
    /// The node's own tags that are on, sorted.
    tags: Vec<String>,
}

impl Facts {
    pub fn has_tag(&self, tag: &StringName) -> bool {
        self.tags.contains(&tag.to_string())
    }

    pub fn set_tag(&mut self, tag: &StringName, on: bool) -> Result {
        let tag = tag.to_string();
        match (self.tags.binary_search(&tag), on) {
            (Err(_), true) if self.tags.len() >= MAX_TAGS => {
                let cause = format!("\"{tag}\" is past the limit of {MAX_TAGS} tags");
                return Err(Refusal::argument(cause));
            }
            (Err(place), true) => self.tags.insert(place, tag),
            (Ok(place), false) => _ = self.tags.remove(place),
            _ => {}
        }
        Ok(())
    }
}

#[godot_api(secondary)]
impl ForgiveDriver {
    /// `_gate` must follow this and the next.
    #[func]
    fn _set_blocked(&mut self, on: bool) {
        if let Part::Jump(part) = &mut self.part {
            part.contacts.facts.is_blocked = on;
        }
    }

    #[func]
    fn _set_ignoring(&mut self, on: bool) {
        if let Part::Jump(part) = &mut self.part {
            part.contacts.facts.is_ignoring = on;
        }
    }

    /// Takes the tags that are on, of `blocked_by` and of `dropped_by`.
    #[func]
    fn _gate(&mut self, blocking: Array<StringName>, dropping: Array<StringName>) {
        let result = self.gate([blocking, dropping]);
        self.complaints.answer(result);
    }
}

impl ForgiveDriver {
    fn gate(&mut self, tags: [Array<StringName>; 2]) -> Result {
        let Part::Jump(part) = &mut self.part else {
            return Ok(());
        };
        let (facts, mut shared) = (&mut part.contacts.facts, part.object.clone());
        let blocks = facts.is_blocked || !tags[0].is_empty();
        let drops = facts.is_ignoring || !tags[1].is_empty();
        let dropped = std::mem::replace(&mut facts.drops, drops);
        // A press that was made while it dropped them must still meet that.
        if dropped && !drops {
            self.has_reopened = true;
            self.flush()?;
        }
        let (mut object, now) = (shared.bind_mut(), self.clock.now);
        for ((gate, tags), is_shut) in object.gates.iter_mut().zip(tags).zip([blocks, drops]) {
            if is_shut {
                *gate = tags;
            }
        }
        if blocks != object.core.state().blocked {
            object.core.set_blocked(blocks, now)?;
        }
        if drops != dropped {
            object.core.set_ignoring(drops, now)?;
        }
        Ok(())
    }
}
