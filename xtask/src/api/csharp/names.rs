//! What each name and type of the C API is in C#.

use crate::api::model::{Api, Constant, Function, Role, Shape, Value};
use heck::{ToLowerCamelCase, ToUpperCamelCase};

/// Structs and enums whose plain name is another of ours, or an engine's. With `using Forgive`, a
/// type called `Input` or `Window` would make every use of Unity's or Godot's ambiguous.
const RENAMED: [(&str, &str); 5] = [
    ("fgv_input", "InputRecord"),
    ("fgv_sample", "InputSample"),
    ("Step", "StepKind"),
    ("Verdict", "VerdictKind"),
    ("Window", "JumpWindow"),
];

/// For the constants that C has in no enum: how a name starts, and the type that has it.
const HOMES: [(&str, &str); 8] = [
    ("FGV_FLAG_", "ConfigOptions"),
    ("FGV_LOAD_", "LoadOptions"),
    ("FGV_KEY_", "InputSample"),
    ("FGV_HISTOGRAM_", "Stats"),
    ("FGV_UNLIMITED", "Jump"),
    ("FGV_ANY_ACTION", "Intents"),
    ("FGV_MOVE_END", "Intents"),
    ("FGV_VERSION", "Library"),
];

/// The words after `FGV_` that only say which enum a constant is in.
const PREFIXES: &str = "ERR FLAG LOAD CAUSE OUTCOME REASON JUMP WINDOW SAMPLE PATTERN OPPOSITES CHORD KIND VERDICT STEP";

pub fn type_name(name: &str) -> String {
    match RENAMED.iter().find(|pair| pair.0 == name) {
        Some(pair) => pair.1.into(),
        None => name.trim_start_matches("fgv_").to_upper_camel_case(),
    }
}

/// The type that has a constant, and its name there.
pub fn constant(Constant { about, .. }: &Constant) -> (String, String) {
    let home = HOMES.iter().find(|home| about.name.starts_with(home.0));
    let name = &about.name["FGV_".len()..];
    let short = match name.split_once('_') {
        Some((first, rest)) if PREFIXES.split(' ').any(|word| word == first) => rest,
        None if name == "VERSION" => "BINDING_VERSION",
        _ => name,
    };
    (
        home.map_or_else(|| item(about), |home| home.1.into()),
        short.to_upper_camel_case(),
    )
}

/// The type that has a function, and its name there.
pub fn method(api: &Api, function: &Function) -> (String, String) {
    let name = &function.name["fgv_".len()..];
    if let Some(config) = name.strip_suffix("_init") {
        return (type_name(config), "Defaults".into());
    }
    let (owner, name) = match name.split_once('_') {
        Some((object, rest)) if is_object(api, &format!("fgv_{object}")) => (object, rest),
        _ => ("library", name),
    };
    let is_try = function.can_give_none
        && name.starts_with("get_")
        && function.parameters.iter().all(|it| it.shape != Shape::List);
    let prefix = if is_try { "Try" } else { "" };
    let name = format!("{prefix}{}", name.to_upper_camel_case());
    (type_name(owner), name)
}

pub fn is_object(api: &Api, name: &str) -> bool {
    let create = format!("{name}_create");
    api.functions.iter().any(|function| function.name == create)
}

pub fn variable(value: &Value) -> String {
    match value.name.as_str() {
        "out" if value.shape == Shape::List => "buffer".into(),
        "out" => "result".into(),
        "now_us" => "now".into(),
        name => name.to_lower_camel_case(),
    }
}

/// The type that users see for one item of `value`.
pub fn item(value: &Value) -> String {
    String::from(match (value.role, value.c_type.as_str()) {
        (Role::Enum, _) => return type_name(&value.of),
        (Role::Struct | Role::Handle | Role::Status, name) => return type_name(name),
        (Role::Bool, _) => "bool",
        (Role::Flags, _) => "LoadOptions",
        _ if value.name == "flags" => "ConfigOptions",
        _ if value.name == "FGV_ANY_ACTION" => "int",
        (Role::Action | Role::TagBit, _) | (_, "size_t") => "int",
        _ => integer(&value.c_type),
    })
}

/// The type that has the same bytes as one item of `value`.
pub fn raw(api: &Api, value: &Value) -> String {
    match (value.role, value.c_type.as_str()) {
        (_, name) if is_object(api, name) => "ulong".into(),
        (Role::Bool, name) | (_, name @ "size_t") => integer(name).into(),
        _ => item(value),
    }
}

pub fn integer(c_type: &str) -> &str {
    match c_type {
        "bool" | "char" | "void" => "byte",
        "uint16_t" => "ushort",
        "int32_t" | "fgv_status" => "int",
        "uint32_t" => "uint",
        "int64_t" | "fgv_time" => "long",
        "uint64_t" | "fgv_tags" => "ulong",
        "size_t" => "nuint",
        float => float,
    }
}
