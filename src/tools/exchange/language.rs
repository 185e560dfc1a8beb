//! Works out which language a file or a user means by a name such as `fr`, `FR-fr`, `French` or
//! `Français (fr_FR)`. The result is the game's own id if the game has that language.
//!
//! A row's *stamp* is the hashes of its texts, which an export writes into it.

use std::path::Path;

use icu_locale::subtags::Script;
use icu_properties::{PropertyParser, props};

use super::document::Document;
use super::stamp::ExportStamp;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::{Catalog, Language, LanguageId, Languages};

/// The languages that games often translate once for each region. A file in another region of one
/// of these is for a language of its own.
const REGIONAL: [&str; 7] = ["de", "en", "es", "fr", "nl", "pt", "zh"];
/// Language codes that are also ordinary words. Beside other words in a heading, they count as a
/// language only if the game has it.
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

/// Resolves the names of languages in one file that is being imported.
pub(super) struct LanguageResolver<'a> {
    /// The text of the game that the file is imported into.
    pub catalog: &'a Catalog,
    pub languages: &'a Languages,
    /// The language that the user named with `--lang`.
    pub requested: Option<LanguageId>,
    /// The file's name without its extension, which is the last clue to its language.
    file_stem: String,
}

/// Returns the game's own id for the language `id`. For a language that the game lacks, it returns
/// `id` in its usual spelling.
fn to_game_id(languages: &Languages, id: LanguageId) -> LanguageId {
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

/// Returns the language that the user names on the command line, by id or by name. It need not be
/// in the game yet.
pub(super) fn parse_argument(languages: &Languages, name: &str) -> Result<LanguageId> {
    let is_real = |id: &LanguageId| {
        languages.exact(id).is_some()
            || (iso_language(id).is_some() && crate::locale::Pseudo::named(name).is_none())
    };
    let id = name
        .parse()
        .ok()
        .filter(is_real)
        .or_else(|| id_from_name(name));
    let unknown = || {
        Diagnostic::error("unknown-language", format!("`{name}` is not a language id"))
            .hint("write one like fr, pt_BR or zh_Hant")
    };
    Ok(to_game_id(languages, id.ok_or_else(unknown)?))
}

/// Returns the ISO 639 language that `id` is in, if there is one.
pub(super) fn iso_language(id: &LanguageId) -> Option<isolang::Language> {
    let code = id.locale().id.language;
    isolang::Language::from_639_1(code.as_str())
        .or_else(|| isolang::Language::from_639_3(code.as_str()))
}

/// Returns the language that is called `name`, in English or in the language itself.
fn id_from_name(name: &str) -> Option<LanguageId> {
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

impl<'a> LanguageResolver<'a> {
    /// Makes the resolver for the file at `path`. It fails if `requested` names no language.
    pub fn new(catalog: &'a Catalog, requested: Option<&str>, path: &Path) -> Result<Self> {
        let languages = catalog.languages();
        let requested = requested
            .map(|name| parse_argument(languages, name))
            .transpose()?;
        Ok(Self {
            catalog,
            languages,
            requested,
            file_stem: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        })
    }

    /// Returns the language that the game is written in.
    pub fn base(&self) -> &'a LanguageId {
        &self.languages.base().id
    }

    /// Returns the language that `name` stands for, if any. `name` may be any word, such as a
    /// column's heading, so only a plausible id or name counts.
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
            let id = to_game_id(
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
            (is_plausible || languages.exact(&id).is_some() || self.requested.as_ref() == Some(&id))
                .then_some(id)
        };
        let either =
            |name: &str| by_code(name).or_else(|| Some(to_game_id(languages, id_from_name(name)?)));
        match name
            .strip_suffix([')', ']'])
            .and_then(|rest| rest.split_once(['(', '[']))
        {
            None => either(name),
            Some((outer, inner)) => {
                // `French (fr_CA)`, or `French (CA)`.
                let outer = id_from_name(outer.trim()).or_else(|| outer.trim().parse().ok())?;
                let regional =
                    || by_code(&format!("{}_{}", outer.locale().id.language, inner.trim()));
                by_code(inner.trim())
                    .filter(|id| id.locale().id.language == outer.locale().id.language)
                    .or_else(regional)
            }
        }
    }

    /// Returns the language in a heading that has other words too, such as `German translation` or
    /// `Traduction (fr)`.
    pub fn identify_in_heading(&self, heading: &str) -> Option<LanguageId> {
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

    /// Returns the game's language for an `id` to which a service such as Crowdin has added a
    /// region: `ar` for `ar_SA`. It returns `id` itself if the region is meant, as it is when
    /// `stamp` shows that `id` was exported.
    pub fn strip_added_region(&self, id: LanguageId, stamp: Option<&ExportStamp>) -> LanguageId {
        let is_meant = self.languages.exact(&id).is_some()
            || self.requested.as_ref() == Some(&id)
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

    /// Like [`Self::identify`], for a field that can only hold a language. So it also accepts rare
    /// codes that could be mistaken for words.
    pub fn identify_declared(&self, name: &str) -> Option<LanguageId> {
        self.identify(name)
            .or_else(|| parse_argument(self.languages, name).ok())
    }

    /// Returns the language of a file, or a part of one, that holds a single language.
    ///
    /// The clues, in order, are `--lang`, what the file `declares`, a `stamp` in it, and the file's
    /// name. Using the name adds a warning to `document`. It fails if there is no clue, if `--lang`
    /// contradicts the file, or if the result is the base language.
    pub fn file_language(
        &self,
        declares: &str,
        stamp: Option<&ExportStamp>,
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
                .file_stem
                .match_indices(['-', '_', '.', ' '])
                .map(|(at, _)| &self.file_stem[at + 1..]);
            let id = (self.identify(&self.file_stem))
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
            .identify_declared(declares)
            .map(|id| self.strip_added_region(id, stamp));
        let in_stamp = || self.identify_declared(stamp?.sole_language()?);
        let language = match (declared, &self.requested) {
            (Some(declared), Some(requested))
                if declared.locale().id.language != requested.locale().id.language =>
            {
                return Err(error(
                    format!("this file says that it is in {declared}, and not in {requested}"),
                    "leave --lang out, or correct the language in the file",
                ));
            }
            (declared, requested) => requested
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
