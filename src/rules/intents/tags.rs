//! The 64 game-defined conditions that decide which actions are legal.

use crate::rules::timing::{Clock, Pause};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Result, Tags, Time};

/// Which tags are on, and when each goes or went off.
#[derive(Debug)]
pub(crate) struct TagStates {
    on: Tags,
    /// The tags that have an `off_at`: in the future if they are on, and otherwise in the past.
    dated: Tags,
    /// Those of `dated` that the game turned off, and that did not run out.
    closed: Tags,
    off_at: [Time; 64],
}

impl Default for TagStates {
    fn default() -> Self {
        Self {
            on: Tags::NONE,
            dated: Tags::NONE,
            closed: Tags::NONE,
            off_at: [0; 64],
        }
    }
}

impl TagStates {
    pub const MAX_SIZE: usize = (3 + 64) * NUMBER_SIZE;

    pub fn on(&self) -> Tags {
        self.on
    }

    pub fn any_timed(&self) -> bool {
        self.on.intersects(self.dated)
    }

    pub fn time_left(&self, tag: usize, now: Time) -> Option<Time> {
        let timed = (self.on & self.dated).contains(Tags(1 << tag));
        timed.then(|| self.off_at[tag].saturating_sub(now))
    }

    /// When the tag goes off, or last went off.
    pub fn off_at(&self, tag: usize) -> Option<Time> {
        self.dated
            .contains(Tags(1 << tag))
            .then(|| self.off_at[tag])
    }

    pub fn turn_on(&mut self, tags: Tags, until: Option<Time>) {
        self.on |= tags;
        self.closed = self.closed & !tags;
        match until {
            Some(off_at) => self.date(tags, off_at),
            None => self.dated = self.dated & !tags,
        }
    }

    pub fn turn_off(&mut self, tags: Tags, now: Time) {
        self.date(tags & self.on, now);
        self.closed |= tags & self.on;
        self.on = self.on & !tags;
    }

    fn date(&mut self, tags: Tags, off_at: Time) {
        self.dated |= tags;
        tags.indices().for_each(|tag| self.off_at[tag] = off_at);
    }

    /// Those of `tags` that have been on at or after `at`.
    pub fn on_since(&self, tags: Tags, at: Time) -> Tags {
        let dated = (tags & self.dated).indices();
        dated
            .filter(|&tag| at < self.off_at[tag])
            .fold(tags & self.on & !self.dated, |found, tag| {
                found | Tags(1 << tag)
            })
    }

    /// Those of `tags` that drop a press stamped `at`. The press that closes a menu is made in the
    /// instant in which the game turns the menu's tag off, so that instant counts too.
    pub fn dropping(&self, tags: Tags, at: Time) -> Tags {
        let closed = (tags & self.closed).indices();
        closed
            .filter(|&tag| at == self.off_at[tag])
            .fold(self.on_since(tags, at), |found, tag| found | Tags(1 << tag))
    }

    /// What a reset at `now` leaves. The press that chose "Restart" belongs to its menu, so the `dropping`
    /// tags that the reset turns off count as turned off in the first instant of the new clock.
    pub fn after_reset(&self, dropping: Tags, now: Time) -> Self {
        let mut after = Self {
            closed: self.dropping(dropping, now),
            ..Self::default()
        };
        after.start(Time::MIN);
        after
    }

    /// The clock starts at `now`.
    pub fn start(&mut self, now: Time) {
        self.date(self.closed, now);
    }

    /// The tags that go off, or went off, by themselves.
    pub fn timed(&self) -> Tags {
        self.dated & !self.closed
    }

    fn off_after(&self, tag: usize, pause: Option<Pause>, running: Tags) -> Time {
        let pause = pause
            .filter(|pause| pause.from < self.off_at[tag] && !running.contains(Tags(1 << tag)));
        self.off_at[tag].saturating_add_unsigned(pause.map_or(0, |pause| pause.after(Time::MIN)))
    }

    /// The clock has reached `now`, through a `pause` that the `running` tags ignore.
    pub fn pass(&mut self, now: Time, pause: Option<Pause>, running: Tags) {
        for tag in (self.on & self.dated).indices() {
            self.off_at[tag] = self.off_after(tag, pause, running);
            if self.off_at[tag] <= now {
                self.on = self.on & !Tags(1 << tag);
            }
        }
    }

    pub fn next_off(&self, clock: &Clock, running: Tags) -> Option<Time> {
        let timed = (self.on & self.dated).indices();
        timed
            .map(|tag| self.off_after(tag, clock.ahead(), running))
            .min()
    }

    pub fn write(&self, out: &mut Writer<impl Sink>) {
        out.put([(self.on & !self.dated).0, self.dated.0]);
        self.dated
            .indices()
            .for_each(|tag| out.time(self.off_at[tag]));
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let [on, dated] = input.take::<[u64; 2]>()?.map(Tags);
        valid(!on.intersects(dated))?;
        let mut board = Self {
            on: on | dated,
            dated,
            ..Self::default()
        };
        for tag in dated.indices() {
            board.off_at[tag] = input.time()?;
        }
        board.pass(input.now(), None, Tags::NONE);
        Ok(board)
    }

    pub fn write_closed(&self, out: &mut Writer<impl Sink>) {
        out.unsigned(self.closed.0);
    }

    pub fn read_closed(&mut self, input: &mut Reader) -> Result<()> {
        if input.version() >= 3 {
            self.closed = Tags(input.unsigned()?);
        }
        valid((self.dated & !self.on).contains(self.closed))
    }
}
