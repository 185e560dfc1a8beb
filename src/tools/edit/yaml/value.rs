//! The values that tools write into `locale.yaml`.
//!
//! An entry's `review` lists the translations that are hidden from players because they may no
//! longer fit its *base text*, the original. Its `draft` lists those that are shown but not
//! confirmed. A *mark* is one language's item in either. It holds the hash of the translation, so
//! it stops applying once somebody edits that.

use std::collections::BTreeMap;

use crate::assets::yaml::edit::quoted;
use crate::locale::file::EntryField;
use crate::locale::{Digest, LanguageIndex, Languages, Translation, is_same_text};

/// The value, with no quotes, of a translation that is still to be made.
pub(super) const TODO: &str = "TODO";

/// For each translation under review: its hash, and the base text that it was made for.
type ReviewMarks = BTreeMap<LanguageIndex, (Digest, String)>;

/// The value of one key of an entry.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    /// Any text, which is written in quotes.
    Text(String),
    /// A translation that is still to be made.
    Todo,
    /// The translations that need a review because their base text has changed.
    Review(ReviewMarks),
    /// The hash of each translation that is a draft.
    Draft(BTreeMap<LanguageIndex, Digest>),
}

/// Returns the `review` and `draft` of an entry that has the text `base` and these translations.
/// `None` is for a key that it does not need.
pub fn marks<'a>(
    base: &str,
    translations: impl Iterator<Item = (LanguageIndex, Translation<'a>)>,
) -> [(EntryField, Option<FieldValue>); 2] {
    let (mut review, mut draft) = (ReviewMarks::new(), BTreeMap::new());
    for (language, translation) in translations {
        let hash = || Digest::of(translation.text);
        if let Some(was) = translation.review.filter(|was| !is_same_text(was, base)) {
            review.insert(language, (hash(), was.to_owned()));
        }
        if translation.is_draft {
            draft.insert(language, hash());
        }
    }
    [
        (
            EntryField::Review,
            (!review.is_empty()).then_some(FieldValue::Review(review)),
        ),
        (
            EntryField::Draft,
            (!draft.is_empty()).then_some(FieldValue::Draft(draft)),
        ),
    ]
}

impl FieldValue {
    /// Returns `text` as a value, or `None`, which removes the key, if it is empty.
    pub fn text(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self::Text(text.to_owned()))
    }

    /// Returns `text` as a translation, which is `TODO` if it is empty.
    pub fn translation(text: &str) -> Self {
        Self::text(text).unwrap_or(Self::Todo)
    }

    /// Returns the value as YAML, on one line. In a `review`, the old base text of the first
    /// language is written once, for all that share it.
    pub fn to_yaml(&self, languages: &Languages) -> String {
        let hashed = |language: LanguageIndex, hash: &Digest| {
            format!("{}: \"{hash}\"", languages[language].id)
        };
        let pairs: Vec<String> = match self {
            Self::Text(text) => return quoted(text),
            Self::Todo => return TODO.to_owned(),
            Self::Draft(marks) => marks
                .iter()
                .map(|(&language, hash)| hashed(language, hash))
                .collect(),
            Self::Review(marks) => {
                let shared = marks.values().next().map_or("", |(_, was)| was);
                let each = marks
                    .iter()
                    .map(|(&language, (hash, was))| match was == shared {
                        true => hashed(language, hash),
                        false => format!(
                            "{}: {{ hash: \"{hash}\", was: {} }}",
                            languages[language].id,
                            quoted(was)
                        ),
                    });
                let was = (!shared.is_empty()).then(|| format!("was: {}", quoted(shared)));
                was.into_iter().chain(each).collect()
            }
        };
        format!("{{ {} }}", pairs.join(", "))
    }
}
