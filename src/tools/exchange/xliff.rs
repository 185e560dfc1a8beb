//! XLIFF 1.2, with one `file` for each language.

use std::fmt::Write;

use roxmltree::Node;

use super::language::Naming;
use super::stamp::Stamp;
use super::{Cell, Document, Row, Standing};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{FILE_NAME, LanguageId};
use crate::tools::markup::{escape, is_forbidden};

const MAX_DEPTH: usize = 200;
/// The `ctype` of an element that stands for a character which XML cannot hold.
const CHARACTER: &str = "x-char-";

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

fn write_unit(out: &mut String, number: usize, row: &Row, cell: &Cell) {
    let state = match &cell.standing {
        Standing::Review { .. } => "needs-review-translation",
        _ if cell.text.is_empty() => "needs-translation",
        _ => "translated",
    };
    let id = if row.id.is_empty() {
        format!("_{number}")
    } else {
        escape(&row.id)
    };
    _ = writeln!(out, "      <trans-unit id=\"{id}\" xml:space=\"preserve\">");
    _ = writeln!(
        out,
        "        <source>{}</source>\n        <target state=\"{state}\">{}</target>",
        inline(&row.base),
        inline(&cell.text)
    );

    let facts = [
        ("context", row.context.as_str()),
        ("only", &row.only),
        ("speaker", &row.speaker),
        ("where", &row.places),
        ("stamp", row.written_stamp()),
    ];
    *out += "        <context-group purpose=\"information\">\n";
    for (kind, text) in facts.into_iter().filter(|(_, text)| !text.is_empty()) {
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
    if let Standing::Review { was, .. } = &cell.standing
        && !was.is_empty()
    {
        _ = writeln!(
            out,
            "        <alt-trans alttranstype=\"previous-version\"><source>{}</source><target>{}</target></alt-trans>",
            inline(was),
            inline(&cell.text)
        );
    }
    *out += "      </trans-unit>\n";
}

fn inline(text: &str) -> String {
    let part = |(number, part): (usize, &str)| match part
        .chars()
        .next_back()
        .filter(|&last| is_forbidden(last))
    {
        Some(last) => format!(
            "{}<x id=\"{number}\" ctype=\"{CHARACTER}{:x}\"/>",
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

pub(super) fn read(source: &Source, naming: &Naming<'_>) -> Result<Document> {
    let refuse = |line: usize, cause: String| {
        Diagnostic::error("bad-xliff", cause)
            .at(Place::line(&source.name, line))
            .hint("save it again from the translation tool, as XLIFF 1.2")
    };
    if let Some(at) = too_deep(&source.text) {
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
        naming.wanted.is_some() && naming.identify(&declared(file)) == naming.wanted
    };
    let has_wanted = files.iter().any(is_wanted);
    let mut document = Document::default();
    for file in files.iter().filter(|file| !has_wanted || is_wanted(file)) {
        let target = document
            .target(&naming.target(&declared(file), Place::line(&source.name, line_of(*file)))?);
        let units = file
            .descendants()
            .filter(|node| node.has_tag_name("trans-unit"));
        document.rows.extend(units.map(|unit| Row {
            line: line_of(unit),
            ..row(unit, target)
        }));
    }
    Ok(document)
}

/// Where the elements first nest too deep for the parser, which recurses.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    memchr::memchr2_iter(b'<', b'>', text.as_bytes()).find(|&at| {
        match &text.as_bytes()[at..] {
            [b'<', b'!' | b'?', ..] => {}
            [b'<', b'/', ..] => depth = depth.saturating_sub(1),
            [b'<', ..] => depth += 1,
            _ => depth = depth.saturating_sub(usize::from(text[..at].ends_with('/'))),
        }
        depth > MAX_DEPTH
    })
}

fn text_of(node: Option<Node<'_, '_>>) -> String {
    let part = |node: Node<'_, '_>| match node
        .attribute("ctype")
        .and_then(|kind| kind.strip_prefix(CHARACTER))
    {
        Some(code) => u32::from_str_radix(code, 16)
            .ok()
            .and_then(char::from_u32)
            .map(String::from),
        None if node.is_text() => node.text().map(str::to_owned),
        None => node
            .attribute("equiv-text")
            .filter(|_| !node.has_children())
            .map(str::to_owned),
    };
    node.into_iter()
        .flat_map(|node| node.descendants())
        .filter_map(part)
        .collect()
}

fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|node| node.has_tag_name(name))
}

fn row(unit: Node<'_, '_>, target: usize) -> Row {
    let fact = |kind: &str| {
        text_of(
            unit.descendants()
                .find(|node| node.attribute("context-type") == Some(kind)),
        )
    };
    let (base, mut text) = (
        text_of(child(unit, "source")),
        text_of(child(unit, "target")),
    );
    let state = child(unit, "target")
        .and_then(|target| target.attribute("state"))
        .unwrap_or_default();
    let earlier = unit
        .children()
        .find(|node| node.attribute("alttranstype") == Some("previous-version"));
    let standing = match state {
        _ if unit.attribute("approved") == Some("yes") => Standing::Accepted,
        "translated" | "final" | "signed-off" => Standing::Accepted,
        "" => Standing::Unstated,
        // Some tools fill an untranslated target with its source.
        "new" | "needs-translation" => {
            text = if text == base { String::new() } else { text };
            Standing::Unstated
        }
        _ => Standing::Review {
            was: text_of(earlier.and_then(|earlier| child(earlier, "source"))),
            is_kept_up: false,
        },
    };
    Row {
        id: unit
            .attribute("id")
            .filter(|id| !id.starts_with('_'))
            .unwrap_or_default()
            .to_owned(),
        base,
        context: fact("x-context"),
        only: fact("x-only"),
        note: text_of(child(unit, "note")),
        stamp: Stamp::parse(&fact("x-stamp")),
        cells: vec![Cell {
            target,
            text,
            standing,
        }],
        ..Row::default()
    }
}
