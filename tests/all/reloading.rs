//! Switching language and reloading in the running game.

use dragoman::internals::app::{HostEvent, Options};
use dragoman::internals::geometry::Point;
use dragoman::internals::ui::{Page, Press};
use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::{Folder, assert_has};

const SCRIPT: &str = r#"var coins: 0..9 = 0
item key "key"
room hall "Hall":
    object sign "sign":
        on use:
            set coins += 1
            take key
            "I have {coins}."
            "Still here."
            dialog:
                "Again." once:
                    set coins += 1
                "Bye.":
                    leave
        on look:
            view note
closeup note "Note":
    label words "Keep out."
"#;

const TEXT: &str = r#"locales: [en, fr, ar]
lines:
- { en: Test, fr: Essai, ar: اختبار }
- { en: Hall, fr: Entrée, ar: قاعة }
- { en: key, fr: clé, ar: مفتاح }
- en: "I have {coins}."
  fr: "J'en ai {coins}."
  ar: "لدي {coins}."
- { en: Again., fr: Encore., ar: مجددًا. }
- { en: Keep out., fr: Défense d'entrer., ar: ممنوع الدخول. }
"#;

const COLORS: [[u8; 3]; 3] = [[250, 0, 0], [0, 250, 0], [0, 0, 250]];

fn game() -> Folder {
    let folder = Folder::game(SCRIPT, TEXT);
    folder.write(
        "data/rooms/hall.yaml",
        "objects:\n  sign: { image: images/sign.png, at: [900, 150] }\n",
    );
    for ((name, width), color) in [("sign", 100), ("sign.fr", 120), ("sign.AR", 140)]
        .into_iter()
        .zip(COLORS)
    {
        folder.image(&format!("data/images/{name}.png"), (width, 50), color);
    }
    folder
}

fn in_mid_line(folder: &Folder, language: &str) -> Player {
    let mut player = Player::new(folder, language);
    player.begin("use sign");
    player.until_spoken();
    player
}

#[test]
fn a_switch_at_any_moment_shows_just_what_a_game_played_in_that_language_would() {
    let folder = game();
    let moments: [&dyn Fn(&mut Player); 5] = [
        &|_| {},
        &|player| player.settle(),
        &|player| player.play("choose 2; look sign"),
        &|player| {
            player.play("choose 2");
            player.key(Keycode::ESCAPE)
        },
        &|player| {
            player.play("choose 1; choose 1");
            player.key(Keycode::H)
        },
    ];
    for moment in moments {
        let [mut switching, mut native] =
            ["en", "ar"].map(|language| in_mid_line(&folder, language));
        for player in [&mut switching, &mut native] {
            moment(player);
            player.host(
                0,
                &[HostEvent::Input(dragoman::internals::ui::Input::Pointer(
                    None,
                ))],
            );
        }
        let (state, english) = (switching.app.state().clone(), switching.pixels());
        (0..2).for_each(|_| switching.key(Keycode::F2));
        assert!(switching.pixels() == native.pixels() && switching.pixels() != english);
        assert_eq!(
            (switching.app.state(), switching.app.title()),
            (&state, "اختبار".to_owned())
        );
    }
}

#[test]
fn after_a_switch_in_mid_line_the_game_goes_on_and_nothing_repeats() {
    let mut player = in_mid_line(&game(), "en");
    player.key(Keycode::F2);
    assert_eq!(player.line(), "J'en ai 1.");
    player.wait(9000);
    assert_eq!(
        (player.options(), player.var("coins")),
        (vec!["Encore.".to_owned(), "Bye.".to_owned()], 1)
    );
}

#[test]
fn images_follow_the_language_away_and_back() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    for turn in 0..7 {
        assert_eq!(
            COLORS.map(|color| player.count(color)),
            std::array::from_fn(|at| if at == turn % 3 {
                [5000, 6000, 7000][at]
            } else {
                0
            })
        );
        player.key(Keycode::F2);
    }
}

#[test]
fn the_history_is_in_the_new_language_with_the_numbers_of_its_time() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    player.play("use sign; choose 1; choose 1; use sign");
    player.key(Keycode::H);
    player.key(Keycode::F2);
    assert_eq!(player.app.ui().page(), Some(Page::History));
    assert_eq!(
        player.history(),
        [
            "J'en ai 1.",
            "Still here.",
            "Encore.",
            "Bye.",
            "J'en ai 3.",
            "Still here."
        ]
    );
}

