//! Pseudo-languages, which are made from the base text. They show how the interface copes with
//! accents, longer text and right-to-left text before any translator has started.

use super::message::{Message, Styled};
use super::{LanguageId, Values};

/// The letters that get an accent. Each becomes the one at the same position in [`ACCENTED`].
const PLAIN: &str = "abcdeghijklnorstuwyzACDEGHIJKLNORSTUWYZ";
/// The look-alike of each letter of [`PLAIN`].
const ACCENTED: &str = "áþçðéĝĥîĵķļñöŕšţûŵýžÅÇÐÉĜĤÎĴĶĻÑÖŔŠŢÛŴÝŽ";
/// The filler that is repeated to make a text longer.
const PADDING: &str = " öñé ţŵö ţĥŕéé";

/// A pseudo-language: a disguise of the base text, for testing layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    /// Accented, in brackets that show where a text is cut, and 40% longer.
    Accented,
    /// Laid out from right to left, with the letters of each word reversed.
    RightToLeft,
}

impl Pseudo {
    /// Both pseudo-languages.
    pub const ALL: [Self; 2] = [Self::Accented, Self::RightToLeft];

    /// Returns its language id, which is the one that Android uses for it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Accented => "en_XA",
            Self::RightToLeft => "ar_XB",
        }
    }

    /// Returns the pseudo-language with this id, in any letter case and with `-` or `_`.
    pub fn named(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|pseudo| pseudo.id().eq_ignore_ascii_case(&id.replace('-', "_")))
    }

    /// Returns its name in the language menu.
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Accented => "Pseudo: accented and longer",
            Self::RightToLeft => "Pseudo: right to left",
        }
    }

    /// Formats `message`, which is in `language`, and disguises its words. The values of its
    /// placeholders stay as they are.
    pub(super) fn format(
        self,
        message: &Message<'_>,
        language: &LanguageId,
        values: &dyn Values,
    ) -> Styled {
        let (mut styled, start, end) = match self {
            Self::Accented => {
                let styled = message.format_with(language, values, &|words| {
                    words.chars().map(add_accent).collect()
                });
                let extra = (styled.text.chars().count() * 2)
                    .div_ceil(5)
                    .saturating_sub(2);
                (
                    styled,
                    "[",
                    PADDING.chars().cycle().take(extra).chain([']']).collect(),
                )
            }
            // U+200F makes the line run right to left, though it has no right-to-left letter.
            Self::RightToLeft => (
                message.format_with(language, values, &reverse_words),
                "\u{200f}",
                String::new(),
            ),
        };
        for (range, _) in &mut styled.marks {
            *range = range.start + start.len()..range.end + start.len();
        }
        styled.text = [start, &styled.text, &end].concat();
        styled
    }
}

/// Returns the look-alike of `letter` from [`ACCENTED`], or `letter` if it has none.
fn add_accent(letter: char) -> char {
    PLAIN
        .find(letter)
        .and_then(|at| ACCENTED.chars().nth(at))
        .unwrap_or(letter)
}

/// Wraps each word in a right-to-left override, so that its letters run from the right.
fn reverse_words(words: &str) -> String {
    let each = words
        .split_inclusive(char::is_whitespace)
        .map(|spaced| match spaced.trim_end() {
            "" => spaced.to_owned(),
            word => format!("\u{202e}{word}\u{202c}{}", &spaced[word.len()..]),
        });
    each.collect()
}
