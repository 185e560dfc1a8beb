//! The values that tools write into `locale.yaml`.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::locale::file::Entry;
use crate::locale::{Digest, LanguageIndex, Languages};

/// For each translation under review: its hash, and the base text that it was made for.
pub type Marks = BTreeMap<LanguageIndex, (Digest, String)>;

/// The marks of `entry` that still hold.
pub fn marks_of(entry: &Entry<'_>, languages: &Languages) -> Marks {
    let mark = |language| {
        Some((
            language,
            (
                Digest::of(entry.text(language)),
                entry.review(language)?.was.to_owned(),
            ),
        ))
    };
    languages.indices().filter_map(mark).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Todo,
    Review(Marks),
}

impl Value {
    /// `None`, which removes the key, for an empty text.
    pub fn text(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self::Text(text.to_owned()))
    }

    /// `None`, which removes the key, for no marks.
    pub fn review(marks: Marks) -> Option<Self> {
        (!marks.is_empty()).then_some(Self::Review(marks))
    }

    pub(super) fn to_yaml(&self, languages: &Languages) -> String {
        match self {
            Self::Text(text) => quoted(text),
            Self::Todo => "TODO".to_owned(),
            Self::Review(marks) => {
                let shared = marks.values().next().map_or("", |(_, was)| was);
                let each = marks
                    .iter()
                    .map(|(&language, (hash, was))| match was == shared {
                        true => format!("{}: \"{hash}\"", languages[language].id),
                        false => format!(
                            "{}: {{ hash: \"{hash}\", was: {} }}",
                            languages[language].id,
                            quoted(was)
                        ),
                    });
                let was = (!shared.is_empty()).then(|| format!("was: {}", quoted(shared)));
                format!(
                    "{{ {} }}",
                    was.into_iter().chain(each).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }
}

/// In double quotes, on one line, with everything that can be typed left as it is.
pub(super) fn quoted(text: &str) -> String {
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
