//! Everything that affects a jump's decisions, and its snapshot.

use super::filter::Filter;
use super::{Jump, JumpConfig};
use crate::coyote::{Contact, Ground};
use crate::snapshot::{ENVELOPE_SIZE, Hasher, NUMBER_SIZE, Reader, Sink, Snapshot, Writer, valid};
use crate::timing::{Clock, GameFrame, Inbox, Press};
use crate::{Load, Result, Time};

const INBOX: usize = 8;

#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct State {
    pub clock: Clock,
    pub frame: GameFrame,
    pub request: Option<Press>,
    pub released_at: Option<Time>,
    pub ground: Ground,
    pub wall: Contact,
    pub wall_side: i32,
    pub air_jumps: u32,
    pub wall_jumps: u32,
    pub blocked: bool,
    pub landing_soon: bool,
    /// The level last given to `set_button`.
    pub button: bool,
    pub filter: Filter,
    /// True is a press, false a release.
    pub inbox: Inbox<bool, INBOX>,
}

impl State {
    pub fn new(config: &JumpConfig) -> Self {
        Self {
            air_jumps: config.air_jumps,
            wall_jumps: config.wall_jumps,
            ..Self::default()
        }
    }

    /// Replaces the state, or on an error some of it. That is quicker than returning a new one.
    #[inline(always)]
    pub fn read(&mut self, input: &Reader) -> Result<()> {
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

impl Jump {
    /// Whether a snapshot would load.
    pub(crate) fn check(input: &Reader) -> Result<()> {
        State::default().read(input)
    }
}

impl Snapshot for Jump {
    const KIND: u8 = b'J';

    fn now(&self) -> Time {
        self.state.clock.now()
    }

    #[inline(always)]
    fn write(&self, out: &mut Writer<impl Sink>) {
        let state = &self.state;
        state.clock.write(out);
        state.inbox.write(out, |out, pressed| out.put(pressed));
        out.option(state.request, |out, press| press.write(out));
        out.option(
            state.released_at,
            #[inline(always)]
            |out, at| out.time(at),
        );
        state.ground.write(out);
        state.wall.write(out);
        // As signed numbers, unlimited jumps take one byte.
        out.signed(state.wall_side.into());
        out.signed((state.air_jumps as i32).into());
        out.signed((state.wall_jumps as i32).into());
        let [blocked, landing_soon, button] =
            [state.blocked, state.landing_soon, state.button].map(u8::from);
        out.put(blocked | landing_soon << 1 | button << 2);
    }

    #[inline(always)]
    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        let state = &self.state;
        if !(state.frame.is_usual(&state.clock) && state.filter == Filter::default()) {
            state.frame.write(&state.clock, out);
            state.filter.write(out);
        }
    }

    fn saved(&self, checksum: u64) {
        self.telemetry.saved(checksum);
    }

    #[inline(always)]
    fn read(&mut self, input: Reader, why: Load) -> Result<()> {
        let mut state = State::default();
        state.read(&input)?;
        self.telemetry.load(input.id(), why);
        self.state = state;
        // The snapshot may come from before the window was shortened.
        self.end_lapsed(self.now());
        Ok(())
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
