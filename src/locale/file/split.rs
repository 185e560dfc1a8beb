//! Cuts `locale.yaml`, by its indentation alone, into pieces that parse on their own.

use std::io::Read;

use xxhash_rust::xxh3::xxh3_64;

use super::{Section, section_named};

/// A block has about this many entries. Where it ends depends on the text there and not on a
/// count, so that adding an entry changes one block and not all that follow.
const ENTRIES_PER_BLOCK: u64 = 16;

/// The file passes through this much memory. Fresh memory for all of it would cost more than reading it.
const CHUNK_BYTES: u64 = 256 << 10;

pub(super) struct Piece<'a> {
    /// The list that these entries are of. `None` for the top-level keys between the lists.
    pub section: Option<Section>,
    pub start: usize,
    pub bytes: &'a [u8],
}

/// The list of entries that is being cut.
struct List {
    section: Section,
    /// The column of its dashes, once one is seen.
    indent: Option<usize>,
}

/// Gives each piece of `text` to `take`. `None` if reading fails, or `take` does.
pub(super) fn cut(
    mut text: impl Read,
    mut take: impl FnMut(Piece<'_>) -> Option<()>,
) -> Option<()> {
    let mut list: Option<List> = None;
    // `held` starts at the byte `origin` of the file, and its last line at `at`.
    let (mut held, mut origin, mut at) = (Vec::new(), 0, 0);
    loop {
        let (searched, mut start) = (held.len(), 0);
        let is_over = text
            .by_ref()
            .take(CHUNK_BYTES)
            .read_to_end(&mut held)
            .ok()?
            == 0;
        let mut cut = |list: &Option<List>, end: usize| {
            let start = std::mem::replace(&mut start, end);
            take(Piece {
                section: list.as_ref().map(|list| list.section),
                start: origin + start,
                bytes: &held[start..end],
            })
        };
        let ends = memchr::memchr_iter(b'\n', &held[searched..]).map(|end| searched + end + 1);
        for end in ends.chain(is_over.then_some(held.len())) {
            let line = &held[at..end];
            let indent = line.iter().take_while(|&&byte| byte == b' ').count();
            match (&line[indent..], &mut list) {
                ([] | [b'#' | b'\r' | b'\n', ..], _) => {}
                ([b'-', b' ' | b'\r' | b'\n', ..], Some(open)) => {
                    let is_entry = *open.indent.get_or_insert(indent) == indent;
                    if is_entry && xxh3_64(line).is_multiple_of(ENTRIES_PER_BLOCK) {
                        cut(&list, at)?;
                    }
                }
                _ if indent == 0 => {
                    if list.is_some() {
                        cut(&list.take(), at)?;
                    }
                    if let Some(section) = opened_by(line) {
                        cut(&list, end)?;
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
        if is_over {
            return cut(&list, held.len());
        }
        held.drain(..start);
        (origin, at) = (origin + start, at - start);
    }
}

/// The section whose key, with no value beside it, is `line`.
fn opened_by(line: &[u8]) -> Option<Section> {
    let (key, rest) = str::from_utf8(line).ok()?.split_once(':')?;
    section_named(key).filter(|_| matches!(rest.trim_start().as_bytes(), [] | [b'#', ..]))
}
