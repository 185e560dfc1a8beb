//! Typography: shaping, bidirectional text, line breaking, font fallback and rasterising.
//!
//! A [`Typesetter`] turns a [`Text`] into a [`Layout`] of positioned glyphs, using [`Fonts`].
//! [`paint`] then draws the layout into an image. [`TextField`] is text that can be edited.

mod field;
mod fonts;
mod glyphs;
mod layout;
mod paint;

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, EastAsianWidth, GeneralCategory};

use crate::locale::message::Mark;
use crate::locale::{Formatted, LanguageId};
use crate::project::TextRef;

pub use field::{Edit, Motion, SelectionMode, TextField};
pub use fonts::{Fonts, SystemFonts};
pub use glyphs::GlyphCache;
pub use layout::{Layout, Style, Typesetter};
pub use paint::{PaintStyle, paint};

/// A string to be laid out, with its markup and its language.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub string: String,
    /// The byte ranges of `string` that are emphasised or coloured. They may nest.
    pub marks: Vec<(Range<usize>, Mark)>,
    /// The language that it is written in, which decides its fonts, glyph shapes and direction.
    pub language: &'a LanguageId,
    /// The game's line or the engine's text that this shows, if it is one that a translator can
    /// change.
    pub subject: Option<TextRef>,
}

impl<'a> Text<'a> {
    /// Returns a text with no markup and no subject.
    pub fn plain(string: impl Into<String>, language: &'a LanguageId) -> Self {
        Self {
            string: string.into(),
            marks: Vec::new(),
            language,
            subject: None,
        }
    }

    /// Returns whether the paragraph runs from right to left. It takes its language's direction, so
    /// an Arabic line may start with a Latin name. The exception is a text whose letters all run
    /// the other way.
    pub fn is_right_to_left(&self) -> bool {
        let classes = CodePointMapData::<BidiClass>::new();
        let mut directions = self.string.chars().filter_map(|c| match classes.get(c) {
            BidiClass::LeftToRight => Some(false),
            BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
            _ => None,
        });
        let is_language_rtl = self.language.is_right_to_left();
        let is_all_opposite = directions.next().is_some_and(|first| {
            first != is_language_rtl && directions.all(|next| next != is_language_rtl)
        });
        is_language_rtl != is_all_opposite
    }

    /// Estimates how much there is to read, as a number of Latin letters. Counting bytes would give
    /// Russian twice the time of English, and counting characters would give Japanese half.
    pub fn reading_length(&self) -> f32 {
        let weight = |c: char| {
            let category = CodePointMapData::<GeneralCategory>::new().get(c);
            match (category, CodePointMapData::<EastAsianWidth>::new().get(c)) {
                (GeneralCategory::NonspacingMark | GeneralCategory::Format, _) => 0.0,
                (GeneralCategory::OtherLetter, EastAsianWidth::Wide) => 2.5,
                // Scripts that leave their vowels out, or join them to a consonant.
                (GeneralCategory::OtherLetter, _) => 1.3,
                _ => 1.0,
            }
        };
        self.string.chars().map(weight).sum()
    }
}

impl<'a> From<Formatted<'a>> for Text<'a> {
    fn from(
        Formatted {
            text,
            marks,
            language,
            ..
        }: Formatted<'a>,
    ) -> Self {
        Self {
            string: text,
            marks,
            language,
            subject: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_takes_its_languages_direction_unless_all_its_letters_oppose_it() {
        for (language, string, is_right_to_left) in [
            ("ar", "Oslo بعيدة", true),
            ("ar", "123!", true),
            ("ar", "Oslo, 123", false),
            ("en", "שלום means hello", false),
            ("en", "שלום!", true),
        ] {
            let language: LanguageId = language.parse().unwrap();
            let text = Text::plain(string, &language);
            assert_eq!(text.is_right_to_left(), is_right_to_left, "{string}");
        }
    }
}
