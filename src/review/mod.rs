//! Reads a capture afterwards: what became of each press, and what other windows would have done.
//!
//! `check` replays every block and compares its answers with the game's. `survivors` takes out the
//! calls that a rollback undid. `findings` runs the rest, for the spans in which each condition held,
//! and `endings` lists the presses as the file has them. `trials` replays one press at a time, with
//! one window changed.
//!
//! Elapsed time counts from the start of the capture or of its playtest, and goes on when the game's
//! clock starts again.

mod cancels;
mod check;
mod dump;
mod elapsed;
mod endings;
mod findings;
mod lives;
mod move_set;
mod objects;
mod records;
mod snapshots;
mod spans;
mod survivors;
mod trials;

pub use dump::dump;
pub use move_set::{Finding, check_moves};
pub use records::{
    CancelId, CapturedPress, Condition, Fate, Note, ObjectKind, Span, Trial, Window,
};

use crate::capture::{File, MAX_FILE_SIZE, Part};
use crate::error::ensure;
use crate::watch::{Names, Sentence};
use crate::{Action, Error, Result, Time, Why};
use findings::Findings;
use objects::for_kind;
use std::fmt;

/// All that a `.fgvc` file holds. [`Playtest`](crate::Playtest) has an example.
#[derive(Debug)]
#[non_exhaustive]
pub struct Review {
    /// One for each object, in the order of their starts.
    pub captures: Vec<Capture>,
    /// The oldest first.
    pub notes: Vec<Note>,
}

impl Review {
    /// Checks the file, and finds what became of its presses.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (file, mut room) = (File::open(bytes)?, findings::MAX_RECORDS);
        // What a file says of itself is counted before anything is replayed.
        let mut surveys = Vec::new();
        for part in &file.parts {
            surveys.push(for_kind!(
                ObjectKind::of(part.kind)?,
                check::survey(part, &mut room)
            )?);
        }
        let (mut captures, mut room) = (Vec::new(), findings::MAX_RECORDS);
        for (part, has_rollbacks) in file.parts.into_iter().zip(surveys) {
            captures.push(Capture::new(part, has_rollbacks, &mut room)?);
        }
        captures.sort_by(|one, other| one.start_in_seconds().total_cmp(&other.start_in_seconds()));
        let note = |(microseconds, action, text): (Time, Option<&str>, &str)| Note {
            microseconds: microseconds.max(0),
            action: action.map(String::from),
            text: text.into(),
        };
        let notes = file.notes.into_iter().map(note).collect();
        Ok(Self { captures, notes })
    }
}

/// The capture of one object, with all that became of its presses.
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
/// assert_eq!(sentence, "The press expired 2 ticks before a jump was possible.");
/// # Ok::<(), forgive::Error>(())
/// ```
pub struct Capture {
    kind: ObjectKind,
    label: String,
    is_destroyed: bool,
    is_rejudged: bool,
    has_diverged: bool,
    names: Names,
    /// As one stream of tokens.
    survivors: Vec<u8>,
    findings: Findings,
}

impl Capture {
    /// The most bytes that a file can have.
    pub const MAX_SIZE: usize = MAX_FILE_SIZE;

    /// [`Review::read`] for a file of one object.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut all = Review::read(bytes)?.captures;
        let cause = "capture does not hold exactly one object; read it with Review::read";
        ensure(all.len() == 1, Error::Argument(cause)).map(|()| all.remove(0))
    }

    /// `room` is how many more presses and spans the file may have.
    fn new(part: Part, has_rollbacks: bool, room: &mut usize) -> Result<Self> {
        let kind = ObjectKind::of(part.kind)?;
        let (survivors, findings, has_diverged) =
            for_kind!(kind, check::run(&part, has_rollbacks, room))?;
        Ok(Self {
            kind,
            label: part.label.into(),
            is_destroyed: part.is_destroyed,
            is_rejudged: part.is_old(),
            has_diverged,
            names: part.names,
            survivors,
            findings,
        })
    }

    /// What the game called it in its playtest. It is empty for an object that was in none.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether the capture ends because its object was destroyed.
    pub fn is_destroyed(&self) -> bool {
        self.is_destroyed
    }

    /// Whether today's rules answer its calls otherwise than the game's did. The presses still ended
    /// as it says, but the spans, the near misses of patterns and the trials come from today's rules.
    pub fn has_diverged(&self) -> bool {
        self.has_diverged
    }

    /// What was captured.
    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    /// Whether 0.2.0 made it, which kept no endings. Today's rules then judged its calls, so a press may have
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

    /// The elapsed time at its first call. It is 0 for an object that was in no playtest.
    pub fn start(&self) -> Time {
        self.findings.start
    }

    fn start_in_seconds(&self) -> f64 {
        self.start() as f64 / self.units_per_second() as f64
    }

    /// The time from its first call to its last.
    pub fn duration(&self) -> Time {
        self.findings.end - self.findings.start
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

    /// Tries each request that was used or lost under each of the `changes` that concerns it, and
    /// shows `each` the result.
    ///
    /// Each trial starts from the state just before its press, because a game with another window
    /// goes another way from that window's first effect on.
    pub fn what_if(&self, changes: &[(Window, Time)], mut each: impl FnMut(Trial)) -> Result<()> {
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
