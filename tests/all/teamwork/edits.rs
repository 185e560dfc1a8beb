//! What an author's edits do to translations, and what people type into `locale.yaml`.

use super::returns::save_in_game;
use crate::support::texts::SCRIPT;
use crate::support::{Folder, assert_has};

const READY: &str = "I am ready.";

fn ready() -> Folder {
    let folder = Folder::saying(&[READY, "Right."], "[en, fr, es, { id: pl, file: pl.po }]");
    folder.type_in(READY, "fr", "Je suis prête.");
    folder.type_in(
        READY,
        "es",
        "Estoy {speaker_gender, select, female {lista} other {listo}}.",
    );
    folder.type_in_po("pl.po", READY, "Gotowa.");
    folder.type_in("Right.", "fr", "D'accord.");
    folder.ok("sync");
    folder
}

#[test]
fn accept_takes_only_this_runs_edits_and_a_line_can_be_named() {
    let folder = Folder::saying(&["It is now safe.", "The watr is cold."], "[en, fr]");
    folder.type_in("It is now safe.", "fr", "Sans danger.");
    folder.type_in("The watr is cold.", "fr", "Froide.");
    folder.replace(SCRIPT, "now", "not");
    let printed = folder.ok("sync");
    folder.replace(SCRIPT, "watr", "water");
    folder.ok("sync --accept");
    assert_has(&folder.ok("sync --accept"), &["nothing to accept"]);
    let read =
        || ["It is not safe.", "The water is cold."].map(|line| folder.text("fr", line, &[]));
    assert_eq!(read(), ["It is not safe.", "Froide."]);
    assert_has(
        &folder.fails("sync --accept-line nothing"),
        &["no line has the id"],
    );
    folder.ok(printed
        .split("`dragoman ")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap());
    assert_eq!(read(), ["Sans danger.", "Froide."]);
}

#[test]
fn a_line_that_goes_to_a_speaker_of_another_gender_comes_under_review() {
    let recasts = [
        (SCRIPT, "\"I am", "tom \"I am"),
        (
            SCRIPT,
            "\"Right.\"",
            "\"Right.\"\n        tom \"I am ready.\"",
        ),
        ("data/scripts/cast.story", "female", "male"),
    ];
    for (file, old, new) in recasts {
        let folder = ready();
        folder.ok("export . ../fr.csv --lang fr");
        folder.replace(file, old, new);
        let read = |language: &str| folder.text(language, READY, &["--only", "tom"]);
        if file == SCRIPT {
            assert_eq!(
                [read("fr"), read("pl")],
                [READY, READY],
                "even before a sync"
            );
        }
        assert_has(
            &folder.fails("pack . ../a.dragoman"),
            &["translated for another speaker"],
        );
        assert_has(&folder.ok("sync"), &["recast    “I am ready.”"]);
        assert_eq!(
            [read("fr"), read("pl"), read("es")],
            [READY, READY, "Estoy listo."]
        );

        // A file from before was made for her too.
        folder.type_in_sheet("../fr.csv", READY, "fr", "Me voilà prête.");
        folder.ok("import . ../fr.csv");
        assert_eq!(read("fr"), READY);
        save_in_game(&folder, READY, "Me voilà prête.", "Paré.");
        folder.ok("sync --check");
        assert_eq!(read("fr"), "Paré.");
    }
}

#[test]
fn renaming_a_speaker_or_changing_to_one_of_the_same_gender_needs_no_review() {
    let folder = ready();
    folder.replace("data/scripts/cast.story", "\"Ada\"", "\"Adeline\"");
    folder.ok("sync");
    folder.write(
        "data/scripts/eve.story",
        "character eve \"Eve\":\n    gender female\n",
    );
    folder.replace(SCRIPT, "\"I am", "eve \"I am");
    folder.ok("sync");
    assert_eq!(folder.text("fr", READY, &[]), "Je suis prête.");
}

