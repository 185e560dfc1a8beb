//! The same measures on the demo and on games of each size, side by side.

use std::path::Path;

use super::games::{write_demo, write_rooms, write_text};
use super::prose::Prose;
use super::sizes;

/// What was measured, with its milliseconds and, if known, its peak MiB.
pub type Figures = Vec<(String, f64, Option<f64>)>;

/// `measure` is given a game's folder, and unless that is the demo its base and German lines.
pub fn compare(measure: impl Fn(&Path, Option<&[Vec<String>; 2]>) -> Figures) {
    let of = |game: Option<(Prose, usize)>| {
        let folder = tempfile::tempdir().unwrap();
        let lines = game.map(|(prose, count)| write_text(folder.path(), prose, count));
        match &lines {
            Some([base, _]) => write_rooms(folder.path(), base),
            None => write_demo(folder.path()),
        }
        measure(folder.path(), lines.as_ref())
    };
    println!("the demo");
    print(&[of(None)]);
    for prose in Prose::chosen() {
        println!(
            "\n{prose:?} text at {:?} lines, and how many times as much the last takes as the first",
            sizes()
        );
        print(
            &sizes()
                .into_iter()
                .map(|count| of(Some((prose, count))))
                .collect::<Vec<_>>(),
        );
    }
}

fn print(games: &[Figures]) {
    let columns = |values: Vec<f64>, unit: &str| {
        let each: String = values.iter().map(|value| format!("{value:>9.1}")).collect();
        match values[..] {
            [] => String::new(),
            [_] => format!("{each} {unit}"),
            [first, .., last] => format!("{each} {unit} {:>5.1}x", last / first),
        }
    };
    for (name, ..) in &games[0] {
        let rows = games.iter().flatten().filter(|(other, ..)| other == name);
        let (times, memory) = (rows.clone().map(|row| row.1), rows.filter_map(|row| row.2));
        println!(
            "{name:<42}{}{}",
            columns(times.collect(), "ms"),
            columns(memory.collect(), "MiB")
        );
    }
}
