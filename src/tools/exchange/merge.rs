//! What becomes of one translation that comes back: a merge of the file's text, the game's, and
//! the one that both started from.

use super::stamp::{Exported, canonical};
use super::{Cell, Standing};

/// A translation as the game has it.
#[derive(Clone, Copy, Default)]
pub(super) struct Current<'a> {
    pub text: &'a str,
    pub is_under_review: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Nothing,
    /// The translator left it alone, and the game's has changed since.
    Stale,
    /// With the base text that it is to be reviewed against, if it is.
    Take(Option<String>),
    Accept,
    Flag(String),
    Conflict,
}

pub(super) struct Arrival<'a> {
    pub cell: &'a Cell,
    pub exported: Option<Exported<'a>>,
    /// The base text that it was made for, if that is not the present one. Empty if not known.
    pub older_base: Option<&'a str>,
    /// Whether the game's text came from an earlier import of this same cell.
    pub follows_up: bool,
}

pub(super) fn merge(arrival: &Arrival<'_>, current: Current<'_>) -> Outcome {
    let Arrival {
        cell,
        exported,
        older_base,
        follows_up,
    } = *arrival;
    let is_edited = exported.map(|exported| !exported.is(&cell.text));
    let was_under_review = exported.map(|exported| exported.was_under_review);
    let flag = if let Standing::Review { was, is_kept_up } = &cell.standing {
        Some((was, *is_kept_up))
    } else {
        None
    };
    if cell.text.trim().is_empty() {
        return Outcome::Nothing;
    }
    if cell.text == current.text
        || (canonical(&cell.text) == canonical(current.text) && is_edited != Some(true))
    {
        return match (flag, current.is_under_review) {
            _ if older_base.is_some() => Outcome::Nothing,
            (Some((was, _)), false) if was_under_review != Some(true) => Outcome::Flag(was.clone()),
            (None, true)
                if cell.standing == Standing::Accepted
                    && (was_under_review != Some(false) || follows_up) =>
            {
                Outcome::Accept
            }
            _ => Outcome::Nothing,
        };
    }
    let is_ours_untouched = current.text.is_empty()
        || follows_up
        || exported.is_some_and(|exported| exported.is(current.text));
    match is_edited {
        _ if is_ours_untouched => {}
        Some(false) => return Outcome::Stale,
        Some(true) => return Outcome::Conflict,
        // With no stamp it is taken for a correction, unless it would hide a good translation.
        None if !current.is_under_review && (older_base.is_some() || flag.is_some()) => {
            return Outcome::Conflict;
        }
        None => {}
    }
    // A flag that only a person would take off is often left on a text that they have corrected.
    let was_flagged = was_under_review.unwrap_or(current.is_under_review);
    let flag =
        flag.filter(|&(_, is_kept_up)| is_kept_up || !(was_flagged && is_edited.unwrap_or(true)));
    Outcome::Take(
        older_base
            .map(str::to_owned)
            .or(flag.map(|(was, _)| was.clone())),
    )
}
