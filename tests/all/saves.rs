//! Saving and loading, also when the author has edited the game in between.

use dragoman::internals::app::{HostEvent, MemoryStorage, Options};
use dragoman::internals::ui::{Page, Press, SaveSlot};
use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::{Folder, assert_has, repository};

/// A desk whose dialog has nested `once` options. The typo is for a test to correct.
const SCRIPT: &str = r#"var coins: 0..9 = 0
var mood: calm | angry = calm
item key "key"
room hall "Hall":
    object desk "desk":
        on use:
            set mood = angry
            take key
            dialog:
                "Weather." once:
                    "Grey."
                "A coin, pleese." once:
                    set coins += 1
                    "Thanks."
                    dialog:
                        "Heads." once
                        "Tails." once
                "Bye.":
                    leave
"#;

/// Returns the game of [`SCRIPT`], with a few lines in French and German.
fn game() -> Folder {
    Folder::game(
        SCRIPT,
        "locales: [en, fr, de]\nlines:\n- { en: key, fr: clé, de: Schlüssel }\n- { en: Hall, fr: Entrée, de: Flur }\n- { en: Heads., fr: Face., de: Kopf. }\n",
    )
}

/// Saves to `slot` through the menus.
fn save(player: &mut Player, slot: u8) {
    for press in [
        Press::Open(Page::Pause),
        Press::Open(Page::Save),
        Press::Save(SaveSlot(slot)),
    ] {
        player.press(press);
    }
}

/// Starts the game again at its title screen, with the saves in `storage`.
fn relaunch(folder: &Folder, storage: &MemoryStorage, language: &str) -> Player {
    Player::with(
        folder,
        Options {
            language: Some(language.to_owned()),
            ..Options::default()
        },
        storage.clone(),
    )
}

/// Plays `steps`, saves, changes the script with `edit`, and returns a player who has loaded the
/// save.
fn load_after_edit(steps: &str, edit: impl Fn(&str) -> String) -> Player {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    player.play(steps);
    save(&mut player, 1);
    folder.script(&edit(SCRIPT));
    let mut player = relaunch(&folder, &player.storage, "en");
    player.press(Press::Continue);
    player
}

#[test]
fn a_save_at_a_nested_choice_has_the_same_options_and_one_coin() {
    let mut player = load_after_edit("use desk; choose 2", str::to_owned);
    assert_eq!(
        (player.options(), player.var("coins")),
        (vec!["Heads.".into(), "Tails.".into()], 1)
    );
    player.play("choose 1; choose 1");
    assert_eq!(
        (player.options(), player.var("coins")),
        (vec!["Weather.".into(), "Bye.".into()], 1)
    );
}

#[test]
fn an_older_save_loads_after_additions_and_reordering() {
    let mut player = load_after_edit("use desk; choose 2", |script| {
        let script = script
            .replace("calm | angry", "sleepy | angry | calm")
            .replace(
                "    object desk",
                "    object lamp \"lamp\"\n    object desk",
            );
        let script = script.replace(
            "                \"Weather.\" once:\n                    \"Grey.\"\n",
            "",
        ) + "                \"Weather.\" once\n";
        format!("var lit = true\nitem rope \"rope\"\nroom yard \"Yard\"\n{script}")
    });
    assert_eq!(
        (
            player.options().len(),
            player.var("coins"),
            player.var("lit"),
            player.var("mood")
        ),
        (2, 1, 1, 1)
    );
    player.play("choose 1; choose 1");
    assert_eq!(player.options(), ["Bye.", "Weather."]);
    player.play("choose 1; look lamp; look key");
}

#[test]
fn a_once_option_stays_used_through_a_corrected_typo_or_a_rename() {
    for (old, new) in [
        ("pleese", "please"),
        ("object desk", "object table"),
        ("Weather.", "The weather."),
    ] {
        let mut player = load_after_edit(
            "use desk; choose 1; choose 1; choose 1; choose 1; choose 1",
            |script| script.replace(old, new),
        );
        player.play(if new.contains("table") {
            "use table"
        } else {
            "use desk"
        });
        assert_eq!(
            (player.options(), player.var("coins")),
            (vec!["Bye.".into()], 1),
            "{new}"
        );
    }
}

#[test]
fn a_new_once_option_is_not_taken_for_a_used_one() {
    let mut player = load_after_edit("use desk; choose 1; choose 2", |script| {
        script.replace(
            "\"Weather.\" once:",
            "\"News.\" once\n                \"Weather?\" once:",
        )
    });
    player.play("use desk");
    assert_eq!(player.options()[0], "News.");
}

#[test]
fn when_the_place_is_gone_the_interaction_starts_over_and_nothing_happens_twice() {
    let moved = |script: &str| {
        script
            .replace("                    set coins += 1\n", "")
            .replace(
                "\"Tails.\" once\n",
                "\"Tails.\" once\n                    set coins += 1\n",
            )
    };
    let mut player = load_after_edit("use desk; choose 2", moved);
    assert!(
        player.app.state().is_free()
            && player.app.state().story.held.is_empty()
            && player.var("coins") == 0
    );
    player.play("use desk; choose 2; choose 1; choose 1");
    assert_eq!(player.var("coins"), 1);
}

