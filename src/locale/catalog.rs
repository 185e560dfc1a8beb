//! The text of a game in all its languages, and what a player reads for a line.

use std::borrow::Cow;
use std::sync::Arc;

use super::file::{EntryId, Input, Known, LocaleFile, Status};
use super::message::{Fault, Mark, Message};
use super::shelf::{Shelf, Shelves};
use super::{EngineText, Language, LanguageId, LanguageIndex, Languages, LineKey, Values};
use crate::diagnostic::{Problems, Result, Source};

/// A line to look up.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The base text, which is what is shown if there is nothing better.
    pub text: &'a str,
    pub key: LineKey,
    /// Where it is said, as `room/object`. An entry `only` for that place wins over all others.
    pub place: &'a str,
    /// The id of who says it. An entry `only` for that speaker wins over the shared one.
    pub speaker: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::in_context(text, "")
    }

    pub fn in_context(text: &'a str, context: &str) -> Self {
        Self {
            text,
            key: LineKey::new(text, context),
            place: "",
            speaker: "",
        }
    }

    /// The keys of the entries that could hold it, best first.
    pub fn keys(&self) -> impl Iterator<Item = LineKey> + use<'a> {
        let key = self.key;
        let special = [self.place, self.speaker]
            .into_iter()
            .filter(|only| !only.is_empty());
        special.map(move |only| key.only(only)).chain([key])
    }
}

/// What a player reads.
#[derive(Clone, Debug)]
pub struct Formatted<'a> {
    pub text: String,
    /// The parts of the text that stand out.
    pub marks: Vec<(std::ops::Range<usize>, Mark)>,
    /// The language that the text is in, which after a fallback is not the one asked for.
    pub language: &'a LanguageId,
    /// The texts that were passed over because they are malformed.
    pub rejected: Vec<Rejected>,
}

#[derive(Clone, Debug)]
pub struct Rejected {
    /// `None` for a base text, and for one from a pack.
    pub entry: Option<EntryId>,
    pub language: LanguageIndex,
    pub fault: Fault,
}

/// The entries of a `locale.yaml`, found by one hash map for all languages.
#[derive(Debug)]
pub struct Catalog {
    file: LocaleFile,

    /// The text of a packed game, which the file's entries win over.
    shelves: Option<Arc<Shelves>>,
}

impl Catalog {
    pub fn parse(source: &Source) -> Result<Self> {
        Self::read(Input::Text(source), &Known::default())
    }

    /// The blocks that are `known` are not parsed again.
    pub fn read(input: Input<'_>, known: &Known) -> Result<Self> {
        LocaleFile::read(input, known, None).map(|file| Self {
            file,
            shelves: None,
        })
    }

    /// The catalog for a later version of the file. What has not changed is not parsed again.
    pub fn reread(&self, input: Input<'_>) -> Result<Self> {
        let under = self.shelves.as_ref().map(|shelves| &shelves.languages);
        let mut catalog = Self {
            file: LocaleFile::read(input, &Known::of(&self.file), under)?,
            shelves: self.shelves.clone(),
        };
        if self.languages().has_pseudo() {
            catalog.add_pseudo();
        }
        Ok(catalog)
    }

    /// Offers the [pseudo-languages](super::Pseudo) after the file's own.
    pub fn add_pseudo(&mut self) {
        self.file.languages.add_pseudo();
    }

    /// The text of a packed game. [`Self::reread`] lays a loose file over it.
    pub fn packed(shelves: Shelves) -> Self {
        Self {
            file: LocaleFile::empty(shelves.languages.clone()),
            shelves: Some(Arc::new(shelves)),
        }
    }

    fn shelves_of(&self, language: LanguageIndex) -> &[Shelf] {
        self.shelves
            .as_ref()
            .map_or(&[], |shelves| shelves.of(language))
    }

    /// Of a packed game, keeps in memory just the text that readers of `languages` can be shown.
    pub fn keep(&self, languages: &[LanguageIndex]) -> Result<()> {
        let mut problems = Problems::default();
        let is_needed = |other: &LanguageIndex| {
            languages
                .iter()
                .any(|&language| self.languages().chain(language).contains(other))
        };
        let (needed, others): (Vec<_>, Vec<_>) = self.languages().indices().partition(is_needed);
        others
            .into_iter()
            .flat_map(|language| self.shelves_of(language))
            .for_each(Shelf::unload);
        needed
            .into_iter()
            .flat_map(|language| self.shelves_of(language))
            .for_each(|shelf| _ = problems.absorb(shelf.load()));
        problems.or(())
    }

