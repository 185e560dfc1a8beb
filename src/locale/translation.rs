//! A translation and its status, whichever file holds it, and the rules for when a change to its
//! line puts it under review.

use super::{LineKey, normalized};

/// How far the translation of a line has come. Each variant is further on than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is no text.
    Untranslated,
    /// Not known to fit the line as it is now. Players do not see it.
    Review,
    /// Players see it, but nobody has confirmed it.
    Draft,
    /// Players see it, and nothing marks it as doubtful.
    Done,
}

impl Status {
    /// Whether players see a translation that has this status.
    pub fn is_shown(self) -> bool {
        self >= Self::Draft
    }
}

/// The text of one line in one language, and its *marks*: whether it is a draft, and whether it is
/// under review. The default is untranslated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Translation<'a> {
    /// The translated text. Empty if the line is untranslated.
    pub text: &'a str,
    /// Whether it is marked as a draft. The mark stays during a review, so that it is a draft again
    /// if its base text comes back.
    pub is_draft: bool,
    /// `Some` if it is under review, with the base text that it was made for. That text is empty if
    /// it is not known, or if the review is for another reason.
    pub review: Option<&'a str>,
}

impl<'a> Translation<'a> {
    /// Returns `text` as a translation with no marks.
    pub fn done(text: &'a str) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// Returns the same text under review. `was` is the base text that it was made for, or empty.
    pub fn under_review(self, was: &'a str) -> Self {
        Self {
            review: Some(was),
            ..self
        }
    }

    /// Returns the status that its text and marks give it.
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

    /// Returns what this translation becomes when its line changes from `old` to `new`. It goes
    /// under review if the text, the context or the speaker's gender is no longer the one that it
    /// was made for.
    pub fn after_line_change(self, old: &Wording<'a>, new: &Wording<'_>) -> Self {
        let is_same_use = old.context == new.context && covers_genders(old.genders, new.genders);
        match self.review {
            _ if self.text.is_empty() => Self::default(),
            // No base text is recorded: the context or speaker has changed, so the review must not
            // end when that text comes back.
            _ if !is_same_use => self.under_review(""),
            None if !is_same_text(old.base, new.base) => self.under_review(old.base),
            _ => self,
        }
    }
}

/// The parts of a line that its translations depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wording<'a> {
    /// The line's text in the base language.
    pub base: &'a str,
    /// The line's `@context`, which tells apart lines that have the same text, or empty.
    pub context: &'a str,
    /// The entry's `speaker_gender`: words such as `female male`. Empty until the line is given to
    /// a speaker of another gender than it had at first.
    pub genders: &'a str,
}

impl Wording<'_> {
    /// Returns the key of the entry that all uses of the line share, and not of one that is `only`
    /// for one speaker or place.
    pub fn key(&self) -> LineKey {
        LineKey::new(self.base, self.context)
    }

    /// Whether a translation that was made for this wording is still right for `now`.
    pub fn fits(&self, now: &Wording<'_>) -> bool {
        is_same_text(self.base, now.base)
            && self.context == now.context
            && covers_genders(self.genders, now.genders)
    }
}

/// Whether a translation that was made for speakers of the genders `made_for` is right for those in
/// `now`. Both are lists such as [`Wording::genders`], and an empty `now` needs an empty
/// `made_for`.
pub fn covers_genders(made_for: &str, now: &str) -> bool {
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

/// Whether two texts are equal in Unicode NFC.
pub fn is_same_text(a: &str, b: &str) -> bool {
    a == b || normalized(a) == normalized(b)
}
