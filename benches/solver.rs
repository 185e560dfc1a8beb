//! The solver on 50 rooms, 200 puzzles in 50 chains and 500 say-once options, and on the demo.
//!
//! `cargo bench --bench solver [-- TRAPS]`, for that many traps of each kind in each style. With
//! `-- 200` one is planted at every puzzle.

#[path = "../tests/all/support/puzzles.rs"]
mod puzzles;
mod support;

use dragoman::Assets;
use dragoman::internals::game::Game;
use dragoman::internals::solve::{self, USUAL_BUDGET, Verdict};
use puzzles::{LENGTH, STYLES, Style, TRAPS};
use support::{median, resident, time};

const SIZE: usize = 50;

fn compile(script: String) -> Game {
    let files = [
        ("data/game.yaml", puzzles::MANIFEST.to_owned()),
        ("data/scripts/main.story", script),
    ];
    dragoman::internals::script::compile(&Assets::memory(
        files.map(|(name, text)| (name, text.into_bytes())),
    ))
    .unwrap()
}

fn main() {
    let traps: usize = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(5);
    let demo =
        dragoman::internals::script::compile(&Assets::folder(env!("CARGO_MANIFEST_DIR"))).unwrap();
    let times: Vec<f64> = demo
        .lines
        .ids()
        .map(|line| time(|| _ = solve::find(&demo, line, USUAL_BUDGET)))
        .collect();
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "demo: going to a line takes {:.1} ms, and {slowest:.0} ms at most",
        median(times)
    );
    for style in STYLES {
        // Two players have the square of the rooms to be in.
        let size = if style == Style::Pair { SIZE / 3 } else { SIZE };
        let game = compile(puzzles::script(size, style, None, 0));
        let proof = time(|| assert_eq!(solve::solve(&game, USUAL_BUDGET).verdict, Verdict::Sound));
        let mut undecided = 0;
        let whole = time(|| {
            let report = dragoman::internals::tools::solve::run(&game, USUAL_BUDGET, &|_| ());
            undecided = report.text.matches("could not decide").count();
        });
        println!(
            "{style:?}, {size} rooms: proved in {proof:.0} ms, {whole:.0} ms with every line and number ({undecided} undecided); peak {:.0} MiB",
            resident("VmHWM")
        );
        // With two players, finding one trap can take most of a minute or more.
        for trap in TRAPS
            .into_iter()
            .filter(|_| traps > 0 && style != Style::Pair)
        {
            let find = |number: usize| {
                // The first two puzzles earn the coins, so there are none to waste before them.
                let at = ((2 * number + 1) * size * LENGTH / (2 * traps)).max(2);
                let game = compile(puzzles::script(
                    size,
                    style,
                    Some((trap, at)),
                    number as u64,
                ));
                time(|| {
                    let verdict = solve::solve(&game, USUAL_BUDGET).verdict;
                    assert!(
                        matches!(verdict, Verdict::DeadEnd { .. }),
                        "{style:?}: {trap:?} at {at}: {verdict:?}"
                    );
                })
            };
            let times: Vec<f64> = (0..traps).map(find).collect();
            let slowest = times.iter().copied().fold(0.0, f64::max);
            println!(
                "  {trap:?}: all {traps} found, in {:.0} ms, and {slowest:.0} ms at most",
                median(times)
            );
        }
    }
    println!("peak {:.0} MiB", resident("VmHWM"));
}
