//! An entry of a side of `locale.yaml`, as its keys and their comments.

use super::outline::{indent_of, is_content};
use crate::assets::yaml;
use crate::diagnostic::Source;
use crate::locale::file::{Field, Section};
use crate::locale::{LanguageIndex, Languages, LineKey};
use crate::tools::edit::yaml::{line_end, revision};
use crate::tools::resolve::group::Item;

/// A key with its value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pair {
    pub field: Field,
    /// The key, if the engine does not know it.
    pub own_key: String,
    /// As `key: value`.
    pub written: String,
    /// The comments on lines of their own above it.
    pub above: Vec<String>,
    /// A person's comment after it, or nothing.
    pub comment: String,
    pub revision: Option<String>,
}

impl Pair {
    pub fn has_key_of(&self, other: &Self) -> bool {
        self.field == other.field && self.own_key == other.own_key
    }

    /// Its line, after the indentation.
    pub fn line(&self) -> String {
        let gap = if self.comment.is_empty() { "" } else { "  " };
        let trailing =
            revision::replace(&format!("{gap}{}", self.comment), self.revision.as_deref());
        format!("{}{trailing}\n", self.written)
    }
}

pub(super) struct Entry<'a> {
    /// With the empty lines and comments above it.
    pub text: &'a str,
    pub section: Section,
    line_id: String,
    key: LineKey,
}

impl Item for Entry<'_> {
    fn line_id(&self) -> &str {
        &self.line_id
    }

    fn key(&self) -> LineKey {
        self.key
    }

    fn is_obsolete(&self) -> bool {
        self.section == Section::Obsolete
    }

    fn written(&self) -> &str {
        self.text
    }
}

/// The keys of an entry, in order. A key may be there twice.
pub(super) struct Keys {
    pub pairs: Vec<Pair>,
    /// The comments under the last.
    pub below: Vec<String>,
    /// The column of the keys, if they are not in braces.
    pub column: Option<usize>,
}

fn comments(text: &str) -> Vec<String> {
    let comments = text
        .lines()
        .filter_map(|line| Some(line[line.find('#')?..].trim_end()));
    comments.map(str::to_owned).collect()
}

impl<'a> Entry<'a> {
    /// `None` if `text` is not one entry.
    pub fn read(text: &'a str, section: Section, languages: &Languages) -> Option<Self> {
        let source = Source::new("", text);
        let list = yaml::tree(&source, 0..text.len()).ok()?;
        let [item] = list.items() else { return None };
        let fields = [
            Field::Engine,
            Field::Text(LanguageIndex::BASE),
            Field::Context,
            Field::Only,
            Field::LineId,
        ];
        let mut values = [None; 5];
        for (key, value) in item.pairs() {
            let field = Field::named(key.text()?, languages);
            if let Some(at) = fields.iter().position(|&known| known == field)
                && values[at]
                    .replace(value.text()?)
                    .is_some_and(|first| Some(first) != value.text())
            {
                return None;
            }
        }
        let [engine, base, context, only, line_id] = values.map(Option::unwrap_or_default);
        (!engine.is_empty() || !base.is_empty()).then(|| Self {
            text,
            section,
            line_id: line_id.to_owned(),
            key: LineKey::of_entry(engine, base, context, only),
        })
    }

    /// The empty lines and comments above it.
    pub fn leading(&self) -> &'a str {
        let lines = self
            .text
            .split_inclusive('\n')
            .take_while(|line| !is_content(line));
        &self.text[..lines.map(str::len).sum()]
    }

    /// The column of its dash.
    pub fn indent(&self) -> usize {
        indent_of(&self.text[self.leading().len()..])
    }

    pub fn keys(&self, languages: &Languages) -> Option<Keys> {
        let (text, source) = (self.text, Source::new("", self.text));
        let list = yaml::tree(&source, 0..text.len()).ok()?;
        let item = list.items().first()?;
        let (mut pairs, mut at) = (Vec::<Pair>::new(), self.leading().len());
        let mut starts = item.pairs().iter().skip(1).map(|(key, _)| key.span.start);
        for (key, value) in item.pairs() {
            let colon = key.span.end + text[key.span.end..].find(':').map_or(0, |at| at + 1);
            let end = if value.is_blank() {
                colon
            } else {
                value.span.end
            };
            let rest = &text[end..line_end(text, end)
                .min(starts.next().unwrap_or(usize::MAX))
                .max(end)];
            let comment = rest.find('#').map_or("", |hash| &rest[hash..]);
            let field = Field::named(key.text()?, languages);
            pairs.push(Pair {
                field,
                own_key: key
                    .text()
                    .filter(|_| field == Field::Unknown)
                    .unwrap_or_default()
                    .to_owned(),
                written: text[key.span.start..end].to_owned(),
                above: comments(text.get(at..key.span.start)?),
                comment: revision::replace(comment, None).trim().to_owned(),
                revision: revision::find(comment).map(str::to_owned),
            });
            at = end + rest.len();
        }
        let start = item.span.start;
        let column = start - text[..start].rfind('\n').map_or(0, |end| end + 1);
        Some(Keys {
            pairs,
            below: comments(&text[at..]),
            column: (!text[start..].starts_with('{')).then_some(column),
        })
    }
}

/// An entry with its dash at `indent` and its keys at `column`. `line` gives the line of each pair.
pub(super) fn write(
    pairs: &[Pair],
    (indent, column): (usize, usize),
    line: impl Fn(&Pair, &str) -> String,
) -> String {
    let (mut out, margin) = (String::new(), " ".repeat(column));
    for (at, pair) in pairs.iter().enumerate() {
        let start = match at {
            0 => format!("{}-{}", &margin[..indent], &margin[indent + 1..]),
            _ => margin.clone(),
        };
        let comment_margin = if at == 0 { &margin[..indent] } else { &margin };
        out.extend(
            pair.above
                .iter()
                .flat_map(|comment| [comment_margin, comment, "\n"]),
        );
        out += &line(pair, &start);
    }
    out
}
