//! Keeps the telemetry in step with its object's clock: through saves, loads and resets.

use super::counts::{Change, LatePress};
use super::{Outcome, Record, Telemetry};
use crate::rules::RequestInfo;
use crate::rules::timing::Stopwatch;
use crate::snapshot::SnapshotId;
use crate::{Load, Reason, Tags, Time};

impl Telemetry {
    /// The object's clock is about to move to `now`.
    #[inline(always)]
    pub fn advance(&mut self, now: Time) {
        if self.now == Time::MIN {
            self.start_clock(now);
        }
        self.now = now;
    }

    /// The first `now` of a clock that had not started.
    #[cold]
    #[inline(never)]
    fn start_clock(&mut self, now: Time) {
        if now == Time::MIN {
            return;
        }
        // A snapshot from just after a reset holds no time, and every reset gives the same bytes.
        // So its bookmark may be that of a later reset, and only the next `now` dates it.
        let is_replay = std::mem::take(&mut self.undated_replay);
        if is_replay {
            let (journal, told) = (&mut self.journal, self.counts.told);
            self.counts_from = journal.return_to_time(now - 1, self.loaded, &mut self.counts);
            self.log_undone(told);
        }
        if now < self.reset_at {
            self.counts_from = Time::MIN;
            self.counts.losses.end_replay();
        }
        self.journal.resume(now);
        if is_replay && self.counts.waiting > 0 {
            self.now = now;
            self.loaded([].into_iter());
        }
    }

    /// The object is reset, which cancels these requests.
    pub fn reset(&mut self, requests: impl IntoIterator<Item = RequestInfo>) {
        let first = self.journal.position();
        for request in requests {
            self.cancelled(self.now, request, Reason::Game, Tags::NONE);
        }
        self.forget_obstacles(true);
        self.queries.carry(self.now, Time::MIN);
        if self.now >= self.counts_from {
            self.counts_from = Time::MIN;
        }
        self.reset_at = self.reset_at.max(self.now);
        self.set_clock(first, Time::MIN);
    }

    /// Forgets the near misses in the making, as the clock is set to `now` by a call that began at
    /// the journal's position `first`.
    fn set_clock(&mut self, first: u64, now: Time) {
        self.stop_watching(|_| true);
        if self.counts.late_press.has_ledge {
            self.change(Change::SetLatePress(LatePress::NONE));
        }
        if self.now != Time::MIN {
            self.change(Change::ClockSet {
                changes: (self.journal.position() - first) as u32,
                resumed_at: if now == Time::MIN { Time::MAX } else { now },
            });
        }
        self.now = now;
    }

    /// The object's present state was saved with `checksum`.
    pub fn saved(&self, checksum: u64) {
        // A state that is not being counted has no position in the journal.
        if self.now >= self.counts_from {
            self.journal.bookmark(checksum);
        }
    }

    /// Whether `snapshot` is from elsewhere and too far back to be a correction. Such is the first
    /// of a new match, which a client loads as it does any other.
    #[inline(always)]
    pub fn is_new_start(&self, snapshot: SnapshotId) -> bool {
        snapshot.now < self.now.saturating_sub(self.longest_correction)
            && snapshot.now != Time::MIN
            && !self.journal.knows(snapshot.checksum)
    }

    /// The object is about to take the state of `snapshot`.
    #[inline(always)]
    pub fn load(&mut self, snapshot: SnapshotId, why: Load) {
        // Once time has been simulated again, what was undone belongs to a timeline that is gone.
        if self.now != self.loaded.now {
            self.journal.drop_undone();
        }
        (self.loaded, self.counts_from, self.reset_at) = (snapshot, Time::MIN, Time::MIN);
        self.undated_replay = why == Load::Replay && snapshot.now == Time::MIN;
        self.queries.carry(self.now, snapshot.now);
        if why == Load::Restore {
            self.counts.losses.end_replay();
            let first = self.journal.position();
            self.forget_obstacles(false);
            self.set_clock(first, snapshot.now);
            return self.saved(snapshot.checksum);
        }
        self.now = snapshot.now;
        let (told, counts) = (self.counts.told, &mut self.counts);
        if !self.journal.return_to_bookmark(snapshot.checksum, counts) && !self.undated_replay {
            self.counts_from = self.journal.return_to_time(snapshot.now, snapshot, counts);
            self.saved(snapshot.checksum);
        }
        self.log_undone(told);
    }

    /// The list of endings had `told` entries before the journal moved.
    #[inline(always)]
    fn log_undone(&mut self, told: i64) {
        if told != self.counts.told {
            self.log.add(Record::Undone(told - self.counts.told));
        }
    }

    /// A load has left these `requests`. A snapshot from elsewhere may have others than were counted.
    #[inline(always)]
    pub(super) fn loaded(&mut self, requests: impl ExactSizeIterator<Item = RequestInfo>) {
        if requests.len() as i64 != self.counts.waiting && !self.undated_replay {
            self.correct(requests.len() as i64, &mut { requests });
        }
    }

    #[cold]
    #[inline(never)]
    fn correct(&mut self, count: i64, requests: &mut dyn Iterator<Item = RequestInfo>) {
        let (waiting, nobody) = (self.counts.waiting, RequestInfo::only(Stopwatch::new(0)));
        // Zeroed counters have no request to give back.
        for _ in (count..waiting).take(self.stats().requested as usize) {
            self.count(self.now, nobody, Outcome::Corrected, 0);
        }
        // The load itself may have ended some that it brought.
        for _ in waiting..0 {
            self.count(self.now, nobody, Outcome::Requested, 0);
        }
        for request in requests.skip(waiting.max(0) as usize) {
            self.count(request.since.at(), request, Outcome::Requested, 0);
        }
    }
}
