//! Keeps the PO file that a language lives in, and the template beside it, up to date.

pub(in crate::tools) mod entry;
pub(in crate::tools) mod unit;

use encoding_rs::UTF_8;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::entry::{Parts, written};
use self::unit::Unit;
use super::yaml::line_break;
use super::{Arrival, Editor, Scope, Values};
use crate::diagnostic::{Result, Source};
use crate::locale::po::PoFile;
use crate::locale::po::syntax::{self, Message};
use crate::locale::{Catalog, Entry, LanguageIndex, LineKey, Translation, covers};

pub const TEMPLATE: &str = "template.pot";
const ATTRIBUTES: &str = "\
    # Weblate's own merge driver keeps a reworded line twice, and drops the text that it had before.\n\
    *.po merge=text\n";

/// The name of the template that goes with the PO file `name`.
pub fn template_for(name: &str) -> String {
    let folder = name.rfind('/').map_or("", |slash| &name[..=slash]);
    format!("{folder}{TEMPLATE}")
}

/// An entry of the edited `locale.yaml`.
struct Line<'a> {
    entry: Entry<'a>,
    /// What it was before the edit. For a new entry, that is itself.
    old: Entry<'a>,
    is_new: bool,
    /// What the edit has changed, if it concerns this entry.
    values: Option<&'a Values<'a>>,
    /// Its comments and `msgid` as the template has them. Empty unless everything is being updated.
    head: String,
}

/// What the PO files are to hold after an edit.
pub(super) struct Plan<'a> {
    catalog: &'a Catalog,
    /// One for each key, since gettext refuses a text that is there twice.
    lines: Vec<Line<'a>>,
    scope: Scope,
}

pub(super) struct Update {
    pub source: Source,
    /// Whether more has changed than the removal of a `draft` comment that no longer held.
    pub is_significant: bool,
}

impl<'a> Plan<'a> {
    /// `catalog` has the `locale.yaml` that `editor` has made.
    pub fn new(editor: &'a Editor<'a>, catalog: &'a Catalog, scope: Scope) -> Self {
        static NOTHING: std::sync::LazyLock<Values<'_>> = std::sync::LazyLock::new(Values::default);
        let mut touched: HashMap<LineKey, (Option<Entry<'a>>, &Values<'_>)> = HashMap::default();
        for (_, arrival) in &editor.arrivals {
            match arrival {
                Arrival::New(values) => touched.insert(values.key(None), (None, values)),
                Arrival::Moved(entry) => touched.insert(entry.key(), (Some(*entry), &NOTHING)),
            };
        }
        // A live entry comes last, so that it wins over an obsolete one with the same key.
        for (entry, values) in editor.changes.values().rev() {
            touched.insert(values.key(Some(entry)), (Some(*entry), values));
        }
        let mut seen = HashSet::default();
        let obsolete = (catalog.obsolete())
            .filter(|entry| catalog.find(entry.key()).is_none() && seen.insert(entry.key()));
        let is_known = |entry: &Entry<'_>| !entry.is_engine() || entry.engine().is_some();
        let entries: Vec<Entry<'a>> = catalog.lines().chain(obsolete).filter(is_known).collect();
        let line = |entry: Entry<'a>| {
            let (change, unit) = (touched.get(&entry.key()), Unit::of(&entry));
            let head = |out: &mut String| {
                unit.write_extracted(out);
                unit.write_references(out);
                unit.write_identity(out);
            };
            Line {
                entry,
                old: change.and_then(|&(old, _)| old).unwrap_or(entry),
                is_new: change.is_some_and(|(old, _)| old.is_none()),
                values: change.map(|&(_, values)| values),
                head: if scope == Scope::Everything {
                    written(head)
                } else {
                    String::new()
                },
            }
        };
        Self {
            catalog,
            lines: entries.into_par_iter().map(line).collect(),
            scope,
        }
    }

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

    pub fn stale_templates(&self) -> Vec<Source> {
        if self.scope != Scope::Everything {
            return Vec::new();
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
        // git may have checked it out with other line breaks.
        let is_stale = |name: &String| {
            let stored = self.catalog.assets().read(name).unwrap_or_default();
            *stored != *text.as_bytes() && *stored != *text.replace('\n', "\r\n").as_bytes()
        };
        let stale = names.into_iter().filter(is_stale);
        let mut files: Vec<Source> = stale.map(|name| Source::new(name, text.clone())).collect();
        let attributes = files
            .iter()
            .map(|template| template.name.replace(TEMPLATE, ".gitattributes"));
        let lacking: Vec<String> = attributes
            .filter(|name| !self.catalog.assets().has(name))
            .collect();
        files.extend(
            lacking
                .into_iter()
                .map(|name| Source::new(name, ATTRIBUTES)),
        );
        files
    }

    /// The new text of `file`, which `language` lives in. `None` if it stays as it is.
    pub fn update(&self, language: LanguageIndex, file: &PoFile) -> Result<Option<Update>> {
        let is_concerned = |values: &Values<'_>| {
            values.translations.contains_key(&language) || !values.described.is_empty()
        };
        let mut changes = self.lines.iter().filter_map(|line| line.values);
        if self.scope == Scope::Changes && !changes.any(is_concerned) {
            return Ok(None);
        }
        let source = file.read_source()?;
        let messages = syntax::messages(&source)?;
        let mut writer = Writer {
            plan: self,
            language,
            file: &source.text,
            line_break: line_break(&source.text),
            out: String::with_capacity(source.text.len() + 4096),
            copied: 0,
            is_significant: false,
        };
        writer.write_all(&messages);
        if writer.copied == 0 && writer.out.is_empty() {
            return Ok(None);
        }
        let text = in_utf8(&file.name, writer.out + &source.text[writer.copied..]);
        Ok(Some(Update {
            source: Source::new(&file.name, text),
            is_significant: writer.is_significant,
        }))
    }

    /// For each line the position of its message, if it has one: the one with its text, or else
    /// the one with its `line_id`.
    fn claims(&self, messages: &[Message<'_>]) -> Vec<Option<usize>> {
        let mut free: HashMap<LineKey, usize> = HashMap::default();
        free.reserve(messages.len());
        for (at, message) in messages
            .iter()
            .enumerate()
            .filter(|(_, message)| message.is_line())
        {
            let slot = free.entry(message.key()).or_insert(at);
            *slot = if message.is_obsolete { *slot } else { at };
        }
        let by_text = |line: &Line<'_>| {
            // A translation that was made for the new text wins over the one that is carried over.
            let is_ahead = line.old.key() != line.entry.key()
                && (free.get(&line.entry.key())).is_some_and(|&at| !messages[at].text.is_empty());
            let old = (!is_ahead).then(|| free.remove(&line.old.key())).flatten();
            old.or_else(|| free.remove(&line.entry.key()))
        };
        let mut claims: Vec<Option<usize>> = self.lines.iter().map(by_text).collect();
        let mut by_id: HashMap<&str, usize> = free
            .into_values()
            .map(|at| (messages[at].line_id, at))
            .collect();
        by_id.remove("");
        for (claim, line) in claims
            .iter_mut()
            .zip(&self.lines)
            .filter(|(claim, _)| claim.is_none())
        {
            *claim = by_id.remove(line.entry.line_id());
        }
        claims
    }
}

