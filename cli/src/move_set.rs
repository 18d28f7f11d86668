//! What `forgive check` says of a file that loads: its findings, and its graph.

use crate::rate::Rate;
use crate::rewrite::entry;
use crate::subject::bits_of;
use forgive::{Action, Finding, Intents, Tags, check_moves, printable};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;
use toml::de::DeTable;

/// How many names a message lists.
const LISTED: usize = 8;

pub struct Remark {
    /// Of the action's name.
    pub span: Range<usize>,
    pub message: String,
    /// A note is not.
    pub is_mistake: bool,
}

fn list<'a>(names: impl Iterator<Item = Option<&'a str>>) -> String {
    let names =
        Vec::from_iter(names.map(|name| format!("\"{}\"", printable(name.unwrap_or_default()))));
    match &names[..] {
        [only] => only.clone(),
        [first @ .., last] if names.len() <= LISTED => format!("{} and {last}", first.join(", ")),
        _ => format!(
            "{} and {} more",
            names[..LISTED].join(", "),
            names.len() - LISTED
        ),
    }
}

fn tag_names(intents: &Intents, tags: Tags) -> impl Iterator<Item = Option<&str>> {
    bits_of(tags).map(|bit| intents.tag_name(bit))
}

/// In the order of the file, whose `text` `intents` has loaded.
pub fn remarks(intents: &Intents, text: &str) -> Vec<Remark> {
    let document = DeTable::parse_recoverable(text).0;
    let actions = entry(document.get_ref(), "actions").and_then(|it| it.1.get_ref().as_table());
    let names = |actions: &[Action]| list(actions.iter().map(|&it| intents.action_name(it)));
    let mut all = Vec::from_iter(check_moves(intents).into_iter().map(|(action, finding)| {
        let name = names(&[action]);
        let message = match &finding {
            Finding::Contradiction(tags) => format!(
                "{name} can never come out, as it needs {}, which also blocks or drops it; give it \
                 a blocked_by or a dropped_by of its own",
                list(tag_names(intents, *tags))
            ),
            Finding::Shadowed(by) => format!(
                "{name} can never come out, as {} always takes its input first; give it a higher \
                 priority or rank, or tell them apart with needs or a cancel",
                names(by)
            ),
            Finding::Unreached => format!(
                "{name} is a follow-up that nothing leads into; add it to the cancels of a move \
                 that can run"
            ),
            Finding::Delays {
                pattern,
                is_always,
                actions,
            } => format!(
                "note: {}, the chord of {name}, delays {} by up to {}{}; chord_mode = \"cancel\" \
                 delays nothing",
                printable(pattern),
                names(actions),
                Rate(intents.config().units_per_second).length(intents.controls().chord),
                if *is_always {
                    ""
                } else {
                    " once the rest of it is there"
                },
            ),
        };
        let key = actions
            .zip(intents.action_name(action))
            .and_then(|(table, name)| entry(table, name));
        Remark {
            span: key.map_or(0..0, |it| it.0.span()),
            message,
            is_mistake: !matches!(finding, Finding::Delays { .. }),
        }
    }));
    all.sort_by_key(|remark| remark.span.start);
    all
}

/// For a label in quotes. Mermaid reads `#35;` as a character's code, and would take the rest for markup.
fn escaped(text: &str) -> String {
    let each = |letter: char| match letter.is_alphanumeric() || " .,+-_/".contains(letter) {
        true => letter.to_string(),
        false => format!("#{};", u32::from(letter)),
    };
    printable(text).to_string().chars().map(each).collect()
}

/// The moves and their cancels as a Mermaid flowchart. A follow-up has round ends.
pub fn graph(intents: &Intents) -> String {
    let (mut nodes, mut edges) = (BTreeMap::new(), String::new());
    let rate = Rate(intents.config().units_per_second);
    let time = |units| match rate.is_in_ticks() {
        true => format!("{units}"),
        false => format!("{}ms", (rate.seconds(units) * 1000.0).round()),
    };
    for from in (0..=u8::MAX).map(Action) {
        let Ok(rule) = intents.action_config(from) else {
            continue;
        };
        nodes
            .entry(from)
            .or_insert(rule.length > 0 || rule.follow_up);
        for (into, cancel) in intents.cancels(from) {
            let needs = Vec::from_iter(tag_names(intents, cancel.needs).flatten()).join(", ");
            let label = format!(
                "{}..{} {needs}",
                time(cancel.start),
                time(cancel.end_in(rule.length))
            );
            let arrow = if needs.is_empty() { "-->" } else { "-.->" };
            _ = writeln!(
                edges,
                "    a{} {arrow}|\"{}\"| a{}",
                from.0,
                escaped(label.trim()),
                into.0
            );
            nodes.insert(into, true);
        }
    }
    let mut text = String::from("flowchart LR\n");
    for (action, _) in nodes.into_iter().filter(|node| node.1) {
        let lines = intents
            .action_name(action)
            .into_iter()
            .chain(intents.patterns(action));
        let label = Vec::from_iter(lines.map(escaped)).join("<br>");
        _ = match intents
            .action_config(action)
            .is_ok_and(|rule| rule.follow_up)
        {
            true => writeln!(text, "    a{}([\"{label}\"])", action.0),
            false => writeln!(text, "    a{}[\"{label}\"]", action.0),
        };
    }
    text + &edges
}
