//! The trace events and the losses that a node has yet to emit.

use super::{ForgiveDriver, Part, with_object};
use crate::loss::ForgiveLoss;
use forgive::{Action, Cause, Loss, Outcome, Time, TraceEvent};
use godot::prelude::*;

#[derive(Default)]
pub struct News {
    pub events: Vec<TraceEvent>,
    pub losses: Vec<Loss>,
    /// The action of the latest request.
    pub latest: Option<Action>,
    /// The furthest time that the game has driven the node to, and whether it has been there before.
    furthest: Time,
    pub is_replay: bool,
}

impl News {
    pub fn follow(&mut self, now: Time) {
        (self.is_replay, self.furthest) = (now <= self.furthest, now.max(self.furthest));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.losses.is_empty()
    }
}

/// Moves an object's news into `$news`.
macro_rules! collect_news {
    ($object:ident, $news:expr) => {{
        if let Some(copies) = $object.copies.0.as_mut().filter(|all| !all.is_empty()) {
            $news.events.append(copies);
        }
        for event in $object.core.take_trace() {
            $news.events.push(event);
        }
        for loss in $object.core.take_losses() {
            $news.losses.push(loss);
        }
    }};
}

/// The same within a tick. In a replay it must wait for the tick's end, or the object would take
/// back what the game is about to repeat.
macro_rules! collect_fresh_news {
    ($object:ident, $news:expr) => {
        if !$news.is_replay {
            collect_news!($object, $news);
        }
    };
}
pub(super) use {collect_fresh_news, collect_news};

#[godot_api(secondary)]
impl ForgiveDriver {
    /// The action of each expiry, among the events and the losses if their signals have listeners.
    /// It is null instead of an empty array.
    #[func]
    fn _take_news(&mut self, all_events: bool, losses: bool) -> Variant {
        let mut list = Vec::new();
        with_object!(self.part, |object| {
            collect_fresh_news!(object, self.news);
            for event in self.news.events.drain(..) {
                if event.outcome == Outcome::Requested {
                    self.news.latest = Some(event.action);
                }
                list.extend(all_events.then(|| object.wrap_event(event).to_variant()));
                if event.outcome == Outcome::Expired {
                    list.push(object.action_name(event.action).to_variant());
                }
            }
            for loss in self.news.losses.drain(..) {
                // A game that has ever asked may well have states in which it does not.
                if loss.why.cause == Cause::NotAsked && !self.has_been_asked {
                    self.complaints.warn(
                        "A press was lost, as nothing tried to consume it. Call `try_consume` on \
                         each tick, or turn `auto_consume` on.",
                    );
                }
                list.extend(losses.then(|| object.wrap_loss(loss).to_variant()));
            }
        });
        if list.is_empty() {
            return Variant::nil();
        }
        VarArray::from_iter(list).to_variant()
    }

    /// A press that never reached the object.
    #[func]
    fn _make_loss(&self, action: StringName, cause: i64, text: GString) -> Gd<ForgiveLoss> {
        Gd::from_object(ForgiveLoss::new(action, cause, text, self.clock.now))
    }
}
