//! Text on screen, as other engines have got it wrong.

use dragoman::Assets;
use dragoman::Color;
use dragoman::diagnostic::Source;
use dragoman::internals::game::Align;
use dragoman::internals::text::{
    self, Fonts, GlyphCache, Layout, PaintStyle, Style, SystemFonts, Text, Typesetter,
};
use dragoman::internals::ui::Draw;
use dragoman::locale::message::Message;
use dragoman::locale::{Catalog, LanguageId};

use crate::support::player::Player;
use crate::support::{Folder, assert_has, hall, repository};

const SIZE: f32 = 20.0;

fn typesetter(locales: &str, system: SystemFonts) -> Typesetter {
    let catalog = Catalog::parse(&Source::new("", format!("locales: {locales}"))).unwrap();
    Typesetter::new(Fonts::new(
        &Assets::folder(repository()),
        &[],
        catalog.languages(),
        system,
    ))
}

fn set_with(typesetter: &mut Typesetter, language: &str, message: &str, max_width: f32) -> Layout {
    let language: LanguageId = language.parse().unwrap();
    let styled = Message::parse(message).unwrap().format(&language, &[]);
    let text = Text {
        string: styled.text,
        marks: styled.marks,
        language: &language,
        subject: None,
    };
    typesetter.layout(
        &text,
        Style {
            size: SIZE,
            max_width,
            align: Align::Start,
            is_balanced: false,
        },
    )
}

/// With the engine's fonts, and the demo's for Japanese.
fn set(language: &str, message: &str, max_width: f32) -> Layout {
    let layout = set_with(
        &mut typesetter(
            "[{ id: ja, fonts: fonts/NotoSansJP-Subset.otf }]",
            SystemFonts::Never,
        ),
        language,
        message,
        max_width,
    );
    assert!(layout.missing.is_empty(), "{:?}", layout.missing);
    layout
}

fn lines<'a>(text: &'a str, layout: &Layout) -> Vec<&'a str> {
    layout
        .lines
        .iter()
        .map(|line| text[line.clone()].trim_end())
        .collect()
}

/// The letters as they stand from left to right.
fn visual(text: &str, layout: &Layout) -> String {
    assert!(layout.glyphs.is_sorted_by(|a, b| a.at.x <= b.at.x + 3.0));
    layout
        .glyphs
        .iter()
        .map(|glyph| text[glyph.source..].chars().next().unwrap())
        .collect()
}

fn ids(layout: &Layout) -> Vec<u16> {
    layout.glyphs.iter().map(|glyph| glyph.id).collect()
}

fn pixels(layout: &Layout) -> image::RgbaImage {
    text::paint(
        layout,
        PaintStyle {
            color: Color::WHITE,
            emphasis: Color::WHITE,
            outline: 0.0,
        },
        &mut GlyphCache::default(),
    )
    .0
}

#[test]
fn arabic_is_joined_and_starts_at_the_top_right() {
    let text = "واحد اثنان ثلاثة أربعة";
    let layout = set("ar", text, set("ar", "واحد اثنان", 999.0).size.x + 8.0);
    assert_eq!(lines(text, &layout), ["واحد اثنان", "ثلاثة أربعة"]);
    let first = layout
        .glyphs
        .iter()
        .find(|glyph| glyph.source == 0)
        .unwrap();
    assert!(
        layout
            .glyphs
            .iter()
            .all(|glyph| glyph.at.y > first.at.y + SIZE / 2.0 || glyph.at.x <= first.at.x)
    );
    assert!(
        layout
            .glyphs
            .iter()
            .all(|glyph| glyph.at.y > first.at.y - SIZE / 2.0)
    );
    assert_ne!(
        ids(&set("ar", "اثنان", 999.0)),
        ids(&set("ar", "ا ث ن ا ن", 999.0))
    );
    // Joined letters leave no empty column between them.
    let image = pixels(&set("ar", "سعيد", 999.0));
    let mut inked: Vec<bool> = (0..image.width())
        .map(|x| (0..image.height()).any(|y| image[(x, y)][3] > 100))
        .collect();
    inked.dedup();
    assert_eq!(inked, [false, true, false]);
}

