//! Plays an object for a while, damages its snapshot or replaces it, loads that, and plays on.

#![no_main]

#[allow(dead_code)]
#[path = "../../tests/causes/driver.rs"]
mod driver;

use driver::{Driven, bind_any};
use fastrand::Rng;
use forgive::{Action, Cancel, ChordMode, Coyote, Error, Intents, Jump, Load, Time};
use forgive_fuzz::{sealed, without_allocating};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

fn dice(data: &mut Unstructured) -> Result<Rng> {
    Ok(Rng::with_seed(data.arbitrary::<u16>()?.into()))
}

fn load(object: &mut impl Driven, bytes: &[u8], why: Load) -> forgive::Result<()> {
    without_allocating(|| object.try_load(bytes, why))
}

/// Plays on from the object's own clock. Whatever state that reaches must save and load.
fn play(object: &mut impl Driven, data: &mut Unstructured) -> Result<()> {
    let (_kind, _version, mut now): (u8, u8, Time) =
        postcard::from_bytes(&object.snapshot()).unwrap();
    for _ in 0..data.int_in_range(0..=30)? {
        let (wait, random): (u8, _) = (data.arbitrary()?, &mut dice(data)?);
        now = now.saturating_add(if wait == 255 {
            1 << 62
        } else {
            (wait % 8).into()
        });
        without_allocating(|| object.call(random, now)).unwrap();
    }
    let bytes = object.snapshot();
    load(object, &bytes, Load::Restore).unwrap();
    assert_eq!(object.snapshot(), bytes);
    Ok(())
}

fn run(data: &mut Unstructured) -> Result<()> {
    let random = &mut dice(data)?;
    match data.int_in_range(0..=2)? {
        0 => damage(&mut Jump::make(random), data),
        1 => damage(&mut Coyote::make(random), data),
        _ => {
            let mut intents = Intents::make(random);
            for _ in 0..*data.choose(&[0, 2, 8])? {
                bind_any(&mut intents, random).unwrap();
            }
            if data.arbitrary()? {
                add_moves(&mut intents, random);
            }
            damage(&mut intents, data)
        }
    }
}

fn add_moves(intents: &mut Intents, random: &mut Rng) {
    let mut controls = intents.controls();
    controls.chord_mode = [ChordMode::Wait, ChordMode::Cancel][random.usize(..2)];
    intents.set_controls(controls).unwrap();
    for action in (0..4).map(Action) {
        intents
            .bind(action, ["#0", "#1", "#0+#1", "#0/#1+#2"][random.usize(..4)])
            .unwrap();
        let mut rule = intents.action_config(action).unwrap();
        (rule.length, rule.cooldown, rule.input) =
            (random.i64(5..20), random.i64(0..9), random.u8(..2));
        intents.define(action, rule).unwrap();
        let cancel = Cancel {
            start: random.i64(0..5),
            ..Cancel::default()
        };
        intents
            .add_cancel(action, Action(random.u8(..=action.0)), cancel)
            .unwrap();
    }
}

fn damage(object: &mut impl Driven, data: &mut Unstructured) -> Result<()> {
    play(object, data)?;
    let before = object.snapshot();
    let mut body = before[..before.len() - 8].to_vec();
    for _ in 0..data.int_in_range(0..=4)? {
        let start = data.int_in_range(0..=body.len())?;
        let end = data.int_in_range(start..=body.len())?;
        let size = data.int_in_range(0..=255)?;
        body.splice(start..end, data.bytes(size)?.iter().copied());
    }
    // With no valid checksum, unless the fuzzer has copied one.
    if load(object, &body, Load::Restore).is_ok() {
        return Ok(());
    }
    let why = *data.choose(&[Load::Restore, Load::Replay])?;
    match load(object, &sealed(&body), why) {
        Ok(()) => play(object, data)?,
        Err(error) => {
            assert!(matches!(error, Error::Malformed(_)));
            assert_eq!(object.snapshot(), before);
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = run(&mut Unstructured::new(data));
});
