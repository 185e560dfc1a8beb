//! The first pass of the compiler: the text of one script to a syntax tree.
//!
//! Parsing never fails, and needs no other file. A line with a mistake still becomes a node, with
//! the parts of it that could be read. The tree holds no text, only ranges of bytes in the script.
//!
//! A *form* is the pattern of a statement, such as `stop [WHO]`, and a *slot* is one word of it.

mod cursor;
pub mod expr;
pub mod grammar;
mod lexer;
mod matcher;
mod outline;
mod statement;
mod structure;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use self::grammar::{Kind, Rule, Slot};
use crate::diagnostic::{Source, Span};
use crate::game::{Line, LineKind, Origin};
use crate::locale::LineKey;

pub use lexer::is_word;
pub use outline::parse;
pub use statement::unknown_keyword;

/// The syntax tree of one script.
#[derive(Debug, Default)]
pub struct Tree {
    /// The statements that are not indented.
    pub nodes: Vec<Node>,
    /// Every comment, from its `#` to the end of its line, in order.
    pub comments: Vec<Span>,
}

/// One statement, with the statements that are indented under it.
#[derive(Debug, Default)]
pub struct Node {
    /// The form that it matches, or comes nearest to. `None` if it is like no statement.
    pub rule: Option<&'static Rule>,
    pub status: Status,
    /// The parts of the form that are written, in order, without the first keyword.
    pub arguments: Vec<Argument>,
    /// Its whole line, without the indentation.
    pub span: Span,
    /// The positions in [`Tree::comments`] of the comments above it and beside it.
    pub comments: Range<usize>,
    /// The hash of its words, by which a save finds it again. It is never zero.
    pub hash: u64,
    /// The statements that are indented under it.
    pub children: Vec<Node>,
}

/// Whether a statement is written correctly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    Valid,
    /// It has a syntax error, or is inside a statement that could not be recognised. The error has
    /// been reported, so later passes report nothing more about it.
    #[default]
    Invalid,
    /// It is in a handler, and starts with this word, which is no keyword. The parser does not
    /// report it, since the best message depends on whether the word names a character.
    UnknownWord(Span),
}

/// The part of a statement that fills one slot of its form.
#[derive(Clone, Debug)]
pub struct Argument {
    pub slot: Slot,
    /// For a text, this includes its quotes but not its `@context`.
    pub span: Span,
    pub value: Value,
}

/// What was read for an [`Argument`], besides its place.
#[derive(Clone, Debug)]
pub enum Value {
    /// A name or a keyword, which is the text of the argument's span.
    Word,
    /// A quoted text. The span of its context is empty if it has none.
    Text {
        context: Span,
    },
    Integer(i32),
    Seconds(f32),
    Expr(Box<expr::Expr>),
    /// The type of a number: `min..max`.
    Range {
        min: i32,
        max: i32,
    },
    /// The type of an enum: its words.
    Words(Vec<Span>),
}

impl Node {
    /// Returns which statement it is, or `None` if it is like none.
    pub fn kind(&self) -> Option<Kind> {
        self.rule.map(|rule| rule.kind)
    }

    pub fn is_valid(&self) -> bool {
        self.status == Status::Valid
    }

    /// Returns the argument for `slot`, if it is written.
    pub fn get(&self, slot: Slot) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.slot == slot)
    }

    /// Whether it has this keyword after its first, such as `hidden` or `once`.
    pub fn has(&self, keyword: &'static str) -> bool {
        self.get(Slot::Keyword(keyword)).is_some()
    }
}

/// A statement's quoted text, and what a translator is told about it.
pub struct Text<'a> {
    /// Without its quotes and escapes.
    pub text: Cow<'a, str>,
    /// What follows `@`, or "". It tells apart lines that have the same text.
    pub context: &'a str,
    /// The `#.` comments above and beside the statement, joined by spaces.
    pub note: String,
    pub span: Span,
}

impl Tree {
    /// Returns the quoted text of `node`. `source` is the script that the tree was parsed from.
    pub fn text<'a>(&self, source: &'a Source, node: &Node) -> Option<Text<'a>> {
        let Argument {
            span,
            value: Value::Text { context },
            ..
        } = node.get(Slot::Text)?
        else {
            return None;
        };
        let comments = self.comments[node.comments.clone()].iter();
        let notes = comments.filter_map(|comment| source.text[comment.clone()].strip_prefix("#."));
        Some(Text {
            text: lexer::unquote(&source.text[span.clone()]),
            context: &source.text[context.clone()],
            note: notes.map(str::trim).collect::<Vec<_>>().join(" "),
            span: span.clone(),
        })
    }
}

impl Text<'_> {
    /// Makes it a line of the game. `place` is the thing that it belongs to, such as `hall/door`,
    /// and `source` is the position of its script among the game's files.
    pub fn into_line(self, kind: LineKind, place: &Arc<str>, source: usize) -> Line {
        Line {
            key: LineKey::new(&self.text, self.context),
            text: self.text.into_owned(),
            context: self.context.to_owned(),
            kind,
            place: Arc::clone(place),
            note: self.note,
            origin: Origin {
                source,
                span: self.span,
            },
        }
    }
}
