//! How a press ended, as a file holds it.

use crate::error::DAMAGED;
use crate::watch::Record;
use crate::{Action, Result, Tags, Time, Why};
use serde::{Deserialize, Serialize};

/// Times count back from that of the latest call. The order of the variants is part of the format.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry {
    /// The action, how long ago the press ended, and how long it had waited.
    Used(u8, Time, Time),
    /// The same, and its cause, tags, `by`, step and other action.
    Lost(u8, Time, Time, (u32, u64, Time, u32, Option<u8>)),
    /// The action, how long ago the press was, and `by`.
    NearMiss(u8, Time, Time),
    Undone(i64),
}

impl Entry {
    pub fn new(record: Record, now: Time) -> Self {
        match record {
            Record::Ended {
                action,
                stamp,
                time,
                why,
            } => {
                let (ago, waited) = (now.wrapping_sub(time), time.wrapping_sub(stamp));
                why.map_or(Self::Used(action.0, ago, waited), |why| {
                    let other = why.other_action.map(|other| other.0);
                    let why = (why.cause as u32, why.tags.0, why.by, why.step, other);
                    Self::Lost(action.0, ago, waited, why)
                })
            }
            Record::NearMiss { action, stamp, by } => {
                Self::NearMiss(action.0, now.wrapping_sub(stamp), by)
            }
            Record::Undone(count) => Self::Undone(count),
        }
    }

    pub fn record(self, now: Time) -> Result<Record> {
        let ended = |action, ago, waited, why| {
            let time = now.wrapping_sub(ago);
            let (action, stamp) = (Action(action), time.wrapping_sub(waited));
            Record::Ended {
                action,
                stamp,
                time,
                why,
            }
        };
        Ok(match self {
            Self::Used(action, ago, waited) => ended(action, ago, waited, None),
            Self::Lost(action, ago, waited, (cause, tags, by, step, other)) => {
                let why = Why::new(cause.try_into().map_err(|_| DAMAGED)?)
                    .tags(Tags(tags))
                    .by(by);
                let why = why.other_action(other.map(Action)).about(Action(action));
                ended(action, ago, waited, Some(Why { step, ..why }))
            }
            Self::NearMiss(action, ago, by) => {
                let (action, stamp) = (Action(action), now.wrapping_sub(ago));
                Record::NearMiss { action, stamp, by }
            }
            Self::Undone(count) => Record::Undone(count),
        })
    }
}
