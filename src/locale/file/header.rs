//! Reads the `locales` list at the top of `locale.yaml`, which declares the game's languages.

use crate::assets::yaml::{self, Node};
use crate::assets::{has_extension, is_safe_name};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source, likely_meant};
use crate::locale::languages::MAX_LANGUAGES;
use crate::locale::{Language, LanguageId, LanguageIndex, Languages};

/// The keys that a language may have.
const KEYS: [&str; 6] = ["id", "description", "fonts", "fallback", "partial", "file"];
/// The hint for a list that is missing or has the wrong shape.
const EXAMPLE: &str =
    "each language is a line like: - { id: \"fr_FR\", description: \"Français\" }";

/// Reads the languages in `list`, the value of `locales`.
///
/// For a file beside a released game's pack, `packed_languages` are the pack's. The list adds to
/// those. For a language that the pack has, it changes only the keys that it gives.
pub(super) fn read(
    source: &Source,
    list: Option<&Node<'_>>,
    packed_languages: Option<&Languages>,
) -> Result<Languages> {
    let items: Vec<&Node<'_>> = list
        .iter()
        .flat_map(|l| l.items())
        .filter(|i| !i.is_blank())
        .collect();
    if !(1..=MAX_LANGUAGES).contains(&items.len()) {
        let place = list.map_or(Place::line(&source.name, 1), |list| {
            source.place(list.span.clone())
        });
        let message = format!("the file needs a list `locales:` of 1 to {MAX_LANGUAGES} languages");
        return Err(Diagnostic::error("bad-value", message)
            .at(place)
            .hint(EXAMPLE)
            .into());
    }
    let mut reader = HeaderReader {
        source,
        ids: Vec::new(),
    };
    for item in &items {
        let node = value_of(item, "id").unwrap_or(item);
        let text = node
            .text()
            .ok_or_else(|| reader.bad_value(node, "this language has no `id`", EXAMPLE))?;
        let hint =
            "use a code such as fr, pt_BR or zh_Hant; a made-up language is like en-x-pirate";
        let id: LanguageId = text
            .parse()
            .map_err(|cause: String| reader.bad_value(node, &cause, hint))?;
        if let Some(first) = reader.ids.iter().position(|known| *known == id) {
            let what = format!("the language `{id}`");
            return Err(yaml::duplicate_error(
                source,
                &what,
                items[first].span.start,
                node.span.clone(),
            )
            .into());
        }
        reader.ids.push(id);
    }
    let own = std::mem::take(&mut reader.ids);
    let mut all: Vec<Language> = packed_languages
        .into_iter()
        .flat_map(Languages::real)
        .cloned()
        .collect();
    reader.ids = all.iter().map(|language| language.id.clone()).collect();
    reader.ids.extend(
        own.iter()
            .filter(|&id| all.iter().all(|language| language.id != *id))
            .cloned(),
    );
    for (item, id) in items.iter().zip(&own) {
        let mut language = reader.read_language(item, id)?;
        if let Some(node) = value_of(item, "file") {
            language.file = Some(reader.read_file_name(node, id, &all)?);
        }
        match all.iter_mut().find(|packed| packed.id == *id) {
            Some(packed) => {
                packed.file = language.file;
                language.fonts.retain(|font| !packed.fonts.contains(font));
                packed.fonts.splice(..0, language.fonts);
                if value_of(item, "description").is_some() {
                    packed.description = language.description;
                }
                if value_of(item, "fallback").is_some() {
                    packed.fallback = language.fallback;
                }
            }
            None => all.push(language),
        }
    }
    Ok(Languages::new(all))
}

/// Returns the value that the language `item` has for `key` in any letter case, unless it is blank.
fn value_of<'a>(item: &'a Node<'a>, key: &str) -> Option<&'a Node<'a>> {
    let is_key = |name: &Node<'_>| {
        name.text()
            .is_some_and(|name| name.eq_ignore_ascii_case(key))
    };
    item.pairs()
        .iter()
        .find(|(name, value)| is_key(name) && !value.is_blank())
        .map(|(_, value)| value)
}

