//! Tests of a language that is stored in a PO file instead of `locale.yaml`: moving it there,
//! editing and reloading the file, and what happens when the two files disagree.

use dragoman::internals::app::HostEvent;
use dragoman::internals::tools::correct;
use dragoman::internals::ui::{Correction, WriteOutcome};

use super::returns::{correction, save_in_game};
use crate::support::player::Player;
use crate::support::texts::{ASIDE, SCRIPT, saying};
use crate::support::{Folder, assert_has, finish};

/// The file that French is stored in.
const PO: &str = "locale/fr.po";

/// Returns a game whose French has been moved from `locale.yaml` to [`PO`]. It has a translation
/// under review, an `only` entry and an obsolete line.
fn game() -> Folder {
    let folder = Folder::saying(&["Hello.", "Turn left.", "Something else."], "[en, fr, de]");
    for (base, text) in [
        ("Hello.", "Bonjour."),
        ("Turn left.", "À gauche."),
        ("Something else.", "Autre chose."),
    ] {
        folder.type_in(base, "fr", text);
    }
    folder.write(
        "locale.yaml",
        folder.locale() + "\n  - en: \"Hall\"\n    only: hall\n    fr: Entrée\n",
    );
    folder.script(&saying(&["Hello.", "Turn right."]));
    folder.ok("sync");
    let before = folder.counts("fr");
    folder.replace("locale.yaml", "fr, ", "{ id: fr, file: locale/fr.po }, ");
    assert_eq!(
        folder.text("fr", "Hello.", &[]),
        "Bonjour.",
        "it plays before the move too"
    );
    assert_has(&folder.fails("sync --check"), &["4 moved to a PO file"]);
    folder.ok("sync");
    assert_eq!(folder.counts("fr"), before);
    folder
}

#[test]
#[ignore = "needs gettext"]
fn sync_moves_a_language_to_a_file_that_gettext_accepts_and_every_command_uses() {
    let folder = game();
    assert!(!folder.locale().contains("fr:"));
    assert_has(
        &folder.read(PO),
        &[
            "#, fuzzy\n#| msgid \"Turn left.\"\nmsgid \"Turn right.\"",
            "msgctxt \"|only:hall\"",
            "#~ msgstr \"Autre chose.\"",
        ],
    );
    for (program, words) in [
        ("msgfmt", "-c locale/fr.po -o ../fr.mo"),
        (
            "msgmerge",
            "-qU --backup=none locale/fr.po locale/template.pot",
        ),
    ] {
        let output = finish(folder.program(program).args(words.split(' ')));
        assert_eq!(output.status, 0, "{}", output.err);
    }
    folder.ok("sync --check");
    assert_has(
        &folder.ok("check"),
        &["locale/fr.po:", "take off its `fuzzy`"],
    );

    let locale = folder.locale();
    folder.ok("export . fr.csv --lang fr");
    assert_eq!(
        folder.type_in_sheet("fr.csv", "Turn right.", "fr", "À droite."),
        "À gauche."
    );
    folder.ok("import . fr.csv");
    save_in_game(&folder, "Hello.", "Bonjour.", "Salut.");
    assert_eq!(folder.locale(), locale);
    folder.ok("pack . ../game.dragoman");
    assert_eq!(
        ["Hello.", "Turn right."].map(|line| folder
            .run(&["text", "../game.dragoman", line, "--lang", "fr"])
            .out),
        ["Salut.\n", "À droite.\n"]
    );
    assert_has(
        &folder.fails("export . locale/fr.po --lang fr --force"),
        &["fr lives in this file"],
    );

    folder.script(&saying(&["Hello.", "Turn right.", "Something else."]));
    folder.ok("sync");
    assert_eq!(folder.text("fr", "Something else.", &[]), "Autre chose.");
}

