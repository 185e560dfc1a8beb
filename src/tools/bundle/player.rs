//! Finds or builds the player program, which a desktop bundle ships: `dragoman` built without its
//! tools.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Target;
use crate::assets::read_file;
use crate::diagnostic::{Diagnostic, Place, Result};

/// The longest that a build goes without reporting progress. SDL and the engine itself each take
/// minutes to compile, during which `cargo` prints nothing.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(20);

/// Returns the folder of the engine's source: the one that `DRAGOMAN_SOURCE` names, or else the one
/// that this program was built from.
pub(super) fn engine_source() -> PathBuf {
    std::env::var_os("DRAGOMAN_SOURCE")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from)
}

/// How a platform's programs are named, recognised and built.
struct Platform {
    /// Its name, as in [`std::env::consts::OS`].
    name: &'static str,
    /// The ending of a program's file name, with its dot.
    extension: &'static str,
    /// The bytes that a program's file may start with.
    magic: &'static [&'static [u8]],
    /// The Rust target to build for from another system.
    triple: &'static str,
}

/// Returns the facts about the programs of `target`.
fn platform(target: Target) -> Platform {
    let (name, extension, magic, triple): (_, _, &[&[u8]], _) = match target {
        Target::Windows => ("windows", ".exe", &[b"MZ"], "x86_64-pc-windows-gnu"),
        Target::Macos => (
            "macos",
            "",
            &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
            "aarch64-apple-darwin",
        ),
        Target::Linux | Target::Android => ("linux", "", &[b"\x7fELF"], "x86_64-unknown-linux-gnu"),
    };
    Platform {
        name,
        extension,
        magic,
        triple,
    }
}

/// Returns the bytes of the player for `target`: the file `named`, or else a ready-made one beside
/// this program, or else one that is built now. `stage` is given messages about progress.
pub(super) fn find_or_build(
    target: Target,
    named: Option<&Path>,
    stage: &dyn Fn(&str),
) -> Result<Vec<u8>> {
    let platform = platform(target);
    let file_name = format!("dragoman-player-{}{}", platform.name, platform.extension);
    let beside = std::env::current_exe()
        .ok()
        .map(|program| program.with_file_name(&file_name));
    let path = match named
        .map(Path::to_owned)
        .or(beside.filter(|path| path.is_file()))
    {
        Some(path) => path,
        None => {
            stage("building the player, which takes some minutes the first time");
            build(&platform, stage).map_err(|why| {
                let remedy = match platform.name {
                    name if name == std::env::consts::OS => {
                        "set DRAGOMAN_SOURCE to the engine's source and install Rust".to_owned()
                    }
                    "windows" => format!(
                        "run `rustup target add {}` and install MinGW-w64",
                        platform.triple
                    ),
                    name => format!("bundle on {name} itself"),
                };
                Diagnostic::error(
                    "no-player",
                    format!("the player for {} could not be built: {why}", platform.name),
                )
                .hint(format!(
                    "{remedy}, or name a ready-made {file_name} with --player"
                ))
            })?
        }
    };
    let bytes = read_file(&path)?;
    if !platform.magic.iter().any(|magic| bytes.starts_with(magic)) {
        let problem = Diagnostic::error(
            "no-player",
            format!("this is not a program for {}", platform.name),
        );
        return Err(problem
            .at(Place::file(path.display()))
            .hint(format!("name a {file_name}"))
            .into());
    }
    Ok(bytes)
}

/// Builds the player with `cargo`, in the user's cache folder. Returns its path, or why it could
/// not be built.
fn build(platform: &Platform, stage: &dyn Fn(&str)) -> std::result::Result<PathBuf, String> {
    let manifest = engine_source().join("Cargo.toml");
    let is_native = platform.name == std::env::consts::OS;
    if !manifest.is_file() {
        return Err(format!(
            "the engine's source is not in {}",
            engine_source().display()
        ));
    } else if !is_native && platform.name != "windows" {
        return Err("that cannot be done from this system".to_owned());
    }
    let folder = dirs::cache_dir()
        .ok_or("there is no home folder to build in")?
        .join("dragoman/player");
    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--release",
        "--locked",
        "--color=never",
        "--bin",
        "dragoman",
        "--no-default-features",
        "--features",
        "bundled",
    ]);
    cargo
        .arg("--manifest-path")
        .arg(manifest)
        .arg("--target-dir")
        .arg(&folder);
    cargo.args(["--target", platform.triple].iter().filter(|_| !is_native));
    let report = |doing: &str| stage(&format!("building the player: {doing}"));
    let (status, printed) = run_cargo(&mut cargo, PROGRESS_INTERVAL, &report)
        .map_err(|error| format!("cargo does not run: {error}"))?;
    if !status.success() {
        let cause: Vec<&str> = printed
            .iter()
            .map(String::as_str)
            .skip_while(|line| !line.starts_with("error"))
            .take(12)
            .collect();
        return Err(cause.join("\n"));
    }
    Ok(folder
        .join(if is_native { "" } else { platform.triple })
        .join(format!("release/dragoman{}", platform.extension)))
}

/// Runs `cargo` to its end, and returns its status and the lines of its standard error. `report` is
/// given each step that it announces, and is called again after each `interval` of silence.
fn run_cargo(
    cargo: &mut Command,
    interval: Duration,
    report: &dyn Fn(&str),
) -> io::Result<(ExitStatus, Vec<String>)> {
    let mut child = cargo
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let (sender, lines) = mpsc::channel();
    if let Some(stderr) = child.stderr.take() {
        std::thread::spawn(move || {
            for line in BufReader::new(stderr)
                .split(b'\n')
                .map_while(io::Result::ok)
            {
                _ = sender.send(String::from_utf8_lossy(&line).trim_end().to_owned());
            }
        });
    }
    let mut printed = Vec::new();
    loop {
        match lines.recv_timeout(interval) {
            Ok(line) => {
                if let Some(step) = announced_step(&line) {
                    report(&step);
                }
                printed.push(line);
            }
            Err(RecvTimeoutError::Timeout) => report("still working"),
            Err(RecvTimeoutError::Disconnected) => return Ok((child.wait()?, printed)),
        }
    }
}

/// Returns the step that a `line` from `cargo` announces, such as `compiling serde`, if any.
fn announced_step(line: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    match words.next()? {
        "Compiling" => Some(format!("compiling {}", words.next()?)),
        "Downloading" => Some("downloading libraries".to_owned()),
        "Blocking" => Some("waiting for another build".to_owned()),
        _ => None,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_silent_build_still_reports_progress() {
        let folder = tempfile::tempdir().unwrap();
        let signal = folder.path().join("reported");
        // It prints nothing, and succeeds only once progress has been reported.
        let script = "for _ in $(seq 600); do test -e \"$0\" && exit; sleep 0.1; done; exit 1";
        let report = |_: &str| crate::assets::write_atomically(&signal, b"").unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).arg(&signal);
        let (status, _) = run_cargo(&mut command, Duration::from_millis(10), &report).unwrap();
        assert!(status.success());
    }
}
