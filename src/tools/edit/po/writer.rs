//! Makes the new text of one PO file from its old text and a [`Plan`]. It adds, rewrites and
//! removes single entries, and copies every other byte.
//!
//! Here a *message* is an entry as parsed from the old text. To *guard* an entry is to put a space
//! after its `msgstr`, so that git reports a conflict if another branch changes that line.
//!
//! The *plan* lists the lines of the game that the file is to have. An *obsolete* entry, written
//! after `#~`, is for a line that has left the game. A line's *base text* is its text in the
//! language that the scripts are written in. A translation *under review* may no longer fit its
//! line, and is hidden from players.

use std::collections::BTreeMap;

use super::entry::EntryParts;
use super::matching::{Match, Matches};
use super::unit::LineInfo;
use super::{FileUpdate, Plan, PlannedLine, declare_utf8};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::po::syntax::PoMessage;
use crate::locale::{LanguageIndex, Status, Translation, covers_genders};
use crate::tools::edit::PoScope;
use crate::tools::edit::yaml::line_break;
use crate::tools::exchange::excerpt;

/// Returns the new text of `source`, the PO file of `language`, or `None` if it stays as it is.
pub(super) fn write(
    plan: &Plan<'_>,
    language: LanguageIndex,
    source: &Source,
) -> Result<Option<FileUpdate>> {
    let mut writer = PoWriter {
        plan,
        language,
        file: &source.text,
        line_break: line_break(&source.text),
        out: String::with_capacity(source.text.len() * 9 / 8 + 4096),
        copied: 0,
        is_significant: false,
        has_shown_text: false,
        is_new_file: true,
        retired: Vec::new(),
    };
    writer.write_all(&Matches::of(plan, source, writer.line_break)?);
    if writer.copied == 0 && writer.out.is_empty() {
        return Ok(None);
    }
    let text = declare_utf8(&source.name, writer.out + &source.text[writer.copied..]);
    let warning = |(at, base): (usize, String)| {
        let message = format!(
            "no line is {}, so this entry is made obsolete",
            excerpt(&base)
        );
        let hint = "its `msgid` and `msgctxt` must be the game's; it is kept, after `#~`";
        Diagnostic::warning("unmatched", message)
            .at(Place::line(&source.name, source.line_of(at)))
            .hint(hint)
    };
    Ok(Some(FileUpdate {
        warnings: writer.retired.into_iter().map(warning).collect(),
        source: Source::new(&source.name, text),
        is_significant: writer.is_significant,
        has_shown_text: writer.has_shown_text,
    }))
}

/// Goes through the old text from start to end, and builds the new one.
struct PoWriter<'a> {
    plan: &'a Plan<'a>,
    language: LanguageIndex,
    /// The old text.
    file: &'a str,
    line_break: &'static str,
    /// The new text so far.
    out: String,
    /// The byte of the old text that `out` has reached.
    copied: usize,
    /// Whether more has changed than the removal of a stale `# draft` comment, which marked an
    /// unconfirmed translation that has since been edited or confirmed.
    is_significant: bool,
    /// Whether any entry that was written has a translation that players are shown.
    has_shown_text: bool,
    /// Whether the old text has no entry for any line. Its entries then need no guards.
    is_new_file: bool,
    /// The byte offset and base text of each translated entry that was made obsolete because it is
    /// for no line. Each gets a warning.
    retired: Vec<(usize, String)>,
}

