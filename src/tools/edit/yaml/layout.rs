//! Finds where entries go in the lists `lines` and `obsolete` of `locale.yaml`, and how they are
//! indented and spaced there, so that what is added looks like the rest.
//!
//! Each list is a `Section`. `lines` has an entry for each text of the game, and `obsolete` keeps
//! the entries of texts that have left it.

use super::uneditable;
use crate::assets::yaml::edit::{
    Patch, column, dash_before, document_end, empty_line_above, entry_lines, line_end,
};
use crate::diagnostic::{Result, Source, Span};
use crate::locale::file::{LocaleFile, Record, Section};
use crate::tools::edit::Position;

/// The column of the dashes in a file that has no entry to show it.
pub(super) const DEFAULT_INDENT: usize = 2;

/// The layout of one `locale.yaml`.
pub(super) struct Layout<'a> {
    /// The file's text, which every offset here points into.
    text: &'a str,
    /// The same file, parsed.
    file: &'a LocaleFile,
    /// The column of the dashes in `lines` and in `obsolete`.
    indents: [usize; 2],
    /// Whether entries have an empty line between them.
    is_spaced: bool,
    /// The lists that have been prepared for new entries, each with the span from the end of its
    /// key's line to the end of its last entry.
    prepared: Vec<(Section, Span)>,
}

impl<'a> Layout<'a> {
    /// Learns the layout from the first entries. It fails if they are in a list in brackets.
    pub fn of(source: &'a Source, file: &'a LocaleFile) -> Result<Self> {
        let text = source.text.as_str();
        let indent = |section: Section| {
            let dash = |first: Record<'_>| {
                dash_before(text, first.span().start)
                    .ok_or_else(|| uneditable(source, "a list in brackets"))
            };
            file.entries(section)
                .next()
                .map(|first| dash(first).map(|dash| column(text, dash)))
                .transpose()
        };
        let (lines, obsolete) = (indent(Section::Lines)?, indent(Section::Obsolete)?);
        let indents = [lines.or(obsolete), obsolete.or(lines)];
        let mut layout = Self {
            text,
            file,
            indents: indents.map(|indent| indent.unwrap_or(DEFAULT_INDENT)),
            is_spaced: true,
            prepared: Vec::new(),
        };
        if let Some(second) = file.entries(Section::Lines).nth(1) {
            layout.is_spaced = empty_line_above(text, layout.lines_of(&second).start).is_some();
        }
        Ok(layout)
    }

    /// Returns the column of the dashes in `section`.
    pub fn indent(&self, section: Section) -> usize {
        self.indents[usize::from(section == Section::Obsolete)]
    }

    /// Returns the whole lines of `entry`, with its comments.
    pub fn lines_of(&self, entry: &Record<'_>) -> Span {
        let span = entry.span();
        let dash = dash_before(self.text, span.start).unwrap_or(span.start);
        entry_lines(self.text, dash..span.end, self.indent(entry.section))
    }

    /// Adds to `patch` the insertion of an entry at `position` in `section`. `lines` is the entry's
    /// YAML, with `\n` between its lines.
    pub fn insert(
        &mut self,
        patch: &mut Patch<'_>,
        position: Position,
        section: Section,
        lines: &str,
    ) {
        let list = self.prepare(patch, section);
        let at = match position {
            Position::First => list.start,
            Position::After(id) => self.lines_of(&self.file.entry(id)).end,
            Position::Last | Position::Obsolete => list.end,
        };
        let gap = if self.is_spaced { "\n" } else { "" };
        patch.add_lines_below(at, &format!("{gap}{lines}"));
    }

    /// Prepares the list `section` for new entries, once: adds its key if the file lacks it, and
    /// removes an empty `[]`. Returns its span, as in [`Self::prepared`].
    fn prepare(&mut self, patch: &mut Patch<'_>, section: Section) -> Span {
        if let Some((_, list)) = self.prepared.iter().find(|(known, _)| *known == section) {
            return list.clone();
        }
        let start = match self.file.top_level(section.name()) {
            Some((key, value)) => {
                if self.text[value.clone()].starts_with('[') {
                    patch.remove(self.text[..value.start].trim_end().len()..value.end);
                }
                line_end(self.text, key.start)
            }
            None => {
                let end = document_end(self.text);
                patch.add_lines_below(end, &format!("\n{}:", section.name()));
                end
            }
        };
        let last = self.file.entries(section).last();
        let list = start..last.map_or(start, |last| self.lines_of(&last).end);
        self.prepared.push((section, list.clone()));
        list
    }
}
