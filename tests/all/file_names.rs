//! A file is found by any spelling of its name: in NFC or NFD, and with `.yaml` or `.yml`.

use std::sync::mpsc;
use std::time::Duration;

use dragoman::Assets;
use dragoman::internals::app::Watcher;
use dragoman::internals::assets::pack::Pack;
use dragoman::internals::project::Project;

use crate::support::{Folder, assert_has, hall, wav};

const NFC: &str = "caf\u{e9}";
const NFD: &str = "cafe\u{301}";

fn rename(folder: &Folder, old: &str, new: &str) {
    std::fs::rename(folder.path(old), folder.path(new)).unwrap();
}

/// Returns a game in which every YAML file ends in `.yml`.
fn game_in_yml() -> Folder {
    let folder = Folder::game(&hall(&["\"Hello.\""]), "locales: [en, fr]\n");
    folder.write("data/rooms/hall.yml", "size: [2000, 900]\n");
    rename(&folder, "data/game.yaml", "data/game.yml");
    rename(&folder, "locale.yaml", "locale.yml");
    folder
}

#[test]
fn a_name_is_found_however_its_accents_are_stored() {
    for (typed, stored) in [(NFC, NFD), (NFD, NFC), (NFD, NFD)] {
        let script = hall(&[&format!("sound {NFC}"), "\"Hello.\""]);
        let folder = Folder::game(&format!("{script}room {NFC} \"Café\"\n"), "locales: [en]\n");
        folder.write(
            &format!("data/rooms/{stored}.yaml"),
            format!("background: {typed}/{typed}.png\n"),
        );
        folder.image(&format!("data/{stored}/{stored}.png"), (16, 9), [1, 2, 3]);
        folder.write(&format!("data/sounds/{stored}.wav"), wav(0.1, 0.1));
        folder.ok("sync");
        assert!(!folder.ok("check").contains("unused-file"));

        folder.ok("pack . out.dragoman");
        let pack = Pack::open(&folder.path("out.dragoman")).unwrap();
        let packed = Project::open(Assets::from_pack(pack, &[]).unwrap().0).unwrap();
        assert_eq!(packed.game.files.len(), 2);
        for name in packed.game.files.keys() {
            assert_eq!(packed.assets.read(name), folder.assets().read(name));
        }
        assert!(packed.assets.has(&format!("data/sounds/{NFD}.wav")));
    }
}

#[test]
fn a_name_that_is_only_partly_composed_is_found() {
    let folder = Folder::empty();
    folder.write(&format!("data/{NFC}{NFD}.txt"), "x");
    let name = format!("data/{NFC}{NFC}.txt");
    assert_eq!(*folder.assets().read(&name).unwrap(), *b"x");
    assert_eq!(folder.assets().list("data"), [name]);
}

#[test]
fn a_po_file_is_written_back_under_its_real_name() {
    let locale = format!("locales: [en, {{ id: fr, file: {NFC}/{NFC}.po }}]\n");
    let folder = Folder::game(&hall(&["\"Hello.\""]), &locale);
    let real = format!("{NFD}/{NFD}.po");
    folder.write(&real, "");
    folder.ok("sync");
    folder.type_in_po(&real, "Hello.", "Salut.");
    folder.script(&hall(&["\"Hello.\"", "\"Bye.\""]));
    folder.ok("sync");
    assert_has(&folder.read(&real), &["Salut.", "msgid \"Bye.\""]);
    assert_eq!(folder.text("fr", "Hello.", &[]), "Salut.");
    let top = std::fs::read_dir(folder.path("")).unwrap().flatten();
    assert!(top.map(|entry| entry.file_name()).all(|name| name != NFC));
}

#[test]
fn yml_serves_wherever_yaml_does() {
    let folder = game_in_yml();
    assert_has(&folder.ok("sync"), &["locale.yml"]);
    assert_has(&folder.read("locale.yml"), &["Hello."]);
    assert!(!folder.path("locale.yaml").exists());
    let game = folder.project().game;
    assert_eq!(game.rooms[game.start_room].size.x, 2000.0);
    folder.ok("check");
    folder.ok("pack . out.dragoman");
}

#[test]
fn a_message_has_the_files_real_name() {
    for name in ["data/game.yml", "data/rooms/hall.yml", "locale.yml"] {
        let folder = game_in_yml();
        folder.write(name, "a: [\n");
        for command in ["check", "sync"] {
            assert_has(&folder.fails(command), &[&format!("{name}:")]);
        }
    }
}

#[test]
fn two_files_that_answer_to_one_name_are_both_named() {
    for name in ["data/game", "data/rooms/hall", "locale"] {
        let folder = game_in_yml();
        let names = [format!("{name}.yaml"), format!("{name}.yml")];
        folder.write(&names[0], folder.read(&names[1]));
        for command in ["check", "sync"] {
            assert_has(&folder.fails(command), &["two files", &names[0], &names[1]]);
        }
    }
}

/// On macOS the two names are one file.
#[cfg(not(target_vendor = "apple"))]
#[test]
fn two_files_whose_names_differ_only_in_form_are_both_named() {
    let folder = game_in_yml();
    folder.write("data/rooms/hall.yml", format!("background: {NFC}.png\n"));
    let names = [NFC, NFD].map(|name| format!("data/{name}.png"));
    for name in &names {
        folder.image(name, (16, 9), [1, 2, 3]);
    }
    for command in ["check", "pack . out.dragoman"] {
        assert_has(&folder.fails(command), &[&names[0], &names[1], "NFD"]);
    }
}

#[test]
fn a_save_of_locale_yml_is_noticed() {
    let folder = game_in_yml();
    let (sender, saves) = mpsc::channel();
    let _watcher = Watcher::start(&folder.assets(), &[], move || _ = sender.send(())).unwrap();
    folder.write("locale.yml", "locales: [en]\n");
    saves.recv_timeout(Duration::from_secs(60)).unwrap();
}
