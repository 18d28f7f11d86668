//! The imports, and the methods that only pass a call on.

use super::comments::summary;
use super::{block, names};
use crate::api::model::{Api, Direction, Function, Role, Shape, Value};
use crate::sdk::targets::SHARED_NAME;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;

/// The calls that `bindings/dotnet/Forgive/Runtime` makes by hand.
const BY_HAND: [&str; 9] = [
    "fgv_last_error",
    "fgv_jump_feed_frame",
    "fgv_intents_feed_frame",
    "fgv_intents_bind",
    "fgv_gate_advance",
    "fgv_gate_receive",
    "fgv_client_receive",
    "fgv_load_player",
    // It is not bound. Unity unloads C# and keeps native libraries, so a callback would go stale.
    "fgv_set_error_hook",
];

pub fn imports(api: &Api) -> String {
    let mut body = format!(
        "#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR\n\
         private const string Name = \"__Internal\";\n#else\n\
         private const string Name = \"{SHARED_NAME}\";\n#endif\n\n"
    );
    for function in &api.functions {
        let declare = |value: &Value| {
            let name = names::variable(value);
            match (value.pointer, value.role, value.shape) {
                (Some(Direction::In), Role::Text, Shape::One) => {
                    format!("[MarshalAs(UnmanagedType.LPUTF8Str)] string {name}")
                }
                _ => format!("{} {name}", in_import(api, value)),
            }
        };
        if function.parameters.iter().all(|it| it.role != Role::Opaque) {
            body += &format!(
                "[DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n\
                 internal static extern {} {}({});\n",
                in_import(api, &function.returns),
                function.name,
                Vec::from_iter(function.parameters.iter().map(declare)).join(", ")
            );
        }
    }
    block("internal static unsafe partial class Native", &body)
}

fn in_import(api: &Api, value: &Value) -> String {
    names::raw(api, value) + if value.pointer.is_some() { "*" } else { "" }
}

pub fn all(api: &Api) -> Result<String> {
    let mut owners = BTreeMap::<_, String>::new();
    for function in &api.functions {
        if !BY_HAND.contains(&function.name.as_str()) {
            let text = overloads(api, function).context(function.name.clone())?;
            *owners.entry(names::method(api, function).0).or_default() += &text;
        }
    }
    Ok(String::from_iter(owners.iter().map(|(owner, body)| {
        let kind = if owner.ends_with("Config") {
            "struct"
        } else {
            "class"
        };
        block(&format!("unsafe partial {kind} {owner}"), body)
    })))
}

fn overloads(api: &Api, function: &Function) -> Result<String> {
    let (owner, name) = names::method(api, function);
    let import = &function.name;
    if name == "Destroy" {
        return Ok(format!(
            "private protected override void Destroy() => Native.{import}(Handle);\n\n"
        ));
    }
    let mut text = method(api, function, Form::Whole)?;
    if name == "Create" {
        let init = import.replace("_create", "_config_init");
        let init = api.functions.iter().find(|it| it.name == init);
        let rate = init.context("it has no config")?.parameters.get(2);
        let passed = rate.map(names::variable).unwrap_or_default();
        let declared = rate.map(|it| format!("{} {passed}", names::item(it)));
        let doc = summary(api, &function.doc, Some(function));
        let plain = summary(
            api,
            &format!("{} It has the default settings.", function.doc),
            None,
        );
        text += &format!(
            "{doc}public {owner}(in {owner}Config config) : base(Create(config)) {{ }}\n\n\
             {plain}public {owner}({}) : this({owner}Config.Defaults({passed})) {{ }}\n\n",
            declared.unwrap_or_default()
        );
    }
    if function.parameters.iter().any(is_optional) {
        text += &method(api, function, Form::WithoutOptional)?;
    }
    if name.starts_with("Save") {
        text += &method(api, function, Form::NewArray)?;
    }
    Ok(text)
}

fn is_optional(value: &Value) -> bool {
    value.may_be_null && value.pointer == Some(Direction::In)
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Whole,
    WithoutOptional,
    /// It returns its list in an array of the right size.
    NewArray,
}

