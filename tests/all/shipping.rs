//! Tests of `bundle`. The program under test, or a stub file, stands in for the player program.
#![cfg(target_os = "linux")]

use std::fmt::Write;

use crate::support::desktop::Desktop;
use crate::support::{Folder, assert_has, finish, hall, repository};

const PLAYER: &str = env!("CARGO_BIN_EXE_dragoman");
/// The colour of the icon and of the German text, by which the tests find them.
const GREEN: [u8; 3] = [0, 255, 0];
/// Titles with the characters that each platform's files must escape.
const LOCALE: &str = r#"locales: [{ id: en }, { id: de_DE }, { id: he }, { id: zh_Hant }, { id: en-x-pirate }]
lines:
  - { en: "Tom's <Café> & \"100%\"", de_DE: "@Toms Café \\ $(reboot)", he: "בית קפה", zh_Hant: "咖啡館" }
  - { en: Hello., de_DE: "{color #00ff00}Guten Tag, guten Tag.{/color}" }
"#;

/// Returns a synced game with an awkward title, an icon and two licences.
fn game() -> Folder {
    let folder = Folder::game(&hall(&["\"Hello.\""]), LOCALE);
    folder.write("data/game.yaml", "id: org.example.2-cafe\ntitle: \"Tom's <Café> & \\\"100%\\\"\"\nversion: \"1.12\"\nicon: images/icon.png\nstart: { room: hall, player: ada }\n");
    folder.image("data/images/icon.png", (300, 200), GREEN);
    folder.write("LICENSE.txt", "Ours.");
    folder.write("data/fonts/OFL.txt", "Theirs.");
    folder.ok("sync");
    folder
}

/// Runs a shell script that must succeed in the game's folder, and returns what it prints.
#[track_caller]
fn sh(folder: &Folder, script: &str) -> String {
    let output = finish(
        folder
            .program("sh")
            .args(["-ec", script])
            .env("LANG", "C.UTF-8"),
    );
    assert_eq!(output.status, 0, "{script}: {}{}", output.out, output.err);
    output.out
}

/// Returns whether the German text is on `screen`.
fn is_green(screen: &image::RgbImage) -> bool {
    screen.pixels().filter(|pixel| pixel.0 == GREEN).count() > 200
}

#[test]
fn a_linux_bundle_plays_from_a_read_only_folder_with_an_awkward_name() {
    let folder = game();
    // The program is large, and only its first bytes matter to the archive.
    folder.write("../player", b"\x7fELF");
    folder.ok("bundle . ../out --target linux --player ../player");
    let home = "../Мои игры 遊戲/toms-cafe-100-linux";
    sh(
        &folder,
        &format!(
            "mkdir '../Мои игры 遊戲'; tar -xzf ../out/toms-cafe-100-linux.tar.gz -C '../Мои игры 遊戲'; cd '{home}'; test -x toms-cafe-100; cp '{PLAYER}' toms-cafe-100; chmod -R a-w .; desktop-file-validate *.desktop; ./add-to-menu"
        ),
    );
    let listing = || sh(&folder, &format!("cd '{home}'; find . -type f | sort"));
    let before = listing();
    assert_has(
        &before,
        &[
            "./icon.png",
            "licences/LICENSE.txt",
            "licences/fonts-OFL.txt",
            "licences/dragoman-third-party.txt",
        ],
    );
    let menu = "../.local/share/applications/org.example.2-cafe.desktop";
    let entry = folder.read(menu);
    assert_has(
        &entry,
        &[
            "\nName=Tom's <Café> & \"100%\"\n",
            "Name[de]=@Toms Café \\\\ $(reboot)\n",
            "Name[zh_TW]=咖啡館\n",
        ],
    );

    // As a launcher reads Exec: the file's escapes, and then those of quoting.
    let script = entry
        .split("Exec=sh -c \"")
        .nth(1)
        .unwrap()
        .split("\" sh %k")
        .next()
        .unwrap()
        .replace("\\\\", "");
    let mut command = folder.program("sh");
    command.args(["-c", &script, "sh"]).arg(folder.path(menu));
    let mut desktop = Desktop::new(&folder);
    desktop.start(command, "de_AT.UTF-8");
    desktop.xdotool("key Return");
    desktop.until("the game in German", is_green);
    assert_eq!(listing(), before);
    sh(&folder, &format!("chmod -R u+w '{home}'"));
}

