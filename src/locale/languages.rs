//! The languages that a game declares: which one a player gets, and what each falls back on.

use std::ops::Index;

use super::{LanguageId, Pseudo};
use crate::diagnostic::{Diagnostic, Result};

pub(super) const MAX_LANGUAGES: usize = 500;

/// A position in [`Languages`].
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

    pub fn get(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    pub id: LanguageId,
    /// Its name for itself, as the language menu shows it.
    pub description: String,
    /// Paths under `data/`, tried before the game's own fonts.
    pub fonts: Vec<String>,
    pub fallback: Vec<LanguageIndex>,
    /// Whether its gaps are intended.
    pub partial: bool,
    /// How it is made from the base, if it is no real language.
    pub pseudo: Option<Pseudo>,
    /// The PO file that it lives in, from the game's folder. `None` if it lives in `locale.yaml`.
    pub file: Option<String>,
}

/// At least one language, of which the first is the base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Languages {
    all: Vec<Language>,
    chains: Vec<Vec<LanguageIndex>>,
}

impl Languages {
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

    /// Without the pseudo-languages.
    pub(super) fn real(&self) -> impl Iterator<Item = &Language> {
        self.all.iter().filter(|language| language.pseudo.is_none())
    }

    /// The same languages, all living in `locale.yaml`.
    pub fn without_files(&self) -> Self {
        let mut languages = self.clone();
        languages
            .all
            .iter_mut()
            .for_each(|language| language.file = None);
        languages
    }

    pub fn has_pseudo(&self) -> bool {
        self.all.iter().any(|language| language.pseudo.is_some())
    }

    pub fn indices(&self) -> impl ExactSizeIterator<Item = LanguageIndex> + Clone + use<> {
        (0..self.all.len() as u16).map(LanguageIndex)
    }

    /// Every language but the base.
    pub fn targets(&self) -> impl Iterator<Item = LanguageIndex> + Clone + use<> {
        self.indices().skip(1)
    }

    pub fn base(&self) -> &Language {
        &self[LanguageIndex::BASE]
    }

    /// The language after `index`, and the first after the last.
    pub fn next(&self, index: LanguageIndex) -> LanguageIndex {
        self.indices().nth(index.get() + 1).unwrap_or_default()
    }

    pub fn exact(&self, id: &LanguageId) -> Option<LanguageIndex> {
        self.indices().find(|&index| self[index].id == *id)
    }

    /// The languages akin to `id`, nearest first.
    fn akin(&self, id: &LanguageId) -> Vec<LanguageIndex> {
        let distance = |index: LanguageIndex| Some((id.distance(&self[index].id)?, index));
        let is_offered =
            |&index: &LanguageIndex| self[index].pseudo.is_none() || self[index].id == *id;
        let mut akin: Vec<_> = self
            .indices()
            .filter(is_offered)
            .filter_map(distance)
            .collect();
        akin.sort();
        akin.into_iter().map(|(_, index)| index).collect()
    }

    /// The exact language, else the closest region of the same language and script.
    pub fn closest(&self, id: &str) -> Option<LanguageIndex> {
        self.akin(&id.parse().ok()?).first().copied()
    }

    /// [`Self::closest`], for a language that a user asked for by name.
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

    /// The language for a reader with these preferences, best first. With no match it is English
    /// if the game has it, else the base.
    pub fn negotiate<S: AsRef<str>>(&self, preferences: &[S]) -> LanguageIndex {
        let wanted = preferences.iter().find_map(|id| self.closest(id.as_ref()));
        wanted
            .or_else(|| self.kin_base_first(&LanguageId::english()).first().copied())
            .unwrap_or_default()
    }

    /// Where text for `index` is looked for, in order: itself first, and the base last.
    pub fn chain(&self, index: LanguageIndex) -> &[LanguageIndex] {
        &self.chains[index.get()]
    }

    fn kin_base_first(&self, id: &LanguageId) -> Vec<LanguageIndex> {
        let mut akin = self.akin(id);
        akin.sort_by_key(|&index| index != LanguageIndex::BASE);
        akin
    }

    fn make_chain(&self, index: LanguageIndex) -> Vec<LanguageIndex> {
        let mut chain = Vec::new();
        let mut declared = vec![index];
        while let Some(next) = declared.pop() {
            if !chain.contains(&next) {
                chain.push(next);
                declared.extend(self[next].fallback.iter().rev());
            }
        }
        let regions = self.kin_base_first(&self[index].id);
        let english = self.kin_base_first(&LanguageId::english());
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