#[test]
fn a_file_cut_off_at_any_byte_leaves_the_last_good_text_with_a_message() {
    let folder = game();
    let mut player = in_mid_line(&folder, "ar");
    for length in 0..TEXT.len() - 1 {
        folder.write("locale.yaml", &TEXT.as_bytes()[..length]);
        player.host(0, &[HostEvent::FilesChanged]);
        assert_eq!(player.line(), "لدي 1.", "{length}");
        assert_has(&player.problems(), &["locale.yaml:"]);
    }
    folder.write("locale.yaml", TEXT.replace("لدي", "عندي"));
    player.host(0, &[HostEvent::FilesChanged]);
    assert_eq!(
        (player.line(), player.problems()),
        ("عندي 1.".to_owned(), String::new())
    );

    folder.write("locale.yaml", &TEXT[..TEXT.find("- en: \"I have").unwrap()]);
    player.host(0, &[HostEvent::FilesChanged]);
    player.key(Keycode::F5);
    assert_eq!(
        player.line(),
        "I have 1.",
        "F5 confirms that the lines were removed on purpose"
    );
}

#[test]
fn a_translation_that_an_edit_has_broken_is_reported_though_it_is_not_on_screen() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    folder.replace(
        "locale.yaml",
        "ai {coins}.",
        "ai {coins, plural, one {#} other {#}.",
    );
    player.key(Keycode::F5);
    assert_has(&player.problems(), &["locale.yaml:7", "a `}` is missing"]);
}

#[test]
fn a_half_written_image_leaves_the_last_good_one() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    folder.write("data/images/sign.png", b"\x89PNG");
    player.key(Keycode::F5);
    assert_has(&player.problems(), &["data/images/sign.png"]);
    assert_eq!(player.count(COLORS[0]), 5000);
    folder.image("data/images/sign.png", (10, 10), COLORS[2]);
    player.key(Keycode::F5);
    assert_eq!(
        (player.count(COLORS[2]), player.problems()),
        (100, String::new())
    );
}

#[test]
fn scripts_and_rooms_reload_and_keep_the_players_place() {
    let folder = game();
    let mut player = in_mid_line(&folder, "en");
    let at = player.app.state().player().at;
    folder.script("room hall \"Hall\":\n    object sign \"sign\"\n    oops\n");
    player.key(Keycode::F5);
    assert_has(&player.problems(), &["main.story:3"]);
    // As it is for a moment while an editor writes it.
    folder.script("room hall \"Hall\":\n    object sign \"sign\"\n");
    player.key(Keycode::F5);
    folder.script(&format!(
        "var new = true\n{}",
        SCRIPT.replace("I have", "I now have")
    ));
    folder.replace("data/rooms/hall.yaml", "900", "300");
    player.key(Keycode::F5);
    assert_eq!(
        (
            player.line(),
            player.problems(),
            player.app.state().player().at
        ),
        ("I now have 1.".to_owned(), String::new(), at)
    );
    player.play("choose 2");
    assert_eq!(
        (
            player.var("coins"),
            player
                .app
                .ui()
                .find(Press::Target(player.target("sign")))
                .unwrap()
                .x
        ),
        (1, 350.0)
    );
}

#[test]
fn a_still_scene_is_not_drawn_again_and_sleeps() {
    let folder = game();
    let mut player = Player::new(&folder, "en");
    player.play("use sign");
    player.wait(40_000);
    let redraws = player.redraws;
    player.wait(5000);
    assert_eq!((player.redraws, player.wake_in), (redraws, None));
    player.host(0, &[HostEvent::Exposed]);
    assert_eq!(player.redraws, redraws + 1);
}

#[test]
fn an_author_starts_in_any_room_and_copies_coordinates() {
    let folder = Folder::lighthouse();
    let mut player = Player::with(
        &folder,
        Options {
            room: Some("lantern".into()),
            ..Options::default()
        },
        Default::default(),
    );
    player.settle();
    player.wait(1000);
    player.key(Keycode::F1);
    assert!(
        player.count([0x5d, 0xff, 0x8a]) > 200,
        "the walk area is outlined"
    );
    player.point(Point::new(400.0, 600.0), false);
    assert_eq!(player.clipboard.as_deref(), Some("[100, 150]"));
    player.host(0, &[HostEvent::Quit]);
    assert!(player.storage.files.borrow().is_empty());
    assert_has(
        &folder.fails("--room lantren"),
        &["did you mean `lantern`?"],
    );
}
