//! An object's capture: how it starts and stops, and where its ring is.

use super::codec::Token;
use super::file::{self, Save};
use super::playtest::Seat;
use super::ring::{PREFIX_SIZE, Ring};
use super::scribe::Scribe;
use super::timeline::Timeline;
use super::{Call, Captured, Playtest, Setup};
use crate::error::ensure;
use crate::snapshot::write_to;
use crate::watch::{Log, MAX_LABEL_SIZE, Names};
use crate::{Error, Result, Time, memory};
use postcard::ser_flavors::Size;

pub(super) const MAX_CAPACITY: usize = 64 << 20;

/// Adds `number` to a hash of answers. It is part of the format.
pub(crate) fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Where a ring is.
#[derive(Debug)]
enum Home {
    Object(Ring),
    /// With the object's label.
    Playtest(Seat, Vec<u8>),
}

impl Home {
    #[inline(always)]
    fn with<T>(&mut self, body: impl FnOnce(&mut Ring, Option<&mut Timeline>) -> T) -> T {
        let mut shared;
        let (ring, timeline) = match self {
            Self::Object(ring) => (ring, None),
            Self::Playtest(seat, _) => {
                shared = seat.playtest.lock();
                let (ring, timeline) = shared.seat(seat.index);
                (ring, Some(timeline))
            }
        };
        body(ring, timeline)
    }

    #[inline(never)]
    fn add_call<C: Call>(
        &mut self,
        scribe: &mut Scribe<C>,
        rule: &impl Captured,
        log: &mut Log,
        token: Token<C>,
        answer: u64,
    ) {
        self.with(|ring, timeline| scribe.add_call(rule, (ring, timeline), log, token, answer));
    }
}

type Running<C> = (Scribe<C>, Home);

/// An object's capture, if one is running.
#[derive(Debug)]
pub(crate) struct Recorder<C>(Option<Box<[Running<C>; 1]>>);

impl<C> Default for Recorder<C> {
    fn default() -> Self {
        Self(None)
    }
}

impl<C: Call> Recorder<C> {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn stop(&mut self, log: &mut Log) {
        if let Some([(_, Home::Playtest(seat, _))]) = self.0.as_deref_mut() {
            seat.is_destroyed = false;
        }
        (self.0, log.records) = (None, Vec::new());
    }

    /// With a playtest comes the object's label there.
    pub fn start<R: Captured>(
        &mut self,
        (rule, names, log): (&R, &Names, &mut Log),
        capacity: usize,
        playtest: Option<(&Playtest, &[u8])>,
    ) -> Result<()> {
        let too_large = Error::Limit("capacity is above 64 MiB");
        ensure(capacity <= MAX_CAPACITY, too_large)?;
        let mut head_size = PREFIX_SIZE + rule.size();
        rule.list_settings(&mut |setup| {
            head_size += write_to(Size::default(), |out| setup.write(out))
        });
        let cause = "capacity is below twice what the settings and the state take";
        ensure(capacity / 2 >= head_size, Error::Argument(cause))?;
        let label = playtest.map_or(&[][..], |it| it.1);
        let too_long = Error::Limit("label is longer than 255 bytes");
        ensure(label.len() <= MAX_LABEL_SIZE, too_long)?;
        str::from_utf8(label).map_err(|_| Error::Argument("label is not UTF-8"))?;

        let scribe = Scribe::new()?;
        let (ring, records) = (
            Ring::new(capacity, file::head(R::KIND, label, names)?)?,
            Log::room()?,
        );
        let home = match playtest {
            Some((playtest, _)) => Home::Playtest(playtest.join(ring)?, memory::copied(label)?),
            None => Home::Object(ring),
        };
        let mut running = memory::boxed((scribe, home))?;
        let [(scribe, home)] = &mut *running;
        home.with(|ring, timeline| scribe.start(rule, (ring, timeline)));
        self.stop(log);
        (self.0, log.records) = (Some(running), records);
        Ok(())
    }

    /// The object's names have changed.
    pub fn rename<R: Captured>(&mut self, names: &Names) -> Result<()> {
        if let Some([(_, home)]) = self.0.as_deref_mut() {
            let label = match home {
                Home::Object(_) => &[][..],
                Home::Playtest(_, label) => label,
            };
            let head = file::head(R::KIND, label, names)?;
            home.with(|ring, _| ring.head = head);
        }
        Ok(())
    }

    pub fn save<T, E: From<Error>>(&self, then: impl FnOnce(Save) -> Result<T, E>) -> Result<T, E> {
        let stopped = Error::Argument("no capture is running; call start_capture first");
        let ring = match self.0.as_deref().ok_or(stopped)? {
            [(_, Home::Object(ring))] => ring,
            [(_, Home::Playtest(seat, _))] => return seat.playtest.save(then),
        };
        let cause = "the settings and the state have outgrown the capacity given to start_capture";
        ensure(ring.open_size() > 0, Error::Limit(cause))?;
        then(Save::new(&|out| ring.write_part(false, out))?)
    }

    /// Keeps a call that `rule` has just answered, and the endings in `log`. `time` is its `now` or
    /// its stamp.
    #[inline(always)]
    pub fn record_call(
        &mut self,
        rule: &impl Captured,
        log: &mut Log,
        call: C,
        time: Option<Time>,
        answer: u64,
    ) {
        let Some([(scribe, home)]) = self.0.as_deref_mut() else {
            return;
        };
        let token = scribe.encode(call, time);
        match home {
            Home::Object(ring) if !scribe.has_rolled_back => {
                if scribe.write_call(ring, token, answer) || !log.records.is_empty() {
                    scribe.finish(rule, ring, log);
                }
            }
            _ => home.add_call(scribe, rule, log, token, answer),
        }
    }

    #[inline(never)]
    pub fn record_setup(&mut self, rule: &impl Captured, log: &mut Log, setup: Setup) {
        let Some([(scribe, home)]) = self.0.as_deref_mut() else {
            return;
        };
        home.with(|ring, timeline| scribe.add_setup(rule, (ring, timeline), log, setup));
    }
}
