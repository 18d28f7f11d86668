//! The tracker's calls, as a capture keeps them and makes them again.

use super::{Coyote, CoyoteConfig, CoyoteResult, dump};
use crate::capture::{Captured, DAMAGED, Dump, Float, Packed, Setup, Tape, mix, unpack};
use crate::snapshot::Reader;
use crate::{Result, Time};
use serde::{Deserialize, Serialize};

/// The order of the variants and their fields is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    TryConsume,
    Peek,
    SetGrounded { grounded: bool },
    OnLanded,
    OnLeftGround,
    SetPlatformVelocity { velocity: [Float; 3] },
    Grant,
    Revoke,
    FreezeUntil { lasting: Time },
    Reset,
}

impl crate::capture::Call for Call {}

impl Call {
    /// The call, and the hash of its answer.
    pub(super) fn gave(self, result: &Option<CoyoteResult>) -> (Self, u64) {
        let hash = result.map_or(0, |result| {
            let [x, y, z] = result.platform_velocity.map(|part| part.to_bits().into());
            [result.late_by as u64, result.grounded.into(), x, y, z]
                .into_iter()
                .fold(0, mix)
        });
        (self, hash)
    }
}

impl Captured for Coyote {
    type Call = Call;

    #[inline(always)]
    fn tape(&self) -> &Tape<Call> {
        &self.tape
    }

    fn tape_mut(&mut self) -> &mut Tape<Call> {
        &mut self.tape
    }

    fn list_settings(&self, each: &mut dyn FnMut(Setup)) {
        each(Setup::Configure {
            settings: Packed::new(self.config).bytes(),
        });
    }

    fn blank() -> Result<Self> {
        Self::new(CoyoteConfig::new(1))
    }

    fn replay_call(&mut self, call: Call, now: Time) -> Result<()> {
        match call {
            Call::TryConsume => _ = self.try_consume(now)?,
            Call::Peek => _ = self.peek(now)?,
            Call::SetGrounded { grounded } => self.set_grounded(grounded, now)?,
            Call::OnLanded => self.on_landed(now)?,
            Call::OnLeftGround => self.on_left_ground(now)?,
            Call::SetPlatformVelocity { velocity } => {
                self.set_platform_velocity(velocity.map(f32::from), now)?;
            }
            Call::Grant => self.grant(now)?,
            Call::Revoke => self.revoke(now)?,
            Call::FreezeUntil { lasting } => self.freeze_until(now.wrapping_add(lasting), now)?,
            Call::Reset => self.reset(),
        }
        Ok(())
    }

    fn replay_setting(&mut self, setup: Setup) -> Result<()> {
        let Setup::Configure { settings } = setup else {
            return Err(DAMAGED);
        };
        let config = CoyoteConfig {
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
