//! How far each language is.

use rayon::prelude::*;
use serde::Serialize;

use crate::game::{Game, Scope};
use crate::locale::message::{Message, is_plain};
use crate::locale::{Catalog, Entry, LanguageIndex, Status};
use crate::project::fault_in;
use crate::project::inventory::Inventory;

#[derive(Debug, Default, Serialize)]
pub struct Progress {
    pub id: String,
    pub description: String,
    pub base: bool,
    pub partial: bool,
    pub lines: usize,
    pub translated: usize,
    /// Shown to players, and not counted as translated.
    pub draft: usize,
    pub review: usize,
    pub untranslated: usize,
    /// Of the base text, as translators count their work.
    pub words: usize,
    pub words_translated: usize,
    /// Rounded down, so that only a finished language has 100.
    pub percent: usize,
}

/// Words between spaces. A script with no spaces counts two characters as a word.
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

/// Over the lines of the game, synced or not, or with no game over the entries of the file.
pub fn of_languages(catalog: &Catalog, game: Option<&Game>) -> Vec<Progress> {
    of_inventory(
        catalog,
        game.map(|game| (game, Inventory::of(game, catalog)))
            .as_ref(),
    )
}

pub(super) fn of_inventory(
    catalog: &Catalog,
    game: Option<&(&Game, Inventory<'_>)>,
) -> Vec<Progress> {
    let languages = catalog.languages();
    let vars = game
        .map(|(game, _)| game.initial_vars())
        .unwrap_or_default();
    let scope = game.map(|(game, _)| Scope::at_start(game, &vars));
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
    let begun = |index: LanguageIndex| Progress {
        id: languages[index].id.to_string(),
        description: languages[index].description.clone(),
        base: index == LanguageIndex::BASE,
        partial: languages[index].partial,
        ..Progress::default()
    };
    let mut all: Vec<Progress> = languages.indices().map(begun).collect();
    for (&(_, entry), words) in lines.iter().zip(words) {
        for (index, progress) in languages.indices().zip(&mut all) {
            let Some(status) = crate::project::inventory::status(languages, entry, index) else {
                continue;
            };
            (progress.lines, progress.words) = (progress.lines + 1, progress.words + words);
            match status {
                // Players never see it, so it is not done.
                Status::Done | Status::Draft
                    if entry.is_some_and(|entry| is_malformed(entry, entry.text(index))) =>
                {
                    progress.untranslated += 1
                }
                Status::Done => {
                    (progress.translated, progress.words_translated) =
                        (progress.translated + 1, progress.words_translated + words)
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
