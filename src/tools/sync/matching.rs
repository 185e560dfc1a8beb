//! Recognises edited lines. An edit looks like a *new* line, which has no entry in `locale.yaml`,
//! and a *leftover* entry, whose text has left the scripts. This module pairs the two, so that the
//! line keeps its id and translations.
//!
//! A pair is judged by the similarity of the texts and by three *clues*: the same unchanged line
//! before both, the same one after both, and the same speaker and place (such as `room/object`).
//!
//! Each new line is compared with only a few entries, such as those that stood near it and those
//! that share its rarest *n-grams* (runs of four characters). So the time grows with the number of
//! edits, not with the size of the game.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::game::Game;
use crate::locale::{Catalog, Entry, LineKey, normalized};
use crate::project::places;
use crate::project::units::{TranslationUnit, TranslationUnits};

/// The least similarity that a pair needs, indexed by the number of clues that agree.
const MIN_SIMILARITY: [f64; 4] = [0.66, 0.5, 0.4, 0.33];
/// What each agreeing clue adds to a pair's score, when pairs compete.
const CLUE_WEIGHT: f64 = 0.08;
/// How many entries each lookup in the [`CandidateIndex`] may put forward.
const CANDIDATES_PER_LOOKUP: usize = 5;
/// An n-gram that more entries than this share is too common to single any out.
const COMMON_NGRAM_LIMIT: usize = 60;
/// The most bytes for which edit distance is computed, since it takes quadratic time. Longer texts
/// are compared by their n-grams alone.
const EDIT_DISTANCE_LIMIT: usize = 300;

/// A new line or a leftover entry, with its clues.
struct Unmatched<'a> {
    text: &'a str,
    /// Its `where`: the places that use it, and who says it there.
    places: String,
    /// The nearest unchanged line before it, and the nearest after it.
    neighbours: [Option<LineKey>; 2],
    /// How many other unmatched items stand between it and each of those two.
    distances: [usize; 2],
    /// The [`ngrams_of`] its text.
    ngrams: Vec<u64>,
}

/// Returns the distinct n-grams of `text` in lower case, sorted. Each is packed in a `u64`, with 16
/// bits for a character.
fn ngrams_of(text: &str) -> Vec<u64> {
    let letters = normalized(text).to_lowercase();
    let rolled = letters.chars().chain([' ']).scan(0_u64, |ngram, letter| {
        *ngram = *ngram << 16 | u64::from(letter) & 0xffff;
        Some(*ngram)
    });
    let mut ngrams: Vec<u64> = rolled.collect();
    ngrams.sort_unstable();
    ngrams.dedup();
    ngrams
}

/// Returns how alike two texts are, from 0 to 1. It is their share of common n-grams, or the
/// similarity by edit distance if that is computed and is higher.
fn similarity(a: &Unmatched<'_>, b: &Unmatched<'_>) -> f64 {
    let shared = a
        .ngrams
        .iter()
        .filter(|ngram| b.ngrams.binary_search(ngram).is_ok())
        .count();
    let overlap = 2.0 * shared as f64 / (a.ngrams.len() + b.ngrams.len()) as f64;
    if overlap > 0.85 || a.text.len().max(b.text.len()) > EDIT_DISTANCE_LIMIT {
        return overlap;
    }
    overlap.max(strsim::normalized_levenshtein(
        &a.text.to_lowercase(),
        &b.text.to_lowercase(),
    ))
}

/// Pairs new lines with leftover entries by id, for a `catalog` that lies beside a pack: the file
/// that a game ships as. `packed` is the text in that pack. It has each line's id, so nothing has
/// to be guessed. `inventory` lists the scripts' lines, and `is_new` picks out the new ones.
/// Returns the entry for each line's key.
pub(super) fn pair_by_line_id<'a>(
    inventory: &TranslationUnits<'a>,
    catalog: &'a Catalog,
    packed: &Catalog,
    is_new: impl Fn(&TranslationUnit<'_>) -> bool,
) -> HashMap<LineKey, Entry<'a>> {
    let leftover = catalog
        .lines()
        .filter(|entry| entry.is_shared() && inventory.find(entry.key()).is_none());
    let mut leftover: HashMap<&str, Entry<'a>> =
        leftover.map(|entry| (entry.line_id(), entry)).collect();
    let new = inventory.units[..inventory.shared]
        .iter()
        .filter(|unit| is_new(unit));
    new.filter_map(|unit| Some((unit.key, leftover.remove(&*packed.packed_id(unit.key)?)?)))
        .collect()
}

/// An item in the order of the scripts' lines, or of the file's entries.
enum SequenceItem<'a> {
    /// A line that is in both the scripts and the file.
    Unchanged(LineKey),
    /// A new line or a leftover entry.
    Unmatched { text: &'a str, places: String },
}

