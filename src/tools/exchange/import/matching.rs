//! Finds the entry that each row of a file is for, or makes one.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::Report;
use crate::diagnostic::Diagnostic;
use crate::locale::{Catalog, EngineText, Entry, LineKey, Wording};
use crate::tools::edit::{Key, Values};
use crate::tools::exchange::document::{Cell, Document, Row};
use crate::tools::exchange::excerpt;
use crate::tools::history::canonical;
use crate::tools::ids;

/// An entry that rows of the file are for. It may not exist yet.
pub(super) struct Target<'a> {
    pub entry: Option<Entry<'a>>,
    pub key: LineKey,
    pub line_id: &'a str,
    pub wording: Wording<'a>,
    pub is_obsolete: bool,
    /// What is to change in it.
    pub values: Values<'a>,
    /// The row that it was found by.
    first_row: &'a Row,
}

pub(super) struct Matcher<'a> {
    catalog: &'a Catalog,
    document: &'a Document,
    by_id: HashMap<&'a str, Entry<'a>>,
    obsolete: HashMap<LineKey, Entry<'a>>,
    /// By the base text, give or take spaces around it, or by one that it has had.
    loosely: OnceCell<HashMap<LineKey, Entry<'a>>>,
    /// The ids that new entries have taken.
    new_ids: HashSet<&'a str>,
    pub targets: Vec<Target<'a>>,
    /// By key, and whether it is obsolete.
    positions: HashMap<(LineKey, bool), usize>,
}

impl<'a> Matcher<'a> {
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
            loosely: OnceCell::new(),
            new_ids: HashSet::default(),
            targets: Vec::new(),
            positions: HashMap::default(),
        }
    }

    /// The position among the targets of the entry that the game has for `row`.
    pub fn find(&mut self, row: &'a Row) -> Option<usize> {
        let key = row.key();
        let by_text = (self.catalog.find(key)).or_else(|| self.obsolete.get(&key).copied());
        // A row that was copied and given an `only` still has the shared line's id.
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
        Some(self.target_of(entry, row))
    }

    fn find_loosely(&self, row: &Row) -> Option<Entry<'a>> {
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
        let found = self
            .loosely
            .get_or_init(all)
            .get(&loose(&row.base, &row.context, &row.only));
        found.copied()
    }

    fn target_of(&mut self, entry: Entry<'a>, row: &'a Row) -> usize {
        let position = self.positions.entry((entry.key(), entry.is_obsolete()));
        *position.or_insert_with(|| {
            self.targets.push(Target {
                entry: Some(entry),
                key: entry.key(),
                line_id: entry.line_id(),
                wording: entry.wording(),
                is_obsolete: entry.is_obsolete(),
                values: Values::default(),
                first_row: row,
            });
            self.targets.len() - 1
        })
    }

    /// The position of a new entry for `row`.
    pub fn add(&mut self, row: &'a Row, report: &mut Report) -> usize {
        let (engine, mut key, mut context) =
            (EngineText::with_id(&row.id), row.key(), &row.context);
        let is_id_taken =
            self.by_id.contains_key(row.id.as_str()) || self.new_ids.contains(row.id.as_str());
        if let Some(&known) = self.positions.get(&(key, row.is_obsolete)) {
            // Another engine may have two keys for the same words, translated two ways.
            let differs = |(first, this): (&Cell, &Cell)| {
                !first.is_blank() && !this.is_blank() && first.text != this.text
            };
            let mut cells = self.targets[known].first_row.cells.iter().zip(&row.cells);
            if row.id.is_empty() || is_id_taken || !cells.any(differs) {
                return known;
            }
            (context, key) = (&row.id, LineKey::new(&row.base, &row.id).only(&row.only));
            let written = self
                .catalog
                .find(key)
                .map(|entry| self.target_of(entry, row));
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
            Some(text) => Values::describing([(Key::Engine, text.name())]),
            None => Values::describing([
                (Key::Base, row.base.as_str()),
                (Key::Context, context),
                (Key::Only, &row.only),
                (Key::LineId, line_id),
                (Key::SpeakerGender, genders),
                (Key::Note, &row.note),
            ]),
        };
        report.added += 1;
        self.positions
            .insert((key, row.is_obsolete), self.targets.len());
        self.targets.push(Target {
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
        self.targets.len() - 1
    }

    /// Reports that `row` of the file `name` is for no line.
    pub fn unmatched(&self, row: &Row, name: &str, report: &mut Report) {
        let is_work = |cell: &&Cell| {
            let language = &self.document.targets[cell.target];
            let exported = row
                .stamp
                .as_ref()
                .and_then(|stamp| stamp.exported(language));
            !cell.is_blank() && exported.is_none_or(|exported| !exported.is(&cell.text))
        };
        report.unmatched += 1;
        report.stranded += row.cells.iter().filter(is_work).count();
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
