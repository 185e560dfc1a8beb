//! `sync` beside `msgmerge` on the same edits.
//!
//! `cargo bench --bench workflow [-- LINES... po]`, where `po` gives each language a PO file. It needs gettext and GNU time.

mod support;

use std::collections::HashMap;
use std::fs;

use support::games::{Snapshot, reattached, write_monologues, write_text};
use support::prose::{Prose, edited};
use support::{median, run, sizes, write};

const RUNS: usize = 3;

fn po<'a>(pairs: impl Iterator<Item = (&'a String, &'a str)>) -> String {
    let entries: String = pairs
        .map(|(base, text)| format!("msgid \"{base}\"\nmsgstr \"{text}\"\n\n"))
        .collect();
    format!("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n{entries}")
}

fn measure(count: usize) {
    let (temporary, dragoman) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_dragoman"));
    let folder = temporary.path();
    let [base, german] = write_text(folder, Prose::Plain, count);
    write_monologues(folder, &base);
    run(folder, dragoman, "sync");
    let synced = Snapshot::of(folder);

    let (edited, picked) = edited(&base);
    write_monologues(folder, &edited);
    write(
        folder.join("old.po"),
        po(base.iter().zip(german.iter().map(String::as_str))),
    );
    write(
        folder.join("new.pot"),
        po(edited.iter().map(|line| (line, ""))),
    );
    let sync = || {
        synced.restore();
        run(folder, dragoman, "sync")[0]
    };
    let turn = |_| {
        _ = fs::remove_dir_all(folder.join(".cache"));
        [
            sync(),
            sync(),
            run(
                folder,
                "msgmerge",
                "-q --no-wrap -o merged.po old.po new.pot",
            )[0],
        ]
    };
    let turns: Vec<[f64; 3]> = (0..RUNS).map(turn).collect();
    let [cold, warm, theirs] = [0, 1, 2].map(|at| median(turns.iter().map(|turn| turn[at])));

    let merged = fs::read_to_string(folder.join("merged.po")).unwrap();
    let quoted = |keyword: &'static str| {
        merged
            .lines()
            .filter_map(move |line| line.strip_circumfix(keyword, '"'))
    };
    let merged: HashMap<&str, &str> = quoted("msgid \"").zip(quoted("msgstr \"")).collect();
    let by_msgmerge = picked
        .iter()
        .filter(|&&index| merged[edited[index].as_str()] == german[index])
        .count();
    println!("{count} lines, {} edited", picked.len());
    println!("{theirs:>7.0} ms  msgmerge, one language: {by_msgmerge} reattached");
    println!(
        "{warm:>7.0} ms  sync, 8 languages: {} reattached, in {:.2} of that time",
        reattached(folder, &edited, &german, &picked),
        warm / theirs
    );
    println!(
        "{cold:>7.0} ms  sync with no cache, in {:.2} of that time",
        cold / theirs
    );
}

fn main() {
    sizes().into_iter().for_each(measure);
}
