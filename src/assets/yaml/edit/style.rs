//! Writes new values so that they look like the rest of the file.
//!
//! Each is written after a model: the node that it replaces, or its neighbour in a list or map. It
//! gets the model's quotes, brackets and indentation. What no model shows is taken from the file as
//! a whole.
//!
//! A *block* list or map is laid out by indentation, and a *flow* one is in brackets or braces.

use serde_yaml::{Number, Value};

use super::scalar::{Context, can_be_plain, quoted, single_quoted};
use super::syntax::{Form, after_colon, block_start};
use crate::assets::yaml::Node;
use crate::assets::yaml::text::{column, reindent, skip_properties, starts_line};

/// How many keys of a model are searched for one of the same name. The limit keeps the time linear.
const MAX_KEYS_SEARCHED: usize = 64;

/// The node that a new value is to look like.
pub(super) type Model<'t> = Option<&'t Node<'t>>;

/// The key and value that a new key and value are to look like.
pub(super) type PairModel<'t> = Option<&'t (Node<'t>, Node<'t>)>;

/// The text of one file, and its habits of layout. Each habit is `None` if the file has no example
/// of it.
#[derive(Default)]
pub(super) struct Style<'a> {
    text: &'a str,
    /// How many columns to the right of its key a block map starts.
    map_indent: Option<usize>,
    /// How many columns to the right of its key the dashes of a block list are.
    list_indent: Option<usize>,
    /// Whether a space follows `{`.
    pads_braces: Option<bool>,
}

impl<'a> Style<'a> {
    /// Learns the habits of `text` from the first example of each.
    pub fn of(text: &'a str, root: &Node<'_>) -> Self {
        let mut style = Self {
            text,
            ..Self::default()
        };
        style.learn(root);
        style
    }

    /// Fills in the habits that are still unknown, from `node` and all that is below it.
    fn learn(&mut self, node: &Node<'_>) {
        if node.text().is_some() || Form::of(self.text, node) == Form::Alias {
            return;
        }
        if self.pads_braces.is_none() && !node.pairs().is_empty() {
            self.pads_braces = self.is_padded(node);
        }
        for pair @ (_, value) in node.pairs() {
            if !value.pairs().is_empty() {
                self.map_indent = self.map_indent.or_else(|| self.indent_in(pair));
            } else if !value.items().is_empty() {
                self.list_indent = self.list_indent.or_else(|| self.indent_in(pair));
            }
            self.learn(value);
        }
        for item in node.items() {
            self.learn(item);
        }
    }

    /// Returns how far the value of a pair is indented under its key, if it is a block.
    fn indent_in(&self, (key, value): &(Node<'_>, Node<'_>)) -> Option<usize> {
        let text = self.text;
        if Form::of(text, value) != Form::Block {
            return None;
        }
        let start = block_start(text, value, after_colon(text, key));
        let start = Some(start).filter(|&start| starts_line(text, start))?;
        column(text, start).checked_sub(column(text, key.span.start))
    }

    /// Whether a space follows the opening bracket of `node`. `None` if it has none.
    fn is_padded(&self, node: &Node<'_>) -> Option<bool> {
        (Form::of(self.text, node) == Form::Flow)
            .then(|| self.text[skip_properties(self.text, node.span.start) + 1..].starts_with(' '))
    }

