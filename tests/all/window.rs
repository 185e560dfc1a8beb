//! The real program in a real window.
#![cfg(target_os = "linux")]

use image::RgbImage;

use crate::support::desktop::Desktop;
use crate::support::{Folder, repository};

/// Mira's speech, and two colours that the demo does not have.
const SPEECH: [u8; 3] = [0xff, 0xe9, 0xa8];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const PROBLEM: [u8; 3] = [0x6e, 0x16, 0x20];

fn has(screen: &RgbImage, color: [u8; 3]) -> bool {
    screen.pixels().filter(|pixel| pixel.0 == color).count() > 300
}

/// Whether the opaque pixels of one of the demo's images are at `at`.
fn shows(screen: &RgbImage, name: &str, at: (u32, u32)) -> bool {
    let image = image::open(repository().join("data/images").join(name))
        .unwrap()
        .into_rgba8();
    image
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] == 255)
        .all(|(x, y, pixel)| screen[(at.0 + x, at.1 + y)].0 == pixel.0[..3])
}

fn shows_sign(screen: &RgbImage, name: &str) -> bool {
    shows(screen, name, (910, 98))
}

fn demo() -> Folder {
    let folder = Folder::copy_of(repository());
    folder.write(
        "../.config/dragoman/org.dragoman.demo/settings.yaml",
        "text_speed: on_click\n",
    );
    folder
}

#[test]
fn a_player_clicks_through_the_demo_and_a_translator_edits_it() {
    let folder = demo();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--no-watch"], "de_DE.UTF-8");
    desktop.click(640, 345, 1);
    desktop.until("English", |screen| {
        has(screen, SPEECH) && shows_sign(screen, "sign.png")
    });
    let english = desktop.screen();

    desktop.xdotool("key F2");
    desktop.until("French", |screen| {
        has(screen, SPEECH) && shows_sign(screen, "sign.fr.png")
    });
    let speech =
        |screen: &RgbImage| image::imageops::crop_imm(screen, 100, 250, 650, 110).to_image();
    assert!(speech(&desktop.screen()) != speech(&english));
    desktop.xdotool("search --sync --name ^Le.[Dd]ernier");

    folder.replace(
        "locale.yaml",
        "Neuf heures d'interprétation",
        "{color #00ff00}Neuf heures d'interprétation{/color}",
    );
    desktop.xdotool("key F5");
    desktop.until("the edit, in the same line", |screen| has(screen, GREEN));

    (0..2).for_each(|_| desktop.click(640, 200, 1));
    desktop.until("the end of the opening", |screen| {
        !has(screen, GREEN)
            && !has(screen, SPEECH)
            && shows(screen, "simit-hanging.png", (860, 328))
    });
    desktop.click(892, 360, 1);
    desktop.until("her line about the bread", |screen| has(screen, SPEECH));
    desktop.until("the bread gone", |screen| {
        desktop.click(640, 200, 3);
        !has(screen, SPEECH) && !shows(screen, "simit-hanging.png", (860, 328))
    });

    desktop.launch(&["--new-game"], "ja_JP.UTF-8");
    desktop.until("the language that was chosen last time", |screen| {
        shows_sign(screen, "sign.fr.png")
    });
}

#[test]
fn saving_a_file_reloads_it_and_a_broken_one_keeps_the_last_good_text() {
    let folder = demo();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game"], "fr_CA.UTF-8");
    let original = folder.locale();
    let colored = |color: &str| {
        original.replace(
            "Neuf heures d'interprétation",
            &format!("{{color {color}}}Neuf heures d'interprétation{{/color}}"),
        )
    };
    folder.write("locale.yaml", colored("#00ff00"));
    desktop.until("the edit", |screen| has(screen, GREEN));

    folder.write("locale.yaml", &original[..original.find("Neuf").unwrap()]);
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
    let folder = demo();
    let original = folder.locale();
    folder.ok("export . ../de.po --lang de");
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game", "--sheet", "../de.po"], "C");
    desktop.until("English, for want of German", |screen| has(screen, SPEECH));
    folder.replace(
        "../de.po",
        "said anything.\"\nmsgstr \"\"",
        "said anything.\"\nmsgstr \"{color #00ff00}Neun Stunden gedolmetscht.{/color}\"",
    );
    desktop.until("the sheet's text", |screen| has(screen, GREEN));
    assert_eq!(folder.locale(), original);
}

#[test]
fn the_demo_plays_from_an_empty_folder_and_keeps_its_shape() {
    let folder = Folder::empty();
    let mut desktop = Desktop::new(&folder);
    desktop.launch(&["--new-game"], "ar_EG.UTF-8");
    desktop.until("the demo in Arabic", |screen| {
        shows_sign(screen, "sign.ar.png")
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
    let drivers = dragoman::sdl::drivers();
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
