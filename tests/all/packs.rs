//! Packs, language packs and loose translations.

use dragoman::Assets;
use dragoman::internals::app::{HostEvent, MemoryStorage, Options};
use dragoman::internals::assets::pack::{About, FILE, Pack, Packer};
use dragoman::internals::game::Align;
use dragoman::internals::project::Project;
use dragoman::internals::text::{Fonts, Style, SystemFonts, Text, Typesetter};
use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::{Folder, assert_has, hall, repository, wav};

const LOCALE: &str = "locales: [{ id: en }, { id: fr }]\nlines:
  # A remark that is nobody's business.
  - { en: Hello., line_id: hello, fr: Bonjour. }
  - { en: Goodbye., line_id: bye, fr: Au revoir. }
";
const PACK: &str = "../shipped/game.dragoman";
const CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

fn game() -> Folder {
    let folder = Folder::game(
        &(hall(&["#. Warmly.", "\"Hello.\"", "\"Goodbye.\""]) + "    object sign \"sign\"\n"),
        LOCALE,
    );
    folder.write(
        "data/rooms/hall.yaml",
        "objects:\n  sign: { image: images/sign.png, at: [900, 100] }\n",
    );
    folder.image("data/images/sign.png", (40, 40), [200, 0, 200]);
    folder.write("steps", "");
    folder.ok("sync");
    folder.ok(&format!("pack . {PACK}"));
    folder
}

fn installed(folder: &Folder) -> Assets {
    Assets::from_pack(
        Pack::open(&folder.path(PACK)).unwrap(),
        &[folder.path("../shipped")],
    )
    .unwrap()
    .0
}

fn player(folder: &Folder, language: &str) -> Player {
    Player::of(
        installed(folder),
        Options {
            language: Some(language.to_owned()),
            skips_title: true,
            ..Options::default()
        },
        MemoryStorage::default(),
    )
}

fn heard(folder: &Folder, language: &str) -> String {
    folder
        .ok(&format!("replay {PACK} steps --lang {language}"))
        .replace("ada: ", "")
        .replace('\n', " ")
}

#[test]
fn every_scenario_gives_the_same_transcript_from_its_pack_in_every_language() {
    for (folder, steps) in crate::scenarios::games() {
        folder.write("steps", steps);
        folder.ok("pack . ../one.dragoman --force");
        let project = folder.project();
        for id in project
            .languages()
            .indices()
            .map(|index| &project.languages()[index].id)
        {
            let [loose, packed] = [".", "../one.dragoman"]
                .map(|game| folder.ok(&format!("replay {game} steps --lang {id}")));
            assert!(loose == packed && loose.contains("[end]"), "{id}: {packed}");
        }
        // Neither the place nor the times of the files get into it.
        let copy = Folder::copy_of(&folder.path(""));
        copy.ok("pack . ../one.dragoman --force");
        assert!(
            std::fs::read(folder.path("../one.dragoman")).unwrap()
                == std::fs::read(copy.path("../one.dragoman")).unwrap()
        );
    }
}

#[test]
fn a_pack_looks_and_sounds_like_its_folder_and_holds_nothing_else() {
    let folder = game();
    folder.image("data/images/sign.fr.png", (40, 40), [0, 200, 200]);
    folder.write("data/voice/fr/ada_hello.wav", wav(0.5, 1.0));
    folder.write("data/diary.txt", "Dear diary.");
    folder.ok(&format!("pack . {PACK}"));
    let (mut packed, loose) = (player(&folder, "fr"), Player::new(&folder, "fr"));
    assert!(packed.pixels() == loose.pixels());
    let (mixer, mut samples) = (packed.app.connect_sound(), [0.0; 2048]);
    packed.wait(10);
    mixer.fill(&mut samples);
    assert!(samples[2000] > 0.1);
    let bytes = String::from_utf8_lossy(&std::fs::read(folder.path(PACK)).unwrap()).into_owned();
    assert!(
        !["diary", "nobody's business", "on enter"]
            .iter()
            .any(|secret| bytes.contains(secret))
    );
}

