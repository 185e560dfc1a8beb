//! Looks up the facts that import's decisions rest on: what the file says of a translation, what
//! the game has, and what the history knows of both.
//!
//! The *history* records the versions that each translation has had in the game. The file's
//! *targets* are the languages that it translates into. A line's *base text* is its text in the
//! language that the scripts are written in. A row's *stamp* holds hashes of its texts as they were
//! exported, from which import can tell what was edited.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::decide::Theirs;
use super::matching::MatchedEntry;
use crate::game::Game;
use crate::locale::{Catalog, Digest, LanguageIndex, LineKey, Translation, covers_genders};
use crate::tools::exchange::document::{Document, DocumentRow, TranslationCell};
use crate::tools::history::{History, Version, canonical};

/// Everything about the game that is needed to merge a file's translations into it.
#[derive(Clone, Copy)]
pub(super) struct MergeInput<'a> {
    /// The game's text. It must already have every language of the file.
    pub catalog: &'a Catalog,
    pub history: &'a History,
    /// The compiled game. `None` if the scripts do not compile.
    pub game: Option<&'a Game>,
}

/// A row, and the position of its entry in [`MergeContext::entries`].
pub(super) type Match<'a> = (&'a DocumentRow, usize);

/// The game and the matched rows of the file, from which both sides of each decision are read.
pub(super) struct MergeContext<'a, 'm> {
    pub input: MergeInput<'a>,
    /// The file that is being imported.
    pub document: &'a Document,
    /// The game's index for each of the document's targets.
    pub languages: Vec<LanguageIndex>,
    /// The keys (hashes of text and context) of the lines that the scripts have now. The catalog
    /// lacks those that were added or reworded since the last sync.
    pub script_keys: HashSet<LineKey>,
    /// Each row of the file that is for an entry of the game.
    matches: &'m [Match<'a>],
    /// The entries that the positions in `matches` refer to.
    pub entries: &'m [MatchedEntry<'a>],
    /// The cached result of [`Self::is_same_file`] for each of the document's targets.
    same_file_cache: Vec<OnceCell<bool>>,
}

impl<'a, 'm> MergeContext<'a, 'm> {
    /// Makes the context for `document`, once all of its rows have been matched.
    pub fn new(
        input: MergeInput<'a>,
        document: &'a Document,
        script_keys: HashSet<LineKey>,
        matches: &'m [Match<'a>],
        entries: &'m [MatchedEntry<'a>],
    ) -> Self {
        let languages = input.catalog.languages();
        let targets = document.targets.iter();
        Self {
            input,
            document,
            languages: targets
                .clone()
                .filter_map(|id| languages.exact(id))
                .collect(),
            script_keys,
            matches,
            entries,
            same_file_cache: targets.map(|_| OnceCell::new()).collect(),
        }
    }

    /// Returns the base text that `row` was translated from, if the line has changed since. The
    /// text is empty if it is not known, or if the change is in the context or the speaker.
    pub fn made_for(&self, row: &'a DocumentRow, matched: &MatchedEntry<'a>) -> Option<&'a str> {
        let now = matched.wording;
        let is_other_use = (row.is_context_known && row.context != now.context)
            || row
                .genders
                .as_ref()
                .is_some_and(|genders| !covers_genders(genders, now.genders))
            || (row.is_obsolete && !matched.is_obsolete);
        match &row.stamp {
            _ if is_other_use => Some(""),
            Some(stamp) if stamp.has_base(now.base) => None,
            Some(stamp) if !stamp.has_base(&row.base) => Some(""),
            _ => (!has_base(row, now.base)).then_some(row.base.as_str()),
        }
    }

    /// Returns what the file says of the translation in `cell`, for weighing against the game's.
    /// `made_for` is the result of `Self::made_for` for the row.
    pub fn theirs(
        &self,
        row: &'a DocumentRow,
        cell: &'a TranslationCell,
        made_for: Option<&'a str>,
    ) -> Theirs<'a> {
        let language = &self.document.targets[cell.target];
        let exported = row.exported(language);
        let is_from_copy = self.document.declared.is_some();
        let origin = exported
            .map(|cell| cell.hash)
            .or(is_from_copy.then_some("copy"));
        Theirs {
            cell,
            exported,
            made_for,
            origin: origin.map(|origin| Digest::of(&[origin, &row.browser_token].concat())),
            is_from_copy,
        }
    }

    /// Returns the game's translation of `matched` in the language of `cell`.
    pub fn current(&self, matched: &MatchedEntry<'a>, cell: &TranslationCell) -> Translation<'a> {
        let language = self.languages[cell.target];
        matched
            .entry
            .map(|entry| entry.translation(language))
            .unwrap_or_default()
    }

    /// Returns the recorded versions of the translation of `matched` in the language of `cell`, the
    /// latest version first.
    pub fn past(&self, matched: &MatchedEntry<'a>, cell: &TranslationCell) -> Vec<Version> {
        let versions = self
            .input
            .history
            .versions(&self.document.targets[cell.target]);
        versions.map_or(Vec::new(), |versions| {
            versions.of_line(matched.line_id, matched.key).collect()
        })
    }

    /// Whether the file is a later state of one that was imported before, in the target at the
    /// position `language`.
    ///
    /// The alternative is a second translator's copy of the same export. Such a copy repeats none
    /// of the work that was imported from that export, and lacks some of it.
    pub fn is_same_file(&self, language: usize) -> bool {
        *self.same_file_cache[language].get_or_init(|| {
            let (mut repeats, mut lacks) = (false, false);
            for &(row, position) in self.matches {
                for cell in row.cells.iter().filter(|cell| cell.target == language) {
                    let (theirs, matched) = (self.theirs(row, cell, None), &self.entries[position]);
                    let (past, current) = (self.past(matched, cell), self.current(matched, cell));
                    match theirs.is_edited() {
                        Some(true) => repeats |= theirs.was_source_of(&cell.text, &past),
                        _ => {
                            lacks |= cell.text != current.text
                                && theirs.was_source_of(current.text, &past)
                        }
                    }
                }
            }
            repeats || !lacks
        })
    }
}

/// Whether `row` has the base text `base`, or gives no base text.
pub(super) fn has_base(row: &DocumentRow, base: &str) -> bool {
    row.base.is_empty() || row.base == base || canonical(&row.base) == canonical(base)
}
