//! Makes the new text of one PO file from its old text and a plan.

use std::collections::BTreeMap;

use super::claim::{Claim, Claims};
use super::entry::Parts;
use super::unit::Unit;
use super::{Line, Plan, Update, in_utf8};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::locale::po::syntax::Message;
use crate::locale::{LanguageIndex, Status, Translation, covers};
use crate::tools::edit::Scope;
use crate::tools::edit::yaml::line_break;
use crate::tools::exchange::excerpt;

/// `None` if `source` stays as it is.
pub(super) fn write(
    plan: &Plan<'_>,
    language: LanguageIndex,
    source: &Source,
) -> Result<Option<Update>> {
    let mut writer = Writer {
        plan,
        language,
        file: &source.text,
        line_break: line_break(&source.text),
        out: String::with_capacity(source.text.len() * 9 / 8 + 4096),
        copied: 0,
        is_significant: false,
        is_shown: false,
        retired: Vec::new(),
    };
    writer.write_all(&Claims::of(plan, source, writer.line_break)?);
    if writer.copied == 0 && writer.out.is_empty() {
        return Ok(None);
    }
    let text = in_utf8(&source.name, writer.out + &source.text[writer.copied..]);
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
    Ok(Some(Update {
        warnings: writer.retired.into_iter().map(warning).collect(),
        source: Source::new(&source.name, text),
        is_significant: writer.is_significant,
        is_shown: writer.is_shown,
    }))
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
    is_shown: bool,
    /// The translated entries that were made obsolete since they are for no line, with their places.
    retired: Vec<(usize, String)>,
}

impl<'a> Writer<'a> {
    fn write_all(&mut self, found: &Claims<'a>) {
        let (plan, messages) = (self.plan, &found.messages);
        let mut owners: Vec<Option<&Line<'_>>> = vec![None; messages.len()];
        // The lines that have no entry, by the byte at which they go.
        let mut missing: BTreeMap<usize, Vec<&Line<'_>>> = BTreeMap::new();
        let header = messages.first().filter(|first| first.is_header());
        let (mut last, mut is_new_file) = (header.map_or(0, |header| header.span.end), true);
        for (line, &claim) in plan.lines.iter().zip(&found.claims) {
            match claim {
                Claim::Current(end) => (last, is_new_file) = (end, false),
                Claim::Message(at) => (owners[at], last) = (Some(line), messages[at].span.end),
                Claim::Nothing => {
                    let at = if line.entry.is_obsolete() {
                        found.end
                    } else {
                        last
                    };
                    missing.entry(at).or_default().push(line);
                }
            }
        }
        is_new_file &= !messages.iter().any(Message::is_line);
        if !messages.iter().any(Message::is_header) {
            let gap = if found.end == 0 { "" } else { "\n" };
            self.replace(0..0, &(plan.header(Some(self.language)) + gap));
        }
        let mut missing = missing.into_iter().peekable();
        for (message, owner) in messages.iter().zip(owners) {
            while let Some((at, lines)) = missing.next_if(|(at, _)| *at <= message.span.start) {
                self.insert(at, &lines, is_new_file);
            }
            match owner {
                Some(line) => self.update(message, line),
                None if message.is_line() => self.retire(message),
                None => {}
            }
        }
        missing.for_each(|(at, lines)| self.insert(at, &lines, is_new_file));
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
    fn insert(&mut self, at: usize, lines: &[&Line<'a>], is_new_file: bool) {
        let id = &self.plan.catalog.languages()[self.language].id;
        let mut text = String::new();
        for line in lines {
            let (entry, given) = (&line.entry, self.given(line));
            let is_needed = match entry.engine() {
                _ if given.is_some_and(|given| !given.text.is_empty()) => true,
                _ if entry.is_obsolete() => false,
                Some(text) => text.shipped(id).is_none(),
                None => entry.is_shared() || given.is_some(),
            };
            if is_needed && (given.is_some() || self.plan.scope == Scope::Everything) {
                self.is_shown |= given.is_some_and(|given| given.status().is_shown());
                text.push('\n');
                Unit::of(entry).write(&mut text, given.unwrap_or_default());
                // So that git cannot take this `msgstr ""` for that of a line that has left, or of
                // this line before it left.
                let is_guarded = line.old.is_obsolete() || self.plan.may_replace(entry);
                if !is_new_file && is_guarded && text.ends_with("msgstr \"\"\n") {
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
        // Another branch may have corrected this text for the line as it was, and nothing flags it here.
        let is_confirmed =
            new.text == own.text && (new != own || parts.revision() != old.revision());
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
            self.is_shown |= new.status().is_shown();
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
            if !message.text.is_empty() {
                self.retired
                    .push((message.id_at, message.base().to_owned()));
            }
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