#[test]
fn a_second_use_with_another_note_is_listed_for_translators_to_confirm() {
    let folder = ready();
    folder.script(&(folder.read(SCRIPT) + "    object sign \"sign\":\n        on look:\n            #. The direction.\n            \"Right.\"\n"));
    assert_has(&folder.ok("sync"), &["reused    “Right.”", "@context"]);
    assert_eq!(
        (
            folder.text("fr", "Right.", &[]).as_str(),
            folder.counts("fr")
        ),
        ("D'accord.", [1, 1, 0])
    );
    folder.ok("export . fr.csv --lang fr --todo");
    assert_eq!(
        folder.type_in_sheet("fr.csv", "Right.", "status", "ok"),
        "draft"
    );
    folder.ok("import . fr.csv");
    folder.ok("sync");
    assert_eq!(folder.counts("fr"), [2, 0, 0]);
}

#[test]
fn comments_outlast_every_edit() {
    let lines = "- en: \"Helo.\"  # A greeting.\n  fr: \"Salut\"  # ask Marie\n- en: 'Wait.' # é\n  fr: >  # Too curt?\n    Attends.\n  \
        review: { was: Stay., fr: \"00000000\" }  # Since May.\n- { en: \"Go.\", fr: \"Va.\" }  # Short.\n";
    let folder = Folder::game(
        &crate::support::texts::saying(&["Hello.", "Wait.", "Go."]),
        &format!("locales: [en, fr]\nlines:\n{lines}"),
    );
    folder.ok("sync");
    folder.write(
        "in.csv",
        "en,fr\nHello.,Bonjour\nWait.,Minute.\nGo.,File.\n",
    );
    folder.ok("import . in.csv");
    save_in_game(&folder, "Hello.", "Bonjour", "Coucou");
    assert_has(
        &folder.locale(),
        &[
            "\"Hello.\"  # A greeting.\n",
            "fr: \"Coucou\"  # ask Marie",
            "'Wait.' # é\n",
            "fr: \"Minute.\"  # Too curt?\n",
            "# Since May.",
            "}  # Short.",
        ],
    );
    folder.replace("locale.yaml", "[en, fr]", "[en, { id: fr, file: fr.po }]");
    folder.ok("sync");
    assert_has(&folder.locale(), &["# ask Marie", "# Too curt?"]);
}

#[test]
fn a_slip_in_typing_is_read_as_it_was_meant_or_hidden_and_check_names_it() {
    let cases = [
        ("fr", "Hello.", "“Salut.”", "Salut.", true),
        ("fr", "Hello.", "« Salut. »", "Salut.", true),
        ("de", "Hello.", "„Hallo.“", "Hallo.", true),
        ("fr", "Hello.", "todo", "Hello.", true),
        ("es", "Hello.", "todo", "Hello.", true),
        ("fr", "Hello.", "TODO \"Salut.\"", "Salut.", true),
        ("fr", "Hello.", "TODO ask Marie", "Hello.", true),
        ("fr", "Hello.", "\" \"", "Hello.", true),
        ("fr", "“Hello.”", "“Salut.”", "“Salut.”", false),
        ("fr", "Hello.", "\"“Salut.”\"", "“Salut.”", false),
        ("fr", "Hello.", "“Oui” ou “non”", "“Oui” ou “non”", false),
        ("es", "All", "Todo", "Todo", false),
        ("es", "Everyone!", "TODO EL MUNDO", "TODO EL MUNDO", false),
    ];
    for (language, base, typed, read, is_named) in cases {
        let text =
            format!("locales: [en, {language}]\nlines:\n- en: \"{base}\"\n  {language}: {typed}\n");
        let folder = Folder::game(&crate::support::texts::saying(&[base]), &text);
        assert_eq!(folder.text(language, base, &[]), read, "{typed}");
        assert_eq!(
            folder.ok("check").contains("typing-slip"),
            is_named,
            "{typed}"
        );
    }
}

#[test]
fn a_pasted_control_character_does_not_keep_the_file_from_opening() {
    for pasted in ['\u{b}', '\u{92}', '\u{ffff}'] {
        let folder = ready();
        let text = format!("D{pasted}accord.");
        folder.replace("locale.yaml", "D'accord.", &text);
        folder.replace(SCRIPT, READY, "I am quite ready.");
        folder.ok("sync");
        assert_eq!(folder.text("fr", "Right.", &[]), text);
    }
}
