//! Carries out what the merge decides for each cell of each row.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::finder::Finder;
use super::ledger::{Ledger, receipt};
use super::{Change, ChangeKind, Options, Report};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::game::{Game, Scope};
use crate::locale::file::{Entry, Field, LocaleFile, Section};
use crate::locale::{Catalog, Digest, EngineText, LanguageIndex, LineKey};
use crate::project::fault_in;
use crate::tools::edit::{Changes, Editor, Marks, Position, Value, marks_of};
use crate::tools::exchange::merge::{Arrival, Current, Outcome, merge};
use crate::tools::exchange::stamp::canonical;
use crate::tools::exchange::{Cell, Document, Row, excerpt};
use crate::tools::sync::ids::is_usable_id;

/// What an import does to one entry, which may not exist yet.
struct Draft<'a> {
    entry: Option<Entry<'a>>,
    section: Section,
    key: LineKey,
    base: &'a str,
    fields: Changes,
    /// `None` while they are as the entry has them.
    marks: Option<Marks>,
    /// Each translation that a row has changed or confirmed, with that row.
    sources: Vec<(LanguageIndex, usize, &'a str)>,
}

struct Importer<'a, 'r> {
    file: &'a LocaleFile,
    game: Option<(&'a Game, Vec<i32>)>,
    name: String,
    /// The game's index for each of the document's targets.
    languages: Vec<LanguageIndex>,
    options: &'r Options,
    ledger: &'r mut Ledger,
    report: &'r mut Report,
    drafts: Vec<Draft<'a>>,
    by_key: HashMap<(LineKey, Section), usize>,
}

pub(super) fn merge_all<'a>(
    source: &'a Source,
    catalog: &'a Catalog,
    game: Option<&'a Game>,
    (document, path): (&'a Document, &Path),
    options: &Options,
    ledger: &mut Ledger,
    report: &mut Report,
) -> Editor<'a> {
    let file = catalog.file();
    let finder = Finder::new(file);
    let in_game: HashSet<LineKey> = game
        .iter()
        .flat_map(|game| game.lines.values())
        .map(|line| line.key)
        .collect();
    let mut importer = Importer {
        file,
        game: game.map(|game| (game, game.initial_vars())),
        name: path.display().to_string(),
        languages: document
            .targets
            .iter()
            .filter_map(|id| file.languages.exact(id))
            .collect(),
        options,
        ledger,
        report,
        drafts: Vec::new(),
        by_key: HashMap::default(),
    };
    let mut ids: HashSet<&str> = finder.by_id.keys().copied().collect();
    for row in &document.rows {
        let (engine, key) = (EngineText::with_id(&row.id), row.key());
        let is_line = engine.is_some() || in_game.contains(&row.key_for(""));
        let has_text = row.cells.iter().any(|cell| !cell.text.trim().is_empty());
        let draft = match finder.find(row, key) {
            // An obsolete row says nothing about a line that is in the game again.
            Some(entry) if row.is_obsolete && entry.section == Section::Lines => continue,
            Some(entry) => importer.draft_of(entry),
            None if is_line && !has_text => continue,
            None if is_line || (options.adds && !row.base.trim().is_empty()) => {
                importer.new_draft(row, key, engine, &mut ids)
            }
            None => {
                importer.unmatched(row);
                continue;
            }
        };
        importer.merge_row(row, draft);
    }

    let mut editor = Editor::new(source, catalog);
    for Draft {
        entry,
        section,
        mut fields,
        marks,
        ..
    } in importer.drafts
    {
        fields.extend(marks.map(|marks| (Field::Review, Value::review(marks))));
        match entry {
            Some(entry) => fields
                .into_iter()
                .for_each(|(field, value)| editor.set(&entry, field, value)),
            None => editor.add(Position::End(section), fields),
        }
    }
    editor
}

