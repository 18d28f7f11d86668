//! Holds the captures of several objects and the game's notes, and outlives the objects.

use super::file::{self, Save};
use super::recorder::MAX_CAPACITY;
use super::ring::Ring;
use super::timeline::Timeline;
use crate::error::ensure;
use crate::settings::{Ranges, settings};
use crate::watch::MAX_LABEL_SIZE;
use crate::{Error, Result, memory};
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
// The standard one aborts without memory.
use triomphe::Arc;

pub(crate) const MAX_NOTE_SIZE: usize = 1024;

settings! {
    /// The settings of a [`Playtest`]. `capacity` and the room of the live objects come to at most
    /// 64 MiB.
    pub struct PlaytestConfig as fgv_playtest_config with flags {
        /// The bytes that each object takes when it joins. The default holds 40 minutes of hard play.
        pub object_capacity: u32 = 524288, min 256, max 33554432;
        /// The most bytes for the notes and the captures of destroyed objects. The oldest go first.
        pub capacity: u32 = 8388608, min 256, max 33554432;
    }
}

const TOO_LARGE: Error =
    Error::Limit("config.capacity and the live objects' object_capacity come to over 64 MiB");

#[derive(Debug)]
pub(super) struct Shared {
    config: PlaytestConfig,
    pub timeline: Timeline,
    /// By seat.
    live: Vec<Option<Ring>>,
    /// The notes and the ended captures as a file holds them, oldest first, and their size.
    past: VecDeque<Vec<u8>>,
    past_size: usize,
}

/// The captures of a whole run of the game, with its notes, for one `.fgvc` file.
///
/// ```
/// use forgive::{Jump, JumpConfig, Playtest, PlaytestConfig, Review};
///
/// let playtest = Playtest::new(PlaytestConfig::default())?;
/// for life in 0..3 {
///     let mut jump = Jump::new(JumpConfig::new(60))?;
///     jump.join_playtest(&playtest, "player")?;
///     jump.set_grounded(true, life * 100)?;
///     playtest.note("died")?;
/// }
/// let review = Review::read(&playtest.save_capture()?)?;
/// assert_eq!((review.captures.len(), review.notes.len()), (3, 3));
/// # Ok::<(), forgive::Error>(())
/// ```
///
/// A clone is the same playtest, and any thread may use it.
#[derive(Clone, Debug)]
pub struct Playtest(Arc<Mutex<Shared>>);

impl Shared {
    pub fn seat(&mut self, seat: usize) -> (&mut Ring, &mut Timeline) {
        let ring = self.live[seat].as_mut().expect("a seat has its ring");
        (ring, &mut self.timeline)
    }

    fn check_room(&self, more: u32) -> Result<()> {
        let live: usize = self.live.iter().flatten().map(Ring::capacity).sum();
        ensure(live + more as usize <= MAX_CAPACITY, TOO_LARGE)
    }

    fn keep(&mut self, entry: Vec<u8>) -> Result<()> {
        self.past.try_reserve(1).map_err(|_| Error::Memory)?;
        self.past_size += entry.len();
        self.past.push_back(entry);
        self.trim();
        Ok(())
    }

    /// The latest entry stays, however large it is.
    fn trim(&mut self) {
        while self.past_size > self.config.capacity as usize && self.past.len() > 1 {
            self.past_size -= self.past.pop_front().map_or(0, |entry| entry.len());
        }
    }
}

impl Playtest {
    /// A playtest with no objects and no notes.
    pub fn new(config: PlaytestConfig) -> Result<Self> {
        config.check_ranges()?;
        let shared = Mutex::new(Shared {
            config,
            timeline: Timeline::default(),
            live: Vec::new(),
            past: VecDeque::new(),
            past_size: 0,
        });
        Arc::try_new(shared).map(Self).map_err(|_| Error::Memory)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The settings in force.
    pub fn config(&self) -> PlaytestConfig {
        self.lock().config
    }

    /// The objects that have joined keep the room that they have.
    pub fn configure(&self, config: PlaytestConfig) -> Result<()> {
        config.check_ranges()?;
        let mut shared = self.lock();
        shared.check_room(config.capacity)?;
        shared.config = config;
        shared.trim();
        Ok(())
    }

    /// Adds up to 1,024 bytes of text at the time of the objects' latest call.
    pub fn note(&self, text: &str) -> Result<()> {
        self.add(None, text.as_bytes())
    }

    /// Adds a press of `action` that reached no object, with a sentence that says what took it.
    pub fn note_press(&self, action: &str, text: &str) -> Result<()> {
        self.add(Some(action.as_bytes()), text.as_bytes())
    }

    pub(crate) fn add(&self, action: Option<&[u8]>, text: &[u8]) -> Result<()> {
        let too_long = Error::Limit("text is longer than 1024 bytes");
        ensure(text.len() <= MAX_NOTE_SIZE, too_long)?;
        let too_long = Error::Limit("action is longer than 255 bytes");
        ensure(action.map_or(0, <[u8]>::len) <= MAX_LABEL_SIZE, too_long)?;
        str::from_utf8(text).map_err(|_| Error::Argument("text is not UTF-8"))?;
        str::from_utf8(action.unwrap_or_default())
            .map_err(|_| Error::Argument("action is not UTF-8"))?;
        let mut shared = self.lock();
        let entry = file::note(shared.timeline.present, action, text)?;
        shared.keep(entry)
    }

    /// The bytes of a whole `.fgvc` file, for [`Review`](crate::Review) and the `forgive` command.
    /// Capturing goes on.
    pub fn save_capture(&self) -> Result<Vec<u8>> {
        self.save(|file| file.to_vec())
    }

    pub(crate) fn save<T, E: From<Error>>(
        &self,
        then: impl FnOnce(Save) -> Result<T, E>,
    ) -> Result<T, E> {
        let shared = self.lock();
        then(Save::new(&|out| {
            shared.past.iter().for_each(|entry| out(entry));
            shared
                .live
                .iter()
                .flatten()
                .for_each(|ring| ring.write_part(false, out));
        })?)
    }

    pub(super) fn join(&self, ring: Ring) -> Result<Seat> {
        let mut shared = self.lock();
        shared.check_room(shared.config.capacity + ring.capacity() as u32)?;
        let (count, free) = (
            shared.live.len(),
            shared.live.iter().position(Option::is_none),
        );
        memory::make_room(&mut shared.live, count + 1)?;
        match free {
            Some(free) => shared.live[free] = Some(ring),
            None => shared.live.push(Some(ring)),
        }
        Ok(Seat {
            playtest: self.clone(),
            index: free.unwrap_or(count),
            is_destroyed: true,
        })
    }
}

/// An object's place in a playtest. When it is dropped, the playtest keeps the capture.
#[derive(Debug)]
pub(super) struct Seat {
    pub playtest: Playtest,
    pub index: usize,
    /// Whether the object goes with it.
    pub is_destroyed: bool,
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut shared = self.playtest.lock();
        let ring = shared.live[self.index].take().expect("a seat has its ring");
        // Without the memory for it, the capture is lost and the game goes on.
        _ = file::gather(&|out| ring.write_part(self.is_destroyed, out))
            .and_then(|it| shared.keep(it));
    }
}
