//! The in-place YAML editor, and the spans of the tree that it works on.

use std::collections::BTreeMap;

use dragoman::Assets;
use dragoman::diagnostic::{Result, Source};
use dragoman::internals::assets::yaml::edit::Step::{Index, Key};
use dragoman::internals::assets::yaml::edit::{self, Editor};
use dragoman::internals::assets::yaml::{self, Node};
use serde_json::json;

use crate::fuzz::targets::{AWKWARD_YAML, yaml_edits};
use crate::support::{Folder, assert_has, hall, repository, wav};

fn try_edit(text: &str, edits: impl FnOnce(&mut Editor<'_>) -> Result<()>) -> Result<String> {
    edit::apply(&Source::new("a.yaml", text), edits)
}

/// Asserts that `edits` turns `old` into `new`, and does so too with CRLF, with a byte-order mark
/// and with no final line break.
#[track_caller]
fn assert_edit(old: &str, edits: impl Fn(&mut Editor<'_>) -> Result<()>, new: &str) {
    let variants: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().to_owned(),
    ];
    for variant in variants {
        assert_eq!(try_edit(&variant(old), &edits).unwrap(), variant(new));
    }
}

#[test]
fn a_value_is_changed_and_nothing_around_it() {
    assert_edit(
        "a:   'x'   # Why.\nb: \"y\"\nc: z\nd:  # Later.\ne: >  # Ask.\n  long\nf: 1.0\ng: 1\n",
        |editor| {
            for key in ["a", "b", "c", "d", "e"] {
                editor.set(&[Key(key)], "it's")?;
            }
            editor.set(&[Key("f")], 2.0_f32)?;
            editor.set(&[Key("g")], 0.1_f32)
        },
        "a:   'it''s'   # Why.\nb: \"it's\"\nc: it's\nd: it's  # Later.\ne: it's  # Ask.\nf: 2.0\ng: 0.1\n",
    );
}

#[test]
fn text_stays_text() {
    assert_edit(
        "a: [x]\n",
        |editor| editor.set(&[Key("a")], ["no", "007", "a, b", "#fff", "", "a\nb", "é"]),
        "a: [\"no\", \"007\", \"a, b\", \"#fff\", \"\", \"a\\nb\", é]\n",
    );
}

#[test]
fn setting_a_whole_polygon_changes_only_the_corners_that_differ() {
    let old = "area:\n  - [1.0, 2]  # A\n  - [3,  4]  # B\n  - [5, 6]  # C\n";
    let set = |corners: &'static [[f32; 2]]| {
        move |editor: &mut Editor<'_>| editor.set(&[Key("area")], corners)
    };
    assert_edit(old, set(&[[1., 2.], [3., 4.], [5., 6.]]), old);
    assert_edit(
        old,
        set(&[[1., 2.], [3., 9.5], [5., 6.]]),
        &old.replace('4', "9.5"),
    );
    assert_edit(
        old,
        set(&[[1., 2.], [5., 6.]]),
        "area:\n  - [1.0, 2]  # A\n  - [5, 6]  # C\n",
    );
    assert_edit(
        old,
        set(&[[1., 2.], [3., 4.], [7., 8.], [5., 6.]]),
        &old.replace("# B\n", "# B\n  - [7, 8]\n"),
    );
}

#[test]
fn a_new_entry_looks_like_its_neighbour() {
    let add = |editor: &mut Editor<'_>| {
        let bell = json!({ "at": [3, 4], "image": "b.png" });
        editor.set(&[Key("objects"), Key("bell")], bell)
    };
    for (old, added) in [
        (
            "objects:\n  door: {at: [1,2], image: 'a.png'}\n",
            "  bell: {at: [3,4], image: 'b.png'}\n",
        ),
        (
            "objects:\n    cat: {}\n\n    door:\n       at:\n       - 1\n",
            "\n    bell:\n       at:\n       - 3\n       - 4\n       image: b.png\n",
        ),
        (
            "start:\n    room: a\n",
            "objects:\n    bell:\n        at: [3, 4]\n        image: b.png\n",
        ),
    ] {
        assert_edit(old, add, &format!("{old}{added}"));
    }
    assert_edit(
        "objects: {}  # None yet.\n",
        add,
        "objects:  # None yet.\n  bell:\n    at: [3, 4]\n    image: b.png\n",
    );
    assert_edit(
        "scale: { 130: 0.9 }\n",
        |editor| editor.set(&[Key("scale"), Key("150")], 1.1),
        "scale: { 130: 0.9, 150: 1.1 }\n",
    );
}

