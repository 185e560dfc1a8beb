//! Hashes of text. They are stored in users' files, so how they are made must never change.

use std::borrow::Cow;
use std::fmt;

use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// `text` in Unicode NFC, the form in which all text is compared.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(text)
    }
}

/// What a line is looked up by: its base text, its context, and perhaps who or where it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LineKey(u64);

impl LineKey {
    /// An empty `context` is none.
    pub fn new(text: &str, context: &str) -> Self {
        Self(0).with(1, text).with(2, context)
    }

    /// The key of one of the engine's own texts.
    pub fn engine(name: &str) -> Self {
        Self(0).with(3, name)
    }

    /// The key of an entry with these values. One that names an `engine` text goes by that alone.
    pub fn of_entry(engine: &str, base: &str, context: &str, only: &str) -> Self {
        match engine {
            "" => Self::new(base, context).only(only),
            name => Self::engine(name),
        }
    }

    /// The key of this line's entry for one speaker or place. An empty `only` changes nothing.
    pub fn only(self, only: &str) -> Self {
        self.with(4, only)
    }

    fn with(self, part: u64, text: &str) -> Self {
        match text {
            "" => self,
            _ => Self(xxh3_64_with_seed(
                normalized(text).as_bytes(),
                self.0 ^ part,
            )),
        }
    }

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
    pub fn of(text: &str) -> Self {
        Self::of_bytes(normalized(text).as_bytes())
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self((xxh3_64(bytes) >> 32) as u32)
    }

    /// Reads the eight digits that it prints as.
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
