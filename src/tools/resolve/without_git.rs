//! Decides which translations in a merge conflict can be trusted when git cannot be run, so that
//! the conflict markers are the only evidence.
//!
//! Once any line of the game has been reworded or removed, git may have put a translation under
//! another line's base text, and the markers need not show it. So a translation in conflict comes
//! under review, unless the history records it for that line.
//!
//! A line's *base text* is its text in the language of the scripts. A translation *under review* is
//! hidden from players until somebody confirms that it fits the line. The *history* is the folder
//! `locale.history`, which has a hash of each translation that a line has had.

use super::choice::{MergedLine, WorkingCandidate};
use crate::locale::file::Section;
use crate::locale::{LanguageId, Status};
use crate::tools::edit::yaml::revision;
use crate::tools::history::{History, digest};

/// Returns whether `locale`, the text of `locale.yaml`, shows signs that a line has ever been
/// reworded or removed: a `# rev` comment, which `sync` puts on a reworded entry, or an `obsolete`
/// list, which holds the entries of removed lines.
pub(super) fn has_changed_lines(locale: &str) -> bool {
    revision::find(locale).is_some() || locale.contains(&format!("\n{}:", Section::Obsolete.name()))
}

/// Puts each unproven translation of `line` under review. `working` has the translations on the
/// sides of the conflict. One is proven if `history` records it for that line, and never as under
/// review. Does nothing if they are all the same.
pub(super) fn flag_unproven(
    working: &mut [WorkingCandidate<'_>],
    history: &History,
    language: &LanguageId,
    line: &MergedLine<'_>,
) {
    if working
        .array_windows()
        .all(|[one, next]| one.candidate == next.candidate)
    {
        return;
    }
    let (line_id, key) = (line.line_id, line.key);
    for WorkingCandidate { candidate, .. } in working {
        let past =
            (history.versions(language).into_iter()).flat_map(|all| all.of_line(line_id, key));
        let lowest_status = past
            .filter(|version| version.is_for(key) && version.text == digest(candidate.text()))
            .map(|version| version.status)
            .min();
        // The history does not record speakers, so it proves nothing for a line whose speaker's
        // gender has changed. Only such a line has its `genders` written down.
        let is_proven =
            lowest_status.is_some_and(Status::is_shown) && candidate.made_for.genders.is_empty();
        // A translation that names another base text as its source is under review anyway.
        if !is_proven
            && !candidate.text().is_empty()
            && candidate.made_for.base == line.wording.base
        {
            // Under review, with no earlier base text to show the translator.
            candidate.translation.review = Some("");
        }
    }
}