    /// The `line_id` of a packed entry.
    pub fn packed_id(&self, key: LineKey) -> Option<String> {
        self.shelves.as_ref()?.line_ids.as_ref()?.get(key)
    }

    /// The text of the entry with `key` in `language` itself, if players may see one.
    pub fn translation(&self, language: LanguageIndex, key: LineKey) -> Option<Cow<'_, str>> {
        self.offers(language, key).next().map(|offer| offer.text)
    }

    pub fn file(&self) -> &LocaleFile {
        &self.file
    }

    pub fn languages(&self) -> &Languages {
        &self.file.languages
    }

    /// The texts in `language` of the entry with `key` that players may see, best first.
    fn offers<'text, 'id: 'text>(
        &'id self,
        language: LanguageIndex,
        key: LineKey,
    ) -> impl Iterator<Item = Offer<'text, 'id>> {
        let own = self
            .file
            .find(key)
            .filter(|entry| entry.status(language) == Status::Translated)
            .map(|entry| (Cow::from(entry.text(language)), Some(entry.id)));
        let packed = self
            .shelves_of(language)
            .iter()
            .filter_map(move |shelf| Some((Cow::from(shelf.get(key)?), None)));
        own.into_iter()
            .chain(packed)
            .map(move |(text, entry)| Offer {
                text,
                id: &self.languages()[language].id,
                origin: (entry, language),
            })
    }

    /// What a player of `language` reads for `line`. It is always text, whatever is malformed.
    pub fn format(
        &self,
        language: LanguageIndex,
        line: &Line<'_>,
        values: &dyn Values,
    ) -> Formatted<'_> {
        let targets = self
            .languages()
            .chain(language)
            .iter()
            .filter(|&&l| l != LanguageIndex::BASE);
        let offers = targets
            .flat_map(|&language| line.keys().flat_map(move |key| self.offers(language, key)));
        let base = Offer {
            text: line.text.into(),
            id: &self.languages().base().id,
            origin: (None, LanguageIndex::BASE),
        };
        first_well_formed(offers, base, values, &self.languages()[language])
    }

    /// What a player of `language` reads for one of the engine's own texts.
    pub fn engine(
        &self,
        language: LanguageIndex,
        text: EngineText,
        values: &dyn Values,
    ) -> Formatted<'_> {
        let (languages, key) = (self.languages(), LineKey::engine(text.name()));
        let chain = languages.chain(language);
        let shipped = |(text, id): (&'static str, &'static LanguageId)| Offer {
            text: text.into(),
            id,
            origin: (None, language),
        };
        let offers = chain.iter().flat_map(|&next| {
            // The game's own wording for any region comes before the engine's.
            let id = &languages[next].id;
            let regions = chain
                .iter()
                .filter(move |&&other| languages[other].id.is_akin(id));
            let own = regions.flat_map(move |&other| self.offers(other, key));
            own.chain(std::iter::once_with(move || text.shipped(id).map(shipped)).flatten())
        });
        first_well_formed(
            offers,
            shipped(text.original()),
            values,
            &languages[language],
        )
    }
}

/// A text that a player might be shown.
#[derive(Clone)]
struct Offer<'text, 'id> {
    text: Cow<'text, str>,
    id: &'id LanguageId,
    origin: (Option<EntryId>, LanguageIndex),
}

fn first_well_formed<'text, 'id: 'text>(
    offers: impl Iterator<Item = Offer<'text, 'id>>,
    last: Offer<'text, 'id>,
    values: &dyn Values,
    reader: &'id Language,
) -> Formatted<'id> {
    let mut rejected = Vec::new();

    for Offer {
        text,
        id,
        origin: (entry, language),
    } in offers.chain([last.clone()])
    {
        match Message::checked(&text, values) {
            Ok(message) => {
                let (styled, id) = match reader.pseudo {
                    Some(pseudo) => (pseudo.format(&message, id, values), &reader.id),
                    None => (message.format(id, values), id),
                };
                return Formatted {
                    text: styled.text,
                    marks: styled.marks,
                    language: id,
                    rejected,
                };
            }
            Err(fault) => rejected.push(Rejected {
                entry,
                language,
                fault,
            }),
        }
    }
    Formatted {
        text: last.text.into_owned(),
        marks: Vec::new(),
        language: last.id,
        rejected,
    }
}
