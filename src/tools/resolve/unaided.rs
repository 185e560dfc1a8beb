//! Judges a translation with only the conflict markers to go by, when git cannot be asked.
//!
//! Once lines have changed or left, the markers may set a translation under another line's text, and
//! need not show that they have.

use super::choice::Candidate;
use crate::locale::file::Section;
use crate::locale::{LanguageId, LineKey, Status};
use crate::tools::edit::yaml::revision;
use crate::tools::history::{History, digest};

/// Whether `locale`, the text of `locale.yaml`, shows that any line has ever changed or left.
pub(super) fn has_changed_lines(locale: &str) -> bool {
    revision::find(locale).is_some() || locale.contains(&format!("\n{}:", Section::Obsolete.name()))
}

/// Puts under review each of `sides` that not all have, unless the `history` records it as right for the
/// line that has `line_id`, `base` and `key`. It does not record for which speaker.
pub(super) fn flag_unproven(
    sides: &mut [(Candidate<'_>, bool)],
    history: &History,
    (language, line_id): (&LanguageId, &str),
    (base, key): (&str, LineKey),
) {
    if sides
        .array_windows()
        .all(|[(one, _), (next, _)]| one == next)
    {
        return;
    }
    for (side, _) in sides {
        let past = (history.of(language).into_iter()).flat_map(|all| all.of(line_id, key));
        let lowest = past
            .filter(|version| version.is_for(key) && version.text == digest(side.text()))
            .map(|version| version.status)
            .min();
        let is_proven = lowest.is_some_and(Status::is_shown) && side.made_for.genders.is_empty();
        // One that names the text that it was made for is judged by that.
        if !is_proven && !side.text().is_empty() && side.made_for.base == base {
            side.translation.review = Some("");
        }
    }
}
