//! Edits a YAML file in place, so that only the text of the changed values differs afterwards.
//!
//! Comments, empty lines, line endings, a byte-order mark and a missing final line break all stay.
//! A new value is written like its neighbours, and text is quoted wherever it would read as
//! something else.
//!
//! ```
//! # use dragoman::internals::assets;
//! use assets::yaml::edit::{self, Step::{Index, Key}};
//! use dragoman::diagnostic::Source;
//!
//! let room = Source::new("hall.yaml", "spots:\n  start: [20, 152]  # By the door.\n");
//! let text = edit::apply(&room, |editor| {
//!     editor.set(&[Key("spots"), Key("start"), Index(0)], 24)?;
//!     editor.set(&[Key("spots"), Key("quay")], [140, 152])
//! });
//! assert_eq!(text.unwrap(), "spots:\n  start: [24, 152]  # By the door.\n  quay: [140, 152]\n");
//! ```
//!
//! The edits are made to a `Draft` in memory, which a `Writer` turns into a [`Patch`] of the text.
//! The result is parsed again and compared with the draft, so an edit either gives what was asked
//! for or is refused. All this takes time in proportion to the size of the file and the new values.

mod block;
mod compare;
mod draft;
mod flow;
mod patch;
mod scalar;
mod style;
mod syntax;
mod writer;

use serde::Serialize;
use serde::de::IgnoredAny;
use serde_yaml::{Mapping, Value};

use self::draft::{Collection, Draft, Unopenable, key_text};
use self::syntax::Form;
use self::writer::Writer;
use super::typed::{refuse_repeated_keys, to_value};
use super::{MAX_DEPTH, Node, parse_tree};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};

pub use super::text::{
    column, dash_before, document_end, empty_line_above, entry_lines, line_break, line_end,
    reindent,
};
pub use patch::{Pair, Patch, leading_comments};
pub use scalar::quoted;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One step of a path from the top of a document to a node in it.
#[cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "for the coming editor")
)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// The value under this key of a map.
    Key(&'a str),
    /// The item of a list at this index, from 0.
    Index(usize),
}

/// Returns the text of `source` with the changes that `edits` makes.
///
/// It fails if the file is not valid YAML, if `edits` fails, or if the changes cannot be made
/// without changing something else, such as a value that an alias repeats.
pub fn apply(source: &Source, edits: impl FnOnce(&mut Editor<'_>) -> Result<()>) -> Result<String> {
    if source.text.starts_with(BYTE_ORDER_MARK) {
        let text = source.text.trim_start_matches(BYTE_ORDER_MARK);
        let mark = &source.text[..source.text.len() - text.len()];
        return Ok(mark.to_owned() + &apply(&Source::new(&source.name, text), edits)?);
    }
    refuse_lone_carriage_returns(source)?;
    let root = parse_tree(source, 0..source.text.len())?;
    refuse_repeated_keys(source, &root)?;
    let mut editor = Editor {
        source,
        root: Draft::Unchanged(&root),
    };
    edits(&mut editor)?;
    let edited = Source::new(
        &source.name,
        Writer::write(&source.text, &root, &editor.root),
    );
    // The parser behind `parse_typed` is not the one behind `parse_tree`, and is stricter in
    // places.
    let is_typable = |source: &Source| serde_yaml::from_str::<IgnoredAny>(&source.text).is_ok();
    let is_as_meant = parse_tree(&edited, 0..edited.text.len()).is_ok_and(|new| {
        compare::matches_draft(&edited.text, &new, &editor.root)
            && refuse_repeated_keys(&edited, &new).is_ok()
    });
    if is_as_meant && (is_typable(&edited) || !is_typable(source)) {
        return Ok(edited.text);
    }
    Err(match first_alias(&source.text, &root) {
        Some(alias) => alias_refusal(source, alias),
        None => refusal(source)
            .hint("make this change by hand, or write the file with plain keys, lists and maps")
            .into(),
    })
}

/// Fails if a line ends in `\r` alone. YAML allows that, but nothing here counts lines by it.
fn refuse_lone_carriage_returns(source: &Source) -> Result<()> {
    let text = source.text.as_bytes();
    match memchr::memchr_iter(b'\r', text).find(|&at| text.get(at + 1) != Some(&b'\n')) {
        Some(at) => Err(refusal(source)
            .at(source.place(at..at))
            .hint("save it again with Unix or Windows line endings")
            .into()),
        None => Ok(()),
    }
}

/// Takes the edits to one document. [`apply`] provides it.
///
/// An index or position always counts the entries that a list or map has in the file, or had when
/// it was first set. So no edit shifts the indexes of another: to drop two items, remove index 3
/// and index 4. A key is known by the name that the edits so far have left it with.
///
/// An edit that fails changes nothing.
pub struct Editor<'t> {
    source: &'t Source,
    /// The document as the edits so far have left it.
    root: Draft<'t>,
}

