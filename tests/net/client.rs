//! The client's rules, beside a gate with no delay.

use crate::support::*;
use forgive::{ActionKind, ActionState, Client, ClientConfig, Step};

const MOUSE: Action = Action(3);
const TICK: i64 = 16_667;

/// The game's state is one byte, which counts the presses of `JUMP`.
pub struct Pair {
    pub client: Client,
    pub gate: Gate,
    pub now: i64,
    pub served: u8,
    predicted: u8,
    /// The inputs of the new frames that the last `tick` simulated.
    inputs: Vec<Input>,
}

pub fn update(gate: &Gate, state: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; state.len() + 400];
    let size = gate.encode_update(state, &mut bytes).unwrap();
    bytes[..size].into()
}

impl Pair {
    pub fn with(tune: impl FnOnce(&mut ClientConfig), gate: Gate) -> Self {
        let mut config = ClientConfig::new(60);
        tune(&mut config);
        let (client, inputs) = (Client::new(config).unwrap(), Vec::new());
        let mut pair = Self {
            client,
            gate,
            now: 0,
            served: 0,
            predicted: 0,
            inputs,
        };
        pair.run(120);
        pair
    }

    pub fn new() -> Self {
        Self::with(|_| {}, gate_at(u32::MAX - 130))
    }

    fn serve(&mut self) {
        self.now += TICK;
        self.served += self.gate.advance().state(JUMP).presses as u8;
        let bytes = update(&self.gate, &[self.served]);
        self.client.receive(&bytes, self.now).unwrap();
    }

    fn play(&mut self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.inputs.clear();
        while let Some(step) = self.client.next(self.now) {
            if let Step::Simulate { replay, .. } = step {
                let inputs = self.client.inputs();
                self.predicted += inputs.state(JUMP).presses as u8;
                self.inputs.extend(inputs.inputs().filter(|_| !replay));
                self.client.record(&[self.predicted]).unwrap();
            } else {
                self.predicted = self.client.server_state().unwrap()[0];
            }
            steps.push(step);
        }
        let mut bytes = [0; 1024];
        if let Some(size) = self.client.encode(self.now, &mut bytes).unwrap() {
            self.gate.receive(&bytes[..size]).unwrap();
        }
        steps
    }

    pub fn tick(&mut self) -> Vec<Step> {
        self.serve();
        self.play()
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| drop(self.tick()));
    }

    /// The action's state on the next frame.
    pub fn then(&mut self, action: Action) -> ActionState {
        assert!(matches!(
            self.tick()[..],
            [Step::Simulate { replay: false, .. }]
        ));
        self.client.inputs().state(action)
    }

    pub fn tap(&mut self, action: Action) {
        self.client.set_button(action, true).unwrap();
        self.client.set_button(action, false).unwrap();
    }
}

#[test]
fn a_client_does_nothing_until_its_first_update_which_it_loads() {
    let mut client = Client::new(ClientConfig::new(60)).unwrap();
    assert_eq!(
        (client.next(0), client.encode(0, &mut [])),
        (None, Ok(None))
    );
    assert_eq!(client.server_state(), None);
    client.receive(&update(&gate_at(500), &[9]), 0).unwrap();
    assert_eq!(client.next(0), Some(Step::Load { frame: Frame(499) }));
    assert_eq!(client.server_state(), Some(&[9][..]));
    let (frame, replay) = (Frame(500), false);
    assert_eq!(client.next(0), Some(Step::Simulate { frame, replay }));
    assert_eq!(client.stats().corrections, 0);
}

#[test]
fn a_tap_between_frames_is_kept_and_a_level_given_again_is_no_press() {
    let mut pair = Pair::new();
    pair.tap(JUMP);
    let state = pair.then(JUMP);
    assert_eq!((state.presses, state.releases, state.down), (1, 1, false));
    for presses in [1, 0, 0] {
        pair.client.set_button(JUMP, true).unwrap();
        assert_eq!(pair.then(JUMP).presses, presses);
    }
    pair.run(5);
    assert_eq!((pair.served, pair.client.stats().on_time_presses), (2, 2));
}

