//! Parses the syntax of PO files as gettext writes them: keywords, C strings, comments and the
//! charset.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{DRAFT, LINE_ID, SPEAKER_GENDER};
use crate::assets::{decode_as, refuse_conflicts};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source, Span};

/// One entry of a PO file as it is written. A text that it lacks is empty.
#[derive(Clone, Debug, Default)]
pub struct PoMessage<'a> {
    /// The bytes from its first comment to the end of its last line, with the line break.
    pub span: Span,
    /// The start of the line that holds its first keyword.
    pub keywords_at: usize,
    /// The start of the line that holds its `msgid`.
    pub id_at: usize,
    /// The start of the line that holds its `msgstr`.
    pub text_at: usize,
    /// The value of its [`LINE_ID`] comment: the line's permanent id.
    pub line_id: &'a str,
    /// The value of its [`SPEAKER_GENDER`] comment: the genders that it was translated for.
    pub speaker_gender: &'a str,
    /// The value of its [`DRAFT`] comment: a hash that makes a fuzzy entry a draft, which players
    /// see.
    pub draft: &'a str,
    /// Whether it has the flag `fuzzy`.
    pub is_fuzzy: bool,
    /// Whether it is commented out with `#~`.
    pub is_obsolete: bool,
    /// Whether it has gettext's plural forms, `msgstr[0]` and so on.
    pub is_plural: bool,
    /// The `msgid` after `#|`, which is the original text that a fuzzy translation was made for.
    pub previous: Cow<'a, str>,
    /// Its `msgctxt`.
    pub context: Cow<'a, str>,
    /// Its `msgid`.
    pub id: Cow<'a, str>,
    /// Its `msgstr`.
    pub text: Cow<'a, str>,
}

/// A syntax error: the byte at which its line starts, and what is wrong there.
#[derive(Debug)]
pub struct SyntaxError(usize, String);

