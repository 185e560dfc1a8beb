//! Parses a block of `locale.yaml`, which is some consecutive entries, into three flat arrays: a
//! row for each entry, a cell for each of its values, and the text of all values.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::EntryField;
use super::cache_file::StoredValues;
use super::record::ANY_HASH;
use super::slip::{self, Quoting, Slip};
use crate::assets::yaml::{self, Node, Value};
use crate::diagnostic::{Problems, Result, Source};
use crate::locale::message::check_length;
use crate::locale::{LanguageIndex, Languages, LineKey};

/// One value of an entry.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FieldCell {
    pub field: EntryField,
    /// The bytes from its key to the end of its value, counted from the start of the block.
    pub span: Range<u32>,
    /// Its part of [`BlockValues::text`]. Empty for an untranslated text.
    pub text: Range<u32>,
}

/// One entry.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct EntryRow {
    /// The hash that its line is looked up by.
    pub key: LineKey,
    /// The bytes at which it is written, counted from the start of the block.
    pub span: Range<u32>,
    /// Its part of [`BlockValues::cells`].
    pub cells: Range<u32>,
    /// The [`EntryField::bit`] of each of its cells. Most lookups are for a field that the entry
    /// lacks, and this answers them without a search.
    pub kinds: u16,
}

/// The values of all entries of a block.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct BlockValues {
    /// The text of every value, one after another.
    #[serde(deserialize_with = "deserialize_utf8")]
    pub text: String,
    pub cells: Vec<FieldCell>,
}

impl BlockValues {
    pub fn text_of(&self, cell: &FieldCell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

/// Some consecutive entries of one list, parsed.
#[derive(Debug)]
pub(super) struct EntryBlock {
    pub rows: Vec<EntryRow>,
    values: OnceLock<BlockValues>,
    /// Where to read `values` from, if they were left in the cache file.
    stored: Option<StoredValues>,
}

/// The entries of an [`EntryBlock`] while they are being added.
#[derive(Default)]
pub(super) struct BlockBuilder {
    rows: Vec<EntryRow>,
    pub values: BlockValues,
}

/// Deserializes a string and checks its UTF-8 with SIMD. The standard library's check takes ten
/// times as long on text that is not ASCII.
fn deserialize_utf8<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> std::result::Result<String, D::Error> {
    let text = simdutf8::basic::from_utf8(Deserialize::deserialize(from)?);
    text.map(str::to_owned).map_err(serde::de::Error::custom)
}

impl EntryBlock {
    /// Reads the entries of `list`, a node of `source`. The block's offsets count from the byte
    /// `start` of `source`.
    pub fn read(
        source: &Source,
        list: &Node<'_>,
        start: usize,
        languages: &Languages,
    ) -> Result<Self> {
        let mut block = BlockBuilder::default();
        block.values.text.reserve(list.span.len());
        let mut reader = BlockReader {
            source,
            languages,
            start,
            block,
            row_start: 0,
        };
        if !list.is_blank() && !matches!(list.value, Value::List(_)) {
            return Err(reader.bad_value(
                list,
                "this should be a list of entries",
                "start each entry with `- `",
            ));
        }
        let mut problems = Problems::default();
        for item in list.items().iter().filter(|item| !item.is_blank()) {
            problems.absorb(reader.read_entry(item));
        }
        problems.into_result(reader.block.finish())
    }

    pub fn new(rows: Vec<EntryRow>, values: BlockValues) -> Self {
        Self {
            rows,
            values: values.into(),
            stored: None,
        }
    }

    /// Makes a block whose values will be read from `stored` when they are first needed.
    pub fn deferred(rows: Vec<EntryRow>, stored: StoredValues) -> Self {
        Self {
            rows,
            values: OnceLock::new(),
            stored: Some(stored),
        }
    }

    /// Returns its values. They are empty if the cache file that had them can no longer be read.
    pub fn values(&self) -> &BlockValues {
        self.values.get_or_init(|| {
            self.stored
                .as_ref()
                .and_then(StoredValues::read)
                .unwrap_or_default()
        })
    }
}

impl BlockBuilder {
    /// Adds a row for an entry whose cells are those from `first_cell` on.
    pub fn push_row(&mut self, key: LineKey, span: Range<u32>, first_cell: usize) {
        let cells = &self.values.cells[first_cell..];
        self.rows.push(EntryRow {
            key,
            span,
            cells: first_cell as u32..self.values.cells.len() as u32,
            kinds: cells.iter().fold(0, |kinds, cell| kinds | cell.field.bit()),
        });
    }

    pub fn finish(mut self) -> EntryBlock {
        self.rows.shrink_to_fit();
        self.values.text.shrink_to_fit();
        self.values.cells.shrink_to_fit();
        EntryBlock::new(self.rows, self.values)
    }
}

/// Fills an [`EntryBlock`] from YAML nodes.
struct BlockReader<'a> {
    source: &'a Source,
    languages: &'a Languages,
    /// The byte of `source` that the block's offsets count from.
    start: usize,
    block: BlockBuilder,
    /// The first cell of the row that is being read.
    row_start: usize,
}

impl BlockReader<'_> {
    fn bad_value(&self, node: &Node<'_>, message: &str, hint: &str) -> Problems {
        yaml::bad_value(self.source, node, message, hint).into()
    }

