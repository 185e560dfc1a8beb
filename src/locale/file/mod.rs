//! `locale.yaml` as it is written: its languages, its entries, and where each one is.
//!
//! The entries are parsed and stored in *blocks* of about 16, so that blocks can be parsed in
//! parallel and an edit needs only its own block parsed again.

mod block;
mod block_cache;
mod builder;
mod cache_file;
mod field;
mod header;
mod read;
mod record;
mod slip;
mod split;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use self::block::EntryBlock;
use self::split::PieceHash;
use super::{Languages, LineKey};
use crate::diagnostic::Span;

pub use block_cache::BlockCache;
pub(super) use builder::UnpackedBuilder;
pub use cache_file::Loading;
pub use field::EntryField;
pub use read::LocaleInput;
pub use record::Record;

/// One of the file's two lists of entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    /// Lines that are in the game.
    Lines,
    /// Lines that left the game.
    Obsolete,
}

impl Section {
    pub const ALL: [Self; 2] = [Self::Lines, Self::Obsolete];

    /// Returns the top-level key of the list.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Obsolete => "obsolete",
        }
    }
}

/// The position of an entry in one version of a `locale.yaml`. Ids sort in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId {
    /// The position of its block in the file.
    block: u32,
    /// Its position in that block.
    row: u32,
}

/// A block at its place in the file. The block itself may be shared with other versions of the
/// file.
#[derive(Debug)]
struct PlacedBlock {
    section: Section,
    /// The byte of the file that the block's own offsets count from.
    start: usize,
    /// The hash of the block's bytes, by which it is cached. `None` for a list that could not be
    /// parsed apart from the rest of the file.
    hash: Option<PieceHash>,
    block: Arc<EntryBlock>,
}

/// A parsed `locale.yaml`.
#[derive(Debug)]
pub struct LocaleFile {
    /// The languages that its `locales` list declares.
    pub languages: Languages,
    /// The hash of the list of language ids. Blocks name languages by position, so they can be
    /// reused only while this stays the same.
    languages_hash: u64,
    /// For each top-level key in lower case, where it is written and where its value is.
    keys: HashMap<String, (Span, Span)>,
    blocks: Vec<PlacedBlock>,
    /// The entries under `lines`, by key.
    index: HashMap<LineKey, EntryId>,
}

impl LocaleFile {
    /// Returns a file with no entries.
    pub(super) fn empty(languages: Languages) -> Self {
        let ids: String = languages
            .indices()
            .map(|index| languages[index].id.tag() + " ")
            .collect();
        Self {
            languages,
            languages_hash: xxh3_64(ids.as_bytes()),
            keys: HashMap::default(),
            blocks: Vec::new(),
            index: HashMap::default(),
        }
    }

    /// Returns the entries of `section`, in the order of the file.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = Record<'_>> + Clone {
        self.entries_where(move |placed| placed.section == section)
    }

    /// Returns the entries of the blocks for which `is_wanted` holds.
    fn entries_where(
        &self,
        is_wanted: impl Fn(&PlacedBlock) -> bool + Clone,
    ) -> impl Iterator<Item = Record<'_>> + Clone {
        let blocks = (0..)
            .zip(&self.blocks)
            .filter(move |(_, placed)| is_wanted(placed));
        blocks.flat_map(|(block, placed)| {
            (0..placed.block.rows.len() as u32)
                .map(move |row| Record::new(EntryId { block, row }, placed))
        })
    }

    /// Returns the entry at `id`, which must come from this file.
    pub fn entry(&self, id: EntryId) -> Record<'_> {
        Record::new(id, &self.blocks[id.block as usize])
    }

    /// Returns the entry under `lines` that has `key`.
    pub fn find(&self, key: LineKey) -> Option<Record<'_>> {
        self.index.get(&key).map(|&id| self.entry(id))
    }

    /// Returns where the top-level key `name` is written, and where its value is. For a list that
    /// was cut into blocks, the value's span does not cover the entries.
    pub fn top_level(&self, name: &str) -> Option<(Span, Span)> {
        self.keys.get(name).cloned()
    }

    /// Returns the entries under `lines` that may differ from those of `earlier`, the version of
    /// the file before a reload. They are those of the blocks that the two do not share.
    pub fn entries_since<'a>(&'a self, earlier: &Self) -> impl Iterator<Item = Record<'a>> {
        let old: HashSet<*const EntryBlock> = earlier
            .blocks
            .iter()
            .map(|placed| Arc::as_ptr(&placed.block))
            .collect();
        self.entries_where(move |placed| {
            placed.section == Section::Lines && !old.contains(&Arc::as_ptr(&placed.block))
        })
    }

    /// Whether this is `earlier` with its end missing, as it is while an editor is writing it.
    /// A file cut at the end of a line is still valid YAML.
    pub fn is_truncation_of(&self, earlier: &Self) -> bool {
        let (new, old) = (
            self.entries(Section::Lines),
            earlier.entries(Section::Lines),
        );
        // Normal work removes `review`, `draft`, `exported` and texts that move to a PO file.
        // So only the other keys count in telling whether the last entry has shrunk.
        let stays = |field: &EntryField| match *field {
            EntryField::Text(language) => (self.languages.indices())
                .all(|index| index != language || self.languages[index].file.is_none()),
            field => {
                field.is_key()
                    && !matches!(
                        field,
                        EntryField::Review | EntryField::Draft | EntryField::Exported
                    )
            }
        };
        let extent = |file: &Self| {
            let last = file
                .last_line()
                .map(|last| last.fields().filter(stays).count());
            (file.index.len(), last)
        };
        self.top_level(Section::Obsolete.name()).is_none()
            && extent(self) < extent(earlier)
            && new
                .zip(old)
                .all(|(new, old)| old.key() == new.key() || old.base() == new.base())
    }

    /// Returns the last entry under `lines`.
    fn last_line(&self) -> Option<Record<'_>> {
        self.index.values().max().map(|&id| self.entry(id))
    }
}

/// Returns the section whose key is `name`, in any letter case.
fn section_named(name: &str) -> Option<Section> {
    Section::ALL
        .into_iter()
        .find(|section| section.name().eq_ignore_ascii_case(name))
}
