//! A run of entries, read from YAML into three flat arrays.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::assets::yaml::{self, Node, Value};
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::message::within_limit;
use crate::locale::{LanguageId, LanguageIndex, Languages, LineKey};

/// One value of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Field {
    Engine,
    Text(LanguageIndex),
    Context,
    Only,
    LineId,
    Where,
    Note,
    Review,
    /// Inside `review`: the base text that the marked translations were made for.
    Was,
    /// Inside `review`: the hash of a marked translation.
    Mark(LanguageIndex),
    /// Inside `review`: the base text of one translation that has its own.
    MarkWas(LanguageIndex),
    /// A key that the engine does not know. Its text is the key itself.
    Unknown,
}

impl Field {
    const NAMED: [(&str, Self); 7] = [
        ("context", Self::Context),
        ("line_id", Self::LineId),
        ("where", Self::Where),
        ("note", Self::Note),
        ("only", Self::Only),
        ("engine", Self::Engine),
        ("review", Self::Review),
    ];

    /// What the key `name` of an entry stands for.
    pub fn named(name: &str, languages: &Languages) -> Self {
        let as_written = languages
            .indices()
            .find(|&index| languages[index].id.as_str() == name);
        let named = || {
            Self::NAMED
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        let respelled = || languages.exact(&name.parse::<LanguageId>().ok()?);
        (as_written.map(Self::Text))
            .or_else(|| named().map(|&(_, field)| field))
            .or_else(|| respelled().map(Self::Text))
            .unwrap_or(Self::Unknown)
    }

    /// The keys that mean something in an entry, besides languages.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().map(|&(name, _)| name)
    }

    /// Its kind, as one bit of [`Row::kinds`].
    pub(super) fn bit(self) -> u16 {
        1 << match self {
            Self::Engine => 0,
            Self::Text(_) => 1,
            Self::Context => 2,
            Self::Only => 3,
            Self::LineId => 4,
            Self::Where => 5,
            Self::Note => 6,
            Self::Review => 7,
            Self::Was | Self::Mark(_) | Self::MarkWas(_) => 8,
            Self::Unknown => 9,
        }
    }