#[test]
fn the_last_aim_counts_and_deltas_add_up_for_one_frame() {
    let mut pair = Pair::new();
    for x in 1..=100 {
        pair.client.set_values(STICK, [x, 0, 0, -x]).unwrap();
        pair.client.add_delta(MOUSE, [x, 0, 0, 1]).unwrap();
    }
    assert_eq!(pair.then(MOUSE).value, [5050, 0, 0, 100]);
    assert_eq!(pair.inputs.len(), 2);
    assert_eq!(pair.then(MOUSE).value, [0; 4]);
    assert_eq!(pair.then(STICK).value, [100, 0, 0, -100]);
}

#[test]
fn a_press_carries_its_values_which_do_not_hold_the_button_down() {
    let mut pair = Pair::new();
    for target in [7, 8] {
        pair.client.set_values(FIRE, [target, 0, 0, 0]).unwrap();
        pair.tap(FIRE);
        pair.client.set_values(FIRE, [99, 0, 0, 0]).unwrap();
        assert!(!pair.then(FIRE).down);
        let press = pair.inputs.iter().find(|input| input.state == Pressed);
        assert_eq!(press.unwrap().value[0], target);
    }
}

#[test]
fn a_delta_or_an_absolute_action_takes_no_other_call() {
    let client = &mut Pair::new().client;
    client.set_absolute(FIRE, [1; 4]).unwrap();
    refused(
        client.set_button(FIRE, true),
        Error::Argument,
        "set_absolute",
    );
    client.add_delta(MOUSE, [1; 4]).unwrap();
    client.set_values(STICK, [1; 4]).unwrap();
    refused(client.set_button(MOUSE, true), Error::Argument, "add_delta");
    refused(
        client.set_values(MOUSE, [1; 4]),
        Error::Argument,
        "add_delta",
    );
    refused(
        client.add_delta(STICK, [1; 4]),
        Error::Argument,
        "add_delta",
    );
    assert_eq!(client.stats().presses, 0);
}

#[test]
fn release_all_spares_what_either_end_calls_absolute() {
    const AIM: Action = Action(4);
    const SLOT: Action = Action(200);
    let mut pair = Pair::new();
    pair.gate.set_kind(AIM, ActionKind::Absolute).unwrap();
    pair.client.set_button(JUMP, true).unwrap();
    pair.client.set_values(STICK, [9; 4]).unwrap();
    pair.client.set_values(AIM, [5; 4]).unwrap();
    pair.client.set_absolute(SLOT, [3; 4]).unwrap();
    pair.run(5);
    pair.client.release_all();
    pair.run(5);
    for due in [pair.gate.current(), pair.client.inputs()] {
        let states = [JUMP, STICK, AIM, SLOT].map(|action| due.state(action));
        assert_eq!(states.map(|state| state.value[0]), [0, 0, 5, 3]);
        assert!(!states[0].down);
    }
    pair.client.set_button(JUMP, true).unwrap();
    assert_eq!(pair.then(JUMP).presses, 1);
}

#[test]
fn values_alone_are_never_a_held_or_a_released_button() {
    let mut pair = Pair::new();
    for x in [42, 43, 0, 5, 0, 0, 0, 0] {
        pair.client.set_values(FIRE, [x, 0, 0, 0]).unwrap();
        pair.client.set_absolute(STICK, [x, 0, 0, 0]).unwrap();
        pair.client.add_delta(MOUSE, [x, 0, 0, 0]).unwrap();
        pair.tick();
        for due in [pair.gate.current(), pair.client.inputs()] {
            assert!(due.inputs().all(|input| input.state == Moved));
            assert!(
                [FIRE, STICK, MOUSE]
                    .iter()
                    .all(|&action| !due.state(action).down)
            );
        }
    }
}

