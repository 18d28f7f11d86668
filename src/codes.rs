//! Enums whose numbers are part of the API.

/// Declares an enum whose values cross into C, the engines or a stored format as these numbers.
///
/// `cargo xtask header` gives each variant a constant, named by the prefix after `as`. The text
/// after `else` is the error for any other number. The docs go into every binding, so they link to
/// nothing.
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
            const FORM: $crate::settings::Form =
                $crate::settings::Form::Choice(&[$((stringify!($variant), $code)),*]);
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
