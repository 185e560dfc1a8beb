//! Hashes of a row's texts as they were exported. With them, import tells a translator's
//! correction from a cell that has merely been away while the game moved on.

use std::borrow::Cow;
use std::fmt::Write;

use crate::locale::{Digest, LanguageId};

/// Written like `9f2c11aa fr_FR:04be77d1 de:5a01c3e9?`, where `?` means under review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stamp(String);

/// One translation as it was exported.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exported<'a> {
    pub hash: &'a str,
    pub was_under_review: bool,
}

/// Spreadsheets and editors change line breaks and the spaces around a text as they please.
pub(super) fn canonical(text: &str) -> Cow<'_, str> {
    let text = crate::locale::normalized(text.trim());
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

fn digest(text: &str) -> Digest {
    Digest::of_bytes(canonical(text).as_bytes())
}

impl Exported<'_> {
    pub fn is(&self, text: &str) -> bool {
        digest(text).matches(self.hash)
    }
}

impl Stamp {
    pub fn of<'a>(
        base: &str,
        translations: impl Iterator<Item = (&'a LanguageId, &'a str, bool)>,
    ) -> Self {
        let mut stamp = digest(base).to_string();
        for (id, text, is_review) in translations {
            _ = write!(
                stamp,
                " {id}:{}{}",
                digest(text),
                if is_review { "?" } else { "" }
            );
        }
        Self(stamp)
    }

    /// `None` for anything else that stands where a stamp should.
    pub fn parse(text: &str) -> Option<Self> {
        let base = text.split_whitespace().next()?;
        (base.len() == 8 && base.bytes().all(|byte| byte.is_ascii_hexdigit()))
            .then(|| Self(text.trim().to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn has_base(&self, text: &str) -> bool {
        digest(text).matches(self.0.split_whitespace().next().unwrap_or_default())
    }

    pub fn exported(&self, language: &LanguageId) -> Option<Exported<'_>> {
        let each = self
            .0
            .split_whitespace()
            .filter_map(|part| part.split_once(':'));
        let as_written = each.clone().find(|&(id, _)| id == language.as_str());
        let (_, hash) = as_written.or_else(|| {
            each.clone()
                .find(|(id, _)| id.parse().as_ref() == Ok(language))
        })?;
        Some(Exported {
            hash: hash.trim_end_matches('?'),
            was_under_review: hash.ends_with('?'),
        })
    }
}
