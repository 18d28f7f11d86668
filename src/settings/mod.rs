//! Declares a config, so that each setting's name, meaning, default and range are written once.
//!
//! ```text
//! settings! {
//!     /// The settings of a door.
//!     pub struct DoorConfig(units_per_second) as fgv_door_config with flags {
//!         /// The rate of the caller's clock.
//!         pub units_per_second: Time = units_per_second;
//!         /// How long it stays open.
//!         pub delay: Time = millis(100, units_per_second), min 0;
//!         /// How many can pass at once.
//!         pub width: u32 = 1, min 1, max 64;
//!     }
//! }
//! ```
//!
//! That makes the struct with those fields, and:
//!
//! - `new(units_per_second)` with the defaults, or `Default` if the struct names no rate. A rate
//!   is a `Time` unless a type follows its name;
//! - `check_ranges`, which refuses a value below `min` as an invalid argument, and one above `max`
//!   as past a limit. It also refuses a rate that was changed after `new`, since the defaults were
//!   not scaled to it;
//! - [`Settings`] and [`Fields`], through which captures and rules files reach the fields;
//! - the C struct, which has `flags` if it makes an object.
//!
//! A capture holds the settings in the order of the table, so a new one goes at the end.

#[cfg(feature = "capi")]
mod c_struct;
mod number;
mod packed;

#[cfg(feature = "capi")]
pub(crate) use c_struct::{Field, HasCStruct, c_struct};
pub use number::{Form, Number};
pub(crate) use packed::{Packed, Unpacker, unpack};

use crate::Time;

/// A duration on a clock of `units_per_second`, rounded down.
pub(crate) fn millis(count: i16, units_per_second: Time) -> Time {
    let count = Time::from(count);
    (units_per_second / 1000).saturating_mul(count) + units_per_second % 1000 * count / 1000
}

/// A struct that [`settings!`] declared.
pub trait Settings: Ranges + Copy {
    /// The defaults. A struct that names no rate ignores the argument.
    fn defaults(units_per_second: Time) -> Self;
    /// The rate, if the struct names one. It is an error, by that name, unless it is positive.
    fn rate(&self) -> crate::Result<Option<Time>>;
}

/// The part of [`Settings`] that comes from the rows of the table.
pub trait Ranges {
    fn check_ranges(&self) -> crate::Result<()>;
}

/// Does something with a setting of the type `T`.
pub trait Visitor<T> {
    /// It may change the value.
    fn visit(&mut self, name: &'static str, value: &mut T);
}

/// Shows each setting to a visitor that takes all their types, in the order of the table.
pub trait Fields<V> {
    /// The ranges are not checked.
    fn visit_each(&mut self, visitor: &mut V);
}

macro_rules! settings {
    (
        $(#[doc = $doc:literal])*
        pub struct $config:ident $(($rate:ident $(: $rate_type:ident)?))?
        as $c:ident $(with $flags:ident)? {$(
            $(#[doc = $meaning:literal])*
            $visibility:vis $name:ident: $type:ident = $default:expr
            $(, min $min:tt)? $(, max $max:literal $(as $max_name:ident)?)? $(, gap $gap:ident)?;
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $config {
            $(
                #[doc = concat!("The `", stringify!($rate), "` that the defaults were scaled to.")]
                pub(crate) made_for: $crate::Time,
            )?
            $(
            $(#[doc = $meaning])*
            ///
            #[doc = concat!(
                "Default: `", stringify!($default), "`."
                $(, " At least ", $min, ".")? $(, " At most ", $max, ".")?
            )]
            $visibility $name: $type,
        )*}

        $($($(pub(super) const $max_name: $type = $max;)?)?)*

        settings!(@defaults $config $(($rate $(: $rate_type)?))? { $($name: $default,)* });

        #[cfg(feature = "capi")]
        $crate::settings::c_struct! {
            $config, $c, [$($flags)?], [$($rate)?],
            $([$($meaning)*] $name: $type = $default, [$($min)?] [$($max)?] [$($gap)?])*
        }

        impl $crate::settings::Ranges for $config {
            fn check_ranges(&self) -> $crate::Result<()> {
                use $crate::{Error, error::ensure};
                $(
                    let rate = $crate::settings::Settings::rate(self)?;
                    let cause = concat!(
                        stringify!($rate),
                        " was changed after the defaults were made; make them for that rate instead"
                    );
                    ensure(rate == Some(self.made_for), Error::Argument(cause))?;
                )?
                $(
                    $(
                        let cause = concat!(stringify!($name), settings!(@below $min));
                        ensure(self.$name >= $min, Error::Argument(cause))?;
                    )?
                    $(
                        let cause = concat!(stringify!($name), " is above ", $max);
                        ensure(self.$name <= $max, Error::Limit(cause))?;
                    )?
                )*
                Ok(())
            }
        }

        impl<V> $crate::settings::Fields<V> for $config
        where
            $(V: $crate::settings::Visitor<$type>,)*
        {
            fn visit_each(&mut self, visitor: &mut V) {
                $(visitor.visit(stringify!($name), &mut self.$name);)*
            }
        }
    };

    (@defaults $config:ident($rate:ident) $fields:tt) => {
        settings!(@defaults $config($rate: Time) $fields);
    };
    (@defaults $config:ident($rate:ident: $type:ident) { $($name:ident: $default:expr,)* }) => {
        impl $config {
            #[doc = concat!("The defaults, scaled to a clock of `", stringify!($rate), "`.")]
            pub fn new($rate: $type) -> Self {
                Self { made_for: $rate.into(), $($name: $default,)* }
            }
        }

        impl $crate::settings::Settings for $config {
            fn defaults(units_per_second: $crate::Time) -> Self {
                Self::new(units_per_second as $type)
            }

            fn rate(&self) -> $crate::Result<Option<$crate::Time>> {
                let cause = concat!(stringify!($rate), " is not positive");
                $crate::error::ensure(self.$rate > 0, $crate::Error::Argument(cause))?;
                Ok(Some(self.$rate.into()))
            }
        }
    };
    (@defaults $config:ident { $($name:ident: $default:expr,)* }) => {
        impl Default for $config {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $crate::settings::Settings for $config {
            fn defaults(_: $crate::Time) -> Self {
                Self::default()
            }

            fn rate(&self) -> $crate::Result<Option<$crate::Time>> {
                Ok(None)
            }
        }
    };

    (@below 0) => { " is negative" };
    (@below 1) => { " is 0" };
    (@below $min:literal) => { concat!(" is below ", $min) };
}
pub(crate) use settings;
