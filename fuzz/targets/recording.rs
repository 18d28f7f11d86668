//! Loads any bytes as a recording, and goes on using the history if they load.

#![no_main]

use forgive::{Action, Error, Frame, Gate, GateConfig, History, HistoryConfig, Input, InputState};
use forgive_fuzz::{sealed, without_allocating};

fn save(history: &History) -> Vec<u8> {
    let mut bytes = vec![0; history.save_size()];
    assert_eq!(history.save(&mut bytes), Ok(bytes.len()));
    bytes
}

/// Reads, adds, sends and trims at `frame`. Whatever that leaves must still be a recording.
fn exercise(history: &mut History, frame: Frame) {
    // With all 256 actions, a gate takes the room for the high ones when the first of them comes.
    let mut config = GateConfig::new(60);
    config.actions = 255;
    let mut gate = Gate::new(config).unwrap();
    let mut packet = [0; 1024];
    without_allocating(|| {
        let own = history.since(frame).filter(|input| input.frame == frame);
        assert_eq!(own.count(), history.replay(frame).inputs().len());
        let _ = history.add(Input::new(frame, Action(3), InputState::Pressed));
        if let Ok(size) = history.encode(frame - 9, frame, &mut packet) {
            gate.receive(&packet[..size]).unwrap();
        }
        history.clear_until(frame - 2);
    });
    let first = history.first().map_or(frame, |input| input.frame);
    let offsets = history.inputs().map(|input| input.frame.since(first));
    assert!(offsets.is_sorted());
    let (bytes, mut copy) = (save(history), History::new(history.config()).unwrap());
    copy.load(&bytes).unwrap();
    assert_eq!(save(&copy), bytes);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((script, body)) = data.split_first_chunk::<16>() else {
        return;
    };
    let mut config = HistoryConfig::default();
    (config.capacity, config.evict, config.packet_size) = (16, true, 40);

    let mut history = History::new(config).unwrap();
    exercise(&mut history, Frame(7));

    let versions = [1, 2, 3].map(|version| sealed(&[b"FGVR", &[version][..], body].concat()));
    for bytes in versions.iter().map(Vec::as_slice).chain([body]) {
        let before = save(&history);
        // Only new names take memory.
        let result = match bytes.get(4) {
            Some(3) => history.load(bytes),
            _ => without_allocating(|| history.load(bytes)),
        };
        if let Err(error) = result {
            assert!(matches!(
                error,
                Error::Malformed(_) | Error::Full | Error::Limit(_)
            ));
            assert_eq!(save(&history), before);
            continue;
        }
        for &offset in script.as_chunks().0 {
            let last = history.last().map_or(Frame(0), |input| input.frame);
            exercise(&mut history, last + u32::from_le_bytes(offset));
        }
    }
});
