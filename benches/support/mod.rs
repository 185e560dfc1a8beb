//! Seeded games of any size, and ways to time them.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod games;
pub mod prose;
pub mod table;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub fn write(path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Runs `program` in `folder`, with a home of its own there. Gives its milliseconds, and its peak MiB by GNU time.
pub fn run(folder: &Path, program: &str, arguments: &str) -> [f64; 2] {
    let mut command = Command::new("time");
    command
        .args(["-f", "%M", program])
        .args(arguments.split(' '))
        .current_dir(folder);
    command
        .env_clear()
        .env("HOME", folder)
        .env("PATH", std::env::var_os("PATH").unwrap());
    let start = Instant::now();
    let output = command.output().unwrap();
    let (taken, printed) = (start.elapsed(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{arguments}: {printed}");
    [
        taken.as_secs_f64() * 1000.0,
        printed.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0,
    ]
}

/// The numbers of lines on the command line, or else the usual two.
pub fn sizes() -> Vec<usize> {
    let named: Vec<usize> = std::env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    if named.is_empty() {
        vec![10_000, 100_000]
    } else {
        named
    }
}

/// In milliseconds.
pub fn time(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// This process's resident memory in MiB: `VmRSS` is all of it, `RssAnon` what is its own. Linux only.
pub fn resident(kind: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status
        .split(kind)
        .nth(1)
        .and_then(|rest| rest.split_whitespace().nth(1)?.parse::<f64>().ok())
        .unwrap()
        / 1024.0
}
