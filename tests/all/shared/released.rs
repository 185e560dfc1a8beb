//! What users stored with a release opens whole, and what they exported then still imports.

use std::path::PathBuf;

use crate::support::{Folder, assert_has, shared};

fn releases() -> Vec<PathBuf> {
    let all = shared("released")
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    all.map(|release| release.unwrap().path()).collect()
}

#[test]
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
