//! The languages that a game declares: which one a player gets, and what each falls back on.
//!
//! A *pseudo-language* is a disguise of the game's own text, such as one with accents on every
//! letter, for testing layout before there is a translation.

use std::ops::Index;

use super::{LanguageId, Pseudo};
use crate::diagnostic::{Diagnostic, Result};

/// The most languages that a game may declare.
pub(super) const MAX_LANGUAGES: usize = 500;

/// A language of a game, as its position in that game's [`Languages`].
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct LanguageIndex(pub(super) u16);

impl LanguageIndex {
    /// The language that the game is written in.
    pub const BASE: Self = Self(0);

    /// Returns the position, which is 0 for the base language.
    pub fn get(self) -> usize {
        usize::from(self.0)
    }
}

/// One language of a game, as an item of `locales` in `locale.yaml` declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    /// Its code, such as `pt_BR`.
    pub id: LanguageId,
    /// Its name for itself, as the language menu shows it.
    pub description: String,
    /// The paths of its font files under `data/`. They are tried before the game's own fonts.
    pub fonts: Vec<String>,
    /// The languages that are tried first for a line that this one lacks.
    pub fallback: Vec<LanguageIndex>,
    /// Whether its untranslated lines are intended, so that the tools do not ask for them.
    pub partial: bool,
    /// Which pseudo-language it is. `None` for a real language.
    pub pseudo: Option<Pseudo>,
    /// The path of the PO file that holds its translations, from the game's folder. `None` if
    /// `locale.yaml` holds them.
    pub file: Option<String>,
}

/// The languages of a game. There is at least one, and the first is the base language, which the
/// game is written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Languages {
    /// The languages in the order of declaration, and then any pseudo-languages.
    all: Vec<Language>,
    /// The [fallback chain](Self::chain) of each language.
    chains: Vec<Vec<LanguageIndex>>,
}

impl Languages {
    /// Takes the declared languages, the base first, and works out their fallback chains.
    pub(super) fn new(all: Vec<Language>) -> Self {
        let mut languages = Self {
            all,
            chains: Vec::new(),
        };
        languages.chains = languages
            .indices()
            .map(|index| languages.make_chain(index))
            .collect();
        languages
    }

    /// Adds the pseudo-languages. No other language falls back on them.
    pub(super) fn add_pseudo(&mut self) {
        for pseudo in Pseudo::ALL {
            let id = pseudo
                .id()
                .parse()
                .ok()
                .filter(|id| self.exact(id).is_none());
            let Some(id) = id else { continue };
            self.chains.push(vec![LanguageIndex::BASE]);
            self.all.push(Language {
                id,
                description: pseudo.description().to_owned(),
                partial: true,
                pseudo: Some(pseudo),
                ..self.base().clone()
            });
        }
    }

    /// Returns all but the pseudo-languages.
    pub(super) fn real(&self) -> impl Iterator<Item = &Language> {
        self.all.iter().filter(|language| language.pseudo.is_none())
    }

    /// Returns the same languages with no PO files, as if `locale.yaml` held all their text.
    pub(crate) fn without_files(&self) -> Self {
        let mut languages = self.clone();
        for language in &mut languages.all {
            language.file = None;
        }
        languages
    }

    /// Whether the pseudo-languages have been added.
    pub fn has_pseudo(&self) -> bool {
        self.all.iter().any(|language| language.pseudo.is_some())
    }

    /// Returns every language, in the order of declaration.
    pub fn indices(&self) -> impl ExactSizeIterator<Item = LanguageIndex> + Clone + use<> {
        (0..self.all.len() as u16).map(LanguageIndex)
    }

    /// Returns the languages that are translated into, which is all but the base.
    pub fn targets(&self) -> impl Iterator<Item = LanguageIndex> + Clone + use<> {
        self.indices().skip(1)
    }

    /// Returns the language that the game is written in.
    pub fn base(&self) -> &Language {
        &self[LanguageIndex::BASE]
    }

    /// Returns the language after `index`, or the first if that is the last.
    pub fn next(&self, index: LanguageIndex) -> LanguageIndex {
        self.indices().nth(index.get() + 1).unwrap_or_default()
    }

