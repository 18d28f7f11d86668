//! What `api.json` holds. A field that is empty or false is left out of the file.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xshell::Shell;

pub const FILE: &str = "api.json";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Each list is in the order of `src/ffi`.
#[derive(Default, Deserialize)]
pub struct Api {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

#[derive(Serialize, Deserialize)]
pub struct Constant {
    pub value: i64,
    #[serde(flatten)]
    pub about: Value,
}

#[derive(Serialize, Deserialize)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Value>,
    pub doc: String,
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub returns: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_give_none: bool,
    pub parameters: Vec<Value>,
    pub doc: String,
}

/// A constant, a field, a parameter or a function's result.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Value {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// In C. For a pointer or an array, it is the type of one item.
    #[serde(rename = "type")]
    pub c_type: String,
    pub role: Role,
    /// The enum of a `Role::Enum`, or the pointer that a `Role::Length` belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub of: String,
    #[serde(skip_serializing_if = "is_default")]
    pub pointer: Option<Direction>,
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    #[serde(skip_serializing_if = "is_default")]
    pub may_be_null: bool,
    /// The call only reads the object of this handle.
    #[serde(skip_serializing_if = "is_default")]
    pub is_const: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
    #[serde(skip_serializing_if = "is_default")]
    pub doc: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Number,
    Bool,
    Enum,
    Flags,
    Status,
    Time,
    Microseconds,
    Frame,
    Id,
    Action,
    TagBit,
    TagMask,
    ButtonMask,
    Handle,
    Struct,
    Bytes,
    Text,
    /// The size, the capacity or the count of a pointer.
    Length,
    /// A callback or its data, which the library passes back unread.
    Opaque,
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    In,
    Out,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// One item, or text with a terminator.
    #[default]
    One,
    /// Always this many items.
    Fixed(i64),
    /// One struct, followed by its `sizeof`.
    Sized,
    /// Items, followed by their number.
    Array,
    /// Room for items, followed by its capacity and by a pointer for the number that was written.
    List,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// In words, such as "100 ms". It is empty if the setting's doc describes it.
    #[serde(skip_serializing_if = "is_default")]
    pub default: String,
    /// It is the clock's rate, which `config_init` sets.
    #[serde(skip_serializing_if = "is_default")]
    pub is_rate: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<i64>,
}

impl Api {
    pub fn load(sh: &Shell) -> Result<Self> {
        Ok(serde_json::from_str(
            &sh.read_file(crate::root().join(FILE))?,
        )?)
    }

    /// Each item is one line, so that a change to the API is a short diff.
    pub(super) fn to_json(&self) -> Result<String> {
        fn list(name: &str, items: &[impl Serialize]) -> Result<String> {
            let lines: Result<Vec<_>, _> = items.iter().map(serde_json::to_string).collect();
            Ok(format!("\"{name}\": [\n{}\n]", lines?.join(",\n")))
        }
        let lists = [
            list("constants", &self.constants)?,
            list("structs", &self.structs)?,
            list("functions", &self.functions)?,
        ];
        Ok(format!("{{\n{}\n}}\n", lists.join(",\n")))
    }

    /// The calls on `object`, each with its name after `fgv_object_`. `except` has such names, or
    /// whole ones without `fgv_`.
    pub fn methods(&self, object: &str, except: &[&str]) -> Vec<(&str, &Function)> {
        let handle = format!("fgv_{object}");
        Vec::from_iter(self.functions.iter().filter_map(|function| {
            let name = function.name.strip_prefix(&format!("{handle}_"))?;
            let is_excepted = except.contains(&name) || except.contains(&&function.name[4..]);
            (function.parameters[0].c_type == handle && !is_excepted).then_some((name, function))
        }))
    }

    /// The settings in `fgv_{config}_config`, without its rate.
    pub fn settings(&self, config: &str) -> Result<impl Iterator<Item = (&Value, &Setting)>> {
        let name = format!("fgv_{config}_config");
        let record = self.structs.iter().find(|record| record.name == name);
        let fields = record.context(format!("there is no {name}"))?.fields.iter();
        let settings = fields.filter_map(|field| Some((field, field.setting.as_ref()?)));
        Ok(settings.filter(|(_, setting)| !setting.is_rate))
    }

    /// The constants of the enum `name`.
    pub fn members(&self, name: &str) -> impl Iterator<Item = &Constant> {
        let all = self.constants.iter();
        all.filter(move |constant| constant.about.of == name)
    }
}

impl Function {
    /// The parameters after the handle, without the lengths.
    pub fn arguments(&self) -> impl Iterator<Item = &Value> {
        let rest = self.parameters.iter().skip(1);
        rest.filter(|value| value.role != Role::Length)
    }
}

impl Value {
    /// As C declares it.
    pub fn declaration(&self) -> String {
        let Self { name, c_type, .. } = self;
        match self.pointer {
            None => format!("{c_type} {name}"),
            Some(Direction::In) => format!("const {c_type} *{name}"),
            Some(Direction::Out) => format!("{c_type} *{name}"),
        }
    }
}
