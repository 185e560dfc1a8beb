//! Text as a pack holds it: for each language, a table that is searched just as it lies.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Language, LanguageId, LanguageIndex, Languages, LineKey, covers, varies_by_speaker};
use crate::assets::pack::{Block, Pack};
use crate::diagnostic::Result;

/// The kinds of block: the list of languages, one language's translations, and each entry's `line_id`.
pub const LANGUAGES: &str = "languages";
pub const TEXT: &str = "text";
pub const LINE_IDS: &str = "line-ids";
/// The kinds of block that a pack has only if they have a row: the `speaker_gender` of entries, and
/// the keys of one language's drafts.
pub const GENDERS: &str = "genders";
pub const DRAFTS: &str = "drafts";
/// The kind of the block that describes each entry, for the tools.
pub const ENTRIES: &str = "entries";

/// The bytes of a table's count, and of each of its rows: a key, and where its text ends.
const COUNT: usize = 4;
const ROW: usize = 12;

/// A language as a pack declares it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
pub struct Declared {
    pub id: String,
    pub description: String,
    pub fonts: Vec<String>,
    pub fallback: Vec<String>,
    pub partial: bool,
}

impl Declared {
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

/// The bytes of a table of `texts`.
pub fn table<'a>(texts: impl Iterator<Item = (LineKey, &'a str)>) -> Vec<u8> {
    let mut texts: Vec<_> = texts.collect();
    texts.sort_unstable();
    let (mut bytes, mut end) = ((texts.len() as u32).to_le_bytes().to_vec(), 0);
    for (key, text) in &texts {
        end += text.len() as u32;
        bytes.extend(
            key.bits()
                .to_le_bytes()
                .into_iter()
                .chain(end.to_le_bytes()),
        );
    }
    texts
        .iter()
        .for_each(|(_, text)| bytes.extend(text.as_bytes()));
    bytes
}

fn find(table: &[u8], key: LineKey) -> Option<&str> {
    let (count, rest) = table.split_first_chunk::<COUNT>()?;
    let (rows, texts) =
        rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(ROW)?)?;
    let rows = rows.as_chunks::<ROW>().0;
    let at = rows
        .binary_search_by_key(&Some(key.bits()), |row| {
            row.first_chunk().copied().map(u64::from_le_bytes)
        })
        .ok()?;
    let end = |at: usize| {
        rows[at]
            .last_chunk()
            .map(|end| u32::from_le_bytes(*end) as usize)
    };
    std::str::from_utf8(texts.get(at.checked_sub(1).map_or(Some(0), end)?..end(at)?)?).ok()
}

/// A table that is read from its pack when it is wanted, and can be let go again.
#[derive(Debug)]
pub(super) struct Shelf {
    pack: Arc<Pack>,
    block: Block,
    table: Mutex<Option<Vec<u8>>>,
}

impl Shelf {
    fn new(pack: &Arc<Pack>, block: &Block) -> Self {
        Self {
            pack: Arc::clone(pack),
            block: block.clone(),
            table: Mutex::default(),
        }
    }

    /// The block of that kind and language, if `pack` has one.
    fn find(pack: &Arc<Pack>, kind: &str, language: &str) -> Option<Self> {
        let mut blocks = pack.blocks(kind).iter();
        let block = blocks.find(|block| block.language == language)?;
        Some(Self::new(pack, block))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Vec<u8>>> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One that is damaged says so once, and is then empty.
    pub fn load(&self) -> Result<()> {
        let mut table = self.lock();
        if table.is_none() {
            *table = Some(Vec::new());
            *table = Some(self.pack.bytes(&self.block)?);
        }
        Ok(())
    }

    pub fn unload(&self) {
        *self.lock() = None;
    }

    pub fn get(&self, key: LineKey) -> Option<String> {
        _ = self.load().inspect_err(|problems| log::warn!("{problems}"));
        find(self.lock().as_ref()?, key).map(str::to_owned)
    }
}

/// The translations that one pack has in one language.
#[derive(Debug)]
pub(super) struct PackedText {
    pub table: Shelf,
    drafts: Option<Shelf>,
    /// The genders that its lines were translated for, and those that the game now has.
    made_for: Option<Shelf>,
    genders: Option<Arc<Shelf>>,
}

impl PackedText {
    /// `None` too if the game has since given the line to a speaker of another gender.
    pub fn get(&self, key: LineKey) -> Option<String> {
        let text = self.table.get(key)?;
        let Some(now) = self.genders.as_ref().and_then(|genders| genders.get(key)) else {
            return Some(text);
        };
        let made_for = self.made_for.as_ref().and_then(|genders| genders.get(key));
        (covers(&made_for.unwrap_or_default(), &now) || varies_by_speaker(&text)).then_some(text)
    }

    pub fn is_draft(&self, key: LineKey) -> bool {
        (self.drafts.as_ref()).is_some_and(|drafts| drafts.get(key).is_some())
    }
}

/// The text in a game's pack and its language packs.
#[derive(Debug)]
pub struct Shelves {
    pub(super) languages: Languages,
    /// By language, the one that wins first.
    texts: Vec<Vec<Arc<PackedText>>>,
    pub(super) line_ids: Option<Shelf>,
    pub(super) genders: Option<Arc<Shelf>>,
}

impl Shelves {
    /// The game's own pack is the last of `packs`.
    pub fn open(packs: &[Arc<Pack>]) -> Result<Self> {
        let mut all: Vec<(LanguageId, Declared)> = Vec::new();
        for pack in packs.iter().rev() {
            for declared in pack.decode::<Vec<Declared>>(pack.require(LANGUAGES)?)? {
                let id: LanguageId = declared
                    .id
                    .parse()
                    .map_err(|why: String| pack.damage(why))?;
                match all.iter_mut().find(|(known, _)| *known == id) {
                    // The lines that it does not correct still need the fonts that they had.
                    Some((_, known)) => {
                        *known = Declared {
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
        let language = |(id, declared): &(LanguageId, Declared)| Language {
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
        let of_game = |kind: &str| Shelf::find(packs.last()?, kind, "");
        let genders = of_game(GENDERS).map(Arc::new);
        let mut texts: Vec<Vec<Arc<PackedText>>> = all.iter().map(|_| Vec::new()).collect();
        for (pack, block) in packs
            .iter()
            .flat_map(|pack| pack.blocks(TEXT).iter().map(move |block| (pack, block)))
        {
            if let Some(at) = position(&block.language) {
                texts[at].push(Arc::new(PackedText {
                    table: Shelf::new(pack, block),
                    drafts: Shelf::find(pack, DRAFTS, &block.language),
                    made_for: Shelf::find(pack, GENDERS, ""),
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

    pub(super) fn of(&self, language: LanguageIndex) -> &[Arc<PackedText>] {
        self.texts.get(language.get()).map_or(&[], Vec::as_slice)
    }
}
