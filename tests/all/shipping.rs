//! Tests of `bundle`. The program under test, or a stub file, stands in for the player program.
#![cfg(target_os = "linux")]

use std::fmt::Write;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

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
#[ignore = "needs desktop-file-validate"]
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
#[ignore = "needs aapt2"]
fn the_android_project_passes_aapt2_with_the_games_names_and_languages() {
    let folder = game();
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

/// The command that makes the Linux bundle of [`game_with_stub_player`], and the folder it makes.
const BUNDLE_LINUX: &str = "bundle . ../out --target linux --player ../player";
const LINUX: &str = "../out/toms-cafe-100-linux";

/// Returns [`game`], with a file `../player` that passes for a Linux program.
fn game_with_stub_player() -> Folder {
    let folder = game();
    folder.write("../player", b"\x7fELF");
    folder
}

/// Lists everything under `path`, with each entry's kind and permissions and each file's checksum.
#[track_caller]
fn snapshot(folder: &Folder, path: &str) -> String {
    let list = "find . -printf '%p %y %m\\n' | sort; find . -type f -exec cksum {} + | sort";
    sh(folder, &format!("cd '{path}'; {list}"))
}

/// Changes the game so that its bundles lose a licence, a language and the files named by its id.
fn shrink(folder: &Folder) {
    sh(folder, "rm data/fonts/OFL.txt");
    folder.replace("data/game.yaml", "2-cafe", "bar");
    folder.write("locale.yaml", "locales: [en, de_DE]\nlines:\n");
    sh(folder, "rm -rf locale.history");
    folder.ok("sync");
}

#[test]
fn a_bundle_over_an_old_one_is_the_same_as_one_in_a_new_folder() {
    for (options, player) in [
        ("linux --player ../player", &b"\x7fELF"[..]),
        ("macos --player ../player", b"\xcf\xfa\xed\xfe"),
        ("android", b""),
    ] {
        let folder = game();
        folder.write("../player", player);
        folder.ok(&format!("bundle . ../out --target {options}"));
        assert_has(&snapshot(&folder, "../out"), &["fonts-OFL.txt"]);
        shrink(&folder);
        folder.ok(&format!("bundle . ../out --target {options}"));
        folder.ok(&format!("bundle . ../fresh --target {options}"));
        assert_eq!(snapshot(&folder, "../out"), snapshot(&folder, "../fresh"));
    }
}

#[test]
fn a_bundle_keeps_and_names_the_files_that_are_not_its_own() {
    let folder = game_with_stub_player();
    folder.ok(BUNDLE_LINUX);
    // The last is one that the old bundle had and the new one lacks, but it has been edited.
    let kept = [
        "README.txt",
        "fr.dragoman",
        "saves/slot-1.save",
        "licences/fonts-OFL.txt",
    ];
    for name in kept {
        folder.write(&format!("{LINUX}/{name}"), "Mine.");
    }
    folder.write(&format!("{LINUX}/add-to-menu"), "Damaged.");
    shrink(&folder);
    for _ in 0..2 {
        let printed = folder.ok(BUNDLE_LINUX);
        assert_has(&printed, &["Kept 4 other files"]);
        assert_has(&printed, &kept);
    }
    let archived = sh(&folder, &format!("tar -tzf {LINUX}.tar.gz"));
    for name in kept {
        assert_eq!(folder.read(&format!("{LINUX}/{name}")), "Mine.");
        assert!(!archived.contains(name), "{archived}");
    }
    assert_has(
        &folder.read(&format!("{LINUX}/add-to-menu")),
        &["#!/bin/sh"],
    );
}

#[test]
fn an_android_project_keeps_what_was_added_to_it_with_or_without_its_record() {
    for has_record in [true, false] {
        let folder = game();
        folder.ok("bundle . ../out --target android");
        let kept = [
            "game.keystore",
            "game.apk",
            "app/src/main/jniLibs/x86_64/libmain.so",
            "app/src/main/res/values-b+iw/colors.xml",
            "app/src/main/res/values-b+eo/strings.xml",
        ];
        for name in kept {
            folder.write(&format!("../out/android/{name}"), "Mine.");
        }
        if !has_record {
            sh(&folder, "rm ../out/.android.dragoman-files");
        }
        shrink(&folder);
        folder.ok("bundle . ../out --target android");
        for name in kept {
            assert_eq!(folder.read(&format!("../out/android/{name}")), "Mine.");
        }
        let resources = folder.path("../out/android/app/src/main/res");
        assert!(!resources.join("values-b+iw/strings.xml").exists());
        assert!(!resources.join("values-b+zh+Hant").exists());
        assert_has(
            &folder.read("../out/android/game.properties"),
            &["org.example.bar"],
        );
    }
}

#[test]
fn a_bundle_is_refused_where_it_would_replace_someone_elses_file() {
    let folder = game_with_stub_player();
    let assert_refused = |command: &str, path: &str| {
        folder.write(path, "Mine.");
        let before = snapshot(&folder, "../out");
        assert_has(&folder.fails(command), &["already-there", path]);
        assert_eq!(snapshot(&folder, "../out"), before);
    };
    // Another project's folder, also where a bundle has been and has left its record.
    let android = "bundle . ../out --target android";
    assert_refused(android, "../out/android/settings.gradle");
    sh(&folder, "rm -r ../out/android");
    folder.ok(android);
    sh(&folder, "rm -r ../out/android");
    assert_refused(android, "../out/android/settings.gradle");

    // A file that was put into a bundle, under a name that the next one needs.
    folder.ok(BUNDLE_LINUX);
    folder.write("CREDITS.txt", "Ours.");
    assert_refused(BUNDLE_LINUX, &format!("{LINUX}/licences/CREDITS.txt"));
}

#[test]
fn a_bundle_that_fails_leaves_the_old_one_whole() {
    let folder = game();
    let android = "bundle . ../out --target android";
    folder.ok(android);
    shrink(&folder);

    // As on a full disk: no file may grow past a few kilobytes.
    let before = snapshot(&folder, "../out");
    let printed = sh(
        &folder,
        &format!("trap '' XFSZ; ulimit -f 16; ! '{PLAYER}' {android} 2>&1"),
    );
    assert_has(&printed, &["unwritable-file"]);
    assert_eq!(snapshot(&folder, "../out"), before);

    // A file is in the place of a folder, which shows only after most files have been moved.
    let resources = "../out/android/app/src/main/res";
    sh(
        &folder,
        &format!("cd {resources}; rm -r xml mipmap-hdpi; echo Mine. > xml"),
    );
    let before = snapshot(&folder, "../out");
    assert_has(&folder.fails(android), &["unwritable-file", "res/xml"]);
    assert_eq!(snapshot(&folder, "../out"), before);
}

#[test]
fn with_no_terminal_a_bundle_prints_each_step_while_the_player_is_still_building() {
    let folder = game();
    // It stands in for cargo, and succeeds only if the test sees its first line while it runs.
    let cargo = r#"#!/bin/sh
echo '   Compiling sdl2 v0.39.0' >&2
for _ in $(seq 600); do test -e ~/seen && break; sleep 0.1; done
test -e ~/seen || { echo 'error: nobody saw it' >&2; exit 1; }
mkdir -p ~/.cache/dragoman/player/release
printf '\177ELF' > ~/.cache/dragoman/player/release/dragoman
"#;
    // A shell writes it, since a file that this process holds open for writing cannot be run.
    folder.write("../cargo.txt", cargo);
    sh(&folder, "mkdir ../bin; install ../cargo.txt ../bin/cargo");
    let path = format!("{}:/usr/bin:/bin", folder.path("../bin").display());
    let mut child = folder
        .dragoman()
        .args(["bundle", ".", "../out"])
        .env("PATH", path)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut printed = String::new();
    for line in BufReader::new(child.stderr.take().unwrap()).lines() {
        writeln!(printed, "{}", line.unwrap()).unwrap();
        if printed.ends_with("building the player: compiling sdl2\n") {
            folder.write("../seen", "");
        }
    }
    assert!(child.wait().unwrap().success(), "{printed}");
    assert_has(
        &printed,
        &[
            "checking files\n",
            "packing\n",
            "making the archive\n",
            "writing the bundle\n",
        ],
    );
}

#[test]
fn two_licences_of_one_name_are_both_shipped() {
    let folder = game_with_stub_player();
    folder.write("data/LICENSE.txt", "The artist's.");
    folder.ok(BUNDLE_LINUX);
    let licence = |name: &str| folder.read(&format!("{LINUX}/licences/{name}"));
    assert_eq!(licence("LICENSE.txt"), "Ours.");
    assert_eq!(licence("data-LICENSE.txt"), "The artist's.");
}

#[test]
#[ignore = "takes long"]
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
