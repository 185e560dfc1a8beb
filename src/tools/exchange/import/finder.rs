//! Finds the entry that a row is for.

use crate::locale::LineKey;
use crate::locale::file::{Entry, Field, LocaleFile, Section};
use crate::tools::exchange::Row;
use crate::tools::exchange::stamp::canonical;
use foldhash::HashMap;

/// Ways from a row to its entry.
pub(super) struct Finder<'a> {
    file: &'a LocaleFile,
    pub by_id: HashMap<&'a str, Entry<'a>>,
    obsolete: HashMap<LineKey, Entry<'a>>,
    /// By the base text, give or take spaces around it, or by one that it has had.
    loosely: std::cell::OnceCell<HashMap<LineKey, Entry<'a>>>,
}

impl<'a> Finder<'a> {
    pub fn new(file: &'a LocaleFile) -> Self {
        let mut by_id = HashMap::default();
        for entry in Section::ALL
            .into_iter()
            .flat_map(|section| file.entries(section))
        {
            by_id.entry(entry.get(Field::LineId)).or_insert(entry);
        }
        by_id.remove("");
        Self {
            file,
            by_id,
            obsolete: file
                .entries(Section::Obsolete)
                .map(|entry| (entry.key(), entry))
                .collect(),
            loosely: Default::default(),
        }
    }

    pub fn find(&self, row: &Row, key: LineKey) -> Option<Entry<'a>> {
        let by_text = self
            .file
            .find(key)
            .or_else(|| self.obsolete.get(&key).copied());
        // A row that was copied and given an `only` still has the shared line's id.
        let is_of_its_kind =
            |entry: &Entry<'_>| row.only.is_empty() || !entry.get(Field::Only).is_empty();
        // A copied entry has the same id as its original until the next sync.
        let exact = by_text.filter(|entry| entry.get(Field::LineId) == row.id);
        exact
            .or_else(|| {
                self.by_id
                    .get(row.id.as_str())
                    .copied()
                    .filter(is_of_its_kind)
            })
            .or(by_text)
            .or_else(|| {
                let loose = |text: &str, context: &str, only: &str| {
                    LineKey::new(&canonical(text), context).only(only)
                };
                let keys = |entry: Entry<'a>| {
                    let earlier = self
                        .file
                        .languages
                        .targets()
                        .filter_map(move |language| Some(entry.review(language)?.was));
                    let texts = earlier.filter(|was| !was.is_empty()).chain([entry.base()]);
                    texts.map(move |text| {
                        (
                            loose(text, entry.get(Field::Context), entry.get(Field::Only)),
                            entry,
                        )
                    })
                };
                let loosely = self.loosely.get_or_init(|| {
                    self.file
                        .entries(Section::Lines)
                        .filter(|entry| !entry.is_engine())
                        .flat_map(keys)
                        .collect()
                });
                loosely
                    .get(&loose(&row.base, &row.context, &row.only))
                    .copied()
            })
    }
}
