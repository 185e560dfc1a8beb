//! `dragoman export` and `dragoman import`.

use crate::support::{Folder, assert_has, hall};

pub const FILES: [&str; 5] = ["fr.po", "fr.xlf", "fr.csv", "fr.tsv", "fr.xlsx"];
/// The formats that a test can edit as text.
const TEXT_FILES: [&str; 4] = ["fr.po", "fr.xlf", "fr.csv", "fr.tsv"];

fn game() -> Folder {
    let text = "locales: [en, fr]\nlines:\n- en: Turn left.\n  fr: Tourne à gauche.\n- en: Wait.\n  fr: Attends.\n";
    let folder = Folder::game(&hall(&["\"Turn left.\"", "\"Wait.\"", "\"All\""]), text);
    folder.ok("sync");
    folder
}

fn exported(file: &str) -> Folder {
    let folder = game();
    folder.ok(&format!("export . {file}"));
    folder
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let import = |name: &str, bytes: &[u8]| {
        let folder = game();
        folder.write(name, bytes);
        folder.ok(&format!("import . {name}"));
        folder.locale()
    };
    let clean = "en,fr\nAll,\"Tout, \"\"vraiment\"\"\ntout\"\nHall,Entrée\n";
    let expected = import("in.csv", clean.as_bytes());
    assert_has(
        &expected,
        &[r#"fr: "Tout, \"vraiment\"\ntout""#, "fr: \"Entrée\""],
    );
    let cell = "\"Tout, \"\"vraiment\"\"\r\ntout\"";
    let forms = [
        format!(
            "\u{feff}Our game, in French;;\r\n;;\r\nFR;Notes; EN \r\n\r\n{cell};x;All\r\n;;\r\nEntrée;;Hall"
        ),
        format!("sep=;\nNo;English;French (fr)\n1;All;{cell}\n2;Hall ;Entrée\n"),
        format!("en, fr\nAll, {cell}\nHall,  Entrée\n"),
        format!("ID,EN,FR,DESC\n7,All,{cell},\n8,Hall,Entrée,a room\n"),
        format!("keys\ten\tfr-FR\nALL\tAll\t{cell}\nkeys\ten\tfr-FR\nHALL\tHall\tEntrée\t\n"),
    ];
    for form in &forms {
        assert_eq!(import("in.CSV", form.as_bytes()), expected, "{form}");
    }
    assert_eq!(
        import(
            "fr.txt",
            &format!("\u{feff}Source\tTranslation\nAll\t{cell}\nHall\tEntrée")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<u8>>()
        ),
        expected
    );
    assert_has(
        &import("in.tsv", b"en\tfr\nAll\t\"Tout\", dit-il\n"),
        &[r#"fr: "\"Tout\", dit-il""#],
    );
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line_and_nothing_is_taken() {
    let po = |charset: &str, rest: &[u8]| {
        [format!("msgid \"\"\nmsgstr \"Language: fr\\nContent-Type: text/plain; charset={charset}\\n\"\nmsgid \"All\"\nmsgstr \"Tout\"\n").as_bytes(), rest].concat()
    };
    let cases: [(&str, Vec<u8>, &[&str]); 11] = [
        (
            "in.csv",
            b"en,fr\nAll,Tout\nHall,Entr\xe9e\n".into(),
            &["in.csv:3", "CSV UTF-8"],
        ),
        (
            "in.csv",
            b"en,fr\nAll,Tout\nHall,\"Salle\nWait.,Attendez.\n".into(),
            &["in.csv:3", "quotes"],
        ),
        (
            "in.csv",
            b"en,fr\nAll,Tout\nHall,Salle, grande\n".into(),
            &["in.csv:3", "more cells"],
        ),
        ("in.csv", b"All,Tout\n".into(), &["no header"]),
        (
            "in.csv",
            b"en,fr,French\nAll,Tout,Tous\n".into(),
            &["same language"],
        ),
        (
            "in.po",
            po("UTF-8", b"msgid \"Hall\"\nmsgstr \"Entr\xe9e\"\n"),
            &["in.po:6", "iconv"],
        ),
        ("in.po", po("CP850", b""), &["in.po:2", "msgconv"]),
        (
            "in.po",
            po("UTF-8", b"msgid \"Hall\"\nmsgstr \"Sal"),
            &["in.po:6"],
        ),
        (
            "in.xlf",
            b"<xliff version=\"1.2\">\n<file>\n</xliff>".into(),
            &["in.xlf:3"],
        ),
        ("in.xlf", "<a>".repeat(100_000).into(), &["nested"]),
        ("in.xlsx", b"en,fr\n".into(), &["save it again"]),
    ];
    let folder = game();
    let before = folder.locale();
    for (name, bytes, parts) in cases {
        folder.write(name, bytes);
        assert_has(&folder.fails(&format!("import . {name}")), parts);
        assert_eq!(folder.locale(), before);
    }
    folder.write(
        "in.po",
        po("ISO-8859-1", b"msgid \"Hall\"\nmsgstr \"Entr\xe9e\"\n"),
    );
    folder.ok("import . in.po");
    assert_eq!(folder.text("fr", "Hall", &[]), "Entrée");
}

#[test]
fn a_po_file_from_elsewhere_is_read_and_fuzzy_becomes_review() {
    let folder = game();
    let po = "msgid \"\"\nmsgstr \"Language: German\\n\"\n\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n\n#, c-format, fuzzy\n#| msgid \"Stay.\"\nmsgid \"Wait.\"\nmsgstr \"Bleib.\"\n\nmsgid \"\"\n\"A\" \n\"ll\"\nmsgstr \"Alles\"";
    folder.write("in.po", po);
    assert_has(
        &folder.ok("import . in.po"),
        &["de (a new language): 1 new, 1 under review."],
    );
    assert_eq!(
        [
            folder.text("de", "All", &[]),
            folder.text("de", "Wait.", &[])
        ],
        ["Alles", "Wait."]
    );
    assert_has(
        &folder.locale(),
        &[
            "locales: [en, fr, { id: \"de\", description: \"Deutsch\" }]",
            "review: { was: \"Stay.\", de: ",
        ],
    );
    assert_has(
        &folder.fails("import . in.po --lang fr"),
        &["says that it is in de"],
    );
}

#[test]
fn the_spanish_for_all_can_be_imported_and_shown() {
    let folder = game();
    folder.write("in.csv", "EN,ES\nAll,TODO\n");
    folder.ok("import . in.csv");
    folder.ok("sync");
    assert_eq!(
        [
            folder.text("es", "All", &[]),
            folder.text("es", "Wait.", &[])
        ],
        ["TODO", "Wait."]
    );
    assert_has(&folder.locale(), &["  es: \"TODO\"", "  es: TODO"]);
}

#[test]
fn an_empty_cell_erases_nothing_and_a_dry_run_writes_nothing() {
    let folder = game();
    let before = folder.locale();
    folder.write(
        "in.csv",
        "en,fr,pl\nWait.,,\nAll,Tout,\nNowhere,Nulle part,\n",
    );
    let output = folder.run(&["import", ".", "in.csv", "--dry-run"]);
    assert_has(
        &(output.out + &output.err),
        &[
            "fr  new       “All” → “Tout”",
            "no line matches “Nowhere”",
            "in.csv:4",
            "1 not matched",
        ],
    );
    assert_eq!(folder.locale(), before);
    folder.ok("import . in.csv");
    assert_eq!(
        ["Wait.", "All", "Nowhere"].map(|line| folder.text("fr", line, &[])),
        ["Attends.", "Tout", "Nowhere"]
    );
    assert!(!folder.locale().contains("pl"));

    // What `--add` keeps waits in `obsolete` until a script has it.
    folder.ok("import . in.csv --add");
    folder.ok("sync");
    folder.script(&hall(&["\"Nowhere\""]));
    folder.ok("sync");
    assert_eq!(folder.text("fr", "Nowhere", &[]), "Nulle part");
}

#[test]
fn work_on_an_older_base_text_comes_in_under_review() {
    for file in TEXT_FILES {
        let folder = exported(file);
        folder.replace(file, "Tourne à gauche.", "Prends à gauche.");
        folder.replace("data/scripts/main.story", "left", "right");
        folder.ok("sync");
        assert_has(&folder.ok(&format!("import . {file}")), &["1 under review"]);
        assert_has(
            &folder.locale_without_revisions(),
            &["fr: \"Prends à gauche.\"\n  review: { was: \"Turn left.\""],
        );
        assert_eq!(folder.text("fr", "Turn right.", &[]), "Turn right.");
    }
}

#[test]
fn when_both_sides_have_changed_neither_is_lost() {
    for file in TEXT_FILES {
        let folder = exported(file);
        folder.replace("locale.yaml", "Attends.", "Patiente.");
        folder.replace("locale.yaml", "Tourne à gauche.", "À gauche.");
        folder.replace(file, "Attends.", "Minute.");
        assert_has(
            &folder.fails(&format!("import . {file}")),
            &[
                "the game has “Patiente.”, and this file has “Minute.”",
                "1 left as the game has them",
            ],
        );
        assert_has(
            &folder.fails(&format!("export . {file}")),
            &["translations that are not in the game"],
        );
        assert_eq!(
            ["Wait.", "Turn left."].map(|line| folder.text("fr", line, &[])),
            ["Patiente.", "À gauche."]
        );
        folder.ok(&format!("import . {file} --overwrite"));
        assert_eq!(
            ["Wait.", "Turn left."].map(|line| folder.text("fr", line, &[])),
            ["Minute.", "À gauche."]
        );
        folder.ok(&format!("export . {file}"));
    }
}

#[test]
fn a_translator_may_correct_the_same_cell_and_import_again() {
    let folder = exported("fr.csv");
    for (old, new) in [("Attends.", "Minute."), ("Minute.", "Un instant.")] {
        folder.replace("fr.csv", old, new);
        folder.ok("import . fr.csv");
        assert_eq!(folder.text("fr", "Wait.", &[]), new);
    }
    // That is the file as it was exported, which may as well be one that has come back late.
    folder.replace("fr.csv", "Un instant.", "Attends.");
    assert_has(
        &folder.ok("import . fr.csv"),
        &["older     “Wait.” → “Attends.”"],
    );
    assert_eq!(folder.text("fr", "Wait.", &[]), "Un instant.");
    folder.ok("import . fr.csv --overwrite");
    assert_eq!(folder.text("fr", "Wait.", &[]), "Attends.");
}

#[test]
fn a_translation_under_review_is_accepted_or_corrected_in_each_format() {
    let acceptances = [
        ("#, fuzzy\n", ""),
        ("needs-adaptation", "translated"),
        ("\"review\n", "\"OK\n"),
        ("\"review\n", "\"ok\n"),
    ];
    for (file, (old, new)) in TEXT_FILES.into_iter().zip(acceptances) {
        for corrects in [false, true] {
            let folder = game();
            folder.replace("data/scripts/main.story", "Wait.", "Wait!");
            folder.ok("sync");
            assert_has(&folder.ok(&format!("export . {file} --todo")), &["5 lines"]);
            assert!(
                folder.read(file).contains("Wait.") && !folder.read(file).contains("Turn left.")
            );
            folder.ok(&format!("import . {file}"));
            assert_eq!(folder.text("fr", "Wait!", &[]), "Wait!");
            if !corrects || file == "fr.po" {
                folder.replace(file, old, new);
            }
            folder.replace(
                file,
                "Attends.",
                if corrects { "Attends !" } else { "Attends." },
            );
            folder.ok(&format!("import . {file}"));
            assert_eq!(
                folder.text("fr", "Wait!", &[]),
                if corrects { "Attends !" } else { "Attends." },
                "{file}"
            );
        }
    }
}

#[test]
fn lines_that_were_never_synced_are_exported_and_come_back() {
    let folder = Folder::game(&hall(&["\"Hi.\""]), "locales: [en]\n");
    folder.ok("export . de.po --lang de");
    folder.replace(
        "de.po",
        "\"Hi.\"\nmsgstr \"\"",
        "\"Hi.\"\nmsgstr \"Hallo.\"",
    );
    folder.ok("import . de.po");
    assert_eq!(folder.text("de", "Hi.", &[]), "Hallo.");
}

#[test]
fn a_rare_or_made_up_language_comes_back_and_work_is_never_exported_over() {
    for (language, file) in [("fil", "a.csv"), ("en-x-pirate", "a.csv"), ("fil", "a.po")] {
        let folder = game();
        folder.ok(&format!("export . {file} --lang {language}"));
        let empty = if file == "a.po" {
            "\"Wait.\"\nmsgstr \"\""
        } else {
            "\"Wait.\",\"\""
        };
        folder.replace(file, empty, &empty.replace("\"\"", "\"Avast.\""));
        folder.fails(&format!("export . {file} --lang {language}"));
        folder.ok(&format!("import . {file}"));
        assert_eq!(folder.text(language, "Wait.", &[]), "Avast.");
    }
    let folder = exported("fr.csv");
    folder.replace("fr.csv", "en,fr,", "en,Traduction,");
    assert_has(
        &folder.fails("import . fr.csv"),
        &["`Traduction` is not read"],
    );
    folder.fails("export . fr.csv");
    assert_has(
        &folder.fails("export . x.csv --lang jp"),
        &["not a language id"],
    );
}

#[test]
fn a_copied_row_with_an_only_leaves_the_shared_translation() {
    let folder = exported("fr.csv");
    let row = folder
        .read("fr.csv")
        .lines()
        .find(|row| row.contains("Attends."))
        .unwrap()
        .replace("Attends.\",\"\",\"\"", "Minute.\",\"\",\"ada\"");
    folder.write("fr.csv", folder.read("fr.csv") + &row);
    folder.ok("import . fr.csv");
    assert_eq!(
        [
            folder.text("fr", "Wait.", &[]),
            folder.text("fr", "Wait.", &["--only", "ada"])
        ],
        ["Attends.", "Minute."]
    );
}

#[test]
fn headings_may_be_written_as_words() {
    let folder = Folder::with_text("locales: [en_US, pt_BR]\nlines:\n- en_US: Hello.\n");
    folder.write("a.csv", "Line Id,En Us,Pt Br,To Do\n,Hello.,Olá.,later\n");
    folder.ok("import . a.csv");
    assert_eq!(folder.text("pt_BR", "Hello.", &[]), "Olá.");
    assert!(!folder.locale().contains("later"));
}

#[test]
fn an_added_row_may_be_there_twice_under_any_id() {
    let folder = Folder::with_text("locales: [en, fr]\n");
    folder.write(
        "a.csv",
        "key,en,fr\nmenu/a,Open,Ouvrir\nsign/b,Open,Ouvert\nsign/b,Open,Ouvert\n",
    );
    folder.ok("import . a.csv --add");
    assert_eq!(folder.text("fr", "Open", &[]), "Ouvrir");
    assert_eq!(
        folder.text("fr", "Open", &["--context", "sign/b"]),
        "Ouvert"
    );
}
