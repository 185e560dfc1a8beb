//! Converts a [`Document`] to and from XLIFF 1.2, the XML format of translation tools. Each
//! language is one `<file>` element, and each line in it one `<trans-unit>`.
//!
//! A `Document` is a translator's file in a form that all formats share: a row for each line, with
//! a cell for each *target*, or language to translate into. A row's *stamp* holds hashes of its
//! texts as they were exported, from which import can tell what was edited.

mod state;
mod text;

use std::cell::LazyCell;
use std::fmt::Write;

use foldhash::HashMap;
use roxmltree::Node;

use self::text::{SourceText, plain_text};
use super::document::{Document, DocumentRow, FileStatus, TranslationCell};
use super::excerpt;
use super::language::LanguageResolver;
use super::stamp::ExportStamp;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{EngineText, FILE_NAME, LanguageId};
use crate::tools::markup::{escape, is_forbidden};

/// The deepest nesting of elements that is read. The XML parser recurses, and more could overflow
/// the stack.
const MAX_DEPTH: usize = 200;
/// The start of the `ctype` of an `<x/>` element that stands for a character which XML cannot hold.
/// The character's code follows in hexadecimal.
const CHARACTER_CTYPE: &str = "x-char-";

/// Returns `document` as XLIFF, without the rows of lines that have left the game. `base` is the
/// language that the game is written in.
pub(super) fn write(document: &Document, base: &LanguageId) -> String {
    let mut out = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<xliff version=\"1.2\" xmlns=\"urn:oasis:names:tc:xliff:document:1.2\">\n",
    );
    for (target, language) in document.targets.iter().enumerate() {
        let (source, language) = (base.tag(), language.tag());
        _ = writeln!(
            out,
            "  <file original=\"{FILE_NAME}\" datatype=\"plaintext\" source-language=\"{source}\" target-language=\"{language}\">\n    <body>"
        );
        for (number, row) in (1..).zip(document.rows.iter().filter(|row| !row.is_obsolete)) {
            write_unit(&mut out, number, row, &row.cells[target]);
        }
        out += "    </body>\n  </file>\n";
    }
    out + "</xliff>\n"
}

/// Appends the `<trans-unit>` for one translation. A row with no id gets one made of `_` and
/// `number`, since XLIFF requires one.
fn write_unit(out: &mut String, number: usize, row: &DocumentRow, cell: &TranslationCell) {
    let state = state::attributes(cell);
    let id = if row.id.is_empty() {
        format!("_{number}")
    } else {
        escape(&row.id)
    };
    _ = writeln!(out, "      <trans-unit id=\"{id}\" xml:space=\"preserve\">");
    _ = writeln!(
        out,
        "        <source>{}</source>\n        <target {state}>{}</target>",
        inline_xml(&row.base),
        inline_xml(&cell.text)
    );

    let contexts = [
        ("context", row.context.as_str()),
        ("only", &row.only),
        ("speaker", &row.speaker),
        ("where", &row.places),
        ("stamp", row.stamp_text()),
    ];
    *out += "        <context-group purpose=\"information\">\n";
    for (kind, text) in contexts.into_iter().filter(|(_, text)| !text.is_empty()) {
        _ = writeln!(
            out,
            "          <context context-type=\"x-{kind}\">{}</context>",
            escape(text)
        );
    }
    *out += "        </context-group>\n";
    if !row.note.is_empty() {
        _ = writeln!(
            out,
            "        <note from=\"developer\">{}</note>",
            escape(&row.note)
        );
    }
    if let Some(was) = cell.translation().review.filter(|was| !was.is_empty()) {
        _ = writeln!(
            out,
            "        <alt-trans alttranstype=\"previous-version\"><source>{}</source><target>{}</target></alt-trans>",
            inline_xml(was),
            inline_xml(&cell.text)
        );
    }
    *out += "      </trans-unit>\n";
}