/// A method as its parameters are read.
#[derive(Default)]
struct Method {
    parameters: Vec<String>,
    arguments: Vec<String>,
    /// The statements before the call, the `fixed` clauses around it, and the statements after.
    before: String,
    pins: String,
    after: String,
    /// The type that it returns, and the expression.
    answer: Option<(String, String)>,
    /// What a list adds to the check of the status.
    room: String,
}

fn method(api: &Api, function: &Function, form: Form) -> Result<String> {
    let (owner, name) = names::method(api, function);
    let mut it = Method::default();
    let first = function.parameters.first();
    let is_static = first.is_none_or(|first| first.role != Role::Handle);
    for (place, value) in function.parameters.iter().enumerate() {
        match value.pointer {
            None if place == 0 && !is_static => it.arguments.push("Handle".into()),
            _ if value.role == Role::Length => {}
            _ if form == Form::WithoutOptional && is_optional(value) => {
                it.arguments.push("null".into())
            }
            Some(Direction::Out) => it.write(api, value, function.can_give_none, form)?,
            _ => it.read(value)?,
        }
    }
    let call = format!("Native.{}({})", function.name, it.arguments.join(", "));
    if function.returns.role != Role::Status {
        it.answer = Some(match function.returns.role {
            Role::Text => ("string".into(), format!("Native.Text({call})")),
            _ => (names::item(&function.returns), call),
        });
    } else {
        let mut run = format!("{}status = {call};\n", it.pins);
        if form == Form::NewArray {
            // Another thread may add to the object between two calls.
            let resize = "Array.Resize(ref bytes, (int)count);";
            run = format!("do\n{{\n{run}{resize}\n}}\nwhile (status == Status.TooSmall);\n");
        }
        it.before += &format!("Status status;\n{run}");
        if !is_static {
            it.after += "GC.KeepAlive(this);\n";
        }
        it.after += &format!("Native.Check(status{});\n", it.room);
        if function.doc.contains("FGV_HISTORY_LOST") {
            it.parameters.push("out bool isLost".into());
            it.after += "isLost = status == Status.HistoryLost;\n";
        }
    }
    if function.can_give_none && it.answer.is_none() {
        it.answer = Some(("bool".into(), "status == Status.Ok".into()));
    }
    let (returns, last) = match it.answer {
        Some((returns, answer)) => (returns, format!("return {answer};")),
        None => ("void".into(), String::new()),
    };
    let doc = match (name.as_str(), form) {
        ("Defaults", _) => format!("The default `{owner}`, to change and then pass on."),
        (_, Form::NewArray) => format!("`{name}`, into a new array."),
        _ => function.doc.clone(),
    };
    let start = match name.as_str() {
        "Create" => "private".into(),
        // The caller's loop then sets up the runtime's frame for native calls only once.
        _ if function.parameters.iter().any(|it| it.name == "now") => {
            summary(api, &doc, Some(function))
                + "[MethodImpl(MethodImplOptions.AggressiveInlining)]\npublic"
        }
        _ => summary(api, &doc, Some(function)) + "public",
    };
    let kind = if is_static { " static" } else { "" };
    let head = format!(
        "{start}{kind} {returns} {name}({})",
        it.parameters.join(", ")
    );
    Ok(block(&head, &format!("{}{}{last}", it.before, it.after)))
}

impl Method {
    /// Fixes `place` for the call, and passes its address.
    fn pin(&mut self, item: &str, name: &str, place: &str) {
        self.pins += &format!("fixed ({item}* {name}At = {place}) ");
        self.arguments.push(format!("{name}At"));
    }

