//! A scripted player whose hands are seeded dice.

use fastrand::Rng;
use forgive::InputSample;

/// `count` samples on the buttons A to C. The direction mostly rolls to a neighbour, as a stick's
/// does, so that motions come up often.
pub fn samples(random: &mut Rng, count: usize) -> Vec<InputSample> {
    const RING: [&str; 8] = ["6", "3", "2", "1", "4", "7", "8", "9"];
    let (haste, mut angle) = (random.u8(2..7), random.usize(..5));
    let (mut keys, mut buttons, mut facing_left) = (0, random.u32(..2), false);
    let mut next = || {
        if random.u8(..haste) == 0 {
            angle = (angle + [0, 1, 1, 2, 4, 7, 7][random.usize(..7)]) % RING.len();
            let digit = if random.u8(..3) == 0 {
                "5"
            } else {
                RING[angle]
            };
            keys = crate::room::sample(digit).down;
        }
        let mut some_buttons = |odds| {
            (0..3)
                .map(|bit| u32::from(random.u8(..odds) == 0) << bit)
                .sum::<u32>()
        };
        buttons ^= some_buttons(2 * haste);
        let pressed = some_buttons(40);
        facing_left ^= random.u8(..20) == 0;
        InputSample {
            down: keys | buttons,
            pressed,
            facing_left,
            ..InputSample::default()
        }
    };
    (0..count).map(|_| next()).collect()
}