#[test]
fn missing_parents_are_created_once_for_all_the_edits_that_need_them() {
    assert_edit(
        "# Nothing yet.\n",
        |editor| {
            editor.set(&[Key("spots"), Key("a")], [1, 2])?;
            editor.set(&[Key("spots"), Key("b")], [3, 4])?;
            editor.push(&[Key("fonts")], "a.ttf")?;
            editor.push(&[Key("fonts")], "b.ttf")
        },
        "# Nothing yet.\nspots:\n  a: [1, 2]\n  b: [3, 4]\nfonts: [a.ttf, b.ttf]\n",
    );
}

#[test]
fn an_insertion_keeps_each_comment_with_its_entry() {
    assert_edit(
        "# Heading.\nlayers:\n  # Sky.\n  - image: a\n  # Sea.\n  - image: b\n",
        |editor| {
            editor.insert_key(&[], 0, "size", [1, 2])?;
            editor.insert(&[Key("layers")], 0, json!({ "image": "c" }))?;
            editor.insert(&[Key("layers")], 1, json!({ "image": "d" }))?;
            editor.insert_key(&[Key("layers"), Index(1)], 0, "depth", 3)
        },
        "# Heading.\nsize: [1, 2]\nlayers:\n  - image: c\n  # Sky.\n  - image: a\n  - image: d\n  # Sea.\n  - depth: 3\n    image: b\n",
    );
}

#[test]
fn brackets_keep_their_commas_and_lines_in_order() {
    let remove = |index| move |editor: &mut Editor<'_>| editor.remove(&[Key("a"), Index(index)]);
    let push = |editor: &mut Editor<'_>| editor.push(&[Key("a")], 9);
    assert_edit("a: [ 1, 2 ]\n", remove(0), "a: [ 2 ]\n");
    assert_edit("a: [ 1, 2 ]\n", remove(1), "a: [ 1 ]\n");
    assert_edit("a: [ 1 ]\n", remove(0), "a: []\n");
    assert_edit("a: [1,\n    2]\n", remove(0), "a: [2]\n");
    assert_edit("a: [1,\n    2]\n", remove(1), "a: [1]\n");
    assert_edit("a: [1,\n    2]\n", push, "a: [1,\n    2,\n    9]\n");
    let tall = "a: [\n  1,  # One.\n  2  # Two.\n]\n";
    assert_edit(tall, remove(1), "a: [\n  1  # One.\n]\n");
    assert_edit(tall, push, "a: [\n  1,  # One.\n  2,  # Two.\n  9\n]\n");
    assert_edit("a: [\n  1,\n]\n", push, "a: [\n  1,\n  9,\n]\n");
}

#[test]
fn a_removal_takes_its_own_comments_and_leaves_the_rest() {
    assert_edit(
        "a: 1\n\nb:  # Gone.\n  c: 2\n\n# Stays.\nd: 3\ne:\n  - f: 1\n    g: 2\nh:  # Too.\n  - 1\n  - 2\n",
        |editor| {
            editor.remove(&[Key("b")])?;
            editor.remove(&[Key("d")])?;
            editor.remove(&[Key("e"), Index(0), Key("f")])?;
            editor.remove(&[Key("h"), Index(0)])?;
            editor.remove(&[Key("h"), Index(1)])
        },
        "a: 1\n\n# Stays.\ne:\n  - g: 2\nh: []  # Too.\n",
    );
}

#[test]
fn a_key_is_renamed_in_place_and_is_then_known_by_its_new_name() {
    assert_edit(
        "door:  # Why.\n  at: 1\n'cat': 2\n",
        |editor| {
            editor.rename(&[Key("door")], "no")?;
            editor.rename(&[Key("cat")], "door")?;
            editor.set(&[Key("no"), Key("at")], 3)
        },
        "\"no\":  # Why.\n  at: 3\n'door': 2\n",
    );
}

