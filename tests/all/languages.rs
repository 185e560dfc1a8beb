//! Choosing a language, falling back, and reading `locale.yaml` as people write it.

use dragoman::internals::app::{MemoryStorage, Options};
use dragoman::internals::ui::{Page, Press};
use dragoman::locale::EngineText;
use dragoman::locale::message::Message;

use crate::support::player::Player;
use crate::support::{Folder, assert_has, finish, hall};

#[test]
#[cfg(target_os = "linux")]
fn a_game_starts_in_the_systems_language() {
    let rows = [
        ("fr_FR, en_US", "LANG=fr_CA.UTF-8", "fr_FR"),
        ("fr_FR, en_US", "LANG=de_DE", "en_US"),
        ("fr_FR, en_US", "LANG=C", "en_US"),
        ("fr_FR, en_US", "", "en_US"),
        ("fr_FR, it", "LANG=de_DE", "fr_FR"),
        ("en_US, zh_CN, zh_TW", "LANG=zh-Hant", "zh_TW"),
        ("en_US, zh_TW, zh_CN", "LANG=zh-Hans-HK", "zh_CN"),
        ("en_US, zh_CN, zh_TW", "LANG=zh_HK", "zh_TW"),
        ("en_US, pt_BR, pt_PT", "LANG=pt_AO", "pt_PT"),
        ("en_US, pt_PT, pt_BR", "LANG=pt", "pt_BR"),
        ("en_US, es_ES, es_MX", "LANG=es_AR", "es_MX"),
        ("en_US, en_GB", "LANG=en_AU", "en_GB"),
        ("en_US, fr_CA, fr_FR", "LANG=fr_BE", "fr_FR"),
        ("en_US, sr, sr_Latn", "LANG=sr_RS.UTF-8@latin", "sr_Latn"),
        ("en_US, sr_Latn, sr", "LANG=sr_RS.UTF-8", "sr"),
        ("en_US, he", "LANG=iw_IL", "he"),
        (
            "en_US, de_DE, no",
            "LC_ALL= LANG=en_US LANGUAGE=nb:de",
            "no",
        ),
        ("en_US, de_DE, fr_FR", "LC_ALL=it_IT LANG=de_DE", "en_US"),
        (
            "en_US, de_DE, fr_FR",
            "LC_MESSAGES=fr_FR LANG=de_DE@euro",
            "fr_FR",
        ),
    ];
    for (locales, system, expected) in rows {
        let folder = Folder::with_text(&format!("locales: [{locales}]"));
        let output = finish(
            folder
                .dragoman()
                .args(["languages", "--json"])
                .envs(system.split(' ').filter_map(|pair| pair.split_once('='))),
        );
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&output.out).unwrap()["selected"],
            expected,
            "{locales} with {system}"
        );
    }
}

#[test]
fn a_choice_in_the_menu_is_remembered_and_the_command_line_beats_it() {
    let (folder, storage) = (
        Folder::game("room hall \"Hall\"", "locales: [en, fr, de]"),
        MemoryStorage::default(),
    );
    let launch = |language: Option<&str>| {
        Player::with(
            &folder,
            Options {
                language: language.map(str::to_owned),
                system_languages: vec!["de".into()],
                ..Options::default()
            },
            storage.clone(),
        )
    };
    let id = |player: &Player| {
        player.app.project().languages()[player.app.language()]
            .id
            .to_string()
    };
    let mut player = launch(None);
    assert_eq!(id(&player), "de");
    player.press(Press::Open(Page::Language));
    player.press(Press::Language(
        player.app.project().languages().closest("fr").unwrap(),
    ));
    player.wait(0);
    assert_eq!(
        [None, Some("EN-gb"), None].map(|language| id(&launch(language))),
        ["fr", "en", "fr"]
    );
    storage.files.borrow_mut().insert(
        "settings.yaml".into(),
        "language: fr\ntext_size: huge\nfrom_a_later_engine: 1\n".into(),
    );
    assert_eq!(
        (id(&launch(None)), launch(None).app.settings().text_size),
        ("fr".into(), 100)
    );
}

#[test]
fn a_line_falls_back_along_the_chain() {
    let folder = Folder::with_text(
        "locales: [fr_FR, en_US, de_DE, de_AT, fr_CA, { id: br, fallback: fr_FR }, { id: gsw, fallback: de_AT }]\nlines:\n\
         - { fr_FR: Un, en_US: One, de_DE: TODO }\n- { fr_FR: Deux, en_US: Two, de_DE: Zwei, de_AT: '' }\n- { fr_FR: Trois, de_AT: Drei }\n",
    );
    for (language, expected) in [
        ("de_DE", "One Zwei Drei"),
        ("de_AT", "One Zwei Drei"),
        ("fr_CA", "Un Deux Trois"),
        ("br", "Un Deux Trois"),
        ("gsw", "One Two Drei"),
        ("en", "One Two Trois"),
    ] {
        assert_eq!(
            ["Un", "Deux", "Trois"]
                .map(|line| folder.text(language, line, &[]))
                .join(" "),
            expected
        );
    }
}

