//! Feeds a client any updates at any times, between input, steps and packets.

#![no_main]

use forgive::{Action, Client, ClientConfig, Error, Gate, GateConfig, Step};
use forgive_fuzz::without_allocating;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use xxhash_rust::xxh3::xxh3_64;

const CAPACITY: u32 = 64;

fn receive(client: &mut Client, bytes: &[u8], now: i64) {
    let stats = *client.stats();
    let result = without_allocating(|| client.receive(bytes, now));
    assert!(matches!(
        result,
        Ok(_) | Err(Error::Malformed(_) | Error::Limit(_))
    ));
    assert!(result == Ok(true) || *client.stats() == stats);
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
    Ok([&body[..], &(xxh3_64(&body) as u32).to_le_bytes()].concat())
}

fn run(data: &mut Unstructured) -> Result<()> {
    let mut config = ClientConfig::new(data.int_in_range(1..=1000)?);
    (config.capacity, config.state_size) = (CAPACITY, 4);
    config.send_interval = data.int_in_range(1..=32)?;
    config.input_delay = data.int_in_range(0..=32)?;
    let mut client = Client::new(config).unwrap();
    let (mut gate, mut now) = (Gate::new(GateConfig::new(60)).unwrap(), 0_i64);
    while !data.is_empty() {
        let (action, number) = (Action(data.int_in_range(0..=2)?), data.arbitrary::<u8>()?);
        match data.int_in_range(0..=11)? {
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
