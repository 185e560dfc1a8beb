//! Cuts one version of `locale.yaml` into its top-level keys, and cuts the lists `lines` and
//! `obsolete` into their entries. It goes by indentation and does not parse YAML, since a merge may
//! have left a key or an entry in the file twice.
//!
//! An *entry* holds one line of the game and its translations. Those in `obsolete` are for lines
//! that have left the game.

use crate::locale::file::Section;

/// A top-level key with everything under it.
#[derive(Default)]
pub(super) struct TopLevelKey<'a> {
    /// The key in lower case. Empty for the comments at the end of the file.
    pub name: String,
    /// Its text and the comments above it, up to the first of `entries`.
    pub text: &'a str,
    /// The text of each entry, if the key is `lines` or `obsolete`.
    pub entries: Vec<&'a str>,
}

impl TopLevelKey<'_> {
    /// Returns which list of entries this is, if it is one.
    pub fn section(&self) -> Option<Section> {
        Section::ALL
            .into_iter()
            .find(|section| section.name() == self.name)
    }
}

/// Returns the number of spaces that `line` starts with.
pub(super) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Returns whether `line` is neither blank nor a comment.
pub(super) fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().as_bytes(), [] | [b'#', ..])
}

/// Returns the comments in `text`, each from the first `#` of its line. A `#` inside a value counts
/// too.
pub(super) fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter_map(|line| Some(line[line.find('#')?..].trim_end()))
}

/// Returns whether `line` starts an item of a list, with a dash.
fn is_item(line: &str) -> bool {
    matches!(
        line.trim_start().as_bytes(),
        [b'-'] | [b'-', b' ' | b'\n', ..]
    )
}

/// Cuts `text` before each line for which `starts` is true. The blank lines and comments above such
/// a line go with it, except comments that are indented by more than `indent`.
///
/// The first piece is what precedes the first such line, and the last is the blank lines and
/// comments at the end. Either may be empty.
fn cut_before(text: &str, indent: usize, starts: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut pieces, mut start, mut end, mut at) = (Vec::new(), 0, 0, 0);
    for line in text.split_inclusive('\n') {
        if starts(line) {
            pieces.push(&text[start..end]);
            start = end;
        }
        at += line.len();
        if is_content(line) || (!line.trim().is_empty() && indent_of(line) > indent) {
            end = at;
        }
    }
    pieces.extend([&text[start..end], &text[end..]]);
    pieces
}

/// Cuts the text of a file into its top-level keys.
pub(super) fn top_level_keys(text: &str) -> Vec<TopLevelKey<'_>> {
    let is_key = |line: &str| is_content(line) && indent_of(line) == 0 && !is_item(line);
    let pieces = cut_before(text, 0, is_key)
        .into_iter()
        .filter(|piece| !piece.is_empty());
    pieces.map(read_top_level).collect()
}

/// Reads the `text` of one top-level key, and cuts out its entries if it is a list of them.
fn read_top_level(text: &str) -> TopLevelKey<'_> {
    let key = text
        .lines()
        .find(|line| is_content(line))
        .unwrap_or_default();
    let mut top = TopLevelKey {
        name: key
            .split(':')
            .next()
            .unwrap_or_default()
            .trim()
            .to_lowercase(),
        text,
        entries: Vec::new(),
    };
    if let Some(indent) = text
        .lines()
        .find(|line| is_item(line))
        .map(indent_of)
        .filter(|_| top.section().is_some())
    {
        let pieces = cut_before(text, indent, |line| {
            is_item(line) && indent_of(line) == indent
        });
        let (mut pieces, last) = (
            pieces[..pieces.len() - 1].to_vec(),
            pieces[pieces.len() - 1],
        );
        // The comments after the last entry stay with it.
        if let Some(entry) = pieces.last_mut() {
            *entry = &text[text.len() - last.len() - entry.len()..];
        }
        (top.text, top.entries) = (pieces.remove(0), pieces);
    }
    top
}
