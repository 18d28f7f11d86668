//! Everything that affects the reader's decisions, and its part of a snapshot.

use super::bindings::{BindingSet, Bindings};
use super::controls::{AXES, BUTTON_COUNT, BUTTONS, bits};
use super::events::{Entry, Event, Kind, Log};
use super::recent;
use super::sample::Pad;
use super::wins::Win;
use super::{Direction, PatternReader};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Action, Result, Time};

const MASK_SIZE: usize = 5;
const EVENT_SIZE: usize = 2 + NUMBER_SIZE + MASK_SIZE + 3 + 2 + NUMBER_SIZE;
const WIN_SIZE: usize = 3 + 4 * NUMBER_SIZE + 2 * MASK_SIZE;
/// In an event's second byte, above its direction.
const FACING_LEFT: u8 = 1 << 4;
const HAS_MORE: u8 = 1 << 5;

#[derive(Debug, Default)]
pub(super) struct State {
    /// The last instant that was read, unless there has been no sample.
    pub read_until: Option<Time>,
    pub pad: Pad,
    pub log: Log,
    /// The buttons whose presses are held back.
    pub undecided: u32,
    /// The oldest first, and at most one for each binding.
    pub waiting_wins: Vec<Win>,
    /// Each action that is held, with the controls that hold it.
    pub held_actions: Vec<(Action, u32)>,
}

/// What a snapshot has any number of.
pub(super) enum Item {
    HeldAction(Action, u32),
    Press(Event),
    Entry(Entry),
    Win(Win),
}

/// What it has once.
pub(super) struct Head {
    pub read_until: Time,
    pub pad: Pad,
    axes: [Event; 2],
    pub undecided: u32,
    /// Whether it was saved with the bindings that are in force.
    has_same_bindings: bool,
}

/// An event's kind and button as one number, which grows through a sample.
fn code_of(kind: Kind, button: u8) -> u8 {
    match kind {
        Kind::Leave | Kind::Enter => kind as u8,
        _ => 2 + (kind as u8 - 2) * BUTTON_COUNT as u8 + button,
    }
}

fn read_code(input: &mut Reader) -> Result<(Kind, u8)> {
    let (code, count) = (input.take::<u8>()?, BUTTON_COUNT as u8);
    valid(code < 2 + 3 * count)?;
    Ok(match code.checked_sub(2) {
        Some(code) => (
            [Kind::Release, Kind::Press, Kind::LateRelease][usize::from(code / count)],
            code % count,
        ),
        None => ([Kind::Leave, Kind::Enter][usize::from(code)], 0),
    })
}

fn write_event(out: &mut Writer<impl Sink>, event: &Event) {
    let more = (event.down, event.spent, event.winner, event.holds_won);
    let has_more = more != Default::default();
    let flags = u8::from(event.facing_left) * FACING_LEFT + u8::from(has_more) * HAS_MORE;
    out.put([
        code_of(event.kind, event.button),
        event.direction.numpad() | flags,
    ]);
    out.time(event.time);
    if has_more {
        out.put(more);
    }
}

/// Reads what must lie in the past of `read_until`, and names only the first `bindings`.
struct Parts<'a, 'b> {
    input: &'a mut Reader<'b>,
    read_until: Time,
    bindings: usize,
}

impl Parts<'_, '_> {
    fn event(&mut self) -> Result<Event> {
        let (kind, button) = read_code(self.input)?;
        let (byte, time) = (self.input.take::<u8>()?, self.input.time()?);
        let more = (byte & HAS_MORE != 0)
            .then(|| self.input.take())
            .transpose()?;
        let (down, spent, winner, holds_won): (_, _, Option<u8>, _) = more.unwrap_or_default();
        valid(
            time <= self.read_until
                && winner.is_none_or(|index| usize::from(index) < self.bindings),
        )?;
        Ok(Event {
            time,
            kind,
            button,
            direction: Direction::checked(byte & !(FACING_LEFT | HAS_MORE))?,
            facing_left: byte & FACING_LEFT != 0,
            down,
            spent,
            winner,
            holds_won,
        })
    }

