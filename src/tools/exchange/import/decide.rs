//! Decides what import does with one translation: take it, keep it aside in the history, leave it
//! out, or report a conflict.
//!
//! As in a git merge, *theirs* is the file's side and *ours* is the game's. The decision is a pure
//! function of those two and the translation's history. `docs/workflow.md` has the rules as a
//! table.

use crate::locale::{Digest, LineKey, Status, Translation};
use crate::tools::exchange::document::{FileStatus, TranslationCell};
use crate::tools::exchange::stamp::ExportedCell;
use crate::tools::history::{Version, canonical, digest};

/// A translation as the file has it.
#[derive(Clone, Copy)]
pub(super) struct Theirs<'a> {
    /// Its text and the status that the file gives it.
    pub cell: &'a TranslationCell,
    /// What the cell held when it was exported. `None` if the row has no *stamp*: the hashes that
    /// an export writes into a row, from which this is known.
    pub exported: Option<ExportedCell<'a>>,
    /// `Some` if the line has changed since the translation was made. It holds the base text of
    /// that time, or an empty text if that is unknown or the change is in the context or speaker.
    pub made_for: Option<&'a str>,
    /// Identifies the exported cell that the text was typed over, and the browser that it was typed
    /// in. The history records it as [`Version::origin`].
    pub origin: Option<Digest>,
    /// Whether the file is another copy's `locale.yaml`.
    pub is_from_copy: bool,
}

/// A translation as the game has it.
#[derive(Clone, Copy)]
pub(super) struct Ours<'a, 'past> {
    pub translation: Translation<'a>,
    /// The key that the line has now.
    pub key: LineKey,
    /// The base text that the line has now.
    pub base: &'a str,
    /// The versions that the history has of this translation.
    pub past: &'past [Version],
    /// Whether the game's entry is the stale side: the scripts already have the file's base text,
    /// and have not been synced yet.
    pub is_outdated: bool,
}

/// The flags of `import` that bear on a decision.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Policy {
    /// `--draft`: what is taken is a draft, and replaces nothing that is done.
    pub is_draft: bool,
    /// `--overwrite`: the file's text wins a conflict.
    pub overwrites: bool,
}

/// What to do with one translation of the file.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Decision<'a> {
    /// The game has this text already, and the file changes nothing about it.
    Same,
    /// The game once had this text and has replaced it, so the game's stays.
    Superseded,
    /// The game gets this translation.
    Take {
        translation: Translation<'a>,
        /// Whether the game's text must be kept aside, since the translator may not have seen it.
        displaces: bool,
    },
    /// The text is new, but the game's is better. The file's is only saved in the history.
    KeepAside,
    /// Both sides have new work and nothing tells which is right, so the game's stays.
    Conflict,
}

impl Theirs<'_> {
    /// Whether the text differs from the one that was exported. `None` if the row has no stamp.
    pub fn is_edited(&self) -> Option<bool> {
        self.exported
            .map(|exported| !exported.has_text(&self.cell.text))
    }

    /// Whether an earlier import took `text` from a cell with the same origin as this one.
    pub fn was_source_of(&self, text: &str, past: &[Version]) -> bool {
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

/// Decides what to do with the file's translation.
///
/// `is_same_file` tells whether the file is a later state of one that was imported before, as
/// opposed to another translator's copy of the same export. It looks at the whole file, so it is
/// only called when needed.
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
        return decide_status(theirs, ours, policy);
    }
    let translation = as_taken(theirs, ours, policy);
    let take = |displaces: bool| Decision::Take {
        translation,
        displaces,
    };
    let (hash, exported) = (digest(text), theirs.exported);
    let is_known = ours.past.iter().any(|version| version.text == hash);
    // A text that a fan got from a pack and never edited is no new work, so it replaces nothing.
    // But one that the history lacks may be from the fan's own language pack, so it is not dropped.
    if theirs.cell.is_unedited_export {
        if is_known {
            return Decision::Superseded;
        }
        if !current.text.is_empty() && !policy.overwrites {
            return Decision::KeepAside;
        }
    }
    if current.text.is_empty() {
        return take(false);
    }
    // The export had the game's present text, or one that replaced it.
    let saw_ours =
        exported.is_some_and(|cell| cell.has_text(current.text) || cell.supersedes(current.text));
    // The game's present text came from an earlier import of this same cell.
    let follows_up = theirs.was_source_of(current.text, ours.past);
    let is_touched = theirs.is_edited() != Some(false);
    // The translator has approved a flagged text that was never done before.
    let is_confirmed_anew = translation.status() == Status::Done
        && exported.is_some_and(|cell| cell.has_text(text) && cell.status != Status::Done)
        && !ours.has_had(hash, Status::Done);
    // The export listed this text as an earlier one, so somebody has typed it again on purpose.
    let goes_back = saw_ours && exported.is_some_and(|cell| cell.supersedes(text));
    // The line has gone back to the base text that this translation was made for.
    let fits_again =
        translation.status().is_shown() && current.review.is_some_and(|was| !was.is_empty());
    if is_known && !(is_confirmed_anew || goes_back || fits_again) {
        return match policy.overwrites && theirs.made_for.is_none() && (is_touched || follows_up) {
            true => take(true),
            false => Decision::Superseded,
        };
    }
    let is_ours_shown = current.status().is_shown() && !ours.is_outdated;
    let is_machine_over_person =
        policy.is_draft && current.status() == Status::Done && !policy.overwrites;
    if is_ours_shown && (theirs.made_for.is_some() || is_machine_over_person) {
        return Decision::KeepAside;
    }
    let is_worse = translation.status() < current.status();
    // Whether the file's text can be trusted to be a correction of the game's.
    let is_correction = match exported {
        Some(_) => follows_up && is_same_file(),
        None if is_worse => false,
        // Nothing tells whether a copy is older than the game's last change to this translation. So
        // it is trusted only if it follows up its own work, or the game has shown no other text.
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
    if saw_ours {
        take(is_worse || theirs.made_for.is_some() || (policy.is_draft && !current.is_draft))
    } else if is_correction
        || policy.overwrites
        || !is_ours_shown
        || translation.status() > current.status()
    {
        take(true)
    } else {
        Decision::Conflict
    }
}

