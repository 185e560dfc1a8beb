//! Chooses among the translations that the versions of a merged file have for one line in one
//! language.
//!
//! Each translation is a [`Candidate`], which remembers the wording of the line that it was made
//! for. The one with the best status on the merged line wins. Any other new text is *kept aside*,
//! which means saved in `locale.history/aside.yaml`, unless it is finished work too: then it is a
//! *rival*, and a person must choose.
//!
//! A line's *wording* is its *base text* (the original), its context and its speakers' genders.
//! From worst to best, a status is untranslated, *under review* (hidden from players, since it may
//! not fit the line), draft or done. The *working* file is the one on disk, and the *committed*
//! ones are those of the two branches.

use std::cmp::Reverse;

use super::{Resolver, without_git};
use crate::locale::{LanguageId, LineKey, Status, Translation, Wording};
use crate::tools::history::Aside;

/// A translation together with the wording that it was made for. It compares equal before and after
/// its line is reworded, so a rewording does not look like a translator's change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Candidate<'a> {
    /// The text and its status. It is under review only if it is flagged for some other reason than
    /// a change of the base text, which `made_for` shows instead.
    pub translation: Translation<'a>,
    pub made_for: Wording<'a>,
}

impl<'a> Candidate<'a> {
    /// Makes a candidate of `translation`, as found in an entry whose line is `wording`. If it is
    /// under review against an earlier base text, that text becomes what it was made for.
    pub fn new(translation: Translation<'a>, wording: Wording<'a>) -> Self {
        match translation.review {
            _ if translation.text.is_empty() => Self::default(),
            None | Some("") => Self {
                translation,
                made_for: wording,
            },
            Some(was) => Self {
                translation: Translation {
                    review: None,
                    ..translation
                },
                made_for: Wording {
                    base: was,
                    ..wording
                },
            },
        }
    }

    pub fn text(&self) -> &'a str {
        self.translation.text
    }

    /// Returns the translation as it stands on a line with the wording `now`. It is under review if
    /// it was made for another.
    pub fn carried_to(&self, now: &Wording<'_>) -> Translation<'a> {
        self.translation.after_line_change(&self.made_for, now)
    }
}

/// A candidate from the file as it is on disk, after git's merge.
#[derive(Clone, Copy)]
pub(super) struct WorkingCandidate<'a> {
    pub candidate: Candidate<'a>,
    /// Whether git may have brought its text here from another entry.
    pub may_be_misplaced: bool,
}

/// The line that a translation is chosen for, as it is after the merge.
pub(super) struct MergedLine<'a> {
    /// The line's id, which outlasts rewordings.
    pub line_id: &'a str,
    /// The hash that the line is looked up by, which changes with its text.
    pub key: LineKey,
    pub wording: Wording<'a>,
}

/// The translations that the versions of a file have for one line in one language.
#[derive(Default)]
pub(super) struct Candidates<'a> {
    /// From the file on disk, with either side of its conflicts.
    pub working: Vec<WorkingCandidate<'a>>,
    /// From the two branches as they were committed. Empty if git has not supplied them.
    pub committed: Vec<Candidate<'a>>,
    /// From the branches' common ancestor.
    pub ancestors: Vec<Candidate<'a>>,
}

/// The outcome of [`Resolver::choose_translation`].
pub(super) struct Choice<'a> {
    pub translation: Translation<'a>,
    /// A second finished text, if a person has to choose between the two.
    pub rival: Option<&'a str>,
}

impl<'a> Candidates<'a> {
    /// Returns the text that all the working candidates share, as they do if it is outside any
    /// conflict markers.
    fn agreed_text(&self) -> Option<&'a str> {
        let first = self.working.first()?.candidate;
        let is_agreed = self
            .working
            .iter()
            .all(|other| other.candidate.text() == first.text());
        is_agreed.then_some(first.text())
    }

    /// Returns the candidates that compete for the line with the wording `now`.
    ///
    /// They are taken from what was typed since the merge, or else from the committed files, or
    /// without those from the working file. Normally only the ones that differ from the ancestor
    /// compete, and all do if none differs.
    fn contenders(&self, now: &Wording<'_>) -> Vec<Candidate<'a>> {
        let working = self.working.iter().map(|one| one.candidate);
        let is_typed_since = |one: &&WorkingCandidate<'a>| {
            let text = one.candidate.text();
            let is_committed = self.committed.iter().any(|known| known.text() == text);
            !text.is_empty() && !one.may_be_misplaced && !is_committed
        };
        let typed: Vec<_> = self
            .working
            .iter()
            .filter(is_typed_since)
            .map(|one| one.candidate)
            .collect();
        let all: Vec<Candidate<'a>> = match (&self.committed[..], &typed[..]) {
            ([], _) => working.collect(),
            (committed, []) => committed.to_vec(),
            (_, typed) => typed.to_vec(),
        };
        let changed: Vec<_> = all
            .iter()
            .copied()
            .filter(|one| !self.ancestors.contains(one))
            .collect();
        // A cherry-pick can bring a new translation without the rewording that it was made for.
        // That must not displace an unchanged one that is right for the line, so both compete.
        let is_for_other_line =
            |one: &Candidate<'_>| !one.text().is_empty() && !one.made_for.fits(now);
        let is_shown = |one: &Candidate<'_>| one.carried_to(now).status().is_shown();
        let is_new_text =
            |one: &Candidate<'_>| self.ancestors.iter().all(|old| old.text() != one.text());
        let keeps_unchanged = changed
            .iter()
            .all(|one| is_for_other_line(one) && is_new_text(one))
            && all.iter().any(is_shown);
        if changed.is_empty() || keeps_unchanged {
            all
        } else {
            changed
        }
    }
}

