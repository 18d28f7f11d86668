//! Causes and captures. Times are ticks, and every window is 6 unless a test says otherwise.

mod agreement;
mod bad_files;
mod captures;
mod coyote;
mod driver;
mod format;
mod intents;
mod jump;
mod losses;
mod playtests;
mod properties;
mod review;
mod rollbacks;
mod scripts;
mod sentences;
#[allow(dead_code)]
#[path = "../rules/support.rs"]
mod support;
mod unmatched;
mod unwatched;

use forgive::{Cause, Why};

/// The cause and `by`, which is all that most explanations have.
fn brief(why: Option<Why>) -> Option<(Cause, i64)> {
    why.map(|why| (why.cause, why.by))
}
