//! What follows a win: it spends events, perhaps waits, and is handed over as a request. Its action
//! then stays held until the player lets go.

use super::Actions;
use super::bindings::{BindingSet, Ending};
use super::controls::{BUTTONS, DIRECTIONS, bits};
use super::events::{Event, Kind, Order};
use super::instant::Instant;
use super::pattern::{Gesture, Pattern};
use super::{ChordMode, Direction, Match, Owner};
use crate::Time;

#[derive(Clone, Copy, Debug)]
pub(super) struct Win {
    /// The winner, which is among `all`.
    pub binding: u8,
    pub all: BindingSet,
    /// The request's stamp. While it waits, this is its deadline on the player's clock.
    pub stamp: Time,
    /// When its last step began, on the game's clock.
    pub began: Time,
    /// Its last event.
    pub last: Order,
    pub direction: Direction,
    /// The buttons of its last step, and how long they were held.
    pub buttons: u32,
    pub held_for: Time,
    /// Letting go of any of these controls releases the action. With none, it is released at once.
    pub holding: u32,
}

impl Win {
    /// The last event that it spends. Of events that came together, it spends all or none, so that
    /// the numbers of the buttons do not matter.
    fn spends_through(&self) -> Order {
        let (time, sample, kind, _) = self.last;
        (time, sample, kind, u8::MAX)
    }

    /// Whether a winner that names these controls spends its last event, by spending up to `last`.
    fn is_spent_by(&self, named: u32, last: Order) -> bool {
        let (time, _, kind, button) = self.last;
        let event = match kind {
            Kind::Release | Kind::LateRelease => {
                (time.saturating_sub(self.held_for), 0, Kind::Press, button)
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
    /// A win of a last step that is this one event.
    pub fn win_at(&self, binding: u8, all: BindingSet, event: &Event) -> Win {
        let at = self.state.start_of(event).at;
        Win {
            binding,
            all,
            stamp: at,
            began: at,
            last: event.order(),
            direction: event.direction,
            buttons: 0,
            held_for: 0,
            holding: 0,
        }
    }

    pub fn win(&mut self, win: Win) {
        let pattern = &self.bindings.get(win.binding).pattern;
        if pattern.spends {
            self.spend(pattern, &win);
        }
        if !pattern.options.wait {
            return self.hand_over(
                win,
                win.last.2 == Kind::Press && pattern.last.gesture != Gesture::Hold,
            );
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
        let last = win.spends_through();
        let spend = |event: &mut Event| event.spent = event.spent.max(pattern.length);
        if let Some(horizon) = bindings.horizon(self.now) {
            for entry in log.recent.entries_since(horizon) {
                if entry.event.controls() & pattern.named != 0 && entry.spent_with() <= last {
                    spend(&mut entry.event);
                }
            }
        }
        for button in bits(log.held & pattern.named & BUTTONS) {
            let press = log.first_mut(button);
            if press.order() <= last {
                spend(press);
            }
        }
        self.state.waiting_wins.retain(|waiting| {
            let is_shorter = bindings.get(waiting.binding).pattern.length < pattern.length;
            let is_lost = is_shorter && waiting.is_spent_by(pattern.named, last);
            if is_lost {
                log.set_winner(waiting.last, Some(win.binding));
            }
            !is_lost
        });
    }

    /// Hands over the waiting wins whose deadline has come.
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

    pub fn end_wait(&mut self, win: Win) {
        let actions = self.owner.actions();
        let dropping = actions.dropping_since(win.began);
        let all = self.those(win.all, |it| {
            !actions.dropped_by(it.action).intersects(dropping)
        });
        let winner = self.best(all);
        if winner != Some(win.binding) {
            self.state.log.set_winner(win.last, winner);
        }
        let Some(binding) = winner else {
            return self.lose(win);
        };
        let stamp = self.state.game_time(win.stamp);
        self.hand_over(
            Win {
                binding,
                all,
                stamp,
                ..win
            },
            false,
        );
    }

    /// Tells the owner of what would have been a win, but for its bindings all being off.
    pub fn lose(&mut self, win: Win) {
        let found = Match {
            is_off: true,
            stamp: win.began,
            ..self.match_of(&win)
        };
        self.request(found, win.all);
    }

    fn match_of(&self, win: &Win) -> Match {
        let is_release = matches!(win.last.2, Kind::Release | Kind::LateRelease);
        let delay = if is_release { self.config.debounce } else { 0 };
        Match {
            action: self.bindings.get(win.binding).action,
            is_off: false,
            is_press: false,
            open_buttons: 0,
            stamp: win.stamp,
            direction: win.direction,
            buttons: win.buttons,
            held_for: win.held_for.saturating_sub(delay),
        }
    }

    fn request(&mut self, found: Match, all: BindingSet) {
        let all = all.map(|index| self.bindings.get(index));
        let candidates = &mut all.map(|it| (it.action, it.pattern.strength));
        self.owner.request(found, candidates);
    }

    fn hand_over(&mut self, win: Win, is_press: bool) {
        let has_chord = |button| !self.bindings.ending_on(Ending::Chord(button)).is_empty();
        let is_open = is_press
            && self.config.chord_mode == ChordMode::Cancel
            && bits(win.buttons).any(has_chord);
        let found = Match {
            is_press,
            open_buttons: if is_open { win.buttons } else { 0 },
            ..self.match_of(&win)
        };
        let action = found.action;
        self.request(found, win.all);
        let at = self.at();
        let held = &mut self.state.held_actions;
        held.retain(|&(other, _)| other != action);
        match win.holding {
            0 => self.owner.release(action, at),
            controls => held.push((action, controls)),
        }
    }

    /// Releases the actions that any of `controls` held.
    pub fn let_go(&mut self, controls: u32) {
        let at = self.at();
        self.state.held_actions.retain(|&(action, holding)| {
            let is_released = holding & controls != 0;
            if is_released {
                self.owner.release(action, at);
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
