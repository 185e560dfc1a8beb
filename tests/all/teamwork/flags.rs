//! What a tool such as Weblate does to a PO file on one branch, merged with the author's edits on another.

use crate::support::texts::{ASIDE, SCRIPT};
use crate::support::{Folder, assert_has, hall};

const PO: &str = "locale/de.po";

/// A game in git whose one line is `written`, and has been translated with those import `options`.
fn translated(written: &str, options: &str) -> Folder {
    let folder = Folder::saying(&["First."], "[en, { id: de, file: locale/de.po }]");
    folder.script(&hall(&["\"First.\"", written]));
    folder.ok("sync");
    folder.ok("export . ../de.csv --lang de");
    let base = written.split('"').nth(1).unwrap();
    folder.type_in_sheet("../de.csv", base, "de", "Rote Tür.");
    folder.ok(format!("import . ../de.csv {options}").trim_end());
    folder.in_git()
}

fn edit(folder: &Folder, old: &str, new: &str, command: &str) {
    folder.replace(SCRIPT, old, new);
    folder.ok(command);
}

fn merge(folder: &Folder, has_git: bool) {
    assert!(!folder.merge("weblate"));
    let output = match has_git {
        true => folder.run(&["sync"]),
        false => folder.sync_without_git(),
    };
    assert_eq!(output.status, 0, "{}", output.err);
}

#[test]
fn a_confirmation_does_not_hold_for_a_second_rewording() {
    for has_git in [true, false] {
        let folder = translated("\"Take the red door.\" @exit", "");
        edit(&folder, "the red", "that red", "sync");
        folder.type_in_po(PO, "First.", "Erstens.");
        folder.commit();
        folder.on_branch("weblate", || {
            folder.confirm_in_po(PO, "Take that red door.")
        });
        edit(&folder, "red", "blue", "sync");
        merge(&folder, has_git);
        let shown = folder.text("de", "Take that blue door.", &["--context", "exit"]);
        assert_eq!(shown, "Take that blue door.");
        assert_has(&folder.read(PO), &["Rote Tür."]);
    }
}

#[test]
fn a_confirmed_draft_does_not_hold_for_a_speaker_of_another_gender() {
    for has_git in [true, false] {
        let folder = translated("\"Red door.\"", "--draft");
        folder.on_branch("weblate", || folder.confirm_in_po(PO, "Red door."));
        edit(&folder, "\"Red", "tom \"Red", "sync");
        merge(&folder, has_git);
        assert_eq!(folder.text("de", "Red door.", &[]), "Red door.");
        assert_has(&folder.ok("check"), &["its speaker has changed"]);
    }
}

#[test]
fn a_flag_outlasts_a_typo_that_the_author_accepts() {
    let folder = translated("\"Take the red dor.\"", "");
    folder.on_branch("weblate", || {
        folder.replace(PO, "msgid \"Take", "#, fuzzy\nmsgid \"Take")
    });
    edit(&folder, "dor", "door", "sync --accept");
    merge(&folder, true);
    assert_eq!(
        folder.text("de", "Take the red door.", &[]),
        "Take the red door."
    );
}

#[test]
fn accepting_a_line_does_not_show_what_was_edited_and_left_flagged() {
    let folder = translated("\"Take the red dor.\"", "");
    folder.replace(SCRIPT, "dor", "door");
    let printed = folder.ok("sync");
    let id = printed.split("--accept-line ").nth(1).unwrap();
    folder.replace(PO, "Rote Tür.", "Rote Tür???");
    folder.ok(&format!("sync --accept-line {}", &id[..9]));
    assert_eq!(
        folder.text("de", "Take the red door.", &[]),
        "Take the red door."
    );
}

#[test]
fn polishing_a_line_does_not_conflict_with_work_on_others() {
    let folder = translated("\"Red door.\"", "");
    edit(
        &folder,
        "\"Red door.\"",
        "\"Red door.\"\n        \"A new line.\"",
        "sync",
    );
    edit(&folder, "Red door", "A red door", "sync");
    folder.commit();
    folder.on_branch("weblate", || folder.type_in_po(PO, "First.", "Erstens."));
    edit(&folder, "A new line", "A newer line", "sync");
    edit(&folder, "A red door", "The red door", "sync");
    assert!(folder.merge("weblate"));
    assert_eq!(folder.text("de", "First.", &[]), "Erstens.");
}

#[test]
fn a_draft_and_a_comment_stay_with_their_line_when_another_is_added_above() {
    let folder = translated("\"Red door.\"", "");
    folder.on_branch("weblate", || {
        folder.write("../mt.csv", "en,de\nFirst.,Erstens.\n");
        folder.ok("import . ../mt.csv --draft");
        folder.replace(PO, "# draft:", "# Too formal?\n# draft:");
    });
    edit(
        &folder,
        "\"First.\"",
        "\"Before all.\"\n        \"First.\"",
        "sync",
    );
    folder.merge("weblate");
    folder.ok("sync");
    assert_eq!(folder.text("de", "First.", &[]), "Erstens.");
    let file = folder.read(PO);
    let entry = file.split("\n\n").find(|entry| entry.contains("Erstens."));
    assert_has(entry.unwrap(), &["# Too formal?"]);
}

