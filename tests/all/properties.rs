//! What must hold for any input. The seeds are fixed, so a failure can be run again.

use std::collections::BTreeMap;

use dragoman::Assets;
use dragoman::diagnostic::Source;
use dragoman::internals::geometry::{Point, Polygon, WalkArea};
use dragoman::internals::tools::exchange::{export, import};
use dragoman::internals::tools::sync;
use dragoman::locale::message::Message;
use dragoman::locale::{Catalog, Digest, LanguageId, LineKey, Status};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, hall, repository};

fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Config::default()
    }
}

fn catalog(folder: &Folder) -> Catalog {
    Catalog::parse(&Source::new("locale.yaml", folder.locale())).unwrap()
}

/// Any characters at all, and often those that formats give a meaning to.
fn any_text() -> impl Strategy<Value = String> {
    let special = proptest::sample::select(
        &[
            "\n", "\r", "\t", " ", "\"", "'", "\\", "=", "-", ",", ";", "#", "<", "&", "]]>",
            "_x000D_", "TODO", "1", "\u{2060}", "e\u{301}",
        ][..],
    );
    vec(
        prop_oneof![
            special.prop_map(str::to_owned),
            any::<char>().prop_map(String::from)
        ],
        1..6,
    )
    .prop_map(|parts| parts.concat())
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.chars()
            .map(|c| format!("\\U{:08x}", u32::from(c)))
            .collect::<String>()
    )
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_edits_and_syncs_lose_a_translation_or_show_a_wrong_one(rounds in vec(vec((0..6_u8, 0..12_usize, 0..12_usize), 1..5), 1..7), spaced: bool) {
        const WORDS: [&str; 12] = ["the", "key", "is", "under", "old", "table", "left", "right", "no", "yes", "door", "é"];
        let gap = if spaced { "\r\n" } else { "" };
        let folder = Folder::game("", &format!("locales: [en, fr]\r\nlines:\r\n- en: Hall\r\n{gap}- {{ en: Ada }}\r\n"));
        let mut lines: Vec<(String, &str)> = vec![("the key is under the old table".into(), "")];
        // Each translation that was ever made, with the line that it was made for.
        let mut made: BTreeMap<String, LineKey> = BTreeMap::new();
        for round in rounds {
            for (edit, a, b) in round {
                let at = a % lines.len();
                match edit {
                    0 => lines.insert(at, (format!("{} {}", WORDS[a], WORDS[b]), "")),
                    1 if lines.len() > 1 => _ = lines.remove(at),
                    2 => lines[at].0 += &format!(" {}", WORDS[b]),
                    3 => lines[at].0 = lines[at].0.rsplit_once(' ').map_or("yes", |(start, _)| start).to_owned(),
                    4 => lines[at].1 = ["", " @one", " @two"][b % 3],
                    _ => { let other = b % lines.len(); lines.swap(at, other) }
                }
            }
            let said: Vec<String> = lines.iter().map(|(text, context)| format!("\"{text}\"{context}")).collect();
            folder.script(&hall(&said.iter().map(String::as_str).collect::<Vec<_>>()));
            sync::run(&folder.assets(), &folder.path(""), &sync::Options::default()).unwrap();
            prop_assert!(sync::run(&folder.assets(), &folder.path(""), &sync::Options::default()).unwrap().files.is_empty());

            let synced = catalog(&folder);
            let french = synced.languages().closest("fr").unwrap();
            let entries: Vec<_> = synced.entries().collect();
            for (translation, key) in &made {
                let holders: Vec<_> = entries.iter().filter(|entry| entry.text(french) == translation).collect();
                prop_assert_eq!(holders.len(), 1, "{} in {}", translation, folder.locale());
                prop_assert!(holders[0].key() == *key || holders[0].status(french) == Status::Review, "{}", folder.locale());
            }
            let mut text = folder.locale();
            for entry in entries.iter().filter(|entry| entry.status(french) == Status::Untranslated) {
                prop_assert!(!entry.line_id().is_empty());
                let translation = format!("t{}", made.len());
                text = text.replacen("fr: TODO", &format!("fr: {translation}"), 1);
                made.insert(translation, entry.key());
            }
            folder.write("locale.yaml", text);
        }
    }

    #[test]
    fn export_then_import_changes_nothing_and_carries_any_text(rows in vec((any_text(), any_text(), any::<bool>()), 1..5)) {
        let file = |has_french: bool| {
            let entry = |(number, (base, french, is_review)): (usize, &(String, String, bool))| {
                let mark = if *is_review { format!("  review: {{ was: Old, fr: '{}' }}\n", Digest::of(french)) } else { String::new() };
                let french = if has_french { format!("  fr: {}\n{mark}", quoted(french)) } else { String::new() };
                format!("- en: {}\n  context: c{number}\n  line_id: id{number}\n{french}", quoted(base))
            };
            format!("locales: [en, fr]\nlines:\n{}", rows.iter().enumerate().map(entry).collect::<String>())
        };
        for name in ["fr.po", "fr.xlf", "fr.csv", "fr.tsv", "fr.xlsx"] {
            let (full, bare) = (Folder::with_text(&file(true)), Folder::with_text(&file(false)));
            export::run(&Assets::folder(full.path("")), &full.path(""), &full.path(name), &export::Options::default()).unwrap();
            for folder in [&full, &bare] {
                let report = import::run(&Assets::folder(folder.path("")), &folder.path(""), &full.path(name), &import::Options::default()).unwrap();
                prop_assert_eq!((report.conflicts(), report.unmatched), (0, 0), "{}", name);
            }
            prop_assert_eq!(full.locale(), file(true), "{}", name);
            let carried = catalog(&bare);
            let french = carried.languages().closest("fr").unwrap();
            // A cell of nothing but spaces is an empty one.
            for (entry, (_, text, is_review)) in carried.lines().zip(&rows).filter(|(_, row)| !row.1.trim().is_empty()) {
                let lines = |text: &str| text.split('\n').map(|line| line.trim_end_matches('\r').to_owned()).collect::<Vec<_>>();
                prop_assert_eq!((lines(entry.text(french)), entry.status(french) == Status::Review), (lines(text), *is_review), "{}", name);
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_path_stays_on_the_ground_and_is_no_longer_than_the_way_back(shapes in vec(vec((0..40_u8, 0..40_u8), 3..6), 2..5), ends: [(u8, u8); 2]) {
        let point = |(x, y): (u8, u8)| Point::new(f32::from(x % 40) * 25.0, f32::from(y % 40) * 17.0);
        let mut polygons: Vec<Polygon> = shapes.into_iter().map(|corners| corners.into_iter().map(point).collect::<Vec<_>>().try_into().unwrap()).collect();
        let holes = polygons.split_off(polygons.len() / 2 + 1);
        let floor = WalkArea::new(polygons, holes);
        let from = floor.nearest(point(ends[0]));
        prop_assume!(floor.contains(from));
        let path = [vec![from], floor.path(from, point(ends[1]))].concat();
        let is_near_ground = |at: Point| floor.nearest(at).distance(at) < 1.0;
        prop_assert!(floor.contains(path[path.len() - 1]));
        prop_assert!(path.windows(2).all(|leg| (0..20).all(|step| is_near_ground(leg[0].lerp(leg[1], step as f32 / 20.0)))));
        let length = |path: &[Point]| path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
        let back = [vec![path[path.len() - 1]], floor.path(path[path.len() - 1], from)].concat();
        prop_assert!((length(&path) - length(&back)).abs() < 1.0);
    }

    #[test]
    fn any_message_is_text_or_a_fault_inside_it(parts in vec(proptest::sample::select(&["{", "}", "n", ",", " plural,", "select,", "one", "other {", "#", "=1", "{em}", "{/em}", "é", "'", " offset:"][..]), 0..14)) {
        let text = parts.concat();
        match Message::parse(&text) {
            Ok(message) => prop_assert!(message.format(&LanguageId::english(), &[]).text.len() <= 3 * text.len()),
            Err(fault) => prop_assert!(text.get(fault.span).is_some()),
        }
    }

    #[test]
    fn a_damaged_game_file_is_a_game_or_errors_with_places(file in 0..100_usize, cuts in vec((any::<usize>(), 0..30_usize, any_text()), 1..4)) {
        let folder = Assets::folder(repository().join("tests/scenarios/lighthouse"));
        let mut files: Vec<(String, Vec<u8>)> = folder.list("data").into_iter().chain(["locale.yaml".to_owned()]).map(|name| (name.clone(), folder.read(&name).unwrap().into_owned())).collect();
        let mut texts: Vec<&mut Vec<u8>> = files.iter_mut().filter(|(name, _)| name.ends_with(".yaml") || name.ends_with(".story")).map(|(_, bytes)| bytes).collect();
        let chosen = file % texts.len();
        for (at, length, text) in cuts {
            let bytes = &mut texts[chosen];
            let at = at % bytes.len();
            let end = (at + length).min(bytes.len());
            bytes.splice(at..end, text.into_bytes());
        }
        if let Err(problems) = dragoman::internals::project::Project::open(Assets::memory(files)) {
            prop_assert!(problems.0.iter().all(|problem| problem.hint.is_some() && problem.render().contains(&problem.place.as_ref().unwrap().file)));
        }
    }
}

#[test]
fn a_reload_that_reads_only_changed_blocks_equals_a_fresh_read() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut entries: Vec<String> = (0..900)
        .map(|number| format!("  - en: \"line {number}\"\n    fr: ligne é {number}\n"))
        .collect();
    let source = |entries: &[String]| {
        Source::new(
            "",
            format!("locales: [en, fr]\nlines:\n{}", entries.concat()),
        )
    };
    let contents = |catalog: &Catalog| {
        let french = catalog.languages().closest("fr").unwrap();
        catalog
            .lines()
            .map(|entry| {
                (
                    entry.place(french).line.unwrap(),
                    entry.text(french).to_owned(),
                )
            })
            .collect::<Vec<_>>()
    };
    let mut current = Catalog::parse(&source(&entries)).unwrap();
    for round in 0..30 {
        let at = random.usize(..entries.len());
        entries.splice(
            at..at + round % 2,
            (round % 3 > 0).then(|| format!("  - {{ en: new {round}, fr: \"ç\" }}\n")),
        );
        current = current.with_source(source(&entries).into()).unwrap();
        // An alias makes the file be read as one piece.
        let whole = Catalog::parse(&Source::new(
            "",
            source(&entries)
                .text
                .replace("[en, fr]", "[&a en,fr]")
                .replacen("lines:\n", "x: *a\nlines:\n", 1)
                + "y: *a\n",
        ))
        .unwrap();
        assert_eq!(
            contents(&current),
            contents(&whole)
                .into_iter()
                .map(|(line, text)| (line - 1, text))
                .collect::<Vec<_>>()
        );
    }
}
