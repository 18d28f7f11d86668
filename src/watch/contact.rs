//! Why a contact gives no jump.

use super::Telemetry;
use super::counts::Change;
use crate::rules::Contact;
use crate::rules::timing::{Clock, Stopwatch};
use crate::{Cause, Time, Why};

impl Telemetry {
    /// Why `contact` is not usable, if it nearly is: `late` for a grace that has just run out, or
    /// the take-off guard.
    pub(super) fn contact_miss(
        &self,
        contact: &Contact,
        now: Time,
        window: Time,
        late: Cause,
    ) -> Option<Why> {
        let Some(since) = contact.lost() else {
            return contact
                .has_ignored_probe()
                .then_some(Why::new(Cause::TakeoffGuard));
        };
        let by = since.age(now).saturating_sub(window);
        (by <= self.near_miss_range).then_some(Why::new(late).by(by))
    }

    /// `miss`, unless a revoke explains more. `window` is that of the grace which it took away.
    pub(super) fn miss_or_revoke(
        &self,
        miss: Option<Why>,
        clock: &Clock,
        window: Time,
    ) -> Option<Why> {
        let is_recent = |at| {
            let mut since = Stopwatch::new(at);
            since.pause(clock.behind());
            (0..=window.saturating_add(self.near_miss_range)).contains(&since.age(clock.now()))
        };
        let is_late = miss.is_some_and(|why| why.cause != Cause::TakeoffGuard);
        if !is_late && self.counts.revoked_at.is_some_and(is_recent) {
            return Some(Why::new(Cause::Revoked));
        }
        miss
    }

    pub(super) fn revoked(&mut self, now: Time) {
        self.change(Change::SetRevokedAt(Some(now)));
    }

    pub(super) fn forget_revoke(&mut self) {
        if self.counts.revoked_at.is_some() {
            self.change(Change::SetRevokedAt(None));
        }
    }
}