    /// Adds a parameter that the library reads.
    fn read(&mut self, value: &Value) -> Result<()> {
        let (name, item) = (names::variable(value), names::item(value));
        let mut declared = format!("{item} {name}");
        match (value.pointer, value.shape, value.role) {
            (None, _, Role::Bool) => self.arguments.push(format!("{name} ? (byte)1 : (byte)0")),
            (None, _, Role::Microseconds) => {
                declared = format!("TimeSpan {name}");
                self.arguments.push(format!("Native.Microseconds({name})"));
            }
            (None, _, Role::Handle) => {
                if value.may_be_null {
                    declared = format!("{item}? {name}");
                } else {
                    self.before += &format!(
                        "_ = {name} ?? throw new ArgumentNullException(nameof({name}));\n"
                    );
                }
                self.arguments.push(format!("{name}?.Handle ?? 0"));
                self.after += &format!("GC.KeepAlive({name});\n");
            }
            (None, _, Role::Flags) => {
                declared += " = LoadOptions.None";
                self.arguments.push(name);
            }
            (None, ..) if value.c_type == "size_t" => {
                self.arguments.push(format!("unchecked((nuint){name})"))
            }
            (None, ..) => self.arguments.push(name),
            (_, Shape::One, Role::Text) => {
                declared = format!("string {name}");
                self.arguments.push(name);
            }
            (_, Shape::One, Role::Struct) => {
                declared = format!("in {declared}");
                if item.ends_with("Config") {
                    self.before +=
                        &format!("Native.CheckStart({name}.structSize, nameof({item}));\n");
                }
                self.pin(&item, &name, &format!("&{name}"));
            }
            (_, Shape::Fixed(4), _) => {
                declared = format!("InputValues {name}");
                self.arguments.push(format!("(int*)&{name}"));
            }
            (_, Shape::Array, Role::Text) => {
                declared = format!("string {name}");
                self.before +=
                    &format!("byte[] bytes = System.Text.Encoding.UTF8.GetBytes({name});\n");
                self.pin("byte", "bytes", "bytes");
                self.arguments.push("(nuint)bytes.Length".into());
            }
            (_, Shape::Array, _) => {
                declared = format!("ReadOnlySpan<{item}> {name}");
                // Mono 6.8 cannot pin a ReadOnlySpan in the usual way.
                self.pin(
                    &item,
                    &name,
                    &format!("&MemoryMarshal.GetReference({name})"),
                );
                self.arguments.push(format!("(nuint){name}.Length"));
            }
            _ => bail!("C# has no type for {name}; write the method by hand"),
        }
        self.parameters.push(declared);
        Ok(())
    }

    /// Adds what the library writes: the result, or an `out` parameter if there may be none.
    fn write(&mut self, api: &Api, value: &Value, may_be_none: bool, form: Form) -> Result<()> {
        let (name, raw) = (names::variable(value), names::raw(api, value));
        match (value.shape, value.role) {
            (Shape::List, _) => {
                self.before += "nuint count = 0;\n";
                self.pin(&raw, &name, &name);
                self.arguments.push(format!("(nuint){name}.Length, &count"));
                self.answer = Some(if form == Form::NewArray {
                    self.before += "byte[] bytes = Array.Empty<byte>();\n";
                    ("byte[]".into(), name)
                } else {
                    self.parameters.push(format!("Span<{raw}> {name}"));
                    self.room = format!(", {name}.Length, count");
                    (
                        format!("Span<{raw}>"),
                        format!("{name}.Slice(0, (int)count)"),
                    )
                });
            }
            (Shape::Array, Role::Text) => {
                self.before += "byte* text = stackalloc byte[Native.TextRoom];\n";
                self.arguments.push("text, Native.TextRoom".into());
                self.answer = Some(("string".into(), "Native.Text(text)".into()));
            }
            (Shape::One | Shape::Sized, _) if may_be_none => {
                self.parameters.push(format!("out {raw} {name}"));
                self.before += &format!("{name} = default;\n");
                self.pin(&raw, &name, &format!("&{name}"));
            }
            (Shape::One | Shape::Sized, _) => {
                self.before += &format!("{raw} {name} = default;\n");
                self.arguments.push(format!("&{name}"));
                self.answer = Some(match raw.as_str() {
                    "byte" => ("bool".into(), format!("{name} != 0")),
                    "nuint" => ("int".into(), format!("(int){name}")),
                    _ => (raw.clone(), name),
                });
            }
            _ => bail!("C# has no type for {name}; write the method by hand"),
        }
        if value.shape == Shape::Sized {
            self.arguments.push(format!("(nuint)sizeof({raw})"));
        }
        Ok(())
    }
}
