//! The calls that give moves their cancels, and how a capture keeps those.

use super::Intents;
use crate::capture::Setup;
use crate::error::{DAMAGED, ensure};
use crate::input::IdSet;
use crate::rules::intents::Definitions;
use crate::snapshot::{NUMBER_SIZE, write_to};
use crate::{Action, Cancel, Result, Tags};
use postcard::ser_flavors::Slice;

/// The most bytes of one span, with a mask of the actions that it leads into.
const SPAN_SIZE: usize = 1 + 7 * NUMBER_SIZE;

/// Shows `each` the setup that gives the move `from` one span.
pub(super) fn setup_of(from: u8, (cancel, into): (Cancel, IdSet), each: impl FnOnce(Setup)) {
    let mut bytes = [0; SPAN_SIZE];
    let span = write_to(Slice::new(&mut bytes), |out| {
        out.put((cancel.start, cancel.end, cancel.needs.0, into.0));
    });
    each(Setup::AddCancels { from, span });
}

/// Reads the `span` of a `Setup::AddCancels`.
pub(crate) fn read_span(span: &[u8]) -> Result<(Cancel, IdSet)> {
    let (start, end, needs, into) = postcard::from_bytes(span).map_err(|_| DAMAGED)?;
    let cancel = Cancel {
        start,
        end,
        needs: Tags(needs),
    };
    // Its move may have become shorter since it was added.
    ensure(start >= 0 && end.is_none_or(|end| start < end), DAMAGED)?;
    Ok((cancel, IdSet(into)))
}

impl Definitions {
    /// Takes a capture's `Setup::AddCancels`.
    pub(crate) fn replay_cancels(&mut self, from: u8, span: &[u8]) -> Result<()> {
        let (cancel, mut into) = read_span(span)?;
        into.try_for_each(|id| self.add_cancel([from, id].map(Action), cancel))
    }
}

impl Intents {
    /// Lets the move `from` be cancelled into the action `into`. Both must be defined, and `from`
    /// with its length. A move can have 1024 cancels, and several into one action.
    ///
    /// ```
    /// use forgive::{Action, ActionConfig, Cancel, Intents, IntentsConfig};
    ///
    /// let (slash, roll) = (Action(0), Action(1));
    /// let mut intents = Intents::new(IntentsConfig::new(60))?;
    /// let mut rules = ActionConfig::new(60);
    /// rules.length = 24;
    /// intents.define(slash, rules)?;
    /// intents.define(roll, rules)?;
    /// intents.add_cancel(slash, roll, Cancel { start: 8, ..Cancel::default() })?;
    ///
    /// intents.request(slash, None, 0)?;
    /// intents.try_consume_next(0)?;
    /// intents.request(roll, None, 5)?;
    /// assert!(intents.try_consume(roll, 7)?.is_none());
    /// assert!(intents.try_consume(roll, 8)?.is_some());
    /// # Ok::<(), forgive::Error>(())
    /// ```
    pub fn add_cancel(&mut self, from: Action, into: Action, cancel: Cancel) -> Result<()> {
        cancel.check(self.action_config(from)?.length)?;
        (self.rule.buffer.defined).add_cancel([from, into], cancel)?;
        let span = (cancel, IdSet::from_iter([into.0]));
        setup_of(from.0, span, |setup| self.capture_setup(setup));
        Ok(())
    }

    /// Removes all the cancels of the move `from`.
    pub fn remove_cancels(&mut self, from: Action) -> Result<()> {
        self.check(from)?;
        self.rule.buffer.defined.cancels.remove(from.0);
        self.capture_setup(Setup::RemoveCancels { from: from.0 });
        Ok(())
    }

    /// The cancels of the move `from`, by the action that each leads into.
    pub fn cancels(&self, from: Action) -> impl Iterator<Item = (Action, Cancel)> + Clone {
        let all = self.rule.buffer.defined.cancels_of(from).all();
        all.map(|(link, cancel)| (link.into, cancel))
    }
}
