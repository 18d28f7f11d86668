//! Objects without telemetry.

use crate::driver::Driven;
use crate::support::*;
use allocation_counter::measure;
use fastrand::Rng;
use forgive::*;

fn states_agree<T: Driven>(unwatched: impl Fn(&T) -> T) {
    for seed in 0..40 {
        let watched = T::make(&mut Rng::with_seed(seed));
        let mut both = [unwatched(&watched), watched];
        for now in 0..300 {
            let [one, other] = both.each_mut().map(|object| {
                let random = &mut Rng::with_seed(seed << 16 | now as u64);
                (0..3).for_each(|_| object.call(random, now).unwrap());
                object.snapshot()
            });
            assert_eq!(one, other, "seed {seed} at {now}");
        }
        let used = both.each_ref().map(|object| object.counts().immediate);
        assert!(used[0] == 0 && used[1] > 0);
    }
}

macro_rules! without_telemetry {
    ($kind:ident, $like:expr) => {
        $kind::without_telemetry(tuned($like.config(), |config| config.trace_capacity = 0)).unwrap()
    };
}

#[test]
fn the_same_calls_give_the_same_states() {
    states_agree(|like: &Jump| without_telemetry!(Jump, like));
    states_agree(|like: &Coyote| without_telemetry!(Coyote, like));
    states_agree(|like: &Intents| {
        let mut intents = without_telemetry!(Intents, like);
        intents
            .define_queue(1, like.queue_config(1).unwrap())
            .unwrap();
        for action in (0..crate::driver::ACTION_COUNT).map(Action) {
            intents
                .define(action, like.action_config(action).unwrap())
                .unwrap();
        }
        intents
    });
}

#[test]
fn it_explains_nothing_and_refuses_what_needs_telemetry() {
    let mut jump = Jump::without_telemetry(JumpConfig::new(60)).unwrap();
    assert_eq!((jump.press(0), jump.explain()), (None, None));
    let refused = Err(Error::Argument("the object was made without telemetry"));
    let traced = tuned(jump.config(), |config| config.trace_capacity = 1);
    assert_eq!(
        [
            jump.configure(traced),
            jump.keep_losses(1),
            jump.start_capture(4096)
        ],
        [refused; 3]
    );
}

#[test]
fn a_jump_takes_at_most_1_kib() {
    let used = measure(|| _ = Jump::without_telemetry(JumpConfig::new(60)).unwrap());
    assert!(used.bytes_total as usize + size_of::<Jump>() <= 1024);
}
