//! Raw input: the buffer's side of its pattern reader.

use super::{ActionConfig, Call, Intents, Payload, Sample};
use crate::capture::{Captured, Packed, Setup};
use crate::patterns::{Binding, Owner, PatternReader, Request};
use crate::snapshot::Snapshot;
use crate::timing::check_same_rate;
use crate::{Action, ControlsConfig, Direction, InputSample, Result, Tags, Time, Why, memory};
use std::ops::{Deref, DerefMut};

/// The reader, on the heap so that lending it moves only a pointer. It is empty while it is lent.
#[derive(Debug, Default)]
pub(super) struct Lendable(Box<[PatternReader]>);

impl Lendable {
    pub fn new(units_per_second: Time) -> Result<Self> {
        memory::filled(1, || PatternReader::new(units_per_second)).map(Self)
    }
}

impl Deref for Lendable {
    type Target = PatternReader;

    #[inline]
    fn deref(&self) -> &PatternReader {
        &self.0[0]
    }
}

impl DerefMut for Lendable {
    #[inline]
    fn deref_mut(&mut self) -> &mut PatternReader {
        &mut self.0[0]
    }
}

impl Intents {
    /// How samples are read, and the times of the patterns that have none of their own.
    pub fn controls(&self) -> ControlsConfig {
        self.reader.config()
    }

    /// Sets [`controls`](Self::controls), also for the patterns that are bound already. Like
    /// [`bind`](Self::bind), it forgets the input so far.
    pub fn set_controls(&mut self, config: ControlsConfig) -> Result<()> {
        check_same_rate(config.units_per_second, self.config.units_per_second)?;
        self.set_controls_at_any_rate(config)
    }

    pub(super) fn set_controls_at_any_rate(&mut self, config: ControlsConfig) -> Result<()> {
        self.with_reader(|reader, this| reader.configure(config, this.now(), this))?;
        self.capture_setup(Setup::SetControls {
            settings: Packed::new(config).bytes(),
        });
        Ok(())
    }

    /// Gives a name to a mask of one button or several, for later patterns. A name is a letter, and
    /// then letters, digits and `_`, in either case. Naming again replaces the buttons.
    pub fn name_buttons(&mut self, name: &str, buttons: u32) -> Result<()> {
        self.name_buttons_as_bytes(name.as_bytes(), buttons)
    }

    pub(crate) fn name_buttons_as_bytes(&mut self, name: &[u8], buttons: u32) -> Result<()> {
        self.reader.name_buttons(name, buttons)
    }

    /// Adds a pattern to an action, and defines the action with the defaults if it is new. It
    /// forgets the input so far, and releases the actions that patterns hold. A mistake in the text
    /// is an [`Error::Pattern`](crate::Error::Pattern).
    ///
    /// ```
    /// use forgive::{Action, InputSample, Intents, IntentsConfig};
    ///
    /// let (fireball, punch) = (Action(0), 1 << 0);
    /// let mut intents = Intents::new(IntentsConfig::new(60))?;
    /// intents.name_buttons("P", punch)?;
    /// intents.bind(fireball, "236P")?;
    ///
    /// let (down, forward) = (InputSample::KEY_DOWN, InputSample::KEY_RIGHT);
    /// for (tick, down) in (0..).zip([0, down, down | forward, forward | punch]) {
    ///     intents.feed(&InputSample { down, ..InputSample::default() }, tick)?;
    /// }
    /// assert!(intents.try_consume(fireball, 3)?.is_some());
    /// # Ok::<(), forgive::Error>(())
    /// ```
    pub fn bind(&mut self, action: Action, pattern: &str) -> Result<()> {
        self.bind_as_bytes(action, pattern.as_bytes())
    }

    pub(crate) fn bind_as_bytes(&mut self, action: Action, pattern: &[u8]) -> Result<()> {
        let rate = self.config.units_per_second;
        let binding = self.reader.prepare(action, pattern, rate)?;
        self.add_binding(action, binding)
    }

    pub(super) fn add_binding(&mut self, action: Action, binding: Binding) -> Result<()> {
        let source = memory::copied(binding.source())?;
        if self.rules.check(action).is_err() {
            self.define(action, ActionConfig::new(self.config.units_per_second))?;
        }
        self.with_reader(|reader, this| reader.bind(binding, this.now(), this));
        self.capture_setup(Setup::Bind {
            action: action.0,
            source: &source,
        });
        Ok(())
    }

    /// Removes all of an action's patterns. Like [`bind`](Self::bind), it forgets the input so far.
    pub fn unbind(&mut self, action: Action) -> Result<()> {
        self.rules.check(action)?;
        self.with_reader(|reader, this| reader.unbind(action, this.now(), this));
        self.capture_setup(Setup::Unbind { action: action.0 });
        Ok(())
    }

    /// Moves the clock, reads one sample, and makes the requests and releases that follow from it.
    /// One `now` may have several samples. It returns the sample's cleaned direction.
    #[inline(always)]
    pub fn feed(&mut self, sample: &InputSample, now: Time) -> Result<Direction> {
        self.advance(now)?;
        if !self.reader.feed_quietly(sample, now) {
            self.feed_reader(sample, now);
        }
        let direction = self.reader.direction();
        self.capture_answer(|| (Call::feed(sample, now), direction.numpad().into()), now);
        Ok(direction)
    }

    #[inline(never)]
    fn feed_reader(&mut self, sample: &InputSample, now: Time) {
        self.with_reader(|reader, this| reader.feed(sample, now, this));
    }

    /// Why one of an action's patterns did or did not come out, at the latest event that could be
    /// its last step. `index` counts the action's patterns from 0, in the order of binding. `None`
    /// if there is no such event in memory.
    pub fn explain_pattern(&self, action: Action, index: usize) -> Result<Option<Why>> {
        self.rules.check(action)?;
        self.reader
            .explain(action, index, self.config.near_miss_range, self)
    }

    /// Lends the reader and the rest of the buffer apart, so that the one can call the other.
    #[inline]
    pub(super) fn with_reader<T>(
        &mut self,
        work: impl FnOnce(&mut PatternReader, &mut Self) -> T,
    ) -> T {
        let mut reader = std::mem::take(&mut self.reader);
        let result = work(&mut reader, self);
        self.reader = reader;
        result
    }

    /// The earliest stamp from `at` on with which a request for `action` has not expired.
    fn still_alive(&self, action: Action, at: Time) -> Time {
        at.max(self.now().saturating_sub(self.rules.of(action).window))
    }
}

impl Owner for Intents {
    #[inline]
    fn dropped_by(&self, action: Action) -> Tags {
        self.rules.of(action).dropped_by
    }

    #[inline]
    fn dropping_since(&self, since: Time) -> Tags {
        self.state.tags.dropping(self.rules.dropping, since)
    }

    fn priority(&self, action: Action) -> i32 {
        self.rules.of(action).priority
    }

    fn request(&mut self, request: Request) {
        let read = Payload {
            target: request.buttons.into(),
            value: request.held_for as f32,
            direction: [
                request.direction.x() as f32,
                request.direction.y() as f32,
                0.0,
            ],
        };
        let takes_aim = self.rules.of(request.action).sample == Sample::AimAtPress;
        let payload = if takes_aim { self.state.aim } else { read };
        // An earlier release of the action was another button's, so it does not count for this.
        let stamp = self.still_alive(request.action, request.stamp.min(self.now()));
        self.admit(request.action, payload, stamp, None);
    }

    fn release(&mut self, action: Action, at: Time) {
        self.apply(self.still_alive(action, at), (action, None));
    }
}
