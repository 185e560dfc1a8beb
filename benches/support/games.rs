//! Game folders to measure.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use dragoman::Assets;
use dragoman::locale::{Catalog, LineKey};

use super::prose::Prose;
use super::write;

pub const CJK_FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

/// Whether `po` is on the command line, which gives each language a file of its own.
fn has_po_files() -> bool {
    std::env::args().any(|argument| argument == "po")
}

/// The files that hold a game's text and its history, to put back before each run.
pub struct Snapshot(PathBuf, Vec<(String, Vec<u8>)>);

impl Snapshot {
    const FOLDERS: [&str; 2] = ["locale", "locale.history"];

    pub fn of(folder: &Path) -> Self {
        let game = Assets::folder(folder);
        let names = Self::FOLDERS
            .iter()
            .flat_map(|name| game.list(name))
            .chain(["locale.yaml".to_owned()]);
        let files = names.map(|name| (name.clone(), game.read(&name).unwrap().into_owned()));
        Self(folder.to_owned(), files.collect())
    }

    pub fn restore(&self) {
        for name in Self::FOLDERS {
            _ = fs::remove_dir_all(self.0.join(name));
        }
        for (name, bytes) in &self.1 {
            write(self.0.join(name), bytes);
        }
    }
}

/// A copy of the demo.
pub fn write_demo(folder: &Path) {
    let demo = Assets::folder(env!("CARGO_MANIFEST_DIR"));
    for name in demo
        .list("data")
        .iter()
        .map(String::as_str)
        .chain(["locale.yaml"])
    {
        write(folder.join(name), demo.read(name).unwrap());
    }
}

/// All but the rooms of a game of `count` lines in a base language and eight others. Gives the base and German.
pub fn write_text(folder: &Path, prose: Prose, count: usize) -> [Vec<String>; 2] {
    let mut texts = prose.texts(count);
    let ids: Vec<&str> = texts.iter().map(|&(id, _)| id).collect();
    let declared = |(at, id): (usize, &&str)| match at > 0 && has_po_files() {
        true => format!("{{ id: {id}, file: locale/{id}.po }}"),
        false => (*id).to_owned(),
    };
    let declared: Vec<String> = ids.iter().enumerate().map(declared).collect();
    let mut text = format!("locales: [{}]\nlines:\n", declared.join(", "));
    for index in 0..count {
        for (id, lines) in &texts {
            let start = if *id == ids[0] { "\n  -" } else { "   " };
            writeln!(text, "{start} {id}: \"{}\"", lines[index]).unwrap();
        }
    }
    write(folder.join("locale.yaml"), text);
    let mut manifest = String::from("id: bench\ntitle: Bench\nstart: { room: r0, player: ada }\n");
    if prose == Prose::Cjk {
        write(folder.join("data/cjk.ttc"), fs::read(CJK_FONT).unwrap());
        manifest += "fonts: [cjk.ttc]\n";
    }
    write(folder.join("data/game.yaml"), manifest);
    write(
        folder.join("data/scripts/cast.story"),
        "character ada \"Bench\"\n",
    );
    [texts.remove(0).1, texts.remove(0).1]
}

fn said(lines: &[String], depth: usize) -> String {
    lines
        .iter()
        .map(|line| format!("{:depth$}\"{line}\"\n", ""))
        .collect()
}

/// Rooms of 1,000 lines, all in one handler, which gives `sync` the least help.
pub fn write_monologues(folder: &Path, lines: &[String]) {
    for (number, lines) in lines.chunks(1000).enumerate() {
        let script = format!(
            "room r{number} \"Bench\":\n    on enter:\n{}",
            said(lines, 8)
        );
        write(
            folder.join(format!("data/scripts/r{number:04}.story")),
            script,
        );
    }
}

/// A row of rooms of 200 lines, with the ending in the last. `puzzles` on the command line locks each.
pub fn write_rooms(folder: &Path, lines: &[String]) {
    let has_puzzles = std::env::args().any(|argument| argument == "puzzles");
    let last = lines.len().div_ceil(200) - 1;
    for (number, lines) in lines.chunks(200).enumerate() {
        let back = number.checked_sub(1).unwrap_or(last.min(1));
        let ahead = match number < last {
            true => format!("go r{}", number + 1),
            false => "end".to_owned(),
        };
        let mut script = format!("room r{number} \"Bench\":\n    exit back \"back\" to r{back}\n");
        if has_puzzles {
            script += &puzzle(number, lines, &ahead);
            write(
                folder.join(format!("data/rooms/r{number}.yaml")),
                "spots: { start: [200, 620] }\n",
            );
        } else {
            script += &scenery(lines, &ahead);
        }
        write(
            folder.join(format!("data/scripts/r{number:04}.story")),
            script,
        );
    }
}

/// An open way `ahead`, and objects of 10 lines.
fn scenery(lines: &[String], ahead: &str) -> String {
    let mut script = format!("    exit ahead \"ahead\":\n        on use:\n            {ahead}\n");
    for (thing, lines) in lines.chunks(10).enumerate() {
        writeln!(script, "    object t{thing} \"thing\":\n        on look:").unwrap();
        script += &said(lines, 12);
    }
    script
}

/// A character whose dialog gives the key to the way `ahead`, and a block that names each object
/// from outside its room.
fn puzzle(n: usize, lines: &[String], ahead: &str) -> String {
    let mut script = format!(
        r#"    exit ahead "ahead":
        on use key{n}:
            drop key{n}
            set open{n} = true
            do tour{n}
        on use:
            if open{n}:
                {ahead}
    object guard{n}:
        on talk:
            dialog:
                "back":
                    leave
"#
    );
    let mut rest = format!(
        "var open{n} = false\ncharacter guard{n} \"Bench\"\nitem key{n} \"thing\"\nblock tour{n}:\n"
    );
    let (talk, things) = lines.split_at(lines.len() / 5);
    for (option, lines) in talk.chunks(4).enumerate() {
        writeln!(script, "{:16}\"{}\" once:", "", lines[0]).unwrap();
        script += &said(&lines[1..], 20);
        if option == 0 {
            writeln!(script, "{:20}take key{n}", "").unwrap();
        }
    }
    for (thing, lines) in things.chunks(10).enumerate() {
        writeln!(
            script,
            "    object t{n}_{thing} \"thing\":\n        on look:"
        )
        .unwrap();
        script += &said(&lines[1..], 12);
        writeln!(rest, "    show t{n}_{thing}\n    walk to t{n}_{thing}").unwrap();
        rest += &said(&lines[..1], 4);
    }
    script + &rest
}

/// How many of the lines `picked` have their `german` in the game's file, under review or not.
pub fn reattached(folder: &Path, lines: &[String], german: &[String], picked: &[usize]) -> usize {
    let catalog: Catalog = Catalog::read(&Assets::folder(folder)).unwrap();
    let de = catalog.languages().require("de").unwrap();
    let text = |index: usize| {
        catalog
            .find(LineKey::new(&lines[index], ""))
            .unwrap()
            .text(de)
    };
    picked
        .iter()
        .filter(|&&index| text(index) == german[index])
        .count()
}