#[test]
fn the_client_learns_of_a_stick_that_the_gate_refuses() {
    let mut pair = Pair::with(|_| {}, gate_with(0, |config| config.actions = 32));
    pair.client.set_values(Action(32), [9; 4]).unwrap();
    pair.run(9);
    assert_eq!(pair.client.stats().refused_inputs, 1);
}

#[test]
fn presses_beyond_the_gates_max_inputs_go_on_later_frames() {
    let mut pair = Pair::with(|_| {}, gate_with(0, |config| config.max_inputs = 3));
    (0..128).for_each(|_| pair.tap(JUMP));
    assert_eq!(pair.client.set_button(JUMP, true), Err(Error::Full));
    pair.run(100);
    let stats = pair.client.stats();
    assert_eq!(
        (stats.presses, stats.on_time_presses, pair.served),
        (128, 128, 128)
    );
}

#[test]
fn a_full_queue_takes_every_release_and_value_without_allocating() {
    let client = &mut Client::new(ClientConfig::new(60)).unwrap();
    let all = || (0..=u8::MAX).map(Action);
    crate::allocation::none(|| {
        all().for_each(|action| client.set_button(action, true).unwrap());
        for round in 1..4 {
            all().for_each(|action| client.set_values(action, [round; 4]).unwrap());
            client.release_all();
        }
    });
}

#[test]
fn input_delay_is_exact() {
    let mut pair = Pair::with(|config| config.input_delay = 3, gate_at(0));
    pair.tap(JUMP);
    assert_eq!([(); 5].map(|()| pair.then(JUMP).presses), [0, 0, 0, 1, 0]);
}

#[test]
fn a_wrong_prediction_is_loaded_and_replayed_up_to_the_present() {
    let mut pair = Pair::new();
    pair.tap(JUMP);
    pair.tick();
    pair.served = 50;
    let steps = pair.tick();
    let frame = pair.gate.ack().simulated;
    let simulate = |after, replay| Step::Simulate {
        frame: frame + after,
        replay,
    };
    assert_eq!(
        steps,
        [Step::Load { frame }, simulate(1, true), simulate(2, false)]
    );
    pair.run(9);
    assert_eq!((pair.predicted, pair.client.stats().corrections), (51, 1));
}

#[test]
fn a_prediction_within_the_games_tolerance_is_kept() {
    let mut pair = Pair::new();
    refused(pair.client.keep_prediction(), Error::Argument, "not a load");
    pair.served = 1;
    pair.serve();
    assert!(matches!(
        pair.client.next(pair.now),
        Some(Step::Load { .. })
    ));
    refused(pair.client.record(&[0]), Error::Argument, "simulates");
    let states = (pair.client.server_state(), pair.client.prediction());
    assert_eq!(states, (Some(&[1][..]), Some(&[0][..])));
    pair.client.keep_prediction().unwrap();
    assert!(matches!(
        pair.client.next(pair.now),
        Some(Step::Simulate { replay: false, .. })
    ));
    assert_eq!(pair.client.stats().corrections, 0);
}

#[test]
fn an_update_that_comes_during_a_load_leaves_its_state_alone() {
    let mut pair = Pair::new();
    for served in [1, 2] {
        pair.served = served;
        pair.serve();
        if served == 1 {
            assert!(matches!(
                pair.client.next(pair.now),
                Some(Step::Load { .. })
            ));
        }
        assert_eq!(pair.client.server_state(), Some(&[1][..]));
    }
    pair.predicted = 1;
    pair.play();
    assert_eq!(pair.predicted, 2);
}

