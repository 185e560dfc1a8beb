//! `dragoman sync`.

use dragoman::internals::tools::edit::{Attribute, CatalogEditor, PoScope, StoredText, WriteLock};
use dragoman::internals::tools::history::History;

use crate::support::texts::saying;
use crate::support::{Folder, assert_has, hall};

/// A synced game that says `lines`, each translated into French as itself in capitals.
fn translated(lines: &[&str]) -> Folder {
    let entries: String = lines
        .iter()
        .map(|line| format!("  - en: \"{line}\"\n    fr: \"{}\"\n", line.to_uppercase()))
        .collect();
    let folder = Folder::game(
        &saying(lines),
        &format!("locales: [en, fr]\nlines:\n{entries}"),
    );
    folder.ok("sync");
    folder
}

#[test]
fn new_lines_come_in_script_order_with_ids_places_and_notes() {
    let script = format!(
        "item key \"key\"\n{}    label sign \"Exit\"\n",
        hall(&[
            "#. She is cross.",
            "\"Right.\" @direction",
            "dialog:",
            "    \"Bye.\" once"
        ])
    );
    let folder = Folder::game(
        &script,
        "locales:\n  - en\n  - fr\n  - { id: fr_CA, partial: true }\nlines: [] # none yet\n",
    );
    assert_has(&folder.fails("sync --check"), &["7 new"]);
    folder.ok("sync");
    let text = folder.locale();
    let bases: Vec<&str> = text
        .lines()
        .filter_map(|line| line.strip_prefix("  - en: "))
        .collect();
    assert_eq!(
        bases.join(" "),
        r#""Test" "Ada" "key" "Hall" "Right." "Bye." "Exit""#
    );
    assert_has(
        &text,
        &[
            "lines: # none yet\n",
            "    context: \"direction\"\n    line_id: \"",
            "\"\n    where: \"hall, Ada\"\n    note: \"She is cross.\"\n    fr: TODO\n\n",
        ],
    );
    assert_eq!(
        (
            folder.ok("sync --check"),
            folder.ok("sync"),
            folder.locale()
        ),
        (
            "locale.yaml is up to date.\n".into(),
            "locale.yaml is up to date.\n".into(),
            text
        )
    );
}