#[test]
fn the_same_words_with_two_meanings_are_two_entries() {
    let folder = Folder::game(
        &hall(&["\"Right.\"", "\"Right.\" @direction", "\"Right.\" @legal"]),
        "locales: [en, fr]\n",
    );
    folder.ok("sync");
    folder.write(
        "in.csv",
        "en,context,fr\nRight.,,D'accord.\nRight.,direction,À droite.\n",
    );
    folder.ok("import . in.csv");
    folder.write("steps", "");
    assert_eq!(
        folder.ok("replay . steps --lang fr"),
        "ada: D'accord.\nada: À droite.\nada: Right.\n"
    );
}

#[test]
fn gender_and_plurals_need_no_script_edit() {
    let folder = Folder::game(
        &format!(
            "character tom \"Tom\":\n    gender male\n{}",
            hall(&["ada \"I found it.\"", "tom \"I found it.\""])
        ),
        "locales: [en, ru, pl_PL]\nlines:\n- { en: I found it., ru: '{speaker_gender, select, female {нашла} other {нашёл}}' }\n\
         - { en: '{n} keys', pl_PL: '{n, plural, one {klucz} few {klucze} many {kluczy} other {klucza}}' }\n",
    );
    folder.write("steps", "");
    assert_eq!(
        folder.ok("replay . steps --lang ru"),
        "ada: нашла\ntom: нашёл\n"
    );
    assert_eq!(
        ["n=1", "n=2", "n=5", "n=22"].map(|n| folder.text("pl", "{n} keys", &[n])),
        ["klucz", "klucze", "kluczy", "klucze"]
    );
}

#[test]
fn play_and_check_have_the_plural_forms_of_any_script_and_of_less_common_languages() {
    let all_forms = "one {one} two {two} few {few} many {many} other {other}";
    let rows = [
        ("sr_Latn", "plural", "other one few other one"),
        ("bs_Cyrl", "plural", "other one few other one"),
        ("uz_Cyrl", "plural", "other one other other other"),
        ("ckb", "plural", "other one other other other"),
        ("yi", "plural", "other one other other other"),
        ("kab", "plural", "one one other other other"),
        ("kw", "selectordinal", "other one one many one"),
    ];
    for (language, kind, expected) in rows {
        let game = |forms: &str| {
            Folder::game(
                &format!("var n: 0..30 = 0\n{}", hall(&["\"{n} keys\""])),
                &format!(
                    "locales: [en, {language}]\nlines:\n\
                     - {{ en: '{{n}} keys', {language}: '{{n, {kind}, {forms}}}' }}\n"
                ),
            )
        };
        let folder = game(all_forms);
        let shown = ["n=0", "n=1", "n=2", "n=5", "n=21"];
        let shown = shown.map(|n| folder.text(language, "{n} keys", &[n]));
        assert_eq!(shown.join(" "), expected, "{language}");
        let checked = game("other {#}").run(&["check"]);
        assert_has(&(checked.out + &checked.err), &["missing-plural", "one"]);
    }
}

#[test]
fn placeholders_may_swap_and_a_misspelt_one_is_reported_and_falls_back() {
    let folder = Folder::game(
        &format!(
            "var red: 0..9 = 1\nvar blue: 0..9999 = 2000\n{}",
            hall(&["\"{red} and {blue}\""])
        ),
        "locales: [en, fr, de]\nlines:\n- en: '{red} and {blue}'\n  fr: \"plus d'{blue} que {lbrace}{red}{rbrace}\"\n  de: '{red} und {bleu}'\n",
    );
    assert_eq!(
        folder.text("fr", "{red} and {blue}", &[]),
        "plus d'2\u{202f}000 que {1}"
    );
    let player = Player::new(&folder, "de");
    assert_eq!(player.line(), "1 and 2,000");
    assert_has(&player.problems(), &["locale.yaml:5", "`bleu`"]);
    assert_has(
        &folder.fails("check"),
        &[
            "unknown-placeholder",
            "locale.yaml:5",
            "did you mean `blue`?",
        ],
    );
}

#[test]
fn unquoted_values_are_the_text_as_typed() {
    let values = [
        "no",
        "Yes",
        "1.10",
        "007",
        "~ hum ~",
        "null",
        "~",
        "1e3",
        "Today",
        "2027-01-02",
    ];
    let entries: String = values
        .iter()
        .map(|value| format!("- en: {value}\n  no: x{value}\n- en: y{value}\n  no: {value}\n"))
        .collect();
    let folder = Folder::with_text(&format!("locales:\n- id: en\n- id: no\nlines:\n{entries}"));
    for value in values {
        assert_eq!(
            [
                folder.text("no", value, &[]),
                folder.text("no", &format!("y{value}"), &[])
            ],
            [format!("x{value}"), value.to_owned()]
        );
    }
}

