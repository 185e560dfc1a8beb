//! Cuts `locale.yaml`, by its indentation alone, into pieces that parse on their own.

use std::io::Read;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Section, section_named};

/// A block has about this many entries. Where it ends depends on the text there and not on a
/// count, so that adding an entry changes one block and not all that follow.
const ENTRIES_PER_BLOCK: u64 = 16;

/// The file passes through this much memory. Fresh memory for all of it would cost more than reading it.
const CHUNK_BYTES: u64 = 256 << 10;

/// Tells whether some bytes are a piece that was seen before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Print {
    /// The hash of its first line.
    pub opening: u64,
    length: usize,
    hash: u64,
}

impl Print {
    pub fn of(bytes: &[u8]) -> Self {
        let first = memchr::memchr(b'\n', bytes).map_or(bytes, |end| &bytes[..=end]);
        Self {
            opening: xxh3_64(first),
            length: bytes.len(),
            hash: xxh3_64(bytes),
        }
    }

    /// Whether `bytes` start with the piece, and it ends at the end of a line.
    fn starts(&self, bytes: &[u8]) -> bool {
        bytes
            .get(..self.length)
            .is_some_and(|piece| piece.ends_with(b"\n") && xxh3_64(piece) == self.hash)
    }
}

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
///
/// The lines of a piece that was `seen` need no look, since they held no place to cut then.
pub(super) fn cut(
    mut text: impl Read,
    seen: impl Iterator<Item = Print>,
    mut take: impl FnMut(Piece<'_>) -> Option<()>,
) -> Option<()> {
    let seen: HashMap<u64, Print> = seen.map(|print| (print.opening, print)).collect();
    let mut list: Option<List> = None;
    // `held` starts at the byte `origin` of the file, and its last line at `at`.
    let (mut held, mut origin, mut at) = (Vec::new(), 0, 0);
    loop {
        let (mut searched, mut start) = (held.len(), 0);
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
        let line_end =
            |from: usize| memchr::memchr(b'\n', &held[from..]).map(|length| from + length + 1);
        while let Some(mut end) =
            line_end(searched).or((is_over && at < held.len()).then_some(held.len()))
        {
            let line = &held[at..end];
            let indent = line.iter().take_while(|&&byte| byte == b' ').count();
            match (&line[indent..], &mut list) {
                ([] | [b'#' | b'\r' | b'\n', ..], _) => {}
                ([b'-', b' ' | b'\r' | b'\n', ..], Some(open)) => {
                    let is_entry = *open.indent.get_or_insert(indent) == indent;
                    let opening = xxh3_64(line);
                    if is_entry && opening.is_multiple_of(ENTRIES_PER_BLOCK) {
                        cut(&list, at)?;
                        end = seen
                            .get(&opening)
                            .filter(|print| print.starts(&held[at..]))
                            .map_or(end, |print| at + print.length);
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
            (at, searched) = (end, end);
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
