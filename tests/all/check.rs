//! `dragoman check`.

use crate::support::{Folder, assert_has, hall};

/// Each finding as `severity code file:line`.
fn findings(folder: &Folder) -> Vec<String> {
    let report: serde_json::Value =
        serde_json::from_str(&folder.run(&["check", "--json"]).out).unwrap();
    let text = |problem: &serde_json::Value, key: &str| problem[key].as_str().unwrap().to_owned();
    let describe = |problem| {
        format!(
            "{} {} {}:{}",
            text(problem, "severity"),
            text(problem, "code"),
            text(problem, "file"),
            problem["line"]
        )
        .replace(":null", "")
    };
    report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

const NAMES: &str = "- { en: Test, pl: a }\n- { en: Ada, pl: a }\n- { en: Hall, pl: a }\n";

#[test]
fn script_errors_come_all_at_once_with_their_lines_and_hints() {
    let script = format!(
        "var coins: 0..9 = 0\n{}",
        hall(&[
            "set coinz = 1",
            "tom \"Hi.\"",
            "\"Open",
            "if coins:",
            "    take key",
            "sound bell"
        ])
    );
    let folder = Folder::game(&script, "locales: [en]");
    let codes = [
        "unknown-name",
        "unknown-name",
        "syntax",
        "wrong-type",
        "unknown-name",
        "missing-file",
    ];
    assert_eq!(
        findings(&folder),
        (4..)
            .zip(codes)
            .map(|(line, code)| format!("error {code} data/scripts/main.story:{line}"))
            .collect::<Vec<_>>()
    );
    assert_has(
        &folder.fails("check"),
        &[
            "4 |         set coinz = 1\n",
            "^^^^^\n",
            "did you mean `coins`?",
            "6 errors",
        ],
    );
}

#[test]
fn it_finds_each_fault_of_the_text() {
    let lines = [
        "a {n}", "b {n}", "c {n}", "d {n}", "e {few}", "f", "g", "h", "i", "j", "k",
    ]
    .map(|line| format!("\"{line}\""));
    let script = format!(
        "var n: 0..9 = 0\nvar few: 1..4 = 1\n{}",
        hall(&lines.each_ref().map(String::as_str))
    );
    let entries = [
        "{ en: 'a {n}', pl: '{n' }",
        "{ en: 'b {n}', pl: '{m}' }",
        "{ en: 'c {n}', pl: none }",
        "{ en: 'd {n}', pl: '{n, plural, one {#} few {#} other {#}}' }",
        "{ en: 'e {few}', pl: '{few, plural, =1 {#} few {#} other {#}}' }",
        "{ en: f, pl: TODO }",
        "{ en: g, pl: x, review: { was: G, pl: XHASH } }",
        &format!("{{ en: h, pl: {} }}", "długo ".repeat(600)),
        "{ en: i, pl: '{speaker_gender, select, kobieta {a} other {b}}' }",
        "{ en: j, pl: x, contxt: y, mine: z }",
        "{ en: gone, pl: x }",
    ];
    let entries: String = entries
        .iter()
        .map(|entry| {
            format!("- {entry}\n").replace("XHASH", &dragoman::locale::Digest::of("x").to_string())
        })
        .collect();
    let folder = Folder::game(
        &script,
        &format!("locales: [en, pl, {{ id: de, partial: true }}]\nlines:\n{entries}{NAMES}"),
    );
    let expected = [
        "error malformed-message locale.yaml:3",
        "error unknown-placeholder locale.yaml:4",
        "error unknown-form locale.yaml:11",
        "warning unsynced data/scripts/main.story:15",
        "warning dropped-placeholder locale.yaml:5",
        "warning missing-plural locale.yaml:6",
        "warning untranslated locale.yaml:8",
        "warning review locale.yaml:9",
        "warning overflow locale.yaml:10",
        "warning unknown-key locale.yaml:12",
        "warning unused-entry locale.yaml:13",
    ];
    assert_eq!(findings(&folder), expected);
    assert_has(
        &folder.fails("check"),
        &["`many` (for 0)", "pl             9/14"],
    );
}

#[test]
fn it_finds_each_fault_of_files_and_rooms() {
    let script = "item key \"Test\"\nroom hall \"Hall\":\n    object sign \"Test\"\n    object lamp \"Test\"\n    object ghost \"Test\" hidden\n    label words \"Ada\"\nroom attic \"Test\"\n";
    let text = format!(
        "locales: [en, pl, {{ id: de, partial: true, fonts: none.ttf }}]\nlines:\n{}",
        NAMES.replace("Ada, pl: a", "Ada, pl: bardzo długie imię i nazwisko")
    );
    let folder = Folder::game(script, &text);
    folder.write("data/rooms/hall.yaml", "background: bad.png\nobjects:\n  sign: { image: sign.png }\n  lamp: { image: Lamp.png }\nlabels:\n  words: { at: [0, 0], size: [90, 40] }\n");
    folder.write("data/bad.png", "not an image");
    ["sign", "sign.de", "sign.it", "sign.old", "Sign.pl", "lamp"]
        .iter()
        .for_each(|name| folder.image(&format!("data/{name}.png"), (9, 9), [0; 3]));
    let expected = [
        "error bad-image data/bad.png",
        "error missing-file data/rooms/hall.yaml:4",
        "error missing-file locale.yaml:1",
        "warning letter-case data/Sign.pl.png",
        "warning unreachable data/scripts/main.story:1",
        "warning unreachable data/scripts/main.story:5",
        "warning unreachable data/scripts/main.story:7",
        "warning unknown-variant data/sign.it.png",
        "warning untranslated-file data/sign.png",
        "warning overflow locale.yaml:4",
    ];
    assert_eq!(findings(&folder), expected);
    assert_has(
        &folder.fails("check"),
        &["letter case matters on Linux and Android"],
    );
}

#[test]
fn warnings_fail_only_when_strict_and_many_of_a_kind_are_summarised() {
    let lines: Vec<String> = (0..200)
        .map(|number| format!("\"Line {number}.\""))
        .collect();
    let folder = Folder::game(
        &hall(&lines.iter().map(String::as_str).collect::<Vec<_>>()),
        &format!("locales: [en, pl]\nlines:\n{NAMES}"),
    );
    folder.ok("sync");
    let report = folder.ok("check");
    assert_has(
        &report,
        &[
            "and 195 more of the kind `untranslated` in pl",
            "0 errors, 200 warnings",
            "3/203",
            "3/403",
            "1%",
        ],
    );
    assert!(report.lines().count() < 30 && findings(&folder).len() == 200);
    folder.fails("check --strict");
}

#[test]
fn a_number_in_quotes_is_named_as_that() {
    let folder = Folder::lighthouse();
    folder.replace("data/game.yaml", "speed: 30", "speed: \"30\"");
    assert_has(
        &folder.fails("check"),
        &["\"30\", expected a number", "with no quotes"],
    );
}

#[test]
fn a_slip_in_a_statement_gets_a_message_about_that_slip() {
    for (lines, message) in [
        (
            &["walk to"][..],
            "expected a spot, an object or a character here",
        ),
        (&["put ada to hall"], "expected `in`, `away` or `at` here"),
        (&["if 1 => 2:", "    end"], "expected `>=` here"),
        (
            &["if true:", "    end", "else if false:", "    end"],
            "elif open:",
        ),
        (
            &["if true:"],
            "indent what belongs to it on the lines below",
        ),
        (&["ding"], "write: do ding"),
    ] {
        let folder = Folder::game(
            &format!("block ding:\n    end\n{}", hall(lines)),
            "locales: [en]",
        );
        assert_has(&folder.fails("check"), &[message, "1 error"]);
    }
    for (declaration, message) in [
        (
            "var oven: cold, hot = cold",
            "var mood: calm | angry = calm",
        ),
        ("var buns: 0..99 = 100", "a number from 0 to 99"),
        ("item key", "expected its name in double quotes"),
    ] {
        let folder = Folder::game(
            &format!("{declaration}\n{}", hall(&["end"])),
            "locales: [en]",
        );
        assert_has(&folder.fails("check"), &[message, "1 error"]);
    }
}
