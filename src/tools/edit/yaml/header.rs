//! Writes the `locales` list of `locale.yaml`.

use super::entry::{self, Tagging};
use super::{apply, changes, layout, quoted, uneditable};
use crate::assets::yaml;
use crate::diagnostic::{Result, Source, Span};
use crate::locale::{Catalog, FILE_NAME, LanguageId, LanguageIndex, Languages};
use crate::tools::edit::Values;

/// A language as its line under `locales` declares it.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub id: LanguageId,
    pub description: String,
    pub fonts: Vec<String>,
    pub fallback: Vec<LanguageId>,
    pub partial: bool,
}

impl Declaration {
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

    /// It leaves out a fallback that is not among the languages that the file will have.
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

/// A new file with the `chosen` languages, and `entries`.
pub fn whole_file<'a>(
    languages: &Languages,
    chosen: &[LanguageIndex],
    entries: impl Iterator<Item = Values<'a>>,
) -> Source {
    let is_listed = |id: &LanguageId| chosen.iter().any(|&index| languages[index].id == *id);
    let mut text = String::from("locales:\n");
    for &index in chosen {
        text += &format!(
            "  - {}\n",
            Declaration::of(languages, index).to_yaml(is_listed)
        );
    }
    text += "\nlines:\n";
    let languages = languages.without_files();
    for values in entries {
        let fields = changes(&values, None, &languages);
        text.extend([
            "\n",
            &entry::fresh(&fields, &Tagging::Nothing, &languages, 2),
            "\n",
        ]);
    }
    Source::new(FILE_NAME, text)
}

/// `catalog` with the languages `new` at the end of `locales`.
pub fn with_languages(catalog: &Catalog, new: &[Declaration]) -> Result<Catalog> {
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

/// The text of `source` with `new` at the end of a list. `pair` is the list with its key.
pub fn with_items(source: &Source, pair: Span, new: &[String]) -> Result<String> {
    let (text, tree) = (source.text.as_str(), yaml::tree(source, pair)?);
    let items = tree
        .pairs()
        .first()
        .map_or(&[][..], |(_, list)| list.items());
    let (first, last) =
        (items.first().zip(items.last())).ok_or_else(|| uneditable(source, "no languages"))?;
    let (end, gap) = match layout::dash_before(text, first.span.start) {
        Some(dash) => {
            let indent = layout::column(text, dash);
            (
                layout::line_end(text, last.span.end),
                format!("{}{:indent$}- ", layout::line_break(text), ""),
            )
        }
        None => (last.span.end, ", ".to_owned()),
    };
    let added: String = new.iter().flat_map(|item| [&*gap, item]).collect();
    Ok(apply(text, 0..text.len(), vec![(end..end, added)]))
}
