//! Real translation files by other people, which are kept outside the project.

use super::shared;
use crate::support::{Folder, assert_has};

/// For each language: its id, and how many lines are translated, under review and untranslated.
fn counts(folder: &Folder) -> Vec<String> {
    let report: serde_json::Value = serde_json::from_str(&folder.ok("languages --json")).unwrap();
    let describe = |one: &serde_json::Value| {
        format!(
            "{} {} {} {}",
            one["id"].as_str().unwrap(),
            one["translated"],
            one["review"],
            one["untranslated"]
        )
    };
    report["languages"]
        .as_array()
        .unwrap()
        .iter()
        .skip(1)
        .map(describe)
        .collect()
}

fn import(folder: &Folder, file: &std::path::Path) -> crate::support::Output {
    folder.run(&["import", ".", file.to_str().unwrap(), "--add"])
}

#[test]
#[ignore = "needs ../shared"]
fn scummvms_interface_imports_whole() {
    let files = shared("outside/scummvm-ui");
    let folder = Folder::with_text("locales: [en]\n");
    for file in ["he.po", "ja.po", "pl_PL.po"] {
        assert_eq!(import(&folder, &files.join(file)).status, 0);
    }
    assert_eq!(
        counts(&folder),
        ["he 1813 0 0", "ja 1813 0 0", "pl_PL 1154 331 328"]
    );
    folder.ok("export . pl.po --lang pl");
    assert_has(&folder.ok("import . pl.po"), &["no changes"]);
}

#[test]
#[ignore = "needs ../shared"]
fn supernova_is_refused_until_it_is_converted() {
    let files = shared("outside/supernova");
    let folder = Folder::with_text("locales: [de]\n");
    for (file, parts) in [
        ("strings1-en.po", ["en.po:39", "iconv"]),
        ("strings1-it.po", ["it.po:17", "msgconv"]),
    ] {
        assert_has(&import(&folder, &files.join(file)).err, &parts);
        let converted = crate::support::finish(
            folder
                .program("iconv")
                .args(["-f", "CP850", "-t", "UTF-8"])
                .arg(files.join(file)),
        );
        folder.write(
            file,
            converted.out.replace("charset=CP850", "charset=UTF-8"),
        );
        assert_eq!(import(&folder, &folder.path(file)).status, 0);
    }
    assert_eq!(counts(&folder), ["en_US 654 0 0", "it 654 0 0"]);
    assert_eq!(folder.text("it", "Öffne", &[]), "Apri");
}

#[test]
#[ignore = "needs ../shared"]
fn escorias_godot_sheets_import_whole() {
    let files = shared("outside/escoria");
    let folder = Folder::with_text("locales: [en]\n");
    for file in ["game.csv", "main_menu.csv"] {
        assert_eq!(import(&folder, &files.join(file)).status, 0);
    }
    assert_eq!(counts(&folder), ["fr 46 0 0", "de 46 0 0", "es 46 0 0"]);
    assert_eq!(folder.text("de", "New game", &[]), "Neues Spiel");
}
