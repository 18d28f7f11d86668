//! Writes calls and endings into a ring, and begins a block when the last is long enough.

use super::codec::{Encoder, LONGEST_RUN, ONE_COPY, Token};
use super::marks::{Mark, Marks};
use super::ring::Ring;
use super::timeline::{Motion, Place, Timeline};
use super::{Call, Captured, Setup, mix};
use crate::snapshot::{CHECKSUM_SIZE, write_to};
use crate::watch::{Log, Record};
use crate::{Result, Time};

/// A ring, with its playtest's timeline if it has one.
type Target<'a> = (&'a mut Ring, Option<&'a mut Timeline>);

/// All that decides the next bytes of a ring.
#[derive(Debug)]
pub(super) struct Scribe<C> {
    /// How many more copies the ring's last byte can count. 0 unless that byte is a run.
    run_room: u8,
    /// The game has rolled back, so each call leaves a mark.
    pub has_rolled_back: bool,
    encoder: Encoder<C>,
    /// The size at which the open block ends.
    block_limit: usize,
    /// The length of the list of endings: as the telemetry has it, and at the ring's end.
    told: i64,
    written: i64,
    marks: Marks<C>,
    /// The index of the mark that the last load went back to, until the game plays on.
    rollback: Option<usize>,
    place: Place,
}

impl<C: Call> Scribe<C> {
    pub fn new() -> Result<Self> {
        Ok(Self {
            run_room: 0,
            has_rolled_back: false,
            encoder: Encoder::new(),
            block_limit: 0,
            told: 0,
            written: 0,
            marks: Marks::new()?,
            rollback: None,
            place: Place::default(),
        })
    }

    pub fn start(&mut self, rule: &impl Captured, (ring, timeline): Target) {
        // The ring takes nothing before its first block, whose settings have the offset.
        self.align(rule, Motion::Loaded, ring, timeline);
        self.begin_block(rule, ring);
    }

    /// The first step of each call.
    #[inline(always)]
    pub fn encode(&mut self, call: C, time: Option<Time>) -> Token<C> {
        if self.rollback.is_some() {
            self.play_on();
        }
        self.encoder.encode(call, time)
    }

    pub fn add_call(
        &mut self,
        rule: &impl Captured,
        (ring, timeline): Target,
        log: &mut Log,
        token: Token<C>,
        answer: u64,
    ) {
        ring.cut();
        if self.align(rule, Motion::Ran, ring, timeline) {
            self.marks.clear();
        }
        self.write_call(ring, token, answer);
        self.finish(rule, ring, log);
    }

    pub fn add_setup(
        &mut self,
        rule: &impl Captured,
        (ring, timeline): Target,
        log: &mut Log,
        setup: Setup,
    ) {
        let motion = match setup {
            Setup::Load {
                is_replay: true, ..
            } => Motion::RolledBack,
            Setup::Load { .. } => Motion::Loaded,
            _ => Motion::Ran,
        };
        if motion != Motion::RolledBack {
            self.play_on();
            ring.cut();
        }
        // The presses that a plain load has ended are of the clock before it.
        if motion == Motion::Loaded {
            self.write_records(ring, log);
        }
        let has_moved = self.align(rule, motion, ring, timeline);
        if motion == Motion::RolledBack && self.roll_back(rule, ring, log, has_moved) {
            return;
        }
        self.write_setup(ring, setup);
        self.marks.clear();
        self.finish(rule, ring, log);
    }

    /// Returns whether the block is now long enough.
    #[inline(always)]
    pub fn write_call(&mut self, ring: &mut Ring, token: Token<C>, answer: u64) -> bool {
        ring.answers = mix(ring.answers, answer);
        match token {
            Token::Copy if self.run_room > 0 => {
                self.run_room -= 1;
                ring.add_to_last(ONE_COPY);
                false
            }
            token => {
                self.write_token(ring, token);
                self.is_block_over(ring)
            }
        }
    }

    #[inline(never)]
    fn write_token(&mut self, ring: &mut Ring, token: Token<C>) {
        write_to(ring, |out| token.write(out));
        let is_run = matches!(token, Token::Copy);
        self.run_room = if is_run { LONGEST_RUN - 1 } else { 0 };
    }

