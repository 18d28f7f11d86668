//! A game hears of each lost press once, with its final cause.

use crate::support::*;
use forgive::Cause::*;
use forgive::*;

/// When it was heard of, its stamp, its cause and `by`.
type Heard = (Time, Time, Cause, Time);

fn listening() -> Jump {
    let mut jump = jump();
    jump.keep_losses(8).unwrap();
    jump
}

fn play(
    jump: &mut Jump,
    ticks: std::ops::Range<Time>,
    presses: &[Time],
    landing: Time,
) -> Vec<Heard> {
    let mut heard = Vec::new();
    for now in ticks {
        let mut input = JumpInput::default();
        (input.pressed, input.grounded) = (presses.contains(&now), now >= landing);
        jump.step(&input, now).unwrap();
        let brief = |loss: Loss| (now, loss.requested_at, loss.why.cause, loss.why.by);
        heard.extend(jump.take_losses().map(brief));
    }
    heard
}

fn snapshot(jump: &Jump) -> Vec<u8> {
    let mut bytes = vec![0; jump.max_save_size()];
    let size = jump.save(&mut bytes).unwrap();
    bytes[..size].to_vec()
}

#[test]
fn an_expired_press_is_told_when_its_cause_is_final() {
    let heard = |landing| play(&mut listening(), 0..60, &[10], landing);
    assert_eq!(heard(16), []);
    assert_eq!(heard(19), [(19, 10, Early, 3)]);
    assert_eq!(heard(28), [(28, 10, Early, 12)]);
    assert_eq!(heard(29), [(29, 10, Airborne, 0)]);
    assert_eq!(play(&mut jump(), 0..60, &[10], 99), []);
}

#[test]
fn every_request_is_used_or_told() {
    let presses: Vec<Time> = (0..900).filter(|tick| tick * tick % 37 < 4).collect();
    let mut jump = listening();
    let heard = play(&mut jump, 0..1000, &presses, 500);
    let stats = jump.stats();
    let used = stats.immediate + stats.rescued_by_buffer;
    assert!(used > 0 && stats.replaced > 0 && stats.expired > 0);
    assert_eq!(heard.len() as u64 + used, presses.len() as u64);
}

#[test]
fn a_replay_tells_only_what_is_new() {
    let mut jump = listening();
    play(&mut jump, 0..5, &[], 99);
    let saved = snapshot(&jump);
    let first = play(&mut jump, 5..20, &[10, 12], 99);
    assert_eq!(first, [(12, 10, Replaced, 0)]);
    // The second press had expired, untold. Now it is saved.
    jump.load(&saved, Load::Replay).unwrap();
    assert_eq!(play(&mut jump, 5..60, &[10, 12], 15), []);
    jump.load(&saved, Load::Replay).unwrap();
    let third = play(&mut jump, 5..60, &[10, 12], 20);
    assert_eq!(third, [(20, 12, Early, 2)]);
    jump.load(&saved, Load::Restore).unwrap();
    assert_eq!(play(&mut jump, 5..20, &[10, 12], 99), first);
}

#[test]
fn a_loss_that_the_replay_does_not_repeat_is_taken_back() {
    let mut jump = listening();
    play(&mut jump, 0..5, &[], 99);
    let saved = snapshot(&jump);
    assert_eq!(play(&mut jump, 5..30, &[10], 99), [(29, 10, Airborne, 0)]);
    jump.load(&saved, Load::Replay).unwrap();
    assert_eq!(play(&mut jump, 5..60, &[10], 12), [(30, 10, Undone, 0)]);
}

#[test]
fn a_look_at_the_past_drops_no_loss() {
    let mut jump = listening();
    play(&mut jump, 0..16, &[10], 99);
    let past = snapshot(&jump);
    play(&mut jump, 16..21, &[], 99);
    let present = snapshot(&jump);
    jump.load(&past, Load::Replay).unwrap();
    jump.load(&present, Load::Replay).unwrap();
    assert_eq!(play(&mut jump, 21..60, &[], 99), [(29, 10, Airborne, 0)]);
}

#[test]
fn a_load_before_every_tick_hides_nothing() {
    let mut jump = listening();
    let mut heard = Vec::new();
    for now in 0..40 {
        jump.load(&snapshot(&jump), Load::Replay).unwrap();
        if now == 10 {
            jump.request(now);
        }
        heard.extend(play(&mut jump, now..now + 1, &[10], 20));
    }
    assert_eq!(heard, [(10, 10, Replaced, 0), (20, 10, Early, 4)]);
}

#[test]
fn a_full_list_keeps_the_latest_and_a_huge_one_is_refused() {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    intents.define(Action(3), ActionConfig::new(60)).unwrap();
    intents.keep_losses(2).unwrap();
    for now in 0..5 {
        intents.request(Action(3), None, now).unwrap();
        intents.clear(Reason::Game, now).unwrap();
    }
    assert!(matches!(intents.keep_losses(1025), Err(Error::Limit(_))));
    let brief = |loss: Loss| (loss.action.0, loss.requested_at, loss.why.cause);
    let heard: Vec<_> = intents.take_losses().map(brief).collect();
    assert_eq!(heard, [(3, 3, Cancelled), (3, 4, Cancelled)]);
}

#[test]
fn each_of_several_expired_presses_gets_its_own_chance() {
    let mut intents = intents();
    intents.keep_losses(8).unwrap();
    intents.set_tags_until(BUSY, 22, 0).unwrap();
    let mut heard = Vec::new();
    for now in 0..40 {
        match now {
            1 => intents.press(HEAL, now),
            10 => intents.press(LIGHT, now),
            13 => intents.press(HEAVY, now),
            _ => {}
        }
        for action in [LIGHT, HEAVY, HEAL] {
            intents.try_consume(action, now).unwrap();
        }
        let brief = |loss: Loss| (now, loss.action, loss.why.by);
        heard.extend(intents.take_losses().map(brief));
    }
    assert_eq!(heard, [(20, HEAL, 0), (22, LIGHT, 6), (22, HEAVY, 3)]);
}

#[test]
fn a_loss_that_nobody_has_taken_outlasts_a_load() {
    for why in [Load::Replay, Load::Restore] {
        let mut jump = listening();
        jump.press(1);
        jump.press(2);
        jump.ask(3);
        jump.load(&snapshot(&jump), why).unwrap();
        assert_eq!(jump.take_losses().count(), 1);
    }
}

#[test]
fn a_replay_of_the_saves_own_instant_repeats_no_loss() {
    let mut jump = listening();
    jump.press(1);
    jump.ask(2);
    let saved = snapshot(&jump);
    for expected in [1, 0] {
        jump.press(2);
        assert_eq!(jump.take_losses().count(), expected);
        jump.load(&saved, Load::Replay).unwrap();
    }
}
