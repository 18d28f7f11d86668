//! The latest 128 events, with an index that finds those of one sort without a search.

use super::events::{Kind, Origin, PastEvent};
use super::{Direction, controls::bits};
use crate::{Result, Time, memory};
use arrayvec::ArrayVec;

/// One bit for each event, by its age: bit 0 is the latest.
pub(super) type Ages = u128;
pub(super) const CAPACITY: usize = Ages::BITS as usize;
/// The entries are a slice that slides down a larger one, and moves back up at its end.
const ROOM: usize = CAPACITY + CAPACITY / 2;
/// How many directions or buttons one kind of event can be about.
const ROW: usize = u32::BITS as usize;

/// Some events: their kind, and a mask of the directions or the buttons that they are about.
/// `Release` includes the late ones. A direction is as the player meant it.
pub(super) type Sort = (Kind, u32);

/// The events of one kind about one direction or button.
#[derive(Clone, Copy, Debug)]
struct Cell {
    /// As they were just after the latest of them, which had this `count` and `time`.
    ages: Ages,
    count: u64,
    time: Time,
}

/// It has no memory until [`Self::make_room`].
#[derive(Debug, Default)]
pub(super) struct Recent {
    room: Vec<PastEvent>,
    start: usize,
    end: usize,
    /// How many events there have been.
    count: u64,
    /// A row for each kind of event, with a column for each direction or button.
    index: Vec<Cell>,
    /// The events that enter a direction other than neutral.
    pub moves: Ages,
    pub presses: Ages,
    /// The time of the latest event with another facing than the one before it.
    pub turned_at: Option<Time>,
}

impl Recent {
    pub fn make_room(&mut self) -> Result<()> {
        self.room = memory::filled(ROOM, PastEvent::default)?.into();
        self.index = memory::filled(4 * ROW, || Cell {
            ages: 0,
            count: 0,
            time: Time::MIN,
        })?
        .into();
        Ok(())
    }

    pub fn clear(&mut self) {
        (self.end, self.moves, self.presses) = (self.start, 0, 0);
        self.count += CAPACITY as u64;
        self.turned_at = None;
    }

    /// The latest first.
    pub fn entries(&self) -> &[PastEvent] {
        &self.room[self.start..self.end]
    }

    /// The entries from `time` on, the latest first.
    pub fn entries_since(&mut self, time: Time) -> impl Iterator<Item = &mut PastEvent> {
        let entries = self.room[self.start..self.end].iter_mut();
        entries.take_while(move |entry| entry.event.time >= time)
    }

    /// Forgets the entries before `time`.
    pub fn keep_since(&mut self, time: Time) {
        let kept = ArrayVec::<_, CAPACITY>::from_iter(self.entries_since(time).map(|entry| *entry));
        self.clear();
        kept.iter().rev().for_each(|&entry| self.push(entry));
    }

    pub fn push(&mut self, entry: PastEvent) {
        let latest = self.entries().first();
        if latest.is_some_and(|latest| latest.event.facing_left != entry.event.facing_left) {
            self.turned_at = Some(entry.event.time);
        }
        if self.start == 0 {
            self.room.copy_within(..self.end, ROOM - self.end);
            (self.start, self.end) = (ROOM - self.end, ROOM);
        }
        self.start -= 1;
        self.end = self.end.min(self.start + CAPACITY);
        self.room[self.start] = entry;

        let event = &entry.event;
        let (kind, member) = match event.kind {
            Kind::Leave | Kind::Enter => (event.kind, event.relative().index()),
            Kind::Press => (Kind::Press, event.button.into()),
            Kind::Release | Kind::LateRelease => (Kind::Release, event.button.into()),
        };
        self.count += 1;
        let counts = event.origin != Origin::Followed;
        if counts {
            self.index[kind as usize * ROW + member] = Cell {
                ages: self.ages_of((kind, 1 << member)) | 1,
                count: self.count,
                time: event.time,
            };
        }
        let is_move = counts && kind == Kind::Enter && event.direction != Direction::NEUTRAL;
        self.moves = self.moves << 1 | Ages::from(is_move);
        self.presses = self.presses << 1 | Ages::from(kind == Kind::Press);
    }

    /// The events that enter a direction other than neutral on the screen.
    pub fn moves_on_screen(&self) -> Ages {
        self.entries()
            .iter()
            .rfold(0, |ages, PastEvent { event, .. }| {
                let is_move = event.kind == Kind::Enter && event.direction != Direction::NEUTRAL;
                ages << 1 | Ages::from(is_move && event.origin != Origin::Turned)
            })
    }

    fn cells(&self, (kind, members): Sort) -> impl Iterator<Item = &Cell> {
        bits(members).map(move |member| &self.index[kind as usize * ROW + member])
    }

    pub fn ages_of(&self, sort: Sort) -> Ages {
        self.cells(sort)
            .fold(0, |all, cell| match self.count - cell.count {
                since if since < CAPACITY as u64 => all | cell.ages << since,
                _ => all,
            })
    }

    /// False only if there is no such event from `time` on.
    pub fn may_have(&self, sort: Sort, time: Time) -> bool {
        self.cells(sort).any(|cell| cell.time >= time)
    }
}
