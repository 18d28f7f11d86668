//! How a refused call reaches a script: an engine error that names the cause, and a harmless
//! result.

use godot::global::Error as Code;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::prelude::*;

/// A script sees `Result<()>` as an `Error` code, and any other as its value or an empty one.
pub type Result<T = ()> = std::result::Result<T, Refusal>;

pub struct Refusal {
    pub code: Code,
    pub cause: String,
}

impl Refusal {
    pub fn argument(cause: String) -> Self {
        let code = Code::ERR_INVALID_PARAMETER;
        Self { code, cause }
    }

    /// Puts the name of what was being set before the cause.
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        let cause = format!("{subject}: {}", self.cause);
        Self { cause, ..self }
    }

    #[cold]
    pub fn report(self) -> Code {
        godot_error!("forgive: {}", forgive::printable(&self.cause));
        self.code
    }
}

impl From<forgive::Error> for Refusal {
    #[cold]
    fn from(error: forgive::Error) -> Self {
        let code = match error {
            forgive::Error::Malformed(_) | forgive::Error::OtherRelease => Code::ERR_INVALID_DATA,
            forgive::Error::Full | forgive::Error::Memory => Code::ERR_OUT_OF_MEMORY,
            forgive::Error::Limit(_) => Code::ERR_PARAMETER_RANGE_ERROR,
            _ => Code::ERR_INVALID_PARAMETER,
        };
        let cause = error.to_string();
        Self { code, cause }
    }
}

impl From<forgive::RulesError> for Refusal {
    fn from(error: forgive::RulesError) -> Self {
        Self::argument(error.to_string())
    }
}

impl ErrorToGodot<()> for Refusal {
    type Mapped = Code;

    fn result_to_godot(result: Result) -> CallOutcome<Code> {
        CallOutcome::Return(result.map_or_else(Self::report, |()| Code::OK))
    }
}

/// A result whose default stands in for it after a refusal.
pub trait Answer: ToGodot + Default {}
impl Answer for bool {}
impl Answer for i64 {}
impl Answer for f32 {}
impl Answer for GString {}
impl Answer for Variant {}
impl Answer for VarDictionary {}
impl Answer for Vector4i {}
impl Answer for PackedByteArray {}
impl Answer for PackedStringArray {}
impl<T: godot::meta::Element> Answer for Array<T> {}
impl<T: GodotClass> Answer for Option<Gd<T>> {}

impl<T: Answer> ErrorToGodot<T> for Refusal {
    type Mapped = T;

    fn result_to_godot(result: Result<T>) -> CallOutcome<T> {
        CallOutcome::Return(result.map_err(Self::report).unwrap_or_default())
    }
}
