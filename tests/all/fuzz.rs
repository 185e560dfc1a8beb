//! Each parser gets real files with random changes, and must never panic.
//!
//! `FUZZ_SECONDS=600 cargo test fuzz::` runs each for that long, and `FUZZ_SEED` starts elsewhere.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use dragoman::app::Memory;
use dragoman::assets::Assets;
use dragoman::assets::pack::{Pack, Packer};
use dragoman::diagnostic::Source;
use dragoman::locale::{Catalog, LanguageIndex};
use dragoman::project::{Project, Subject};
use dragoman::save::Save;
use dragoman::sim::{self, Command};
use dragoman::tools::exchange::import;
use dragoman::tools::replay::Replay;
use fastrand::Rng;

use crate::support::{Folder, repository};

const USUAL_CASES: u64 = 200;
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

/// Gives `target` the position of one of `samples`, and a changed copy. It tells whether that was accepted.
fn fuzz(samples: &[Vec<u8>], target: impl Fn(usize, Vec<u8>) -> bool) {
    let number = |name: &str| {
        std::env::var(name)
            .ok()
            .map(|value| value.parse::<u64>().unwrap())
    };
    let (start, first, seconds) = (
        Instant::now(),
        number("FUZZ_SEED").unwrap_or(0),
        number("FUZZ_SECONDS"),
    );
    let goes_on = |seed: &u64| {
        seconds.map_or(seed - first < USUAL_CASES, |seconds| {
            start.elapsed().as_secs() < seconds
        })
    };
    let mut counts = [0; 2];
    for seed in (first..).take_while(goes_on) {
        let mut random = Rng::with_seed(seed);
        let which = random.usize(..samples.len());
        let bytes = mutated(&samples[which], &mut random);
        let is_accepted = catch_unwind(AssertUnwindSafe(|| target(which, bytes)));
        counts[usize::from(is_accepted.unwrap_or_else(|_| panic!("FUZZ_SEED={seed}")))] += 1;
    }
    println!("refused, accepted: {counts:?}");
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/scenarios/lighthouse").join(name)).unwrap()
}

fn lighthouse() -> Assets {
    Assets::folder(repository().join("tests/scenarios/lighthouse"))
}

/// Whether `steps` can be played to their end.
fn plays(project: &Project, steps: &[u8]) -> bool {
    let (steps, language) = (
        String::from_utf8_lossy(steps),
        project.languages().indices().last().unwrap(),
    );
    // A changed `shot` step could write a picture anywhere.
    let steps = Source::new("steps", steps.to_lowercase().replace("shot", "#"));
    Replay::start(project, language)
        .and_then(|mut replay| replay.run(&steps))
        .is_ok()
}

#[test]
fn game_files() {
    let names = [
        "data/scripts/lighthouse.story",
        "data/rooms/shore.yaml",
        "data/game.yaml",
        "locale.yaml",
    ];
    let steps = file("steps.txt");
    fuzz(&names.map(file), |which, bytes| {
        Project::open(lighthouse().with_file(names[which], bytes))
            .is_ok_and(|project| plays(&project, &steps))
    });
}

#[test]
fn messages() {
    let script = "var n: 0..9 = 2\nroom hall \"Hall\":\n    on enter:\n        \"Hello.\"\n";
    let project = Folder::game(script, "locales: [en]").project();
    let (hello, _) = project
        .game
        .lines
        .iter()
        .find(|(_, line)| &*line.text == "Hello.")
        .unwrap();
    let samples = [
        "{n, plural, offset:1 =0 {none} one {# {em}coin{/em}} other {# coins, '{'{n}'}'}}",
        "{player_gender, select, female {{n, selectordinal, one {#st} other {#th}}} other {{color #ff0000}{n}{/color}}}",
    ];
    let vars = project.game.initial_vars();
    fuzz(&samples.map(Vec::from), |_, bytes| {
        let text = serde_json::to_string(&String::from_utf8_lossy(&bytes)).unwrap();
        let locale = Source::new(
            "locale.yaml",
            format!("locales: [en, ar]\nlines:\n- en: Hello.\n  ar: {text}\n"),
        );
        Catalog::parse(&locale).is_ok_and(|catalog| {
            let project =
                Project::new(project.assets.clone(), project.game.clone(), catalog.into());
            let (arabic, scope) = (
                project.languages().require("ar").unwrap(),
                dragoman::game::Scope::at_start(&project.game, &vars),
            );
            project
                .text(arabic, Subject::Line(hello, None), &scope)
                .rejected
                .is_empty()
        })
    });
}

