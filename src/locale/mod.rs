//! Languages and the text in them. This module needs no window, no game and no SDL.
//!
//! A [`Catalog`] has no current language. Each call names one, so one catalog serves any number
//! of readers at once, as a multiplayer server would need:
//!
//! ```
//! use dragoman::diagnostic::Source;
//! use dragoman::locale::{Catalog, Line, Value};
//!
//! let catalog = Catalog::parse(&Source::new("locale.yaml", r#"
//! locales:
//!   - { id: en_US, description: English }
//!   - { id: pl_PL, description: Polski }
//! lines:
//!   - en_US: "{n, plural, one {# key} other {# keys}}"
//!     pl_PL: "{n, plural, one {# klucz} few {# klucze} many {# kluczy} other {# klucza}}"
//! "#))?;
//!
//! let serve = |accepted: &[&str], keys: i64| {
//!     let language = catalog.languages().negotiate(accepted);
//!     let line = Line::new("{n, plural, one {# key} other {# keys}}");
//!     catalog.format(language, &line, &[("n", Value::Number(keys))]).text
//! };
//! std::thread::scope(|players| {
//!     players.spawn(|| assert_eq!(serve(&["pl"], 5), "5 kluczy"));
//!     players.spawn(|| assert_eq!(serve(&["de-AT", "en-GB"], 1), "1 key"));
//! });
//! # Ok::<(), dragoman::diagnostic::Problems>(())
//! ```

mod catalog;
mod copies;
mod engine;
mod entry;
pub(crate) mod file;
mod id;
mod key;
mod languages;
mod map;
pub mod message;
pub(crate) mod packed;
pub(crate) mod po;
mod pseudo;
mod system;
mod translation;
mod variant;

pub use catalog::{Catalog, Formatted, Line, Rejected};
pub use engine::EngineText;
pub use id::LanguageId;
pub use key::{Digest, LineKey, normalized};
pub use languages::{Language, LanguageIndex, Languages};
pub use message::{Value, Values};
pub use pseudo::Pseudo;
pub use system::system_languages;
pub use variant::{Variants, split_variant};

// For the engine, and for this repository's tests. They change in any release.
#[doc(hidden)]
pub use {
    entry::Entry,
    translation::{Status, Translation, Wording},
};
pub(crate) use {
    file::EntryId,
    translation::{covers_genders, is_same_text, varies_by_speaker},
};

/// The name of the file that holds a game's text.
pub const FILE_NAME: &str = "locale.yaml";