#[test]
fn mixed_text_is_in_bidi_order_with_and_without_emphasis() {
    let text = "שלום (Ada) יש 12 מפתחות.";
    for message in [
        text,
        "שלום (Ada) {em}יש{/em} 12 מפתחות.",
        "שלום ({em}Ada{/em}) יש 12 מפתחות.",
    ] {
        let layout = set("he", message, 999.0);
        assert_eq!(visual(text, &layout), ".תוחתפמ12שי)Ada(םולש");
        assert_eq!(
            layout.glyphs.iter().any(|glyph| glyph.marked.is_emphasised),
            message != text
        );
    }
    assert_eq!(visual("Ada כאן.", &set("he", "Ada כאן.", 999.0)), ".ןאכAda");
}

#[test]
fn an_untranslated_english_line_stays_left_to_right_in_arabic() {
    let catalog = Catalog::parse(&Source::new("", "locales: [en, ar]")).unwrap();
    let formatted = catalog.format(
        catalog.languages().closest("ar").unwrap(),
        &dragoman::locale::Line::new("Locked."),
        &[],
    );
    assert_eq!(
        visual(
            "Locked.",
            &set(formatted.language.as_str(), &formatted.text, 999.0)
        ),
        "Locked."
    );
}

#[test]
fn no_japanese_line_starts_with_a_full_stop() {
    let text = "あいうえ。かきく";
    assert_eq!(
        lines(text, &set("ja", text, 4.0 * SIZE + 1.0)),
        ["あいう", "え。かき", "く"]
    );
}

#[test]
fn thai_breaks_between_words_at_every_width() {
    let words = ["ฉัน", "กิน", "ข้าว", "ที่", "บ้าน", "กับ", "เพื่อน"];
    let text = words.concat();
    let ends: Vec<usize> = (1..=words.len())
        .map(|count| words[..count].concat().len())
        .collect();
    let widest = words
        .iter()
        .map(|word| set("th", word, 999.0).size.x)
        .fold(0.0, f32::max);
    for width in (8..260).step_by(3).map(|width| width as f32) {
        let layout = set("th", &text, width);
        assert_eq!(lines(&text, &layout).concat(), text);
        assert!(
            width < widest + 1.0
                || (layout.size.x <= width
                    && layout.lines.iter().all(|line| ends.contains(&line.end))),
            "{width}"
        );
    }
    assert!(set("th", &text, 80.0).lines.len() > 2);
}