#[cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "for the coming editor")
)]
impl<'t> Editor<'t> {
    /// Makes the node at `path` read as `value`.
    ///
    /// Only the parts that differ are rewritten, so setting a whole polygon of which one corner has
    /// moved changes one number. A missing key is added at the end of its map, and the index just
    /// past a list's end adds an item. Missing or blank parents are created.
    pub fn set(&mut self, path: &[Step<'_>], value: impl Serialize) -> Result<()> {
        let (source, value) = (self.source, to_value(&value)?);
        let (draft, missing) = self.descend(path)?;
        let no_such_item = || path_refusal(source, path, "is past the end of its list");
        let nested = |steps| nest(steps, value).ok_or_else(no_such_item);
        match missing.split_first() {
            Some((&step, rest)) if !draft.is_null() => {
                let collection = open(source, draft, path)?;
                let end = collection.originals().len();
                let key = match step {
                    Step::Key(name) => Some(collection.key_like_others(name)),
                    Step::Index(index) if index == end => None,
                    Step::Index(_) => return Err(no_such_item()),
                };
                collection.add(end, key, nested(rest)?);
            }
            _ => draft.assign(&source.text, nested(missing)?),
        }
        Ok(())
    }

    /// Inserts `value` into the list at `path`, before the item at `index`. A missing list is
    /// created.
    pub fn insert(&mut self, path: &[Step<'_>], index: usize, value: impl Serialize) -> Result<()> {
        self.add(path, Some(index), None, to_value(&value)?)
    }

    /// Adds `value` at the end of the list at `path`. A missing list is created.
    pub fn push(&mut self, path: &[Step<'_>], value: impl Serialize) -> Result<()> {
        self.add(path, None, None, to_value(&value)?)
    }

    /// Inserts a new `key` into the map at `path`, before the key at `position`. A missing map is
    /// created.
    pub fn insert_key(
        &mut self,
        path: &[Step<'_>],
        position: usize,
        key: impl Serialize,
        value: impl Serialize,
    ) -> Result<()> {
        let (key, value) = (to_value(&key)?, to_value(&value)?);
        self.add(path, Some(position), Some(key), value)
    }

    /// Removes the item, or the key with its value, at `path`.
    ///
    /// The comments inside it and at the end of its lines go with it. Those on the lines above it
    /// stay. A list or map that loses its last entry is left as `[]` or `{}`.
    pub fn remove(&mut self, path: &[Step<'_>]) -> Result<()> {
        let (collection, index) = self.find_entry(path)?;
        collection.remove(index);
        Ok(())
    }

    /// Changes the key at `path` to `key`. Its value, place and comments stay.
    pub fn rename(&mut self, path: &[Step<'_>], key: impl Serialize) -> Result<()> {
        let (source, key) = (self.source, to_value(&key)?);
        let (map, index) = self.find_entry(path)?;
        match map.find_key(&key_text(&key)) {
            _ if !map.is_map() => return Err(path_refusal(source, path, "is not a key")),
            Some(other) if other == index => {}
            Some(_) => return Err(taken_refusal(source, &path[..path.len() - 1], &key)),
            None => map.rename(index, key),
        }
        Ok(())
    }

    /// Adds an entry to the list or map at `path`: at `position`, or else at the end. `key` is
    /// `None` for a list.
    fn add(
        &mut self,
        path: &[Step<'_>],
        position: Option<usize>,
        key: Option<Value>,
        value: Value,
    ) -> Result<()> {
        let source = self.source;
        let too_short = || path_refusal(source, path, "has too few entries for that position");
        let (draft, missing) = self.descend(path)?;
        if draft.is_null() || !missing.is_empty() {
            if position.is_some_and(|position| position > 0) {
                return Err(too_short());
            }
            let empty = match key {
                Some(_) => Value::Mapping(Mapping::new()),
                None => Value::Sequence(Vec::new()),
            };
            // An item that is added to a list has no index to be found by afterwards.
            if matches!(missing.first(), Some(Step::Index(_))) && !draft.is_null() {
                return Err(path_refusal(source, path, "is not there"));
            }
            self.set(path, empty)?;
        }
        let collection = open(source, self.descend(path)?.0, path)?;
        match &key {
            None if collection.is_map() => return Err(path_refusal(source, path, "is not a list")),
            Some(_) if !collection.is_map() => {
                return Err(path_refusal(source, path, "is not a map"));
            }
            Some(key) if collection.find_key(&key_text(key)).is_some() => {
                return Err(taken_refusal(source, path, key));
            }
            _ => {}
        }
        let end = collection.originals().len();
        let position = Some(position.unwrap_or(end)).filter(|&position| position <= end);
        collection.add(position.ok_or_else(too_short)?, key, value);
        Ok(())
    }

    /// Follows `path` as far as it exists. Returns the node reached, and the steps that are left.
    fn descend<'p, 's>(
        &mut self,
        path: &'p [Step<'s>],
    ) -> Result<(&mut Draft<'t>, &'p [Step<'s>])> {
        let (source, mut draft) = (self.source, &mut self.root);
        if path.len() > MAX_DEPTH {
            return Err(path_refusal(source, &path[..1], "would be nested too deep"));
        }
        for depth in 0..path.len() {
            let index = match draft.is_null() {
                true => None,
                false => find_step(
                    source,
                    open(source, draft, &path[..depth])?,
                    &path[..=depth],
                )?,
            };
            let Some(index) = index else {
                return Ok((draft, &path[depth..]));
            };
            draft = open(source, draft, &path[..depth])?.value_mut(index);
        }
        Ok((draft, &[]))
    }

    /// Returns the list or map that holds the node at `path`, and the index of its entry there.
    fn find_entry(&mut self, path: &[Step<'_>]) -> Result<(&mut Collection<'t>, usize)> {
        let source = self.source;
        let not_there = || path_refusal(source, path, "is not there");
        let Some((_, parent)) = path.split_last() else {
            return Err(path_refusal(source, path, "is not a key or an item"));
        };
        let (draft, missing) = self.descend(parent)?;
        if draft.is_null() || !missing.is_empty() {
            return Err(not_there());
        }
        let collection = open(source, draft, parent)?;
        let index = find_step(source, collection, path)?.ok_or_else(not_there)?;
        Ok((collection, index))
    }
}

/// Opens `draft`, which is the node at `path`, as a list or map.
fn open<'d, 't>(
    source: &Source,
    draft: &'d mut Draft<'t>,
    path: &[Step<'_>],
) -> Result<&'d mut Collection<'t>> {
    draft.open(&source.text).map_err(|reason| match reason {
        Unopenable::Alias(alias) => alias_refusal(source, alias),
        Unopenable::Scalar => path_refusal(source, path, "is not a list or a map"),
    })
}

/// Returns the index of the entry of `collection` that the last step of `path` names, or `None` if
/// it has no such entry.
fn find_step(
    source: &Source,
    collection: &Collection<'_>,
    path: &[Step<'_>],
) -> Result<Option<usize>> {
    let Some((&step, parent)) = path.split_last() else {
        return Ok(None);
    };
    match step {
        Step::Key(name) if collection.is_map() => Ok(collection.find_key(name)),
        Step::Key(_) => Err(path_refusal(source, parent, "is not a map")),
        Step::Index(_) if collection.is_map() => Err(path_refusal(source, parent, "is not a list")),
        Step::Index(index) => match collection.originals().get(index) {
            Some(item) if item.is_removed => Err(path_refusal(source, path, "has been removed")),
            item => Ok(item.map(|_| index)),
        },
    }
}

/// Returns new lists and maps that have `value` at `path`, or `None` if an index is not 0.
fn nest(path: &[Step<'_>], value: Value) -> Option<Value> {
    path.iter().try_rfold(value, |value, step| match *step {
        Step::Key(name) => Some(Value::Mapping(Mapping::from_iter([(name.into(), value)]))),
        Step::Index(0) => Some(Value::Sequence(vec![value])),
        Step::Index(_) => None,
    })
}

/// Returns the first `*alias` in or below `node`, of the file `text`.
fn first_alias<'n>(text: &str, node: &'n Node<'n>) -> Option<&'n Node<'n>> {
    if Form::of(text, node) == Form::Alias {
        return Some(node);
    }
    node.children().find_map(|child| first_alias(text, child))
}

/// Returns the error, still without a hint, for a file that cannot be edited safely.
pub fn refusal(source: &Source) -> Diagnostic {
    let message = "this file cannot be changed in place, and is left as it is";
    Diagnostic::error("uneditable", message).at(Place::file(&source.name))
}

/// Returns the error for an edit that would also change what `alias`, or another alias, repeats.
fn alias_refusal(source: &Source, alias: &Node<'_>) -> Problems {
    refusal(source)
        .at(source.place(alias.span.clone()))
        .hint("a change to a value that an alias repeats would change every copy: write out the values that use & and *")
        .into()
}

/// Returns the error for giving the map at `path` a `key` that it has already.
#[cfg_attr(
    not(feature = "internals"),
    allow(dead_code, reason = "for the coming editor")
)]
fn taken_refusal(source: &Source, path: &[Step<'_>], key: &Value) -> Problems {
    let fault = format!("has the key `{}` already", key_text(key));
    path_refusal(source, path, &fault)
}

/// Returns the error for a `path` that does not fit the file. `fault` completes the sentence.
fn path_refusal(source: &Source, path: &[Step<'_>], fault: &str) -> Problems {
    let steps = path.iter().map(|step| match step {
        Step::Key(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
    });
    let subject = match path {
        [] => "the document".to_owned(),
        _ => format!("`{}`", steps.collect::<String>().trim_prefix('.')),
    };
    Diagnostic::error("uneditable", format!("{subject} {fault}"))
        .at(Place::file(&source.name))
        .hint("nothing was changed; the file may have been edited since it was read")
        .into()
}
