//! Adds and removes the entries of a YAML *flow* list or map: one in brackets or braces, on one
//! line or on several. An entry is one item of a list, or one key of a map with its value.

use super::draft::{Collection, Draft};
use super::scalar::Context;
use super::syntax::WrittenEntry;
use super::writer::{Writer, added_by_position};
use crate::assets::yaml::Node;
use crate::assets::yaml::text::{
    column, ends_line, entry_lines, line_end, line_start, next_mark, skip_properties, skip_spaces,
    skip_spaces_back, starts_line,
};
use crate::diagnostic::Span;

/// A flow list or map as the file has it.
struct Flow<'e, 't> {
    /// The whole file.
    text: &'e str,
    entries: &'e [WrittenEntry<'t>],
    /// All that is between its brackets.
    inside: Span,
    /// What it has between two entries on one line.
    separator: &'static str,
}

impl Flow<'_, '_> {
    /// Returns the position of the comma after the entry at `index`.
    fn comma(&self, index: usize) -> Option<usize> {
        next_mark(self.text, self.entries[index].end, ',')
    }

    /// Whether a comma follows the last entry.
    fn has_trailing_comma(&self) -> bool {
        let last = self.entries.len().checked_sub(1);
        last.is_some_and(|last| self.comma(last).is_some())
    }

    /// Returns the end of the entry at `index`, with its comma if that is on the same line.
    fn end_with_comma(&self, index: usize) -> usize {
        let end = self.entries[index].end;
        let next = skip_spaces(self.text, end);
        match self.text[next..].starts_with(',') {
            true => next + 1,
            false => end,
        }
    }

    /// Whether a comment comes before the entry at `index`, or, past the last, before the bracket.
    fn has_comment_before(&self, index: usize) -> bool {
        let before = index.checked_sub(1).map(|index| self.entries[index].end);
        let start = before.unwrap_or(self.inside.start);
        let end = (self.entries.get(index)).map_or(self.inside.end, |entry| entry.start);
        self.text.get(start..end).unwrap_or_default().contains('#')
    }

    /// Whether the entry at `index`, with its comma and comment, has its lines to itself.
    fn is_alone(&self, index: usize) -> bool {
        let end = self.end_with_comma(index);
        starts_line(self.text, self.entries[index].start)
            && ends_line(self.text, end)
            && self.comma(index).is_none_or(|comma| comma < end)
    }

    /// Returns the spaces that line a new entry up with the entry at `index`, which starts a line.
    fn indent(&self, index: usize) -> String {
        " ".repeat(column(self.text, self.entries[index].start))
    }
}

