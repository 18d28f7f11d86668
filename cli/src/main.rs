//! The `forgive` command: reads captures, and says why presses were lost.

mod dump;
mod files;
mod json;
mod playtest;
mod report;
mod strip;
mod tune;
mod why;

use anyhow::Result;
use clap::{Parser, Subcommand};
use files::Files;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Says why a game lost a press, from the .fgvc files that save_capture writes.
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
    Tune(Files),
    /// Write one HTML page with the totals, the tuning curves and a timeline
    Report(report::Options),
    /// Print all that a capture, a snapshot, a recording, a packet or an update holds
    Dump(Files),
}

/// Returns whether every file could be read.
fn run(Arguments { command, json }: Arguments) -> Result<bool> {
    let out = &mut BufWriter::new(io::stdout().lock());
    let failures = match command {
        Command::Why(options) => why::run(&options, json, out),
        Command::Tune(files) => tune::run(&files, json, out),
        Command::Report(options) => report::run(&options, json, out),
        Command::Dump(files) => dump::run(&files, json, out),
    }?;
    out.flush()?;
    Ok(failures.is_empty())
}

fn complain(message: &str) {
    // There is nowhere left to report a failure of this.
    _ = writeln!(io::stderr(), "forgive: {}", forgive::printable(message));
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // A reader such as `head` has seen enough.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
