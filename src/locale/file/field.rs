//! The keys of an entry in `locale.yaml`.
//!
//! A *mark* says that a translation is a draft (shown, but not confirmed) or under review (hidden,
//! since it may not fit its line). It holds the translation's hash, so editing that ends the mark.
//! The *base text* is the line in the language that the game is written in.

use serde::{Deserialize, Serialize};

use crate::locale::{LanguageId, LanguageIndex, Languages};

/// Names one value of an entry. `docs/locale.md` describes the keys in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EntryField {
    /// `engine`: the name of the engine's own text that the entry is for.
    Engine,
    /// The text in one language, under that language's id.
    Text(LanguageIndex),
    /// `context`, which tells apart lines that have the same text.
    Context,
    /// `only`: the one speaker or place that the entry is for.
    Only,
    /// `line_id`, which stays the same when the line is reworded.
    LineId,
    /// `where`: the places in the game that use the line.
    Where,
    /// `speaker_gender`: the genders of the characters who say the line.
    SpeakerGender,
    /// `note`: the author's note for translators.
    Note,
    /// `review`, which holds the marks of the translations that are under review.
    Review,
    /// `draft`, which holds the marks of the translations that are drafts.
    Draft,
    /// Inside `review`: the base text that the marked translations were made for.
    Was,
    /// Inside `review`: the hash of a marked translation.
    Mark(LanguageIndex),
    /// Inside `review`: the base text that one translation was made for, if that is not `Was`.
    MarkWas(LanguageIndex),
    /// Inside `draft`: the hash of a marked translation.
    DraftMark(LanguageIndex),
    /// A translation as it was typed, if that is read as something else, as `todo` is.
    Slip(LanguageIndex),
    /// A key that the engine does not know. Its text is the key itself.
    Unknown,
    /// `exported`, which lists the translations that were copied out of a released game's pack into
    /// a `locale.yaml` beside it.
    Exported,
    /// Inside `exported`: the hash that a translation had in the pack.
    ExportedHash(LanguageIndex),
}

impl EntryField {
    /// The keys other than language ids.
    const NAMED: [(&str, Self); 10] = [
        ("context", Self::Context),
        ("line_id", Self::LineId),
        ("where", Self::Where),
        ("note", Self::Note),
        ("only", Self::Only),
        ("engine", Self::Engine),
        ("review", Self::Review),
        ("draft", Self::Draft),
        ("speaker_gender", Self::SpeakerGender),
        ("exported", Self::Exported),
    ];

    /// Returns the field that the key `name` of an entry stands for.
    pub fn named(name: &str, languages: &Languages) -> Self {
        let as_written = languages
            .indices()
            .find(|&index| languages[index].id.as_str() == name);
        let named = || {
            Self::NAMED
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        let respelled = || languages.exact(&name.parse::<LanguageId>().ok()?);
        (as_written.map(Self::Text))
            .or_else(|| named().map(|&(_, field)| field))
            .or_else(|| respelled().map(Self::Text))
            .unwrap_or(Self::Unknown)
    }

    /// Returns the keys that mean something in an entry, besides language ids.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().map(|&(name, _)| name)
    }

    /// Whether it is a key of the entry itself, and not a part of another key's value.
    pub(super) fn is_key(self) -> bool {
        !matches!(
            self,
            Self::Was
                | Self::Mark(_)
                | Self::MarkWas(_)
                | Self::DraftMark(_)
                | Self::Slip(_)
                | Self::ExportedHash(_)
        )
    }

    /// Returns the bit that stands for fields of its kind in `EntryRow::kinds`, the set of the
    /// kinds of field that an entry has.
    pub(super) fn bit(self) -> u16 {
        1 << match self {
            Self::Engine => 0,
            Self::Text(_) => 1,
            Self::Context => 2,
            Self::Only => 3,
            Self::LineId => 4,
            Self::Where => 5,
            Self::Note => 6,
            Self::Review => 7,
            Self::Was | Self::Mark(_) | Self::MarkWas(_) => 8,
            Self::Unknown => 9,
            Self::Draft | Self::DraftMark(_) => 10,
            Self::SpeakerGender => 11,
            Self::Slip(_) => 12,
            Self::Exported | Self::ExportedHash(_) => 13,
        }
    }

    /// Returns the key that it is written under, or an empty string if it has no fixed one.
    pub fn name(self, languages: &Languages) -> &str {
        match self {
            Self::Text(language)
            | Self::Mark(language)
            | Self::DraftMark(language)
            | Self::ExportedHash(language) => languages[language].id.as_str(),
            Self::Was | Self::MarkWas(_) => "was",
            Self::Slip(_) | Self::Unknown => "",
            Self::Engine
            | Self::Context
            | Self::Only
            | Self::LineId
            | Self::Where
            | Self::SpeakerGender
            | Self::Note
            | Self::Review
            | Self::Draft
            | Self::Exported => Self::NAMED
                .iter()
                .find(|&&(_, field)| field == self)
                .map_or("", |(name, _)| name),
        }
    }
}
