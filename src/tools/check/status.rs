//! Lines that are not synced, not translated or under review, and keys that mean nothing.

use super::Texts;
use crate::diagnostic::{Diagnostic, Place, likely_meant};
use crate::locale::file::{Entry, Field, Section, Status};
use crate::locale::{EngineText, LanguageId, LanguageIndex, LineKey};
use crate::project::inventory::status;
use crate::tools::exchange::excerpt;

const SYNC: &str = "run `dragoman sync`";

pub(super) fn of_entries(texts: &Texts<'_>) -> Vec<Diagnostic> {
    let (file, mut found) = (texts.catalog.file(), Vec::new());
    if let Some((game, inventory)) = &texts.game {
        for &line in inventory
            .units
            .iter()
            .filter(|unit| unit.entry.is_none())
            .filter_map(|unit| unit.uses.first())
        {
            found.push(
                Diagnostic::warning("unsynced", "this line is not in locale.yaml")
                    .at(game.place(&game.lines[line].origin))
                    .hint(SYNC),
            );
        }
        for entry in file
            .entries(Section::Lines)
            .filter(|entry| !entry.is_engine() && inventory.find(entry.key()).is_none())
        {
            let (message, field) = match inventory.find(entry.shared_key()) {
                Some(_) => ("no such speaker or place has this line", Field::Only),
                None => ("no script has this line", Field::Text(LanguageIndex::BASE)),
            };
            found.push(
                Diagnostic::warning("unused-entry", message)
                    .at(texts.place(&entry, field))
                    .hint(SYNC),
            );
        }
    }
    for entry in file.entries(Section::Lines) {
        let name = entry.get(Field::Engine);
        if entry.is_engine() && EngineText::named(name).is_none() {
            let problem =
                Diagnostic::warning("unknown-key", format!("the engine has no text `{name}`"))
                    .at(texts.place(&entry, Field::Engine));
            found.push(problem.suggest(
                name,
                EngineText::ALL.iter().map(|text| text.name()),
                "docs/locale.md lists them",
            ));
        }
        found.extend(entry.unknown_keys().filter_map(|(key, at)| {
            Some(slip(texts, key)?.at(texts.source.place(at..at + key.len())))
        }));
    }
    found
}

/// An unknown key is its writer's own business, unless it looks meant for the engine.
fn slip(texts: &Texts<'_>, key: &str) -> Option<Diagnostic> {
    let languages = texts.catalog.languages();
    let problem = Diagnostic::warning(
        "unknown-key",
        format!("`{key}` is not one of the game's languages or keys, and is not read"),
    );
    let is_code = |id: &LanguageId| id.is_known() && (key.len() == 2 || !id.is_general());
    match (key.parse().ok().filter(is_code), languages.closest(key)) {
        (Some(_), Some(near)) => {
            Some(problem.hint(format!("did you mean `{}`?", languages[near].id)))
        }
        (Some(_), None) => Some(problem.hint("add the language under `locales`")),
        (None, _) => {
            let known = Field::names().map(|name| -> &str { name }).chain(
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

pub(super) fn of_languages(texts: &Texts<'_>, languages: &[LanguageIndex]) -> Vec<Diagnostic> {
    let is_used = |entry: &Entry<'_>| {
        texts
            .game
            .as_ref()
            .is_none_or(|(_, inventory)| inventory.find(entry.key()).is_some())
    };
    let used = texts.catalog.file().entries(Section::Lines).filter(is_used);
    used.flat_map(|entry| {
        languages
            .iter()
            .filter_map(move |&index| of_translation(texts, entry, index))
    })
    .chain(languages.iter().filter_map(|&index| of_menus(texts, index)))
    .collect()
}

fn of_translation(texts: &Texts<'_>, entry: Entry<'_>, index: LanguageIndex) -> Option<Diagnostic> {
    let language = &texts.catalog.languages()[index];
    match status(texts.catalog.file(), Some(entry), index)? {
        Status::Translated => None,
        Status::Untranslated if language.partial => None,
        Status::Untranslated => {
            let place = Place::line(
                &texts.source.name,
                texts.source.line_of(entry.offset_of(Field::Text(index))),
            );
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
                .review(index)
                .map(|review| review.was)
                .filter(|was| !was.is_empty());
            let made_for = was
                .map(|was| format!(": it was made for {}", excerpt(was)))
                .unwrap_or_default();
            let problem = Diagnostic::warning(
                "review",
                format!("this translation is under review, and players do not see it{made_for}"),
            );
            Some(texts.about(problem, &entry, index).hint(format!(
                "edit it, or remove `{}` from the entry's `review`",
                language.id
            )))
        }
    }
}

fn of_menus(texts: &Texts<'_>, index: LanguageIndex) -> Option<Diagnostic> {
    let (file, language) = (texts.catalog.file(), &texts.catalog.languages()[index]);
    let is_lacking = |text: &&EngineText| {
        text.shipped(&language.id).is_none() && file.find(LineKey::engine(text.name())).is_none()
    };
    let lacking = EngineText::ALL.iter().filter(is_lacking).count();
    (lacking > 0 && texts.game.is_some() && !language.partial).then(|| {
        let message = format!(
            "the engine has no menus in {}, and {lacking} of its texts are not in locale.yaml",
            language.id
        );
        let place = texts
            .source
            .place(file.top_level("locales").unwrap_or_default().0);
        Diagnostic::warning("unsynced", message)
            .at(place)
            .hint(SYNC)
            .about(&language.id)
    })
}
