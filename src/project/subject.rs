//! A text as something to translate: which entry holds it, and how far that is.

use super::{Project, cast};
use crate::game::{CharacterId, Game, LineRef, MessageValues};
use crate::locale::message::{Fault, Message, is_plain};
use crate::locale::{
    EngineText, Entry, Formatted, LanguageIndex, LineKey, Status, Value, Values, varies_by_speaker,
};
use crate::sim::{Reply, Utterance, Words};

/// One use of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// With who says it, if it is speech.
    Line(LineRef, Option<CharacterId>),
    Engine(EngineText),
}

/// What a player of some language gets for a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Translated,
    /// A translation that nobody has confirmed.
    Draft,
    /// The base text.
    Untranslated,
    /// Another language's translation, for want of its own.
    Borrowed,
    Review,
    Malformed,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Translated => "translated",
            Self::Draft => "draft",
            Self::Untranslated => "untranslated",
            Self::Borrowed => "borrowed",
            Self::Review => "review",
            Self::Malformed => "malformed",
        }
    }
}

impl Subject {
    /// `speaker` is who says it if anyone does.
    pub fn line(game: &Game, line: LineRef, speaker: CharacterId) -> Self {
        Self::Line(line, game.lines[line].speaker().map(|_| speaker))
    }

    pub fn said(game: &Game, said: &Utterance) -> Self {
        Self::Engine(match said.words {
            Words::Line(line) => return Self::line(game, line, said.speaker),
            Words::Reply(Reply::Look) => EngineText::LookReply,
            Words::Reply(Reply::Use) => EngineText::UseReply,
            Words::Reply(Reply::Talk) => EngineText::TalkReply,
            Words::Reply(Reply::Combine) => EngineText::CombineReply,
        })
    }

    /// The text that is translated.
    pub fn base(self, game: &Game) -> &str {
        match self {
            Self::Line(line, _) => &game.lines[line].text,
            Self::Engine(text) => text.english(),
        }
    }

    pub fn engine(self) -> Option<EngineText> {
        match self {
            Self::Line(..) => None,
            Self::Engine(text) => Some(text),
        }
    }
}

/// Parses a translation, and checks it against the values that it will be given. `engine` is
/// which of the engine's texts it is, if any. With no `scope` the game's variables are not known.
pub fn checked<'t>(
    text: &'t str,
    engine: Option<EngineText>,
    scope: Option<MessageValues<'_>>,
) -> Result<Message<'t>, Fault> {
    match scope {
        _ if engine.is_some_and(|text| !is_plain(text.english())) => {
            Message::checked(text, &[("n", Value::Number(1))])
        }
        Some(scope) => Message::checked(text, &scope),
        None => Message::parse(text),
    }
}

/// Why players would not be shown `text`, as [`checked`] finds.
pub fn fault_in(
    text: &str,
    engine: Option<EngineText>,
    scope: Option<MessageValues<'_>>,
) -> Option<Fault> {
    Some(text)
        .filter(|text| !is_plain(text))
        .and_then(|text| checked(text, engine, scope).err())
}

impl Project {
    /// What a player of `language` reads.
    pub fn text(
        &self,
        language: LanguageIndex,
        subject: Subject,
        values: &dyn Values,
    ) -> Formatted<'_> {
        match subject {
            Subject::Line(line, speaker) => {
                let line = cast::lookup(&self.game, &self.catalog, line, speaker);
                self.catalog.format(language, &line, values)
            }
            Subject::Engine(text) => self.catalog.engine(language, text, values),
        }
    }

    /// The key of the entry in which `subject` is translated into `language`, or is to be.
    pub fn key_of(&self, language: LanguageIndex, subject: Subject) -> LineKey {
        match subject {
            Subject::Line(line, speaker) => {
                let line = self.game.catalog_line(line, speaker);
                let is_used = |&key: &LineKey| {
                    self.catalog
                        .find(key)
                        .is_some_and(|entry| entry.has(language))
                };
                line.keys().find(is_used).unwrap_or(line.key)
            }
            Subject::Engine(text) => LineKey::engine(text.name()),
        }
    }

    pub fn entry_of(&self, language: LanguageIndex, subject: Subject) -> Option<Entry<'_>> {
        self.catalog.find(self.key_of(language, subject))
    }

    /// What sheets and the translator's tools call it. `None` until it has been synced.
    pub fn id_of(&self, language: LanguageIndex, subject: Subject) -> Option<String> {
        match subject {
            Subject::Engine(text) => Some(text.id()),
            Subject::Line(..) => Some(self.entry_of(language, subject)?.line_id().to_owned())
                .filter(|id| !id.is_empty()),
        }
    }

    /// `scope` gives the variables any values.
    pub fn standing(
        &self,
        language: LanguageIndex,
        subject: Subject,
        scope: MessageValues<'_>,
    ) -> Standing {
        let (entry, languages) = (self.entry_of(language, subject), self.languages());
        let is_provided = match subject {
            Subject::Line(..) => language == LanguageIndex::BASE,
            Subject::Engine(text) => text.shipped(&languages[language].id).is_some(),
        };
        let is_recast = |entry: Entry<'_>| match subject {
            Subject::Line(line, speaker) if !is_provided && entry.is_shared() => {
                cast::lookup(&self.game, &self.catalog, line, speaker).is_recast
                    && !varies_by_speaker(entry.text(language))
            }
            Subject::Line(..) | Subject::Engine(_) => false,
        };
        match entry.map(|entry| (entry.status(language), entry.text(language))) {
            _ if languages[language].pseudo.is_some() => Standing::Translated,
            Some((Status::Done | Status::Draft, _)) if entry.is_some_and(is_recast) => {
                Standing::Review
            }
            Some((Status::Done | Status::Draft, text))
                if fault_in(text, subject.engine(), Some(scope)).is_some() =>
            {
                Standing::Malformed
            }
            Some((Status::Done, _)) => Standing::Translated,
            Some((Status::Draft, _)) => Standing::Draft,
            Some((Status::Review, _)) => Standing::Review,
            _ if is_provided
                || self
                    .catalog
                    .translation(language, self.key_of(language, subject))
                    .is_some() =>
            {
                Standing::Translated
            }
            _ if self
                .text(language, subject, &scope)
                .language
                .is_same_language_and_script(&languages.base().id) =>
            {
                Standing::Untranslated
            }
            _ => Standing::Borrowed,
        }
    }
}