#[test]
fn two_branches_give_different_lines_different_ids_and_the_same_line_the_same() {
    let id = |line: &str| {
        translated(&[line])
            .locale()
            .split(line)
            .nth(1)
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert!(
        id("Mine.").contains("line_id")
            && id("Mine.") != id("Yours.")
            && id("Ours.") == id("Ours.")
    );
}

#[test]
fn a_corrected_line_keeps_its_id_place_and_translations_under_review() {
    let folder = translated(&["One.", "Helo there.", "Three."]);
    let before = folder.locale_without_revisions();
    folder.script(&saying(&["One.", "Hello there.", "Three."]));
    assert_has(&folder.ok("sync"), &["1 edited"]);
    let id = folder
        .project()
        .catalog
        .lines()
        .nth(4)
        .unwrap()
        .line_id()
        .to_owned();
    // The hash is spelt out, since files that are out there hold ones made the same way.
    let mark = "    fr: \"HELO THERE.\"\n    review: { was: \"Helo there.\", fr: \"0b1a825d\" }\n";
    assert_eq!(
        folder.locale_without_revisions(),
        before
            .replace("Helo there", "Hello there")
            .replace("    fr: \"HELO THERE.\"\n", mark)
    );
    assert_eq!(folder.text("fr", "Hello there.", &[]), "Hello there.");
    folder.ok(&format!("sync --accept-line {id}"));
    assert_eq!(
        folder.locale_without_revisions(),
        before.replace("Helo there", "Hello there")
    );
}

#[test]
fn players_never_read_the_translation_of_another_meaning() {
    let folder = translated(&["Turn left."]);
    let before = folder.locale_without_revisions();
    folder.script(&saying(&["Turn right."]));
    assert_eq!(folder.text("fr", "Turn right.", &[]), "Turn right.");
    folder.ok("sync");
    folder.ok("sync --accept");
    assert_eq!(folder.text("fr", "Turn right.", &[]), "Turn right.");
    folder.script(&saying(&["Turn left."]));
    folder.ok("sync");
    assert_eq!(
        folder.locale_without_revisions(),
        before,
        "the review ends when the text goes back"
    );

    folder.script(&saying(&["Turn right."]));
    folder.ok("sync");
    folder.replace("locale.yaml", "TURN LEFT.", "À droite.");
    assert_eq!(folder.text("fr", "Turn right.", &[]), "À droite.");
    folder.script(&saying(&["Turn left."]));
    folder.ok("sync");
    assert_eq!(folder.text("fr", "Turn left.", &[]), "Turn left.");
}

#[test]
fn accept_keeps_the_translations_of_this_runs_edits() {
    let folder = translated(&["I beleive teh door is lokced."]);
    folder.script(&saying(&["I believe the door is locked."]));
    folder.ok("sync --accept");
    assert_eq!(
        folder.text("fr", "I believe the door is locked.", &[]),
        "I BELEIVE TEH DOOR IS LOKCED."
    );
}

#[test]
fn a_deleted_line_comes_back_with_its_translations_id_and_comment() {
    let folder = translated(&["One.", "Something quite different.", "Three."]);
    folder.replace(
        "locale.yaml",
        "  - en: \"Something",
        "  # A pun.\n  - en: \"Something",
    );
    let before = folder.locale();
    folder.script(&saying(&["One.", "Why?", "Three."]));
    assert_has(&folder.ok("sync"), &["1 new, 1 obsolete"]);
    assert_has(
        folder.locale().split("obsolete:").nth(1).unwrap(),
        &["# A pun.", "SOMETHING QUITE DIFFERENT."],
    );
    folder.script(&saying(&["One.", "Something quite different.", "Three."]));
    assert_has(&folder.ok("sync"), &["1 restored"]);
    assert!(folder.locale().starts_with(&before));
}

#[test]
fn moving_and_renaming_lose_nothing() {
    let script = "character tom \"Tom\"\nroom hall \"Hall\":\n    object door \"door\":\n        on look:\n            \"Shut.\"\n    object box \"box\":\n        on look:\n            \"Shut.\"\n            tom \"Shut.\"\n            \"It is a box full of old papers.\"\n";
    let text = "locales: [en, fr]\nlines:\n- { en: Shut., fr: Fermé. }\n- { en: Shut., only: hall/door, fr: Fermée. }\n- { en: Shut., only: tom, fr: Clos. }\n- { en: It is a box full of old papers., fr: Des papiers. }\n";
    let folder = Folder::game(script, text);
    folder.ok("sync");
    std::fs::remove_file(folder.path("data/scripts/main.story")).unwrap();
    let renamed = script
        .replace("object door", "object gate")
        .replace("tom ", "tim ")
        .replace("            \"It is a box full of old papers.\"\n", "");
    folder.write(
        "data/scripts/a/other.story",
        hall(&["\"It is a box full of olde papers.\""]).replace("hall", "attic") + &renamed,
    );
    assert!(!folder.ok("sync --accept").contains("obsolete"));
    folder.write("steps", "look gate\nlook box\n");
    assert_eq!(
        folder.ok("replay . steps --lang fr"),
        "> look gate\nada: Fermée.\n> look box\nada: Fermé.\ntim: Clos.\n"
    );
    assert_eq!(
        folder.text("fr", "It is a box full of olde papers.", &[]),
        "Des papiers."
    );

    folder.replace("data/scripts/a/other.story", "Shut.", "Shut!");
    folder.ok("sync --accept");
    assert_has(
        &folder.ok("replay . steps --lang fr"),
        &["Fermée.", "Fermé.", "Clos."],
    );
}

#[test]
fn what_a_change_does_not_concern_stays_byte_for_byte() {
    let text = "\u{feff}# Ours.\r\nstudio: { name: x }\r\nlocales:\r\n- en\r\n- fr\r\nlines:\r\n-   en: 'Hall'   # kept\r\n    mine: [1, 2]\r\n    FR: >-\r\n        Grande\r\n        salle\r\n# About Ada.\r\n- {en: Ada, fr: }\r\n-\r\n  en: Test\r\n  fr:\r\nlast: word";
    let folder = Folder::game(&saying(&["Hi."]), text);
    folder.ok("sync");
    let synced = folder.locale();
    let mut rest = synced.chars();
    assert!(
        text.chars().all(|letter| rest.any(|other| other == letter)),
        "sync only added: {synced}"
    );
    assert_eq!(
        (synced.matches('\n').count(), folder.text("fr", "Hall", &[])),
        (synced.matches("\r\n").count(), "Grande salle".to_owned())
    );

    folder.write("in.csv", "en,fr\nHall,Salle\nAda,Adèle\nTest,Essai\n");
    folder.ok("import . in.csv");
    let expected = synced
        .replace(">-\r\n        Grande\r\n        salle", "\"Salle\"")
        .replace("fr: }", "fr: \"Adèle\" }")
        .replace("  fr:\r\n", "  fr: \"Essai\"\r\n");
    assert_eq!(folder.locale(), expected);
}

#[test]
fn it_writes_nothing_if_the_scripts_are_broken_or_the_file_has_changed_meanwhile() {
    let folder = translated(&["One."]);
    let before = folder.locale();
    folder.script(&hall(&["\"Two.\"", "go nowhere"]));
    assert_has(&folder.fails("sync"), &["main.story:4"]);
    assert_eq!(folder.locale(), before);

    let lock = WriteLock::take(&folder.path("")).unwrap();
    let stored = StoredText::open(&lock, &folder.assets()).unwrap();
    let mut editor = CatalogEditor::new(&stored.catalog);
    editor.set(
        &stored.catalog.lines().next().unwrap(),
        Attribute::Note,
        "New.",
    );
    let edited = editor.finish(PoScope::Changes).unwrap();
    folder.replace("locale.yaml", "ONE.", "UN..");
    assert_has(
        &stored
            .write(edited.as_ref(), &History::default())
            .unwrap_err()
            .to_string(),
        &["has just changed"],
    );
    assert_eq!(folder.locale(), before.replace("ONE.", "UN.."));
}

#[test]
fn the_engines_texts_are_added_for_a_language_that_it_lacks() {
    let folder = Folder::game(
        "room hall \"Hall\":\n    object box \"box\"\n",
        "locales: [en, fr, br]\n",
    );
    folder.ok("sync");
    assert_has(
        &folder.locale(),
        &[
            "- engine: \"new_game\"\n    note: \"In English: “New game” Button on the title screen.\"\n    br: TODO\n\n",
        ],
    );
    folder.write("in.csv", "line_id,br\nengine.look_reply,Netra.\n");
    folder.ok("import . in.csv");
    folder.write("steps", "look box\n");
    assert_has(&folder.ok("replay . steps --lang br"), &["ada: Netra."]);
    folder.ok("sync --check");
}
