//! Maps a translation's status to the `state` attributes of XLIFF, and reads it back from the ways
//! in which different translation tools leave them.
//!
//! A translation *under review* may no longer fit its line, and is hidden from players. A *draft*
//! is shown, but nobody has confirmed it.

use roxmltree::Node;

use super::child;
use super::text::{plain_text, segments};
use crate::locale::Status;
use crate::tools::exchange::document::{FileStatus, TranslationCell};

/// The state that is written for a translation under review. Weblate and Poedit both flag it and
/// neither writes it, so it is gone once a translator has dealt with the line in one of them.
const REVIEW: &str = "needs-adaptation";

/// Returns the attributes that give the status of `cell` in its `<target>` element.
pub(super) fn attributes(cell: &TranslationCell) -> String {
    match cell.translation().status() {
        Status::Untranslated => "state=\"needs-translation\"".to_owned(),
        Status::Review => format!("state=\"{REVIEW}\""),
        Status::Draft => "state=\"needs-l10n\" state-qualifier=\"mt-suggestion\"".to_owned(),
        Status::Done => "state=\"translated\"".to_owned(),
    }
}

/// Whether the state of `target` says that nobody has translated it yet. Some tools fill such a
/// target with a copy of the source.
pub(super) fn is_not_started(target: Node<'_, '_>) -> bool {
    matches!(target.attribute("state"), Some("new" | "needs-translation"))
}

/// Returns the status that `unit` gives its `target`. `was` is the source text of the unit's
/// previous version, if it has one. `may_be_left_over` is set for a state that an export may have
/// written, and that a tool may have left in place when the text was edited.
pub(super) fn read_status(unit: Node<'_, '_>, target: Node<'_, '_>, was: String) -> FileStatus {
    let state = target.attribute("state").unwrap_or_default();
    let qualifier = target.attribute("state-qualifier").unwrap_or_default();
    // Trados keeps the state of each segment in an element of its own.
    let levels = || {
        unit.descendants()
            .filter(|node| node.has_tag_name("seg"))
            .filter_map(|seg| seg.attribute("conf"))
    };
    let is_rejected =
        qualifier.starts_with("rejected") || levels().any(|level| level.starts_with("Rejected"));
    let is_unconfirmed = levels().any(|level| matches!(level, "Draft" | "Unspecified"));
    let is_machines = matches!(qualifier, "mt-suggestion" | "leveraged-mt");
    let is_approved = unit.attribute("approved") == Some("yes");
    match state {
        _ if is_rejected || lacks_segment(unit, target) => FileStatus::Review {
            was: String::new(),
            may_be_left_over: false,
        },
        _ if is_unconfirmed => FileStatus::Draft {
            may_be_left_over: false,
        },
        "translated" | "final" | "signed-off" => FileStatus::Unflagged,
        _ if is_machines => FileStatus::Draft {
            may_be_left_over: state == "needs-l10n",
        },
        // Poedit leaves `approved` as it was when a line is flagged.
        "new" | "needs-translation" | "needs-l10n" => FileStatus::Review {
            was,
            may_be_left_over: false,
        },
        _ if is_approved => FileStatus::Unflagged,
        "" => FileStatus::Unstated,
        _ if state.starts_with("needs-") => FileStatus::Review {
            was,
            may_be_left_over: matches!(state, REVIEW | "needs-review-translation"),
        },
        _ => FileStatus::Unknown,
    }
}

/// Whether a tool has split the unit into segments, such as sentences, and one of them is not
/// translated.
fn lacks_segment(unit: Node<'_, '_>, target: Node<'_, '_>) -> bool {
    let is_empty = |segment: Node<'_, '_>| {
        plain_text(segment).trim().is_empty() && !segment.children().any(|node| node.is_element())
    };
    let filled: Vec<_> = segments(target)
        .filter(|&segment| !is_empty(segment))
        .map(|segment| segment.attribute("mid"))
        .collect();
    let mut wanted = segments(child(unit, "seg-source").unwrap_or(target));
    let has_source = child(unit, "seg-source").is_some();
    segments(target).next().is_some()
        && wanted.any(|segment| {
            !(filled.contains(&segment.attribute("mid")) || (has_source && is_empty(segment)))
        })
}
