//! A quick, seeded run of each fuzz target, and the inputs that long runs found faults with.

#[path = "../fuzz/targets.rs"]
pub mod targets;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

use self::targets::Target;
use crate::support::{Folder, repository};

const CASES: u64 = 200;
const TOKENS: [&str; 24] = [
    "\n",
    "\r",
    "    ",
    "\t",
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    ",",
    "#",
    "-",
    "<",
    "&",
    "é",
    "日",
    "\u{feff}",
    "null",
    "-1",
    "2147483648",
    "1e39",
];

fn mutated(sample: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..=[1, 1, 8, 60][random.clone().usize(..4)])).min(bytes.len());
        let from = random.usize(..sample.len());
        let lines: Vec<&[u8]> = sample.split_inclusive(|&byte| byte == b'\n').collect();
        let (range, new) = match random.u8(..7) {
            0 => (at..end, Vec::new()),
            1 => (at..end, vec![random.u8(..); end - at]),
            2 => (at..end, TOKENS[random.usize(..TOKENS.len())].into()),
            3 => (
                at..end,
                sample[from..(from + end - at).min(sample.len())].to_vec(),
            ),
            // These keep the syntax more often, and so reach further.
            4 | 5 => match bytes[at..].iter().position(u8::is_ascii_digit) {
                Some(digit) => (
                    at + digit..at + digit + 1,
                    (random.u64(..) >> random.u32(20..64)).to_string().into(),
                ),
                None => continue,
            },
            _ => {
                let start = bytes[..at]
                    .iter()
                    .rposition(|&byte| byte == b'\n')
                    .map_or(0, |end| end + 1);
                (start..start, lines[random.usize(..lines.len())].to_vec())
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

fn fuzz(name: &str) {
    let scratch = Folder::empty();
    let target = Target::named(name, &scratch.path(""));
    assert!(target.samples.iter().all(|sample| (target.accepts)(sample)));
    let findings = std::fs::read_dir(repository().join("tests/fuzz/findings").join(name));
    for finding in findings.into_iter().flatten().flatten() {
        (target.accepts)(&std::fs::read(finding.path()).unwrap());
    }
    let is_accepted = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let bytes = mutated(
            &target.samples[random.usize(..target.samples.len())],
            &mut random,
        );
        catch_unwind(AssertUnwindSafe(|| (target.accepts)(&bytes)))
            .unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let accepted = (0..CASES).filter(is_accepted).count() as u64;
    assert!((1..CASES).contains(&accepted), "{accepted} were accepted");
}

macro_rules! tests {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            fuzz(stringify!($name));
        }
    )*};
}

tests!(scripts locale messages steps saves packs po po_files merges xliff sheets yaml_edits);
