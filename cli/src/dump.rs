//! `forgive dump`: a line for each record of a file.

use crate::files::{self, Failure, Files};
use crate::json;
use anyhow::Result;
use forgive::{Dump, Time, printable};
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::io::{self, Write};

struct Printer<'a, W> {
    out: &'a mut W,
    as_json: bool,
    is_first: bool,
    /// The first failure to write.
    result: io::Result<()>,
}

/// The name of a record, and its fields. A call is named by its own name.
fn flatten(what: &str, fields: Value) -> (String, Map<String, Value>) {
    match fields {
        Value::String(call) => (call, Map::new()),
        Value::Object(map) if what == "call" => {
            let (call, fields) = map.into_iter().next().unwrap_or_default();
            (call, flatten("", fields).1)
        }
        Value::Object(map) => (what.into(), map),
        _ => (what.into(), Map::new()),
    }
}

impl<W: Write> Printer<'_, W> {
    fn print(&mut self, what: &str, time: Option<Time>, fields: &impl Serialize) -> io::Result<()> {
        let (what, fields) = flatten(what, serde_json::to_value(fields)?);
        let out = &mut *self.out;
        if self.as_json {
            let joint = if std::mem::take(&mut self.is_first) {
                ""
            } else {
                ","
            };
            writeln!(out, "{joint}")?;
            return json::write(
                out,
                &json!({ "what": what, "time": time, "fields": fields }),
            );
        }
        // A clock that has not started stands at the least time.
        let time = time
            .filter(|&time| time != Time::MIN)
            .map(|time| time.to_string());
        write!(out, "{:>10}  {what}", time.unwrap_or_default())?;
        for (name, value) in fields {
            write!(out, " {name}={}", printable(&value.to_string()))?;
        }
        writeln!(out)
    }
}

impl<W: Write> Dump for Printer<'_, W> {
    fn record(&mut self, what: &str, time: Option<Time>, fields: &impl Serialize) {
        if self.result.is_ok() {
            self.result = self.print(what, time, fields);
        }
    }
}

/// The JSON is written as it comes, as an hour of play has a quarter of a million records.
pub fn run(files: &Files, as_json: bool, out: &mut impl Write) -> Result<Vec<Failure>> {
    let mut failures = Vec::new();
    for (index, path) in files.paths.iter().enumerate() {
        let name = path.display().to_string();
        if as_json {
            write!(
                out,
                "{}{{\"file\":",
                if index == 0 { "{\"files\":[" } else { "," }
            )?;
            json::write(out, &name)?;
            write!(out, ",\"records\":[")?;
        } else if files.paths.len() > 1 {
            writeln!(out, "{}:", printable(&name))?;
        }
        let mut printer = Printer {
            out,
            as_json,
            is_first: true,
            result: Ok(()),
        };
        let listed = files::read(path).and_then(|bytes| Ok(forgive::dump(&bytes, &mut printer)?));
        printer.result?;
        if as_json {
            write!(out, "]}}")?;
        }
        out.flush()?;
        failures.extend(listed.err().map(|error| Failure::report(path, &error)));
    }
    if as_json {
        write!(out, "],\"errors\":")?;
        json::write(out, &failures)?;
        writeln!(out, "}}")?;
    }
    Ok(failures)
}
