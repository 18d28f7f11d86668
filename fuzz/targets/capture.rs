//! Reads any bytes as a file, and reviews what it accepts.
//! The stored captures are the seeds.

#![no_main]

use forgive::{Dump, Review, Time, dump};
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
    _ = dump(&file, &mut Nowhere);
    let Ok(review) = Review::read(&file) else {
        return;
    };
    for capture in review.captures {
        let (start, end) = (capture.start(), capture.start() + capture.duration());
        for press in capture.presses() {
            assert!(0 <= start && start <= press.from && press.from <= press.to && press.to <= end);
        }
        assert!(capture.spans().iter().all(|span| span.from <= span.to));
        let windows = capture.windows().iter().take(3);
        let changes =
            windows.flat_map(|&(window, value)| [(window, 0), (window, value.saturating_add(9))]);
        capture.what_if(&Vec::from_iter(changes), drop).unwrap();
    }
});