/// Returns the file's translation with the status that it gets if it is taken.
fn as_taken<'a>(theirs: &Theirs<'a>, ours: &Ours<'a, '_>, policy: Policy) -> Translation<'a> {
    let mut translation = theirs.cell.translation();
    let exported_as = theirs
        .exported
        .map_or(ours.translation.status(), |cell| cell.status);
    let is_edited = theirs.is_edited() != Some(false);
    match theirs.cell.file_status {
        // Translators often correct a text and forget to remove the mark that the export wrote.
        FileStatus::Review {
            may_be_left_over: true,
            ..
        }
        | FileStatus::Draft {
            may_be_left_over: true,
        } if is_edited && exported_as == translation.status() => {
            translation = Translation::done(translation.text)
        }
        // The recorded base text was that of the exported translation, not of this edited one.
        FileStatus::Review { .. } if theirs.is_edited() == Some(true) => {
            translation.review = Some("")
        }
        _ => {}
    }
    translation.is_draft |= policy.is_draft;
    translation.review = match (translation.review, theirs.made_for) {
        (Some(_), Some("")) => Some(""),
        (own, other) => own.or(other),
    };
    // A review ends by itself when the line has the base text that it names, so it must not name
    // the present one.
    if translation
        .review
        .is_some_and(|was| canonical(was) == canonical(ours.base))
    {
        translation.review = Some("");
    }
    translation
}

/// Decides for a cell that has the game's own text, where only the status can change.
fn decide_status<'a>(theirs: &Theirs<'a>, ours: &Ours<'a, '_>, policy: Policy) -> Decision<'a> {
    let (current, file_status) = (ours.translation, &theirs.cell.file_status);
    let claimed = theirs.cell.translation();
    let has_had = |status: Status| ours.has_had(digest(current.text), status);
    // Its status in the export, if the export had this text.
    let exported_as = theirs
        .exported
        .filter(|cell| cell.has_text(claimed.text))
        .map(|cell| cell.status);
    // A mark is not new if the export wrote it or, with no stamp, if the text has had it before.
    let is_new_mark =
        |status: Status| exported_as.map_or_else(|| !has_had(status), |old| old != status);
    let as_draft = Translation {
        is_draft: true,
        ..current
    };
    let translation = match (file_status, current.status()) {
        _ if theirs.made_for.is_some() => current,
        (FileStatus::Review { .. }, Status::Draft | Status::Done)
            if is_new_mark(Status::Review) =>
        {
            current.under_review(as_taken(theirs, ours, policy).review.unwrap_or_default())
        }
        (FileStatus::Draft { .. }, Status::Done) if is_new_mark(Status::Draft) => as_draft,
        (FileStatus::Unknown, Status::Done)
            if !has_had(Status::Draft) || exported_as == Some(Status::Done) =>
        {
            as_draft
        }
        (FileStatus::Confirmed | FileStatus::Unflagged, Status::Draft | Status::Review)
            if !policy.is_draft =>
        {
            let is_confirmed = match (exported_as, file_status) {
                (Some(old), _) if old == current.status() => true,
                (Some(_), FileStatus::Confirmed) => theirs.was_source_of(current.text, ours.past),
                (None, FileStatus::Confirmed) => true,
                (Some(Status::Done), _) => false,
                _ => !has_had(Status::Done) || policy.overwrites,
            };
            if is_confirmed {
                Translation::done(current.text)
            } else {
                current
            }
        }
        // An earlier import put this row under review because it had no stamp. `--overwrite` says
        // that it is for the line as it is now.
        (FileStatus::Unstated, Status::Review)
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
