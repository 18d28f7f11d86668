//! What only an intents node needs: its aim, its tags and its list of actions.

use super::clock::{Clock, UNITS_PER_SECOND};
use super::pad::Pad;
use super::patterns::Bound;
use super::{ForgiveDriver, Part, wrong_part};
use crate::intent::{ForgiveIntent, payload};
use crate::intents::ForgiveIntents;
use crate::refusal::Result;
use forgive::{Action, FrameCopy, Intents, IntentsConfig, Payload, Tags, Time};
use godot::prelude::*;

pub struct IntentsPart {
    pub object: Gd<ForgiveIntents>,
    pub aim: Payload,
    pub pad: Pad,
    /// It takes the place of the pad on the next tick.
    pub frame: Option<Box<FrameCopy>>,
    pub bound: Bound,
    /// The node's array of actions, and a copy of it. Appending to an array calls no setter.
    list: Option<[AnyArray; 2]>,
}

impl IntentsPart {
    pub fn new() -> Result<Self> {
        let core = Intents::new(IntentsConfig::new(UNITS_PER_SECOND))?;
        Ok(Self {
            object: ForgiveIntents::with_core(core),
            aim: Payload::default(),
            pad: Pad::default(),
            frame: None,
            bound: Bound::default(),
            list: None,
        })
    }

    #[inline]
    pub fn list_has_changed(&self) -> bool {
        self.list.as_ref().is_some_and(|[list, copy]| list != copy)
    }

    pub fn has_input(&self) -> bool {
        let frame = self.frame.as_ref();
        !self.pad.is_idle() || frame.is_some_and(|it| it.get().inputs().len() > 0)
    }

    pub fn record(&mut self, action: Action, payload: Option<Payload>, at: Time) -> Result {
        let mut object = self.object.bind_mut();
        match payload {
            Some(payload) => object.press(action, payload, at),
            None => Ok(object.core.release(action, at)?),
        }
    }
}

/// Says whether there is a request for the node to consume.
#[inline]
pub fn tick(
    object: &mut ForgiveIntents,
    (pad, frame): (&mut Pad, Option<Box<FrameCopy>>),
    clock: &Clock,
    asks: bool,
) -> Result<bool> {
    let now = clock.now;
    if let Some(frame) = frame {
        let direction = object.core.feed_frame(&frame.get(), pad.facing_left, now)?;
        pad.direction = direction.numpad();
    } else {
        pad.feed(&mut object.core, clock)?;
    }
    // Any call with the time moves the clock, which expires requests and timed tags.
    if !asks || object.core.pending().next().is_some() {
        object.core.begin(0, now)?;
        return Ok(asks);
    }
    // The ask finds near misses. It lists only the presses that arrive with this call.
    Ok(object.core.ready(now)?.len() > 0)
}

#[godot_api(secondary)]
impl ForgiveDriver {
    #[func]
    fn _watch(&mut self, list: AnyArray, copy: AnyArray) {
        if let Part::Intents(part) = &mut self.part {
            part.list = Some([list, copy]);
        }
    }

    #[func]
    fn _press(&mut self, action: StringName, down: bool, frame: i64) {
        let result = self.intents().and_then(|part| {
            let action = part.object.bind_mut().action(&action)?;
            Ok((action, down.then_some(part.aim)))
        });
        let result = result.and_then(|event| self.stamp(event, frame));
        self.complaints.answer(result);
    }

    /// Null asks for any action.
    #[func]
    fn _ask(&mut self, action: Variant) -> Option<Gd<ForgiveIntent>> {
        let result = self.before_ask(true).and_then(|now| {
            let mut object = self.intents()?.object.bind_mut();
            match action.try_to() {
                Ok(action) => object.try_consume(action, now),
                Err(_) => object.try_consume_next(now),
            }
        });
        self.complaints.answer(result)
    }

    #[func]
    fn _cancel(&mut self, action: StringName, reason: i64) {
        let result = self.flush().and_then(|()| {
            let now = self.clock.now;
            let mut object = self.intents()?.object.bind_mut();
            object.cancel(action, reason, now)
        });
        self.complaints.answer(result);
    }

    #[func]
    fn _set_aim(&mut self, direction: Variant, target: Variant, value: f32) {
        let result = self.intents().and_then(|part| {
            let aim = payload(&direction, &target, value)?;
            part.object.bind_mut().core.set_aim(aim)?;
            part.aim = aim;
            Ok(())
        });
        self.complaints.answer(result);
    }

    #[func]
    fn _set_tag(&mut self, tag: StringName, on: bool) {
        let result = match &mut self.part {
            Part::Jump(part) => part.contacts.facts.set_tag(&tag, on),
            Part::Intents(_) => self.set_tag(tag, on),
        };
        self.complaints.answer(result);
    }

    #[func]
    fn _set_tag_for(&mut self, tag: StringName, units: i64) {
        let now = self.clock.now;
        let result = self.intents().and_then(|part| {
            let mut object = part.object.bind_mut();
            object.set_tag_until(tag, now.saturating_add(units), now)
        });
        self.complaints.answer(result);
    }

    #[func]
    fn _has_tag(&mut self, tag: StringName) -> bool {
        if let Part::Intents(part) = &mut self.part {
            part.object.bind_mut().tags.read(&tag);
        }
        self._is_tag_on(tag)
    }

    /// The same without counting as a use of the tag.
    #[func]
    fn _is_tag_on(&self, tag: StringName) -> bool {
        let object = match &self.part {
            Part::Jump(part) => return part.contacts.facts.has_tag(&tag),
            Part::Intents(part) => part.object.bind(),
        };
        let bit = object.tags.names.number(&tag);
        bit.is_some_and(|bit| object.core.tags().intersects(Tags(1 << bit)))
    }

    #[func]
    fn _get_move(&mut self) -> StringName {
        let running = self.intents().ok().and_then(|part| {
            let object = part.object.bind();
            Some(object.action_name(object.core.running_move()?.action))
        });
        running.unwrap_or_default()
    }

    /// An empty name stands for the action of the latest request.
    #[func]
    fn _explain(&mut self, action: StringName) -> GString {
        let latest = self.news.latest.filter(|_| action.is_empty());
        if action.is_empty() && latest.is_none() {
            return GString::new();
        }
        let part = self.intents();
        let result = part.and_then(|part| {
            let mut object = part.object.bind_mut();
            let action = latest.map_or(action, |latest| object.action_name(latest));
            object.explain(action)
        });
        self.complaints.answer(result)
    }
}

impl ForgiveDriver {
    pub(super) fn intents(&mut self) -> Result<&mut IntentsPart> {
        match &mut self.part {
            Part::Intents(part) => Ok(part),
            Part::Jump(_) => Err(wrong_part()),
        }
    }

    fn set_tag(&mut self, tag: StringName, on: bool) -> Result {
        let mut shared = self.intents()?.object.clone();
        let object = shared.bind();
        let mask = object.tags.names.number(&tag).map(|bit| Tags(1 << bit));
        let ending = mask.filter(|_| !on).unwrap_or(Tags::NONE) & object.core.tags();
        let drops = ending.intersects(object.tags.dropping);
        drop(object);
        // A press that was made while the tag was on must still meet it.
        if drops {
            self.has_reopened = true;
            self.flush()?;
        } else if ending != Tags::NONE {
            self.hand_over()?;
        }
        shared.bind_mut().set_tag(tag, on, self.clock.now)
    }
}
