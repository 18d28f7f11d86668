//! Runs the command as a user does, on files that the library has saved.

mod bad_input;
mod dump;
mod games;
mod moves;
mod reading;
mod rules_files;

use serde_json::Value;
use std::process::Command;
use tempfile::TempDir;

/// A folder of files, to run the command in.
struct Desk(TempDir);

struct Run {
    code: Option<i32>,
    out: String,
    errors: String,
}

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self(folder)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forgive"));
        command.current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command().args(arguments.split(' ')).output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code(),
            out,
            errors,
        }
    }

    fn text(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(
            (run.code, run.errors.as_str()),
            (Some(0), ""),
            "{arguments}"
        );
        run.out
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

/// The field `name` of each entry of a list.
fn column(list: &Value, name: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|entry| entry[name].clone())
        .collect()
}
