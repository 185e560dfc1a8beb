//! Checks the source code against the rules of `docs/architecture.md`: which module may import
//! which, and which may touch SDL, files or the clock.

use std::collections::{BTreeMap, BTreeSet};

use dragoman::Assets;

use crate::support::repository;

/// Returns each source file's path under `src`, with its code less the comment lines.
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

/// Returns the top-level module that the file `name` belongs to.
fn module_of(name: &str) -> &str {
    name.split(['/', '.']).next().unwrap()
}

/// Returns the top-level modules whose code contains any of `words`.
fn modules_mentioning(words: &[&str]) -> Vec<String> {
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
fn sdl_yaml_files_and_the_clock_are_used_only_by_their_own_modules() {
    assert_eq!(modules_mentioning(&["sdl2::"]), ["sdl"]);
    assert_eq!(modules_mentioning(&["serde_yaml::"]), ["assets"]);
    assert_eq!(modules_mentioning(&["std::fs"]), ["assets"]);
    assert_eq!(
        modules_mentioning(&["Instant", "SystemTime", "Timestamp::now"]),
        ["app", "sdl"]
    );
    assert!(
        !modules_mentioning(&[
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
    let mentions_storage = |code: &str| {
        ["locale::file", ".record()", ".file()", ".po_files()"]
            .iter()
            .any(|word| code.contains(word))
    };
    for (name, _) in sources().iter().filter(|(_, code)| mentions_storage(code)) {
        let folders = ["locale/", "tools/edit/", "tools/resolve/"];
        assert!(
            folders.iter().any(|folder| name.starts_with(folder)),
            "{name}"
        );
    }
}

/// A path split at `::`, such as `["ui", "hud", "lists"]`.
type ItemPath = Vec<String>;

/// Returns every path in the tree of a `use`: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn expand_use_tree(tree: &str) -> Vec<ItemPath> {
    let (mut paths, mut path, mut prefix_lengths) = (Vec::new(), ItemPath::new(), vec![0]);
    for piece in format!("{tree},").split_inclusive(['{', ',', '}']) {
        let (text, delimiter) = piece.split_at(piece.len() - 1);
        let segments = text.split("::");
        // Taking the first word drops an `as` and its new name.
        let segments = segments.filter_map(|segment| segment.split_whitespace().next());
        path.extend(segments.map(str::to_owned));
        if delimiter == "{" {
            prefix_lengths.push(path.len());
            continue;
        }
        if path.len() > *prefix_lengths.last().unwrap() {
            paths.push(path.clone());
        }
        if delimiter == "}" {
            prefix_lengths.pop();
        }
        path.truncate(*prefix_lengths.last().unwrap());
    }
    paths
}

/// Returns the paths that `code` names outside its unit tests: first those in `use` declarations,
/// then those written out in place.
fn paths_in(code: &str) -> Vec<ItemPath> {
    let code = code.split("#[cfg(test)]").next().unwrap();
    // A visibility names a module without importing it.
    let code = code.replace("pub(in crate::ui)", "pub");
    let (mut imported, mut in_place) = (Vec::new(), Vec::new());
    for statement in code.split(';') {
        let keyword = statement.match_indices("use ").find(|&(at, _)| {
            let before = statement[..at].rsplit('\n').next().unwrap().trim();
            before.is_empty() || (before.starts_with("pub") && !before.contains(' '))
        });
        let (other, declaration) = statement.split_at(keyword.map_or(statement.len(), |k| k.0));
        imported.extend(expand_use_tree(declaration.trim_start_matches("use ")));
        let words = other.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        in_place.extend(
            words
                .filter(|word| word.contains("::"))
                .flat_map(expand_use_tree),
        );
    }
    [imported, in_place].concat()
}

/// Returns the module that defines what `path` names in `module`, following re-exports. `modules`
/// has the paths that each module names. A path into another crate gives `module` itself.
fn defining_module(
    modules: &BTreeMap<ItemPath, Vec<ItemPath>>,
    module: &[String],
    path: &[String],
) -> ItemPath {
    let mut current = module.to_vec();
    for segment in path {
        let child = [&current[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => current.clear(),
            "super" => _ = current.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => current = child,
            _ => {
                let mut paths = modules.get(&current).into_iter().flatten();
                return match paths.find(|path| path.last() == Some(segment)) {
                    Some(import) if current != module => defining_module(modules, &current, import),
                    _ => current,
                };
            }
        }
    }
    current
}

/// Returns each import inside `ui` that is part of a circle, as `a -> b`.
///
/// Imports are compared between siblings, so a folder counts as one module to those beside it.
/// Inside the folder, its `mod.rs` counts as one more sibling of its files.
fn circular_imports_in_ui(sources: &[(String, String)]) -> Vec<String> {
    let modules: BTreeMap<ItemPath, Vec<ItemPath>> = sources
        .iter()
        .filter(|(name, _)| module_of(name) == "ui")
        .map(|(name, code)| {
            let name = name.trim_end_matches(".rs").trim_end_matches("/mod");
            (name.split('/').map(str::to_owned).collect(), paths_in(code))
        })
        .collect();
    let mut imports = BTreeSet::new();
    for (from, paths) in &modules {
        for path in paths {
            let to = defining_module(&modules, from, path);
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let sibling = |module: &[String]| module[..module.len().min(shared + 1)].join("::");
            if shared > 0 && *from != to {
                imports.insert((sibling(from), sibling(&to)));
            }
        }
    }
    let leads_to = |start: &String, goal: &String| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            if seen.insert(module) {
                let outgoing = imports.iter().filter(|(from, _)| from == module);
                pending.extend(outgoing.map(|(_, to)| to));
            }
        }
        seen.contains(goal)
    };
    imports
        .iter()
        .filter(|(from, to)| leads_to(to, from))
        .map(|(from, to)| format!("{from} -> {to}"))
        .collect()
}

#[test]
fn the_modules_of_ui_import_each_other_in_no_circle() {
    let circular = circular_imports_in_ui(&sources());
    assert!(circular.is_empty(), "{}", circular.join("\n"));
}

#[test]
fn an_import_circle_is_found_through_re_exports_folders_and_paths_in_place() {
    let circles_with = |code_of_c: &str| {
        let files = [
            ("ui/mod.rs", "mod a;\nmod b;\nmod c;\npub use a::A;"),
            ("ui/a.rs", "use super::{b::{self, B}};\npub struct A;"),
            ("ui/b/mod.rs", "mod inner;\npub struct B;"),
            (
                "ui/b/inner.rs",
                "pub(in crate::ui) fn f() { crate::ui::c::g(); }",
            ),
            ("ui/c.rs", code_of_c),
        ];
        circular_imports_in_ui(&files.map(|(name, code)| (name.to_owned(), code.to_owned())))
    };
    assert_eq!(circles_with("use crate::color::Color;"), [""; 0]);
    assert_eq!(
        circles_with("use super::A;"),
        ["ui::a -> ui::b", "ui::b -> ui::c", "ui::c -> ui::a"]
    );
}