#[test]
fn what_would_ship_broken_or_untranslated_is_refused() {
    let folder = game();
    folder.replace("data/scripts/main.story", "Goodbye.", "Goodbye!");
    assert_has(
        &folder.fails("pack . ../new.dragoman"),
        &["not in locale.yaml", "--force"],
    );
    folder.ok("sync");
    assert_has(
        &folder.fails("pack . ../new.dragoman"),
        &["under review", "--force"],
    );
    assert!(!folder.path("../new.dragoman").exists());
    folder.ok(&format!("pack . {PACK} --force"));
    assert_eq!(heard(&folder, "fr"), "Bonjour. Goodbye! ");
    assert_has(&folder.fails("pack . locale.yaml --force"), &["not a pack"]);
    assert_has(
        &folder.fails(&format!("pack . {PACK} --lang fr --force")),
        &["whole game"],
    );
    folder.replace("locale.yaml", "Bonjour.", "\"{oops}\"");
    assert_has(
        &folder.fails("pack . ../new.dragoman --force"),
        &["oops", "mend the errors"],
    );
}

#[test]
fn no_name_reaches_outside_a_game_or_a_pack() {
    let folder = game();
    folder.image("../secret.png", (4, 4), [1, 2, 3]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(
            folder.path("../secret.png"),
            folder.path("data/images/sign.fr.png"),
        )
        .unwrap();
        assert_has(
            &folder.fails("pack . ../new.dragoman"),
            &["sign.fr.png", "outside the game"],
        );
    }
    folder.replace(
        "data/rooms/hall.yaml",
        "images/sign.png",
        "../../secret.png",
    );
    assert_has(&folder.fails("pack . ../new.dragoman"), &["no file"]);
    for (id, name) in [
        ("test", "../secret.png"),
        ("test", "/etc/hostname"),
        ("test", "data\\..\\x"),
        ("../../x", "data/x"),
    ] {
        let mut packer = Packer::new(&About {
            game: id.to_owned(),
            language: None,
        })
        .unwrap();
        packer.add(FILE, "", name, b"");
        folder.write("../made.dragoman", packer.finish().unwrap());
        assert_has(&folder.fails("replay ../made.dragoman steps"), &["damaged"]);
    }
}

#[test]
fn a_damaged_cut_or_newer_pack_says_so() {
    let folder = game();
    let whole = std::fs::read(folder.path(PACK)).unwrap();
    let open = |bytes: &[u8]| {
        Pack::read("pack", Box::new(std::io::Cursor::new(bytes.to_vec())))
            .and_then(|pack| pack.verify())
            .unwrap_err()
            .0[0]
            .clone()
    };
    for at in 0..whole.len() {
        assert_has(&open(&whole[..at]).message, &["cut off"]);
        let mut changed = whole.clone();
        changed[at] ^= 0x10;
        assert_eq!(
            open(&changed).code,
            if at < 8 {
                "no-game"
            } else if at < 16 {
                "newer-pack"
            } else {
                "damaged-pack"
            },
            "{at}"
        );
    }
    let mut changed = whole.clone();
    changed[whole
        .windows(8)
        .position(|bytes| bytes == b"Bonjour.")
        .unwrap()] = b'b';
    folder.write(PACK, changed);
    assert_has(
        &folder.fails(&format!("replay {PACK} steps --lang fr")),
        &["game.dragoman", "text fr", "download or copy it again"],
    );
    assert_has(&player(&folder, "fr").problems(), &["damaged"]);
    assert_eq!(heard(&folder, "en"), "Hello. Goodbye. ");
}

