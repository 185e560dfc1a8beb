//! Chooses among the translations that the sides of a merge have for one line in one language.

use std::cmp::Reverse;

use super::{Resolver, unaided};
use crate::locale::{LanguageId, LineKey, Status, Translation, Wording};
use crate::tools::history::Aside;

/// A translation with the line that it was made for. Rewording that line does not change it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Candidate<'a> {
    /// It is under review only if it is flagged for another reason than its base text.
    pub translation: Translation<'a>,
    pub made_for: Wording<'a>,
}

impl<'a> Candidate<'a> {
    /// `translation` as an entry has it whose line is `wording`.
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

    /// Where it stands on the line as that is `now`.
    pub fn on(&self, now: &Wording<'_>) -> Translation<'a> {
        self.translation.carried(&self.made_for, now)
    }
}

/// What each version of a file has for one line in one language.
#[derive(Default)]
pub(super) struct Candidates<'a> {
    /// Those of the file as it is now, each with whether git may have brought its text from another entry.
    pub working: Vec<(Candidate<'a>, bool)>,
    /// Empty if git has not given them.
    pub committed: Vec<Candidate<'a>>,
    pub ancestors: Vec<Candidate<'a>>,
}

pub(super) struct Choice<'a> {
    pub translation: Translation<'a>,
    /// The other text, where a person has to decide.
    pub rival: Option<&'a str>,
}

impl<'a> Candidates<'a> {
    /// The text that the file has outside any markers.
    fn agreed(&self) -> Option<&'a str> {
        let (first, _) = self.working.first()?;
        let is_agreed = self
            .working
            .iter()
            .all(|(other, _)| other.text() == first.text());
        is_agreed.then_some(first.text())
    }

    /// Those that somebody has changed since the ancestor, or else those that there are.
    fn changed(&self, now: &Wording<'_>) -> Vec<Candidate<'a>> {
        let working = self.working.iter().map(|&(candidate, _)| candidate);
        let is_typed_since = |&&(candidate, is_misplaced): &&(Candidate<'a>, bool)| {
            let is_known = |known: &Candidate<'_>| known.text() == candidate.text();
            !candidate.text().is_empty() && !is_misplaced && !self.committed.iter().any(is_known)
        };
        let typed: Vec<_> = self
            .working
            .iter()
            .filter(is_typed_since)
            .map(|&(candidate, _)| candidate)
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
        // A cherry-pick can bring a translation without the rewording that it was made for.
        let is_for_other_line =
            |one: &Candidate<'_>| !one.text().is_empty() && !one.made_for.fits(now);
        let is_right = |one: &Candidate<'_>| one.on(now).status().is_shown();
        let is_new_text =
            |one: &Candidate<'_>| self.ancestors.iter().all(|old| old.text() != one.text());
        let stays = changed
            .iter()
            .all(|one| is_for_other_line(one) && is_new_text(one))
            && all.iter().any(is_right);
        if changed.is_empty() || stays {
            all
        } else {
            changed
        }
    }
}

impl Resolver<'_> {
    /// The translation for the line as it is `now`. Any other that somebody has typed is kept aside, or
    /// is a conflict.
    pub(super) fn choose<'a>(
        &mut self,
        mut candidates: Candidates<'a>,
        (now, key): (&Wording<'_>, LineKey),
        (language, line_id): (&LanguageId, &str),
    ) -> Choice<'a> {
        if let Some(history) = &self.unaided {
            unaided::flag_unproven(
                &mut candidates.working,
                history,
                (language, line_id),
                (now.base, key),
            );
        }
        let mut all = candidates.changed(now);
        let is_old = |one: &Candidate<'_>| {
            candidates
                .ancestors
                .iter()
                .any(|old| old.text() == one.text())
        };
        // Where one side has flagged a text, the other's does not count as done. Only the committed files
        // tell a text that was confirmed for the new line from one that has never met it.
        let flags: Vec<Candidate<'a>> = all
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
                other.text() == one.text() && other.on(now).status() < one.on(now).status()
            };
            !flags.iter().any(is_lower)
        });
        all.sort_by_key(|one| {
            (
                Reverse(one.on(now).status()),
                is_old(one),
                Some(one.text()) != candidates.agreed(),
            )
        });
        let winner = all.first().copied().unwrap_or_default();
        let mut choice = Choice {
            translation: winner.on(now),
            rival: None,
        };
        let mut seen = vec![winner.text(), ""];
        // An ancestor that the markers give also has what git merged cleanly, which may be new.
        let unsure = candidates
            .working
            .iter()
            .map(|(one, _)| one)
            .filter(|_| candidates.committed.is_empty());
        for loser in all.iter().filter(|one| !is_old(one)).chain(unsure) {
            if seen.contains(&loser.text()) {
                continue;
            }
            seen.push(loser.text());
            let is_decided = candidates.agreed() == Some(winner.text()) || is_old(loser);
            if loser.on(now).status() == Status::Done && !is_decided && choice.rival.is_none() {
                choice.rival = Some(loser.text());
                self.conflict(language, now.base, [winner.text(), loser.text()]);
            } else {
                self.report.aside.push(Aside {
                    language: language.clone(),
                    line_id: line_id.to_owned(),
                    base: loser.made_for.base.to_owned(),
                    text: loser.text().to_owned(),
                });
            }
        }
        self.report.under_review +=
            usize::from(choice.translation.review.is_some() && !is_old(&winner));
        choice
    }

    /// Of the `wordings` that the sides give a line, the position of the one to keep: the one that the
    /// scripts have, or else one that has changed since the `ancestors`.
    pub(super) fn present(&self, wordings: &[Wording<'_>], ancestors: &[Wording<'_>]) -> usize {
        let rank = |&at: &usize| {
            (
                !self.in_game.contains(&wordings[at].key()),
                ancestors.contains(&wordings[at]),
            )
        };
        (0..wordings.len()).min_by_key(rank).unwrap_or(0)
    }
}

/// The three-way merge of a value: the first that differs from the ancestor's.
pub(super) fn changed_of<T: PartialEq + Copy>(values: &[T], ancestors: &[T]) -> Option<T> {
    let changed = values.iter().find(|value| !ancestors.contains(value));
    changed.or(values.first()).copied()
}

/// The three-way merge of lists of comments: all but those that a side has deleted.
pub(super) fn merged_comments<'a>(sides: &[Vec<&'a str>], ancestors: &[&str]) -> Vec<&'a str> {
    let mut merged: Vec<&str> = Vec::new();
    for side in sides {
        let is_deleted = |comment: &&str| {
            ancestors.contains(comment) && sides.iter().any(|other| !other.contains(comment))
        };
        let new: Vec<&str> = side
            .iter()
            .copied()
            .filter(|comment| !merged.contains(comment) && !is_deleted(comment))
            .collect();
        merged.extend(new);
    }
    merged
}
