//! A translation of a packed game, across an update of the game.

use dragoman::Assets;
use dragoman::internals::assets::pack::Pack;
use dragoman::internals::project::Project;
use dragoman::internals::tools::correct;
use dragoman::internals::ui::{Correction, WriteOutcome};
use dragoman::locale::LineKey;

use crate::support::texts::SCRIPT;
use crate::support::{Folder, assert_has};

const PACK: &str = "../shipped/game.dragoman";
const LOOSE: &str = "../shipped/locale.yaml";
const LINES: [&str; 4] = ["One.", "Two.", "Three.", "Four."];

/// Returns a packed game in English, with a loose file in German of which one line is malformed.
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

/// Returns a packed game that has German, with a loose file in which a fan has changed "Two.".
fn corrected_by_a_fan() -> Folder {
    let folder = Folder::saying(&LINES, "[en, { id: de, partial: true }]");
    for (base, text) in LINES.into_iter().zip(["Ains.", "Zwai.", "Drai.", "Fier."]) {
        folder.type_in(base, "de", text);
    }
    folder.ok(&format!("pack . {PACK}"));
    folder.ok(&format!("export {PACK} {LOOSE} --lang de"));
    folder.replace(LOOSE, "Zwai.", "Zwo.");
    folder
}

/// Ships an update that corrects the first three lines and withdraws the German of the fourth.
fn ship_corrections(folder: &Folder) {
    for (base, text) in LINES.into_iter().zip(["Eins.", "Zwei.", "Drei.", ""]) {
        folder.type_in(base, "de", text);
    }
    folder.ok(&format!("pack . {PACK}"));
}

/// Returns what a player of German reads for [`LINES`].
fn played(folder: &Folder) -> String {
    folder.write("steps", "");
    let transcript = folder.ok(&format!("replay {PACK} steps --lang de"));
    transcript.replace("ada: ", "").replace('\n', " ")
}

#[test]
fn a_loose_file_overrides_only_the_lines_that_the_fan_has_changed() {
    let folder = corrected_by_a_fan();
    assert_eq!(played(&folder), "Ains. Zwo. Drai. Fier. ");
    ship_corrections(&folder);
    let expected = "Eins. Zwo. Drei. Four. ";
    assert_eq!(played(&folder), expected);
    folder.ok(&format!("check {PACK}"));
    folder.ok(&format!("sync {PACK}"));
    assert_eq!(played(&folder), expected);

    // A new export has the corrections, and still tells them from the fan's work.
    folder.ok(&format!("export {PACK} {LOOSE} --lang de --force"));
    assert_has(&folder.read(LOOSE), &["Eins.", "Zwo."]);
    folder.type_in("One.", "de", "Eins!");
    folder.ok(&format!("pack . {PACK}"));
    assert_eq!(played(&folder), "Eins! Zwo. Drei. Four. ");
}

#[test]
fn a_line_that_the_game_has_corrected_can_be_changed_in_a_sheet_or_in_the_game() {
    let folder = corrected_by_a_fan();
    ship_corrections(&folder);
    folder.ok(&format!("export {PACK} ../de.csv --lang de"));
    assert_eq!(
        folder.type_in_sheet("../de.csv", "One.", "de", "Erstens."),
        "Eins."
    );
    folder.ok(&format!("import {PACK} ../de.csv"));
    let correction = Correction {
        key: LineKey::new("Three.", ""),
        engine: None,
        language: "de".parse().unwrap(),
        seen: "Drei.".to_owned(),
        text: "Drittens.".to_owned(),
    };
    let pack = Pack::open(&folder.path(PACK)).unwrap();
    let (assets, _) = Assets::from_pack(pack, &[folder.path("../shipped")]).unwrap();
    let outcome = correct::store(&Project::open_for_tools(assets).unwrap(), &correction);
    assert_eq!(outcome.unwrap(), WriteOutcome::Stored);
    assert_eq!(played(&folder), "Erstens. Zwo. Drittens. Four. ");
}

#[test]
fn a_loose_file_that_import_has_made_also_lets_corrections_through() {
    let folder = corrected_by_a_fan();
    std::fs::remove_file(folder.path(LOOSE)).unwrap();
    folder.write("../de.csv", "en,de\nTwo.,Zwo.\n");
    folder.ok(&format!("import {PACK} ../de.csv"));
    ship_corrections(&folder);
    assert_eq!(played(&folder), "Eins. Zwo. Drei. Four. ");
}

