//! The translations of a PO file, held compactly and found by line.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use hashbrown::{HashTable, hash_table};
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
    /// Where its texts start in [`Block::text`], and the lengths of the first three: the line's id,
    /// the speaker's gender, and the base text that the translation was made for. The translation
    /// runs from there to the next row's start.
    start: u32,
    id_length: u8,
    genders_length: u8,
    was_length: u16,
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
    /// The `Language` of its header, if it has both.
    language: Option<Box<str>>,
    /// Where each entry with gettext's plural forms is written.
    plurals: Vec<usize>,
}

impl Block {
    fn parse(text: &str) -> std::result::Result<Self, Fault> {
        let mut block = Self::default();
        block.text.reserve(text.len() / 2);
        for message in Messages::of(text) {
            let message = message?;
            block.end = message.span.end;
            if message.is_line() {
                block.push(&message);
            } else if message.is_header() {
                block.language = message.header_field("Language").map(Box::from);
            } else if message.is_plural && !message.is_obsolete {
                block.plurals.push(message.id_at);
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
        let was = review.filter(|was| was.len() <= u16::MAX.into());
        let was = was.unwrap_or_default();
        self.is_too_long |= within_limit(text).is_err();
        self.rows.push(Row {
            key: message.key(),
            offset: message.text_at as u32,
            start: self.text.len() as u32,
            id_length: id.len() as u8,
            genders_length: genders.len() as u8,
            was_length: was.len() as u16,
            is_draft,
            is_under_review: review.is_some(),
            is_obsolete: message.is_obsolete,
        });
        for part in [id, genders, was, text] {
            self.text += part;
        }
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
    by_key: HashTable<RowId>,
    /// The row that was found last, as its two numbers. Tools go through the lines in the file's
    /// order, and trying the next row first spares them a cache miss for each.
    last_found: AtomicU64,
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
        let (mut by_key, mut repeats) = (HashTable::with_capacity(rows.sum()), Vec::new());
        for (id, row) in self.rows() {
            let key_of = |&id: &RowId| self.row(id).key.bits();
            match by_key.entry(row.key.bits(), |id| key_of(id) == row.key.bits(), key_of) {
                hash_table::Entry::Vacant(slot) => _ = slot.insert(id),
                hash_table::Entry::Occupied(_) if row.is_obsolete => {}
                hash_table::Entry::Occupied(slot) => {
                    let first = self.get(std::mem::replace(slot.into_mut(), id));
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

    fn row(&self, (block, row): RowId) -> &Row {
        &self.blocks[block as usize].2.rows[row as usize]
    }

    fn get(&self, (block, at): RowId) -> Found<'_> {
        let (block_start, _, block) = &self.blocks[block as usize];
        let (row, next) = (&block.rows[at as usize], block.rows.get(at as usize + 1));
        let end = next.map_or(block.text.len(), |next| next.start as usize);
        let (line_id, rest) = block.text[row.start as usize..end].split_at(row.id_length.into());
        let (genders, rest) = rest.split_at(row.genders_length.into());
        let (was, text) = rest.split_at(row.was_length.into());
        Found {
            key: row.key,
            translation: Translation {
                text,
                is_draft: row.is_draft,
                review: row.is_under_review.then_some(was),
            },
            line_id,
            genders,
            is_obsolete: row.is_obsolete,
            offset: block_start + row.offset as usize,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Found<'_>> {
        self.rows().map(|(id, _)| self.get(id))
    }

    pub fn language(&self) -> Option<&str> {
        self.blocks.first()?.2.language.as_deref()
    }

    /// The bytes at which entries with gettext's plural forms are written.
    pub fn plurals(&self) -> impl Iterator<Item = usize> {
        let blocks = self.blocks.iter();
        blocks.flat_map(|(start, _, block)| block.plurals.iter().map(move |at| start + at))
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
        let last = self.last_found.load(Relaxed);
        let (block, row) = ((last >> 32) as u32, last as u32);
        let is_live = |&(block, row): &RowId| {
            let block = self.blocks.get(block as usize);
            let row = block.and_then(|(.., block)| block.rows.get(row as usize));
            row.is_some_and(|row| row.key == key && !row.is_obsolete)
        };
        let near = [(block, row + 1), (block, row)].into_iter().find(is_live);
        let indexed = || self.by_key.find(key.bits(), |&id| self.row(id).key == key);
        let id = near.or_else(|| indexed().copied())?;
        self.last_found
            .store(u64::from(id.0) << 32 | u64::from(id.1), Relaxed);
        Some(self.get(id))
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
        .filter(|&at| matches!(bytes[at..], [b'\n', ..] | [b'\r', b'\n', ..]))
        .find(|&at| {
            let before = &bytes[at.saturating_sub(48)..at];
            before.trim_ascii_end().ends_with(b"\"")
                && xxh3_64(before).is_multiple_of(ENTRIES_PER_BLOCK)
        })
}
