//! A setting's value as a number, which is how C and captures hold it.

use crate::Time;

/// The type of a setting.
pub trait Number: Copy {
    /// The integer that a C config has for it.
    type C;

    fn to_number(self) -> i64;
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

/// Declares an enum whose values cross into C, the engines or a stored format as these numbers.
///
/// `cargo xtask header` gives each variant a constant, named by the prefix after `as`. The text
/// after `else` is the error for any other number.
macro_rules! codes {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident as $prefix:literal else $unknown:literal {
            $($(#[$about:meta])* $variant:ident = $code:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[doc(alias = $prefix)]
        pub enum $name {
            $($(#[$about])* $variant = $code,)*
        }

        impl TryFrom<u32> for $name {
            type Error = $crate::Error;

            fn try_from(code: u32) -> $crate::Result<Self> {
                match code {
                    $($code => Ok(Self::$variant),)*
                    _ => Err($crate::Error::Argument($unknown)),
                }
            }
        }

        impl $crate::settings::Number for $name {
            type C = u32;

            fn to_number(self) -> i64 {
                self as i64
            }

            fn from_number(number: i64) -> Option<Self> {
                u32::try_from(number).ok()?.try_into().ok()
            }
        }
    };
}
pub(crate) use codes;
