//! Adds the languages that a file from a translator has and the game lacks, and names them for the
//! language menu.

use super::language::iso_language;
use crate::diagnostic::Result;
use crate::locale::{Catalog, LanguageId};
use crate::tools::edit::{LanguageDeclaration, with_languages};

/// Returns the name that the language menu shows for a new language: what its speakers call it, and
/// its region or script if that is not the usual one.
pub fn language_menu_name(id: &LanguageId) -> String {
    let code = id.locale().id.language;
    let Some(name) =
        iso_language(id).map(|language| language.to_autonym().unwrap_or(language.to_name()))
    else {
        return id.to_string();
    };
    let mut letters = name
        .split([',', '('])
        .next()
        .unwrap_or(name)
        .trim()
        .trim_matches('\u{200e}')
        .chars();
    let name: String = letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect();
    let is_usual = code
        .as_str()
        .parse::<LanguageId>()
        .is_ok_and(|usual| usual.full_tag() == id.full_tag());
    match id.tag().split_once('-').filter(|_| !is_usual) {
        Some((_, rest)) => format!("{name} ({rest})"),
        None => name,
    }
}

/// Returns a declaration for each of `ids` that the game lacks. It is taken from `declared`, the
/// imported file's own declarations, or else made with the language's usual name.
pub(super) fn declare_missing(
    catalog: &Catalog,
    ids: &[LanguageId],
    declared: Option<&[LanguageDeclaration]>,
) -> Vec<LanguageDeclaration> {
    let declaration = |id: &LanguageId| {
        let given = declared
            .into_iter()
            .flatten()
            .find(|declared| declared.id == *id);
        given.cloned().unwrap_or_else(|| LanguageDeclaration {
            id: id.clone(),
            description: language_menu_name(id),
            fonts: Vec::new(),
            fallback: Vec::new(),
            partial: false,
        })
    };
    let new = ids
        .iter()
        .filter(|id| catalog.languages().exact(id).is_none());
    new.map(declaration).collect()
}

/// Returns `catalog` with the languages `new` added, or `None` if there are none to add.
pub(super) fn add_to(catalog: &Catalog, new: &[LanguageDeclaration]) -> Result<Option<Catalog>> {
    (!new.is_empty())
        .then(|| with_languages(catalog, new))
        .transpose()
}
