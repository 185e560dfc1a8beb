//! The parsed text of a large game is kept between runs, and is never stale.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, assert_has};

/// Over a megabyte, so that it is cached, and is read in several chunks.
fn large() -> String {
    let filler: String = (0..3000)
        .map(|n| format!("- en: line {n}\n  fr: {}\n", "é".repeat(250)))
        .collect();
    format!("locales: [en, fr, de]\nlines:\n{filler}- en: Test\n  fr: Essai\n  de: Probe\n")
}

fn caches(folder: &Folder) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("../.cache/dragoman/text")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn an_edit_shows_whatever_the_times_say_and_the_cache_may_be_damaged() {
    let folder = Folder::with_text(&large());
    let title = || folder.text("fr", "Test", &[]);
    assert_eq!(title(), "Essai");
    let cache = caches(&folder).remove(0);
    let stored = fs::read(&cache).unwrap();

    let time = folder
        .path("locale.yaml")
        .metadata()
        .unwrap()
        .modified()
        .unwrap();
    folder.replace("locale.yaml", "Essai", "Asset");
    fs::File::options()
        .write(true)
        .open(folder.path("locale.yaml"))
        .unwrap()
        .set_modified(time)
        .unwrap();
    assert_eq!(title(), "Asset");
    assert!(
        fs::read(&cache).unwrap() == stored,
        "the rest came from the cache, so it is not written again"
    );

    folder.replace("locale.yaml", "Asset", "Essai");
    let mut flipped = stored.clone();
    flipped[stored
        .windows(5)
        .position(|bytes| bytes == b"Essai")
        .unwrap()] = b'X';
    for damaged in [
        flipped,
        stored[..stored.len() / 2].to_vec(),
        vec![255; 99],
        Vec::new(),
    ] {
        fs::write(&cache, damaged).unwrap();
        assert_eq!(title(), "Essai");
    }
}

#[test]
fn the_same_entries_are_read_afresh_for_other_languages() {
    let folder = Folder::with_text(&large());
    assert_eq!(folder.text("fr", "Test", &[]), "Essai");
    folder.replace("locale.yaml", "[en, fr, de]", "[en, de, fr]");
    assert_eq!(folder.text("fr", "Test", &[]), "Essai");

    // As a tool that sorts its keys writes it.
    folder.write(
        "locale.yaml",
        large().replace("locales: [en, fr, de]\n", "\u{feff}") + "locales: [en, fr, de]",
    );
    assert_eq!(folder.text("de", "Test", &[]), "Probe");
}

#[test]
fn problems_among_cached_entries_have_their_lines() {
    let folder = Folder::with_text(&large());
    folder.ok("languages");
    for (new, parts) in [
        (
            "- en: \"line 2000\n",
            ["not valid YAML", "locale.yaml:4003"],
        ),
        (
            "- en: [line 2000]\n",
            ["not read as text", "locale.yaml:4003"],
        ),
        (
            "- en: line 7\n",
            ["on lines 17 and 4003", "locale.yaml:4003"],
        ),
    ] {
        folder.write("locale.yaml", large().replace("- en: line 2000\n", new));
        assert_has(&folder.fails("languages"), &parts);
    }
    let aliased = large()
        .replace("en: line 7\n", "en: &seven \"line 7\"\n")
        .replace("Probe", "*seven");
    folder.write("locale.yaml", aliased);
    assert_eq!(folder.text("de", "Test", &[]), "line 7");
}

#[test]
fn only_the_latest_games_are_kept() {
    let folder = Folder::empty();
    for game in 0..10 {
        folder.write(&format!("{game}/locale.yaml"), large());
        folder.ok(&format!("languages {game}"));
    }
    assert_eq!(caches(&folder).len(), 8);
}

#[test]
fn an_open_game_keeps_its_text_when_the_cache_is_replaced_or_deleted() {
    use dragoman::locale::{Catalog, Line};

    let folder = Folder::with_text(&large());
    let mut assets = folder.assets();
    assets.cache_folder = Some(folder.path("../.cache/dragoman/text"));
    // The first writes the cache, and the second reads each block from it when it is needed.
    let [_, catalog] = [(); 2].map(|()| Catalog::open(&assets).unwrap());
    let french = |line: &str| {
        catalog
            .format(
                catalog.languages().negotiate(&["fr"]),
                &Line::new(line),
                &[],
            )
            .text
    };

    folder.write("locale.yaml", large().replace('é', "è"));
    Catalog::open(&assets).unwrap();
    assert_eq!(french("line 7"), "é".repeat(250));
    fs::remove_file(caches(&folder).remove(0)).unwrap();
    assert_eq!(
        (french("line 2000"), french("Test")),
        ("é".repeat(250), "Essai".to_owned())
    );
}