impl<'a> Importer<'a, '_> {
    fn place(&self, row: &Row) -> Place {
        Place::line(&self.name, row.line)
    }

    fn draft_of(&mut self, entry: Entry<'a>) -> usize {
        *self
            .by_key
            .entry((entry.key(), entry.section))
            .or_insert_with(|| {
                let (section, key, base) = (entry.section, entry.key(), entry.base());
                self.drafts.push(Draft {
                    entry: Some(entry),
                    section,
                    key,
                    base,
                    fields: Changes::new(),
                    marks: None,
                    sources: Vec::new(),
                });
                self.drafts.len() - 1
            })
    }

    fn new_draft(
        &mut self,
        row: &'a Row,
        mut key: LineKey,
        engine: Option<EngineText>,
        ids: &mut HashSet<&'a str>,
    ) -> usize {
        let (section, mut context) = (
            if row.is_obsolete {
                Section::Obsolete
            } else {
                Section::Lines
            },
            &row.context,
        );
        if let Some(&known) = self.by_key.get(&(key, section)) {
            // Another engine may have two keys for the same words, translated two ways.
            let differs = |&(language, _, text): &(LanguageIndex, usize, &str)| {
                row.cells.iter().any(|cell| {
                    self.languages[cell.target] == language
                        && !cell.text.is_empty()
                        && cell.text != text
                })
            };
            if row.id.is_empty()
                || ids.contains(row.id.as_str())
                || !self.drafts[known].sources.iter().any(differs)
            {
                return known;
            }
            (context, key) = (&row.id, LineKey::new(&row.base, &row.id).only(&row.only));
            let written = self.file.find(key).map(|entry| self.draft_of(entry));
            if let Some(known) = written.or(self.by_key.get(&(key, section)).copied()) {
                return known;
            }
        }
        let is_usable = is_usable_id(&row.id) && ids.insert(&row.id);
        let fields = match engine {
            Some(text) => Changes::from([(Field::Engine, Value::text(text.name()))]),
            None => Changes::from([
                (Field::Text(LanguageIndex::BASE), Value::text(&row.base)),
                (Field::Context, Value::text(context)),
                (Field::Only, Value::text(&row.only)),
                (Field::LineId, Value::text(&row.id).filter(|_| is_usable)),
                (Field::Note, Value::text(&row.note)),
            ]),
        };
        let base = engine.map_or(row.base.as_str(), |text| text.english());
        self.report.added += 1;
        self.by_key.insert((key, section), self.drafts.len());
        self.drafts.push(Draft {
            entry: None,
            section,
            key,
            base,
            fields,
            marks: None,
            sources: Vec::new(),
        });
        self.drafts.len() - 1
    }

    fn unmatched(&mut self, row: &Row) {
        let is_work = |cell: &&Cell| {
            let exported = row.stamp.as_ref().and_then(|stamp| {
                stamp.exported(&self.file.languages[self.languages[cell.target]].id)
            });
            !cell.text.trim().is_empty() && exported.is_none_or(|exported| !exported.is(&cell.text))
        };
        let work = row.cells.iter().filter(is_work).count();
        if row.is_obsolete {
            return;
        }
        (self.report.unmatched, self.report.stranded) =
            (self.report.unmatched + 1, self.report.stranded + work);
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
        self.report.problems.push(
            Diagnostic::warning("unmatched", format!("no line matches {what}"))
                .at(self.place(row))
                .hint(hint),
        );
    }

    fn merge_row(&mut self, row: &'a Row, draft: usize) {
        let base = self.drafts[draft].base;
        let is_same =
            row.base.is_empty() || row.base == base || canonical(&row.base) == canonical(base);
        let older_base = match &row.stamp {
            Some(stamp) if stamp.has_base(base) => None,
            Some(stamp) if !stamp.has_base(&row.base) => Some(""),
            _ => Some(row.base.as_str()).filter(|_| !is_same),
        };
        if older_base.is_none() && !is_same {
            let problem = Diagnostic::warning(
                "ignored",
                format!(
                    "the base text was changed here, and stays {}",
                    excerpt(base)
                ),
            );
            self.report.problems.push(
                problem
                    .at(self.place(row))
                    .hint("the base text is changed in the scripts"),
            );
        }
        for cell in row.cells.iter().filter(|cell| !cell.text.trim().is_empty()) {
            self.merge_cell(row, cell, draft, older_base);
        }
    }

    fn merge_cell(&mut self, row: &'a Row, cell: &'a Cell, draft: usize, older_base: Option<&str>) {
        let (language, place) = (self.languages[cell.target], self.place(row));
        let (id, draft) = (&self.file.languages[language].id, &mut self.drafts[draft]);
        let current = draft
            .entry
            .map(|entry| Current {
                text: entry.text(language),
                is_under_review: entry.review(language).is_some(),
            })
            .unwrap_or_default();
        let exported = row.stamp.as_ref().and_then(|stamp| stamp.exported(id));
        let receipts = exported
            .filter(|_| cell.text != current.text || current.is_under_review)
            .map(|exported| {
                [current.text, &cell.text].map(|text| receipt(draft.key, id, exported.hash, text))
            });
        let mut arrival = Arrival {
            cell,
            exported,
            older_base,
            follows_up: receipts.is_some_and(|[old, _]| self.ledger.has(old)),
        };
        let mut outcome = merge(&arrival, current);
        if outcome == Outcome::Conflict && self.options.overwrites {
            arrival.follows_up = true;
            outcome = merge(&arrival, current);
        }
        let conflict = |message: String, hint: &str| {
            Diagnostic::error("conflict", message)
                .at(place.clone())
                .hint(hint)
                .about(id)
        };
        let (kind, review) = match outcome {
            Outcome::Nothing if current.is_under_review => return self.report.waiting += 1,
            Outcome::Nothing => return self.report.unchanged += 1,
            Outcome::Stale => return self.report.stale += 1,
            Outcome::Conflict => {
                let message = format!(
                    "two {id} translations of {}: the game has “{}”, and this file has “{}”",
                    excerpt(draft.base),
                    current.text,
                    cell.text
                );
                return self.report.problems.push(conflict(
                    message,
                    "the game's is kept; --overwrite takes this file's",
                ));
            }
            Outcome::Take(review) => (
                if current.text.is_empty() {
                    ChangeKind::New
                } else {
                    ChangeKind::Changed
                },
                review,
            ),
            Outcome::Accept => (ChangeKind::Accepted, None),
            Outcome::Flag(was) => (ChangeKind::Flagged, Some(was)),
        };
        match draft.sources.iter().find(|&&(known, ..)| known == language) {
            Some(&(_, _, text)) if text == cell.text => return self.report.unchanged += 1,
            Some((_, line, text)) => {
                let message = format!(
                    "two {id} translations of {}: line {line} has “{text}”, and this one has “{}”",
                    excerpt(draft.base),
                    cell.text
                );
                return self.report.problems.push(conflict(
                    message,
                    "the first is taken; remove one of the two rows",
                ));
            }
            None => draft.sources.push((language, row.line, &cell.text)),
        }
        let text = if matches!(kind, ChangeKind::New | ChangeKind::Changed) {
            cell.text.as_str()
        } else {
            current.text
        };
        draft
            .fields
            .insert(Field::Text(language), Value::text(text));
        if review.is_some()
            || draft
                .entry
                .is_some_and(|entry| entry.has(Field::Mark(language)))
        {
            let marks = draft.marks.get_or_insert_with(|| {
                draft
                    .entry
                    .map(|entry| marks_of(&entry, &self.file.languages))
                    .unwrap_or_default()
            });
            // A mark against the present base text would end at once.
            let mark = review.as_ref().map(|was| {
                (
                    Digest::of(text),
                    if canonical(was) == canonical(draft.base) {
                        String::new()
                    } else {
                        was.clone()
                    },
                )
            });
            marks.remove(&language);
            marks.extend(mark.map(|mark| (language, mark)));
        }
        receipts
            .into_iter()
            .for_each(|[old, new]| self.ledger.replace(old, new));
        let (base, before, after) = (
            draft.base.to_owned(),
            current.text.to_owned(),
            text.to_owned(),
        );
        let is_obsolete = draft.section == Section::Obsolete;
        self.report.changes.push(Change {
            language: cell.target,
            kind,
            is_under_review: review.is_some(),
            is_obsolete,
            base,
            before,
            after,
        });
        if !is_obsolete {
            let remark = self.remark(text, EngineText::with_id(&row.id));
            self.report
                .problems
                .0
                .extend(remark.map(|remark| remark.at(place).about(id)));
        }
    }

    /// What the translator should know about a text that was taken.
    fn remark(&self, text: &str, engine: Option<EngineText>) -> Option<Diagnostic> {
        if text == "TODO" {
            return Some(
                Diagnostic::warning("literal-todo", "players will read the word TODO here")
                    .hint("for a line that is not translated yet, leave the cell empty"),
            );
        }
        let scope = self
            .game
            .as_ref()
            .map(|(game, vars)| Scope::at_start(game, vars));
        fault_in(text, engine, scope).map(|fault| {
            Diagnostic::warning(
                fault.code,
                format!(
                    "this is imported, but players will not see it: {}",
                    fault.message
                ),
            )
            .hint(fault.hint)
        })
    }
}
