//! Accounts for every press, from the gate's running totals.
//!
//! The gate counts the presses that it has seen. The client knows how many it made up to any frame.
//! Once that frame is settled, the difference is the presses that never arrived.

use crate::net::update::{Totals, Update};

/// What became of the player's presses, and how the link is doing. `presses` is the sum of the next
/// three and of those that are still under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientStats {
    /// Presses that the client took from the game.
    pub presses: u64,
    /// Those that the server ran on their own frame.
    pub on_time_presses: u64,
    /// Those that it ran on a later frame.
    pub late_presses: u64,
    /// Those that it will never run: the sum of the next three.
    pub lost_presses: u64,
    /// Lost presses that never arrived. One that arrives after all moves to another cause.
    pub missing_presses: u64,
    /// Lost presses that arrived too late.
    pub expired_presses: u64,
    /// Lost presses that the gate refused, for their action or for passing its `max_inputs`.
    pub refused_presses: u64,
    /// Times that the server's state replaced a prediction.
    pub corrections: u64,
    /// The smoothed time from sending a packet to hearing of it, in microseconds. It includes the
    /// wait for the server's next frame, and is 0 until it is known.
    pub round_trip_us: i64,
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub stats: ClientStats,
    /// Presses that were dropped before they had a frame.
    dropped: u64,
    /// The gate's totals in the latest update. What it had counted by the first is not ours.
    totals: Option<Totals>,
    /// Presses of settled frames that the gate has not seen.
    unseen: u64,
}

impl Ledger {
    pub fn drop_presses(&mut self, count: u64) {
        self.dropped += count;
        self.add_up();
    }

    /// `settled` is how many presses were made on the frames that are settled, if that is known.
    pub fn hear(&mut self, update: &Update, settled: Option<u64>) {
        let list = |all: Totals| [all.on_time, all.late, all.expired, all.refused];
        let new = list(update.totals);
        let mut old = list(self.totals.replace(update.totals).unwrap_or(update.totals));
        // A total falls only when the gate is reset.
        if new.iter().zip(old).any(|(&new, old)| new < old) {
            old = [0; 4];
        }
        let stats = &mut self.stats;
        let counts = [
            &mut stats.on_time_presses,
            &mut stats.late_presses,
            &mut stats.expired_presses,
            &mut stats.refused_presses,
        ];
        let mut seen = 0_u64;
        for ((count, new), old) in counts.into_iter().zip(new).zip(old) {
            *count = count.saturating_add(new - old);
            seen = seen.saturating_add(*count);
        }
        if let Some(settled) = settled {
            self.unseen = settled.saturating_sub(seen.saturating_sub(update.unsettled));
        }
        self.add_up();
    }

    fn add_up(&mut self) {
        let stats = &mut self.stats;
        stats.missing_presses = self.dropped + self.unseen;
        let known = stats.expired_presses.saturating_add(stats.refused_presses);
        stats.lost_presses = known.saturating_add(stats.missing_presses);
    }
}
