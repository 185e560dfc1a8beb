//! Made-up languages that show, before any translator starts, what a translation would do.

use super::message::{Message, Styled};
use super::{LanguageId, Values};

const PLAIN: &str = "abcdeghijklnorstuwyzACDEGHIJKLNORSTUWYZ";
const ACCENTED: &str = "áþçðéĝĥîĵķļñöŕšţûŵýžÅÇÐÉĜĤÎĴĶĻÑÖŔŠŢÛŴÝŽ";
const PADDING: &str = " öñé ţŵö ţĥŕéé";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    /// Accented, in brackets that show where a text is cut, and 40% longer.
    Accented,
    RightToLeft,
}

impl Pseudo {
    pub const ALL: [Self; 2] = [Self::Accented, Self::RightToLeft];

    /// The ids are those that Android gives them.
    pub fn id(self) -> &'static str {
        match self {
            Self::Accented => "en_XA",
            Self::RightToLeft => "ar_XB",
        }
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|pseudo| pseudo.id().eq_ignore_ascii_case(&id.replace('-', "_")))
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Accented => "Pseudo: accented and longer",
            Self::RightToLeft => "Pseudo: right to left",
        }
    }

    /// `message`, which is in `language`, with its words disguised and its values as they are.
    pub(super) fn format(
        self,
        message: &Message<'_>,
        language: &LanguageId,
        values: &dyn Values,
    ) -> Styled {
        let (mut styled, start, end) = match self {
            Self::Accented => {
                let styled = message.format_with(language, values, &|words| {
                    words.chars().map(accented).collect()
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
            // The mark makes the line a right-to-left one, though it has no such letter.
            Self::RightToLeft => (
                message.format_with(language, values, &reversed),
                "\u{200f}",
                String::new(),
            ),
        };
        styled
            .marks
            .iter_mut()
            .for_each(|(range, _)| *range = range.start + start.len()..range.end + start.len());
        styled.text = [start, &styled.text, &end].concat();
        styled
    }
}

fn accented(letter: char) -> char {
    PLAIN
        .find(letter)
        .and_then(|at| ACCENTED.chars().nth(at))
        .unwrap_or(letter)
}

/// Each word under an override, so that its letters run from the right.
fn reversed(words: &str) -> String {
    let each = words
        .split_inclusive(char::is_whitespace)
        .map(|spaced| match spaced.trim_end() {
            "" => spaced.to_owned(),
            word => format!("\u{202e}{word}\u{202c}{}", &spaced[word.len()..]),
        });
    each.collect()
}