    #[inline(never)]
    fn write_setup(&mut self, ring: &mut Ring, setup: Setup) {
        write_to(ring, |out| setup.write(out));
        self.run_room = 0;
    }

    #[inline(never)]
    fn write_record(&mut self, ring: &mut Ring, record: Record) {
        write_to(ring, |out| self.encoder.write_record(record, out));
        self.run_room = 0;
    }

    /// Says so if the ring's list of endings is longer or shorter than the telemetry's.
    fn write_undone(&mut self, ring: &mut Ring) {
        let count = std::mem::replace(&mut self.written, self.told) - self.told;
        if count != 0 {
            self.write_record(ring, Record::Undone(count));
        }
    }

    /// Follows the object's clock on its playtest's timeline. It returns whether that took a setup.
    #[inline(never)]
    fn align(
        &mut self,
        rule: &impl Captured,
        motion: Motion,
        ring: &mut Ring,
        on: Option<&mut Timeline>,
    ) -> bool {
        let offset = on.and_then(|on| self.place.follow(rule.now(), rule.rate(), motion, on));
        offset
            .map(|offset| self.write_setup(ring, Setup::Align { offset }))
            .is_some()
    }

    /// Goes back to the mark of the state that `rule` has just loaded, and says whether it has one.
    fn roll_back(
        &mut self,
        rule: &impl Captured,
        ring: &mut Ring,
        log: &mut Log,
        has_moved: bool,
    ) -> bool {
        self.has_rolled_back = true;
        let told = match log.records[..] {
            [] => Some(self.told),
            [Record::Undone(count)] => Some(self.told - count),
            _ => None,
        };
        // Every reset leaves the same state, so only the next call says which one this is.
        let told = told.filter(|_| !has_moved && rule.now() != Time::MIN);
        let found = told.and_then(|told| self.marks.find(rule.checksum(), told));
        (self.rollback, ring.rolled_back_to) = found.map(|(index, mark)| (index, mark.end)).unzip();
        if let Some((_, mark)) = found {
            self.told = mark.told;
            log.records.clear();
        }
        found.is_some()
    }

    /// A load that the game plays on from was no mere look at the past.
    #[inline(never)]
    fn play_on(&mut self) {
        if let Some(index) = self.rollback.take() {
            let mark = self.marks.return_to(index, &mut self.encoder);
            (self.run_room, self.written) = (mark.run_room, mark.told);
        }
    }

    fn is_block_over(&self, ring: &Ring) -> bool {
        !(1..self.block_limit).contains(&ring.open_size())
    }

    #[inline(never)]
    fn write_records(&mut self, ring: &mut Ring, log: &mut Log) {
        for record in log.records.drain(..) {
            if let Record::Undone(count) = record {
                self.told -= count;
            } else {
                self.write_undone(ring);
                self.write_record(ring, record);
                (self.told, self.written) = (self.told + 1, self.told + 1);
            }
        }
        self.write_undone(ring);
    }

    /// What follows each call and setup.
    #[inline(never)]
    pub fn finish(&mut self, rule: &impl Captured, ring: &mut Ring, log: &mut Log) {
        self.write_records(ring, log);
        if self.is_block_over(ring) {
            self.begin_block(rule, ring);
        }
        if self.has_rolled_back && ring.open_size() > 0 {
            let mark = Mark {
                checksum: rule.checksum(),
                end: ring.end(),
                run_room: self.run_room,
                told: self.told,
            };
            self.marks.add(mark, &self.encoder);
        }
    }

    #[inline(never)]
    fn begin_block(&mut self, rule: &impl Captured, ring: &mut Ring) {
        ring.next_block();
        write_to(&mut *ring, |out| out.put(rule.size() - CHECKSUM_SIZE));
        rule.write_to(&mut *ring);
        rule.list_settings(&mut |setup| self.write_setup(ring, setup));
        if let Some(offset) = self.place.offset {
            self.write_setup(ring, Setup::Align { offset });
        }
        self.write_setup(ring, Setup::Start);

        // An eviction then frees about an eighth of the ring, and the heads take a small share of it.
        let (head, capacity) = (ring.open_size(), ring.capacity());
        let body = (8 * head).max(4096).min(capacity / 8);
        self.block_limit = head + body.max(head.min(capacity / 4));
        self.encoder = Encoder::new();
        self.marks.clear();
    }
}
