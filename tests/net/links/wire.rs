//! One direction of a network, in any one unit of time.

use fastrand::Rng;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub delay: i64,
    /// The most that a datagram takes longer, which reorders them.
    pub jitter: i64,
    pub loss: f64,
    /// The chance that a loss goes on to the next datagram.
    pub burst: f64,
    /// If it is not 0, no more than this many in a row are lost.
    pub longest_burst: u32,
    pub duplication: f64,
    /// Nothing gets through during these times.
    pub outages: Vec<Range<i64>>,
    /// An outage holds its datagrams until it ends, instead of dropping them.
    pub holds: bool,
    /// From this time on, the delay is this instead.
    pub reroute: Option<(i64, i64)>,
}

pub struct Wire<T = Vec<u8>> {
    faults: Faults,
    random: Rng,
    lost_in_a_row: u32,
    /// By the time of arrival, and then the order of sending.
    flying: BTreeMap<(i64, u64), T>,
    sent: u64,
}

impl<T: Clone> Wire<T> {
    pub fn new(faults: &Faults, random: Rng) -> Self {
        Self {
            faults: faults.clone(),
            random,
            lost_in_a_row: 0,
            flying: BTreeMap::new(),
            sent: 0,
        }
    }

    pub fn send(&mut self, now: i64, message: T) {
        let Faults { loss, burst, .. } = self.faults;
        // These two chances make `loss` the share that is lost, whatever `burst` is.
        let goes_on = burst.max(loss);
        let begins = loss * (1.0 - goes_on) / (1.0 - loss);
        let chance = match self.lost_in_a_row {
            0 => begins,
            count if count == self.faults.longest_burst => 0.0,
            _ => goes_on,
        };
        let is_lost = self.random.f64() < chance;
        self.lost_in_a_row = (self.lost_in_a_row + 1) * u32::from(is_lost);
        self.faults.outages.retain(|span| now < span.end);
        let outage = self.faults.outages.iter().find(|span| span.contains(&now));
        if is_lost || outage.is_some() && !self.faults.holds {
            return;
        }
        let leaves = outage.map_or(now, |span| span.end);
        for _ in 0..1 + u8::from(self.random.f64() < self.faults.duplication) {
            let arrives =
                leaves + self.faults.delay_at(now) + self.random.i64(0..=self.faults.jitter);
            self.sent += 1;
            self.flying.insert((arrives, self.sent), message.clone());
        }
    }

    /// Adds to the faults' outages, and says whether all of them hold their datagrams.
    pub fn cut(&mut self, span: Range<i64>, holds: bool) {
        self.faults.outages.push(span);
        self.faults.holds = holds;
    }

    pub fn receive(&mut self, now: i64) -> Option<T> {
        let first = self.flying.first_entry()?;
        (first.key().0 <= now).then(|| first.remove())
    }
}

impl Faults {
    pub fn delay_at(&self, now: i64) -> i64 {
        let later = self.reroute.filter(|&(from, _)| now >= from);
        later.map_or(self.delay, |(_, delay)| delay)
    }
}
