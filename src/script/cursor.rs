//! Reads the tokens of one statement from left to right.

use super::lexer::{Kind, Token};
use super::outline::Statement;
use super::{Checked, Text};
use crate::diagnostic::{Diagnostic, Source, Span};

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    source: &'a Source,
    statement: &'a Statement<'a>,
    rest: &'a [Token<'a>],
    /// How such a statement is written, which is the hint when it is not.
    pub usage: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source, statement: &'a Statement<'a>, usage: &'static str) -> Self {
        Self {
            source,
            statement,
            rest: &statement.tokens,
            usage,
        }
    }

    /// A cursor past the statement's first word.
    pub fn after_keyword(
        source: &'a Source,
        statement: &'a Statement<'a>,
        usage: &'static str,
    ) -> Self {
        Self {
            source,
            statement,
            rest: statement.tokens.get(1..).unwrap_or_default(),
            usage,
        }
    }

    /// The next token, or else the end of the line.
    pub fn span(&self) -> Span {
        let end = self
            .statement
            .tokens
            .last()
            .map_or(self.statement.span.end, |last| last.span.end);
        self.rest
            .first()
            .map_or(end..end, |token| token.span.clone())
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Span {
        let taken = &self.statement.tokens[..self.statement.tokens.len() - self.rest.len()];
        start..taken.last().map_or(start, |last| last.span.end)
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn syntax(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        let problem = Diagnostic::error("syntax", message).at(self.source.place(span));
        problem.hint(format!("write it like: {}", self.usage))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        self.syntax(self.span(), format!("expected {what} here"))
    }

    /// The word or symbol that is `ahead` tokens on, or nothing.
    pub fn peek(&self, ahead: usize) -> &'a str {
        let token = self
            .rest
            .get(ahead)
            .filter(|token| token.kind != Kind::Quoted);
        token.map_or("", |token| &token.text)
    }

    pub fn take(&mut self, kind: Kind) -> Option<Word<'a>> {
        let (token, rest) = self
            .rest
            .split_first()
            .filter(|(token, _)| token.kind == kind)?;
        self.rest = rest;
        Some(Word {
            text: &token.text,
            span: token.span.clone(),
        })
    }

    /// Takes the word or symbol `text` if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    pub fn expect(&mut self, text: &str) -> Checked<()> {
        self.eat(text)
            .ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn word(&mut self, what: &str) -> Checked<Word<'a>> {
        self.take(Kind::Word).ok_or_else(|| self.expected(what))
    }

    /// Tokens with no space between them, such as `cellar/door` or `doors/creak-2`.
    pub fn path(&mut self, what: &str) -> Checked<Word<'a>> {
        let first = self.take(Kind::Word).or_else(|| self.take(Kind::Number));
        let mut span = first.ok_or_else(|| self.expected(what))?.span;
        while let [next, rest @ ..] = self.rest
            && next.span.start == span.end
        {
            (span.end, self.rest) = (next.span.end, rest);
        }
        Ok(Word {
            text: &self.source.text[span.clone()],
            span,
        })
    }

    pub fn integer(&mut self) -> Checked<i32> {
        let sign = if self.eat("-") { -1 } else { 1 };
        let number = self
            .take(Kind::Number)
            .ok_or_else(|| self.expected("a number"))?;
        let message = format!("expected a whole number up to {} here", i32::MAX);
        number
            .text
            .parse::<i32>()
            .map(|n| n * sign)
            .map_err(|_| self.syntax(number.span, message))
    }

    /// A quoted text with its `@context`, if one comes next.
    pub fn text(&mut self) -> Checked<Option<Text<'a>>> {
        let Some(Word { text, span }) = self.take(Kind::Quoted) else {
            return Ok(None);
        };
        if text.trim().is_empty() {
            return Err(self.syntax(span, "this text is empty"));
        }
        let context = if self.eat("@") {
            self.path("a context")?.text
        } else {
            ""
        };
        Ok(Some(Text {
            text,
            context,
            note: &self.statement.note,
            span,
        }))
    }

    pub fn required_text(&mut self, what: &str) -> Checked<Text<'a>> {
        self.text()?
            .ok_or_else(|| self.expected(&format!("{what} in double quotes")))
    }

    pub fn finish(&self) -> Checked<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    /// Ends a statement that has no block.
    pub fn end(&self) -> Checked<()> {
        self.finish()?;
        match self.statement.children.first() {
            Some(child) => Err(Diagnostic::error(
                "syntax",
                "this line is indented further than the one above",
            )
            .at(self.source.place(child.span.clone()))
            .hint("line it up with the one above, which has no block")),
            None if self.statement.has_colon => {
                Err(self.syntax(self.span(), "this statement takes no `:`"))
            }
            None => Ok(()),
        }
    }

    /// Ends a statement that may have a block.
    pub fn end_before_block(&self) -> Checked<()> {
        self.finish()?;
        let is_fine = self.statement.has_colon || self.statement.children.is_empty();
        is_fine.ok_or_else(|| self.expected("`:`"))
    }

    /// Ends a statement that must have a block.
    pub fn open_block(&self) -> Checked<()> {
        self.end_before_block()?;
        if self.statement.children.is_empty() {
            return Err(
                Diagnostic::error("syntax", "there is nothing in this block")
                    .at(self.source.place(self.statement.span.clone()))
                    .hint("end the line with `:`, and indent what belongs to it below"),
            );
        }
        Ok(())
    }
}
