//! Every statement's description is complete and true, and all that is made from the descriptions
//! is up to date: the tables of the manual, and the editor's grammar.

use std::cell::RefCell;
use std::collections::BTreeSet;

use dragoman::Assets;
use dragoman::internals::game::pack::StoredGame;
use dragoman::internals::game::{Fact, Game, Id, Op};
use dragoman::internals::script::syntax::Node;
use dragoman::internals::script::syntax::grammar::{Container, Kind, Nesting, RULES, Rule, Slot};
use dragoman::internals::script::{analyze, compile};
use dragoman::internals::sim::{CallStack, Facts, StackFrame, Story};
use serde_json::{Value, json};

use crate::support::{assert_up_to_date, puzzles, random_game, repository, wav};

/// Declares all that the examples name. `{}` marks the place for each kind of statement.
const HOST: &str = r#"var open = false
var coins: 0..9 = 0
character eve "Eve"
character tom "Tom":
    {Character}
item key "key"
item lamp "lamp":
    {Thing}
room garden "Garden"
closeup keypad "Keypad"
block ring_bell:
    "Ding."
{File}
room cellar "Cellar":
    {Room}
    object door "door":
        on use:
            cycle:
                "Hm."
                {Replies}
            dialog:
                "Go on.":
                    if open:
                        "Open."
                    {Handler}
                {Dialog}
                "Goodbye.":
                    leave
"#;

/// A game that has the example of `rule`, and the offset of that in its script.
fn game_with_example(rule: &Rule) -> (Assets, usize) {
    let children: &[&str] = match rule.kind.nesting() {
        _ if !rule.example.ends_with(':') => &[],
        Nesting::Optional(Container::Thing) => &["on use:", "    \"Inside.\""],
        Nesting::Required(Container::Dialog) => &["\"Inside.\" once"],
        _ => &["\"Inside.\""],
    };
    let marker = format!("{{{:?}}}", rule.kind.containers()[0]);
    let (mut script, mut offset) = (String::new(), 0);
    for line in HOST.lines() {
        if let Some(indent) = line.strip_suffix(&marker) {
            offset = script.len() + indent.len();
            script += &format!("{indent}{}\n", rule.example);
            script.extend(
                children
                    .iter()
                    .map(|child| format!("{indent}    {child}\n")),
            );
        } else if !line.ends_with('}') {
            script += &format!("{line}\n");
        }
    }
    let files = [
        (
            "data/game.yaml",
            b"{ id: a, title: A, start: { room: cellar, player: eve } }".to_vec(),
        ),
        ("data/scripts/main.story", script.into_bytes()),
        ("data/sounds/bell.wav", wav(0.1, 0.01)),
        ("data/sounds/waltz.wav", wav(0.1, 0.01)),
        ("data/sounds/rain.wav", wav(0.1, 0.01)),
    ];
    (Assets::memory(files), offset)
}

fn node_at(nodes: &[Node], offset: usize) -> Option<&Node> {
    nodes.iter().find_map(|node| {
        (node.span.start == offset)
            .then_some(node)
            .or_else(|| node_at(&node.children, offset))
    })
}

/// The game of each example, and the stored game that has every operation of format 1.
fn sample_games() -> Vec<Game> {
    let museum = Assets::folder(repository().join("tests/stored/museum"));
    let examples = RULES.iter().map(|rule| game_with_example(rule).0);
    examples
        .chain([museum])
        .map(|assets| compile(&assets).unwrap())
        .collect()
}

#[test]
fn each_example_compiles_as_the_form_that_it_is_an_example_of() {
    for rule in RULES.iter() {
        let (assets, offset) = game_with_example(rule);
        let analysis = analyze(&assets);
        assert!(
            analysis.problems.0.is_empty(),
            "{}: {}",
            rule.form,
            analysis.problems
        );
        let node = node_at(&analysis.trees[1].nodes, offset).unwrap();
        assert_eq!(node.rule.unwrap().form, rule.form);
    }
}

#[test]
fn each_form_is_made_of_known_slots_that_fill_different_operands() {
    for rule in RULES.iter() {
        let slots: Vec<Slot> = rule
            .parts
            .iter()
            .flat_map(|part| part.slots.clone())
            .collect();
        for (position, slot) in slots.iter().enumerate() {
            let is_misspelt =
                matches!(slot, Slot::Keyword(word) if word.chars().any(char::is_uppercase));
            assert!(
                !is_misspelt && !slots[..position].contains(slot),
                "{slot:?} in {}",
                rule.form
            );
        }
        let is_opener = matches!(rule.kind.nesting(), Nesting::Required(_));
        assert_eq!(rule.form.ends_with(':'), is_opener, "{}", rule.form);
        assert!(
            !rule.parts[0].is_optional && rule.help.ends_with('.'),
            "{}",
            rule.form
        );
    }
}

