//! `forgive tune --write`: puts suggested windows into a rules file, and changes no other byte.

use crate::curves::Curve;
use crate::files;
use crate::rate::Rate;
use anyhow::{Context, Result, ensure};
use forgive::{Intents, IntentsConfig, Jump, JumpConfig, Time, is_same_name};
use serde::Serialize;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

/// What became of one suggestion.
#[derive(Serialize)]
pub struct Change {
    pub of: String,
    pub window: &'static str,
    /// The time as the file now has it, unless the file has no such action.
    pub value: Option<String>,
}

/// What the rules in `text` give a curve's window, unless they have no such action.
fn value_in(text: &[u8], curve: &Curve) -> Result<Option<Time>> {
    let Rate(rate) = curve.units_per_second;
    if curve.window == "window" {
        let mut intents = Intents::new(IntentsConfig::new(rate))?;
        intents.load_rules(text)?;
        let action = intents.find_action(&curve.of).ok();
        return Ok(action
            .map(|it| intents.action_config(it))
            .transpose()?
            .map(|it| it.window));
    }
    let mut jump = Jump::new(JumpConfig::new(rate))?;
    jump.load_rules(text)?;
    Ok(Some(match curve.window {
        "buffer_window" => jump.config().buffer_window,
        "coyote_window" => jump.config().coyote_window,
        _ => jump.config().wall_window,
    }))
}

/// The key and the value that the loader takes for `name`.
pub fn entry<'a>(
    table: &'a DeTable<'a>,
    name: &str,
) -> Option<(&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>)> {
    table
        .iter()
        .find(|pair| is_same_name(pair.0.get_ref(), name))
}

fn get<'a>(table: &'a DeTable<'a>, name: &str) -> Option<&'a Spanned<DeValue<'a>>> {
    entry(table, name).map(|pair| pair.1)
}

/// `value` in the unit of the `old` time, or else in frames or milliseconds, whichever is exact.
fn written(value: Time, Rate(rate): Rate, frame_rate: Time, old: Option<&str>) -> String {
    let old = old.unwrap_or(if rate == frame_rate { "f" } else { "ms" });
    let old = old.trim().to_lowercase();
    let frames = i128::from(value) * i128::from(frame_rate);
    if old.ends_with('f') && frames % i128::from(rate) == 0 {
        return format!("{}f", frames / i128::from(rate));
    }
    // With as many digits as the clock has, it rounds back to `value`.
    let scale = 10_f64.powi(rate.ilog10().max(2) as i32 + 1);
    let steps = (value as f64 * scale / rate as f64).round();
    match old.ends_with('s') && !old.ends_with("ms") {
        true => format!("{}s", steps / scale),
        false => format!("{}ms", steps / (scale / 1000.0)),
    }
}

/// Where to put `pair` into `table`, and the text for that place.
fn insertion(text: &str, table: Option<&Spanned<DeValue>>, pair: &str) -> (usize, String) {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let Some(table) = table else {
        let gap = if text.ends_with('\n') { "" } else { newline };
        return (
            text.len(),
            format!("{gap}{newline}[jump]{newline}{pair}{newline}"),
        );
    };
    let Range { start, end } = table.span();
    let keys = table
        .get_ref()
        .as_table()
        .into_iter()
        .flat_map(|table| table.keys());
    let first_key = keys.map(|key| key.span().start).min();
    // An indent, or the first parts of a dotted key.
    let before = first_key.map_or("", |key| {
        text[..key].rsplit(['\n', '\u{feff}']).next().unwrap_or("")
    });
    match (text.as_bytes()[start], first_key) {
        (b'{', Some(key)) => (key, format!("{pair}, ")),
        (b'{', None) => (start + 1, format!(" {pair} ")),
        (b'[', _) | (_, None) => {
            let line_end = text[end..]
                .find(['\r', '\n'])
                .map_or(text.len(), |at| end + at);
            (line_end, format!("{newline}{before}{pair}"))
        }
        (_, Some(key)) => (key, format!("{pair}{newline}{before}")),
    }
}

/// Gives a curve's window the `value` in `text`, and returns the time as it was written.
fn edit(text: &mut String, curve: &Curve, value: Time) -> Result<String> {
    let source = text.clone();
    let document = DeTable::parse(&source).map_err(|error| anyhow::anyhow!("{error}"))?;
    let top = document.get_ref();
    let inner = |table, name| {
        get(
            Option::map(table, Spanned::get_ref).and_then(DeValue::as_table)?,
            name,
        )
    };
    let (table, usual) = match curve.window {
        "window" => (inner(get(top, "actions"), &curve.of), get(top, "defaults")),
        _ => (get(top, "jump"), None),
    };
    let frame_rate = get(top, "frame_rate").and_then(|rate| rate.get_ref().as_integer());
    let frame_rate =
        frame_rate.map_or(Ok(60), |it| Time::from_str_radix(it.as_str(), it.radix()))?;
    let own = inner(table, curve.window);
    let old = own
        .or(inner(usual, curve.window))
        .and_then(|old| old.get_ref().as_str());
    let time = written(value, curve.units_per_second, frame_rate, old);
    match own.map(Spanned::span) {
        Some(span) if source[span.clone()].starts_with('\'') => {
            text.replace_range(span, &format!("'{time}'"))
        }
        Some(span) => text.replace_range(span, &format!("\"{time}\"")),
        None => {
            let (at, new) = insertion(&source, table, &format!("{} = \"{time}\"", curve.window));
            text.insert_str(at, &new);
        }
    }
    Ok(time)
}

/// A game that reloads the file never sees half of it, and a full disk loses nothing.
fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    ensure!(!permissions.readonly(), "the file is read-only");
    let mut new = tempfile::NamedTempFile::new_in(path.parent().context("it is no file")?)?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// It leaves out the windows that have their suggested value already.
pub fn run(path: &Path, curves: &[Curve]) -> Result<Vec<Change>> {
    let old = files::read(path)?;
    // A cancel's span is the move's frame data, which is the designer's to change.
    let windows = curves.iter().filter(|curve| !curve.is_cancel());
    let suggestions = Vec::from_iter(windows.filter_map(|it| Some((it, it.suggested?))));
    let rate = curves.first().map_or(60, |curve| curve.units_per_second.0);
    Intents::new(IntentsConfig::new(rate))?.load_rules(&old)?;
    let (mut text, mut changes) = (String::from_utf8(old.clone())?, Vec::new());
    for &(curve, suggested) in &suggestions {
        let value = match value_in(text.as_bytes(), curve)? {
            Some(value) if value == suggested => continue,
            Some(_) => Some(edit(&mut text, curve, suggested)?),
            None => None,
        };
        let (of, window) = (curve.of.clone(), curve.window);
        changes.push(Change { of, window, value });
    }
    for (curve, suggested) in suggestions {
        let Curve { of, window, .. } = curve;
        let value = value_in(text.as_bytes(), curve);
        let value = value
            .with_context(|| format!("{of} is laid out unusually; set its {window} yourself"))?;
        ensure!(
            value.is_none_or(|value| value == suggested),
            "the captures have different clocks and disagree on the {window} of {of}; give those of one clock"
        );
    }
    if text.as_bytes() != old {
        save(path, text.as_bytes())?;
    }
    Ok(changes)
}