#[test]
fn what_a_change_does_not_concern_stays_byte_for_byte() {
    for (mark, line_break) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let folder = game();
        folder.replace(
            PO,
            "msgid \"\"\nmsgstr \"\"\n",
            "# Our team.\nmsgid \"\"\nmsgstr \"\"\n\"X-Ours: 1\\n\"\n",
        );
        folder.replace(
            PO,
            "msgid \"Hello.\"\nmsgstr \"Bonjour.\"",
            "# Warm.\n#, max-length:20\nmsgid  \"\"\n\"Hel\"\n\"lo.\"\nmsgstr \"Bon\"\n\"jour.\"",
        );
        folder.replace(PO, "#, fuzzy\n", "# Which way?\n#, fuzzy, priority:5\n");
        let before = mark.to_owned() + &folder.read(PO).replace('\n', line_break);
        folder.write(PO, &before);
        folder.ok("sync");
        assert_eq!(folder.read(PO), before);
        save_in_game(&folder, "Turn right.", "À gauche.", "À droite.");
        let after = folder.read(PO);
        let (kept, changed): (Vec<&str>, Vec<&str>) = after
            .split_inclusive('\n')
            .partition(|line| before.contains(line));
        assert_eq!(
            changed.concat(),
            format!("#, priority:5{line_break}msgstr \"À droite.\"{line_break}")
        );
        assert_eq!(kept.len(), before.lines().count() - 3);
    }
}

#[test]
fn an_entry_whose_msgid_is_not_the_lines_text_is_never_shown() {
    let folder = game();
    let old = folder.read(PO);
    folder.replace(SCRIPT, "Hello.", "Hello!");
    folder.ok("sync");
    // As when somebody puts an older file back.
    folder.write(PO, &old);
    assert_eq!(
        (
            folder.text("fr", "Hello!", &[]).as_str(),
            folder.counts("fr")[2]
        ),
        ("Hello!", 2)
    );
    folder.fails("sync --check");
    folder.ok("sync");
    assert_has(
        &folder.read(PO),
        &["#, fuzzy\n#| msgid \"Hello.\"\nmsgid \"Hello!\"\nmsgstr \"Bonjour.\""],
    );
    folder.replace(SCRIPT, "Hello!", "Hello.");
    folder.ok("sync");
    assert_eq!(folder.text("fr", "Hello.", &[]), "Bonjour.");
}

#[test]
fn the_running_game_reloads_it_and_keeps_the_last_good_text() {
    let folder = game();
    let mut player = Player::new(&folder, "fr");
    let mut save = |old: &str, new: &str| {
        folder.replace(PO, old, new);
        player.host(0, &[HostEvent::FilesChanged]);
        (player.line(), player.problems())
    };
    assert_eq!(
        save("Bonjour.", "Salut."),
        ("Salut.".to_owned(), String::new())
    );
    let (line, problems) = save("msgstr \"Salut.\"", "<<<<<<< HEAD\nmsgstr \"Salut.\"");
    assert_eq!(line, "Salut.");
    assert_has(&problems, &["locale/fr.po:", "dragoman sync"]);
    assert_has(
        &Player::new(&folder, "de").problems(),
        &["locale/fr.po:", "dragoman sync"],
    );
    assert_has(
        &save("<<<<<<< HEAD\nmsgstr \"Salut.", "msgstr \"Salut {.").1,
        &["locale/fr.po:", "is not shown"],
    );
}

#[test]
fn a_large_file_reads_the_same_in_blocks_and_after_an_edit() {
    let entries = |gap: &str| -> String {
        let entry = |n: usize| {
            format!(
                "#, fuzzy\n{gap}msgid \"Hidden {n}\"\nmsgstr \"x\"\n\nmsgid \"Line {n}\"\nmsgstr \"Ligne {n} {}\"\n\n",
                "é".repeat(40)
            )
        };
        (0..5000).map(entry).collect()
    };
    for gap in ["", "#| msgid \"Old\"\n\n"] {
        let folder = Folder::game(
            &saying(&["Line 4999"]),
            "locales: [en, { id: fr, file: fr.po }]\n",
        );
        folder.write("fr.po", entries(gap));
        let mut player = Player::new(&folder, "fr");
        folder.replace("fr.po", "Ligne 4999 ", "Dernière ");
        player.host(0, &[HostEvent::FilesChanged]);
        assert!(player.line().starts_with("Dernière"));
        let catalog = &player.app.project().catalog;
        let french = catalog.languages().require("fr").unwrap();
        let has = |base: String| {
            catalog
                .translation(french, dragoman::locale::LineKey::new(&base, ""))
                .is_some()
        };
        assert!((0..5000).all(|n| has(format!("Line {n}")) && !has(format!("Hidden {n}"))));
    }
}

