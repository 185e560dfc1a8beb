//! The translations of a PO file, held compactly and found by the key or id of their line.
//!
//! The file is parsed in *blocks* of consecutive entries, which a reload reuses if their bytes have
//! not changed.
//!
//! A line's *base text* is the original that is translated. A translation *under review* may not
//! fit its line and is hidden, while a *draft* is shown but not confirmed. An *obsolete* entry is
//! commented out with `#~`, and any other is *live*.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use hashbrown::{HashTable, hash_table};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::syntax::{PoMessage, PoMessages, SyntaxError, charset};
use crate::assets::{Fingerprint, yaml};
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::message::check_length;
use crate::locale::{LineKey, Translation};

/// A block has about this many entries. Where it ends depends on the text there, so an edit changes
/// one block, and a reload parses only that.
const ENTRIES_PER_BLOCK: u64 = 128;
/// How much of the file is read at a time.
const CHUNK_BYTES: u64 = 256 << 10;

/// One entry of a block. Its four texts lie one after another in [`PoBlock::text`]: the line's id,
/// the speaker's genders, the base text that a translation under review was made for, and the
/// translation.
#[derive(Debug)]
struct PoRow {
    key: LineKey,
    /// Where its `msgstr` is written, from the start of the block.
    offset: u32,
    /// Where its texts start. The first three have the lengths below, and the translation runs up
    /// to the start of the next row.
    start: u32,
    id_length: u8,
    genders_length: u8,
    /// The length of the base text that a translation under review was made for.
    was_length: u16,
    is_draft: bool,
    is_under_review: bool,
    is_obsolete: bool,
}

/// Some consecutive entries of the file, parsed.
#[derive(Debug, Default)]
struct PoBlock {
    /// The texts of all its rows.
    text: String,
    rows: Vec<PoRow>,
    /// The byte after its last entry.
    end: usize,
    /// Whether any of its translations is over the length limit.
    is_too_long: bool,
    /// The `Language` of the file's header, if that is in this block.
    language: Option<Box<str>>,
    /// Where each entry with gettext's plural forms is written.
    plurals: Vec<usize>,
}