    fn press(&mut self, button: usize) -> Result<Event> {
        let press = self.event()?;
        valid(press.kind == Kind::Press && usize::from(press.button) == button).map(|()| press)
    }

    fn axes(&mut self, direction: Direction) -> Result<[Event; 2]> {
        let mut axes = [Event::default(); 2];
        for index in axes_of(direction) {
            axes[index] = self.event()?;
            valid(axes[index].kind == Kind::Enter)?;
        }
        Ok(axes)
    }

    fn entry(&mut self) -> Result<Entry> {
        let event = self.event()?;
        let firsts = match event.kind {
            Kind::Leave => self.axes(event.direction)?,
            Kind::Release | Kind::LateRelease => {
                [self.press(event.button.into())?, Event::default()]
            }
            Kind::Enter | Kind::Press => Default::default(),
        };
        Ok(Entry { event, firsts })
    }

    fn win(&mut self) -> Result<Win> {
        let (kind, button) = read_code(self.input)?;
        let [stamp, began, time] = [self.input.time()?, self.input.time()?, self.input.time()?];
        let (binding, direction, buttons, held_for, holding): (u8, _, _, _, _) =
            self.input.take()?;
        valid(usize::from(binding) < self.bindings)?;
        let (last, direction) = ((time, kind, button), Direction::checked(direction)?);
        Ok(Win {
            binding,
            stamp,
            began,
            last,
            direction,
            buttons,
            held_for,
            holding,
        })
    }
}

/// The indices of the axes on which `direction` is not neutral.
fn axes_of(direction: Direction) -> impl Iterator<Item = usize> {
    (0..2).filter(move |&index| direction.controls() & AXES[index] != 0)
}

fn write_axes(out: &mut Writer<impl Sink>, direction: Direction, axes: &[Event; 2]) {
    axes_of(direction).for_each(|index| write_event(out, &axes[index]));
}

/// Checks the reader's part, and shows each of its items to `keep`.
pub(super) fn parse(
    input: &mut Reader,
    bindings: &Bindings,
    mut keep: impl FnMut(Item),
) -> Result<Head> {
    let (read_until, pad) = (input.time()?, Pad::read(input)?);
    valid(read_until <= input.now())?;
    let has_same_bindings = input.take::<[u8; 4]>()? == bindings.short_checksum();
    let count = if has_same_bindings {
        bindings.all().len()
    } else {
        Bindings::MAX
    };
    let mut parts = Parts {
        input,
        read_until,
        bindings: count,
    };
    let axes = parts.axes(pad.direction)?;

    let mut actions = BindingSet::default();
    for _ in 0..parts.input.count(count)? {
        let (action, controls) = parts.input.take()?;
        let is_bound = || {
            bindings
                .all()
                .iter()
                .any(|binding| binding.action.0 == action)
        };
        valid(actions.insert(action) && (!has_same_bindings || is_bound()))?;
        keep(Item::HeldAction(Action(action), controls));
    }
    let [held, undecided]: [u32; 2] = parts.input.take()?;
    valid(
        held & !(pad.sample.down & BUTTONS) == 0
            && undecided & !held == 0
            && (held == 0 || count > 0),
    )?;
    for button in bits(held) {
        keep(Item::Press(parts.press(button)?));
    }
    let mut previous = None;
    for _ in 0..parts
        .input
        .count(if count > 0 { recent::CAPACITY } else { 0 })?
    {
        let entry = parts.entry()?;
        valid(previous.replace(entry.event.order()) < Some(entry.event.order()))?;
        keep(Item::Entry(entry));
    }
    let mut waiting = BindingSet::default();
    for _ in 0..parts.input.count(count)? {
        let win = parts.win()?;
        valid(waiting.insert(win.binding))?;
        keep(Item::Win(win));
    }
    Ok(Head {
        read_until,
        pad,
        axes,
        undecided,
        has_same_bindings,
    })
}

