//! Changes a game's text in place, in `locale.yaml` and in the PO files that languages live in.
//! Every byte that a change does not concern stays as it is.

pub(super) mod po;
mod relocate;
mod stored;
pub(super) mod yaml;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::locale::file::Field;
use crate::locale::{Catalog, Entry, EntryId, LanguageIndex, LineKey, Translation, Wording};

pub use relocate::{Relocation, relocate};
pub use stored::{Stored, WriteLock};
pub use yaml::{Declaration, quoted, whole_file, with_languages};

const REVISION_DIGITS: usize = 6;

/// A hash of all that a translation depends on: its entry's key and `speaker_gender`. It is written
/// beside the translation, so that git sees a conflict where one branch has changed the line.
fn revision_hash(key: LineKey, genders: &str) -> String {
    let hash = xxh3_64_with_seed(genders.as_bytes(), key.bits());
    format!("{:0REVISION_DIGITS$x}", hash >> (64 - 4 * REVISION_DIGITS))
}

/// What describes a line, as against its translations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Engine,
    Base,
    Context,
    Only,
    LineId,
    Where,
    SpeakerGender,
    Note,
}

impl Key {
    fn field(self) -> Field {
        match self {
            Self::Engine => Field::Engine,
            Self::Base => Field::Text(LanguageIndex::BASE),
            Self::Context => Field::Context,
            Self::Only => Field::Only,
            Self::LineId => Field::LineId,
            Self::Where => Field::Where,
            Self::SpeakerGender => Field::SpeakerGender,
            Self::Note => Field::Note,
        }
    }
}

/// New values for an entry, or all that a new entry has.
#[derive(Clone, Debug, Default)]
pub struct Values<'a> {
    /// An empty text removes its key.
    pub described: BTreeMap<Key, String>,
    /// One with no text is written as `TODO`.
    pub translations: BTreeMap<LanguageIndex, Translation<'a>>,
}

impl<'a> Values<'a> {
    pub fn describing<'text>(values: impl IntoIterator<Item = (Key, &'text str)>) -> Self {
        let values = values.into_iter().filter(|(_, text)| !text.is_empty());
        Self {
            described: values.map(|(key, text)| (key, text.to_owned())).collect(),
            ..Self::default()
        }
    }

    /// The value of `key` once these are applied to `entry`.
    fn get<'s>(&'s self, key: Key, entry: Option<&Entry<'s>>) -> &'s str {
        let old = || entry.map_or("", |entry| entry.record().get(key.field()));
        self.described.get(&key).map_or_else(old, String::as_str)
    }

    /// The key of `entry`, or of a new entry, once these are applied.
    pub fn key(&self, entry: Option<&Entry<'_>>) -> LineKey {
        let keys = [Key::Engine, Key::Base, Key::Context, Key::Only];
        let [engine, base, context, only] = keys.map(|key| self.get(key, entry));
        LineKey::of_entry(engine, base, context, only)
    }

    fn wording<'s>(&'s self, entry: Option<&Entry<'s>>) -> Wording<'s> {
        Wording {
            base: self.get(Key::Base, entry),
            context: self.get(Key::Context, entry),
            genders: self.get(Key::SpeakerGender, entry),
        }
    }
}

/// Where an entry goes. Entries for one place keep the order in which they were sent.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    /// At the start of the game's lines.
    First,
    After(EntryId),
    /// At the end of the game's lines.
    Last,
    /// At the end of the obsolete lines.
    Obsolete,
}

enum Arrival<'a> {
    New(Values<'a>),
    Moved(Entry<'a>),
}

/// How much of the PO files an edit rewrites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// The entries whose line or translation it changes.
    #[default]
    Changes,
    /// Whatever differs from `locale.yaml`.
    Everything,
}

/// What an edit gives. Nothing is on disk until it is [written](Stored::write).
pub struct Edited {
    pub catalog: Catalog,
    /// The templates and other files beside the PO files that differ from those on disk. Only an edit of
    /// [`Scope::Everything`] has any.
    pub templates: Vec<Source>,
    /// The files that have changed in more than a stale comment.
    pub files: Vec<String>,
    /// The languages in PO files in which it has written no translation that players are shown.
    pub shows_nothing_new: Vec<LanguageIndex>,
    pub warnings: Vec<Diagnostic>,
}

