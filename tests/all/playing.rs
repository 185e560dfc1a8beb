//! Walking, cutscenes, dialogs and the interface.

use std::rc::Rc;

use dragoman::internals::geometry::Point;
use dragoman::internals::sim::{self, Command, Facts, Stage, State};
use dragoman::internals::tools::replay::{Replay, parse_step};
use dragoman::internals::ui::{Draw, Page, Press, Setting};
use dragoman::locale::LanguageIndex;
use sdl2::keyboard::Keycode;

use crate::support::player::{Device, Player};
use crate::support::{Folder, assert_has, hall, repository};

#[test]
fn a_walk_always_ends_on_walkable_ground_and_check_reports_an_island() {
    let folder = Folder::game(
        "room hall \"Hall\":\n    object far \"far\":\n        on use:\n            \"Hm.\"\n",
        "locales: [en]",
    );
    folder.write(
        "data/rooms/hall.yaml",
        "walk:\n- [[100, 700], [333, 401], [700, 457], [801, 700]]\n- [[1000, 500], [1200, 500], [1200, 700]]\nholes:\n- [[400, 500], [500, 500], [500, 700], [400, 700]]\n\
         spots: { start: [100, 700] }\nobjects:\n  far: { at: [1050, 200], stand: [1150, 550] }\n",
    );
    let mut player = Player::new(&folder, "en");
    let floor = Stage::walk_area(&player.app.project().game, &player.app.state().story);
    for click in [
        (333.0, 401.0),
        (10.0, 300.0),
        (450.0, 650.0),
        (700.0, 690.0),
        (150.0, 690.0),
        (1150.0, 600.0),
        (640.0, 100.0),
    ] {
        player.point(Point::new(click.0, click.1), false);
        while player.app.state().player().is_walking() {
            player.wait(17);
            assert!(
                floor.contains(player.app.state().player().at),
                "{:?}",
                player.app.state().player().at
            );
        }
    }
    player.play("use far");
    assert!(
        floor.contains(player.app.state().player().at)
            && player.app.state().player().at.x > 700.0
            && player.history() == ["Hm."]
    );
    assert_has(
        &folder.ok("check"),
        &[
            "`hall/far` is where the player cannot walk to",
            "main.story:2",
        ],
    );
    // The hole is flush with the bottom edge, so the way is over it.
    assert_eq!(
        floor.path(Point::new(300.0, 700.0), Point::new(600.0, 700.0)),
        [(400.0, 500.0), (500.0, 500.0), (600.0, 700.0)].map(|(x, y)| Point::new(x, y))
    );
}

#[test]
fn skipping_a_cutscene_at_any_tick_gives_the_state_of_watching_it() {
    let project = Folder::lighthouse().project();
    let (game, steps) = (
        &project.game,
        std::fs::read_to_string(repository().join("tests/scenarios/lighthouse/steps.txt")).unwrap(),
    );
    let mut replay = Replay::start(&project, LanguageIndex::BASE).unwrap();
    let mut starts = vec![State::start(game, 0).0];
    for step in steps
        .lines()
        .filter(|step| !step.is_empty() && !step.starts_with('#') && !step.starts_with("lang"))
    {
        let mut state = replay.state.clone();
        sim::step(
            game,
            &mut state,
            parse_step(game, &replay.state, step).unwrap(),
        );
        starts.push(state);
        replay.step(step).unwrap();
    }
    let tick = |state: &mut State| {
        let done = state
            .main
            .speech
            .as_ref()
            .filter(|_| state.stage.tick.is_multiple_of(20));
        let command = done.map_or(Command::Tick, |said| Command::LineDone(said.serial));
        sim::step(game, state, command);
    };
    let outcome = |mut state: State| {
        while !state.awaits_player() {
            tick(&mut state);
        }
        let state = state.into_snapshot();
        let poses: Vec<_> = state
            .stage
            .actors
            .iter()
            .map(|actor| (actor.at, actor.facing))
            .collect();
        (
            state.story,
            poses,
            state.stage.music,
            state.stage.fade.to,
            state.history,
        )
    };
    let (mut skips, mut has_changed_room) = (0, false);
    for mut state in starts {
        let watched = outcome(state.clone());
        while !state.awaits_player() {
            if state.main.stack.is_in_cutscene() {
                let mut skipped = state.clone();
                sim::step(game, &mut skipped, Command::Skip);
                assert!(!skipped.main.stack.is_in_cutscene());
                has_changed_room |= skipped.story.room() != state.story.room();
                assert_eq!(outcome(skipped), watched);
                skips += 1;
            }
            tick(&mut state);
        }
    }
    assert!(skips > 300 && has_changed_room);
}

