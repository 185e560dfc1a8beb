//! An entry in one version of `locale.yaml` that is being merged. An entry holds one line of the
//! game and its translations. It can be taken apart into `key: value` pairs with their comments,
//! and put together again.
//!
//! A *revision* is the `# rev 3fa2c1` comment that `sync` puts at the end of a line, so that git
//! sees a conflict when one branch rewords an entry and another translates it.

use super::outline::{comments_in, indent_of, is_content};
use crate::assets::yaml;
use crate::diagnostic::Source;
use crate::locale::file::{EntryField, Section};
use crate::locale::{LanguageIndex, Languages, LineKey};
use crate::tools::edit::yaml::{line_end, revision};
use crate::tools::resolve::group::MergeEntry;

/// One `key: value` of an entry, with its comments.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pair {
    /// Which of an entry's keys it is.
    pub field: EntryField,
    /// The name of the key if `field` is [`EntryField::Unknown`], and otherwise empty.
    pub unknown_key: String,
    /// The key and its value as they are in the file.
    pub written: String,
    /// The comments on lines of their own above it.
    pub above: Vec<String>,
    /// A person's comment at the end of its line, or empty.
    pub comment: String,
    /// The revision comment at the end of its line.
    pub revision: Option<String>,
}

impl Pair {
    /// Returns whether the two pairs have the same key.
    pub fn has_same_key(&self, other: &Self) -> bool {
        self.field == other.field && self.unknown_key == other.unknown_key
    }

    /// Returns its line with the comments at the end and a line break, but with no indentation.
    pub fn line(&self) -> String {
        let gap = if self.comment.is_empty() { "" } else { "  " };
        let trailing =
            revision::replace(&format!("{gap}{}", self.comment), self.revision.as_deref());
        format!("{}{trailing}\n", self.written)
    }
}

/// The text of an entry, and what identifies its line.
pub(super) struct YamlEntry<'a> {
    /// The whole entry, with the blank lines and comments above it.
    pub text: &'a str,
    /// Which list it is in: `lines`, or `obsolete` for lines that have left the game.
    pub section: Section,
    /// Its `line_id`, which stays the same when the line is reworded. Empty if it has none.
    line_id: String,
    /// The hash that its line is looked up by, which changes when the line is reworded.
    key: LineKey,
}

impl MergeEntry for YamlEntry<'_> {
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

/// An entry taken apart.
pub(super) struct EntryBody {
    /// In the order of the file. After a merge, a key may be there twice.
    pub pairs: Vec<Pair>,
    /// The comments under the last pair.
    pub below: Vec<String>,
    /// The column at which the keys start. `None` if the entry is written in braces.
    pub column: Option<usize>,
}

impl<'a> YamlEntry<'a> {
    /// Reads what identifies the entry in `text`. Returns `None` if that is not exactly one entry,
    /// as when git has run two together and an identifying key has two different values.
    pub fn read(text: &'a str, section: Section, languages: &Languages) -> Option<Self> {
        let source = Source::new("", text);
        let list = yaml::parse_tree(&source, 0..text.len()).ok()?;
        let [item] = list.items() else { return None };
        let fields = [
            EntryField::Engine,
            EntryField::Text(LanguageIndex::BASE),
            EntryField::Context,
            EntryField::Only,
            EntryField::LineId,
        ];
        let mut values = [None; 5];
        for (key, value) in item.pairs() {
            let field = EntryField::named(key.text()?, languages);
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

    /// Returns the blank lines and comments above the entry.
    pub fn leading(&self) -> &'a str {
        let lines = self
            .text
            .split_inclusive('\n')
            .take_while(|line| !is_content(line));
        &self.text[..lines.map(str::len).sum()]
    }

    /// Returns the column of its dash.
    pub fn indent(&self) -> usize {
        indent_of(&self.text[self.leading().len()..])
    }

    /// Takes the entry apart into its pairs. Returns `None` if it cannot be parsed.
    pub fn body(&self, languages: &Languages) -> Option<EntryBody> {
        let (text, source) = (self.text, Source::new("", self.text));
        let list = yaml::parse_tree(&source, 0..text.len()).ok()?;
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
            let field = EntryField::named(key.text()?, languages);
            pairs.push(Pair {
                field,
                unknown_key: key
                    .text()
                    .filter(|_| field == EntryField::Unknown)
                    .unwrap_or_default()
                    .to_owned(),
                written: text[key.span.start..end].to_owned(),
                above: comments_in(text.get(at..key.span.start)?)
                    .map(str::to_owned)
                    .collect(),
                comment: revision::replace(comment, None).trim().to_owned(),
                revision: revision::find(comment).map(str::to_owned),
            });
            at = end + rest.len();
        }
        let start = item.span.start;
        let column = start - text[..start].rfind('\n').map_or(0, |end| end + 1);
        Some(EntryBody {
            pairs,
            below: comments_in(&text[at..]).map(str::to_owned).collect(),
            column: (!text[start..].starts_with('{')).then_some(column),
        })
    }
}

/// Returns the text of an entry that has `pairs`, with its dash at `indent` and its keys at
/// `column`. `line` makes the line of a pair, given what goes before its key: the indentation, and
/// for the first pair the dash.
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
