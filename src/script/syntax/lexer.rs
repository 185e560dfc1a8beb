//! Splits one line of a script into tokens: words, numbers, quoted texts and symbols.

use std::borrow::Cow;

use icu_properties::CodePointSetData;
use icu_properties::props::XidContinue;

use crate::diagnostic::{Diagnostic, Source, Span};

/// The most bytes in a line. It is the limit for one text, so that no quoted text can be over that.
const MAX_LINE_BYTES: usize = crate::locale::message::MAX_TEXT_BYTES;
/// The most tokens in a line. This also limits how deeply an expression can nest.
const MAX_TOKENS: usize = 256;
/// The operators and punctuation of the language. The first match is taken, so of two that start
/// alike, the longer comes first.
const SYMBOLS: [&str; 21] = [
    ":", "==", "!=", "<=", ">=", "+=", "-=", "..", "=", "<", ">", "+", "-", "*", "/", "%", "(",
    ")", "|", "@", ",",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A keyword or an id: a run of characters for which [`is_word`] holds, not all digits.
    Word,
    Number,
    /// A text in double quotes.
    Quoted,
    /// One of [`SYMBOLS`].
    Symbol,
}

/// One word, number, quoted text or symbol of a line.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    /// Where it is in the file. For a quoted text, this includes its quotes.
    pub span: Span,
}

/// Whether `c` can be part of an id.
pub fn is_word(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        CodePointSetData::new::<XidContinue>().contains(c)
    }
}

/// Adds the tokens of `line` to `tokens`, and returns the comment that ends it, if it has one.
/// After an error, `tokens` has those that came before it.
pub(super) fn tokenize(
    source: &Source,
    line: Span,
    tokens: &mut Vec<Token>,
) -> Result<Option<Span>, Diagnostic> {
    let error = |code: &'static str, span: Span, message: &str, hint: &str| {
        Diagnostic::error(code, message)
            .at(source.place(span))
            .hint(hint)
    };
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
        let (kind, length) = match rest.chars().next() {
            None => return Ok(None),
            Some('#') => return Ok(Some(start..line.end)),
            Some('"') => match scan_quoted(rest).1 {
                QuoteEnd::Closed { length } => (TokenKind::Quoted, length),
                QuoteEnd::Unclosed => {
                    let (message, hint) = (
                        "this text has no closing quote",
                        r#"end it with a straight " on the same line, and write a quote inside it as \""#,
                    );
                    return Err(error("syntax", start..line.end, message, hint));
                }
                QuoteEnd::BadEscape { at } => {
                    let hint = "write \\\" for a quote, \\n for a new line, \\\\ for a backslash";
                    return Err(error(
                        "syntax",
                        start + at..line.end,
                        "this escape is not known",
                        hint,
                    ));
                }
            },
            Some(first) if is_word(first) => word_or_number(rest),
            Some(other) => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (TokenKind::Symbol, symbol.len()),
                None => {
                    let message = format!("`{other}` cannot stand here");
                    return Err(error(
                        "syntax",
                        start..start + other.len_utf8(),
                        &message,
                        hint_for_stray(other),
                    ));
                }
            },
        };
        tokens.push(Token {
            kind,
            span: start..start + length,
        });
        rest = &rest[length..];
    }
}

/// Returns the kind and the length of the word or number that `rest` starts with.
fn word_or_number(rest: &str) -> (TokenKind, usize) {
    let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if digits(rest) < length {
        return (TokenKind::Word, length);
    }
    match rest[length..].strip_prefix('.').map_or(0, digits) {
        0 => (TokenKind::Number, length),
        decimals => (TokenKind::Number, length + 1 + decimals),
    }
}

/// Returns advice for a character that is no part of the language.
fn hint_for_stray(character: char) -> &'static str {
    match character {
        '“' | '”' | '„' | '«' | '‘' | '\'' | '「' => {
            "text goes in straight double quotes: \"...\""
        }
        '&' | '!' => "write `and`, `or` and `not`",
        '.' => "a sound's name has no extension, and a half is written 0.5",
        _ => "text goes in double quotes, and names have only letters, digits and `_`",
    }
}

/// How a quoted text ends. Offsets count bytes from its opening quote.
enum QuoteEnd {
    Closed { length: usize },
    Unclosed,
    BadEscape { at: usize },
}

/// Returns the text of a [`TokenKind::Quoted`] token, without its quotes and escapes.
pub(super) fn unquote(written: &str) -> Cow<'_, str> {
    scan_quoted(written).0
}

/// Reads the quoted text that `rest` starts with, as far as it is correct.
fn scan_quoted(rest: &str) -> (Cow<'_, str>, QuoteEnd) {
    let mut text = Cow::from("");
    let mut at = 1;
    while let Some(length) = memchr::memchr2(b'"', b'\\', &rest.as_bytes()[at..]) {
        text += &rest[at..at + length];
        at += length;
        text += match &rest.as_bytes()[at..] {
            [b'"', ..] => return (text, QuoteEnd::Closed { length: at + 1 }),
            [_, b'"', ..] => "\"",
            [_, b'\\', ..] => "\\",
            [_, b'n', ..] => "\n",
            _ => return (text, QuoteEnd::BadEscape { at }),
        };
        at += 2;
    }
    (text, QuoteEnd::Unclosed)
}
