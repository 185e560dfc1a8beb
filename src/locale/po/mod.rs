//! gettext's PO files: their syntax, how a line is named in one, and a language that lives in one.

mod file;
pub mod syntax;
mod table;

use std::borrow::Cow;

use self::syntax::Message;
use super::{Digest, EngineText, LineKey, Translation};

pub use file::PoFile;

/// The labels of the `#.` comments that are read back.
pub const LINE_ID: &str = "line_id: ";
pub const SPEAKER_GENDER: &str = "speaker_gender: ";
/// The label of the translator's comment that makes a fuzzy entry a draft. gettext's tools keep
/// such comments, and drop flags that they do not know.
pub const DRAFT: &str = "draft: ";

/// Parts `context` from `only` in `msgctxt`.
const ONLY: &str = "|only:";
/// `msgfmt` refuses a translation that differs from its source in starting or ending with a line
/// break. This invisible character outside the break keeps it content.
const SHIELD: char = '\u{2060}';

/// The `msgctxt` of a line, which is empty if it needs none.
pub fn message_context<'a>(engine: &str, context: &'a str, only: &str) -> Cow<'a, str> {
    match (engine, only) {
        ("", "") => context.into(),
        ("", only) => format!("{context}{ONLY}{only}").into(),
        (name, _) => format!("engine.{name}").into(),
    }
}

/// What follows [`DRAFT`]. It ties the mark to one text and to the base text that that was made for.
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

/// `text` as it is written in a `msgid` or a `msgstr`.
pub fn shielded(text: &str) -> Cow<'_, str> {
    let bare = text.trim_matches(SHIELD);
    let shield = |is_needed: bool| is_needed.then_some(SHIELD);
    match (shield(bare.starts_with('\n')), shield(bare.ends_with('\n'))) {
        (None, None) => text.into(),
        (before, after) => before
            .into_iter()
            .chain(text.chars())
            .chain(after)
            .collect(),
    }
}

fn unshielded(text: &str) -> &str {
    if !text.starts_with(SHIELD) && !text.ends_with(SHIELD) {
        return text;
    }
    let bare = text.trim_matches(SHIELD);
    let text = text
        .strip_prefix(SHIELD)
        .filter(|_| bare.starts_with('\n'))
        .unwrap_or(text);
    text.strip_suffix(SHIELD)
        .filter(|_| bare.ends_with('\n'))
        .unwrap_or(text)
}

impl Message<'_> {
    pub fn is_header(&self) -> bool {
        self.id.is_empty() && self.context.is_empty()
    }

    /// The value that a header gives for `name`, unless that is empty.
    pub fn header_field(&self, name: &str) -> Option<&str> {
        let mut fields = self.text.lines().filter_map(|line| line.split_once(':'));
        let (_, value) = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Whether it is a line of a game, and not the header or an entry with gettext's plural forms.
    pub fn is_line(&self) -> bool {
        !self.id.is_empty() && !self.is_plural
    }

    pub fn base(&self) -> &str {
        unshielded(&self.id)
    }

    pub fn engine(&self) -> Option<EngineText> {
        EngineText::with_id(&self.context)
    }

    /// The line's `context`, and its `only`.
    pub fn context_and_only(&self) -> (&str, &str) {
        match self.engine() {
            Some(_) => ("", ""),
            None if !self.context.contains('|') => (&self.context, ""),
            None => self
                .context
                .rsplit_once(ONLY)
                .unwrap_or((&self.context, "")),
        }
    }

    pub fn key(&self) -> LineKey {
        let (context, only) = self.context_and_only();
        let engine = self.engine().map_or("", EngineText::name);
        LineKey::of_entry(engine, self.base(), context, only)
    }

    /// Where it stands as a translation of its own `msgid`.
    pub fn translation(&self) -> Translation<'_> {
        let (text, was) = (unshielded(&self.text), unshielded(&self.previous));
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