#[test]
fn a_cutscene_is_skipped_by_its_button_or_by_escape() {
    let folder = Folder::lighthouse();
    let skips: [&dyn Fn(&mut Player); 2] = [&|player| player.press(Press::Skip), &|player| {
        player.key(Keycode::ESCAPE)
    }];
    for skip in skips {
        let mut player = Player::new(&folder, "en");
        skip(&mut player);
        assert!(player.app.state().is_free() && player.app.ui().page().is_none());
    }
}

#[test]
fn a_nested_dialog_that_is_used_up_goes_back_to_its_parent() {
    let script = hall(&[
        "dialog:",
        "    \"Ask.\":",
        "        dialog:",
        "            \"Why?\" once",
        "            \"How?\" once",
        "    \"Bye.\":",
        "        leave",
    ]);
    let mut player = Player::new(&Folder::game(&script, "locales: [en]"), "en");
    player.play("choose 1; choose 1");
    assert_eq!(player.options(), ["How?"]);
    player.play("choose 1");
    assert_eq!(player.options(), ["Ask.", "Bye."]);
}

#[test]
fn a_menu_that_a_key_opens_ignores_a_resting_mouse() {
    let mut player = Player::new(&Folder::game("room hall \"Hall\"", "locales: [en]"), "en");
    player.point(Point::new(640.0, 440.0), false);
    player.key(Keycode::ESCAPE);
    assert_eq!(player.app.ui().focus(), Some(Press::Back));
}

#[test]
fn one_tap_is_one_action() {
    let mut player = Player::new(
        &Folder::game(
            &hall(&["\"One.\"", "\"Two.\"", "\"Three.\""]),
            "locales: [en]",
        ),
        "en",
    );
    player.device = Device::Touch;
    player.point(Point::new(600.0, 300.0), false);
    assert_eq!(player.line(), "Two.");
}

#[test]
fn a_second_click_on_an_exit_leaves_at_once_and_the_old_room_is_released() {
    let folder = Folder::game(
        "room hall \"Hall\":\n    exit door \"door\" to yard\nroom yard \"Yard\"\n",
        "locales: [en]",
    );
    folder.write(
        "data/rooms/hall.yaml",
        "background: hall.png\nobjects:\n  door: { at: [1000, 200] }\n",
    );
    folder.image("data/hall.png", (1280, 720), [9, 9, 90]);
    let mut player = Player::new(&folder, "en");
    let background = player.app.draws().iter().find_map(|draw| match draw {
        Draw::Image { picture, .. } => Some(Rc::downgrade(picture)),
        _ => None,
    });
    let room = |player: &Player| {
        player
            .app
            .project()
            .game
            .rooms
            .name(player.app.state().story.room())
            .to_owned()
    };
    player.begin("use door");
    assert_eq!(
        (
            room(&player),
            background.as_ref().unwrap().upgrade().unwrap().size().x
        ),
        ("hall".to_owned(), 1280.0)
    );
    player.begin("use door");
    assert_eq!(
        (room(&player), background.unwrap().strong_count()),
        ("yard".to_owned(), 0)
    );
}

#[test]
fn rooms_that_send_the_player_to_each_other_for_ever_are_stopped() {
    let folder = Folder::game(
        &(hall(&["go yard"]) + "room yard \"Yard\":\n    on enter:\n        go hall\n"),
        "locales: [en]",
    );
    let player = Player::new(&folder, "en");
    assert!(player.app.state().is_free());
    assert_has(&player.problems(), &["never ends"]);
}

