//! Git merges, and `dragoman sync` after them.

use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::texts::{ASIDE, SCRIPT, saying};
use crate::support::{Folder, assert_has, wav};

const POT: &str = "The key is under the red pot.";
const MAT: &str = "The key is under the blue mat.";
const LINES: [&str; 3] = ["One.", POT, "Three."];
const THREE_LANGUAGES: &str = "[en, fr, de, es]";

fn reword(folder: &Folder) {
    folder.replace(SCRIPT, "red pot", "blue mat");
    folder.ok("sync");
}

#[test]
fn a_translation_for_the_text_that_main_has_reworded_comes_under_review() {
    for (is_polish, has_git) in [(false, true), (true, true), (false, false), (true, false)] {
        let folder = Folder::saying(&LINES, THREE_LANGUAGES);
        if is_polish {
            folder.type_in(POT, "de", "Topf.");
        }
        let folder = folder.in_git();
        folder.on_branch("de", || folder.type_in(POT, "de", "Unterm roten Topf."));
        reword(&folder);
        assert!(!folder.merge("de"));
        let output = if has_git {
            folder.run(&["sync"])
        } else {
            folder.sync_without_git()
        };
        assert_eq!(output.status, 0, "{}", output.err);
        assert_eq!(folder.text("de", MAT, &[]), MAT);
        assert_eq!(folder.counts("de"), [0, 0, 1]);
        let kept =
            folder.locale() + &std::fs::read_to_string(folder.path(ASIDE)).unwrap_or_default();
        assert_has(&kept, &["Unterm roten Topf."]);
        if has_git {
            assert_has(
                &folder.locale(),
                &["de: \"Unterm roten Topf.\"", &format!("was: \"{POT}\"")],
            );
            // It was made for the red pot, so it is right again if that comes back.
            folder.replace(SCRIPT, "blue mat", "red pot");
            folder.ok("sync");
            assert_eq!(folder.text("de", POT, &[]), "Unterm roten Topf.");
        }
    }
}

#[test]
fn a_polish_is_not_shown_though_main_has_confirmed_the_old_translation_for_the_new_text() {
    let folder = Folder::saying(&LINES, THREE_LANGUAGES);
    folder.type_in(POT, "de", "Darunter.");
    let folder = folder.in_git();
    folder.on_branch("de", || folder.type_in(POT, "de", "Unterm roten Topf."));
    folder.replace(SCRIPT, "red pot", "blue mat");
    folder.ok("sync --accept");
    folder.merge("de");
    assert_has(&folder.ok("sync"), &["Kept aside"]);
    assert_eq!(folder.text("de", MAT, &[]), "Darunter.");
    assert_has(&folder.read(ASIDE), &[POT, "Unterm roten Topf."]);
}

#[test]
fn git_never_gives_a_translation_to_the_line_beside_it() {
    let changes: [(&[&str], bool); 3] = [
        (&["One.", POT, "Birds fly by.", "Three."], true),
        (&["One.", "Birds fly by.", "Three."], false),
        (&["One.", "Three."], false),
    ];
    for (lines, keeps_pot) in changes {
        let folder = Folder::saying(&LINES, "[en, fr, de, es, it]").in_git();
        folder.on_branch("es", || folder.type_in(POT, "es", "La maceta."));
        folder.type_in(if keeps_pot { POT } else { "One." }, "fr", "Traduit.");
        folder.script(&saying(lines));
        folder.ok("sync");
        if !folder.merge("es") {
            folder.ok("sync");
        }
        for line in lines {
            assert_eq!(
                folder.text("es", line, &[]),
                if *line == POT { "La maceta." } else { line }
            );
        }
        assert_has(&folder.locale(), &["La maceta."]);
    }
}

/// French on one branch and German on `main`, for the same lines, with comments and a new language.
fn in_conflict() -> Folder {
    let folder = Folder::saying(&LINES, THREE_LANGUAGES).in_git();
    folder.on_branch("fr", || {
        LINES
            .iter()
            .for_each(|line| folder.type_in(line, "fr", &format!("fr {line}")));
        folder.replace(
            "locale.yaml",
            "\"fr One.\"",
            "\"fr One.\"  # ask Marie\n    checked: yes",
        );
        folder.replace("locale.yaml", "es]", "es, it]");
    });
    LINES
        .iter()
        .for_each(|line| folder.type_in(line, "de", &format!("de {line}")));
    folder.replace("locale.yaml", "es]", "es, pl]");
    assert!(!folder.merge("fr"));
    folder
}

fn assert_has_both(folder: &Folder) {
    for (line, language) in LINES.iter().flat_map(|line| [(line, "fr"), (line, "de")]) {
        assert_eq!(
            folder.text(language, line, &[]),
            format!("{language} {line}")
        );
    }
    assert_has(
        &folder.locale(),
        &[
            "\"fr One.\"  # ask Marie\n    checked: yes\n",
            "[en, fr, de, es, pl, it]",
            "it: TODO",
        ],
    );
    folder.ok("sync --check");
}