    /// Converts a byte of the source to an offset in the block.
    fn offset(&self, at: usize) -> u32 {
        at.saturating_sub(self.start) as u32
    }

    /// Returns the cell for `field` in the entry that is being read.
    fn cell(&self, field: EntryField) -> Option<&FieldCell> {
        self.block.values.cells[self.row_start..]
            .iter()
            .find(|cell| cell.field == field)
    }

    /// Returns the text of `field` in the entry that is being read, or an empty string.
    fn text(&self, field: EntryField) -> &str {
        self.cell(field)
            .map_or("", |cell| self.block.values.text_of(cell))
    }

    /// Adds a cell with `text` for the pair `key: value`. Fails if the entry has `field` already.
    fn push(
        &mut self,
        field: EntryField,
        key: &Node<'_>,
        value: &Node<'_>,
        text: &str,
    ) -> Result<()> {
        if !matches!(field, EntryField::Unknown | EntryField::Mark(_))
            && let Some(first) = self.cell(field)
        {
            let what = format!("`{}`", field.name(self.languages));
            let problem = yaml::duplicate_error(
                self.source,
                &what,
                self.start + first.span.start as usize,
                key.span.clone(),
            );
            return Err(problem
                .hint("after a git merge, run `dragoman sync`; otherwise keep one of the two, or start a new entry with `- `")
                .into());
        }
        let from = self.block.values.text.len() as u32;
        self.block.values.text.push_str(text);
        let text = from..self.block.values.text.len() as u32;
        let end = if value.is_blank() {
            key.span.end
        } else {
            value.span.end
        };
        let span = self.offset(key.span.start)..self.offset(end);
        self.block
            .values
            .cells
            .push(FieldCell { field, span, text });
        Ok(())
    }

    /// Adds a cell with the text of `value`.
    fn push_value(&mut self, field: EntryField, key: &Node<'_>, value: &Node<'_>) -> Result<()> {
        self.push(field, key, value, self.checked_text(field, key, value)?)
    }

