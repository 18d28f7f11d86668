//! Joining, stalls and the client's lead.

use crate::support::*;

fn advice(gate: &Gate) -> (i32, i32) {
    (gate.ack().lead, gate.ack().adjustment)
}

#[test]
fn a_joining_client_brings_what_it_holds_but_no_earlier_press() {
    let mut gate = gate_at(5000);
    assert_eq!(send(&mut gate, &presses([4999]), 4990, 5001), 2);
    assert_eq!(
        run_through(&mut gate, 5001),
        [(5000, made_up(held(5000, JUMP)))]
    );
}

/// Runs a server frame per lead, with a packet that has that lead. Returns each adjustment.
fn arrive(gate: &mut Gate, leads: &[i32]) -> Vec<i32> {
    let step = |&lead: &i32| {
        let frame = gate.ack().simulated + 1 + lead as u32;
        send(gate, &[], (frame - 3).0, frame.0);
        gate.advance();
        gate.ack().adjustment
    };
    leads.iter().map(step).collect()
}

#[test]
fn the_lead_is_reported_from_refused_packets_too() {
    for lead in [2, 0, -60, 30000, i32::MIN] {
        let mut gate = gate_at(100);
        assert_eq!(advice(&gate), (0, 0));
        arrive(&mut gate, &[lead; 3]);
        assert_eq!(advice(&gate), (lead, 2_i32.saturating_sub(lead)));
    }
}

#[test]
fn a_reordered_packet_does_not_lower_the_lead_of_its_frame() {
    let mut gate = gate_with(100, |config| config.target_lead = 5);
    arrive(&mut gate, &[3, 3]);
    for frame in [103, 105, 97] {
        send(&mut gate, &[], frame, frame);
    }
    assert_eq!(advice(&gate), (3, 2));
}

#[test]
fn the_adjustment_ignores_a_spike_and_follows_a_lasting_change() {
    let mut gate = gate_at(100);
    assert_eq!(arrive(&mut gate, &[2, 2, 2, 2, 2, 2, 2, 40]), [0; 8]);
    assert_eq!(arrive(&mut gate, &[-9; 4]), [0, 0, 0, 11]);
    assert_eq!(arrive(&mut gate, &[7; 4]), [11, 11, 11, -5]);
}

#[test]
fn one_stale_packet_does_not_set_the_adjustment() {
    assert_eq!(arrive(&mut gate_at(100), &[-60, 1, 1, -60]), [0, 0, 1, 1]);
}

#[test]
fn of_two_middle_leads_the_higher_counts() {
    assert_eq!(arrive(&mut gate_at(100), &[3, 4, 5, 6]), [0, 0, -2, -3]);
}

#[test]
fn the_adjustment_lapses_when_packets_stop_coming() {
    let mut gate = gate_at(100);
    arrive(&mut gate, &[9; 3]);
    run_through(&mut gate, 129);
    assert_eq!(advice(&gate), (9, -7));
    gate.advance();
    assert_eq!(advice(&gate), (9, 0));
}

#[test]
fn after_a_server_stall_and_a_skip_new_presses_run_on_time() {
    let mut client = history_with(|_| {}, &presses([105, 165]));
    let mut gate = gate_at(100);
    for frame in 102..162 {
        gate.receive(&encode(&mut client, 100, frame)).unwrap();
    }
    assert_eq!(gate.ack().lead, 61);
    gate.skip_to(Frame(160)).unwrap();
    assert_eq!((gate.ack().simulated, advice(&gate)), (Frame(159), (0, 0)));
    let mut ran = Vec::new();
    for frame in 160..170 {
        let from = gate.ack().received.0 + 1;
        gate.receive(&encode(&mut client, from, frame + 2)).unwrap();
        ran.extend(run_through(&mut gate, frame));
    }
    assert_eq!(
        ran,
        [(160, made_up(held(152, JUMP))), (165, press(165, JUMP))]
    );
    assert_eq!((gate.stats().expired_presses, abuse(&gate)), (1, 0));
    assert_eq!(advice(&gate), (2, 0));
}

#[test]
fn after_a_client_stall_and_its_skip_new_presses_run_on_time() {
    let (mut client, mut gate) = (history_with(|_| {}, &[]), gate_at(100));
    run_through(&mut gate, 159);
    for frame in 100..=102 {
        gate.receive(&encode(&mut client, 100, frame)).unwrap();
        gate.advance();
    }
    let frame = 103 + gate.ack().adjustment as u32;
    client.add(press(frame, JUMP)).unwrap();
    gate.receive(&encode(&mut client, 103, frame)).unwrap();
    assert_eq!(presses_in(&run_through(&mut gate, 170)), [(165, 165)]);
    assert_eq!((gate.stats().expired_presses, abuse(&gate)), (0, 0));
}

#[test]
fn a_short_skip_runs_the_skipped_presses_late() {
    let mut gate = gate_at(100);
    send(&mut gate, &presses([101, 102]), 100, 102);
    gate.skip_to(Frame(110)).unwrap();
    assert_eq!(presses_in(&run_through(&mut gate, 111)), [(110, 102)]);
    send(&mut gate, &presses([101, 102]), 100, 102);
    assert_eq!(gate.stats().expired_presses, 1);
}

#[test]
fn a_skip_goes_any_distance_forward_and_never_back() {
    let mut gate = gate_at(100);
    send(&mut gate, &[], 103, 103);
    assert_eq!(gate.skip_to(Frame(99)), Err(Error::StaleFrame));
    assert_eq!((gate.skip_to(Frame(100)), gate.ack().lead), (Ok(()), 3));
    for frame in [1 << 31, u32::MAX, 5] {
        gate.skip_to(Frame(frame)).unwrap();
        send(&mut gate, &presses([frame]), frame, frame);
        assert_eq!(presses_in(&run_through(&mut gate, frame)), [(frame, frame)]);
    }
}

#[test]
fn following_the_advice_ends_the_misses_at_any_send_interval() {
    for interval in 1..=10 {
        let (mut gate, mut lead, mut missing) = (gate_at(0), 2, 0);
        for frame in 0..400_u32 {
            if frame % interval == 0 {
                send(&mut gate, &[], frame.saturating_sub(20), frame + lead);
            }
            gate.advance();
            if frame == 100 {
                lead = lead.wrapping_add_signed(gate.ack().adjustment);
            } else if frame == 200 {
                missing = gate.stats().missing_frames;
            }
        }
        assert_eq!(lead, 1 + interval);
        assert_eq!((gate.stats().missing_frames, advice(&gate).1), (missing, 0));
    }
}

#[test]
fn skipped_frames_are_counted() {
    let mut gate = gate_at(100);
    gate.advance();
    gate.skip_to(Frame(110)).unwrap();
    assert_eq!(gate.stats().skipped_frames, 9);
}
