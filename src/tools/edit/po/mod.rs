//! Applies an edit to the PO files that languages are stored in, and to the template beside them.
//!
//! A [`Plan`] lists the lines that every PO file is to have, from the edited `locale.yaml`. For
//! each file, `matching` finds the entry that it has for each line, and `writer` makes its new
//! text. `docs/po-files.md` describes the format.
//!
//! A line's *key* is a hash of its text and context. A line is *live* while the game has it, and
//! *obsolete* once it has left. A *place* is where the game uses a line, such as `kitchen/bowl`.

pub(in crate::tools) mod entry;
mod matching;
pub(in crate::tools) mod unit;
pub(in crate::tools) mod warnings;
mod writer;

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::entry::write_to_string;
use self::unit::LineInfo;
use super::{CatalogEditor, EntryValues, Insertion, PoScope};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::po::{PoFile, syntax};
use crate::locale::{Catalog, Entry, LanguageIndex, LineKey};
use crate::project::places;

/// The name of the gettext template, from which translators' tools start a new language.
pub const TEMPLATE: &str = "template.pot";
/// The text of the `.gitattributes` that is written beside a template. It makes git merge PO files
/// as plain text.
const GIT_ATTRIBUTES: &str = "\
    # Weblate's own merge driver keeps a reworded line twice, and drops the text that it had before.\n\
    *.po merge=text\n";

/// Returns the path of the template that goes with the PO file `name`.
pub fn template_for(name: &str) -> String {
    let folder = name.rfind('/').map_or("", |slash| &name[..=slash]);
    format!("{folder}{TEMPLATE}")
}

/// Returns the places in the `where` of `entry`, without the speakers.
fn places_of<'a>(entry: &Entry<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    places::split(entry.places()).map(|(place, _)| place)
}

/// A line that the PO files are to have, and what the edit has done to it.
struct PlannedLine<'a> {
    /// Its entry in the edited `locale.yaml`.
    entry: Entry<'a>,
    /// Its entry before the edit. For a new line, this is the same as `entry`.
    old: Entry<'a>,
    /// Whether the edit adds it to `locale.yaml`.
    is_new: bool,
    /// What the edit has changed. `None` if the edit does not touch this entry, and empty if it
    /// only moves it.
    values: Option<&'a EntryValues<'a>>,
    /// Its PO entry up to the `msgstr`, as the template has it. An entry in a file that starts with
    /// exactly this is up to date. Empty unless the scope is [`PoScope::Everything`].
    head: String,
}

/// What the PO files are to hold after an edit. It is made once, and serves every language.
pub(super) struct Plan<'a> {
    /// The game's text, with `locale.yaml` as edited.
    catalog: &'a Catalog,
    /// The live lines and then the obsolete ones. No key is here twice, since gettext refuses that.
    lines: Vec<PlannedLine<'a>>,
    /// The index in `lines` of each line, by its key both before and after the edit. Empty unless
    /// the scope is [`PoScope::Everything`].
    positions: HashMap<LineKey, usize>,
    /// The places of the lines that have left the game.
    vacated_places: HashSet<&'a str>,
    /// Whether to rewrite only the entries that the edit changes, or all that are out of date.
    scope: PoScope,
}

