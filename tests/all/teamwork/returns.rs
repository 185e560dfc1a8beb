//! Files that come back late, twice, renamed, or from another copy of the game.

use std::time::Duration;

use dragoman::internals::tools::correct;
use dragoman::internals::tools::edit::WriteLock;
use dragoman::internals::ui::{Correction, WriteOutcome};
use dragoman::locale::LineKey;

use crate::support::texts::{ASIDE, SCRIPT};
use crate::support::{Folder, assert_has, finish};

fn game() -> Folder {
    let folder = Folder::saying(&["Turn left.", "Wait.", "Go."], "[en, fr, de]");
    folder.type_in("Turn left.", "fr", "À gauche.");
    folder.type_in("Wait.", "fr", "Attends.");
    folder.ok("sync");
    folder
}

/// The whole folder of `game`, as an author sends it.
fn copy_of(game: &Folder) -> Folder {
    let copy = Folder::empty();
    finish(game.program("cp").args(["-r", "."]).arg(copy.path("")));
    copy
}

pub fn correction(base: &str, seen: &str, text: &str) -> Correction {
    Correction {
        key: LineKey::new(base, ""),
        engine: None,
        language: "fr".parse().unwrap(),
        seen: seen.to_owned(),
        text: text.to_owned(),
    }
}

pub fn save_in_game(folder: &Folder, base: &str, seen: &str, text: &str) {
    let outcome = correct::store(&folder.project(), &correction(base, seen, text));
    assert_eq!(outcome.unwrap(), WriteOutcome::Stored);
}

#[test]
fn a_correction_made_in_the_translators_own_copy_is_taken_or_named() {
    for file in ["fr.po", "fr.xlf", "fr.csv", "fr.xlsx"] {
        let author = game();
        let translator = copy_of(&author);
        translator.type_in("Wait.", "fr", "Minute.");
        translator.type_in("Turn left.", "fr", "Prends à gauche.");
        translator.ok(&format!("export . {file} --lang fr"));
        author.type_in("Turn left.", "fr", "Tourne à gauche.");
        let import = format!("import . {}", translator.path(file).display());
        assert_has(
            &author.fails(&import),
            &["the game has “Tourne à gauche.”, and this file has “Prends à gauche.”"],
        );
        assert_eq!(author.text("fr", "Wait.", &[]), "Minute.");
        author.ok(&format!("{import} --overwrite"));
        assert_eq!(author.text("fr", "Turn left.", &[]), "Prends à gauche.");
        assert_has(&author.read(ASIDE), &["Tourne à gauche."]);
    }
}

#[test]
fn another_copys_locale_yaml_imports() {
    let author = game();
    let translator = copy_of(&author);
    translator.replace(
        "locale.yaml",
        "de]",
        "de, { id: ko, description: 한국어, fonts: [k.otf] }]",
    );
    translator.type_in("Wait.", "ko", "기다려.");
    translator.type_in("Wait.", "fr", "Minute.");
    translator.type_in("Go.", "de", "Los.");
    translator.replace(
        "locale.yaml",
        "\"Minute.\"",
        "\"Minute.\"  # Less curt.\n    mood: calm",
    );
    author.type_in("Turn left.", "fr", "Tourne à gauche.");
    author.replace(SCRIPT, "Go.", "Go!");
    author.ok("sync");
    let printed = author.says(&format!(
        "import . {}",
        translator.path("locale.yaml").display()
    ));
    assert_has(
        &printed,
        &[
            "“Less curt.”",
            "the key `mood` is not read",
            "ko (a new language): 1 new",
            "older     “Turn left.”",
            "de: 1 under review",
        ],
    );
    assert_eq!(
        [
            ("fr", "Wait."),
            ("fr", "Turn left."),
            ("ko", "Wait."),
            ("de", "Go!")
        ]
        .map(|(language, line)| author.text(language, line, &[])),
        ["Minute.", "Tourne à gauche.", "기다려.", "Go!"]
    );
    assert_has(
        &author.locale(),
        &["description: \"한국어\", fonts: [\"k.otf\"]"],
    );

    // Nothing tells which of two changes to one translation is the later.
    translator.type_in("Turn left.", "fr", "Prends à gauche.");
    assert_has(
        &author.fails(&format!(
            "import . {}",
            translator.path("locale.yaml").display()
        )),
        &["1 in conflict"],
    );
}

