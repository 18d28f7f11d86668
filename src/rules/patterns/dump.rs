//! Lists the reader's part of a snapshot.

use super::bindings::Bindings;
use super::chords::Chorded;
use super::events::{Event, Kind};
use super::snapshot::{Item, parse};
use super::{InputSample, PatternReader};
use crate::Result;
use crate::snapshot::{Dump, Reader};
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Held {
        action: u8,
        controls: u32,
    },
    Event {
        kind: &'static str,
        button: u8,
        direction: u8,
    },
    Win {
        binding: u8,
    },
    Control {
        control: usize,
    },
    Buttons {
        buttons: u32,
    },
    Chord(Chorded),
    Sample {
        down: u32,
        x: i32,
        y: i32,
        facing_left: bool,
        direction: u8,
        held_back: u32,
    },
}

impl PatternReader {
    pub fn dump(input: &mut Reader, out: &mut impl Dump) -> Result<()> {
        let of_event = |what, event: Event| {
            let kind = match event.kind {
                Kind::Leave => "leave",
                Kind::Enter => "enter",
                Kind::Press => "press",
                Kind::Release | Kind::LateRelease => "release",
            };
            let direction = event.direction.numpad();
            (
                what,
                Some(event.time),
                Record::Event {
                    kind,
                    button: event.button,
                    direction,
                },
            )
        };
        let head = parse(input, &Bindings::default(), |item| {
            let (what, time, record) = match item {
                Item::HeldAction(action, controls) => (
                    "held_action",
                    None,
                    Record::Held {
                        action: action.0,
                        controls,
                    },
                ),
                Item::Press(event) => of_event("held_press", event),
                Item::PastEvent(entry) => of_event("event", entry.event),
                Item::Win(win) => (
                    "waiting_win",
                    Some(win.stamp),
                    Record::Win {
                        binding: win.binding,
                    },
                ),
                Item::Joined(buttons) => ("joined", None, Record::Buttons { buttons }),
                Item::Chorded(chorded) => ("chord", None, Record::Chord(chorded)),
                Item::Overdue(binding) => ("overdue_hold", None, Record::Win { binding }),
                Item::Bouncing(control, until) => {
                    ("bouncing", Some(until), Record::Control { control })
                }
                Item::Start(control, start) => {
                    ("held_since", Some(start.at), Record::Control { control })
                }
            };
            out.record(what, time, &record);
        })?;
        let InputSample {
            down,
            x,
            y,
            facing_left,
            ..
        } = head.pad.sample;
        let (direction, held_back) = (head.pad.direction.numpad(), head.undecided);
        let sample = Record::Sample {
            down,
            x,
            y,
            facing_left,
            direction,
            held_back,
        };
        if head.read_until.is_some() || head.pad != Default::default() {
            out.record("sample", head.read_until, &sample);
        }
        Ok(())
    }
}
