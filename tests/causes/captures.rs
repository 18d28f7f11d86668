//! Keeping a capture: its ring, its limits and its cost.

use crate::scripts::*;
use crate::support::*;
use allocation_counter::measure;
use forgive::*;

/// A press every 32 ticks, by turns too early for a landing and just after a ledge.
pub fn course(tick: Time) -> JumpInput {
    tuned(JumpInput::default(), |input| {
        input.pressed = tick % 64 == 16 || tick % 64 == 43;
        input.grounded = (24..=40).contains(&(tick % 64));
    })
}

fn play(jump: &mut Jump, ticks: std::ops::Range<Time>) {
    ticks.for_each(|tick| _ = jump.step(&course(tick), tick).unwrap());
}

fn read(jump: &Jump) -> Capture {
    Capture::read(&jump.save_capture().unwrap()).unwrap()
}

#[test]
fn a_ring_that_has_wrapped_holds_the_latest_presses() {
    for capacity in [256, 1000, 4096] {
        let mut jump = jump();
        jump.start_capture(capacity).unwrap();
        for lap in 0..400 {
            play(&mut jump, lap * 64..(lap + 1) * 64);
            assert!(jump.save_capture().unwrap().len() <= capacity + 32);
            let capture = read(&jump);
            let stamps = Vec::from_iter(
                capture
                    .presses()
                    .iter()
                    .rev()
                    .take(2)
                    .map(|press| press.stamp),
            );
            assert_eq!(
                stamps,
                [lap * 64 + 43, lap * 64 + 16],
                "in {capacity} bytes"
            );
        }
        assert!(read(&jump).duration() < 399 * 64);
    }
}

#[test]
fn a_press_that_waits_when_the_capture_starts_is_in_it() {
    let mut jump = jump();
    play(&mut jump, 0..18);
    jump.start_capture(4096).unwrap();
    play(&mut jump, 18..30);
    let capture = read(&jump);
    let [
        CapturedPress {
            stamp: 16,
            fate: Fate::Lost(why),
            ..
        },
    ] = capture.presses()
    else {
        panic!("{:?}", capture.presses());
    };
    assert_eq!((why.cause, why.by), (Cause::Early, 2));
}

#[test]
fn starting_again_drops_what_was_kept_and_zero_stops() {
    let mut jump = jump();
    assert!(matches!(jump.save_capture(), Err(Error::Argument(_))));
    jump.start_capture(4096).unwrap();
    play(&mut jump, 0..64);
    assert!(matches!(jump.start_capture(40), Err(Error::Argument(_))));
    assert!(matches!(
        jump.start_capture((64 << 20) + 1),
        Err(Error::Limit(_))
    ));
    assert_eq!(read(&jump).presses().len(), 2);
    jump.start_capture(4096).unwrap();
    assert_eq!(read(&jump).presses().len(), 0);
    jump.start_capture(0).unwrap();
    assert!(matches!(jump.save_capture(), Err(Error::Argument(_))));
}

#[test]
fn a_refused_call_leaves_the_capture_as_it_was() {
    let mut intents = intents();
    intents.start_capture(4096).unwrap();
    intents.set_tags(BUSY, true, 10).unwrap();
    let before = intents.save_capture().unwrap();
    assert!(intents.try_consume_next(9).is_err() && intents.request(Action(9), None, 10).is_err());
    assert!(intents.bind(Action(9), "?").is_err() && intents.load(b"no", Load::Replay).is_err());
    assert_eq!(intents.save_capture().unwrap(), before);
}

#[test]
fn settings_that_outgrow_the_ring_are_reported_until_they_fit_again() {
    let mut intents = intents();
    intents.start_capture(1024).unwrap();
    (0..60).for_each(|_| intents.bind(LIGHT, "236#0").unwrap());
    assert!(matches!(intents.save_capture(), Err(Error::Limit(_))));
    intents.unbind(LIGHT).unwrap();
    intents.press(LIGHT, 0);
    intents.fired(0);
    let capture = Capture::read(&intents.save_capture().unwrap()).unwrap();
    assert_eq!(capture.presses()[0].fate, Fate::Used);
}

fn allocates_nothing<T: Scripted>() {
    let (mut object, lines) = script::<T>(1, 3000);
    let (mut uncaptured, snapshot) = (script::<T>(1, 0).0, object.snapshot());
    object.record(1024);
    let [with, without] = [&mut object, &mut uncaptured].map(|object| {
        measure(|| {
            lines.iter().for_each(|line| _ = (line.play)(object));
            object.go_to(&snapshot, Load::Replay);
        })
    });
    // The script's own lists of answers are all that is allocated.
    assert_eq!(with.count_total, without.count_total);
}

#[test]
fn capturing_allocates_nothing() {
    allocates_nothing::<Jump>();
    allocates_nothing::<Coyote>();
    allocates_nothing::<Intents>();
}

#[test]
fn ten_minutes_fit_in_128_kib_on_either_clock_by_either_calls() {
    for (rate, is_step) in [
        (60, true),
        (60, false),
        (1_000_000, true),
        (1_000_000, false),
    ] {
        let mut jump = Jump::new(JumpConfig::new(rate)).unwrap();
        jump.start_capture(128 << 10).unwrap();
        for tick in 0..36_000 {
            let (input, now) = (course(tick), tick * rate / 60);
            if is_step {
                jump.step(&input, now).unwrap();
                continue;
            }
            jump.set_button(input.pressed, now);
            jump.set_grounded(input.grounded, now).unwrap();
            jump.set_wall(0, now).unwrap();
            jump.try_consume(now).unwrap();
        }
        assert_eq!(read(&jump).duration(), 35_999 * rate / 60);
    }
}

#[test]
fn rollbacks_and_running_ahead_take_little_more_room_than_a_straight_run() {
    let file = |behind: Time, ahead: Time, is_foreign: bool| {
        let (mut jump, mut server, mut saves) = (jump(), jump(), Vec::<Vec<u8>>::new());
        jump.start_capture(1 << 20).unwrap();
        for tick in 0..36_000 {
            let first = if tick > behind { tick - behind } else { tick };
            if first < tick {
                jump.go_to(&saves[first as usize - 1], Load::Replay);
            }
            play(&mut jump, first..tick + 1);
            play(&mut server, tick..tick + 1);
            saves.push(if is_foreign { &server } else { &jump }.snapshot());
            if ahead > 0 {
                play(&mut jump, tick + 1..tick + 1 + ahead);
                jump.go_to(&saves[tick as usize], Load::Replay);
            }
        }
        (jump.file().len(), read(&jump).presses().to_vec())
    };
    let straight = file(0, 0, false);
    for (size, presses) in [file(7, 0, false), file(7, 0, true), file(0, 8, false)] {
        assert!(size < straight.0 * 5 / 4, "{size} for {}", straight.0);
        assert!(presses == straight.1);
    }
}