    /// The key that this is written under.
    pub fn name(self, languages: &Languages) -> &str {
        match self {
            Self::Text(language) | Self::Mark(language) => languages[language].id.as_str(),
            Self::Was | Self::MarkWas(_) => "was",
            _ => Self::NAMED
                .iter()
                .find(|&&(_, field)| field == self)
                .map_or("", |(name, _)| name),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Cell {
    pub field: Field,
    /// From its key to the end of its value, counted from the start of the block.
    pub span: Range<u32>,
    /// Its part of [`Block::text`]. Empty where a text is untranslated.
    pub text: Range<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Row {
    pub key: LineKey,
    /// Where it is written, from the start of the block.
    pub span: Range<u32>,
    pub cells: Range<u32>,
    /// The kinds of field among its cells. Most questions are about one that it lacks.
    pub kinds: u16,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Block {
    #[serde(deserialize_with = "quickly_checked")]
    pub text: String,
    pub rows: Vec<Row>,
    pub cells: Vec<Cell>,
}

/// The standard library takes ten times as long over text that is not ASCII.
fn quickly_checked<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> std::result::Result<String, D::Error> {
    let text = simdutf8::basic::from_utf8(Deserialize::deserialize(from)?);
    text.map(str::to_owned).map_err(serde::de::Error::custom)
}

impl Block {
    pub fn read(
        source: &Source,
        list: &Node<'_>,
        start: usize,
        languages: &Languages,
    ) -> Result<Self> {
        let block = Self {
            text: String::with_capacity(list.span.len()),
            ..Self::default()
        };
        let mut reader = Reader {
            source,
            languages,
            start,
            block,
            row_start: 0,
        };
        if !list.is_blank() && !matches!(list.value, Value::List(_)) {
            return Err(reader.bad(
                list,
                "this should be a list of entries",
                "start each entry with `- `",
            ));
        }
        let mut problems = Problems::default();
        for item in list.items().iter().filter(|item| !item.is_blank()) {
            problems.absorb(reader.row(item));
        }
        reader.block.text.shrink_to_fit();
        reader.block.rows.shrink_to_fit();
        reader.block.cells.shrink_to_fit();
        problems.or(reader.block)
    }

    pub fn text_of(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

struct Reader<'a> {
    source: &'a Source,
    languages: &'a Languages,
    start: usize,
    block: Block,
    /// The first cell of the row that is being read.
    row_start: usize,
}

impl Reader<'_> {
    fn bad(&self, node: &Node<'_>, message: &str, hint: &str) -> Problems {
        yaml::bad_value(self.source, node, message, hint).into()
    }

    fn offset(&self, at: usize) -> u32 {
        at.saturating_sub(self.start) as u32
    }

    fn cell(&self, field: Field) -> Option<&Cell> {
        self.block.cells[self.row_start..]
            .iter()
            .find(|cell| cell.field == field)
    }

    fn text(&self, field: Field) -> &str {
        self.cell(field).map_or("", |cell| self.block.text_of(cell))
    }

    fn push(&mut self, field: Field, key: &Node<'_>, value: &Node<'_>, text: &str) -> Result<()> {
        if field != Field::Unknown
            && let Some(first) = self.cell(field)
        {
            let what = format!("`{}`", field.name(self.languages));
            let problem = yaml::twice(
                self.source,
                &what,
                self.start + first.span.start as usize,
                key.span.clone(),
            );
            return Err(problem
                .hint("keep one of the two, or start a new entry with `- `")
                .into());
        }
        let from = self.block.text.len() as u32;
        self.block.text.push_str(text);
        let text = from..self.block.text.len() as u32;
        let end = if value.is_blank() {
            key.span.end
        } else {
            value.span.end
        };
        let span = self.offset(key.span.start)..self.offset(end);
        self.block.cells.push(Cell { field, span, text });
        Ok(())
    }

    fn push_value(&mut self, field: Field, key: &Node<'_>, value: &Node<'_>) -> Result<()> {
        let hint = "put the whole text in \"double quotes\"";
        let text = value
            .text()
            .ok_or_else(|| self.bad(value, "this is not read as text", hint))?;
        // YAML would take the `#1` of `Number #1` for a comment and the `&so` of `&so on` for a name.
        if value.bare().is_some_and(|text| !text.is_empty()) {
            let text = self.source.text.as_str();
            let after = text[value.span.end..]
                .trim_start_matches(' ')
                .strip_prefix('#');
            let is_cut =
                after.is_some_and(|comment| comment.starts_with(|c: char| !c.is_whitespace()));
            let written = text
                .get(key.span.end..)
                .unwrap_or_default()
                .trim_start_matches([':', ' ']);
            if is_cut || written.starts_with('&') {
                let hint = "put the whole text in \"double quotes\", or leave a space after the `#` of a comment";
                return Err(self.bad(
                    value,
                    "YAML would drop part of this line, at its `#` or `&`",
                    hint,
                ));
            }
        }
        if matches!(field, Field::Text(_)) {
            within_limit(text)
                .map_err(|problem| problem.at(self.source.place(value.span.clone())))?;
        }
        let is_translation =
            matches!(field, Field::Text(language) if language != LanguageIndex::BASE);
        self.push(
            field,
            key,
            value,
            if is_translation && value.bare() == Some("TODO") {
                ""
            } else {
                text
            },
        )
    }

    fn row(&mut self, item: &Node<'_>) -> Result<()> {
        self.row_start = self.block.cells.len();
        let mut is_base_to_do = None;
        for (key, value) in item.pairs() {
            let name = key.text().unwrap_or_default();
            match Field::named(name, self.languages) {
                Field::Unknown => self.push(Field::Unknown, key, value, name)?,
                Field::Review => self.review(key, value)?,
                Field::Text(LanguageIndex::BASE) if value.bare() == Some("TODO") => {
                    is_base_to_do = Some((key, value))
                }
                field => self.push_value(field, key, value)?,
            }
        }
        // Only the engine's texts can be untranslated in the base language.
        if let Some((key, value)) = is_base_to_do {
            let text = if self.text(Field::Engine).is_empty() {
                "TODO"
            } else {
                ""
            };
            self.push(Field::Text(LanguageIndex::BASE), key, value, text)?;
        }
        let [engine, base, context, only] = [
            Field::Engine,
            Field::Text(LanguageIndex::BASE),
            Field::Context,
            Field::Only,
        ]
        .map(|field| self.text(field));
        if engine.is_empty() && base.is_empty() {
            let base = &self.languages.base().id;
            let message = format!("this entry has no `{base}` text");
            let hint =
                format!("`{base}` is first under `locales`, so each entry needs `{base}: \"...\"`");
            return Err(self.bad(item, &message, &hint));
        }
        let key = LineKey::of_entry(engine, base, context, only);
        let span = self.offset(item.span.start)..self.offset(item.span.end);
        let cells = self.row_start as u32..self.block.cells.len() as u32;
        let kinds = self.block.cells[self.row_start..]
            .iter()
            .fold(0, |kinds, cell| kinds | cell.field.bit());
        self.block.rows.push(Row {
            key,
            span,
            cells,
            kinds,
        });
        Ok(())
    }

    fn review(&mut self, key: &Node<'_>, marks: &Node<'_>) -> Result<()> {
        if !marks.is_blank() && !matches!(marks.value, Value::Map(_)) {
            let hint = "to accept the translations as they are, delete the `review` line";
            return Err(self.bad(marks, "this is not a review mark as `sync` writes it", hint));
        }
        self.push(Field::Review, key, marks, "")?;
        for (key, value) in marks.pairs() {
            let name = key.text().unwrap_or_default();
            match (Field::named(name, self.languages), value.get("hash")) {
                _ if name == "was" => self.push_value(Field::Was, key, value)?,
                (Field::Text(language), None) => {
                    self.push_value(Field::Mark(language), key, value)?
                }
                (Field::Text(language), Some(hash)) => {
                    self.push_value(Field::Mark(language), key, hash)?;
                    let was = value.get("was").and_then(Node::text).unwrap_or_default();
                    self.push(Field::MarkWas(language), key, value, was)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
