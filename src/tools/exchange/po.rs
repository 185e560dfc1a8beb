//! Converts a [`Document`] to and from gettext's PO and POT formats.
//!
//! This is for exported and imported files. A PO file that a language is stored in is read by
//! `locale::po` and edited by `tools::edit::po`, whose syntax this module shares.
//!
//! A `Document` is a translator's file in a form that all formats share: a row for each line, with
//! a cell for each *target*, or language to translate into. A row's *stamp* holds hashes of its
//! texts as they were exported, from which import can tell what was edited.

use super::document::{Document, DocumentRow, TranslationCell};
use super::language::LanguageResolver;
use super::stamp::ExportStamp;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::po::syntax::{self, PoLine, PoMessage};
use crate::locale::po::{LINE_ID, SPEAKER_GENDER, is_draft_mark};
use crate::locale::{EngineText, LanguageId};
use crate::tools::edit::po::unit::{self, LineInfo, SPEAKER, STAMP};

/// Returns `document` as a PO file in its one target language, or as a template if it has none. The
/// header names the game's `title` and `base`, the language that the game is written in.
pub(super) fn write(document: &Document, title: &str, base: &LanguageId) -> String {
    let mut out = unit::header(title, base, document.targets.first());
    for row in &document.rows {
        let unit = LineInfo {
            line_id: &row.id,
            engine: EngineText::with_id(&row.id),
            base: &row.base,
            context: &row.context,
            only: &row.only,
            places: &row.places,
            genders: row.genders.as_deref().unwrap_or_default(),
            note: &row.note,
            stamp: row.stamp_text(),
            is_obsolete: row.is_obsolete,
        };
        out.push('\n');
        unit.write(
            &mut out,
            row.cells
                .first()
                .map(TranslationCell::translation)
                .unwrap_or_default(),
        );
    }
    out
}

/// Reads the PO file called `name`. A template with no language and no translations gives an empty
/// document. `resolver` matches the file's language with one of the game's.
pub(super) fn read(name: &str, bytes: &[u8], resolver: &LanguageResolver<'_>) -> Result<Document> {
    let source = syntax::decode(name, bytes)?;
    let messages = syntax::messages(&source)?;
    if messages.is_empty() {
        let problem =
            Diagnostic::error("bad-po", "this file has no entries").at(Place::line(name, 1));
        return Err(problem
            .hint("save it again from the translation tool")
            .into());
    }
    let place = |message: &PoMessage<'_>| Place::line(name, source.line_of(message.id_at));
    let header = messages.iter().find(|message| message.is_header());
    let field = |name: &str| header?.header_field(name);
    let declared = field("Language").or_else(|| field("X-Poedit-Language"));
    let entries = || messages.iter().filter(|message| !message.is_header());
    let mut document = Document::default();
    if declared.is_none() && entries().all(|message| message.text.is_empty()) {
        return Ok(document);
    }
    for message in entries() {
        if message.is_line() {
            let row = row(message, &source, &mut document);
            document.rows.push(row);
        } else {
            let (what, hint) = match message.is_plural {
                true => (
                    "gettext plural forms",
                    "write it as one text: {n, plural, one {...} other {...}}",
                ),
                false => ("an empty `msgid`", "give it the line's base text"),
            };
            document.warn_ignored(
                place(message),
                format!("this entry has {what}, and is not read"),
                hint,
            );
        }
    }
    let stamp = document.rows.iter().find_map(|row| row.stamp.clone());
    let place = header.map_or(Place::line(name, 1), place);
    let target = resolver.file_language(
        declared.unwrap_or_default(),
        stamp.as_ref(),
        place,
        &mut document,
    )?;
    document.targets.push(target);
    Ok(document)
}

/// Converts one PO entry to a row. Translators' comments become warnings in `document`.
fn row(message: &PoMessage<'_>, source: &Source, document: &mut Document) -> DocumentRow {
    let (line, mut notes, mut stamp) = (source.line_of(message.id_at), Vec::new(), None);
    for written in source.text[message.span.start..message.keywords_at].split(['\n', '\r']) {
        match PoLine::of(written).0 {
            PoLine::Extracted(comment) => match comment.strip_prefix(STAMP) {
                Some(rest) => stamp = ExportStamp::parse(rest),
                None if [LINE_ID, SPEAKER, SPEAKER_GENDER]
                    .iter()
                    .any(|label| comment.starts_with(label)) => {}
                None => notes.push(comment),
            },
            PoLine::TranslatorComment(comment)
                if !comment.is_empty() && !is_draft_mark(comment) =>
            {
                document.warn_ignored_comment(Place::line(&source.name, line), comment);
            }
            _ => {}
        }
    }
    let (context, only) = message.context_and_only();
    // Only an entry that this tool wrote has a `line_id`, and would have a `speaker_gender`.
    let is_ours = !message.line_id.is_empty();
    DocumentRow {
        line,
        id: message
            .engine()
            .map_or_else(|| message.line_id.to_owned(), EngineText::id),
        base: message.base().to_owned(),
        context: context.to_owned(),
        is_context_known: true,
        genders: is_ours.then(|| message.speaker_gender.to_owned()),
        only: only.to_owned(),
        note: notes.join(" "),
        stamp,
        is_obsolete: message.is_obsolete,
        cells: vec![TranslationCell::from_translation(0, message.translation())],
        ..DocumentRow::default()
    }
}