/// The new text of one PO file, and what has changed in it.
pub(super) struct FileUpdate {
    pub source: Source,
    /// Whether more has changed than the removal of a stale `# draft` comment, which marked an
    /// unconfirmed translation that has since been edited or confirmed.
    pub is_significant: bool,
    /// Whether any entry that was written has a translation that players are shown.
    pub has_shown_text: bool,
    /// One for each translated entry that was made obsolete because it matches no line.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    /// Makes the plan for the changes in `editor`. `catalog` has the `locale.yaml` that resulted
    /// from them.
    pub fn new(editor: &'a CatalogEditor<'a>, catalog: &'a Catalog, scope: PoScope) -> Self {
        static NOTHING: std::sync::LazyLock<EntryValues<'_>> =
            std::sync::LazyLock::new(EntryValues::default);
        let mut touched: HashMap<LineKey, (Option<Entry<'a>>, &EntryValues<'_>)> =
            HashMap::default();
        for (_, insertion) in &editor.insertions {
            match insertion {
                Insertion::New(values) => touched.insert(values.key(None), (None, values)),
                Insertion::Moved(entry) => touched.insert(entry.key(), (Some(*entry), &NOTHING)),
            };
        }
        // In reverse, a live entry comes last, and so wins over an obsolete one with the same key.
        for (entry, values) in editor.changes.values().rev() {
            touched.insert(values.key(Some(entry)), (Some(*entry), values));
        }
        let mut seen = HashSet::default();
        let obsolete = (catalog.obsolete())
            .filter(|entry| catalog.find(entry.key()).is_none() && seen.insert(entry.key()));
        let is_known = |entry: &Entry<'_>| !entry.is_engine() || entry.engine().is_some();
        let entries: Vec<Entry<'a>> = catalog.lines().chain(obsolete).filter(is_known).collect();
        let line = |entry: Entry<'a>| {
            let (change, unit) = (touched.get(&entry.key()), LineInfo::of(&entry));
            let head = |out: &mut String| {
                out.reserve(unit.base.len() + unit.note.len() + 96);
                unit.write_extracted(out);
                unit.write_references(out);
                unit.write_identity(out);
            };
            PlannedLine {
                entry,
                old: change.and_then(|&(old, _)| old).unwrap_or(entry),
                is_new: change.is_some_and(|(old, _)| old.is_none()),
                values: change.map(|&(_, values)| values),
                head: if scope == PoScope::Everything {
                    write_to_string(head)
                } else {
                    String::new()
                },
            }
        };
        let lines: Vec<PlannedLine<'a>> = entries.into_par_iter().map(line).collect();
        let mut positions = HashMap::default();
        if scope == PoScope::Everything {
            positions.reserve(lines.len());
            for (at, line) in lines.iter().enumerate() {
                positions.extend([(line.old.key(), at), (line.entry.key(), at)]);
            }
        }
        Self {
            catalog,
            lines,
            positions,
            vacated_places: catalog
                .obsolete()
                .flat_map(|entry| places_of(&entry))
                .collect(),
            scope,
        }
    }

    /// Returns whether the new `entry` is used in a place that an obsolete line has left, so that
    /// it may stand where that line's entry did in the file. Git could then take one for the other
    /// in a merge.
    fn may_replace(&self, entry: &Entry<'_>) -> bool {
        places_of(entry).any(|place| self.vacated_places.contains(place))
    }

    /// Returns the header entry for the file of `language`, or with `None` for the template.
    fn header(&self, language: Option<LanguageIndex>) -> String {
        let languages = self.catalog.languages();
        let title = self
            .catalog
            .lines()
            .find(|entry| entry.places().contains("game, title"));
        let id = language.map(|language| &languages[language].id);
        unit::header(
            title.map_or("Game", |entry| entry.base()),
            &languages.base().id,
            id,
        )
    }

    /// Returns the new text of each template that is out of date, and a `.gitattributes` for each
    /// of those that has none beside it. Returns nothing unless the scope is
    /// [`PoScope::Everything`].
    pub fn stale_templates(&self) -> Result<Vec<Source>> {
        if self.scope != PoScope::Everything {
            return Ok(Vec::new());
        }
        let mut text = self.header(None);
        for line in self.lines.iter().filter(|line| !line.entry.is_obsolete()) {
            text.extend(["\n", &line.head, "msgstr \"\"\n"]);
        }
        let mut names: Vec<String> = self
            .catalog
            .po_files()
            .map(|(_, po)| template_for(&po.name))
            .collect();
        names.sort();
        names.dedup();
        let mut files = Vec::new();
        for name in names {
            let stored = self.catalog.assets().read(&name).unwrap_or_default();
            // git may have checked it out with other line breaks.
            let is_current = *stored == *text.as_bytes()
                || (stored.contains(&b'\r') && *stored == *text.replace('\n', "\r\n").as_bytes());
            if !is_current {
                refuse_translations(&name, &stored)?;
                files.push(Source::new(name, text.clone()));
            }
        }
        let attributes = files
            .iter()
            .map(|template| template.name.replace(TEMPLATE, ".gitattributes"));
        let lacking: Vec<String> = attributes
            .filter(|name| !self.catalog.assets().has(name))
            .collect();
        files.extend(
            lacking
                .into_iter()
                .map(|name| Source::new(name, GIT_ATTRIBUTES)),
        );
        Ok(files)
    }

    /// Returns the new text of `file`, which stores `language`, or `None` if it stays as it is.
    pub fn update(&self, language: LanguageIndex, file: &PoFile) -> Result<Option<FileUpdate>> {
        let is_concerned = |values: &EntryValues<'_>| {
            values.translations.contains_key(&language) || !values.attributes.is_empty()
        };
        let mut changes = self.lines.iter().filter_map(|line| line.values);
        if self.scope == PoScope::Changes && !changes.any(is_concerned) {
            return Ok(None);
        }
        writer::write(self, language, &*file.read_source()?)
    }
}

/// Fails if somebody has translated a line in the template `name`, which is about to be replaced.
fn refuse_translations(name: &str, bytes: &[u8]) -> Result<()> {
    let Ok(source) = syntax::decode(name, bytes) else {
        return Ok(());
    };
    let mut messages = syntax::PoMessages::of(&source.text).flatten();
    let Some(message) = messages.find(|message| message.is_line() && !message.text.is_empty())
    else {
        return Ok(());
    };
    let problem = Diagnostic::error(
        "already-there",
        "the template has a translation, which writing it again would lose",
    );
    let hint = format!("run `dragoman import . {name} --lang ID`, and delete the template");
    Err(problem
        .at(Place::line(name, source.line_of(message.text_at)))
        .hint(hint)
        .into())
}

/// Returns the `text` of the file `name` with the charset in its header changed to UTF-8, which is
/// how it will be written.
fn declare_utf8(name: &str, mut text: String) -> String {
    if syntax::charset(name, text.as_bytes()).is_ok_and(|encoding| encoding != UTF_8)
        && let Some(start) = text.find("charset=").map(|at| at + "charset=".len())
    {
        let length = text[start..].find(['\\', '"', ';', ' ']).unwrap_or(0);
        text.replace_range(start..start + length, "UTF-8");
    }
    text
}
