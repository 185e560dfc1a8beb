//! Makes random edits to a YAML file with the in-place editor, and checks the result against a
//! model: the same edits made to the file's value in memory.

use std::ops::RangeInclusive;

use dragoman::diagnostic::{Result, Source, Span};
use dragoman::internals::assets::yaml::edit::{self, Editor, Step};
use dragoman::internals::assets::yaml::{self, Node};
use fastrand::Rng;
use serde_yaml::Value;

/// Texts to write, many of which would read as something else if they had no quotes.
const TEXTS: &str = "door|images/a.png|two words|café||no|null|~|007|1e3|0x1F|1.5|#fff|a #b|a: b|a:|\
    a, b|[a]|{a}|*a|&a|!a|- a|-|? a|---|...|it's|\"|\\| a|a |a\nb|a\tb|\u{7}|\u{2028}|>|%a|<<|12:30";

/// Edits `text` at random, and asserts that the result has the model's value, every comment that
/// was not part of a removed node, and every line that no edit touched. It fails if the editor
/// refuses, and returns `None` for a file that has no model.
pub fn check(text: &str, seed: u64) -> Option<Result<String>> {
    let source = Source::new("random.yaml", text.trim_start_matches('\u{feff}'));
    let root = yaml::parse_tree(&source, 0..source.text.len()).ok()?;
    let old: Value = serde_yaml::from_str(&source.text).ok()?;
    let mut random = Rng::with_seed(seed);
    let mut run = Run {
        source: &source,
        chance: [0.02, 0.1, 0.4][random.usize(..3)],
        random,
        last_key_number: (seed % 1000) * 100_000,
        touched: Vec::new(),
        removed: Vec::new(),
    };
    let mut model = Value::Null;
    let edited = edit::apply(&Source::new(&source.name, text), |editor| {
        let lines = 1..=source.line_of(source.text.len());
        model = run.edit_inside(editor, &mut Vec::new(), &root, &old, lines)?;
        Ok(())
    });
    Some(edited.inspect(|new| {
        let context = format!("seed {seed}\n{text}\n=== became ===\n{new}");
        let has_mark = |text: &str| text.starts_with('\u{feff}');
        assert_eq!(has_mark(new), has_mark(text), "{context}");
        let new = new.trim_start_matches('\u{feff}');
        let read = serde_yaml::from_str(new).expect(&context);
        assert_eq!(comparable(&read), comparable(&model), "{context}");
        run.assert_rest_is_kept(&root, new, &context);
    }))
}

/// Returns `value` in a form in which the order of keys counts, and neither the `.0` of a number
/// nor the line break that ends a block of text does.
fn comparable(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Number(number) => format!("{:?}", number.as_f64()),
        Value::String(text) => format!("{:?}", text.trim_end_matches('\n')),
        Value::Sequence(items) => format!("[{}]", join(items.iter().map(comparable).collect())),
        Value::Mapping(pairs) => {
            let pair = |(key, value)| format!("{}: {}", comparable(key), comparable(value));
            format!("{{{}}}", join(pairs.iter().map(pair).collect()))
        }
        _ => format!("{value:?}"),
    }
}

/// Adds the span of each scalar in or below `node`.
fn scalar_spans(node: &Node<'_>, spans: &mut Vec<Span>) {
    spans.extend(node.text().map(|_| node.span.clone()));
    let pairs = node.pairs().iter().flat_map(|(key, value)| [key, value]);
    for child in node.items().iter().chain(pairs) {
        scalar_spans(child, spans);
    }
}

/// Numbers of lines, from 1.
type Lines = RangeInclusive<usize>;

/// One run of random edits to one file.
struct Run<'a> {
    source: &'a Source,
    random: Rng,
    /// How likely each entry, and each place between two, is to be edited.
    chance: f64,
    /// The number that the last new key ended in. Runs with different seeds start far apart.
    last_key_number: u64,
    /// The lines that may change.
    touched: Vec<Lines>,
    /// The lines whose comments may go.
    removed: Vec<Lines>,
}

