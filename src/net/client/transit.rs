//! Measures how long inputs take to reach the server.
//!
//! A frame's *transit* is the server's frame when it arrived, less the client's time when it was
//! made. The two clocks differ by an unknown amount, which is in every transit alike. A frame is on
//! time if the client's offset was at least its transit, however the client steers.

use super::clock::{Clock, FRAME, Moment};

/// The highest of the recent values. It sinks as fast as two clocks may drift apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Peak {
    /// Of the present period, and of the one before.
    highest: [Moment; 2],
    period_began: Moment,
    noted_at: Moment,
}

impl Peak {
    pub fn new(value: Moment, clock: &Clock) -> Self {
        Self {
            highest: [value; 2],
            period_began: clock.now,
            noted_at: clock.now,
        }
    }

    /// It changes only here, so that it stands through a time without news.
    pub fn note(&mut self, value: Moment, clock: &Clock) {
        let sunk = (clock.now - self.noted_at).min(clock.stall()) / 160;
        self.highest = self.highest.map(|highest| highest - sunk);
        if clock.now - self.period_began > clock.millis(1500) {
            (self.highest, self.period_began) = ([value, self.highest[0]], clock.now);
        }
        (self.highest[0], self.noted_at) = (self.highest[0].max(value), clock.now);
    }

    pub fn get(&self) -> Moment {
        self.highest[0].max(self.highest[1])
    }
}

/// The shortest and the longest of recent transits.
#[derive(Clone, Copy, Debug)]
struct Range {
    /// Negated.
    shortest: Peak,
    longest: Peak,
}

impl Range {
    fn new(transit: Moment, clock: &Clock) -> Self {
        Self {
            shortest: Peak::new(-transit, clock),
            longest: Peak::new(transit, clock),
        }
    }

    fn is_near(&self, transit: Moment, clock: &Clock) -> bool {
        let reach = clock.millis(100).max(3 * FRAME);
        (-self.shortest.get() - reach..=self.longest.get() + reach).contains(&transit)
    }

    fn note(&mut self, transit: Moment, clock: &Clock) {
        self.shortest.note(-transit, clock);
        self.longest.note(transit, clock);
    }
}

/// A run of transits that are far from the known ones, and near each other.
#[derive(Clone, Copy, Debug)]
struct Strays {
    range: Range,
    count: u32,
    first_made_at: Moment,
}

#[derive(Debug, Default)]
pub(super) struct Transits {
    known: Option<Range>,
    strays: Option<Strays>,
}

/// What one transit meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum News {
    Ordinary,
    /// It is set aside, as one hitch on either side gives such a transit.
    Stray,
    /// It is the first, or the strays have lasted: the server has stalled, or the route is new.
    Changed,
}

impl Transits {
    pub fn longest(&self) -> Option<Moment> {
        self.known.map(|known| known.longest.get())
    }

    /// How much transits vary, beyond the one frame that comes from counting whole frames.
    pub fn jitter(&self) -> Moment {
        let spread = |known: Range| known.longest.get() + known.shortest.get() - FRAME;
        self.known.map_or(0, spread).max(0)
    }

    /// Takes the transit of a packet's newest frame.
    pub fn note(&mut self, transit: Moment, made_at: Moment, clock: &Clock) -> News {
        let Some(known) = &mut self.known else {
            self.known = Some(Range::new(transit, clock));
            return News::Changed;
        };
        let earlier = self.strays.take();
        if known.is_near(transit, clock) {
            known.note(transit, clock);
            return News::Ordinary;
        }
        let earlier = earlier.filter(|strays| strays.range.is_near(transit, clock));
        let mut strays = earlier.unwrap_or(Strays {
            range: Range::new(transit, clock),
            count: 0,
            first_made_at: made_at,
        });
        strays.range.note(transit, clock);
        strays.count += 1;
        if strays.count >= 3 && made_at - strays.first_made_at >= clock.millis(150) {
            *known = strays.range;
            return News::Changed;
        }
        self.strays = Some(strays);
        News::Stray
    }
}
