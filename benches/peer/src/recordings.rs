//! The size of a recording beside `xz`, and the time to save and to load one.

use crate::trace::Trace;
use crate::{nanoseconds_each, race};
use std::io::Write;
use std::process::{Command, Stdio};

fn xz_size(bytes: &[u8]) -> usize {
    let mut command = Command::new("xz");
    let command = command
        .arg("-9e")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut xz = command.spawn().expect("xz is installed");
    let mut input = xz.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(bytes).unwrap());
        xz.wait_with_output().unwrap().stdout.len()
    })
}

pub fn report(real: &[Trace]) {
    println!("\n## Recordings, in bytes a frame\n");
    println!("| Trace | Recording | `xz` | Save, ns an input | Load |");
    println!("|---|---|---|---|---|");
    for trace in real {
        let (mut loaded, history) = (trace.history(), trace.history());
        let mut compact = vec![0; history.save_size()];
        history.save(&mut compact).unwrap();
        let mut room = compact.clone();
        let [save, load] = race([
            &mut || nanoseconds_each(0..1, |_| assert!(history.save(&mut room).is_ok())),
            &mut || nanoseconds_each(0..1, |_| loaded.load(&compact).unwrap()),
        ])
        .map(|time| time / history.len() as f64);
        assert!(loaded.inputs().eq(history.inputs()));
        let sizes = [compact.len(), xz_size(&trace.states.concat())];
        let [compact, xz] = sizes.map(|size| size as f64 / f64::from(trace.frames()));
        println!(
            "| {} | {compact:.2} | {xz:.2} | {save:.0} | {load:.0} |",
            trace.name
        );
    }
}
