//! `ForgiveLoss`.

use crate::class::record;
use crate::convert::seconds;
use crate::intents::ForgiveIntents;
use crate::jump::ForgiveJump;
use forgive::{Loss, Time};
use godot::prelude::*;

record! {
    /// A press that did not become an action, and why. See [signal ForgiveNode.lost].
    ForgiveLoss {
        /// The action that was pressed for. It is empty from a [ForgiveJumpNode].
        action: StringName,
        /// One of the `CAUSE_*` constants of [Forgive].
        cause: i64,
        /// The cause as a sentence. Later releases may reword it, so compare [member cause].
        text: GString,
        /// The press's stamp, on the clock of [member ForgiveNode.now].
        requested_at: i64,
        /// How much longer a window had to be to save the press, or 0 if none that is near would
        /// have. That is the coyote window for [constant Forgive.CAUSE_LATE_FOR_GROUND], the wall's
        /// for [constant Forgive.CAUSE_LATE_FOR_WALL], and otherwise the buffer window.
        by_seconds: f64,
        /// The tags at fault.
        tags: Array<StringName>,
        /// The action that got in the way, or an empty name.
        other_action: StringName,
    }
}

impl ForgiveLoss {
    pub fn new(action: StringName, cause: i64, text: GString, requested_at: Time) -> Self {
        Self {
            action,
            cause,
            text,
            requested_at,
            by_seconds: 0.0,
            tags: Array::new(),
            other_action: StringName::default(),
        }
    }

    fn of(loss: Loss, action: StringName, text: GString, rate: Time) -> Self {
        Self {
            by_seconds: match loss.why.cause {
                forgive::Cause::Undone => 0.0,
                _ => seconds(loss.why.by, rate),
            },
            ..Self::new(action, loss.why.cause as i64, text, loss.requested_at)
        }
    }
}

impl ForgiveJump {
    pub fn wrap_loss(&self, loss: Loss) -> Gd<ForgiveLoss> {
        let (text, tags) = self.tell(Some(loss.why));
        Gd::from_object(ForgiveLoss {
            tags,
            ..ForgiveLoss::of(loss, StringName::default(), text, self.rate())
        })
    }
}

impl ForgiveIntents {
    pub fn wrap_loss(&self, loss: Loss) -> Gd<ForgiveLoss> {
        let (action, text) = (self.action_name(loss.action), self.sentence(Some(loss.why)));
        let other = loss.why.other_action.map(|other| self.action_name(other));
        Gd::from_object(ForgiveLoss {
            tags: self.tags.list(loss.why.tags),
            other_action: other.unwrap_or_default(),
            ..ForgiveLoss::of(loss, action, text, self.rate())
        })
    }
}
