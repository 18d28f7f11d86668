//! What only a jump node needs: its contacts, from its body or from the game.

use super::body::Body;
use super::clock::{Clock, UNITS_PER_SECOND};
use super::gates::Facts;
use super::{ForgiveDriver, Part, wrong_part};
use crate::complaints::Complaints;
use crate::convert::narrow;
use crate::jump::{ForgiveJump, ForgiveJumpResult};
use crate::refusal::Result;
use forgive::{Action, Jump, JumpConfig, JumpSource, JumpState, Payload, Time};
use godot::prelude::*;

pub struct JumpPart {
    pub object: Gd<ForgiveJump>,
    pub contacts: Contacts,
    has_been_pressed: bool,
}

#[derive(Default)]
pub struct Contacts {
    /// The node in `body`, which may have been freed, and its `Body` if it is one.
    chosen: Option<(InstanceId, Option<Body>)>,
    /// The node takes it back before the parent can be freed.
    parent: Option<Body>,
    /// What the game has reported. Each holds until it reports again, and overrides the body.
    pub grounded: Option<bool>,
    pub wall_side: Option<i32>,
    /// Whether the object has heard those two in this tick.
    pub is_told: [bool; 2],
    pub facts: Facts,
    wall_normal: Variant,
    /// Until this time a press may be waiting, or may turn out to have been early.
    busy_until: Time,
}

impl JumpPart {
    pub fn new() -> Result<Self> {
        let mut config = JumpConfig::new(UNITS_PER_SECOND);
        config.wall_jumps = 0;
        Ok(Self {
            object: ForgiveJump::with_core(Jump::new(config)?),
            contacts: Contacts::default(),
            has_been_pressed: false,
        })
    }

    pub fn record(&mut self, is_press: bool, at: Time) {
        let core = &mut self.object.bind_mut().core;
        if is_press {
            core.request(at);
        } else {
            core.release(at);
        }
        self.has_been_pressed |= is_press;
    }

    /// The clock is about to leave `now`.
    #[inline]
    pub fn end_tick(&mut self, now: Time, complaints: &mut Complaints) -> Result {
        let contacts = &mut self.contacts;
        // A game may report its first contact long after the start, but a press needs one.
        if std::mem::take(&mut self.has_been_pressed)
            && contacts.grounded.is_none()
            && !contacts.facts.is_supported
            && contacts.body().is_none()
        {
            complaints.error(
                "It needs a CharacterBody2D or a CharacterBody3D, as its parent or in `body`. For \
                 any other body, call `set_grounded`.",
            );
        }
        if contacts.grounded.is_some() || contacts.wall_side.is_some() {
            contacts.tell(&mut self.object.bind_mut().core, now)?;
            contacts.is_told = [false; 2];
        }
        Ok(())
    }

    pub fn reset(&mut self) {
        let contacts = &mut self.contacts;
        contacts.facts = Facts::default();
        contacts.grounded = contacts.grounded.map(|_| false);
        contacts.wall_side = contacts.wall_side.map(|_| 0);
        if let Some(body) = contacts.body() {
            body.doubt();
        }
    }
}

impl Contacts {
    #[inline]
    fn body(&mut self) -> Option<&mut Body> {
        match &mut self.chosen {
            Some((node, body)) if node.lookup_validity() => body.as_mut(),
            _ => self.parent.as_mut(),
        }
    }

    /// Says whether there is a request for the node to consume.
    #[inline]
    pub fn tick(&mut self, core: &mut Jump, clock: &mut Clock, asks: bool) -> Result<bool> {
        self.read(core, clock)?;
        if self.grounded.is_some() && self.wall_side.is_some() {
            // Nothing was read, so nothing has moved the clock.
            core.peek(clock.now)?;
        }
        let state = core.state();
        let has_request = state.expires_at.is_some();
        if has_request || state.frozen && self.busy_until >= clock.now {
            let expires_at = state.expires_at.unwrap_or(clock.now);
            self.busy_until = expires_at.saturating_add(core.config().near_miss_range);
        }
        if asks && !has_request {
            self.tell(core, clock.now)?;
            core.try_consume(clock.now)?;
        }
        Ok(asks && has_request)
    }

    /// Whether the body may have moved since the node's tick, in a way that matters to a press.
    #[inline]
    fn may_have_moved(&mut self, state: &JumpState, now: Time) -> bool {
        if state.expires_at.is_none() && now > self.busy_until {
            return false;
        }
        let only_a_landing_matters = !state.grounded && state.wall_jumps == 0;
        !only_a_landing_matters || self.body().is_some_and(|body| body.is_on_floor())
    }

    /// Reports what the game has not reported itself.
    #[inline]
    fn read(&mut self, core: &mut Jump, clock: &mut Clock) -> Result {
        let (reads_floor, reads_wall) = (self.grounded.is_none(), self.wall_side.is_none());
        let mut grounded = self.facts.is_supported || self.grounded == Some(true);
        let mut body = self.body();
        body.take_if(|body| !body.is_current(clock.delta));
        let is_on_floor = reads_floor && body.as_mut().is_some_and(|body| body.is_on_floor());
        grounded |= is_on_floor;
        if !grounded {
            clock.wake();
        }
        let now = clock.now;
        if reads_floor {
            core.set_grounded(grounded, now)?;
        }
        if let Some(body) = body.as_mut().filter(|_| is_on_floor) {
            core.set_platform_velocity(body.platform_velocity(), now)?;
        }
        if reads_wall {
            let wall = body.filter(|_| !grounded).and_then(|body| body.wall());
            core.set_wall(wall.as_ref().map_or(0, |wall| wall.0), now)?;
            if let Some((_, normal)) = wall {
                self.wall_normal = normal;
            }
        }
        self.facts.is_granted = self.facts.is_supported || self.facts.is_granted && !is_on_floor;
        Ok(())
    }

