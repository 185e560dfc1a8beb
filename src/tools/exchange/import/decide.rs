//! What becomes of one translation that comes back. It depends on the file's cell, the game's
//! translation and the versions that that has had, and on nothing else.

use crate::locale::{Digest, LineKey, Status, Translation};
use crate::tools::exchange::document::{Cell, Claim};
use crate::tools::exchange::stamp::Exported;
use crate::tools::history::{Version, canonical, digest};

/// A translation as the file has it.
#[derive(Clone, Copy)]
pub(super) struct Theirs<'a> {
    pub cell: &'a Cell,
    pub exported: Option<Exported<'a>>,
    /// `Some` if it was made for the line as that was at another time, with the base text that the line
    /// then had. That is empty if it is not known, or if something else has changed.
    pub made_for: Option<&'a str>,
    /// What the history records as its [origin](Version::origin).
    pub origin: Option<Digest>,
    /// Whether the file is another copy's `locale.yaml`.
    pub is_from_copy: bool,
}

/// A translation as the game has it.
#[derive(Clone, Copy)]
pub(super) struct Ours<'a, 'past> {
    pub translation: Translation<'a>,
    pub key: LineKey,
    pub base: &'a str,
    pub past: &'past [Version],
    /// Whether the scripts have moved on to the text that the file has, and are not synced yet.
    pub is_outdated: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Policy {
    /// What is taken is a draft, and replaces nothing that is done.
    pub is_draft: bool,
    pub overwrites: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Decision<'a> {
    /// The game has this text already, and the file changes nothing about it.
    Same,
    /// The game once had this version, and has moved on.
    LeftBehind,
    /// `displaces` says that whoever typed it may not have seen the game's text, which is kept aside.
    Take {
        translation: Translation<'a>,
        displaces: bool,
    },
    /// It is new, and would take the place of a better translation.
    KeepAside,
    Conflict,
}

impl Theirs<'_> {
    /// Whether the text differs from the one that was exported. `None` with no stamp.
    pub fn is_edited(&self) -> Option<bool> {
        self.exported.map(|exported| !exported.is(&self.cell.text))
    }

    /// Whether `text` came into the game from a cell that was exported just as this one was.
    pub fn brought(&self, text: &str, past: &[Version]) -> bool {
        let from_here = || past.iter().filter(|version| version.origin == self.origin);
        self.origin.is_some() && from_here().any(|version| version.text == digest(text))
    }
}

impl Ours<'_, '_> {
    /// Whether `text` has had `status` as a translation of the line's present text.
    fn has_had(&self, text: Digest, status: Status) -> bool {
        let mut past = self.past.iter();
        past.any(|version| {
            version.text == text && version.status == status && version.is_for(self.key)
        })
    }

    /// Whether players have ever been shown `text`, for any wording of the line.
    fn has_shown(&self, text: &str) -> bool {
        let mut past = self.past.iter();
        past.any(|version| version.text == digest(text) && version.status.is_shown())
    }
}

/// `is_same_file` tells whether the file is a later state of one that was imported before, as against
/// another translator's copy of the same export.
pub(super) fn decide<'a>(
    theirs: &Theirs<'a>,
    ours: &Ours<'a, '_>,
    policy: Policy,
    is_same_file: impl FnOnce() -> bool,
) -> Decision<'a> {
    let (text, current) = (theirs.cell.text.as_str(), ours.translation);
    if text == current.text
        || (theirs.is_edited() != Some(true) && canonical(text) == canonical(current.text))
    {
        return same_text(theirs, ours, policy);
    }
    let translation = as_taken(theirs, ours, policy);
    let take = |displaces: bool| Decision::Take {
        translation,
        displaces,
    };
    if current.text.is_empty() {
        return take(false);
    }
    let (hash, exported) = (digest(text), theirs.exported);
    let saw_ours =
        exported.is_some_and(|cell| cell.is(current.text) || cell.came_after(current.text));
    let follows_up = theirs.brought(current.text, ours.past);
    let is_touched = theirs.is_edited() != Some(false);
    let is_confirmed_anew = translation.status() == Status::Done
        && exported.is_some_and(|cell| cell.is(text) && cell.status != Status::Done)
        && !ours.has_had(hash, Status::Done);
    // The export knew this text as an earlier one, so somebody has typed it again on purpose.
    let goes_back = saw_ours && exported.is_some_and(|cell| cell.came_after(text));
    // The line has gone back to the text that this was made for.
    let fits_again =
        translation.status().is_shown() && current.review.is_some_and(|was| !was.is_empty());
    let is_known = ours.past.iter().any(|version| version.text == hash);
    if is_known && !(is_confirmed_anew || goes_back || fits_again) {
        return match policy.overwrites && theirs.made_for.is_none() && (is_touched || follows_up) {
            true => take(true),
            false => Decision::LeftBehind,
        };
    }
    let is_ours_shown = current.status().is_shown() && !ours.is_outdated;
    let is_machine_over_person =
        policy.is_draft && current.status() == Status::Done && !policy.overwrites;
    if is_ours_shown && (theirs.made_for.is_some() || is_machine_over_person) {
        return Decision::KeepAside;
    }
    let is_worse = translation.status() < current.status();
    let is_correction = match exported {
        Some(_) => follows_up && is_same_file(),
        None if is_worse => false,
        // A copy may be older than the game's last change to this translation, and nothing tells.
        None if theirs.is_from_copy => {
            let mut others = ours
                .past
                .iter()
                .filter(|version| version.text != digest(current.text));
            follows_up
                || !others.any(|version| version.is_for(ours.key) && version.status.is_shown())
        }
        None => true,
    };
    match () {
        () if saw_ours => {
            take(is_worse || theirs.made_for.is_some() || (policy.is_draft && !current.is_draft))
        }
        () if is_correction || policy.overwrites => take(true),
        () if !is_ours_shown || translation.status() > current.status() => take(true),
        () => Decision::Conflict,
    }
}

