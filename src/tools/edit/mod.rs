//! Changes a game's text in place: `locale.yaml`, and the PO files that some languages are stored
//! in. Every byte that a change does not concern stays as it is.
//!
//! A tool takes the [`WriteLock`], reads the text as [`StoredText`], and gives its changes to a
//! [`CatalogEditor`]. [`CatalogEditor::finish`] makes the new text in memory, and
//! [`StoredText::write`] puts it on disk.

pub(super) mod po;
mod relocate;
mod stored;
pub(super) mod yaml;

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::locale::file::EntryField;
use crate::locale::{Catalog, Entry, EntryId, LanguageIndex, LineKey, Translation, Wording};

pub use relocate::{Relocation, relocate};
pub use stored::{StoredText, WriteLock};
pub use yaml::{LanguageDeclaration, new_locale_file, quoted, with_languages};

/// The number of hexadecimal digits in a [`revision_hash`].
const REVISION_DIGITS: usize = 6;

/// Returns an entry's *revision*: a hash of its key and its `speaker_gender`, which is all that a
/// translation depends on. It is written beside the translation, so that git sees a conflict when
/// one branch changes the line and another translates it.
fn revision_hash(key: LineKey, genders: &str) -> String {
    let hash = xxh3_64_with_seed(genders.as_bytes(), key.bits());
    format!("{:0REVISION_DIGITS$x}", hash >> (64 - 4 * REVISION_DIGITS))
}

/// A key of an entry in `locale.yaml` that describes the line, as opposed to translating it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attribute {
    /// The name of one of the engine's own texts.
    Engine,
    /// The text in the base language.
    Base,
    /// The `@context` that tells two lines with the same text apart.
    Context,
    /// The one speaker or place that the entry is for.
    Only,
    /// The id that stays with the line when it is reworded, and names its voice files.
    LineId,
    /// The places that use the line, and who says it there.
    Where,
    /// The genders of those who say the line. It is written only once the line has been given to a
    /// speaker of another gender.
    SpeakerGender,
    /// The author's note to translators.
    Note,
}

impl Attribute {
    /// Returns the same key as the reader of `locale.yaml` names it.
    fn field(self) -> EntryField {
        match self {
            Self::Engine => EntryField::Engine,
            Self::Base => EntryField::Text(LanguageIndex::BASE),
            Self::Context => EntryField::Context,
            Self::Only => EntryField::Only,
            Self::LineId => EntryField::LineId,
            Self::Where => EntryField::Where,
            Self::SpeakerGender => EntryField::SpeakerGender,
            Self::Note => EntryField::Note,
        }
    }
}

/// The values to change in an entry, or all the values of a new entry.
#[derive(Clone, Debug, Default)]
pub struct EntryValues<'a> {
    /// The values that describe the line. An empty text removes its key.
    pub attributes: BTreeMap<Attribute, String>,
    /// A translation with no text is written as `TODO`.
    pub translations: BTreeMap<LanguageIndex, Translation<'a>>,
}

impl<'a> EntryValues<'a> {
    /// Makes values with no translations. Empty texts are left out.
    pub fn with_attributes<'text>(
        values: impl IntoIterator<Item = (Attribute, &'text str)>,
    ) -> Self {
        let values = values.into_iter().filter(|(_, text)| !text.is_empty());
        Self {
            attributes: values.map(|(key, text)| (key, text.to_owned())).collect(),
            ..Self::default()
        }
    }

    /// Returns the value that `key` has once these values are applied to `entry`, or to a new
    /// entry.
    fn get<'s>(&'s self, key: Attribute, entry: Option<&Entry<'s>>) -> &'s str {
        let old = || entry.map_or("", |entry| entry.record().get(key.field()));
        self.attributes.get(&key).map_or_else(old, String::as_str)
    }

    /// Returns the line key that `entry`, or a new entry, has once these values are applied.
    pub fn key(&self, entry: Option<&Entry<'_>>) -> LineKey {
        let keys = [
            Attribute::Engine,
            Attribute::Base,
            Attribute::Context,
            Attribute::Only,
        ];
        let [engine, base, context, only] = keys.map(|key| self.get(key, entry));
        LineKey::of_entry(engine, base, context, only)
    }

    /// Returns the wording that `entry`, or a new entry, has once these values are applied.
    fn wording<'s>(&'s self, entry: Option<&Entry<'s>>) -> Wording<'s> {
        Wording {
            base: self.get(Attribute::Base, entry),
            context: self.get(Attribute::Context, entry),
            genders: self.get(Attribute::SpeakerGender, entry),
        }
    }
}

/// Where a new or moved entry goes. Entries for the same position keep the order in which the
/// [`CatalogEditor`] got them.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    /// At the start of the game's lines.
    First,
    /// Right after this entry, in the same list.
    After(EntryId),
    /// At the end of the game's lines.
    Last,
    /// At the end of the obsolete lines.
    Obsolete,
}

