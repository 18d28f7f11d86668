//! The C ABI: a file or a folder for each object, on the parts in `boundary`.
//!
//! `cargo xtask header` turns this folder into `include/forgive.h`. Each module below is a section,
//! each of its files a subsection, and a file's own comment its heading. All keep their order,
//! which is why blank lines keep rustfmt from sorting the modules. The records that several objects
//! share come just before their first use.
//!
//! Every export relies on one promise of the caller, which the header states: a pointer that is not
//! null points to as much memory as its type or its count says, for the length of the call.

#![allow(non_camel_case_types)]

mod boundary;

mod causes;
mod input;
mod telemetry;

mod playtest;

mod jump;

mod intents;

mod coyote;

mod history;

mod predictions;

mod gate;

mod client;
