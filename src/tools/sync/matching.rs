//! Recognises an edited line: pairs the lines that are new with the entries that lost theirs.
//!
//! Each new line is compared with a few entries only: those that stood beside it, and those that
//! share its rarest runs of letters. So the time grows with the edits, not with the game.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::game::Game;
use crate::locale::{Catalog, Entry, LineKey, normalized};
use crate::project::inventory::{Inventory, Unit};
use crate::project::places;

/// How alike two texts must be, by how many of three clues agree: the line before, the line
/// after, and the place with its speaker.
const LEAST_SIMILARITY: [f64; 4] = [0.66, 0.5, 0.4, 0.33];
/// What each clue adds when pairs compete.
const CLUE_WEIGHT: f64 = 0.08;
/// How many entries each way of finding them may put forward.
const CANDIDATES: usize = 5;
/// A run of letters that more entries share says nothing.
const MOST_SHARING: usize = 60;
/// Longer texts are compared by their runs of letters, since edit distance is quadratic.
const LONGEST_ALIGNED: usize = 300;

/// A new line or a leftover entry.
struct Side<'a> {
    text: &'a str,
    places: String,
    /// The nearest lines before and after it that are in both the scripts and the file.
    between: [Option<LineKey>; 2],
    /// How many others of its kind stand between it and each of those.
    ranks: [usize; 2],
    runs: Vec<u64>,
}

/// Every run of four letters, in lower case and sorted.
fn runs_of(text: &str) -> Vec<u64> {
    let letters = normalized(text).to_lowercase();
    let rolled = letters.chars().chain([' ']).scan(0_u64, |run, letter| {
        *run = *run << 16 | u64::from(letter) & 0xffff;
        Some(*run)
    });
    let mut runs: Vec<u64> = rolled.collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

/// From 0 to 1.
fn similarity(a: &Side<'_>, b: &Side<'_>) -> f64 {
    let shared = a
        .runs
        .iter()
        .filter(|run| b.runs.binary_search(run).is_ok())
        .count();
    let overlap = 2.0 * shared as f64 / (a.runs.len() + b.runs.len()) as f64;
    if overlap > 0.85 || a.text.len().max(b.text.len()) > LONGEST_ALIGNED {
        return overlap;
    }
    overlap.max(strsim::normalized_levenshtein(
        &a.text.to_lowercase(),
        &b.text.to_lowercase(),
    ))
}

/// For the key of each line of a `packed` game that `is_new`, the entry of a loose file that has its id.
pub(super) fn by_line_id<'a>(
    inventory: &Inventory<'a>,
    catalog: &'a Catalog,
    packed: &Catalog,
    is_new: impl Fn(&Unit<'_>) -> bool,
) -> HashMap<LineKey, Entry<'a>> {
    let left = catalog
        .lines()
        .filter(|entry| entry.is_shared() && inventory.find(entry.key()).is_none());
    let mut left: HashMap<&str, Entry<'a>> = left.map(|entry| (entry.line_id(), entry)).collect();
    let new = inventory.units[..inventory.shared]
        .iter()
        .filter(|unit| is_new(unit));
    new.filter_map(|unit| Some((unit.key, left.remove(&*packed.packed_id(unit.key)?)?)))
        .collect()
}

/// The sides among `sequence`, whose other items are the keys of the lines that stayed.
fn sides<'a>(sequence: impl Iterator<Item = Result<(&'a str, String), LineKey>>) -> Vec<Side<'a>> {
    let (mut sides, mut before, mut first): (Vec<Side<'a>>, _, _) = (Vec::new(), None, 0);
    for item in sequence.map(Some).chain([None]) {
        if let Some(Ok((text, places))) = item {
            sides.push(Side {
                text,
                places,
                between: [before, None],
                ranks: [sides.len() - first, 0],
                runs: runs_of(text),
            });
            continue;
        }
        before = item.and_then(Result::err);
        for (rank, side) in sides[first..].iter_mut().rev().enumerate() {
            (side.between[1], side.ranks[1]) = (before, rank);
        }
        first = sides.len();
    }
    sides
}

