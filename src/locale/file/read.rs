//! Reads `locale.yaml` a block of entries at a time: in parallel, and only those that are not known.

use std::borrow::Cow;
use std::collections::hash_map;
use std::io::{Read, Seek};
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::block::Block;
use super::split::{self, Piece, Print};
use super::{EntryId, Known, LocaleFile, PlacedBlock, Section, header, section_named};
use crate::assets::yaml::{self, Node};
use crate::assets::{Assets, refuse_conflicts};
use crate::diagnostic::{Diagnostic, Problems, Result, Source, Span, likely_meant};
use crate::locale::{FILE_NAME, Languages};

/// A `locale.yaml` to read.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Text(&'a Source),
    /// That of a game. All of it is in memory at once only if something is wrong with it.
    File(&'a Assets),
}

impl Input<'_> {
    /// Its bytes, which are those of its text if it is UTF-8.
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

/// Some entries of a list.
struct Run<'a> {
    section: Section,
    start: usize,
    print: Print,
    /// The block if it is known, and else the text that holds it and where.
    found: std::result::Result<Arc<Block>, (Cow<'a, Source>, Span)>,
}

/// Top-level keys, and the byte of the file that their spans count from.
struct Top<'a> {
    source: &'a Source,
    start: usize,
    node: Node<'a>,
}

impl LocaleFile {
    /// A file that adds to a packed game has that game's languages `under` it.
    pub fn read(input: Input<'_>, known: &Known, under: Option<&Languages>) -> Result<Self> {
        let by_pieces = Self::by_pieces(input, known, under);
        match input {
            // Only the whole text can give a problem its line.
            Input::File(assets) => match by_pieces.and_then(Result::ok).map(Self::indexed) {
                Some((file, repeats)) if repeats.is_empty() => Ok(file),
                _ => Self::read(Input::Text(&assets.source(FILE_NAME)?), known, under),
            },
            Input::Text(source) => {
                let read = by_pieces.unwrap_or_else(|| Self::whole(source, under));
                let (file, repeats) = read
                    .map_err(|problems| refuse_conflicts(source).err().unwrap_or(problems))?
                    .indexed();
                let twice = |&[first, second]: &[EntryId; 2]| {
                    yaml::twice(
                        source,
                        "this entry",
                        file.entry(first).span().start,
                        file.entry(second).span(),
                    )
                    .hint("after a git merge, run `dragoman sync`; otherwise merge the two, or tell them apart with `context` or `only`")
                };
                Problems(repeats.iter().map(twice).collect()).or(file)
            }
        }
    }

    fn whole(source: &Source, under: Option<&Languages>) -> Result<Self> {
        let top = Top {
            source,
            start: 0,
            node: yaml::tree(source, 0..source.text.len())?,
        };
        let mut file = Self::from_tops(source, std::slice::from_ref(&top), under)?;
        for (key, list) in top.node.pairs() {
            if let Some(section) = key.text().and_then(section_named) {
                let block = Arc::new(Block::read(source, list, 0, &file.languages)?);
                file.blocks.push(PlacedBlock {
                    section,
                    start: 0,
                    print: None,
                    block,
                });
            }
        }
        Ok(file)
    }

