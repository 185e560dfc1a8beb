//! Typography: shaping, bidirectional text, line breaking, font fallback and glyphs.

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
use crate::project::Subject;

pub use field::{Edit, Field, FieldLook, Motion};
pub use fonts::{Fonts, SystemFonts};
pub use glyphs::Glyphs;
pub use layout::{Glyph, Layout, Style, Typesetter};
pub use paint::{Ink, paint};

/// Text in a language.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub string: String,
    pub marks: Vec<(Range<usize>, Mark)>,
    /// Chooses its fonts, its glyph shapes and its direction.
    pub language: &'a LanguageId,
    /// What it is a translation of, where a translator can change it.
    pub subject: Option<Subject>,
}

impl<'a> Text<'a> {
    pub fn plain(string: impl Into<String>, language: &'a LanguageId) -> Self {
        Self {
            string: string.into(),
            marks: Vec::new(),
            language,
            subject: None,
        }
    }

    /// The direction is the language's, so an Arabic line may start with a Latin name. A line
    /// whose letters all go the other way is the exception.
    pub fn is_right_to_left(&self) -> bool {
        let classes = CodePointMapData::<BidiClass>::new();
        let mut directions = self.string.chars().filter_map(|c| match classes.get(c) {
            BidiClass::LeftToRight => Some(false),
            BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
            _ => None,
        });
        let usual = self.language.is_right_to_left();
        let is_all_other = directions
            .next()
            .is_some_and(|first| first != usual && directions.all(|next| next != usual));
        usual != is_all_other
    }

    /// How much there is to read, in Latin letters. Bytes would give Russian twice the time of
    /// English, and characters would give Japanese half.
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
