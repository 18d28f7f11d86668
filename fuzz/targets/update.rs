//! Feeds a client any updates at any times, between input, steps, packets and restarts.

#![no_main]

use forgive::{Action, Client, ClientConfig, Error, Frame, Gate, GateConfig, Step};
use forgive_fuzz::{sealed_short, without_allocating};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const CAPACITY: u32 = 64;

fn receive(client: &mut Client, bytes: &[u8], now: i64) {
    let stats = *client.stats();
    let mut result = Ok(false);
    // Only a larger state or a higher `max_late` takes memory.
    let taken = allocation_counter::measure(|| result = client.receive(bytes, now));
    assert!(taken.bytes_total <= 330_000 + 2 * bytes.len() as u64);
    assert!(matches!(
        result,
        Ok(_) | Err(Error::Malformed(_) | Error::OtherRelease | Error::OtherRate { .. })
    ));
    assert!(result == Ok(true) || *client.stats() == stats);
    let stats = client.stats();
    assert!(stats.on_time_presses + stats.late_presses + stats.lost_presses <= stats.presses);
}

/// Does up to `limit` steps.
fn play(client: &mut Client, now: i64, limit: u32, keeps: bool) {
    for count in 0..limit {
        assert!(count <= CAPACITY + 2, "a long run of steps");
        match client.next(now) {
            None => return,
            Some(Step::Simulate { .. }) => {
                let presses = client.inputs().state(Action(0)).presses;
                client.record(&[presses as u8]).unwrap();
            }
            Some(_) if keeps && client.prediction().is_some() => client.keep_prediction().unwrap(),
            Some(_) => assert!(client.server_state().is_some()),
        }
    }
}

/// The gate's own update, with some bytes changed and the checksum made to fit.
fn altered(gate: &Gate, data: &mut Unstructured) -> Result<Vec<u8>> {
    let (mut bytes, state) = ([0; 512], data.arbitrary::<Option<u8>>()?);
    let size = gate.encode_update(state.as_slice(), &mut bytes).unwrap();
    let mut body = bytes[..size - 4].to_vec();
    for _ in 0..data.int_in_range(0..=3)? {
        let (place, size) = (data.choose_index(body.len())?, data.int_in_range(1..=9)?);
        body.splice(place..=place, data.bytes(size)?.iter().copied());
    }
    Ok(sealed_short(&body))
}

fn run(data: &mut Unstructured) -> Result<()> {
    let mut config = ClientConfig::new(data.int_in_range(1..=1000)?);
    (config.capacity, config.state_size) = (CAPACITY, 4);
    config.send_interval = data.int_in_range(1..=32)?;
    config.input_delay = data.int_in_range(0..=32)?;
    let mut client = Client::new(config).unwrap();
    let new_gate = || Gate::new(GateConfig::new(config.frames_per_second)).unwrap();
    let (mut gate, mut now) = (new_gate(), 0_i64);
    while !data.is_empty() {
        let (action, number) = (Action(data.int_in_range(0..=2)?), data.arbitrary::<u8>()?);
        match data.int_in_range(0..=14)? {
            0 => now = data.arbitrary()?,
            1 => now = now.wrapping_add(i64::from(number) * 1000),
            2 => (0..=number % 8).for_each(|_| _ = gate.advance()),
            3 => _ = gate.skip_to(gate.ack().simulated + data.arbitrary()?),
            4 => receive(&mut client, data.arbitrary()?, now),
            5 | 6 => receive(&mut client, &altered(&gate, data)?, now),
            7 => without_allocating(|| play(&mut client, now, number.into(), number % 2 == 0)),
            8 => _ = without_allocating(|| client.set_button(action, number % 2 == 0)),
            9 => _ = without_allocating(|| client.add_delta(action, [number.into(); 4])),
            10 => without_allocating(|| client.release_all()),
            11 => gate.reset(Frame(data.arbitrary()?)),
            12 => gate = new_gate(),
            13 => client.reset(),
            _ => {
                let mut bytes = [0; 1024];
                match without_allocating(|| client.encode(now, &mut bytes)) {
                    Ok(Some(size)) => _ = gate.receive(&bytes[..size]).unwrap(),
                    other => assert!(matches!(other, Ok(None) | Err(Error::Limit(_)))),
                }
            }
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = run(&mut Unstructured::new(data));
});
