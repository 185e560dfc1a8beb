//! The `status` column, as it is written and as people fill it in.

use crate::locale::LanguageId;
use crate::tools::exchange::{Cell, Row, Standing};

/// Such as `todo: de; review: fr_FR`, and under it `was: Helo there.` One language goes unnamed.
pub(super) fn status(row: &Row, targets: &[LanguageId]) -> String {
    let was = |cell: &Cell| {
        if let Standing::Review { was, .. } = &cell.standing {
            Some(was.clone())
        } else {
            None
        }
    };
    let group = |word: &str, is_in: &dyn Fn(&Cell) -> bool| {
        let ids: Vec<&str> = row
            .cells
            .iter()
            .filter(|cell| is_in(cell))
            .map(|cell| targets[cell.target].as_str())
            .collect();
        (!ids.is_empty()).then(|| {
            if targets.len() > 1 {
                format!("{word}: {}", ids.join(" "))
            } else {
                word.to_owned()
            }
        })
    };
    let is_to_do = |cell: &Cell| cell.text.is_empty() && cell.standing != Standing::Accepted;
    let groups: Vec<String> = [
        group("todo", &is_to_do),
        group("review", &|cell| was(cell).is_some()),
    ]
    .into_iter()
    .flatten()
    .collect();
    let earlier = row.cells.iter().filter_map(was).find(|was| !was.is_empty());
    groups.join("; ")
        + &earlier
            .map(|was| format!("\nwas: {was}"))
            .unwrap_or_default()
}

/// What a `status` cell says of `language`.
pub(super) fn standing(status: &str, language: &LanguageId) -> Standing {
    let (groups, rest) = status.split_once('\n').unwrap_or((status, ""));
    let of_group = |group: &str| {
        let (word, ids) = group.split_once(':').unwrap_or((group, ""));
        let mut ids = ids
            .split([' ', ',', '\r'])
            .filter(|id| !id.is_empty())
            .peekable();
        let is_meant = |id: &str| {
            id == language.as_str()
                || id
                    .parse::<LanguageId>()
                    .is_ok_and(|id| id == *language || (id.is_general() && id.is_akin(language)))
        };
        if ids.peek().is_some() && !ids.any(is_meant) {
            return None;
        }
        match word
            .trim_matches(|c: char| !c.is_alphabetic())
            .to_lowercase()
            .as_str()
        {
            "ok" | "done" | "accepted" | "approved" | "reviewed" | "translated" | "final" => {
                Some(Standing::Accepted)
            }
            "review" | "fuzzy" | "needs review" | "draft" => Some(Standing::Review {
                was: rest.strip_prefix("was: ").unwrap_or_default().to_owned(),
                is_kept_up: false,
            }),
            _ => None,
        }
    };
    groups.split(';').find_map(of_group).unwrap_or_default()
}
