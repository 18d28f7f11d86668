//! The reader's part of a snapshot.

use super::bindings::{BindingSet, Bindings};
use super::controls::{AXES, BUTTON_COUNT, BUTTONS, bits, mask_of};
use super::events::{Entry, Event, Kind, Origin, Start, slot_of};
use super::recent;
use super::sample::Pad;
use super::state::State;
use super::wins::Win;
use super::{Direction, PatternReader};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Action, Result, Tags, Time};

const MASK_SIZE: usize = 5;
const EVENT_SIZE: usize = 2 + NUMBER_SIZE + MASK_SIZE + 3 + 2 + NUMBER_SIZE + 3;
const WIN_SIZE: usize = 6 + 4 * NUMBER_SIZE + 2 * MASK_SIZE;
/// In an event's second byte, above its direction.
const FACING_LEFT: u8 = 1 << 4;
const HAS_MORE: u8 = 1 << 5;
const HAS_SAMPLE: u8 = 1 << 6;

// What the part holds.
const NOTHING: u8 = 0;
const PAD_ALONE: u8 = 1;
const EVERYTHING: u8 = 2;

/// What a snapshot has any number of.
pub(super) enum Item {
    HeldAction(Action, u32),
    Press(Event),
    Entry(Entry),
    Win(Win),
    Overdue(u8),
    /// A control, and when it counts as released.
    Bouncing(usize, Time),
    /// A slot, and a start that does not follow from its event.
    Start(usize, Start),
}

/// What it has once.
#[derive(Default)]
pub(super) struct Head {
    pub read_until: Option<Time>,
    lead: Time,
    player_time: Option<Time>,
    samples: u16,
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

/// Times on the player's clock are written less its `lead`, which keeps them short.
fn write_event(out: &mut Writer<impl Sink>, event: &Event, lead: Time) {
    let sample = u32::from(event.sample) << 2 | event.origin as u32;
    let more = (event.down, event.spent, event.winner, event.holds_won);
    let has_more = more != Default::default();
    let flags = u8::from(event.facing_left) * FACING_LEFT
        + u8::from(has_more) * HAS_MORE
        + u8::from(sample != 0) * HAS_SAMPLE;
    out.put([
        code_of(event.kind, event.button),
        event.direction.numpad() | flags,
    ]);
    out.time(event.time.wrapping_sub(lead));
    if has_more {
        out.put(more);
    }
    if sample != 0 {
        out.put(sample);
    }
}

/// Reads what must lie before the sample `next`, and names only the first `bindings`.
struct Parts<'a, 'b> {
    input: &'a mut Reader<'b>,
    next: (Time, u16),
    lead: Time,
    bindings: usize,
}

impl Parts<'_, '_> {
    fn time(&mut self) -> Result<Time> {
        Ok(self.input.time()?.wrapping_add(self.lead))
    }