#[test]
fn a_block_of_an_unknown_kind_is_skipped_and_a_stored_pack_still_opens() {
    let (folder, stored) = (
        Folder::lighthouse(),
        repository().join("tests/stored/format-1.dragoman"),
    );
    folder.ok("pack . ../new.dragoman");
    let pack = Pack::open(&folder.path("../new.dragoman")).unwrap();
    let mut packer = Packer::new(&pack.about).unwrap();
    packer.add("hologram", "fr", "", b"from the future");
    for kind in ["languages", "game", "text", "file"] {
        pack.blocks(kind).iter().for_each(|block| {
            packer.add(
                kind,
                &block.language,
                &block.name,
                &pack.bytes(block).unwrap(),
            )
        });
    }
    folder.write("../later.dragoman", packer.finish().unwrap());
    let scenario = repository().join("tests/scenarios/lighthouse");
    let base = folder.project().languages().base().id.to_string();
    for game in [stored.to_str().unwrap(), "../later.dragoman"] {
        let output = folder.run(&[
            "replay",
            game,
            scenario.join("steps.txt").to_str().unwrap(),
            "--lang",
            &base,
        ]);
        assert_eq!(
            output.out,
            std::fs::read_to_string(scenario.join("transcript.txt")).unwrap(),
            "{}",
            output.err
        );
    }
}

#[test]
fn fans_translate_a_pack_without_its_sources() {
    let folder = game();
    folder.ok(&format!("export {PACK} ../de.po --lang de"));
    assert_has(&folder.read("../de.po"), &["Warmly.", "msgid \"Goodbye.\""]);
    folder.replace(
        "../de.po",
        "msgid \"Hello.\"\nmsgstr \"\"",
        "msgid \"Hello.\"\nmsgstr \"Hallo.\"",
    );
    folder.ok(&format!("import {PACK} ../de.po"));
    assert_eq!(heard(&folder, "de"), "Hallo. Goodbye. ");

    // The loose file reloads, and brings pictures with it.
    let mut playing = player(&folder, "de");
    folder.replace("../shipped/locale.yaml", "Hallo.", "Servus.");
    folder.image("../shipped/data/images/sign.de.png", (40, 40), [0, 255, 0]);
    playing.host(0, &[HostEvent::FilesChanged]);
    assert_eq!(
        (playing.line().as_str(), playing.count([0, 255, 0])),
        ("Servus.", 1600)
    );
    (0..2).for_each(|_| playing.key(Keycode::F2));
    assert_eq!(playing.line(), "Bonjour.");

    folder.ok(&format!("pack {PACK} ../de.dragoman --lang de"));
    std::fs::remove_file(folder.path("../shipped/locale.yaml")).unwrap();
    assert_has(
        &folder.fails(&format!("replay {PACK} steps --lang de")),
        &["no language"],
    );
    std::fs::rename(
        folder.path("../de.dragoman"),
        folder.path("../shipped/de.dragoman"),
    )
    .unwrap();
    let mut playing = player(&folder, "de");
    playing.wait(500);
    assert_eq!(
        (playing.line().as_str(), playing.count([0, 255, 0])),
        ("Servus.", 1600)
    );
    assert_has(
        &folder.fails("replay ../shipped/de.dragoman steps"),
        &["the language de", "beside the game's own pack"],
    );
}

#[test]
fn a_correction_wins_line_by_line_and_the_users_folder_wins_over_the_games() {
    let folder = game();
    folder.replace("locale.yaml", "Bonjour.", "Salut.");
    folder.replace("locale.yaml", "Au revoir.", "TODO");
    folder.ok("pack . ../shipped/fr.dragoman --lang fr");
    assert_eq!(heard(&folder, "fr"), "Salut. Au revoir. ");
    folder.replace("locale.yaml", "Salut.", "Coucou.");
    folder.ok("pack . ../.local/share/dragoman/test/fr.dragoman --lang fr");
    folder.replace("data/game.yaml", "id: test", "id: another");
    folder.replace("locale.yaml", "Coucou.", "Un autre jeu.");
    folder.ok("pack . ../.local/share/dragoman/test/zz.dragoman --lang fr");
    assert_eq!(heard(&folder, "fr"), "Coucou. Au revoir. ");

    folder.ok(&format!("export {PACK} ../shipped/locale.yaml --lang fr"));
    folder.replace("../shipped/locale.yaml", "Au revoir.", "Adieu.");
    assert_eq!(heard(&folder, "fr"), "Coucou. Adieu. ");
    assert_has(
        &folder.fails(&format!("export {PACK} ../shipped/locale.yaml --lang fr")),
        &["already there"],
    );

    // What is broken is named, and the game still plays.
    folder.write(
        "../shipped/locale.yaml",
        "locales: [{ id: fr }]\nlines:\n  - fr: Rien.\n",
    );
    folder.write("../shipped/fr.dragoman", "DRAGOMAN");
    let output = folder.run(&["replay", PACK, "steps", "--lang", "fr"]);
    assert_has(
        &(output.out + &output.err),
        &[
            "Coucou.",
            "Au revoir.",
            "locale.yaml:3",
            "fr.dragoman",
            "cut off",
        ],
    );
    assert_has(&player(&folder, "fr").problems(), &["locale.yaml:3"]);
}