    /// Returns the text of `value`. Fails if it is not a text, if YAML has dropped a part of what
    /// was typed, or if it is too long.
    fn checked_text<'n>(
        &self,
        field: EntryField,
        key: &Node<'_>,
        value: &'n Node<'_>,
    ) -> Result<&'n str> {
        let hint = "put the whole text in \"double quotes\"";
        let text = value
            .text()
            .ok_or_else(|| self.bad_value(value, "this is not read as text", hint))?;
        // YAML takes the `#1` of `Number #1` for a comment and the `&so` of `&so on` for an anchor.
        if value.unquoted_text().is_some_and(|text| !text.is_empty()) {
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
                return Err(self.bad_value(
                    value,
                    "YAML would drop part of this line, at its `#` or `&`",
                    hint,
                ));
            }
        }
        if matches!(field, EntryField::Text(_)) {
            check_length(text)
                .map_err(|problem| problem.at(self.source.place(value.span.clone())))?;
        }
        Ok(text)
    }

    /// Reads the translation `value` of `entry`. If it has a typing [slip], such as `todo` for
    /// `TODO`, it stores what was meant, and also what was typed so that `check` can report it.
    fn read_translation(
        &mut self,
        language: LanguageIndex,
        entry: &Node<'_>,
        key: &Node<'_>,
        value: &Node<'_>,
    ) -> Result<()> {
        let (field, languages) = (EntryField::Text(language), self.languages);
        let typed = self.checked_text(field, key, value)?;
        if value.unquoted_text() == Some("TODO") {
            return self.push(field, key, value, "");
        }
        let base = || {
            let is_base = |name: &str| {
                EntryField::named(name, languages) == EntryField::Text(LanguageIndex::BASE)
            };
            let mut pairs = entry.pairs().iter();
            let pair = pairs.find(|(key, _)| key.text().is_some_and(is_base));
            pair.and_then(|(_, value)| value.text()).unwrap_or_default()
        };
        let quoting = value
            .unquoted_text()
            .map_or(Quoting::Quoted, |_| Quoting::Bare);
        match slip::find(typed, quoting, &languages[language].id, base) {
            None => return self.push(field, key, value, typed),
            Some(Slip::Meant(text)) => self.push(field, key, value, text)?,
            Some(Slip::Unclear) => {
                self.push(field, key, value, typed)?;
                self.push(EntryField::Mark(language), key, value, ANY_HASH)?;
            }
        }
        self.push(EntryField::Slip(language), key, value, typed)
    }

    /// Reads one item of the list as a row.
    fn read_entry(&mut self, item: &Node<'_>) -> Result<()> {
        self.row_start = self.block.values.cells.len();
        let mut base_as_todo = None;
        for (key, value) in item.pairs() {
            let name = key.text().unwrap_or_default();
            match EntryField::named(name, self.languages) {
                EntryField::Unknown => self.push(EntryField::Unknown, key, value, name)?,
                EntryField::Review => self.read_review(key, value)?,
                EntryField::Draft => self.read_draft(key, value)?,
                EntryField::Exported => self.read_exported(key, value)?,
                EntryField::Text(language) if language != LanguageIndex::BASE => {
                    self.read_translation(language, item, key, value)?
                }
                EntryField::Text(LanguageIndex::BASE) if value.unquoted_text() == Some("TODO") => {
                    base_as_todo = Some((key, value))
                }
                field => self.push_value(field, key, value)?,
            }
        }
        // Only the engine's texts can be untranslated in the base language.
        if let Some((key, value)) = base_as_todo {
            let text = if self.text(EntryField::Engine).is_empty() {
                "TODO"
            } else {
                ""
            };
            self.push(EntryField::Text(LanguageIndex::BASE), key, value, text)?;
        }
        let [engine, base, context, only] = [
            EntryField::Engine,
            EntryField::Text(LanguageIndex::BASE),
            EntryField::Context,
            EntryField::Only,
        ]
        .map(|field| self.text(field));
        if engine.is_empty() && base.is_empty() {
            let base = &self.languages.base().id;
            let message = format!("this entry has no `{base}` text");
            let hint =
                format!("`{base}` is first under `locales`, so each entry needs `{base}: \"...\"`");
            return Err(self.bad_value(item, &message, &hint));
        }
        let key = LineKey::of_entry(engine, base, context, only);
        let span = self.offset(item.span.start)..self.offset(item.span.end);
        self.block.push_row(key, span, self.row_start);
        Ok(())
    }

    /// Reads the value of `draft`: `{ fr: "HASH" }` as the tools write it, or `fr` or `[fr, de]` as
    /// a person would. With any other value it is kept as an unknown key, which the author uses for
    /// something else.
    fn read_draft(&mut self, key: &Node<'_>, marks: &Node<'_>) -> Result<()> {
        let alone = marks.text().map(|_| marks);
        let listed = marks
            .items()
            .iter()
            .chain(alone)
            .map(|name| (name, ANY_HASH));
        let hashed = (marks.pairs().iter()).map(|(name, hash)| (name, hash.text().unwrap_or("")));
        let languages = self.languages;
        let mark = |(name, hash)| match EntryField::named(Node::text(name)?, languages) {
            EntryField::Text(language) => Some((language, name, hash)),
            _ => None,
        };
        let marked: Vec<_> = listed.chain(hashed).filter_map(mark).collect();
        let is_emptied = marks.is_blank() || (alone.is_none() && marks.items().is_empty());
        if marked.is_empty() && !is_emptied {
            return self.push(
                EntryField::Unknown,
                key,
                marks,
                key.text().unwrap_or_default(),
            );
        }
        self.push(EntryField::Draft, key, marks, "")?;
        marked.into_iter().try_for_each(|(language, name, hash)| {
            self.push(EntryField::DraftMark(language), name, name, hash)
        })
    }

    /// Reads the value of `exported`: the hash that each translation had in the pack that it came
    /// from, such as `{ fr: "HASH" }`. With any other value it is kept as an unknown key, which the
    /// author uses for something else.
    fn read_exported(&mut self, key: &Node<'_>, hashes: &Node<'_>) -> Result<()> {
        if !hashes.is_blank() && !matches!(hashes.value, Value::Map(_)) {
            return self.push(
                EntryField::Unknown,
                key,
                hashes,
                key.text().unwrap_or_default(),
            );
        }
        self.push(EntryField::Exported, key, hashes, "")?;
        for (name, hash) in hashes.pairs() {
            let field = EntryField::named(name.text().unwrap_or_default(), self.languages);
            if let (EntryField::Text(language), Some(text)) = (field, hash.text()) {
                self.push(EntryField::ExportedHash(language), name, hash, text)?;
            }
        }
        Ok(())
    }

    /// Reads the value of `review`, such as `{ was: "Old.", fr: "HASH" }`. A language that has its
    /// own old base text is written as `de: { hash: "HASH", was: "Older." }`.
    fn read_review(&mut self, key: &Node<'_>, marks: &Node<'_>) -> Result<()> {
        if !marks.is_blank() && !matches!(marks.value, Value::Map(_)) {
            let hint = "to accept the translations as they are, delete the `review` line";
            return Err(self.bad_value(
                marks,
                "this is not a review mark as `sync` writes it",
                hint,
            ));
        }
        self.push(EntryField::Review, key, marks, "")?;
        for (key, value) in marks.pairs() {
            let name = key.text().unwrap_or_default();
            match (EntryField::named(name, self.languages), value.get("hash")) {
                _ if name == "was" => self.push_value(EntryField::Was, key, value)?,
                (EntryField::Text(language), None) => {
                    self.push_value(EntryField::Mark(language), key, value)?
                }
                (EntryField::Text(language), Some(hash)) => {
                    self.push_value(EntryField::Mark(language), key, hash)?;
                    let was = value.get("was").and_then(Node::text).unwrap_or_default();
                    self.push(EntryField::MarkWas(language), key, value, was)?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
