//! Checks how far the translations have got. It finds lines that are not synced, not translated,
//! drafts or under review, and also keys and translations that were mistyped.
//!
//! A line is *synced* once `dragoman sync` has given it an up-to-date entry in `locale.yaml`. A
//! translation *under review* may no longer fit its line, and is hidden from players. A *draft* is
//! shown, but nobody has confirmed it. The *engine's texts* are its own, such as the labels of its
//! menus.

use super::Texts;
use crate::diagnostic::{Diagnostic, likely_meant};
use crate::locale::{Catalog, EngineText, Entry, LanguageId, LanguageIndex, LineKey, Status};
use crate::project::cast::Cast;
use crate::project::units::{TranslationUnit, status};
use crate::tools::exchange::excerpt;
use crate::tools::sync::recast::CastComparison;

/// The hint for every problem that a sync puts right.
const SYNC_HINT: &str = "run `dragoman sync`";

/// Returns the problems that belong to no one language: lines with no entry in `locale.yaml`,
/// entries that no script uses, and unknown YAML keys in an entry.
pub(super) fn check_entries(texts: &Texts<'_>) -> Vec<Diagnostic> {
    let (catalog, mut problems) = (texts.catalog, Vec::new());
    if let Some((game, inventory)) = &texts.game {
        for &line in inventory
            .units
            .iter()
            .filter(|unit| unit.entry.is_none())
            .filter_map(|unit| unit.uses.first())
        {
            problems.push(
                Diagnostic::warning("unsynced", "this line is not in locale.yaml")
                    .at(game.place(&game.lines[line].origin))
                    .hint(SYNC_HINT),
            );
        }
        for entry in catalog
            .lines()
            .filter(|entry| !entry.is_engine() && inventory.find(entry.key()).is_none())
        {
            let (message, place) = match inventory.find(entry.shared_key()) {
                Some(_) => (
                    "no such speaker or place has this line",
                    entry.place_of_name(),
                ),
                None => ("no script has this line", entry.place(LanguageIndex::BASE)),
            };
            problems.push(
                Diagnostic::warning("unused-entry", message)
                    .at(place)
                    .hint(SYNC_HINT),
            );
        }
    }
    for entry in catalog.lines() {
        let name = entry.engine_name();
        if entry.is_engine() && EngineText::named(name).is_none() {
            let problem =
                Diagnostic::warning("unknown-key", format!("the engine has no text `{name}`"))
                    .at(entry.place_of_name());
            problems.push(problem.suggest(
                name,
                EngineText::ALL.iter().map(|text| text.name()),
                "docs/locale.md lists them",
            ));
        }
        problems.extend(
            entry
                .unknown_keys()
                .filter_map(|(key, place)| Some(check_unknown_key(texts, key)?.at(place()))),
        );
    }
    problems
}

/// Returns a warning if an entry's unknown `key` looks like a language code, or like a misspelling
/// of a key that the engine reads. Authors may add any other keys for their own use.
fn check_unknown_key(texts: &Texts<'_>, key: &str) -> Option<Diagnostic> {
    let languages = texts.catalog.languages();
    let problem = Diagnostic::warning(
        "unknown-key",
        format!("`{key}` is not one of the game's languages or keys, and is not read"),
    );
    let is_language_code = |id: &LanguageId| id.is_known() && (key.len() == 2 || !id.is_general());
    match (
        key.parse().ok().filter(is_language_code),
        languages.closest(key),
    ) {
        (Some(_), Some(near)) => {
            Some(problem.hint(format!("did you mean `{}`?", languages[near].id)))
        }
        (Some(_), None) => Some(problem.hint("add the language under `locales`")),
        (None, _) => {
            let known = Catalog::key_names().map(|name| -> &str { name }).chain(
                languages
                    .indices()
                    .map(|index| languages[index].id.as_str())
                    .filter(|id| id.len() > 3),
            );
            likely_meant(key, known.collect::<Vec<&str>>())
                .map(|meant| problem.hint(format!("did you mean `{meant}`?")))
        }
    }
}

/// Returns the problems with the translations into `languages` of the entries that the game uses.
pub(super) fn check_translations(
    texts: &Texts<'_>,
    languages: &[LanguageIndex],
) -> Vec<Diagnostic> {
    let is_used = |entry: &Entry<'_>| {
        texts
            .game
            .as_ref()
            .is_none_or(|(_, inventory)| inventory.find(entry.key()).is_some())
    };
    let used = texts.catalog.lines().filter(is_used);
    used.flat_map(|entry| {
        languages
            .iter()
            .flat_map(move |&index| {
                [
                    check_translation_status(texts, entry, index),
                    check_typing_slip(texts, entry, index),
                ]
            })
            .flatten()
    })
    .chain(
        languages
            .iter()
            .filter_map(|&index| check_engine_texts(texts, index)),
    )
    .collect()
}

