//! Events in a snapshot. Each is written as what differs from a *guess*, which follows from the
//! events before it, since a server sends them to its player on every frame.

use super::Direction;
use super::controls::{AXES, BUTTON_COUNT, bits};
use super::events::{Event, Kind, Origin, PastEvent};
use crate::snapshot::{Reader, Sink, Writer, valid};
use crate::{Result, Time};

/// Beside the direction's digit.
const FACING_LEFT: u64 = 1 << 4;
const ORIGINS: [Origin; 4] = [
    Origin::Moved,
    Origin::Returned,
    Origin::Turned,
    Origin::Followed,
];

/// An event as numbers: its time, code, direction, other buttons, `spent`, winner, `holds_won` and
/// sample.
type Fields = [u64; 8];

/// An event's kind and button as one number, which grows through a sample.
pub(super) fn code_of(kind: Kind, button: u8) -> u8 {
    match kind {
        Kind::Leave | Kind::Enter => kind as u8,
        _ => 2 + (kind as u8 - 2) * BUTTON_COUNT as u8 + button,
    }
}

pub(super) fn from_code(code: u64) -> Result<(Kind, u8)> {
    let count = BUTTON_COUNT as u64;
    valid(code < 2 + 3 * count)?;
    Ok(match code.checked_sub(2) {
        Some(code) => (
            [Kind::Release, Kind::Press, Kind::LateRelease][(code / count) as usize],
            (code % count) as u8,
        ),
        None => ([Kind::Leave, Kind::Enter][code as usize], 0),
    })
}

fn own_bit(kind: Kind, button: u8) -> u64 {
    u64::from(kind >= Kind::Release) << button
}

fn fields(event: &Event) -> Fields {
    [
        event.time as u64,
        code_of(event.kind, event.button).into(),
        u64::from(event.direction.numpad()) | (u64::from(event.facing_left) * FACING_LEFT),
        u64::from(event.down) ^ own_bit(event.kind, event.button),
        event.spent.into(),
        event.winner.map_or(0, |index| 1 + u64::from(index)),
        event.holds_won,
        u64::from(event.sample) << 2 | event.origin as u64,
    ]
}

fn from_fields(
    [
        time,
        code,
        direction,
        down,
        spent,
        winner,
        holds_won,
        sample,
    ]: Fields,
) -> Result<Event> {
    let (kind, button) = from_code(code)?;
    valid(
        direction < 32 && down >> 32 == 0 && spent >> 16 == 0 && winner <= 256 && sample >> 18 == 0,
    )?;
    Ok(Event {
        time: time as Time,
        sample: (sample >> 2) as u16,
        origin: ORIGINS[sample as usize & 3],
        kind,
        button,
        direction: Direction::checked((direction & !FACING_LEFT) as u8)?,
        facing_left: direction & FACING_LEFT != 0,
        down: (down ^ own_bit(kind, button)) as u32,
        spent: spent as u16,
        winner: winner.checked_sub(1).map(|index| index as u8),
        holds_won,
    })
}

pub(super) fn write_event(out: &mut Writer<impl Sink>, event: &Event, guess: &Event) {
    let (fields, guess) = (fields(event), fields(guess));
    let differs = |index: usize| u8::from(fields[index] != guess[index]) << index;
    let mask: u8 = (0..8).map(differs).sum();
    out.put(mask);
    if mask & 1 != 0 {
        out.signed(fields[0].wrapping_sub(guess[0]) as i64);
    }
    bits(u32::from(mask & !1)).for_each(|index| out.unsigned(fields[index % 8]));
}

pub(super) fn read_event(input: &mut Reader, guess: &Event) -> Result<Event> {
    if input.version() < 3 {
        return read_whole_event(input);
    }
    let mut fields = fields(guess);
    for index in bits(input.take::<u8>()?.into()) {
        fields[index] = match index {
            0 => fields[0].wrapping_add(input.signed::<i64>()? as u64),
            _ => input.unsigned()?,
        };
    }
    from_fields(fields)
}

/// As version 2 has it.
fn read_whole_event(input: &mut Reader) -> Result<Event> {
    const HAS_MORE: u8 = 1 << 5;
    let ([code, flags], time) = (input.take::<[u8; 2]>()?, input.time()?);
    let more = (flags & HAS_MORE != 0).then(|| input.take()).transpose()?;
    let (down, spent, winner, holds_won) = more.unwrap_or_default();
    let rest = from_fields([
        time as u64,
        code.into(),
        (flags & !HAS_MORE).into(),
        0,
        0,
        0,
        0,
        0,
    ])?;
    Ok(Event {
        down,
        spent,
        winner,
        holds_won,
        ..rest
    })
}

/// The indices of the axes on which `direction` is not neutral.
pub(super) fn axes_of(direction: Direction) -> impl Iterator<Item = usize> {
    (0..2).filter(move |&index| direction.controls() & AXES[index] != 0)
}

/// What the log's next entry is likely to be.
pub(super) struct Guesses {
    event: Event,
    axes: [Event; 2],
    press: Event,
}

impl Guesses {
    pub fn new(first: Event) -> Self {
        Self {
            event: first,
            axes: [first; 2],
            press: first,
        }
    }

    /// Takes the next entry. `pass` gets each of its events and the guess for that, and either
    /// writes the event or ignores it and reads one.
    pub fn pass(
        &mut self,
        entry: &PastEvent,
        mut pass: impl FnMut(&Event, &Event) -> Result<Event>,
    ) -> Result<PastEvent> {
        let (event, mut firsts) = (pass(&entry.event, &self.event)?, [Event::default(); 2]);
        let fresh = Event {
            spent: 0,
            winner: None,
            holds_won: 0,
            ..event
        };
        match event.kind {
            Kind::Leave => {
                for axis in axes_of(event.direction) {
                    self.axes[axis] = pass(&entry.firsts[axis], &self.axes[axis])?;
                    firsts[axis] = self.axes[axis];
                }
            }
            Kind::Enter => {
                let changed = self.event.relative().controls() ^ event.relative().controls();
                for axis in (0..2).filter(|&axis| changed & AXES[axis] != 0) {
                    self.axes[axis] = fresh;
                }
            }
            Kind::Press => self.press = fresh,
            Kind::Release | Kind::LateRelease => firsts[0] = pass(&entry.firsts[0], &self.press)?,
        }
        let kind = if event.kind == Kind::Leave {
            Kind::Enter
        } else {
            Kind::Leave
        };
        self.event = Event {
            kind,
            button: 0,
            down: 0,
            spent: event.spent,
            ..fresh
        };
        Ok(PastEvent { event, firsts })
    }
}