impl<'a> PoWriter<'a> {
    /// Makes every change, in the order of the file. A missing entry goes after that of the line
    /// before it in the plan, or at the end if it is obsolete.
    fn write_all(&mut self, found: &Matches<'a>) {
        let (plan, messages) = (self.plan, &found.messages);
        // For each message, the line that it is the entry of, if any.
        let mut owners: Vec<Option<&PlannedLine<'_>>> = vec![None; messages.len()];
        // The lines that have no entry, by the byte at which they go.
        let mut missing: BTreeMap<usize, Vec<&PlannedLine<'_>>> = BTreeMap::new();
        let header = messages.first().filter(|first| first.is_header());
        let mut last = header.map_or(0, |header| header.span.end);
        for (line, &matched) in plan.lines.iter().zip(&found.by_line) {
            match matched {
                Match::UpToDate(end) => (last, self.is_new_file) = (end, false),
                Match::Message(at) => (owners[at], last) = (Some(line), messages[at].span.end),
                Match::Missing => {
                    let at = if line.entry.is_obsolete() {
                        found.end
                    } else {
                        last
                    };
                    missing.entry(at).or_default().push(line);
                }
            }
        }
        self.is_new_file &= !messages.iter().any(PoMessage::is_line);
        if !messages.iter().any(PoMessage::is_header) {
            let gap = if found.end == 0 { "" } else { "\n" };
            self.replace(0..0, &(plan.header(Some(self.language)) + gap));
        }
        let mut missing = missing.into_iter().peekable();
        for (message, owner) in messages.iter().zip(owners) {
            while let Some((at, lines)) = missing.next_if(|(at, _)| *at <= message.span.start) {
                self.insert(at, &lines);
            }
            match owner {
                Some(line) => self.update(message, line),
                None if message.is_line() => self.retire_unmatched(message),
                None => {}
            }
        }
        for (at, lines) in missing {
            self.insert(at, &lines);
        }
    }

    /// Copies the old text up to `span`, and writes `lines` in place of it, with the file's own
    /// line breaks.
    fn replace(&mut self, span: std::ops::Range<usize>, lines: &str) {
        self.out += &self.file[self.copied..span.start.max(self.copied)];
        self.out += &match self.line_break {
            "\n" => std::borrow::Cow::from(lines),
            other => lines.replace('\n', other).into(),
        };
        self.copied = span.end;
        self.is_significant = true;
    }