impl Writer<'_> {
    /// Makes the flow list or map `node`, whose entries are `written`, match its edited form
    /// `collection`: adds the new entries, and takes out those that are removed.
    pub(super) fn add_and_remove_in_flow<'t>(
        &mut self,
        node: &'t Node<'t>,
        written: &[WrittenEntry<'t>],
        collection: &Collection<'t>,
    ) {
        let flow = Flow {
            text: self.text,
            entries: written,
            inside: skip_properties(self.text, node.span.start) + 1..node.span.end - 1,
            separator: self.style.separator(node),
        };
        let added = added_by_position(collection, |key, value, neighbour| {
            if collection.is_map() {
                let model = node.pairs().get(neighbour);
                self.style.inline_pair(key, value, model, Context::Flow)
            } else {
                let model = node.items().get(neighbour);
                self.style.inline(value, model, Context::Flow)
            }
        });
        let originals = collection.originals().iter();
        let is_removed: Vec<bool> = originals.map(|entry| entry.is_removed).collect();
        let kept: Vec<usize> = (0..written.len()).filter(|&at| !is_removed[at]).collect();
        match kept.first() {
            Some(&first) => self.add_before(&flow, first, &added[..=first].concat()),
            None if (0..=written.len()).any(|index| flow.has_comment_before(index)) => {
                self.patch
                    .insert(flow.inside.start, added.concat().join(flow.separator));
            }
            None => {
                let new = self.style.in_place_of_entries(added.concat(), node);
                return self.patch.replace(flow.inside, new);
            }
        }
        for (rank, &index) in kept.iter().enumerate() {
            let next = kept.get(rank + 1).copied();
            let new = added[index + 1..=next.unwrap_or(written.len())].concat();
            // Not every parser takes `a:,` for a key with no value, so the comma needs a space.
            let (end, value) = (written[index].end, &collection.originals()[index].value);
            let stays_blank = matches!(value, Draft::Unchanged(node) if node.span.is_empty());
            if stays_blank && !new.is_empty() && self.text[..end].ends_with(':') {
                self.patch.insert(end, " ");
            }
            self.add_after(&flow, index, &new, next);
        }
        let mut index = 0;
        while index < written.len() {
            if is_removed[index] {
                index = self.remove_run(&flow, index, &is_removed);
            }
            index += 1;
        }
    }

    /// Adds the entries `new` before the entry at `index`, which is the first that stays.
    fn add_before(&mut self, flow: &Flow<'_, '_>, index: usize, new: &[String]) {
        if new.is_empty() {
            return;
        }
        let entry = &flow.entries[index];
        if flow.is_alone(index) {
            let indent = flow.indent(index);
            let lines: String = new.iter().flat_map(|new| [&indent, new, ",\n"]).collect();
            let old = entry_lines(self.text, entry.start..entry.end, indent.len());
            self.patch.insert(old.start, lines);
        } else {
            let entries: String = new.iter().flat_map(|new| [new, flow.separator]).collect();
            self.patch.insert(entry.start, entries);
        }
    }

    /// Adds the entries `new`, if any, after the entry at `index`, and puts the comma after them
    /// right. `next` is the index of the next entry that stays.
    fn add_after(
        &mut self,
        flow: &Flow<'_, '_>,
        index: usize,
        new: &[String],
        next: Option<usize>,
    ) {
        let (entry, comma) = (&flow.entries[index], flow.comma(index));
        let ends_in_comma = next.is_some() || flow.has_trailing_comma();
        if !new.is_empty() && flow.is_alone(index) {
            if comma.is_none() {
                self.patch.insert(entry.end, ",");
            }
            let indent = flow.indent(index);
            let lines = new.join(&format!(",\n{indent}"));
            let last_comma = if ends_in_comma { "," } else { "" };
            self.patch
                .add_lines_below(entry.end, &format!("{indent}{lines}{last_comma}"));
            return;
        }
        let is_before_bracket = skip_spaces(self.text, entry.end) == flow.inside.end;
        for new in new {
            let separator = match is_before_bracket && starts_line(self.text, entry.start) {
                true => format!(",\n{}", flow.indent(index)),
                false => flow.separator.to_owned(),
            };
            self.patch.insert(entry.end, separator + new);
        }
        if let Some(comma) = comma.filter(|_| !ends_in_comma) {
            self.patch.remove(comma..comma + 1);
        }
    }

    /// Removes the entry at `first` and the removed ones that follow it on its line, with their
    /// commas. Returns the index of the last of them.
    fn remove_run(&mut self, flow: &Flow<'_, '_>, first: usize, is_removed: &[bool]) -> usize {
        let text = self.text;
        let is_followed_on_line = |index: usize| {
            let next = skip_spaces(text, flow.end_with_comma(index));
            (flow.entries.get(index + 1)).is_some_and(|entry| entry.start == next)
        };
        let mut last = first;
        while is_followed_on_line(last) && is_removed[last + 1] {
            last += 1;
        }
        let (start, end) = (flow.entries[first].start, flow.end_with_comma(last));
        if let Some(comma) = flow.comma(last).filter(|&comma| comma >= end) {
            self.patch.remove(comma..comma + 1);
        }
        let is_after_kept_entry = first > 0 && !is_removed[first - 1];
        if is_followed_on_line(last) {
            self.patch.remove(start..skip_spaces(text, end));
        } else if !starts_line(text, start) {
            if first == 0 && last + 1 < flow.entries.len() && !flow.has_comment_before(last + 1) {
                // The next entry moves up beside the opening bracket.
                self.patch
                    .remove_and_close_up(start..end, &['\r', '\n', ' ']);
            } else {
                self.patch.remove(skip_spaces_back(text, start)..end);
            }
        } else if ends_line(text, end) {
            self.patch
                .remove_lines(line_start(text, start)..line_end(text, end));
        } else if is_after_kept_entry && !flow.has_comment_before(first) {
            // The closing bracket moves up beside the entry before.
            let before = text[..start].trim_end_matches([' ', '\t', '\r', '\n']);
            self.patch.remove(before.len()..end);
        } else {
            self.patch.remove(start..end);
        }
        last
    }
}
