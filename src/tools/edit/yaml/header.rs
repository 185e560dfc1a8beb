//! Writes the list `locales`, which declares the languages at the top of `locale.yaml`, and whole
//! new files that start with one.

use super::entry::{self, Tagging};
use super::layout::DEFAULT_INDENT;
use super::{changes, uneditable};
use crate::assets::yaml;
use crate::assets::yaml::edit::{Patch, column, dash_before, quoted};
use crate::diagnostic::{Result, Source, Span};
use crate::locale::{Catalog, FILE_NAME, LanguageId, LanguageIndex, Languages};
use crate::tools::edit::EntryValues;

/// A language as its line under `locales` declares it.
#[derive(Clone, Debug, PartialEq)]
pub struct LanguageDeclaration {
    pub id: LanguageId,
    /// The name that players see in the menu of languages.
    pub description: String,
    /// The paths of the font files that the game supplies for it.
    pub fonts: Vec<String>,
    /// The languages to show, in order, where this one has no translation.
    pub fallback: Vec<LanguageId>,
    /// Whether it translates only some lines, and so gets no `TODO` for the rest.
    pub partial: bool,
}

impl LanguageDeclaration {
    /// Returns the declaration of the language at `index`.
    pub fn of(languages: &Languages, index: LanguageIndex) -> Self {
        let language = &languages[index];
        Self {
            id: language.id.clone(),
            description: language.description.clone(),
            fonts: language.fonts.clone(),
            fallback: language
                .fallback
                .iter()
                .map(|&other| languages[other].id.clone())
                .collect(),
            partial: language.partial,
        }
    }

    /// Returns the declaration in braces, on one line. A fallback is left out unless it `is_listed`
    /// among the languages that the file will have.
    fn to_yaml(&self, is_listed: impl Fn(&LanguageId) -> bool) -> String {
        let list = |key: &str, items: Vec<String>| match items[..] {
            [] => String::new(),
            _ => format!(", {key}: [{}]", items.join(", ")),
        };
        let fallback = self.fallback.iter().filter(|id| is_listed(id));
        format!(
            "{{ id: {}, description: {}{}{}{} }}",
            quoted(self.id.as_str()),
            quoted(&self.description),
            list(
                "fonts",
                self.fonts.iter().map(|font| quoted(font)).collect()
            ),
            list("fallback", fallback.map(|id| quoted(id.as_str())).collect()),
            if self.partial { ", partial: true" } else { "" },
        )
    }
}

/// Returns a new `locale.yaml` that has the `chosen` languages and `entries`.
pub fn new_locale_file<'a>(
    languages: &Languages,
    chosen: &[LanguageIndex],
    entries: impl Iterator<Item = EntryValues<'a>>,
) -> Source {
    let is_listed = |id: &LanguageId| chosen.iter().any(|&index| languages[index].id == *id);
    let mut text = String::from("locales:\n");
    for &index in chosen {
        text += &format!(
            "  - {}\n",
            LanguageDeclaration::of(languages, index).to_yaml(is_listed)
        );
    }
    text += "\nlines:\n";
    let languages = languages.without_files();
    for values in entries {
        let fields = changes(&values, None, &languages);
        text.extend([
            "\n",
            &entry::new_entry(&fields, &Tagging::Nothing, &languages, DEFAULT_INDENT),
            "\n",
        ]);
    }
    Source::new(FILE_NAME, text)
}

/// Returns `catalog`, the game's text, with the languages `new` at the end of `locales`.
pub fn with_languages(catalog: &Catalog, new: &[LanguageDeclaration]) -> Result<Catalog> {
    let source = catalog.source();
    let (key, list) = catalog.file().top_level("locales").unwrap_or_default();
    let is_listed = |id: &LanguageId| {
        catalog.languages().exact(id).is_some() || new.iter().any(|other| other.id == *id)
    };
    let items: Vec<String> = new
        .iter()
        .map(|language| language.to_yaml(is_listed))
        .collect();
    let edited = Source::new(
        &source.name,
        with_items(source, key.start..list.end, &items)?,
    );
    catalog.with_source(edited.into())
}

/// Returns the text of `source` with the items `new`, which are YAML, at the end of a list. `pair`
/// is the span of that list with its key.
pub fn with_items(source: &Source, pair: Span, new: &[String]) -> Result<String> {
    let (text, tree) = (source.text.as_str(), yaml::parse_tree(source, pair)?);
    let items = tree
        .pairs()
        .first()
        .map_or(&[][..], |(_, list)| list.items());
    let (first, last) =
        (items.first().zip(items.last())).ok_or_else(|| uneditable(source, "no languages"))?;
    let mut patch = Patch::new(text);
    let indent = dash_before(text, first.span.start).map(|dash| column(text, dash));
    for item in new {
        match indent {
            Some(indent) => {
                patch.add_lines_below(last.span.end, &format!("{:indent$}- {item}", ""))
            }
            None => patch.add_in_brackets(last.span.end, item),
        }
    }
    Ok(patch.apply())
}
