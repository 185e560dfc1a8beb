//! Adds and removes the entries of a YAML *block*: a list or map that is laid out by indentation.
//! An entry is one item of a list, or one key of a map with its value.

use super::draft::Collection;
use super::syntax::WrittenEntry;
use super::writer::{Parent, Writer, added_by_position};
use crate::assets::yaml::Node;
use crate::assets::yaml::text::{
    column, empty_line_above, ends_line, entry_lines, line_below, line_start, reindent,
    skip_spaces, skip_trivia, starts_line,
};
use crate::diagnostic::Span;

/// A block list or map as the file has it.
struct Block<'e, 't> {
    /// The whole file.
    text: &'e str,
    /// Where each entry is written. There is at least one.
    entries: &'e [WrittenEntry<'t>],
    /// The column of its dashes or keys.
    indent: usize,
}

impl Block<'_, '_> {
    /// Returns the lines of the entry at `index`, with its comments.
    fn lines(&self, index: usize) -> Span {
        let entry = &self.entries[index];
        entry_lines(self.text, entry.start..entry.end, self.indent)
    }

    /// Returns what to put between two entries near `position`: an empty line if the file has one.
    fn gap(&self, position: usize) -> &'static str {
        let neighbour = position.max(1).min(self.entries.len() - 1);
        let has_gap = || empty_line_above(self.text, self.lines(neighbour).start).is_some();
        if neighbour > 0 && has_gap() { "\n" } else { "" }
    }

    /// Returns how many columns to the right of its dash the value of the item at `index` is.
    fn value_offset(&self, index: usize) -> usize {
        let item = &self.entries[index];
        match ends_line(self.text, item.value_start) {
            true => 2,
            false => (skip_spaces(self.text, item.value_start) - item.start).max(2),
        }
    }
}

impl Writer<'_> {
    /// Makes the block `node`, whose entries are `written`, match its edited form `collection`:
    /// adds the new entries, and takes out those that are removed.
    pub(super) fn add_and_remove_in_block<'t>(
        &mut self,
        node: &'t Node<'t>,
        parent: Parent<'_, 't>,
        written: &[WrittenEntry<'t>],
        collection: &Collection<'t>,
    ) {
        let Some(first) = written.first() else { return };
        let block = Block {
            text: self.text,
            entries: written,
            indent: column(self.text, first.start),
        };
        let mut added = added_by_position(collection, |key, value, neighbour| {
            let lines = match node.pairs().get(neighbour) {
                Some(model) => self.style.block_pair(key, value, Some(model)),
                None => {
                    let offset = block.value_offset(neighbour);
                    self.style
                        .block_item(value, node.items().get(neighbour), offset)
                }
            };
            reindent(&lines, 0, block.indent)
        });
        let originals = collection.originals();
        let at_start = std::mem::take(&mut added[0]);
        if !originals[0].is_removed {
            self.add_before_first(&block, parent, &at_start);
        } else if collection.in_order().is_empty() {
            let empty = if collection.is_map() { "{}" } else { "[]" };
            self.replace_first_with(&block, parent, empty);
        } else {
            self.remove_first(&block);
            added[1].splice(..0, at_start);
        }
        for (index, entry) in originals.iter().enumerate() {
            if entry.is_removed && index > 0 {
                self.remove_later(&block, index);
            }
            if !added[index + 1].is_empty() {
                let (end, gap) = (block.lines(index).end, block.gap(index + 1));
                for lines in &added[index + 1] {
                    self.patch.add_lines_below(end, &format!("{gap}{lines}"));
                }
            }
        }
    }

    /// Adds the entries `new`, which are indented already, before the first entry and its comments.
    fn add_before_first(&mut self, block: &Block<'_, '_>, parent: Parent<'_, '_>, new: &[String]) {
        if new.is_empty() {
            return;
        }
        let (first, gap) = (block.entries[0].start, block.gap(0));
        let lines: String = new.iter().flat_map(|lines| [lines, "\n", gap]).collect();
        if !starts_line(self.text, first) {
            // It shares the line of a dash, as in `- image: a.png`.
            let indent = " ".repeat(block.indent);
            let lines = lines.trim_start_matches(' ').to_owned() + &indent;
            self.patch.insert(first, lines);
        } else if matches!(parent, Parent::Document) {
            // Comments at the top of a file are about the whole file.
            self.patch.insert(line_start(self.text, first), lines);
        } else {
            self.patch.insert(block.lines(0).start, lines);
        }
    }

    /// Removes the first entry of a block that keeps or gains others. The next takes its place.
    fn remove_first(&mut self, block: &Block<'_, '_>) {
        let (start, end) = (block.entries[0].start, block.lines(0).end);
        if starts_line(self.text, start) {
            let lines = line_start(self.text, start)..end;
            self.patch.remove_and_close_up(lines, &['\r', '\n']);
        } else {
            self.patch
                .remove_and_close_up(start..end, &['\r', '\n', ' ']);
        }
    }

    /// Removes the first entry of a block that loses all its entries, and writes `empty`, which is
    /// `[]` or `{}`.
    fn replace_first_with(&mut self, block: &Block<'_, '_>, parent: Parent<'_, '_>, empty: &str) {
        let (start, end) = (block.entries[0].start, block.lines(0).end);
        // An anchor or tag must stay before the value.
        let has_properties = |entry: &WrittenEntry<'_>| {
            let after_colon = skip_trivia(self.text, entry.value_start);
            after_colon < start && self.text[after_colon..].starts_with(['&', '!'])
        };
        match parent {
            Parent::Block(entry) if starts_line(self.text, start) && !has_properties(entry) => {
                self.patch.insert(entry.value_start, format!(" {empty}"));
                let lines = line_start(self.text, start)..end;
                self.patch.remove_lines_and_gap(lines);
            }
            _ => self.patch.replace(start..end, empty),
        }
    }

    /// Removes the entry at `index`, which is not the first. The comments above it stay, since they
    /// may be about those after it too. An empty line above it goes too if there is another below
    /// it, or if it is the last entry.
    fn remove_later(&mut self, block: &Block<'_, '_>, index: usize) {
        let text = self.text;
        let lines = line_start(text, block.entries[index].start)..block.lines(index).end;
        let is_gap_below = line_below(text, lines.end).is_some_and(|at| text[at].trim().is_empty());
        if is_gap_below || index + 1 == block.entries.len() {
            self.patch.remove_lines_and_gap(lines);
        } else {
            self.patch.remove_lines(lines);
        }
    }
}
