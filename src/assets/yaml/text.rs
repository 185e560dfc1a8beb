//! Finds lines, comments and punctuation in the text of a YAML file, which its parsed tree does not
//! record. Positions are byte offsets into that text.

use crate::diagnostic::Span;

/// Returns the start of the line that `at` is on.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Returns the end of the line that `at` is on, before its line break.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find(['\r', '\n'])
        .map_or(text.len(), |length| at + length)
}

/// Returns how many bytes come before `at` on its line.
pub fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

/// Returns the line break that the first line ends in: `\r\n`, or else `\n`.
pub fn line_break(text: &str) -> &'static str {
    if text[line_end(text, 0)..].starts_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

/// Returns the line before the one that starts at `start`, without its line break.
pub(super) fn line_above(text: &str, start: usize) -> Option<Span> {
    let end = text[..start].strip_suffix('\n')?.len();
    let start = line_start(text, end);
    Some(start..line_end(text, start))
}

/// Returns the line after the one that `at` is on, without its line break.
pub(super) fn line_below(text: &str, at: usize) -> Option<Span> {
    let start = at + text[at..].find('\n')? + 1;
    Some(start..line_end(text, start))
}

/// Returns the position after any spaces and tabs at `at`.
pub(super) fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// Returns the position before any spaces and tabs that end at `at`.
pub(super) fn skip_spaces_back(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches([' ', '\t']).len()
}

/// Whether only indentation comes before `at` on its line.
pub(super) fn starts_line(text: &str, at: usize) -> bool {
    let before = &text[..skip_spaces_back(text, at)];
    before.is_empty() || before.ends_with('\n')
}

/// Whether at most a comment comes after `at` on its line.
pub(super) fn ends_line(text: &str, at: usize) -> bool {
    let next = text.as_bytes().get(skip_spaces(text, at));
    matches!(next, None | Some(b'\r' | b'\n' | b'#'))
}

/// Returns the position after any white space, line breaks and comments at `at`.
pub(super) fn skip_trivia(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n']);
        at = text.len() - rest.len();
        if !rest.starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

/// Returns where the content of the node at `at` starts, after its `&anchor` and `!tag`.
pub(super) fn skip_properties(text: &str, mut at: usize) -> usize {
    while text[at..].starts_with(['&', '!']) {
        let length = text[at..].find([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']);
        at = skip_trivia(text, length.map_or(text.len(), |length| at + length));
    }
    at
}

/// Returns the position of the punctuation `mark` if only white space and comments come between
/// `at` and it.
pub(super) fn next_mark(text: &str, at: usize, mark: char) -> Option<usize> {
    Some(skip_trivia(text, at)).filter(|&at| text[at..].starts_with(mark))
}

/// Returns the position of the dash that introduces the list item at `at`, or `None` if the list is
/// in brackets. The dash must be the first thing on its line.
pub fn dash_before(text: &str, at: usize) -> Option<usize> {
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

/// Returns `lines` shifted so that what stood at column `from` stands at column `to`, with `\n`
/// between them.
pub fn reindent(lines: &str, from: usize, to: usize) -> String {
    let shift = |line: &str| {
        if line.is_empty() {
            return String::new();
        }
        let content = line.trim_start_matches(' ');
        let indent = (line.len() - content.len() + to).saturating_sub(from);
        " ".repeat(indent) + content
    };
    lines.lines().map(shift).collect::<Vec<_>>().join("\n")
}

/// Returns the whole lines of one entry of a block list or map, with the comments that are about
/// it: those right above it, and those indented under it. `entry` starts at its dash or key, and
/// `indent` is the column of that.
pub fn entry_lines(text: &str, entry: Span, indent: usize) -> Span {
    let comment_column = |line: &Span| {
        let content = text[line.clone()].trim_start();
        content.starts_with('#').then(|| line.len() - content.len())
    };
    let mut start = line_start(text, entry.start);
    while let Some(above) = line_above(text, start)
        && comment_column(&above).is_some_and(|column| column <= indent)
    {
        start = above.start;
    }
    let mut end = line_end(text, entry.end);
    while let Some(below) = line_below(text, end)
        && comment_column(&below).is_some_and(|column| column > indent)
    {
        end = below.end;
    }
    start..end
}

/// Returns the line before the one that starts at `start`, if it is empty or only white space.
pub fn empty_line_above(text: &str, start: usize) -> Option<Span> {
    line_above(text, start).filter(|line| text[line.clone()].trim().is_empty())
}

/// Returns the end of the last line that has anything on it, not counting a `...` or `---` that
/// closes the document.
pub fn document_end(text: &str) -> usize {
    let closed = ["\n...", "\n---"]
        .iter()
        .find_map(|mark| text.trim_end().strip_suffix(mark));
    line_end(text, closed.unwrap_or(text).trim_end().len())
}