#[test]
fn nothing_beside_the_file_or_in_it_is_passed_over() {
    let folder = game();
    folder.write(PO, folder.read(PO) + "\nmsgctxt \"engine.quit\"\nmsgid \"Quit\"\nmsgstr \"Partir\"\n\n# Mine.\nmsgid \"Stray\"\nmsgstr \"Égaré\"\n");
    folder.write("locale/it.po", folder.read("locale/template.pot"));
    folder.type_in("Hello.", "fr", "Coucou.");
    assert_has(
        &folder.ok("check"),
        &[
            "locale/it.po",
            "file: \"locale/it.po\"",
            "has another text for this line",
        ],
    );
    assert_has(&folder.says("sync"), &["locale/it.po", "Kept aside"]);
    assert_eq!(folder.text("fr", "Hello.", &[]), "Coucou.");
    assert_has(&folder.read(ASIDE), &["Bonjour."]);
    assert_has(
        &folder.read(PO),
        &[
            "\nmsgstr \"Partir\"",
            "# Mine.\n#~ msgid \"Stray\"\n#~ msgstr \"Égaré\"",
        ],
    );
    assert_has(&folder.locale(), &["engine: \"quit\""]);
}

#[test]
fn a_file_that_cannot_be_a_languages_own_is_refused() {
    for (locales, why) in [
        ("[{ id: en, file: en.po }]", "base language"),
        ("[en, { id: fr, file: ../fr.po }]", "outside"),
        ("[en, { id: fr, file: /tmp/fr.po }]", "outside"),
        (
            "[en, { id: fr, file: locale.yaml }]",
            "not the name of a PO file",
        ),
        (
            "[en, { id: fr, file: a.po }, { id: de, file: ./A.po }]",
            "another language",
        ),
    ] {
        assert_has(
            &Folder::with_text(&format!("locales: {locales}\n")).fails("languages"),
            &["locale.yaml:1", why],
        );
    }
}

#[test]
fn what_a_file_has_that_players_do_not_get_is_named() {
    let folder = game();
    let (whole, said) = (folder.read(PO), || folder.run(&["sync"]).err);
    let plural = "msgid \"cat\"\nmsgid_plural \"cats\"\nmsgstr[0] \"chat\"\n";
    for (text, parts) in [
        (
            whole.replace("Language: fr", "Language: de"),
            ["says that it is de", "fr.po"],
        ),
        (format!("{whole}\n{plural}"), ["plural forms", "fr.po:"]),
        (
            format!("{whole}\nmsgid \"Helo.\"\nmsgstr \"Salut.\"\n"),
            ["no line is “Helo.”", "fr.po:"],
        ),
        (String::new(), ["has had translations", "fr.po"]),
    ] {
        folder.write(PO, text);
        assert_has(&said(), &parts);
    }
    folder.write(PO, whole);
    assert_eq!(said(), "");
    for (name, remedy) in [
        ("de", "for de to live there"),
        ("it", "description: \"Italiano\""),
    ] {
        folder.write(&format!("locale/{name}.po"), "");
        assert_has(&said(), &[remedy]);
    }
}

#[test]
fn a_translation_in_the_template_is_not_written_over() {
    let (folder, template) = (game(), "locale/template.pot");
    folder.type_in_po(template, "Hello.", "Hallo.");
    assert_has(&folder.fails("sync"), &["template.pot:", "--lang ID"]);
    folder.ok(&format!("import . {template} --lang de"));
    std::fs::remove_file(folder.path(template)).unwrap();
    folder.ok("sync");
    assert_eq!(folder.text("de", "Hello.", &[]), "Hallo.");
}

/// Returns a game in which "Wait." has two German texts: new work in the PO file, and in
/// `locale.yaml` the older text that the last sync saw. The line "Go." is untranslated.
fn game_with_a_translation_in_both_files() -> Folder {
    let folder = Folder::saying(&["Wait.", "Go."], "[en, { id: de, file: locale/de.po }]");
    folder.type_in_po("locale/de.po", "Wait.", "Warte.");
    folder.ok("sync");
    folder.type_in_po("locale/de.po", "Wait.", "Moment.");
    folder.type_in("Wait.", "de", "Warte.");
    folder
}

