//! The warnings that `check` and `sync` give about PO files, mostly for translations that are there
//! but that players would not get.
//!
//! A language's translations are in `locale.yaml`, unless its declaration there names a PO `file`.
//! The language then *lives in* that file.

use crate::assets::{Assets, has_extension};
use crate::diagnostic::{Diagnostic, Place};
use crate::locale::po::PoFile;
use crate::locale::{Catalog, Entry, Language, LanguageId, LanguageIndex, Translation};
use crate::tools::exchange::language_menu_name;
use crate::tools::history::History;

/// The folder that the manual suggests for PO files.
const USUAL_FOLDER: &str = "locale";

/// Returns the warnings for `check`: what `sync` would put right, and what is [`unfixable`].
pub fn all(catalog: &Catalog, assets: &Assets) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (language, po) in catalog.po_files() {
        let id = &catalog.languages()[language].id;
        // Whether `locale.yaml` has a translation that the PO file overrides.
        let is_hidden = |entry: &Entry<'_>| {
            let Translation { text, .. } = entry.record().translation(language);
            !text.is_empty() && text != entry.text(language)
        };
        for entry in catalog.lines().filter(is_hidden) {
            let message = format!(
                "{id} lives in {}, which has another text for this line",
                po.name
            );
            let place = entry.place(LanguageIndex::BASE);
            found.push(Diagnostic::warning("unsynced", message).at(place).about(id));
        }
        if !assets.has(&po.name) {
            let message = format!("{} is not there yet", po.name);
            let place = catalog.place_in_languages(&po.name);
            found.push(Diagnostic::warning("unsynced", message).at(place).about(id));
        }
    }
    let hint = |problem: Diagnostic| problem.hint("run `dragoman sync`");
    found
        .into_iter()
        .map(hint)
        .chain(unfixable(catalog, assets))
        .collect()
}

/// Returns the warnings that `sync` cannot put right: a header that names another language, entries
/// with gettext's plural forms, and PO files that no language names.
pub fn unfixable(catalog: &Catalog, assets: &Assets) -> Vec<Diagnostic> {
    let own = catalog.po_files().flat_map(|(language, po)| {
        let id = &catalog.languages()[language].id;
        let problems = other_language(id, po).into_iter().chain(plurals(po));
        problems.map(move |problem| problem.about(id))
    });
    own.chain(unlisted_files(catalog, assets)).collect()
}

/// Warns of each language for which `history` records past translations and whose PO file now has
/// none, as when the real file was left behind in a move.
pub fn emptied(catalog: &Catalog, history: &History) -> Vec<Diagnostic> {
    let problem = |(language, po): (LanguageIndex, &std::sync::Arc<PoFile>)| {
        let id = &catalog.languages()[language].id;
        let has_had_text = history.versions(id).is_some_and(|known| !known.is_empty());
        let is_blank = |entry: Entry<'_>| entry.text(language).is_empty();
        (has_had_text && catalog.entries().all(is_blank)).then(|| {
            let message = format!("{id} has had translations, and this file has none");
            let hint = "if its old file was moved or overwritten, put that here again";
            Diagnostic::warning("emptied-file", message)
                .at(Place::file(&po.name))
                .hint(hint)
        })
    };
    catalog.po_files().filter_map(problem).collect()
}

/// Warns if the header of `po` declares a language that is unrelated to `id`.
fn other_language(id: &LanguageId, po: &PoFile) -> Option<Diagnostic> {
    let declared: LanguageId = po.declared_language()?.parse().ok()?;
    (!declared.is_same_language_and_script(id)).then(|| {
        let message = format!("{id} lives in this file, but its header says that it is {declared}");
        let hint = "put the right file here, or correct its `Language`";
        Diagnostic::warning("other-language", message)
            .at(Place::file(&po.name))
            .hint(hint)
    })
}

/// Warns of each entry that has gettext's plural forms, which are not read.
fn plurals(po: &PoFile) -> impl Iterator<Item = Diagnostic> {
    po.plural_entries().map(|place| {
        Diagnostic::warning(
            "ignored",
            "this entry has gettext plural forms, and is not read",
        )
        .at(place)
        .hint("write it as one text: {n, plural, one {...} other {...}}")
    })
}

/// Warns of each PO file that no language names, such as Weblate adds for a new language. It looks
/// in the folders of the languages' files, and in the usual one if `sync` has ever written there.
fn unlisted_files(catalog: &Catalog, assets: &Assets) -> Vec<Diagnostic> {
    let names: Vec<&str> = catalog.po_files().map(|(_, po)| po.name.as_str()).collect();
    let was_used = assets.has(&format!("{USUAL_FOLDER}/{}", super::TEMPLATE))
        && assets.has(&format!("{USUAL_FOLDER}/.gitattributes"));
    let mut folders: Vec<&str> = names
        .iter()
        .filter_map(|name| Some(name.rsplit_once('/')?.0))
        .chain(was_used.then_some(USUAL_FOLDER))
        .collect();
    folders.sort_unstable();
    folders.dedup();
    let files = folders.into_iter().flat_map(|folder| assets.list(folder));
    let unlisted =
        files.filter(|file| has_extension(file, &["po"]) && !names.contains(&file.as_str()));
    let problem = |file: String| {
        let message = "no language lives in this file, so players do not get it";
        Diagnostic::warning("unlisted-file", message)
            .at(Place::file(&file))
            .hint(remedy(catalog, &file))
    };
    unlisted.map(problem).collect()
}

/// Returns the hint for a `file` that no language names. It guesses the language from the file's
/// name.
fn remedy(catalog: &Catalog, file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    let Some(Ok(id)) = name.split('.').next().map(str::parse::<LanguageId>) else {
        return format!("give a language this under `locales` in locale.yaml: file: \"{file}\"");
    };
    let is_meant = |language: &&Language| {
        language.id == id || (language.id.is_same_language_and_script(&id) && id.is_general())
    };
    let languages = catalog.languages();
    match languages
        .targets()
        .map(|index| &languages[index])
        .find(is_meant)
    {
        Some(Language { id, .. }) => format!(
            "run `dragoman import . {file}` and delete it; or, for {id} to live there, give it this under `locales`: file: \"{file}\""
        ),
        None => format!(
            "add this line under `locales` in locale.yaml: - {{ id: \"{id}\", description: \"{}\", file: \"{file}\" }}",
            language_menu_name(&id)
        ),
    }
}
