//! Reads `locale.yaml`. It is cut into blocks of entries, and those that are not cached are parsed
//! in parallel. A file that cannot be cut, such as one in JSON style, is parsed whole.

use std::borrow::Cow;
use std::collections::hash_map;
use std::io::{Read, Seek};
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::block::EntryBlock;
use super::split::{self, PieceHash, YamlPiece};
use super::{BlockCache, EntryId, LocaleFile, PlacedBlock, Section, header, section_named};
use crate::assets::yaml::{self, Node};
use crate::assets::{Assets, refuse_conflicts};
use crate::diagnostic::{Diagnostic, Problems, Result, Source, Span, likely_meant};
use crate::locale::{FILE_NAME, Languages};

/// A `locale.yaml` to read.
#[derive(Clone, Copy)]
pub enum LocaleInput<'a> {
    /// Its text, in memory.
    Text(&'a Source),
    /// The file of this game. It is streamed, and is held in memory whole only if it has a problem
    /// or cannot be cut into blocks.
    File(&'a Assets),
}

impl LocaleInput<'_> {
    /// Opens its bytes, without any UTF-8 byte-order mark, so that offsets agree with its text.
    fn open(&self) -> Option<Box<dyn Read + '_>> {
        match self {
            Self::Text(source) => Some(Box::new(source.text.as_bytes())),
            Self::File(assets) => {
                let (mut stream, mut mark) = (assets.stream(FILE_NAME).ok()?, [0; 3]);
                stream.read_exact(&mut mark).ok()?;
                if mark != "\u{feff}".as_bytes() {
                    stream.rewind().ok()?;
                }
                Some(stream)
            }
        }
    }
}

/// A block that has been cut from the file, and may still have to be parsed.
struct PendingBlock<'a> {
    section: Section,
    /// The byte of the file at which it starts.
    start: usize,
    hash: PieceHash,
    content: Content<'a>,
}

/// The contents of a [`PendingBlock`], parsed or not.
enum Content<'a> {
    /// The block itself, from the cache.
    Cached(Arc<EntryBlock>),
    /// A text that holds it, and where in that text it is.
    Unparsed(Cow<'a, Source>, Span),
}

/// A parsed part of the file that holds top-level keys.
struct TopLevel<'a> {
    source: &'a Source,
    /// The byte of the file that the spans of `node` count from.
    start: usize,
    node: Node<'a>,
}

impl LocaleFile {
    /// Reads `input`, taking from `cache` the blocks that have not changed. If the file lies beside
    /// a released game's pack, `packed` are the pack's languages, which the file adds to.
    pub fn read(
        input: LocaleInput<'_>,
        cache: &BlockCache,
        packed: Option<&Languages>,
    ) -> Result<Self> {
        let in_blocks = Self::read_in_blocks(input, cache, packed);
        match input {
            // A problem needs a line number, so then the whole text is read and parsed again.
            LocaleInput::File(assets) => match in_blocks.and_then(Result::ok).map(Self::indexed) {
                Some((file, duplicates)) if duplicates.is_empty() => Ok(file),
                _ => Self::read(LocaleInput::Text(&assets.source(FILE_NAME)?), cache, packed),
            },
            LocaleInput::Text(source) => {
                let read = in_blocks.unwrap_or_else(|| Self::read_whole(source, packed));
                let (file, duplicates) = read
                    .map_err(|problems| refuse_conflicts(source).err().unwrap_or(problems))?
                    .indexed();
                let twice = |&[first, second]: &[EntryId; 2]| {
                    yaml::duplicate_error(
                        source,
                        "this entry",
                        file.entry(first).span().start,
                        file.entry(second).span(),
                    )
                    .hint("after a git merge, run `dragoman sync`; otherwise merge the two, or tell them apart with `context` or `only`")
                };
                Problems(duplicates.iter().map(twice).collect()).into_result(file)
            }
        }
    }

    /// Parses `source` as one YAML document, with one block for each list. It builds no index.
    fn read_whole(source: &Source, packed: Option<&Languages>) -> Result<Self> {
        let part = TopLevel {
            source,
            start: 0,
            node: yaml::parse_tree(source, 0..source.text.len())?,
        };
        let mut file = Self::from_top_level(source, std::slice::from_ref(&part), packed)?;
        for (key, list) in part.node.pairs() {
            if let Some(section) = key.text().and_then(section_named) {
                let block = Arc::new(EntryBlock::read(source, list, 0, &file.languages)?);
                file.blocks.push(PlacedBlock {
                    section,
                    start: 0,
                    hash: None,
                    block,
                });
            }
        }
        Ok(file)
    }