#[test]
fn some_statement_compiles_to_each_operation_that_a_pack_can_hold() {
    let games: Vec<StoredGame> = sample_games().iter().map(StoredGame::of).collect();
    let missing = crate::stored::variants_missing_from(&games, &["Op", "Cue", "Expr"]);
    assert!(missing.is_empty(), "no example compiles to {missing:?}");
}

/// A story that records which facts are read and written.
struct Recorder {
    story: Story,
    reads: RefCell<BTreeSet<Fact>>,
    writes: BTreeSet<Fact>,
}

impl Facts for Recorder {
    fn get(&self, fact: Fact) -> i32 {
        self.reads.borrow_mut().insert(fact);
        self.story.get(fact)
    }

    fn set(&mut self, fact: Fact, value: i32) {
        self.writes.insert(fact);
        self.story.set(fact, value);
    }
}

fn random_story(game: &Game, random: &mut fastrand::Rng) -> Story {
    let mut story = Story::new(game);
    let rooms = |closeups| -> Vec<_> {
        game.rooms
            .ids()
            .filter(|&room| game.rooms[room].is_closeup == closeups)
            .collect()
    };
    story.player = *random.choice(game.players()).unwrap();
    story.closeup = random.choice(rooms(true)).filter(|_| random.bool());
    for who in game
        .characters
        .ids()
        .filter(|&who| game.characters[who].roams)
    {
        story.locations[who.index()] = random
            .choice(rooms(false))
            .filter(|_| who == story.player || random.bool());
    }
    story.vars = game
        .vars
        .values()
        .map(|var| random.i32(var.kind.range()))
        .collect();
    story.held = game
        .items
        .ids()
        .filter(|_| random.bool())
        .map(|item| (item, story.player))
        .collect();
    story.hidden.fill_with(|| random.bool());
    story.used.fill_with(|| random.bool());
    story
}

/// The solver's proofs are false if an operation touches a fact that it does not declare.
#[test]
fn each_operation_touches_only_the_facts_that_it_declares() {
    let random_games = (0..60).map(|seed| {
        let files = [
            ("data/game.yaml", puzzles::MANIFEST.into()),
            (
                "data/scripts/main.story",
                random_game::script(seed).into_bytes(),
            ),
        ];
        compile(&Assets::memory(files)).unwrap()
    });
    let (mut random, mut touched) = (fastrand::Rng::with_seed(1), 0);
    for game in sample_games().into_iter().chain(random_games) {
        let steps = game
            .scripts
            .iter()
            .flat_map(|(id, script)| script.steps.iter().enumerate().map(move |step| (id, step)));
        for (script, (next, step)) in steps {
            let (reads, writes) = (step.op.reads(&game), step.op.writes(&game));
            for _ in 0..12 {
                let story = random_story(&game, &mut random);
                let mut facts = Recorder {
                    story,
                    reads: RefCell::default(),
                    writes: BTreeSet::new(),
                };
                let mut stack = CallStack::resuming(
                    vec![StackFrame {
                        script,
                        next,
                        dialogs: u64::MAX,
                        cutscenes: 0,
                    }],
                    false,
                );
                stack.step(&game, &mut facts);
                if matches!(step.op, Op::Dialog { .. }) {
                    stack.choose(&game, &mut facts, random.usize(..3));
                }
                touched += facts.writes.len();
                assert!(
                    facts.writes.iter().all(|fact| writes.contains(fact)),
                    "{:?} writes {:?}",
                    step.op,
                    facts.writes
                );
                assert!(
                    facts.reads.borrow().iter().all(|fact| reads.contains(fact)),
                    "{:?} reads {:?}",
                    step.op,
                    facts.reads
                );
            }
        }
    }
    assert!(touched > 10_000, "{touched}");
}

/// The name of the table of `docs/scripts.md` that lists `rule`.
fn table_of(rule: &Rule) -> &'static str {
    match (rule.kind, rule.kind.containers()[0]) {
        (Kind::Story(_), _) => "story",
        (Kind::Staging(_), _) => "staging",
        (Kind::Say, _) => "speech",
        (_, Container::File) => "file",
        (_, Container::Room) => "room",
        (_, Container::Character | Container::Thing) => "thing",
        (_, Container::Dialog) => "option",
        (_, Container::Handler | Container::Replies) => "flow",
    }
}

#[test]
fn the_manual_lists_every_statement() {
    let mut page = std::fs::read_to_string(repository().join("docs/scripts.md")).unwrap();
    for table in RULES.iter().map(table_of).collect::<BTreeSet<_>>() {
        let marker = format!("<!-- generated from the statements: {table} -->\n\n");
        let start = page.find(&marker).expect(&marker) + marker.len();
        let end = start + page[start..].find("\n\n").unwrap();
        let rules = RULES.iter().filter(|rule| table_of(rule) == table);
        let rows: String = rules
            .map(|rule| {
                let example = if rule.example == rule.form {
                    String::new()
                } else {
                    format!("`{}` ", rule.example.replace('|', "\\|"))
                };
                format!("\n| `{}` | {} | {example}|", rule.form, rule.help)
            })
            .collect();
        page.replace_range(
            start..end,
            &format!("| Statement | Does | Example |\n|---|---|---|{rows}"),
        );
    }
    assert_up_to_date("docs/scripts.md", &page);
}

