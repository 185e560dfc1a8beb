//! The `status` column, as it is written and as people fill it in.

use crate::locale::{LanguageId, Status};
use crate::tools::exchange::document::{Cell, Claim, Row};

const CONFIRMED: &str = "ok, okay, done, accepted, approved, reviewed, translated, final, finished, complete, completed, confirmed, proofread, signed off";
const REVIEW: &str = "review, needs review, under review, in review, to review, fuzzy, needs work, needs editing, rejected, wrong, outdated";
const DRAFT: &str = "draft, mt, machine, machine translated, machine translation, ai, auto, pretranslated, wip, in progress";
const UNSTATED: &str = ", todo, to do, untranslated";

/// Such as `todo: de; review: fr_FR`, and under it `was: Helo there.` One language goes unnamed.
pub(super) fn status(row: &Row, targets: &[LanguageId]) -> String {
    let group = |(status, word): (Status, &str)| {
        let is_in =
            |cell: &&Cell| cell.translation().status() == status && cell.claim != Claim::Unflagged;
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

/// What a `status` cell says of `language`. `identify` reads the name of a language.
pub(super) fn claim(
    status: &str,
    language: &LanguageId,
    mut identify: impl FnMut(&str) -> Option<LanguageId>,
) -> Claim {
    let (groups, was) = status.split_once("\nwas: ").unwrap_or((status, ""));
    let (mut named, mut general) = (None, None);
    for group in groups.split([';', '\n']) {
        let (word, ids) = group.split_once(':').unwrap_or((group, ""));
        let ids = ids.split([' ', ',', '\r']).filter(|id| !id.is_empty());
        let is_meant =
            |id: &LanguageId| id == language || (id.is_general() && id.is_akin(language));
        let (slot, claim) = match ids.map(&mut identify).collect::<Option<Vec<_>>>() {
            Some(ids) if ids.is_empty() => (&mut general, meaning(word, was)),
            Some(ids) if ids.iter().any(is_meant) => (&mut named, meaning(word, was)),
            Some(_) => continue,
            // As in `rejected: too formal`. With `ok`, the rest may be a reservation.
            None => match meaning(word, was) {
                Claim::Confirmed | Claim::Unstated => (&mut general, Claim::Unknown),
                claim => (&mut general, claim),
            },
        };
        // Of `review; ok`, the later was typed after the export wrote the earlier.
        if claim != Claim::Unstated {
            *slot = Some(claim);
        }
    }
    named.or(general).unwrap_or_default()
}

fn meaning(written: &str, was: &str) -> Claim {
    let word = written.trim_matches(|c: char| c.is_whitespace() || ".!'\"".contains(c));
    let word = word.to_lowercase().replace(['-', '_'], " ");
    let is_among = |words: &str| words.split(", ").any(|known| known == word);
    match () {
        () if is_among(UNSTATED) => Claim::Unstated,
        () if is_among(CONFIRMED) => Claim::Confirmed,
        () if is_among(REVIEW) => Claim::Review {
            was: was.to_owned(),
            may_be_left_over: word == "review",
        },
        () if is_among(DRAFT) => Claim::Draft {
            may_be_left_over: word == "draft",
        },
        () => Claim::Unknown,
    }
}