#[test]
fn a_translation_that_is_picked_without_its_rewording_is_kept_aside() {
    let folder = translated("\"Take the red door.\"", "");
    folder.git("branch release");
    edit(&folder, "red", "blue", "sync");
    folder.commit();
    folder.type_in_po(PO, "Take the blue door.", "Blau.");
    folder.commit();
    folder.git("checkout -q release");
    folder.try_git(&["cherry-pick", "main"]);
    folder.ok("sync");
    assert_eq!(folder.text("de", "Take the red door.", &[]), "Rote Tür.");
    assert_has(&folder.read(ASIDE), &["Blau."]);
}

#[test]
fn a_confirmation_does_not_hold_for_the_text_that_another_branch_has_left_flagged() {
    let folder = translated("\"Red door.\"", "");
    edit(&folder, "Red door", "A red door", "sync");
    folder.commit();
    folder.on_branch("poedit", || folder.replace(PO, "Rote Tür.", "Tür???"));
    folder.confirm_in_po(PO, "A red door.");
    assert!(folder.merge("poedit"));
    assert_has(&folder.fails("check"), &["de.po", "dragoman sync"]);
    folder.ok("sync");
    assert_eq!(folder.text("de", "A red door.", &[]), "Rote Tür.");
    assert_has(&folder.read(ASIDE), &["Tür???"]);
    folder.ok("check");
}

#[test]
fn a_confirmation_for_a_new_speaker_does_not_hold_for_a_correction_for_the_old() {
    let folder = translated("\"Red door.\"", "");
    folder.on_branch("poedit", || folder.type_in_po(PO, "Red door.", "Rot."));
    edit(&folder, "\"Red", "tom \"Red", "sync");
    folder.confirm_in_po(PO, "Red door.");
    assert!(folder.merge("poedit"));
    folder.ok("sync");
    assert_eq!(folder.text("de", "Red door.", &[]), "Rote Tür.");
    assert_has(&folder.read(ASIDE), &["Rot."]);
}

#[test]
fn a_flagged_text_can_be_confirmed_straight_after_its_merge() {
    let folder = translated("\"Red door.\"", "");
    folder.on_branch("poedit", || {
        folder.replace(PO, "Rote Tür.", "Rot.");
        folder.replace(PO, "msgid \"Red", "#, fuzzy\nmsgid \"Red");
    });
    folder.type_in_po(PO, "First.", "Erstens.");
    assert!(folder.merge("poedit"));
    folder.confirm_in_po(PO, "Red door.");
    folder.ok("sync");
    assert_eq!(folder.text("de", "Red door.", &[]), "Rot.");
}

#[test]
fn accepting_a_line_does_not_show_what_was_edited_after_a_merge_had_flagged_it() {
    let folder = translated("\"Red door.\"", "");
    folder.on_branch("weblate", || folder.type_in_po(PO, "Red door.", "Rot."));
    folder.replace(SCRIPT, "Red door.", "Red door!");
    let printed = folder.ok("sync");
    merge(&folder, true);
    folder.replace(PO, "Rot.", "???");
    let id = printed.split("--accept-line ").nth(1).unwrap();
    let printed = folder.ok(&format!("sync --accept-line {}", &id[..9]));
    assert_has(&printed, &["Left for a translator to review: 1"]);
    assert_eq!(folder.text("de", "Red door!", &[]), "Red door!");
}

#[test]
fn accepting_a_typo_does_not_accept_the_change_of_meaning_before_it() {
    let folder = Folder::saying(&["The water is calm."], "[en, fr, de]");
    folder.type_in("The water is calm.", "de", "Ruhig.");
    edit(&folder, "calm", "rugh", "sync");
    let id = &folder
        .locale()
        .split("rugh.\"\n    line_id: \"")
        .nth(1)
        .unwrap()[..9]
        .to_owned();
    edit(&folder, "rugh", "roug", "sync");
    folder.ok(&format!("sync --accept-line {id}"));
    assert_eq!(
        folder.text("de", "The water is roug.", &[]),
        "The water is roug."
    );

    folder.type_in("The water is roug.", "fr", "Agitée.");
    edit(&folder, "roug", "rough", "sync");
    folder.ok(&format!("sync --accept-line {id}"));
    let shown = ["fr", "de"].map(|language| folder.text(language, "The water is rough.", &[]));
    assert_eq!(shown, ["Agitée.", "The water is rough."]);
}

#[test]
fn a_translation_of_a_line_that_another_has_replaced_becomes_obsolete() {
    let folder = translated("\"Red door.\"", "");
    folder.on_branch("weblate", || folder.type_in_po(PO, "First.", "Erstens."));
    edit(
        &folder,
        "First.",
        "Gulls nest on top of our chimney.",
        "sync",
    );
    merge(&folder, true);
    assert_has(
        &folder.read(PO),
        &["#~ msgid \"First.\"\n#~ msgstr \"Erstens.\""],
    );
    assert_eq!(folder.counts("de")[2], 0);
}
