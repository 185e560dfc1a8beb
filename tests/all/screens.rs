//! Every screen, in three scripts, with the largest text and on a phone.
//!
//! With `SCREENS=FOLDER` set, each is also saved there to be looked at.

use dragoman::internals::app::{MemoryStorage, Options};
use dragoman::internals::geometry::{Point, Rect};
use dragoman::internals::project::TextRef;
use dragoman::internals::ui::{Draw, Page, Press, SaveSlot, ShownText, Window};

use crate::support::Folder;
use crate::support::player::{Device, Player};

/// Nothing but scenery and what scrolls may cross the edge of the window.
fn inspect(player: &Player, name: &str) {
    let window = Rect::at(Point::default(), player.window.size);
    let mut clip = window;
    for draw in player.app.draws() {
        match draw {
            Draw::Clip(rect) => clip = *rect,
            Draw::Fill { rect, .. } if clip == window => {
                assert_eq!(rect.intersection(window), *rect, "{name}")
            }
            _ => {}
        }
    }
    assert_eq!(player.problems(), "");
    if let Some(folder) = std::env::var_os("SCREENS") {
        player
            .pixels()
            .save(std::path::Path::new(&folder).join(format!("{name}.png")))
            .unwrap();
    }
}

fn tour(language: &str, name: &str, window: Window, settings: &str) {
    let (folder, storage) = (Folder::lighthouse(), MemoryStorage::default());
    let files = [("settings.yaml", settings), ("slot-2.save", "")];
    storage
        .files
        .borrow_mut()
        .extend(files.map(|(name, text)| (name.to_owned(), text.into())));
    let mut player = Player::with(
        &folder,
        Options {
            language: Some(language.to_owned()),
            ..Options::default()
        },
        storage,
    );
    (player.window, player.device) = (
        window,
        if window.density > 1.0 {
            Device::Touch
        } else {
            Device::Mouse
        },
    );
    let mut count = 0;
    let mut look = |player: &mut Player| {
        player.wait(0);
        count += 1;
        inspect(player, &format!("{name}-{language}-{count:02}"));
    };
    look(&mut player);
    player.press(Press::NewGame);
    player.until_spoken();
    look(&mut player);
    for steps in [
        "look board",
        "close; kick crate; talk odo",
        "choose 1; choose 1; choose 1; choose 2",
    ] {
        player.play(steps);
        look(&mut player);
    }
    player.press(Press::Target(player.target("odo")));
    look(&mut player);
    player.press(Press::Outside);
    let open = Press::Open;
    let ways = [
        &[open(Page::Pause)][..],
        &[open(Page::Settings)],
        &[Press::Back, open(Page::Language)],
        &[Press::Back, open(Page::History)],
        &[
            Press::Back,
            open(Page::Save),
            Press::Save(SaveSlot(1)),
            open(Page::Pause),
            open(Page::Save),
        ],
        &[Press::Save(SaveSlot(1))],
        &[Press::Back, Press::Back, open(Page::Load)],
    ];
    for way in ways {
        way.iter().for_each(|&press| player.press(press));
        player.wait(2000);
        look(&mut player);
    }
    (0..2).for_each(|_| player.press(Press::Back));
    player.play("use crank on bo; play as bo; use crank on winch; play as ines; use lock; use three; use one; use two");
    look(&mut player);
    player.play("use open; use door; use candle on matches; use flame on lamp");
    assert_eq!(player.app.ui().page(), Some(Page::End));
    look(&mut player);
}

#[test]
fn every_screen_can_be_reached_and_stays_in_the_window() {
    let desktop = Window {
        size: Point::new(1280.0, 720.0),
        density: 1.0,
    };
    let phone = Window {
        size: Point::new(1688.0, 780.0),
        density: 2.0,
    };
    for language in ["en", "ar", "ja"] {
        tour(
            language,
            "desktop",
            desktop,
            "second_language: en\nspeaker_names: true",
        );
        tour(language, "large", desktop, "text_size: 200\nbacking: true");
        tour(language, "phone", phone, "");
        tour(language, "large-phone", phone, "text_size: 200");
    }
}

#[test]
fn speech_moves_aside_for_a_sign() {
    let script = "room hall \"Hall\":\n    on enter:\n        \"Good morning to you all.\"\n    label sign \"Open\"\n";
    let folder = Folder::game(script, "locales: [en]");
    let shown = |at: Point| {
        let room = format!(
            "labels: {{ sign: {{ at: [{}, {}], size: [120, 40] }} }}",
            at.x, at.y
        );
        folder.write("data/rooms/hall.yaml", room);
        let mut player = Player::new(&folder, "en");
        player.wait(500);
        let texts = player.app.ui().texts();
        let widest = texts.iter().max_by_key(|text| text.rect.w as u32).unwrap();
        (texts[0].rect, widest.rect)
    };
    let (_, usual) = shown(Point::new(20.0, 600.0));
    let (sign, speech) = shown(usual.centre() - Point::new(60.0, 20.0));
    let meet = |one: Rect| sign.intersection(one).w > 0.0 && sign.intersection(one).h > 0.0;
    assert!(
        meet(usual) && !meet(speech),
        "{sign:?} {usual:?} {speech:?}"
    );
    assert!(speech.centre().distance(usual.centre()) < 100.0);
}

#[test]
fn players_who_come_in_by_one_door_stand_apart_and_a_voice_from_elsewhere_is_named() {
    let script = r#"
character bob "Bob"
room hall "Hall":
    on enter:
        join bob
        put bob in yard
        bob "Out here!"
    exit door "door" to yard
room yard "Yard"
"#;
    let mut player = Player::new(&Folder::game(script, "locales: [en]"), "en");
    player.wait(500);
    let game = &player.app.project().game;
    let name = game.characters[game.characters.find("bob").unwrap()].name;
    let is_named =
        |text: &&ShownText| text.subject == TextRef::Line(name, None) && text.rect.x > 300.0;
    assert_eq!(
        player.app.ui().texts().iter().filter(is_named).count(),
        1,
        "{:?}",
        player.app.ui().texts()
    );
    player.play("use door");
    let actors = &player.app.state().stage.actors;
    assert!(actors[0].at.distance(actors[1].at) > 100.0);
}
