//! Translator mode, by the events that SDL would send.

use dragoman::internals::app::{HostEvent, MemoryStorage, Options, Storage};
use dragoman::internals::project::TextRef;
use dragoman::internals::tools::correct::store;
use dragoman::internals::ui::{Page, Press, SaveSlot};
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};

use crate::support::player::Player;
use crate::support::{Folder, assert_has};

const SCRIPT: &str = r#"
var coins: 0..9 = 0
item key "key"
hint "Try the mat." if not has key
room hall "Hall":
    on enter:
        "Hello."
    object mat "mat":
        on use:
            once:
                take key
                set coins += 2
    exit door "door":
        on use key:
            go vault
        on use:
            "Locked."
room vault "Vault":
    label sign "Private"
    object chest "chest":
        on use:
            random:
                "Dust."
                "Moths."
                "I have {coins} coins."
            if coins > 5:
                "Rich."
"#;

/// With a comment, and spacing that no tool would write.
const LOCALE: &str = "locales: [{ id: en }, { id: fr }, { id: fr_CA, fallback: fr }, { id: ar }]\nlines:\n\
  - en: Hello.   # The first line.\n  fr:    'Bonjour.'\n  review: { was: Hi., fr: HASH }\n\
  - en: \"I have {coins} coins.\"\n  line_id: coins\n  fr: TODO\n  ar: عندي\n\
  - en: Dust.\n  fr: Poussière.\n";

fn game() -> Folder {
    Folder::game(
        SCRIPT,
        &LOCALE.replace(
            "HASH",
            &format!("\"{}\"", dragoman::locale::Digest::of("Bonjour.")),
        ),
    )
}

fn translator(folder: &Folder, language: &str, storage: MemoryStorage) -> Player {
    Player::with(
        folder,
        Options {
            language: Some(language.to_owned()),
            skips_title: true,
            translation_writer: Some(store),
            ..Options::default()
        },
        storage,
    )
}

impl Player {
    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| {
            self.send(&[Event::TextInput {
                timestamp: 0,
                window_id: 1,
                text: letter.into(),
            }])
        });
    }

    fn compose(&mut self, text: &str, start: i32) {
        self.send(&[Event::TextEditing {
            timestamp: 0,
            window_id: 1,
            text: text.into(),
            start,
            length: text.chars().count() as i32,
        }]);
    }

    fn go_to(&mut self, words: &str) {
        self.key(Keycode::F6);
        self.type_text(words);
        self.key(Keycode::RETURN);
    }

    fn draft(&self) -> String {
        self.app
            .ui()
            .draft()
            .map(|(_, text)| text)
            .unwrap_or_default()
    }

    /// The base texts of what is on screen.
    fn on_screen(&self) -> Vec<String> {
        self.app
            .ui()
            .texts()
            .iter()
            .map(|text| text.subject.base(&self.app.project().game).to_owned())
            .collect()
    }
}

#[test]
fn it_goes_to_any_text_and_holds_it_there() {
    let (folder, storage) = (game(), MemoryStorage::default());
    let mut player = translator(&folder, "fr", storage.clone());
    player.go_to("COINS");
    player.wait(60_000);
    assert_eq!(player.line(), "I have 2 coins.");
    player.settle();
    for (words, base) in [
        ("poussiere", "Dust."),
        ("moths", "Moths."),
        ("private", "Private"),
        ("item/key", "key"),
        ("try mat", "Try the mat."),
        ("engine.text_speed", "Text speed"),
        ("test", "Test"),
    ] {
        player.go_to(words);
        assert!(
            player.on_screen().contains(&base.to_owned()),
            "{words}: {:?}",
            player.on_screen()
        );
    }
    player.go_to("rich");
    assert!(!player.on_screen().contains(&"Rich.".to_owned()));

    player.key(Keycode::F10);
    [Press::Open(Page::Save), Press::Save(SaveSlot(1))]
        .into_iter()
        .for_each(|press| player.press(press));
    player.host(0, &[HostEvent::Quit]);
    let has = |name: &str| storage.read("test", name).unwrap().is_some();
    assert_eq!(
        ["translator-slot-1.save", "slot-1.save", "auto.save"].map(has),
        [true, false, false]
    );
}

