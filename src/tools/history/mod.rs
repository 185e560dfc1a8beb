//! The folder `locale.history`: what the tools remember about a game's translations between runs.
//!
//! - `fr-FR.txt` and so on: hashes of the [`Versions`] that each translation has had.
//! - `edits.txt`: hashes of each reworded line's text and of the text before it.
//! - `cast.txt`: the gender that each speaker had at the last sync.
//! - `aside.yaml`: the translations that were kept [`Aside`], in full, since they have no place in
//!   the game.
//!
//! Each line of these files stands alone, so git can merge two copies by taking the lines of both.

mod edits;
mod versions;

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use self::edits::Edits;
use self::versions::LineName;
use super::edit::{EditedText, quoted};
use crate::assets::{Assets, CONFLICT_OPENING, decode, write_atomically};
use crate::diagnostic::Result;
use crate::locale::{Catalog, Entry, LanguageId, LanguageIndex, Translation};
use crate::project::cast::{Cast, Genders};

pub use versions::{Version, Versions, canonical, digest};

/// The name of the history's folder, inside the game's.
pub const FOLDER: &str = "locale.history";
const CAST_FILE: &str = "cast.txt";
const EDITS_FILE: &str = "edits.txt";
const ASIDE_FILE: &str = "aside.yaml";
/// The name and text of the file that tells git to merge the others by keeping both sides' lines.
const GIT_ATTRIBUTES: (&str, &str) = (".gitattributes", "* merge=union\n");

/// The comment that starts `cast.txt`.
const CAST_HEADING: &str =
    "# Written by dragoman: the gender that each speaker had at the last sync.\n";
/// The comment that starts `aside.yaml`.
const ASIDE_HEADING: &str = "# Translations that are not in the game, kept so that none is lost. Copy one back by hand if you\n\
    # want it. Nothing reads this file, so you may delete any line.\n";

/// Returns the path, from the game's folder, of the file of translations that were kept aside.
pub fn aside_file() -> String {
    format!("{FOLDER}/{ASIDE_FILE}")
}

/// A translation that is *kept aside*: it has no place in the game, and is saved in `aside.yaml` so
/// that nobody's work is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside {
    pub language: LanguageId,
    pub line_id: String,
    /// The base text that it was made for, as far as that is known.
    pub base: String,
    pub text: String,
}

impl Aside {
    /// Makes the record of `translation`, which `entry` has in the language `id`.
    pub fn of(id: &LanguageId, entry: &Entry<'_>, translation: Translation<'_>) -> Self {
        let was = translation.review.filter(|was| !was.is_empty());
        Self {
            language: id.clone(),
            line_id: entry.line_id().to_owned(),
            base: was.unwrap_or(entry.base()).to_owned(),
            text: translation.text.to_owned(),
        }
    }

    /// Returns its line in `aside.yaml`.
    fn to_line(&self) -> String {
        let [id, base, text] = [&self.line_id, &self.base, &self.text].map(|text| quoted(text));
        format!(
            "- {{ line_id: {id}, for: {base}, {}: {text} }}",
            self.language
        )
    }
}

/// Which versions of a translation [`History::observe`] records. A *version* is a text, with its
/// status and the wording of its line at the time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Every version that players are shown, but one under review only if its text is new.
    /// Rewording a line then leaves the recorded versions as they are.
    Shown,
    /// Every version, even one that only puts a known text under review.
    All,
}

/// The versions that a [`History`] lacks, with one list for each of its languages, in its order.
pub struct Unrecorded<'a>(Vec<Vec<(LineName<'a>, Version)>>);

/// A game's history in memory. Changes reach the disk only through
/// [`StoredText::write`](super::edit::StoredText::write) or a
/// [`WriteLock`](super::edit::WriteLock).
#[derive(Debug, Default)]
pub struct History {
    /// The versions of each language that has been read.
    languages: Vec<(LanguageId, Versions)>,
    /// The latest rewording of each line.
    pub edits: Edits,
    /// The gender of each speaker at the last sync.
    pub cast: Cast,
    /// The text of `cast.txt` on disk, to tell whether it needs writing.
    cast_as_read: String,
    /// The lines of `aside.yaml`, in order and with its comments.
    aside: Vec<String>,
    /// The same lines, for finding repeats.
    aside_set: BTreeSet<String>,
    /// Whether `aside.yaml` has new lines, or has conflict markers to remove.
    aside_needs_writing: bool,
    /// Whether any file had git's conflict markers. Writing the history removes them.
    pub has_markers: bool,
}

