//! A property of the type `Array[StringName]` that takes any array of names.

use crate::convert::name;
use crate::refusal::Result;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

/// Godot hands a setter whatever array the script assigned, and `Array<StringName>` would panic on
/// any other than its own type.
#[derive(Clone, Debug)]
pub struct NameList(AnyArray);

impl NameList {
    pub fn new(names: Array<StringName>) -> Self {
        Self(names.upcast_any_array())
    }

    pub fn names(&self) -> Result<Vec<StringName>> {
        self.0.iter_shared().map(|item| name(&item)).collect()
    }
}

impl GodotConvert for NameList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<StringName>::godot_shape()
    }
}

impl ToGodot for NameList {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl FromGodot for NameList {
    fn try_from_godot(array: AnyArray) -> std::result::Result<Self, ConvertError> {
        Ok(Self(array))
    }
}

impl SimpleVar for NameList {}
