//! Works out how a node of a parsed YAML file is written: in which form, and where each of its
//! entries is. An entry is one item of a list, or one key of a map with its value.
//!
//! `text` is always the whole file, and positions are byte offsets into it.

use crate::assets::yaml::text::{next_mark, skip_properties, skip_trivia};
use crate::assets::yaml::{Node, Value};

/// The ways in which a node can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `*name`, which repeats the node that has the anchor `&name`.
    Alias,
    /// Text with no quotes, or nothing at all.
    Plain,
    SingleQuoted,
    DoubleQuoted,
    /// Text on the lines below a `|` or `>`.
    BlockScalar,
    /// A list or map in brackets or braces.
    Flow,
    /// A list or map that is laid out by indentation.
    Block,
}

impl Form {
    /// Returns the form in which `text` has `node`.
    pub fn of(text: &str, node: &Node<'_>) -> Self {
        let start = node.span.start;
        let first_key = node.pairs().first().map(|(key, _)| key);
        let first_child = first_key.or(node.items().first());
        let first_child = first_child.map(|child| child.span.start);
        if node.is_blank() && node.span.is_empty() {
            return Self::Plain;
        }
        // A block's span may start with that of its first child. An alias's children are those of
        // its anchor, earlier in the file.
        if text[start..].starts_with('*') && first_child.is_none_or(|child| child < start) {
            return Self::Alias;
        }
        let content = skip_properties(text, start);
        match (&node.value, text.as_bytes().get(content)) {
            (Value::Scalar { .. }, Some(b'\'')) => Self::SingleQuoted,
            (Value::Scalar { .. }, Some(b'"')) => Self::DoubleQuoted,
            (Value::Scalar { .. }, Some(b'|' | b'>')) => Self::BlockScalar,
            (Value::Scalar { .. }, _) => Self::Plain,
            (_, Some(b'[' | b'{')) if first_child.is_none_or(|child| content < child) => Self::Flow,
            _ => Self::Block,
        }
    }
}

/// Where one entry of a list or map is written.
pub(super) struct WrittenEntry<'t> {
    /// `None` in a list.
    pub key: Option<&'t Node<'t>>,
    pub value: &'t Node<'t>,
    /// The position of its key or dash, or in a flow list that of its value.
    pub start: usize,
    /// The position after its colon or dash.
    pub value_start: usize,
    /// The position after its value, or after its colon or dash if the value is blank.
    pub end: usize,
}

/// Returns the position after the colon that follows `key`, or the end of `key` if it has none.
pub(super) fn after_colon(text: &str, key: &Node<'_>) -> usize {
    next_mark(text, key.span.end, ':').map_or(key.span.end, |colon| colon + 1)
}

/// Returns the end of `node`, which follows the colon or dash that ends at `value_start`. Unlike
/// the node's span, this takes in the colon or dash of a last entry that is blank.
pub(super) fn end_of(text: &str, node: &Node<'_>, value_start: usize) -> usize {
    if node.span.is_empty() && node.is_blank() {
        return value_start;
    }
    let end = match (Form::of(text, node), node.pairs(), node.items()) {
        (Form::Block, [.., (key, value)], _) => end_of(text, value, after_colon(text, key)),
        // A blank item is placed on the line of its dash.
        (Form::Block, _, [.., item]) => end_of(text, item, item.span.start),
        _ => node.span.end,
    };
    end.max(value_start)
}

/// Returns where the first key or dash of a block is, given the end of the colon or dash before it.
pub(super) fn block_start(text: &str, block: &Node<'_>, value_start: usize) -> usize {
    match block.pairs().first() {
        Some((key, _)) => key.span.start,
        None => skip_properties(text, skip_trivia(text, value_start)),
    }
}

/// Returns the entries of `node`, which follows the colon or dash that ends at `value_start`.
pub(super) fn entries_of<'t>(
    text: &str,
    node: &'t Node<'t>,
    value_start: usize,
) -> Vec<WrittenEntry<'t>> {
    let entry = |key, value, start, value_start| WrittenEntry {
        key,
        value,
        start,
        value_start,
        end: end_of(text, value, value_start),
    };
    let pairs = node.pairs().iter();
    let mut entries: Vec<_> = pairs
        .map(|(key, value)| entry(Some(key), value, key.span.start, after_colon(text, key)))
        .collect();
    let has_dashes = Form::of(text, node) == Form::Block;
    let mut from = block_start(text, node, value_start);
    for item in node.items() {
        let written = match next_mark(text, from, '-').filter(|_| has_dashes) {
            Some(dash) => entry(None, item, dash, dash + 1),
            None => entry(None, item, item.span.start, item.span.start),
        };
        from = written.end;
        entries.push(written);
    }
    entries
}
