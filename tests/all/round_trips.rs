//! Awkward text goes out in each format, through other programs, and back.

use calamine::{Data, Reader};

use crate::exchange::FILES;
use crate::support::{Folder, assert_has, finish, hall};

const AWKWARD: [&str; 10] = [
    "- Bonjour",
    "=)",
    "+1",
    "@home",
    "007",
    "1.10",
    "TRUE",
    "'=1+1",
    "a \"b\"\nc;d\t<e> & f",
    "\nهل أنت هنا؟\n",
];

/// A game whose French is `AWKWARD`, or is not there yet, with a context, an `only` and a review.
fn awkward(has_french: bool) -> Folder {
    let lines: Vec<String> = (0..AWKWARD.len())
        .map(|number| format!("\"={number}\""))
        .chain(["\"=0\" @other".into()])
        .collect();
    let french = |text: &str| {
        if has_french {
            format!(", fr: {}", serde_json::json!(text))
        } else {
            String::new()
        }
    };
    let entries: String = AWKWARD
        .iter()
        .enumerate()
        .map(|(number, text)| format!("- {{ en: '={number}'{} }}\n", french(text)))
        .collect();
    let mark = if has_french {
        format!(
            ", review: {{ was: Old, fr: '{}' }}",
            dragoman::locale::Digest::of("Autre")
        )
    } else {
        String::new()
    };
    let special = format!(
        "- {{ en: '=0', context: other{}{mark} }}\n- {{ en: '=0', only: ada{} }}\n",
        french("Autre"),
        french("Elle")
    );
    let text = format!(
        "locales: [en, fr]\nlines:\n{entries}{special}obsolete:\n- {{ en: Gone, fr: Parti }}\n"
    );
    Folder::game(
        &hall(&lines.iter().map(String::as_str).collect::<Vec<_>>()),
        &text,
    )
}

fn assert_brings_everything(file: &std::path::Path) {
    let other = awkward(false);
    other.ok(&format!("import . {}", file.display()));
    for (number, text) in AWKWARD.iter().enumerate() {
        assert_eq!(
            other.text("fr", &format!("={number}"), &[]),
            *text,
            "{file:?}"
        );
    }
    assert_eq!(
        [
            other.text("fr", "=0", &["--only", "ada"]),
            other.text("fr", "=0", &["--context", "other"])
        ],
        ["Elle", "=0"]
    );
    assert_has(&other.locale(), &["fr: \"Autre\", review: { was: \"Old\""]);
}

#[test]
fn every_format_carries_everything_to_another_copy_of_the_game() {
    let folder = awkward(true);
    for file in FILES {
        folder.ok(&format!("export . {file}"));
        assert_brings_everything(&folder.path(file));
    }
}

#[test]
#[ignore = "needs gettext"]
fn exported_po_passes_msgfmt_and_survives_gettexts_own_tools() {
    let folder = awkward(true);
    folder.ok("export . fr.po");
    folder.ok("export . all.pot");
    assert_has(
        &folder.read("fr.po"),
        &[
            "#: hall\n",
            "#, fuzzy\n#| msgid \"Old\"\nmsgctxt \"other\"\n",
            "#~ msgid \"Gone\"",
        ],
    );
    for (program, words) in [
        ("msgfmt", "-c fr.po"),
        ("msgfmt", "-c all.pot"),
        ("msgcat", "--width=20 fr.po -o wrapped.po"),
    ] {
        let output = finish(folder.program(program).args(words.split(' ')));
        assert_eq!(output.status, 0, "{}", output.err);
    }
    assert_brings_everything(&folder.path("wrapped.po"));
}

#[test]
#[ignore = "needs LibreOffice"]
fn sheets_are_text_in_libreoffice_and_survive_being_saved_by_it() {
    let folder = awkward(true);
    for (file, filter) in [
        ("book.xlsx", None),
        ("plain.csv", Some("--infilter=CSV:44,34,76")),
    ] {
        folder.ok(&format!("export . {file}"));
        let output = finish(folder.program("soffice").args(filter).args([
            "--headless",
            "--convert-to",
            "xlsx",
            "--outdir",
            "saved",
            file,
        ]));
        assert_eq!(output.status, 0, "{}", output.err);
        let saved = folder.path(&format!("saved/{file}")).with_extension("xlsx");
        let mut workbook = calamine::open_workbook_auto(&saved).unwrap();
        let tab = workbook.sheet_names()[0].clone();
        assert!(
            workbook
                .worksheet_range(&tab)
                .unwrap()
                .used_cells()
                .all(|(.., cell)| matches!(cell, Data::String(_)))
        );
        assert!(
            workbook
                .worksheet_formula(&tab)
                .unwrap()
                .used_cells()
                .next()
                .is_none()
        );
        assert_brings_everything(&saved);
        assert_has(
            &folder.ok(&format!("import . {}", saved.display())),
            &["fr: no changes."],
        );
    }
}
