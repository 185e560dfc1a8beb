//! The fuzz targets: one for each parser, with real files to start from.
//!
//! Whatever a target is given, it must not panic. Some also assert that nothing is lost.

#[path = "yaml_edits.rs"]
pub mod yaml_edits;

use std::path::{Path, PathBuf};

use dragoman::diagnostic::Source;
use dragoman::internals::assets::pack::{Pack, Packer};
use dragoman::internals::assets::{Assets, decode};
use dragoman::internals::game::Game;
use dragoman::internals::project::{Project, TextRef};
use dragoman::internals::save::Save;
use dragoman::internals::sim::{self, Command};
use dragoman::internals::tools::edit::PoScope;
use dragoman::internals::tools::exchange::{export, import};
use dragoman::internals::tools::history::History;
use dragoman::internals::tools::replay::Replay;
use dragoman::internals::tools::sync;
use dragoman::locale::{Catalog, FILE_NAME, LanguageIndex};
use xxhash_rust::xxh3::xxh3_64;

/// A YAML file with every layout that the in-place editor must cope with.
pub const AWKWARD_YAML: &str = include_str!("awkward.yaml");

/// Runs the code under test on an input, and returns whether the input was valid.
type Parser = dyn Fn(&[u8]) -> bool;

/// One piece of code to fuzz.
pub struct Target {
    /// Valid inputs, for the fuzzer to change.
    pub samples: Vec<Vec<u8>>,
    pub accepts: Box<Parser>,
}

impl Target {
    /// Returns the target called `name`, which may write in the folder `scratch`.
    pub fn named(name: &str, scratch: &Path) -> Self {
        match name {
            "scripts" => scripts(),
            "locale" => locale(),
            "messages" => messages(),
            "steps" => steps(),
            "saves" => saves(),
            "packs" => packs(),
            "po" => exchange(&["ja.po"], scratch),
            "po_files" => po_files(),
            "merges" => merges(scratch),
            "xliff" => exchange(&["ja.xlf"], scratch),
            "sheets" => exchange(&["ja.csv", "ja.tsv", "ja.xlsx", "ja.json"], scratch),
            "yaml_edits" => yaml_edits(),
            _ => panic!("there is no target `{name}`"),
        }
    }

    fn new(samples: Vec<Vec<u8>>, accepts: impl Fn(&[u8]) -> bool + 'static) -> Self {
        Self {
            samples,
            accepts: Box::new(accepts),
        }
    }

    /// Returns a target for several kinds of file, one for each sample. The first byte of an input
    /// picks the kind, and `accepts` is given its index and the other bytes.
    fn of_kinds(samples: Vec<Vec<u8>>, accepts: impl Fn(usize, &[u8]) -> bool + 'static) -> Self {
        let kinds = samples.len();
        let marked = (0..)
            .zip(samples)
            .map(|(kind, sample)| [vec![kind], sample].concat());
        Self::new(marked.collect(), move |bytes| {
            bytes
                .split_first()
                .is_some_and(|(&kind, rest)| accepts(usize::from(kind) % kinds, rest))
        })
    }
}

