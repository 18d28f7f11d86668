//! The members of `forgive.hpp`'s classes that only pass a call on.

use super::model::{Api, Direction, Function, Role, Shape, Value};
use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;

/// The calls whose members do more, or that the classes' base has.
const BY_HAND: [&str; 14] = [
    "destroy",
    "get_config",
    "configure",
    "feed",
    "feed_frame",
    "receive",
    "intents_bind",
    "intents_explain_pattern",
    "intents_find_action",
    "intents_find_tag",
    "intents_ready_for",
    "history_replay",
    "history_save",
    "gate_advance",
];

/// The objects whose lists may be written to a container that grows.
const WITH_ROOM: [&str; 4] = ["history", "gate", "client", "playtest"];

pub fn members(api: &Api, object: &str) -> Result<String> {
    let mut text = String::new();
    for (name, function) in api.methods(object, &BY_HAND) {
        text += &member(object, name, function).context(function.name.clone())?;
    }
    Ok(text)
}

fn member(object: &str, name: &str, function: &Function) -> Result<String> {
    let mut values = Vec::from_iter(function.arguments());
    let out = values.pop_if(|last| last.pointer == Some(Direction::Out));
    let (mut parameters, arguments): (Vec<_>, Vec<_>) =
        values.into_iter().map(parameter).collect::<Result<_>>()?;
    let passed = [vec![function.name.clone()], arguments].concat().join(", ");

    let (returns, call) = match out {
        None => ("Status".into(), format!("call(__func__, {passed})")),
        Some(out) if out.role == Role::Text => {
            ("Sentence".into(), format!("say(__func__, {passed})"))
        }
        Some(out) if out.shape == Shape::List => {
            let (buffer, fill) = match WITH_ROOM.contains(&object) {
                true => ("Room", "fill_room"),
                false => ("Span", "fill"),
            };
            parameters.push(format!("{buffer}<{}> buffer", item(out)));
            let call = format!("{fill}(__func__, buffer, {passed})");
            (format!("List<{}>", item(out)), call)
        }
        Some(out) => {
            let (plain, raw) = match out.role {
                Role::Time => ("Time", ", fgv_time"),
                _ => (item(out), ""),
            };
            let (returns, verb) = match function.can_give_none || out.may_be_null {
                true => (format!("Result<{plain}>"), "ask"),
                false => (plain.into(), "read"),
            };
            let sized = if out.shape == Shape::Sized {
                "_sized"
            } else {
                ""
            };
            let call = format!("template {verb}{sized}<{plain}{raw}>(__func__, {passed})");
            (returns, call)
        }
    };
    let constant = if function.parameters[0].is_const {
        "const"
    } else {
        ""
    };
    let parameters = parameters.join(", ");
    Ok(format!(
        "{returns} {name}({parameters}) {constant} {{ return this->{call}; }}\n"
    ))
}

fn item(value: &Value) -> &str {
    match value.role {
        Role::Bytes => "uint8_t",
        _ => &value.c_type,
    }
}

/// How a member declares it, and how it passes it on.
fn parameter(value: &Value) -> Result<(String, String)> {
    let (name, item) = (&value.name, item(value));
    let wrapped = |class: &str, field: &str| (format!("{class} {name}"), format!("{name}.{field}"));
    Ok(match (value.pointer, value.shape, value.role) {
        (None, _, Role::Time) => wrapped("Moment", "units"),
        (None, _, Role::Microseconds) => wrapped("detail::Microseconds", "count"),
        (None, _, Role::Action) => wrapped("detail::Action", "id"),
        (None, _, Role::TagBit) => wrapped("detail::TagBit", "id"),
        (None, _, Role::TagMask) => wrapped("fgv_tags", "bits"),
        (None, _, Role::Handle) => {
            let class = item.trim_start_matches("fgv_").to_upper_camel_case();
            wrapped(&format!("{class} &"), "handle()")
        }
        (None, _, Role::Flags) => (format!("{item} {name} = 0"), name.clone()),
        (None, ..) | (_, Shape::One, Role::Text) => (value.declaration(), name.clone()),
        (Some(Direction::In), Shape::Array, Role::Text) => {
            wrapped("std::string_view", &format!("data(), {name}.size()"))
        }
        (Some(Direction::Out), Shape::One, _) => (format!("{item} &{name}"), format!("&{name}")),
        (_, Shape::One, _) => (format!("const {item} &{name}"), format!("&{name}")),
        (_, Shape::Fixed(count), _) => {
            wrapped(&format!("const std::array<{item}, {count}> &"), "data()")
        }
        (Some(Direction::In), Shape::Array, _) => wrapped(
            &format!("Span<const {item}>"),
            &format!("data(), {name}.size()"),
        ),
        _ => bail!("C++ has no type for {name}; write the member by hand"),
    })
}