/// Returns `text` escaped for XML, with an `<x/>` element for each character that XML cannot hold.
fn inline_xml(text: &str) -> String {
    let part = |(number, part): (usize, &str)| match part
        .chars()
        .next_back()
        .filter(|&last| is_forbidden(last))
    {
        Some(last) => format!(
            "{}<x id=\"{number}\" ctype=\"{CHARACTER_CTYPE}{:x}\"/>",
            escape(&part[..part.len() - last.len_utf8()]),
            u32::from(last)
        ),
        None => escape(part),
    };
    text.split_inclusive(is_forbidden)
        .enumerate()
        .map(part)
        .collect()
}

/// Reads an XLIFF file. If one `<file>` is in the language that the user named, the others are
/// skipped with a warning.
pub(super) fn read(source: &Source, resolver: &LanguageResolver<'_>) -> Result<Document> {
    let refuse = |line: usize, cause: String| {
        Diagnostic::error("bad-xliff", cause)
            .at(Place::line(&source.name, line))
            .hint("save it again from the translation tool, as XLIFF 1.2")
    };
    if let Some(at) = find_excess_nesting(&source.text) {
        return Err(refuse(
            source.line_of(at),
            format!("this is nested more than {MAX_DEPTH} deep"),
        )
        .into());
    }
    let xml = roxmltree::Document::parse(&source.text).map_err(|error| {
        refuse(
            error.pos().row as usize,
            format!("this is not valid XML: {error}"),
        )
    })?;
    let (root, line_of) = (xml.root_element(), |node: Node<'_, '_>| {
        source.line_of(node.range().start)
    });
    if !root.has_tag_name("xliff")
        || root
            .attribute("version")
            .is_some_and(|version| !version.starts_with('1'))
    {
        return Err(refuse(line_of(root), "this is not XLIFF 1.2".to_owned()).into());
    }
    let files: Vec<Node<'_, '_>> = root
        .children()
        .filter(|node| node.has_tag_name("file"))
        .collect();
    let declared = |file: &Node<'_, '_>| {
        file.attribute("target-language")
            .unwrap_or_default()
            .to_owned()
    };
    let is_wanted = |file: &Node<'_, '_>| {
        let language = resolver
            .identify(&declared(file))
            .map(|id| resolver.strip_added_region(id, None));
        resolver.requested.is_some() && language == resolver.requested
    };
    let has_wanted = files.iter().any(is_wanted);
    let bases: LazyCell<HashMap<&str, &str>, _> = LazyCell::new(|| {
        resolver
            .catalog
            .entries()
            .map(|entry| (entry.line_id(), entry.base()))
            .collect()
    });
    let base_of = |id: &str| {
        EngineText::with_id(id)
            .map(EngineText::english)
            .or_else(|| bases.get(id).copied())
    };
    let mut document = Document::default();
    for &file in &files {
        let place = |node: Node<'_, '_>| Place::line(&source.name, line_of(node));
        if has_wanted && !is_wanted(&file) {
            let what = format!("the part in {} is not read", declared(&file));
            document.warn_ignored(place(file), what, "leave --lang out to take every language");
            continue;
        }
        let stamp = ExportStamp::parse(&context_text(file, "x-stamp"));
        let language =
            resolver.file_language(&declared(&file), stamp.as_ref(), place(file), &mut document)?;
        let target = document.add_target(&language);
        for node in file.descendants() {
            match node.tag_name().name() {
                "trans-unit" => read_unit(node, target, place(node), &base_of, &mut document),
                "bin-unit" => document.warn_ignored(
                    place(node),
                    "this binary unit is not read",
                    "put pictures and sounds in the game's `data`",
                ),
                _ => {}
            }
        }
    }
    Ok(document)
}

/// Returns the offset at which elements first nest deeper than [`MAX_DEPTH`], if they do.
fn find_excess_nesting(text: &str) -> Option<usize> {
    const NOT_ELEMENTS: [(&str, &str); 4] = [
        ("<!--", "-->"),
        ("<![CDATA[", "]]>"),
        ("<?", "?>"),
        ("<!", ">"),
    ];
    let (mut depth, mut from) = (0_usize, 0);
    while depth <= MAX_DEPTH {
        let start = from + text[from..].find('<')?;
        let tag = &text[start..];
        if let Some((opening, closing)) = NOT_ELEMENTS
            .iter()
            .find(|(opening, _)| tag.starts_with(opening))
        {
            from = start + opening.len() + tag[opening.len()..].find(closing)?;
            continue;
        }
        // A tag ends at the first `>` that is not inside the quotes of an attribute.
        let mut quote = None;
        let length = tag.bytes().position(|byte| {
            if matches!(byte, b'"' | b'\'') && quote.is_none_or(|open| open == byte) {
                quote = quote.xor(Some(byte));
            }
            byte == b'>' && quote.is_none()
        })?;
        from = start + length;
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag[..length].ends_with('/') {
            depth += 1;
        }
    }
    Some(from)
}

