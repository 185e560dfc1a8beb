//! Recording scripts, and which recording is played.

use calamine::Reader;
use sdl2::keyboard::Keycode;

use crate::sound::{level, listening};
use crate::support::{Folder, assert_has, hall, wav};

const TEXT: &str = "locales: [en, fr, de]\nlines:\n- en: Turn left.\n  line_id: left\n  fr: Tourne à gauche.\n  de: Links.\n";

fn recorded() -> Folder {
    let folder = Folder::game(&hall(&["\"Turn left.\""]), TEXT);
    folder.write("data/voice/en/ada_left.wav", wav(0.1, 9.0));
    folder.write("data/voice/fr/ada_left.wav", wav(0.2, 9.0));
    folder
}

fn heard(folder: &Folder, language: &str) -> i32 {
    level(&listening(folder, language, "").1, 0.1)
}

#[test]
fn the_voice_follows_the_text_unless_it_is_chosen_apart() {
    let folder = recorded();
    assert_eq!(
        ["en", "fr", "de"].map(|language| heard(&folder, language)),
        [10, 20, 10]
    );
    let (player, mixer) = listening(&folder, "de", "voice_language: fr");
    assert_eq!(
        (player.line(), level(&mixer, 0.1)),
        ("Links.".to_owned(), 20)
    );
}

#[test]
fn a_line_stays_until_its_voice_is_done_and_a_click_cuts_both() {
    let folder = recorded();
    let (mut player, mixer) = listening(&folder, "en", "");
    player.wait(6000);
    assert_eq!(
        (player.line(), level(&mixer, 9.5)),
        ("Turn left.".to_owned(), 0)
    );
    player.wait(100);
    assert!(player.app.state().is_free());
    let (mut player, mixer) = listening(&folder, "en", "");
    level(&mixer, 0.1);
    player.key(Keycode::SPACE);
    assert_eq!(level(&mixer, 0.1), 0);
}

#[test]
fn a_recording_of_an_old_text_is_not_played_until_it_is_redone_or_accepted() {
    let folder = recorded();
    folder.script(&hall(&["\"Turn right.\""]));
    folder.ok("sync");
    let (mut player, mixer) = listening(&folder, "fr", "");
    assert_eq!(
        (player.line(), level(&mixer, 0.1), heard(&folder, "en")),
        ("Turn right.".to_owned(), 0, 0)
    );
    folder.replace("locale.yaml", "gauche", "droite");
    player.key(Keycode::F5);
    assert_eq!(
        (player.line(), level(&mixer, 0.1), heard(&folder, "fr")),
        ("Tourne à droite.".to_owned(), 0, 0)
    );
    assert_has(
        &folder.ok("voice . ../out --lang fr"),
        &["outdated  ada_left", "0 recorded, 0 missing, 1 outdated"],
    );

    // The same bytes with a new time are not a new recording.
    folder.write("data/voice/fr/ada_left.wav", wav(0.2, 9.0));
    assert_eq!(heard(&folder, "fr"), 0);
    folder.write("data/voice/fr/ada_left.wav", wav(0.3, 9.0));
    folder.ok("voice . ../out --accept");
    assert_eq!([heard(&folder, "fr"), heard(&folder, "en")], [30, 10]);
}

#[test]
fn accepting_a_typo_keeps_the_recordings() {
    let folder = recorded();
    folder.script(&hall(&["\"Turn left!\""]));
    folder.ok("sync --accept");
    assert_eq!([heard(&folder, "en"), heard(&folder, "fr")], [10, 20]);
    folder.script(&hall(&["\"Turn left?\""]));
    let printed = folder.ok("sync");
    folder.ok(printed
        .split("`dragoman ")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap());
    assert_eq!([heard(&folder, "en"), heard(&folder, "fr")], [10, 20]);
}

#[test]
fn each_actor_gets_their_lines_in_story_order_with_cues() {
    let cellar = "character tom \"Tom\"\ncharacter bo \"Bo\"\nroom cellar \"Cellar\":\n    on enter:\n        tom \"Down here.\"\n";
    let script = hall(&[
        "join bo",
        "\"Who is <b>there</b>?\"",
        "#. Whispered.",
        "tom \"=Me.\"",
        "go cellar",
    ]);
    let folder = Folder::game(&format!("{cellar}{script}"), "locales: [en]\n");
    assert_has(&folder.fails("voice . out"), &["dragoman sync"]);
    folder.ok("sync");
    folder.write("data/voice/en/tom_gone.ogg", "");
    assert_has(
        &folder.ok("voice . out"),
        &["4 missing", "orphaned  data/voice/en/tom_gone.ogg"],
    );

    let rows = |actor: &str| {
        let sheet = calamine::open_workbook_auto(folder.path(&format!("out/{actor}.xlsx")))
            .unwrap()
            .worksheet_range_at(0)
            .unwrap()
            .unwrap();
        sheet
            .rows()
            .skip(1)
            .map(|row| row[..4].iter().map(ToString::to_string).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    let tom = rows("tom");
    assert_eq!(
        (&tom[0][1..], &tom[1][2][..]),
        (
            &["Ada: Who is <b>there</b>?", "=Me.", "Whispered."].map(str::to_owned)[..],
            "Down here."
        )
    );
    assert_has(
        &folder.locale(),
        &[&format!(
            "line_id: \"{}\"",
            tom[0][0].strip_prefix("tom_").unwrap()
        )],
    );
    assert_eq!(rows("ada")[0][0].replace("ada", "bo"), rows("bo")[0][0]);
    assert_has(
        &folder.read("out/bo.html"),
        &["Who is &lt;b&gt;there&lt;/b&gt;?"],
    );
}
