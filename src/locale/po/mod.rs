//! gettext's PO files, which can hold a language in place of `locale.yaml`. This file says how a
//! game's line and its status are written as a PO entry.

mod file;
pub mod syntax;
mod table;

use std::borrow::Cow;

use self::syntax::PoMessage;
use super::{Digest, EngineText, LineKey, Translation};

pub use file::PoFile;

/// The label of the `#.` comment that holds an entry's `line_id`.
pub const LINE_ID: &str = "line_id: ";
/// The label of the `#.` comment that holds the genders that an entry was translated for.
pub const SPEAKER_GENDER: &str = "speaker_gender: ";
/// The label of the translator's comment that makes a fuzzy entry a draft. gettext's tools keep
/// such comments, and drop flags that they do not know.
pub const DRAFT: &str = "draft: ";

/// Separates the two parts of a `msgctxt`: the line's `context`, which tells apart lines that have
/// the same text, and its `only`, the one speaker or place that the entry is for.
const ONLY_SEPARATOR: &str = "|only:";
/// An invisible character that is written before a leading line break and after a trailing one.
/// `msgfmt` refuses a translation that differs from its source in starting or ending with a break.
const BREAK_GUARD: char = '\u{2060}';

/// Returns the `msgctxt` of an entry with these values, which is empty if it needs none. `engine`
/// is the name of one of the engine's own texts, or empty for a line of the game.
pub fn message_context<'a>(engine: &str, context: &'a str, only: &str) -> Cow<'a, str> {
    match (engine, only) {
        ("", "") => context.into(),
        ("", only) => format!("{context}{ONLY_SEPARATOR}{only}").into(),
        (name, _) => format!("engine.{name}").into(),
    }
}

/// Returns the hash that follows [`DRAFT`]. It ties the mark to the translation `text` and to the
/// base text that it was `made_for`.
pub fn draft_digest(made_for: &str, text: &str) -> Digest {
    Digest::of(&format!("{made_for}\n{text}"))
}

/// Whether a translator's comment is the one that the tools write for a draft.
pub fn is_draft_mark(comment: &str) -> bool {
    comment
        .strip_prefix(DRAFT)
        .and_then(Digest::parse)
        .is_some()
}

/// Returns `text` as it is written in a `msgid` or a `msgstr`: with a [`BREAK_GUARD`] outside a
/// line break at either end.
pub fn with_break_guards(text: &str) -> Cow<'_, str> {
    let bare = text.trim_matches(BREAK_GUARD);
    let guard = |is_needed: bool| is_needed.then_some(BREAK_GUARD);
    match (guard(bare.starts_with('\n')), guard(bare.ends_with('\n'))) {
        (None, None) => text.into(),
        (before, after) => before
            .into_iter()
            .chain(text.chars())
            .chain(after)
            .collect(),
    }
}

/// Undoes [`with_break_guards`].
fn without_break_guards(text: &str) -> &str {
    if !text.starts_with(BREAK_GUARD) && !text.ends_with(BREAK_GUARD) {
        return text;
    }
    let bare = text.trim_matches(BREAK_GUARD);
    let text = text
        .strip_prefix(BREAK_GUARD)
        .filter(|_| bare.starts_with('\n'))
        .unwrap_or(text);
    text.strip_suffix(BREAK_GUARD)
        .filter(|_| bare.ends_with('\n'))
        .unwrap_or(text)
}

impl PoMessage<'_> {
    /// Whether it is the entry with no `msgid`, which holds the file's metadata.
    pub fn is_header(&self) -> bool {
        self.id.is_empty() && self.context.is_empty()
    }

    /// Returns the value that a header gives for `name`, unless that is empty.
    pub fn header_field(&self, name: &str) -> Option<&str> {
        let mut fields = self.text.lines().filter_map(|line| line.split_once(':'));
        let (_, value) = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Whether it is a line of a game, and not the header or an entry with gettext's plural forms.
    pub fn is_line(&self) -> bool {
        !self.id.is_empty() && !self.is_plural
    }

    /// Returns the base text that its `msgid` stands for.
    pub fn base(&self) -> &str {
        without_break_guards(&self.id)
    }

    /// Returns which of the engine's texts its `msgctxt` names, if any.
    pub fn engine(&self) -> Option<EngineText> {
        EngineText::with_id(&self.context)
    }

    /// Returns the line's `context` and its `only`, from the `msgctxt`.
    pub fn context_and_only(&self) -> (&str, &str) {
        match self.engine() {
            Some(_) => ("", ""),
            None if !self.context.contains('|') => (&self.context, ""),
            None => self
                .context
                .rsplit_once(ONLY_SEPARATOR)
                .unwrap_or((&self.context, "")),
        }
    }

    /// Returns the key of the line that it is for.
    pub fn key(&self) -> LineKey {
        let (context, only) = self.context_and_only();
        let engine = self.engine().map_or("", EngineText::name);
        LineKey::of_entry(engine, self.base(), context, only)
    }

    /// Returns its `msgstr` as a translation of its own `msgid`. A fuzzy entry is under review,
    /// unless a draft mark matches its text and `msgid`.
    pub fn translation(&self) -> Translation<'_> {
        let (text, was) = (
            without_break_guards(&self.text),
            without_break_guards(&self.previous),
        );
        if text.trim_start().is_empty() && !self.id.trim_start().is_empty() {
            return Translation::default();
        }
        let is_draft_for = |base: &str| {
            self.is_fuzzy && !self.draft.is_empty() && draft_digest(base, text).matches(self.draft)
        };
        let is_plain_draft = was.is_empty() && is_draft_for(self.base());
        Translation {
            text,
            is_draft: is_plain_draft || is_draft_for(was),
            review: (self.is_fuzzy && !is_plain_draft).then_some(was),
        }
    }
}
