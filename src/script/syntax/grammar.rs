//! The grammar of scripts: every form of every statement, and where each may stand.
//!
//! It is built from three lists of descriptions. The statements that compile to a single operation
//! are described beside it, in [`STORY_STATEMENTS`] and [`STAGING_STATEMENTS`]. The others are in
//! [`STRUCTURE_STATEMENTS`].

use std::sync::LazyLock;

use foldhash::HashMap;

use super::structure::STRUCTURE_STATEMENTS;
use crate::game::{Build, Cue, Op, Order, STAGING_STATEMENTS, STORY_STATEMENTS, Statement};

/// Which statement a form is a way to write.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Var,
    Character,
    Item,
    Room,
    Closeup,
    Block,
    Default,
    Hint,
    OnEnter,
    Object,
    Exit,
    Label,
    Ambient,
    OnReceive,
    On,
    Gender,
    Say,
    If,
    Once,
    Elif,
    Else,
    Dialog,
    Leave,
    /// An option of a dialog.
    Option,
    /// `cycle`, `sequence` or `random`.
    Replies(Order),
    Group,
    Cutscene,
    Together,
    /// One of [`STORY_STATEMENTS`].
    Story(Build<Op>),
    /// One of [`STAGING_STATEMENTS`].
    Staging(Build<Cue>),
}

/// What a statement is directly inside, which decides what it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// Nothing: it is not indented.
    File,
    Character,
    /// An item, an object or an exit.
    Thing,
    /// A room or a close-up.
    Room,
    /// Anything whose statements run in order: a handler, a block, a branch, an option and so on.
    Handler,
    /// A `cycle`, `sequence` or `random`.
    Replies,
    Dialog,
}

/// Whether statements are indented under a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Never,
    Optional(Container),
    Required(Container),
}

impl Kind {
    /// Returns where such a statement may stand.
    pub fn containers(self) -> &'static [Container] {
        use Kind::*;
        match self {
            Var | Character | Item | Room | Closeup | Block | Default | Hint => &[Container::File],
            OnEnter | Object | Exit | Label | Ambient => &[Container::Room],
            OnReceive | Gender => &[Container::Character],
            On => &[Container::Thing, Container::Character],
            Option => &[Container::Dialog],
            Group => &[Container::Replies],
            Say | If | Once | Elif | Else | Dialog | Leave | Replies(_) | Cutscene | Together
            | Story(_) | Staging(_) => &[Container::Handler, Container::Replies],
        }
    }

    /// Returns what may be indented under such a statement.
    pub fn nesting(self) -> Nesting {
        use Kind::*;
        match self {
            Var | Hint | Label | Gender | Say | Leave | Story(_) | Staging(_) => Nesting::Never,
            Character => Nesting::Optional(Container::Character),
            Item | Object | Exit => Nesting::Optional(Container::Thing),
            Room | Closeup => Nesting::Optional(Container::Room),
            Option => Nesting::Optional(Container::Handler),
            Dialog => Nesting::Required(Container::Dialog),
            Replies(_) => Nesting::Required(Container::Replies),
            Block | Default | OnEnter | Ambient | OnReceive | On | If | Once | Elif | Else
            | Group | Cutscene | Together => Nesting::Required(Container::Handler),
        }
    }
}

/// One word of a form. `game::Operands` says what most of them stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A word or symbol that is written as it stands.
    Keyword(&'static str),
    /// A quoted text, with an optional `@context`.
    Text,
    /// The name that a declaration gives to something new.
    Id,
    Who,
    Character,
    /// A character or an object.
    Subject,
    Item,
    Object,
    Room,
    Closeup,
    Spot,
    Mark,
    Direction,
    Animation,
    Seconds,
    Sound,
    Block,
    Var,
    /// An expression of the type of the variable before it.
    Value,
    /// A number by which to change the variable before it.
    Amount,
    Condition,
    Verb,
    Gender,
    /// A range such as `0..9`, or words such as `calm | angry`.
    Type,
    /// The first value of a variable: a number or a word.
    Constant,
}

/// Each slot's word in a form, and how an error message calls it.
const SLOTS: [(Slot, &str, &str); 23] = [
    (Slot::Id, "ID", "an id"),
    (Slot::Who, "WHO", "a character"),
    (Slot::Character, "CHARACTER", "a character"),
    (Slot::Subject, "SUBJECT", "a character or an object"),
    (Slot::Item, "ITEM", "an item"),
    (Slot::Object, "OBJECT", "an object"),
    (Slot::Room, "ROOM", "a room"),
    (Slot::Closeup, "CLOSEUP", "a close-up"),
    (Slot::Spot, "SPOT", "a spot"),
    (Slot::Mark, "MARK", "a spot, an object or a character"),
    (Slot::Direction, "DIRECTION", "a direction"),
    (Slot::Animation, "ANIMATION", "the name of an animation"),
    (Slot::Seconds, "SECONDS", "a number of seconds"),
    (Slot::Sound, "SOUND", "the name of a sound, with no quotes,"),
    (Slot::Block, "BLOCK", "a block"),
    (Slot::Var, "VAR", "a variable"),
    (Slot::Value, "VALUE", "a value"),
    (Slot::Amount, "AMOUNT", "a number"),
    (Slot::Condition, "CONDITION", "a condition"),
    (Slot::Verb, "VERB", "a verb"),
    (Slot::Gender, "GENDER", "a gender"),
    (Slot::Type, "TYPE", "a range or a list of words"),
    (
        Slot::Constant,
        "CONSTANT",
        "`true`, `false`, a number or a word",
    ),
];

