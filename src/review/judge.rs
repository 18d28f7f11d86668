//! Runs the survivors once, for the book and the chart.

use super::book::Book;
use super::chart::Chart;
use super::objects::Reviewed;
use super::{CapturedPress, Span, Window};
use crate::capture::{Decoder, Item};
use crate::error::{DAMAGED, ensure};
use crate::object::Common;
use crate::rules::patterns::Tries;
use crate::{Error, Result, Time};

/// The most presses and spans together. A small file of copied calls could otherwise fill memory.
const MAX_RECORDS: usize = 1 << 22;

pub(super) struct Verdicts {
    pub presses: Vec<CapturedPress>,
    pub spans: Vec<Span>,
    pub duration: Time,
    pub units_per_second: Time,
    pub near_miss_range: Time,
    pub windows: Vec<(Window, Time)>,
}

pub(super) fn judge<T: Reviewed>(survivors: &[u8]) -> Result<Verdicts> {
    let (mut object, mut tokens) = (T::blank()?, Decoder::new(survivors));
    let (mut book, mut chart, mut tries) = (Book::default(), Chart::new(), Tries::default());
    while let Some(item) = tokens.item()? {
        let (conditions, at) = (object.rule.conditions(), book.elapsed);
        book.replay(&mut object, item).map_err(|_| DAMAGED)?;
        if book.elapsed != at {
            let end_of = |condition| Some(book.elapsed_at(object.rule.end_of(condition)?));
            chart.note(conditions, at, end_of);
        }
        // What a setup brings with it is no new try at a pattern.
        let is_call = matches!(item, Item::Call(..));
        object.rule.near_misses(&mut tries, |action, pattern, why| {
            if is_call {
                book.add_miss(action, pattern, why);
            }
        });
        let too_many = Error::Limit("capture has over 4194304 presses and spans");
        ensure(
            book.presses.len() + chart.spans.len() <= MAX_RECORDS,
            too_many,
        )?;
    }
    let duration = book.elapsed;
    let end_of = |condition| Some(book.elapsed_at(object.rule.end_of(condition)?));
    chart.note(object.rule.conditions(), duration, end_of);
    chart.note(0, duration.saturating_add(1), |_| None);
    let Common {
        units_per_second,
        near_miss_range,
        ..
    } = object.common();
    Ok(Verdicts {
        presses: book.finish(),
        spans: chart.spans,
        duration,
        units_per_second,
        near_miss_range,
        windows: object.rule.windows(),
    })
}