#[test]
fn an_entry_or_a_key_twice_names_both_lines() {
    let twice = |lines: &str| {
        Folder::with_text(&format!("locales: [en, fr_FR]\nlines:\n{lines}")).fails("languages")
    };
    assert_has(
        &twice("- en: Café\n- en: Other\n- en: \"Cafe\\u0301\"\n"),
        &["lines 3 and 5"],
    );
    assert_has(
        &twice("- en: One\n  fr_FR: Un\n  FR-fr: Une\n"),
        &["lines 4 and 5"],
    );
    assert_has(
        &Folder::with_text("locales:\n- en\n- fr\n- FR\n").fails("languages"),
        &["lines 3 and 4"],
    );
}

#[test]
fn the_file_reads_the_same_however_it_is_saved() {
    let clean =
        "locales:\n  - { id: en }\n  - { id: fr_FR }\nlines:\n  - en: Tea\n    fr_FR: Thé\n";
    let wide: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let forms = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!(
            "---\n# A title\n{}...\n",
            clean.replace("lines:\n", "\nlines: # all\n\n  -\n")
        ),
        clean
            .replace("    fr_FR: Thé\n", "    FR-fr: >\n      Thé\n")
            .replace("lines", "Lines"),
        clean
            .replace("Thé\n", "*tea")
            .replace("lines:", "words: [&tea Thé]\nlines:"),
        r#"{"locales": [{"id": "en"}, {"id": "fr_FR"}], "lines": [{"en": "Tea", "fr_FR": "Thé"}]}"#
            .to_owned(),
    ];
    for bytes in forms.map(String::into_bytes).into_iter().chain([wide]) {
        let folder = Folder::empty();
        folder.write("locale.yaml", bytes);
        assert_eq!(folder.text("fr", "Tea", &[]), "Thé");
    }
    let refusals: [(&[u8], &str); 9] = [
        (b"  fr:\xc2\xa0Oui\n- en: B\n", "no-break space"),
        (b"  fr: Numero #1\n", "double quotes"),
        (b"  fr: &Ouvrir vite\n", "double quotes"),
        (b"  fr:Oui\n\n- en: B\n", "space after each colon"),
        (b"  fr: Th\xe9\n", "UTF-8"),
        (b"  fr: {n}\n", "double quotes"),
        (b"  fr: !Hola amigo\n", "double quotes"),
        (b"  fr: Note: this\n", "double quotes"),
        (b"- fr: Seul\n", "no `en` text"),
    ];
    for (line, remedy) in refusals {
        let folder = Folder::empty();
        folder.write(
            "locale.yaml",
            [b"locales: [en, fr]\nlines:\n- en: Tea\n", line].concat(),
        );
        assert_has(&folder.fails("languages"), &["locale.yaml:4", remedy]);
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let bomb: String = (1..40)
        .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1))
        .collect();
    assert_has(
        &Folder::with_text(&format!("locales: [en]\na0: &a0 x\n{bomb}")).fails("languages"),
        &["aliases repeat"],
    );
    assert_has(
        &Folder::with_text(&format!(
            "locales: [en]\nx: {}{}",
            "[".repeat(100),
            "]".repeat(100)
        ))
        .fails("languages"),
        &["nested"],
    );
    let deep: String = (0..100)
        .map(|depth| format!("{}if true:\n", " ".repeat(8 + depth)))
        .collect();
    for script in [
        hall(&["\"Hi\""]) + &deep,
        hall(&[&format!("if {}:", "(".repeat(9000))]),
        hall(&[&format!("\"{}\"", "a".repeat(70_000))]),
    ] {
        assert_has(
            &Folder::game(&script, "locales: [en]").fails("check"),
            &["error[limit]"],
        );
    }
    assert!(
        Message::parse(&"{em}".repeat(9000))
            .unwrap_err()
            .message
            .contains("nested")
    );
}

#[test]
fn the_engine_ships_every_text_in_each_of_its_languages() {
    for language in "fr de es it pt nl pl ru uk tr ar he hi ja ko zh_CN zh_TW".split(' ') {
        for text in EngineText::ALL {
            let (shipped, _) = text
                .shipped(&language.parse().unwrap())
                .unwrap_or_else(|| panic!("{text:?} in {language}"));
            assert_eq!(
                Message::parse(shipped).unwrap().shown_names(),
                Message::parse(text.english()).unwrap().shown_names()
            );
        }
    }
}
