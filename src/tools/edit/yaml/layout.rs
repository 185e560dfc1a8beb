//! How a `locale.yaml` is laid out, so that what is added looks like the rest.

use super::{Splice, uneditable};
use crate::diagnostic::{Result, Source, Span};
use crate::locale::file::{LocaleFile, Record, Section};
use crate::tools::edit::Position;

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// The end of the line that `at` is on, before its line break.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find(['\r', '\n'])
        .map_or(text.len(), |length| at + length)
}

pub(super) fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

pub fn line_break(text: &str) -> &'static str {
    if text[line_end(text, 0)..].starts_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

/// Where the dash is that the list item at `at` starts with. `None` in a list in brackets.
pub(super) fn dash_before(text: &str, at: usize) -> Option<usize> {
    let mut end = at;
    loop {
        let start = line_start(text, end);
        match text[start..end].trim_start() {
            line if line.starts_with('-') => return Some(end - line.len()),
            line if line.trim().is_empty() || line.starts_with('#') => {
                end = start.checked_sub(1)?
            }
            _ => return None,
        }
    }
}

/// `lines` with their dash moved from one column to another, and `\n` between them.
pub fn reindent(lines: &str, from: usize, to: usize) -> String {
    let shift = |line: &str| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if line.is_empty() {
            String::new()
        } else {
            format!(
                "{:1$}{2}",
                "",
                (indent + to).saturating_sub(from),
                &line[indent..]
            )
        }
    };
    lines.lines().map(shift).collect::<Vec<_>>().join("\n")
}

pub(super) struct Layout<'a> {
    text: &'a str,
    file: &'a LocaleFile,
    pub line_break: &'static str,
    /// The column of the dashes in `lines` and in `obsolete`.
    indents: [usize; 2],
    /// Whether entries have an empty line between them.
    is_spaced: bool,
    /// The lists that have been readied for entries, each with where they go at its start and end.
    readied: Vec<(Section, usize, usize)>,
}

impl<'a> Layout<'a> {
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
        let indents = [lines.or(obsolete), obsolete.or(lines)].map(|indent| indent.unwrap_or(2));
        let mut layout = Self {
            text,
            file,
            line_break: line_break(text),
            indents,
            is_spaced: true,
            readied: Vec::new(),
        };
        if let Some(second) = file.entries(Section::Lines).nth(1) {
            let start = layout.extent(&second).start;
            layout.is_spaced = layout
                .line_above(start)
                .is_some_and(|line| text[line].trim().is_empty());
        }
        Ok(layout)
    }

    pub fn indent(&self, section: Section) -> usize {
        self.indents[usize::from(section == Section::Obsolete)]
    }

    /// The line before the one that starts at `start`, without its line break.
    fn line_above(&self, start: usize) -> Option<Span> {
        let start = line_start(self.text, start.checked_sub(1)?);
        Some(start..line_end(self.text, start))
    }

    /// The whole lines of `entry`, with the comments right above it and those indented under it.
    pub fn extent(&self, entry: &Record<'_>) -> Span {
        let (text, indent) = (self.text, self.indent(entry.section));
        let is_comment = |line: &Span, least: usize| {
            let line = &text[line.clone()];
            line.trim_start().starts_with('#') && line.len() - line.trim_start().len() >= least
        };
        let mut start = line_start(
            text,
            dash_before(text, entry.span().start).unwrap_or(entry.span().start),
        );
        while let Some(above) = self
            .line_above(start)
            .filter(|line| is_comment(line, 0) && !is_comment(line, indent + 1))
        {
            start = above.start;
        }
        let mut end = line_end(text, entry.span().end);
        while let Some(below) = text[end..]
            .find('\n')
            .map(|at| end + at + 1..line_end(text, end + at + 1))
            .filter(|line| is_comment(line, indent + 1))
        {
            end = below.end;
        }
        start..end
    }

    /// `extent` with the line break before it, and the empty line before that.
    pub fn with_gap(&self, extent: Span) -> Span {
        let above = self.line_above(extent.start);
        let gap = above
            .clone()
            .filter(|line| self.text[line.clone()].trim().is_empty());
        gap.and_then(|gap| self.line_above(gap.start))
            .or(above)
            .map_or(extent.start, |line| line.end)..extent.end
    }

    /// Puts in `lines`, which have `\n` between them.
    pub fn insert(&mut self, position: Position, section: Section, lines: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let known = self
            .readied
            .iter()
            .find(|&&(known, ..)| known == section)
            .copied();
        let (_, start, end) = known.unwrap_or_else(|| self.ready(section, &mut splices));
        let at = match position {
            Position::First => start,
            Position::After(id) => self.extent(&self.file.entry(id)).end,
            Position::Last | Position::Obsolete => end,
        };
        let gap = if self.is_spaced { "\n" } else { "" };
        splices.push((
            at..at,
            format!("{gap}\n{lines}").replace('\n', self.line_break),
        ));
        splices
    }

    /// Adds the list's key if the file lacks it, and clears an empty `[]` away.
    fn ready(&mut self, section: Section, splices: &mut Vec<Splice>) -> (Section, usize, usize) {
        let last = |section: Section| {
            self.file
                .entries(section)
                .last()
                .map(|last| self.extent(&last).end)
        };
        let start = match self.file.top_level(section.name()) {
            Some((key, value)) => {
                splices.extend((self.text[value.clone()].starts_with('[')).then(|| {
                    (
                        self.text[..value.start].trim_end().len()..value.end,
                        String::new(),
                    )
                }));
                line_end(self.text, key.start)
            }
            None => {
                // Before a `...` or `---` that closes the document.
                let closing = ["\n...", "\n---"]
                    .iter()
                    .find_map(|mark| self.text.trim_end().strip_suffix(mark));
                let end = line_end(self.text, closing.unwrap_or(self.text).trim_end().len());
                splices.push((
                    end..end,
                    format!("\n\n{}:", section.name()).replace('\n', self.line_break),
                ));
                end
            }
        };
        let readied = (section, start, last(section).unwrap_or(start));
        self.readied.push(readied);
        readied
    }
}
