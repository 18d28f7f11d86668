//! What follows a win: it spends events, perhaps waits, and is handed over as a request. Its action
//! then stays held until the player lets go.

use super::controls::{BUTTONS, DIRECTIONS, bits};
use super::events::{Event, Kind, Order};
use super::instant::Instant;
use super::pattern::Pattern;
use super::{Direction, Owner, Request};
use crate::Time;

#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    pub binding: u8,
    /// The request's stamp. While it waits, that is its deadline.
    pub stamp: Time,
    /// When its last step began, and its last event.
    pub began: Time,
    pub last: Order,
    pub direction: Direction,
    /// The buttons of its last step, and how long they were held.
    pub buttons: u32,
    pub held_for: Time,
    /// Letting go of any of these controls releases the action. With none, it is released at once.
    pub holding: u32,
}

impl Win {
    pub fn at(binding: u8, event: &Event) -> Self {
        Self {
            binding,
            stamp: event.time,
            began: event.time,
            last: event.order(),
            direction: event.direction,
            buttons: 0,
            held_for: 0,
            holding: 0,
        }
    }

    /// Whether a winner that names these controls spends its last event, by spending up to `last`.
    fn is_spent_by(&self, named: u32, last: Order) -> bool {
        let (time, kind, button) = self.last;
        let event = match kind {
            Kind::Release | Kind::LateRelease => {
                (time.saturating_sub(self.held_for), Kind::Press, button)
            }
            _ => self.last,
        };
        let controls = if self.buttons == 0 {
            DIRECTIONS
        } else {
            self.buttons
        };
        controls & named != 0 && event <= last
    }
}

impl<O: Owner> Instant<'_, O> {
    pub fn win(&mut self, win: Win) {
        let pattern = &self.bindings.get(win.binding).pattern;
        if pattern.spends {
            self.spend(pattern, &win);
        }
        if !pattern.options.wait {
            return self.hand_over(win);
        }
        let waiting = &mut self.state.waiting_wins;
        if let Some(index) = waiting
            .iter()
            .position(|earlier| earlier.binding == win.binding)
        {
            let earlier = waiting.remove(index);
            self.end_wait(Win {
                stamp: self.now,
                ..earlier
            });
        }
        let stamp = win.last.0.saturating_add(pattern.options.gap);
        self.state.waiting_wins.push(Win { stamp, ..win });
    }

    fn spend(&mut self, pattern: &Pattern, win: &Win) {
        let (log, bindings) = (&mut self.state.log, self.bindings);
        let spend = |event: &mut Event| event.spent = event.spent.max(pattern.length);
        if let Some(horizon) = bindings.horizon(self.now) {
            for entry in log.recent.entries_since(horizon) {
                if entry.event.controls() & pattern.named != 0 && entry.spent_with() <= win.last {
                    spend(&mut entry.event);
                }
            }
        }
        for button in bits(log.held & pattern.named & BUTTONS) {
            let press = log.first_mut(button);
            if press.order() <= win.last {
                spend(press);
            }
        }
        self.state.waiting_wins.retain(|waiting| {
            let is_shorter = bindings.get(waiting.binding).pattern.length < pattern.length;
            let is_lost = is_shorter && waiting.is_spent_by(pattern.named, win.last);
            if is_lost {
                log.set_winner(waiting.last, Some(win.binding));
            }
            !is_lost
        });
    }

    /// Hands over the waiting wins whose deadline has come.
    #[inline]
    pub fn hand_over_due(&mut self) {
        while let Some(index) = self
            .state
            .waiting_wins
            .iter()
            .position(|win| win.stamp <= self.now)
        {
            let win = self.state.waiting_wins.remove(index);
            self.end_wait(win);
        }
    }

    fn end_wait(&mut self, win: Win) {
        if self
            .owner
            .is_off(self.bindings.get(win.binding).action, win.began)
        {
            self.state.log.set_winner(win.last, None);
        } else {
            self.hand_over(win);
        }
    }

    fn hand_over(&mut self, win: Win) {
        let action = self.bindings.get(win.binding).action;
        let Win {
            stamp,
            direction,
            buttons,
            held_for,
            ..
        } = win;
        self.owner.request(Request {
            action,
            stamp,
            direction,
            buttons,
            held_for,
        });
        let held = &mut self.state.held_actions;
        held.retain(|&(other, _)| other != action);
        match win.holding {
            0 => self.owner.release(action, self.now),
            controls => held.push((action, controls)),
        }
    }

    /// Releases the actions that any of `controls` held.
    #[inline]
    pub fn let_go(&mut self, controls: u32) {
        self.state.held_actions.retain(|&(action, holding)| {
            let is_released = holding & controls != 0;
            if is_released {
                self.owner.release(action, self.now);
            }
            !is_released
        });
        for win in &mut self.state.waiting_wins {
            if win.holding & controls != 0 {
                win.holding = 0;
            }
        }
    }
}
