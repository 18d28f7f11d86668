//! Either end starts again, with datagrams in flight.

use crate::client::{Pair, update};
use crate::support::*;

fn counts(pair: &Pair) -> [u64; 3] {
    let stats = pair.client.stats();
    [stats.presses, stats.on_time_presses, stats.lost_presses]
}

fn play(pair: &mut Pair) -> [u64; 3] {
    pair.run(30);
    pair.tap(JUMP);
    pair.run(30);
    counts(pair)
}

#[test]
fn a_client_joins_again_and_keeps_what_it_holds_wherever_its_gate_starts() {
    let mut pair = Pair::new();
    pair.client.set_button(FIRE, true).unwrap();
    let mut made = play(&mut pair)[0];
    for is_new in [false, true] {
        for first in [0, 0, 5000, u32::MAX - 9, 1 << 31] {
            match is_new {
                true => pair.gate = gate_at(first),
                false => pair.gate.reset(Frame(first)),
            }
            made += 1;
            assert_eq!(play(&mut pair), [made, made, 0]);
            assert!(pair.gate.current().state(FIRE).down);
        }
    }
}

#[test]
fn a_press_that_ran_unheard_before_a_reset_is_counted_and_one_in_flight_is_lost() {
    for (frames, counted) in [(9, [1, 1, 0]), (0, [1, 0, 1])] {
        let mut pair = Pair::new();
        pair.tap(JUMP);
        pair.tick();
        (0..frames).for_each(|_| _ = pair.gate.advance());
        pair.gate.reset(pair.gate.ack().simulated + 1);
        pair.run(60);
        assert_eq!((counts(&pair), pair.served), (counted, 0));
    }
}

#[test]
fn an_old_update_does_not_hold_a_reset_client_back() {
    for is_new in [false, true] {
        let mut pair = Pair::new();
        let in_flight = update(&pair.gate, &[0]);
        pair.gate.reset(Frame(0));
        if is_new {
            pair.gate = gate_at(0);
        }
        pair.client.reset();
        pair.client.receive(&in_flight, pair.now).unwrap();
        assert_eq!(play(&mut pair), [1, 1, 0]);
        assert_eq!(pair.client.receive(&in_flight, pair.now), Ok(false));
        assert_eq!(play(&mut pair), [2, 2, 0]);
    }
}

#[test]
fn a_new_client_on_the_same_gate_counts_only_its_own_presses() {
    let mut pair = Pair::new();
    pair.client.set_button(FIRE, true).unwrap();
    pair.run(9);
    pair.tap(JUMP);
    pair.tick();
    pair.client.reset();
    assert_eq!(play(&mut pair), [1, 1, 0]);
    assert!(!pair.gate.current().state(FIRE).down);
}

#[test]
fn another_clients_packet_changes_nothing_but_a_counter() {
    let [mut ours, mut theirs] = [Pair::new(), Pair::new()];
    theirs.tap(JUMP);
    theirs.now += 50_000;
    while theirs.client.next(theirs.now).is_some() {}
    let mut bytes = [0; 99];
    let size = theirs
        .client
        .encode(theirs.now, &mut bytes)
        .unwrap()
        .unwrap();
    let before = update(&ours.gate, &[]);
    assert_eq!(ours.gate.receive(&bytes[..size]), Ok(0));
    assert_eq!(
        (update(&ours.gate, &[]), ours.gate.stats().foreign_packets),
        (before, 1)
    );
    ours.run(30);
    assert_eq!(ours.served, 0);
}