impl Edited {
    /// This edit together with the `earlier` one whose catalog it was made to.
    pub fn after(mut self, earlier: Option<Self>) -> Self {
        if let Some(earlier) = earlier {
            self.shows_nothing_new
                .retain(|language| earlier.shows_nothing_new.contains(language));
            if self.templates.is_empty() {
                self.templates = earlier.templates;
            }
        }
        self
    }
}

pub struct Editor<'a> {
    catalog: &'a Catalog,
    changes: BTreeMap<EntryId, (Entry<'a>, Values<'a>)>,
    arrivals: Vec<(Position, Arrival<'a>)>,
}

impl<'a> Editor<'a> {
    /// Every translation of `catalog` must be in its language's own file, as [`relocate`] leaves it.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            changes: BTreeMap::new(),
            arrivals: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.arrivals.is_empty()
    }

    pub fn has_changed(&self, entry: &Entry<'_>) -> bool {
        self.changes.contains_key(&entry.id())
    }

    fn values_of(&mut self, entry: &Entry<'a>) -> &mut Values<'a> {
        let slot = self.changes.entry(entry.id());
        &mut slot.or_insert_with(|| (*entry, Values::default())).1
    }

    /// An empty `text` removes the key. It does nothing if the entry has that value already.
    pub fn set(&mut self, entry: &Entry<'a>, key: Key, text: &str) {
        if entry.record().get(key.field()) != text {
            self.values_of(entry).described.insert(key, text.to_owned());
        }
    }

    /// It does nothing if the entry has that translation already.
    pub fn translate(&mut self, entry: &Entry<'a>, language: LanguageIndex, new: Translation<'a>) {
        if entry.translation(language) != new {
            self.values_of(entry).translations.insert(language, new);
        }
    }

    /// Gives `entry` a `TODO` for `language` if it has nothing for it. A PO file needs none.
    pub fn ask_for(&mut self, entry: &Entry<'a>, language: LanguageIndex) {
        if self.catalog.languages()[language].file.is_none() && !entry.has(language) {
            self.values_of(entry)
                .translations
                .entry(language)
                .or_default();
        }
    }

    pub fn add(&mut self, position: Position, values: Values<'a>) {
        self.arrivals.push((position, Arrival::New(values)));
    }

    /// Moves `entry` with its comments.
    pub fn send(&mut self, entry: &Entry<'a>, position: Position) {
        self.arrivals.push((position, Arrival::Moved(*entry)));
    }

    /// The edited text, or `None` if no file changes. `locale.yaml` is read back first, so that no
    /// edit can leave it broken.
    pub fn finish(self, scope: Scope) -> Result<Option<Edited>> {
        let has_po_files = self.catalog.po_files().next().is_some();
        if self.is_empty() && (scope == Scope::Changes || !has_po_files) {
            return Ok(None);
        }
        let (old, mut files) = (self.catalog.source(), Vec::new());
        let mut catalog = match yaml::edit(&self)? {
            Some(catalog) => {
                files.push(old.name.clone());
                catalog
            }
            None => self.catalog.with_source(Arc::clone(old))?,
        };
        let (mut rewritten, mut templates) = (Vec::new(), Vec::new());
        let (mut shows_nothing_new, mut warnings) = (Vec::new(), Vec::new());
        if has_po_files {
            let plan = po::Plan::new(&self, &catalog, scope);
            let po_files: Vec<_> = catalog.po_files().collect();
            let updates = (po_files.into_par_iter())
                .map(|(language, file)| Ok((language, plan.update(language, file)?)));
            let (updates, stale) = rayon::join(
                || updates.collect::<Result<Vec<_>>>(),
                || plan.stale_templates(),
            );
            for (language, update) in updates? {
                if update.as_ref().is_none_or(|update| !update.is_shown) {
                    shows_nothing_new.push(language);
                }
                if let Some(update) = update {
                    files.extend(update.is_significant.then(|| update.source.name.clone()));
                    warnings.extend(update.warnings);
                    rewritten.push(Arc::new(update.source));
                }
            }
            templates = stale?;
            files.extend(templates.iter().map(|template| template.name.clone()));
        }
        catalog.replace_po_files(&rewritten);
        Ok(
            (!files.is_empty() || !rewritten.is_empty()).then_some(Edited {
                catalog,
                templates,
                files,
                shows_nothing_new,
                warnings,
            }),
        )
    }
}