    /// Returns the language whose id equals `id`.
    pub fn exact(&self, id: &LanguageId) -> Option<LanguageIndex> {
        self.indices().find(|&index| self[index].id == *id)
    }

    /// Returns the languages that have the language and script of `id`, nearest first. A
    /// pseudo-language is among them only if `id` is its own.
    fn related(&self, id: &LanguageId) -> Vec<LanguageIndex> {
        let distance = |index: LanguageIndex| Some((id.distance(&self[index].id)?, index));
        let is_offered =
            |&index: &LanguageIndex| self[index].pseudo.is_none() || self[index].id == *id;
        let mut related: Vec<_> = self
            .indices()
            .filter(is_offered)
            .filter_map(distance)
            .collect();
        related.sort();
        related.into_iter().map(|(_, index)| index).collect()
    }

    /// Returns the language `id`, or else the nearest region of the same language and script.
    pub fn closest(&self, id: &str) -> Option<LanguageIndex> {
        self.related(&id.parse().ok()?).first().copied()
    }

    /// Returns the [closest](Self::closest) language to one that a user asked for by name, or an
    /// error that lists the game's languages. No real language stands in for a pseudo-language.
    pub fn require(&self, id: &str) -> Result<LanguageIndex> {
        let is_meant = |&index: &LanguageIndex| {
            Pseudo::named(id).is_none() || id.parse().as_ref() == Ok(&self[index].id)
        };
        self.closest(id).filter(is_meant).ok_or_else(|| {
            let known: Vec<&str> = self
                .all
                .iter()
                .map(|language| language.id.as_str())
                .collect();
            Diagnostic::error(
                "unknown-language",
                format!("this game has no language `{id}`"),
            )
            .hint(format!("it has {}", known.join(", ")))
            .into()
        })
    }

    /// Returns the language for a reader whose `preferences` are these ids, best first. With no
    /// match it is English if the game has that, and else the base.
    pub fn negotiate<S: AsRef<str>>(&self, preferences: &[S]) -> LanguageIndex {
        let wanted = preferences.iter().find_map(|id| self.closest(id.as_ref()));
        wanted
            .or_else(|| {
                self.related_base_first(&LanguageId::english())
                    .first()
                    .copied()
            })
            .unwrap_or_default()
    }

    /// Returns the fallback chain of `index`: the languages in which a line is looked for, in
    /// order. It starts with `index` itself, unless that is a pseudo-language, and ends with the
    /// base.
    pub fn chain(&self, index: LanguageIndex) -> &[LanguageIndex] {
        &self.chains[index.get()]
    }

    /// Returns [`Self::related`], with the base language first if it is among them.
    fn related_base_first(&self, id: &LanguageId) -> Vec<LanguageIndex> {
        let mut related = self.related(id);
        related.sort_by_key(|&index| index != LanguageIndex::BASE);
        related
    }

    /// Builds the fallback chain of `index`: itself, its declared fallbacks and theirs, its other
    /// regions, English, and the base. The chain ends as soon as it reaches the base.
    fn make_chain(&self, index: LanguageIndex) -> Vec<LanguageIndex> {
        let mut chain = Vec::new();
        let mut declared = vec![index];
        while let Some(next) = declared.pop() {
            if !chain.contains(&next) {
                chain.push(next);
                declared.extend(self[next].fallback.iter().rev());
            }
        }
        let regions = self.related_base_first(&self[index].id);
        let english = self.related_base_first(&LanguageId::english());
        for next in regions
            .into_iter()
            .chain(english)
            .chain([LanguageIndex::BASE])
        {
            if !chain.contains(&next) {
                chain.push(next);
            }
        }
        let base = chain.iter().position(|&next| next == LanguageIndex::BASE);
        chain.truncate(base.unwrap_or_default() + 1);
        chain
    }
}

impl Index<LanguageIndex> for Languages {
    type Output = Language;

    fn index(&self, index: LanguageIndex) -> &Language {
        &self.all[index.get()]
    }
}
