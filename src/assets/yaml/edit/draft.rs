//! A YAML document as the edits so far have left it, in memory. A *path* is the keys and indexes by
//! which an edit names a node.
//!
//! It starts as a reference to the file's tree, and only the lists and maps that an edit goes into
//! are opened into entries of their own. No entry ever moves: a removed one is marked, and a new
//! one notes its place. So each edit takes constant time once its list or map is open.

use std::borrow::Cow;

use foldhash::HashMap;
use serde_yaml::Value;

use super::compare::{non_text, reads_as};
use super::syntax::Form;
use crate::assets::yaml::{self, Node};

/// What one node is to become.
pub(super) enum Draft<'t> {
    /// It stays as the file has it.
    Unchanged(&'t Node<'t>),
    /// It is written anew.
    New(Value),
    /// It is a list or map whose entries may have changed.
    Opened(Box<Collection<'t>>),
}

/// A list or map that is being edited.
pub(super) struct Collection<'t> {
    /// The node whose text is changed entry by entry. `None` if all of it is written anew.
    pub node: Option<&'t Node<'t>>,
    /// The entries that it had when it was opened, and after them those added since.
    entries: Vec<Entry<'t>>,
    /// How many entries it had when it was opened.
    original_count: usize,
    /// The index in `entries` of each key that it now has. `None` for a list.
    by_key: Option<HashMap<Cow<'t, str>, usize>>,
}

/// One item of a list, or one key of a map with its value.
pub(super) struct Entry<'t> {
    /// `None` in a list.
    pub key: Option<Draft<'t>>,
    pub value: Draft<'t>,
    /// For an original entry its index, and for an added one that of the original it goes before.
    pub position: usize,
    pub is_removed: bool,
}

/// Why a node cannot be opened as a list or map.
pub(super) enum Unopenable<'t> {
    /// It is this `*alias`, whose entries are written at its anchor.
    Alias(&'t Node<'t>),
    Scalar,
}

/// Returns the name by which a path finds `key`.
pub(super) fn key_text(key: &Value) -> Cow<'_, str> {
    match key {
        Value::String(text) => text.into(),
        Value::Number(number) => number.to_string().trim_suffix(".0").to_owned().into(),
        other => {
            let text = serde_yaml::to_string(other).unwrap_or_default();
            text.trim_end().to_owned().into()
        }
    }
}

impl<'t> Draft<'t> {
    /// Whether it is null or blank, and so may be replaced by a list or map that a path needs.
    pub fn is_null(&self) -> bool {
        match self {
            Self::Unchanged(node) => node.unquoted_text().and_then(non_text) == Some(Value::Null),
            Self::New(value) => value.is_null(),
            Self::Opened(_) => false,
        }
    }

    /// Returns it as a list or map whose entries can be changed. `text` is that of the file.
    pub fn open(&mut self, text: &str) -> Result<&mut Collection<'t>, Unopenable<'t>> {
        let opened = match self {
            Self::Unchanged(node) => Some(Collection::of_node(text, node)?),
            Self::New(value @ (Value::Sequence(_) | Value::Mapping(_))) => {
                Some(Collection::of_value(std::mem::take(value)))
            }
            Self::New(_) | Self::Opened(_) => None,
        };
        if let Some(collection) = opened {
            *self = Self::Opened(Box::new(collection));
        }
        match self {
            Self::Opened(collection) => Ok(collection),
            Self::Unchanged(_) | Self::New(_) => Err(Unopenable::Scalar),
        }
    }

    /// Makes it read as `value`, changing as little of what the file has as that allows.
    pub fn assign(&mut self, text: &str, value: Value) {
        let node = match self {
            Self::Unchanged(node) => Some(*node),
            Self::Opened(collection) => collection.node,
            Self::New(_) => None,
        };
        let Some(node) = node else {
            *self = Self::New(value);
            return;
        };
        *self = Self::Unchanged(node);
        if reads_as(text, node, &value) {
            return;
        }
        match (self.open(text), value) {
            (Ok(map), Value::Mapping(pairs)) if map.is_map() => map.assign_pairs(text, pairs),
            (Ok(list), Value::Sequence(items)) if !list.is_map() => {
                list.assign_items(text, node.items(), items)
            }
            (_, value) => *self = Self::New(value),
        }
    }

