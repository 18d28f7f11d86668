//! The reader's part of a snapshot.

use super::bindings::{BindingSet, Bindings};
use super::chords::Chorded;
use super::controls::{BUTTON_COUNT, BUTTONS, bits, mask_of};
use super::event_bytes::{Guesses, axes_of, code_of, from_code, read_event, write_event};
use super::events::{Event, Kind, PastEvent, Start, slot_of};
use super::recent;
use super::sample::Pad;
use super::state::State;
use super::wins::Win;
use super::{Direction, PatternReader};
use crate::snapshot::{NUMBER_SIZE, Reader, Sink, Writer, valid};
use crate::{Action, Result, Tags, Time};

const MASK_SIZE: usize = 5;
const WIN_SIZE: usize = 6 + 4 * NUMBER_SIZE + 2 * MASK_SIZE;

// What the part holds.
const NOTHING: u8 = 0;
const PAD_ALONE: u8 = 1;
const EVERYTHING: u8 = 2;

/// What a snapshot has any number of.
pub(super) enum Item {
    HeldAction(Action, u32),
    Press(Event),
    PastEvent(PastEvent),
    Win(Win),
    Overdue(u8),
    Joined(u32),
    Chorded(Chorded),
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

/// The guess for an event that has none before it.
fn first_guess(read_until: Time) -> Event {
    Event {
        time: read_until,
        ..Event::default()
    }
}

/// Reads what must lie before the sample `next`, and names only the first `bindings`.
struct Parts<'a, 'b> {
    input: &'a mut Reader<'b>,
    next: (Time, u16),
    lead: Time,
    bindings: usize,
    /// The `hold_bit` of each of them.
    hold_bits: u64,
}

impl Parts<'_, '_> {
    fn time(&mut self) -> Result<Time> {
        Ok(self.input.time()?.wrapping_add(self.lead))
    }

    fn event(&mut self, guess: &Event) -> Result<Event> {
        let event = read_event(self.input, guess)?;
        let is_bound = event
            .winner
            .is_none_or(|index| usize::from(index) < self.bindings)
            && event.holds_won & !self.hold_bits == 0;
        let is_possible = event.kind >= Kind::Release || event.down == 0;
        valid((event.time, event.sample) < self.next && is_bound && is_possible).map(|()| event)
    }

    fn press(&mut self, button: usize) -> Result<Event> {
        let press = self.event(&first_guess(self.next.0))?;
        valid(press.kind == Kind::Press && usize::from(press.button) == button).map(|()| press)
    }

    fn axes(&mut self, direction: Direction) -> Result<[Event; 2]> {
        let mut axes = [Event::default(); 2];
        for index in axes_of(direction) {
            axes[index] = self.event(&first_guess(self.next.0))?;
            valid(axes[index].kind == Kind::Enter)?;
        }
        Ok(axes)
    }

    fn entry(&mut self, guesses: &mut Guesses) -> Result<PastEvent> {
        let entry = guesses.pass(&PastEvent::default(), |_, guess| self.event(guess))?;
        let PastEvent { event, firsts } = &entry;
        let is_press = (firsts[0].kind, firsts[0].button) == (Kind::Press, event.button);
        let are_axes = firsts.iter().all(|first| first.kind == Kind::Enter);
        valid(if event.is_release() {
            is_press
        } else {
            are_axes
        })
        .map(|()| entry)
    }

