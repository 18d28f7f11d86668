//! The intent buffer's calls, as a capture keeps them and makes them again.

use super::state::MOST_REQUESTS;
use super::{Intent, Intents, IntentsConfig, Payload, dump};
use crate::capture::{Captured, DAMAGED, Dump, Float, Packed, Setup, Tape, mix, unpack};
use crate::snapshot::Reader;
use crate::telemetry::Names;
use crate::{Action, InputSample, Reason, Result, Tags, Time};
use serde::{Deserialize, Serialize};

/// The order of the variants and their fields is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Call {
    Feed {
        down: u32,
        pressed: u32,
        x: i32,
        y: i32,
        facing_left: bool,
    },
    Request {
        action: u8,
        payload: Carried,
    },
    Release {
        action: u8,
    },
    SetAim {
        payload: Carried,
    },
    SetTags {
        tags: u64,
        on: bool,
    },
    SetTagsUntil {
        tags: u64,
        lasting: Time,
    },
    TryConsume {
        action: u8,
    },
    TryConsumeNext,
    /// `after` is the action, the stamp and the id of an earlier entry.
    Ready {
        action: Option<u8>,
        after: Option<(u8, Time, u64)>,
    },
    Begin {
        id: u64,
    },
    Commit {
        id: u64,
    },
    Abort {
        id: u64,
    },
    FreezeUntil {
        lasting: Time,
    },
    Cancel {
        action: u8,
        reason: u8,
    },
    Clear {
        reason: u8,
    },
    Reset,
    /// A feed with the player's own time, which lies `lead` after its `now`.
    TimedFeed {
        down: u32,
        pressed: u32,
        x: i32,
        y: i32,
        facing_left: bool,
        lead: Time,
    },
    /// Levels that the player did not make.
    Mend {
        down: u32,
        x: i32,
        y: i32,
    },
}

impl crate::capture::Call for Call {}

/// A [`Payload`], by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Carried {
    target: u64,
    value: Float,
    direction: [Float; 3],
}

impl From<Payload> for Carried {
    #[inline]
    fn from(payload: Payload) -> Self {
        Self {
            target: payload.target,
            value: payload.value.into(),
            direction: payload.direction.map(Float::from),
        }
    }
}

impl From<Carried> for Payload {
    fn from(payload: Carried) -> Self {
        Self {
            target: payload.target,
            value: payload.value.into(),
            direction: payload.direction.map(f32::from),
        }
    }
}

impl Call {
    #[inline]
    pub(super) fn feed(sample: &InputSample, now: Time) -> Self {
        let InputSample {
            down,
            pressed,
            x,
            y,
            facing_left,
            player_time,
        } = *sample;
        match player_time.map(|time| time.wrapping_sub(now)) {
            Some(lead) => Self::TimedFeed {
                down,
                pressed,
                x,
                y,
                facing_left,
                lead,
            },
            None => Self::Feed {
                down,
                pressed,
                x,
                y,
                facing_left,
            },
        }
    }
}

/// The hash of an answer that is any number of requests.
pub(super) fn hash(intents: impl IntoIterator<Item = Intent>) -> u64 {
    let numbers = intents.into_iter().flat_map(|intent| {
        let Payload {
            target,
            value,
            direction: [x, y, z],
        } = intent.payload;
        let [value, x, y, z] = [value, x, y, z].map(|part| part.to_bits().into());
        let (stamp, expiry) = (intent.requested_at as u64, intent.expires_at as u64);
        let (action, held) = (intent.action.0.into(), intent.held.into());
        [
            intent.id, action, stamp, expiry, target, value, x, y, z, held,
        ]
    });
    numbers.fold(0, mix)
}

impl Captured for Intents {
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
        for (queue, &config) in self.rules.queues.iter() {
            each(Setup::DefineQueue {
                queue,
                settings: Packed::new(config).bytes(),
            });
        }
        for (action, &config) in self.rules.actions.iter() {
            each(Setup::Define {
                action,
                settings: Packed::new(config).bytes(),
            });
        }
        each(Setup::SetControls {
            settings: Packed::new(self.controls()).bytes(),
        });
        for (Action(action), source) in self.reader.sources() {
            each(Setup::Bind { action, source });
        }
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn blank() -> Result<Self> {
        // The game's buffer may have had more room once, and have loaded a snapshot from then.
        Ok(Self {
            max_requests: MOST_REQUESTS,
            ..Self::new(IntentsConfig::new(1))?
        })
    }

    fn replay_call(&mut self, call: Call, now: Time) -> Result<()> {
        let read = |reason| Reason::try_from(u32::from(reason));
        match call {
            Call::Feed {
                down,
                pressed,
                x,
                y,
                facing_left,
            }
            | Call::TimedFeed {
                down,
                pressed,
                x,
                y,
                facing_left,
                ..
            } => {
                let player_time = match call {
                    Call::TimedFeed { lead, .. } => Some(now.wrapping_add(lead)),
                    _ => None,
                };
                self.feed(
                    &InputSample {
                        down,
                        pressed,
                        x,
                        y,
                        facing_left,
                        player_time,
                    },
                    now,
                )?;
            }
            Call::Request { action, payload } => {
                self.request(Action(action), Some(payload.into()), now)?;
            }
            Call::Release { action } => self.release(Action(action), now)?,
            Call::SetAim { payload } => self.set_aim(payload.into())?,
            Call::SetTags { tags, on } => self.set_tags(Tags(tags), on, now)?,
            Call::SetTagsUntil { tags, lasting } => {
                self.set_tags_until(Tags(tags), now.wrapping_add(lasting), now)?;
            }
            Call::TryConsume { action } => _ = self.try_consume(Action(action), now)?,
            Call::TryConsumeNext => _ = self.try_consume_next(now)?,
            Call::Ready { action, after } => self.rank_ready(action, after, now)?,
            Call::Begin { id } => _ = self.begin(id, now)?,
            Call::Commit { id } => _ = self.commit(id),
            Call::Abort { id } => _ = self.abort(id),
            Call::FreezeUntil { lasting } => self.freeze_until(now.wrapping_add(lasting), now)?,
            Call::Cancel { action, reason } => self.cancel(Action(action), read(reason)?, now)?,
            Call::Clear { reason } => self.clear(read(reason)?, now)?,
            Call::Reset => self.reset(),
            Call::Mend { down, x, y } => self.mend(
                &InputSample {
                    down,
                    x,
                    y,
                    ..InputSample::default()
                },
                now,
            )?,
        }
        Ok(())
    }

    fn replay_setting(&mut self, setup: Setup) -> Result<()> {
        match setup {
            Setup::Configure { settings } => {
                let config = IntentsConfig {
                    trace_capacity: 0,
                    ..unpack(settings)?
                };
                // A blank object has no rate yet.
                self.config.units_per_second = config.units_per_second;
                self.configure(config)
            }
            Setup::Define { action, settings } => {
                self.define_at_any_rate(Action(action), unpack(settings)?)
            }
            Setup::DefineQueue { queue, settings } => self.define_queue(queue, unpack(settings)?),
            Setup::SetControls { settings } => self.set_controls_at_any_rate(unpack(settings)?),
            Setup::Bind { action, source } => {
                let binding = self.reader.prepare_again(Action(action), source)?;
                self.add_binding(Action(action), binding)
            }
            Setup::Unbind { action } => self.unbind(Action(action)),
            Setup::Start | Setup::Load { .. } => Err(DAMAGED),
        }
    }

    fn dump_state(input: Reader, out: &mut impl Dump) -> Result<()> {
        dump::state(input, out)
    }
}
