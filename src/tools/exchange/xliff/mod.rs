//! XLIFF 1.2, with one `file` for each language.

mod state;
mod text;

use std::cell::LazyCell;
use std::fmt::Write;

use foldhash::HashMap;
use roxmltree::Node;

use self::text::{SourceText, plain};
use super::document::{Cell, Claim, Document, Row};
use super::excerpt;
use super::language::Naming;
use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{EngineText, FILE_NAME, LanguageId};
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
    if let Some(was) = cell.translation().review.filter(|was| !was.is_empty()) {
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
        let language = naming
            .identify(&declared(file))
            .map(|id| naming.without_region(id, None));
        naming.wanted.is_some() && language == naming.wanted
    };
    let has_wanted = files.iter().any(is_wanted);
    let bases: LazyCell<HashMap<&str, &str>, _> = LazyCell::new(|| {
        naming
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
            document.pass_over(place(file), what, "leave --lang out to take every language");
            continue;
        }
        let stamp = Stamp::parse(&fact(file, "x-stamp"));
        let language =
            naming.target(&declared(&file), stamp.as_ref(), place(file), &mut document)?;
        let target = document.target(&language);
        for node in file.descendants() {
            match node.tag_name().name() {
                "trans-unit" => read_unit(node, target, place(node), &base_of, &mut document),
                "bin-unit" => document.pass_over(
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

fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().find(|node| node.has_tag_name(name))
}

/// The text of the first context of that `kind` inside `node`.
fn fact(node: Node<'_, '_>, kind: &str) -> String {
    let mut all = node.descendants();
    all.find(|node| node.attribute("context-type") == Some(kind))
        .map(plain)
        .unwrap_or_default()
}

/// `base_of` gives the game's text for a line's id.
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
    let source = SourceText::of(child(unit, "source"), || {
        base_of(id).filter(|_| !id.is_empty())
    });
    let translated = child(unit, "target");
    let text = translated.map_or(Some(String::new()), |node| source.translation(node));
    let (Some(base), Some(text)) = (source.text, text) else {
        let what = format!(
            "the unit `{id}` has an inline tag that stands for nothing in the game's text, and is not read"
        );
        return document.pass_over(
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
                was = SourceText::of(child(node, "source"), || None)
                    .text
                    .unwrap_or_default()
            }
            ("alt-trans", _) => {
                let other = child(node, "target")
                    .map(plain)
                    .filter(|other| *other != text && !other.trim().is_empty());
                if let Some(other) = other {
                    let what = format!("the suggestion {} is not read", excerpt(&other));
                    document.pass_over(
                        place.clone(),
                        what,
                        "accept it in the translation tool, if it is right",
                    );
                }
            }
            ("note", None | Some("developer")) => notes.push(plain(node)),
            ("note", Some(_)) => document.pass_over_comment(place.clone(), &plain(node)),
            _ => {}
        }
    }
    let cell = match translated {
        Some(node) if !(state::is_unbegun(node) && text == base) => Cell {
            target,
            text,
            claim: state::claim(unit, node, was),
        },
        _ => Cell {
            target,
            ..Cell::default()
        },
    };
    if cell.claim == Claim::Unknown && !cell.is_blank() {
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
    document.rows.push(Row {
        line: place.line.unwrap_or(1),
        id: id.to_owned(),
        base,
        context: fact(unit, "x-context"),
        only: fact(unit, "x-only"),
        note: notes.join(" "),
        cells: vec![cell],
        ..Row::stamped(Stamp::parse(&fact(unit, "x-stamp")))
    });
}
