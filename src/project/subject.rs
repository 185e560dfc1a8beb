//! Looks up one text that the game shows, a [`TextRef`], in some language: what the player reads,
//! which entry of the catalog holds it, and what state its translation is in.
//!
//! That text is called the *subject*. A line's *base text* is the one in the scripts. All uses of a
//! line share one entry, unless an extra entry is `only` for one speaker or place.

use super::{Project, cast};
use crate::game::{CharacterId, Game, LineRef, MessageValues};
use crate::locale::message::{Fault, Message, is_plain};
use crate::locale::{
    EngineText, Entry, Formatted, LanguageIndex, LineKey, Status, Value, Values, varies_by_speaker,
};
use crate::sim::{Reply, Utterance, Words};

/// A text that can be shown and translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextRef {
    /// One use of a line of the game, with its speaker if it is spoken.
    Line(LineRef, Option<CharacterId>),
    /// One of the engine's own texts, such as a menu item.
    Engine(EngineText),
}

/// The state of a text's translation, judged by what a player of that language gets. Unlike
/// [`Status`], it takes account of fallbacks, malformed messages and the speaker's gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TranslationState {
    /// The player gets a finished translation, or the text needs none.
    Translated,
    /// The player gets a translation that nobody has confirmed.
    Draft,
    /// The player gets the base text.
    Untranslated,
    /// There is no translation, and the player gets that of a fallback language.
    Borrowed,
    /// The translation is hidden, since it is not known to fit the line or its speaker.
    Review,
    /// The translation is hidden, since its syntax or a placeholder is wrong.
    Malformed,
}

impl TranslationState {
    /// Returns its name in lower case, as the tools print it.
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

impl TextRef {
    /// Returns the subject for `line`. `speaker` is ignored if the line is not spoken.
    pub fn line(game: &Game, line: LineRef, speaker: CharacterId) -> Self {
        Self::Line(line, game.lines[line].speaker().map(|_| speaker))
    }

    /// Returns the subject for what a character said: a line, or one of the engine's default
    /// replies.
    pub fn said(game: &Game, said: &Utterance) -> Self {
        match said.words {
            Words::Line(line) => Self::line(game, line, said.speaker),
            Words::Reply(Reply::Look) => Self::Engine(EngineText::LookReply),
            Words::Reply(Reply::Use) => Self::Engine(EngineText::UseReply),
            Words::Reply(Reply::Talk) => Self::Engine(EngineText::TalkReply),
            Words::Reply(Reply::Combine) => Self::Engine(EngineText::CombineReply),
        }
    }

    /// Returns the text to translate: a line's base text, or the English of an engine text.
    pub fn base(self, game: &Game) -> &str {
        match self {
            Self::Line(line, _) => &game.lines[line].text,
            Self::Engine(text) => text.english(),
        }
    }

    /// Returns which of the engine's own texts it is, if it is one.
    pub fn engine(self) -> Option<EngineText> {
        match self {
            Self::Line(..) => None,
            Self::Engine(text) => Some(text),
        }
    }
}

/// Parses the translation `text`, and checks its placeholders against the values that it will be
/// given.
///
/// `engine` is the engine text that it translates, if any. One that has a placeholder is given only
/// the number `n`. With no `scope` the game's variables are unknown, and any name passes.
pub fn parse_translation<'t>(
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

/// Returns the fault that keeps players from seeing `text`, if [`parse_translation`] finds one.
pub fn fault_in(
    text: &str,
    engine: Option<EngineText>,
    scope: Option<MessageValues<'_>>,
) -> Option<Fault> {
    if is_plain(text) {
        return None;
    }
    parse_translation(text, engine, scope).err()
}

impl Project {
    /// Returns what a player of `language` reads for `subject`, formatted with `values`.
    pub fn text(
        &self,
        language: LanguageIndex,
        subject: TextRef,
        values: &dyn Values,
    ) -> Formatted<'_> {
        match subject {
            TextRef::Line(line, speaker) => {
                let line = cast::lookup(&self.game, &self.catalog, line, speaker);
                self.catalog.format(language, &line, values)
            }
            TextRef::Engine(text) => self.catalog.engine(language, text, values),
        }
    }

    /// Returns the key of the entry that holds the translation of `subject` into `language`. That
    /// is the most specific `only` entry that has the language, or else the line's shared entry.
    pub fn key_of(&self, language: LanguageIndex, subject: TextRef) -> LineKey {
        match subject {
            TextRef::Line(line, speaker) => {
                let line = self.game.catalog_line(line, speaker);
                let is_used = |&key: &LineKey| {
                    self.catalog
                        .find(key)
                        .is_some_and(|entry| entry.has(language))
                };
                line.keys().find(is_used).unwrap_or(line.key)
            }
            TextRef::Engine(text) => LineKey::engine(text.name()),
        }
    }

    /// Returns the entry with the key from [`Self::key_of`], if the catalog has it.
    pub fn entry_of(&self, language: LanguageIndex, subject: TextRef) -> Option<Entry<'_>> {
        self.catalog.find(self.key_of(language, subject))
    }

    /// Returns the id that exported files and translator mode give `subject`. Returns `None` for a
    /// line that `dragoman sync` has not given an id yet.
    pub fn id_of(&self, language: LanguageIndex, subject: TextRef) -> Option<String> {
        match subject {
            TextRef::Engine(text) => Some(text.id()),
            TextRef::Line(..) => Some(self.entry_of(language, subject)?.line_id().to_owned())
                .filter(|id| !id.is_empty()),
        }
    }

    /// Returns the state of the translation of `subject` into `language`. `scope` is for checking
    /// placeholders, so the values of its variables make no difference.
    pub fn translation_state(
        &self,
        language: LanguageIndex,
        subject: TextRef,
        scope: MessageValues<'_>,
    ) -> TranslationState {
        let (entry, languages) = (self.entry_of(language, subject), self.languages());
        let needs_no_translation = match subject {
            TextRef::Line(..) => language == LanguageIndex::BASE,
            TextRef::Engine(text) => text.shipped(&languages[language].id).is_some(),
        };
        // A line is recast if its speaker now has a gender that it was not translated for.
        let is_recast = |entry: Entry<'_>| match subject {
            TextRef::Line(line, speaker) if !needs_no_translation && entry.is_shared() => {
                cast::lookup(&self.game, &self.catalog, line, speaker).is_recast
                    && !varies_by_speaker(entry.text(language))
            }
            TextRef::Line(..) | TextRef::Engine(_) => false,
        };
        match entry.map(|entry| (entry.status(language), entry.text(language))) {
            _ if languages[language].pseudo.is_some() => TranslationState::Translated,
            Some((Status::Done | Status::Draft, _)) if entry.is_some_and(is_recast) => {
                TranslationState::Review
            }
            Some((Status::Done | Status::Draft, text))
                if fault_in(text, subject.engine(), Some(scope)).is_some() =>
            {
                TranslationState::Malformed
            }
            Some((Status::Done, _)) => TranslationState::Translated,
            Some((Status::Draft, _)) => TranslationState::Draft,
            Some((Status::Review, _)) => TranslationState::Review,
            _ if needs_no_translation
                || self
                    .catalog
                    .translation(language, self.key_of(language, subject))
                    .is_some() =>
            {
                TranslationState::Translated
            }
            _ if self
                .text(language, subject, &scope)
                .language
                .is_same_language_and_script(&languages.base().id) =>
            {
                TranslationState::Untranslated
            }
            _ => TranslationState::Borrowed,
        }
    }
}