/// The TextMate scope of a statement's first word.
fn keyword_scope(rule: &Rule) -> &'static str {
    match table_of(rule) {
        "file" | "room" | "thing" => "storage.type.story",
        "flow" => "keyword.control.story",
        _ => "keyword.other.story",
    }
}

/// The regular expression for an argument, with one group, and the scope of that group.
fn pattern_of(slot: Slot) -> (String, &'static str) {
    let (pattern, scope) = match slot {
        Slot::Keyword(word) if word.chars().all(char::is_alphabetic) => {
            return (format!(r"({word})\b"), "keyword.other.story");
        }
        Slot::Keyword(symbol) => {
            return (
                format!("({})", symbol.replace('+', r"\+")),
                "keyword.operator.story",
            );
        }
        Slot::Who | Slot::Subject | Slot::Mark => {
            (r"(?:(player)\b|[\w/]++)", "variable.language.story")
        }
        Slot::Id => (r"(\w++)", "entity.name.type.story"),
        Slot::Var => (r"(\w++)", "variable.other.story"),
        Slot::Block | Slot::Verb => (r"(\w++)", "entity.name.function.story"),
        Slot::Direction => (r"(left|right|up|down)\b", "constant.language.story"),
        Slot::Gender | Slot::Constant => (r"(-?\w++)", "constant.language.story"),
        Slot::Seconds => (r"([0-9.]++)", "constant.numeric.story"),
        Slot::Sound => (r#"([^\s#"]++)"#, "string.unquoted.sound.story"),
        Slot::Type => (r"([^=#]+)", "support.type.story"),
        Slot::Text => (r#"("(?:[^"\\]|\\.)*+"(?:\s*@\s*[^\s#":]++)?)"#, ""),
        Slot::Condition | Slot::Value | Slot::Amount => (r"([^#]*+)", ""),
        Slot::Character
        | Slot::Item
        | Slot::Object
        | Slot::Room
        | Slot::Closeup
        | Slot::Spot
        | Slot::Animation => (r"([\w/]++)", "meta.name.story"),
    };
    (pattern.to_owned(), scope)
}

/// The TextMate rule for a whole line in the form of `rule`.
fn highlighter_of(rule: &Rule) -> Value {
    let (mut regex, mut captures) = ("^".to_owned(), serde_json::Map::new());
    for part in &rule.parts {
        let mut piece = String::new();
        for &slot in &part.slots {
            let (pattern, scope) = pattern_of(slot);
            piece += &format!(r"\s*{pattern}");
            let capture = match scope {
                _ if captures.is_empty() => json!({ "name": keyword_scope(rule) }),
                "" => json!({ "patterns": [{ "include": "#expression" }, { "include": "#rest" }] }),
                scope => json!({ "name": scope }),
            };
            captures.insert((captures.len() + 1).to_string(), capture);
        }
        regex += &if part.is_optional {
            format!("(?:{piece})?")
        } else {
            piece
        };
    }
    json!({ "match": regex + r"(?=\s*:?\s*(?:#|$))", "captures": captures })
}

#[test]
fn the_editors_grammar_has_every_statement() {
    let name = "platform/editor/story.tmLanguage.json";
    let mut grammar = std::fs::read_to_string(repository().join(name)).unwrap();
    let with_keyword = || RULES.iter().filter(|rule| rule.keyword().is_some());
    let mut highlighters: Vec<Value> = with_keyword().map(highlighter_of).collect();
    // A line that is still being typed gets its keyword coloured.
    for scope in with_keyword().map(keyword_scope).collect::<BTreeSet<_>>() {
        let words: BTreeSet<_> = with_keyword()
            .filter(|rule| keyword_scope(rule) == scope)
            .flat_map(Rule::keyword)
            .collect();
        let regex = format!(r"^\s*({})\b", Vec::from_iter(words).join("|"));
        highlighters.push(json!({ "match": regex, "captures": { "1": { "name": scope } } }));
    }
    let rows: Vec<String> = highlighters
        .iter()
        .map(|one| format!("\n        {one}"))
        .collect();
    let marker = "\"comment\": \"Generated from the statements.\",\n      \"patterns\": [";
    let start = grammar.find(marker).unwrap() + marker.len();
    let end = start + grammar[start..].find("\n      ]").unwrap();
    grammar.replace_range(start..end, &rows.join(","));
    assert_up_to_date(name, &grammar);
}
