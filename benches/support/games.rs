//! Game folders to measure.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use dragoman::assets::Assets;
use dragoman::locale::{Catalog, LineKey};

use super::prose::Prose;
use super::write;

pub const CJK_FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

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
    let mut text = format!("locales: [{}]\nlines:\n", ids.join(", "));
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

/// A row of rooms with the ending in the last. Each has 20 objects of 10 lines.
pub fn write_rooms(folder: &Path, lines: &[String]) {
    let last = lines.len().div_ceil(200) - 1;
    for (number, lines) in lines.chunks(200).enumerate() {
        let mut script = format!(
            "room r{number} \"Bench\":\n    exit back \"back\" to r{}\n",
            number.saturating_sub(1)
        );
        if number < last {
            writeln!(script, "    exit ahead \"ahead\" to r{}", number + 1).unwrap();
        } else {
            script += "    exit ahead \"ahead\":\n        on use:\n            end\n";
        }
        for (thing, lines) in lines.chunks(10).enumerate() {
            write!(
                script,
                "    object t{thing} \"thing\":\n        on look:\n{}",
                said(lines, 12)
            )
            .unwrap();
        }
        write(
            folder.join(format!("data/scripts/r{number:04}.story")),
            script,
        );
    }
}

/// How many of the lines `picked` have their `german` in the game's file, under review or not.
pub fn reattached(folder: &Path, lines: &[String], german: &[String], picked: &[usize]) -> usize {
    let catalog: Catalog = dragoman::project::read_catalog(&Assets::folder(folder)).unwrap();
    let de = catalog.languages().require("de").unwrap();
    let text = |index: usize| {
        catalog
            .file()
            .find(LineKey::new(&lines[index], ""))
            .unwrap()
            .text(de)
    };
    picked
        .iter()
        .filter(|&&index| text(index) == german[index])
        .count()
}
