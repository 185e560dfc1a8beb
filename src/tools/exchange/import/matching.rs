//! Matches each row of an imported file to an entry of the game's catalog, or plans a new entry for
//! it.
//!
//! The *catalog* is the game's text, with an entry for each line. A line's *base text* is its text
//! in the language that the scripts are written in. A line's *key* is a hash of that and its
//! context, and its `line_id` is a name that outlasts rewordings. An `only` entry translates a line
//! for just one speaker or place.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::Report;
use crate::diagnostic::Diagnostic;
use crate::locale::{Catalog, EngineText, Entry, LineKey, Wording};
use crate::tools::edit::{Attribute, EntryValues};
use crate::tools::exchange::document::{Document, DocumentRow, TranslationCell};
use crate::tools::exchange::excerpt;
use crate::tools::history::canonical;
use crate::tools::ids;

/// An entry that one or more rows of the file are for.
pub(super) struct MatchedEntry<'a> {
    /// The entry in the catalog. `None` if the import is to create it.
    pub entry: Option<Entry<'a>>,
    pub key: LineKey,
    pub line_id: &'a str,
    /// The base text, context and speaker genders that the game has for the line.
    pub wording: Wording<'a>,
    /// Whether the line has left the game.
    pub is_obsolete: bool,
    /// What the import writes to the entry.
    pub values: EntryValues<'a>,
    /// The first row that was matched to it.
    first_row: &'a DocumentRow,
}

/// Finds the entries for the rows of one file. Rows for the same entry get the same position in
/// [`Self::entries`].
pub(super) struct Matcher<'a> {
    catalog: &'a Catalog,
    /// The file that is being imported.
    document: &'a Document,
    /// The catalog's entries by `line_id`. Of two with the same id, it has the first.
    by_id: HashMap<&'a str, Entry<'a>>,
    /// The entries of lines that have left the game.
    obsolete: HashMap<LineKey, Entry<'a>>,
    /// The index for [`Self::find_loosely`], which is built on first use.
    by_loose_key: OnceCell<HashMap<LineKey, Entry<'a>>>,
    /// The ids that new entries have taken.
    new_ids: HashSet<&'a str>,
    /// The entries that have been matched or added so far.
    pub entries: Vec<MatchedEntry<'a>>,
    /// The position of each of `entries`, by its key and whether it is obsolete.
    positions: HashMap<(LineKey, bool), usize>,
}

impl<'a> Matcher<'a> {
    /// Indexes `catalog` for matching the rows of `document`.
    pub fn new(catalog: &'a Catalog, document: &'a Document) -> Self {
        let mut by_id = HashMap::default();
        for entry in catalog
            .entries()
            .filter(|entry| !entry.line_id().is_empty())
        {
            by_id.entry(entry.line_id()).or_insert(entry);
        }
        Self {
            catalog,
            document,
            by_id,
            obsolete: catalog
                .obsolete()
                .map(|entry| (entry.key(), entry))
                .collect(),
            by_loose_key: OnceCell::new(),
            new_ids: HashSet::default(),
            entries: Vec::new(),
            positions: HashMap::default(),
        }
    }

    /// Returns the position in [`Self::entries`] of the game's entry for `row`, if it has one. The
    /// row's id is tried before its base text.
    pub fn find(&mut self, row: &'a DocumentRow) -> Option<usize> {
        let key = row.key();
        let by_text = (self.catalog.find(key)).or_else(|| self.obsolete.get(&key).copied());
        // A row that was copied and given an `only` still has the id of the line's ordinary entry,
        // and must not match that.
        let is_of_its_kind = |entry: &Entry<'_>| row.only.is_empty() || !entry.only().is_empty();
        let by_id = || {
            self.by_id
                .get(row.id.as_str())
                .copied()
                .filter(is_of_its_kind)
        };
        // A copied entry has the same id as its original until the next sync.
        let exact = by_text.filter(|entry| entry.line_id() == row.id);
        let entry = exact
            .or_else(by_id)
            .or(by_text)
            .or_else(|| self.find_loosely(row))?;
        // A line that has left the game may be in it again under another id.
        let entry = self.catalog.find(entry.key()).unwrap_or(entry);
        Some(self.position_of(entry, row))
    }

