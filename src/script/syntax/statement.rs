//! Parses one line of a script as a statement.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cursor::Cursor;
use super::grammar::{self, Container, Kind, Nesting, Rule, Slot, Start};
use super::lexer::{Token, TokenKind, unquote};
use super::matcher::{best_match, usage};
use super::{Node, Status};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::locale::normalized;

/// The containers whose statements are tried for a line whose own container is not known.
const ANY_CONTAINER: [Container; 4] = [
    Container::Handler,
    Container::Room,
    Container::Character,
    Container::File,
];

/// A line that is not blank and not only a comment.
pub(super) struct Line<'a> {
    pub source: &'a Source,
    pub span: Span,
    /// Without the colon that may end it.
    pub tokens: &'a [Token],
    pub has_colon: bool,
    /// The next line that has a statement, if that is indented further than this one.
    pub first_child: Option<Span>,
}

impl Line<'_> {
    /// Returns the line's node, without children or comments, and its syntax error if it has one.
    /// `container` is `None` under a line that could not be recognised.
    pub fn parse(&self, container: Option<Container>) -> (Node, Option<Diagnostic>) {
        let cursor = Cursor::new(self.source, self.tokens, &self.span);
        let mut node = Node {
            span: self.span.clone(),
            hash: self.hash(),
            ..Node::default()
        };
        let containers = container
            .as_ref()
            .map_or(&ANY_CONTAINER[..], std::slice::from_ref);
        let mut candidates = containers
            .iter()
            .map(|&container| candidates(cursor, container));
        let rules = candidates
            .find(|rules| !rules.is_empty())
            .unwrap_or_default();
        let error = match (best_match(cursor, rules), container) {
            (Some(found), _) => {
                (node.rule, node.arguments) = (Some(found.rule), found.arguments);
                let misplaced = self.common_mistake(cursor, found.rule);
                misplaced
                    .or(found.error)
                    .or_else(|| self.nesting_error(cursor, found.rule))
            }
            (None, None) => None,
            (None, Some(container)) => match unrecognised(cursor, container) {
                Some(error) => Some(error),
                None => {
                    node.status = Status::UnknownWord(cursor.span());
                    return (node, None);
                }
            },
        };
        if error.is_none() && container.is_some() {
            node.status = Status::Valid;
        }
        (node, error.filter(|_| container.is_some()))
    }

    /// Returns the hash of the line's tokens. Saves hold it, so how it is made must never change.
    fn hash(&self) -> u64 {
        let add = |hash: u64, token: &Token| {
            let written = &self.source.text[token.span.clone()];
            let text = match token.kind {
                TokenKind::Quoted => unquote(written),
                TokenKind::Word | TokenKind::Number | TokenKind::Symbol => written.into(),
            };
            xxh3_64_with_seed(normalized(&text).as_bytes(), hash)
        };
        self.tokens.iter().fold(0, add) | 1
    }

    /// Returns the error if the line came nearest to `rule`, but was meant as something else: an
    /// `elif` written as `else if`, or a dialog option outside a dialog.
    fn common_mistake(&self, cursor: Cursor<'_>, rule: &Rule) -> Option<Diagnostic> {
        if matches!(rule.kind, Kind::Else) && cursor.peek(1) == "if" {
            let problem = cursor.error(self.span.clone(), "there is no `else if`");
            return Some(problem.hint("write it like: elif open:"));
        }
        let is_option =
            matches!(rule.kind, Kind::Say) && rule.start() == Slot::Text && self.has_colon;
        is_option.then(|| {
            cursor
                .error(self.span.clone(), "this option is not inside a dialog")
                .hint("put `dialog:` above it and indent it, or remove the `:`")
        })
    }

    /// Returns the error if the line's colon, or what is indented under it, does not suit `rule`.
    fn nesting_error(&self, cursor: Cursor<'_>, rule: &Rule) -> Option<Diagnostic> {
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        Some(
            match (rule.kind.nesting(), self.has_colon, &self.first_child) {
                (Nesting::Never, _, Some(child)) => cursor
                    .error(
                        child.clone(),
                        "this line is indented further than the one above",
                    )
                    .hint("line it up with the one above, which has no block"),
                (Nesting::Never, true, None) => cursor
                    .error(end..end, "this statement takes no `:`")
                    .hint(usage(&[rule])),
                (Nesting::Optional(_) | Nesting::Required(_), false, Some(_)) => cursor
                    .error(end..end, "expected `:` here")
                    .hint("end the line with `:`, since other lines are indented under it"),
                (Nesting::Required(_), has_colon, None) => cursor
                    .error(self.span.clone(), "there is nothing in this block")
                    .hint(match has_colon {
                        true => "indent what belongs to it on the lines below, or remove this line",
                        false => "end the line with `:`, and indent what belongs to it below",
                    }),
                (Nesting::Never, false, None)
                | (Nesting::Optional(_), _, None)
                | (Nesting::Optional(_) | Nesting::Required(_), true, Some(_)) => return None,
            },
        )
    }
}

/// Returns the rules that a line in `container` may match, judging by how it starts.
fn candidates(cursor: Cursor<'_>, container: Container) -> &'static [&'static Rule] {
    // Where characters can speak, a word before a text is a speaker even if it is also a keyword.
    let speakers = grammar::rules_for(container, Start::Speaker);
    match (cursor.kind(0), cursor.kind(1)) {
        (Some(TokenKind::Quoted), _) => grammar::rules_for(container, Start::Text),
        (_, Some(TokenKind::Quoted)) if !speakers.is_empty() => speakers,
        _ => grammar::rules_for(container, Start::Keyword(cursor.peek(0))),
    }
}

/// Returns the error for a line that starts like no statement of `container`. It is `None` if the
/// line may be speech without quotes, which only the names of the characters can tell.
fn unrecognised(cursor: Cursor<'_>, container: Container) -> Option<Diagnostic> {
    let is_in_handler = matches!(container, Container::Handler | Container::Replies);
    if container == Container::Dialog {
        let options = grammar::rules_for(container, Start::Text);
        return Some(
            cursor
                .expected("an option in double quotes")
                .hint(usage(options)),
        );
    }
    if is_in_handler && matches!(cursor.peek(1), "=" | "+=" | "-=") {
        let hint = format!("write: set {} {} ...", cursor.peek(0), cursor.peek(1));
        return Some(cursor.error(cursor.span(), "`set` is missing").hint(hint));
    }
    (!is_in_handler).then(|| unknown_keyword(cursor.source, cursor.span(), container))
}

/// Returns the error for a line in `container` whose first token, at `span`, is no keyword there.
pub fn unknown_keyword(source: &Source, span: Span, container: Container) -> Diagnostic {
    let (word, known) = (&source.text[span.clone()], grammar::keywords(container));
    let place = match container {
        Container::File => "at the top of a script",
        Container::Room => "in a room",
        Container::Character | Container::Thing => "outside a handler",
        Container::Handler | Container::Replies | Container::Dialog => "in a handler",
    };
    let hint = format!("a line there starts with one of: {}", known.join(", "));
    let problem = match word.starts_with('"') {
        true => Diagnostic::error("syntax", format!("text cannot stand {place}")).hint(hint),
        false => Diagnostic::error("syntax", format!("`{word}` cannot start a line {place}"))
            .suggest(word, known, hint),
    };
    problem.at(source.place(span))
}
