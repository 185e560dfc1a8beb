//! What the tools remember about a game's translations. It is kept in the game's folder, in files
//! whose lines are independent, so that the merge of two copies is the union of their lines.

mod edits;
mod versions;

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use self::edits::Edits;
use self::versions::Name;
use super::edit::{Edited, quoted};
use crate::assets::{Assets, OPENING, decode, write_atomically};
use crate::diagnostic::Result;
use crate::locale::{Catalog, Entry, LanguageId, LanguageIndex, Translation};
use crate::project::cast::{Cast, Genders};

pub use versions::{Version, Versions, canonical, digest};

pub const FOLDER: &str = "locale.history";
const CAST: &str = "cast.txt";
const EDITS: &str = "edits.txt";
const ASIDE: &str = "aside.yaml";
const ATTRIBUTES: (&str, &str) = (".gitattributes", "* merge=union\n");

const CAST_HEADING: &str =
    "# Written by dragoman: the gender that each speaker had at the last sync.\n";
const ASIDE_HEADING: &str = "# Translations that are not in the game, kept so that none is lost. Copy one back by hand if you\n\
    # want it. Nothing reads this file, so you may delete any line.\n";

/// The file that holds what was kept aside, for messages.
pub fn aside_file() -> String {
    format!("{FOLDER}/{ASIDE}")
}

/// A translation that has no place in the game, and must not be lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside {
    pub language: LanguageId,
    pub line_id: String,
    /// The base text that it was made for, as far as that is known.
    pub base: String,
    pub text: String,
}

impl Aside {
    /// `translation` is one of `entry`, in the language `id`.
    pub fn of(id: &LanguageId, entry: &Entry<'_>, translation: Translation<'_>) -> Self {
        let was = translation.review.filter(|was| !was.is_empty());
        Self {
            language: id.clone(),
            line_id: entry.line_id().to_owned(),
            base: was.unwrap_or(entry.base()).to_owned(),
            text: translation.text.to_owned(),
        }
    }

    fn to_line(&self) -> String {
        let [id, base, text] = [&self.line_id, &self.base, &self.text].map(|text| quoted(text));
        format!(
            "- {{ line_id: {id}, for: {base}, {}: {text} }}",
            self.language
        )
    }
}

/// How much [`History::observe`] records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Leaves out that a known text is under review, so that rewording a line changes no history.
    Shown,
    All,
}

/// The versions that a history lacks, for each of its languages.
pub struct Unrecorded<'a>(Vec<Vec<(Name<'a>, Version)>>);

#[derive(Debug, Default)]
pub struct History {
    /// Of the languages that have been read.
    languages: Vec<(LanguageId, Versions)>,
    pub edits: Edits,
    pub cast: Cast,
    cast_as_read: String,
    /// The lines of the file of what is kept aside, in order.
    aside: Vec<String>,
    aside_set: BTreeSet<String>,
    has_new_aside: bool,
    /// Whether any file had git's conflict markers, which writing it removes.
    pub has_markers: bool,
}

/// The lines of `text` that are neither empty, nor comments, nor conflict markers.
fn records(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '<', '=', '>', '|']))
}

fn read_text(folder: &Path, name: &str) -> Result<String> {
    let (assets, name) = (Assets::folder(folder), format!("{FOLDER}/{name}"));
    match assets.has(&name) {
        true => Ok(decode(&name, &assets.read(&name)?)?.text),
        false => Ok(String::new()),
    }
}

fn has_markers(text: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), format!("\n{OPENING}").as_bytes()).is_some()
        || text.starts_with(OPENING)
}

fn file_of(language: &LanguageId) -> String {
    format!("{}.txt", language.tag())
}

