//! What `timeline.js` draws of one capture. Times are seconds into it.

use crate::playtest::{Playtest, why_of};
use forgive::{Fate, printable};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Timeline {
    file: String,
    about: String,
    seconds: f64,
    /// The names of the rows: first the actions, and then the conditions.
    lanes: Vec<String>,
    presses: Vec<Press>,
    /// The lane, the start and the end of each.
    spans: Vec<(usize, f64, f64)>,
}

#[derive(Serialize)]
struct Press {
    lane: usize,
    from: f64,
    to: f64,
    /// Also the name of its class in the style sheet.
    fate: &'static str,
    heading: String,
    sentence: String,
}

/// Gives each of `keys` a lane, in their order.
fn add_lanes<K: Ord + Copy>(
    lanes: &mut Vec<String>,
    keys: impl Iterator<Item = K>,
    name: impl Fn(K) -> String,
) -> BTreeMap<K, usize> {
    let mut places = BTreeMap::from_iter(keys.map(|key| (key, 0)));
    for (&key, place) in &mut places {
        *place = lanes.len();
        lanes.push(printable(&name(key)).to_string());
    }
    places
}

impl Timeline {
    pub fn new(playtest: &Playtest) -> Self {
        let (capture, rate, mut lanes) = (&playtest.capture, playtest.rate(), Vec::new());
        let actions = capture.presses().iter().map(|press| press.action);
        let actions = add_lanes(&mut lanes, actions, |action| playtest.action(action));
        let conditions = capture.spans().iter().map(|span| span.condition);
        let conditions = add_lanes(&mut lanes, conditions, |condition| {
            playtest.condition(condition)
        });
        let seconds = |time| (rate.seconds(time) * 1e4).round() / 1e4;

        let presses = capture.presses().iter().map(|press| {
            let (lane, when) = (actions[&press.action], rate.minutes(press.from));
            let cause = why_of(press).map_or(String::new(), |why| format!(": {}", why.cause));
            Press {
                lane,
                from: seconds(press.from),
                to: seconds(press.to),
                fate: match press.fate {
                    Fate::Used => "used",
                    Fate::Lost(_) => "lost",
                    Fate::Missed(..) => "missed",
                    _ => "waiting",
                },
                heading: format!(
                    "{when}, {}, {}{cause}",
                    rate.moment(press.stamp),
                    lanes[lane]
                ),
                sentence: printable(&playtest.sentence(press)).to_string(),
            }
        });
        let spans = capture.spans().iter();
        Self {
            file: printable(&playtest.file).to_string(),
            about: format!(
                "{}, {} of play",
                playtest.object(),
                rate.minutes(capture.duration())
            ),
            seconds: seconds(capture.duration()),
            presses: presses.collect(),
            spans: spans
                .map(|span| {
                    (
                        conditions[&span.condition],
                        seconds(span.from),
                        seconds(span.to),
                    )
                })
                .collect(),
            lanes,
        }
    }
}
