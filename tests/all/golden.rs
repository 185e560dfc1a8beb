//! Golden frames: screens of a small game, compared with the PNG files in `tests/golden`.
//!
//! Each is drawn through the real draw list and renderer, in fonts that are in the repository.
//! A frame that differs is saved under `target/tmp/golden`, with a picture of the difference.
//!
//! After a deliberate change to how the game looks, rewrite the files and look at each one:
//!
//! ```text
//! UPDATE=1 cargo test --test all golden
//! ```

use std::path::{Path, PathBuf};

use dragoman::internals::app::{HostEvent, MemoryStorage, Options};
use dragoman::internals::geometry::{Point, Rect};
use dragoman::internals::sdl::screenshot;
use dragoman::internals::ui::{Draw, Input, Page, Picture, Press};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, Rgb, RgbImage};

use crate::support::player::Player;
use crate::support::{Folder, repository};

/// The size of the window, which is also the game's, so that its art is not scaled.
const SIZE: Point = Point::new(960.0, 540.0);

/// How far a colour channel may be from the golden frame's, out of 255. Platforms differ a little
/// in antialiasing and blending. A stroke that is added, lost or moved differs by far more.
const TOLERANCE: u8 = 32;

/// What a frame shows.
#[derive(Clone, Copy)]
enum Screen {
    Title,
    /// A menu that is opened from the title screen.
    Menu(Page),
    Speech,
    DialogOptions,
    /// The inventory, and the name of the object under the pointer.
    Hover,
}

/// One golden frame: its file's name without `.png`, its language, the player's text size in per
/// cent, and what it shows.
type Frame = (&'static str, &'static str, u16, Screen);

const FRAMES: [Frame; 12] = [
    ("title", "en", 100, Screen::Title),
    ("settings", "en", 100, Screen::Menu(Page::Settings)),
    ("languages", "en", 100, Screen::Menu(Page::Language)),
    ("speech", "en", 100, Screen::Speech),
    ("dialog", "en", 100, Screen::DialogOptions),
    ("inventory-hover", "en", 100, Screen::Hover),
    ("speech-200", "en", 200, Screen::Speech),
    ("arabic-settings", "ar", 100, Screen::Menu(Page::Settings)),
    ("arabic-speech", "ar", 100, Screen::Speech),
    ("arabic-dialog", "ar", 100, Screen::DialogOptions),
    ("hindi-speech", "hi", 100, Screen::Speech),
    ("japanese-speech", "ja", 100, Screen::Speech),
];

/// Returns a copy of the game in `tests/golden/game`, with blocks of plain colour for its art.
fn game() -> Folder {
    let folder = Folder::copy_of(&repository().join("tests/golden/game"));
    for (name, size, color) in [
        ("quay", (960, 540), [70, 96, 120]),
        ("board", (180, 70), [214, 200, 170]),
        ("ada", (50, 130), [200, 120, 70]),
        ("bo", (50, 140), [60, 150, 130]),
        ("ticket", (48, 28), [230, 220, 150]),
        ("key", (20, 48), [200, 160, 60]),
    ] {
        folder.image(&format!("data/images/{name}.png"), size, color);
    }
    let font = std::fs::read(repository().join("data/fonts/NotoSansJP-Subset.otf")).unwrap();
    folder.write("data/fonts/Japanese.otf", font);
    folder
}

/// Plays the game in `folder` until it shows `frame`.
fn play_to(folder: &Folder, (_, language, text_size, screen): Frame) -> Player {
    let storage = MemoryStorage::default();
    let settings = format!("text_size: {text_size}\ntext_speed: on_click\n");
    storage
        .files
        .borrow_mut()
        .insert("settings.yaml".to_owned(), settings.into());
    let options = Options {
        language: Some(language.to_owned()),
        skips_title: !matches!(screen, Screen::Title | Screen::Menu(_)),
        ..Options::default()
    };
    let mut player = Player::with(folder, options, storage);
    player.window.size = SIZE;
    player.wait(0);
    let mut pointer = None;
    match screen {
        Screen::Title => {}
        Screen::Menu(page) => player.press(Press::Open(page)),
        Screen::Speech => player.until_spoken(),
        Screen::DialogOptions => player.play("talk bo"),
        Screen::Hover => {
            player.settle();
            pointer = player.app.ui().find(Press::Target(player.target("board")));
        }
    }
    player.host(0, &[HostEvent::Input(Input::Pointer(pointer))]);
    // Long enough, in the game's time, for fades to end.
    player.wait(5000);
    assert_eq!(player.problems(), "");
    player
}

fn render(draws: &[Draw]) -> RgbImage {
    DynamicImage::from(screenshot(draws, SIZE).unwrap()).into_rgb8()
}

fn golden_path(name: &str) -> PathBuf {
    repository().join(format!("tests/golden/{name}.png"))
}

/// Writes a PNG file. With plain colours it is smallest with no filter.
fn save(image: &RgbImage, path: &Path) {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::NoFilter);
    image.write_with_encoder(encoder).unwrap();
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, png).unwrap();
}

/// Returns whether two pixels differ by more than [`TOLERANCE`].
fn pixels_differ(one: &Rgb<u8>, other: &Rgb<u8>) -> bool {
    one != other && (0..3).any(|channel| one[channel].abs_diff(other[channel]) > TOLERANCE)
}

