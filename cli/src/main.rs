//! The `forgive` command: says why presses were lost, and checks and tunes rules files.

mod check;
mod choice;
mod curves;
mod dump;
mod files;
mod json;
mod move_set;
mod playtest;
mod rate;
mod report;
mod rewrite;
mod strip;
mod subject;
mod totals;
mod tune;
mod why;

use anyhow::Result;
use clap::{Parser, Subcommand};
use files::Files;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Says why a game lost a press, from the .fgvc files that save_capture writes, and checks
/// rules files.
#[derive(Parser)]
#[command(name = "forgive", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// List each lost press with its cause, and then the totals by cause
    Why(why::Options),
    /// Show the presses that other windows would have saved or lost
    Tune(tune::Options),
    /// Write one HTML page with the totals, the tuning curves and a timeline
    Report(report::Options),
    /// Print all that a capture, a snapshot, a recording, a packet or an update holds
    Dump(Files),
    /// List every mistake in rules files, and the actions that can never come out
    Check(check::Options),
}

/// An option that is wrong in a way that only the files show.
#[derive(Debug)]
struct WrongOption(String);

impl std::fmt::Display for WrongOption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// The standard output. A reader such as `head` may leave early, which changes no exit code.
struct Output;

fn unless_closed<T>(result: io::Result<T>, otherwise: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(otherwise),
        result => result,
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

/// Returns whether every file could be read, and had no mistake.
fn run(Arguments { command, json }: Arguments) -> Result<bool> {
    let out = &mut BufWriter::new(Output);
    let is_clean = match command {
        Command::Why(options) => why::run(&options, json, out)?.is_empty(),
        Command::Tune(options) => tune::run(&options, json, out)?.is_empty(),
        Command::Report(options) => report::run(&options, json, out)?.is_empty(),
        Command::Dump(files) => dump::run(&files, json, out)?.is_empty(),
        Command::Check(options) => check::run(&options, json, out)?,
    };
    out.flush()?;
    Ok(is_clean)
}

fn complain(message: &str) {
    // There is nowhere left to report a failure of this.
    _ = writeln!(io::stderr(), "forgive: {}", forgive::printable(message));
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            complain(&format!("{error:#}"));
            ExitCode::from(if error.is::<WrongOption>() { 2 } else { 1 })
        }
    }
}