#[test]
fn different_languages_of_the_same_lines_merge_whatever_git_is_doing() {
    let ways: [fn(&Folder); 5] = [
        |_| {},
        |folder| _ = folder.git("add -A"),
        Folder::commit,
        |folder| folder.write("locale.yaml", folder.locale().replace('\n', "\r\n")),
        |folder| {
            folder.git("merge --abort");
            folder.git("checkout -q fr");
            folder.git("config merge.conflictStyle zdiff3");
            assert_ne!(folder.try_git(&["rebase", "main"]).status, 0);
        },
    ];
    for way in ways {
        let folder = in_conflict();
        way(&folder);
        let had_crlf = folder.locale().contains('\r');
        assert_has(&folder.ok("sync"), &["Resolved the merge in locale.yaml."]);
        let text = folder.locale();
        assert_eq!(
            text.matches("\r\n").count(),
            if had_crlf { text.lines().count() } else { 0 }
        );
        folder.write("locale.yaml", text.replace('\r', ""));
        assert_has_both(&folder);
    }
    let folder = in_conflict();
    assert_has(&folder.sync_without_git().out, &["git could not be asked"]);
    assert_has_both(&folder);
}

#[test]
fn every_command_and_the_running_game_name_sync_while_there_are_markers() {
    let folder = in_conflict();
    folder.write("../in.csv", "en,fr\nOne.,Un.\n");
    folder.write("../steps", "");
    let before = folder.locale();
    for words in [
        "check",
        "sync --check",
        "languages",
        "solve",
        "text . One.",
        "replay . ../steps",
        "export . ../out.csv",
        "import . ../in.csv",
        "pack . ../game.dragoman",
        "voice . ../scripts",
        "shots . ../shots",
    ] {
        assert_has(
            &folder.fails(words),
            &["conflict markers", "locale.yaml:1", "dragoman sync"],
        );
    }
    assert_eq!(folder.locale(), before);

    folder.ok("sync");
    let mut player = Player::new(&folder, "fr");
    folder.write("locale.yaml", before);
    player.key(Keycode::F5);
    assert_has(&player.problems(), &["conflict markers", "dragoman sync"]);
    assert_eq!(player.line(), "fr One.");

    folder.script(&format!(
        "<<<<<<< HEAD\n{}=======\n>>>>>>> b\n",
        saying(&LINES)
    ));
    assert_has(
        &folder.fails("sync"),
        &["main.story:1", "delete the markers"],
    );
}

#[test]
fn it_stops_only_where_two_people_translated_one_line_differently() {
    for (name, locales) in [
        ("locale.yaml", THREE_LANGUAGES),
        ("de.po", "[en, { id: de, file: de.po }]"),
    ] {
        let folder = Folder::saying(&LINES, locales).in_git();
        let type_in = |base: &str, text: &str| match name {
            "de.po" => folder.type_in_po(name, base, text),
            _ => folder.type_in(base, "de", text),
        };
        folder.on_branch("other", || {
            [("One.", "Eins."), (POT, "Topf."), ("Three.", "Drei.")]
                .into_iter()
                .for_each(|(base, text)| type_in(base, text));
        });
        [("One.", "Eins."), (POT, "Krug.")]
            .into_iter()
            .for_each(|(base, text)| type_in(base, text));
        assert!(!folder.merge("other"));
        for _ in 0..2 {
            assert_has(
                &folder.fails("sync"),
                &[
                    "two de translations",
                    "“Krug.” and “Topf.”",
                    name,
                    "but for 1 line",
                ],
            );
            assert_eq!(folder.read(name).matches("<<<<<<<").count(), 1);
        }
        let is_kept = |line: &&str| !line.starts_with(['<', '=', '>']) && !line.contains("Krug.");
        folder.write(
            name,
            folder
                .read(name)
                .split_inclusive('\n')
                .filter(is_kept)
                .collect::<String>(),
        );
        folder.ok("sync");
        assert_eq!(
            LINES.map(|line| folder.text("de", line, &[])),
            ["Eins.", "Topf.", "Drei."]
        );
    }
}

#[test]
fn what_is_typed_in_a_file_with_markers_is_kept() {
    let folder = in_conflict();
    folder.replace("locale.yaml", "fr Three.", "Trois.");
    folder.type_in("Hall", "es", "Sala");
    folder.ok("sync");
    assert_eq!(
        [
            folder.text("fr", "Three.", &[]),
            folder.text("es", "Hall", &[])
        ],
        ["Trois.", "Sala"]
    );
}