    /// Returns `model` if it shows how to write the list or map `value`.
    fn of_same_kind<'t>(&self, value: &Value, model: Model<'t>) -> Model<'t> {
        model.filter(|model| {
            let is_alike = match (value, model.items().first()) {
                (Value::Mapping(_), _) => !model.pairs().is_empty(),
                // A list of layers or of polygons does not show how to write `[60, 130]`.
                (Value::Sequence(items), Some(first)) => {
                    first.text().is_some()
                        || (items.iter()).any(|item| item.is_mapping() || item.is_sequence())
                }
                _ => false,
            };
            is_alike && Form::of(self.text, model) != Form::Alias
        })
    }

    /// Returns how far to indent the block `value` under its key.
    pub fn indent_under_key(&self, value: &Value, model: PairModel<'_>) -> usize {
        let model = model.filter(|(_, old)| self.of_same_kind(value, Some(old)).is_some());
        let of_file = match value {
            Value::Mapping(_) => self.map_indent.or(self.list_indent.filter(|&by| by > 0)),
            _ => self.list_indent.or(self.map_indent),
        };
        let of_model = model.and_then(|pair| self.indent_in(pair));
        of_model.or(of_file).unwrap_or(2)
    }

    /// Returns `value` as the lines of a block, not indented, or `None` if it goes on one line.
    /// With no model, only a value that has a map in it is a block, so `[60, 130]` is not.
    pub fn block(&self, value: &Value, model: Model<'_>) -> Option<String> {
        let model = self.of_same_kind(value, model);
        let is_block = model.map_or_else(
            || has_map(value),
            |model| Form::of(self.text, model) == Form::Block,
        );
        let lines: Vec<String> = match value {
            Value::Sequence(items) if is_block => (items.iter().enumerate())
                .map(|(index, item)| self.block_item(item, item_model(model, index), 2))
                .collect(),
            Value::Mapping(pairs) if is_block => (pairs.iter())
                .map(|(key, value)| self.block_pair(key, value, pair_model(model, key)))
                .collect(),
            _ => return None,
        };
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Returns the lines of one item of a block list. Its value is `offset` columns from its dash.
    pub fn block_item(&self, value: &Value, model: Model<'_>, offset: usize) -> String {
        let lines = self.block(value, model);
        let lines = lines.unwrap_or_else(|| self.inline(value, model, Context::Block));
        let mut lines = reindent(&lines, 0, offset);
        lines.replace_range(..1, "-");
        lines
    }

    /// Returns the lines of one key of a block map, with its value.
    pub fn block_pair(&self, key: &Value, value: &Value, model: PairModel<'_>) -> String {
        match self.block(value, model.map(|(_, value)| value)) {
            Some(lines) => format!(
                "{}:\n{}",
                self.inline(key, model.map(|(key, _)| key), Context::Block),
                reindent(&lines, 0, self.indent_under_key(value, model))
            ),
            None => self.inline_pair(key, value, model, Context::Block),
        }
    }

    /// Returns `key: value` on one line.
    pub fn inline_pair(
        &self,
        key: &Value,
        value: &Value,
        model: PairModel<'_>,
        context: Context,
    ) -> String {
        let key = self.inline(key, model.map(|(key, _)| key), context);
        let value = self.inline(value, model.map(|(_, value)| value), context);
        format!("{key}: {value}")
    }

    /// Returns `value` on one line.
    pub fn inline(&self, value: &Value, model: Model<'_>, context: Context) -> String {
        match value {
            Value::Null => "null".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => number_text(number, model),
            Value::String(text) => match model.map(|model| Form::of(self.text, model)) {
                Some(Form::SingleQuoted) => single_quoted(text),
                Some(Form::DoubleQuoted) => quoted(text),
                _ if can_be_plain(text, context) => text.clone(),
                _ => quoted(text),
            },
            Value::Sequence(items) => {
                let model = self.of_same_kind(value, model);
                let items = (items.iter().enumerate()).map(|(index, item)| {
                    self.inline(item, item_model(model, index), Context::Flow)
                });
                let is_padded = model.and_then(|model| self.is_padded(model));
                let inside = self.between_brackets(items.collect(), model, is_padded);
                format!("[{inside}]")
            }
            Value::Mapping(pairs) => {
                let model = self.of_same_kind(value, model);
                let pairs = pairs.iter().map(|(key, value)| {
                    self.inline_pair(key, value, pair_model(model, key), Context::Flow)
                });
                let is_padded = model.and_then(|model| self.is_padded(model));
                let is_padded = is_padded.or(self.pads_braces).or(Some(true));
                let inside = self.between_brackets(pairs.collect(), model, is_padded);
                format!("{{{inside}}}")
            }
            Value::Tagged(tagged) => {
                let content = self.inline(&tagged.value, model, context);
                format!("{} {content}", tagged.tag)
            }
        }
    }

    /// Returns `entries` as they stand in place of all the entries of the flow list or map `node`.
    pub fn in_place_of_entries(&self, entries: Vec<String>, node: &Node<'_>) -> String {
        self.between_brackets(entries, Some(node), self.is_padded(node))
    }

    /// Joins the entries of a flow list or map, with a space at each end if `is_padded`.
    fn between_brackets(
        &self,
        entries: Vec<String>,
        model: Model<'_>,
        is_padded: Option<bool>,
    ) -> String {
        let joined = entries.join(model.map_or(", ", |model| self.separator(model)));
        match is_padded {
            Some(true) if !entries.is_empty() => format!(" {joined} "),
            _ => joined,
        }
    }

    /// Returns what to write between two entries on one line of the flow list or map `node`.
    pub fn separator(&self, node: &Node<'_>) -> &'static str {
        let second_key = node.pairs().get(1).map(|(key, _)| key);
        match second_key.or(node.items().get(1)) {
            Some(second) if self.text[..second.span.start].ends_with(',') => ",",
            _ => ", ",
        }
    }
}

/// Whether `value` is a map that has keys, or a list that has one at any depth.
fn has_map(value: &Value) -> bool {
    match value {
        Value::Mapping(pairs) => !pairs.is_empty(),
        Value::Sequence(items) => items.iter().any(has_map),
        _ => false,
    }
}

/// Returns the item of the list `model` at `index`, or else its last.
fn item_model(model: Model<'_>, index: usize) -> Model<'_> {
    let items = model?.items();
    items.get(index).or(items.last())
}

/// Returns the pair of the map `model` that has `key`, or else its first.
fn pair_model<'t>(model: Model<'t>, key: &Value) -> PairModel<'t> {
    let pairs = model?.pairs();
    let mut searched = pairs.iter().take(MAX_KEYS_SEARCHED);
    let same = searched.find(|(known, _)| known.text() == key.as_str());
    same.or(pairs.first())
}

/// Writes a number. A whole one has no fraction, unless its model has one, as `1.0` does.
fn number_text(number: &Number, model: Model<'_>) -> String {
    let text = number.to_string();
    let model = model.and_then(Node::unquoted_text);
    match text.strip_suffix(".0") {
        Some(whole) if !model.is_some_and(|model| model.ends_with(".0")) => whole.to_owned(),
        _ => text,
    }
}
