//! What a player reads for a line.

use std::borrow::Cow;

use super::Catalog;
use crate::diagnostic::Diagnostic;
use crate::locale::message::{Fault, Mark, Message};
use crate::locale::{EngineText, Language, LanguageId, LanguageIndex, LineKey, Values};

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
    /// Whether the shared entry was translated for speakers of another gender than this one's.
    pub is_recast: bool,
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
            is_recast: false,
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
    /// Of its entry. `None` for a base text.
    pub key: Option<LineKey>,
    pub language: LanguageIndex,
    pub fault: Fault,
}

impl Catalog {
    /// The text of the entry with `key` in `language` itself, if players may see one.
    pub fn translation(&self, language: LanguageIndex, key: LineKey) -> Option<Cow<'_, str>> {
        self.offers(language, key, false)
            .next()
            .map(|offer| offer.text)
    }

    /// The texts in `language` of the entry with `key` that players may see, best first.
    fn offers<'text, 'id: 'text>(
        &'id self,
        language: LanguageIndex,
        key: LineKey,
        is_recast: bool,
    ) -> impl Iterator<Item = Offer<'text, 'id>> {
        let shown = self
            .map(language)
            .shown(key, self.file.find(key), is_recast);
        shown.map(move |text| Offer {
            text,
            id: &self.languages()[language].id,
            origin: (Some(key), language),
        })
    }

    /// Says why a text was passed over, at the place where it is written.
    pub fn explain(&self, rejected: &Rejected) -> Diagnostic {
        let Rejected {
            key,
            language,
            fault,
        } = rejected;
        let id = &self.languages()[*language].id;
        let message = format!("the {id} text is not shown: {}", fault.message);
        let problem = Diagnostic::error(fault.code, message).hint(&fault.hint);
        match key.and_then(|key| self.find(key)) {
            Some(entry) => problem.at(entry.place(*language)),
            None => problem,
        }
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
        let offers = targets.flat_map(|&language| {
            line.keys()
                .flat_map(move |key| self.offers(language, key, line.is_recast && key == line.key))
        });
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
            let own = regions.flat_map(move |&other| self.offers(other, key, false));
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
    origin: (Option<LineKey>, LanguageIndex),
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
        origin: (key, language),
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
                key,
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
