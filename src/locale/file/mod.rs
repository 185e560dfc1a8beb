//! `locale.yaml` as it is written: its languages, its entries, and where each one is.

mod block;
mod field;
mod header;
mod known;
mod read;
mod record;
mod slip;
mod split;
mod unpacked;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use self::block::Block;
use self::split::Print;
use super::{Languages, LineKey};
use crate::diagnostic::Span;

pub use field::Field;
pub use known::Known;
pub use read::Input;
pub use record::Record;
pub(super) use unpacked::Builder;

/// The two lists of entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Lines,
    /// Lines that left the game.
    Obsolete,
}

impl Section {
    pub const ALL: [Self; 2] = [Self::Lines, Self::Obsolete];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Obsolete => "obsolete",
        }
    }
}

/// Finds an entry of one [`LocaleFile`] again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId {
    block: u32,
    row: u32,
}

#[derive(Debug)]
struct PlacedBlock {
    section: Section,
    /// The byte of the file that the block's own offsets count from.
    start: usize,
    /// `None` for a list that could not be read apart from the rest of the file.
    print: Option<Print>,
    block: Arc<Block>,
}

#[derive(Debug)]
pub struct LocaleFile {
    pub languages: Languages,
    /// Of the languages that the file's blocks were read for.
    languages_hash: u64,
    /// By top-level key, where it is written and where its value is.
    keys: HashMap<String, (Span, Span)>,
    blocks: Vec<PlacedBlock>,
    index: HashMap<LineKey, EntryId>,
}

impl LocaleFile {
    /// A file of no entries.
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

    /// The entries of `section`, in the order of the file.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = Record<'_>> + Clone {
        self.entries_where(move |placed| placed.section == section)
    }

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

    pub fn entry(&self, id: EntryId) -> Record<'_> {
        Record::new(id, &self.blocks[id.block as usize])
    }

    /// The entry under `lines` that has `key`.
    pub fn find(&self, key: LineKey) -> Option<Record<'_>> {
        self.index.get(&key).map(|&id| self.entry(id))
    }

    /// Where the top-level key `name` is written, and where a value on its own line is.
    pub fn top_level(&self, name: &str) -> Option<(Span, Span)> {
        self.keys.get(name).cloned()
    }

    /// The entries under `lines` that may differ from those of `earlier`, which this was reparsed from.
    pub fn entries_since<'a>(&'a self, earlier: &Self) -> impl Iterator<Item = Record<'a>> {
        let old: HashSet<*const Block> = earlier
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
    pub fn is_cut_from(&self, earlier: &Self) -> bool {
        let (new, old) = (
            self.entries(Section::Lines),
            earlier.entries(Section::Lines),
        );
        // The tools take marks away, and the translations of a language that has a file of its own.
        let stays = |field: &Field| match *field {
            Field::Text(language) => (self.languages.indices())
                .all(|index| index != language || self.languages[index].file.is_none()),
            field => {
                field.is_key() && !matches!(field, Field::Review | Field::Draft | Field::Exported)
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

    fn last_line(&self) -> Option<Record<'_>> {
        self.index.values().max().map(|&id| self.entry(id))
    }
}

fn section_named(name: &str) -> Option<Section> {
    Section::ALL
        .into_iter()
        .find(|section| section.name().eq_ignore_ascii_case(name))
}
