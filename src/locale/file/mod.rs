//! `locale.yaml` as it is written: its languages, its entries, and where each one is.
//!
//! The file is cut into blocks of entries that parse on their own. Blocks are read in parallel,
//! and a reload reads only those whose bytes have changed.

mod block;
mod entry;
mod header;
mod known;
mod split;

use std::collections::hash_map;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use self::block::Block;
use self::split::Piece;
use super::{Languages, LineKey};
use crate::assets::yaml::{self, Node};
use crate::diagnostic::{Diagnostic, Problems, Result, Source, Span};

pub use block::Field;
pub use entry::{Entry, Review, Status};
pub use known::Known;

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
    block: Arc<Block>,
}

#[derive(Debug)]
pub struct LocaleFile {
    pub languages: Languages,
    /// Each top-level key, with where it is written and where its value is.
    keys: Vec<(String, Span, Span)>,
    blocks: Vec<PlacedBlock>,
    index: HashMap<LineKey, EntryId>,
}

impl LocaleFile {
    /// Reads the file, without parsing the blocks that are `known`.
    pub fn parse(source: &Source, known: &Known) -> Result<Self> {
        Self::parse_over(source, known, None)
    }

    /// A file of no entries.
    pub(super) fn empty(languages: Languages) -> Self {
        Self {
            languages,
            keys: Vec::new(),
            blocks: Vec::new(),
            index: HashMap::default(),
        }
    }

    /// The same for a file that adds to a packed game with the languages `under`.
    pub(super) fn parse_over(
        source: &Source,
        known: &Known,
        under: Option<&Languages>,
    ) -> Result<Self> {
        // Only the whole file can say whether a piece that fails alone is at fault: it may use an
        // alias, or have been cut inside a quotation.
        let mut file = match Self::parse_pieces(source, known, under) {
            Some(file) => file?,
            None => Self::parse_whole(source, under)?,
        };
        file.make_index(source)?;
        Ok(file)
    }

    fn parse_whole(source: &Source, under: Option<&Languages>) -> Result<Self> {
        let root = yaml::tree(source, 0..source.text.len())?;
        let mut file = Self::from_top(source, std::slice::from_ref(&root), under)?;
        for (key, list) in root.pairs() {
            if let Some(section) = section_named(key.text().unwrap_or_default()) {
                let block = Arc::new(Block::read(source, list, 0, &file.languages, 0)?);
                file.blocks.push(PlacedBlock {
                    section,
                    start: 0,
                    block,
                });
            }
        }
        Ok(file)
    }

    /// `None` if a piece is not YAML by itself.
    fn parse_pieces(
        source: &Source,
        known: &Known,
        under: Option<&Languages>,
    ) -> Option<Result<Self>> {
        let (mut tops, mut lists) = (Vec::new(), Vec::new());
        for piece in split::pieces(&source.text) {
            match piece {
                Piece::Top(span) => tops.push(yaml::tree(source, span).ok()?),
                Piece::Entries(section, span) => lists.push((section, span)),
            }
        }
        let is_list_left = |(key, value): &(Node<'_>, Node<'_>)| {
            key.text().and_then(section_named).is_some() && !value.items().is_empty()
        };
        if tops.iter().flat_map(Node::pairs).any(is_list_left) {
            return None;
        }
        let mut file = Self::from_top(source, &tops, under).ok()?;

        let ids = file
            .languages
            .indices()
            .map(|index| file.languages[index].id.tag() + " ");
        let seed = xxh3_64(ids.collect::<String>().as_bytes());

        let read = |(section, span): (Section, Span)| {
            let (start, hash) = (
                span.start,
                xxh3_64_with_seed(source.text[span.clone()].as_bytes(), seed),
            );
            let block = match known.0.get(&hash) {
                Some(block) => Ok(Arc::clone(block)),
                None => {
                    let list = yaml::tree(source, span).ok()?;
                    Block::read(source, &list, start, &file.languages, hash).map(Arc::new)
                }
            };
            Some(block.map(|block| PlacedBlock {
                section,
                start,
                block,
            }))
        };
        let blocks: Option<Vec<_>> = match lists.len() {
            0..8 => lists.into_iter().map(read).collect(),
            _ => lists.into_par_iter().map(read).collect(),
        };
        let mut problems = Problems::default();
        file.blocks = blocks?
            .into_iter()
            .filter_map(|block| problems.absorb(block))
            .collect();
        Some(problems.or(file))
    }

