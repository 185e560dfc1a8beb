//! PO as gettext writes it: keywords, C strings, comments and the charset.

use crate::diagnostic::{Diagnostic, Place, Result, Source};
use encoding_rs::{Encoding, UTF_8};
use std::fmt::Write;

/// A text of several lines is written a line at a time, as gettext does.
pub(super) fn keyword(out: &mut String, prefix: &str, keyword: &str, text: &str) {
    _ = write!(out, "{prefix}{keyword} \"");
    if text.contains('\n') {
        _ = write!(out, "\"\n{prefix}\"");
    }
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' if characters.peek().is_some() => _ = write!(out, "\\n\"\n{prefix}\""),
            '\n' => *out += "\\n",
            '\t' => *out += "\\t",
            '\r' => *out += "\\r",
            _ if c < ' ' => _ = write!(out, "\\{:03o}", u32::from(c)),
            _ => out.push(c),
        }
    }
    *out += "\"\n";
}

/// One entry as it is written.
#[derive(Default)]
pub(super) struct Message {
    pub line: usize,
    pub comments: Vec<String>,
    pub is_fuzzy: bool,
    pub is_obsolete: bool,
    /// Each keyword with its text. Those of the previous source start with `|`.
    values: Vec<(String, String)>,
}

impl Message {
    pub fn get(&self, keyword: &str) -> Option<&str> {
        self.values
            .iter()
            .find(|(known, _)| known == keyword)
            .map(|(_, text)| text.as_str())
    }

    fn is_complete(&self) -> bool {
        self.values
            .last()
            .is_some_and(|(keyword, _)| keyword.starts_with("msgstr"))
    }
}

/// The encoding that the header declares. UTF-8 if it declares none.
pub(super) fn charset(name: &str, bytes: &[u8]) -> Result<&'static Encoding> {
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

pub(super) fn messages(source: &Source) -> Result<Vec<Message>> {
    let (mut all, mut message) = (Vec::new(), Message::default());
    let fault = |number: usize, cause: &str| {
        let hint = "each text is one line in double quotes, with \\\" for a quote inside; `msgfmt -c` or Poedit shows more";
        Diagnostic::error("bad-po", cause)
            .at(Place::line(&source.name, number))
            .hint(hint)
    };
    for (number, whole) in (1..).zip(source.text.lines().flat_map(|line| line.split('\r'))) {
        let (line, is_obsolete) = whole
            .trim()
            .strip_prefix("#~")
            .map_or((whole.trim(), false), |rest| (rest.trim_start(), true));
        let previous = line
            .strip_prefix("#|")
            .or(line.strip_prefix('|').filter(|_| is_obsolete));
        let code = previous.unwrap_or(line).trim_start();
        let (word, quoted) = code.split_at(if code.starts_with('#') {
            code.len()
        } else {
            code.find('"').unwrap_or(code.len())
        });
        let word = word.trim();
        if message.is_complete() && !word.is_empty() && !word.starts_with("msgstr[") {
            all.push(std::mem::take(&mut message));
        }
        if let Some(flags) = code.strip_prefix("#,") {
            message.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
        }
        message.comments.extend(
            code.strip_prefix("#.")
                .map(|comment| comment.trim().to_owned()),
        );
        if code.is_empty() || code.starts_with('#') {
            continue;
        }
        let text = unquoted(quoted)
            .ok_or_else(|| fault(number, "this line is not a keyword and a text in quotes"))?;
        let keyword = format!("{}{word}", if previous.is_some() { "|" } else { "" });
        let is_expected = match word {
            "msgctxt" | "msgid" => message.get(&keyword).is_none(),
            _ => {
                previous.is_some()
                    || (message.get("msgid").is_some()
                        && (word == "msgid_plural" || word.starts_with("msgstr")))
            }
        };
        match message.values.last_mut() {
            Some((_, value)) if word.is_empty() => *value += &text,
            _ if !is_expected => {
                return Err(fault(number, &format!("`{word}` cannot stand here")).into());
            }
            _ => message.values.push((keyword, text)),
        }
        if word == "msgid" {
            (message.line, message.is_obsolete) = (number, is_obsolete);
        }
    }
    match (message.is_complete(), message.get("msgid")) {
        (true, _) => all.push(message),
        (false, Some(_)) => {
            return Err(fault(message.line, "the file ends before this entry's `msgstr`").into());
        }
        (false, None) if all.is_empty() => return Err(fault(1, "this file has no entries").into()),
        (false, None) => {}
    }
    Ok(all)
}

/// The text of a C string, or `None` if `written` is not exactly one.
fn unquoted(written: &str) -> Option<String> {
    let (mut rest, mut bytes) = (written.strip_prefix('"')?, Vec::new());
    loop {
        let at = rest.find(['"', '\\'])?;
        bytes.extend(&rest.as_bytes()[..at]);
        let Some(escape) = rest[at..].strip_prefix('\\') else {
            return String::from_utf8(bytes)
                .ok()
                .filter(|_| rest[at + 1..].trim().is_empty());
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
