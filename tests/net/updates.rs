//! The update's bytes, and what a client does with bad ones.

use crate::client::{Pair, update};
use crate::support::*;
use forgive::{ActionKind, Client, ClientConfig, Step};

/// The example in src/packet/format.md, without its checksum.
const EXAMPLE: &[u8] = &[
    0x8f, 0x78, 0x56, 0x34, 0x12, 0xac, 0x02, 0x04, 0x00, 0x3c, 0x00, 0x01, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x01, 0x04, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x20, 0x68, 0x69,
];

fn client() -> Client {
    Client::new(ClientConfig::new(60)).unwrap()
}

#[test]
fn an_update_has_the_documented_bytes() {
    let mut gate = gate_at(300);
    gate.set_kind(STICK, ActionKind::Absolute).unwrap();
    send(&mut gate, &presses([300]), 300, 302);
    gate.advance();
    let bytes = update(&gate, b"hi");
    assert_eq!(
        bytes,
        sealed(&[&EXAMPLE[..1], &bytes[1..5], &EXAMPLE[5..]].concat())
    );

    let mut client = client();
    assert_eq!(client.receive(&sealed(EXAMPLE), 0), Ok(true));
    assert_eq!(client.next(0), Some(Step::Load { frame: Frame(300) }));
    assert_eq!(client.server_state(), Some(&b"hi"[..]));
}

#[test]
fn an_old_foreign_damaged_cut_or_oversized_update_changes_nothing() {
    let mut pair = Pair::new();
    let overtaken = update(&pair.gate, &[7]);
    pair.tick();
    let repeated = update(&pair.gate, &[7]);
    pair.gate.advance();
    let (good, client) = (update(&pair.gate, &[7]), &mut pair.client);
    let (before, later) = (format!("{client:?}"), pair.now + 9_000_000);

    let next = pair.gate.ack().simulated.0.wrapping_add(5);
    let foreign = [gate_at(next), Pair::new().gate].map(|gate| update(&gate, &[7]));
    for bytes in [&overtaken, &repeated, &foreign[0], &foreign[1]] {
        assert_eq!(client.receive(bytes, later), Ok(false));
    }
    for bit in 0..8 * good.len() {
        let mut damaged = good.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        refused(client.receive(&damaged, later), Error::Malformed, "damaged");
        refused(
            client.receive(&good[..bit / 8], later),
            Error::Malformed,
            "damaged",
        );
    }
    refused(
        client.receive(&packet(&[], 0, 0), later),
        Error::Malformed,
        "not an update",
    );
    for size in [(1 << 20) + 1, 2 << 20] {
        let large = update(&pair.gate, &vec![0; size]);
        refused(client.receive(&large, later), Error::Limit, "state_size");
    }
    assert!(format!("{client:?}") == before);
    refused(pair.gate.receive(&good), Error::Malformed, "not a packet");
}

#[test]
fn another_release_or_rate_is_an_error_that_says_so() {
    let of_0_2_0 = sealed(&[b'U', 1, 0, 0, 8, 12, 16, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(client().receive(&of_0_2_0, 0), Err(Error::OtherRelease));
    let slower = Gate::new(GateConfig::new(30)).unwrap();
    assert_eq!(
        client()
            .receive(&update(&slower, &[]), 0)
            .unwrap_err()
            .to_string(),
        "the other end has another frames_per_second: the gate has 30, and the client 60"
    );
}

#[test]
fn an_update_says_how_much_room_it_needs() {
    let mut gate = gate_at(u32::MAX);
    (0..=u8::MAX).for_each(|id| gate.set_kind(Action(id), ActionKind::Absolute).unwrap());
    let needed = update(&gate, &[1; 9]).len();
    let short = &mut vec![0; needed - 1];
    assert_eq!(
        gate.encode_update(&[1; 9], short),
        Err(Error::TooSmall { needed })
    );
    assert!(short.iter().all(|&byte| byte == 0));
}

#[test]
fn an_update_with_limits_that_no_gate_has_is_refused() {
    let forged = |field, numbers: &[u8]| {
        let mut bytes = EXAMPLE.to_vec();
        bytes.splice(field..=field, numbers.iter().copied());
        client().receive(&sealed(&bytes), 0)
    };
    assert_eq!(forged(10, &[1, 8, 12, 16, 16]), Ok(true));
    refused(forged(7, &[0xfe, 0x7f]), Error::Malformed, "no gate writes");
    for limits in [
        &[1, 0xfe, 0x7f, 12, 16, 16][..],
        &[1, 8, 0xfe, 0x7f, 16, 16],
        &[1, 8, 12, 0, 16],
        &[1, 8, 12, 16, 15],
    ] {
        refused(forged(10, limits), Error::Malformed, "no gate writes");
    }
}
