//! Finds the entry that a PO file has for each line of a plan.

use foldhash::HashMap;

use super::{Line, Plan};
use crate::diagnostic::{Result, Source};
use crate::locale::LineKey;
use crate::locale::po::syntax::{Message, Messages};

/// What a file has for a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Nothing,
    /// An entry that needs no change, and ends at this byte.
    Current(usize),
    /// The one at this position of [`Claims::messages`].
    Message(usize),
}

pub(super) struct Claims<'a> {
    /// The file's entries, without those that were found current.
    pub messages: Vec<Message<'a>>,
    /// By line.
    pub claims: Vec<Claim>,
    /// The byte after the last entry.
    pub end: usize,
}

impl Line<'_> {
    /// The length of the entry that `text` starts with, if that is this line's and needs no change.
    /// It knows only the layout that the tools write, and leaves any other to the parser.
    fn current_length(&self, text: &str, line_break: &str) -> Option<usize> {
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
        let is_over = after.strip_prefix(line_break)?.starts_with("#.");
        is_over.then_some(text.len() - after.len())
    }
}

impl<'a> Claims<'a> {
    pub fn of(plan: &Plan<'_>, source: &'a Source, line_break: &str) -> Result<Self> {
        let (text, mut next) = (source.text.as_str(), 0);
        let mut all = Self {
            messages: Vec::new(),
            claims: vec![Claim::Nothing; plan.lines.len()],
            end: 0,
        };
        loop {
            let line = plan.lines.get(next);
            let length = line.and_then(|line| line.current_length(&text[all.end..], line_break));
            if let Some(length) = length.filter(|_| all.claims[next] == Claim::Nothing) {
                all.end += length;
                all.claims[next] = Claim::Current(all.end);
                next += 1;
                continue;
            }
            let Some(message) = Messages::from(text, all.end).next() else {
                all.claim_messages(&plan.lines);
                return Ok(all);
            };
            let message = message.map_err(|fault| fault.in_file(source))?;
            next = plan.positions.get(&message.key()).map_or(next, |at| at + 1);
            all.end = message.span.end;
            all.messages.push(message);
        }
    }

    /// Gives each line that has no entry yet the message with its text, or else the one with its `line_id`.
    fn claim_messages(&mut self, lines: &[Line<'_>]) {
        let messages = &self.messages;
        let mut free: HashMap<LineKey, usize> = HashMap::default();
        free.reserve(messages.len());
        for (at, message) in messages.iter().enumerate() {
            if message.is_line() {
                let slot = free.entry(message.key()).or_insert(at);
                *slot = if message.is_obsolete { *slot } else { at };
            }
        }
        let mut open: Vec<_> = (self.claims.iter_mut().zip(lines))
            .filter(|(claim, _)| **claim == Claim::Nothing)
            .collect();
        open.retain_mut(|(claim, line)| {
            // A translation that was made for the new text wins over the one that is carried over.
            let is_ahead = line.old.key() != line.entry.key()
                && (free.get(&line.entry.key())).is_some_and(|&at| !messages[at].text.is_empty());
            let old = (!is_ahead).then(|| free.remove(&line.old.key())).flatten();
            let found = old.or_else(|| free.remove(&line.entry.key()));
            **claim = found.map_or(Claim::Nothing, Claim::Message);
            found.is_none()
        });
        let mut by_id: HashMap<&str, usize> = free
            .into_values()
            .map(|at| (messages[at].line_id, at))
            .collect();
        by_id.remove("");
        for (claim, line) in open {
            let found = by_id.remove(line.entry.line_id());
            *claim = found.map_or(Claim::Nothing, Claim::Message);
        }
    }
}
