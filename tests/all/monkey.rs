//! A player who presses everything at random.

use dragoman::internals::app::{HostEvent, Options};
use dragoman::internals::geometry::Point;
use dragoman::internals::ui::{Input, Key, Page, Press, SaveSlot, TouchPhase};
use sdl2::keyboard::Keycode;

use crate::support::player::{Device, Player};
use crate::support::{Folder, repository};

const KEYS: [Key; 20] = {
    use Key::*;
    [
        Up,
        Down,
        Left,
        Right,
        Next,
        Next,
        Next,
        Previous,
        Confirm,
        Confirm,
        Confirm,
        Confirm,
        Look,
        Cancel,
        Menu,
        SwitchCharacter,
        History,
        Overlay,
        NextLanguage,
        FullScreen,
    ]
};

/// Gets back to walking about, by what a player would try.
fn find_the_way_out(player: &mut Player, random: &mut fastrand::Rng) {
    for _ in 0..2000 {
        let state = player.app.state();
        match player.app.ui().page() {
            Some(Page::Title) => player.press(Press::NewGame),
            Some(Page::StartOver) => player.press(Press::Confirm),
            Some(Page::End) => player.press(Press::ToTitle),
            Some(_) => player.key(Keycode::ESCAPE),
            None if state.main.stack.is_choosing => player.host(
                0,
                &[HostEvent::Input(Input::Key(Key::Digit(random.u8(1..6))))],
            ),
            None if !state.awaits_player() => player.settle(),
            None if player.app.ui().find(Press::Ground).is_some() => return,
            None => player.key(Keycode::ESCAPE),
        }
    }
    panic!("stuck in {:?}", player.app.state());
}

/// Returns how many different pages and lines it came to.
fn play_at_random(seed: u64, inputs: usize) -> (usize, usize) {
    let (folder, mut random) = (Folder::lighthouse(), fastrand::Rng::with_seed(seed));
    let steps =
        std::fs::read_to_string(repository().join("tests/scenarios/lighthouse/steps.txt")).unwrap();
    let scripts: Vec<String> = folder
        .project()
        .files
        .iter()
        .filter(|name| name.ends_with(".story"))
        .cloned()
        .collect();
    let originals: Vec<String> = scripts.iter().map(|name| folder.read(name)).collect();
    let mut player = Player::with(
        &folder,
        Options {
            skips_title: true,
            ..Options::default()
        },
        Default::default(),
    );
    let mixer = player.app.connect_sound();
    // A save from late in the story, so that loading takes it there too.
    player.play(steps.split("use stairs").next().unwrap());
    [
        Press::Open(Page::Pause),
        Press::Open(Page::Save),
        Press::Save(SaveSlot(2)),
    ]
    .into_iter()
    .for_each(|press| player.press(press));
    let (mut pages, mut lines) = (
        std::collections::HashSet::new(),
        std::collections::HashSet::new(),
    );

    for turn in 1..=inputs {
        let at = Point::new(
            player.window.size.x * (random.f32() * 1.1 - 0.05),
            player.window.size.y * (random.f32() * 1.1 - 0.05),
        );
        // Chance alone would keep it in the menus, and seldom hit anything in the scene.
        let aim = random.choice(player.app.state().story.targets(&player.app.project().game));
        let at = aim
            .and_then(|target| player.app.ui().find(Press::Target(target)))
            .filter(|_| random.bool())
            .unwrap_or(at);
        let event = match random.u32(..1000) {
            _ if player.app.ui().page().is_some() && random.u8(..5) == 0 => {
                HostEvent::Input(Input::Key(Key::Cancel))
            }
            0..400 => HostEvent::Input(Input::Key(KEYS[random.usize(..KEYS.len())])),
            400..650 => HostEvent::Input(Input::Click {
                at,
                is_secondary: random.u8(..4) == 0,
            }),
            650..800 => HostEvent::Input(Input::Touch(
                [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up][random.usize(..3)],
                at,
            )),
            800..900 => HostEvent::Input(Input::Pointer((random.u8(..9) > 0).then_some(at))),
            900..940 => HostEvent::Input(Input::Wheel(random.f32() * 8.0 - 4.0)),
            940..985 => HostEvent::Input(Input::Key(Key::Digit(random.u8(..10)))),
            985..993 => [
                HostEvent::Suspended,
                HostEvent::Resumed,
                HostEvent::Resumed,
                HostEvent::Input(Input::Key(Key::Reload)),
            ][random.usize(..4)]
            .clone(),
            993..995 => {
                player.window.size = [
                    Point::new(1.0, 1.0),
                    Point::new(360.0, 640.0),
                    Point::new(640.0, 360.0),
                    Point::new(844.0, 390.0),
                ][random.usize(..4)];
                HostEvent::Exposed
            }
            _ => {
                // The author removes a line of a script, which may or may not still compile.
                let which = random.usize(..scripts.len());
                let mut lines: Vec<&str> = originals[which].lines().collect();
                lines.remove(random.usize(..lines.len()));
                folder.write(
                    &scripts[which],
                    if random.bool() {
                        lines.join("\n")
                    } else {
                        originals[which].clone()
                    },
                );
                HostEvent::FilesChanged
            }
        };
        player.host([0, 17, 250, 900][random.usize(..4)], &[event]);
        // Skips what would take many inputs to sit through.
        if player.app.ui().page().is_none() && random.u8(..20) == 0 {
            // By keys, since in a window of one pixel a click lands on the menu's button.
            player.device = Device::Keyboard;
            player.settle();
            player.device = Device::Mouse;
        }
        pages.insert(
            player
                .app
                .ui()
                .page()
                .map(|page| std::mem::discriminant(&page)),
        );
        lines.extend(
            player
                .app
                .state()
                .history
                .iter()
                .rev()
                .take(3)
                .map(|said| format!("{:?}", said.words)),
        );
        if turn % 500 == 0 {
            mixer.fill(&mut [0.0; 4096]);
            player.window.size = Point::new(640.0, 360.0);
            scripts
                .iter()
                .zip(&originals)
                .for_each(|(name, text)| folder.write(name, text));
            player.key(Keycode::F5);
            assert_eq!(player.problems(), "");
            find_the_way_out(&mut player, &mut random);
        }
    }
    assert!(player.storage.files.borrow().len() >= 3);
    (pages.len(), lines.len())
}

#[test]
fn four_thousand_inputs_neither_crash_nor_trap() {
    let (pages, lines) = play_at_random(3, 4000);
    assert!(pages >= 6 && lines >= 6, "{pages} pages, {lines} lines");
}

#[test]
#[ignore = "takes long"]
fn nor_do_a_hundred_thousand() {
    let play = |seed| {
        let (pages, lines) = play_at_random(seed, 50_000);
        assert!(pages >= 10 && lines >= 15, "{pages} pages, {lines} lines");
    };
    std::thread::scope(|threads| {
        threads.spawn(|| play(1));
        play(2);
    });
}
