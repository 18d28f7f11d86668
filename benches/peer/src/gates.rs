//! A gate's memory, and the cost per client as a server fills up.

use crate::trace::{Axes, COVERED, Trace};
use crate::{heap, nanoseconds_each, race};
use forgive::{Gate, GateConfig};
use std::hint::black_box;

const SERVER_FRAMES: u32 = 16;

/// One packet in, one frame out and one acknowledgement, for each client on each server frame.
fn serve(clients: usize, packets: &[Vec<u8>]) -> f64 {
    let new = |_| Gate::new(GateConfig::new(60)).unwrap();
    let mut gates: Vec<_> = (0..clients).map(new).collect();
    let mut frame = |packet: &Vec<u8>| {
        for gate in &mut gates {
            gate.receive(packet).unwrap();
            black_box(gate.advance());
            black_box(gate.ack());
        }
    };
    // The first frames pay for touching new memory.
    let (warm_up, timed) = packets.split_at(2);
    warm_up.iter().for_each(&mut frame);
    nanoseconds_each(timed.iter(), frame) / clients as f64
}

pub fn report() {
    let packets = Trace::scripted(COVERED + SERVER_FRAMES, Axes::Stick).packets();
    let [few, many] = race([&mut || serve(1_000, &packets), &mut || {
        serve(10_000, &packets)
    }]);
    let bytes = heap::bytes(|| Gate::new(GateConfig::new(60)).unwrap());
    println!("\nA default gate takes {bytes} bytes");
    println!("Receive, advance and acknowledge, per client and frame");
    println!("   1,000 gates {few:6.0} ns");
    println!(
        "  10,000 gates {many:6.0} ns, {:.2} times as much",
        many / few
    );
}
