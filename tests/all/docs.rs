//! The manual's examples compile, and it names all that it should.

use std::collections::BTreeMap;

use dragoman::Assets;
use dragoman::internals::script::compile_leniently;
use dragoman::locale::{Catalog, EngineText};

use crate::support::{Folder, MANIFEST, assert_has, repository};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

/// The tag and text of each example that is a script or YAML.
fn examples(page: &str) -> Vec<(String, String)> {
    let fences = page
        .split("\n```")
        .skip(1)
        .step_by(2)
        .filter_map(|fence| fence.split_once('\n'));
    let code = fences.filter(|(head, _)| head.starts_with("story") || head.starts_with("yaml"));
    code.map(|(head, text)| {
        (
            head.split_once(' ')
                .expect("a tag on each example")
                .1
                .to_owned(),
            format!("{text}\n"),
        )
    })
    .collect()
}

#[test]
fn the_examples_of_each_reference_page_are_one_game() {
    for name in ["scripts.md", "game-files.md"] {
        let mut files: BTreeMap<String, Vec<u8>> = BTreeMap::new();
        for (tag, text) in examples(&page(name)) {
            files
                .entry(tag.strip_prefix("file=").unwrap().to_owned())
                .or_default()
                .extend(text.bytes());
        }
        let (game, _) = compile_leniently(&Assets::memory(files))
            .unwrap_or_else(|problems| panic!("{name}: {problems}"));
        assert!(game.lines.count() > 10);
    }
}

#[test]
fn the_tutorials_game_can_be_won_and_syncs_as_it_says() {
    let (starter, tutorial) = (Folder::empty(), page("tutorial.md"));
    starter.ok("new mine");
    let folder = Folder::copy_of(&starter.path("mine"));
    folder.replace("data/scripts/main.story", "  end\n", "  go garden\n");
    for (tag, text) in examples(&tutorial) {
        folder.write(tag.strip_prefix("file=").unwrap(), text);
    }
    assert_has(
        &folder.ok("solve"),
        &["There is no dead end", "use rake on tree"],
    );
    let synced = folder.run(&["sync"]);
    let printed = synced.out + &synced.err;
    assert_has(
        &tutorial,
        &[printed
            .lines()
            .find(|line| line.starts_with("Synced"))
            .unwrap()],
    );
    assert_has(
        &folder.run(&["bundel", ".", "../dist"]).err,
        &["did you mean `bundle`"],
    );
}

#[test]
fn the_examples_of_locale_yaml_are_read() {
    let examples = examples(&page("locale.md"));
    assert!(!examples.is_empty());
    for (_, text) in examples {
        Catalog::parse(&dragoman::diagnostic::Source::new("locale.md", text)).unwrap();
    }
}

#[test]
fn each_example_of_an_error_gives_that_error() {
    let examples = examples(&page("errors.md"));
    assert!(examples.len() >= 12);
    for (tag, text) in examples {
        let script = format!("character ada \"Ada\"\nroom hall \"Hall\"\n{text}");
        let game = Assets::memory([
            ("data/game.yaml", MANIFEST.as_bytes().to_vec()),
            ("data/scripts/a.story", script.into_bytes()),
        ]);
        let problems = dragoman::internals::script::compile(&game).unwrap_err();
        assert!(
            problems
                .0
                .iter()
                .all(|problem| Some(problem.code) == tag.strip_prefix("error=")),
            "{tag}: {problems}"
        );
    }
}

#[test]
fn every_error_code_and_engine_text_is_in_the_manual() {
    let (errors, locale) = (page("errors.md"), page("locale.md"));
    for (name, code) in crate::structure::sources() {
        let flat: String = code.split_whitespace().collect();
        let calls = ["error(\"", "warning(\""]
            .into_iter()
            .flat_map(|call| flat.split(call).skip(1));
        for code in calls
            .filter_map(|rest| rest.split_once("\","))
            .map(|(code, _)| code)
            .filter(|code| code.chars().all(|c| c.is_ascii_lowercase() || c == '-'))
        {
            assert!(errors.contains(&format!("`{code}`")), "{code}, from {name}");
        }
    }
    assert!(
        EngineText::ALL
            .iter()
            .all(|text| locale.contains(&format!("`{}`", text.name())))
    );
}
