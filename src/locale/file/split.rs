//! Cuts `locale.yaml`, by its indentation alone, into pieces that parse on their own.

use xxhash_rust::xxh3::xxh3_64;

use super::{Section, section_named};
use crate::diagnostic::Span;

/// A block has about this many entries. Where it ends depends on the text there and not on a
/// count, so that adding an entry changes one block and not all that follow.
const ENTRIES_PER_BLOCK: u64 = 64;

pub(super) enum Piece {
    /// Top-level keys, without the entries of `lines` and `obsolete`.
    Top(Span),
    Entries(Section, Span),
}

/// The list of entries that is being cut.
struct List {
    section: Section,
    /// The column of its dashes, once one is seen.
    indent: Option<usize>,
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut list: Option<List> = None;
    let (mut start, mut at) = (0, 0);
    let mut cut = |list: &Option<List>, end: usize| {
        let span = std::mem::replace(&mut start, end)..end;
        pieces.push(list.as_ref().map_or(Piece::Top(span.clone()), |l| {
            Piece::Entries(l.section, span)
        }));
    };
    for end in memchr::memchr_iter(b'\n', text.as_bytes())
        .map(|at| at + 1)
        .chain([text.len()])
    {
        let line = &text.as_bytes()[at..end];
        let indent = line.iter().take_while(|&&byte| byte == b' ').count();
        match (&line[indent..], &mut list) {
            ([] | [b'#' | b'\r' | b'\n', ..], _) => {}
            ([b'-', b' ' | b'\r' | b'\n', ..], Some(open)) => {
                let is_entry = *open.indent.get_or_insert(indent) == indent;
                if is_entry && xxh3_64(line).is_multiple_of(ENTRIES_PER_BLOCK) {
                    cut(&list, at);
                }
            }
            _ if indent == 0 => {
                if list.is_some() {
                    cut(&list, at);
                    list = None;
                }
                if let Some(section) = opened_by(&text[at..end]) {
                    cut(&list, end);
                    list = Some(List {
                        section,
                        indent: None,
                    });
                }
            }
            _ => {}
        }
        at = end;
    }
    cut(&list, text.len());
    pieces
}

/// The section whose key, with no value beside it, is `line`.
fn opened_by(line: &str) -> Option<Section> {
    let (key, rest) = line.split_once(':')?;
    section_named(key).filter(|_| matches!(rest.trim_start().as_bytes(), [] | [b'#', ..]))
}
