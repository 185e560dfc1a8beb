//! Cuts `locale.yaml`, by its indentation alone, into pieces that parse on their own. A piece is
//! either a block of entries or the top-level keys between the lists.

use std::io::Read;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Section, section_named};

/// A block has about this many entries. Where it ends depends on the text there and not on a
/// count, so that adding an entry changes one block and not all that follow.
const ENTRIES_PER_BLOCK: u64 = 16;

/// How much of the file is read at a time. Allocating memory for all of it would take longer than
/// reading it.
const CHUNK_BYTES: u64 = 256 << 10;

/// Identifies the bytes of a piece, so that it is recognised when it is read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct PieceHash {
    /// The hash of its first line, by which `cut` finds a cached piece before it knows its end.
    pub first_line: u64,
    length: usize,
    /// The hash of all its bytes.
    hash: u64,
}

impl PieceHash {
    pub fn of(bytes: &[u8]) -> Self {
        let first = memchr::memchr(b'\n', bytes).map_or(bytes, |end| &bytes[..=end]);
        Self {
            first_line: xxh3_64(first),
            length: bytes.len(),
            hash: xxh3_64(bytes),
        }
    }

    /// Whether `bytes` start with the piece that has this hash, and it ends at the end of a line.
    fn is_prefix_of(&self, bytes: &[u8]) -> bool {
        bytes
            .get(..self.length)
            .is_some_and(|piece| piece.ends_with(b"\n") && xxh3_64(piece) == self.hash)
    }
}

/// A part of the file that parses on its own.
pub(super) struct YamlPiece<'a> {
    /// The list that its entries belong to. `None` for the top-level keys between the lists.
    pub section: Option<Section>,
    /// The byte of the file at which it starts.
    pub start: usize,
    pub bytes: &'a [u8],
}

/// The list of entries that is being cut.
struct OpenList {
    section: Section,
    /// The column of its dashes, once one has been read.
    indent: Option<usize>,
}

/// Cuts `text` and gives each piece to `take`, in order. Returns `None` if reading fails, or if
/// `take` does.
///
/// A piece that is among `cached` is skipped over without looking at its lines, since they had no
/// place to cut when it was first read.
pub(super) fn cut(
    mut text: impl Read,
    cached: impl Iterator<Item = PieceHash>,
    mut take: impl FnMut(YamlPiece<'_>) -> Option<()>,
) -> Option<()> {
    let cached: HashMap<u64, PieceHash> = cached.map(|hash| (hash.first_line, hash)).collect();
    let mut list: Option<OpenList> = None;
    // `buffer` starts at the byte `origin` of the file, and its last line at `at`.
    let (mut buffer, mut origin, mut at) = (Vec::new(), 0, 0);
    loop {
        let (mut searched, mut start) = (buffer.len(), 0);
        let is_at_end = text
            .by_ref()
            .take(CHUNK_BYTES)
            .read_to_end(&mut buffer)
            .ok()?
            == 0;
        let mut cut = |list: &Option<OpenList>, end: usize| {
            let start = std::mem::replace(&mut start, end);
            take(YamlPiece {
                section: list.as_ref().map(|list| list.section),
                start: origin + start,
                bytes: &buffer[start..end],
            })
        };
        let line_end =
            |from: usize| memchr::memchr(b'\n', &buffer[from..]).map(|length| from + length + 1);
        while let Some(mut end) =
            line_end(searched).or((is_at_end && at < buffer.len()).then_some(buffer.len()))
        {
            let line = &buffer[at..end];
            let indent = line.iter().take_while(|&&byte| byte == b' ').count();
            match (&line[indent..], &mut list) {
                ([] | [b'#' | b'\r' | b'\n', ..], _) => {}
                ([b'-', b' ' | b'\r' | b'\n', ..], Some(open)) => {
                    let is_entry = *open.indent.get_or_insert(indent) == indent;
                    let first_line = xxh3_64(line);
                    if is_entry && first_line.is_multiple_of(ENTRIES_PER_BLOCK) {
                        cut(&list, at)?;
                        end = cached
                            .get(&first_line)
                            .filter(|hash| hash.is_prefix_of(&buffer[at..]))
                            .map_or(end, |hash| at + hash.length);
                    }
                }
                _ if indent == 0 => {
                    if list.is_some() {
                        cut(&list.take(), at)?;
                    }
                    if let Some(section) = section_opened_by(line) {
                        cut(&list, end)?;
                        list = Some(OpenList {
                            section,
                            indent: None,
                        });
                    }
                }
                _ => {}
            }
            (at, searched) = (end, end);
        }
        if is_at_end {
            return cut(&list, buffer.len());
        }
        buffer.drain(..start);
        (origin, at) = (origin + start, at - start);
    }
}

/// Returns the section that `line` opens, if the line is its key with no value beside it.
fn section_opened_by(line: &[u8]) -> Option<Section> {
    let (key, rest) = str::from_utf8(line).ok()?.split_once(':')?;
    section_named(key).filter(|_| matches!(rest.trim_start().as_bytes(), [] | [b'#', ..]))
}
