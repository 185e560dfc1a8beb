//! The hashes that identify a line ([`LineKey`]) and a version of a text ([`Digest`]). They are
//! stored in users' files, so how they are made must never change.
//!
//! A line's *base text* is its text in the language that the game is written in, and its *context*
//! tells apart lines that have the same text. An *entry* of `locale.yaml` holds its translations.

use std::borrow::Cow;
use std::fmt;

use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Returns `text` in Unicode NFC, the form in which all text is compared.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(text)
    }
}

/// The hash that a line is looked up by. It covers the base text, the context, and the speaker or
/// place if the entry is only for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LineKey(u64);

impl LineKey {
    /// Returns the key of a line with this base text. `context` is empty if it has none.
    pub fn new(text: &str, context: &str) -> Self {
        Self(0).with(1, text).with(2, context)
    }

    /// Returns the key of the engine's own text that has this name.
    pub fn engine(name: &str) -> Self {
        Self(0).with(3, name)
    }

    /// Returns the key of an entry that has these values, of which any may be empty. `engine` names
    /// one of the engine's own texts, and if it is not empty the key depends on that alone. `only`
    /// is the one speaker or place that the entry is for.
    pub fn of_entry(engine: &str, base: &str, context: &str, only: &str) -> Self {
        match engine {
            "" => Self::new(base, context).only(only),
            name => Self::engine(name),
        }
    }

    /// Returns the key of this line's entry for one speaker or place. An empty `only` changes
    /// nothing.
    pub fn only(self, only: &str) -> Self {
        self.with(4, only)
    }

    /// Mixes `text` into the key, unless it is empty. `part` differs for each kind of text, so that
    /// a context and an `only` with the same words give different keys.
    fn with(self, part: u64, text: &str) -> Self {
        match text {
            "" => self,
            _ => Self(xxh3_64_with_seed(
                normalized(text).as_bytes(),
                self.0 ^ part,
            )),
        }
    }

    /// Returns the hash as a number.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Returns the key that [`LineKey::bits`] gave this number for.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// A short hash, for telling later whether a text or a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u32);

impl Digest {
    /// Returns the digest of `text`, which is the same however its accents are encoded.
    pub fn of(text: &str) -> Self {
        Self::of_bytes(normalized(text).as_bytes())
    }

    /// Returns the digest of exactly these bytes.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self((xxh3_64(bytes) >> 32) as u32)
    }

    /// Parses the eight hexadecimal digits that a digest prints as.
    pub fn parse(written: &str) -> Option<Self> {
        let is_whole = written.len() == 8 && !written.starts_with('+');
        let bits = u32::from_str_radix(written, 16).ok();
        bits.filter(|_| is_whole).map(Self)
    }

    /// Whether `written` is this hash, or its first four digits or more.
    pub fn matches(self, written: &str) -> bool {
        (4..=8).contains(&written.len())
            && u32::from_str_radix(written, 16) == Ok(self.0 >> (32 - 4 * written.len()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}
