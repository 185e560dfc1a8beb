//! YAML files in three forms: as Rust types ([`parse_typed`]), as a tree that knows where each
//! value is in the file ([`parse_tree`]), and as text that is changed in place ([`edit`]).

mod control;
pub mod edit;
mod errors;
mod parse;
mod text;
mod typed;

use std::borrow::Cow;

use crate::diagnostic::Span;

pub use errors::{bad_value, duplicate_error, lacks_anchor};
pub use parse::parse_tree;
pub use typed::{parse_typed, to_text};

/// How deep lists and maps may be nested, which bounds every recursion over a tree.
const MAX_DEPTH: usize = 64;

/// One value of a YAML file, and where it is written. An alias has its own span, and a copy of the
/// value that it repeats.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// From its first byte, or that of its anchor or tag, to its last, without any comment or blank
    /// line after it.
    pub span: Span,
    pub value: Value<'a>,
}

/// The content of a [`Node`].
#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// Always the text as typed: `no` and `007` are never read as anything else.
    Scalar {
        text: Cow<'a, str>,
        /// Whether it is marked as text: by quotes, by `|` or `>`, or by a tag.
        quoted: bool,
    },
    List(Vec<Node<'a>>),
    /// Keys and values, in the file's order.
    Map(Vec<(Node<'a>, Node<'a>)>),
}

impl<'a> Node<'a> {
    /// Returns the text of a scalar, or `None` for a list or map.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Returns the text of a scalar that is not marked as text by quotes, `|`, `>` or a tag.
    pub fn unquoted_text(&self) -> Option<&str> {
        self.text()
            .filter(|_| matches!(self.value, Value::Scalar { quoted: false, .. }))
    }

    /// Whether it is a value that was left empty, as in `key:`. An empty `""` is not blank.
    pub fn is_blank(&self) -> bool {
        self.unquoted_text() == Some("")
    }

    /// Returns the items of a list. Anything else has none.
    pub fn items(&self) -> &[Node<'a>] {
        if let Value::List(items) = &self.value {
            items
        } else {
            &[]
        }
    }

    /// Returns the keys and values of a map. Anything else has none.
    pub fn pairs(&self) -> &[(Node<'a>, Node<'a>)] {
        if let Value::Map(pairs) = &self.value {
            pairs
        } else {
            &[]
        }
    }

    /// Returns the first key of a map that has the text `key`, with its value.
    pub fn pair(&self, key: &str) -> Option<&(Node<'a>, Node<'a>)> {
        self.pairs()
            .iter()
            .find(|(name, _)| name.text() == Some(key))
    }

    /// Returns the value under `key` in a map.
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.pair(key).map(|(_, value)| value)
    }

    /// Returns where the text of a scalar is written in `file`, without its quotes, its anchor or
    /// tag, or the `|` or `>` line that opens a block. Escapes in it are not decoded.
    pub fn content_span(&self, file: &str) -> Span {
        let end = self.span.end;
        let start = text::skip_properties(file, self.span.start).min(end);
        match file.as_bytes()[start..end] {
            [b'"' | b'\'', .., _] => start + 1..end - 1,
            [b'|' | b'>', ..] => text::line_end(file, start).min(end)..end,
            _ => start..end,
        }
    }

    /// Returns the items of a list, or the keys and values of a map.
    fn children(&self) -> impl Iterator<Item = &Node<'a>> {
        let pairs = self.pairs().iter().flat_map(|(key, value)| [key, value]);
        self.items().iter().chain(pairs)
    }

    /// Returns roughly how many bytes a copy takes, so that the parser can limit what aliases copy.
    fn memory_size(&self) -> usize {
        let below: usize = self.children().map(Self::memory_size).sum();
        size_of::<Self>() + self.text().map_or(0, str::len) + below
    }
}
