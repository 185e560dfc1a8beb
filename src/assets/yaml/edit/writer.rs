//! Turns a [`Draft`], which is a YAML document as the edits have left it, into changes to the
//! file's text. This file replaces keys and values. `block.rs` adds and removes the entries of
//! lists and maps that are laid out by indentation, and `flow.rs` of those in brackets or braces.

use serde_yaml::Value;

use super::compare::reads_as;
use super::draft::{Collection, Draft, Entry};
use super::patch::Patch;
use super::scalar::Context;
use super::style::Style;
use super::syntax::{Form, WrittenEntry, end_of, entries_of};
use crate::assets::yaml::Node;
use crate::assets::yaml::text::{column, reindent};

/// What a node is the value of.
#[derive(Clone, Copy)]
pub(super) enum Parent<'e, 't> {
    /// Nothing: it is the whole document.
    Document,
    /// An entry of a block list or map.
    Block(&'e WrittenEntry<'t>),
    /// An entry somewhere inside brackets or braces.
    Flow(&'e WrittenEntry<'t>),
}

impl Parent<'_, '_> {
    /// Returns the position after the colon or dash before `node`, or else the start of `node`.
    pub fn value_start(self, node: &Node<'_>) -> usize {
        match self {
            Self::Document => node.span.start,
            Self::Block(entry) | Self::Flow(entry) => entry.value_start,
        }
    }
}

/// Collects the changes to one file.
pub(super) struct Writer<'a> {
    /// The file as it was before the edits.
    pub text: &'a str,
    /// The file's habits of layout, which new values follow.
    pub style: Style<'a>,
    /// The changes so far.
    pub patch: Patch<'a>,
}

