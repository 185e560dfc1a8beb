//! A game's text as packs hold it: the list of languages, and a table of translations for each.
//!
//! A pack is a file of blocks, each of a named kind. The constants here are the kinds that hold
//! text. A game has one pack of its own, and language packs may add to it.

mod table;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::table::PackedTable;
use super::{
    Language, LanguageId, LanguageIndex, Languages, LineKey, covers_genders, varies_by_speaker,
};
use crate::assets::pack::Pack;
use crate::diagnostic::Result;

pub use table::encode_table;

/// The kind of the block that lists a pack's languages, each as a [`DeclaredLanguage`].
pub const LANGUAGES: &str = "languages";
/// The kind of the block that holds one language's translations, as a [table](encode_table).
pub const TEXT: &str = "text";
/// The kind of the block that holds each entry's `line_id`, as a [table](encode_table).
pub const LINE_IDS: &str = "line-ids";
/// The kind of the block that holds entries' `speaker_gender`, as a [table](encode_table). A pack
/// lacks it if no entry has one.
pub const GENDERS: &str = "genders";
/// The kind of the block that holds the keys of one language's drafts, as a [table](encode_table)
/// of empty texts. A pack lacks it if there are none.
pub const DRAFTS: &str = "drafts";
/// The kind of the block that describes each entry. Only the tools read it.
pub const ENTRIES: &str = "entries";

/// A [`Language`] as it is stored in a pack. The order of the fields is part of the pack format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
pub struct DeclaredLanguage {
    /// Its id, as it was written.
    pub id: String,
    /// Its name in the language menu.
    pub description: String,
    /// The paths of its font files under `data/`.
    pub fonts: Vec<String>,
    /// The ids of its declared fallbacks.
    pub fallback: Vec<String>,
    /// Whether its untranslated lines are intended.
    pub partial: bool,
}

impl DeclaredLanguage {
    /// Returns the language `index` of `languages` in the form that is stored.
    pub fn of(languages: &Languages, index: LanguageIndex) -> Self {
        let Language {
            id,
            description,
            fonts,
            fallback,
            partial,
            ..
        } = languages[index].clone();
        let fallback = fallback
            .into_iter()
            .map(|other| languages[other].id.to_string())
            .collect();
        Self {
            id: id.to_string(),
            description,
            fonts,
            fallback,
            partial,
        }
    }
}

/// The translations that one pack has in one language.
#[derive(Debug)]
pub(super) struct PackedTranslations {
    /// The texts, by the key of their line.
    pub table: PackedTable,
    /// The keys of the texts that are drafts.
    drafts: Option<PackedTable>,
    /// The `speaker_gender` that each line had when this pack was made.
    made_for: Option<PackedTable>,
    /// The `speaker_gender` that each line has in the game's own pack, which may be newer.
    genders: Option<Arc<PackedTable>>,
}

impl PackedTranslations {
    /// Returns the translation for `key`, unless the game has since given the line to a speaker of
    /// another gender.
    pub fn get(&self, key: LineKey) -> Option<String> {
        let text = self.table.get(key)?;
        let Some(now) = self.genders.as_ref().and_then(|genders| genders.get(key)) else {
            return Some(text);
        };
        let made_for = self.made_for.as_ref().and_then(|genders| genders.get(key));
        (covers_genders(&made_for.unwrap_or_default(), &now) || varies_by_speaker(&text))
            .then_some(text)
    }

    pub fn is_draft(&self, key: LineKey) -> bool {
        (self.drafts.as_ref()).is_some_and(|drafts| drafts.get(key).is_some())
    }
}

/// All the text in a game's own pack and its language packs. The tables are read when needed.
#[derive(Debug)]
pub struct PackedText {
    /// The languages of all the packs together.
    pub(super) languages: Languages,
    /// For each language, its translations in each pack, with the pack that wins first.
    texts: Vec<Vec<Arc<PackedTranslations>>>,
    /// The `line_id` of each entry of the game.
    pub(super) line_ids: Option<PackedTable>,
    /// The `speaker_gender` of each entry of the game that has one.
    pub(super) genders: Option<Arc<PackedTable>>,
}

impl PackedText {
    /// Reads the languages of `packs`, and finds their tables. An earlier pack wins over a later
    /// one, and the last is the game's own.
    pub fn open(packs: &[Arc<Pack>]) -> Result<Self> {
        let mut all: Vec<(LanguageId, DeclaredLanguage)> = Vec::new();
        for pack in packs.iter().rev() {
            for declared in pack.decode::<Vec<DeclaredLanguage>>(pack.require(LANGUAGES)?)? {
                let id: LanguageId = declared
                    .id
                    .parse()
                    .map_err(|why: String| pack.damage(why))?;
                match all.iter_mut().find(|(known, _)| *known == id) {
                    // A language pack keeps the earlier fonts, for the lines that it does not have.
                    Some((_, known)) => {
                        *known = DeclaredLanguage {
                            fonts: [declared.fonts, std::mem::take(&mut known.fonts)].concat(),
                            ..declared
                        }
                    }
                    None => all.push((id, declared)),
                }
            }
            if !(1..=super::languages::MAX_LANGUAGES).contains(&all.len()) {
                return Err(pack.damage("it has no languages, or too many"));
            }
        }
        let position = |name: &String| {
            all.iter()
                .position(|(id, _)| name.parse().as_ref() == Ok(id))
        };
        let language = |(id, declared): &(LanguageId, DeclaredLanguage)| Language {
            id: id.clone(),
            description: declared.description.clone(),
            fonts: declared.fonts.clone(),
            fallback: declared
                .fallback
                .iter()
                .filter_map(position)
                .map(|at| LanguageIndex(at as u16))
                .collect(),
            partial: declared.partial,
            pseudo: None,
            file: None,
        };
        let of_game = |kind: &str| PackedTable::find(packs.last()?, kind, "");
        let genders = of_game(GENDERS).map(Arc::new);
        let mut texts: Vec<Vec<Arc<PackedTranslations>>> = all.iter().map(|_| Vec::new()).collect();
        for (pack, block) in packs
            .iter()
            .flat_map(|pack| pack.blocks(TEXT).iter().map(move |block| (pack, block)))
        {
            if let Some(at) = position(&block.language) {
                texts[at].push(Arc::new(PackedTranslations {
                    table: PackedTable::new(pack, block),
                    drafts: PackedTable::find(pack, DRAFTS, &block.language),
                    made_for: PackedTable::find(pack, GENDERS, ""),
                    genders: genders.clone(),
                }));
            }
        }
        Ok(Self {
            languages: Languages::new(all.iter().map(language).collect()),
            texts,
            line_ids: of_game(LINE_IDS),
            genders,
        })
    }

    /// Returns the translations into `language`, with the pack that wins first.
    pub(super) fn of(&self, language: LanguageIndex) -> &[Arc<PackedTranslations>] {
        self.texts.get(language.get()).map_or(&[], Vec::as_slice)
    }
}
