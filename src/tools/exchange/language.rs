//! Which language a file means by `fr`, `FR-fr`, `French` or `Français (fr_FR)`.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::{Catalog, Language, LanguageId, Languages};
use crate::tools::edit::with_languages;

pub(super) struct Naming<'a> {
    pub languages: &'a Languages,
    /// The language that the user named.
    pub wanted: Option<LanguageId>,
    /// The file's name without its extension.
    stem: String,
}

/// The game's own id for the language `id`, or else `id` in its usual spelling, as a new one.
fn in_game(languages: &Languages, id: LanguageId) -> LanguageId {
    let closest = languages
        .closest(id.as_str())
        .map(|index| &languages[index].id);
    let is_same = |known: &&LanguageId| {
        id.is_general()
            || **known == id
            || (known.is_general()
                && id.locale().extensions.is_empty()
                && known.full_tag() == id.full_tag())
    };
    closest
        .filter(is_same)
        .cloned()
        .or_else(|| id.tag().replace('-', "_").parse().ok())
        .unwrap_or(id)
}

/// The language that a user names on the command line. It need not be in the game yet.
pub(super) fn require(languages: &Languages, name: &str) -> Result<LanguageId> {
    let is_real = |id: &LanguageId| {
        languages.exact(id).is_some()
            || (by_code(id).is_some() && crate::locale::Pseudo::named(name).is_none())
    };
    let id = name.parse().ok().filter(is_real).or_else(|| by_name(name));
    let unknown = || {
        Diagnostic::error("unknown-language", format!("`{name}` is not a language id"))
            .hint("write one like fr, pt_BR or zh_Hant")
    };
    Ok(in_game(languages, id.ok_or_else(unknown)?))
}

fn by_code(id: &LanguageId) -> Option<isolang::Language> {
    let code = id.locale().id.language;
    isolang::Language::from_639_1(code.as_str())
        .or_else(|| isolang::Language::from_639_3(code.as_str()))
}

/// By its name in English or in itself.
fn by_name(name: &str) -> Option<LanguageId> {
    let name = name.to_lowercase();
    let is_named = |known: &str| {
        known
            .to_lowercase()
            .split([',', '('])
            .any(|known| known.trim() == name)
    };
    let mut common = isolang::languages().filter(|language| language.to_639_1().is_some());
    let found = common.find(|language| {
        is_named(language.to_name()) || language.to_autonym().is_some_and(is_named)
    });
    found
        .and_then(|language| language.to_639_1())
        .or((name == "greek").then_some("el"))?
        .parse()
        .ok()
}

/// What the language menu calls a language that an import adds.
pub(super) fn description(id: &LanguageId) -> String {
    let code = id.locale().id.language;
    let Some(name) =
        by_code(id).map(|language| language.to_autonym().unwrap_or(language.to_name()))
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

/// The file with those of `ids` declared that it lacks. `None` if it has them all.
pub(super) fn added(
    source: &Source,
    catalog: &Catalog,
    ids: &[LanguageId],
) -> Result<Option<(Source, Catalog)>> {
    let new = ids
        .iter()
        .filter(|id| catalog.languages().exact(id).is_none());
    let new: Vec<_> = new.map(|id| (id, description(id))).collect();
    if new.is_empty() {
        return Ok(None);
    }
    let source = with_languages(source, catalog.file(), &new)?;
    Catalog::parse(&source).map(|catalog| Some((source, catalog)))
}

impl<'a> Naming<'a> {
    pub fn new(languages: &'a Languages, wanted: Option<&str>, path: &Path) -> Result<Self> {
        let wanted = wanted.map(|name| require(languages, name)).transpose()?;
        Ok(Self {
            languages,
            wanted,
            stem: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        })
    }

    pub fn base(&self) -> &'a LanguageId {
        &self.languages.base().id
    }

    /// The language that a heading or a header's value names, if it names one.
    pub fn identify(&self, name: &str) -> Option<LanguageId> {
        let (name, languages) = (name.trim(), self.languages);
        let mut declared = languages.indices().map(|index| &languages[index]);
        let is_named = |language: &&Language| {
            language.description.to_lowercase() == name.to_lowercase()
                || language
                    .id
                    .tag()
                    .replace('-', " ")
                    .eq_ignore_ascii_case(name)
        };
        if let Some(named) = declared.find(is_named) {
            return Some(named.id.clone());
        }
        // Many short words are the code of some language, so a new one must look like a code.
        let by_code = |code: &str| {
            let id = in_game(
                languages,
                code.parse().ok().filter(|_| !code.contains('.'))?,
            );
            let is_plausible = id.is_known()
                && (code.len() == 2
                    || id.locale().id.region.is_some()
                    || id.locale().id.script.is_some());
            (is_plausible || languages.exact(&id).is_some() || self.wanted.as_ref() == Some(&id))
                .then_some(id)
        };
        let either =
            |name: &str| by_code(name).or_else(|| Some(in_game(languages, by_name(name)?)));
        match name
            .strip_suffix([')', ']'])
            .and_then(|rest| rest.split_once(['(', '[']))
        {
            None => either(name),
            Some((outer, inner)) => {
                // `French (fr_CA)`, or `French (CA)`.
                let outer = by_name(outer.trim()).or_else(|| outer.trim().parse().ok())?;
                let regional =
                    || by_code(&format!("{}_{}", outer.locale().id.language, inner.trim()));
                by_code(inner.trim())
                    .filter(|id| id.locale().id.language == outer.locale().id.language)
                    .or_else(regional)
            }
        }
    }

    /// [`Self::identify`], where nothing but a language can stand.
    pub fn declared(&self, name: &str) -> Option<LanguageId> {
        self.identify(name)
            .or_else(|| require(self.languages, name).ok())
    }

    /// The language of a file that has one, from what it `declares`, what the user named, or its name.
    pub fn target(&self, declares: &str, place: Place) -> Result<LanguageId> {
        let error = |message: String, hint: &str| {
            Diagnostic::error("unknown-language", message)
                .at(place.clone())
                .hint(hint)
                .into()
        };
        let in_name = || {
            let mut tails = self
                .stem
                .match_indices(['-', '_', '.', ' '])
                .map(|(at, _)| &self.stem[at + 1..]);
            self.identify(&self.stem)
                .or_else(|| tails.find_map(|tail| self.identify(tail)))
        };
        let language = match (self.declared(declares), &self.wanted) {
            (Some(declared), Some(wanted))
                if declared.locale().id.language != wanted.locale().id.language =>
            {
                return Err(error(
                    format!("this file says that it is in {declared}, and not in {wanted}"),
                    "leave --lang out, or correct the language in the file",
                ));
            }
            (declared, wanted) => wanted.clone().or(declared).or_else(in_name),
        };
        match language {
            None => Err(error(
                "this file does not say which language it is in".to_owned(),
                "name it with --lang, like --lang fr_FR",
            )),
            Some(id) if id == *self.base() => Err(error(
                format!("this file is in {id}, which the game is written in"),
                "the base text is changed in the scripts; for another region, name it with --lang",
            )),
            Some(id) => Ok(id),
        }
    }
}