    fn win(&mut self) -> Result<Win> {
        let (kind, button) = from_code(self.input.take::<u8>()?.into())?;
        let [stamp, began, time] = [self.time()?, self.input.time()?, self.time()?];
        let (binding, direction, buttons, held_for, holding): (u8, _, _, _, _) =
            self.input.take()?;
        valid(usize::from(binding) < self.bindings)?;
        let (sample, words) = if self.input.version() < 3 {
            Default::default()
        } else {
            self.input.take()?
        };
        let mut all = BindingSet(words);
        valid(
            all.last()
                .is_none_or(|index| usize::from(index) < self.bindings),
        )?;
        all.insert(binding);
        let (last, direction) = ((time, sample, kind, button), Direction::checked(direction)?);
        Ok(Win {
            binding,
            all,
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
        let (joined, has_chorded) = self.input.take::<u32>().map(|it| (it >> 1, it & 1 != 0))?;
        valid(joined & !(held & BUTTONS) == 0)?;
        if joined != 0 {
            keep(Item::Joined(joined));
        }
        if has_chorded {
            let (buttons, width, spare, length) = self.input.take()?;
            let until = self.time()?;
            valid(until >= self.next.0)?;
            keep(Item::Chorded(Chorded {
                buttons,
                width,
                spare,
                length,
                until,
            }));
        }
        Ok(())
    }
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
        hold_bits: if has_same_bindings {
            bindings.hold_bits
        } else {
            u64::MAX
        },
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
    let (mut previous, mut guesses) = (None::<Event>, Guesses::new(first_guess(read_until)));
    for _ in 0..parts
        .input
        .count(if count > 0 { recent::CAPACITY } else { 0 })?
    {
        let entry = parts.entry(&mut guesses)?;
        valid(previous.replace(entry.event).is_none_or(|previous| {
            previous.order() < entry.event.order()
                && (previous.kind != Kind::Leave || entry.event.kind == Kind::Enter)
        }))?;
        keep(Item::PastEvent(entry));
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
        let guess = first_guess(read_until);
        axes_of(pad.direction).for_each(|axis| write_event(out, &log.axes[axis], &guess));
        out.list(&self.state.held_actions, |out, &(action, controls)| {
            out.put((action.0, controls))
        });
        let pressed = log.held & BUTTONS | state.suspended;
        out.put([pressed, state.undecided]);
        log.firsts(pressed)
            .for_each(|press| write_event(out, press, &guess));

        let horizon = self.bindings.horizon(read_until);
        let count = horizon.map_or(0, |horizon| {
            log.recent
                .entries()
                .partition_point(|entry| entry.event.time >= horizon)
        });
        out.put(count as u32);
        let mut guesses = Guesses::new(guess);
        for entry in log.recent.entries()[..count].iter().rev() {
            _ = guesses.pass(entry, |event, guess| {
                write_event(out, event, guess);
                Ok(*event)
            });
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
                win.all.0,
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
        let chorded = state
            .chorded
            .filter(|it| Some(it.until) >= state.read_until);
        out.put(
            (state.joined & (state.log.held | state.suspended)) << 1 | u32::from(chorded.is_some()),
        );
        if let Some(it) = chorded {
            out.put((it.buttons, it.width, it.spare, it.length));
            out.time(state.game_time(it.until));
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
            Item::PastEvent(entry) => state.log.recent.push(entry),
            Item::Win(win) => state.waiting_wins.push(win),
            Item::Joined(buttons) => state.joined = buttons,
            Item::Chorded(chorded) => state.chorded = Some(chorded),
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
        // Without its time: the mask, code, direction, `spent`, winner, `holds_won` and sample, and
        // then the other buttons.
        let turn = 1 + 1 + 1 + 3 + 2 + size_of_number(self.bindings.hold_bits) + 3 + 1;
        let [axis, press] = [turn, turn - 1 + MASK_SIZE].map(|size| size + NUMBER_SIZE);
        let head = 1 + 3 * NUMBER_SIZE + 4 + Pad::MAX_SIZE + 4 + 2 * (axis + start);
        let bouncing = if self.config.debounce > 0 {
            u32::BITS
        } else {
            self.state.debouncer.bouncing.count_ones()
        };
        let chorded = 4 + 3 * MASK_SIZE + NUMBER_SIZE;
        let win = WIN_SIZE + 4 + count.div_ceil(7);
        let fixed = head + chorded + 4 * MASK_SIZE + 4 * 2 + bouncing as usize * NUMBER_SIZE;
        // An entry's own time is within the horizon. The largest are releases, since a direction
        // that is left is followed by one that is entered, which has no first events.
        let log = self.bindings.horizon(0).map_or(0, |horizon| {
            let time = size_of_number(horizon.unsigned_abs().saturating_mul(2));
            recent::CAPACITY * (2 * press - NUMBER_SIZE + time) + axis
        });
        match count {
            0 => fixed,
            _ => fixed + log + BUTTON_COUNT * (press + start) + count * (2 + MASK_SIZE + win),
        }
    }
}

fn size_of_number(most: u64) -> usize {
    (most | 1).ilog2() as usize / 7 + 1
}
