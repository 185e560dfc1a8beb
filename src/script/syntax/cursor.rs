//! A position among the tokens of one line, with methods that read the next few.

use super::lexer::{Token, TokenKind};
use crate::diagnostic::{Diagnostic, Source, Span};

/// Reads tokens from left to right. A copy of it is a point to go back to.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub source: &'a Source,
    tokens: &'a [Token],
    /// How many tokens have been read.
    pub position: usize,
    /// The offset at which to report that something is missing at the end.
    end: usize,
}

impl<'a> Cursor<'a> {
    /// Makes a cursor at the start of `tokens`, which were read from `line`.
    pub fn new(source: &'a Source, tokens: &'a [Token], line: &Span) -> Self {
        let end = tokens.last().map_or(line.end, |last| last.span.end);
        Self {
            source,
            tokens,
            position: 0,
            end,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.tokens.len()
    }

    /// Returns the span of the next token, or else the end of the line.
    pub fn span(&self) -> Span {
        let next = self.tokens.get(self.position);
        next.map_or(self.end..self.end, |token| token.span.clone())
    }

    /// Returns the span from the offset `start` to the end of the last token that was read.
    pub fn since(&self, start: usize) -> Span {
        let last = self.tokens[..self.position].last();
        start..last.map_or(start, |last| last.span.end)
    }

    /// Returns the kind of the token that is `ahead` places after the next one.
    pub fn kind(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens
            .get(self.position + ahead)
            .map(|token| token.kind)
    }

    /// Returns the text of the token that is `ahead` places after the next one, or "" past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        let token = self.tokens.get(self.position + ahead);
        token.map_or("", |token| &self.source.text[token.span.clone()])
    }

    /// Reads the next token if it is of this kind.
    pub fn take(&mut self, kind: TokenKind) -> Option<Span> {
        let span = (self.kind(0) == Some(kind)).then(|| self.span())?;
        self.position += 1;
        Some(span)
    }

    /// Reads the next token if it is the word or symbol `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    /// Reads a run of tokens with no space between them, such as `doors/creak-2`.
    pub fn path(&mut self) -> Option<Span> {
        let mut span = self
            .take(TokenKind::Word)
            .or_else(|| self.take(TokenKind::Number))?;
        while !self.is_at_end() && self.span().start == span.end {
            span.end = self.span().end;
            self.position += 1;
        }
        Some(span)
    }

    /// Reads the name of an object: `door` or `cellar/door`.
    pub fn object(&mut self) -> Option<Span> {
        let first = self.take(TokenKind::Word)?;
        if self.span().start == first.end && self.kind(1) == Some(TokenKind::Word) && self.eat("/")
        {
            self.position += 1;
        }
        Some(self.since(first.start))
    }

    /// Whether a number comes next, with or without a minus sign.
    pub fn is_at_number(&self) -> bool {
        self.kind(usize::from(self.peek(0) == "-")) == Some(TokenKind::Number)
    }

    /// Reads a whole number, with an optional minus sign.
    pub fn integer(&mut self) -> Result<i32, Diagnostic> {
        let sign = if self.eat("-") { -1 } else { 1 };
        let span = self
            .take(TokenKind::Number)
            .ok_or_else(|| self.expected("a number"))?;
        match self.source.text[span.clone()].parse::<i32>() {
            Ok(number) => Ok(number * sign),
            Err(_) => Err(self.error(
                span,
                format!("expected a whole number up to {} here", i32::MAX),
            )),
        }
    }

    /// Reads a word. `what` describes it in the error, if there is none.
    pub fn word(&mut self, what: &str) -> Result<Span, Diagnostic> {
        self.take(TokenKind::Word)
            .ok_or_else(|| self.expected(what))
    }

    /// Reads the word or symbol `text`, which must come next.
    pub fn expect(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.eat(text)
            .ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    /// Makes a syntax error.
    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("syntax", message).at(self.source.place(span))
    }

    /// Makes the error that `what` should come next.
    pub fn expected(&self, what: &str) -> Diagnostic {
        self.error(self.span(), format!("expected {what} here"))
    }
}