/// Returns the path of `name` under `tests/`.
fn in_tests(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

/// Returns the bytes of a file of the lighthouse scenario.
fn lighthouse_file(name: &str) -> Vec<u8> {
    std::fs::read(in_tests("scenarios/lighthouse").join(name)).unwrap()
}

/// Returns the lighthouse scenario, in memory, which is quicker than on disk.
fn lighthouse() -> Assets {
    let names = Assets::folder(in_tests("scenarios/lighthouse")).list("data");
    Assets::memory(
        names
            .iter()
            .map(String::as_str)
            .chain([FILE_NAME])
            .map(|name| (name, lighthouse_file(name))),
    )
}

/// Returns a replay's `steps` without those that name a file, since a fuzzed one could name any.
fn without_file_steps(steps: &[u8]) -> String {
    let names_file = |step: &&str| {
        ["save", "load", "shot"]
            .iter()
            .any(|word| step.to_lowercase().contains(word))
    };
    String::from_utf8_lossy(steps)
        .split_inclusive('\n')
        .filter(|step| !names_file(step))
        .collect()
}

/// Whether `steps` can be played to their end.
fn plays_to_end(project: &Project, steps: &[u8]) -> bool {
    let language = project.languages().indices().last().unwrap();
    Replay::start(project, language)
        .and_then(|mut replay| replay.run(&Source::new("steps", without_file_steps(steps))))
        .is_ok()
}

/// Opens a game, or renders its first problems, since rendering too works on users' text.
fn open_project(assets: Assets) -> Option<Project> {
    Project::open(assets)
        .inspect_err(|problems| {
            problems
                .0
                .iter()
                .take(3)
                .for_each(|problem| _ = problem.render())
        })
        .ok()
}

/// A script, a room file or `game.yaml`. A game that compiles is played too.
fn scripts() -> Target {
    let names = [
        "data/scripts/lighthouse.story",
        "data/rooms/shore.yaml",
        "data/game.yaml",
    ];
    let (assets, steps) = (lighthouse(), lighthouse_file("steps.txt"));
    Target::of_kinds(names.map(lighthouse_file).into(), move |kind, bytes| {
        open_project(assets.with_file(names[kind], bytes.to_vec()))
            .is_some_and(|project| plays_to_end(&project, &steps))
    })
}

/// Returns every translation in `catalog`, sorted.
fn translations(catalog: &Catalog) -> Vec<&str> {
    let texts = catalog.entries().flat_map(|entry| {
        let languages = catalog.languages().targets();
        languages.map(move |language| entry.text(language))
    });
    let mut texts: Vec<&str> = texts.filter(|text| !text.is_empty()).collect();
    texts.sort_unstable();
    texts
}

/// `locale.yaml`. It must read the same as a stream and as a reload from memory, and `sync` must
/// lose nothing of it.
fn locale() -> Target {
    let before = Project::open(lighthouse()).unwrap();
    let by_hand = "locales: [en_US, { id: ja, fallback: en_US, partial: yes }]\r\nlines:\r\n# A note.\r\n\
        - { en_US: Gone, ja: 'a''b', only: ada }\r\n- en_US: >\r\n    Two\r\n    lines\r\n  ja: \"x\"  # Why.\r\n\
        \x20 review: { was: One, ja: { hash: \"abcd\", was: Two } }\r\n- engine: quit\r\n  ja:\r\nobsolete: []\r\n";
    Target::new(
        vec![lighthouse_file(FILE_NAME), by_hand.into()],
        move |bytes| {
            let assets = Assets::memory([(FILE_NAME, bytes.to_vec())]);
            let streamed = Catalog::open(&assets);
            let parsed =
                decode(FILE_NAME, bytes).and_then(|source| before.catalog.reread_from(source));
            assert_eq!(
                streamed.as_ref().map(translations),
                parsed.as_ref().map(translations)
            );
            parsed.is_ok_and(|catalog| assert_sync_keeps_all(&before.game, &catalog))
        },
    )
}

/// Asserts that a sync of `catalog` keeps each translation, in the game or aside, and returns
/// `true`.
fn assert_sync_keeps_all(game: &Game, catalog: &Catalog) -> bool {
    let (mut history, options) = (History::default(), sync::Options::default());
    if let Ok((report, Some(synced))) =
        sync::plan(game, catalog, &mut history, &options, PoScope::Everything)
    {
        synced.catalog.load().unwrap();
        let kept = translations(&synced.catalog);
        let is_kept = |text: &&str| {
            kept.contains(text) || report.aside.iter().any(|aside| aside.text == *text)
        };
        assert!(translations(catalog).iter().all(is_kept));
    }
    true
}

/// A language's own PO file.
fn po_files() -> Target {
    let game = Project::open(tiny_game()).unwrap().game;
    let sample = "# Ours.\nmsgid \"\"\nmsgstr \"Language: de\\n\"\n\n# draft: 00000000\n#. line_id: a\n#, fuzzy, c-format\n#| msgid \"Hi.\"\n\
        msgid \"Hello.\"\nmsgstr \"\"\n\"Hal\"\n\"lo.\"\n\nmsgctxt \"|only:hall\"\nmsgid \"Hello.\"\nmsgstr \"Na.\"\n\n#~ msgid \"Hall\"\n#~ msgstr \"Halle\"\n";
    let locale = "locales: [en, { id: de, file: de.po }]\nlines:\n- { en: Hello!, line_id: a }\n- { en: Gone, de: Weg }\n";
    Target::new(vec![sample.into()], move |bytes| {
        let assets = Assets::memory([
            (FILE_NAME, locale.as_bytes().to_vec()),
            ("de.po", bytes.to_vec()),
        ]);
        Catalog::read(&assets).is_ok_and(|catalog| {
            let (mut history, options) = (History::default(), sync::Options::default());
            let (_, synced) =
                sync::plan(&game, &catalog, &mut history, &options, PoScope::Everything).unwrap();
            synced.unwrap().catalog.load().unwrap();
            true
        })
    })
}

/// Files with conflict markers, and the history. Whatever `sync` writes can be synced again.
fn merges(scratch: &Path) -> Target {
    let locale = "locales:\n- en\n<<<<<<< a\n- ja\n=======\n- fr # x\n>>>>>>> b\n- { id: de, file: de.po }\nlines:\n- en: Hello.\n  line_id: a\n\
        <<<<<<< a\n  ja: やあ  # rev 123456\n  draft: ja\n||||||| c\n=======\n  fr: Salut. # Why.\n  mine: 1\n- { en: Hall, fr: Salle }\n>>>>>>> b\n";
    let po = "msgid \"\"\nmsgstr \"\"\n\n#. line_id: a\n<<<<<<< a\nmsgid \"Hello.\"\nmsgstr \"Na.\"\n=======\n# Why.\nmsgid \"Hi.\"\nmsgstr \"Hi.\"\n>>>>>>> b\n";
    let files = [
        (FILE_NAME, locale),
        ("de.po", po),
        (
            "locale.history/de.txt",
            "# A note.\n<<<<<<< a\na 3fa2 9f2c51e0 done 04be77d1\n=======\na 3fa2 9f2c51e0 review\n>>>>>>> b\n",
        ),
        ("locale.history/cast.txt", "\"Ada\": female male\n"),
    ];
    let (scratch, sources) = (scratch.join("merges"), tiny_game());
    std::fs::create_dir_all(scratch.join("locale.history")).unwrap();
    for name in sources.list("data") {
        dragoman::internals::assets::write_atomically(
            &scratch.join(&name),
            &sources.read(&name).unwrap(),
        )
        .unwrap();
    }
    Target::of_kinds(
        files.map(|(_, text)| text.into()).into(),
        move |kind, bytes| {
            for (at, (name, text)) in files.iter().enumerate() {
                std::fs::write(
                    scratch.join(name),
                    if at == kind { bytes } else { text.as_bytes() },
                )
                .unwrap();
            }
            let run = || {
                sync::run(
                    &Assets::folder(&scratch),
                    &scratch,
                    &sync::Options::default(),
                )
            };
            run().is_ok_and(|first| {
                assert_eq!(
                    run().unwrap().merge.conflicts.0.len(),
                    first.merge.conflicts.0.len()
                );
                true
            })
        },
    )
}

/// Returns a game of a few lines, which is far quicker to compile than the lighthouse.
fn tiny_game() -> Assets {
    let locale = "locales: [en, ja]\nlines:\n- { en: Hello., line_id: a, ja: やあ, note: Warmly }\n\
        - en: Hello.\n  only: ada\n  ja: どうも\n- en: \"Ada\\n{n}\"\n  context: name\n  ja: TODO\n\
        obsolete:\n- en: Gone\n  ja: 消えた\n";
    let script = "var n: 0..9 = 2\ncharacter ada \"Ada\\n{n}\" @name\nroom hall \"Hall\":\n on enter:\n  \"Hello.\"\n";
    let files = [
        (FILE_NAME, locale),
        (
            "data/game.yaml",
            "{ id: a, title: Hello., start: { room: hall, player: ada } }",
        ),
        ("data/scripts/a.story", script),
    ];
    Assets::memory(files.map(|(name, text)| (name, text.as_bytes())))
}

/// A translation with placeholders, plurals and markup.
fn messages() -> Target {
    let project = Project::open(tiny_game()).unwrap();
    let samples = [
        "{n, plural, offset:1 =0 {none} one {# {em}coin{/em}} other {# coins, {lbrace}{n, number, ::group-off}{rbrace}}}",
        "{player_gender, select, female {{n, selectordinal, one {#st} other {#th}}} other {{color #ff0000}{n}{/color}}}",
    ];
    Target::new(samples.map(Vec::from).into(), move |bytes| {
        let text = serde_json::to_string(&String::from_utf8_lossy(bytes)).unwrap();
        let locale = Source::new(
            FILE_NAME,
            format!("locales: [en, ar]\nlines:\n- en: Hello.\n  ar: {text}\n"),
        );
        Catalog::parse(&locale).is_ok_and(|catalog| {
            let project = Project {
                catalog: catalog.into(),
                ..project.clone()
            };
            let (game, vars) = (&project.game, project.game.initial_vars());
            let arabic = project.languages().require("ar").unwrap();
            let read = project.text(
                arabic,
                TextRef::Line(game.title, None),
                &dragoman::internals::game::MessageValues::at_start(game, &vars),
            );
            assert!(
                read.marks
                    .iter()
                    .all(|(range, _)| read.text.get(range.clone()).is_some())
            );
            read.rejected.is_empty()
        })
    })
}

/// The steps of a replay.
fn steps() -> Target {
    let project = Project::open(lighthouse()).unwrap();
    Target::new(vec![lighthouse_file("steps.txt")], move |bytes| {
        plays_to_end(&project, bytes)
    })
}

/// A saved game. One that loads is played on and saved again.
fn saves() -> Target {
    let project = Project::open(lighthouse()).unwrap();
    let mut replay = Replay::start(&project, LanguageIndex::BASE).unwrap();
    let mut samples = Vec::new();
    for step in without_file_steps(&lighthouse_file("steps.txt")).lines() {
        replay.run(&Source::new("steps", step)).unwrap();
        samples.push(Save::of(&project.game, &replay.state, 0).to_bytes());
    }
    let game = project.game;
    Target::new(samples, move |bytes| {
        Save::from_bytes(&game, bytes).is_ok_and(|save| {
            let mut state = save.restore(&game);
            for command in [
                Command::Tick,
                Command::Finish,
                Command::Choose(0),
                Command::Skip,
                Command::Close,
                Command::Tick,
            ] {
                sim::step(&game, &mut state, command);
            }
            Save::from_bytes(&game, &Save::of(&game, &state, 0).to_bytes()).is_ok()
        })
    })
}

/// One block of a pack, or, as the last kind, a whole pack. A changed block gets a right checksum,
/// as it would from someone who meant harm.
fn packs() -> Target {
    let (pack, steps) = (
        Pack::open(&in_tests("stored/format-1.dragoman")).unwrap(),
        lighthouse_file("steps.txt"),
    );
    let blocks = ["languages", "game", "text"]
        .map(|kind| pack.blocks(kind))
        .concat();
    let mut samples: Vec<Vec<u8>> = blocks
        .iter()
        .map(|block| pack.bytes(block).unwrap())
        .collect();
    let (originals, game) = (samples.clone(), Game::unpack(&pack).unwrap());
    // One more kind is the same game in the current format.
    let current_game = samples.len();
    let mut packer = Packer::new(&pack.about).unwrap();
    game.pack(&mut packer).unwrap();
    let current = Pack::read(
        "pack",
        Box::new(std::io::Cursor::new(packer.finish().unwrap())),
    )
    .unwrap();
    samples.push(current.bytes(current.require("game").unwrap()).unwrap());
    let repack = move |kind: usize, bytes: &[u8]| {
        let mut packer = Packer::new(&pack.about).unwrap();
        for (at, block) in blocks.iter().enumerate() {
            packer.add(
                &block.kind,
                &block.language,
                &block.name,
                if at == kind || (kind == current_game && block.kind == "game") {
                    bytes
                } else {
                    &originals[at]
                },
            );
        }
        let mut bytes = packer.finish().unwrap();
        if kind != current_game {
            // The header's number of the format.
            bytes[8] = 1;
        }
        bytes
    };
    let whole = samples.len();
    samples.push(repack(whole, &[]));
    Target::of_kinds(samples, move |kind, bytes| {
        let bytes = if kind == whole {
            bytes.to_vec()
        } else {
            repack(kind, bytes)
        };
        let assets = Pack::read("pack", Box::new(std::io::Cursor::new(bytes)))
            .and_then(|pack| Assets::from_pack(pack, &[]));
        assets
            .ok()
            .and_then(|(assets, _)| open_project(assets))
            .is_some_and(|project| plays_to_end(&project, &steps))
    })
}

/// A file of translations, as the browser kit saves it.
const KIT_WORK: &str = r#"{ "dragoman_kit": 1, "language": "ja", "lines": [
{
"id": "engine.quit", "base": "Quit", "context": "", "only": "", "stamp": "00000000 ja:00000000?", "text": "終わる", "accepted": true } ] }"#;

