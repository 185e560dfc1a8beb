//! The time and memory of every command, on the demo and on large games of four kinds of text.
//!
//! `cargo bench --bench commands [-- LINES... plain|long|cjk|alike... puzzles pictures]`. It needs
//! GNU time and Debian's fonts-noto-cjk. `pictures` measures only the commands that draw every line.

mod support;

use std::fs;
use std::path::Path;

use support::games::{Snapshot, reattached, write_rooms};
use support::prose::edited;
use support::table::{Figures, compare};
use support::{median, run, write};

const DRAGOMAN: &str = env!("CARGO_BIN_EXE_dragoman");
const EXCHANGED: [&str; 4] = ["de.po --lang de", "de.xlf --lang de", "all.csv", "all.xlsx"];

struct Bench<'a> {
    folder: &'a Path,
    figures: Figures,
}

impl Bench<'_> {
    /// The median of three runs, each after `prepare`, or one run if that takes over a second.
    fn add(&mut self, name: &str, arguments: &str, prepare: impl Fn()) {
        let mut runs: Vec<[f64; 2]> = Vec::new();
        while runs.len() < 3 && runs.first().is_none_or(|&[time, _]| time < 1000.0) {
            prepare();
            runs.push(run(self.folder, DRAGOMAN, arguments));
        }
        let [time, memory] = [0, 1].map(|at| median(runs.iter().map(|run| run[at])));
        self.figures.push((name.to_owned(), time, Some(memory)));
    }

    fn plain(&mut self, arguments: &str) {
        self.add(arguments, arguments, || ());
    }
}

fn pictures(folder: &Path, _: Option<&[Vec<String>; 2]>) -> Figures {
    let mut bench = Bench {
        folder,
        figures: Vec::new(),
    };
    run(folder, DRAGOMAN, "sync");
    bench.plain("shots . shots --lang de");
    bench.plain("export . kit.html --lang de");
    bench.figures
}

fn commands(folder: &Path, lines: Option<&[Vec<String>; 2]>) -> Figures {
    let (mut bench, locale) = (
        Bench {
            folder,
            figures: Vec::new(),
        },
        folder.join("locale.yaml"),
    );
    let forget = || _ = fs::remove_dir_all(folder.join(".cache"));
    let unsynced = Snapshot::of(folder);
    bench.add("the first sync", "sync", || {
        forget();
        unsynced.restore();
    });
    bench.add("check, with no cache", "check", forget);
    write(folder.join("steps.txt"), "lang fr\n");
    for arguments in [
        "check",
        "sync --check",
        "languages",
        "text . Bench --lang de",
        "replay . steps.txt",
        "solve",
        "voice . scripts",
        "pack . game.pack",
    ] {
        bench.plain(arguments);
    }
    bench.add(
        "bundle",
        &format!("bundle . bundled --player {DRAGOMAN}"),
        || (),
    );
    bench.plain("bundle . bundled --target android");
    bench.plain("check game.pack");

    let synced = Snapshot::of(folder);
    // Every German line comes back as new.
    let is_german = |line: &str| line.starts_with("    de: ") || line.starts_with("    de_DE: ");
    let untranslated: String = fs::read_to_string(&locale)
        .unwrap()
        .split_inclusive('\n')
        .filter(|line| !is_german(line))
        .collect();
    for file in EXCHANGED {
        synced.restore();
        run(folder, DRAGOMAN, "languages");
        bench.add(
            &format!("export . {file}"),
            &format!("export . {file} --force"),
            || (),
        );
        bench.add(
            &format!("import . {file}"),
            &format!("import . {file}"),
            || {
                write(&locale, &untranslated);
                for name in [
                    "locale/de.po",
                    "locale.history/de.txt",
                    "locale.history/de-DE.txt",
                ] {
                    _ = fs::remove_file(folder.join(name));
                }
                run(folder, DRAGOMAN, "languages");
            },
        );
    }
    if let Some([base, german]) = lines {
        let (edited, picked) = edited(base);
        write_rooms(folder, &edited);
        bench.add("sync of 1% edits", "sync", || {
            synced.restore();
            run(folder, DRAGOMAN, "languages");
        });
        println!(
            "{} of {} edited lines were reattached",
            reattached(folder, &edited, german, &picked),
            picked.len()
        );
    }
    bench.figures
}

fn main() {
    compare(if std::env::args().any(|argument| argument == "pictures") {
        pictures
    } else {
        commands
    });
}
