//! Feeds a gate any bytes, between frames, skips and changes of settings. Patterns read its frames.

#![no_main]

use forgive::{Action, Error, Frame, Gate, GateConfig, InputState, Intents, IntentsConfig, Load};
use forgive_fuzz::{sealed_short, without_allocating};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use std::collections::HashMap;

fn config(data: &mut Unstructured) -> Result<GateConfig> {
    let mut config = GateConfig::new(60);
    config.first_frame = Frame(u32::MAX - 8);
    config.actions = data.int_in_range(2..=255)?;
    config.max_late = data.int_in_range(0..=8)?;
    config.max_ahead = data.int_in_range(2..=12)?;
    config.max_inputs = data.int_in_range(1..=4)?;
    config.max_silence = data.int_in_range(0..=4)?;
    Ok(config)
}

fn receive(gate: &mut Gate, bytes: &[u8]) {
    let (mut stats, ack) = (*gate.stats(), gate.ack());
    if let Err(error) = without_allocating(|| gate.receive(bytes)) {
        assert!(matches!(error, Error::Malformed(_) | Error::OtherRelease));
        stats.malformed_packets += 1;
        assert_eq!((*gate.stats(), gate.ack()), (stats, ack));
    }
}

/// The server frame on which each of the client's frames ran its presses.
type Ran = HashMap<Frame, Frame>;

fn advance(gate: &mut Gate, ran: &mut Ran, intents: &mut Intents, now: i64) {
    without_allocating(|| _ = gate.advance());
    let due = gate.current();
    without_allocating(|| {
        let mut bytes = [0; 1 << 14];
        intents.feed_frame(&due, false, now).unwrap();
        let size = intents.save(&mut bytes).unwrap();
        intents.load(&bytes[..size], Load::Restore).unwrap();
    });
    for input in due.inputs() {
        assert!(input.action != Action(1));

        assert!(input.action != Action(0) || (-9..=9).contains(&input.value[0]));
        assert!((0..=8).contains(&due.frame().since(input.frame)));
        if input.state == InputState::Pressed {
            assert_eq!(*ran.entry(input.frame).or_insert(due.frame()), due.frame());
        }
    }
}

fn run(data: &mut Unstructured) -> Result<()> {
    let (mut gate, mut ran) = (Gate::new(config(data)?).unwrap(), Ran::new());
    if let Ok(kind) = data.int_in_range(0..=3_u32)?.try_into() {
        gate.set_kind(Action(0), kind).unwrap();
    }
    gate.set_allowed(Action(1), false).unwrap();
    gate.set_range(Action(0), 0, -9..=9).unwrap();
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    for (id, pattern) in (0..).zip([
        "236#2",
        "[2]",
        "#2+#3",
        "]#2:3[",
        "#0 wait",
        "[#3] repeat=2",
    ]) {
        intents.bind(Action(id), pattern).unwrap();
    }
    while !data.is_empty() {
        let next = gate.ack().simulated + 1;
        match data.int_in_range(0..=5)? {
            0 => advance(&mut gate, &mut ran, &mut intents, -(data.len() as i64)),
            1 => gate.skip_to(next + data.int_in_range(0..=200)?).unwrap(),
            2 => gate.configure(config(data)?).unwrap(),
            3 => receive(&mut gate, data.arbitrary()?),
            // A valid envelope and a frame near the gate's, which few raw packets would have.
            _ => {
                let first = next + data.int_in_range(0..=40)? - 24;
                let mut update = [0; 400];
                gate.encode_update(&[], &mut update).unwrap();
                update[0] -= data.int_in_range(0..=3)?;
                update[1] ^= u8::from(data.ratio(1, 9)?);
                let envelope = &update[..if update[0] % 4 == 0 { 1 } else { 5 }];
                let size = data.int_in_range(0..=255)?;
                receive(
                    &mut gate,
                    &sealed_short(&[envelope, &first.0.to_be_bytes(), data.bytes(size)?].concat()),
                );
            }
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = run(&mut Unstructured::new(data));
});
