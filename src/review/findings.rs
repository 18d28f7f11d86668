//! Runs the survivors once, to find its presses and its spans.

use super::objects::Reviewed;
use super::presses::PressLog;
use super::spans::SpanLog;
use super::{CapturedPress, Span, Window};
use crate::capture::{Decoder, Item};
use crate::error::{DAMAGED, ensure};
use crate::object::Common;
use crate::rules::patterns::Tries;
use crate::{Error, Result, Time};

/// The most presses and spans together. A small file of copied calls could otherwise fill memory.
const MAX_RECORDS: usize = 1 << 22;

pub(super) struct Findings {
    pub presses: Vec<CapturedPress>,
    pub spans: Vec<Span>,
    pub duration: Time,
    pub units_per_second: Time,
    pub near_miss_range: Time,
    pub windows: Vec<(Window, Time)>,
}

pub(super) fn find<T: Reviewed>(survivors: &[u8]) -> Result<Findings> {
    let (mut object, mut tokens) = (T::blank()?, Decoder::new(survivors));
    let (mut log, mut span_log, mut tries) =
        (PressLog::default(), SpanLog::new(), Tries::default());
    while let Some(item) = tokens.item()? {
        let (conditions, at) = (object.rule.conditions(), log.elapsed);
        log.replay(&mut object, item).map_err(|_| DAMAGED)?;
        if log.elapsed != at {
            let end_of = |condition| Some(log.elapsed_at(object.rule.end_of(condition)?));
            span_log.note(conditions, at, end_of);
        }
        // What a setup brings with it is no new try at a pattern.
        let is_call = matches!(item, Item::Call(..));
        object.rule.near_misses(&mut tries, |action, pattern, why| {
            if is_call {
                log.add_miss(action, pattern, why);
            }
        });
        let too_many = Error::Limit("capture has over 4194304 presses and spans");
        ensure(
            log.presses.len() + span_log.spans.len() <= MAX_RECORDS,
            too_many,
        )?;
    }
    let duration = log.elapsed;
    let end_of = |condition| Some(log.elapsed_at(object.rule.end_of(condition)?));
    span_log.note(object.rule.conditions(), duration, end_of);
    span_log.note(0, duration.saturating_add(1), |_| None);
    let Common {
        units_per_second,
        near_miss_range,
        ..
    } = object.common();
    Ok(Findings {
        presses: log.finish(),
        spans: span_log.spans,
        duration,
        units_per_second,
        near_miss_range,
        windows: object.rule.windows(),
    })
}