/// Where the file's text stands if it is taken.
fn as_taken<'a>(theirs: &Theirs<'a>, ours: &Ours<'a, '_>, policy: Policy) -> Translation<'a> {
    let mut translation = theirs.cell.translation();
    let exported_as = theirs
        .exported
        .map_or(ours.translation.status(), |cell| cell.status);
    let is_edited = theirs.is_edited() != Some(false);
    match theirs.cell.claim {
        // A mark that only a person would take off is often left on a text that they have corrected.
        Claim::Review {
            may_be_left_over: true,
            ..
        }
        | Claim::Draft {
            may_be_left_over: true,
        } if is_edited && exported_as == translation.status() => {
            translation = Translation::done(translation.text)
        }
        // What a text was made for says nothing about what it has been edited into.
        Claim::Review { .. } if theirs.is_edited() == Some(true) => translation.review = Some(""),
        _ => {}
    }
    translation.is_draft |= policy.is_draft;
    translation.review = match (translation.review, theirs.made_for) {
        (Some(_), Some("")) => Some(""),
        (own, other) => own.or(other),
    };
    // A review against the present base text would end at once.
    if translation
        .review
        .is_some_and(|was| canonical(was) == canonical(ours.base))
    {
        translation.review = Some("");
    }
    translation
}

/// The file has the game's text, and may say something new about it.
fn same_text<'a>(theirs: &Theirs<'a>, ours: &Ours<'a, '_>, policy: Policy) -> Decision<'a> {
    let (current, claim) = (ours.translation, &theirs.cell.claim);
    let claimed = theirs.cell.translation();
    let has_had = |status: Status| ours.has_had(digest(current.text), status);
    // Its status in the export, if the export had this text.
    let exported_as = theirs
        .exported
        .filter(|cell| cell.is(claimed.text))
        .map(|cell| cell.status);
    // A mark that the export wrote, or that the game has been through, is no news.
    let is_news =
        |status: Status| exported_as.map_or_else(|| !has_had(status), |old| old != status);
    let as_draft = Translation {
        is_draft: true,
        ..current
    };
    let translation = match (claim, current.status()) {
        _ if theirs.made_for.is_some() => current,
        (Claim::Review { .. }, Status::Draft | Status::Done) if is_news(Status::Review) => {
            current.under_review(as_taken(theirs, ours, policy).review.unwrap_or_default())
        }
        (Claim::Draft { .. }, Status::Done) if is_news(Status::Draft) => as_draft,
        (Claim::Unknown, Status::Done)
            if !has_had(Status::Draft) || exported_as == Some(Status::Done) =>
        {
            as_draft
        }
        (Claim::Confirmed | Claim::Unflagged, Status::Draft | Status::Review)
            if !policy.is_draft =>
        {
            let is_confirmed = match (exported_as, claim) {
                (Some(old), _) if old == current.status() => true,
                (Some(_), Claim::Confirmed) => theirs.brought(current.text, ours.past),
                (None, Claim::Confirmed) => true,
                (Some(Status::Done), _) => false,
                _ => !has_had(Status::Done) || policy.overwrites,
            };
            if is_confirmed {
                Translation::done(current.text)
            } else {
                current
            }
        }
        // An earlier import of this row could not tell whether it is for the line as it is now.
        (Claim::Unstated, Status::Review)
            if policy.overwrites && theirs.exported.is_none() && !ours.has_shown(current.text) =>
        {
            as_taken(theirs, ours, policy)
        }
        _ => current,
    };
    match translation == current {
        true => Decision::Same,
        false => Decision::Take {
            translation,
            displaces: false,
        },
    }
}
