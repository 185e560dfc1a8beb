//! Where a translation stands, whichever file holds it.

use super::{LineKey, normalized};

/// How far a line is in one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Untranslated,
    /// Not known to fit the line as it is now. Players do not see it.
    Review,
    /// Players see it, but nobody has confirmed it.
    Draft,
    Done,
}

impl Status {
    /// Whether players see a translation that has this status.
    pub fn is_shown(self) -> bool {
        self >= Self::Draft
    }
}

/// The text of one line in one language, and its marks. The default is untranslated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Translation<'a> {
    pub text: &'a str,
    /// A draft stays one under review, so that it is a draft again if its base text comes back.
    pub is_draft: bool,
    /// `Some` under review, with the base text that it was made for. That is empty if it is not
    /// known, or if the review is for another reason.
    pub review: Option<&'a str>,
}

impl<'a> Translation<'a> {
    pub fn done(text: &'a str) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// The same text under review. `was` is the base text that it was made for, or empty.
    pub fn under_review(self, was: &'a str) -> Self {
        Self {
            review: Some(was),
            ..self
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self { text: "", .. } => Status::Untranslated,
            Self {
                review: Some(_), ..
            } => Status::Review,
            Self { is_draft: true, .. } => Status::Draft,
            Self { .. } => Status::Done,
        }
    }

    /// Where this stands on a line that has changed from `old` to `new`.
    pub fn carried(self, old: &Wording<'a>, new: &Wording<'_>) -> Self {
        let is_same_use = old.context == new.context && covers(old.genders, new.genders);
        match self.review {
            _ if self.text.is_empty() => Self::default(),
            // The old words coming back would not be the old meaning coming back.
            _ if !is_same_use => self.under_review(""),
            None if !is_same_text(old.base, new.base) => self.under_review(old.base),
            _ => self,
        }
    }
}

/// All of a line that its translations depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording<'a> {
    pub base: &'a str,
    pub context: &'a str,
    /// The entry's `speaker_gender`: words such as `female male`. Empty until the line is given to
    /// a speaker of another gender than it had at first.
    pub genders: &'a str,
}

impl Wording<'_> {
    /// The key of the line, without any `only`.
    pub fn key(&self) -> LineKey {
        LineKey::new(self.base, self.context)
    }

    /// Whether a translation that was made for this is right for `now`.
    pub fn fits(&self, now: &Wording<'_>) -> bool {
        is_same_text(self.base, now.base)
            && self.context == now.context
            && covers(self.genders, now.genders)
    }
}

/// Whether every gender of `now` is among those that a translation was `made_for`.
pub fn covers(made_for: &str, now: &str) -> bool {
    let is_covered = |gender: &str| made_for.split_whitespace().any(|known| known == gender);
    match now {
        "" => made_for.is_empty(),
        _ => now.split_whitespace().all(is_covered),
    }
}

/// Whether `translation` chooses its words by who says it, and so is right for any speaker.
pub fn varies_by_speaker(translation: &str) -> bool {
    translation.contains("speaker_gender")
}

pub fn is_same_text(a: &str, b: &str) -> bool {
    a == b || normalized(a) == normalized(b)
}
