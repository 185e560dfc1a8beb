//! The `locales` list at the top of `locale.yaml`.

use crate::assets::yaml::{self, Node};
use crate::assets::{has_extension, is_safe};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source, likely_meant};
use crate::locale::languages::MAX_LANGUAGES;
use crate::locale::{Language, LanguageId, LanguageIndex, Languages};

const KEYS: [&str; 6] = ["id", "description", "fonts", "fallback", "partial", "file"];
const EXAMPLE: &str =
    "each language is a line like: - { id: \"fr_FR\", description: \"Français\" }";

/// The list adds to the languages `under` it, which are those of a packed game, or changes them.
pub(super) fn read(
    source: &Source,
    list: Option<&Node<'_>>,
    under: Option<&Languages>,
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
    let mut reader = Reader {
        source,
        ids: Vec::new(),
    };
    for item in &items {
        let node = value(item, "id").unwrap_or(item);
        let text = node
            .text()
            .ok_or_else(|| reader.bad(node, "this language has no `id`", EXAMPLE))?;
        let hint =
            "use a code such as fr, pt_BR or zh_Hant; a made-up language is like en-x-pirate";
        let id: LanguageId = text
            .parse()
            .map_err(|cause: String| reader.bad(node, &cause, hint))?;
        if let Some(first) = reader.ids.iter().position(|known| *known == id) {
            let what = format!("the language `{id}`");
            return Err(
                yaml::twice(source, &what, items[first].span.start, node.span.clone()).into(),
            );
        }
        reader.ids.push(id);
    }
    let own = std::mem::take(&mut reader.ids);
    let mut all: Vec<Language> = under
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
        let mut language = reader.language(item, id)?;
        if let Some(node) = value(item, "file") {
            language.file = Some(reader.file(node, id, &all)?);
        }
        match all.iter_mut().find(|packed| packed.id == *id) {
            Some(packed) => {
                packed.file = language.file;
                packed.fonts.splice(
                    ..0,
                    language
                        .fonts
                        .into_iter()
                        .filter(|font| !packed.fonts.contains(font))
                        .collect::<Vec<_>>(),
                );
                value(item, "description")
                    .into_iter()
                    .for_each(|_| packed.description.clone_from(&language.description));
                value(item, "fallback")
                    .into_iter()
                    .for_each(|_| packed.fallback.clone_from(&language.fallback));
            }
            None => all.push(language),
        }
    }
    Ok(Languages::new(all))
}

fn value<'a>(item: &'a Node<'a>, key: &str) -> Option<&'a Node<'a>> {
    let is_key = |name: &Node<'_>| {
        name.text()
            .is_some_and(|name| name.eq_ignore_ascii_case(key))
    };
    item.pairs()
        .iter()
        .find(|(name, value)| is_key(name) && !value.is_blank())
        .map(|(_, value)| value)
}

/// The items of a list, or a single value as a list of one.
fn one_or_more<'a>(node: Option<&'a Node<'a>>) -> &'a [Node<'a>] {
    node.map_or(&[], |node| {
        if node.text().is_some() {
            std::slice::from_ref(node)
        } else {
            node.items()
        }
    })
}

struct Reader<'a> {
    source: &'a Source,
    ids: Vec<LanguageId>,
}

impl Reader<'_> {
    fn bad(&self, node: &Node<'_>, message: &str, hint: &str) -> Problems {
        yaml::bad_value(self.source, node, message, hint).into()
    }

    fn language(&self, item: &Node<'_>, id: &LanguageId) -> Result<Language> {
        for (key, _) in item.pairs() {
            let name = key.text().unwrap_or_default().to_lowercase();
            if let Some(meant) = likely_meant(&name, KEYS)
                .filter(|&meant| value(item, meant).is_none() && meant != name)
            {
                let message = format!("`{name}` is not a known key");
                return Err(self.bad(key, &message, &format!("did you mean `{meant}`?")));
            }
        }
        let partial = match value(item, "partial") {
            None => false,
            Some(node) => match node.text().unwrap_or_default().to_lowercase().as_str() {
                "true" | "yes" => true,
                "false" | "no" => false,
                _ => {
                    return Err(self.bad(
                        node,
                        "this is neither true nor false",
                        "write `partial: true`",
                    ));
                }
            },
        };
        let fallback = one_or_more(value(item, "fallback")).iter().map(|node| {
            let wanted = node.text().and_then(|text| text.parse::<LanguageId>().ok());
            let position = self.ids.iter().position(|id| Some(id) == wanted.as_ref());
            let hint = "write the id of another language of this list";
            let missing = || {
                self.bad(
                    node,
                    "this fallback is not among the game's languages",
                    hint,
                )
            };
            position
                .map(|at| LanguageIndex(at as u16))
                .ok_or_else(missing)
        });
        let description = value(item, "description").and_then(Node::text);
        Ok(Language {
            id: id.clone(),
            description: description.unwrap_or(id.as_str()).to_owned(),
            fonts: one_or_more(value(item, "fonts"))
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

    /// The name of the PO file that the language `id` lives in. `earlier` are the languages before it.
    fn file(&self, node: &Node<'_>, id: &LanguageId, earlier: &[Language]) -> Result<String> {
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
        let (message, hint) = match () {
            () if self.ids.first() == Some(id) => (
                "the base language has no file of its own",
                "its text is in the scripts, so remove `file`",
            ),
            () if !has_extension(&name, &["po"]) => {
                ("this is not the name of a PO file", &*example)
            }
            () if !is_safe(&name) => ("this file is outside the game's folder", &*example),
            () if earlier.iter().any(is_taken) => (
                "another language has this file",
                "give each language a file of its own",
            ),
            () => return Ok(name),
        };
        Err(self.bad(node, message, hint))
    }
}
