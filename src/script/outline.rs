//! A script's lines, nested by their indentation.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lexer::{self, Kind, Token};
use crate::diagnostic::{Diagnostic, Problems, Source, Span};
use crate::locale::normalized;

pub(super) const MAX_DEPTH: usize = 48;

#[derive(Debug, Default)]
pub(super) struct Statement<'a> {
    /// Without a final colon. Empty if the line could not be read, which is already reported.
    pub tokens: Vec<Token<'a>>,
    pub has_colon: bool,
    /// The `#.` notes above it and beside it.
    pub note: String,
    pub span: Span,
    pub children: Vec<Statement<'a>>,
}

impl Statement<'_> {
    /// The first word, unless it names the speaker of a line.
    pub fn keyword(&self) -> &str {
        match &self.tokens[..] {
            [_, second, ..] if second.kind == Kind::Quoted => "",
            [first, ..] if first.kind == Kind::Word => &first.text,
            _ => "",
        }
    }

    /// Saves hold this, so how it is made must never change. It is never zero.
    pub fn hash(&self) -> u64 {
        let add = |hash: u64, token: &Token<'_>| {
            xxh3_64_with_seed(normalized(&token.text).as_bytes(), hash)
        };
        self.tokens.iter().fold(0, add) | 1
    }
}

/// A block that is still being read: its indentation, and its statements so far.
type Open<'a> = (&'a str, Vec<Statement<'a>>);

pub(super) fn read<'a>(source: &'a Source, problems: &mut Problems) -> Vec<Statement<'a>> {
    let mut open: Vec<Open<'a>> = vec![("", Vec::new())];
    let mut notes: Vec<&str> = Vec::new();
    let mut end = 0;
    for line in source.text.split_inclusive(['\n', '\r']) {
        end += line.len();
        let indent = &line[..line.len() - line.trim_start().len()];
        let start = end - line.trim_start().len();
        let span = start..start + line.trim().len();
        let mut statement = Statement {
            span: span.clone(),
            ..Statement::default()
        };
        match lexer::tokens(source, span.clone()) {
            Err(problem) => problems.push(problem),
            Ok((tokens, note)) => {
                notes.extend(note);
                if tokens.is_empty() {
                    continue;
                }
                statement.tokens = tokens;
            }
        }
        let is_colon = |last: &mut Token<'_>| last.kind == Kind::Symbol && last.text == ":";
        statement.has_colon =
            statement.tokens.len() > 1 && statement.tokens.pop_if(is_colon).is_some();
        statement.note = std::mem::take(&mut notes).join(" ");

        let mut misplaced = None;
        while let [.., (outer, _), (inner, _)] = &open[..]
            && !indent.starts_with(inner)
        {
            if indent.starts_with(outer) && indent != *outer {
                misplaced = Some("this line does not line up with those above it");
                break;
            }
            close(&mut open);
        }
        if let Some((current, siblings)) = open.last()
            && indent != *current
            && misplaced.is_none()
        {
            match siblings.last() {
                None => misplaced = Some("this line is indented, but is not inside anything"),
                Some(_) if open.len() > MAX_DEPTH => {
                    let message = format!("blocks are nested more than {MAX_DEPTH} deep");
                    let problem = Diagnostic::error("limit", message).at(source.place(span));
                    problems.push(problem.hint("move some of it into a `block`"));
                    // Stands for the rest, so that the block above is not called empty.
                    open.push((indent, vec![Statement::default()]));
                    break;
                }
                Some(_) => open.push((indent, Vec::new())),
            }
        }
        if let Some(message) = misplaced {
            let hint = "indent the lines of one block alike, all with spaces or all with tabs";
            problems.push(
                Diagnostic::error("syntax", message)
                    .at(source.place(span))
                    .hint(hint),
            );
        }
        if let Some((_, siblings)) = open.last_mut() {
            siblings.push(statement);
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    open.pop()
        .map(|(_, statements)| statements)
        .unwrap_or_default()
}

fn close(open: &mut Vec<Open<'_>>) {
    if let Some((_, children)) = open.pop()
        && let Some(parent) = open
            .last_mut()
            .and_then(|(_, siblings)| siblings.last_mut())
    {
        parent.children.extend(children);
    }
}