/// Returns a warning if the translation of `entry` is missing, a draft or under review. A language
/// that is declared `partial` may leave lines untranslated.
fn check_translation_status(
    texts: &Texts<'_>,
    entry: Entry<'_>,
    index: LanguageIndex,
) -> Option<Diagnostic> {
    let language = &texts.catalog.languages()[index];
    match status(texts.catalog.languages(), Some(entry), index)? {
        Status::Done => None,
        Status::Draft => {
            let problem = Diagnostic::warning(
                "draft",
                "this translation is a draft: players see it, and nobody has confirmed it",
            );
            Some(
                texts
                    .at_translation(problem, &entry, index)
                    .hint(confirmation_hint(texts, index, "draft")),
            )
        }
        Status::Untranslated if language.partial => None,
        Status::Untranslated => {
            let place = entry.place(index).without_excerpt();
            Some(
                Diagnostic::warning(
                    "untranslated",
                    format!(
                        "{} has no {} translation",
                        excerpt(entry.base()),
                        language.id
                    ),
                )
                .at(place)
                .about(&language.id),
            )
        }
        Status::Review => {
            let was = entry
                .translation(index)
                .review
                .filter(|was| !was.is_empty());
            let made_for = was
                .map(|was| format!(": it was made for {}", excerpt(was)))
                .or_else(|| {
                    let genders = Some(entry.wording().genders).filter(|all| !all.is_empty())?;
                    Some(format!(
                        ": its speaker has changed, and is now {}",
                        genders.replace(' ', " or ")
                    ))
                })
                .unwrap_or_default();
            let problem = Diagnostic::warning(
                "review",
                format!("this translation is under review, and players do not see it{made_for}"),
            );
            Some(
                texts
                    .at_translation(problem, &entry, index)
                    .hint(confirmation_hint(texts, index, "review")),
            )
        }
    }
}

/// Returns a hint on how to end a review or confirm a draft. `key` is the key that marks that state
/// in `locale.yaml`.
fn confirmation_hint(texts: &Texts<'_>, index: LanguageIndex, key: &str) -> String {
    let language = &texts.catalog.languages()[index];
    let how = match language.file {
        Some(_) => "correct it if need be, and take off its `fuzzy` flag".to_owned(),
        None => format!(
            "edit it, or remove `{}` from the entry's `{key}`",
            language.id
        ),
    };
    match texts.catalog.assets().pack() {
        Some(_) => format!(
            "if the game has been updated, first run `dragoman sync` to get its new lines; then {how}"
        ),
        None => how,
    }
}

/// Returns a warning if a translation is not read as it was typed, such as `todo` in small letters,
/// or a text in curly quotes.
fn check_typing_slip(
    texts: &Texts<'_>,
    entry: Entry<'_>,
    index: LanguageIndex,
) -> Option<Diagnostic> {
    let (typed, text) = (entry.mistyped_text(index)?, entry.text(index));
    let (reading, hint) = match text {
        "" => (
            "is read as untranslated",
            "write TODO, or put it in \"straight quotes\" if players should read it",
        ),
        _ if text == typed => (
            "starts with TODO, so players do not see it",
            "remove the TODO, or put all of it in \"straight quotes\"",
        ),
        _ => (
            "is read as the text inside its quotes",
            "type just the text, in \"straight quotes\"",
        ),
    };
    let problem = Diagnostic::warning("typing-slip", format!("{} {reading}", excerpt(typed)));
    Some(texts.at_translation(problem, &entry, index).hint(hint))
}

/// Returns a warning for each translated line that can now be said by a speaker of a gender that it
/// was not translated for. `cast` holds the gender that each speaker had at the last sync.
pub(super) fn check_speakers(texts: &Texts<'_>, cast: &Cast) -> Vec<Diagnostic> {
    let Some((game, inventory)) = &texts.game else {
        return Vec::new();
    };
    let (comparison, languages) = (
        CastComparison::new(game, texts.catalog, cast),
        texts.catalog.languages(),
    );
    let problem = |unit: &TranslationUnit<'_>| {
        let entry = unit.entry?;
        let recast = comparison
            .gender_change(&entry, &unit.uses)
            .filter(|recast| recast.has_new_gender)?;
        // It matters only if players see some translation of the line.
        languages
            .targets()
            .find(|&index| entry.status(index).is_shown())?;
        let message = format!(
            "this line was translated for another speaker, and can now be said by one who is {}",
            recast.genders.replace(' ', " or ")
        );
        let place = game.place(&game.lines[*unit.uses.first()?].origin);
        Some(
            Diagnostic::warning("unsynced", message)
                .at(place)
                .hint(SYNC_HINT),
        )
    };
    inventory.units.iter().filter_map(problem).collect()
}

/// Returns a warning if the engine ships no menus in a language, and `locale.yaml` has no entries
/// to translate them in.
fn check_engine_texts(texts: &Texts<'_>, index: LanguageIndex) -> Option<Diagnostic> {
    let (catalog, language) = (texts.catalog, &texts.catalog.languages()[index]);
    let is_lacking = |text: &&EngineText| {
        text.shipped(&language.id).is_none() && catalog.find(LineKey::engine(text.name())).is_none()
    };
    let lacking = EngineText::ALL.iter().filter(is_lacking).count();
    (lacking > 0 && texts.game.is_some() && !language.partial).then(|| {
        let message = format!(
            "the engine has no menus in {}, and {lacking} of its texts are not in locale.yaml",
            language.id
        );
        let place = catalog.place_in_languages(language.id.as_str());
        Diagnostic::warning("unsynced", message)
            .at(place)
            .hint(SYNC_HINT)
            .about(&language.id)
    })
}