/// Returns the unmatched items of `sequence`, each with its position among the unchanged ones.
fn collect_unmatched<'a>(sequence: impl Iterator<Item = SequenceItem<'a>>) -> Vec<Unmatched<'a>> {
    let mut all: Vec<Unmatched<'a>> = Vec::new();
    // The last unchanged line, and the index of the first unmatched item after it.
    let (mut before, mut first) = (None, 0);
    for item in sequence.map(Some).chain([None]) {
        before = match item {
            Some(SequenceItem::Unchanged(key)) => Some(key),
            None => None,
            Some(SequenceItem::Unmatched { text, places }) => {
                all.push(Unmatched {
                    text,
                    places,
                    neighbours: [before, None],
                    distances: [all.len() - first, 0],
                    ngrams: ngrams_of(text),
                });
                continue;
            }
        };
        for (distance, unmatched) in all[first..].iter_mut().rev().enumerate() {
            (unmatched.neighbours[1], unmatched.distances[1]) = (before, distance);
        }
        first = all.len();
    }
    all
}

/// Pairs the lines of `inventory` for which `is_new` is true with leftover entries, the best pairs
/// first. Returns the entry for the key of each line that is found to be an edit.
pub(super) fn pair_by_similarity<'a>(
    game: &Game,
    inventory: &TranslationUnits<'a>,
    catalog: &'a Catalog,
    is_new: impl Fn(&TranslationUnit<'_>) -> bool,
) -> HashMap<LineKey, Entry<'a>> {
    let units = inventory.units[..inventory.shared]
        .iter()
        .filter(|unit| unit.entry.is_some() || is_new(unit));
    let entries = catalog.lines().filter(Entry::is_shared);
    let is_leftover = |entry: &Entry<'_>| inventory.find(entry.key()).is_none();
    let new_keys: Vec<LineKey> = units
        .clone()
        .filter(|unit| unit.entry.is_none())
        .map(|unit| unit.key)
        .collect();
    if new_keys.is_empty() {
        return HashMap::default();
    }
    let leftover: Vec<Entry<'a>> = entries.clone().filter(is_leftover).collect();
    if leftover.is_empty() {
        return HashMap::default();
    }
    let new_lines = collect_unmatched(units.map(|unit| match unit.entry {
        Some(_) => SequenceItem::Unchanged(unit.key),
        None => SequenceItem::Unmatched {
            text: unit.text,
            places: places::describe(game, &unit.uses),
        },
    }));
    let olds = collect_unmatched(entries.map(|entry| {
        if is_leftover(&entry) {
            SequenceItem::Unmatched {
                text: entry.base(),
                places: entry.places().to_owned(),
            }
        } else {
            SequenceItem::Unchanged(entry.key())
        }
    }));

    let index = CandidateIndex::of(&olds, &leftover, catalog);
    let score = |(new, unmatched): (usize, &Unmatched<'_>)| {
        let scored = index.candidates(unmatched).into_iter().filter_map(|old| {
            let other = &olds[old];
            let clues = (0..2)
                .filter(|&end| unmatched.neighbours[end] == other.neighbours[end])
                .count()
                + usize::from(unmatched.places == other.places);
            // An edit that was undone is certain, however unlike the two texts are.
            let has_gone_back = index.by_earlier_text.get(unmatched.text) == Some(&old);
            let similarity = if has_gone_back {
                1.0
            } else {
                similarity(unmatched, other)
            };
            // Among equal scores, prefer the entry that stood at the same position.
            let drift = unmatched.distances[0].abs_diff(other.distances[0]).min(10) as f64 / 1000.0;
            (similarity >= MIN_SIMILARITY[clues]).then_some((
                similarity + CLUE_WEIGHT * clues as f64 - drift,
                new,
                old,
            ))
        });
        scored.collect::<Vec<_>>()
    };
    let mut pairs: Vec<(f64, usize, usize)> = new_lines
        .par_iter()
        .enumerate()
        .flat_map_iter(score)
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let (mut found, mut taken) = (HashMap::default(), HashSet::default());
    for (_, new, old) in pairs {
        if !found.contains_key(&new_keys[new]) && taken.insert(old) {
            found.insert(new_keys[new], leftover[old]);
        }
    }
    found
}

/// Finds the leftover entries that are worth comparing with a new line. Its values are indices into
/// the list of leftover entries.
struct CandidateIndex<'a> {
    /// By which neighbour is meant (0 for before, 1 for after), that neighbour, and the distance
    /// from it.
    by_position: HashMap<(usize, Option<LineKey>, usize), usize>,
    /// By the entry's `where`.
    by_places: HashMap<&'a str, Vec<usize>>,
    /// By each n-gram of the entry's text.
    by_ngram: HashMap<u64, Vec<usize>>,
    /// By each earlier text of the line that an outdated translation in the entry was made for.
    /// This finds an edit that has been undone.
    by_earlier_text: HashMap<&'a str, usize>,
}

