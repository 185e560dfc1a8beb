//! Which language a file means by `fr`, `FR-fr`, `French` or `Français (fr_FR)`.

use std::path::Path;

use icu_locale::subtags::Script;
use icu_properties::{PropertyParser, props};

use super::document::Document;
use super::stamp::Stamp;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::{Catalog, Language, LanguageId, Languages};
use crate::tools::edit::{Declaration, with_languages};

/// The languages whose regions a game often has apart. A file in another region of one of these is
/// for a language of its own.
const REGIONAL: [&str; 7] = ["de", "en", "es", "fr", "nl", "pt", "zh"];
/// The codes of languages that, beside other words in a heading, more likely mean something else.
const WORD_CODES: [&str; 10] = ["id", "no", "mt", "to", "as", "or", "is", "be", "my", "an"];
/// Words that a heading may have beside the name of its language.
const FILLER: [&str; 10] = [
    "translation",
    "translations",
    "translated",
    "text",
    "target",
    "string",
    "version",
    "new",
    "final",
    "in",
];

pub(super) struct Naming<'a> {
    pub catalog: &'a Catalog,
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
pub fn description(id: &LanguageId) -> String {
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

/// Those of `ids` that the game lacks, as a file has `declared` them or else with their usual names.
pub(super) fn lacking(
    catalog: &Catalog,
    ids: &[LanguageId],
    declared: Option<&[Declaration]>,
) -> Vec<Declaration> {
    let declaration = |id: &LanguageId| {
        let given = declared
            .into_iter()
            .flatten()
            .find(|declared| declared.id == *id);
        given.cloned().unwrap_or_else(|| Declaration {
            id: id.clone(),
            description: description(id),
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

/// `catalog` with the languages `new`. `None` if there are none.
pub(super) fn added(catalog: &Catalog, new: &[Declaration]) -> Result<Option<Catalog>> {
    (!new.is_empty())
        .then(|| with_languages(catalog, new))
        .transpose()
}

impl<'a> Naming<'a> {
    pub fn new(catalog: &'a Catalog, wanted: Option<&str>, path: &Path) -> Result<Self> {
        let languages = catalog.languages();
        let wanted = wanted.map(|name| require(languages, name)).transpose()?;
        Ok(Self {
            catalog,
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
            let parts = &id.locale().id;
            let is_script = |script: Script| {
                matches!(script.as_str(), "Hans" | "Hant" | "Jpan" | "Kore")
                    || PropertyParser::<props::Script>::new()
                        .get_strict(script.as_str())
                        .is_some()
            };
            let is_plausible = id.is_known()
                && (code.len() == 2 || parts.region.is_some() || parts.script.is_some())
                && parts.script.is_none_or(is_script);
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

    /// The language that a heading such as `German translation` or `Traduction (fr)` names.
    pub fn in_heading(&self, heading: &str) -> Option<LanguageId> {
        let is_filler = |word: &&str| {
            FILLER
                .iter()
                .any(|filler| filler.eq_ignore_ascii_case(word))
        };
        let without_filler = |separators: &[char]| {
            let all = heading.split(separators).filter(|word| !word.is_empty());
            let (filler, words): (Vec<&str>, Vec<&str>) = all.partition(is_filler);
            let named = || {
                self.identify(&words.join(" "))
                    .or_else(|| self.identify(&words.join("_")))
            };
            let is_language = |id: &LanguageId| {
                self.languages.exact(id).is_some() || !WORD_CODES.contains(&id.as_str())
            };
            (!filler.is_empty()).then(named)?.filter(is_language)
        };
        let in_brackets = || {
            let (outer, inner) = heading.strip_suffix([')', ']'])?.split_once(['(', '['])?;
            let is_remark = ["note", "comment", "status", "remark", "length"];
            let is_remark = is_remark
                .iter()
                .any(|word| outer.to_lowercase().contains(word));
            self.identify(inner).filter(|_| !is_remark)
        };
        without_filler(&[' ', ':'])
            .or_else(|| without_filler(&[' ', ':', '_', '-', '.', '(', ')', '[', ']']))
            .or_else(in_brackets)
    }

    /// The game's language that `id` stands for, where a service such as Crowdin has added a region
    /// to it: `ar` for `ar_SA`. `stamp` tells if `id` is what was exported.
    pub fn without_region(&self, id: LanguageId, stamp: Option<&Stamp>) -> LanguageId {
        let is_meant = self.languages.exact(&id).is_some()
            || self.wanted.as_ref() == Some(&id)
            || stamp.is_some_and(|stamp| stamp.exported(&id).is_some())
            || REGIONAL.contains(&id.locale().id.language.as_str())
            || !id.locale().extensions.is_empty();
        let general = self
            .languages
            .closest(id.as_str())
            .map(|index| &self.languages[index].id);
        general
            .filter(|general| general.is_general() && !is_meant)
            .cloned()
            .unwrap_or(id)
    }

    /// [`Self::identify`], where nothing but a language can stand.
    pub fn declared(&self, name: &str) -> Option<LanguageId> {
        self.identify(name)
            .or_else(|| require(self.languages, name).ok())
    }

    /// The language of a file that has one, from what the user named, what it `declares` or a `stamp`
    /// in it. Only a file that would otherwise be refused goes by its name, and `document` then says so.
    pub fn target(
        &self,
        declares: &str,
        stamp: Option<&Stamp>,
        place: Place,
        document: &mut Document,
    ) -> Result<LanguageId> {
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
            let id = (self.identify(&self.stem))
                .or_else(|| tails.find_map(|tail| self.identify(tail)))?;
            let message = format!(
                "this file does not say which language it is in, so its name is taken to mean {id}"
            );
            let problem = Diagnostic::warning("unknown-language", message).at(place.clone());
            document
                .warnings
                .push(problem.hint("name the language with --lang"));
            Some(id)
        };
        let declared = self
            .declared(declares)
            .map(|id| self.without_region(id, stamp));
        let in_stamp = || self.declared(stamp?.sole_language()?);
        let language = match (declared, &self.wanted) {
            (Some(declared), Some(wanted))
                if declared.locale().id.language != wanted.locale().id.language =>
            {
                return Err(error(
                    format!("this file says that it is in {declared}, and not in {wanted}"),
                    "leave --lang out, or correct the language in the file",
                ));
            }
            (declared, wanted) => wanted
                .clone()
                .or(declared)
                .or_else(in_stamp)
                .or_else(in_name),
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
