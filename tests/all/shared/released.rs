//! What users stored with a release opens whole, and what they exported then still imports.

use std::path::PathBuf;

use dragoman::host::{MemoryStorage, Options};
use dragoman::internals::ui::Press;

use super::shared;
use crate::support::player::Player;
use crate::support::{Folder, assert_has};

fn releases() -> Vec<PathBuf> {
    let all = std::fs::read_dir(shared("released")).unwrap();
    all.map(|release| release.unwrap().path()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn games_packs_and_saves_give_their_transcripts() {
    for release in releases() {
        let folder = Folder::copy_of(&release.join("lighthouse"));
        for name in ["demo.dragoman", "lighthouse.dragoman"] {
            folder.write(
                &format!("../old/{name}"),
                std::fs::read(release.join(name)).unwrap(),
            );
        }
        for name in ["middle.save", "dialog.save"] {
            folder.write(name, std::fs::read(release.join(name)).unwrap());
        }
        let demo = crate::support::repository().to_str().unwrap();
        for (game, steps, language) in [
            (".", "lighthouse", "fr"),
            ("../old/lighthouse.dragoman", "lighthouse", "fr"),
            ("../old/demo.dragoman", "demo", "ja"),
            ("../old/demo.dragoman", "middle", "de"),
            (demo, "dialog", "de"),
        ] {
            let path = release.join(format!("{steps}.steps"));
            let output = folder.run(&["replay", game, path.to_str().unwrap(), "--lang", language]);
            let expected =
                std::fs::read_to_string(release.join(format!("{steps}.{language}.txt"))).unwrap();
            assert_eq!(output.out, expected, "{game} {steps}: {}", output.err);
        }
        folder.ok("check ../old/demo.dragoman");
        folder.write(
            "../old/de.dragoman",
            std::fs::read(release.join("language-pack/de.dragoman")).unwrap(),
        );
        assert_has(
            &folder.ok("export ../old/lighthouse.dragoman de.csv --lang de"),
            &["for de"],
        );
        assert_has(&folder.read("de.csv"), &["Schon gut."]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn locale_yaml_needs_no_change_and_returned_files_import() {
    for (release, file) in releases()
        .iter()
        .flat_map(|release| ["returned.csv", "returned.po"].map(|file| (release, file)))
    {
        let folder = Folder::copy_of(&release.join("lighthouse"));
        let before = (folder.locale(), folder.counts("fr"));
        folder.ok("sync --check");
        folder.ok("sync");
        assert_eq!((folder.locale(), before.1[2]), (before.0, 1));
        let import = format!("import . {}", release.join(file).display());
        assert_has(&folder.ok(&import), &["fr: 1 new, 1 changed."]);
        assert_has(&folder.ok(&import), &["fr: no changes."]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn saves_look_as_they_did() {
    for (release, name) in releases()
        .iter()
        .flat_map(|release| ["dialog", "middle"].map(|name| (release, name)))
    {
        let folder = Folder::empty();
        folder.write(
            "old.save",
            std::fs::read(release.join(format!("{name}.save"))).unwrap(),
        );
        folder.write("steps", "load old.save\nshot now.png");
        let pack = release.join("demo.dragoman");
        folder.ok(&format!("replay {} steps --lang de", pack.display()));
        let then = image::open(release.join(format!("{name}.png")))
            .unwrap()
            .into_rgb8();
        let now = image::open(folder.path("now.png")).unwrap();
        let now = now
            .resize_exact(then.width(), then.height(), image::imageops::Triangle)
            .into_rgb8();
        // The stored picture was reduced with another filter, so edges differ a little.
        let worst = then
            .iter()
            .zip(now.iter())
            .map(|(a, b)| a.abs_diff(*b))
            .max()
            .unwrap();
        assert!(worst < 48, "{name}: {worst}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn settings_and_the_autosave_are_taken_up() {
    for release in releases() {
        let storage = MemoryStorage::default();
        for name in ["settings.yaml", "auto.save"] {
            storage
                .files
                .borrow_mut()
                .insert(name.to_owned(), std::fs::read(release.join(name)).unwrap());
        }
        let pack = dragoman::host::Pack::open(&release.join("demo.dragoman")).unwrap();
        let (assets, _) = dragoman::Assets::from_pack(pack, &[]).unwrap();
        let mut player = Player::of(assets, Options::default(), storage);
        player.press(Press::Continue);
        let app = &player.app;
        assert_eq!(
            app.project().languages()[app.language()].id.as_str(),
            "ru_RU"
        );
        assert_eq!(app.settings().text_size, 150);
        let saved: serde_json::Value =
            serde_json::from_slice(&std::fs::read(release.join("auto.save")).unwrap()).unwrap();
        assert_eq!(
            app.state().history.len(),
            saved["history"].as_array().unwrap().len()
        );
        assert_eq!((app.ui().page(), player.problems()), (None, String::new()));
    }
}