    fn from_top(source: &Source, tops: &[Node<'_>], under: Option<&Languages>) -> Result<Self> {
        let mut keys: Vec<(String, Span, Span)> = Vec::new();
        let mut locales = None;
        for (key, value) in tops.iter().flat_map(Node::pairs) {
            let name = key.text().unwrap_or_default().to_lowercase();
            if let Some((_, first, _)) = keys.iter().find(|(known, ..)| *known == name) {
                return Err(yaml::twice(
                    source,
                    &format!("`{name}`"),
                    first.start,
                    key.span.clone(),
                )
                .into());
            }
            // Unknown keys are the user's own, but a slip for `lines` would hide all translations.
            let meant = crate::diagnostic::likely_meant(&name, ["locales", "lines"]);
            let is_missing = |meant: &str| tops.iter().all(|top| top.get(meant).is_none());
            if let Some(meant) = meant.filter(|&meant| meant != name && is_missing(meant)) {
                let problem =
                    Diagnostic::error("bad-value", format!("`{name}` is not a known key"));
                let problem = problem.at(source.place(key.span.clone()));
                return Err(problem.hint(format!("did you mean `{meant}`?")).into());
            }
            if name == "locales" {
                locales = Some(value);
            }
            keys.push((name, key.span.clone(), value.span.clone()));
        }
        Ok(Self {
            keys,
            ..Self::empty(header::read(source, locales, under)?)
        })
    }

    fn make_index(&mut self, source: &Source) -> Result<()> {
        let mut index: HashMap<LineKey, EntryId> = HashMap::default();
        index.reserve(
            self.blocks
                .iter()
                .map(|placed| placed.block.rows.len())
                .sum(),
        );
        let mut problems = Problems::default();
        for entry in self.entries(Section::Lines) {
            match index.entry(entry.key()) {
                hash_map::Entry::Vacant(slot) => _ = slot.insert(entry.id),
                hash_map::Entry::Occupied(first) => {
                    let first = self.entry(*first.get()).span().start;
                    let hint = "merge the two, or tell them apart with `context` or `only`";
                    problems
                        .push(yaml::twice(source, "this entry", first, entry.span()).hint(hint));
                }
            }
        }
        self.index = index;
        problems.or(())
    }

    /// The entries of `section`, in the order of the file.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = Entry<'_>> + Clone {
        let blocks = (0..)
            .zip(&self.blocks)
            .filter(move |(_, placed)| placed.section == section);
        blocks.flat_map(move |(block, placed)| {
            (0..placed.block.rows.len() as u32).map(move |row| self.entry(EntryId { block, row }))
        })
    }

    pub fn entry(&self, id: EntryId) -> Entry<'_> {
        Entry::new(id, &self.blocks[id.block as usize])
    }

    /// The entry under `lines` that has `key`.
    pub fn find(&self, key: LineKey) -> Option<Entry<'_>> {
        self.index.get(&key).map(|&id| self.entry(id))
    }

    /// Where the top-level key `name` is written, and where a value on its own line is.
    pub fn top_level(&self, name: &str) -> Option<(Span, Span)> {
        let (_, key, value) = self.keys.iter().find(|(known, ..)| known == name)?;
        Some((key.clone(), value.clone()))
    }

    /// The entries under `lines` that may differ from those of `earlier`, which this was reparsed from.
    pub fn entries_since<'a>(&'a self, earlier: &Self) -> impl Iterator<Item = Entry<'a>> {
        let old: foldhash::HashSet<*const Block> = earlier
            .blocks
            .iter()
            .map(|placed| Arc::as_ptr(&placed.block))
            .collect();
        let is_new: Vec<bool> = self
            .blocks
            .iter()
            .map(|placed| !old.contains(&Arc::as_ptr(&placed.block)))
            .collect();
        self.entries(Section::Lines)
            .filter(move |entry| is_new[entry.id.block as usize])
    }

    /// Whether this is `earlier` with its end missing, as it is while an editor is writing it.
    /// A file cut at the end of a line is still valid YAML.
    pub fn is_cut_from(&self, earlier: &Self) -> bool {
        let mut old = earlier.entries(Section::Lines).peekable();
        let mut is_last_shorter = false;
        for new in self.entries(Section::Lines) {
            let Some(old) = old.next_if(|old| old.key() == new.key() || old.base() == new.base())
            else {
                return false;
            };
            is_last_shorter = new.field_count() < old.field_count();
        }
        self.top_level(Section::Obsolete.name()).is_none()
            && (is_last_shorter || old.peek().is_some())
    }
}

fn section_named(name: &str) -> Option<Section> {
    Section::ALL
        .into_iter()
        .find(|section| section.name().eq_ignore_ascii_case(name))
}
