//! Writes a sheet's `status` column, and reads it back in the many ways that people fill it in.
//!
//! The constants list the words for each status in lower case, separated by `, `.
//!
//! A translation *under review* may no longer fit its line, and is hidden from players. A *draft*
//! is shown, but nobody has confirmed it. A line's *base text* is its text in the language that the
//! scripts are written in.

use crate::locale::{LanguageId, Status};
use crate::tools::exchange::document::{DocumentRow, FileStatus, TranslationCell};

/// The words that say that a translation is right.
const CONFIRMED: &str = "ok, okay, done, accepted, approved, reviewed, translated, final, finished, complete, completed, confirmed, proofread, signed off";
/// The words that put a translation under review.
const REVIEW: &str = "review, needs review, under review, in review, to review, fuzzy, needs work, needs editing, rejected, wrong, outdated";
/// The words that make a translation a draft.
const DRAFT: &str = "draft, mt, machine, machine translated, machine translation, ai, auto, pretranslated, wip, in progress";
/// The words that say nothing about a translation. The first is the empty cell.
const UNSTATED: &str = ", todo, to do, untranslated";

/// Returns the `status` cell of `row`, such as `todo: de; review: fr_FR`. `targets` are the sheet's
/// languages. If there is only one, it is not named. A second line such as `was: Helo there.` gives
/// the base text that a translation under review was made for.
pub(super) fn format_status(row: &DocumentRow, targets: &[LanguageId]) -> String {
    let group = |(status, word): (Status, &str)| {
        let is_in = |cell: &&TranslationCell| {
            cell.translation().status() == status && cell.file_status != FileStatus::Unflagged
        };
        let ids: Vec<&str> = row
            .cells
            .iter()
            .filter(is_in)
            .map(|cell| targets[cell.target].as_str())
            .collect();
        (!ids.is_empty()).then(|| match targets.len() {
            1 => word.to_owned(),
            _ => format!("{word}: {}", ids.join(" ")),
        })
    };
    let words = [
        (Status::Untranslated, "todo"),
        (Status::Review, "review"),
        (Status::Draft, "draft"),
    ];
    let groups: Vec<String> = words.into_iter().filter_map(group).collect();
    let mut earlier = row
        .cells
        .iter()
        .filter_map(|cell| cell.translation().review);
    let was = earlier.find(|was| !was.is_empty());
    groups.join("; ") + &was.map(|was| format!("\nwas: {was}")).unwrap_or_default()
}

/// Returns what the cell `status` says about `language`. A word that names the language wins over
/// one that names none. `identify` resolves the name of a language.
pub(super) fn parse_status(
    status: &str,
    language: &LanguageId,
    mut identify: impl FnMut(&str) -> Option<LanguageId>,
) -> FileStatus {
    let (groups, was) = status.split_once("\nwas: ").unwrap_or((status, ""));
    let (mut named, mut general) = (None, None);
    for group in groups.split([';', '\n']) {
        let (word, ids) = group.split_once(':').unwrap_or((group, ""));
        let ids = ids.split([' ', ',', '\r']).filter(|id| !id.is_empty());
        let is_meant = |id: &LanguageId| {
            id == language || (id.is_general() && id.is_same_language_and_script(language))
        };
        let (slot, file_status) = match ids.map(&mut identify).collect::<Option<Vec<_>>>() {
            Some(ids) if ids.is_empty() => (&mut general, parse_word(word, was)),
            Some(ids) if ids.iter().any(is_meant) => (&mut named, parse_word(word, was)),
            Some(_) => continue,
            // What follows the colon is a remark, as in `rejected: too formal`. After `ok` it may
            // be a reservation, so that does not count as done.
            None => match parse_word(word, was) {
                FileStatus::Confirmed | FileStatus::Unstated => (&mut general, FileStatus::Unknown),
                file_status => (&mut general, file_status),
            },
        };
        // The last word wins: in `review; ok`, a person typed `ok` after the export's `review`.
        if file_status != FileStatus::Unstated {
            *slot = Some(file_status);
        }
    }
    named.or(general).unwrap_or_default()
}

/// Returns the status that one word or phrase stands for. `was` is the base text that the cell says
/// a translation under review was made for, or empty.
fn parse_word(written: &str, was: &str) -> FileStatus {
    let word = written.trim_matches(|c: char| c.is_whitespace() || ".!'\"".contains(c));
    let word = word.to_lowercase().replace(['-', '_'], " ");
    let is_among = |words: &str| words.split(", ").any(|known| known == word);
    if is_among(UNSTATED) {
        FileStatus::Unstated
    } else if is_among(CONFIRMED) {
        FileStatus::Confirmed
    } else if is_among(REVIEW) {
        FileStatus::Review {
            was: was.to_owned(),
            // An export writes this very word, and the translator may have edited the text without
            // clearing it. The same goes for `draft` below.
            may_be_left_over: word == "review",
        }
    } else if is_among(DRAFT) {
        FileStatus::Draft {
            may_be_left_over: word == "draft",
        }
    } else {
        FileStatus::Unknown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns what the `status` cell says about French, in a game that also has German.
    fn for_french(status: &str) -> FileStatus {
        let identify = |name: &str| name.parse().ok().filter(|_| ["fr", "de"].contains(&name));
        parse_status(status, &"fr_FR".parse().unwrap(), identify)
    }

    #[test]
    fn a_word_for_the_language_wins_and_then_the_last_word() {
        assert_eq!(for_french("ok: fr; review"), FileStatus::Confirmed);
        assert_eq!(for_french("review; Signed-off!"), FileStatus::Confirmed);
        assert_eq!(for_french("ok; todo"), FileStatus::Confirmed);
        assert_eq!(for_french("ok: de"), FileStatus::Unstated);
    }

    #[test]
    fn an_approval_with_a_remark_is_not_understood() {
        assert_eq!(for_french("ok: but too formal"), FileStatus::Unknown);
    }

    #[test]
    fn only_the_word_that_an_export_writes_may_be_left_over() {
        let review = |was: &str, may_be_left_over| FileStatus::Review {
            was: was.to_owned(),
            may_be_left_over,
        };
        assert_eq!(
            for_french("review\nwas: Helo; ok"),
            review("Helo; ok", true)
        );
        assert_eq!(for_french("rejected: too formal"), review("", false));
    }
}
