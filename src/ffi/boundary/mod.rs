//! What every export goes through on its way between C and the core.
//!
//! - `guard` turns errors and panics into statuses, and tells the error hook.
//! - `table` turns a handle into an object, under the object's lock.
//! - `pointers` checks the caller's pointers and arrays.
//! - `verbs` has the exports that several objects share.
//! - `roles` names what the integers mean.
//! - `sized` and `config` copy the structs that state their size.

pub(super) mod config;
mod guard;
mod pointers;
mod roles;
pub(super) mod rollback;
pub(super) mod sized;
mod status;
mod table;
mod verbs;

pub(super) use bytemuck::{Pod, Zeroable};
pub(super) use config::{CStruct, Create};
pub(super) use guard::{Fault, Outcome, call, done};
pub(super) use libc::{c_char, c_void, size_t};
pub(super) use pointers::{In, OptionalIn, OptionalOut, Out, copy, copy_block};
pub(super) use roles::*;
pub(super) use status::*;
pub(super) use table::{Kind, Table, has_lock, split_call};
pub(super) use verbs::{export, verb, verbs};
