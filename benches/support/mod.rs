//! Seeded games of any size, and ways to time them.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::time::Instant;

/// Each language's vowels and consonants.
pub const LANGUAGES: [(&str, &str, &str); 8] = [
    ("de", "aeiouäöü", LATIN),
    ("fr", "aeiouéèà", LATIN),
    ("es", "aeiouáíó", LATIN),
    ("ru", "аеиоуыя", "бвгдклмнпрстх"),
    ("pl", "aeiouąęó", LATIN),
    ("el", "αεηιουω", "βγδκλμνπρστχ"),
    ("pt", "aeiouãõê", LATIN),
    ("tr", "aeiouıöü", LATIN),
];
pub const LATIN: &str = "bcdfghklmnprstw";

/// Distinct lines of about 50 letters from a made-up vocabulary with Zipf's weights.
pub fn sentences(seed: u64, vowels: &str, consonants: &str, count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let letters: [Vec<char>; 2] = [consonants.chars().collect(), vowels.chars().collect()];
    let word = |random: &mut fastrand::Rng| {
        (0..random.usize(2..10))
            .map(|i| letters[i % 2][random.usize(..letters[i % 2].len())])
            .collect::<String>()
    };
    let mut words: Vec<String> = (0..4000).map(|_| word(&mut random)).collect();
    words.sort_by_cached_key(|word| word.chars().count() + random.usize(..9));
    let mut total = 0.0;
    let weights: Vec<f64> = (0..words.len())
        .map(|rank| {
            total += 1.0 / (rank as f64 + 2.7);
            total
        })
        .collect();
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    while lines.len() < count {
        let length = random.usize(4..17);
        let pick = |_| {
            let share = random.f64() * total;
            words[weights.partition_point(|&weight| weight < share)].as_str()
        };
        let line = (0..length).map(pick).collect::<Vec<_>>().join(" ")
            + [".", ".", ".", "?", "!"][random.usize(..5)];
        if seen.insert(line.clone()) {
            lines.push(line);
        }
    }
    lines
}

pub fn write(path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Rooms of 1,000 lines, each in a file and all in one handler, which gives `sync` the least help.
pub fn write_scripts(folder: &Path, lines: &[String]) {
    write(
        folder.join("data/game.yaml"),
        "id: bench\ntitle: Bench\nstart: { room: r0, player: ada }\n",
    );
    write(
        folder.join("data/scripts/cast.story"),
        "character ada \"Bench\"\n",
    );
    for (number, chunk) in lines.chunks(1000).enumerate() {
        let mut script = format!("room r{number} \"Bench\":\n    on enter:\n");
        chunk
            .iter()
            .for_each(|line| writeln!(script, "        \"{line}\"").unwrap());
        write(
            folder.join(format!("data/scripts/r{number:04}.story")),
            script,
        );
    }
}

/// A game of `count` lines in a base language and eight others. Gives the base and the first.
pub fn write_game(folder: &Path, count: usize) -> (Vec<String>, Vec<String>) {
    let base = sentences(0, "aeiou", LATIN, count);
    let targets: Vec<Vec<String>> = (1..)
        .zip(LANGUAGES)
        .map(|(seed, (_, vowels, consonants))| sentences(seed, vowels, consonants, count))
        .collect();
    let mut text = String::from("locales:\n  - { id: en }\n");
    LANGUAGES
        .iter()
        .for_each(|(id, ..)| writeln!(text, "  - {{ id: {id} }}").unwrap());
    text += "lines:\n";
    for (index, line) in base.iter().enumerate() {
        writeln!(text, "\n  - en: \"{line}\"").unwrap();
        LANGUAGES
            .iter()
            .zip(&targets)
            .for_each(|((id, ..), target)| {
                writeln!(text, "    {id}: \"{}\"", target[index]).unwrap()
            });
    }
    write(folder.join("locale.yaml"), text);
    write_scripts(folder, &base);
    (base, targets.into_iter().next().unwrap())
}

/// In milliseconds.
pub fn time(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// This process's resident memory in MiB: `VmRSS` is all of it, `RssAnon` what is its own. Linux only.
pub fn resident(kind: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status
        .split(kind)
        .nth(1)
        .and_then(|rest| rest.split_whitespace().nth(1)?.parse::<f64>().ok())
        .unwrap()
        / 1024.0
}
