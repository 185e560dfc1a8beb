//! `sync` beside `msgmerge` on the same edits, and the time of every other command.
//!
//! `cargo bench --bench workflow [-- LINES...]`. It needs gettext.

mod support;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use dragoman::assets::Assets;
use dragoman::locale::{Catalog, LineKey};
use support::{median, time, write, write_game, write_scripts};

const RUNS: usize = 3;

fn run(folder: &Path, program: &str, arguments: &str) -> f64 {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .env("XDG_DATA_HOME", folder);
    time(|| {
        let output = command.output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    })
}

/// One line in a hundred gets a typo, or a word replaced, inserted or deleted.
fn edit(lines: &[String]) -> (Vec<String>, Vec<usize>) {
    let (mut random, mut edited) = (fastrand::Rng::with_seed(1), lines.to_vec());
    let mut known: HashSet<String> = lines.iter().cloned().collect();
    let picked = random.choose_multiple(0..lines.len(), lines.len().div_ceil(100));
    for &index in &picked {
        while !known.insert(edited[index].clone()) {
            let mut words: Vec<&str> = lines[index].split(' ').collect();
            let (at, other) = (
                random.usize(..words.len()),
                lines[random.usize(..lines.len())]
                    .split(' ')
                    .nth(1)
                    .unwrap(),
            );
            let replacement = [
                vec![&words[at][1..]],
                vec![other],
                vec![other, words[at]],
                vec![],
            ][random.usize(..4)]
            .clone();
            words.splice(at..=at, replacement);
            edited[index] = words.join(" ");
        }
    }
    (edited, picked)
}

fn po<'a>(pairs: impl Iterator<Item = (&'a String, &'a str)>) -> String {
    let entries: String = pairs
        .map(|(base, text)| format!("msgid \"{base}\"\nmsgstr \"{text}\"\n\n"))
        .collect();
    format!("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n{entries}")
}

fn measure(count: usize) {
    let (temporary, dragoman) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_dragoman"));
    let folder = temporary.path();
    let (base, german) = write_game(folder, count);
    println!("\n{count} lines, 8 languages (ms)");
    println!("{:>9.0}  the first sync", run(folder, dragoman, "sync"));
    let synced = fs::read(folder.join("locale.yaml")).unwrap();

    let (edited, picked) = edit(&base);
    write_scripts(folder, &edited);
    write(
        folder.join("old.po"),
        po(base.iter().zip(german.iter().map(String::as_str))),
    );
    write(
        folder.join("new.pot"),
        po(edited.iter().map(|line| (line, ""))),
    );
    let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..RUNS)
        .map(|_| {
            write(folder.join("locale.yaml"), &synced);
            (
                run(folder, dragoman, "sync"),
                run(
                    folder,
                    "msgmerge",
                    "-q --no-wrap -o merged.po old.po new.pot",
                ),
            )
        })
        .unzip();
    let catalog = Catalog::parse(&Assets::folder(folder).source("locale.yaml").unwrap()).unwrap();
    let (merged, de) = (
        fs::read_to_string(folder.join("merged.po")).unwrap(),
        catalog.languages().closest("de").unwrap(),
    );
    let quoted = |keyword: &'static str| {
        merged
            .lines()
            .filter_map(move |line| line.strip_prefix(keyword)?.strip_suffix('"'))
    };
    let merged: HashMap<&str, &str> = quoted("msgid \"").zip(quoted("msgstr \"")).collect();
    let right = |found: &dyn Fn(&str) -> String| {
        picked
            .iter()
            .filter(|&&index| found(&edited[index]) == german[index])
            .count()
    };
    let by_sync = right(&|line| {
        catalog
            .file()
            .find(LineKey::new(line, ""))
            .unwrap()
            .text(de)
            .to_owned()
    });
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "{ours:>9.0}  sync of 1% edits: {by_sync} of {} reattached, in {:.2} of msgmerge's time",
        picked.len(),
        ours / theirs
    );
    println!(
        "{theirs:>9.0}  msgmerge, one language: {} reattached",
        right(&|line| merged[line].to_owned())
    );

    write(folder.join("steps.txt"), "lang fr\n");
    let exchanges = ["de.po --lang de", "all.csv", "all.xlsx", "de.xlf --lang de"].map(|file| {
        [
            format!("export . {file} --force"),
            format!("import . {file}"),
        ]
    });
    let others = [
        "sync --check",
        "check",
        "languages",
        "text . Bench --lang de",
        "replay . steps.txt",
        "voice . scripts",
    ];
    for arguments in others
        .into_iter()
        .chain(exchanges.iter().flatten().map(String::as_str))
    {
        println!(
            "{:>9.0}  {arguments}",
            median((0..RUNS).map(|_| run(folder, dragoman, arguments)))
        );
    }
}

fn main() {
    let counts: Vec<usize> = std::env::args()
        .filter_map(|argument| argument.parse().ok())
        .collect();
    (if counts.is_empty() {
        vec![10_000, 100_000]
    } else {
        counts
    })
    .into_iter()
    .for_each(measure);
}