    /// Finds an entry by base text, ignoring the spaces around it and the kind of line break. It
    /// also tries a reworded line's earlier base texts, which are known while translations that
    /// were made for them await review.
    fn find_loosely(&self, row: &DocumentRow) -> Option<Entry<'a>> {
        let loose = |text: &str, context: &str, only: &str| {
            LineKey::new(&canonical(text), context).only(only)
        };
        let keys = |entry: Entry<'a>| {
            let languages = self.catalog.languages().targets();
            let earlier = languages.filter_map(move |language| entry.translation(language).review);
            let texts = earlier.filter(|was| !was.is_empty()).chain([entry.base()]);
            texts.map(move |text| (loose(text, entry.context(), entry.only()), entry))
        };
        let all = || {
            self.catalog
                .lines()
                .filter(|entry| !entry.is_engine())
                .flat_map(keys)
                .collect()
        };
        let found =
            self.by_loose_key
                .get_or_init(all)
                .get(&loose(&row.base, &row.context, &row.only));
        found.copied()
    }

    /// Returns the position of `entry` in [`Self::entries`], and adds it first if it is not there.
    fn position_of(&mut self, entry: Entry<'a>, row: &'a DocumentRow) -> usize {
        let position = self.positions.entry((entry.key(), entry.is_obsolete()));
        *position.or_insert_with(|| {
            self.entries.push(MatchedEntry {
                entry: Some(entry),
                key: entry.key(),
                line_id: entry.line_id(),
                wording: entry.wording(),
                is_obsolete: entry.is_obsolete(),
                values: EntryValues::default(),
                first_row: row,
            });
            self.entries.len() - 1
        })
    }

    /// Plans a new entry for `row`, and returns its position in [`Self::entries`]. Rows with the
    /// same words share one entry, unless their ids and translations differ. Then the later row's
    /// id becomes its context.
    pub fn add(&mut self, row: &'a DocumentRow, report: &mut Report) -> usize {
        let (engine, mut key, mut context) =
            (EngineText::with_id(&row.id), row.key(), &row.context);
        let is_id_taken =
            self.by_id.contains_key(row.id.as_str()) || self.new_ids.contains(row.id.as_str());
        if let Some(&known) = self.positions.get(&(key, row.is_obsolete)) {
            // Another engine may have two keys for the same words, translated two ways.
            let differs = |(first, this): (&TranslationCell, &TranslationCell)| {
                !first.is_blank() && !this.is_blank() && first.text != this.text
            };
            let mut cells = self.entries[known].first_row.cells.iter().zip(&row.cells);
            if row.id.is_empty() || is_id_taken || !cells.any(differs) {
                return known;
            }
            (context, key) = (&row.id, LineKey::new(&row.base, &row.id).only(&row.only));
            let written = self
                .catalog
                .find(key)
                .map(|entry| self.position_of(entry, row));
            if let Some(known) = written.or(self.positions.get(&(key, row.is_obsolete)).copied()) {
                return known;
            }
        }
        let has_id = engine.is_none() && ids::is_usable(&row.id) && !is_id_taken;
        let line_id = if has_id { row.id.as_str() } else { "" };
        self.new_ids
            .extend(has_id.then_some(line_id).filter(|id| !id.is_empty()));
        let genders = row.genders.as_deref().unwrap_or_default();
        let values = match engine {
            Some(text) => EntryValues::with_attributes([(Attribute::Engine, text.name())]),
            None => EntryValues::with_attributes([
                (Attribute::Base, row.base.as_str()),
                (Attribute::Context, context),
                (Attribute::Only, &row.only),
                (Attribute::LineId, line_id),
                (Attribute::SpeakerGender, genders),
                (Attribute::Note, &row.note),
            ]),
        };
        report.added += 1;
        self.positions
            .insert((key, row.is_obsolete), self.entries.len());
        self.entries.push(MatchedEntry {
            entry: None,
            key,
            line_id,
            wording: Wording {
                base: engine.map_or(row.base.as_str(), |text| text.english()),
                context: &row.context,
                genders,
            },
            is_obsolete: row.is_obsolete,
            values,
            first_row: row,
        });
        self.entries.len() - 1
    }

    /// Reports that `row` of the file called `name` matches no line, and counts the new
    /// translations that are lost with it.
    pub fn report_unmatched(&self, row: &DocumentRow, name: &str, report: &mut Report) {
        let is_work = |cell: &&TranslationCell| {
            let language = &self.document.targets[cell.target];
            let exported = row.exported(language);
            !cell.is_blank() && exported.is_none_or(|exported| !exported.has_text(&cell.text))
        };
        report.unmatched += 1;
        report.unmatched_translations += row.cells.iter().filter(is_work).count();
        let (what, hint) = match row.base.as_str() {
            "" => (
                format!("the id `{}`", row.id),
                "give the row its `line_id` or its base text back",
            ),
            base => (
                excerpt(base),
                "its base text and context must be the game's; --add keeps it as a new entry",
            ),
        };
        let problem = Diagnostic::warning("unmatched", format!("no line matches {what}"));
        report.problems.push(problem.at(row.place(name)).hint(hint));
    }
}
