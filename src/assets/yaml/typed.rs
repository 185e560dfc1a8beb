//! Converts whole YAML documents to and from Rust's types, with `serde`.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Node, duplicate_error, parse_tree};
use crate::diagnostic::{Diagnostic, Problems, Result, Source, likely_meant};

/// Fails if any map in or below `node` has a key twice.
pub(super) fn refuse_repeated_keys(source: &Source, node: &Node<'_>) -> Result<()> {
    let mut seen = HashMap::new();
    for (key, value) in node.pairs() {
        let name = key.text().unwrap_or_default();
        if let Some(first) = seen.insert(name, key.span.start) {
            return Err(
                duplicate_error(source, &format!("`{name}`"), first, key.span.clone()).into(),
            );
        }
        refuse_repeated_keys(source, value)?;
    }
    node.items()
        .iter()
        .try_for_each(|item| refuse_repeated_keys(source, item))
}

/// Reads a whole document into a type. Its tree of nodes, which know where they are written, is
/// returned too, so that later errors can point at values.
pub fn parse_typed<T: DeserializeOwned>(source: &Source) -> Result<(T, Node<'_>)> {
    let root = parse_tree(source, 0..source.text.len())?;
    refuse_repeated_keys(source, &root)?;
    let text = if root.is_blank() { "{}" } else { &source.text };
    let value = serde_yaml::from_str(text).map_err(|error| type_error(source, &error))?;
    Ok((value, root))
}

/// Rewords an error of `serde_yaml` for the person who typed `source`, and adds a hint.
fn type_error(source: &Source, error: &serde_yaml::Error) -> Diagnostic {
    let at = error.location().map_or(0, |location| location.index());
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    let mut quoted = message.split('`').skip(1).step_by(2);
    let meant = quoted.next().and_then(|wrong| likely_meant(wrong, quoted));
    let (before, wanted) = message.rsplit_once(", expected ").unwrap_or_default();
    let number = match wanted {
        "f32" => Some("a number"),
        "i32" => Some("a whole number"),
        "u32" => Some("a whole number that is not negative"),
        _ => None,
    };
    let (message, hint) = match (number, meant) {
        (Some(number), _) => (
            format!("{before}, expected {number}"),
            "write it in digits, with no quotes, and a `.` before any fraction".to_owned(),
        ),
        (_, Some(meant)) => (message.to_owned(), format!("did you mean `{meant}`?")),
        _ => (
            message.to_owned(),
            "docs/game-files.md shows every key with an example".to_owned(),
        ),
    };
    Diagnostic::error("bad-value", message)
        .at(source.place(at..at + 1))
        .hint(hint)
}

/// Returns `value` as a whole new document. To change a file that a person may have edited, use
/// [`edit`](super::edit), which keeps their comments.
pub fn to_text<T: Serialize>(value: &T) -> Result<String> {
    serde_yaml::to_string(value).map_err(unrepresentable)
}

/// Returns `value` as lists, maps and scalars. It goes by way of text because the direct conversion
/// widens an `f32`, which turns 0.1 into 0.10000000149011612.
pub(super) fn to_value<T: Serialize>(value: &T) -> Result<serde_yaml::Value> {
    serde_yaml::from_str(&to_text(value)?).map_err(unrepresentable)
}

/// Returns the error for a value that has no form in YAML.
fn unrepresentable(error: serde_yaml::Error) -> Problems {
    Diagnostic::error("yaml", error.to_string()).into()
}