/// One line of a file, without the spaces around it and any `#~`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoLine<'a> {
    Blank,
    /// After `#`.
    TranslatorComment(&'a str),
    /// After `#.`.
    Extracted(&'a str),
    /// After `#:`.
    References(&'a str),
    /// After `#,`.
    Flags(&'a str),
    /// After `#|`.
    Previous(&'a str),
    /// A keyword with its string, or a string alone.
    Code(&'a str),
}

impl<'a> PoLine<'a> {
    /// Classifies the line `written`. Also returns whether it is marked obsolete with `#~`.
    #[inline]
    pub fn of(written: &'a str) -> (Self, bool) {
        let whole = written.trim_ascii();
        let obsolete = whole.strip_prefix("#~");
        let line = obsolete.map_or(whole, str::trim_ascii_start);
        let after = |length: usize| line[length..].trim_ascii_start();
        let kind = match line.as_bytes() {
            [] => Self::Blank,
            [b'#', b'.', ..] => Self::Extracted(after(2)),
            [b'#', b':', ..] => Self::References(after(2)),
            [b'#', b',', ..] => Self::Flags(after(2)),
            [b'#', b'|', ..] => Self::Previous(after(2)),
            [b'|', ..] if obsolete.is_some() => Self::Previous(after(1)),
            [b'#', ..] => Self::TranslatorComment(after(1)),
            _ => Self::Code(line),
        };
        (kind, obsolete.is_some())
    }
}

/// The last keyword read of an entry, which a string on a line of its own continues. The variants
/// are in the order in which an entry has them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keyword {
    /// No keyword has been read yet.
    None,
    /// `msgctxt`.
    Context,
    /// `msgid`.
    Id,
    /// `msgid_plural`.
    Plural,
    /// `msgstr`, with or without an index.
    Text,
}

/// An iterator over the entries of a PO file. It ends after a syntax error.
pub struct PoMessages<'a> {
    text: &'a str,
    /// The offset of the next line to read.
    at: usize,
}

impl<'a> PoMessages<'a> {
    /// Returns the entries of all of `text`.
    pub fn of(text: &'a str) -> Self {
        Self::from(text, 0)
    }

    /// Returns the entries from the byte `at` on, which must be between two entries.
    pub fn from(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// Reads the next entry. Returns `None` at the end of the file.
    fn read(&mut self) -> std::result::Result<Option<PoMessage<'a>>, SyntaxError> {
        let (mut message, mut keyword) = (PoMessage::default(), Keyword::None);
        let (mut is_begun, mut is_in_previous_id) = (false, false);
        while self.at < self.text.len() {
            let (start, rest) = (self.at, &self.text[self.at..]);
            let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).map_or(rest.len(), |end| {
                end + if rest[end..].starts_with("\r\n") {
                    2
                } else {
                    1
                }
            });
            let (line, is_obsolete) = PoLine::of(&rest[..length]);
            let continues = match line {
                PoLine::Blank => true,
                PoLine::Code(code) => code.starts_with('"') || code.starts_with("msgstr["),
                _ => false,
            };
            if keyword == Keyword::Text && !continues {
                break;
            }
            self.at += length;
            let fault = |cause: &str| SyntaxError(start, cause.to_owned());
            let pair = |code: &'a str| {
                let quote = code.bytes().position(|byte| byte == b'"');
                let (word, quoted) = code.split_at(quote.unwrap_or(code.len()));
                let text = parse_c_string(quoted);
                text.map(|text| (word.trim_ascii_end(), text))
                    .ok_or_else(|| fault("this line is not a keyword and a text in quotes"))
            };
            match line {
                PoLine::Blank => continue,
                PoLine::TranslatorComment(comment) => {
                    message.draft = comment.strip_prefix(DRAFT).unwrap_or(message.draft);
                }
                PoLine::Extracted(comment) => {
                    let after = |label: &str| comment.strip_prefix(label);
                    message.line_id = after(LINE_ID).unwrap_or(message.line_id);
                    message.speaker_gender =
                        after(SPEAKER_GENDER).unwrap_or(message.speaker_gender);
                }
                PoLine::References(_) => {}
                PoLine::Flags(flags) => {
                    message.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
                }
                PoLine::Previous("") => {}
                PoLine::Previous(code) => {
                    let (word, text) = pair(code)?;
                    is_in_previous_id = word == "msgid" || (word.is_empty() && is_in_previous_id);
                    if is_in_previous_id {
                        append(&mut message.previous, text);
                    }
                }
                PoLine::Code(code) => {
                    let (word, text) = pair(code)?;
                    if keyword == Keyword::None {
                        message.keywords_at = start;
                    }
                    keyword = match (word, keyword) {
                        ("", open) if open != Keyword::None => open,
                        ("msgctxt", Keyword::None) => Keyword::Context,
                        ("msgid", Keyword::None | Keyword::Context) => {
                            (message.id_at, message.is_obsolete) = (start, is_obsolete);
                            Keyword::Id
                        }
                        ("msgid_plural", Keyword::Id) => Keyword::Plural,
                        (word, open) if word.starts_with("msgstr") && open >= Keyword::Id => {
                            message.is_plural |= word != "msgstr";
                            message.text_at = start;
                            Keyword::Text
                        }
                        _ => return Err(fault(&format!("`{word}` cannot stand here"))),
                    };
                    match keyword {
                        Keyword::Context => append(&mut message.context, text),
                        Keyword::Id => append(&mut message.id, text),
                        Keyword::Text => append(&mut message.text, text),
                        Keyword::None | Keyword::Plural => {}
                    }
                }
            }
            if !std::mem::replace(&mut is_begun, true) {
                message.span.start = start;
            }
            message.span.end = self.at;
        }
        match keyword {
            Keyword::None => Ok(None),
            Keyword::Text => Ok(Some(message)),
            _ => Err(SyntaxError(
                message.keywords_at,
                "the file ends before this entry's `msgstr`".to_owned(),
            )),
        }
    }
}

impl<'a> Iterator for PoMessages<'a> {
    type Item = std::result::Result<PoMessage<'a>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read()
            .inspect_err(|_| self.at = self.text.len())
            .transpose()
    }
}

/// Appends `more` to `to`, with no copy if `to` is empty.
#[inline]
fn append<'a>(to: &mut Cow<'a, str>, more: Cow<'a, str>) {
    if to.is_empty() {
        *to = more;
    } else {
        to.to_mut().push_str(&more);
    }
}