/// `text` with a header that says UTF-8, which is how it will be written.
fn in_utf8(name: &str, mut text: String) -> String {
    if syntax::charset(name, text.as_bytes()).is_ok_and(|encoding| encoding != UTF_8)
        && let Some(start) = text.find("charset=").map(|at| at + "charset=".len())
    {
        let length = text[start..].find(['\\', '"', ';', ' ']).unwrap_or(0);
        text.replace_range(start..start + length, "UTF-8");
    }
    text
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    language: LanguageIndex,
    file: &'a str,
    line_break: &'static str,
    /// The new text, up to the byte `copied` of the old.
    out: String,
    copied: usize,
    is_significant: bool,
}

impl<'a> Writer<'a> {
    fn write_all(&mut self, messages: &[Message<'a>]) {
        let plan = self.plan;
        let mut owners: Vec<Option<&Line<'_>>> = vec![None; messages.len()];
        // The lines that have no message, by the message that they go after.
        let mut missing: HashMap<Option<usize>, Vec<&Line<'_>>> = HashMap::default();
        let mut last = messages
            .first()
            .filter(|first| first.is_header())
            .map(|_| 0);
        for (line, claim) in plan.lines.iter().zip(plan.claims(messages)) {
            match claim {
                Some(at) => (owners[at], last) = (Some(line), Some(at)),
                None if line.entry.is_obsolete() => missing
                    .entry(messages.len().checked_sub(1))
                    .or_default()
                    .push(line),
                None => missing.entry(last).or_default().push(line),
            }
        }
        let is_new_file = !messages.iter().any(Message::is_line);
        if !messages.iter().any(Message::is_header) {
            let gap = if messages.is_empty() { "" } else { "\n" };
            self.replace(0..0, &(plan.header(Some(self.language)) + gap));
        }
        self.insert(0, missing.get(&None), is_new_file);
        for (at, message) in messages.iter().enumerate() {
            match owners[at] {
                Some(line) => self.update(message, line),
                None if message.is_line() => self.retire(message),
                None => {}
            }
            self.insert(message.span.end, missing.get(&Some(at)), is_new_file);
        }
    }

    fn replace(&mut self, span: std::ops::Range<usize>, lines: &str) {
        self.out += &self.file[self.copied..span.start.max(self.copied)];
        self.out += &match self.line_break {
            "\n" => std::borrow::Cow::from(lines),
            other => lines.replace('\n', other).into(),
        };
        self.copied = span.end;
        self.is_significant = true;
    }

    fn given(&self, line: &Line<'a>) -> Option<Translation<'a>> {
        line.values?.translations.get(&self.language).copied()
    }

    /// Adds entries at the byte `at`, for those of `lines` that the language needs.
    fn insert(&mut self, at: usize, lines: Option<&Vec<&Line<'a>>>, is_new_file: bool) {
        let id = &self.plan.catalog.languages()[self.language].id;
        let mut text = String::new();
        for line in lines.into_iter().flatten() {
            let (entry, given) = (&line.entry, self.given(line));
            let is_needed = match entry.engine() {
                _ if given.is_some_and(|given| !given.text.is_empty()) => true,
                _ if entry.is_obsolete() => false,
                Some(text) => text.shipped(id).is_none(),
                None => entry.is_shared() || given.is_some(),
            };
            if is_needed && (given.is_some() || self.plan.scope == Scope::Everything) {
                text.push('\n');
                Unit::of(entry).write(&mut text, given.unwrap_or_default());
                // So that git cannot take this `msgstr ""` for that of another line.
                if !is_new_file && text.ends_with("msgstr \"\"\n") {
                    text.insert(text.len() - 1, ' ');
                }
            }
        }
        if !text.is_empty() {
            let lacks_break = at > 0 && !self.file[..at].ends_with(['\n', '\r']);
            self.replace(
                at..at,
                &(if lacks_break { "\n" } else { "" }.to_owned() + &text),
            );
        }
    }

    fn update(&mut self, message: &Message<'a>, line: &Line<'a>) {
        let given = self.given(line);
        let is_current = match self.plan.scope {
            Scope::Changes => line.values.is_none(),
            Scope::Everything => {
                given.is_none() && self.file[message.span.start..message.text_at] == *line.head
            }
        };
        // Weblate drops the comments of obsolete entries, so writing them again would never end.
        if is_current || (message.is_obsolete && line.entry.is_obsolete() && given.is_none()) {
            return;
        }
        let (unit, own, key) = (Unit::of(&line.entry), message.translation(), message.key());
        let is_reworded_here = line.old.key() != line.entry.key();
        // Where the file is behind `locale.yaml`, the entry was translated for another line.
        let is_behind = (key != line.old.key() && key != line.entry.key())
            || (message.is_obsolete && !line.old.is_obsolete() && !line.is_new)
            || !covers(message.speaker_gender, line.old.wording().genders);
        let is_same_use = message.context_and_only().0 == unit.context
            && covers(message.speaker_gender, unit.genders);
        let was = own.review.unwrap_or(message.base());
        let was = if is_same_use && was != unit.base {
            was
        } else {
            ""
        };
        let new = match given {
            _ if is_reworded_here && key == line.entry.key() && !own.text.is_empty() => own,
            Some(given) => given,
            None if is_behind && !own.text.is_empty() => own.under_review(was),
            None => own,
        };
        let old = Parts::of(message, self.file);
        let mut parts = old.clone();
        if unit.is_obsolete && new.text.is_empty() && parts.comments.is_empty() {
            return self.remove(message);
        }
        parts.describe(&unit, message);
        if new != own || is_reworded_here {
            parts.translate(&unit, message, new);
        }
        let is_significant = self.is_significant || parts != old;
        if !new.is_draft {
            parts.draft.clear();
        }
        if parts != old {
            self.replace(message.span.clone(), &parts.to_text());
            self.is_significant = is_significant;
        }
    }

    /// Makes an entry obsolete that is for no line of `locale.yaml`.
    fn retire(&mut self, message: &Message<'a>) {
        let is_superseded = self.plan.catalog.find(message.key()).is_some();
        if !is_superseded && (self.plan.scope == Scope::Changes || message.is_obsolete) {
            return;
        }
        let mut parts = Parts::of(message, self.file);
        if message.text.is_empty() && parts.comments.is_empty() {
            return self.remove(message);
        }
        if !message.is_obsolete {
            let unit = Unit {
                is_obsolete: true,
                ..Unit::of_message(message)
            };
            parts.rewrite(&unit, message);
            self.replace(message.span.clone(), &parts.to_text());
        }
    }

    /// Removes an entry with the empty line before it.
    fn remove(&mut self, message: &Message<'a>) {
        let before = &self.file[..message.span.start];
        let has_gap = before.ends_with(&self.line_break.repeat(2));
        let gap = if has_gap { self.line_break.len() } else { 0 };
        self.replace(message.span.start - gap..message.span.end, "");
    }
}