#[test]
fn a_macos_bundle_has_its_names_and_icon_and_a_wrong_player_is_refused() {
    let folder = game();
    assert_has(
        &folder.fails(&format!("bundle . ../out --target macos --player {PLAYER}")),
        &["not a program for macos"],
    );
    assert_has(
        &folder.fails("bundle . ../out --target macos"),
        &["bundle on macos itself", "--player"],
    );
    folder.write("../player", b"\xcf\xfa\xed\xfe");
    folder.ok("bundle . ../out --target macos --player ../player");
    let contents = "../out/Tom's <Café> & \"100%\".app/Contents";
    let value = |file: &str, key: &str| {
        let text = folder.read(&format!("{contents}/{file}"));
        let list = roxmltree::Document::parse(&text).unwrap();
        list.descendants()
            .find(|node| node.text() == Some(key))
            .and_then(|key| key.next_sibling_element()?.text().map(str::to_owned))
            .unwrap()
    };
    assert_eq!(
        value("Info.plist", "CFBundleName"),
        "Tom's <Café> & \"100%\""
    );
    assert_eq!(
        value(
            "Resources/zh-Hant.lproj/InfoPlist.strings",
            "CFBundleDisplayName"
        ),
        "咖啡館"
    );
    assert!(
        folder
            .path(&format!(
                "{contents}/MacOS/{}",
                value("Info.plist", "CFBundleExecutable")
            ))
            .exists()
    );
    let icon = std::fs::read(folder.path(&format!("{contents}/Resources/icon.icns"))).unwrap();
    assert_eq!(
        icon[..8],
        [*b"icns", (icon.len() as u32).to_be_bytes()].concat()
    );
    assert_eq!(
        image::load_from_memory(&icon[16..]).unwrap().into_rgb8()[(16, 16)].0,
        GREEN
    );
    let mut archive = zip::ZipArchive::new(
        std::fs::File::open(folder.path("../out/toms-cafe-100-macos.zip")).unwrap(),
    )
    .unwrap();
    assert_eq!(
        archive
            .by_name(&format!("{}/MacOS/toms-cafe-100", &contents[7..]))
            .unwrap()
            .unix_mode()
            .map(|mode| mode & 0o777),
        Some(0o755)
    );
}

#[test]
fn the_android_project_passes_aapt2_with_the_games_names_and_languages() {
    let folder = game();
    folder.write(
        "../out/android/app/src/main/res/values-b+eo/strings.xml",
        "From an older bundle.",
    );
    folder.ok("bundle . ../out --target android");
    let badging = sh(
        &folder,
        &format!(
            "'{}' ../out/android",
            repository().join(".ci/android-resources").display()
        ),
    );
    assert_has(
        &badging,
        &[
            "name='org.example.g2_cafe' versionCode='1012000' versionName='1.12'",
            "application-label:'Tom's <Café> & \\\"100%\\\"'",
            "application-label-de:'@Toms Café \\\\ $(reboot)'",
            "application-label-iw:'בית קפה'",
        ],
    );
    let config = folder.read("../out/android/app/src/main/res/xml/locales_config.xml");
    assert_eq!(
        config
            .split("android:name=\"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
            .collect::<Vec<_>>(),
        ["en", "de-DE", "he", "zh-Hant"]
    );
    folder.write("steps", "");
    assert_eq!(
        folder.ok("replay ../out/android/app/src/main/assets/game.dragoman steps --lang en"),
        "ada: Hello.\n"
    );
    let output = finish(
        folder
            .program(folder.path("../out/android/build").to_str().unwrap())
            .arg("apk"),
    );
    assert!(
        output.status != 0 && output.err.contains("NDK"),
        "{}",
        output.err
    );
}

#[test]
fn a_pack_of_eight_languages_takes_no_more_memory_than_one_of_two() {
    let ids = ["en", "de", "fr", "es", "ru", "pl", "el", "pt"];
    let peaks = [2, 8].map(|count| {
        let mut locale = format!("locales: [{}]\nlines:\n", ids[..count].join(", "));
        let mut script = "room hall \"Hall\":\n    on enter:\n".to_owned();
        for line in 0..100_000 {
            writeln!(script, "        \"Line {line}, which is of about the usual length.\"").unwrap();
            writeln!(locale, "  - en: Line {line}, which is of about the usual length.").unwrap();
            for id in &ids[1..count] {
                let color = if *id == "de" { "#00ff00" } else { "#0000ff" };
                writeln!(locale, "    {id}: \"{{color {color}}}Line {line} in {id}, at the usual length.{{/color}}\"").unwrap();
            }
        }
        let folder = Folder::game(&script, &locale);
        folder.ok("pack . ../big.dragoman --force");
        folder.write("../.config/dragoman/test/settings.yaml", "text_speed: on_click\n");
        let mut desktop = Desktop::new(&folder);
        desktop.launch(&["../big.dragoman", "--new-game", "--lang", "de"], "C");
        desktop.until("German", is_green);
        // Going round all the languages leaves none of them behind.
        desktop.xdotool("key F2");
        desktop.until("another language", |screen| !is_green(screen));
        (1..count).for_each(|_| _ = desktop.xdotool("key F2"));
        desktop.until("German again", is_green);
        desktop.peak_memory()
    });
    assert!((peaks[1] / peaks[0] - 1.0).abs() < 0.05, "{peaks:?}");
}