#[test]
fn a_corrected_file_is_taken_under_any_name_and_by_any_user_and_an_older_one_is_not() {
    let folder = game();
    folder.ok("export . de.po --lang de");
    folder.type_in_po("de.po", "Wait.", "Warte.");
    folder.ok("import . de.po");
    folder.write(
        "de (1).po",
        folder.read("de.po").replace("Warte.", "Moment."),
    );
    let colleague = copy_of(&folder);
    assert_eq!(colleague.run(&["import", ".", "de (1).po"]).status, 0);
    assert_has(
        &colleague.ok("import . de.po"),
        &["older     “Wait.” → “Warte.”"],
    );
    assert_eq!(colleague.text("de", "Wait.", &[]), "Moment.");
    assert!(
        !folder.path("../.local").exists(),
        "nothing is kept in the user's folder"
    );
}

#[test]
fn two_translators_with_the_same_export_are_in_conflict_where_they_overlap() {
    let folder = game();
    folder.ok("export . a.csv --lang de");
    folder.write("b.csv", folder.read("a.csv"));
    for (file, base, text) in [
        ("a.csv", "Go.", "Los."),
        ("a.csv", "Wait.", "Warte."),
        ("b.csv", "Wait.", "Moment."),
    ] {
        folder.type_in_sheet(file, base, "de", text);
    }
    folder.ok("import . a.csv");
    assert_has(
        &folder.fails("import . b.csv"),
        &["“Warte.”, and this file has “Moment.”"],
    );

    let download = |by: &str, text: &str| {
        let line = format!(
            r#"{{ "id": "", "base": "Hall", "stamp": "{}", "text": "{text}", "accepted": true, "by": "{by}" }}"#,
            folder.type_in_sheet("a.csv", "Hall", "stamp", "")
        );
        folder.write("a.csv", folder.read("b.csv"));
        folder.write(
            "kit.json",
            format!(r#"{{ "dragoman_kit": 1, "language": "de", "lines": [{line}] }}"#),
        );
        folder.run(&["import", ".", "kit.json"]).status
    };
    assert_eq!(
        [
            download("a", "Halle"),
            download("a", "Saal"),
            download("b", "Flur"),
            download("a", "Halle")
        ],
        [0, 0, 1, 0]
    );
    assert_eq!(folder.text("de", "Hall", &[]), "Saal");
}

#[test]
#[ignore = "needs gettext"]
fn a_fix_stays_when_a_po_file_has_been_through_msgmerge() {
    let folder = game();
    folder.ok("export . fr.po --lang fr");
    save_in_game(&folder, "Wait.", "Attends.", "Minute.");
    folder.ok("export . all.pot");
    assert_eq!(
        finish(folder.program("msgmerge").args(["-qU", "fr.po", "all.pot"])).status,
        0
    );
    folder.type_in_po("fr.po", "Go.", "Va.");
    folder.ok("import . fr.po");
    assert_eq!(
        ["Wait.", "Go."].map(|line| folder.text("fr", line, &[])),
        ["Minute.", "Va."]
    );
}

#[test]
fn a_sheet_for_an_edit_that_was_undone_is_kept_aside_and_imports_if_the_edit_comes_back() {
    let folder = game();
    let edit = |old: &str, new: &str| {
        folder.replace(SCRIPT, old, new);
        folder.ok("sync");
    };
    edit("left", "right");
    folder.ok("export . fr.csv --lang fr");
    edit("right", "left");
    folder.type_in_sheet("fr.csv", "Turn right.", "fr", "À droite.");
    assert_has(
        &folder.fails("export . fr.csv --lang fr"),
        &["not in the game"],
    );
    assert_has(&folder.ok("import . fr.csv"), &["1 kept aside"]);
    assert_eq!(folder.text("fr", "Turn left.", &[]), "À gauche.");
    assert_has(
        &folder.read(ASIDE),
        &["for: \"Turn right.\", fr: \"À droite.\""],
    );
    edit("left", "right");
    folder.ok("import . fr.csv");
    assert_eq!(folder.text("fr", "Turn right.", &[]), "À droite.");
}

#[test]
fn an_earlier_text_can_be_typed_again_in_a_new_export() {
    let folder = game();
    save_in_game(&folder, "Wait.", "Attends.", "Minute.");
    folder.ok("export . fr.csv --lang fr");
    folder.type_in_sheet("fr.csv", "Wait.", "fr", "Attends.");
    folder.ok("import . fr.csv");
    assert_eq!(folder.text("fr", "Wait.", &[]), "Attends.");
}

#[test]
fn imports_and_translator_mode_at_the_same_moment_all_land() {
    let lines: Vec<String> = (0..60).map(|number| format!("Line {number}.")).collect();
    let folder = Folder::saying(
        &lines.iter().map(String::as_str).collect::<Vec<_>>(),
        "[en, fr]",
    );
    for round in lines.chunks(6) {
        let start = |line: &String| {
            let file = format!("../{line}csv");
            folder.write(&file, format!("en,fr\n{line},fr {line}\n"));
            let mut command = folder.dragoman();
            command
                .args(["import", ".", &file])
                .stdout(std::process::Stdio::null())
                .spawn()
                .unwrap()
        };
        let running: Vec<_> = round[1..].iter().map(start).collect();
        let typed = correction(&round[0], "", &format!("fr {}", round[0]));
        // On a busy machine the game may give up waiting, and the translator presses Enter again.
        assert!((0..20).any(|_| correct::store(&folder.project(), &typed).is_ok()));
        running
            .into_iter()
            .for_each(|mut import| assert!(import.wait().unwrap().success()));
    }
    assert_eq!(folder.counts("fr"), [60, 0, 0]);

    let _held = WriteLock::take(&folder.path("")).unwrap();
    let second = WriteLock::take_within(&folder.path(""), Duration::ZERO);
    assert_has(&second.err().unwrap().to_string(), &["another command"]);
}

#[test]
fn a_row_that_cannot_tell_which_text_or_speaker_it_is_for_is_not_shown() {
    let folder = game();
    let locale = folder.locale();
    let id = &locale
        .split("Turn left.\"\n    line_id: \"")
        .nth(1)
        .unwrap()[..9];
    folder.replace(SCRIPT, "left", "right");
    folder.replace(SCRIPT, "\"Wait", "tom \"Wait");
    folder.ok("sync");
    folder.write("../a.csv", format!("line_id,de\n{id},Links.\n"));
    folder.write("../b.csv", "en,de\nWait.,Warte.\nGo.,Los.\n");
    let shown = || ["Turn right.", "Wait.", "Go."].map(|base| folder.text("de", base, &[]));
    for (name, change) in [("../a.csv", "reworded"), ("../b.csv", "another speaker")] {
        assert_has(
            &folder.run(&["import", ".", name]).err,
            &[change, "--overwrite"],
        );
    }
    assert_eq!(shown(), ["Turn right.", "Wait.", "Los."]);
    folder.ok("import . ../b.csv --overwrite");
    assert_eq!(shown(), ["Turn right.", "Warte.", "Los."]);
}

#[test]
fn a_column_that_was_sorted_by_itself_is_refused() {
    let folder = game();
    folder.type_in("Go.", "fr", "Va.");
    folder.ok("export . ../fr.csv --lang fr");
    for (base, text) in [
        ("Turn left.", "Attends."),
        ("Wait.", "Va."),
        ("Go.", "À gauche."),
    ] {
        folder.type_in_sheet("../fr.csv", base, "fr", text);
    }
    let before = folder.locale();
    assert_has(
        &folder.fails("import . ../fr.csv"),
        &["3 fr translations have moved", "fr.csv:"],
    );
    assert_eq!(folder.locale(), before);
    folder.ok("import . ../fr.csv --overwrite");
    assert_eq!(folder.text("fr", "Wait.", &[]), "Va.");
}

#[test]
fn a_comment_on_a_cell_is_named_and_not_exported_over() {
    let (folder, mut workbook) = (game(), rust_xlsxwriter::Workbook::new());
    let sheet = workbook.add_worksheet();
    sheet
        .write_row_matrix(0, 0, [["en", "fr"], ["Wait.", "Attends."]])
        .unwrap();
    sheet
        .insert_note(1, 1, &rust_xlsxwriter::Note::new("Tu or vous?"))
        .unwrap();
    folder.write("../fr.xlsx", workbook.save_to_buffer().unwrap());
    assert_has(
        &folder.run(&["import", ".", "../fr.xlsx"]).err,
        &["Tu or vous?", "fr.xlsx:2"],
    );
    assert_has(&folder.fails("export . ../fr.xlsx --lang fr"), &["--force"]);
}

#[test]
fn a_draft_that_replaces_a_text_under_review_keeps_that_aside() {
    let folder = game();
    folder.replace(SCRIPT, "left", "right");
    folder.ok("sync");
    folder.ok("export . ../fr.csv --lang fr");
    folder.type_in_sheet("../fr.csv", "Turn right.", "fr", "Tourner droite.");
    folder.ok("import . ../fr.csv --draft");
    assert_has(&folder.read(ASIDE), &["À gauche."]);
}
