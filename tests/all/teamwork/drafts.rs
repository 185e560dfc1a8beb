//! Drafts, and the statuses that files give their translations.

use crate::support::texts::{ASIDE, SCRIPT};
use crate::support::{Folder, assert_has};

const BOTH_HOMES: [&str; 2] = ["[en, fr]", "[en, { id: fr, file: locale/fr.po }]"];

fn with_drafts(locales: &str) -> Folder {
    let folder = Folder::saying(&["Wait.", "Go."], locales);
    folder.write("person.csv", "en,fr\nHall,Entrée\n");
    folder.ok("import . person.csv");
    folder.write(
        "machine.csv",
        "en,fr\nWait.,Attendre.\nGo.,Aller.\nHall,Hall\n",
    );
    assert_has(
        &folder.ok("import . machine.csv --draft"),
        &["fr: 2 as drafts", "1 kept aside"],
    );
    folder
}

#[test]
fn a_draft_is_shown_packed_and_counted_apart_and_replaces_nothing_that_is_done() {
    for locales in BOTH_HOMES {
        let folder = with_drafts(locales);
        assert_eq!(folder.counts("fr"), [1, 2, 0]);
        assert_has(&folder.read(ASIDE), &["fr: \"Hall\""]);
        assert_has(&folder.ok("check"), &["is a draft", "draft  review"]);
        folder.ok("pack . ../game.dragoman");
        assert_eq!(
            folder.ok("text ../game.dragoman Wait. --lang fr"),
            "Attendre.\n"
        );
        assert_eq!(folder.text("fr", "Hall", &[]), "Entrée");

        // It is a draft still after its line has been reworded and has gone back.
        for (old, new, counts) in [("Wait.", "Wait!", [1, 1, 1]), ("Wait!", "Wait.", [1, 2, 0])] {
            folder.replace(SCRIPT, old, new);
            folder.ok("sync");
            assert_eq!(folder.counts("fr"), counts, "{locales}");
        }
        super::returns::save_in_game(&folder, "Wait.", "Attendre.", "Attendre.");
        assert_eq!(folder.counts("fr"), [2, 1, 0]);
    }
}

#[test]
fn every_format_carries_a_draft_and_has_a_way_to_confirm_it() {
    let confirmations = [
        ("fr.po", "#, fuzzy\n", ""),
        ("fr.xlf", "state=\"needs-l10n\"", "state=\"translated\""),
        ("fr.csv", "\"draft\"", "\"ok\""),
        ("fr.xlsx", "", ""),
    ];
    for (file, old, new) in confirmations {
        let (folder, other) = (
            with_drafts(BOTH_HOMES[0]),
            Folder::saying(&["Wait.", "Go."], BOTH_HOMES[1]),
        );
        folder.ok(&format!("export . {file} --todo"));
        for game in [&folder, &other] {
            game.ok(&format!("import . {}", folder.path(file).display()));
            assert_eq!(game.counts("fr")[1..], [2, 0], "{file}");
        }
        if !old.is_empty() {
            folder.replace(file, old, new);
            folder.ok(&format!("import . {file}"));
            assert_eq!(folder.counts("fr"), [3, 0, 0], "{file}");
        }
    }
}

#[test]
fn by_hand_a_draft_ends_with_an_edit_and_can_be_marked_with_no_hash() {
    let folder = with_drafts(BOTH_HOMES[0]);
    folder.type_in("Wait.", "fr", "Attends.");
    assert_eq!(folder.counts("fr"), [2, 1, 0]);
    folder.replace(
        "locale.yaml",
        "fr: \"Entrée\"",
        "fr: \"Entrée\"\n    draft: [fr]",
    );
    assert_eq!(folder.counts("fr"), [1, 2, 0]);
    folder.replace("locale.yaml", "draft: [fr]", "draft: my second try");
    assert_eq!(folder.counts("fr"), [2, 1, 0]);
}

#[test]
fn a_status_that_is_not_plainly_done_never_counts_as_done() {
    let (done, draft, review) = ([1, 0, 0], [0, 1, 0], [0, 0, 1]);
    let statuses = [
        ("", done),
        ("todo", done),
        ("Done!", done),
        ("needs work", review),
        ("Rejected: too formal", review),
        ("MT", draft),
        ("draft: French", draft),
        ("ask Marie", review),
        ("ok: but see my mail", review),
        ("?", review),
    ];
    for (status, counts) in statuses {
        let folder = Folder::saying(&["Wait."], "[en, fr]");
        folder.write("in.csv", format!("en,fr,status\nWait.,Attends.,{status}\n"));
        folder.ok("import . in.csv");
        assert_eq!(folder.counts("fr"), counts, "{status}");
    }
    let states = [
        ("state=\"translated\"", done),
        ("state=\"new\"", review),
        ("state=\"needs-translation\"", review),
        ("state=\"needs-l10n\"", review),
        ("state=\"x-odd\"", review),
        ("state-qualifier=\"leveraged-mt\"", draft),
    ];
    for (state, counts) in states {
        let folder = Folder::saying(&["Wait."], "[en, fr]");
        folder.write("in.xlf", super::foreign::xliff("fr", &format!("<trans-unit id='a'><source>Wait.</source><target {state}>Attends.</target></trans-unit>")));
        folder.ok("import . in.xlf");
        assert_eq!(folder.counts("fr"), counts, "{state}");
    }
}

#[test]
fn xliff_marks_a_review_with_a_state_that_weblate_and_poedit_flag() {
    let folder = Folder::saying(&["Wait."], "[en, fr]");
    folder.type_in("Wait.", "fr", "Attends.");
    folder.replace(SCRIPT, "Wait.", "Wait!");
    folder.ok("sync");
    folder.ok("export . fr.xlf");
    // Weblate's "Needs editing" on a text that has been changed.
    folder.replace(
        "fr.xlf",
        "state=\"needs-adaptation\">Attends.",
        "state=\"needs-translation\">Attends ?",
    );
    folder.ok("import . fr.xlf");
    assert_eq!(folder.counts("fr"), [0, 0, 1]);
    assert_has(&folder.locale(), &["Attends ?"]);
}
