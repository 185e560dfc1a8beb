//! Changes to the text of a YAML file by byte position, collected and then made in one pass.
//!
//! [`Editor`](super::Editor) turns its edits, which name values by key and index, into these. A
//! caller that knows where its values are already, and whose file is too large to parse whole, uses
//! a [`Patch`] directly.

use crate::assets::yaml::text::{
    empty_line_above, line_above, line_break, line_end, line_start, starts_line,
};
use crate::diagnostic::Span;

/// The replacement of one span of the text, which may be empty.
struct Splice {
    span: Span,
    new: String,
    /// The characters that are dropped from the start of whatever comes next in the result.
    trims_next: &'static [char],
}

/// The changes to one text. Every position is one of the original text.
pub struct Patch<'a> {
    text: &'a str,
    /// What the file's lines end in: `\n` or `\r\n`.
    line_break: &'static str,
    splices: Vec<Splice>,
}

/// A `key: value` as it is written in a file.
pub struct Pair {
    /// From the key to the end of the value, or of the colon if nothing follows that.
    pub span: Span,
    /// All that follows the colon.
    pub value: Span,
}

impl Pair {
    /// Returns the pair at `span`, which runs from a key that has no colon in it to the end of its
    /// value. If the value is blank, `span` may be the key alone.
    pub fn at(text: &str, span: Span) -> Self {
        let stop = text[span.end..].find([':', '\n', ',', '}']);
        let colon = text[span.clone()].find(':').map(|at| span.start + at);
        let colon =
            colon.or_else(|| Some(span.end + stop?).filter(|&at| text[at..].starts_with(':')));
        let value_start = colon.map_or(span.end, |colon| colon + 1);
        let end = span.end.max(value_start);
        Self {
            span: span.start..end,
            value: value_start..end,
        }
    }
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            line_break: line_break(text),
            splices: Vec::new(),
        }
    }

    /// Returns the original text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Replaces `span` with `new`, in which each `\n` becomes the file's own line break.
    pub fn replace(&mut self, span: Span, new: impl Into<String>) {
        let mut new = new.into();
        if self.line_break != "\n" {
            new = new.replace('\n', self.line_break);
        }
        self.splices.push(Splice {
            span,
            new,
            trims_next: &[],
        });
    }

    /// Inserts `new`. Insertions at one position keep their order.
    pub fn insert(&mut self, at: usize, new: impl Into<String>) {
        self.replace(at..at, new);
    }

    pub fn remove(&mut self, span: Span) {
        self.replace(span, String::new());
    }

    /// Removes `span`, and also the run of `characters` that follows it once the other changes are
    /// made. This moves whatever is next up into its place.
    pub(super) fn remove_and_close_up(&mut self, span: Span, characters: &'static [char]) {
        self.splices.push(Splice {
            span,
            new: String::new(),
            trims_next: characters,
        });
    }

    /// Adds `lines`, which are indented already, below the line that `at` is on.
    pub fn add_lines_below(&mut self, at: usize, lines: &str) {
        self.insert(line_end(self.text, at), format!("\n{lines}"));
    }

    /// Adds `entry` to a list or map in brackets, after the entry that ends at `end`.
    pub fn add_in_brackets(&mut self, end: usize, entry: &str) {
        self.insert(end, format!(", {entry}"));
    }

    /// Removes whole `lines`. The line break that goes with them is the one before them, so a file
    /// that has no final line break gains none.
    pub fn remove_lines(&mut self, lines: Span) {
        let above = line_above(self.text, lines.start);
        self.remove(above.map_or(lines.start, |line| line.end)..lines.end);
    }

    /// Removes whole `lines`, and the empty line above them if there is one.
    pub fn remove_lines_and_gap(&mut self, lines: Span) {
        let gap = empty_line_above(self.text, lines.start).filter(|gap| gap.start > 0);
        self.remove_lines(gap.map_or(lines.start, |gap| gap.start)..lines.end);
    }

    /// Removes `pair`, and leaves `comment` in its place unless that is empty. A pair that is alone
    /// on its line goes with the line, and any other with the comma after it.
    pub fn remove_pair(&mut self, pair: &Pair, comment: &str) {
        let (text, span) = (self.text, pair.span.clone());
        let end = line_end(text, span.end);
        let after = text[span.end..end].trim_start();
        let is_last_on_line = after.is_empty() || after.starts_with('#');
        if !comment.is_empty() {
            self.replace(span.start..end, comment);
        } else if is_last_on_line && starts_line(text, span.start) {
            self.remove_lines(line_start(text, span.start)..end);
        } else {
            let kept = after.trim_prefix(',').trim_start();
            self.remove(span.start..end - kept.len());
        }
    }

    /// Replaces `value`, which is all that follows a colon or a dash, with `new`. Returns what must
    /// then follow it on its line, for [`Self::set_tail`]: the rest of the old value's line and the
    /// [`leading_comments`], which would otherwise be lost.
    #[must_use]
    pub fn replace_value(&mut self, value: Span, new: &str) -> String {
        let tail = self.tail(value.end).to_owned() + &leading_comments(self.text, value.clone());
        let colon = match self.text[..value.start].ends_with([':', '-']) {
            true => "",
            false => ":",
        };
        let space = if new.is_empty() { "" } else { " " };
        self.replace(value, format!("{colon}{space}{new}"));
        tail
    }

    /// Returns the tail of the value that ends at `end`: the rest of its line, such as a comment.
    pub fn tail(&self, end: usize) -> &'a str {
        &self.text[end..line_end(self.text, end)]
    }

    /// Replaces the [tail](Self::tail) of the value that ends at `end`, if `new` differs from it.
    pub fn set_tail(&mut self, end: usize, new: String) {
        let old = self.tail(end);
        if new != old {
            self.replace(end..end + old.len(), new);
        }
    }

    /// Returns the changed text.
    pub fn apply(self) -> String {
        let whole = 0..self.text.len();
        self.apply_to(whole)
    }

    /// Returns `part` of the text, which must hold all the changes, with those made.
    pub fn apply_to(mut self, part: Span) -> String {
        self.splices
            .sort_by_key(|splice| (splice.span.start, splice.span.end));
        let added: usize = self.splices.iter().map(|splice| splice.new.len()).sum();
        let mut out = String::with_capacity(part.len() + added);
        let mut push = |piece: &str, trimmed: &mut &[char]| {
            let piece = piece.trim_start_matches(*trimmed);
            if !piece.is_empty() {
                *trimmed = &[];
            }
            out.push_str(piece);
        };
        let (mut at, mut trimmed): (usize, &[char]) = (part.start, &[]);
        for splice in &self.splices {
            // Two removals may overlap, and then there is nothing between them.
            let kept = self.text.get(at..splice.span.start).unwrap_or_default();
            push(kept, &mut trimmed);
            push(&splice.new, &mut trimmed);
            if trimmed.is_empty() {
                trimmed = splice.trims_next;
            }
            at = at.max(splice.span.end);
        }
        push(
            self.text.get(at..part.end).unwrap_or_default(),
            &mut trimmed,
        );
        out
    }
}

/// Returns the comments between a colon and the text of its value, as in `fr: >  # ask Marie`, each
/// after two spaces. `value` is all that follows the colon.
pub fn leading_comments(text: &str, value: Span) -> String {
    let mut lines = text.get(value).unwrap_or_default().lines().map(str::trim);
    let first = lines.next().unwrap_or_default();
    // Below the header of a block scalar, a `#` is text.
    let is_block = first.starts_with(['>', '|']);
    let first = first.trim_start_matches(|c: char| is_block && ">|+- \t0123456789".contains(c));
    let above_text = [first].into_iter().chain(lines.filter(|_| !is_block));
    let comments = above_text.take_while(|line| line.is_empty() || line.starts_with('#'));
    comments
        .filter(|line| !line.is_empty())
        .flat_map(|line| ["  ", line])
        .collect()
}
