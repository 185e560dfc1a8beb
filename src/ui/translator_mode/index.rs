//! The index behind translator mode's list of lines: each line's status, and its words for
//! searching.
//!
//! Translator mode lets a translator edit the game's texts while playing.

use icu_normalizer::DecomposingNormalizerBorrowed;

use crate::locale::{EngineText, LanguageIndex};
use crate::project::units::TranslationUnits;
use crate::project::{Project, TextRef, TranslationState};
use crate::ui::view::View;

/// Which lines the list shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Filter {
    All,
    /// Those that need work.
    ToDo,
    /// Those whose translation has this status.
    Only(TranslationState),
}

/// One line of the game, or one of the engine's texts, in the index.
pub(super) struct IndexedLine {
    /// Which text it is.
    pub subject: TextRef,
    /// The status of its translation.
    pub standing: TranslationState,
    /// Whether a translator should look at it. A missing translation does not count in a language
    /// that is marked `partial`, whose gaps are intended.
    pub needs_work: bool,
    /// Its id, original, translation, place (such as `room/object`) and speaker, after
    /// [`fold_for_search`].
    pub words: String,
}

impl IndexedLine {
    /// Whether `filter` lets this line through.
    pub fn passes(&self, filter: Filter) -> bool {
        match filter {
            Filter::All => true,
            Filter::ToDo => self.needs_work,
            Filter::Only(standing) => standing == self.standing,
        }
    }
}

/// Returns `text` in lower case and without accents, so that a search ignores both.
pub(super) fn fold_for_search(text: &str) -> String {
    let letters = DecomposingNormalizerBorrowed::new_nfd()
        .normalize(text)
        .to_lowercase();
    letters.replace(|c: char| ('\u{300}'..='\u{36f}').contains(&c), "")
}

/// Builds the index for the player's language: a line for each entry of `locale.yaml` that the
/// scripts use, in their order, and then the engine's texts.
pub(super) fn index_lines(view: &View<'_>) -> Vec<IndexedLine> {
    use rayon::prelude::*;

    let (project, game, language, scope) = (
        view.project,
        view.game(),
        view.language,
        view.state.scope(view.game()),
    );
    let inventory = TranslationUnits::of(game, &project.catalog);
    let lines = inventory.units.iter().filter_map(|unit| {
        let spoken = unit.uses.iter().flat_map(|&line| {
            let speakers = game.speakers(&game.lines[line]);
            let nobody = speakers.is_empty().then_some(None);
            speakers
                .into_iter()
                .map(Some)
                .chain(nobody)
                .map(move |speaker| TextRef::Line(line, speaker))
        });
        spoken
            .into_iter()
            .find(|&subject| project.key_of(language, subject) == unit.key)
    });
    let subjects: Vec<TextRef> = lines
        .chain(EngineText::ALL.iter().copied().map(TextRef::Engine))
        .collect();
    let row = |subject: TextRef| {
        let standing = project.translation_state(language, subject, scope);
        let is_gap = matches!(
            standing,
            TranslationState::Untranslated | TranslationState::Borrowed
        );
        let (id, translation) = (
            project.id_of(language, subject).unwrap_or_default(),
            raw_translation(project, language, subject),
        );
        let (place, speaker) = match subject {
            TextRef::Line(line, speaker) => (
                &*game.lines[line].place,
                speaker.map_or("", |who| game.characters.name(who)),
            ),
            TextRef::Engine(_) => ("", ""),
        };
        IndexedLine {
            subject,
            standing,
            needs_work: standing != TranslationState::Translated
                && !(is_gap && project.languages()[language].partial),
            words: fold_for_search(
                &[&id, subject.base(game), translation, place, speaker].join("\n"),
            ),
        }
    };
    subjects.into_par_iter().map(row).collect()
}

/// Returns the translation of `subject` as it is written, with its placeholders. For an engine text
/// that the game does not translate, that is the engine's own. Empty if there is none.
pub(super) fn raw_translation(
    project: &Project,
    language: LanguageIndex,
    subject: TextRef,
) -> &str {
    let own = project
        .entry_of(language, subject)
        .map(|entry| entry.text(language))
        .filter(|text| !text.is_empty());
    own.or_else(|| {
        Some(
            subject
                .engine()?
                .shipped(&project.languages()[language].id)?
                .0,
        )
    })
    .unwrap_or_default()
}