impl PatternReader {
    /// Writes nothing unless it [`is_fed`](Self::is_fed).
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        let State { log, pad, .. } = &self.state;
        let Some(read_until) = self.state.read_until else {
            return;
        };
        out.time(read_until);
        pad.write(out);
        out.put(self.bindings.short_checksum());
        write_axes(out, pad.direction, &log.axes);
        out.list(&self.state.held_actions, |out, &(action, controls)| {
            out.put((action.0, controls))
        });
        out.put([log.held & BUTTONS, self.state.undecided]);
        log.firsts(log.held & BUTTONS)
            .for_each(|press| write_event(out, press));

        let horizon = self.bindings.horizon(read_until);
        let count = horizon.map_or(0, |horizon| {
            log.recent
                .entries()
                .partition_point(|entry| entry.event.time >= horizon)
        });
        out.put(count as u32);
        for Entry { event, firsts } in log.recent.entries()[..count].iter().rev() {
            write_event(out, event);
            if event.kind == Kind::Leave {
                write_axes(out, event.direction, firsts);
            } else if event.is_release() {
                write_event(out, &firsts[0]);
            }
        }
        out.list(&self.state.waiting_wins, |out, win| {
            out.put(code_of(win.last.1, win.last.2));
            [win.stamp, win.began, win.last.0]
                .into_iter()
                .for_each(|time| out.time(time));
            out.put((
                win.binding,
                win.direction.numpad(),
                win.buttons,
                win.held_for,
                win.holding,
            ));
        });
    }

    /// Reads what [`write`](Self::write) wrote, and keeps nothing. It says whether that was saved
    /// with the bindings that are in force.
    pub fn check(&self, input: &mut Reader) -> Result<bool> {
        Ok(parse(input, &self.bindings, |_| {})?.has_same_bindings)
    }

    /// After a [`reset`](Self::reset), reads what has passed [`check`](Self::check), with the
    /// answer that it gave. What was saved with other bindings is forgotten as `bind` forgets it,
    /// and its held actions go to `release`.
    pub fn read(
        &mut self,
        input: &mut Reader,
        has_same_bindings: bool,
        mut release: impl FnMut(Action),
    ) -> Result<()> {
        let state = &mut self.state;
        let head = parse(input, &self.bindings, |item| match item {
            Item::HeldAction(action, _) if !has_same_bindings => release(action),
            _ if !has_same_bindings => {}
            Item::HeldAction(action, controls) => state.held_actions.push((action, controls)),
            Item::Press(press) => {
                state.log.held |= press.controls();
                *state.log.first_mut(press.button.into()) = press;
            }
            Item::Entry(entry) => state.log.recent.push(entry),
            Item::Win(win) => state.waiting_wins.push(win),
        })?;
        (state.read_until, state.pad) = (Some(head.read_until), head.pad);
        state.log.axes = head.axes;
        state.log.held |= head.pad.direction.controls();
        state.undecided = head.undecided;
        if !has_same_bindings {
            self.forget_winners();
        }
        Ok(())
    }

    /// The most bytes that [`write`](Self::write) can need. It is 0 until the reader is used.
    pub fn max_size(&self) -> usize {
        let count = self.bindings.all().len();
        let fixed = NUMBER_SIZE + Pad::MAX_SIZE + 4 + 2 * EVENT_SIZE + 2 * MASK_SIZE + 3 * 2;
        let entries = self.bindings.horizon(0).map_or(0, |_| recent::CAPACITY);
        match count {
            0 if !self.is_fed() => 0,
            0 => fixed,
            _ => {
                fixed
                    + (BUTTON_COUNT + 3 * entries) * EVENT_SIZE
                    + count * (1 + MASK_SIZE + WIN_SIZE)
            }
        }
    }
}