/// Files that `import` reads, in the formats of `names`. The samples are exports.
fn exchange(names: &'static [&str], scratch: &Path) -> Target {
    let (assets, scratch) = (tiny_game(), scratch.to_owned());
    std::fs::write(scratch.join(FILE_NAME), assets.read(FILE_NAME).unwrap()).unwrap();
    let sample = |name: &&str| {
        if name.ends_with(".json") {
            return KIT_WORK.into();
        }
        let options = export::Options {
            languages: vec!["ja".to_owned()],
            is_forced: true,
            ..Default::default()
        };
        export::run(&assets, &scratch, &scratch.join(name), &options).unwrap();
        std::fs::read(scratch.join(name)).unwrap()
    };
    let options = import::Options {
        is_dry_run: true,
        adds_unmatched: true,
        ..Default::default()
    };
    Target::of_kinds(names.iter().map(sample).collect(), move |kind, bytes| {
        let path = scratch.join(names[kind]);
        std::fs::write(&path, bytes).unwrap();
        let outcome = import::run(&assets, &scratch, &path, &options);
        // That would be an edit which, read back, was not what was meant.
        assert!(outcome.as_ref().err().is_none_or(|problems| {
            problems
                .0
                .iter()
                .all(|problem| problem.code != "uneditable")
        }));
        outcome.is_ok()
    })
}

/// Random edits, seeded by the input, to any YAML file. Each is refused or changes nothing else.
fn yaml_edits() -> Target {
    let samples = vec![
        AWKWARD_YAML.into(),
        lighthouse_file("data/rooms/shore.yaml"),
    ];
    Target::new(samples, |bytes| {
        let (text, seed) = (String::from_utf8_lossy(bytes), xxh3_64(bytes));
        yaml_edits::check(&text, seed).is_some_and(|edited| edited.is_ok())
    })
}
