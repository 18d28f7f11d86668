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
    /// Lost presses that never arrived, or were under way when the gate started again. One that
    /// arrives after all moves to another cause.
    pub missing_presses: u64,
    /// Lost presses that arrived too late.
    pub expired_presses: u64,
    /// Lost presses that the gate refused, for their action or for passing its `max_inputs`.
    pub refused_presses: u64,
    /// Inputs of any sort that the gate refused, such as a stick's.
    pub refused_inputs: u64,
    /// Times that the server's state replaced a prediction.
    pub corrections: u64,
    /// The smoothed time from sending a packet to hearing of it, in microseconds. It includes the
    /// wait for the server's next frame, and is 0 until it is known.
    pub round_trip_us: i64,
}

#[derive(Debug, Default)]
pub(super) struct PressCounts {
    pub stats: ClientStats,
    /// Presses that were dropped before they had a frame.
    dropped: u64,
    /// The gate's totals in the latest update. What it had counted by the first is not ours.
    totals: Option<Totals>,
    /// Presses of settled frames that the gate has not seen.
    unseen: u64,
}

impl PressCounts {
    pub fn drop_presses(&mut self, count: u64) {
        self.dropped += count;
        self.add_up();
    }

    /// The totals that come next are another gate's.
    pub fn change_gate(&mut self) {
        self.totals = None;
    }

    /// `settled` is how many presses were made on the frames that are settled, if that is known,
    /// and `made` how many on any frame.
    pub fn hear(&mut self, update: &Update, settled: Option<u64>, made: u64) {
        let old = self.totals.replace(update.totals).unwrap_or(update.totals);
        let stats = &mut self.stats;
        let counts = [
            &mut stats.on_time_presses,
            &mut stats.late_presses,
            &mut stats.expired_presses,
            &mut stats.refused_presses,
        ];
        let news = |index: usize| update.totals[index].saturating_sub(old[index]);
        let mut unheard = made - counts.iter().map(|count| **count).sum::<u64>();
        for (index, count) in counts.into_iter().enumerate() {
            let more = news(index).min(unheard);
            (*count, unheard) = (*count + more, unheard - more);
        }
        stats.refused_inputs = stats.refused_inputs.saturating_add(news(4));
        let seen = (made - unheard).saturating_sub(update.unsettled);
        let unseen = settled.map_or(self.unseen, |settled| settled.saturating_sub(seen));
        self.unseen = unseen.min(unheard);
        self.add_up();
    }

    fn add_up(&mut self) {
        let stats = &mut self.stats;
        stats.missing_presses = self.dropped + self.unseen;
        stats.lost_presses = stats.missing_presses + stats.expired_presses + stats.refused_presses;
    }
}
