//! A contact that also remembers how its platform moved.

use super::contact::Contact;
use crate::error::ensure;
use crate::rules::timing::{Pause, Stopwatch};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Error, Result, Time};
use serde::Serialize;

/// The platform's last velocity that was not zero.
#[derive(Clone, Copy, Debug, Serialize)]
struct Motion {
    velocity: [f32; 3],
    stopped: bool,
    /// Since it stopped, or else since it was last reported.
    since: Stopwatch,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Ground {
    pub contact: Contact,
    motion: Option<Motion>,
}

/// The same as a comparison with zeros, in fewer instructions.
fn is_zero(velocity: [f32; 3]) -> bool {
    velocity.iter().fold(0, |bits, part| bits | part.to_bits()) << 1 == 0
}

pub(crate) fn check_velocity(velocity: [f32; 3]) -> Result<()> {
    let finite = is_zero(velocity) || velocity.iter().all(|part| part.is_finite());
    ensure(finite, Error::Argument("velocity is not finite"))
}

impl Ground {
    pub const MAX_SIZE: usize = Contact::MAX_SIZE + 1 + 12 + 1 + 2 * NUMBER_SIZE;

    /// Takes a probe's answer, and says whether the body is on the ground.
    pub fn poll(&mut self, grounded: bool, now: Time, takeoff_guard: Time) -> bool {
        if !grounded {
            self.contact.lose();
        } else if self.contact.believes_probe(now, takeoff_guard) {
            self.land(now);
        }
        self.contact.touching()
    }

    pub fn land(&mut self, now: Time) {
        if !self.contact.touching() {
            // The new platform's velocity may have been reported just before the landing.
            self.motion
                .take_if(|motion| motion.stopped || motion.since.at() < now);
        }
        self.contact.touch(now);
    }

    pub fn leave(&mut self, now: Time) {
        if self.contact.touching() {
            self.contact.touch(now);
        }
        self.contact.lose();
    }

    pub fn grant(&mut self, now: Time) {
        if !self.contact.touching() {
            self.contact.grant(now);
            self.motion = None;
        }
    }

    pub fn spend(&mut self, now: Time) {
        self.contact.spend(now);
        self.motion = None;
    }

    pub fn set_velocity(&mut self, velocity: [f32; 3], now: Time) {
        let since = Stopwatch::new(now);
        if !is_zero(velocity) {
            self.motion = Some(Motion {
                velocity,
                stopped: false,
                since,
            });
        } else if let Some(motion) = &mut self.motion
            && !motion.stopped
            // Engines report zero in the air, but a coyote jump still takes the platform's
            // velocity.
            && self.contact.touching()
        {
            (motion.stopped, motion.since) = (true, since);
        }
    }

    pub fn velocity(&self, now: Time, linger: Time) -> [f32; 3] {
        self.motion
            .filter(|motion| !motion.stopped || motion.since.age(now) < linger)
            .map_or([0.0; 3], |motion| motion.velocity)
    }

    pub fn pause(&mut self, pause: Pause, runs_in_freeze: bool) {
        self.contact.pause(pause, runs_in_freeze);
        if let Some(motion) = self.motion.as_mut().filter(|_| !runs_in_freeze) {
            motion.since.pause(pause);
        }
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        self.contact.write(out);
        out.option(
            self.motion,
            #[inline(always)]
            |out, motion| {
                out.put((motion.velocity, motion.stopped));
                motion.since.write(out);
            },
        );
    }

    #[inline(always)]
    pub fn read(input: &mut Reader) -> Result<Self> {
        let contact = Contact::read(input)?;
        let motion = input.option(|input| {
            let (velocity, stopped) = input.take()?;
            valid(check_velocity(velocity).is_ok())?;
            Ok(Motion {
                velocity,
                stopped,
                since: Stopwatch::read_past(input)?,
            })
        })?;
        Ok(Self { contact, motion })
    }
}
