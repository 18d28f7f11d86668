//! The jump's calls, as a capture keeps them and makes them again.

use super::{Jump, JumpConfig, JumpInput, JumpResult, dump};
use crate::capture::{Captured, DAMAGED, Dump, Float, Packed, Setup, Tape, mix, unpack};
use crate::snapshot::Reader;
use crate::{Result, Time};
use serde::{Deserialize, Serialize, Serializer};

/// The order of the variants and their fields is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    Step(Tick),
    Request,
    Release,
    SetButton { down: bool },
    TryConsume,
    Peek,
    SetGrounded { grounded: bool },
    OnLanded,
    OnLeftGround,
    SetWall { side: i32 },
    SetPlatformVelocity { velocity: [Float; 3] },
    SetBlocked { blocked: bool },
    SetLandingSoon { landing_soon: bool },
    SetAirJumps { count: u32 },
    SetWallJumps { count: u32 },
    Grant,
    Revoke,
    FreezeUntil { lasting: Time },
    Clear { reason: u8 },
    Reset,
    SetIgnoring { ignoring: bool },
}

impl crate::capture::Call for Call {
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Step(one), Self::Step(other)) => one == other,
            (Self::Step(_), _) => false,
            _ => self == other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Tick {
    facts: Facts,
    wall_side: i32,
    velocity: [Float; 3],
}

/// The flags of a [`JumpInput`], a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize)]
pub(crate) struct Facts(u8);

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if !out.is_human_readable() {
            return out.serialize_u8(self.0);
        }
        let names = ["pressed", "released", "grounded", "blocked", "landing_soon"];
        let on = (0..names.len()).filter(|bit| self.0 >> bit & 1 != 0);
        out.collect_seq(on.map(|bit| names[bit]))
    }
}

impl Call {
    #[inline]
    pub(super) fn step(input: &JumpInput) -> Self {
        let flags = [
            input.pressed,
            input.released,
            input.grounded,
            input.blocked,
            input.landing_soon,
        ];
        Self::Step(Tick {
            facts: Facts(
                flags
                    .iter()
                    .rfold(0, |byte, &flag| byte << 1 | u8::from(flag)),
            ),
            wall_side: input.wall_side,
            velocity: input.platform_velocity.map(Float::from),
        })
    }

    /// The call, and the hash of its answer.
    #[inline]
    pub(super) fn gave(self, result: &Option<JumpResult>) -> (Self, u64) {
        let hash = result.map_or(0, |result| {
            let [x, y, z] = result.platform_velocity.map(|part| part.to_bits().into());
            let (waited, late_by) = (result.waited as u64, result.late_by as u64);
            let (held, side) = (result.held.into(), result.wall_side as u64);
            [result.source as u64, waited, late_by, held, x, y, z, side]
                .into_iter()
                .fold(0, mix)
        });
        (self, hash)
    }
}

impl Captured for Jump {
    type Call = Call;

    #[inline(always)]
    fn tape(&self) -> &Tape<Call> {
        &self.tape
    }

    #[inline(always)]
    fn tape_mut(&mut self) -> &mut Tape<Call> {
        &mut self.tape
    }

    fn list_settings(&self, each: &mut dyn FnMut(Setup)) {
        each(Setup::Configure {
            settings: Packed::new(self.config).bytes(),
        });
    }

    fn blank() -> Result<Self> {
        Self::new(JumpConfig::new(1))
    }

    fn replay_call(&mut self, call: Call, now: Time) -> Result<()> {
        match call {
            Call::Step(Tick {
                facts,
                wall_side,
                velocity,
            }) => {
                let [pressed, released, grounded, blocked, landing_soon] =
                    [0, 1, 2, 3, 4].map(|bit| facts.0 >> bit & 1 != 0);
                let input = JumpInput {
                    pressed,
                    released,
                    grounded,
                    blocked,
                    landing_soon,
                    wall_side,
                    platform_velocity: velocity.map(f32::from),
                };
                _ = self.step(&input, now)?;
            }
            Call::Request => self.request(now),
            Call::Release => self.release(now),
            Call::SetButton { down } => self.set_button(down, now),
            Call::TryConsume => _ = self.try_consume(now)?,
            Call::Peek => _ = self.peek(now)?,
            Call::SetGrounded { grounded } => self.set_grounded(grounded, now)?,
            Call::OnLanded => self.on_landed(now)?,
            Call::OnLeftGround => self.on_left_ground(now)?,
            Call::SetWall { side } => self.set_wall(side, now)?,
            Call::SetPlatformVelocity { velocity } => {
                self.set_platform_velocity(velocity.map(f32::from), now)?;
            }
            Call::SetBlocked { blocked } => self.set_blocked(blocked, now)?,
            Call::SetLandingSoon { landing_soon } => self.set_landing_soon(landing_soon, now)?,
            Call::SetAirJumps { count } => self.set_air_jumps(count),
            Call::SetWallJumps { count } => self.set_wall_jumps(count),
            Call::Grant => self.grant(now)?,
            Call::Revoke => self.revoke(now)?,
            Call::FreezeUntil { lasting } => self.freeze_until(now.wrapping_add(lasting), now)?,
            Call::Clear { reason } => self.clear(u32::from(reason).try_into()?, now)?,
            Call::Reset => self.reset(),
            Call::SetIgnoring { ignoring } => self.set_ignoring(ignoring, now)?,
        }
        Ok(())
    }

    fn replay_setting(&mut self, setup: Setup) -> Result<()> {
        let Setup::Configure { settings } = setup else {
            return Err(DAMAGED);
        };
        let config = JumpConfig {
            trace_capacity: 0,
            ..unpack(settings)?
        };
        // A blank object has no rate yet.
        self.config.units_per_second = config.units_per_second;
        self.configure(config)
    }

    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()> {
        dump::state(input, out)
    }
}
