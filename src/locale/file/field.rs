//! The keys of an entry in `locale.yaml`.

use serde::{Deserialize, Serialize};

use crate::locale::{LanguageId, LanguageIndex, Languages};

/// Names one value of an entry. A variant without a comment is the key of the same name, as
/// `docs/locale.md` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EntryField {
    Engine,
    /// The text in one language, under that language's id.
    Text(LanguageIndex),
    Context,
    Only,
    LineId,
    Where,
    SpeakerGender,
    Note,
    Review,
    Draft,
    /// Inside `review`: the base text that the marked translations were made for.
    Was,
    /// Inside `review`: the hash of a marked translation.
    Mark(LanguageIndex),
    /// Inside `review`: the base text of one translation that has its own.
    MarkWas(LanguageIndex),
    /// Inside `draft`: the hash of a marked translation.
    DraftMark(LanguageIndex),
    /// A translation as it was typed, if that is read as something else, as `todo` is.
    Slip(LanguageIndex),
    /// A key that the engine does not know. Its text is the key itself.
    Unknown,
    /// `exported`, which marks the translations in a loose file that were copied from a pack.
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

    /// Returns the bit that stands for fields of its kind in a row's `kinds`.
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
