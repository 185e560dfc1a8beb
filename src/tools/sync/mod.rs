//! Brings `locale.yaml` up to date with the scripts, and never loses a translation doing so.

pub(super) mod describe;
pub(super) mod ids;
mod matching;
mod special;

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use self::ids::Ids;
use super::edit::{Changes, Editor, Position, Stored, Value, marks_of};
use super::voice;
use crate::assets::Assets;
use crate::diagnostic::{Result, Source};
use crate::game::Game;
use crate::locale::file::{Entry, EntryId, Field, LocaleFile, Section};
use crate::locale::{Catalog, Digest, EngineText, LanguageIndex, LineKey, normalized};
use crate::project::Project;
use crate::project::inventory::{Inventory, Unit};
use crate::script;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Edited lines keep their translations with no review, as do lines whose mark is for a typo.
    pub accepts: bool,
    /// Writes nothing.
    pub is_dry_run: bool,
}

/// What a sync did, by base text.
#[derive(Debug, Default)]
pub struct Report {
    pub added: Vec<String>,
    /// The text before and after.
    pub edited: Vec<(String, String)>,
    pub restored: Vec<String>,
    pub removed: Vec<String>,
    /// Other entries that got an id, a place, a note or a `TODO`.
    pub annotated: usize,
    /// Translations that were put under review.
    pub marked: usize,
    /// The typo and its correction, for each line whose earlier review was accepted.
    pub accepted: Vec<(String, String)>,
    pub has_changes: bool,
}

/// Syncs the game `assets`, which is in `folder`.
pub fn run(assets: &Assets, folder: &Path, options: Options) -> Result<Report> {
    let (game, stored) = rayon::join(
        || script::compile_leniently(assets),
        || Stored::open(assets, folder),
    );
    let ((game, _), stored) = (game?, stored?);
    let (report, synced) = plan(&game, &stored.source, &stored.catalog, options)?;
    if !options.is_dry_run {
        let project = Project::new(assets.clone(), Arc::new(game), Arc::clone(&stored.catalog));
        voice::stamp_recordings(folder, &project)?;
        if let Some((source, catalog)) = synced {
            stored.replace(&source.text)?;
            if options.accepts {
                voice::accept_corrections(
                    folder,
                    &Project {
                        catalog: Arc::new(catalog),
                        ..project
                    },
                    report.edited.iter().chain(&report.accepted),
                )?;
            }
        }
    }
    Ok(report)
}

/// What a sync would do, and the file that it would write if that is another.
pub fn plan(
    game: &Game,
    source: &Source,
    catalog: &Catalog,
    options: Options,
) -> Result<(Report, Option<(Source, Catalog)>)> {
    let file = catalog.file();
    let inventory = Inventory::of(game, file);
    let mut sync = Sync {
        game,
        file,
        options,
        editor: Editor::new(source, catalog),
        ids: Ids::of(file),
        report: Report::default(),
        renamed: HashMap::default(),
    };
    sync.shared_lines(&inventory);
    sync.special_entries(&inventory);
    sync.engine_texts();
    let Sync {
        editor, mut report, ..
    } = sync;
    report.has_changes = !editor.is_empty();
    let synced = report.has_changes.then(|| editor.finish()).transpose()?;
    Ok((report, synced))
}

struct Sync<'a> {
    game: &'a Game,
    file: &'a LocaleFile,
    options: Options,
    editor: Editor<'a>,
    ids: Ids<'a>,
    report: Report,
    /// The new key of each line that was edited.
    renamed: HashMap<LineKey, LineKey>,
}

fn is_shared(entry: &Entry<'_>) -> bool {
    !entry.is_engine() && entry.get(Field::Only).is_empty()
}

impl<'a> Sync<'a> {
    fn shared_lines(&mut self, inventory: &Inventory<'a>) {
        let (file, units) = (self.file, &inventory.units[..inventory.shared]);
        let obsolete: HashMap<LineKey, Entry<'a>> = file
            .entries(Section::Obsolete)
            .filter(is_shared)
            .map(|entry| (entry.key(), entry))
            .collect();
        let edits = matching::pair_up(self.game, inventory, file, |unit| {
            unit.entry.is_none() && !obsolete.contains_key(&unit.key)
        });

        let mut position = Position::Start(Section::Lines);
        for unit in units {
            match (unit.entry, obsolete.get(&unit.key), edits.get(&unit.key)) {
                (Some(entry), ..) => {
                    self.annotate(&entry, unit);
                    self.report.annotated += usize::from(self.editor.has_changed(&entry));
                    self.accept_typos(&entry);
                    position = Position::After(entry.id);
                }
                (_, Some(entry), _) => {
                    self.editor.send(entry, position);
                    self.annotate(entry, unit);
                    self.report.restored.push(unit.text.to_owned());
                }
                (_, _, Some(entry)) => {
                    self.renamed.insert(entry.key(), unit.key);
                    self.reword(entry, unit);
                    self.annotate(entry, unit);
                    self.report
                        .edited
                        .push((entry.base().to_owned(), unit.text.to_owned()));
                    position = Position::After(entry.id);
                }
                _ => self.add(unit, position),
            }
        }
        let kept: HashSet<EntryId> = edits.values().map(|entry| entry.id).collect();
        for entry in file.entries(Section::Lines).filter(is_shared) {
            if inventory.find(entry.key()).is_none() && !kept.contains(&entry.id) {
                self.retire(&entry);
            }
        }
    }

