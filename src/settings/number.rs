//! A setting's value as a number, which is how C and captures hold it.

use crate::Time;

/// The type of a setting.
pub trait Number: Copy {
    /// The integer that a C config has for it.
    type C;

    /// A mask keeps its bits.
    fn to_number(self) -> i64;
    /// `None` if the type has no such value.
    fn from_number(number: i64) -> Option<Self>;
}

macro_rules! integers {
    ($($type:ty as $c:ty),*) => {$(
        impl Number for $type {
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
integers!(Time as i64, i32 as i32, u32 as u32, u8 as u32);

impl Number for bool {
    type C = u32;

    fn to_number(self) -> i64 {
        self.into()
    }

    fn from_number(number: i64) -> Option<Self> {
        matches!(number, 0 | 1).then_some(number == 1)
    }
}