#[test]
fn a_loose_file_that_marks_nothing_as_exported_is_shown_whole() {
    let folder = corrected_by_a_fan();
    let file = folder.read(LOOSE);
    let lines = file.split_inclusive('\n');
    let unmarked: String = lines.filter(|line| !line.contains("exported:")).collect();
    folder.write(LOOSE, unmarked);
    ship_corrections(&folder);
    assert_eq!(played(&folder), "Ains. Zwo. Drai. Fier. ");
}

#[test]
fn a_loose_file_outlasts_the_language_pack_that_it_was_exported_from() {
    let folder = translated();
    folder.replace(LOOSE, "Warte {.", "Warte.");
    folder.ok(&format!("pack {PACK} ../shipped/de.dragoman --lang de"));
    folder.ok(&format!("export {PACK} {LOOSE} --lang de --force"));
    assert_has(&folder.read(LOOSE), &["exported:"]);
    std::fs::remove_file(folder.path("../shipped/de.dragoman")).unwrap();
    assert_eq!(played(&folder), "Nach links. Warte. Ich bin bereit. ");
}

#[test]
fn a_language_pack_overrides_only_the_lines_that_the_fan_has_changed() {
    let folder = corrected_by_a_fan();
    // The second time, the first language pack is installed, and its line must not be left out.
    for _ in 0..2 {
        folder.ok(&format!("pack {PACK} ../shipped/de.dragoman --lang de"));
        _ = std::fs::remove_file(folder.path(LOOSE));
        assert_eq!(played(&folder), "Ains. Zwo. Drai. Fier. ");
    }
    ship_corrections(&folder);
    assert_eq!(played(&folder), "Eins. Zwo. Drei. Four. ");
}

#[test]
fn importing_a_loose_file_does_not_undo_the_authors_later_corrections() {
    for has_history in [false, true] {
        let folder = corrected_by_a_fan();
        if has_history {
            folder.ok("sync");
        } else {
            _ = std::fs::remove_dir_all(folder.path("locale.history"));
        }
        folder.type_in("One.", "de", "Eins.");
        let report = folder.ok(&format!("import . {LOOSE}"));
        let texts = LINES.map(|base| folder.text("de", base, &[]));
        assert_eq!(texts, ["Eins.", "Zwo.", "Drai.", "Fier."]);
        assert_has(&report, &["Ains.", "de: 1 changed."]);
    }
}

#[test]
fn importing_a_loose_file_takes_the_work_that_it_has_from_a_language_pack() {
    let folder = translated();
    folder.replace(LOOSE, "Warte {.", "Warte.");
    folder.ok(&format!("pack {PACK} ../shipped/de.dragoman --lang de"));
    folder.ok(&format!("export {PACK} {LOOSE} --lang de --force"));
    folder.ok(&format!("import . {LOOSE}"));
    assert_eq!(folder.text("de", "Wait.", &[]), "Warte.");
}

#[test]
fn a_language_pack_has_only_the_pictures_that_the_fan_has_changed() {
    let folder = Folder::saying(&LINES, "[en, { id: de, partial: true }]");
    folder.write(
        "data/rooms/hall.yaml",
        "background: hall.png\nlayers: [{ image: sign.png }]",
    );
    for name in ["hall", "hall.de", "sign", "sign.de"] {
        folder.image(&format!("data/{name}.png"), (8, 8), [9, 9, 9]);
    }
    folder.ok(&format!("pack . {PACK}"));
    folder.ok(&format!("export {PACK} {LOOSE} --lang de"));
    folder.image("../shipped/data/sign.de.png", (8, 8), [200, 9, 9]);
    folder.ok(&format!("pack {PACK} de.dragoman --lang de"));
    let pack = dragoman::host::Pack::open(&folder.path("de.dragoman")).unwrap();
    let names: Vec<&str> = pack
        .blocks("file")
        .iter()
        .map(|block| &*block.name)
        .collect();
    assert_eq!(names, ["data/sign.de.png"]);
}
