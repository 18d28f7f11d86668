//! The client's loop.

use super::game::{AIM, Event, Game, MOUSE};
use crate::allocation;
use crate::support::*;
use forgive::{Client, Step};

/// What the client's game has seen.
#[derive(Default)]
pub struct View {
    pub game: Game,
    /// The frame that `game` is at.
    pub frame: Option<Frame>,
    /// Each press as it was first simulated.
    pub presses: Vec<Input>,
    pub longest_run: u32,
    /// How often a new frame was not the one after the last.
    pub jumps: u32,
}

fn first(value: i32) -> [i32; 4] {
    [value, 0, 0, 0]
}

/// Takes the events, brings `view` up to date, and returns a packet if one is due.
pub fn turn(
    client: &mut Client,
    events: &mut Vec<Event>,
    now: i64,
    view: &mut View,
) -> Option<Vec<u8>> {
    let (mut bytes, mut size, mut run) = ([0; 1024], None, 0);
    view.presses.reserve(256);
    allocation::none(|| {
        for event in events.drain(..) {
            match event {
                Event::Press(action, number) => (client.set_values(action, first(number)))
                    .and_then(|()| client.set_button(action, true)),
                Event::Release(action) => client.set_button(action, false),
                Event::Values(AIM, value) => client.set_absolute(AIM, first(value)),
                Event::Values(action, value) => client.set_values(action, first(value)),
                Event::Delta(value) => client.add_delta(MOUSE, first(value)),
            }
            .unwrap();
        }
        let (before, made) = (view.frame, view.presses.len());
        let mut first_new = None;
        while let Some(step) = client.next(now) {
            run += 1;
            if let Step::Simulate { frame, replay } = step {
                let inputs = client.inputs();
                view.game.step(&inputs);
                let presses = inputs.inputs().filter(|input| input.state == Pressed);
                view.presses.extend(presses.filter(|_| !replay));
                first_new = first_new.or((!replay).then_some(frame));
                view.frame = Some(frame);
                client.record(&view.game.save()).unwrap();
            } else if let Step::Load { frame } = step {
                (view.game, view.frame) = (Game::load(client.server_state().unwrap()), Some(frame));
            }
        }
        let both = first_new.zip(before);
        view.jumps += u32::from(both.is_some_and(|(new, old)| new != old + 1));
        if let Some((new, _)) = both.filter(|(new, old)| old.since(*new) >= 0) {
            // The client has given up its frames, and uses their numbers again.
            let given_up = view.presses[..made].partition_point(|press| new.since(press.frame) > 0);
            view.presses.drain(given_up..made);
        }
        size = client.encode(now, &mut bytes).unwrap();
    });
    view.longest_run = view.longest_run.max(run);
    size.map(|size| bytes[..size].into())
}
