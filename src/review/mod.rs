//! Reads a capture afterwards: what became of each press, and what other windows would have done.
//!
//! `check` replays every block and compares its answers with the game's. `survivors` takes out the
//! calls that a rollback undid. `findings` runs the rest, to list each press and the spans in which
//! each condition held. `trials` replays one press at a time, with one window changed.
//!
//! Elapsed time counts from the start of the capture, and goes on when the game's clock starts again.

mod cancels;
mod check;
mod dump;
mod findings;
mod move_set;
mod objects;
mod presses;
mod records;
mod snapshots;
mod spans;
mod survivors;
mod trials;

pub use dump::dump;
pub use move_set::{Finding, check_moves};
pub use records::{CancelId, CapturedPress, Condition, Fate, ObjectKind, Span, Window};

use crate::capture::{File, MAX_FILE_SIZE};
use crate::watch::{Names, Sentence};
use crate::{Action, Result, Time, Why};
use findings::Findings;
use objects::for_kind;
use std::fmt;

/// A `.fgvc` file that has been replayed, with all that became of its presses.
///
/// ```
/// use forgive::{Capture, Fate, Jump, JumpConfig};
///
/// let mut jump = Jump::new(JumpConfig::new(60))?;
/// jump.start_capture(64 * 1024)?;
/// jump.request(10);
/// for tick in 10..20 {
///     jump.set_grounded(tick >= 18, tick)?;
///     jump.try_consume(tick)?;
/// }
///
/// let capture = Capture::read(&jump.save_capture()?)?;
/// let Fate::Lost(why) = capture.presses()[0].fate else { panic!("the landing came too late") };
/// let sentence = capture.describe(why).to_string();
/// assert_eq!(sentence, "The press ran out 2 ticks before its chance.");
/// # Ok::<(), forgive::Error>(())
/// ```
pub struct Capture {
    kind: ObjectKind,
    is_rejudged: bool,
    names: Names,
    /// As one stream of tokens.
    survivors: Vec<u8>,
    findings: Findings,
}

impl Capture {
    /// The most bytes that a capture can have.
    pub const MAX_SIZE: usize = MAX_FILE_SIZE;

    /// Checks the file, replays it and judges its presses. A replay that answers otherwise than the
    /// game's run did is an [`Error::Diverged`](crate::Error::Diverged), unless the file is
    /// [from an older release](Self::is_rejudged).
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let file = File::open(bytes)?;
        let kind = ObjectKind::of(file.kind)?;
        let survivors = for_kind!(kind, check::run(&file))?;
        Ok(Self {
            kind,
            is_rejudged: file.is_old(),
            names: file.names,
            findings: for_kind!(kind, findings::find(&survivors))?,
            survivors,
        })
    }

    /// What was captured.
    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    /// Whether an older release made it. Today's rules then judged its calls, so a press may have
    /// ended otherwise in the game.
    pub fn is_rejudged(&self) -> bool {
        self.is_rejudged
    }

    /// The rate of its clock, at the end of the capture.
    pub fn units_per_second(&self) -> Time {
        self.findings.units_per_second
    }

    /// Its `near_miss_range`, at the end of the capture.
    pub fn near_miss_range(&self) -> Time {
        self.findings.near_miss_range
    }

    /// Each of its windows, with the value that it had at the end of the capture.
    pub fn windows(&self) -> &[(Window, Time)] {
        &self.findings.windows
    }

    /// The elapsed time at its last call.
    pub fn duration(&self) -> Time {
        self.findings.duration
    }

    /// The presses in the order in which they came, among them the patterns that nearly came out.
    pub fn presses(&self) -> &[CapturedPress] {
        &self.findings.presses
    }

    /// When each condition held, in the order of their ends.
    pub fn spans(&self) -> &[Span] {
        &self.findings.spans
    }

    /// The name that the game gave to an action. Pass it through [`printable`](crate::printable)
    /// before it goes to a terminal.
    pub fn action_name(&self, action: Action) -> Option<&str> {
        self.names.actions.get(action.0)
    }

    /// The name that the game gave to a tag.
    pub fn tag_name(&self, bit: u32) -> Option<&str> {
        self.names.tags.get(bit.try_into().ok()?)
    }

    /// An explanation as an English sentence, with the capture's clock and names.
    pub fn describe(&self, why: Why) -> impl fmt::Display {
        Sentence {
            why,
            units_per_second: self.units_per_second(),
            names: &self.names,
        }
    }

    /// Tries each press that was used or lost under each of the `changes` that concerns its action.
    /// `each` gets the press, the index of the change, and whether the press would have been used,
    /// in the sense of [`Window::has_served`].
    ///
    /// Each trial starts from the state just before its press, because a game with another window
    /// goes another way from that window's first effect on.
    pub fn what_if(
        &self,
        changes: &[(Window, Time)],
        mut each: impl FnMut(&CapturedPress, usize, bool),
    ) -> Result<()> {
        for_kind!(self.kind, trials::run(self, changes, &mut each))
    }
}

impl fmt::Debug for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Capture")
            .field("kind", &self.kind)
            .field("presses", &self.presses().len())
            .finish_non_exhaustive()
    }
}
