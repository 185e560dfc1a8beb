//! Writes and reads the `where` and `note` of an entry in `locale.yaml`.
//!
//! A `where` lists the uses of a line, such as `kitchen/bowl, Ada; hall/door, name`. Each use has a
//! *place* in the game and a *role*: who says the line, or else what kind of text it is.

use crate::game::{Game, LineKind, LineRef};

/// The most uses that a `where` lists. Without a limit, the entry of a line that is used all over
/// the game would change with every edit to the scripts.
const MAX_PLACES: usize = 8;
/// Ends a `where` that has more uses than it lists.
const ELLIPSIS: &str = "…";

/// Returns the `where` for a line with these `uses`.
pub fn describe(game: &Game, uses: &[LineRef]) -> String {
    let mut all: Vec<String> = Vec::new();
    for line in uses.iter().map(|&id| &game.lines[id]) {
        let speakers: Vec<&str> = game
            .speakers(line)
            .into_iter()
            .map(|who| game.lines[game.characters[who].name].text.as_str())
            .collect();
        let role = match line.kind {
            LineKind::Title => "title".to_owned(),
            LineKind::Name => "name".to_owned(),
            LineKind::Label(_) => "label".to_owned(),
            LineKind::Hint => "hint".to_owned(),
            LineKind::Speech(_) => speakers.join(" or "),
            LineKind::Choice => speakers.join(" or ") + " (choice)",
        };
        let place = format!("{}, {role}", line.place);
        if !all.contains(&place) {
            if all.len() == MAX_PLACES {
                all.push(ELLIPSIS.to_owned());
                break;
            }
            all.push(place);
        }
    }
    all.join("; ")
}

/// Returns the place and the role of each use in the `where` text `places`.
pub fn split(places: &str) -> impl Iterator<Item = (&str, &str)> {
    places
        .split("; ")
        .filter_map(|place| place.split_once(", "))
}

/// Returns the `note` for a line with these `uses`: the author's distinct notes, joined by ` / `.
pub fn notes(game: &Game, uses: &[LineRef]) -> String {
    let mut seen = foldhash::HashSet::default();
    let notes = uses.iter().map(|&id| game.lines[id].note.as_str());
    notes
        .filter(|note| !note.is_empty() && seen.insert(*note))
        .collect::<Vec<_>>()
        .join(" / ")
}

/// Whether the `where` text `places` leaves some uses out.
pub fn is_truncated(places: &str) -> bool {
    places.ends_with(ELLIPSIS)
}

/// Returns who says the line in each spoken use of a `where`, such as `Ada` or `Ada or Tom`. The
/// roles of the other uses are left out.
pub fn roles(places: &str) -> impl Iterator<Item = &str> {
    let roles = split(places).map(|(_, role)| role.trim_end_matches(" (choice)"));
    roles.filter(|role| !matches!(*role, "title" | "name" | "label" | "hint"))
}

/// Returns the distinct [`roles`] of a `where`, joined by commas.
pub fn speakers(places: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in roles(places) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speakers_of_a_where_are_those_of_its_spoken_uses() {
        let places = "hall, Ada; hall/door, name; yard, Ada (choice); shed, Ada or Tom; …";
        assert_eq!(speakers(places), "Ada, Ada or Tom");
        assert!(is_truncated(places));
    }
}