/// The comparison with a golden frame: no pixel at all may differ by more than [`TOLERANCE`].
fn frames_match(expected: &RgbImage, actual: &RgbImage) -> bool {
    expected.dimensions() == actual.dimensions()
        && !expected
            .pixels()
            .zip(actual.pixels())
            .any(|(one, other)| pixels_differ(one, other))
}

/// Returns `actual` dimmed, with the pixels that differ from `expected` in magenta.
fn difference(expected: &RgbImage, actual: &RgbImage) -> RgbImage {
    RgbImage::from_fn(actual.width(), actual.height(), |x, y| {
        let pixel = actual[(x, y)];
        match expected.get_pixel_checked(x, y) {
            Some(golden) if !pixels_differ(golden, &pixel) => Rgb(pixel.0.map(|value| value / 4)),
            _ => Rgb([255, 0, 255]),
        }
    })
}

#[test]
fn every_screen_matches_its_golden_frame() {
    let is_updating = std::env::var_os("UPDATE").is_some();
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden");
    _ = std::fs::remove_dir_all(&output);
    let (folder, mut failures) = (game(), String::new());
    for frame @ (name, ..) in FRAMES {
        let actual = render(play_to(&folder, frame).app.draws());
        // A missing file counts as an empty frame, which nothing matches.
        let expected = image::open(golden_path(name))
            .unwrap_or_default()
            .into_rgb8();
        if frames_match(&expected, &actual) {
            continue;
        }
        if is_updating {
            save(&actual, &golden_path(name));
            continue;
        }
        let [new, diff] = ["new", "diff"].map(|kind| output.join(format!("{name}.{kind}.png")));
        save(&actual, &new);
        save(&difference(&expected, &actual), &diff);
        failures += &format!(
            "tests/golden/{name}.png does not match\n  new frame:  {}\n  difference: {}\n",
            new.display(),
            diff.display()
        );
    }
    assert!(
        failures.is_empty(),
        "\n{failures}If the change is meant, run the test again with UPDATE=1."
    );
}

/// A letter that the shipped fonts lack would come from the system's, which differ.
#[test]
fn the_frames_need_no_system_font() {
    let folder = game();
    folder.ok("sync");
    let output = folder.run(&["check"]);
    let printed = output.out + &output.err;
    assert!(
        output.status == 0 && !printed.contains("missing-glyph"),
        "{printed}"
    );
}

/// Returns the indices in the draw list of the pictures of the texts that are wholly in view.
fn text_draws(player: &Player) -> Vec<usize> {
    let texts = player.app.ui().texts().iter();
    let in_view = texts.filter(|text| text.rect.h > text.whole.h - 1.0);
    // A text is drawn over its button, so it is the last picture with the same centre.
    let index_of = |whole: Rect| {
        let is_text = |draw: &Draw| matches!(draw, Draw::Image { to, .. } if to.centre().distance(whole.centre()) < 2.0);
        player.app.draws().iter().rposition(is_text).unwrap()
    };
    in_view.map(|text| index_of(text.whole)).collect()
}

#[test]
fn the_comparison_fails_when_any_one_text_moves_by_two_pixels() {
    let folder = game();
    for frame @ (name, ..) in FRAMES {
        let player = play_to(&folder, frame);
        let (expected, texts) = (render(player.app.draws()), text_draws(&player));
        assert!(!texts.is_empty(), "{name}");
        for index in texts {
            for offset in [Point::new(2.0, 0.0), Point::new(0.0, -2.0)] {
                let mut draws = player.app.draws().to_vec();
                if let Draw::Image { to, .. } = &mut draws[index] {
                    *to = Rect::at(to.origin() + offset, to.size());
                }
                assert!(
                    !frames_match(&expected, &render(&draws)),
                    "{name}: {:?}",
                    draws[index]
                );
            }
        }
    }
}

#[test]
fn the_comparison_fails_when_one_glyph_is_a_similar_one() {
    // Each pair differs by a tail, a dot or a small mark, and takes about the same width.
    for (language, file, right, wrong) in [
        ("en", "data/scripts/main.story", "rain.", "rain,"),
        ("ar", "locale.yaml", "تغادر", "نغادر"),
        ("hi", "locale.yaml", "है।", "हे।"),
        ("ja", "locale.yaml", "雨で", "雨て"),
    ] {
        let folder = game();
        let draw = || {
            render(
                play_to(&folder, ("", language, 100, Screen::Speech))
                    .app
                    .draws(),
            )
        };
        let expected = draw();
        folder.replace(file, right, wrong);
        assert!(!frames_match(&expected, &draw()), "{wrong}");
    }
}

#[test]
fn the_comparison_passes_when_only_the_antialiasing_differs() {
    let folder = game();
    for frame @ (name, ..) in FRAMES {
        let player = play_to(&folder, frame);
        let mut draws = player.app.draws().to_vec();
        for index in text_draws(&player) {
            if let Draw::Image { picture, .. } = &mut draws[index] {
                // Heavier edges, as from a rasteriser with another gamma.
                let mut pixels = picture.pixels.clone();
                for pixel in pixels.pixels_mut() {
                    pixel[3] = ((f32::from(pixel[3]) / 255.0).powf(0.8) * 255.0) as u8;
                }
                *picture = Picture::new(pixels, false);
            }
        }
        let (expected, actual) = (render(player.app.draws()), render(&draws));
        assert!(
            expected != actual && frames_match(&expected, &actual),
            "{name}"
        );
    }
}
