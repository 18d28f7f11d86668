//! Turns the header's comments into C#'s, with C#'s names and without the remarks on pointers.

use super::names;
use crate::api::model::{Api, Constant, Function, Role, Shape};
use crate::api::wrap;
use heck::ToUpperCamelCase;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// What only a caller in C needs to read.
const ONLY_FOR_C: [&str; 10] = [
    r" ?`size` is `sizeof \*\w+`\.",
    r" ?`\w+` may be null(, for zeros)?\.",
    r", which may be null",
    r",? and (writes )?(its length|their length|their number|how many( it listed)?) to `(size|count)`",
    r" ?Ask for the length first[^.]*\.",
    r" ?It is cut to fit `capacity` bytes[^.]*\.",
    r" ?`text` is `size` bytes of UTF-8, at most 1 MiB\.",
    r"`size` is the length that `save` gave, and ",
    r" ?(An id of 0 is null|Start from all zeros|Out-pointers are left alone)\.",
    r"^0 or 1: ",
];

const REWORDED: [(&str, &str); 9] = [
    ("&", "&amp;"),
    ("<", "&lt;"),
    ("1 while ", "true while "),
    ("1 if ", "true if "),
    ("leave it 0", "leave it false"),
    ("`direction` may be null, or gets", "It returns"),
    ("to `text` as", "as"),
    ("an `FGV_", "a value of `FGV_"),
    ("An `FGV_", "A value of `FGV_"),
];

/// The summary of a type, a field or a constant, or of a `function`.
pub fn summary(api: &Api, doc: &str, function: Option<&Function>) -> String {
    static UNWANTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&ONLY_FOR_C.join("|")).expect("it is valid"));
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"`([^`]+)`|\b((?:FGV|fgv)_\w+)").expect("it is valid"));
    let text = Vec::from_iter(doc.split_whitespace()).join(" ");
    let text = UNWANTED.replace_all(&text, "");
    let text = REWORDED
        .iter()
        .fold(text.into_owned(), |text, (old, new)| text.replace(old, new));
    let text = NAME.replace_all(&text, |found: &Captures| {
        let name = found.get(1).or(found.get(2)).expect("one has matched");
        format!("<c>{}</c>", rename(api, name.as_str(), function))
    });
    let (first, rest) = text.split_at(text.len().min(1));
    let summary = format!("<summary>{}{rest}</summary>", first.to_uppercase());
    String::from_iter(wrap(&summary, 88).iter().map(|it| format!("/// {it}\n")))
}

fn rename(api: &Api, name: &str, within: Option<&Function>) -> String {
    let parameters = within.map_or(&[][..], |function| &function.parameters);
    let list = parameters.iter().find(|it| it.shape == Shape::List);
    let is_named = |it: &&Constant| match name.strip_suffix('*') {
        Some(start) => it.about.name.starts_with(start),
        None => it.about.name == name,
    };
    match (name, list) {
        ("FGV_OK", _) if within.is_some() => return "true".into(),
        ("FGV_NONE", None) if within.is_some() => return "false".into(),
        ("FGV_NONE", Some(_)) => return "empty".into(),
        ("FGV_HISTORY_LOST", _) if within.is_some() => return "isLost".into(),
        ("capacity", Some(list)) => return format!("{}.Length", names::variable(list)),
        ("now" | "_", _) => return name.into(),
        ("config_init", _) => return "Defaults".into(),
        ("INT64_MIN", _) => return "long.MinValue".into(),
        ("fgv_time", _) => return "long".into(),
        ("fgv_last_error", _) => return "Exception.Message".into(),
        _ => {}
    }
    if let Some(parameter) = parameters.iter().find(|it| it.name == name) {
        match parameter.role {
            Role::Length => format!("{}.Length", parameter.of),
            _ => names::variable(parameter),
        }
    } else if let Some(constant) = api.constants.iter().find(is_named) {
        match names::constant(constant) {
            (owner, _) if name == "FGV_KEY_*" => format!("{owner}.Key*"),
            (owner, _) if name.ends_with('*') => owner,
            (owner, member) => format!("{owner}.{member}"),
        }
    } else if let Some(function) = api.functions.iter().find(|it| it.name == name) {
        let (owner, method) = names::method(api, function);
        format!("{owner}.{method}")
    } else if name.starts_with("fgv_") && !name.contains('(') {
        names::type_name(name)
    } else if name.chars().all(|it| it.is_ascii_lowercase() || it == '_') {
        name.to_upper_camel_case()
    } else {
        name.replace("fgv_seconds", "Library.Seconds")
    }
}
