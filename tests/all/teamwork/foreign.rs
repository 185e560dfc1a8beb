//! Files as other tools and people write them. Import takes all that it can, and names the rest.

use crate::support::texts::saying;
use crate::support::{Folder, assert_has};

pub fn xliff(language: &str, units: &str) -> String {
    format!(
        "<xliff version='1.2'><file original='x' source-language='en' target-language='{language}'><body>\n{units}\n</body></file></xliff>"
    )
}

fn unit(folder: &Folder, base: &str, inside: &str) -> String {
    let project = folder.project();
    let entry = project
        .catalog
        .find(dragoman::locale::LineKey::new(base, ""))
        .unwrap();
    format!(
        "<trans-unit id='{}' xmlns:sdl='urn:sdl'>{inside}</trans-unit>\n",
        entry.line_id()
    )
}

#[test]
fn xliff_segments_are_whole_and_confirmed_or_else_under_review() {
    let lines = ["Shut. Try later.", "Good night.", "Thanks.", "Yes. No."];
    let folder = Folder::saying(&lines, "[en, de]");
    let segment = |mid: u8, text: &str| format!("<mrk mtype='seg' mid='{mid}'>{text}</mrk>");
    let targets = [
        format!("<target>{} {}</target>", segment(1, "Zu."), segment(2, "")),
        format!("<target>\n    {}\n  </target>", segment(3, "Gute Nacht.")),
        format!(
            "<target>{}</target><sdl:seg-defs><sdl:seg id='4' conf='RejectedTranslation'/></sdl:seg-defs>",
            segment(4, "Bitte.")
        ),
        format!(
            "<target>\n {}\n {}\n</target>",
            segment(5, "Ja."),
            segment(6, "Nein.")
        ),
    ];
    let units = lines
        .iter()
        .zip(targets)
        .map(|(base, target)| unit(&folder, base, &format!("<source>{base}</source>{target}")));
    folder.write("de.xlf", xliff("de", &units.collect::<String>()));
    assert_has(&folder.ok("import . de.xlf"), &["2 new, 2 under review"]);
    assert_eq!(
        lines.map(|line| folder.text("de", line, &[])),
        [lines[0], "Gute Nacht.", lines[2], "Ja. Nein."]
    );
}

#[test]
fn xliff_inline_tags_are_restored_or_their_unit_is_named() {
    let folder = Folder::game(
        &format!(
            "var n: 0..9 = 3\n{}",
            saying(&[
                "I have {n} left.",
                "Up\\ndown.",
                "Do {em}not{/em} go.",
                "Stay."
            ])
        ),
        "locales: [en, de]\n",
    );
    folder.ok("sync");
    let units = [
        (
            "I have {n} left.",
            "I have <ph id='1'>{n}</ph> left.",
            "Noch <ph id='1'/>.",
        ),
        ("Up\ndown.", "Up<x id='1'/>down.", "Oben<x id='1'/>unten."),
        (
            "Do {em}not{/em} go.",
            "Do <g id='1'>not</g> go.",
            "Geh <g id='1'>nicht</g>.",
        ),
        ("Stay.", "Stay.", "Bleib <x id='9'/>."),
    ];
    let units = units.map(|(base, source, target)| {
        unit(
            &folder,
            base,
            &format!("<source>{source}</source><target>{target}</target>"),
        )
    });
    folder.write("de.xlf", xliff("de", &units.concat()));
    assert_has(
        &folder.says("import . de.xlf"),
        &["de: 3 new", "has an inline tag", "de.xlf:5"],
    );
    assert_has(
        &folder.locale(),
        &[
            "\"Noch {n}.\"",
            "\"Oben\\nunten.\"",
            "\"Geh {em}nicht{/em}.\"",
        ],
    );
    assert_eq!(folder.text("de", "Stay.", &[]), "Stay.");
}

#[test]
fn every_column_with_text_is_read_or_named() {
    let folder = Folder::saying(&["Wait."], "[en, fr]");
    folder.write(
        "in.csv",
        "No,en,German translation,Traduction (fr),it_text,,Notes (pl),comments,notes\n7,Wait.,Warte.,Attends.,Aspetta.,Czekaj.,Hm,Too curt?,Twice\n",
    );
    let printed = folder.says("import . in.csv");
    assert_has(
        &printed,
        &[
            "`No` is not read",
            "column 6, which has no heading",
            "“Czekaj.”",
            "`Notes (pl)` is not read",
            "`notes` is not read",
            "“Too curt?”",
        ],
    );
    assert_eq!(
        ["de", "fr", "it"].map(|language| folder.text(language, "Wait.", &[])),
        ["Warte.", "Attends.", "Aspetta."]
    );
    assert_has(
        &folder.says("import . in.csv --lang fr"),
        &["`German translation` is not read", "leave --lang out"],
    );
}

#[test]
fn every_row_and_comment_that_is_not_taken_is_named() {
    let folder = Folder::saying(&["Wait."], "[en, fr]");
    let strays: String = (0..30)
        .map(|number| format!("msgid \"Stray {number}\"\nmsgstr \"x\"\n\n"))
        .collect();
    folder.write("in.po", format!("msgid \"\"\nmsgstr \"Language: fr\\n\"\n\n# Is she cross?\nmsgid \"Wait.\"\nmsgstr \"Attends.\"\n\nmsgid \"Hall\"\nmsgstr \"\"\n\n{strays}#~ msgid \"Gone\"\n#~ msgstr \"Parti\"\n"));
    let printed = folder.says("import . in.po");
    assert_has(
        &printed,
        &[
            "“Is she cross?”",
            "“Gone”",
            "Read 33 rows. Besides: 1 with no translation, 31 not matched.",
        ],
    );
    assert!((0..30).all(|number| printed.contains(&format!("“Stray {number}”"))));
}

#[test]
fn a_region_that_a_service_has_added_goes_to_the_games_language() {
    let folder = Folder::saying(&["Wait."], "[en, ar, fr]");
    for (language, text) in [("ar_SA", "انتظر."), ("fr_CA", "Minute.")] {
        folder.write("in.po", format!("msgid \"\"\nmsgstr \"Language: {language}\\n\"\n\nmsgid \"Wait.\"\nmsgstr \"{text}\"\n"));
        folder.ok("import . in.po");
    }
    assert_eq!(
        [
            folder.counts("ar"),
            folder.counts("fr"),
            folder.counts("fr_CA")
        ]
        .map(|counts| counts[0]),
        [1, 0, 1]
    );
    assert!(!folder.locale().contains("ar_SA"));

    folder.ok("export . eg.po --lang ar_MA");
    folder.type_in_po("eg.po", "Wait.", "تسنى.");
    assert_has(&folder.ok("import . eg.po"), &["ar_MA (a new language)"]);
}