#[test]
fn steps() {
    let project = Project::open(lighthouse()).unwrap();
    fuzz(&[file("steps.txt")], |_, bytes| plays(&project, &bytes));
}

#[test]
fn saves() {
    let project = Project::open(lighthouse()).unwrap();
    let (game, mut replay) = (
        &project.game,
        Replay::start(&project, LanguageIndex::BASE).unwrap(),
    );
    let mut samples = vec![std::fs::read(repository().join("tests/stored/format-1.save")).unwrap()];
    for step in String::from_utf8(file("steps.txt"))
        .unwrap()
        .lines()
        .filter(|step| {
            !["save", "load", "shot"]
                .iter()
                .any(|word| step.starts_with(word))
        })
    {
        if replay.run(&Source::new("steps", step.to_owned())).is_ok() {
            samples.push(Save::of(game, &replay.state, 0).to_bytes());
        }
    }
    fuzz(&samples, |_, bytes| {
        Save::from_bytes(game, &bytes).is_ok_and(|save| {
            let mut state = save.restore(game);
            for command in [
                Command::Finish,
                Command::Choose(0),
                Command::Finish,
                Command::Close,
            ] {
                sim::step(game, &mut state, command);
            }
            Save::from_bytes(game, &Save::of(game, &state, 0).to_bytes()).is_ok()
        })
    });
}

/// The changed block gets a right checksum, as it would from someone who meant harm.
#[test]
fn packs() {
    let (pack, steps) = (
        Pack::open(&repository().join("tests/stored/format-1.dragoman")).unwrap(),
        file("steps.txt"),
    );
    let blocks = ["languages", "game", "text"]
        .map(|kind| pack.blocks(kind))
        .concat();
    let samples: Vec<Vec<u8>> = blocks
        .iter()
        .map(|block| pack.bytes(block).unwrap())
        .collect();
    fuzz(&samples, |which, bytes| {
        let mut packer = Packer::new(&pack.about).unwrap();
        for (at, block) in blocks.iter().enumerate() {
            packer.add(
                &block.kind,
                &block.language,
                &block.name,
                if at == which { &bytes } else { &samples[at] },
            );
        }
        let changed = Pack::read(
            "pack",
            Box::new(std::io::Cursor::new(packer.finish().unwrap())),
        );
        let project = changed.and_then(|pack| Project::open(Assets::installed(pack, &[])?.0));
        project.is_ok_and(|project| plays(&project, &steps))
    });
}

#[test]
fn exchange_formats() {
    let (folder, names) = (
        Folder::lighthouse(),
        ["ja.po", "ja.xlf", "ja.csv", "ja.tsv", "ja.xlsx"],
    );
    let samples = names.map(|name| {
        folder.ok(&format!("export . {name} --lang ja"));
        std::fs::read(folder.path(name)).unwrap()
    });
    let (root, options) = (
        folder.path(""),
        import::Options {
            is_dry_run: true,
            adds: true,
            ..Default::default()
        },
    );
    fuzz(&samples, |which, bytes| {
        folder.write(names[which], bytes);
        import::run(
            &Assets::folder(&root),
            &root,
            &folder.path(names[which]),
            &options,
            &mut Memory::default(),
        )
        .is_ok()
    });
}
