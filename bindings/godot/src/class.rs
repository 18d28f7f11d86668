//! Declares the two kinds of class: objects with settings, and read-only records.

/// A class has the last word on its settings by having an `adjust` of its own.
pub trait Adjust {
    fn adjust<Config>(&self, _: &mut Config) {}
}

impl<Class> Adjust for Class {}

/// A class whose field `core` starts from `$defaults`. Each setting becomes a property that calls
/// `configure`. Its methods go in `#[godot_api(secondary)]` blocks.
macro_rules! object {
    (
        $(#[doc = $doc:tt])*
        $class:ident($core:ident, $defaults:expr) { $($field:tt)* }
        settings { $($(#[doc = $about:tt])* $setting:ident: $kind:ident,)* }
        $($member:tt)*
    ) => {pastey::paste! {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = RefCounted)]
        pub struct $class {
            #[init(val = $core::new($defaults).expect("the defaults are valid"))]
            pub core: $core,
            $($field)*
            $(
                $(#[doc = $about])*
                #[var(get = [<_get_ $setting>], set = [<_set_ $setting>])]
                $setting: PhantomVar<$kind>,
            )*
        }

        impl $class {
            #[allow(dead_code)]
            pub fn with_core(core: $core) -> Gd<Self> {
                let mut object = Self::new_gd();
                object.bind_mut().core = core;
                object
            }
        }

        #[godot_api]
        impl $class {
            $($member)*
            $(
                #[func]
                fn [<_get_ $setting>](&self) -> $kind {
                    $crate::convert::Setting::to_script(self.core.config().$setting)
                }

                #[func]
                fn [<_set_ $setting>](&mut self, value: $kind) {
                    let result = $crate::convert::Setting::from_script(value).and_then(|value| {
                        let mut config = self.core.config();
                        config.$setting = value;
                        #[allow(unused_imports)]
                        use $crate::class::Adjust;
                        Self::adjust(self, &mut config);
                        Ok(self.core.configure(config)?)
                    });
                    if let Err(refusal) = result {
                        refusal.about(stringify!($setting)).report();
                    }
                }
            )*
        }
    }};
}
pub(crate) use object;

/// A class that only the library makes, with read-only properties.
macro_rules! record {
    (
        $(#[doc = $doc:tt])*
        $class:ident { $($(#[doc = $about:tt])* $field:ident: $kind:ty,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = RefCounted)]
        pub struct $class {
            $($(#[doc = $about])* #[var(no_set)] $field: $kind,)*
        }
    };
}
pub(crate) use record;