impl<'a> Writer<'a> {
    /// Returns `text`, whose tree is `root`, changed to say what `draft` does.
    pub fn write<'t>(text: &'a str, root: &'t Node<'t>, draft: &Draft<'t>) -> String {
        let mut writer = Self {
            text,
            style: Style::of(text, root),
            patch: Patch::new(text),
        };
        writer.write_node(root, Parent::Document, draft);
        writer.patch.apply()
    }

    /// Collects the changes that make `node` say what `draft` does.
    fn write_node<'t>(&mut self, node: &'t Node<'t>, parent: Parent<'_, 't>, draft: &Draft<'t>) {
        match draft {
            Draft::Unchanged(_) => {}
            Draft::Opened(collection) if collection.node.is_some() => {
                self.write_collection(node, parent, collection)
            }
            Draft::New(_) | Draft::Opened(_) => self.replace(node, parent, &draft.to_value()),
        }
    }

    /// Changes the list or map `node` entry by entry, to match its edited form `collection`.
    fn write_collection<'t>(
        &mut self,
        node: &'t Node<'t>,
        parent: Parent<'_, 't>,
        collection: &Collection<'t>,
    ) {
        let written = entries_of(self.text, node, parent.value_start(node));
        let is_flow = Form::of(self.text, node) == Form::Flow;
        let context = match parent {
            Parent::Document | Parent::Block(_) if !is_flow => Context::Block,
            _ => Context::Flow,
        };
        // These come first, since what is added to a value must precede what is added after it.
        for (old, entry) in written.iter().zip(collection.originals()) {
            if !entry.is_removed {
                self.write_entry(old, entry, context);
            }
        }
        let has_removals = collection.originals().iter().any(|entry| entry.is_removed);
        if !has_removals && collection.added().next().is_none() {
            return;
        }
        match context {
            Context::Block => self.add_and_remove_in_block(node, parent, &written, collection),
            Context::Flow if is_flow => self.add_and_remove_in_flow(node, &written, collection),
            // The map in `[a: 1]` has no braces to add to. `apply` then refuses the edit.
            Context::Flow => {}
        }
    }

    /// Changes the key and value of `old`, an entry that stays, to those of `entry`.
    fn write_entry<'t>(&mut self, old: &WrittenEntry<'t>, entry: &Entry<'t>, context: Context) {
        if let (Some(key), Some(Draft::New(new))) = (old.key, &entry.key) {
            let new = self.style.inline(new, Some(key), context);
            self.patch.replace(key.span.clone(), new);
        }
        let parent = match context {
            Context::Block => Parent::Block(old),
            Context::Flow => Parent::Flow(old),
        };
        self.write_node(old.value, parent, &entry.value);
    }

    /// Writes `value` in place of `node`.
    fn replace(&mut self, node: &Node<'_>, parent: Parent<'_, '_>, value: &Value) {
        if reads_as(self.text, node, value) {
            return;
        }
        match parent {
            Parent::Document => self.replace_document(node, value),
            Parent::Block(entry) => self.replace_in_block(entry, value),
            Parent::Flow(entry) => {
                let new = self.style.inline(value, Some(node), Context::Flow);
                if node.span.is_empty() {
                    let has_colon = self.text[..entry.value_start].ends_with(':');
                    let colon = if has_colon { "" } else { ":" };
                    self.patch.insert(entry.end, format!("{colon} {new}"));
                } else {
                    self.patch.replace(node.span.clone(), new);
                }
            }
        }
    }

    /// Writes `value` in place of the whole document. If that is blank, it goes below any comments.
    fn replace_document(&mut self, root: &Node<'_>, value: &Value) {
        let text = self.text;
        let new = self.style.block(value, Some(root));
        let new = new.unwrap_or_else(|| self.style.inline(value, Some(root), Context::Block));
        if !root.is_blank() {
            let start = root.span.start;
            self.patch.replace(start..end_of(text, root, start), new);
        } else if text.is_empty() || text.ends_with('\n') {
            self.patch.insert(text.len(), new + "\n");
        } else {
            self.patch.add_lines_below(text.len(), &new);
        }
    }

    /// Writes `value` in place of the value of `entry`, which is in a block list or map.
    fn replace_in_block(&mut self, entry: &WrittenEntry<'_>, value: &Value) {
        let old = entry.value;
        let indent = column(self.text, entry.start);
        // What follows the colon or dash on its line, and what goes on the lines below.
        let (first, below) = match (self.style.block(value, Some(old)), entry.key) {
            (Some(lines), Some(_)) => {
                let indent = indent + self.style.indent_under_key(value, None);
                (String::new(), reindent(&lines, 0, indent))
            }
            (Some(lines), None) => {
                let (first, rest) = lines.split_once('\n').unwrap_or((&lines, ""));
                (first.to_owned(), reindent(rest, 0, indent + "- ".len()))
            }
            (None, _) => {
                let new = self.style.inline(value, Some(old), Context::Block);
                let form = Form::of(self.text, old);
                if !old.span.is_empty() && !matches!(form, Form::Block | Form::BlockScalar) {
                    return self.patch.replace(old.span.clone(), new);
                }
                (new, String::new())
            }
        };
        // The tail is what must follow the new value on its line: the old value's comments.
        let tail = self
            .patch
            .replace_value(entry.value_start..entry.end, &first);
        self.patch.set_tail(entry.end, tail);
        if !below.is_empty() {
            self.patch.add_lines_below(entry.end, &below);
        }
    }
}

/// Returns the text of the added entries of `collection`: for each position, those that go before
/// the original entry there, and last those that go at the end. `write` is given each key and
/// value, with the index of the original entry whose style it is to copy. A list's items have no
/// keys, so there it ignores the key.
pub(super) fn added_by_position(
    collection: &Collection<'_>,
    write: impl Fn(&Value, &Value, usize) -> String,
) -> Vec<Vec<String>> {
    let mut added = vec![Vec::new(); collection.originals().len() + 1];
    for entry in collection.added() {
        let (key, value) = entry.to_pair();
        added[entry.position].push(write(&key, &value, entry.position.saturating_sub(1)));
    }
    added
}
