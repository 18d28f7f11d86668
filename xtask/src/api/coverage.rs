//! Checks that Godot's nodes and Unreal's components, which are written by hand, have each setting.

use super::model::Api;
use crate::sources;
use anyhow::{Result, ensure};
use xshell::Shell;

/// The settings that an engine leaves out on purpose. Its objects or the C API have them.
struct Engine {
    name: &'static str,
    /// Where it has the settings of each config.
    files: [(&'static str, &'static str); 4],
    /// What stands before and after a setting's name there.
    spelling: [&'static str; 2],
    exceptions: &'static [&'static str],
}

/// The engine sets these itself, from its own tick or for its own reports.
const OF_THE_ENGINE: [&str; 4] = [
    "takeoff_guard",
    "landing_margin",
    "near_miss_range",
    "trace_capacity",
];

const ENGINES: [Engine; 2] = [
    Engine {
        name: "Godot",
        files: [
            ("jump", "bindings/godot/addons/*/forgive_jump_node.gd"),
            ("intents", "bindings/godot/addons/*/forgive_intents_node.gd"),
            ("action", "bindings/godot/addons/*/forgive_action.gd"),
            ("queue", "bindings/godot/addons/*/forgive_queue.gd"),
        ],
        spelling: ["var ", ":"],
        exceptions: &[
            "jump.velocity_linger",
            "jump.buffer_runs_in_freeze",
            "jump.coyote_runs_in_freeze",
            "intents.tags_run_in_freeze",
            "action.input",
        ],
    },
    Engine {
        name: "Unreal",
        files: [
            ("jump", "bindings/unreal/Forgive/*/ForgiveJump*.cpp"),
            ("intents", "bindings/unreal/Forgive/*/ForgiveRules.cpp"),
            ("action", "bindings/unreal/Forgive/*/ForgiveRules.cpp"),
            ("queue", "bindings/unreal/Forgive/*/ForgiveRules.cpp"),
        ],
        spelling: [".", " ="],
        exceptions: &[
            "jump.hold_limit",
            "jump.drop_on_release",
            "jump.velocity_linger",
            "jump.buffer_runs_in_freeze",
            "jump.coyote_runs_in_freeze",
            "jump.debounce",
            "intents.tags_run_in_freeze",
        ],
    },
];

pub fn check(sh: &Shell, api: &Api) -> Result<()> {
    for engine in ENGINES {
        let (name, [before, after]) = (engine.name, engine.spelling);
        for (config, pattern) in engine.files {
            let mut text = String::new();
            for file in sources::list(sh, &[pattern])? {
                text += &sh.read_file(file)?;
            }
            for setting in api.settings(config)?.map(|(field, _)| field.name.as_str()) {
                let is_there = text.contains(&format!("{before}{setting}{after}"));
                let is_exception = engine
                    .exceptions
                    .contains(&format!("{config}.{setting}").as_str());
                ensure!(
                    is_there != is_exception || OF_THE_ENGINE.contains(&setting),
                    "{name} must either have the {config} setting {setting} in {pattern}, or list it \
                     as an exception in {}",
                    file!()
                );
            }
        }
    }
    println!("test the engines have each setting ... ok");
    Ok(())
}
