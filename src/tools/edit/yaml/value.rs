//! The values that tools write into `locale.yaml`.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::locale::file::Field;
use crate::locale::{Digest, LanguageIndex, Languages, Translation, is_same_text};

/// For each translation under review: its hash, and the base text that it was made for.
type Marks = BTreeMap<LanguageIndex, (Digest, String)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Todo,
    Review(Marks),
    /// The hash of each translation that is a draft.
    Draft(BTreeMap<LanguageIndex, Digest>),
}

/// The `review` and `draft` of an entry that has the text `base` and these translations. `None` is
/// for a key that it does not need.
pub fn marks<'a>(
    base: &str,
    translations: impl Iterator<Item = (LanguageIndex, Translation<'a>)>,
) -> [(Field, Option<Value>); 2] {
    let (mut review, mut draft) = (Marks::new(), BTreeMap::new());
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
            Field::Review,
            (!review.is_empty()).then_some(Value::Review(review)),
        ),
        (
            Field::Draft,
            (!draft.is_empty()).then_some(Value::Draft(draft)),
        ),
    ]
}

impl Value {
    /// `None`, which removes the key, for an empty text.
    pub fn text(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self::Text(text.to_owned()))
    }

    pub fn translation(text: &str) -> Self {
        Self::text(text).unwrap_or(Self::Todo)
    }

    pub fn to_yaml(&self, languages: &Languages) -> String {
        let hashed = |language: LanguageIndex, hash: &Digest| {
            format!("{}: \"{hash}\"", languages[language].id)
        };
        let pairs: Vec<String> = match self {
            Self::Text(text) => return quoted(text),
            Self::Todo => return "TODO".to_owned(),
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

/// In double quotes, on one line, with everything that can be typed left as it is.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out += "\\n",
            '\t' => out += "\\t",
            _ if c.is_control()
                || matches!(
                    c,
                    '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
                ) =>
            {
                _ = write!(out, "\\u{:04x}", u32::from(c));
            }
            _ => out.push(c),
        }
    }
    out + "\""
}
