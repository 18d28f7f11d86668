//! Short ways to write a timeline.

pub use forgive::InputState::{Held, Moved, Pressed, Released};
pub use forgive::{Action, Error, Frame, Gate, GateConfig, History, HistoryConfig, Input};
use forgive::{InputState, Inputs};

pub const JUMP: Action = Action(0);
pub const FIRE: Action = Action(1);
pub const STICK: Action = Action(2);

/// The default settings, changed by `tune`.
pub fn tuned<T: Default>(tune: impl FnOnce(&mut T)) -> T {
    let mut config = T::default();
    tune(&mut config);
    config
}

pub fn press(frame: u32, action: Action) -> Input {
    Input::new(Frame(frame), action, Pressed)
}

pub fn held(frame: u32, action: Action) -> Input {
    Input::new(Frame(frame), action, Held)
}

pub fn release(frame: u32, action: Action) -> Input {
    Input::new(Frame(frame), action, Released)
}

pub fn made_up(mut input: Input) -> Input {
    input.made_up = true;
    input
}

/// A datagram: `bytes`, and the checksum that they need.
pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    [
        bytes,
        &(xxhash_rust::xxh3::xxh3_64(bytes) as u32).to_le_bytes(),
    ]
    .concat()
}

/// A datagram without its checksum.
pub fn unsealed(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len() - 4]
}

pub fn stick(frame: u32, x: i32) -> Input {
    held(frame, STICK).with_value([x, 0, 0, 0])
}

pub fn history_with(tune: impl FnOnce(&mut HistoryConfig), inputs: &[Input]) -> History {
    let mut history = History::new(tuned(tune)).unwrap();
    inputs.iter().for_each(|&input| history.add(input).unwrap());
    history
}

pub fn history(inputs: &[Input]) -> History {
    history_with(|config| config.packet_frames = 1024, inputs)
}

pub fn evicting(capacity: u32, inputs: &[Input]) -> History {
    let tune = |config: &mut HistoryConfig| (config.capacity, config.evict) = (capacity, true);
    history_with(tune, inputs)
}

pub fn presses(frames: impl IntoIterator<Item = u32>) -> Vec<Input> {
    frames.into_iter().map(|frame| press(frame, JUMP)).collect()
}

pub fn frames(inputs: Inputs) -> Vec<u32> {
    inputs.map(|input| input.frame.0).collect()
}

pub fn encode(history: &mut History, from: u32, through: u32) -> Vec<u8> {
    let mut bytes = vec![0; history.config().packet_size as usize];
    let size = history.encode(Frame(from), Frame(through), &mut bytes);
    bytes[..size.unwrap()].to_vec()
}

/// The packet that a client with these inputs would send.
pub fn packet(inputs: &[Input], from: u32, through: u32) -> Vec<u8> {
    encode(&mut history(inputs), from, through)
}

pub fn recording(history: &History) -> Vec<u8> {
    let mut bytes = vec![0; history.save_size()];
    assert_eq!(history.save(&mut bytes), Ok(bytes.len()));
    bytes
}

pub fn gate_with(first_frame: u32, tune: impl FnOnce(&mut GateConfig)) -> Gate {
    let mut config = GateConfig::new(60);
    tune(&mut config);
    config.first_frame = Frame(first_frame);
    Gate::new(config).unwrap()
}

pub fn gate_at(first_frame: u32) -> Gate {
    gate_with(first_frame, |_| {})
}

/// Sends the frames `from` to `through` of `inputs`, and returns how many the gate took.
pub fn send(gate: &mut Gate, inputs: &[Input], from: u32, through: u32) -> usize {
    gate.receive(&packet(inputs, from, through)).unwrap()
}

/// Advances through `last`, and returns each input with the frame on which it ran.
pub fn run_through(gate: &mut Gate, last: u32) -> Vec<(u32, Input)> {
    let mut ran = Vec::new();
    for frame in (gate.ack().simulated + 1).through(Frame(last)) {
        let due = gate.advance();
        assert_eq!(due.frame(), frame);
        ran.extend(due.inputs().map(|input| (frame.0, input)));
    }
    ran
}

pub fn presses_in(ran: &[(u32, Input)]) -> Vec<(u32, u32)> {
    let presses = ran.iter().filter(|(_, input)| input.state == Pressed);
    presses.map(|&(on, input)| (on, input.frame.0)).collect()
}

/// The sum of the counters that only a misbehaving client raises.
pub fn abuse(gate: &Gate) -> u64 {
    let stats = gate.stats();
    stats.malformed_packets
        + stats.conflicting_frames
        + stats.forbidden_inputs
        + stats.excess_inputs
        + stats.clamped_inputs
}

/// Whether each action is down, and its values: what a game that read only events would know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad(pub std::collections::BTreeMap<Action, (bool, [i32; 4])>);

impl Pad {
    pub fn apply(&mut self, input: Input) {
        match (matches!(input.state, Pressed | Held), input.value) {
            (false, [0, 0, 0, 0]) => self.0.remove(&input.action),
            hold => self.0.insert(input.action, hold),
        };
    }

    pub fn after(inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut pad = Self::default();
        inputs.into_iter().for_each(|input| pad.apply(input));
        pad
    }

    pub fn get(&self, action: Action) -> (bool, [i32; 4]) {
        self.0.get(&action).copied().unwrap_or_default()
    }
}

/// An input with any state, and values of every width and size.
pub fn random_input(random: &mut fastrand::Rng, frame: Frame, actions: u32) -> Input {
    random_input_of(random, frame, actions, 4)
}

/// The same with one of the first `states`.
pub fn random_input_of(
    random: &mut fastrand::Rng,
    frame: Frame,
    actions: u32,
    states: u32,
) -> Input {
    let state = InputState::try_from(random.u32(1..=states)).unwrap();
    let mut input = Input::new(frame, Action(random.u32(..actions) as u8), state);
    for value in &mut input.value[..random.usize(..=4)] {
        *value = match random.u8(..16) {
            0 => i32::MIN,
            1 => i32::MAX,
            _ => random.i32(..) >> random.u32(..32),
        };
    }
    input
}

/// Asserts that `result` is the kind of error given, and that its text names `cause`.
#[track_caller]
pub fn refused<T>(result: Result<T, Error>, kind: fn(&'static str) -> Error, cause: &str) {
    let error = result.err().expect("the call was accepted");
    let same = std::mem::discriminant(&error) == std::mem::discriminant(&kind(""));
    assert!(same && error.to_string().contains(cause), "{error:?}");
}
