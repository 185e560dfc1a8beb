//! gettext's PO and POT files.

use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8};

use super::language::Naming;
use super::stamp::Stamp;
use super::{Cell, Document, ENGINE_PREFIX, Row, Standing};
use crate::assets::decode_as;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::LanguageId;
use crate::tools::sync::describe;

/// Parts `context` from `only` in `msgctxt`.
const ONLY: &str = "|only:";
/// `msgfmt` refuses a translation that differs from its source in starting or ending with a line
/// break. This invisible character outside the break keeps it content.
const SHIELD: char = '\u{2060}';

pub(super) fn write(document: &Document, title: &str, base: &LanguageId) -> String {
    let language = document
        .targets
        .first()
        .map(|id| id.tag().replace('-', "_"))
        .unwrap_or_default();
    let header = [
        format!("Project-Id-Version: {}", title.replace(char::is_control, " ")),
        format!("PO-Revision-Date: {}", jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M+0000")),
        "Last-Translator: ".to_owned(),
        "Language-Team: ".to_owned(),
        format!("Language: {language}"),
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit".to_owned(),
        format!("X-Source-Language: {}\nX-Generator: Dragoman\n", base.tag().replace('-', "_")),
    ];
    let mut out = String::from("msgid \"\"\n");
    keyword(&mut out, "", "msgstr", &header.join("\n"));
    for row in &document.rows {
        write_row(&mut out, row);
    }
    out
}

fn write_row(out: &mut String, row: &Row) {
    out.push('\n');
    let labelled = |label: &str, text: &str| (!text.is_empty()).then(|| format!("{label}{text}"));
    let stamp = row.stamp.as_ref().map(Stamp::to_string).unwrap_or_default();
    let comments = [
        labelled("", &row.note),
        labelled("speaker: ", &row.speaker),
        labelled("line_id: ", &row.id),
        labelled("stamp: ", &stamp),
    ];
    for line in comments
        .iter()
        .flatten()
        .flat_map(|comment| comment.split(['\n', '\r']))
    {
        _ = writeln!(out, "#. {line}");
    }
    for (place, _) in describe::split(&row.places) {
        _ = writeln!(out, "#: {}", place.replace(char::is_whitespace, "_"));
    }
    let (prefix, previous) = if row.is_obsolete {
        ("#~ ", "#~| ")
    } else {
        ("", "#| ")
    };
    let cell = row.cells.first();
    if let Some(Standing::Review { was, .. }) = cell.map(|cell| &cell.standing) {
        *out += "#, fuzzy\n";
        if !was.is_empty() {
            keyword(out, previous, "msgid", &shielded(was));
        }
    }
    let context = match (row.id.starts_with(ENGINE_PREFIX), row.only.as_str()) {
        (true, _) => row.id.clone(),
        (_, "") => row.context.clone(),
        (_, only) => format!("{}{ONLY}{only}", row.context),
    };
    if !context.is_empty() {
        keyword(out, prefix, "msgctxt", &context);
    }
    keyword(out, prefix, "msgid", &shielded(&row.base));
    keyword(
        out,
        prefix,
        "msgstr",
        &shielded(cell.map_or("", |cell| &cell.text)),
    );
}

fn shielded(text: &str) -> String {
    let bare = text.trim_matches(SHIELD);
    let shield = |is_needed: bool| {
        if is_needed {
            SHIELD.to_string()
        } else {
            String::new()
        }
    };
    format!(
        "{}{text}{}",
        shield(bare.starts_with('\n')),
        shield(bare.ends_with('\n'))
    )
}

fn unshielded(text: &str) -> String {
    let bare = text.trim_matches(SHIELD);
    let text = text
        .strip_prefix(SHIELD)
        .filter(|_| bare.starts_with('\n'))
        .unwrap_or(text);
    text.strip_suffix(SHIELD)
        .filter(|_| bare.ends_with('\n'))
        .unwrap_or(text)
        .to_owned()
}

/// A text of several lines is written a line at a time, as gettext does.
fn keyword(out: &mut String, prefix: &str, keyword: &str, text: &str) {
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
struct Message {
    line: usize,
    comments: Vec<String>,
    is_fuzzy: bool,
    is_obsolete: bool,
    /// Each keyword with its text. Those of the previous source start with `|`.
    values: Vec<(String, String)>,
}

impl Message {
    fn get(&self, keyword: &str) -> Option<&str> {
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

pub(super) fn read(name: &str, bytes: &[u8], naming: &Naming<'_>) -> Result<Document> {
    let messages = messages(&decode_as(name, bytes, charset(name, bytes)?)?)?;
    let header = messages
        .iter()
        .find(|message| message.get("msgid") == Some("") && message.get("msgctxt").is_none());
    let fields = header
        .and_then(|header| header.get("msgstr"))
        .unwrap_or_default();
    let field = |wanted: &str| {
        fields
            .lines()
            .filter_map(|line| line.split_once(':'))
            .find(|(key, _)| key.trim().eq_ignore_ascii_case(wanted))
    };
    let declared = ["Language", "X-Poedit-Language"]
        .into_iter()
        .filter_map(field)
        .map(|(_, value)| value.trim())
        .find(|value| !value.is_empty());
    if declared.is_none()
        && messages
            .iter()
            .all(|message| message.get("msgid") == Some("") || message.get("msgstr") == Some(""))
    {
        return Ok(Document::default());
    }
    let target = naming.target(
        declared.unwrap_or_default(),
        Place::line(name, header.map_or(1, |header| header.line)),
    )?;

    let mut document = Document {
        targets: vec![target],
        ..Document::default()
    };
    for message in messages
        .iter()
        .filter(|message| message.get("msgid") != Some(""))
    {
        match (message.get("msgid"), message.get("msgstr")) {
            (Some(base), Some(text)) => document.rows.push(row(message, base, text)),
            _ => {
                let problem = Diagnostic::warning(
                    "ignored",
                    "this entry has gettext plural forms, and is not read",
                );
                document.warnings.push(
                    problem
                        .at(Place::line(name, message.line))
                        .hint("write it as one text: {n, plural, one {...} other {...}}"),
                );
            }
        }
    }
    Ok(document)
}

fn row(message: &Message, base: &str, text: &str) -> Row {
    const LABELS: [&str; 3] = ["line_id: ", "stamp: ", "speaker: "];
    let labelled = |label: &str| {
        message
            .comments
            .iter()
            .rev()
            .find_map(|comment| comment.strip_prefix(label))
            .unwrap_or_default()
    };
    let notes: Vec<&str> = message
        .comments
        .iter()
        .map(String::as_str)
        .filter(|comment| !LABELS.iter().any(|label| comment.starts_with(label)))
        .collect();
    let context = message.get("msgctxt").unwrap_or_default();
    let (id, context) = if context.starts_with(ENGINE_PREFIX) {
        (context, "")
    } else {
        (labelled(LABELS[0]), context)
    };
    let (context, only) = context.rsplit_once(ONLY).unwrap_or((context, ""));
    let standing = match message.is_fuzzy {
        true => Standing::Review {
            was: unshielded(message.get("|msgid").unwrap_or_default()),
            is_kept_up: true,
        },
        false => Standing::Accepted,
    };
    Row {
        line: message.line,
        id: id.to_owned(),
        base: unshielded(base),
        context: context.to_owned(),
        only: only.to_owned(),
        note: notes.join(" "),
        stamp: Stamp::parse(labelled(LABELS[1])),
        is_obsolete: message.is_obsolete,
        cells: vec![Cell {
            target: 0,
            text: unshielded(text),
            standing,
        }],
        ..Row::default()
    }
}

/// The encoding that the header declares. UTF-8 if it declares none.
fn charset(name: &str, bytes: &[u8]) -> Result<&'static Encoding> {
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

fn messages(source: &Source) -> Result<Vec<Message>> {
    let (mut all, mut message) = (Vec::new(), Message::default());
    let fault = |number: usize, cause: &str| {
        let hint = "each text is one line in double quotes, with \\\" for a quote inside; `msgfmt -c` or Poedit shows more";
        Diagnostic::error("bad-po", cause)
            .at(Place::line(&source.name, number))
            .hint(hint)
    };
    for (number, whole) in (1..).zip(source.text.lines()) {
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
