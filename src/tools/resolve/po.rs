//! Merges the sides of a PO file.

use super::Resolver;
use super::choice::{Candidate, Candidates, changed_of, merged_comments};
use super::group::{Group, Item};
use super::sides::{Sides, marked};
use crate::locale::po::syntax::{Message, Messages};
use crate::locale::{LanguageId, LineKey, Wording};
use crate::tools::edit::po::entry::{Parts, written};
use crate::tools::edit::po::unit::Unit;

struct Entry<'a> {
    message: Message<'a>,
    key: LineKey,
    /// The version of the file that it is in.
    file: &'a str,
}

impl Item for Entry<'_> {
    fn line_id(&self) -> &str {
        self.message.line_id
    }

    fn key(&self) -> LineKey {
        self.key
    }

    fn is_obsolete(&self) -> bool {
        self.message.is_obsolete
    }

    fn written(&self) -> &str {
        &self.file[self.message.span.clone()]
    }
}

impl Entry<'_> {
    fn wording(&self) -> Wording<'_> {
        Wording {
            base: self.message.base(),
            context: self.message.context_and_only().0,
            genders: self.message.speaker_gender,
        }
    }

    fn candidate(&self) -> Candidate<'_> {
        Candidate::new(self.message.translation(), self.wording())
    }

    fn parts(&self) -> Parts {
        Parts::of(&self.message, self.file)
    }
}

pub(super) fn resolve(
    resolver: &mut Resolver<'_>,
    sides: &Sides,
    language: &LanguageId,
) -> Option<String> {
    let versions = sides.versions(|file| {
        let all = Messages::of(file).map(|message| {
            let message = message.ok()?;
            Some(Entry {
                key: message.key(),
                message,
                file,
            })
        });
        all.collect()
    })?;
    let merged = versions
        .groups()
        .into_iter()
        .map(|group| match group.is_settled() {
            true => group.working[0].written().to_owned(),
            false => merge(resolver, &group, sides, language),
        });
    let entries: Vec<String> = merged.collect();
    let ends = sides
        .working
        .iter()
        .zip(&versions.working)
        .map(|(file, entries)| {
            let end = entries.last().map_or(0, |last| last.message.span.end);
            file[end..].lines().collect()
        });
    let last_comments = merged_comments(&ends.collect::<Vec<_>>(), &[]);
    Some(
        entries.join("\n")
            + &last_comments
                .iter()
                .flat_map(|line| [line, "\n"])
                .collect::<String>(),
    )
}

fn merge(
    resolver: &mut Resolver<'_>,
    group: &Group<'_, Entry<'_>>,
    sides: &Sides,
    language: &LanguageId,
) -> String {
    let [wordings, old_wordings] = [&group.working, &group.ancestors].map(|entries| {
        entries
            .iter()
            .map(|entry| entry.wording())
            .collect::<Vec<_>>()
    });
    let mut carrier = group.working[resolver.present(&wordings, &old_wordings)];
    if !carrier.message.is_line() {
        let [texts, old_texts] = [&group.working, &group.ancestors].map(|entries| {
            entries
                .iter()
                .map(|entry| &entry.message.text)
                .collect::<Vec<_>>()
        });
        let text = changed_of(&texts, &old_texts);
        carrier = group
            .working
            .iter()
            .find(|entry| Some(&entry.message.text) == text)
            .unwrap_or(&carrier);
    }
    let [all, old] = [&group.working, &group.ancestors].map(|entries| {
        entries
            .iter()
            .map(|entry| entry.parts())
            .collect::<Vec<_>>()
    });
    let comments: Vec<Vec<&str>> = all
        .iter()
        .map(|parts| parts.comments.lines().collect())
        .collect();
    let old_comments: Vec<&str> = old
        .iter()
        .flat_map(|parts| parts.comments.lines())
        .collect();
    let mut parts = carrier.parts();
    parts.comments = merged_comments(&comments, &old_comments)
        .iter()
        .flat_map(|line| [line, "\n"])
        .collect();
    if !carrier.message.is_line() {
        return parts.to_text();
    }

    let is_elsewhere = |parts: &Parts| group.working.len() > 1 && sides.was_committed(&parts.text);
    let candidates = Candidates {
        working: group
            .working
            .iter()
            .zip(&all)
            .map(|(entry, parts)| (entry.candidate(), is_elsewhere(parts)))
            .collect(),
        committed: group
            .committed
            .iter()
            .map(|entry| entry.candidate())
            .collect(),
        ancestors: group
            .ancestors
            .iter()
            .map(|entry| entry.candidate())
            .collect(),
    };
    let choice = resolver.choose(
        &candidates,
        &carrier.wording(),
        (language, carrier.line_id()),
    );
    let unit = Unit::of_message(&carrier.message);
    parts.translate(&unit, &carrier.message, choice.translation);
    if let Some(rival) = choice.rival {
        parts.text = marked(&parts.text, &written(|out| unit.write_text(out, rival)));
    }
    parts.to_text()
}