    /// `None` if it cannot be read so, as when one piece has an alias for a value in another.
    fn by_pieces(
        input: Input<'_>,
        known: &Known,
        under: Option<&Languages>,
    ) -> Option<Result<Self>> {
        let (mut texts, mut runs, mut ends) = (Vec::new(), Vec::new(), HashMap::default());
        split::cut(
            input.open()?,
            known.blocks.keys().copied(),
            |Piece {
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
                let (print, end) = (Print::of(bytes), start + bytes.len());
                let found = match (known.blocks.get(&print), input) {
                    (Some(block), _) => Ok(Arc::clone(block)),
                    (None, Input::Text(source)) => Err((Cow::Borrowed(source), start..end)),
                    (None, Input::File(_)) => Err((Cow::Owned(copy()?), 0..bytes.len())),
                };
                ends.insert(section, end);
                runs.push(Run {
                    section,
                    start,
                    print,
                    found,
                });
                Some(())
            },
        )?;
        let mut file = Self::from_texts(&texts, under)?;
        if known.languages != file.languages_hash && runs.iter().any(|run| run.found.is_ok()) {
            return Self::by_pieces(input, &Known::default(), under);
        }
        let parse = |Run {
                         section,
                         start,
                         print,
                         found,
                     }: Run<'_>| {
            let block = match found {
                Ok(block) => Ok(block),
                Err((source, span)) => {
                    let list =
                        yaml::tree(&source, span.clone()).map_err(|_| start..ends[&section])?;
                    Block::read(&source, &list, span.start, &file.languages).map(Arc::new)
                }
            };
            Ok(block.map(|block| PlacedBlock {
                section,
                start,
                print: Some(print),
                block,
            }))
        };
        let blocks: Vec<std::result::Result<_, Span>> = runs.into_par_iter().map(parse).collect();
        let mut problems = Problems::default();
        for block in blocks {
            match (block, input) {
                (Ok(block), _) => file.blocks.extend(problems.absorb(block)),
                // The piece may have been cut inside a quotation, so the rest of its list decides.
                (Err(rest), Input::Text(source)) => {
                    return yaml::tree(source, rest)
                        .err()
                        .filter(|problems| !yaml::lacks_anchor(problems))
                        .map(Err);
                }
                (Err(_), Input::File(_)) => return None,
            }
        }
        Some(problems.or(file))
    }

    /// A file with no entries yet, from all that is outside its lists and where each part starts.
    fn from_texts(texts: &[(usize, Source)], under: Option<&Languages>) -> Option<Self> {
        let mut tops = Vec::new();
        for (start, source) in texts {
            tops.push(Top {
                source,
                start: *start,
                node: yaml::tree(source, 0..source.text.len()).ok()?,
            });
        }
        // A list that is not written with dashes under its key is still in here.
        let hides_entries = |(key, value): &(Node<'_>, Node<'_>)| {
            let is_empty = value.is_blank()
                || matches!(&value.value, yaml::Value::List(items) if items.is_empty());
            key.text().and_then(section_named).is_some() && !is_empty
        };
        let is_plain = |Top { node, .. }: &Top<'_>| {
            node.is_blank() || !(node.pairs().is_empty() || node.pairs().iter().any(hides_entries))
        };
        if !tops.iter().all(is_plain) {
            return None;
        }
        Self::from_tops(&Source::default(), &tops, under).ok()
    }

    /// `source` is blamed if no top has the languages.
    fn from_tops(source: &Source, tops: &[Top<'_>], under: Option<&Languages>) -> Result<Self> {
        let (mut keys, mut locales) = (HashMap::default(), (source, None));
        for &Top {
            source,
            start,
            ref node,
        } in tops
        {
            let placed = |node: &Node<'_>| start + node.span.start..start + node.span.end;
            for (key, value) in node.pairs() {
                let name = key.text().unwrap_or_default().to_lowercase();
                // Unknown keys are the user's own, but a slip for `lines` would hide all translations.
                let is_missing = |meant: &str| tops.iter().all(|top| top.node.get(meant).is_none());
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
                    return Err(yaml::twice(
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
            ..Self::empty(header::read(locales.0, locales.1, under)?)
        })
    }

    /// With each entry that has the key of an earlier one, after that one.
    pub(super) fn indexed(mut self) -> (Self, Vec<[EntryId; 2]>) {
        let (mut index, mut repeats) = (HashMap::default(), Vec::new());
        index.reserve(
            self.blocks
                .iter()
                .map(|placed| placed.block.rows.len())
                .sum(),
        );
        for entry in self.entries(Section::Lines) {
            match index.entry(entry.key()) {
                hash_map::Entry::Vacant(slot) => _ = slot.insert(entry.id),
                hash_map::Entry::Occupied(first) => repeats.push([*first.get(), entry.id]),
            }
        }
        self.index = index;
        (self, repeats)
    }
}
