//! Changes `locale.yaml` in place. Every byte that a change does not concern stays as it is.

pub mod correct;
mod entry;
mod layout;
mod stored;
mod value;

use std::collections::BTreeMap;

use self::layout::Layout;
use crate::assets::yaml;
use crate::diagnostic::{Diagnostic, Place, Result, Source, Span};
use crate::locale::file::{Entry, EntryId, Field, Input, LocaleFile, Section};
use crate::locale::{Catalog, LanguageId, LanguageIndex, Languages};

pub use stored::Stored;
pub use value::{Marks, Value, marks_of};

/// Replaces a span of the file, which may be empty.
type Splice = (Span, String);

/// New values, and `None` for keys to remove.
pub type Changes = BTreeMap<Field, Option<Value>>;

/// Where in a list an entry goes. Entries for one place keep the order in which they were sent.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    Start(Section),
    After(EntryId),
    End(Section),
}

enum Arrival {
    New(Changes),
    Moved(EntryId),
}

pub struct Editor<'a> {
    source: &'a Source,
    catalog: &'a Catalog,
    changes: BTreeMap<EntryId, Changes>,
    arrivals: Vec<(Position, Arrival)>,
}

impl<'a> Editor<'a> {
    /// `catalog` is what `source` parses to.
    pub fn new(source: &'a Source, catalog: &'a Catalog) -> Self {
        Self {
            source,
            catalog,
            changes: BTreeMap::new(),
            arrivals: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.arrivals.is_empty()
    }

    pub fn has_changed(&self, entry: &Entry<'_>) -> bool {
        self.changes.contains_key(&entry.id)
    }

    /// Does nothing if the entry has that value already.
    pub fn set(&mut self, entry: &Entry<'_>, field: Field, value: Option<Value>) {
        let is_same = match &value {
            None => !entry.has(field),
            Some(Value::Text(text)) => entry.get(field) == text,
            Some(Value::Todo) => entry.has(field) && entry.get(field).is_empty(),
            Some(Value::Review(_)) => false,
        };
        if !is_same {
            self.changes
                .entry(entry.id)
                .or_default()
                .insert(field, value);
        }
    }

    pub fn add(&mut self, position: Position, fields: Changes) {
        self.arrivals.push((position, Arrival::New(fields)));
    }

    /// Moves `entry` with its comments.
    pub fn send(&mut self, entry: &Entry<'_>, position: Position) {
        self.arrivals.push((position, Arrival::Moved(entry.id)));
    }

    /// The new file and its catalog. It is read back first, so that no edit can leave it broken.
    pub fn finish(mut self) -> Result<(Source, Catalog)> {
        let (text, file) = (self.source.text.as_str(), self.catalog.file());
        let mut layout = Layout::of(self.source, file)?;
        let mut splices: Vec<Splice> = Vec::new();
        let mut expected = count(file);
        let mut arriving = Vec::new();
        for (position, arrival) in &self.arrivals {
            let section = match *position {
                Position::Start(section) | Position::End(section) => section,
                Position::After(id) => file.entry(id).section,
            };
            let lines = match arrival {
                Arrival::New(fields) => {
                    expected += 1;
                    entry::fresh(fields, &file.languages, layout.indent(section))
                }
                Arrival::Moved(id) => {
                    let (entry, changes) =
                        (file.entry(*id), self.changes.remove(id).unwrap_or_default());
                    let extent = layout.extent(&entry);
                    splices.push((layout.with_gap(extent.clone()), String::new()));
                    let moved = apply(
                        text,
                        extent,
                        entry::splices(text, &entry, &changes, &file.languages, layout.line_break),
                    );
                    layout::reindent(&moved, layout.indent(entry.section), layout.indent(section))
                }
            };
            arriving.push((*position, section, lines));
        }
        for (id, changes) in &self.changes {
            splices.extend(entry::splices(
                text,
                &file.entry(*id),
                changes,
                &file.languages,
                layout.line_break,
            ));
        }
        // What goes at the very end of `lines` must come before a list `obsolete` that is new.
        arriving.sort_by_key(|&(position, section, _)| {
            (
                section == Section::Obsolete,
                matches!(position, Position::End(_)),
            )
        });
        for (position, section, lines) in arriving {
            splices.extend(layout.insert(position, section, &lines));
        }
        let edited = Source::new(&self.source.name, apply(text, 0..text.len(), splices));
        match self.catalog.reread(Input::Text(&edited)) {
            Ok(catalog) if count(catalog.file()) == expected => Ok((edited, catalog)),
            outcome => {
                Err(uneditable(self.source, &outcome.err().unwrap_or_default().to_string()).into())
            }
        }
    }
}

fn count(file: &LocaleFile) -> usize {
    Section::ALL
        .iter()
        .map(|&section| file.entries(section).count())
        .sum()
}

fn uneditable(source: &Source, cause: &str) -> Diagnostic {
    log::debug!("the edited file was not as meant: {cause}");
    Diagnostic::error("uneditable", "this file cannot be changed in place, and is left as it is")
        .at(Place::file(&source.name))
        .hint("start each entry with `- ` on a line of its own, and write out the values that use & and *")
}

/// `part` of `text` with `splices` made. Those at one point are made in their order.
fn apply(text: &str, part: Span, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    let mut out =
        String::with_capacity(part.len() + splices.iter().map(|(_, new)| new.len()).sum::<usize>());
    let mut at = part.start;
    for (span, new) in splices {
        out += text.get(at..span.start).unwrap_or_default();
        out += &new;
        at = at.max(span.end);
    }
    out + text.get(at..part.end).unwrap_or_default()
}

/// A new file with the `chosen` languages, and `entries`.
pub fn whole_file(languages: &Languages, chosen: &[LanguageIndex], entries: &[Changes]) -> String {
    let list = |key: &str, items: Vec<String>| {
        if items.is_empty() {
            String::new()
        } else {
            format!(", {key}: [{}]", items.join(", "))
        }
    };
    let mut text = String::from("locales:\n");
    for language in chosen.iter().map(|&index| &languages[index]) {
        let fallback = language
            .fallback
            .iter()
            .filter(|index| chosen.contains(index))
            .map(|&index| value::quoted(languages[index].id.as_str()));
        text += &format!(
            "  - {{ id: {}, description: {}{}{}{} }}\n",
            value::quoted(language.id.as_str()),
            value::quoted(&language.description),
            list(
                "fonts",
                language
                    .fonts
                    .iter()
                    .map(|font| value::quoted(font))
                    .collect()
            ),
            list("fallback", fallback.collect()),
            if language.partial {
                ", partial: true"
            } else {
                ""
            },
        );
    }
    text += "\nlines:\n";
    entries
        .iter()
        .for_each(|fields| text += &format!("\n{}\n", entry::fresh(fields, languages, 2)));
    text
}

/// `source` with more languages at the end of `locales`, each with its description.
pub fn with_languages(
    source: &Source,
    file: &LocaleFile,
    new: &[(&LanguageId, String)],
) -> Result<Source> {
    let text = source.text.as_str();
    let (key, list) = file.top_level("locales").unwrap_or_default();
    let each_after = |gap: &str| -> String {
        let item = |(id, description): &(&LanguageId, String)| {
            format!(
                "{gap}{{ id: {}, description: {} }}",
                value::quoted(id.as_str()),
                value::quoted(description)
            )
        };
        new.iter().map(item).collect()
    };
    let tree = yaml::tree(source, key.start..list.end)?;
    let items = tree
        .pairs()
        .first()
        .map_or(&[][..], |(_, list)| list.items());
    let (first, last) = items
        .first()
        .zip(items.last())
        .ok_or_else(|| uneditable(source, "no languages"))?;
    let splice = match layout::dash_before(text, first.span.start) {
        Some(dash) => {
            let (end, indent) = (
                layout::line_end(text, last.span.end),
                layout::column(text, dash),
            );
            (
                end..end,
                each_after(&format!("{}{:indent$}- ", layout::line_break(text), "")),
            )
        }
        None => (last.span.end..last.span.end, each_after(", ")),
    };
    Ok(Source::new(
        &source.name,
        apply(text, 0..text.len(), vec![splice]),
    ))
}
