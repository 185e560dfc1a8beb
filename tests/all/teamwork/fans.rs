//! A translation of a packed game, across an update of the game.

use crate::support::texts::SCRIPT;
use crate::support::{Folder, assert_has};

const PACK: &str = "../shipped/game.dragoman";
const LOOSE: &str = "../shipped/locale.yaml";

fn translated() -> Folder {
    let folder = Folder::saying(&["Turn left.", "Wait.", "I am ready."], "[en]");
    folder.ok(&format!("pack . {PACK}"));
    folder.write(
        "../de.csv",
        "en,de\nTurn left.,Nach links.\nWait.,Warte {.\nI am ready.,Ich bin bereit.\n",
    );
    folder.ok(&format!("import {PACK} ../de.csv"));
    folder
}

#[test]
fn after_an_update_a_reworded_line_is_under_review_with_the_right_place_and_advice() {
    let folder = translated();
    folder.replace(
        SCRIPT,
        "\"Turn left.\"",
        "\"A new first line.\"\n        \"Turn right.\"",
    );
    folder.replace(SCRIPT, "\"I am", "tom \"I am");
    folder.ok("sync");
    folder.ok(&format!("pack . {PACK}"));
    let read = |base: &str| folder.run(&["text", PACK, base, "--lang", "de"]).out;
    assert_eq!(
        [read("Turn right."), read("I am ready.")],
        ["Turn right.\n", "I am ready.\n"]
    );
    let line_of = |text: &str| {
        format!(
            "locale.yaml:{}:",
            folder
                .read(LOOSE)
                .lines()
                .position(|line| line.contains(text))
                .unwrap()
                + 1
        )
    };
    assert_has(
        &folder.fails(&format!("check {PACK}")),
        &[
            "it was made for “Turn left.”",
            &line_of("Nach links."),
            &line_of("Warte {."),
        ],
    );
    folder.ok(&format!("export {PACK} ../new.csv --lang de --todo"));
    assert_has(
        &folder.read("../new.csv"),
        &["Nach links.", "was: Turn left."],
    );

    // The advice is to sync, and that works.
    assert_has(
        &folder.ok(&format!("sync {PACK}")),
        &["1 new, 1 edited, 1 with a speaker of another gender"],
    );
    folder.replace(LOOSE, "Nach links.", "Nach rechts.");
    assert_eq!(read("Turn right."), "Nach rechts.\n");
}

#[test]
fn a_sheet_for_the_updated_game_imports_into_the_older_loose_file() {
    let folder = translated();
    folder.replace(SCRIPT, "left", "right");
    folder.ok("sync");
    folder.ok(&format!("pack . {PACK}"));
    folder.ok(&format!("export {PACK} ../new.csv --lang de"));
    folder.type_in_sheet("../new.csv", "Turn right.", "de", "Nach rechts.");
    folder.ok(&format!("import {PACK} ../new.csv"));
    assert_eq!(
        folder
            .run(&["text", PACK, "Turn right.", "--lang", "de"])
            .out,
        "Nach rechts.\n"
    );
}

/// Windows cannot replace a file that is open. Linux can, and then lists it as deleted.
#[cfg(target_os = "linux")]
#[test]
fn a_language_pack_is_closed_before_it_is_replaced() {
    use std::io::Write;
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::net::UnixStream;

    let folder = translated();
    folder.replace(LOOSE, "Warte {.", "Warte.");
    let words = ["pack", PACK, "../shipped/de.dragoman", "--lang", "de"];
    assert_eq!(folder.run(&words).status, 0);
    let inode = || folder.path(words[2]).metadata().unwrap().ino();
    // With its output full, the program stands still right after it has written the file.
    let (old, (_reader, mut output)) = (inode(), UnixStream::pair().unwrap());
    output.set_nonblocking(true).unwrap();
    while output.write(&[0; 1024]).is_ok() {}
    output.set_nonblocking(false).unwrap();
    let mut command = folder.dragoman();
    command
        .args(words)
        .stdout(std::os::fd::OwnedFd::from(output))
        .stderr(std::process::Stdio::null());
    let mut child = command.spawn().unwrap();
    while inode() == old {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
    let open: Vec<_> = open
        .filter_map(|file| std::fs::read_link(file.ok()?.path()).ok())
        .collect();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!format!("{open:?}").contains("(deleted)"), "{open:?}");
}

#[test]
fn a_language_pack_is_not_shown_for_a_speaker_of_another_gender() {
    let folder = translated();
    folder.replace(LOOSE, "Warte {.", "Warte.");
    let pack_german = format!("pack {PACK} ../shipped/de.dragoman --lang de");
    let read = |base: &str| folder.run(&["text", PACK, base, "--lang", "de"]).out;
    folder.ok(&pack_german);
    folder.replace(SCRIPT, "\"I am", "tom \"I am");
    folder.ok("sync");
    folder.ok(&format!("pack . {PACK}"));
    folder.ok(&format!("sync {PACK}"));
    assert_eq!(
        [read("Wait."), read("I am ready.")],
        ["Warte.\n", "I am ready.\n"]
    );

    folder.replace(LOOSE, "Ich bin bereit.", "Bereit.");
    folder.ok(&pack_german);
    std::fs::remove_file(folder.path(LOOSE)).unwrap();
    assert_eq!(read("I am ready."), "Bereit.\n");
}

#[test]
fn a_draft_is_still_one_after_a_trip_through_a_pack() {
    let folder = Folder::saying(&["Wait."], "[en, { id: de, partial: true }]");
    folder.write("../de.csv", "en,de\nWait.,Warte.\n");
    folder.ok("import . ../de.csv --draft");
    let before = folder.ok("languages");
    folder.ok(&format!("pack . {PACK}"));
    assert_eq!(folder.ok(&format!("languages {PACK}")), before);
    folder.ok(&format!("export {PACK} {LOOSE} --lang de"));
    folder.ok(&format!("import . {LOOSE}"));
    assert_eq!(folder.ok("languages"), before);
}