/// Returns the items of a list, or a single value as a list of one.
fn one_or_more<'a>(node: Option<&'a Node<'a>>) -> &'a [Node<'a>] {
    node.map_or(&[], |node| {
        if node.text().is_some() {
            std::slice::from_ref(node)
        } else {
            node.items()
        }
    })
}

/// Reads the items of the list.
struct HeaderReader<'a> {
    source: &'a Source,
    /// The ids of all the game's languages, in order, which a `fallback` may name.
    ids: Vec<LanguageId>,
}

impl HeaderReader<'_> {
    /// Returns the error for a wrong value at `node`.
    fn bad_value(&self, node: &Node<'_>, message: &str, hint: &str) -> Problems {
        yaml::bad_value(self.source, node, message, hint).into()
    }

    /// Reads all but the `file` of the language `id`.
    fn read_language(&self, item: &Node<'_>, id: &LanguageId) -> Result<Language> {
        for (key, _) in item.pairs() {
            let name = key.text().unwrap_or_default().to_lowercase();
            if let Some(meant) = likely_meant(&name, KEYS)
                .filter(|&meant| value_of(item, meant).is_none() && meant != name)
            {
                let message = format!("`{name}` is not a known key");
                return Err(self.bad_value(key, &message, &format!("did you mean `{meant}`?")));
            }
        }
        let partial = match value_of(item, "partial") {
            None => false,
            Some(node) => match node.text().unwrap_or_default().to_lowercase().as_str() {
                "true" | "yes" => true,
                "false" | "no" => false,
                _ => {
                    return Err(self.bad_value(
                        node,
                        "this is neither true nor false",
                        "write `partial: true`",
                    ));
                }
            },
        };
        let fallback = one_or_more(value_of(item, "fallback")).iter().map(|node| {
            let wanted = node.text().and_then(|text| text.parse::<LanguageId>().ok());
            let position = self.ids.iter().position(|id| Some(id) == wanted.as_ref());
            let hint = "write the id of another language of this list";
            let missing = || {
                self.bad_value(
                    node,
                    "this fallback is not among the game's languages",
                    hint,
                )
            };
            position
                .map(|at| LanguageIndex(at as u16))
                .ok_or_else(missing)
        });
        let description = value_of(item, "description").and_then(Node::text);
        Ok(Language {
            id: id.clone(),
            description: description.unwrap_or(id.as_str()).to_owned(),
            fonts: one_or_more(value_of(item, "fonts"))
                .iter()
                .filter_map(Node::text)
                .map(str::to_owned)
                .collect(),
            fallback: fallback.collect::<Result<_>>()?,
            partial,
            pseudo: None,
            file: None,
        })
    }

    /// Reads and checks `node`, the path of the PO file of the language `id`. `earlier` are the
    /// languages before it.
    fn read_file_name(
        &self,
        node: &Node<'_>,
        id: &LanguageId,
        earlier: &[Language],
    ) -> Result<String> {
        let parts = node.text().unwrap_or_default().split(['/', '\\']);
        let name = parts
            .filter(|&part| part != ".")
            .collect::<Vec<_>>()
            .join("/");
        let is_taken = |other: &Language| {
            (other.file.as_ref()).is_some_and(|file| file.eq_ignore_ascii_case(&name))
        };
        let example =
            format!("write a path inside the game's folder, like file: \"locale/{id}.po\"");
        let (message, hint) = if self.ids.first() == Some(id) {
            (
                "the base language has no file of its own",
                "its text is in the scripts, so remove `file`",
            )
        } else if !has_extension(&name, &["po"]) {
            ("this is not the name of a PO file", &*example)
        } else if !is_safe_name(&name) {
            ("this file is outside the game's folder", &*example)
        } else if earlier.iter().any(is_taken) {
            (
                "another language has this file",
                "give each language a file of its own",
            )
        } else {
            return Ok(name);
        };
        Err(self.bad_value(node, message, hint))
    }
}
