//! Music, ambience and effects, checked in the mixer's output. Each test sound has one constant
//! level, so the level of the output says which are playing.

use dragoman::internals::app::{App, MemoryStorage, Mixer, Options, decode_sound};
use dragoman::internals::ui::{Page, Press};
use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::{Folder, hall, wav};

/// Plays `seconds` more of the mixer's output, and returns the last sample in hundredths.
pub fn level(mixer: &Mixer, seconds: f32) -> i32 {
    let mut samples = vec![0.0; (seconds * 48_000.0) as usize * 2];
    mixer.fill(&mut samples);
    (samples[samples.len() - 1] * 100.0).round() as i32
}

/// Starts a new game with sound connected and the music at full volume. `settings` are further
/// lines of `settings.yaml`.
pub fn listening(folder: &Folder, language: &str, settings: &str) -> (Player, Mixer) {
    let storage = MemoryStorage::default();
    storage.files.borrow_mut().insert(
        "settings.yaml".into(),
        format!("music: 100\n{settings}").into(),
    );
    let mut player = Player::with(
        folder,
        Options {
            language: Some(language.to_owned()),
            ..Options::default()
        },
        storage,
    );
    let mixer = player.app.connect_sound();
    player.press(Press::NewGame);
    (player, mixer)
}

/// Returns a game that runs the script `lines` at its start, and has five short sounds.
fn game_with_sounds(lines: &[&str]) -> Folder {
    let folder = Folder::game(&hall(lines), "locales: [en, fr]");
    for (name, level) in [
        ("waltz", 0.1),
        ("march", 0.3),
        ("bell", 0.4),
        ("bell.fr", 0.2),
        ("rain", 0.05),
    ] {
        folder.write(&format!("data/sounds/{name}.wav"), wav(level, 0.31));
    }
    folder
}

#[test]
fn music_loops_and_cross_fades() {
    let folder = game_with_sounds(&[
        "music waltz",
        "\"One.\"",
        "music march",
        "ambience rain",
        "\"Two.\"",
        "music off",
        "ambience off",
    ]);
    let (mut player, mixer) = listening(&folder, "en", "");
    assert_eq!(level(&mixer, 3.0), 10);
    player.key(Keycode::SPACE);
    assert_eq!(
        [level(&mixer, 0.75), level(&mixer, 1.0)],
        [5 + 15 + 5, 30 + 5]
    );
    player.key(Keycode::SPACE);
    assert!(level(&mixer, 2.0) == 0 && mixer.is_silent());
}

#[test]
fn an_effect_follows_the_language_and_the_volume_and_waits_in_a_menu() {
    let folder = game_with_sounds(&["sound bell"]);
    assert_eq!(
        [("en", ""), ("fr", ""), ("en", "effects: 50")]
            .map(|(language, settings)| level(&listening(&folder, language, settings).1, 0.1)),
        [40, 20, 10]
    );
    let (mut player, mixer) = listening(&folder, "en", "");
    player.press(Press::Open(Page::Pause));
    assert_eq!(level(&mixer, 1.0), 0);
    player.press(Press::Back);
    assert_eq!([level(&mixer, 0.1), level(&mixer, 0.5)], [40, 0]);
}

#[test]
fn an_effect_that_opens_the_game_is_played_when_the_title_screen_is_skipped() {
    let folder = game_with_sounds(&["sound bell"]);
    for (skips_title, room) in [(true, None), (false, Some("hall".to_owned()))] {
        let options = Options {
            skips_title,
            room,
            ..Options::default()
        };
        // A host can open the audio device only once the game has started.
        let mut app =
            App::new(folder.assets(), options, Box::new(MemoryStorage::default())).unwrap();
        let mixer = app.connect_sound();
        let _player = Player::around(app, MemoryStorage::default());
        assert_eq!([level(&mixer, 0.1), level(&mixer, 0.5)], [40, 0]);
    }
}

#[test]
fn an_effect_is_not_played_late_if_there_was_no_device_at_its_time() {
    let folder = game_with_sounds(&["sound bell"]);
    let mut player = Player::new(&folder, "en");
    player.wait(100);
    let mixer = player.app.connect_sound();
    player.wait(0);
    assert!(mixer.is_silent() && player.problems().is_empty());
}

#[test]
fn ogg_vorbis_is_decoded() {
    let folder = Folder::lighthouse();
    let samples: Vec<f32> = decode_sound(&folder.project().assets, "data/sounds/dusk.ogg")
        .unwrap()
        .collect();
    assert!(
        samples.len().abs_diff(2 * 2 * 48_000) < 200
            && samples.iter().any(|sample| sample.abs() > 0.02),
        "{}",
        samples.len()
    );
}

#[test]
fn a_game_plays_on_with_no_device_and_past_a_broken_sound() {
    let folder = game_with_sounds(&["music waltz", "sound bell", "\"One.\""]);
    folder.write("data/sounds/bell.wav", "not a sound");
    let mut silent = Player::new(&folder, "en");
    silent.wait(5000);
    assert!(silent.app.state().is_free() && silent.problems().is_empty());
    let (player, mixer) = listening(&folder, "en", "");
    assert!(
        player.problems().contains("bell.wav")
            && player.line() == "One."
            && level(&mixer, 1.0) == 10
    );
}
