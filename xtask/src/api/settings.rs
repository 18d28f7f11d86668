//! The default and the range of a setting, from its table and in words.

use super::model::{Api, Role, Setting, Value};
use super::{types, wrap};
use anyhow::{Context, Result, ensure};
use heck::ToShoutySnakeCase;
use syn::Expr;

/// Moves the lines that start with `@` out of a config field's doc. `rust` is the setting's type.
pub fn read(field: &mut Value, rust: &str, api: &Api) -> Result<()> {
    let (marked, meaning): (Vec<_>, _) = field.doc.lines().partition(|line| line.starts_with('@'));
    let find = |key: &str| marked.iter().find_map(|line| line.strip_prefix(key));
    let meaning = constants_for_links(&meaning.join(" "));
    if let Some(default) = find("@default ") {
        let is_rate = ["units_per_second", "frames_per_second"].contains(&default);
        let words = in_words(&syn::parse_str(default)?, field, api);
        ensure!(
            is_rate || words.is_some() || meaning.contains("by default"),
            "say in its doc what it is \"by default\""
        );
        let max = find("@max ").map(str::parse).transpose()?;
        field.setting = Some(Setting {
            default: words.unwrap_or_default(),
            is_rate,
            min: find("@min ").map(str::parse).transpose()?,
            max: max.or((rust == "u8").then_some(255)),
        });
    }
    field.doc = meaning;
    Ok(())
}

/// A link to a constant of Rust's becomes the name of C's.
fn constants_for_links(doc: &str) -> String {
    let link = || {
        let (before, rest) = doc.split_once("[`")?;
        let (name, rest) = rest.split_once("`](")?;
        let rest = constants_for_links(rest.split_once(')')?.1);
        Some(format!("{before}`FGV_{name}`{rest}"))
    };
    link().unwrap_or_else(|| doc.into())
}

fn in_words(default: &Expr, field: &Value, api: &Api) -> Option<String> {
    let number = |expression| types::evaluate(expression, api).ok();
    let last_name = |expression: &Expr| match expression {
        Expr::Path(path) => Some(path.path.segments.last()?.ident.to_string()),
        _ => None,
    };
    Some(match default {
        Expr::Lit(literal) => match &literal.lit {
            syn::Lit::Bool(flag) => u8::from(flag.value).to_string(),
            _ => number(default)?.to_string(),
        },
        Expr::Call(call) => match last_name(&call.func)?.as_str() {
            "millis" => format!("{} ms", number(&call.args[0])?),
            "Frame" => number(&call.args[0])?.to_string(),
            _ => return None,
        },
        Expr::MethodCall(call) if call.method == "max" => {
            let (first, least) = (
                in_words(&call.receiver, field, api)?,
                number(&call.args[0])?,
            );
            let units = if least == 1 { "unit" } else { "units" };
            format!("{first}, and at least {least} {units}")
        }
        _ => match last_name(default)?.to_shouty_snake_case().as_str() {
            "NONE" => "0".into(),
            name => {
                let all = api.constants.iter().map(|constant| &constant.about);
                let mut fitting = all.filter(|constant| constant.of == field.of);
                let constant = fitting.find(|constant| constant.name.ends_with(name))?;
                format!("`{}`", constant.name)
            }
        },
    })
}

/// The names of an enum's constants, such as `FGV_SAMPLE_*`.
pub fn wildcard(of: &str, api: &Api) -> Result<String> {
    let names = api.members(of).map(|constant| &constant.about.name);
    let names = Vec::from_iter(names.map(|name| Vec::from_iter(name.split('_'))));
    let first = names.first().context("its enum has no constants")?;
    let is_start = |&count: &usize| names.iter().all(|name| name.starts_with(&first[..count]));
    let is_end = |&from: &usize| names.iter().all(|name| name.ends_with(&first[from..]));
    let count = (0..first.len()).rfind(is_start).unwrap_or(0);
    let from = (count + 1..).find(is_end).unwrap_or(first.len());
    Ok([&first[..count], &["*"], &first[from..]].concat().join("_"))
}

/// The lines of a setting's comment in the header.
pub fn comment(field: &Value, setting: &Setting, api: &Api) -> Result<Vec<String>> {
    const WIDTH: usize = 100 - "    // ".len();
    let values = match (field.role, setting.min, setting.max) {
        (Role::Bool, ..) => "0 or 1.".into(),
        (Role::Enum, ..) => format!("An `{}`.", wildcard(&field.of, api)?),
        (_, Some(min), Some(max)) => format!("{min} to {max}."),
        (_, None, Some(max)) => format!("At most {max}."),
        // The header's opening says that no duration is negative.
        (_, Some(0) | None, None) => String::new(),
        (_, Some(min), None) => format!("At least {min}."),
    };
    let facts = match setting.default.as_str() {
        _ if setting.is_rate => format!("{values} Set by `config_init`."),
        "" => values,
        default => format!("{values} Default: {default}."),
    };
    // Where one line is not enough, the range and the default get a line of their own.
    Ok(match wrap(&format!("{} {facts}", field.doc), WIDTH) {
        whole if whole.len() == 1 || facts.is_empty() => whole,
        _ => [wrap(&field.doc, WIDTH), wrap(&facts, WIDTH)].concat(),
    })
}