/// Returns the first child element of `parent` that is called `name`.
fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|node| node.has_tag_name(name))
}

/// Returns the text of the first `<context>` of the type `kind` inside `node`, or an empty text.
fn context_text(node: Node<'_, '_>, kind: &str) -> String {
    let mut all = node.descendants();
    all.find(|node| node.attribute("context-type") == Some(kind))
        .map(plain_text)
        .unwrap_or_default()
}

/// Adds the row for one `<trans-unit>` to `document`, or a warning if its text cannot be recovered.
/// `target` is the position of its language in `document.targets`, and `place` is where the unit is
/// in the file. `base_of` gives the game's original text for a line's id.
fn read_unit<'game>(
    unit: Node<'_, '_>,
    target: usize,
    place: Place,
    base_of: &dyn Fn(&str) -> Option<&'game str>,
    document: &mut Document,
) {
    let id = unit
        .attribute("id")
        .filter(|id| !id.starts_with('_'))
        .unwrap_or_default();
    let source = SourceText::read(child(unit, "source"), || {
        base_of(id).filter(|_| !id.is_empty())
    });
    let translated = child(unit, "target");
    let text = translated.map_or(Some(String::new()), |node| source.translation(node));
    let (Some(base), Some(text)) = (source.text, text) else {
        let what = format!(
            "the unit `{id}` has an inline tag that stands for nothing in the game's text, and is not read"
        );
        return document.warn_ignored(
            place,
            what,
            "type the braces of the original in place of the tag",
        );
    };
    let (mut was, mut notes) = (String::new(), Vec::new());
    for node in unit.children() {
        let is_previous = node.attribute("alttranstype") == Some("previous-version");
        match (node.tag_name().name(), node.attribute("from")) {
            ("alt-trans", _) if is_previous => {
                was = SourceText::read(child(node, "source"), || None)
                    .text
                    .unwrap_or_default()
            }
            ("alt-trans", _) => {
                let other = child(node, "target")
                    .map(plain_text)
                    .filter(|other| *other != text && !other.trim().is_empty());
                if let Some(other) = other {
                    let what = format!("the suggestion {} is not read", excerpt(&other));
                    document.warn_ignored(
                        place.clone(),
                        what,
                        "accept it in the translation tool, if it is right",
                    );
                }
            }
            ("note", None | Some("developer")) => notes.push(plain_text(node)),
            ("note", Some(_)) => document.warn_ignored_comment(place.clone(), &plain_text(node)),
            _ => {}
        }
    }
    let cell = match translated {
        Some(node) if !(state::is_not_started(node) && text == base) => TranslationCell {
            target,
            text,
            file_status: state::read_status(unit, node, was),
            is_unedited_export: false,
        },
        _ => TranslationCell {
            target,
            ..TranslationCell::default()
        },
    };
    if cell.file_status == FileStatus::Unknown && !cell.is_blank() {
        let problem = Diagnostic::warning(
            "unknown-status",
            "this unit's state is not understood, so it does not count as done",
        );
        document.warnings.push(
            problem
                .at(place.clone())
                .hint("give it the state `translated` if it is"),
        );
    }
    document.rows.push(DocumentRow {
        line: place.line.unwrap_or(1),
        id: id.to_owned(),
        base,
        context: context_text(unit, "x-context"),
        only: context_text(unit, "x-only"),
        note: notes.join(" "),
        cells: vec![cell],
        ..DocumentRow::with_stamp(ExportStamp::parse(&context_text(unit, "x-stamp")))
    });
}
