//! Reads any bytes as a file, and reviews what it accepts.
//!
//! No fuzzer would guess a block's hash of answers, so the library's `fuzzing` build skips that one
//! comparison. The golden captures are the seeds.

#![no_main]

use forgive::{Capture, Dump, Time, dump};
use forgive_fuzz::sealed;

struct Nowhere;

impl Dump for Nowhere {
    fn record(&mut self, _: &str, _: Option<Time>, fields: &impl serde::Serialize) {
        postcard::serialize_with_flavor(fields, postcard::ser_flavors::Size::default()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    _ = dump(body, &mut Nowhere);
    let file = sealed(body);
    let is_listed = dump(&file, &mut Nowhere).is_ok();
    let Ok(capture) = Capture::read(&file) else {
        return;
    };
    assert!(is_listed);
    for press in capture.presses() {
        assert!(0 <= press.from && press.from <= press.to && press.to <= capture.duration());
    }
    assert!(capture.spans().iter().all(|span| span.from <= span.to));
    let windows = capture.windows().iter().take(3);
    let changes =
        windows.flat_map(|&(window, value)| [(window, 0), (window, value.saturating_add(9))]);
    capture
        .what_if(&Vec::from_iter(changes), |_, _, _| {})
        .unwrap();
});