/// Asserts that players get the PO file's new text, and that the older one was kept aside.
#[track_caller]
fn assert_the_po_file_won(folder: &Folder) {
    assert_eq!(folder.text("de", "Wait.", &[]), "Moment.");
    assert!(!folder.locale().contains("Warte."));
    assert_has(&folder.read(ASIDE), &["Warte."]);
}

#[test]
fn new_work_in_a_po_file_wins_over_an_old_text_that_is_back_in_locale_yaml() {
    let folder = game_with_a_translation_in_both_files();
    folder.ok("sync");
    assert_the_po_file_won(&folder);
}

#[test]
fn new_work_in_a_po_file_wins_when_an_import_moves_the_old_text() {
    let folder = game_with_a_translation_in_both_files();
    folder.write("de.csv", "en,de\nGo.,Geh.\n");
    folder.ok("import . de.csv");
    assert_eq!(folder.text("de", "Go.", &[]), "Geh.");
    assert_the_po_file_won(&folder);
}

#[test]
fn new_work_in_a_po_file_wins_after_an_import_that_only_keeps_a_text_aside() {
    let folder = game_with_a_translation_in_both_files();
    folder.write("de.csv", "en,de\nWait.,Halt.\n");
    assert_has(&folder.ok("import . de.csv --draft"), &["1 kept aside"]);
    folder.ok("sync");
    assert_the_po_file_won(&folder);
}

#[test]
fn new_work_in_a_po_file_wins_after_an_export() {
    let folder = game_with_a_translation_in_both_files();
    folder.ok("export . de.csv --lang de");
    assert_has(&folder.read("de.csv"), &["Moment."]);
    folder.ok("sync");
    assert_the_po_file_won(&folder);
}

#[test]
fn new_work_in_a_po_file_wins_when_a_save_in_the_game_syncs_a_new_line() {
    let folder = game_with_a_translation_in_both_files();
    folder.script(&saying(&["Wait.", "Go.", "Thanks a lot."]));
    let correction = Correction {
        language: "de".parse().unwrap(),
        ..correction("Thanks a lot.", "", "Danke.")
    };
    let receipt = correct::store(&folder.project(), &correction);
    assert_eq!(receipt.unwrap(), WriteOutcome::Stored);
    assert_eq!(folder.text("de", "Thanks a lot.", &[]), "Danke.");
    assert_the_po_file_won(&folder);
}

#[test]
fn an_import_names_the_text_that_the_move_to_a_po_file_keeps_aside() {
    // The second file changes no translation.
    for sheet in ["en,de\nGo.,Geh.\n", "en,de\nWait.,Moment.\n"] {
        let folder = game_with_a_translation_in_both_files();
        folder.write("de.csv", sheet);
        let named = "“Warte.” is kept aside";
        assert_has(&folder.says("import . de.csv --dry-run"), &[named]);
        assert!(folder.locale().contains("Warte."));
        assert_has(
            &folder.says("import . de.csv"),
            &[named, "aside.yaml now also has 1 text"],
        );
        assert_the_po_file_won(&folder);
    }
}

#[test]
fn a_po_file_that_is_older_than_the_first_sync_keeps_its_translations() {
    let folder = Folder::game(
        &crate::support::hall(&["\"Hi.\"", "\"Bye.\""]),
        "locales: [en, { id: fr, file: locale/fr.po }]\n",
    );
    folder.write(
        PO,
        "msgid \"Hi.\"\nmsgstr \"Salut.\"\n\n#, fuzzy\nmsgid \"Bye.\"\nmsgstr \"Adieu.\"\n",
    );
    folder.ok("sync");
    assert_eq!(
        ["Hi.", "Bye."].map(|line| folder.text("fr", line, &[])),
        ["Salut.", "Bye."]
    );
    assert_has(&folder.read(PO), &["msgstr \"Adieu.\""]);
    folder.ok("sync --check");
}