#[test]
fn what_an_alias_repeats_is_not_changed_behind_its_back() {
    let old = "a: &spot [1, 2]\nb: *spot\nc: 3\n";
    for outcome in [
        try_edit(old, |editor| editor.set(&[Key("b"), Index(0)], 9)),
        try_edit(old, |editor| editor.set(&[Key("a"), Index(0)], 9)),
        try_edit(old, |editor| editor.remove(&[Key("a")])),
    ] {
        let problem = outcome.unwrap_err().0.remove(0);
        assert_eq!(problem.code, "uneditable");
        assert_has(&problem.hint.unwrap(), &["alias"]);
        assert_eq!(problem.place.unwrap().line, Some(2));
    }
    assert_edit(
        old,
        |editor| {
            editor.set(&[Key("b")], [5, 6])?;
            editor.set(&[Key("c")], 4)
        },
        "a: &spot [1, 2]\nb: [5, 6]\nc: 4\n",
    );
}

#[test]
fn an_edit_that_does_not_fit_the_file_says_why_and_changes_nothing() {
    let old = "a: [1]\nb: 2\nc:\n";
    let new = try_edit(old, |editor| {
        for (outcome, message) in [
            (editor.remove(&[Key("x")]), "`x` is not there"),
            (editor.set(&[Key("a"), Index(2)], 1), "`a[2]` is past"),
            (editor.set(&[Key("c"), Key("d"), Index(1)], 1), "is past"),
            (editor.set(&[Key("b"), Key("x")], 1), "`b` is not a list or"),
            (editor.set(&[Key("a"), Key("x")], 1), "`a` is not a map"),
            (editor.insert(&[Key("c")], 1, 1), "`c` has too few entries"),
            (editor.rename(&[Key("a")], "b"), "has the key `b` already"),
            (editor.insert_key(&[], 0, "b", 1), "has the key `b` already"),
            (editor.set(&[Key("x"); 100], 1), "too deep"),
        ] {
            assert_has(&outcome.unwrap_err().to_string(), &[message]);
        }
        Ok(())
    });
    assert_eq!(new.unwrap(), old);
    assert!(
        try_edit("a: [b: 1]", |editor| editor
            .set(&[Key("a"), Index(0), Key("c")], 2))
        .is_err()
    );
    assert!(try_edit("a: 1\rb: 2", |editor| editor.remove(&[Key("a")])).is_err());
    assert!(try_edit("a: 1\na: 2", |editor| editor.set(&[Key("a")], 3)).is_err());
}

/// An editor that took quadratic time would not finish.
#[test]
fn tens_of_thousands_of_edits_are_made_in_one_pass() {
    let names: Vec<String> = (0..30_000).map(|number| format!("k{number}")).collect();
    for (open, between, close) in [("", "\n", "\n"), ("{", ", ", "}")] {
        let pairs: Vec<String> = names.iter().map(|name| format!("{name}: 0")).collect();
        let new = try_edit(&format!("{open}{}{close}", pairs.join(between)), |editor| {
            for (index, name) in names.iter().enumerate() {
                match index % 3 {
                    0 => editor.remove(&[Key(name)])?,
                    1 => editor.set(&[Key(name)], 1)?,
                    _ => editor.insert_key(&[], index, format!("new_{name}"), 1)?,
                }
            }
            Ok(())
        });
        let new: BTreeMap<String, u32> = serde_yaml::from_str(&new.unwrap()).unwrap();
        assert_eq!((new.len(), new.values().sum()), (30_000, 20_000));
    }
}

/// Checks a few rounds of random edits, each to the result of the last. None may be refused.
fn edit_at_random(text: &str, seed: u64) {
    let is_crlf = seed % 3 == 1;
    let mut text = match seed % 3 {
        0 => text.to_owned(),
        1 => format!(
            "\u{feff}{}",
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        ),
        _ => text.trim_end().to_owned(),
    };
    for round in 0..2 {
        let new = yaml_edits::check(&text, seed * 2 + round).unwrap();
        let new = new.unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}\n{text}"));
        assert_eq!(new.ends_with('\n'), text.ends_with('\n'), "seed {seed}");
        if is_crlf {
            assert!(!new.replace("\r\n", "").contains('\n'), "seed {seed}");
        }
        text = new;
    }
}

#[test]
fn random_edits_to_every_layout_change_only_their_own_values() {
    for seed in 0..300 {
        edit_at_random(AWKWARD_YAML, seed);
    }
}