    /// Returns the value of a draft that is written anew. No part of such a draft is `Unchanged`.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Unchanged(_) => Value::Null,
            Self::New(value) => value.clone(),
            Self::Opened(collection) => {
                let entries = collection.in_order().into_iter();
                if collection.is_map() {
                    Value::Mapping(entries.map(Entry::to_pair).collect())
                } else {
                    entries.map(|entry| entry.value.to_value()).collect()
                }
            }
        }
    }
}

impl Entry<'_> {
    /// Returns the key and value of an entry that is written anew. The key of an item is null.
    pub fn to_pair(&self) -> (Value, Value) {
        let key = self.key.as_ref().map_or(Value::Null, Draft::to_value);
        (key, self.value.to_value())
    }
}

impl<'t> Collection<'t> {
    /// Returns a map with no entries, or a list if `by_key` is `None`.
    fn empty(by_key: Option<HashMap<Cow<'t, str>, usize>>) -> Self {
        Self {
            node: None,
            entries: Vec::new(),
            original_count: 0,
            by_key,
        }
    }

    /// Opens a list or map of the file `text`, with every entry unchanged.
    fn of_node(text: &str, node: &'t Node<'t>) -> Result<Self, Unopenable<'t>> {
        let mut collection = match node.value {
            yaml::Value::Scalar { .. } => return Err(Unopenable::Scalar),
            _ if Form::of(text, node) == Form::Alias => return Err(Unopenable::Alias(node)),
            yaml::Value::List(_) => Self::empty(None),
            yaml::Value::Map(_) => Self::empty(Some(HashMap::default())),
        };
        for item in node.items() {
            collection.add_original(None, Draft::Unchanged(item));
        }
        for (key, value) in node.pairs() {
            collection.add_original(Some(Draft::Unchanged(key)), Draft::Unchanged(value));
        }
        // An empty `[]` or `{}` shows no style, so it is written anew unless it holds a comment.
        if collection.original_count > 0 || text[node.span.clone()].contains('#') {
            collection.node = Some(node);
        }
        Ok(collection)
    }

    /// Opens a list or map that an edit has supplied, and that is not in the file.
    fn of_value(value: Value) -> Self {
        let mut collection = Self::empty(value.is_mapping().then(HashMap::default));
        match value {
            Value::Mapping(pairs) => {
                for (key, value) in pairs {
                    collection.add_original(Some(Draft::New(key)), Draft::New(value));
                }
            }
            Value::Sequence(items) => {
                for item in items {
                    collection.add_original(None, Draft::New(item));
                }
            }
            _ => {}
        }
        collection
    }

    /// Appends one of the entries that it has on being opened.
    fn add_original(&mut self, key: Option<Draft<'t>>, value: Draft<'t>) {
        self.push_entry(self.original_count, key, value);
        self.original_count += 1;
    }

    /// Stores an entry, and indexes it by its key. `position` becomes its `Entry::position`.
    fn push_entry(&mut self, position: usize, key: Option<Draft<'t>>, value: Draft<'t>) {
        if let Some(by_key) = &mut self.by_key
            && let Some(name) = name_of(key.as_ref())
        {
            by_key.insert(name, self.entries.len());
        }
        self.entries.push(Entry {
            key,
            value,
            position,
            is_removed: false,
        });
    }

    pub fn is_map(&self) -> bool {
        self.by_key.is_some()
    }

    /// Returns the entries that it had when it was opened, even those removed since.
    pub fn originals(&self) -> &[Entry<'t>] {
        &self.entries[..self.original_count]
    }

    /// Returns the entries that have been added and not removed again, in the order of adding.
    pub fn added(&self) -> impl Iterator<Item = &Entry<'t>> {
        let added = self.entries[self.original_count..].iter();
        added.filter(|entry| !entry.is_removed)
    }

    /// Returns the entries that it now has, in the order that they are to be written in.
    pub fn in_order(&self) -> Vec<&Entry<'t>> {
        let originals = self.originals().iter().filter(|entry| !entry.is_removed);
        let mut entries: Vec<_> = self.added().chain(originals).collect();
        entries.sort_by_key(|entry| entry.position);
        entries
    }

    /// Returns the index of the entry that has the key `name`.
    pub fn find_key(&self, name: &str) -> Option<usize> {
        self.by_key.as_ref()?.get(name).copied()
    }

    /// Returns the value of the entry at `index`.
    pub fn value_mut(&mut self, index: usize) -> &mut Draft<'t> {
        &mut self.entries[index].value
    }

    /// Returns `name` as a new key: a number if it is one and the map's first key is too, as in
    /// `{ 130: 0.9 }`, and otherwise text.
    pub fn key_like_others(&self, name: &str) -> Value {
        let as_number = |text: &str| non_text(text).filter(Value::is_number);
        let has_numbers = match self.entries.first().and_then(|entry| entry.key.as_ref()) {
            Some(Draft::Unchanged(key)) => key.unquoted_text().and_then(as_number).is_some(),
            Some(Draft::New(key)) => key.is_number(),
            Some(Draft::Opened(_)) | None => false,
        };
        let number = as_number(name).filter(|number| has_numbers && key_text(number) == name);
        number.unwrap_or_else(|| name.into())
    }

    /// Adds an entry before the original one at `position`. `key` is `None` for a list.
    pub fn add(&mut self, position: usize, key: Option<Value>, value: Value) {
        self.push_entry(position, key.map(Draft::New), Draft::New(value));
    }

    /// Removes the entry at `index`.
    pub fn remove(&mut self, index: usize) {
        let entry = &mut self.entries[index];
        entry.is_removed = true;
        if let Some(by_key) = &mut self.by_key
            && let Some(name) = name_of(entry.key.as_ref())
        {
            by_key.remove(&name);
        }
    }

    /// Gives the entry at `index` another `key`, which the map must not have yet.
    #[cfg_attr(
        not(feature = "internals"),
        allow(dead_code, reason = "for the coming editor")
    )]
    pub fn rename(&mut self, index: usize, key: Value) {
        if let Some(by_key) = &mut self.by_key {
            by_key.insert(key_text(&key).into_owned().into(), index);
            let old = self.entries[index].key.replace(Draft::New(key));
            if let Some(name) = name_of(old.as_ref()) {
                by_key.remove(&name);
            }
        }
    }

    /// Makes a map that has just been opened hold `pairs`. The keys that it has keep their order,
    /// and a new key goes after the one that it follows in `pairs`.
    fn assign_pairs(&mut self, text: &str, pairs: serde_yaml::Mapping) {
        let mut is_wanted = vec![false; self.original_count];
        let mut next = 0;
        for (key, value) in pairs {
            let found = self.find_key(&key_text(&key));
            match found.filter(|&index| index < self.original_count) {
                Some(index) => {
                    self.value_mut(index).assign(text, value);
                    (is_wanted[index], next) = (true, index + 1);
                }
                None => self.add(next, Some(key), value),
            }
        }
        for index in (0..self.original_count).filter(|&index| !is_wanted[index]) {
            self.remove(index);
        }
    }

    /// Makes a list that has just been opened, with the items `old`, hold `new`. Items that are the
    /// same at its start and at its end are left alone, and those between are paired off in order.
    fn assign_items(&mut self, text: &str, old: &[Node<'_>], mut new: Vec<Value>) {
        let is_same = |(node, value): &(&Node<'_>, &Value)| reads_as(text, node, value);
        let start = old.iter().zip(&new).take_while(is_same).count();
        let from_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let same_at_end = from_end.take_while(is_same).count();
        let end = old.len() - same_at_end;
        new.truncate(new.len() - same_at_end);
        let mut values = new.into_iter().skip(start);
        for index in start..end {
            match values.next() {
                Some(value) => self.value_mut(index).assign(text, value),
                None => self.remove(index),
            }
        }
        for value in values {
            self.add(end, None, value);
        }
    }
}

/// Returns the name by which a path finds the entry that has `key`.
fn name_of<'t>(key: Option<&Draft<'t>>) -> Option<Cow<'t, str>> {
    match key? {
        Draft::Unchanged(node) => node.text().map(Cow::Borrowed),
        Draft::New(value) => Some(key_text(value).into_owned().into()),
        Draft::Opened(_) => None,
    }
}