/// An entry to be inserted at a [`Position`].
enum Insertion<'a> {
    New(EntryValues<'a>),
    /// An entry that is in the file already, and leaves its old position.
    Moved(Entry<'a>),
}

/// How much of the PO files an edit rewrites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PoScope {
    /// Only the entries whose line or translation the edit changes.
    #[default]
    Changes,
    /// Whatever is out of date with `locale.yaml`, and the templates too.
    Everything,
}

/// The result of an edit, in memory. Nothing is on disk until it is [written](StoredText::write).
pub struct EditedText {
    /// The game's text after the edit.
    pub catalog: Catalog,
    /// Each `template.pot` and `.gitattributes` beside the PO files that needs writing. Only an
    /// edit of [`PoScope::Everything`] has any.
    pub templates: Vec<Source>,
    /// The names of the files that have changed, except a PO file that only lost a stale `draft`
    /// comment.
    pub files: Vec<String>,
    /// The languages in whose PO files the edit wrote no translation that players are shown.
    /// `locale.history`, which records each version of a translation, need not search those.
    pub shows_nothing_new: Vec<LanguageIndex>,
    pub warnings: Vec<Diagnostic>,
}

impl EditedText {
    /// Combines this edit with the `earlier` one whose result it started from, so that both can be
    /// written at once.
    pub fn combined_with(mut self, earlier: Option<Self>) -> Self {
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

/// Collects changes to the entries of a catalog, and then applies them to its files in memory.
pub struct CatalogEditor<'a> {
    catalog: &'a Catalog,
    /// The new values of existing entries.
    changes: BTreeMap<EntryId, (Entry<'a>, EntryValues<'a>)>,
    /// The entries to add or to move.
    insertions: Vec<(Position, Insertion<'a>)>,
}

impl<'a> CatalogEditor<'a> {
    /// Starts an edit of `catalog`. Every translation must already be in its language's own file,
    /// as [`relocate()`] leaves it.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            changes: BTreeMap::new(),
            insertions: Vec::new(),
        }
    }

    /// Returns whether no change has been asked for.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.insertions.is_empty()
    }

    /// Returns whether `entry` has been given any new value. Moving it does not count.
    pub fn has_changed(&self, entry: &Entry<'_>) -> bool {
        self.changes.contains_key(&entry.id())
    }

    /// Returns the new values of `entry`, which counts as changed from then on.
    fn values_of(&mut self, entry: &Entry<'a>) -> &mut EntryValues<'a> {
        let slot = self.changes.entry(entry.id());
        &mut slot.or_insert_with(|| (*entry, EntryValues::default())).1
    }

    /// Sets `key` of `entry` to `text`, or removes the key if `text` is empty. Does nothing if the
    /// catalog has that value already.
    pub fn set(&mut self, entry: &Entry<'a>, key: Attribute, text: &str) {
        if entry.record().get(key.field()) != text {
            self.values_of(entry)
                .attributes
                .insert(key, text.to_owned());
        }
    }

    /// Sets the translation of `entry` into `language`, with its draft and review marks. Does
    /// nothing if the catalog has that translation already.
    pub fn translate(&mut self, entry: &Entry<'a>, language: LanguageIndex, new: Translation<'a>) {
        if entry.translation(language) != new {
            self.values_of(entry).translations.insert(language, new);
        }
    }

    /// Gives `entry` a `TODO` for `language` if it has nothing for it. A language in a PO file
    /// needs none.
    pub fn add_todo(&mut self, entry: &Entry<'a>, language: LanguageIndex) {
        if self.catalog.languages()[language].file.is_none() && !entry.has(language) {
            self.values_of(entry)
                .translations
                .entry(language)
                .or_default();
        }
    }

    /// Adds a new entry with `values`.
    pub fn add(&mut self, position: Position, values: EntryValues<'a>) {
        self.insertions.push((position, Insertion::New(values)));
    }

    /// Moves `entry` to `position`, with its comments.
    pub fn move_to(&mut self, entry: &Entry<'a>, position: Position) {
        self.insertions.push((position, Insertion::Moved(*entry)));
    }

    /// Applies the changes in memory. Returns the edited text, or `None` if no file changes. The
    /// new `locale.yaml` is parsed again first, so that no edit can leave it broken.
    pub fn finish(self, scope: PoScope) -> Result<Option<EditedText>> {
        let has_po_files = self.catalog.po_files().next().is_some();
        if self.is_empty() && (scope == PoScope::Changes || !has_po_files) {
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
                if update.as_ref().is_none_or(|update| !update.has_shown_text) {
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
            (!files.is_empty() || !rewritten.is_empty()).then_some(EditedText {
                catalog,
                templates,
                files,
                shows_nothing_new,
                warnings,
            }),
        )
    }
}