#[test]
fn saving_changes_one_value_and_ends_its_review() {
    let folder = game();
    let (before, mut player) = (
        folder.locale(),
        translator(&folder, "fr", MemoryStorage::default()),
    );
    assert_eq!(player.line(), "Hello.");
    player.key(Keycode::F4);
    assert_eq!(player.draft(), "Bonjour.");
    player.type_text("{color #00ff00}Salut, salut !{/color}");
    assert!(player.count([0, 255, 0]) > 100, "there is no preview");
    assert_eq!(folder.locale(), before);
    player.key(Keycode::RETURN);
    let review = before
        .lines()
        .find(|line| line.contains("review"))
        .unwrap()
        .to_owned()
        + "\n";
    let expected = before.replace(&review, "").replace(
        "fr:    'Bonjour.'",
        "fr: \"{color #00ff00}Salut, salut !{/color}\"",
    );
    assert_eq!(
        (folder.locale(), player.line().as_str()),
        (expected, "Salut, salut !")
    );
}

#[test]
fn a_malformed_text_is_not_saved_and_nothing_typed_is_lost() {
    let folder = game();
    let (before, mut player) = (
        folder.locale(),
        translator(&folder, "fr", MemoryStorage::default()),
    );
    player.go_to("coins");
    player.key(Keycode::F4);
    player.type_text("J'ai {pieces}");
    [
        Keycode::RETURN,
        Keycode::F7,
        Keycode::TAB,
        Keycode::F6,
        Keycode::F2,
        Keycode::F5,
    ]
    .into_iter()
    .for_each(|key| player.key(key));
    assert_eq!(
        (folder.locale(), player.draft().as_str()),
        (before, "J'ai {pieces}")
    );
}

#[test]
fn an_edit_made_meanwhile_is_never_overwritten() {
    let folder = game();
    let mut player = translator(&folder, "fr", MemoryStorage::default());
    player.go_to("coins");
    player.key(Keycode::F4);
    player.type_text("Mes {coins} sous.");
    folder.replace("locale.yaml", "fr: TODO", "fr: Leurs sous.");
    let theirs = folder.locale();
    player.host(0, &[HostEvent::FilesChanged]);
    (0..3).for_each(|_| player.key(Keycode::RETURN));
    assert_eq!(
        (folder.locale(), player.draft().as_str()),
        (theirs.clone(), "Mes {coins} sous.")
    );

    // An edit to anything else is kept, and is no conflict.
    [Keycode::ESCAPE, Keycode::F4]
        .into_iter()
        .for_each(|key| player.key(key));
    player.type_text("Mes sous.");
    folder.replace("locale.yaml", "Poussière.", "Des moutons.");
    player.key(Keycode::RETURN);
    assert_eq!(
        folder.locale(),
        theirs
            .replace("Poussière.", "Des moutons.")
            .replace("Leurs sous.", "\"Mes sous.\"")
    );
}

#[test]
fn one_key_goes_through_all_that_needs_work() {
    let folder = game();
    let mut player = translator(&folder, "fr", MemoryStorage::default());
    player.key(Keycode::F7);
    let mut turns = 0;
    while player.app.ui().caret().is_some() {
        player.type_text(&format!("Texte {turns}"));
        player.key(Keycode::F7);
        turns += 1;
        assert!(turns < 50);
    }
    assert_has(
        &folder
            .ok("languages --json")
            .split("\"id\": \"fr\"")
            .nth(1)
            .unwrap()[..200],
        &["\"percent\": 100"],
    );
    assert_eq!(folder.text("fr", "Dust.", &[]), "Poussière.");
}

