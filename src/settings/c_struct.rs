//! The struct that C has for a config.
//!
//! It is `struct_size`, then `flags` if it makes an object, then the settings in the order of their
//! table, then `made_for` if it has a rate. A doc line that starts with `@` is for
//! `cargo xtask header`, which turns it into words.

use super::{Number, Settings};
use crate::Result;

pub type Field<T> = <T as Number>::C;

/// A config that C can pass.
pub trait HasCStruct: Settings + Sized {
    type C: bytemuck::Pod;

    fn to_c(self, flags: u32) -> Self::C;
    /// The settings and the flags. The ranges are not checked yet.
    fn from_c(config: Self::C) -> Result<(Self, u32)>;
}

macro_rules! c_struct {
    (
        $config:ident, $c:ident, [$($flags:ident)?], [$($rate:ident)?], $(
            [$($meaning:literal)*] $name:ident: $type:ident = $default:expr,
            [$($min:tt)?] [$($max:literal)?] [$($gap:ident)?]
        )*
    ) => {
        // If this fails for padding, end the setting before the gap with `, gap reserved`.
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        #[allow(non_camel_case_types)]
        pub struct $c {
            /// Set by `config_init`.
            struct_size: u32,
            $(
                /// 0, or any `FGV_FLAG_*`.
                $flags: u32,
            )?
            $(
                $(#[doc = $meaning])*
                #[doc = concat!("@default ", stringify!($default))]
                $(#[doc = concat!("@min ", $min)])?
                $(#[doc = concat!("@max ", $max)])?
                $name: $crate::settings::Field<$type>,
                $($gap: u32,)?
            )*
            $(
                /// Set by `config_init`. A config whose rate is changed after that is refused.
                #[doc = concat!("@rate ", stringify!($rate))]
                made_for: $crate::settings::Field<$crate::Time>,
            )?
        }

        impl $crate::settings::HasCStruct for $config {
            type C = $c;

            fn to_c(self, _flags: u32) -> $c {
                $c {
                    struct_size: size_of::<$c>() as u32,
                    $($flags: _flags,)?
                    $($name: $crate::settings::Number::to_number(self.$name) as _, $($gap: 0,)?)*
                    $(made_for: $crate::settings::c_struct!(@for $rate self.made_for),)?
                }
            }

            fn from_c(config: $c) -> $crate::Result<(Self, u32)> {
                let settings = Self {
                    $(made_for: $crate::settings::c_struct!(@for $rate config.made_for),)?
                    $(
                        $name: $crate::settings::Number::from_number(config.$name as _)
                            .ok_or($crate::settings::c_struct!(@invalid $type $name))?,
                    )*
                };
                Ok((settings, 0 $(| config.$flags)?))
            }
        }
    };

    (@for $rate:ident $value:expr) => { $value };
    (@invalid bool $name:ident) => {
        $crate::Error::Argument(concat!(stringify!($name), " is neither 0 nor 1"))
    };
    (@invalid u8 $name:ident) => {
        $crate::Error::Limit(concat!(stringify!($name), " is above 255"))
    };
    (@invalid $type:ident $name:ident) => {
        $crate::Error::Argument(concat!(stringify!($name), " is unknown"))
    };
}
pub(crate) use c_struct;