#[test]
fn things_are_drawn_by_depth_and_scale_and_layers_move_by_parallax() {
    const ADA: [u8; 3] = [250, 0, 0];
    const FAR: [u8; 3] = [0, 250, 0];
    let folder = Folder::game("room hall \"Hall\"", "locales: [en]");
    folder.write(
        "data/game.yaml",
        format!(
            "{}pixel_art: true\ncharacters: {{ ada: {{ image: ada.png }} }}\n",
            crate::support::MANIFEST
        ),
    );
    folder.write(
        "data/rooms/hall.yaml",
        "background: hall.png\nwalk: [[[0, 300], [2560, 300], [2560, 700], [0, 700]]]\nscale: { 300: 0.5, 600: 1 }\nspots: { start: [100, 650] }\n\
         walk_behinds: [{ area: [[300, 0], [500, 0], [500, 400], [300, 400]] }]\nlayers: [{ image: far.png, at: [900, 100], parallax: 0.5, depth: 1 }]\n",
    );
    folder.image("data/hall.png", (1280, 360), [9, 9, 90]);
    folder.image("data/ada.png", (40, 100), ADA);
    folder.image("data/far.png", (10, 10), FAR);
    let mut player = Player::new(&folder, "en");
    let walk = |player: &mut Player, x: f32, y: f32| {
        player.point(Point::new(x, y), false);
        player.wait(12_000);
        player.count(ADA)
    };
    assert_eq!(
        [
            (100.0, 650.0),
            (100.0, 200.0),
            (400.0, 350.0),
            (400.0, 650.0)
        ]
        .map(|(x, y)| walk(&mut player, x, y)),
        [4000, 1000, 0, 4000]
    );
    walk(&mut player, 1039.5, 650.0);
    assert_eq!(player.app.state().stage.camera.x.round(), 400.0);
    assert_eq!(
        player
            .pixels()
            .enumerate_pixels()
            .find(|(.., pixel)| pixel.0[..3] == FAR)
            .unwrap()
            .0,
        700
    );
}

#[test]
fn pixel_art_is_enlarged_by_whole_numbers_with_hard_edges() {
    let mut player = Player::new(&Folder::lighthouse(), "en");
    player.settle();
    player.window.size = Point::new(1100.0, 700.0);
    player.wait(1000);
    let screen = player.pixels();
    // Three times 320 by 180, in the middle. This row of it is the ground, with no text on it.
    assert_eq!(
        (screen[(69, 600)].0, screen[(1030, 600)].0),
        ([0, 0, 0, 255], [0, 0, 0, 255])
    );
    assert!(
        (70..1030).all(|x| screen[(x, 600)] == screen[(x - (x - 70) % 3, 600)])
            && (70..1030).any(|x| screen[(x, 600)] != screen[(70, 600)])
    );
}

#[test]
fn each_setting_changes_what_is_shown_and_is_kept() {
    let folder = Folder::game(
        &(hall(&["\"Hello.\""]) + "    object box \"box\"\n"),
        "locales: [en, fr]\nlines: [{ en: Hello., fr: Bonjour. }]",
    );
    for setting in [
        Setting::TextSize,
        Setting::Backing,
        Setting::SpeakerNames,
        Setting::SecondLanguage,
        Setting::Hotspots,
    ] {
        let mut player = Player::new(&folder, "en");
        player.wait(if setting == Setting::Hotspots {
            5000
        } else {
            0
        });
        let before = player.pixels();
        player.device = Device::Touch;
        [
            Press::Open(Page::Pause),
            Press::Open(Page::Settings),
            Press::Setting(setting),
            Press::Back,
            Press::Back,
        ]
        .into_iter()
        .for_each(|press| player.press(press));
        assert!(
            player.app.ui().page().is_none() && player.pixels() != before,
            "{setting:?}"
        );
        assert_eq!(
            Player::with(&folder, Default::default(), player.storage.clone())
                .app
                .settings(),
            player.app.settings()
        );
    }
    let mut player = Player::new(&folder, "en");
    [Press::Open(Page::Pause), Press::Open(Page::Settings)]
        .into_iter()
        .for_each(|press| player.press(press));
    (0..2).for_each(|_| player.press(Press::Adjust(Setting::TextSpeed, true)));
    (0..2).for_each(|_| player.key(Keycode::ESCAPE));
    player.wait(20_000);
    assert_eq!(player.line(), "Hello.");
}

#[test]
fn the_layout_mirrors_for_a_right_to_left_language() {
    let folder = Folder::game(
        &format!("item key \"key\"\n{}", hall(&["take key"])),
        "locales: [en, he]",
    );
    let places = |language: &str| {
        let player = Player::new(&folder, language);
        [
            Press::Open(Page::Pause),
            Press::Target(player.target("key")),
        ]
        .map(|press| player.app.ui().find(press).unwrap().x.round())
    };
    assert_eq!(places("he"), places("en").map(|x| 1280.0 - x));
}
