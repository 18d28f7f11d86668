//! A setting's value as a number, which is how C, captures and rules files hold it.

use crate::Time;

/// How a rules file writes a setting.
#[derive(Clone, Copy)]
pub enum Form {
    Time,
    Whole,
    Flag,
    Tags,
    /// An enum's variants, by their names in Rust.
    Choice(&'static [(&'static str, i64)]),
}

/// The type of a setting.
pub trait Number: Copy {
    /// How a rules file writes it.
    const FORM: Form;
    /// The integer that a C config has for it.
    type C;

    /// A mask keeps its bits.
    fn to_number(self) -> i64;
    /// `None` if the type has no such value.
    fn from_number(number: i64) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty as $c:ty: $form:ident),*) => {$(
        impl Number for $type {
            const FORM: Form = Form::$form;
            type C = $c;

            fn to_number(self) -> i64 {
                self.into()
            }

            fn from_number(number: i64) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}
integers!(Time as i64: Time, i32 as i32: Whole, u32 as u32: Whole, u8 as u32: Whole);

impl Number for bool {
    const FORM: Form = Form::Flag;
    type C = u32;

    fn to_number(self) -> i64 {
        self.into()
    }

    fn from_number(number: i64) -> Option<Self> {
        matches!(number, 0 | 1).then_some(number == 1)
    }
}
