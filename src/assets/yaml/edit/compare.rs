//! Compares what a file says with what it is meant to say: before an edit, so that a value that is
//! right already stays as it is written, and after it, so that no wrong result is returned.

use foldhash::HashMap;
use serde_yaml::Value;

use super::draft::{Draft, key_text};
use super::scalar::{Context, can_be_plain};
use super::syntax::Form;
use crate::assets::yaml::text::skip_properties;
use crate::assets::yaml::{self, Node};

/// Whether `node`, of the file `text`, reads as `value`. The order of a map's keys does not count.
pub(super) fn reads_as(text: &str, node: &Node<'_>, value: &Value) -> bool {
    match (&node.value, value) {
        (_, Value::Tagged(tagged)) => {
            let tag = text[node.span.clone()].split_whitespace().next();
            tag == Some(&tagged.tag.to_string()) && reads_as(text, node, &tagged.value)
        }
        (yaml::Value::List(items), Value::Sequence(values)) => {
            items.len() == values.len()
                && (items.iter().zip(values)).all(|(item, value)| reads_as(text, item, value))
        }
        (yaml::Value::Map(pairs), Value::Mapping(values)) if pairs.len() == values.len() => {
            let named = pairs
                .iter()
                .filter_map(|(key, node)| Some((key.text()?, node)));
            let by_key: HashMap<&str, &Node<'_>> = named.collect();
            values.iter().all(|(key, value)| {
                let node = by_key.get(&*key_text(key));
                node.is_some_and(|node| reads_as(text, node, value))
            })
        }
        (yaml::Value::Scalar { text: old, quoted }, _) => {
            match (if *quoted { None } else { non_text(old) }, value) {
                (None, Value::String(new)) => {
                    final_break(text, node).and_then(|end| new.strip_suffix(end)) == Some(old)
                }
                (Some(Value::Number(old)), Value::Number(new)) if old.is_f64() != new.is_f64() => {
                    old.as_f64() == new.as_f64()
                }
                (old, new) => old.as_ref() == Some(new),
            }
        }
        _ => false,
    }
}

/// Returns the number, truth value or null that `plain` means with no quotes, or `None` for text.
pub(super) fn non_text(plain: &str) -> Option<Value> {
    if can_be_plain(plain, Context::Block) {
        return None;
    }
    match plain.parse::<i64>() {
        // The common case is spared the cost of starting a parser.
        Ok(number) if number.to_string() == plain => Some(number.into()),
        _ if plain.is_empty() => Some(Value::Null),
        _ if plain.starts_with("---") || plain.starts_with("...") => None,
        _ => serde_yaml::from_str(plain)
            .ok()
            .filter(|value| matches!(value, Value::Null | Value::Bool(_) | Value::Number(_))),
    }
}

/// Returns the line break that a block scalar (text below a `|` or `>`) ends in and that its `Node`
/// leaves out, or `None` if there may be several. Any other scalar has none.
fn final_break(text: &str, node: &Node<'_>) -> Option<&'static str> {
    if Form::of(text, node) != Form::BlockScalar {
        return Some("");
    }
    let content = &text[skip_properties(text, node.span.start)..];
    match content.split_whitespace().next()? {
        header if header.contains('+') => None,
        header if header.contains('-') || node.text() == Some("") => Some(""),
        _ => Some("\n"),
    }
}

/// Whether two nodes, perhaps of different files, have the same content.
fn is_same(one: &Node<'_>, other: &Node<'_>) -> bool {
    use yaml::Value::{List, Map, Scalar};
    match (&one.value, &other.value) {
        (Scalar { .. }, Scalar { .. }) => {
            one.text() == other.text() && one.unquoted_text() == other.unquoted_text()
        }
        (List(ones), List(others)) => {
            ones.len() == others.len() && ones.iter().zip(others).all(|(a, b)| is_same(a, b))
        }
        (Map(ones), Map(others)) => {
            ones.len() == others.len()
                && (ones.iter().zip(others))
                    .all(|(a, b)| is_same(&a.0, &b.0) && is_same(&a.1, &b.1))
        }
        _ => false,
    }
}

/// Whether `node`, of the edited file `text`, is all that `draft` describes and nothing else. A
/// `Draft` is what the edits meant a node to become.
pub(super) fn matches_draft(text: &str, node: &Node<'_>, draft: &Draft<'_>) -> bool {
    let collection = match draft {
        Draft::Unchanged(old) => return is_same(old, node),
        Draft::New(value) => return reads_as(text, node, value),
        Draft::Opened(collection) => collection,
    };
    let entries = collection.in_order();
    match &node.value {
        yaml::Value::List(items) if !collection.is_map() => {
            items.len() == entries.len()
                && (items.iter().zip(entries))
                    .all(|(item, entry)| matches_draft(text, item, &entry.value))
        }
        yaml::Value::Map(pairs) if collection.is_map() => {
            pairs.len() == entries.len()
                && pairs.iter().zip(entries).all(|((key, value), entry)| {
                    (entry.key.as_ref()).is_some_and(|new| matches_draft(text, key, new))
                        && matches_draft(text, value, &entry.value)
                })
        }
        _ => false,
    }
}
