//! Starts the library.
//!
//! Games use and free our objects on any thread. The `godot` crate's own support for that makes two
//! system calls in each method, so the library does without it and keeps to these rules instead:
//!
//! - The crate's tables of engine functions are filled here, and only read afterwards.
//! - No engine value is kept in a static.
//! - The crate refuses a second thread that enters an object while it is in use.
//! - Nothing checks that an engine object still lives, so each use of one must.

use godot::prelude::*;
use godot::sys;
use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;

struct Extension;

// SAFETY: see above.
#[gdextension(entry_symbol = forgive_godot_load)]
unsafe impl ExtensionLibrary for Extension {}

type Function = unsafe extern "C" fn();
type Find = unsafe extern "C" fn(*const c_char) -> Option<Function>;
type GetClass = sys::GDExtensionInterfaceClassdbGetClassTag;
type GetMethod = sys::GDExtensionInterfaceClassdbGetMethodBind;

const GET_METHOD: &CStr = c"classdb_get_method_bind";

/// A template without 3D lacks some methods of these, and logs an error when it is asked for one.
const PARTLY_3D: [&str; 4] = ["ArrayMesh", "Mesh", "RenderingServer", "Viewport"];

static ENGINE: OnceLock<(Find, GetClass, GetMethod)> = OnceLock::new();

#[unsafe(no_mangle)]
unsafe extern "C" fn forgive_godot_init(
    of_engine: Find,
    library: sys::GDExtensionClassLibraryPtr,
    init: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: the engine gives the function that has each name, and these are their types.
    unsafe {
        let found = [c"classdb_get_class_tag", GET_METHOD].map(|name| of_engine(name.as_ptr()));
        let [Some(class), Some(method)] = found else {
            return 0;
        };
        let class = transmute::<Function, GetClass>(class);
        ENGINE.get_or_init(|| (of_engine, class, transmute::<Function, GetMethod>(method)));
        forgive_godot_load(Some(find), library, init)
    }
}

unsafe extern "C" fn find(name: *const c_char) -> Option<Function> {
    // SAFETY: the crate passes a C string, and casts the answer back to the type that it names.
    unsafe {
        if CStr::from_ptr(name) == GET_METHOD {
            return Some(transmute::<GetMethod, Function>(get_method));
        }
        ENGINE.get()?.0(name)
    }
}

/// The crate wants every method of its classes, and an export template may have been built without
/// some, such as `Node3D`. The library calls none of those, so any address will do for them.
unsafe extern "C" fn get_method(
    class: sys::GDExtensionConstStringNamePtr,
    method: sys::GDExtensionConstStringNamePtr,
    hash: sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: the arguments are those that the crate meant for the engine, and `class` is the address
    // of a `StringName`, whose functions the crate loads before those of any class.
    let found = ENGINE.get().and_then(|(_, get_class, get_method)| unsafe {
        let name = (*class.cast::<StringName>()).to_string();
        let is_whole = !get_class(class).is_null() && !PARTLY_3D.contains(&name.as_str());
        is_whole.then(|| get_method(class, method, hash))
    });
    let found = found.filter(|method| !method.is_null());
    found.unwrap_or(std::ptr::dangling())
}
