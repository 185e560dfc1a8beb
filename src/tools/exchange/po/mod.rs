//! gettext's PO and POT files.

mod syntax;

use std::fmt::Write;

use self::syntax::{Message, charset, keyword, messages};
use super::language::Naming;
use super::stamp::Stamp;
use super::{Cell, Document, Row, Standing};
use crate::assets::decode_as;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::EngineText;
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

    let comments = [
        labelled("", &row.note),
        labelled("speaker: ", &row.speaker),
        labelled("line_id: ", &row.id),
        labelled("stamp: ", row.written_stamp()),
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
    let context = match (EngineText::with_id(&row.id).is_some(), row.only.as_str()) {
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
    let (id, context) = if EngineText::with_id(context).is_some() {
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