    fn event(&mut self) -> Result<Event> {
        let (kind, button) = read_code(self.input)?;
        let (byte, time) = (self.input.take::<u8>()?, self.time()?);
        let more = (byte & HAS_MORE != 0)
            .then(|| self.input.take())
            .transpose()?;
        let (down, spent, winner, holds_won): (_, _, Option<u8>, _) = more.unwrap_or_default();
        let number: u32 = if byte & HAS_SAMPLE == 0 {
            0
        } else {
            self.input.take()?
        };
        let origins = [
            Origin::Moved,
            Origin::Returned,
            Origin::Turned,
            Origin::Followed,
        ];
        let (sample, origin) = ((number >> 2) as u16, origins[number as usize & 3]);
        valid(
            number >> 18 == 0
                && (time, sample) < self.next
                && winner.is_none_or(|index| usize::from(index) < self.bindings),
        )?;
        Ok(Event {
            time,
            sample,
            origin,
            kind,
            button,
            direction: Direction::checked(byte & !(FACING_LEFT | HAS_MORE | HAS_SAMPLE))?,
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
        let [stamp, began, time] = [self.time()?, self.input.time()?, self.time()?];
        let (binding, direction, buttons, held_for, holding): (u8, _, _, _, _) =
            self.input.take()?;
        valid(usize::from(binding) < self.bindings)?;
        let sample = if self.input.version() < 3 {
            0
        } else {
            self.input.take()?
        };
        let (last, direction) = ((time, sample, kind, button), Direction::checked(direction)?);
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

    /// Reads what version 3 has after the wins. `held` is the controls that are held.
    fn rest(&mut self, held: u32, keep: &mut impl FnMut(Item)) -> Result<()> {
        for _ in 0..self.input.count(self.bindings)? {
            let index = self.input.take()?;
            valid(usize::from(index) < self.bindings)?;
            keep(Item::Overdue(index));
        }
        for control in bits(self.input.take()?) {
            keep(Item::Bouncing(control, self.time()?));
        }
        let controls: u32 = self.input.take()?;
        valid(controls & !held == 0)?;
        for control in bits(controls) {
            let (at, tags) = (self.input.time()?, Tags(self.input.take()?));
            keep(Item::Start(slot_of(control), Start { at, tags }));
        }
        Ok(())
    }
}

/// The indices of the axes on which `direction` is not neutral.
fn axes_of(direction: Direction) -> impl Iterator<Item = usize> {
    (0..2).filter(move |&index| direction.controls() & AXES[index] != 0)
}

fn write_axes(out: &mut Writer<impl Sink>, direction: Direction, axes: &[Event; 2], lead: Time) {
    axes_of(direction).for_each(|index| write_event(out, &axes[index], lead));
}

/// Checks the reader's part, and shows each of its items to `keep`.
pub(super) fn parse(
    input: &mut Reader,
    bindings: &Bindings,
    mut keep: impl FnMut(Item),
) -> Result<Head> {
    let is_old = input.version() < 3;
    let holds = match input.version() {
        1 => NOTHING,
        2 => EVERYTHING,
        _ => input.take()?,
    };
    if holds != EVERYTHING {
        valid(holds <= PAD_ALONE)?;
        let pad = if holds == NOTHING {
            Pad::default()
        } else {
            Pad::read(input)?
        };
        return Ok(Head {
            pad,
            ..Head::default()
        });
    }
    let (fed_at, pad) = (input.time()?, Pad::read(input)?);
    valid(fed_at <= input.now())?;
    let (lead, player_time, samples): (Time, Option<Time>, u16) =
        if is_old { (0, None, 1) } else { input.take()? };
    let read_until = fed_at.wrapping_add(lead);
    let has_same_bindings = input.take::<[u8; 4]>()? == bindings.short_checksum();
    let count = if has_same_bindings {
        bindings.all().len()
    } else {
        Bindings::MAX
    };
    let mut parts = Parts {
        input,
        next: (read_until, samples),
        lead,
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
        held & !BUTTONS == 0
            && undecided & !(held & pad.sample.down) == 0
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
    if !is_old {
        parts.rest(held | pad.direction.controls(), &mut keep)?;
    }
    Ok(Head {
        read_until: Some(read_until),
        lead,
        player_time: player_time.map(|ahead| ahead.wrapping_add(read_until)),
        samples,
        pad,
        axes,
        undecided,
        has_same_bindings,
    })
}

impl PatternReader {
    pub fn write(&self, out: &mut Writer<impl Sink>) {
        let state = &self.state;
        let (State { log, pad, .. }, lead) = (state, state.lead);
        let Some(read_until) = state.read_until else {
            return out.option(
                Some(pad).filter(|&pad| *pad != Pad::default()),
                |out, pad| pad.write(out),
            );
        };
        out.put(EVERYTHING);
        out.time(state.game_time(read_until));
        pad.write(out);
        let player_time = state.player_time.map(|time| time.wrapping_sub(read_until));
        out.put((lead, player_time, state.samples_at(read_until)));
        out.put(self.bindings.short_checksum());
        write_axes(out, pad.direction, &log.axes, lead);
        out.list(&self.state.held_actions, |out, &(action, controls)| {
            out.put((action.0, controls))
        });
        let pressed = log.held & BUTTONS | state.suspended;
        out.put([pressed, state.undecided]);
        log.firsts(pressed)
            .for_each(|press| write_event(out, press, lead));

        let horizon = self.bindings.horizon(read_until);
        let count = horizon.map_or(0, |horizon| {
            log.recent
                .entries()
                .partition_point(|entry| entry.event.time >= horizon)
        });
        out.put(count as u32);
        for Entry { event, firsts } in log.recent.entries()[..count].iter().rev() {
            write_event(out, event, lead);
            if event.kind == Kind::Leave {
                write_axes(out, event.direction, firsts, lead);
            } else if event.is_release() {
                write_event(out, &firsts[0], lead);
            }
        }
        out.list(&self.state.waiting_wins, |out, win| {
            out.put(code_of(win.last.2, win.last.3));
            [
                state.game_time(win.stamp),
                win.began,
                state.game_time(win.last.0),
            ]
            .into_iter()
            .for_each(|time| out.time(time));
            out.put((
                win.binding,
                win.direction.numpad(),
                win.buttons,
                win.held_for,
                win.holding,
                win.last.1,
            ));
        });
        self.write_rest(out);
    }

    fn write_rest(&self, out: &mut Writer<impl Sink>) {
        let state = &self.state;
        out.put(state.overdue.count() as u32);
        state.overdue.for_each(|index| out.put(index));
        out.put(state.debouncer.bouncing);
        for time in state.debouncer.deadlines() {
            out.time(state.game_time(time));
        }
        let start = |control| state.log.starts[slot_of(control)];
        let unusual = mask_of(state.log.held | state.suspended, |control| {
            start(control) != state.usual_start(state.log.first(control))
        });
        out.put(unusual);
        for Start { at, tags } in bits(unusual).map(start) {
            out.time(at);
            out.put(tags.0);
        }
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
        let mut starts = [None; BUTTON_COUNT + 2];
        let head = parse(input, &self.bindings, |item| match item {
            Item::Bouncing(control, until) => {
                state.debouncer.bouncing |= 1 << control;
                state.debouncer.until[control] = until;
            }
            Item::Start(slot, start) => starts[slot] = Some(start),
            Item::HeldAction(action, _) if !has_same_bindings => release(action),
            _ if !has_same_bindings => {}
            Item::HeldAction(action, controls) => state.held_actions.push((action, controls)),
            Item::Press(press) => {
                state.log.held |= press.controls();
                *state.log.first_mut(press.button.into()) = press;
            }
            Item::Entry(entry) => state.log.recent.push(entry),
            Item::Win(win) => state.waiting_wins.push(win),
            Item::Overdue(index) => _ = state.overdue.insert(index),
        })?;
        state.pad = head.pad;
        let Some(read_until) = head.read_until else {
            return Ok(());
        };
        (state.read_until, state.next_sample) = (head.read_until, (read_until, head.samples));
        (state.lead, state.player_time) = (head.lead, head.player_time);
        state.log.axes = head.axes;
        state.log.held |= head.pad.direction.controls();
        for control in bits(state.log.held) {
            let (slot, usual) = (
                slot_of(control),
                state.usual_start(state.log.first(control)),
            );
            state.log.starts[slot] = starts[slot].unwrap_or(usual);
        }
        state.undecided = head.undecided;
        state.suspended = state.log.held & BUTTONS & !head.pad.sample.down;
        state.log.held &= !state.suspended;
        if !has_same_bindings {
            self.forget_winners();
        }
        Ok(())
    }

    /// The most bytes that [`write`](Self::write) can need.
    pub fn max_size(&self) -> usize {
        let count = self.bindings.all().len();
        let start = 2 * NUMBER_SIZE;
        let head = 1 + 3 * NUMBER_SIZE + 4 + Pad::MAX_SIZE + 4 + 2 * (EVENT_SIZE + start);
        let bouncing = if self.config.debounce > 0 {
            u32::BITS
        } else {
            self.state.debouncer.bouncing.count_ones()
        };
        let fixed = head + 4 * MASK_SIZE + 4 * 2 + bouncing as usize * NUMBER_SIZE;
        let entries = self.bindings.horizon(0).map_or(0, |_| recent::CAPACITY);
        match count {
            0 => fixed,
            _ => {
                fixed
                    + (BUTTON_COUNT + 3 * entries) * EVENT_SIZE
                    + BUTTON_COUNT * start
                    + count * (2 + MASK_SIZE + WIN_SIZE)
            }
        }
    }
}
