//! The classes of the Godot addon. They convert types and leave every rule to the `forgive` crate.
//!
//! Doc comments on classes and their members become the editor's class reference, so they use
//! Godot's link syntax.

mod class;
mod client;
mod complaints;
mod constants;
mod convert;
mod coyote;
mod driver;
mod editor;
mod entry;
mod gate;
mod history;
mod inputs;
mod intent;
mod intents;
mod jump;
mod loss;
mod name_list;
mod names;
mod plain;
mod playtest;
mod predictions;
mod refusal;
mod rules;
mod tags;
mod timed;
mod trace;
