//! Seeded lines of text in nine languages, and an author's edits to them.

use std::collections::HashSet;

use fastrand::Rng;

const LATIN: &str = "bcdfghklmnprstw";

/// Each language's vowels and consonants, the base first.
const ALPHABETS: [(&str, &str, &str); 9] = [
    ("en", "aeiou", LATIN),
    ("de", "aeiouäöü", LATIN),
    ("fr", "aeiouéèà", LATIN),
    ("es", "aeiouáíó", LATIN),
    ("ru", "аеиоуыя", "бвгдклмнпрстх"),
    ("pl", "aeiouąęó", LATIN),
    ("el", "αεηιουω", "βγδκλμνπρστχ"),
    ("pt", "aeiouãõê", LATIN),
    ("tr", "aeiouıöü", LATIN),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prose {
    /// About 50 letters a line, from a made-up vocabulary with Zipf's weights.
    Plain,
    /// Four times that.
    Long,
    /// About 25 of 3,000 ideographs, with no spaces, in every language.
    Cjk,
    /// A hundred sentences, each again and again with another number in it.
    Alike,
}

impl Prose {
    /// Those that the command line names, or else all.
    pub fn chosen() -> Vec<Self> {
        let all = [Self::Plain, Self::Long, Self::Cjk, Self::Alike];
        let is_named = |prose: &Self| {
            std::env::args().any(|name| name.eq_ignore_ascii_case(&format!("{prose:?}")))
        };
        let named: Vec<Self> = all.into_iter().filter(is_named).collect();
        if named.is_empty() { all.into() } else { named }
    }

    /// Each language's id and `count` distinct lines.
    pub fn texts(self, count: usize) -> Vec<(&'static str, Vec<String>)> {
        (0..)
            .zip(ALPHABETS)
            .map(|(seed, (id, vowels, consonants))| {
                (id, self.lines(seed, [consonants, vowels], count))
            })
            .collect()
    }

    fn lines(self, seed: u64, letters: [&str; 2], count: usize) -> Vec<String> {
        let mut random = Rng::with_seed(seed);
        let letters = letters.map(|kind| kind.chars().collect::<Vec<char>>());
        let mut word = || -> String {
            match self {
                Self::Cjk => (0..random.usize(1..4))
                    .map(|_| random.char('\u{4e00}'..'\u{59b8}'))
                    .collect(),
                _ => (0..random.usize(2..10))
                    .map(|at| *random.choice(&letters[at % 2]).unwrap())
                    .collect(),
            }
        };
        let mut words: Vec<String> = (0..4000).map(|_| word()).collect();
        words.sort_by_cached_key(|word| word.chars().count() + random.usize(..9));
        let mut total = 0.0;
        let mut weigh = |rank: usize| {
            total += 1.0 / (rank as f64 + 2.7);
            total
        };
        let weights: Vec<f64> = (0..words.len()).map(&mut weigh).collect();
        let (mut lines, mut seen): (Vec<String>, _) = (Vec::new(), HashSet::new());
        while lines.len() < count {
            let (length, stop) = (
                random.usize(4..17) * if self == Self::Long { 4 } else { 1 },
                random.usize(..5),
            );
            let pick = |_| {
                let share = random.f64() * total;
                words[weights.partition_point(|&weight| weight < share)].as_str()
            };
            let picked: Vec<&str> = (0..length).map(pick).collect();
            let line = match self {
                Self::Cjk => picked.concat() + "。",
                Self::Alike if lines.len() >= 100 => {
                    lines[lines.len() % 100].replacen(' ', &format!(" {} ", lines.len()), 1)
                }
                _ => picked.join(" ") + [".", ".", ".", "?", "!"][stop],
            };
            if seen.insert(line.clone()) {
                lines.push(line);
            }
        }
        lines
    }
}

/// With its spaces, or in a line with none its letters.
fn words(line: &str) -> Vec<&str> {
    let is_spaced = line.contains(' ');
    line.split_inclusive(|letter| letter == ' ' || !is_spaced)
        .collect()
}

/// One line in a hundred gets a typo, or a word replaced, inserted or deleted. Gives all the lines, and which those are.
pub fn edited(lines: &[String]) -> (Vec<String>, Vec<usize>) {
    let (mut random, mut edited) = (Rng::with_seed(1), lines.to_vec());
    let mut known: HashSet<String> = lines.iter().cloned().collect();
    let picked = random.choose_multiple(0..lines.len(), lines.len().div_ceil(100));
    for &index in &picked {
        while !known.insert(edited[index].clone()) {
            let mut line = words(&lines[index]);
            let (at, other) = (
                random.usize(..line.len()),
                words(&lines[random.usize(..lines.len())])[1],
            );
            let slip = &line[at][line[at].ceil_char_boundary(1)..];
            let replacement =
                [vec![slip], vec![other], vec![other, line[at]], vec![]][random.usize(..4)].clone();
            line.splice(at..=at, replacement);
            edited[index] = line.concat().trim().to_owned();
        }
    }
    (edited, picked)
}
