//! The translations of a PO file, held compactly and found by line.

use std::collections::hash_map;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::syntax::{Fault, Message, Messages, charset};
use crate::assets::{Fingerprint, yaml};
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::message::within_limit;
use crate::locale::{LineKey, Translation};

/// A block has about this many entries. Where it ends depends on the text there, so an edit changes
/// one block, and a reload parses only that.
const ENTRIES_PER_BLOCK: u64 = 128;
/// The file passes through this much memory.
const CHUNK_BYTES: u64 = 256 << 10;

#[derive(Debug)]
struct Row {
    key: LineKey,
    /// Where its `msgstr` is written, from the start of the block.
    offset: u32,
    /// Where its texts start in [`Block::text`], and their lengths: the translation, the base text
    /// that that was made for, the line's id and the speaker's gender.
    start: u32,
    lengths: (u32, u32, u8, u8),
    is_draft: bool,
    is_under_review: bool,
    is_obsolete: bool,
}

/// A run of entries.
#[derive(Debug, Default)]
struct Block {
    text: String,
    rows: Vec<Row>,
    /// The byte after its last entry.
    end: usize,
    is_too_long: bool,
}

impl Block {
    fn parse(text: &str) -> std::result::Result<Self, Fault> {
        let mut block = Self::default();
        for message in Messages::of(text) {
            let message = message?;
            block.end = message.span.end;
            if message.is_line() {
                block.push(&message);
            }
        }
        block.text.shrink_to_fit();
        block.rows.shrink_to_fit();
        Ok(block)
    }

    fn push(&mut self, message: &Message<'_>) {
        let Translation {
            text,
            is_draft,
            review,
        } = message.translation();
        let short = |text| Some(text).filter(|text: &&str| text.len() < 256);
        let [id, genders] = [message.line_id, message.speaker_gender].map(short);
        let (id, genders) = (id.unwrap_or_default(), genders.unwrap_or_default());
        let was = review.unwrap_or_default();
        self.is_too_long |= within_limit(text).is_err();
        self.rows.push(Row {
            key: message.key(),
            offset: message.text_at as u32,
            start: self.text.len() as u32,
            lengths: (
                text.len() as u32,
                was.len() as u32,
                id.len() as u8,
                genders.len() as u8,
            ),
            is_draft,
            is_under_review: review.is_some(),
            is_obsolete: message.is_obsolete,
        });
        self.text.extend([text, was, id, genders]);
    }
}

/// One entry of a table.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub key: LineKey,
    /// As a translation of the entry's own `msgid`.
    pub translation: Translation<'a>,
    pub line_id: &'a str,
    pub genders: &'a str,
    pub is_obsolete: bool,
    /// The byte of the file at which its `msgstr` is written.
    pub offset: usize,
}

/// A block's number, and a row's in it.
type RowId = (u32, u32);

#[derive(Debug, Default)]
pub(super) struct Table {
    /// Each with where it starts in the file, and the hash of its bytes.
    blocks: Vec<(usize, u64, Arc<Block>)>,
    by_key: HashMap<LineKey, RowId>,
    by_line_id: OnceLock<HashMap<u64, RowId>>,
    /// Of the bytes that it was read from. `None` if there is no file, or it is edited in memory.
    pub fingerprint: Option<Fingerprint>,
}

impl Table {
    pub fn parse(source: &Source) -> Result<Self> {
        let block = Block::parse(&source.text).map_err(|fault| fault.in_file(source))?;
        let mut table = Self {
            blocks: vec![(0, 0, Arc::new(block))],
            ..Self::default()
        };
        let twice = |[first, second]: [usize; 2]| {
            yaml::twice(source, "this entry", first, second..second)
                .hint("after a git merge, run `dragoman sync`; otherwise keep one of the two")
        };
        let mut problems = Problems(table.index().into_iter().map(twice).collect());
        for Found {
            translation,
            offset,
            ..
        } in table.all()
        {
            let too_long = within_limit(translation.text).err();
            problems
                .0
                .extend(too_long.map(|problem| problem.at(source.place(offset..offset))));
        }
        problems.or(table)
    }

