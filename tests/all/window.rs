//! The real program in a real window.
#![cfg(target_os = "linux")]

use image::RgbImage;

use crate::support::desktop::Desktop;
use crate::support::{Folder, MANIFEST, repository};

/// Ada's speech, the sign in English and in French, the bread, and two colours that are nowhere.
const SPEECH: [u8; 3] = [0xff, 0xe9, 0xa8];
const SIGN: [u8; 3] = [200, 0, 200];
const FRENCH_SIGN: [u8; 3] = [0, 200, 200];
const BREAD: [u8; 3] = [200, 120, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const PROBLEM: [u8; 3] = [0x6e, 0x16, 0x20];
/// The edge of translator mode's text field.
const FIELD: [u8; 3] = [0x7d, 0xb7, 0xff];

const SCRIPT: &str = r#"
item bread "bread"
room hall "Hall":
    on enter:
        "Nine hours of interpreting."
    object sign "sign"
    object bread "bread":
        on use:
            hide bread
            take bread
            "You are coming with me."
    exit door "door" to yard
room yard "Yard":
    object bird "bird":
        on use bread:
            "It eats like a delegate."
"#;

const LOCALE: &str = "locales: [{ id: en }, { id: fr }, { id: ja }]\nlines:
  - { en: Test, fr: Essai }
  - en: Nine hours of interpreting.
    fr: \"Neuf heures d'interprétation.\"
  # The joke matters more than the bird.
  - en: It eats like a delegate.
    fr: \"Il mange.\"
    ja: よく食べる。
";

fn has(screen: &RgbImage, color: [u8; 3]) -> bool {
    screen.pixels().filter(|pixel| pixel.0 == color).count() > 200
}

fn game() -> Folder {
    let folder = Folder::game(SCRIPT, LOCALE);
    folder.write(
        "data/game.yaml",
        format!(
            "{MANIFEST}characters: {{ ada: {{ image: images/ada.png, color: \"#ffe9a8\" }} }}\n"
        ),
    );
    folder.write("data/rooms/hall.yaml", "objects:\n  sign: { image: images/sign.png, at: [900, 100] }\n  bread: { image: images/bread.png, at: [860, 330] }\n");
    for (name, color) in [
        ("sign", SIGN),
        ("sign.fr", FRENCH_SIGN),
        ("bread", BREAD),
        ("ada", [90; 3]),
    ] {
        folder.image(&format!("data/images/{name}.png"), (60, 60), color);
    }
    folder.write(
        "../.config/dragoman/test/settings.yaml",
        "text_speed: on_click\n",
    );
    folder
}

fn colored(color: &str) -> String {
    LOCALE.replace(
        "Neuf heures d'interprétation.",
        &format!("{{color {color}}}Neuf heures d'interprétation.{{/color}}"),
    )
}

#[test]
fn a_player_clicks_through_a_game_and_a_translator_edits_it() {
    let folder = game();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--no-watch"], "de_DE.UTF-8");
    desktop.click(640, 345, 1);
    desktop.until("English", |screen| has(screen, SPEECH) && has(screen, SIGN));
    let speech = |screen: &RgbImage| {
        screen
            .pixels()
            .map(|pixel| pixel.0 == SPEECH)
            .collect::<Vec<_>>()
    };
    let english = speech(&desktop.screen());

    desktop.xdotool("key F2");
    desktop.until("French", |screen| {
        has(screen, SPEECH) && has(screen, FRENCH_SIGN) && speech(screen) != english
    });
    desktop.xdotool("search --sync --name ^Essai");

    folder.write("locale.yaml", colored("#00ff00"));
    desktop.xdotool("key F5");
    desktop.until("the edit, in the same line", |screen| has(screen, GREEN));

    desktop.click(640, 200, 1);
    desktop.until("the end of the opening", |screen| {
        !has(screen, GREEN) && has(screen, BREAD)
    });
    desktop.click(892, 360, 1);
    desktop.until("her line about the bread, which is gone", |screen| {
        has(screen, SPEECH) && !has(screen, BREAD)
    });

    desktop.launch(&["--new-game"], "ja_JP.UTF-8");
    desktop.until("the language that was chosen last time", |screen| {
        has(screen, FRENCH_SIGN)
    });
}

#[test]
fn a_translator_goes_to_a_line_and_edits_it_with_the_keyboard() {
    let folder = game();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--translate", "--lang", "fr"], "C.UTF-8");
    desktop.xdotool("key F6");
    desktop.until("the list of lines", |screen| has(screen, FIELD));
    desktop.xdotool("type delegate");
    desktop.xdotool("key Return");
    desktop.until("the line, in the yard", |screen| {
        !has(screen, FIELD) && has(screen, SPEECH) && !has(screen, FRENCH_SIGN)
    });
    desktop.xdotool("key F4");
    desktop.until("the editor", |screen| has(screen, FIELD));
    // The old text goes by way of the system's clipboard.
    desktop.xdotool("key ctrl+x");
    desktop.xdotool("type {color");
    desktop.xdotool("key space");
    desktop.xdotool("type #00ff00}");
    desktop.xdotool("key ctrl+v BackSpace comma space");
    desktop.xdotool("type mange,mange!{/color}");
    desktop.until("the preview", |screen| has(screen, GREEN));
    assert_eq!(folder.locale(), LOCALE);
    desktop.xdotool("key Return");
    desktop.until("the saved line", |screen| {
        has(screen, GREEN) && !has(screen, FIELD)
    });
    assert_eq!(
        folder.locale(),
        LOCALE.replace("Il mange.", "{color #00ff00}Il mange, mange,mange!{/color}")
    );
    assert!(
        !folder
            .path("../.local/share/dragoman/test/auto.save")
            .exists()
    );
}

#[test]
fn saving_a_file_reloads_it_and_a_broken_one_keeps_the_last_good_text() {
    let folder = game();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game"], "fr_CA.UTF-8");
    folder.write("locale.yaml", colored("#00ff00"));
    desktop.until("the edit", |screen| has(screen, GREEN));

    folder.write("locale.yaml", &LOCALE[..LOCALE.find("Neuf").unwrap()]);
    desktop.until("a message over the last good text", |screen| {
        has(screen, PROBLEM) && has(screen, GREEN)
    });

    folder.write("saving.tmp", colored("#0000ff"));
    std::fs::rename(folder.path("saving.tmp"), folder.path("locale.yaml")).unwrap();
    desktop.until("the file that replaced it", |screen| {
        has(screen, BLUE) && !has(screen, PROBLEM)
    });

    folder.image("data/images/sign.fr.png", (60, 40), GREEN);
    desktop.until("the new image", |screen| has(screen, GREEN));
}

#[test]
fn a_sheet_is_played_and_reloaded_without_touching_the_game() {
    let folder = game();
    folder.ok("export . ../de.po --lang de");
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game", "--sheet", "../de.po"], "C");
    desktop.until("English, for want of German", |screen| has(screen, SPEECH));
    folder.replace(
        "../de.po",
        "interpreting.\"\nmsgstr \"\"",
        "interpreting.\"\nmsgstr \"{color #00ff00}Neun Stunden gedolmetscht.{/color}\"",
    );
    desktop.until("the sheet's text", |screen| has(screen, GREEN));
    assert_eq!(folder.locale(), LOCALE);
}

/// Whether one of the demo's images is anywhere along the screen at the height `top`.
fn shows(screen: &RgbImage, name: &str, top: u32) -> bool {
    let image = image::open(repository().join("data/images").join(name))
        .unwrap()
        .into_rgba8();
    let opaque = || {
        image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[3] == 255)
    };
    (0..screen.width() - image.width())
        .any(|left| opaque().all(|(x, y, pixel)| screen[(left + x, top + y)].0 == pixel.0[..3]))
}

#[test]
fn the_demo_plays_from_an_empty_folder_and_keeps_its_shape() {
    let folder = Folder::empty();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game"], "ar_EG.UTF-8");
    desktop.until("the demo in Arabic", |screen| {
        shows(screen, "sign.ar.png", 92)
    });
    desktop.xdotool("search --name . windowsize 640 720");
    let is_lit = |screen: &RgbImage, y: u32| screen[(320, y)].0 != [0; 3];
    desktop.until("bars above and below", |screen| {
        [175, 185, 535, 545].map(|y| is_lit(screen, y)) == [false, true, true, false]
    });
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn sdl_has_the_drivers_that_desktops_need() {
    let drivers = dragoman::internals::sdl::drivers();
    for driver in ["x11", "wayland", "alsa", "pulseaudio"] {
        assert!(
            drivers.contains(&driver),
            "no {driver} in {drivers:?}: `platform/dev` installs its headers"
        );
    }
}

#[test]
fn with_no_display_it_says_so() {
    crate::support::assert_has(
        &Folder::empty().fails("play"),
        &["cannot be shown", "replay"],
    );
}
