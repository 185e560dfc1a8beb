//! The game's lines (each use of a text) as a pack, the file that a game ships as, stores them. A
//! large game has 100,000, so they are stored by column, and the name of each field is written once
//! and not once for each line.
//!
//! `game::Line` says what each field means. In short, a line's `key` is the hash by which its
//! translations are found, its `context` tells it from others with the same words, its `note` is
//! for translators, and its `place` is the room or thing whose script has it. Its `origin` is a
//! source file and a range of bytes in that.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::code::Who;
use super::convert::{Convert, Index, TableSizes, stored};
use crate::game::{self, LineRef, Table};
use crate::locale::LineKey;

stored! {
    /// Each list has one value for each line. Each map goes by a line's position.
    #[derive(Default)]
    pub struct Lines {
        texts: Vec<String>,
        keys: Vec<u64>,
        kinds: Vec<LineKind>,
        /// The three parts of each line's origin.
        sources: Vec<usize>,
        starts: Vec<usize>,
        ends: Vec<usize>,
        /// Only for the lines that have one.
        contexts: BTreeMap<usize, String>,
        /// Only for the lines that have one.
        notes: BTreeMap<usize, String>,
        /// Only for the lines whose place is not that of the line before.
        places: BTreeMap<usize, String>,
    }
}

stored! {
    /// One line, before it is divided among the columns. Format 1 stored a list of these.
    pub(super) struct Line {
        text: String,
        context: String,
        key: u64,
        kind: LineKind,
        place: String,
        note: String,
        origin: Origin,
    }
}

stored! {
    enum LineKind for game::LineKind {
        Title = [game::LineKind::Title],
        Name = [game::LineKind::Name],
        Speech(who: Who) = [game::LineKind::Speech(who)],
        Choice = [game::LineKind::Choice],
        Label(object: Index) = [game::LineKind::Label(object)],
        Hint = [game::LineKind::Hint],
    }
}

stored! {
    pub(super) struct Origin for game::Origin {
        source: usize,
        span: Range<usize>,
    }
}

impl Lines {
    pub(super) fn count(&self) -> usize {
        self.texts.len()
    }

    /// Adds `line` to the end of each column.
    pub(super) fn push(&mut self, line: Line) {
        let position = self.count();
        self.texts.push(line.text);
        self.keys.push(line.key);
        self.kinds.push(line.kind);
        self.sources.push(line.origin.source);
        self.starts.push(line.origin.span.start);
        self.ends.push(line.origin.span.end);
        for (column, text) in [
            (&mut self.contexts, line.context),
            (&mut self.notes, line.note),
        ] {
            if !text.is_empty() {
                column.insert(position, text);
            }
        }
        if self.places.values().next_back() != Some(&line.place) {
            self.places.insert(position, line.place);
        }
    }
}

impl Convert<Table<LineRef, game::Line>> for Lines {
    fn store(table: &Table<LineRef, game::Line>) -> Self {
        let mut lines = Self::default();
        for line in table.values() {
            lines.push(Line {
                text: line.text.clone(),
                context: line.context.clone(),
                key: line.key.bits(),
                kind: Convert::store(&line.kind),
                place: line.place.to_string(),
                note: line.note.clone(),
                origin: Convert::store(&line.origin),
            });
        }
        lines
    }

    fn load(self, sizes: &TableSizes) -> Option<Table<LineRef, game::Line>> {
        let mut lines = Vec::with_capacity(self.count());
        let mut kinds = self.kinds.into_iter();
        let [mut contexts, mut notes, mut places] =
            [self.contexts, self.notes, self.places].map(|map| map.into_iter().peekable());
        let mut place: Arc<str> = "".into();
        for (position, text) in self.texts.into_iter().enumerate() {
            let [context, note, new_place] =
                [&mut contexts, &mut notes, &mut places].map(|column| {
                    column
                        .next_if(|&(at, _)| at == position)
                        .map(|(_, text)| text)
                });
            place = new_place.map_or(place, Arc::from);
            lines.push(game::Line {
                text,
                context: context.unwrap_or_default(),
                key: LineKey::from_bits(*self.keys.get(position)?),
                kind: kinds.next()?.load(sizes)?,
                place: Arc::clone(&place),
                note: note.unwrap_or_default(),
                origin: game::Origin {
                    source: *self.sources.get(position)?,
                    span: *self.starts.get(position)?..*self.ends.get(position)?,
                },
            });
        }
        Some(Table::from_parts(lines, Vec::new()))
    }
}
