//! The Godot addon's constants, and its objects' settings and plain methods.

use super::model::{Api, Direction, Function, Role, Shape, Value};
use super::wrap;
use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;

/// The calls that the addon's classes write by hand, as they take names or give objects. Properties
/// and names stand in for those on the first line.
#[rustfmt::skip]
const BY_HAND: [&str; 52] = [
    "destroy", "get_config", "configure", "describe", "name_action", "name_tag",
    "save", "load", "save_capture", "get_stats", "suggest_window", "take_trace", "take_loss",
    "explain", "try_consume", "peek", "step", "get_state", "set_platform_velocity", "feed_frame",
    "define", "get_action_config", "define_queue", "get_queue_config", "intents_request", "set_aim",
    "set_tags", "set_tags_until", "get_tags", "get_tag_time_left",
    "try_consume_next", "ready", "ready_for", "begin", "get_pending",
    "bind", "feed", "feed_inputs", "explain_pattern", "set_controls", "get_controls",
    "load_rules", "find_action", "find_tag", "find_buttons", "get_pattern", "join_playtest",
    "add_cancel", "get_cancel", "get_move", "get_action_name", "get_tag_name",
];

/// The settings that are no property, or are one with names in place of numbers.
const NO_PROPERTY: [&str; 6] = [
    "intents.tags_run_in_freeze",
    "intents.move_tags",
    "gate.first_frame",
    "gate.actions",
    "client.state_size",
    "client.capacity",
];

/// A doc comment with Godot's links in place of C's names.
fn doc(text: &str) -> String {
    let mut parts = Vec::from_iter(text.split('`').map(String::from));
    for code in parts.iter_mut().skip(1).step_by(2) {
        let method = code.strip_prefix("fgv_").and_then(|it| it.split_once('_'));
        *code = match (code.strip_prefix("FGV_"), method) {
            (Some(name), _) if name.contains('*') => format!("`Forgive.{name}`"),
            (Some(name), _) => format!("[constant\0Forgive.{name}]"),
            (_, Some((_, name))) => format!("[method\0{name}]"),
            _ => format!("`{code}`"),
        };
    }
    // The zeros keep each link on one line.
    let lines = wrap(&parts.concat().replace("an `Forgive", "a `Forgive"), 88);
    String::from_iter(lines.iter().map(|line| format!("/// {line}\n"))).replace('\0', " ")
}

pub fn constants(api: &Api) -> String {
    let wanted = api.constants.iter().filter(|constant| {
        let Value { name, role, of, .. } = &constant.about;
        let is_code = *role == Role::Enum && of != "PatternErrorKind";
        // The addon has another number for that policy.
        (is_code || *role == Role::ButtonMask || name == "FGV_UNLIMITED")
            && name != "FGV_PRIORITY_WINS"
    });
    String::from_iter(wanted.map(|it| {
        let name = it.about.name.trim_start_matches("FGV_");
        format!("{}{name} = {};\n", doc(&it.about.doc), it.value)
    }))
}

pub fn settings(api: &Api, object: &str) -> Result<String> {
    let mut text = String::new();
    for (field, setting) in api.settings(object)? {
        let Value { name, .. } = field;
        if !NO_PROPERTY.contains(&format!("{object}.{name}").as_str()) {
            let range = match (setting.min, setting.max) {
                (Some(min), Some(max)) => format!("From {min} to {max}."),
                (None, Some(max)) => format!("At most {max}."),
                _ => String::new(),
            };
            let kind = if field.role == Role::Bool {
                "bool"
            } else {
                "i64"
            };
            text += &format!(
                "{}{name}: {kind},\n",
                doc(&format!("{} {range}", field.doc))
            );
        }
    }
    Ok(text)
}

pub fn methods(api: &Api, object: &str) -> Result<String> {
    let mut text = String::new();
    for (name, function) in api.methods(object, &BY_HAND) {
        text += &method(name, function).context(function.name.clone())?;
    }
    let class = object.to_upper_camel_case();
    Ok(format!(
        "#[godot_api(secondary)]\nimpl Forgive{class} {{\n{text}}}\n"
    ))
}

fn method(name: &str, function: &Function) -> Result<String> {
    let mut values = Vec::from_iter(function.arguments());
    let out = values.pop_if(|last| last.pointer == Some(Direction::Out));
    let (mut parameters, mut arguments, mut can_fail) = (String::new(), Vec::new(), false);
    let mut lookups = String::new();
    for value in values {
        let name = &value.name;
        let (kind, argument) = match (value.pointer, value.role) {
            (None, Role::Time) => ("i64", name.clone()),
            (None, Role::Bool) => ("bool", name.clone()),
            (None, Role::Id) => ("i64", format!("{name} as u64")),
            (None, Role::Number | Role::ButtonMask) => ("i64", format!("narrow({name})?")),
            (None, Role::Enum) => ("i64", format!("code({name})?")),
            (None, Role::Action) => {
                lookups += &format!("let {name} = self.action(&{name})?;\n");
                ("StringName", name.clone())
            }
            (Some(Direction::In), Role::Text) => ("String", format!("&{name}")),
            _ => bail!("{name} is not plain; write the method by hand, and list it in BY_HAND"),
        };
        can_fail |= name == "now" || value.role == Role::Action || argument.ends_with('?');
        parameters += &format!(", {name}: {kind}");
        arguments.push(argument);
    }
    let answer = match (out.map(|out| (out.shape, out.role)), function.can_give_none) {
        (None, false) => "()",
        (None, true) => "bool",
        (Some((Shape::One, Role::Time)), true) => "Variant",
        (Some((Shape::One, Role::Number | Role::Id | Role::ButtonMask)), false) => "i64",
        _ => bail!("its answer is not plain; write the method by hand, and list it in BY_HAND"),
    };
    let call = format!(
        "self.core.{}({})",
        name.trim_start_matches("get_"),
        arguments.join(", ")
    );
    let body = match answer {
        "()" if !can_fail => format!("{{ {call}; }}"),
        _ => format!("-> Result<{answer}> {{ {lookups}{call}.answer() }}"),
    };
    let [none, nothing] = if answer == "bool" {
        ["False", "false"]
    } else {
        ["Null", "null"]
    };
    let about = function.doc.replace(". `FGV_NONE`", &format!(". {none}"));
    let about = about.replace("`FGV_NONE`", nothing);
    let this = if function.parameters[0].is_const && lookups.is_empty() {
        "&self"
    } else {
        "&mut self"
    };
    Ok(format!(
        "{}#[func]\npub fn {name}({this}{parameters}) {body}\n\n",
        doc(&about)
    ))
}
