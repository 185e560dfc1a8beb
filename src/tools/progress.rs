//! Counts how much of the game is translated into each language, for `dragoman languages` and
//! `dragoman check`.

use rayon::prelude::*;
use serde::Serialize;

use crate::game::{Game, MessageValues};
use crate::locale::message::{Message, is_plain};
use crate::locale::{Catalog, Entry, LanguageIndex, Status};
use crate::project::fault_in;
use crate::project::units::TranslationUnits;

/// The counts for one language. The names of the fields are those of the `--json` output.
#[derive(Debug, Default, Serialize)]
pub struct Progress {
    /// The language's id, such as `fr_FR`.
    pub id: String,
    /// Its name in the menu of languages.
    pub description: String,
    /// Whether this is the language that the scripts are written in.
    pub base: bool,
    /// Whether the language is declared to translate only some of the lines.
    pub partial: bool,
    /// The number of lines that the language needs. The next four fields add up to it.
    pub lines: usize,
    /// Lines that are done: their translation is neither a draft nor under review.
    pub translated: usize,
    /// Lines with a draft, a translation that nobody has confirmed. Players see those, but they do
    /// not count as translated.
    pub draft: usize,
    /// Lines whose translation is under review: hidden from players, since it may no longer fit.
    pub review: usize,
    /// Lines with no translation, or with a malformed one that players cannot be shown.
    pub untranslated: usize,
    /// The number of words in the original text of `lines`, which is how translators measure their
    /// work.
    pub words: usize,
    /// How many of those words are in lines that are done.
    pub words_translated: usize,
    /// The percentage of lines that are done. It is rounded down, so that only a finished language
    /// has 100.
    pub percent: usize,
}

/// Counts the words of `text`, leaving out its placeholders and markup. In East Asian scripts,
/// every two characters count as a word.
pub fn count_words(text: &str) -> usize {
    let count = |text: &str| {
        let words = text
            .split_whitespace()
            .filter(|word| word.chars().any(char::is_alphanumeric));
        words
            .map(|word| {
                word.chars()
                    .filter(|&c| c >= '\u{2e80}' && c.is_alphabetic())
                    .count()
                    .div_ceil(2)
                    .max(1)
            })
            .sum()
    };
    match Some(text)
        .filter(|text| !is_plain(text))
        .and_then(|text| Message::parse(text).ok())
    {
        Some(message) => message.literals().map(count).sum(),
        None => count(text),
    }
}

/// Returns the progress of each language. It counts the lines of `game`, whether or not
/// `locale.yaml` has entries for them yet, or with no game the entries of `catalog`.
pub fn of_languages(catalog: &Catalog, game: Option<&Game>) -> Vec<Progress> {
    of_inventory(
        catalog,
        game.map(|game| (game, TranslationUnits::of(game, catalog)))
            .as_ref(),
    )
}

/// Like [`of_languages`], for a caller that already has the game's `TranslationUnits`, the
/// list of its texts to translate.
pub(super) fn of_inventory(
    catalog: &Catalog,
    game: Option<&(&Game, TranslationUnits<'_>)>,
) -> Vec<Progress> {
    let languages = catalog.languages();
    let vars = game
        .map(|(game, _)| game.initial_vars())
        .unwrap_or_default();
    let scope = game.map(|(game, _)| MessageValues::at_start(game, &vars));
    let is_malformed =
        |entry: Entry<'_>, text: &str| fault_in(text, entry.engine(), scope).is_some();
    let units = game.iter().flat_map(|(_, inventory)| &inventory.units);
    let lines: Vec<(&str, _)> = match game.is_some() {
        true => units.map(|unit| (unit.text, unit.entry)).collect(),
        false => catalog
            .lines()
            .map(|entry| (entry.base(), Some(entry)))
            .collect(),
    };
    let words: Vec<usize> = lines
        .par_iter()
        .map(|(text, _)| count_words(text))
        .collect();
    let empty_progress = |index: LanguageIndex| Progress {
        id: languages[index].id.to_string(),
        description: languages[index].description.clone(),
        base: index == LanguageIndex::BASE,
        partial: languages[index].partial,
        ..Progress::default()
    };
    let mut all: Vec<Progress> = languages.indices().map(empty_progress).collect();
    for (&(_, entry), words) in lines.iter().zip(words) {
        for (index, progress) in languages.indices().zip(&mut all) {
            let Some(status) = crate::project::units::status(languages, entry, index) else {
                continue;
            };
            progress.lines += 1;
            progress.words += words;
            match status {
                // Players never see a malformed translation, so it does not count.
                Status::Done | Status::Draft
                    if entry.is_some_and(|entry| is_malformed(entry, entry.text(index))) =>
                {
                    progress.untranslated += 1
                }
                Status::Done => {
                    progress.translated += 1;
                    progress.words_translated += words;
                }
                Status::Draft => progress.draft += 1,
                Status::Review => progress.review += 1,
                Status::Untranslated => progress.untranslated += 1,
            }
        }
    }
    for progress in &mut all {
        progress.percent = (100 * progress.translated)
            .checked_div(progress.lines)
            .unwrap_or(100);
    }
    all
}
