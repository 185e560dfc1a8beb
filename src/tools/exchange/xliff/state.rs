//! The state of an XLIFF unit, as it is written and as translation tools leave it.

use roxmltree::Node;

use super::child;
use super::text::{plain, segments};
use crate::locale::Status;
use crate::tools::exchange::document::{Cell, Claim};

/// Weblate and Poedit both flag this state, and neither writes it. So it is gone once a translator has
/// dealt with the line in one of them.
const REVIEW: &str = "needs-adaptation";

/// The attributes of the `target` of `cell`.
pub(super) fn attributes(cell: &Cell) -> String {
    match cell.translation().status() {
        Status::Untranslated => "state=\"needs-translation\"".to_owned(),
        Status::Review => format!("state=\"{REVIEW}\""),
        Status::Draft => "state=\"needs-l10n\" state-qualifier=\"mt-suggestion\"".to_owned(),
        Status::Done => "state=\"translated\"".to_owned(),
    }
}

/// Whether the state is one under which some tools fill the target with its source.
pub(super) fn is_unbegun(target: Node<'_, '_>) -> bool {
    matches!(target.attribute("state"), Some("new" | "needs-translation"))
}

/// What `unit` says of its `target`. `was` is the source of its previous version.
pub(super) fn claim(unit: Node<'_, '_>, target: Node<'_, '_>, was: String) -> Claim {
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
        _ if is_rejected || lacks_segment(unit, target) => Claim::Review {
            was: String::new(),
            may_be_left_over: false,
        },
        _ if is_unconfirmed => Claim::Draft {
            may_be_left_over: false,
        },
        "translated" | "final" | "signed-off" => Claim::Unflagged,
        _ if is_machines => Claim::Draft {
            may_be_left_over: state == "needs-l10n",
        },
        // Poedit leaves `approved` as it was when a line is flagged.
        "new" | "needs-translation" | "needs-l10n" => Claim::Review {
            was,
            may_be_left_over: false,
        },
        _ if is_approved => Claim::Unflagged,
        "" => Claim::Unstated,
        _ if state.starts_with("needs-") => Claim::Review {
            was,
            may_be_left_over: matches!(state, REVIEW | "needs-review-translation"),
        },
        _ => Claim::Unknown,
    }
}

/// Whether a segment of the source has nothing in the target.
fn lacks_segment(unit: Node<'_, '_>, target: Node<'_, '_>) -> bool {
    let is_empty = |segment: Node<'_, '_>| {
        plain(segment).trim().is_empty() && !segment.children().any(|node| node.is_element())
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
