//! The `locale.yaml` of another copy of the game, as a file to import.

use foldhash::HashSet;

use super::document::{Cell, Document, Row};
use super::language::Naming;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{Catalog, Entry, LanguageIndex};
use crate::tools::edit::Declaration;
use crate::tools::edit::yaml::comments_in;

pub(super) fn read(source: &Source, naming: &Naming<'_>) -> Result<Document> {
    let copy = Catalog::parse(source)?;
    let languages = copy.languages();
    if !languages.base().id.is_akin(naming.base()) {
        let message = format!(
            "this file is written in {}, and the game in {}",
            languages.base().id,
            naming.base()
        );
        let problem = Diagnostic::error("unknown-language", message).at(Place::file(&source.name));
        return Err(problem
            .hint("check that it is from a copy of this game")
            .into());
    }
    let mut document = Document::default();
    let (mut taken, mut declared) = (Vec::new(), Vec::new());
    for index in languages.targets() {
        let (language, own) = (&languages[index], Declaration::of(languages, index));
        let place = || copy.place_in_languages(language.id.as_str());
        if naming
            .wanted
            .as_ref()
            .is_some_and(|wanted| *wanted != language.id)
        {
            document.pass_over(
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
            document.pass_over(place(), what, "import that file too");
        }
        let ours = naming
            .languages
            .exact(&language.id)
            .map(|index| Declaration::of(naming.languages, index));
        if ours.as_ref().is_some_and(|ours| *ours != own) {
            let what = format!(
                "the description, fonts or fallback of {} differ from the game's, and are not taken",
                language.id
            );
            document.pass_over(place(), what, "copy what you want of this line by hand");
        }
        taken.push((
            index,
            document.target(ours.as_ref().map_or(&own.id, |ours| &ours.id)),
        ));
        declared.push(own);
    }
    let row = |entry: Entry<'_>| Row {
        line: entry.place(LanguageIndex::BASE).line.unwrap_or(1),
        id: entry
            .engine()
            .map_or_else(|| entry.line_id().to_owned(), |text| text.id()),
        base: entry.base().to_owned(),
        context: entry.context().to_owned(),
        tells_context: true,
        genders: Some(entry.wording().genders.to_owned()),
        only: entry.only().to_owned(),
        note: entry.note().to_owned(),
        is_obsolete: entry.is_obsolete(),
        cells: taken
            .iter()
            .map(|&(index, target)| Cell::of(target, entry.translation(index)))
            .collect(),
        ..Row::default()
    };
    document.rows = copy.entries().map(row).collect();
    document.declared = Some(declared);
    name_remarks(&copy, naming.catalog, &mut document);
    Ok(document)
}

/// Names the comments and the user's own keys that `copy` has and the game lacks.
fn name_remarks(copy: &Catalog, game: &Catalog, document: &mut Document) {
    let ours: HashSet<String> = comments_in(game)
        .into_iter()
        .map(|(_, comment)| comment)
        .collect();
    for (at, comment) in comments_in(copy) {
        if !ours.contains(&comment) {
            let source = copy.source();
            document.pass_over_comment(Place::line(&source.name, source.line_of(at)), &comment);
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
            document.pass_over(place, format!("the key `{key}` is not read"), hint);
        }
    }
}