impl<'a> CandidateIndex<'a> {
    /// Indexes `olds`, which describe the leftover `entries` in the same order.
    fn of(olds: &'a [Unmatched<'_>], entries: &[Entry<'a>], catalog: &Catalog) -> Self {
        let mut index = Self {
            by_position: HashMap::default(),
            by_places: HashMap::default(),
            by_ngram: HashMap::default(),
            by_earlier_text: HashMap::default(),
        };
        for (old, (unmatched, entry)) in olds.iter().zip(entries).enumerate() {
            index.by_position.extend((0..2).map(|end| {
                (
                    (end, unmatched.neighbours[end], unmatched.distances[end]),
                    old,
                )
            }));
            index
                .by_places
                .entry(&unmatched.places)
                .or_default()
                .push(old);
            for &ngram in &unmatched.ngrams {
                index.by_ngram.entry(ngram).or_default().push(old);
            }
            index.by_earlier_text.extend(
                catalog
                    .languages()
                    .targets()
                    .filter_map(|language| Some((entry.translation(language).review?, old))),
            );
        }
        index
    }

    /// Returns the entries to compare with the new line `unmatched`: those that stood near it, were
    /// used in the same places, once had its text, or share the most of its rare n-grams.
    fn candidates(&self, unmatched: &Unmatched<'_>) -> Vec<usize> {
        let mut sharing: Vec<&Vec<usize>> = unmatched
            .ngrams
            .iter()
            .filter_map(|ngram| self.by_ngram.get(ngram))
            .collect();
        sharing.sort_by_key(|olds| olds.len());
        let mut votes: HashMap<usize, usize> = HashMap::default();
        // Each of the rarest n-grams votes for the entries that have it. The first two do so
        // however common they are, so that a line of common words has candidates too.
        for (rank, olds) in sharing.into_iter().take(24).enumerate() {
            if rank < 2 || olds.len() <= COMMON_NGRAM_LIMIT {
                for &old in olds.iter().take(4 * COMMON_NGRAM_LIMIT) {
                    *votes.entry(old).or_default() += 1;
                }
            }
        }
        let mut voted: Vec<(usize, usize)> = votes.into_iter().collect();
        voted.sort_unstable_by_key(|&(old, votes)| (std::cmp::Reverse(votes), old));

        let near = (0..2).flat_map(|end| {
            let distances = unmatched.distances[end].saturating_sub(CANDIDATES_PER_LOOKUP / 2)
                ..=unmatched.distances[end] + CANDIDATES_PER_LOOKUP / 2;
            distances.filter_map(move |distance| {
                self.by_position
                    .get(&(end, unmatched.neighbours[end], distance))
            })
        });
        let in_place = self
            .by_places
            .get(unmatched.places.as_str())
            .filter(|olds| olds.len() <= CANDIDATES_PER_LOOKUP)
            .into_iter()
            .flatten();
        let mut all: Vec<usize> = near
            .chain(in_place)
            .chain(self.by_earlier_text.get(unmatched.text))
            .copied()
            .collect();
        all.extend(
            voted
                .into_iter()
                .take(CANDIDATES_PER_LOOKUP)
                .map(|(old, _)| old),
        );
        all.sort_unstable();
        all.dedup();
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unmatched(text: &str) -> SequenceItem<'_> {
        let places = String::new();
        SequenceItem::Unmatched { text, places }
    }

    #[test]
    fn an_unmatched_item_knows_its_unchanged_neighbours_and_their_distances() {
        let key = LineKey::new("Unchanged.", "");
        let sequence = [
            unmatched("a"),
            unmatched("b"),
            SequenceItem::Unchanged(key),
            unmatched("c"),
        ];
        let all = collect_unmatched(sequence.into_iter());
        let found: Vec<_> = all
            .iter()
            .map(|one| (one.text, one.neighbours, one.distances))
            .collect();
        let expected = [
            ("a", [None, Some(key)], [0, 1]),
            ("b", [None, Some(key)], [1, 0]),
            ("c", [Some(key), None], [0, 0]),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_typo_or_a_change_of_word_order_is_similar_enough_without_clues() {
        let of = |a: &str, b: &str| {
            let both = collect_unmatched([unmatched(a), unmatched(b)].into_iter());
            similarity(&both[0], &both[1])
        };
        assert_eq!(of("Open the door.", "OPEN THE DOOR."), 1.0);
        assert!(of("Teh key.", "The key.") >= MIN_SIMILARITY[0]);
        let swapped = of(
            "the lighthouse keeper, yesterday evening",
            "yesterday evening, the lighthouse keeper",
        );
        assert!(swapped >= MIN_SIMILARITY[0]);
        assert!(of("Open the door.", "Avocados!") < MIN_SIMILARITY[3]);
    }
}
