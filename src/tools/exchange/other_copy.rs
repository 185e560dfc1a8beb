//! Reads the `locale.yaml` of another copy of the game as a file to import. That is how a
//! translator who edits their own copy sends work back.

use foldhash::HashSet;

use super::document::{Document, DocumentRow, TranslationCell};
use super::language::LanguageResolver;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{Catalog, Entry, LanguageIndex};
use crate::tools::edit::LanguageDeclaration;
use crate::tools::edit::yaml::comments_in;

/// Reads the translations in every language of the copy, or only in the one that the user named. It
/// fails if the copy has another base language, the one that its scripts are written in. `resolver`
/// has the game's own text and languages.
pub(super) fn read(source: &Source, resolver: &LanguageResolver<'_>) -> Result<Document> {
    let copy = Catalog::parse(source)?;
    let languages = copy.languages();
    if !languages
        .base()
        .id
        .is_same_language_and_script(resolver.base())
    {
        let message = format!(
            "this file is written in {}, and the game in {}",
            languages.base().id,
            resolver.base()
        );
        let problem = Diagnostic::error("unknown-language", message).at(Place::file(&source.name));
        return Err(problem
            .hint("check that it is from a copy of this game")
            .into());
    }
    let mut document = Document::default();
    // `imported` pairs each language's index in the copy with its position in the document.
    let (mut imported, mut declared) = (Vec::new(), Vec::new());
    for index in languages.targets() {
        let (language, own) = (&languages[index], LanguageDeclaration::of(languages, index));
        let place = || copy.place_in_languages(language.id.as_str());
        if resolver
            .requested
            .as_ref()
            .is_some_and(|requested| *requested != language.id)
        {
            document.warn_ignored(
                place(),
                format!("{} is not read", language.id),
                "leave --lang out to take every language",
            );
            continue;
        }
        if let Some(file) = &language.file {
            let what = format!(
                "in that copy {} lives in {file}, which is not read",
                language.id
            );
            document.warn_ignored(place(), what, "import that file too");
        }
        let ours = resolver
            .languages
            .exact(&language.id)
            .map(|index| LanguageDeclaration::of(resolver.languages, index));
        if ours.as_ref().is_some_and(|ours| *ours != own) {
            let what = format!(
                "the description, fonts or fallback of {} differ from the game's, and are not taken",
                language.id
            );
            document.warn_ignored(place(), what, "copy what you want of this line by hand");
        }
        imported.push((
            index,
            document.add_target(ours.as_ref().map_or(&own.id, |ours| &ours.id)),
        ));
        declared.push(own);
    }
    let row = |entry: Entry<'_>| DocumentRow {
        line: entry.place(LanguageIndex::BASE).line.unwrap_or(1),
        id: entry
            .engine()
            .map_or_else(|| entry.line_id().to_owned(), |text| text.id()),
        base: entry.base().to_owned(),
        context: entry.context().to_owned(),
        is_context_known: true,
        genders: Some(entry.wording().genders.to_owned()),
        only: entry.only().to_owned(),
        note: entry.note().to_owned(),
        is_obsolete: entry.is_obsolete(),
        cells: imported
            .iter()
            .map(|&(index, target)| TranslationCell {
                is_unedited_export: entry.is_unedited_export(index),
                ..TranslationCell::from_translation(target, entry.translation(index))
            })
            .collect(),
        ..DocumentRow::default()
    };
    document.rows = copy.entries().map(row).collect();
    document.declared = Some(declared);
    warn_of_extras(&copy, resolver.catalog, &mut document);
    Ok(document)
}

/// Warns of the comments and unknown YAML keys that `copy` has and the game lacks, since an import
/// does not carry them over.
fn warn_of_extras(copy: &Catalog, game: &Catalog, document: &mut Document) {
    let ours: HashSet<String> = comments_in(game)
        .into_iter()
        .map(|(_, comment)| comment)
        .collect();
    for (at, comment) in comments_in(copy) {
        if !ours.contains(&comment) {
            let source = copy.source();
            document.warn_ignored_comment(Place::line(&source.name, source.line_of(at)), &comment);
        }
    }
    let keys: Vec<_> = copy
        .entries()
        .flat_map(|entry| entry.unknown_keys())
        .collect();
    let our_lines = game.source().text.lines().filter(|_| !keys.is_empty());
    let our_lines: HashSet<&str> = our_lines.map(str::trim).collect();
    let lines: Vec<&str> = copy
        .source()
        .text
        .lines()
        .filter(|_| !keys.is_empty())
        .collect();
    for (key, place) in keys {
        let place = place();
        let written = place.line.and_then(|line| lines.get(line - 1));
        if written.is_none_or(|line| !our_lines.contains(line.trim())) {
            let hint = "if it holds a translation, list its language under `locales`";
            document.warn_ignored(place, format!("the key `{key}` is not read"), hint);
        }
    }
}
