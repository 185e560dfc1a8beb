//! One line of a script to tokens.

use std::borrow::Cow;

use icu_properties::CodePointSetData;
use icu_properties::props::XidContinue;

use super::Checked;
use crate::diagnostic::{Diagnostic, Source, Span};

const MAX_LINE_BYTES: usize = crate::locale::message::MAX_TEXT_BYTES;
/// Also bounds how deep an expression can be.
const MAX_TOKENS: usize = 256;
/// The longer of two that start alike comes first.
const SYMBOLS: [&str; 21] = [
    ":", "==", "!=", "<=", ">=", "+=", "-=", "..", "=", "<", ">", "+", "-", "*", "/", "%", "(",
    ")", "|", "@", ",",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Quoted,
    Symbol,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// Without quotes and escapes.
    pub text: Cow<'a, str>,
    pub span: Span,
}

pub(super) fn is_word(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        CodePointSetData::new::<XidContinue>().contains(c)
    }
}

/// The tokens of `line`, and its `#.` note if it has one.
pub(super) fn tokens(source: &Source, line: Span) -> Checked<(Vec<Token<'_>>, Option<&str>)> {
    let error = |code: &'static str, span: Span, message: &str, hint: &str| {
        Diagnostic::error(code, message)
            .at(source.place(span))
            .hint(hint)
    };
    // Most lines of a large game are one quoted text.
    let mut tokens = Vec::with_capacity(1);
    let mut rest = &source.text[line.clone()];
    loop {
        rest = rest.trim_start();
        let start = line.end - rest.len();
        if line.len() > MAX_LINE_BYTES || tokens.len() > MAX_TOKENS {
            let message = format!(
                "a line holds up to {MAX_LINE_BYTES} bytes and {MAX_TOKENS} words outside quotes"
            );
            return Err(error("limit", start..start + 1, &message, "split it"));
        }
        let (kind, text, length) = match rest.chars().next() {
            None | Some('#') => return Ok((tokens, rest.strip_prefix("#.").map(str::trim))),
            Some('"') => match quoted(rest) {
                Ok((text, length)) => (Kind::Quoted, text, length),
                Err((at, message, hint)) => {
                    return Err(error("syntax", start + at..line.end, message, hint));
                }
            },
            Some(first) if is_word(first) => {
                let word = &rest[..rest.find(|c| !is_word(c)).unwrap_or(rest.len())];
                let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
                let fraction = rest[word.len()..].strip_prefix('.').map_or(0, digits);
                let (kind, length) = match (digits(word) == word.len(), fraction) {
                    (false, _) => (Kind::Word, word.len()),
                    (true, 0) => (Kind::Number, word.len()),
                    (true, _) => (Kind::Number, word.len() + 1 + fraction),
                };
                (kind, rest[..length].into(), length)
            }
            Some(other) => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Kind::Symbol, Cow::from(*symbol), symbol.len()),
                None => {
                    let hint = match other {
                        '“' | '”' | '„' | '«' | '‘' | '\'' | '「' => {
                            "text goes in straight double quotes: \"...\""
                        }
                        '&' | '!' => "write `and`, `or` and `not`",
                        '.' => "a sound's name has no extension, and a half is written 0.5",
                        _ => {
                            "text goes in double quotes, and names have only letters, digits and `_`"
                        }
                    };
                    let message = format!("`{other}` cannot stand here");
                    return Err(error(
                        "syntax",
                        start..start + other.len_utf8(),
                        &message,
                        hint,
                    ));
                }
            },
        };
        tokens.push(Token {
            kind,
            text,
            span: start..start + length,
        });
        rest = &rest[length..];
    }
}

/// The text in the quotes that `rest` starts with and its length as written, or else where it
/// goes wrong, how, and a hint.
fn quoted(rest: &str) -> Result<(Cow<'_, str>, usize), (usize, &'static str, &'static str)> {
    let mut text = Cow::from("");
    let mut at = 1;
    while let Some(length) = memchr::memchr2(b'"', b'\\', &rest.as_bytes()[at..]) {
        text += &rest[at..at + length];
        at += length;
        text += match &rest.as_bytes()[at..] {
            [b'"', ..] => return Ok((text, at + 1)),
            [_, b'"', ..] => "\"",
            [_, b'\\', ..] => "\\",
            [_, b'n', ..] => "\n",
            _ => {
                return Err((
                    at,
                    "this escape is not known",
                    "write \\\" for a quote, \\n for a new line, \\\\ for a backslash",
                ));
            }
        };
        at += 2;
    }
    Err((
        0,
        "this text has no closing quote",
        "end it with \" on the same line",
    ))
}
