//! Each folder of `tests/scenarios` is a game, its steps, and their transcript.

use std::path::PathBuf;

use dragoman::diagnostic::Source;
use dragoman::internals::save::Save;
use dragoman::internals::sim::{self, Command, Event, State};
use dragoman::internals::tools::replay::Replay;
use dragoman::internals::ui::Page;
use dragoman::locale::LanguageIndex;

use crate::support::player::{Device, Player};
use crate::support::{Folder, assert_has, repository};

fn scenarios() -> Vec<PathBuf> {
    let own = std::fs::read_dir(repository().join("tests/scenarios"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let all: Vec<PathBuf> = own.collect();
    assert!(all.len() >= 6);
    all
}

/// Every scenario and the demo, each with its steps.
pub fn games() -> Vec<(Folder, String)> {
    let all = scenarios()
        .into_iter()
        .map(|path| (path.join("steps.txt"), path));
    let all = all.chain([(
        repository().join("tests/demo.steps"),
        repository().to_owned(),
    )]);
    all.map(|(steps, game)| {
        (
            Folder::copy_of(&game),
            std::fs::read_to_string(steps).unwrap(),
        )
    })
    .collect()
}

#[test]
fn each_replays_to_its_transcript() {
    for path in scenarios() {
        assert_replays(&path);
    }
}

/// Replays the scenario in the folder `path`, and compares that with its transcript.
pub fn assert_replays(path: &std::path::Path) {
    let folder = Folder::copy_of(path);
    let base = folder.project().languages().base().id.to_string();
    let output = folder.run(&[
        "replay",
        ".",
        path.join("steps.txt").to_str().unwrap(),
        "--lang",
        &base,
    ]);
    assert_eq!(
        (output.status, output.out),
        (
            0,
            std::fs::read_to_string(path.join("transcript.txt")).unwrap()
        ),
        "{path:?}: {}",
        output.err
    );
}

#[test]
fn a_save_and_load_after_each_step_changes_nothing_in_any_language() {
    for (folder, steps) in games() {
        let (project, file) = (
            folder.project(),
            folder.path("../game.save").display().to_string(),
        );
        for language in project.languages().indices() {
            let (mut plain, mut saving) = (
                Replay::start(&project, language).unwrap(),
                Replay::start(&project, language).unwrap(),
            );
            for step in steps.lines().filter(|step| {
                !step.is_empty() && !step.starts_with('#') && !step.starts_with("lang")
            }) {
                saving.step(&format!("save {file}")).unwrap();
                saving.state = State::start(&project.game, 99).0;
                saving.step(&format!("load {file}")).unwrap();
                for replay in [&mut plain, &mut saving] {
                    replay.transcript.clear();
                    replay.step(step).unwrap();
                }
                assert_eq!(saving.transcript, plain.transcript);
                assert_eq!(
                    (&saving.state.story, &saving.state.history),
                    (&plain.state.story, &plain.state.history)
                );
            }
            assert!(saving.state.story.ended);
        }
    }
}

#[test]
fn a_save_and_load_in_mid_line_walk_and_cutscene_changes_nothing() {
    for (folder, steps) in games() {
        let game = folder.project().game;
        let play = |is_saving: bool| {
            let (mut state, mut events) = State::start(&game, 0);
            let mut steps = steps.lines().filter(|step| {
                !step.is_empty() && !step.starts_with('#') && !step.starts_with("lang")
            });
            for turn in 0.. {
                if is_saving && turn % 7 == 0 {
                    state = Save::from_bytes(&game, &Save::of(&game, &state, 0).to_bytes())
                        .unwrap()
                        .restore(&game);
                }
                let command = match &state.main.speech {
                    _ if state.story.ended => break,
                    _ if state.awaits_player() => dragoman::internals::tools::replay::parse_step(
                        &game,
                        &state,
                        steps.next().unwrap(),
                    )
                    .unwrap(),
                    Some(said) if turn % 9 == 0 => Command::LineDone(said.serial),
                    _ => Command::Tick,
                };
                events.extend(sim::step(&game, &mut state, command));
            }
            (
                state.story.clone(),
                state.player().clone(),
                state.stage.tick,
                events
                    .into_iter()
                    .filter(|event| matches!(event, Event::Said(_)))
                    .collect::<Vec<_>>(),
            )
        };
        assert_eq!(play(true), play(false), "{}", game.id);
    }
}

fn each_is_won_with(device: Device) {
    for (folder, steps) in games() {
        let project = folder.project();
        let mut replay = Replay::start(&project, LanguageIndex::BASE).unwrap();
        replay.run(&Source::new("steps", steps.as_str())).unwrap();
        let mut player = Player::new(&folder, project.languages().base().id.as_str());
        player.device = device;
        player.play(&steps);
        assert_eq!(
            (player.app.ui().page(), &player.app.state().story),
            (Some(Page::End), &replay.state.story)
        );
        assert_eq!(player.problems(), "");
    }
}

#[test]
fn each_is_won_with_the_mouse() {
    each_is_won_with(Device::Mouse);
}

#[test]
fn each_is_won_with_the_keyboard_alone() {
    each_is_won_with(Device::Keyboard);
}

#[test]
fn each_is_won_with_a_gamepad() {
    each_is_won_with(Device::Gamepad);
}

#[test]
fn each_is_won_by_touch() {
    each_is_won_with(Device::Touch);
}

#[test]
fn the_demo_has_no_dead_end_and_its_winning_steps_replay_in_every_language() {
    let folder = Folder::copy_of(repository());
    let steps = folder.ok("solve");
    assert_has(&steps, &["There is no dead end"]);
    assert!(
        !steps.contains("never shown") && !steps.contains("could not decide"),
        "{steps}"
    );
    folder.write("steps", steps);
    let languages = ["en", "fr", "fr_CA", "de", "pt_BR", "ru", "ar", "hi", "ja"];
    let transcripts =
        languages.map(|language| folder.ok(&format!("replay . steps --lang {language}")));
    assert!(
        transcripts
            .iter()
            .all(|transcript| transcript.contains("[end]"))
    );
    let distinct: std::collections::HashSet<_> = transcripts.iter().collect();
    assert_eq!(distinct.len(), languages.len());
}

#[test]
fn the_demo_is_clean_and_synced() {
    let folder = Folder::copy_of(repository());
    folder.ok("check --strict");
    folder.ok("sync --check");
}

#[test]
fn a_new_game_plays_to_its_end_and_is_never_overwritten() {
    let folder = Folder::empty();
    folder.ok("new mine");
    folder.write(
        "steps",
        "use desk\ntalk cat\nchoose 2\nchoose 1\nshot end.png\nuse key on door\n",
    );
    assert_has(
        &folder.ok("replay mine steps --lang fr"),
        &["sam: J'ai trouvé 3 pièces.", "[end]"],
    );
    assert_eq!(
        image::image_dimensions(folder.path("end.png")).unwrap(),
        (1280, 720)
    );
    folder.ok("check mine --strict");
    folder.ok("sync mine --check");
    assert_has(&folder.fails("new mine"), &["already there"]);
}

#[test]
fn a_step_that_cannot_be_taken_names_its_line() {
    let folder = Folder::lighthouse();
    for (step, cause) in [
        ("use dor", "did you mean `door`?"),
        ("choose 1", "no dialog"),
        ("use crank on door", "inventory"),
        ("lang xx", "no language"),
        ("jump", "not a step"),
    ] {
        folder.write(
            "steps",
            format!("# A comment.\r\n\r\nlook crate\r\n{step}\r\n"),
        );
        assert_has(
            &folder.fails("replay . steps"),
            &["> look crate", "steps:4", cause],
        );
    }
    assert_eq!(folder.run(&["replay"]).status, 2);
}