#[test]
#[ignore = "needs the Noto CJK fonts"]
fn a_large_font_is_cut_down_with_its_shaping_intact() {
    let texts = [
        ("ja", "「骨」を直す、か\u{3099}っこう。"),
        ("zh_Hant", "「骨」直，令。"),
        ("ko", "\u{1112}\u{1161}\u{11ab}국어 {n}"),
        ("ur", "نستعلیق لکھیں"),
        ("hi", "क्षत्रिय श्री"),
    ];
    let locales: Vec<String> = texts
        .iter()
        .map(|(id, _)| {
            format!(
                "{{ id: {id}, fonts: fonts/{} }}",
                if ["ur", "hi"].contains(id) {
                    format!("{id}.ttf")
                } else {
                    "cjk.ttc".to_owned()
                }
            )
        })
        .collect();
    let entry: String = texts
        .iter()
        .map(|(id, text)| format!("    {id}: \"{text}\"\n"))
        .collect();
    let folder = Folder::game(
        &format!("var n: 0..9 = 0\n{}", hall(&["\"Hello.\""])),
        &format!(
            "locales: [{{ id: en }}, {}]\nlines:\n  - en: Hello.\n{entry}",
            locales.join(", ")
        ),
    );
    folder.write(
        "data/fonts/cjk.ttc",
        std::fs::read(CJK).expect("the Noto CJK fonts, which `platform/dev test-more` installs"),
    );
    for (id, name) in [("ur", "Arabic"), ("hi", "Devanagari")] {
        // Padded, so that it counts as large.
        let font =
            std::fs::read(repository().join(format!("src/text/fonts/NotoSans{name}-Regular.ttf")))
                .unwrap();
        folder.write(
            &format!("data/fonts/{id}.ttf"),
            [font, vec![0; 600_000]].concat(),
        );
    }
    folder.ok("sync");
    folder.ok(&format!("pack . {PACK}"));
    assert!(std::fs::metadata(folder.path(PACK)).unwrap().len() < 500_000);
    let drawn = |project: &Project, id: &str, text: &str| {
        let mut typesetter = Typesetter::new(Fonts::new(
            &project.assets,
            &[],
            project.languages(),
            SystemFonts::Never,
        ));
        let id = id.parse().unwrap();
        let layout = typesetter.layout(
            &Text::plain(text, &id),
            Style {
                size: 30.0,
                max_width: 900.0,
                align: Align::Start,
                is_balanced: false,
            },
        );
        assert!(
            layout.missing.is_empty() && layout.faces.len() == 1,
            "{text}"
        );
        let ink = dragoman::internals::text::PaintStyle {
            color: dragoman::Color::WHITE,
            emphasis: Default::default(),
            outline: 0.0,
        };
        let coverage: u64 = dragoman::internals::text::paint(&layout, ink, &mut Default::default())
            .0
            .pixels()
            .map(|pixel| u64::from(pixel[3]))
            .sum();
        (
            layout
                .glyphs
                .iter()
                .map(|glyph| (glyph.at, glyph.source))
                .collect::<Vec<_>>(),
            coverage as f64,
        )
    };
    let (whole, packed) = (folder.project(), Project::open(installed(&folder)).unwrap());
    for (id, text) in texts {
        let ((places, ink), (cut_places, cut_ink)) =
            (drawn(&whole, id, text), drawn(&packed, id, text));
        // Large and small fonts go to different rasterisers.
        assert!(
            places == cut_places && (ink / cut_ink - 1.0).abs() < 0.02,
            "{id}: {ink} {cut_ink}"
        );
    }
}