#[test]
fn a_save_made_in_french_is_all_german_when_loaded_in_german() {
    let folder = game();
    let screens = |saved_in: &str| {
        let mut player = Player::new(&folder, saved_in);
        player.play("use desk; choose 2");
        save(&mut player, 1);
        let bytes =
            String::from_utf8(player.storage.files.borrow()["slot-1.save"].clone()).unwrap();
        assert!(
            ["Thanks", "Heads", "Face", "clé", "Entrée", "Hall"]
                .iter()
                .all(|prose| !bytes.contains(prose))
        );
        let mut player = relaunch(&folder, &player.storage, "de");
        player.press(Press::Open(Page::Load));
        let slots = player.pixels();
        player.press(Press::Load(SaveSlot(1)));
        assert_eq!(player.options()[0], "Kopf.");
        player.play("choose 1; choose 1; choose 2");
        (slots, player.pixels())
    };
    assert!(screens("fr") == screens("de"));
}

#[test]
fn damaged_and_newer_slots_are_marked_and_left_and_the_rest_load() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    player.play("use desk; choose 2");
    save(&mut player, 1);
    let good = player.storage.files.borrow()["slot-1.save"].clone();
    let newer = br#"{"format": 99, "anything": []}"#.to_vec();
    let bad = [
        ("slot-2.save", Vec::new()),
        ("slot-3.save", good[..good.len() / 2].to_vec()),
        ("slot-4.save", newer.clone()),
        ("auto.save", newer),
    ];
    player
        .storage
        .files
        .borrow_mut()
        .extend(bad.map(|(name, bytes)| (name.to_owned(), bytes)));
    let files = player.storage.files.borrow().clone();

    let mut player = relaunch(&folder, &player.storage, "en");
    player.press(Press::Open(Page::Load));
    assert_eq!(
        [0, 1, 2, 3, 4].map(|slot| player.app.ui().find(Press::Load(SaveSlot(slot))).is_some()),
        [false, true, false, false, false]
    );
    player.press(Press::Load(SaveSlot(1)));
    player.play("choose 1");
    for press in [Press::Open(Page::Pause), Press::Open(Page::Save)] {
        player.press(press);
    }
    assert!(
        player.app.ui().find(Press::Save(SaveSlot(3))).is_some()
            && player.app.ui().find(Press::Save(SaveSlot(4))).is_none()
    );
    player.host(0, &[HostEvent::Quit]);
    let autosave = player.storage.files.borrow_mut().remove("auto-2.save");
    assert!(autosave.is_some());
    assert_eq!(*player.storage.files.borrow(), files);
}

#[test]
fn on_a_full_disk_the_player_is_told_and_the_previous_save_survives() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    save(&mut player, 1);
    let files = player.storage.files.borrow().clone();
    player.play("use desk");
    player.storage.is_full.set(true);
    save(&mut player, 1);
    player.press(Press::Confirm);
    assert_has(&player.problems(), &["no room left"]);
    assert_eq!(*player.storage.files.borrow(), files);
}

#[test]
fn quitting_or_going_to_the_background_saves_and_continue_resumes_in_mid_line() {
    let folder = game();
    for event in [HostEvent::Quit, HostEvent::Suspended] {
        let mut player = Player::new(&folder, "en");
        player.play("use desk");
        player.begin("choose 2");
        player.key(Keycode::SPACE);
        player.host(0, &[event]);
        let mut player = relaunch(&folder, &player.storage, "en");
        player.press(Press::NewGame);
        assert_eq!(player.app.ui().page(), Some(Page::StartOver));
        for press in [Press::Back, Press::Continue] {
            player.press(press);
        }
        assert_eq!(
            (player.line(), player.var("coins")),
            ("Thanks.".to_owned(), 1)
        );
    }
}

#[test]
fn play_is_autosaved_when_idle_before_a_load_and_before_the_end() {
    let folder = Folder::game(
        &format!("{SCRIPT}    object door \"door\":\n        on use:\n            end\n"),
        "locales: [en]",
    );
    let endings: [&dyn Fn(&mut Player); 3] = [
        &|player| player.host(player.wake_in.unwrap().as_millis() as u64 + 1, &[]),
        &|player| {
            for press in [
                Press::Open(Page::Pause),
                Press::Open(Page::Load),
                Press::Load(SaveSlot(1)),
            ] {
                player.press(press);
            }
        },
        &|player| {
            player.play("use door");
            player.press(Press::Quit)
        },
    ];
    for ending in endings {
        let mut player = Player::new(&folder, "en");
        save(&mut player, 1);
        player.play("use desk; choose 2; choose 1; choose 1; choose 2");
        player.wait(2000);
        ending(&mut player);
        let mut player = relaunch(&folder, &player.storage, "en");
        for press in [Press::Open(Page::Load), Press::Load(SaveSlot::AUTO)] {
            player.press(press);
        }
        assert!(player.app.state().is_free() && player.var("coins") == 1);
    }
}

/// `tests/stored` holds files as players and translators have them. They must never be made again.
#[test]
fn a_stored_save_of_the_first_format_still_loads() {
    let (folder, storage) = (game(), MemoryStorage::default());
    storage.files.borrow_mut().insert(
        "auto.save".into(),
        std::fs::read(repository().join("tests/stored/format-1.save")).unwrap(),
    );
    let mut player = relaunch(&folder, &storage, "en");
    player.press(Press::Continue);
    assert_eq!(
        (
            player.options(),
            player.history().len(),
            player.var("coins")
        ),
        (vec!["Tails.".into()], 3, 1)
    );
}