impl Run<'_> {
    fn text(&mut self) -> String {
        let texts: Vec<&str> = TEXTS.split('|').collect();
        texts[self.random.usize(..texts.len())].to_owned()
    }

    /// Returns a key that no map has yet.
    fn new_key(&mut self) -> String {
        self.last_key_number += 1;
        format!("{}_{}", self.text(), self.last_key_number)
    }

    /// Returns a value that is nested at most `depth` deep.
    fn value(&mut self, depth: usize) -> Value {
        let entries = 0..self.random.usize(..4);
        match self.random.u8(..if depth == 0 { 6 } else { 10 }) {
            0 => [Value::Null, true.into()][self.random.usize(..2)].clone(),
            1 => self.random.i32(-500..500).into(),
            2 => (f64::from(self.random.i32(-50..50)) / 10.0).into(),
            3..6 => self.text().into(),
            6 | 7 => entries.map(|_| self.value(depth - 1)).collect(),
            _ => {
                let pairs = entries.map(|_| (self.new_key().into(), self.value(depth - 1)));
                Value::Mapping(pairs.collect())
            }
        }
    }

    /// Returns the lines of an entry, from its key or dash.
    fn lines_of(&self, key: Option<&Node<'_>>, value: &Node<'_>) -> Lines {
        let dash = || edit::dash_before(&self.source.text, value.span.start);
        let start = key.map(|key| key.span.start).or_else(dash);
        let mut spans = vec![value.span.clone()];
        scalar_spans(value, &mut spans);
        let end = spans.iter().map(|span| span.end).max().unwrap_or_default();
        self.source.line_of(start.unwrap_or(value.span.start))..=self.source.line_of(end)
    }

    /// Notes that the entry on `lines` is gone, perhaps with the comments indented under it.
    fn note_removal(&mut self, lines: &Lines) {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let all: Vec<&str> = self.source.text.lines().collect();
        let own = all.get(lines.start() - 1).map_or(0, |line| indent(line));
        let is_under = |line: &&&str| line.trim_start().starts_with('#') && indent(line) > own;
        let under = all.iter().skip(*lines.end()).take_while(is_under).count();
        self.removed.push(*lines.start()..=lines.end() + under);
    }

    /// Edits the entries of `node`, whose value is `old` and whose own entry is on `lines`. Returns
    /// the value that it should then have.
    fn edit_inside<'n>(
        &mut self,
        editor: &mut Editor<'_>,
        path: &mut Vec<Step<'n>>,
        node: &'n Node<'n>,
        old: &Value,
        lines: Lines,
    ) -> Result<Value> {
        let entries: Vec<(Option<&Node<'_>>, &Node<'_>, &Value, &Value)> = match old {
            Value::Sequence(items) if items.len() == node.items().len() => {
                let both = node.items().iter().zip(items);
                both.map(|(node, item)| (None, node, &Value::Null, item))
                    .collect()
            }
            Value::Mapping(pairs) if pairs.len() == node.pairs().len() => {
                let both = node.pairs().iter().zip(pairs);
                both.map(|((key, node), (name, value))| (Some(key), node, name, value))
                    .collect()
            }
            _ => return Ok(old.clone()),
        };
        let (mut new, mut kept): (Vec<(Value, Value)>, usize) = (Vec::new(), 0);
        for index in 0..=entries.len() {
            while self.random.f64() < self.chance / 2.0 {
                let (key, value) = (self.new_key(), self.value(2));
                match old.is_mapping() {
                    true => editor.insert_key(path, index, &key, &value)?,
                    false => editor.insert(path, index, &value)?,
                }
                new.push((key.into(), value));
            }
            let Some(&(key, child, name, value)) = entries.get(index) else {
                break;
            };
            let entry_lines = self.lines_of(key, child);
            path.push(key.map_or(Step::Index(index), |key| {
                Step::Key(key.text().unwrap_or_default())
            }));
            let edited = self.edit_entry(editor, path, (name, value), child, entry_lines)?;
            path.pop();
            if let Some(key) = key
                && edited.as_ref().is_some_and(|(new, _)| new != name)
            {
                let [first, last] =
                    [key.span.start, key.span.end].map(|at| self.source.line_of(at));
                self.touched.push(first..=last);
            }
            kept += usize::from(edited.is_some());
            new.extend(edited);
        }
        // A change to the entries may move a comma, a bracket, or what shares a line with a dash.
        let text = &self.source.text;
        let before = text[..node.span.start].rsplit('\n').next();
        let shares_line = before.is_some_and(|before| !before.trim().is_empty());
        let is_flow = text[node.span.clone()].ends_with([']', '}'])
            && text[node.span.clone()].starts_with(['[', '{', '&', '!']);
        if (kept, new.len()) != (entries.len(), entries.len())
            && (is_flow || shares_line || kept == 0)
        {
            self.touched.push(lines);
        }
        Ok(match old.is_mapping() {
            true => Value::Mapping(new.into_iter().collect()),
            false => new.into_iter().map(|(_, value)| value).collect(),
        })
    }

    /// Edits the entry at `path`, which is on `lines` and has the value `node`. Returns the key and
    /// value that it should then have, or `None` if it is removed.
    fn edit_entry<'n>(
        &mut self,
        editor: &mut Editor<'_>,
        path: &mut Vec<Step<'n>>,
        (key, old): (&Value, &Value),
        node: &'n Node<'n>,
        lines: Lines,
    ) -> Result<Option<(Value, Value)>> {
        let choice = (self.random.f64() < self.chance).then(|| self.random.u8(..3));
        let value = match choice {
            Some(0) => {
                self.note_removal(&lines);
                return editor.remove(path).map(|()| None);
            }
            Some(1) => {
                let value = self.value(2);
                match node.text() {
                    Some(_) => self.touched.push(lines.clone()),
                    None => self.note_removal(&lines),
                }
                editor.set(path, &value)?;
                value
            }
            _ => self.edit_inside(editor, path, node, old, lines)?,
        };
        if choice == Some(2) && matches!(path.last(), Some(Step::Key(_))) {
            let key = self.new_key();
            editor.rename(path, &key)?;
            return Ok(Some((key.into(), value)));
        }
        Ok(Some((key.clone(), value)))
    }

    /// Asserts that `new` has the comments and the lines of the old file that were to stay.
    fn assert_rest_is_kept(&self, root: &Node<'_>, new: &str, context: &str) {
        let text = &self.source.text;
        let is_in = |ranges: &[Lines], line: usize| ranges.iter().any(|of| of.contains(&line));
        let mut scalars = Vec::new();
        scalar_spans(root, &mut scalars);
        for (at, _) in text.match_indices('#') {
            let is_comment = text[..at].chars().last().is_none_or(char::is_whitespace)
                && !scalars.iter().any(|span| span.contains(&at));
            if is_comment && !is_in(&self.removed, self.source.line_of(at)) {
                let comment = text[at..edit::line_end(text, at)].trim_end();
                assert!(new.contains(comment), "lost {comment:?}: {context}");
            }
        }
        let mut new_lines = new.lines();
        for (number, line) in (1..).zip(text.lines()) {
            let may_change = is_in(&self.touched, number) || is_in(&self.removed, number);
            if !may_change && !line.trim().is_empty() {
                let is_kept = new_lines.any(|new| new == line);
                assert!(is_kept, "line {number} has changed: {context}");
            }
        }
    }
}