    /// Reads `input` block by block, and builds no index. Returns `None` if it cannot be read that
    /// way, as when one block has an alias for a value in another.
    fn read_in_blocks(
        input: LocaleInput<'_>,
        cache: &BlockCache,
        packed: Option<&Languages>,
    ) -> Option<Result<Self>> {
        // `texts` gets the parts outside the lists, and `ends` the byte at which each list ends.
        let (mut texts, mut pending, mut ends) = (Vec::new(), Vec::new(), HashMap::default());
        split::cut(
            input.open()?,
            cache.blocks.keys().copied(),
            |YamlPiece {
                 section,
                 start,
                 bytes,
             }| {
                let copy = || {
                    Some(Source::new(
                        FILE_NAME,
                        simdutf8::basic::from_utf8(bytes).ok()?,
                    ))
                };
                let Some(section) = section else {
                    return copy().map(|text| texts.push((start, text)));
                };
                let (hash, end) = (PieceHash::of(bytes), start + bytes.len());
                let content = match (cache.blocks.get(&hash), input) {
                    (Some(block), _) => Content::Cached(Arc::clone(block)),
                    (None, LocaleInput::Text(source)) => {
                        Content::Unparsed(Cow::Borrowed(source), start..end)
                    }
                    (None, LocaleInput::File(_)) => {
                        Content::Unparsed(Cow::Owned(copy()?), 0..bytes.len())
                    }
                };
                ends.insert(section, end);
                pending.push(PendingBlock {
                    section,
                    start,
                    hash,
                    content,
                });
                Some(())
            },
        )?;
        let mut file = Self::from_top_level_texts(&texts, packed)?;
        let is_cached = |block: &PendingBlock<'_>| matches!(block.content, Content::Cached(_));
        // A block names languages by position, so those parsed for another list are of no use.
        if cache.languages_hash != file.languages_hash && pending.iter().any(is_cached) {
            return Self::read_in_blocks(input, &BlockCache::default(), packed);
        }
        let parse = |PendingBlock {
                         section,
                         start,
                         hash,
                         content,
                     }: PendingBlock<'_>| {
            let block = match content {
                Content::Cached(block) => Ok(block),
                Content::Unparsed(source, span) => {
                    let list = yaml::parse_tree(&source, span.clone())
                        .map_err(|_| start..ends[&section])?;
                    EntryBlock::read(&source, &list, span.start, &file.languages).map(Arc::new)
                }
            };
            Ok(block.map(|block| PlacedBlock {
                section,
                start,
                hash: Some(hash),
                block,
            }))
        };
        // An `Err` here is a block that is not valid YAML, with the span from there to its list's
        // end.
        let blocks: Vec<std::result::Result<_, Span>> =
            pending.into_par_iter().map(parse).collect();
        let mut problems = Problems::default();
        for block in blocks {
            match (block, input) {
                (Ok(block), _) => file.blocks.extend(problems.absorb(block)),
                // The piece may have been cut inside a quoted text. It is a real error only if
                // the rest of its list does not parse either.
                (Err(rest), LocaleInput::Text(source)) => {
                    return yaml::parse_tree(source, rest)
                        .err()
                        .filter(|problems| !yaml::lacks_anchor(problems))
                        .map(Err);
                }
                (Err(_), LocaleInput::File(_)) => return None,
            }
        }
        Some(problems.into_result(file))
    }

    /// Returns a file with no entries yet, from the `texts` outside its lists, each with the byte
    /// at which it starts. `None` if they have a problem or hold entries, so the file must be
    /// parsed whole.
    fn from_top_level_texts(texts: &[(usize, Source)], packed: Option<&Languages>) -> Option<Self> {
        let mut parts = Vec::new();
        for (start, source) in texts {
            parts.push(TopLevel {
                source,
                start: *start,
                node: yaml::parse_tree(source, 0..source.text.len()).ok()?,
            });
        }
        // A list in JSON style was not cut into blocks, so its entries are in these parts.
        let hides_entries = |(key, value): &(Node<'_>, Node<'_>)| {
            let is_empty = value.is_blank()
                || matches!(&value.value, yaml::Value::List(items) if items.is_empty());
            key.text().and_then(section_named).is_some() && !is_empty
        };
        let is_plain = |TopLevel { node, .. }: &TopLevel<'_>| {
            node.is_blank() || !(node.pairs().is_empty() || node.pairs().iter().any(hides_entries))
        };
        if !parts.iter().all(is_plain) {
            return None;
        }
        Self::from_top_level(&Source::default(), &parts, packed).ok()
    }

    /// Returns a file with no entries yet, from its top-level keys. If none of `parts` has
    /// `locales`, that is reported against `source`.
    fn from_top_level(
        source: &Source,
        parts: &[TopLevel<'_>],
        packed: Option<&Languages>,
    ) -> Result<Self> {
        let (mut keys, mut locales) = (HashMap::default(), (source, None));
        for &TopLevel {
            source,
            start,
            ref node,
        } in parts
        {
            let placed = |node: &Node<'_>| start + node.span.start..start + node.span.end;
            for (key, value) in node.pairs() {
                let name = key.text().unwrap_or_default().to_lowercase();
                // Unknown keys are the user's own, but a typo for `lines` would hide every line.
                let is_missing =
                    |meant: &str| parts.iter().all(|part| part.node.get(meant).is_none());
                if let Some(meant) = likely_meant(&name, ["locales", "lines"])
                    .filter(|&meant| meant != name && is_missing(meant))
                {
                    let problem =
                        Diagnostic::error("bad-value", format!("`{name}` is not a known key"));
                    return Err(problem
                        .at(source.place(key.span.clone()))
                        .hint(format!("did you mean `{meant}`?"))
                        .into());
                }
                if name == "locales" {
                    locales = (source, Some(value));
                }
                if let Some((first, _)) = keys.insert(name.clone(), (placed(key), placed(value))) {
                    return Err(yaml::duplicate_error(
                        source,
                        &format!("`{name}`"),
                        first.start,
                        key.span.clone(),
                    )
                    .into());
                }
            }
        }
        Ok(Self {
            keys,
            ..Self::empty(header::read(locales.0, locales.1, packed)?)
        })
    }

    /// Builds the index of entries by key. Also returns each pair of entries that have the same
    /// key, the earlier one first.
    pub(super) fn indexed(mut self) -> (Self, Vec<[EntryId; 2]>) {
        let (mut index, mut duplicates) = (HashMap::default(), Vec::new());
        index.reserve(
            self.blocks
                .iter()
                .map(|placed| placed.block.rows.len())
                .sum(),
        );
        for entry in self.entries(Section::Lines) {
            match index.entry(entry.key()) {
                hash_map::Entry::Vacant(slot) => _ = slot.insert(entry.id),
                hash_map::Entry::Occupied(first) => duplicates.push([*first.get(), entry.id]),
            }
        }
        self.index = index;
        (self, duplicates)
    }
}
