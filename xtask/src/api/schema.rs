//! The JSON Schema of a rules file, with which an editor completes and explains the keys.
//!
//! It keeps to draft 4, which is the newest that Taplo promises to read.

use super::model::{Api, Role, Setting, Value};
use super::settings::wildcard;
use anyhow::Result;
use serde_json::{Value as Json, json};

const TIME: &str = r"^\s*(([0-9]+\.?[0-9]*|\.[0-9]+)\s*([mM]?[sS]|[fF])|0)\s*$";

fn table(description: &str, properties: Json) -> Json {
    json!({
        "description": description,
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
    })
}

fn by_name(description: &str, each: Json) -> Json {
    json!({ "description": description, "type": "object", "additionalProperties": each })
}

/// A list of strings, or one alone.
fn strings(description: &str) -> Json {
    json!({ "description": description, "type": ["array", "string"], "items": { "type": "string" } })
}

fn setting(field: &Value, setting: &Setting, api: &Api) -> Result<Json> {
    let mut default = setting.default.clone();
    let mut doc = field.doc.replace("`FGV_UNLIMITED`", "\"unlimited\"");
    let mut schema = match field.role {
        _ if field.name == "queue" => {
            (doc, default) = (doc.replace(" 0 ", " \"\" "), String::new());
            json!({ "type": "string" })
        }
        Role::Time if setting.min > Some(0) => json!({ "type": "string", "pattern": TIME }),
        Role::Time => json!({
            "anyOf": [{ "type": "string", "pattern": TIME }, { "enum": [0] }],
        }),
        Role::Bool => {
            default = (default == "1").to_string();
            json!({ "type": "boolean" })
        }
        Role::TagMask => {
            default.clear();
            strings("")
        }
        Role::Enum => {
            let wildcard = wildcard(&field.of, api)?;
            let prefix = wildcard.split('*').next().unwrap_or_default();
            let short = |name: &str| name.replace(prefix, "").to_lowercase();
            default = short(&default);
            let names = api.members(&field.of).map(|it| short(&it.about.name));
            json!({ "enum": Vec::from_iter(names) })
        }
        _ => {
            let mut number = json!({ "type": "integer" });
            let least = setting.min.or((field.c_type == "uint32_t").then_some(0));
            for (key, bound) in [("minimum", least), ("maximum", setting.max)] {
                bound.inspect(|&bound| number[key] = bound.into());
            }
            match field.name.ends_with("_jumps") {
                true => json!({ "anyOf": [number, { "enum": ["unlimited"] }] }),
                false => number,
            }
        }
    };
    if !default.is_empty() {
        doc += &format!(
            " Default: {}.",
            default.replace("FGV_UNLIMITED", "unlimited")
        );
    }
    schema["description"] = doc.into();
    Ok(schema)
}

pub fn write(api: &Api) -> Result<String> {
    let settings = |config| -> Result<Json> {
        let each =
            |(field, about): (&Value, _)| Ok((field.name.clone(), setting(field, about, api)?));
        api.settings(config)?.map(each).collect()
    };
    let mut cancel = table(
        "A way out of the move.",
        json!({
            "into": strings("The actions, or groups of them, that it leads into."),
            "when": {
                "description": "Its span of the move's time, such as \"8f..20f\" or \"8f..\". Default: all of the move.",
                "type": "string", "pattern": r"\.\.",
            },
            "needs": strings("All of these tags must be on."),
        }),
    );
    cancel["required"] = json!(["into"]);
    let (mut usual, mut intents) = (settings("action")?, settings("intents")?);
    usual["cancels"] = json!({
        "description": "When other moves may interrupt or follow it.",
        "anyOf": [{ "type": "array", "items": cancel }, cancel],
    });
    let move_tags = intents
        .as_object_mut()
        .and_then(|it| it.remove("move_tags"));
    let mut action = usual.clone();
    action["patterns"] = strings("What the player does for it, such as \"236P\".");
    let queue = table("A queue that several actions share.", settings("queue")?);
    let keys = json!({
        "buttons": strings("The names of the buttons, from bit 0 upward."),
        "tags": strings("The names of the game's conditions."),
        "move_tags": move_tags,
        "frame_rate": {
            "description": "How many frames make a second, for times in f. Default: 60.",
            "type": "integer", "minimum": 1, "maximum": 1000,
        },
        "groups": by_name("Names for sets of buttons, or of actions.", strings("The members of the group.")),
        "jump": table("The settings of the jump.", settings("jump")?),
        "intents": table("The settings of the intent buffer.", intents),
        "controls": table("How the controller is read.", settings("controls")?),
        "defaults": table("For each action that does not give the key itself.", usual),
        "queues": by_name("The shared queues, by name.", queue),
        "actions": by_name("The actions, by name.", table("The rules of one action.", action)),
    });
    let mut schema = table("A character's input rules, for forgive.", keys);
    schema["$schema"] = "http://json-schema.org/draft-04/schema#".into();
    Ok(serde_json::to_string_pretty(&schema)? + "\n")
}