/// For the key of each line that `is_new` and is an edit, the entry that it was.
pub(super) fn pair_up<'a>(
    game: &Game,
    inventory: &Inventory<'a>,
    catalog: &'a Catalog,
    is_new: impl Fn(&Unit<'_>) -> bool,
) -> HashMap<LineKey, Entry<'a>> {
    let units = inventory.units[..inventory.shared]
        .iter()
        .filter(|unit| unit.entry.is_some() || is_new(unit));
    let entries = catalog.lines().filter(Entry::is_shared);
    let is_left = |entry: &Entry<'_>| inventory.find(entry.key()).is_none();
    let new_keys: Vec<LineKey> = units
        .clone()
        .filter(|unit| unit.entry.is_none())
        .map(|unit| unit.key)
        .collect();
    if new_keys.is_empty() {
        return HashMap::default();
    }
    let left: Vec<Entry<'a>> = entries.clone().filter(is_left).collect();
    if left.is_empty() {
        return HashMap::default();
    }
    let news = sides(units.map(|unit| {
        unit.entry.map_or_else(
            || Ok((unit.text, places::describe(game, &unit.uses))),
            |_| Err(unit.key),
        )
    }));
    let olds = sides(entries.map(|entry| {
        if is_left(&entry) {
            Ok((entry.base(), entry.places().to_owned()))
        } else {
            Err(entry.key())
        }
    }));

    let index = Index::of(&olds, &left, catalog);
    let score = |(new, side): (usize, &Side<'_>)| {
        let scored = index.candidates(side).into_iter().filter_map(|old| {
            let other = &olds[old];
            let clues = (0..2)
                .filter(|&end| side.between[end] == other.between[end])
                .count()
                + usize::from(side.places == other.places);
            let has_gone_back = index.by_earlier_text.get(side.text) == Some(&old);
            let similarity = if has_gone_back {
                1.0
            } else {
                similarity(side, other)
            };
            let drift = side.ranks[0].abs_diff(other.ranks[0]).min(10) as f64 / 1000.0;
            (similarity >= LEAST_SIMILARITY[clues]).then_some((
                similarity + CLUE_WEIGHT * clues as f64 - drift,
                new,
                old,
            ))
        });
        scored.collect::<Vec<_>>()
    };
    let mut pairs: Vec<(f64, usize, usize)> =
        news.par_iter().enumerate().flat_map_iter(score).collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let (mut found, mut taken) = (HashMap::default(), HashSet::default());
    for (_, new, old) in pairs {
        if !found.contains_key(&new_keys[new]) && taken.insert(old) {
            found.insert(new_keys[new], left[old]);
        }
    }
    found
}

/// Finds the leftover entries that are worth comparing with a new line.
struct Index<'a> {
    by_position: HashMap<(usize, Option<LineKey>, usize), usize>,
    by_places: HashMap<&'a str, Vec<usize>>,
    by_run: HashMap<u64, Vec<usize>>,
    /// By the text that their translations under review were made for.
    by_earlier_text: HashMap<&'a str, usize>,
}

impl<'a> Index<'a> {
    fn of(olds: &'a [Side<'_>], entries: &[Entry<'a>], catalog: &Catalog) -> Self {
        let mut index = Self {
            by_position: HashMap::default(),
            by_places: HashMap::default(),
            by_run: HashMap::default(),
            by_earlier_text: HashMap::default(),
        };
        for (old, (side, entry)) in olds.iter().zip(entries).enumerate() {
            index
                .by_position
                .extend((0..2).map(|end| ((end, side.between[end], side.ranks[end]), old)));
            index.by_places.entry(&side.places).or_default().push(old);
            side.runs
                .iter()
                .for_each(|&run| index.by_run.entry(run).or_default().push(old));
            index.by_earlier_text.extend(
                catalog
                    .languages()
                    .targets()
                    .filter_map(|language| Some((entry.translation(language).review?, old))),
            );
        }
        index
    }

    fn candidates(&self, side: &Side<'_>) -> Vec<usize> {
        let mut sharing: Vec<&Vec<usize>> = side
            .runs
            .iter()
            .filter_map(|run| self.by_run.get(run))
            .collect();
        sharing.sort_by_key(|olds| olds.len());
        let mut votes: HashMap<usize, usize> = HashMap::default();
        for olds in sharing
            .into_iter()
            .take(24)
            .enumerate()
            .filter(|(rank, olds)| *rank < 2 || olds.len() <= MOST_SHARING)
        {
            olds.1
                .iter()
                .take(4 * MOST_SHARING)
                .for_each(|&old| *votes.entry(old).or_default() += 1);
        }
        let mut voted: Vec<(usize, usize)> = votes.into_iter().collect();
        voted.sort_unstable_by_key(|&(old, votes)| (std::cmp::Reverse(votes), old));

        let near = (0..2).flat_map(|end| {
            let ranks =
                side.ranks[end].saturating_sub(CANDIDATES / 2)..=side.ranks[end] + CANDIDATES / 2;
            ranks.filter_map(move |rank| self.by_position.get(&(end, side.between[end], rank)))
        });
        let in_place = self
            .by_places
            .get(side.places.as_str())
            .filter(|olds| olds.len() <= CANDIDATES)
            .into_iter()
            .flatten();
        let mut all: Vec<usize> = near
            .chain(in_place)
            .chain(self.by_earlier_text.get(side.text))
            .copied()
            .collect();
        all.extend(voted.into_iter().take(CANDIDATES).map(|(old, _)| old));
        all.sort_unstable();
        all.dedup();
        all
    }
}
