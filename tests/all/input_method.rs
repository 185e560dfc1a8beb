//! Translator mode with an input method, which composes text before it commits it.

use dragoman::internals::app::{MemoryStorage, Options};
use dragoman::internals::tools::correct::store;
use sdl2::event::Event;
use sdl2::keyboard::Keycode;

use crate::support::Folder;
use crate::support::player::Player;

#[test]
fn a_search_that_is_closed_while_composing_swallows_no_later_keys() {
    let folder = Folder::game(
        "room hall \"Hall\":\n    on enter:\n        \"Hello.\"\n",
        "locales: [{ id: en }, { id: ja }]\nlines:\n- en: Hello.\n",
    );
    let options = Options {
        language: Some("ja".to_owned()),
        skips_title: true,
        translation_writer: Some(store),
        ..Options::default()
    };
    let mut player = Player::with(&folder, options, MemoryStorage::default());
    player.key(Keycode::F6);
    player.send(&[Event::TextEditing {
        timestamp: 0,
        window_id: 1,
        text: "こん".into(),
        start: 0,
        length: 2,
    }]);
    player.key(Keycode::F6);

    player.key(Keycode::F4);
    assert!(player.app.ui().caret().is_some(), "the editor is open");
    player.key(Keycode::ESCAPE);
    assert_eq!(player.app.ui().caret(), None, "Esc closes the editor");

    player.key(Keycode::F6);
    assert!(player.app.ui().caret().is_some(), "the list is open");
    player.key(Keycode::ESCAPE);
    assert_eq!(player.app.ui().caret(), None, "Esc closes the list");
}
