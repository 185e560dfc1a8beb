//! The rules of `docs/architecture.md`.

use dragoman::assets::Assets;

use crate::support::repository;

/// Each source file's name under `src`, and its code without comments.
pub fn sources() -> Vec<(String, String)> {
    let assets = Assets::folder(repository());
    let code = |name: &str| {
        assets
            .source(name)
            .unwrap()
            .text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assets
        .list("src")
        .iter()
        .filter(|name| name.ends_with(".rs"))
        .map(|name| (name["src/".len()..].to_owned(), code(name)))
        .collect()
}

fn module_of(name: &str) -> &str {
    name.split(['/', '.']).next().unwrap()
}

/// The modules whose code has any of `words`.
fn users(words: &[&str]) -> Vec<String> {
    let sources = sources()
        .into_iter()
        .filter(|(_, code)| words.iter().any(|word| code.contains(word)));
    let mut modules: Vec<String> = sources
        .map(|(name, _)| module_of(&name).to_owned())
        .collect();
    modules.dedup();
    modules
}

#[test]
fn a_module_uses_only_those_above_it_in_the_table() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let order: Vec<&str> = page
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    let rank = |module: &str| {
        order
            .iter()
            .position(|&known| known == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"))
    };
    for (name, code) in sources()
        .iter()
        .filter(|(name, _)| !matches!(module_of(name), "lib" | "main"))
    {
        for rest in code.split("crate::").skip(1) {
            let used = rest.strip_prefix('{').map_or(
                rest.split(|c: char| !c.is_alphanumeric()).next().unwrap(),
                |list| list.split('}').next().unwrap(),
            );
            assert!(
                used.split(", ")
                    .all(|used| rank(used) <= rank(module_of(name))),
                "{name} uses {used}"
            );
        }
    }
}

#[test]
fn each_outside_world_is_seen_from_its_own_place_only() {
    assert_eq!(users(&["sdl2::"]), ["sdl"]);
    assert_eq!(users(&["serde_yaml::"]), ["assets"]);
    assert_eq!(users(&["std::fs"]), ["assets"]);
    assert_eq!(
        users(&["Instant", "SystemTime", "Timestamp::now"]),
        ["app", "sdl"]
    );
    assert!(
        !users(&[
            "crate::locale",
            "crate::assets",
            "crate::diagnostic",
            ".text",
            "fastrand::u"
        ])
        .contains(&"sim".to_owned())
    );
}

#[test]
fn only_the_code_that_edits_a_games_text_knows_where_that_is_stored() {
    let knows = |code: &str| {
        ["locale::file", ".record()", ".file()", ".po_files()"]
            .iter()
            .any(|word| code.contains(word))
    };
    for (name, _) in sources().iter().filter(|(_, code)| knows(code)) {
        let folders = ["locale/", "tools/edit/", "tools/resolve/"];
        assert!(
            folders.iter().any(|folder| name.starts_with(folder)),
            "{name}"
        );
    }
}