    fn retire(&mut self, entry: &Entry<'_>) {
        self.editor.send(entry, Position::End(Section::Obsolete));
        self.report.removed.push(entry.base().to_owned());
    }

    fn context_of(&self, unit: &Unit<'_>) -> &'a str {
        unit.uses
            .first()
            .map_or("", |&line| &self.game.lines[line].context)
    }

    /// The languages that are meant to have every line.
    fn full_languages(&self) -> impl Iterator<Item = LanguageIndex> + use<'a> {
        let languages = &self.file.languages;
        languages
            .targets()
            .filter(|&language| !languages[language].partial)
    }

    fn add(&mut self, unit: &Unit<'_>, position: Position) {
        let mut fields = Changes::from([
            (Field::Text(LanguageIndex::BASE), Value::text(unit.text)),
            (Field::Context, Value::text(self.context_of(unit))),
            (Field::LineId, Value::text(&self.ids.fresh(unit.key))),
            (
                Field::Where,
                Value::text(&describe::places(self.game, &unit.uses)),
            ),
            (
                Field::Note,
                Value::text(&describe::notes(self.game, &unit.uses)),
            ),
        ]);
        fields.extend(
            self.full_languages()
                .map(|language| (Field::Text(language), Some(Value::Todo))),
        );
        self.editor.add(position, fields);
        self.report.added.push(unit.text.to_owned());
    }

    /// A note that the script does not have is someone's own, and stays.
    fn annotate(&mut self, entry: &Entry<'a>, unit: &Unit<'_>) {
        if !self.ids.is_own(entry) {
            self.editor.set(
                entry,
                Field::LineId,
                Value::text(&self.ids.fresh(unit.key.only(entry.get(Field::Only)))),
            );
        }
        self.editor.set(
            entry,
            Field::Where,
            Value::text(&describe::places(self.game, &unit.uses)),
        );
        if is_shared(entry) {
            if let note @ Some(_) = Value::text(&describe::notes(self.game, &unit.uses)) {
                self.editor.set(entry, Field::Note, note);
            }
            for language in self
                .full_languages()
                .filter(|&language| !entry.has(Field::Text(language)))
            {
                self.editor
                    .set(entry, Field::Text(language), Some(Value::Todo));
            }
        }
    }

    /// Gives `entry` the text of `unit`, and puts its translations under review.
    fn reword(&mut self, entry: &Entry<'_>, unit: &Unit<'_>) {
        let (languages, text) = (&self.file.languages, normalized(unit.text));
        let mut marks = marks_of(entry, languages);
        for language in languages
            .targets()
            .filter(|&language| !entry.text(language).is_empty())
        {
            if !self.options.accepts && !marks.contains_key(&language) {
                marks.insert(
                    language,
                    (Digest::of(entry.text(language)), entry.base().to_owned()),
                );
                self.report.marked += 1;
            }
        }
        // In another context, the old words coming back would not be the old meaning coming back.
        if entry.get(Field::Context) != self.context_of(unit) {
            marks.values_mut().for_each(|(_, was)| was.clear());
        }
        marks.retain(|_, (_, was)| {
            normalized(was) != text && !(self.options.accepts && matching::is_typo(was, &text))
        });
        self.editor.set(entry, Field::Review, Value::review(marks));
        self.editor.set(
            entry,
            Field::Text(LanguageIndex::BASE),
            Value::text(unit.text),
        );
        self.editor
            .set(entry, Field::Context, Value::text(self.context_of(unit)));
    }

    /// An older mark may be for a change of meaning, which `--accept` must not wave through.
    fn accept_typos(&mut self, entry: &Entry<'_>) {
        if self.options.accepts && entry.has(Field::Review) {
            let mut marks = marks_of(entry, &self.file.languages);
            let accepted = marks
                .extract_if(.., |_, (_, was)| matching::is_typo(was, entry.base()))
                .last();
            if let Some((_, (_, was))) = accepted {
                self.report.accepted.push((was, entry.base().to_owned()));
                self.editor.set(entry, Field::Review, Value::review(marks));
            }
        }
    }

    /// Adds the engine's own texts for the languages that it has no words in.
    fn engine_texts(&mut self) {
        let languages = &self.file.languages;
        for &text in EngineText::ALL {
            let lacking = languages
                .indices()
                .filter(|&language| text.shipped(&languages[language].id).is_none());
            let mut fields: Changes = lacking
                .map(|language| (Field::Text(language), Some(Value::Todo)))
                .collect();
            match self.file.find(LineKey::engine(text.name())) {
                Some(entry) => {
                    fields.retain(|&field, _| !entry.has(field));
                    self.report.annotated += usize::from(!fields.is_empty());
                    fields
                        .into_iter()
                        .for_each(|(field, value)| self.editor.set(&entry, field, value));
                }
                None if fields.is_empty() => {}
                None => {
                    fields.insert(Field::Engine, Value::text(text.name()));
                    fields.insert(
                        Field::Note,
                        Value::text(&format!("In English: “{}” {}", text.english(), text.note())),
                    );
                    self.editor.add(Position::End(Section::Lines), fields);
                    self.report.added.push(text.english().to_owned());
                }
            }
        }
    }
}