    /// A body that is going up has not walked off a ledge, and a jump would cut its launch short.
    #[cold]
    fn check_launch(&mut self, core: &mut Jump, now: Time) -> Result {
        if self.grounded.is_none()
            && !self.facts.is_granted
            && let Some(result) = core.peek(now)?.filter(|it| it.source == JumpSource::Coyote)
            && self
                .body()
                .is_some_and(|it| it.outruns(result.platform_velocity))
        {
            core.revoke(now)?;
        }
        Ok(())
    }

    /// Repeats the game's last reports, unless they are from this tick.
    #[inline]
    fn tell(&mut self, core: &mut Jump, now: Time) -> Result {
        let [floor, wall] = std::mem::replace(&mut self.is_told, [true; 2]);
        if let Some(grounded) = self.grounded.filter(|_| !floor) {
            core.set_grounded(grounded || self.facts.is_supported, now)?;
        }
        if let Some(side) = self.wall_side.filter(|_| !wall) {
            core.set_wall(side, now)?;
        }
        Ok(())
    }
}

#[godot_api(secondary)]
impl ForgiveDriver {
    #[func]
    fn _set_body(&mut self, node: Option<Gd<Object>>) {
        if let Part::Jump(part) = &mut self.part {
            part.contacts.chosen = node.map(|node| (node.instance_id(), Body::of(&node)));
        }
    }

    #[func]
    fn _set_parent(&mut self, node: Option<Gd<Object>>) {
        if let Part::Jump(part) = &mut self.part {
            part.contacts.parent = node.as_ref().and_then(Body::of);
        }
    }

    #[func]
    fn _get_wall_normal(&self) -> Variant {
        match &self.part {
            Part::Jump(part) => part.contacts.wall_normal.clone(),
            Part::Intents(_) => Variant::nil(),
        }
    }

    #[func]
    fn _set_wall_normal(&mut self, normal: Variant) {
        if let Part::Jump(part) = &mut self.part {
            part.contacts.wall_normal = normal;
        }
    }

    #[func]
    fn _set_grounded(&mut self, grounded: bool) {
        self.with_jump(|contacts, object, clock| {
            (contacts.grounded, contacts.is_told[0]) = (Some(grounded), true);
            let grounded = grounded || contacts.facts.is_supported;
            if !grounded {
                clock.wake();
            }
            Ok(object.core.set_grounded(grounded, clock.now)?)
        });
    }

    #[func]
    fn _set_supported(&mut self, on: bool) {
        self.with_jump(|contacts, object, clock| {
            if std::mem::replace(&mut contacts.facts.is_supported, on) != on {
                contacts.is_told[0] = false;
                contacts.read(&mut object.core, clock)?;
            }
            Ok(())
        });
    }

    #[func]
    fn _grant(&mut self) {
        self.with_jump(|contacts, object, clock| {
            contacts.facts.is_granted = true;
            Ok(object.core.grant(clock.now)?)
        });
    }

    #[func]
    fn _set_wall(&mut self, side: i64) {
        self.with_jump(|contacts, object, clock| {
            let side = narrow(side)?;
            (contacts.wall_side, contacts.is_told[1]) = (Some(side), true);
            Ok(object.core.set_wall(side, clock.now)?)
        });
    }

    #[func]
    fn _press_jump(&mut self, down: bool, frame: i64) {
        let result = self.stamp((Action(0), down.then(Payload::default)), frame);
        self.complaints.answer(result);
    }

    /// Consumes the request, or else peeks.
    #[func]
    fn _ask_jump(&mut self, consumes: bool) -> Option<Gd<ForgiveJumpResult>> {
        let handed_over = self.before_ask(consumes);
        self.complaints.answer(handed_over);
        let is_driven = !self.auto_tick;
        self.with_jump(|contacts, object, clock| {
            let core = &mut object.core;
            let state = core.state();
            if is_driven || contacts.may_have_moved(&state, clock.now) {
                contacts.read(core, clock)?;
            }
            contacts.tell(core, clock.now)?;
            if state.expires_at.is_some() && core.state().coyote_ends_at.is_some() {
                contacts.check_launch(core, clock.now)?;
            }
            let ask = if consumes {
                Jump::try_consume
            } else {
                Jump::peek
            };
            let result = ask(core, clock.now)?;
            if consumes && result.is_some() {
                contacts.busy_until = Time::MIN;
            }
            Ok(object.wrap(result))
        })
    }
}

impl ForgiveDriver {
    #[inline]
    fn with_jump<T: Default>(
        &mut self,
        work: impl FnOnce(&mut Contacts, &mut ForgiveJump, &mut Clock) -> Result<T>,
    ) -> T {
        let result = match &mut self.part {
            Part::Jump(part) => work(
                &mut part.contacts,
                &mut part.object.bind_mut(),
                &mut self.clock,
            ),
            Part::Intents(_) => Err(wrong_part()),
        };
        self.complaints.answer(result)
    }
}
