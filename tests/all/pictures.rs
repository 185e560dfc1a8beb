//! `shots`, and the browser kit in a real browser.

use crate::support::browser::Browser;
use crate::support::player::Player;
use crate::support::{Folder, assert_has};

const HOSTILE: &str = "</script><img src=x onerror=window.hacked=1><!-- /*DATA*/";

fn game() -> Folder {
    let script = format!(
        r#"
var coins: 0..30 = 2
room hall "Hall":
    on enter:
        #. A greeting.
        "Good morning."
        "{{coins, plural, one {{# coin}} other {{# coins}}}}."
    label sign "Open"
    object door "door":
        on look:
            "{HOSTILE}"
        on use:
            if coins > 5:
                "Never said."
"#
    );
    let folder = Folder::game(
        &script,
        "locales: [{ id: en }, { id: ru, description: \"<b>Русский\" }]\nlines:\n",
    );
    folder.write(
        "data/rooms/hall.yaml",
        "labels:\n  sign: { at: [500, 60], size: [120, 40] }\n",
    );
    folder.ok("sync");
    folder
}

fn id_of(folder: &Folder, base: &str) -> String {
    let locale = folder.locale();
    locale
        .split(base)
        .nth(1)
        .unwrap()
        .split("line_id: \"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned()
}

fn translate(folder: &Folder, base: &str, text: &str) {
    let locale = folder.locale();
    let (before, after) = locale.split_at(locale.find(base).unwrap());
    folder.write(
        "locale.yaml",
        before.to_owned() + &after.replacen("ru: TODO", &format!("ru: \"{text}\""), 1),
    );
}

#[test]
#[ignore = "needs Chromium"]
fn shots_draws_each_line_where_it_is_shown_and_flags_what_is_wrong() {
    let folder = game();
    translate(
        &folder,
        "Good morning.",
        "{color #00ff00}Доброе утро, доброе утро.{/color}",
    );
    translate(
        &folder,
        "\"Open",
        "Открыто ежедневно, без перерывов и выходных, до последнего гостя",
    );
    translate(&folder, "\"door", "扉");
    let printed = folder.ok("shots . ../shots");
    let row = |id: &str| {
        printed
            .lines()
            .find(|line| line.starts_with(id))
            .unwrap()
            .split_whitespace()
            .skip(2)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (row("en"), row("ru")),
        (vec!["0", "0"], vec!["1", "1"]),
        "{printed}"
    );
    let green = |language: &str| {
        let picture = image::open(folder.path(&format!(
            "../shots/{language}/{}.png",
            id_of(&folder, "Good morning.")
        )))
        .unwrap();
        picture
            .into_rgb8()
            .pixels()
            .filter(|pixel| pixel.0 == [0, 255, 0])
            .count()
    };
    assert!(green("en") == 0 && green("ru") > 300);
    assert!(folder.path("../shots/ru/engine.new_game.png").exists());
    assert!(
        !folder
            .path(&format!(
                "../shots/en/{}.png",
                id_of(&folder, "Never said.")
            ))
            .exists()
    );

    let mut browser = Browser::new(&folder);
    browser.open(
        &folder.path("../shots/index.html"),
        "document.images[0]?.naturalWidth",
    );
    assert_has(
        browser.eval("document.body.textContent").as_str().unwrap(),
        &[HOSTILE, "<b>Русский", "Never said. never shown"],
    );
    browser.click("nav a:last-child");
    browser.click("#flagged");
    let flags = browser.eval("[...document.querySelectorAll('figure')].filter(one => one.offsetParent).map(one => one.querySelector('b').textContent)");
    assert_eq!(flags, serde_json::json!(["overflow", "missing glyphs: 扉"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_line_translated_in_the_kit_survives_the_tab_and_comes_into_the_game() {
    let folder = game();
    folder.ok("export . kit.html --lang ru");
    let (page, ready) = (folder.path("kit.html"), "document.querySelector('.line')");
    let [greeting, coins] = ["Good morning.", "plural"]
        .map(|base| format!(".line[data-id='{}']", id_of(&folder, base)));
    let text_of = |browser: &mut Browser, selector: &str| {
        browser
            .eval(&format!("document.querySelector({selector:?}).textContent"))
            .as_str()
            .unwrap()
            .to_owned()
    };

    let mut browser = Browser::new(&folder);
    browser.open(&page, ready);
    assert_has(&text_of(&mut browser, &greeting), &["Ada", "A greeting."]);
    browser.type_in(&format!("{greeting} textarea"), "Доброе утро, \"друг\".");
    browser.until(&format!("new Set(document.querySelector(\"{greeting} canvas\")?.getContext('2d').getImageData(0, 0, 960, 540).data).size > 100"));
    browser.type_in(&format!("{coins} textarea"), "{monety}");
    assert_has(
        &text_of(&mut browser, &format!("{coins} .problems")),
        &["monety"],
    );
    browser.type_in(
        &format!("{coins} textarea"),
        "{coins, plural, one {# монета} other {# монет}}.",
    );
    assert_has(
        &text_of(&mut browser, &format!("{coins} .problems")),
        &["few"],
    );
    browser.type_in(
        &format!("{coins} textarea"),
        "{coins, plural, one {# монета} few {# монеты} many {# монет} other {# монеты}}.",
    );
    assert_eq!(text_of(&mut browser, &format!("{coins} .problems")), "");
    browser.type_in("#search", "onerror");
    browser.until("document.querySelectorAll('.line').length == 1");
    assert_eq!(text_of(&mut browser, ".line .base"), HOSTILE);
    assert!(browser.eval("window.hacked").is_null());
    browser.open(&page, ready);
    assert_has(&text_of(&mut browser, "#progress"), &["2 of "]);
    drop(browser);

    // The browser was closed, and a newer kit has replaced the page.
    folder.ok("export . kit.html --lang ru");
    let mut browser = Browser::new(&folder);
    browser.open(&page, ready);
    assert_eq!(
        browser.eval(&format!(
            "document.querySelector(\"{greeting} textarea\").value"
        )),
        "Доброе утро, \"друг\"."
    );
    browser.click("#download");
    assert!((0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        folder.path("test.ru.json").exists()
    }));
    assert_has(&folder.fails("import . kit.html"), &["press Download"]);
    folder.ok("import . test.ru.json");
    let mut player = Player::new(&folder, "ru");
    player.settle();
    assert_eq!(player.history(), ["Доброе утро, \"друг\".", "2 монеты."]);

    folder.write("cut.json", &folder.read("test.ru.json")[..60]);
    assert_has(
        &folder.fails("import . cut.json"),
        &["cut.json:", "not a file that the kit saved"],
    );
}

#[test]
fn a_kit_carries_the_screenshots_of_its_own_lines_only() {
    let folder = game();
    let images = |options: &str| {
        folder.ok(&format!("export . kit.html --lang ru{options}"));
        folder.read("kit.html").matches("data:image/jpeg").count()
    };
    translate(&folder, "Good morning.", "");
    folder.write(
        "locale.yaml",
        folder.locale().replace("ru: TODO", "ru: Готово"),
    );
    assert_eq!(images(" --todo"), 1);
    assert!(images("") >= 5);
}

#[test]
fn a_kit_too_large_for_every_screenshot_gives_them_to_the_lines_that_need_work() {
    // Lines that no one can hear use up the allowance, and take no time to draw.
    let each = |line: fn(usize) -> String| (0..10_000).map(line).collect::<String>();
    let script = format!(
        "block unheard:\n{}room hall \"Hall\":\n    on enter:\n        \"Done.\"\n        \"To do.\"\n",
        each(|n| format!("    \"Line {n}\"\n"))
    );
    let locale = format!(
        "locales: [en, ru]\nlines:\n{}  - {{ en: Done., ru: Готово. }}\n",
        each(|n| format!("  - {{ en: Line {n}, ru: Строка {n} }}\n"))
    );
    let folder = Folder::game(&script, &locale);
    let output = folder.run(&["export", ".", "kit.html", "--lang", "ru"]);
    assert_has(&output.err, &["large-kit", "only 10000 of"]);
    let page = folder.read("kit.html");
    let has_shot = |base: &str| {
        let line = page.split(&format!("\"base\":\"{base}\"")).nth(1).unwrap();
        !line.split("\"shot\":").nth(1).unwrap().starts_with("null")
    };
    assert!(has_shot("To do.") && !has_shot("Done."));
}