    /// Returns the translation that the edit gives `line` in this file's language, if it gives one.
    fn requested(&self, line: &PlannedLine<'a>) -> Option<Translation<'a>> {
        line.values?.translations.get(&self.language).copied()
    }

    /// Adds entries at the byte `at`, for those of `lines` that the language needs. These need none
    /// unless the edit concerns their translation: an obsolete line, an `only` entry (one for just
    /// one speaker or place), and a text of the engine's own that has a built-in translation.
    fn insert(&mut self, at: usize, lines: &[&PlannedLine<'a>]) {
        let id = &self.plan.catalog.languages()[self.language].id;
        let mut text = String::new();
        for line in lines {
            let (entry, requested) = (&line.entry, self.requested(line));
            let is_needed = match entry.engine() {
                _ if requested.is_some_and(|requested| !requested.text.is_empty()) => true,
                _ if entry.is_obsolete() => false,
                Some(text) => text.shipped(id).is_none(),
                None => entry.is_shared() || requested.is_some(),
            };
            if is_needed && (requested.is_some() || self.plan.scope == PoScope::Everything) {
                self.has_shown_text |=
                    requested.is_some_and(|requested| requested.status().is_shown());
                text.push('\n');
                LineInfo::of(entry).write(&mut text, requested.unwrap_or_default());
                // Guard the entry, so that git cannot take its `msgstr ""` for that of a line that
                // has left the game, or for its own from before it left.
                let is_guarded = line.old.is_obsolete() || self.plan.may_replace(entry);
                if !self.is_new_file && is_guarded && text.ends_with("msgstr \"\"\n") {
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

    /// Brings the entry `message` up to date with its `line`. An entry that becomes obsolete is
    /// removed if it has no translation and no translator's comment.
    fn update(&mut self, message: &PoMessage<'a>, line: &PlannedLine<'a>) {
        // A line that is new to `locale.yaml` comes untranslated, but the file may translate it.
        let is_only_a_blank =
            |requested: &Translation<'_>| line.is_new && requested.text.is_empty();
        let requested = self
            .requested(line)
            .filter(|requested| !is_only_a_blank(requested) || message.text.is_empty());
        let is_current = match self.plan.scope {
            PoScope::Changes => line.values.is_none(),
            PoScope::Everything => {
                requested.is_none() && self.file[message.span.start..message.text_at] == *line.head
            }
        };
        // An entry that stays obsolete is left alone. Weblate drops the comments of such entries,
        // so each sync would otherwise write them again.
        if is_current || (message.is_obsolete && line.entry.is_obsolete() && requested.is_none()) {
            return;
        }
        let (unit, in_file, key) = (
            LineInfo::of(&line.entry),
            message.translation(),
            message.key(),
        );
        let is_reworded_here = line.old.key() != line.entry.key();
        // The file may have missed an earlier change of `locale.yaml`. The entry was then
        // translated for another wording, and comes under review.
        let is_behind = (key != line.old.key() && key != line.entry.key())
            || (message.is_obsolete && !line.old.is_obsolete() && !line.is_new)
            || !covers_genders(message.speaker_gender, line.old.wording().genders);
        // A review names the base text that was translated only if the context and speakers still
        // fit.
        let is_same_use = message.context_and_only().0 == unit.context
            && covers_genders(message.speaker_gender, unit.genders);
        let was = in_file.review.unwrap_or(message.base());
        let was = if is_same_use && was != unit.base {
            was
        } else {
            ""
        };
        // A translation that the file already has for the reworded text wins over the edit's.
        let new = match requested {
            _ if is_reworded_here && key == line.entry.key() && !in_file.text.is_empty() => in_file,
            Some(requested) => requested,
            None if is_behind && !in_file.text.is_empty() => in_file.under_review(was),
            None => in_file,
        };
        let old = EntryParts::of(message, self.file);
        let mut parts = old.clone();
        if unit.is_obsolete && new.text.is_empty() && parts.comments.is_empty() {
            return self.remove(message);
        }
        parts.describe(&unit, message);
        if new != in_file || is_reworded_here {
            parts.translate(&unit, message, new);
        }
        // The same text now counts as done for a changed line. Another branch may have corrected it
        // for the old line, and with no flag here git would merge that in as done too.
        let is_confirmed =
            new.text == in_file.text && (new != in_file || parts.revision() != old.revision());
        if is_confirmed && new.status() == Status::Done && parts.revision().is_some() {
            parts.guard_text();
        }
        let is_significant = self.is_significant || parts != old;
        if !new.is_draft {
            parts.draft.clear();
        }
        if parts != old {
            self.replace(message.span.clone(), &parts.to_text());
            self.is_significant = is_significant;
            self.has_shown_text |= new.status().is_shown();
        }
    }

    /// Makes obsolete an entry that matches no line of the plan, or removes it if it has no
    /// translation and no translator's comment. With [`PoScope::Changes`], that is done only if
    /// another entry has taken its line.
    fn retire_unmatched(&mut self, message: &PoMessage<'a>) {
        let is_superseded = self.plan.catalog.find(message.key()).is_some();
        if !is_superseded && (self.plan.scope == PoScope::Changes || message.is_obsolete) {
            return;
        }
        let mut parts = EntryParts::of(message, self.file);
        if message.text.is_empty() && parts.comments.is_empty() {
            return self.remove(message);
        }
        if !message.is_obsolete {
            let unit = LineInfo {
                is_obsolete: true,
                ..LineInfo::of_message(message)
            };
            if !message.text.is_empty() {
                self.retired
                    .push((message.id_at, message.base().to_owned()));
            }
            parts.rewrite(&unit, message);
            self.replace(message.span.clone(), &parts.to_text());
        }
    }

    /// Removes an entry, with the blank line before it.
    fn remove(&mut self, message: &PoMessage<'a>) {
        let before = &self.file[..message.span.start];
        let has_gap = before.ends_with(&self.line_break.repeat(2));
        let gap = if has_gap { self.line_break.len() } else { 0 };
        self.replace(message.span.start - gap..message.span.end, "");
    }
}
