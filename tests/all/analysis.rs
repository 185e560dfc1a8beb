//! What the compiler knows about a game, as an editor would ask it: trees, symbols and references,
//! also while the game has errors.

use dragoman::Assets;
use dragoman::internals::script::syntax::grammar::Slot;
use dragoman::internals::script::syntax::{Node, parse};
use dragoman::internals::script::{Analysis, Symbol, analyze};

use crate::support::{MANIFEST, random_game};

const BROKEN: &str = r#"# The cast.
character ada "Ada"
var coins: 0..9 = 0
var mood: calm | cross = calm
item key "key
room hall "Hall"
    object door "door":
        on use key:
            #. She is counting.
            "{coins} \"coins\" left."  # Keep it short.
            iff coins > 2:
                set coins += 1
            if mood == cross and has kye or coins == 3:
                walk to mat
            hide hall/door
            take key extra
rom yard "Yard":
    on enter:
        drop key
"#;

const ROOM: &str =
    "spots: { mat: [9, 9] }\nobjects:\n  door:\n    states:\n      - when: \"coins > 1\"  # café\n";

fn analysed(manifest: &str) -> Analysis {
    let files = [
        ("data/game.yaml", manifest),
        ("data/rooms/hall.yaml", ROOM),
        ("data/scripts/main.story", BROKEN),
    ];
    analyze(&Assets::memory(
        files.map(|(name, text)| (name, text.as_bytes().to_vec())),
    ))
}

/// The definition and then each reference of the symbol at the end of the first `text` in the script.
fn uses(analysis: &Analysis, text: &str) -> Vec<String> {
    let offset = BROKEN.find(text).unwrap() + text.len() - 1;
    let symbol: &Symbol = analysis.symbols.at(2, offset).unwrap();
    let definition = analysis.symbols.definition(symbol);
    let origins = definition
        .into_iter()
        .chain(analysis.symbols.references(symbol));
    let describe = |origin: &dragoman::internals::game::Origin| {
        let source = &analysis.game.sources[origin.source];
        let file = source.name.rsplit('/').next().unwrap();
        format!(
            "{file}:{} {}",
            source.line_of(origin.span.start),
            &source.text[origin.span.clone()]
        )
    };
    origins.map(describe).collect()
}

#[test]
fn each_mistake_is_reported_once_and_causes_no_others() {
    let problems = analysed(MANIFEST).problems;
    let found: Vec<_> = problems
        .0
        .iter()
        .map(|problem| (problem.place.as_ref().unwrap().line.unwrap(), problem.code))
        .collect();
    let expected = [
        (5, "syntax"),
        (6, "syntax"),
        (11, "syntax"),
        (13, "unknown-name"),
        (16, "syntax"),
        (17, "syntax"),
    ];
    assert_eq!(found, expected, "{problems}");
}

#[test]
fn a_broken_game_still_has_its_symbols_and_their_references() {
    let analysis = analysed(MANIFEST);
    let in_script = |lines: &[usize], name: &str| -> Vec<String> {
        lines
            .iter()
            .map(|line| format!("main.story:{line} {name}"))
            .collect()
    };
    // The declaration lacks a quote, one use has a stray word, and one is in a misspelt room.
    assert_eq!(
        uses(&analysis, "item key"),
        in_script(&[5, 8, 16, 19], "key")
    );
    let mut coins = in_script(&[3, 10, 12, 13], "coins");
    coins.insert(1, "hall.yaml:5 coins".to_owned());
    assert_eq!(uses(&analysis, "set coins"), coins);
    assert_eq!(uses(&analysis, "== cross"), in_script(&[4, 13], "cross"));
    assert_eq!(
        uses(&analysis, "to mat"),
        ["hall.yaml:1 mat", "main.story:14 mat"]
    );
    assert_eq!(
        uses(&analysis, "hall/door"),
        [
            "main.story:7 door",
            "hall.yaml:3 door",
            "main.story:15 door"
        ]
    );
    assert!(uses(&analysis, "hide hall").contains(&"game.yaml:3 hall".to_owned()));

    let line = analysis
        .game
        .lines
        .values()
        .find(|line| line.text.ends_with("left."))
        .unwrap();
    assert_eq!(
        (&*line.place, &*line.note),
        ("hall/door", "She is counting.")
    );
}

#[test]
fn scripts_are_analysed_while_game_yaml_cannot_be_read() {
    let analysis = analysed("id: [");
    assert_eq!(
        analysis.problems.0[0].place.as_ref().unwrap().file,
        "data/game.yaml"
    );
    assert_eq!(uses(&analysis, "item key").len(), 4);
}

fn all_nodes(nodes: &[Node]) -> Vec<&Node> {
    nodes
        .iter()
        .flat_map(|node| [vec![node], all_nodes(&node.children)].concat())
        .collect()
}

#[test]
fn a_statement_keeps_the_comments_above_it_and_beside_it() {
    let analysis = analysed(MANIFEST);
    let tree = &analysis.trees[2];
    let comments_of = |text: &str| -> Vec<&str> {
        let has_text = |node: &&Node| {
            node.get(Slot::Text)
                .is_some_and(|it| BROKEN[it.span.clone()].contains(text))
        };
        let node = all_nodes(&tree.nodes).into_iter().find(has_text).unwrap();
        tree.comments[node.comments.clone()]
            .iter()
            .map(|span| &BROKEN[span.clone()])
            .collect()
    };
    assert_eq!(comments_of("Ada"), ["# The cast."]);
    assert_eq!(
        comments_of("left."),
        ["#. She is counting.", "# Keep it short."]
    );
    assert!(comments_of("door").is_empty());
}

#[test]
fn the_tree_of_a_damaged_script_accounts_for_every_character() {
    let mut invalid = 0;
    for seed in 0..300 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), random_game::script(seed));
        for _ in 0..random.usize(1..12) {
            let at = random.usize(..text.len() - 4);
            let scrap = [
                "", " ", "\n", "\t", ":", "\"", "#", "# note\n", "(", "@", "if ", "\r\n",
            ][random.usize(..12)];
            text.replace_range(at..at + random.usize(..4), scrap);
        }
        let (tree, problems) = parse(&dragoman::diagnostic::Source::new("a.story", &text));
        let nodes = all_nodes(&tree.nodes);
        let mut rest = text.clone().into_bytes();
        for span in nodes.iter().map(|node| &node.span).chain(&tree.comments) {
            rest[span.clone()].fill(b' ');
        }
        assert!(rest.trim_ascii().is_empty(), "seed {seed}");
        assert!(
            nodes.is_sorted_by_key(|node| node.span.start),
            "seed {seed}"
        );
        invalid += usize::from(!problems.0.is_empty());
    }
    assert!(invalid > 200, "{invalid}");
}