    /// Reads a file a little at a time, and parses only the blocks that `earlier` lacks.
    /// `None` if anything is wrong or unusual, which [`Self::parse`] then deals with.
    pub fn stream(mut bytes: impl Read, earlier: Option<&Self>) -> Option<Self> {
        let known: HashMap<u64, &Arc<Block>> = earlier
            .iter()
            .flat_map(|table| &table.blocks)
            .map(|(_, hash, block)| (*hash, block))
            .collect();
        let (mut table, mut hasher) = (Self::default(), Xxh3Default::new());
        let (mut held, mut origin) = (Vec::new(), 0);
        loop {
            let mut searched = held.len();
            let is_over = bytes
                .by_ref()
                .take(CHUNK_BYTES)
                .read_to_end(&mut held)
                .ok()?
                == 0;
            hasher.update(&held[searched..]);
            if searched == 0 && origin == 0 && charset("", &held).ok()? != UTF_8 {
                return None;
            }
            let mut start = 0;
            searched = searched.saturating_sub(4);
            while let Some(end) =
                next_cut(&held, searched).or((is_over && start < held.len()).then_some(held.len()))
            {
                let (piece, hash) = (&held[start..end], xxh3_64(&held[start..end]));
                let block = match known.get(&hash) {
                    Some(&block) => Arc::clone(block),
                    None => Arc::new(Block::parse(simdutf8::basic::from_utf8(piece).ok()?).ok()?),
                };
                // Comments that are cut off from their entry could be its `fuzzy`.
                if block.is_too_long || !piece.get(block.end..)?.trim_ascii().is_empty() {
                    return None;
                }
                table.blocks.push((origin + start, hash, block));
                (start, searched) = (end, end);
            }
            if is_over {
                table.fingerprint = Some(Fingerprint::of_stream(&hasher));
                return table.index().is_empty().then_some(table);
            }
            held.drain(..start);
            origin += start;
        }
    }

    /// Fills the index. Gives the offsets of each entry that is there twice.
    fn index(&mut self) -> Vec<[usize; 2]> {
        let rows = self.blocks.iter().map(|(.., block)| block.rows.len());
        let (mut by_key, mut repeats) = (HashMap::default(), Vec::new());
        by_key.reserve(rows.sum());
        for (id, row) in self.rows() {
            match by_key.entry(row.key) {
                hash_map::Entry::Vacant(slot) => _ = slot.insert(id),
                hash_map::Entry::Occupied(_) if row.is_obsolete => {}
                hash_map::Entry::Occupied(mut slot) => {
                    let first = self.get(slot.insert(id));
                    repeats
                        .extend((!first.is_obsolete).then(|| [first.offset, self.get(id).offset]));
                }
            }
        }
        self.by_key = by_key;
        repeats
    }

    fn rows(&self) -> impl Iterator<Item = (RowId, &Row)> {
        (0..).zip(&self.blocks).flat_map(|(number, (.., block))| {
            (0..)
                .zip(&block.rows)
                .map(move |(at, row)| ((number, at), row))
        })
    }

    fn get(&self, (block, row): RowId) -> Found<'_> {
        let (block_start, _, block) = &self.blocks[block as usize];
        let row = &block.rows[row as usize];
        let (text, rest) = block.text[row.start as usize..].split_at(row.lengths.0 as usize);
        let (was, rest) = rest.split_at(row.lengths.1 as usize);
        let (line_id, rest) = rest.split_at(row.lengths.2.into());
        Found {
            key: row.key,
            translation: Translation {
                text,
                is_draft: row.is_draft,
                review: row.is_under_review.then_some(was),
            },
            line_id,
            genders: &rest[..row.lengths.3.into()],
            is_obsolete: row.is_obsolete,
            offset: block_start + row.offset as usize,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Found<'_>> {
        self.rows().map(|(id, _)| self.get(id))
    }

    /// The keys in the blocks that `earlier` lacks.
    pub fn changed_since(&self, earlier: &Self) -> Vec<LineKey> {
        let old: HashSet<_> = earlier
            .blocks
            .iter()
            .map(|(.., block)| Arc::as_ptr(block))
            .collect();
        let blocks = self.blocks.iter().map(|(.., block)| block);
        let changed = blocks.filter(|block| !old.contains(&Arc::as_ptr(block)));
        changed
            .flat_map(|block| &block.rows)
            .map(|row| row.key)
            .collect()
    }

    pub fn find(&self, key: LineKey) -> Option<Found<'_>> {
        self.by_key.get(&key).map(|&id| self.get(id))
    }

    pub fn find_by_line_id(&self, line_id: &str) -> Option<Found<'_>> {
        let index = self.by_line_id.get_or_init(|| {
            let hashed = |(id, _)| (xxh3_64(self.get(id).line_id.as_bytes()), id);
            self.rows().map(hashed).collect()
        });
        let found = self.get(*index.get(&xxh3_64(line_id.as_bytes()))?);
        (!line_id.is_empty() && found.line_id == line_id).then_some(found)
    }
}

/// The end of the next block: an empty line after a string, chosen by the hash of what is before it.
fn next_cut(bytes: &[u8], from: usize) -> Option<usize> {
    memchr::memchr_iter(b'\n', &bytes[from..])
        .map(|at| from + at + 1)
        .find(|&at| {
            let before = &bytes[at.saturating_sub(48)..at];
            matches!(bytes[at..], [b'\n', ..] | [b'\r', b'\n', ..])
                && before.trim_ascii_end().ends_with(b"\"")
                && xxh3_64(before).is_multiple_of(ENTRIES_PER_BLOCK)
        })
}