#[test]
fn random_edits_to_the_files_of_real_games_change_only_their_own_values() {
    let files = Assets::folder(repository());
    let mut names = [files.list("data"), files.list("tests/scenarios")].concat();
    names.retain(|name| name.ends_with(".yaml"));
    assert!(names.len() > 15);
    for name in names {
        let source = files.source(&name).unwrap();
        let value: serde_yaml::Value = serde_yaml::from_str(&source.text).unwrap();
        let same = edit::apply(&source, |editor| editor.set(&[], &value));
        assert_eq!(same.unwrap(), source.text, "{name}");
        for seed in 0..12 {
            edit_at_random(&source.text, seed);
        }
    }
}

#[test]
fn the_span_of_a_value_never_takes_in_its_comment() {
    for (written, rest, content) in [
        ("\"lit\"", "", "lit"),
        ("'é'", "", "é"),
        ("\"a # b\"", "", "a # b"),
        ("not\n  lit", "", "not\n  lit"),
        ("&a \"lit\"", "", "lit"),
        ("!!str lit", "", "lit"),
        (">", "", ""),
        ("|-", "\n  lit", "\n  lit"),
        ("[é]", "", "[é]"),
        ("&a { b: é }", "", "{ b: é }"),
    ] {
        let text = format!("# é\nwhen: {written}  # café{rest}\n\n# é\nnext: 1\n");
        let source = Source::new("a.yaml", &text);
        let root = yaml::parse_tree(&source, 0..text.len()).unwrap();
        let node: &Node<'_> = root.get("when").unwrap();
        let whole = match rest {
            "" => written.to_owned(),
            _ => format!("{written}  # café{rest}"),
        };
        assert_eq!(text[node.span.clone()], whole);
        assert_eq!(&text[node.content_span(&text)], content);
    }
}

#[test]
fn a_quoted_condition_in_a_room_file_may_have_a_comment() {
    let folder = Folder::game(
        &format!("var lit = false\n{}", hall(&["\"Hi.\""])),
        "locales: [en]\n",
    );
    for when in ["\"lit\"", "'lit'", "lit"] {
        let room =
            format!("areas:\n  - when: {when}  # café\n    walk: [[[0, 0], [9, 0], [9, 9]]]\n");
        folder.write("data/rooms/hall.yaml", room);
        folder.ok("sync");
    }
}

#[test]
fn comments_in_recorded_yaml_outlive_new_stamps_and_merges() {
    const NAME: &str = "data/voice/en/recorded.yaml";
    let folder = Folder::saying(&["One.", "Two.", "Three.", "Four."], "[en, fr]");
    let locale = folder.locale();
    let ids = locale.split("line_id: \"").skip(4).map(|rest| &rest[..9]);
    let ids: Vec<&str> = ids.collect();
    let record = |at: usize, level: f32, comment: &str| {
        folder.write(
            &format!("data/voice/en/ada_{}.wav", ids[at]),
            wav(level, 0.1),
        );
        folder.ok("sync");
        let key = format!("ada_{}:", ids[at]);
        folder.replace(NAME, &key, &format!("{key}{comment}"));
    };
    record(0, 0.1, "  # Too fast.");
    folder.write(NAME, format!("\u{feff}{}", folder.read(NAME)));
    let before = folder.read(NAME);
    record(0, 0.2, "");
    let after = folder.read(NAME);
    let changed = before.lines().zip(after.lines()).filter(|(a, b)| a != b);
    let changed: Vec<&str> = changed.map(|(_, line)| &line[..8]).collect();
    assert_eq!(changed, ["  audio:"]);

    let folder = Folder::copy_of(&folder.path(""));
    let stamp = |id: &str, comment: &str| format!("ada_{id}:  # {comment}\n  text: abc\n");
    let (ours, theirs) = (stamp(ids[1], "Ours."), stamp(ids[2], "Theirs."));
    folder.write(
        NAME,
        format!("{after}<<<<<<< a\n{ours}=======\n{theirs}>>>>>>> b\n"),
    );
    folder.ok("sync");
    assert_has(
        &folder.read(NAME),
        &["# Too fast.", &ours, "# Theirs.", ids[2]],
    );
}

#[test]
fn a_closing_bracket_under_its_key_gets_a_hint_that_works() {
    let problems = try_edit("fonts: [\n  \"a\"\n]\n", |_| Ok(())).unwrap_err();
    assert_has(&problems.to_string(), &["indent this closing bracket"]);
    try_edit("fonts: [\n  \"a\"\n  ]\n", |_| Ok(())).unwrap();
}
