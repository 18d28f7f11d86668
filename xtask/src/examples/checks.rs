//! What the headless demos, the sync test and netplay must print.

use crate::harness::check;
use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use std::path::Path;
use xshell::{Shell, cmd};

/// The numbers that `pattern` captures in `text`. A `#` in it stands for one.
fn numbers<const N: usize>(text: &str, pattern: &str) -> Result<[u64; N]> {
    let found = Regex::new(&pattern.replace('#', r" *(\d+)"))?.captures(text);
    let found = found.with_context(|| format!("no `{pattern}` in:\n{text}"))?;
    let mut numbers = [0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = found[index + 1].parse()?;
    }
    Ok(numbers)
}

fn forgiveness_saves_jumps(text: &str) -> Result<()> {
    for window in ["the buffer", "coyote time"] {
        let [off, on] = numbers(text, &format!("\n  saved by {window}# #"))?;
        ensure!(off == 0 && on > 0, "{text}");
        let [] = numbers(text, &format!("no jump\n.* J .*saved by {window}\n"))?;
        let name = window.trim_start_matches("the ");
        let [suggested] = numbers(text, &format!("\n  {name}# ticks"))?;
        ensure!((4..=12).contains(&suggested), "{text}");
    }
    let [falls_off, falls_on] = numbers(text, "falls# #")?;
    ensure!(falls_on < falls_off, "{text}");
    ensure!(text.ends_with("the same final state"), "{text}");
    Ok(())
}

/// The docs quote the output, which is the same on every platform.
fn is_quoted(sh: &Shell, page: &str, text: &str) -> Result<()> {
    let quoted = sh.read_file(page)?.contains(&text.replace('\r', ""));
    ensure!(quoted && !text.is_empty(), "{page} should show:\n{text}");
    Ok(())
}

pub fn tutorial(sh: &Shell, name: &str, program: &Path) -> Result<()> {
    let inside = sh.clone();
    inside.change_dir("examples/tutorial");
    let page = format!("docs/{}.md", name.replace('_', "-"));
    let quoted = is_quoted(sh, &page, &inside.cmd(program).read()?);
    check(&format!("{name} prints what its page shows"), quoted)
}

pub fn platformer(sh: &Shell, program: &Path) -> Result<()> {
    let run = |seed: &str| cmd!(sh, "{program} {seed}").read();
    for seed in ["1", "2", "4294967295"] {
        let name = format!("the demo saves jumps and replays, seed {seed}");
        check(&name, forgiveness_saves_jumps(&run(seed)?))?;
    }
    let quoted = is_quoted(sh, "examples/README.md", &run("1")?);
    check("the demo prints what the docs show", quoted)
}

fn explains_each_miss(text: &str) -> Result<()> {
    let [tries, came_out] = numbers(text, "\n  in all# #")?;
    let explained = Regex::new(r"(?m)^  tick +\d+  \S+: \S")?
        .find_iter(text)
        .count() as u64;
    ensure!(explained > 0 && came_out + explained == tries, "{text}");
    ensure!(!text.contains(": matched"), "{text}");
    Ok(())
}

pub fn dojo(sh: &Shell, program: &Path) -> Result<()> {
    let run = |seed: &str| cmd!(sh, "{program} {seed}").read();
    for seed in ["1", "2", "4294967295"] {
        let name = format!("the dojo explains each miss, seed {seed}");
        check(&name, explains_each_miss(&run(seed)?))?;
    }
    let quoted = is_quoted(sh, "examples/README.md", &run("1")?);
    check("the dojo prints what the docs show", quoted)
}

fn names_the_first_differing_frame(sh: &Shell, program: &Path) -> Result<()> {
    let output = cmd!(sh, "{program} 1 1").ignore_status().output()?;
    let text = String::from_utf8(output.stdout)?;
    let [differs, from] = numbers(&text, "Frame# is the first that differs.* from frame#")?;
    // The wrong speed shows on the first frame of a replay, which is 8 frames long.
    let named = output.status.code() == Some(1) && from == differs + 7;
    ensure!(named, "{text}");
    is_quoted(sh, "examples/README.md", &text)
}

pub fn sync_test(sh: &Shell, program: &Path) -> Result<()> {
    let text = cmd!(sh, "{program} 1 0").read()?;
    let passed = numbers(&text, "with# presses: no checksum differs");
    check("the sync test passes", passed.map(|[_]| ()))?;
    let named = names_the_first_differing_frame(sh, program);
    check("the sync test names a broken rollback's frame", named)
}

/// The program itself compares each client's counts and last prediction with the server's.
fn plays(sh: &Shell, program: &Path, link: [&str; 4]) -> Result<()> {
    let output = cmd!(sh, "{program} {link...}").ignore_status().output()?;
    let text = String::from_utf8([output.stdout, output.stderr].concat())?;
    if link[2] == "1" {
        let gave_up = output.status.code() == Some(1) && text.contains("could not join");
        ensure!(gave_up, "{text}");
        return Ok(());
    }
    ensure!(output.status.success(), "{text}");
    for player in 1..=4 {
        let row = format!("\n +{player}{}  agrees", " #".repeat(9));
        let [_, on_time, late, _, _, corrections, jumps, sounds, others] = numbers(&text, &row)?;
        ensure!(on_time > 9 && sounds >= jumps && others == 3, "{text}");
        ensure!(link[2] != "0" || late + corrections == 0, "{text}");
    }
    Ok(())
}

pub fn netplay(sh: &Shell, program: &Path) -> Result<()> {
    let links = [
        ["0", "0", "0", "1"],
        ["50", "0", "0", "2"],
        ["50", "20", "0.1", "1"],
        ["300", "100", "0.5", "3"],
        ["0", "0", "1", "4"],
    ];
    links
        .into_iter()
        .try_for_each(|link @ [ms, jitter, loss, _]| {
            let name = format!("netplay with latency {ms}, jitter {jitter} and loss {loss}");
            check(&name, plays(sh, program, link))
        })
}

fn is_refused(sh: &Shell, arguments: &str, cause: &str) -> Result<()> {
    let (xtask, arguments) = (std::env::current_exe()?, arguments.split(' '));
    let output = cmd!(sh, "{xtask} {arguments...}")
        .ignore_status()
        .output()?;
    let text = String::from_utf8(output.stderr)?;
    ensure!(!output.status.success() && text.contains(cause), "{text}");
    Ok(())
}

pub fn bad_options(sh: &Shell) -> Result<()> {
    for (arguments, cause) in [
        ("netplay --loss 50", "a share from 0 to 1"),
        ("netplay --loss NaN", "a share from 0 to 1"),
        ("netplay --latency-ms -1", "not in 0..=500"),
        ("netplay --break-rollback", "--sync-test"),
        ("demo --fps 30", "--play"),
    ] {
        let name = format!("`{arguments}` is refused");
        check(&name, is_refused(sh, arguments, cause))?;
    }
    Ok(())
}
