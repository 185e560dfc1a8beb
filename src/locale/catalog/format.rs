//! Gives the text that a player reads for a line: it finds the best translation along the fallback
//! chain, and fills in its placeholders.
//!
//! The *fallback chain* is the player's language and then those to try where it has no translation.
//! It ends at the *base text*, which is the line as the scripts have it. An *entry* holds a line's
//! translations. A line has a *shared* entry, and may have more that are marked `only` for one
//! speaker or one place.

use std::borrow::Cow;

use super::Catalog;
use crate::diagnostic::Diagnostic;
use crate::locale::map::Speaker;
use crate::locale::message::{Fault, Mark, Message};
use crate::locale::{EngineText, Language, LanguageId, LanguageIndex, LineKey, Values};

/// A line to look up.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The base text, which is what is shown if there is nothing better.
    pub text: &'a str,
    /// The key of the line's shared entry, made from its text and context.
    pub key: LineKey,
    /// Where it is said, as `room/object`. An entry `only` for that place wins over all others.
    pub place: &'a str,
    /// The id of who says it. An entry `only` for that speaker wins over the shared one.
    pub speaker: &'a str,
    /// Whether the line is *recast*: its shared entry was translated for speakers of another gender
    /// than this one's, and so may not fit.
    pub is_recast: bool,
}

impl<'a> Line<'a> {
    /// Returns the line with this base text and no context.
    pub fn new(text: &'a str) -> Self {
        Self::in_context(text, "")
    }

    /// Returns the line with this base text and `context`, the script's `@context` that keeps its
    /// translation apart from that of the same words elsewhere.
    pub fn in_context(text: &'a str, context: &str) -> Self {
        Self {
            text,
            key: LineKey::new(text, context),
            place: "",
            speaker: "",
            is_recast: false,
        }
    }

    /// Returns the keys of the entries that could hold its translation, best first: the one for its
    /// place, the one for its speaker, and the shared one.
    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = LineKey> + use<'a> {
        let key = self.key;
        let special = [self.place, self.speaker]
            .into_iter()
            .filter(|only| !only.is_empty());
        special.map(move |only| key.only(only)).chain([key])
    }
}

/// A line as a player reads it.
#[derive(Clone, Debug)]
pub struct Formatted<'a> {
    /// The text, with its placeholders filled in and without its tags.
    pub text: String,
    /// The byte ranges of the text that are emphasised or coloured.
    pub marks: Vec<(std::ops::Range<usize>, Mark)>,
    /// The language that the text is in, which after a fallback is not the one asked for.
    pub language: &'a LanguageId,
    /// The texts that were passed over because they are malformed.
    pub rejected: Vec<Rejected>,
}

/// A text that was not shown because it is malformed. [`Catalog::explain`] describes it.
#[derive(Clone, Debug)]
pub struct Rejected {
    /// The key of its entry. `None` for a base text, or a text that the engine ships.
    pub key: Option<LineKey>,
    /// The language that it was to be shown for.
    pub language: LanguageIndex,
    /// What is wrong with it.
    pub fault: Fault,
}

impl Catalog {
    /// Returns the text of the entry with `key` in `language` itself, if players may see one. It
    /// has no fallback, and is not formatted.
    pub fn translation(&self, language: LanguageIndex, key: LineKey) -> Option<Cow<'_, str>> {
        self.candidates(language, key, Speaker::Same)
            .next()
            .map(|candidate| candidate.text)
    }

    /// Returns the texts in `language` of the entry with `key` that players may see, best first.
    /// `speaker` says whether the line is recast.
    fn candidates<'text, 'id: 'text>(
        &'id self,
        language: LanguageIndex,
        key: LineKey,
        speaker: Speaker,
    ) -> impl Iterator<Item = Candidate<'text, 'id>> {
        let shown = self.map(language).shown(key, self.file.find(key), speaker);
        shown.map(move |text| Candidate {
            text,
            id: &self.languages()[language].id,
            origin: (Some(key), language),
        })
    }

    /// Returns an error that says why a text was not shown, at the place where it is written.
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

    /// Returns what a player of `language` reads for `line`. A malformed translation is passed over
    /// for the next along the fallback chain, so there is always some text.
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
        let candidates = targets.flat_map(|&language| {
            line.keys().flat_map(move |key| {
                // An entry with an `only` was made for its speaker or place, so only the shared one
                // is recast.
                let is_recast = line.is_recast && key == line.key;
                let speaker = if is_recast {
                    Speaker::Recast
                } else {
                    Speaker::Same
                };
                self.candidates(language, key, speaker)
            })
        });
        let base = Candidate {
            text: line.text.into(),
            id: &self.languages().base().id,
            origin: (None, LanguageIndex::BASE),
        };
        first_well_formed(candidates, base, values, &self.languages()[language])
    }

    /// Returns what a player of `language` reads for one of the engine's own texts, such as the
    /// labels of its menus.
    pub fn engine(
        &self,
        language: LanguageIndex,
        text: EngineText,
        values: &dyn Values,
    ) -> Formatted<'_> {
        let (languages, key) = (self.languages(), LineKey::engine(text.name()));
        let chain = languages.chain(language);
        let shipped = |(text, id): (&'static str, &'static LanguageId)| Candidate {
            text: text.into(),
            id,
            origin: (None, language),
        };
        let candidates = chain.iter().flat_map(|&next| {
            // The game's own wording for any region comes before the engine's.
            let id = &languages[next].id;
            let regions = chain
                .iter()
                .filter(move |&&other| languages[other].id.is_same_language_and_script(id));
            let own = regions.flat_map(move |&other| self.candidates(other, key, Speaker::Same));
            own.chain(std::iter::once_with(move || text.shipped(id).map(shipped)).flatten())
        });
        first_well_formed(
            candidates,
            shipped(text.original()),
            values,
            &languages[language],
        )
    }
}

/// A text that a player might be shown.
#[derive(Clone)]
struct Candidate<'text, 'id> {
    text: Cow<'text, str>,
    /// The language that the text is in.
    id: &'id LanguageId,
    /// The key and language to report in a [`Rejected`] if it is malformed.
    origin: (Option<LineKey>, LanguageIndex),
}

/// Formats the first of `candidates` and then `last` that is well formed, for a player whose
/// language is `reader`. If none is, the text of `last` is given as it is written.
fn first_well_formed<'text, 'id: 'text>(
    candidates: impl Iterator<Item = Candidate<'text, 'id>>,
    last: Candidate<'text, 'id>,
    values: &dyn Values,
    reader: &'id Language,
) -> Formatted<'id> {
    let mut rejected = Vec::new();

    for Candidate {
        text,
        id,
        origin: (key, language),
    } in candidates.chain([last.clone()])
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