impl Resolver<'_> {
    /// Chooses the translation of `line` into `language`. Any other new text is added to the
    /// report, as kept aside or as a conflict.
    pub(super) fn choose_translation<'a>(
        &mut self,
        mut candidates: Candidates<'a>,
        language: &LanguageId,
        line: &MergedLine<'_>,
    ) -> Choice<'a> {
        if let Some(history) = &self.history_without_git {
            without_git::flag_unproven(&mut candidates.working, history, language, line);
        }
        let now = &line.wording;
        let mut all = candidates.contenders(now);
        let is_old = |one: &Candidate<'_>| {
            candidates
                .ancestors
                .iter()
                .any(|old| old.text() == one.text())
        };
        // If both sides have the same text, the lower status wins, so that no flag is lost. The
        // exception is a copy that is lower only because it was made for an older wording, since
        // the other side may have confirmed the text for the new one. Only the committed files can
        // show that, so without them there is no exception.
        let status_limits: Vec<Candidate<'a>> = all
            .iter()
            .copied()
            .filter(|one| {
                one.made_for.fits(now)
                    || one.translation.review.is_some()
                    || candidates.committed.is_empty()
            })
            .collect();
        all.retain(|one| {
            let is_lower = |other: &Candidate<'_>| {
                other.text() == one.text()
                    && other.carried_to(now).status() < one.carried_to(now).status()
            };
            !status_limits.iter().any(is_lower)
        });
        // The best status comes first, then a new text, then the one that is outside the markers.
        all.sort_by_key(|one| {
            (
                Reverse(one.carried_to(now).status()),
                is_old(one),
                Some(one.text()) != candidates.agreed_text(),
            )
        });
        let winner = all.first().copied().unwrap_or_default();
        let mut choice = Choice {
            translation: winner.carried_to(now),
            rival: None,
        };
        let mut seen = vec![winner.text(), ""];
        // Without the committed files, a text that looks old may not be: an ancestor that comes
        // from the markers also has whatever git merged cleanly. So no working text is dropped.
        let possibly_new = candidates
            .working
            .iter()
            .map(|one| &one.candidate)
            .filter(|_| candidates.committed.is_empty());
        for loser in all.iter().filter(|one| !is_old(one)).chain(possibly_new) {
            if seen.contains(&loser.text()) {
                continue;
            }
            seen.push(loser.text());
            let is_decided = candidates.agreed_text() == Some(winner.text()) || is_old(loser);
            if loser.carried_to(now).status() == Status::Done
                && !is_decided
                && choice.rival.is_none()
            {
                choice.rival = Some(loser.text());
                self.report_conflict(language, now.base, [winner.text(), loser.text()]);
            } else {
                self.report.aside.push(Aside {
                    language: language.clone(),
                    line_id: line.line_id.to_owned(),
                    base: loser.made_for.base.to_owned(),
                    text: loser.text().to_owned(),
                });
            }
        }
        self.report.under_review +=
            usize::from(choice.translation.review.is_some() && !is_old(&winner));
        choice
    }

    /// Returns the index of the wording to keep, among the `wordings` that the sides give a line.
    /// It prefers one that the scripts have, and then one that differs from the `ancestors`.
    pub(super) fn choose_wording(
        &self,
        wordings: &[Wording<'_>],
        ancestors: &[Wording<'_>],
    ) -> usize {
        let rank = |&at: &usize| {
            (
                !self.in_game.contains(&wordings[at].key()),
                ancestors.contains(&wordings[at]),
            )
        };
        (0..wordings.len()).min_by_key(rank).unwrap_or(0)
    }
}