#[test]
fn devanagari_forms_conjuncts_and_puts_the_vowel_sign_first() {
    let (ka, ki) = (ids(&set("hi", "क", 999.0)), ids(&set("hi", "कि", 999.0)));
    assert_eq!((ki.len(), ki[1]), (2, ka[0]));
    assert_eq!(
        [
            set("hi", "क्ष", 999.0),
            set("hi", "त्र", 999.0),
            set("hi", "क्षत्रिय", 999.0)
        ]
        .map(|layout| layout.glyphs.len()),
        [1, 1, 4]
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the Noto CJK fonts"]
fn a_han_character_has_each_languages_own_shape() {
    let mut typesetter = typesetter("[en]", SystemFonts::WhenNeeded);
    let mut shape = |language: &str| {
        let layout = set_with(&mut typesetter, language, "直", 999.0);
        assert!(
            layout.missing.is_empty(),
            "`platform/dev test-more` installs a CJK font"
        );
        pixels(&layout)
    };
    let (japanese, chinese) = (shape("ja"), shape("zh_CN"));
    assert!(japanese != chinese && japanese == shape("ja_JP") && chinese == shape("zh"));
}

#[test]
fn a_question_mark_never_starts_a_french_line() {
    let text = "Mais enfin quoi\u{a0}? Quoi\u{202f}? Quoi ?";
    for width in 62..300 {
        assert!(
            lines(text, &set("fr", text, width as f32))
                .iter()
                .all(|line| !line.trim_start().starts_with('?')),
            "{width}"
        );
    }
}

#[test]
fn what_has_no_spaces_wraps_and_nothing_leaves_the_screen() {
    let texts = [
        "W".repeat(60),
        ". ".repeat(150),
        "Donau\u{200b}dampf\u{200b}schiff".repeat(12),
        "word ".repeat(900),
    ];
    assert_eq!(
        lines("aaaa\u{200b}bbbb", &set("en", "aaaa\u{200b}bbbb", 70.0)),
        ["aaaa\u{200b}", "bbbb"]
    );
    for text in texts {
        assert!(set("en", &text, 300.0).size.x <= 300.0);
        let player = Player::new(
            &Folder::game(
                &hall(&[&format!("\"{{color #00ff00}}{text}{{/color}}\"")]),
                "locales: [en]",
            ),
            "en",
        );
        let screen = player.pixels();
        let green: Vec<(u32, u32)> = screen
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == [0, 255, 0, 255])
            .map(|(x, y, _)| (x, y))
            .collect();
        assert!(
            green.len() > 300
                && green
                    .iter()
                    .all(|&(x, y)| (10..1270).contains(&x) && (10..710).contains(&y))
        );
        assert!(player.app.draws().iter().all(
            |draw| !matches!(draw, Draw::Image { to, .. } if to.x < -1.0 || to.right() > 1281.0)
        ));
    }
}

#[test]
fn a_line_too_long_for_the_screen_is_shown_to_its_end_before_the_next() {
    let folder = Folder::game(
        &hall(&[
            &format!(
                "\"{}{{color #00ff00}}The very end.{{/color}}\"",
                "word ".repeat(1200)
            ),
            "\"Next.\"",
        ]),
        "locales: [en]",
    );
    let (mut player, mut has_seen_the_end) = (Player::new(&folder, "en"), false);
    assert_eq!(player.count([0, 255, 0]), 0);
    while player.line() != "Next." {
        has_seen_the_end = player.count([0, 255, 0]) > 20;
        player.point(player.window.size * 0.5, false);
    }
    assert!(has_seen_the_end);
}

#[test]
fn time_on_screen_follows_reading_length_and_not_bytes() {
    let english = "I think that the key is under the old table.";
    let locale = format!(
        "locales: [en, ru, ja]\nlines:\n- {{ en: {english}, ru: \"Кажется, ключ лежит под тем старым столом.\", ja: 鍵はあの古い机の下にあると思う。 }}\n"
    );
    let folder = Folder::game(&hall(&[&format!("\"{english}\"")]), &locale);
    let tenths = |language: &str| {
        let mut player = Player::new(&folder, language);
        (1..)
            .find(|_| {
                player.wait(100);
                player.app.state().is_free()
            })
            .unwrap()
    };
    let times: [i32; 3] = ["en", "ru", "ja"].map(tenths);
    assert!(
        times
            .iter()
            .all(|time| (time - times[0]).abs() <= times[0] / 7),
        "{times:?}"
    );
    assert!(
        Text::plain("Hi.", &LanguageId::english()).reading_length()
            < Text::plain(english, &LanguageId::english()).reading_length()
    );
}

#[test]
fn a_letter_that_the_font_lacks_comes_from_another_and_check_names_one_that_none_has() {
    let layout = set("ja", "鍵 ключ ő", 999.0);
    assert!(layout.faces.len() == 2 && !ids(&layout).contains(&0));
    let folder = Folder::game(
        &hall(&["\"Key.\""]),
        "locales: [en, ru]\nlines:\n- en: Key.\n  ru: Ключ 鍵.\n",
    );
    let report = folder.ok("check");
    assert_has(
        &report,
        &[
            "no font that ships with the game has 鍵 (U+9375)\n",
            "locale.yaml:4",
        ],
    );
}

fn centred(language: &str, string: &str, max_width: f32) -> Layout {
    let (language, mut typesetter) = (
        language.parse().unwrap(),
        typesetter(
            "[{ id: ja, fonts: fonts/NotoSansJP-Subset.otf }]",
            SystemFonts::Never,
        ),
    );
    typesetter.layout(
        &Text::plain(string, &language),
        Style {
            size: SIZE,
            max_width,
            align: Align::Center,
            is_balanced: true,
        },
    )
}

#[test]
fn each_line_of_a_centred_text_is_centred() {
    let layout = centred("en", "A much longer first line\nshort", 400.0);
    let start = |line: usize| {
        layout
            .glyphs
            .iter()
            .find(|glyph| glyph.source == layout.lines[line].start)
            .unwrap()
            .at
            .x
    };
    assert!(
        start(0) < 1.0 && (start(1) - layout.size.x / 2.0 + 25.0).abs() < 10.0,
        "{layout:?}"
    );
}

#[test]
fn japanese_speech_breaks_at_punctuation_if_that_takes_no_more_lines() {
    let string = "親父の航海日誌に聞け。乗せた客は全部そこに書いてある。";
    let first = |width: f32| &string[centred("ja", string, width).lines[0].clone()];
    assert_eq!(first(400.0), "親父の航海日誌に聞け。");
    assert_eq!(centred("ja", string, 290.0).lines.len(), 2);
}