#[test]
fn the_field_has_selection_clipboard_undo_and_an_input_method() {
    let folder = game();
    let mut player = translator(&folder, "fr", MemoryStorage::default());
    player.key(Keycode::F4);
    player.type_text("un deux trois");
    player.key_with(Keycode::LEFT, Mod::LCTRLMOD | Mod::LSHIFTMOD);
    player.key_with(Keycode::X, Mod::LCTRLMOD);
    assert_eq!(
        (player.draft().as_str(), player.clipboard.as_deref()),
        ("un deux ", Some("trois"))
    );
    player.key(Keycode::HOME);
    player.key(Keycode::DELETE);
    assert_eq!(player.draft(), "n deux ");
    let undone = [(); 4].map(|()| {
        player.key_with(Keycode::Z, Mod::LCTRLMOD);
        player.draft()
    });
    assert_eq!(undone, ["un deux ", "un deux trois", "un deux ", "un deux"]);
    player.key_with(Keycode::Y, Mod::LCTRLMOD);
    assert_eq!(player.draft(), "un deux ");

    // IBus sends a long composition in pieces, and Enter then belongs to the input method.
    player.compose("きょうはいいてんきで", 0);
    player.compose("すね", 10);
    player.key(Keycode::RETURN);
    assert_eq!(player.draft(), "un deux きょうはいいてんきですね");
    player.type_text("今日");
    assert_eq!(player.draft(), "un deux 今日");
}

#[test]
fn in_a_right_to_left_language_the_caret_starts_at_the_right_and_moves_left() {
    let folder = game();
    let mut player = translator(&folder, "ar", MemoryStorage::default());
    player.key(Keycode::F4);
    let start = player.app.ui().caret().unwrap().x;
    player.type_text("سلام");
    let end = player.app.ui().caret().unwrap().x;
    player.key(Keycode::RIGHT);
    assert!(start > 1100.0 && end < start - 20.0 && player.app.ui().caret().unwrap().x > end);
    player.key(Keycode::DELETE);
    assert_eq!(player.draft(), "سلا");
}

#[test]
fn ids_are_tinted_by_what_the_player_gets() {
    const TINTS: [[u8; 3]; 4] = [
        [0x86, 0xd9, 0x93],
        [0xff, 0x8a, 0x80],
        [0x7d, 0xb7, 0xff],
        [0xff, 0xcf, 0x5c],
    ];
    let folder = game();
    for (language, words, tint) in [
        ("fr", "dust", 0),
        ("fr", "moths", 1),
        ("fr_CA", "dust", 2),
        ("fr", "hello", 3),
    ] {
        let mut player = translator(&folder, language, MemoryStorage::default());
        player.go_to(words);
        assert!(player.count(TINTS[tint]) < 50);
        player.key(Keycode::F3);
        let said = player
            .app
            .ui()
            .texts()
            .iter()
            .rfind(|text| matches!(text.subject, TextRef::Line(_, Some(_))))
            .unwrap()
            .rect;
        assert_eq!(
            player.pixels()[(said.x as u32, said.y as u32 - 8)].0[..3],
            TINTS[tint],
            "{language} {words}"
        );
    }
}

#[test]
fn pseudo_languages_disguise_the_words_and_not_the_values() {
    let folder = game();
    let base = "I have {coins} coins.";
    assert_eq!(
        folder.text("en-XA", base, &["coins=7"]),
        "[Î ĥávé 7 çöîñš. öñé]"
    );
    assert_eq!(
        folder
            .text("ar_XB", base, &["coins=7"])
            .replace('\u{202e}', "<")
            .replace('\u{202c}', ">"),
        "\u{200f}<I> <have> 7 <coins.>"
    );
    assert_has(
        &folder.fails("text . Dust. --lang de"),
        &["it has en, fr, fr_CA, ar\n"],
    );

    let mut player = translator(&folder, "ar", MemoryStorage::default());
    let mut seen = Vec::new();
    for key in [Keycode::F2, Keycode::F5, Keycode::F2] {
        player.key(key);
        seen.push(
            player.app.project().languages()[player.app.language()]
                .id
                .to_string(),
        );
        assert!(
            player
                .app
                .ui()
                .texts()
                .iter()
                .all(|text| text.missing.is_empty())
        );
    }
    assert_eq!(
        (
            seen.join(" ").as_str(),
            player.app.settings().language.as_deref()
        ),
        ("en_XA en_XA ar_XB", None)
    );
}