impl Slot {
    /// Returns the slot that `word` stands for in a form.
    fn of(word: &'static str) -> Self {
        match SLOTS.iter().find(|&&(_, name, _)| name == word) {
            Some(&(slot, ..)) => slot,
            None if word.starts_with('"') => Self::Text,
            None => Self::Keyword(word),
        }
    }

    /// Returns how an error message calls it, as in "expected a room here".
    pub fn describe(self) -> String {
        if let Self::Keyword(word) = self {
            return format!("`{word}`");
        }
        let found = SLOTS.iter().find(|&&(slot, ..)| slot == self);
        found
            .map_or("text in double quotes", |&(.., description)| description)
            .to_owned()
    }
}

/// A run of slots in a form that is either required, or written whole or not at all.
#[derive(Debug)]
pub struct Part {
    pub slots: Vec<Slot>,
    pub is_optional: bool,
}

/// A [`Statement`] with its form taken apart for the parser.
#[derive(Debug)]
pub struct Rule {
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    pub form: &'static str,
    pub example: &'static str,
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming language server")
    )]
    pub help: &'static str,
    pub kind: Kind,
    pub parts: Vec<Part>,
}

impl Rule {
    fn new<Meaning>(statement: &Statement<Meaning>, kind: Kind) -> Self {
        let Statement {
            form,
            example,
            help,
            ..
        } = *statement;
        // Every second piece between brackets is an optional one.
        let pieces = form.trim_end_matches(':').split(['[', ']']);
        let parts = pieces.enumerate().map(|(position, piece)| Part {
            slots: piece.split_whitespace().map(Slot::of).collect(),
            is_optional: position % 2 == 1,
        });
        let parts = parts.filter(|part| !part.slots.is_empty()).collect();
        Self {
            form,
            example,
            help,
            kind,
            parts,
        }
    }

    /// Returns the first slot of its form, which is never optional.
    pub fn start(&self) -> Slot {
        self.parts[0].slots[0]
    }

    /// Returns the word that it starts with. Speech and options have none.
    pub fn keyword(&self) -> Option<&'static str> {
        let Slot::Keyword(word) = self.start() else {
            return None;
        };
        Some(word)
    }
}

/// Every form of every statement.
pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let structure = STRUCTURE_STATEMENTS
        .iter()
        .map(|one| Rule::new(one, one.meaning));
    let story = STORY_STATEMENTS
        .iter()
        .map(|one| Rule::new(one, Kind::Story(one.meaning)));
    let staging = STAGING_STATEMENTS
        .iter()
        .map(|one| Rule::new(one, Kind::Staging(one.meaning)));
    structure.chain(story).chain(staging).collect()
});

/// How a line starts, which narrows down the rules that it can match.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Start<'a> {
    Keyword(&'a str),
    Text,
    /// A word with a text after it.
    Speaker,
}

/// Returns the rules for a line in `container` that has this start.
pub(super) fn rules_for(container: Container, start: Start<'_>) -> &'static [&'static Rule] {
    type Rules = Vec<&'static Rule>;
    #[derive(Default)]
    struct Index {
        by_keyword: HashMap<&'static str, Rules>,
        texts: Rules,
        speakers: Rules,
    }
    static INDEXES: LazyLock<HashMap<Container, Index>> = LazyLock::new(|| {
        let mut indexes: HashMap<Container, Index> = HashMap::default();
        for rule in RULES.iter() {
            for &container in rule.kind.containers() {
                let index = indexes.entry(container).or_default();
                match rule.start() {
                    Slot::Keyword(word) => index.by_keyword.entry(word).or_default().push(rule),
                    Slot::Text => index.texts.push(rule),
                    _ => index.speakers.push(rule),
                }
            }
        }
        indexes
    });
    let index = &INDEXES[&container];
    match start {
        Start::Keyword(word) => index.by_keyword.get(word).map_or(&[], Vec::as_slice),
        Start::Text => &index.texts,
        Start::Speaker => &index.speakers,
    }
}

/// Returns the words that a line in `container` can start with, each once.
pub fn keywords(container: Container) -> Vec<&'static str> {
    let allowed = RULES
        .iter()
        .filter(|rule| rule.kind.containers().contains(&container));
    let mut words = Vec::new();
    for word in allowed.filter_map(Rule::keyword) {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