#[test]
fn no_update_however_far_ahead_causes_a_long_run_of_steps() {
    for state in [&[1][..], &[]] {
        let mut pair = Pair::new();
        pair.client.set_button(FIRE, true).unwrap();
        pair.run(5);
        for distance in [20, 121, 100_000, i32::MAX as u32 - 1, i32::MAX as u32 - 1] {
            pair.gate
                .skip_to(pair.gate.ack().simulated + 1 + distance)
                .unwrap();
            assert_eq!(
                pair.client.receive(&update(&pair.gate, state), pair.now),
                Ok(true)
            );
            pair.tap(JUMP);
            assert!(pair.play().len() <= 4);
            pair.run(10);
            assert!(pair.gate.current().state(FIRE).down);
        }
        assert_eq!(pair.client.stats().on_time_presses, 6);
    }
}

#[test]
fn a_packet_stays_due_until_it_fits_and_keeps_to_the_gates_size() {
    let mut pair = Pair::with(|_| {}, gate_with(0, |config| config.max_packet_size = 16));
    pair.serve();
    while pair.client.next(pair.now).is_some() {}
    let Err(Error::TooSmall { needed }) = pair.client.encode(pair.now, &mut []) else {
        panic!("a packet is due");
    };
    assert_eq!(pair.client.encode(pair.now, &mut [0; 16]), Ok(Some(needed)));
    assert_eq!(pair.client.encode(pair.now, &mut [0; 16]), Ok(None));
    pair.client.set_values(STICK, [i32::MAX; 4]).unwrap();
    while pair.client.next(pair.now + TICK).is_some() {}
    refused(
        pair.client.encode(pair.now, &mut [0; 99]),
        Error::Limit,
        "packet_size",
    );
}

#[test]
fn only_the_settings_that_size_nothing_can_change() {
    let mut pair = Pair::new();
    let mut config = pair.client.config();
    config.send_interval = 4;
    pair.client.configure(config).unwrap();
    let before = pair.gate.stats().packets;
    pair.run(400);
    assert!((100..=102).contains(&(pair.gate.stats().packets - before)));
    config.state_size += 1;
    refused(pair.client.configure(config), Error::Argument, "state_size");
    refused(
        Client::new(ClientConfig::new(0)),
        Error::Argument,
        "frames_per_second",
    );
}

#[test]
fn a_reset_lets_go_of_the_buttons_and_of_what_waited() {
    let mut pair = Pair::new();
    pair.client.set_button(FIRE, true).unwrap();
    pair.tap(JUMP);
    pair.client.reset();
    pair.run(30);
    assert_eq!(pair.served, 0);
    pair.client.set_button(FIRE, true).unwrap();
    assert_eq!(pair.then(FIRE).presses, 1);
}

#[test]
fn a_long_wait_to_join_drops_the_presses_and_keeps_what_is_held() {
    let mut pair = Pair::new();
    pair.client.reset();
    pair.tap(JUMP);
    pair.client.set_button(FIRE, true).unwrap();
    for tick in 0..200 {
        assert_eq!(pair.client.next(pair.now + tick * TICK), None);
    }
    pair.now += 200 * TICK;
    pair.run(30);
    let due = pair.gate.current();
    assert_eq!(
        [JUMP, FIRE].map(|action| due.state(action).down),
        [false, true]
    );
    assert_eq!((pair.served, pair.client.stats().lost_presses), (0, 2));
}

#[test]
fn the_room_for_a_state_grows_up_to_1_mib() {
    let (mut client, mut gate) = (Client::new(ClientConfig::new(60)).unwrap(), gate_at(9));
    for (now, size) in (0..)
        .step_by(TICK as usize)
        .zip([300, 5000, 1 << 20, 1 << 20])
    {
        gate.advance();
        let bytes = update(&gate, &vec![1; size]);
        let taken = allocation_counter::measure(|| _ = client.receive(&bytes, now).unwrap());
        assert!(taken.bytes_total <= 1 << 20);
        while let Some(step) = client.next(now) {
            match step {
                Step::Simulate { .. } => client.record(&[2; 5000]).unwrap(),
                _ => assert!(client.server_state().unwrap().len() >= 300),
            }
        }
    }
    assert_eq!(client.server_state().unwrap().len(), 1 << 20);
}
