//! Finds the entry that an existing PO file has for each line of a [`Plan`].
//!
//! Most entries need no change and are in the plan's order. Those are recognised by comparing
//! bytes, and are never parsed. The rest are parsed into [`PoMessage`]s, and matched by key or by
//! `line_id`.
//!
//! A *plan* lists the lines of the game that the file is to have. A line's *key* is a hash of its
//! text and context, so it changes when the line is reworded. Its `line_id` does not. An *obsolete*
//! entry is that of a line which has left the game.

use foldhash::HashMap;

use super::{Plan, PlannedLine};
use crate::diagnostic::{Result, Source};
use crate::locale::LineKey;
use crate::locale::po::syntax::{PoMessage, PoMessages};

/// The entry that a file has for one line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Match {
    /// The file has no entry for the line.
    Missing,
    /// An entry that needs no change, and so was not parsed. It ends at this byte.
    UpToDate(usize),
    /// The parsed entry at this index of [`Matches::messages`].
    Message(usize),
}

/// The entries of one file, matched with the lines of a plan.
pub(super) struct Matches<'a> {
    /// The entries that were parsed, in the file's order. Some may be for no line.
    pub messages: Vec<PoMessage<'a>>,
    /// The entry for each line, in the plan's order.
    pub by_line: Vec<Match>,
    /// The byte after the last entry.
    pub end: usize,
}

impl PlannedLine<'_> {
    /// Returns the length of the entry that `text` starts with, if it is this line's and needs no
    /// change. Only the layout that Dragoman writes is recognised, and any other is left to the
    /// parser.
    fn up_to_date_length(&self, text: &str, line_break: &str) -> Option<usize> {
        if self.values.is_some() || self.head.is_empty() {
            return None;
        }
        let mut rest = text.strip_prefix(line_break)?;
        match line_break {
            "\n" => rest = rest.strip_prefix(&self.head)?,
            _ => {
                for line in self.head.lines() {
                    rest = rest.strip_prefix(line)?.strip_prefix(line_break)?;
                }
            }
        }
        let rest = rest.strip_prefix("msgstr \"")?;
        let after = &rest[memchr::memchr2(b'\n', b'\r', rest.as_bytes())?..];
        let after = after.strip_prefix(line_break)?;
        // The entry has certainly ended only if a blank line and another's comments follow.
        let is_over = after.strip_prefix(line_break)?.starts_with("#.");
        is_over.then_some(text.len() - after.len())
    }
}

impl<'a> Matches<'a> {
    /// Reads the PO file `source`, and matches its entries with the lines of `plan`. Fails on a
    /// syntax error.
    pub fn of(plan: &Plan<'_>, source: &'a Source, line_break: &str) -> Result<Self> {
        // `next` is the index of the line whose entry is expected to come next.
        let (text, mut next) = (source.text.as_str(), 0);
        let mut all = Self {
            messages: Vec::new(),
            by_line: vec![Match::Missing; plan.lines.len()],
            end: 0,
        };
        loop {
            let line = plan.lines.get(next);
            let length = line.and_then(|line| line.up_to_date_length(&text[all.end..], line_break));
            if let Some(length) = length.filter(|_| all.by_line[next] == Match::Missing) {
                all.end += length;
                all.by_line[next] = Match::UpToDate(all.end);
                next += 1;
                continue;
            }
            let Some(message) = PoMessages::from(text, all.end).next() else {
                all.match_messages(&plan.lines);
                return Ok(all);
            };
            let message = message.map_err(|fault| fault.in_file(source))?;
            next = plan.positions.get(&message.key()).map_or(next, |at| at + 1);
            all.end = message.span.end;
            all.messages.push(message);
        }
    }

    /// Gives each line that has no entry yet the message with its old or new key, or else the one
    /// with its `line_id`.
    fn match_messages(&mut self, lines: &[PlannedLine<'_>]) {
        let messages = &self.messages;
        // The messages that no line has taken, by key. A live one wins over an obsolete one.
        let mut free: HashMap<LineKey, usize> = HashMap::default();
        free.reserve(messages.len());
        for (at, message) in messages.iter().enumerate() {
            if message.is_line() {
                let slot = free.entry(message.key()).or_insert(at);
                *slot = if message.is_obsolete { *slot } else { at };
            }
        }
        let mut unmatched: Vec<_> = (self.by_line.iter_mut().zip(lines))
            .filter(|(matched, _)| **matched == Match::Missing)
            .collect();
        unmatched.retain_mut(|(matched, line)| {
            // If the file already translates a reworded line's new text, that entry wins over the
            // one for its old text.
            let has_new_text = line.old.key() != line.entry.key()
                && (free.get(&line.entry.key())).is_some_and(|&at| !messages[at].text.is_empty());
            let old = (!has_new_text)
                .then(|| free.remove(&line.old.key()))
                .flatten();
            let found = old.or_else(|| free.remove(&line.entry.key()));
            **matched = found.map_or(Match::Missing, Match::Message);
            found.is_none()
        });
        // Sorted, so that of two messages with one id the later always wins.
        let mut unclaimed: Vec<usize> = free.into_values().collect();
        unclaimed.sort_unstable();
        let mut by_id: HashMap<&str, usize> = unclaimed
            .into_iter()
            .map(|at| (messages[at].line_id, at))
            .collect();
        by_id.remove("");
        for (matched, line) in unmatched {
            let found = by_id.remove(line.entry.line_id());
            *matched = found.map_or(Match::Missing, Match::Message);
        }
    }
}
