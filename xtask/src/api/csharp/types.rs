//! The enums, the constants and the structs.

use super::comments::summary;
use super::{block, names};
use crate::api::model::{Api, Constant, Role, Shape, Struct, Value};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use std::collections::BTreeMap;

pub fn all(api: &Api) -> String {
    let mut owners = BTreeMap::<_, Vec<_>>::new();
    for constant in &api.constants {
        let owner = names::constant(constant).0;
        owners.entry(owner).or_default().push(constant);
    }
    let mut text = String::from_iter(owners.iter().map(|it| constants(api, it.0, it.1)));
    for record in &api.structs {
        let (doc, name) = (
            summary(api, &record.doc, None),
            names::type_name(&record.name),
        );
        text += &match names::is_object(api, &record.name) {
            true => block(
                &format!("{doc}public sealed partial class {name} : NativeObject"),
                "",
            ),
            false => block(
                &format!(
                    "{doc}[StructLayout(LayoutKind.Sequential)]\npublic unsafe partial struct {name}"
                ),
                &String::from_iter(record.fields.iter().map(|it| field(api, record, it))),
            ),
        };
    }
    text
}

fn constants(api: &Api, owner: &str, all: &[&Constant]) -> String {
    let first = &all[0].about;
    let is_enum = matches!(first.role, Role::Enum | Role::Status | Role::Flags);
    let mut body = String::new();
    for constant in all {
        let (name, value) = (names::constant(constant).1, constant.value);
        let item = names::item(&constant.about);
        body += &summary(api, &constant.about.doc, None);
        body += &match is_enum {
            true => format!("{name} = {value},\n"),
            false if item == "int" => format!("public const int {name} = {};\n", value as i32),
            false => format!("public const {item} {name} = {value};\n"),
        };
    }
    if !is_enum {
        let is_struct = ["InputSample", "Stats"].contains(&owner);
        let kind = if is_struct { "struct" } else { "class" };
        return block(&format!("partial {kind} {owner}"), &body);
    }
    if all.iter().all(|constant| constant.value != 0) {
        body.insert_str(0, "/// <summary>None of these.</summary>\nNone = 0,\n");
    }
    // An enum is as wide as the fields that hold it.
    let mut fields = api.structs.iter().flat_map(|record| &record.fields);
    let held = fields.find(|field| field.role == Role::Enum && field.of == first.of);
    let width = names::integer(&held.unwrap_or(first).c_type);
    let flags = if first.role == Role::Flags {
        "[Flags]\n"
    } else {
        ""
    };
    let doc = format!(
        "/// <summary>In C, <c>{}</c> and its like.</summary>",
        first.name
    );
    block(
        &format!("{doc}\n{flags}public enum {owner} : {width}"),
        &body,
    )
}

fn field(api: &Api, record: &Struct, value: &Value) -> String {
    let (item, raw) = (names::item(value), names::raw(api, value));
    let (name, own) = (
        value.name.to_upper_camel_case(),
        value.name.to_lower_camel_case(),
    );
    let stored = match value.shape {
        Shape::Fixed(count) => format!("private fixed {raw} {own}[{count}];\n"),
        _ => format!("internal {raw} {own};\n"),
    };
    let is_hidden = [
        "struct_size",
        "reserved",
        "made_for",
        "has_player_time",
        "player_time",
    ];
    if is_hidden.contains(&value.name.as_str()) {
        return stored;
    }
    let mut doc = value.doc.clone();
    match value
        .setting
        .as_ref()
        .map(|setting| setting.default.as_str())
    {
        None | Some("") => {}
        Some("0") if value.role == Role::Bool => doc += " The default is false.",
        Some("1") if value.role == Role::Bool => doc += " The default is true.",
        Some(default) => doc += &format!(" The default is {default}."),
    }
    if doc.is_empty() {
        doc = format!("The `{}` of this `{}`.", value.name, record.name);
    }
    let doc = summary(api, &doc, None);
    match (value.shape, value.role, item.as_str()) {
        (Shape::Fixed(3), _, "float") => format!("{doc}public System.Numerics.Vector3 {name};\n"),
        (Shape::Fixed(4), _, "int") => format!("{doc}public InputValues {name};\n"),
        (Shape::Fixed(_), Role::Text, _) => format!(
            "{stored}{doc}public readonly string {name} \
             {{ get {{ fixed (byte* text = {own}) return Native.Text(text); }} }}\n"
        ),
        (Shape::Fixed(count), ..) => format!(
            "{stored}{doc}public readonly {item} Get{name}(int index) => \
             {own}[Native.Index(index, {count})];\n"
        ),
        (_, Role::Bool, _) => format!(
            "{stored}{doc}public bool {name} \
             {{ readonly get => {own} != 0; set => {own} = value ? 1u : 0u; }}\n"
        ),
        _ => format!("{doc}public {item} {name};\n"),
    }
}
