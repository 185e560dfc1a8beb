//! Cuts a side of `locale.yaml` into its top-level keys and their entries. It goes by indentation, since
//! a side may have a key or an entry twice.

use crate::locale::file::Section;

/// A top-level key with all that is under it.
#[derive(Default)]
pub(super) struct Top<'a> {
    /// In lower case. Empty for the comments at the end of the file.
    pub name: String,
    /// All its lines and the comments above it, but for the entries of a list of lines.
    pub text: &'a str,
    pub entries: Vec<&'a str>,
}

impl Top<'_> {
    pub fn section(&self) -> Option<Section> {
        Section::ALL
            .into_iter()
            .find(|section| section.name() == self.name)
    }
}

pub(super) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

pub(super) fn is_content(line: &str) -> bool {
    !matches!(line.trim_start().as_bytes(), [] | [b'#', ..])
}

fn is_item(line: &str) -> bool {
    matches!(
        line.trim_start().as_bytes(),
        [b'-'] | [b'-', b' ' | b'\n', ..]
    )
}

/// Cuts `text` before each line that `starts`. The empty lines and the comments above such a line go
/// with it, unless they are indented by more than `indent`.
fn cut(text: &str, indent: usize, starts: impl Fn(&str) -> bool) -> Vec<&str> {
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

pub(super) fn tops(text: &str) -> Vec<Top<'_>> {
    let is_key = |line: &str| is_content(line) && indent_of(line) == 0 && !is_item(line);
    let pieces = cut(text, 0, is_key)
        .into_iter()
        .filter(|piece| !piece.is_empty());
    pieces.map(top).collect()
}

fn top(text: &str) -> Top<'_> {
    let key = text
        .lines()
        .find(|line| is_content(line))
        .unwrap_or_default();
    let mut top = Top {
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
        let pieces = cut(text, indent, |line| {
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