/// Returns the lines of `text` that are not blank, comments or conflict markers.
fn data_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '<', '=', '>', '|']))
}

/// Returns the text of the history's file `name` for the game in `folder`, or an empty one if there
/// is no such file.
fn read_file(folder: &Path, name: &str) -> Result<String> {
    let (assets, name) = (Assets::folder(folder), format!("{FOLDER}/{name}"));
    match assets.has(&name) {
        true => Ok(decode(&name, &assets.read(&name)?)?.text),
        false => Ok(String::new()),
    }
}

/// Returns whether `text` has a git conflict in it.
fn has_markers(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), format!("\n{CONFLICT_OPENING}").as_bytes()).is_some()
        || text.starts_with(CONFLICT_OPENING)
}

/// Returns the name of the file that holds the versions of `language`.
fn versions_file(language: &LanguageId) -> String {
    format!("{}.txt", language.tag())
}

impl History {
    /// Reads the history of the game in `folder`. Versions are read only for `languages`, since
    /// those files are large. A missing file counts as empty.
    pub fn read<'a>(
        folder: &Path,
        languages: impl IntoIterator<Item = &'a LanguageId>,
    ) -> Result<Self> {
        let (cast, aside) = (
            read_file(folder, CAST_FILE)?,
            read_file(folder, ASIDE_FILE)?,
        );
        let read = |id: &LanguageId| {
            let text = read_file(folder, &versions_file(id))?;
            Ok((id.clone(), Versions::parse(text)))
        };
        let ids: Vec<&LanguageId> = languages.into_iter().collect();
        let mut history = Self {
            languages: ids.into_par_iter().map(read).collect::<Result<_>>()?,
            edits: Edits::parse(&read_file(folder, EDITS_FILE)?),
            aside_needs_writing: has_markers(&aside),
            ..Self::default()
        };
        history.has_markers = history.aside_needs_writing
            || history.edits.needs_writing
            || has_markers(&cast)
            || history.has_new_versions();
        for (name, genders) in data_lines(&cast).filter_map(|line| line.rsplit_once(": ")) {
            let name: String = serde_json::from_str(name).unwrap_or_default();
            history.cast.add(&name, Genders::parse(genders));
        }
        history.cast_as_read = cast;
        let is_marker = |line: &str| line.starts_with(['<', '=', '>', '|']);
        history.aside = aside
            .lines()
            .filter(|line| !is_marker(line))
            .map(str::to_owned)
            .collect();
        history.aside_set = history.aside.iter().cloned().collect();
        Ok(history)
    }

    /// Reads the history with the versions of every language that `catalog` is translated into.
    pub fn read_all(folder: &Path, catalog: &Catalog) -> Result<Self> {
        let languages = catalog.languages();
        Self::read(
            folder,
            languages.targets().map(|index| &languages[index].id),
        )
    }

    /// Returns the versions of `language`, or `None` if they were not read.
    pub fn versions(&self, language: &LanguageId) -> Option<&Versions> {
        let mut all = self.languages.iter();
        all.find(|(id, _)| id == language)
            .map(|(_, versions)| versions)
    }

    /// Like [`Self::versions`], for recording more versions.
    pub fn versions_mut(&mut self, language: &LanguageId) -> Option<&mut Versions> {
        let mut all = self.languages.iter_mut();
        all.find(|(id, _)| id == language)
            .map(|(_, versions)| versions)
    }

    /// Records the present translations of `entries`, in the languages that were read.
    pub fn observe<'a>(
        &mut self,
        catalog: &Catalog,
        entries: impl Iterator<Item = Entry<'a>>,
        detail: Detail,
    ) {
        self.record(self.unrecorded(catalog, entries, detail, |_| true));
    }

    /// Records the translations that are new in `edited`, which was made from the catalog
    /// `earlier`. It skips the PO files in which the edit wrote nothing that players are shown.
    pub fn observe_edit(&mut self, edited: &EditedText, earlier: &Catalog) {
        let entries = edited.catalog.entries_since(earlier);
        let is_wanted = |language| !edited.shows_nothing_new.contains(&language);
        self.record(self.unrecorded(&edited.catalog, entries, Detail::Shown, is_wanted));
    }

    /// Returns what [`Self::observe`] would record, in the languages for which `is_wanted` is true.
    /// It changes nothing, so it can run while other threads read the history.
    pub fn unrecorded<'a>(
        &self,
        catalog: &Catalog,
        entries: impl Iterator<Item = Entry<'a>>,
        detail: Detail,
        is_wanted: impl Fn(LanguageIndex) -> bool + Sync,
    ) -> Unrecorded<'a> {
        let named: Vec<_> = entries.map(|entry| (LineName::of(&entry), entry)).collect();
        let each = self.languages.par_iter().map(|(id, versions)| {
            let language = catalog.languages().exact(id).filter(|&at| is_wanted(at));
            language.map_or_default(|language| versions.unrecorded(&named, language, detail))
        });
        Unrecorded(each.collect())
    }

    /// Adds the versions that [`Self::unrecorded`] found this history to lack.
    pub fn record(&mut self, Unrecorded(all): Unrecorded<'_>) {
        let each = self.languages.par_iter_mut().zip(all);
        each.for_each(|((_, versions), new)| {
            for (name, version) in new {
                versions.add(&name, version);
            }
        });
    }

    /// Returns whether the versions of any language need writing to disk.
    pub fn has_new_versions(&self) -> bool {
        self.languages
            .iter()
            .any(|(_, versions)| versions.needs_writing)
    }

    /// Adds `aside` to `aside.yaml`, unless it is there already. Returns whether it was added.
    pub fn keep_aside(&mut self, aside: &Aside) -> bool {
        let line = aside.to_line();
        let is_new = self.aside_set.insert(line.clone());
        if is_new {
            self.aside.push(line);
            self.aside_needs_writing = true;
        }
        is_new
    }

    /// Writes `aside.yaml` if it has changed. Call this before writing the game's text, so that a
    /// crash between the two loses no translation.
    pub(super) fn write_aside(&self, folder: &Path) -> Result<()> {
        if !self.aside_needs_writing {
            return Ok(());
        }
        let has_heading = self.aside.first().is_some_and(|line| line.starts_with('#'));
        let heading = if has_heading { "" } else { ASIDE_HEADING };
        let lines: String = self.aside.iter().flat_map(|line| [line, "\n"]).collect();
        write_file(folder, ASIDE_FILE, &(heading.to_owned() + &lines))
    }

    /// Writes whichever of the other files have changed. Call this after writing the game's text: a
    /// version that was recorded but never reached the game would later pass for an outdated one.
    pub(super) fn write_versions(&self, folder: &Path) -> Result<()> {
        let changed = self
            .languages
            .par_iter()
            .filter(|(_, versions)| versions.needs_writing);
        changed.try_for_each(|(id, versions)| {
            write_file(folder, &versions_file(id), &versions.to_text())
        })?;
        if self.edits.needs_writing {
            write_file(folder, EDITS_FILE, &self.edits.to_text())?;
        }
        let line = |(name, genders)| format!("{}: {genders}\n", serde_json::json!(name));
        let cast: String = self.cast.0.iter().map(line).collect();
        if data_lines(&cast).eq(data_lines(&self.cast_as_read)) && !has_markers(&self.cast_as_read)
        {
            return Ok(());
        }
        write_file(folder, CAST_FILE, &(CAST_HEADING.to_owned() + &cast))
    }
}

/// Writes the history's file `name`, and the folder's `.gitattributes` if that is missing.
fn write_file(game_folder: &Path, name: &str, text: &str) -> Result<()> {
    let folder = game_folder.join(FOLDER);
    let attributes = folder.join(GIT_ATTRIBUTES.0);
    if !attributes.exists() {
        write_atomically(&attributes, GIT_ATTRIBUTES.1.as_bytes())?;
    }
    write_atomically(&crate::assets::real_path(&folder, name), text.as_bytes())
}