#[test]
fn a_line_that_two_branches_add_in_different_places_becomes_one_entry() {
    let folder = Folder::saying(
        &["One.", "Two.", "Three.", "Four."],
        "[en, fr, { id: de, file: de.po }]",
    )
    .in_git();
    folder.on_branch("early", || {
        folder.replace(SCRIPT, "\"One.\"", "\"Birds.\"\n        \"One.\"");
        folder.ok("sync");
        folder.type_in("Birds.", "fr", "Oiseaux.");
    });
    folder.replace(SCRIPT, "\"Four.\"", "\"Four.\"\n        \"Birds.\"");
    folder.ok("sync");
    folder.type_in_po("de.po", "Birds.", "Vögel.");
    assert!(folder.merge("early"));
    assert_has(&folder.fails("check"), &["twice", "dragoman sync"]);
    folder.ok("sync");
    assert_eq!(
        ["fr", "de"].map(|language| folder.text(language, "Birds.", &[])),
        ["Oiseaux.", "Vögel."]
    );
}

#[test]
fn a_long_translation_in_a_po_file_is_not_merged_in_under_a_new_text() {
    let folder = Folder::saying(&LINES, "[en, { id: de, file: locale/de.po }]").in_git();
    folder.on_branch("weblate", || {
        folder.type_in_po("locale/de.po", POT, "Unterm roten Topf.")
    });
    reword(&folder);
    assert!(folder.merge("weblate"));
    assert_eq!(folder.text("de", MAT, &[]), MAT);
    folder.ok("sync");
    assert_eq!(folder.counts("de")[2], 1);
    assert_has(&folder.read("locale/de.po"), &["roten Topf."]);
    assert_eq!(folder.text("de", MAT, &[]), MAT);
}

#[test]
fn a_long_translation_that_git_puts_under_another_line_is_found_and_put_back() {
    const PO: &str = "locale/de.po";
    for (lines, is_reworded) in [
        (["One.", MAT, "Three."], true),
        (["One.", "Birds fly by.", "Three."], false),
    ] {
        let folder = Folder::saying(&LINES, "[en, { id: de, file: locale/de.po }]").in_git();
        folder.on_branch("poedit", || {
            folder.type_in_po(PO, POT, "Unterm roten Topf.")
        });
        folder.script(&saying(&lines));
        folder.ok("sync");
        // Another translator's tool strips the space that would have made this a conflict.
        folder.type_in_po(PO, "Hall", "Halle");
        assert!(folder.merge("poedit"));
        if !is_reworded {
            assert_has(
                &folder.fails("pack . ../a.dragoman"),
                &["under another line", "dragoman sync"],
            );
            folder.ok("sync");
        }
        assert_eq!(folder.text("de", lines[1], &[]), lines[1]);
        assert_has(
            &(folder.read(PO) + &std::fs::read_to_string(folder.path(ASIDE)).unwrap_or_default()),
            &["roten Topf."],
        );
    }
}

#[test]
fn the_history_and_the_stamps_of_recordings_merge_too() {
    let folder = Folder::saying(&LINES, THREE_LANGUAGES).in_git();
    let locale = folder.locale();
    let ids = locale.split("line_id: \"").skip(4).map(|rest| &rest[..9]);
    let ids: Vec<&str> = ids.collect();
    let work = |at: usize| {
        folder.write(
            &format!("data/voice/en/ada_{}.wav", ids[at]),
            wav(0.1 * at as f32, 0.1),
        );
        folder.type_in(LINES[at], "fr", &format!("Ligne {at}."));
        folder.ok("sync");
    };
    folder.on_branch("other", || work(0));
    work(2);
    // As on a site that does not read .gitattributes.
    folder.write(".git/info/attributes", "* merge=text\n");
    assert!(!folder.merge("other"));
    assert_has(&folder.fails("check"), &["recorded.yaml:", "dragoman sync"]);
    folder.ok("sync");
    assert_has(
        &folder.read("data/voice/en/recorded.yaml"),
        &[ids[0], ids[2]],
    );
    assert_has(&folder.read("locale.history/fr.txt"), &[ids[0], ids[2]]);
    assert_eq!(folder.try_git(&["grep", "<<<<<<<"]).out, "");
}

#[test]
fn a_partial_languages_translation_does_not_pass_to_the_line_that_replaces_its_own() {
    const BIRDS: &str = "Birds fly by.";
    for has_git in [true, false] {
        let folder = Folder::saying(&LINES, "[en, { id: es, partial: true }]").in_git();
        folder.on_branch("es", || folder.type_in(POT, "es", "Maceta."));
        folder.replace(SCRIPT, POT, BIRDS);
        folder.ok("sync");
        assert!(!folder.merge("es"));
        let output = match has_git {
            true => folder.run(&["sync"]),
            false => folder.sync_without_git(),
        };
        assert_eq!(output.status, 0, "{}", output.err);
        assert_eq!(folder.text("es", BIRDS, &[]), BIRDS);
        assert_has(&folder.locale(), &["Maceta."]);
    }
}
