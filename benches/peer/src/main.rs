//! Measures packets, the history and the gate beside `fortress-rollback`, and recordings beside
//! `xz`. The arguments are files of real play.

mod gates;
mod heap;
mod packets;
mod queue;
mod recordings;
mod trace;

use std::time::Instant;

const ROUNDS: usize = 25;

/// Something to time. It sets up, then gives the nanoseconds that one unit of its work took.
type Contender<'a> = &'a mut dyn FnMut() -> f64;

/// Each contender's median round. They take turns, so that a busy moment costs them all alike.
fn race<const N: usize>(mut contenders: [Contender; N]) -> [f64; N] {
    let rounds = [(); ROUNDS].map(|()| contenders.each_mut().map(|contender| contender()));
    std::array::from_fn(|place| {
        let mut times = rounds.map(|round| round[place]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// The mean time of `step` over `units`.
fn nanoseconds_each<T>(units: impl ExactSizeIterator<Item = T>, step: impl FnMut(T)) -> f64 {
    let count = units.len() as f64;
    let start = Instant::now();
    units.for_each(step);
    start.elapsed().as_secs_f64() * 1e9 / count
}

fn main() {
    let paths = std::env::args_os().skip(1);
    let real: Vec<_> = paths
        .map(|path| trace::Trace::read(path.as_ref()))
        .collect();
    packets::report(&real);
    recordings::report(&real);
    queue::report();
    gates::report();
}
