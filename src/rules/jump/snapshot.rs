//! A jump's snapshot.

use super::filter::Filter;
use super::{INBOX, JumpRule};
use crate::rules::timing::{Clock, GameFrame, Press};
use crate::rules::{Contact, Ground};
use crate::snapshot::{ENVELOPE_SIZE, Hasher, NUMBER_SIZE, Reader, Sink, Snapshot, Writer, valid};
use crate::{Result, Time};

impl JumpRule {
    /// Replaces the state, or on an error some of it. That is quicker than returning a new one.
    #[inline(always)]
    pub(crate) fn read(&mut self, input: &Reader) -> Result<()> {
        let input = &mut input.clone();
        self.clock = Clock::read(input)?;
        self.inbox.read(input, |input| input.take())?;
        self.request = input.option(Press::read)?;
        self.released_at = input.option(
            #[inline(always)]
            |input| input.time(),
        )?;
        self.ground = Ground::read(input)?;
        self.wall = Contact::read(input)?;
        self.wall_side = input.signed()?;
        self.air_jumps = input.signed::<i32>()? as u32;
        self.wall_jumps = input.signed::<i32>()? as u32;
        [self.blocked, self.landing_soon, self.button] = match input.version() {
            1 => [input.take()?, input.take()?, false],
            _ => {
                let byte: u8 = input.take()?;
                valid(byte < 8)?;
                [0, 1, 2].map(|bit| byte >> bit & 1 != 0)
            }
        };
        if input.finish().is_ok() {
            (self.frame, self.filter) = (GameFrame::usual(input.now()), Filter::default());
            return Ok(());
        }
        self.read_rest(input.clone())
    }

    #[inline(never)]
    fn read_rest(&mut self, mut input: Reader) -> Result<()> {
        valid(input.version() >= 3)?;
        self.frame = GameFrame::read(&mut input)?;
        self.filter = Filter::read(&mut input)?;
        input.finish()
    }
}

impl Snapshot for JumpRule {
    const KIND: u8 = b'J';
    type Room = [u8; 128];
    const ROOM: Self::Room = [0; 128];

    fn now(&self) -> Time {
        self.clock.now()
    }

    #[inline(always)]
    fn write(&self, out: &mut Writer<impl Sink>) {
        self.clock.write(out);
        self.inbox.write(out, |out, pressed| out.put(pressed));
        out.option(self.request, |out, press| press.write(out));
        out.option(
            self.released_at,
            #[inline(always)]
            |out, at| out.time(at),
        );
        self.ground.write(out);
        self.wall.write(out);
        // As signed numbers, unlimited jumps take one byte.
        out.signed(self.wall_side.into());
        out.signed((self.air_jumps as i32).into());
        out.signed((self.wall_jumps as i32).into());
        let [blocked, landing_soon, button] =
            [self.blocked, self.landing_soon, self.button].map(u8::from);
        out.put(blocked | landing_soon << 1 | button << 2);
    }

    #[inline(always)]
    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        if !(self.frame.is_usual(&self.clock) && self.filter == Filter::default()) {
            self.frame.write(&self.clock, out);
            self.filter.write(out);
        }
    }

    fn write_config(&self, out: &mut Writer<Hasher>) {
        let config = &self.config;
        out.put([
            config.buffer_window,
            config.coyote_window,
            config.wall_window,
        ]);
        out.put([config.takeoff_guard, config.hold_limit]);
        out.put([config.velocity_linger, config.landing_margin]);
        out.put([config.air_jumps, config.wall_jumps]);
        out.put([
            config.drop_on_release,
            config.buffer_runs_in_freeze,
            config.coyote_runs_in_freeze,
        ]);
        out.put(config.debounce);
    }

    fn max_size(&self) -> usize {
        let inbox = 1 + INBOX * (NUMBER_SIZE + 1);
        let button = (1 + 2 * NUMBER_SIZE + 1) + (1 + NUMBER_SIZE);
        let contacts = Ground::MAX_SIZE + Contact::MAX_SIZE + 3 * 5 + 1;
        ENVELOPE_SIZE + inbox + button + contacts + GameFrame::MAX_SIZE + Filter::MAX_SIZE
    }
}
