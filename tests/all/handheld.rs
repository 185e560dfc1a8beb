//! Play on a phone: touch, the background, the Back button and the system's language, driven by the
//! events that SDL sends on Android.

use dragoman::Assets;
use dragoman::internals::app::{HostEvent, MemoryStorage, Options};
use dragoman::internals::assets::pack::Pack;
use dragoman::internals::geometry::Point;
use dragoman::internals::ui::{Page, Press, Setting, Window};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Keycode;

use crate::support::player::{Device, Player};
use crate::support::{Folder, repository};

/// Returns a copy of the demo, packed as it would be in an APK.
fn packed_demo() -> Folder {
    let folder = Folder::copy_of(repository());
    folder.ok("pack . ../game.dragoman");
    folder
}

/// Starts the packed game as Android does, on a phone whose system is in `language`.
fn launch(folder: &Folder, storage: &MemoryStorage, language: &str) -> Player {
    let bytes = std::io::Cursor::new(std::fs::read(folder.path("../game.dragoman")).unwrap());
    let (assets, _) =
        Assets::from_pack(Pack::read("game.dragoman", Box::new(bytes)).unwrap(), &[]).unwrap();
    let mut player = Player::of(
        assets,
        Options {
            is_handheld: true,
            system_languages: vec![language.to_owned()],
            ..Options::default()
        },
        storage.clone(),
    );
    (player.device, player.window) = (
        Device::Touch,
        Window {
            size: Point::new(2340.0, 1080.0),
            density: 2.75,
        },
    );
    player.wait(0);
    player
}

/// Returns the id of the language that the game is shown in.
fn language(player: &Player) -> &str {
    player.app.project().languages()[player.app.language()]
        .id
        .as_str()
}

#[test]
#[ignore = "takes long"]
fn the_demo_is_won_by_touch_through_backgrounds_kills_and_relaunches() {
    let (folder, storage) = (packed_demo(), MemoryStorage::default());
    let mut player = launch(&folder, &storage, "hi-IN");
    player.press(Press::NewGame);
    player.settle();
    let steps = std::fs::read_to_string(repository().join("tests/demo.steps")).unwrap();
    for (number, step) in steps
        .lines()
        .filter(|step| !step.is_empty() && !step.starts_with('#'))
        .enumerate()
    {
        player.begin(step);
        // In mid-walk or mid-line, by turns.
        player.wait([300, 2500][number % 2]);
        if number % 5 == 0 && !player.app.state().story.ended {
            let (mixer, mut samples) = (player.app.connect_sound(), [1.0; 4096]);
            player.wait(0);
            let (before, redraws) = (player.app.state().clone(), player.redraws);
            player.send(&[Event::AppWillEnterBackground { timestamp: 0 }]);
            mixer.fill(&mut samples);
            assert!(
                samples.iter().all(|&sample| sample == 0.0)
                    && player.redraws == redraws
                    && player.wake_in.is_none()
            );
            player = launch(&folder, &storage, "hi-IN");
            player.press(Press::Continue);
            assert_eq!(
                (&player.app.state().story, player.app.state().approach),
                (&before.story, before.approach),
                "{step}"
            );
        }
        player.settle();
    }
    assert_eq!(
        (player.app.ui().page(), language(&player)),
        (Some(Page::End), "hi_IN")
    );
}

#[test]
fn losing_the_focus_saves_and_coming_back_draws_everything_again() {
    let (folder, storage) = (packed_demo(), MemoryStorage::default());
    let mut player = launch(&folder, &storage, "en-US");
    player.press(Press::NewGame);
    player.settle();
    storage.files.borrow_mut().remove("auto.save");
    player.play("look seal");
    player.send(&[Event::Window {
        timestamp: 0,
        window_id: 1,
        win_event: WindowEvent::FocusLost,
    }]);
    assert!(storage.files.borrow().contains_key("auto.save"));
    player.send(&[Event::AppWillEnterBackground { timestamp: 0 }]);
    let redraws = player.redraws;
    player.send(&[Event::AppDidEnterForeground { timestamp: 0 }]);
    player.send(&[Event::RenderDeviceReset { timestamp: 0 }]);
    assert_eq!(
        (player.redraws, player.app.ui().page()),
        (redraws + 2, Some(Page::Pause))
    );
}

#[test]
fn the_latest_choice_of_language_wins_whether_made_in_the_game_or_the_system() {
    let (folder, storage) = (packed_demo(), MemoryStorage::default());
    let mut player = launch(&folder, &storage, "de-AT");
    assert_eq!(language(&player), "de_DE");
    let russian = player.app.project().languages().require("ru").unwrap();
    for press in [Press::Open(Page::Language), Press::Language(russian)] {
        player.press(press);
    }
    player.host(0, &[HostEvent::Languages(vec!["de-AT".to_owned()])]);
    assert_eq!(language(&launch(&folder, &storage, "de-AT")), "ru_RU");
    player.host(0, &[HostEvent::Languages(vec!["ja-JP".to_owned()])]);
    assert_eq!(language(&player), "ja_JP");
    player.press(Press::Language(russian));
    player.wait(0);
    assert_eq!(language(&launch(&folder, &storage, "ja-JP")), "ru_RU");
    assert_eq!(language(&launch(&folder, &storage, "pt-PT")), "pt_BR");
}

#[test]
fn back_goes_up_a_level_and_leaves_only_from_the_title() {
    let (folder, storage) = (packed_demo(), MemoryStorage::default());
    let mut player = launch(&folder, &storage, "en");
    player.press(Press::Open(Page::Settings));
    let settings = player
        .app
        .ui()
        .texts()
        .iter()
        .map(|text| text.subject.base(&player.app.project().game));
    assert!(
        settings.clone().any(|text| text == "Text size")
            && !settings.clone().any(|text| text == "Full screen")
    );
    assert!(
        player
            .app
            .ui()
            .find(Press::Setting(Setting::TextSize))
            .is_some()
    );
    player.key(Keycode::AC_BACK);
    assert_eq!(
        (player.app.ui().page(), player.has_quit),
        (Some(Page::Title), false)
    );
    player.key(Keycode::AC_BACK);
    assert!(player.has_quit);
}