impl History {
    /// The history of the game in `folder`, with the versions of the `languages` that are needed.
    pub fn read<'a>(
        folder: &Path,
        languages: impl IntoIterator<Item = &'a LanguageId>,
    ) -> Result<Self> {
        let (cast, aside) = (read_text(folder, CAST)?, read_text(folder, ASIDE)?);
        let read = |id: &LanguageId| {
            let text = read_text(folder, &file_of(id))?;
            Ok((id.clone(), Versions::parse(text)))
        };
        let ids: Vec<&LanguageId> = languages.into_iter().collect();
        let mut history = Self {
            languages: ids.into_par_iter().map(read).collect::<Result<_>>()?,
            edits: Edits::parse(&read_text(folder, EDITS)?),
            has_new_aside: has_markers(&aside),
            ..Self::default()
        };
        history.has_markers = history.has_new_aside
            || history.edits.is_changed
            || has_markers(&cast)
            || history.has_new_versions();
        for (name, genders) in records(&cast).filter_map(|line| line.rsplit_once(": ")) {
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

    /// [`Self::read`], for every language of `catalog`.
    pub fn read_all(folder: &Path, catalog: &Catalog) -> Result<Self> {
        let languages = catalog.languages();
        Self::read(
            folder,
            languages.targets().map(|index| &languages[index].id),
        )
    }

    /// `None` for a language that was not read.
    pub fn of(&self, language: &LanguageId) -> Option<&Versions> {
        let mut all = self.languages.iter();
        all.find(|(id, _)| id == language).map(|(_, known)| known)
    }

    pub fn of_mut(&mut self, language: &LanguageId) -> Option<&mut Versions> {
        let mut all = self.languages.iter_mut();
        all.find(|(id, _)| id == language).map(|(_, known)| known)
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

    /// Records what an edit of `earlier` has made that players are shown.
    pub fn observe_edit(&mut self, edited: &Edited, earlier: &Catalog) {
        let entries = edited.catalog.entries_since(earlier);
        let is_wanted = |language| !edited.shows_nothing_new.contains(&language);
        self.record(self.unrecorded(&edited.catalog, entries, Detail::Shown, is_wanted));
    }

    /// What [`Self::observe`] would record in the languages that are wanted.
    pub fn unrecorded<'a>(
        &self,
        catalog: &Catalog,
        entries: impl Iterator<Item = Entry<'a>>,
        detail: Detail,
        is_wanted: impl Fn(LanguageIndex) -> bool + Sync,
    ) -> Unrecorded<'a> {
        let named: Vec<_> = entries.map(|entry| (Name::of(&entry), entry)).collect();
        let each = self.languages.par_iter().map(|(id, known)| {
            let language = catalog.languages().exact(id).filter(|&at| is_wanted(at));
            language.map_or_default(|language| known.unrecorded(&named, language, detail))
        });
        Unrecorded(each.collect())
    }

    /// Adds what [`Self::unrecorded`] has found in this history.
    pub fn record(&mut self, Unrecorded(all): Unrecorded<'_>) {
        let each = self.languages.par_iter_mut().zip(all);
        each.for_each(|((_, known), new)| {
            new.iter()
                .for_each(|(name, version)| known.add(name, *version))
        });
    }

    /// Whether it has versions that are not on disk.
    pub fn has_new_versions(&self) -> bool {
        self.languages.iter().any(|(_, known)| known.is_changed)
    }

    /// Gives whether that was not kept already.
    pub fn keep_aside(&mut self, aside: &Aside) -> bool {
        let line = aside.to_line();
        let is_new = self.aside_set.insert(line.clone());
        if is_new {
            self.aside.push(line);
            self.has_new_aside = true;
        }
        is_new
    }

    /// To be called before the game's text is written, so that a crash between the two loses nothing.
    pub(super) fn write_aside(&self, folder: &Path) -> Result<()> {
        if !self.has_new_aside {
            return Ok(());
        }
        let has_heading = self.aside.first().is_some_and(|line| line.starts_with('#'));
        let heading = if has_heading { "" } else { ASIDE_HEADING };
        let lines: String = self.aside.iter().flat_map(|line| [line, "\n"]).collect();
        write(folder, ASIDE, &(heading.to_owned() + &lines))
    }

    /// To be called after the game's text is written: a version that is recorded and never arrived
    /// would be taken for one that the game has left behind.
    pub(super) fn write_versions(&self, folder: &Path) -> Result<()> {
        let changed = self
            .languages
            .par_iter()
            .filter(|(_, known)| known.is_changed);
        changed.try_for_each(|(id, known)| write(folder, &file_of(id), &known.to_text()))?;
        if self.edits.is_changed {
            write(folder, EDITS, &self.edits.to_text())?;
        }
        let line = |(name, genders)| format!("{}: {genders}\n", serde_json::json!(name));
        let cast: String = self.cast.0.iter().map(line).collect();
        if records(&cast).eq(records(&self.cast_as_read)) && !has_markers(&self.cast_as_read) {
            return Ok(());
        }
        write(folder, CAST, &(CAST_HEADING.to_owned() + &cast))
    }
}

fn write(game_folder: &Path, name: &str, text: &str) -> Result<()> {
    let folder = game_folder.join(FOLDER);
    let attributes = folder.join(ATTRIBUTES.0);
    if !attributes.exists() {
        write_atomically(&attributes, ATTRIBUTES.1.as_bytes())?;
    }
    write_atomically(&crate::assets::real_path(&folder, name), text.as_bytes())
}
