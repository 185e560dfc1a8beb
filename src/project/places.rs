//! The `where` and `note` of an entry: where its line is, who says it, and the author's notes.

use crate::game::{Game, LineKind, LineRef};

/// A line that is used all over the game would otherwise change with every edit to it.
const MOST_PLACES: usize = 8;
/// Stands for the places that are left out.
const MORE: &str = "…";

/// Such as `kitchen/bowl, Ada; hall/door, name`.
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
            if all.len() == MOST_PLACES {
                all.push(MORE.to_owned());
                break;
            }
            all.push(place);
        }
    }
    all.join("; ")
}

/// The places and roles of a `where`.
pub fn split(places: &str) -> impl Iterator<Item = (&str, &str)> {
    places
        .split("; ")
        .filter_map(|place| place.split_once(", "))
}

pub fn notes(game: &Game, uses: &[LineRef]) -> String {
    let mut seen = foldhash::HashSet::default();
    let notes = uses.iter().map(|&id| game.lines[id].note.as_str());
    notes
        .filter(|note| !note.is_empty() && seen.insert(*note))
        .collect::<Vec<_>>()
        .join(" / ")
}

/// Whether a `where` leaves some places out.
pub fn is_cut(places: &str) -> bool {
    places.ends_with(MORE)
}

/// Who says a line in each place of its `where`, such as `Ada` or `Ada or Tom`.
pub fn roles(places: &str) -> impl Iterator<Item = &str> {
    let roles = split(places).map(|(_, role)| role.trim_end_matches(" (choice)"));
    roles.filter(|role| !matches!(*role, "title" | "name" | "label" | "hint"))
}

/// Who says a line, from its `where`.
pub fn speakers(places: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in roles(places) {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    names.join(", ")
}