impl SyntaxError {
    /// Returns the error as a problem of `source`, the text that was being parsed. If that has
    /// git's conflict markers, they are reported instead.
    pub fn in_file(self, source: &Source) -> Problems {
        let hint = "each text is one line in double quotes, with \\\" for a quote inside; `msgfmt -c` or Poedit shows more";
        let problem = Diagnostic::error("bad-po", self.1)
            .at(Place::line(&source.name, source.line_of(self.0)))
            .hint(hint);
        refuse_conflicts(source).err().unwrap_or(problem.into())
    }
}

/// Parses every entry of `source`.
pub fn messages(source: &Source) -> Result<Vec<PoMessage<'_>>> {
    let all: std::result::Result<_, SyntaxError> = PoMessages::of(&source.text).collect();
    all.map_err(|fault| fault.in_file(source))
}

/// Decodes the `bytes` of the PO file `name`, by the encoding that it declares.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Source> {
    decode_as(name, bytes, charset(name, bytes)?)
}

/// Returns the encoding that the header of the file `name` declares, or UTF-8 if it declares none.
pub fn charset(name: &str, bytes: &[u8]) -> Result<&'static Encoding> {
    let header = memchr::memmem::find(bytes, b"Content-Type:");
    let Some(at) = header.and_then(|at| {
        Some(
            at + memchr::memmem::find(&bytes[at..bytes.len().min(at + 80)], b"charset=")?
                + "charset=".len(),
        )
    }) else {
        return Ok(UTF_8);
    };
    let label: String = bytes[at..]
        .iter()
        .map(|&byte| char::from(byte))
        .take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        .collect();
    let is_unset = matches!(
        label.to_uppercase().as_str(),
        "" | "CHARSET" | "ASCII" | "US-ASCII"
    );
    Encoding::for_label_no_replacement(label.as_bytes())
        .filter(|_| !is_unset)
        .or(is_unset.then_some(UTF_8))
        .ok_or_else(|| {
            Diagnostic::error(
                "encoding",
                format!("this file is in {label}, which cannot be read"),
            )
            .at(Place::line(
                name,
                memchr::memchr_iter(b'\n', &bytes[..at]).count() + 1,
            ))
            .hint("convert it to UTF-8: msgconv --to-code=UTF-8 OLD.po -o NEW.po")
            .into()
        })
}

/// Returns the text of a C string, or `None` if `written` is not exactly one.
fn parse_c_string(written: &str) -> Option<Cow<'_, str>> {
    let mut rest = written.strip_prefix('"')?;
    let plain = rest.strip_suffix('"');
    if plain.is_some_and(|text| memchr::memchr2(b'"', b'\\', text.as_bytes()).is_none()) {
        return plain.map(Cow::from);
    }
    let mut bytes = Vec::new();
    loop {
        let at = rest.find(['"', '\\'])?;
        bytes.extend(&rest.as_bytes()[..at]);
        let Some(escape) = rest[at..].strip_prefix('\\') else {
            return String::from_utf8(bytes)
                .ok()
                .filter(|_| rest[at + 1..].trim().is_empty())
                .map(Cow::from);
        };
        let (digits, radix) = escape
            .strip_prefix('x')
            .map_or((escape, 8), |hex| (hex, 16));
        let length = digits
            .chars()
            .take(if radix == 8 { 3 } else { 2 })
            .take_while(|c| c.is_digit(radix))
            .count();
        let named = b"abfnrtv\"\\'?"
            .iter()
            .zip(b"\x07\x08\x0c\n\r\t\x0b\"\\'?")
            .find(|(name, _)| escape.as_bytes().first() == Some(name));
        bytes.push(
            named
                .map(|(_, &byte)| byte)
                .or_else(|| u8::from_str_radix(&digits[..length], radix).ok())?,
        );
        rest = if named.is_some() {
            &escape[1..]
        } else {
            &digits[length..]
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_c_string_has_named_octal_and_hexadecimal_escapes() {
        for (written, expected) in [
            (r#""plain""#, Some("plain")),
            (r#""a\n\"b\"\\""#, Some("a\n\"b\"\\")),
            (r#""caf\303\251 \x41B""#, Some("café AB")),
            (r#""not UTF-8: \351""#, None),
            (r#""unknown: \q""#, None),
            (r#""one" "two""#, None),
            (r#""not closed\""#, None),
        ] {
            assert_eq!(parse_c_string(written).as_deref(), expected, "{written}");
        }
    }
}