impl PoBlock {
    fn parse(text: &str) -> std::result::Result<Self, SyntaxError> {
        let mut block = Self::default();
        block.text.reserve(text.len() / 2);
        for message in PoMessages::of(text) {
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

    /// Adds a row for `message`. An id, genders or old base text that is too long for its length
    /// field is left out.
    fn push(&mut self, message: &PoMessage<'_>) {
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
        self.is_too_long |= check_length(text).is_err();
        self.rows.push(PoRow {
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

/// A view of one entry of a table.
#[derive(Clone, Copy)]
pub(super) struct TableEntry<'a> {
    pub key: LineKey,
    /// Its `msgstr`, as a translation of the entry's own `msgid`.
    pub translation: Translation<'a>,
    /// The permanent id of its line, or empty.
    pub line_id: &'a str,
    /// The genders of the speakers that it was translated for.
    pub genders: &'a str,
    pub is_obsolete: bool,
    /// The byte of the file at which its `msgstr` is written.
    pub offset: usize,
}

/// The position of a row: its block's number, and its own in that block.
type RowId = (u32, u32);

/// A block at its place in the file.
#[derive(Debug)]
struct PlacedPoBlock {
    /// The byte of the file that the block's own offsets count from.
    start: usize,
    /// The hash of its bytes, by which a reload finds it again. 0 if the file was parsed whole.
    hash: u64,
    block: Arc<PoBlock>,
}

/// The parsed entries of one PO file, apart from its header and those with plural forms.
#[derive(Debug, Default)]
pub(super) struct PoTable {
    blocks: Vec<PlacedPoBlock>,
    /// The rows by their key. A live entry wins over an obsolete one.
    by_key: HashTable<RowId>,
    /// The [`RowId`] that was found last, packed into one number. Tools go through the lines in the
    /// file's order, and trying the next row first spares them a cache miss for each.
    last_found: AtomicU64,
    /// The rows by the hash of their line's id. It is built when it is first needed.
    by_line_id: OnceLock<HashMap<u64, RowId>>,
    /// The fingerprint of the bytes that it was read from. `None` if there is no file, or it is
    /// edited in memory.
    pub fingerprint: Option<Fingerprint>,
}

impl PoTable {
    /// Parses all of `source` as one block. Fails for a syntax error, an entry that is there twice,
    /// or a text that is too long.
    pub fn parse(source: &Source) -> Result<Self> {
        let block = PoBlock::parse(&source.text).map_err(|fault| fault.in_file(source))?;
        let mut table = Self {
            blocks: vec![PlacedPoBlock {
                start: 0,
                hash: 0,
                block: Arc::new(block),
            }],
            ..Self::default()
        };
        let twice = |[first, second]: [usize; 2]| {
            yaml::duplicate_error(source, "this entry", first, second..second)
                .hint("after a git merge, run `dragoman sync`; otherwise keep one of the two")
        };
        let mut problems = Problems(table.build_index().into_iter().map(twice).collect());
        for TableEntry {
            translation,
            offset,
            ..
        } in table.all()
        {
            let too_long = check_length(translation.text).err();
            problems
                .0
                .extend(too_long.map(|problem| problem.at(source.place(offset..offset))));
        }
        problems.into_result(table)
    }

    /// Reads a file a little at a time, and parses only the blocks that `earlier` lacks. Returns
    /// `None` if anything is wrong or unusual, and [`Self::parse`] must then be used.
    pub fn stream(mut bytes: impl Read, earlier: Option<&Self>) -> Option<Self> {
        let parsed: HashMap<u64, &Arc<PoBlock>> = earlier
            .iter()
            .flat_map(|table| &table.blocks)
            .map(|placed| (placed.hash, &placed.block))
            .collect();
        let (mut table, mut hasher) = (Self::default(), Xxh3Default::new());
        let (mut buffer, mut origin) = (Vec::new(), 0);
        loop {
            let mut searched = buffer.len();
            let is_at_end = bytes
                .by_ref()
                .take(CHUNK_BYTES)
                .read_to_end(&mut buffer)
                .ok()?
                == 0;
            hasher.update(&buffer[searched..]);
            if searched == 0 && origin == 0 && charset("", &buffer).ok()? != UTF_8 {
                return None;
            }
            let mut start = 0;
            searched = searched.saturating_sub(4);
            while let Some(end) = next_block_end(&buffer, searched)
                .or((is_at_end && start < buffer.len()).then_some(buffer.len()))
            {
                let (piece, hash) = (&buffer[start..end], xxh3_64(&buffer[start..end]));
                let block = match parsed.get(&hash) {
                    Some(&block) => Arc::clone(block),
                    None => Arc::new(PoBlock::parse(simdutf8::basic::from_utf8(piece).ok()?).ok()?),
                };
                // Comments after a block's last entry belong to the next, and may hold its `fuzzy`.
                if block.is_too_long || !piece.get(block.end..)?.trim_ascii().is_empty() {
                    return None;
                }
                table.blocks.push(PlacedPoBlock {
                    start: origin + start,
                    hash,
                    block,
                });
                (start, searched) = (end, end);
            }
            if is_at_end {
                table.fingerprint = Some(Fingerprint::of_stream(&hasher));
                return table.build_index().is_empty().then_some(table);
            }
            buffer.drain(..start);
            origin += start;
        }
    }

    /// Fills `by_key`. Returns the two offsets of each entry that is there twice.
    fn build_index(&mut self) -> Vec<[usize; 2]> {
        let rows = self
            .blocks
            .iter()
            .map(|PlacedPoBlock { block, .. }| block.rows.len());
        let (mut by_key, mut duplicates) = (HashTable::with_capacity(rows.sum()), Vec::new());
        for (id, row) in self.rows() {
            let key_of = |&id: &RowId| self.row(id).key.bits();
            match by_key.entry(row.key.bits(), |id| key_of(id) == row.key.bits(), key_of) {
                hash_table::Entry::Vacant(slot) => _ = slot.insert(id),
                hash_table::Entry::Occupied(_) if row.is_obsolete => {}
                hash_table::Entry::Occupied(slot) => {
                    let first = self.get(std::mem::replace(slot.into_mut(), id));
                    duplicates
                        .extend((!first.is_obsolete).then(|| [first.offset, self.get(id).offset]));
                }
            }
        }
        self.by_key = by_key;
        duplicates
    }

    fn rows(&self) -> impl Iterator<Item = (RowId, &PoRow)> {
        (0..)
            .zip(&self.blocks)
            .flat_map(|(number, PlacedPoBlock { block, .. })| {
                (0..)
                    .zip(&block.rows)
                    .map(move |(at, row)| ((number, at), row))
            })
    }

    fn row(&self, (block, row): RowId) -> &PoRow {
        &self.blocks[block as usize].block.rows[row as usize]
    }

    /// Returns the entry in a row, with its four texts taken apart.
    fn get(&self, (block, at): RowId) -> TableEntry<'_> {
        let PlacedPoBlock {
            start: block_start,
            block,
            ..
        } = &self.blocks[block as usize];
        let (row, next) = (&block.rows[at as usize], block.rows.get(at as usize + 1));
        let end = next.map_or(block.text.len(), |next| next.start as usize);
        let (line_id, rest) = block.text[row.start as usize..end].split_at(row.id_length.into());
        let (genders, rest) = rest.split_at(row.genders_length.into());
        let (was, text) = rest.split_at(row.was_length.into());
        TableEntry {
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

    /// Returns every entry, in the order of the file.
    pub fn all(&self) -> impl Iterator<Item = TableEntry<'_>> {
        self.rows().map(|(id, _)| self.get(id))
    }

    /// Returns the `Language` of the file's header.
    pub fn language(&self) -> Option<&str> {
        self.blocks.first()?.block.language.as_deref()
    }

    /// Returns the bytes at which entries with gettext's plural forms are written.
    pub fn plurals(&self) -> impl Iterator<Item = usize> {
        let blocks = self.blocks.iter();
        blocks.flat_map(|PlacedPoBlock { start, block, .. }| {
            block.plurals.iter().map(move |at| start + at)
        })
    }

    /// Returns the keys in the blocks that `earlier` does not share.
    pub fn changed_since(&self, earlier: &Self) -> Vec<LineKey> {
        let old: HashSet<_> = earlier
            .blocks
            .iter()
            .map(|PlacedPoBlock { block, .. }| Arc::as_ptr(block))
            .collect();
        let blocks = self.blocks.iter().map(|PlacedPoBlock { block, .. }| block);
        let changed = blocks.filter(|block| !old.contains(&Arc::as_ptr(block)));
        changed
            .flat_map(|block| &block.rows)
            .map(|row| row.key)
            .collect()
    }

    /// Returns the entry with `key`, which is obsolete only if there is no other.
    pub fn find(&self, key: LineKey) -> Option<TableEntry<'_>> {
        let last = self.last_found.load(Relaxed);
        let (block, row) = ((last >> 32) as u32, last as u32);
        let is_live = |&(block, row): &RowId| {
            let block = self.blocks.get(block as usize);
            let row = block.and_then(|PlacedPoBlock { block, .. }| block.rows.get(row as usize));
            row.is_some_and(|row| row.key == key && !row.is_obsolete)
        };
        let near = [(block, row + 1), (block, row)].into_iter().find(is_live);
        let indexed = || self.by_key.find(key.bits(), |&id| self.row(id).key == key);
        let id = near.or_else(|| indexed().copied())?;
        self.last_found
            .store(u64::from(id.0) << 32 | u64::from(id.1), Relaxed);
        Some(self.get(id))
    }

    /// Returns the last entry that has `line_id`.
    pub fn find_by_line_id(&self, line_id: &str) -> Option<TableEntry<'_>> {
        let index = self.by_line_id.get_or_init(|| {
            let hashed = |(id, _)| (xxh3_64(self.get(id).line_id.as_bytes()), id);
            self.rows().map(hashed).collect()
        });
        let found = self.get(*index.get(&xxh3_64(line_id.as_bytes()))?);
        (!line_id.is_empty() && found.line_id == line_id).then_some(found)
    }
}

/// Returns the first place to end a block after the byte `from`. That is an empty line after a
/// string, chosen by the hash of the bytes before it.
fn next_block_end(bytes: &[u8], from: usize) -> Option<usize> {
    memchr::memchr_iter(b'\n', &bytes[from..])
        .map(|at| from + at + 1)
        .filter(|&at| matches!(bytes[at..], [b'\n', ..] | [b'\r', b'\n', ..]))
        .find(|&at| {
            let before = &bytes[at.saturating_sub(48)..at];
            before.trim_ascii_end().ends_with(b"\"")
                && xxh3_64(before).is_multiple_of(ENTRIES_PER_BLOCK)
        })
}
