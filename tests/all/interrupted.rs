//! Whatever is killed as it writes, or has no room to, leaves its file wholly old or wholly new.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use dragoman::Assets;
use dragoman::internals::app::{App, FolderStorage, HostEvent, MemoryStorage, Options};
use dragoman::internals::save::Save;
use dragoman::internals::text::Edit;
use dragoman::internals::tools::correct::store;
use dragoman::internals::ui::{Input, Page, Press, SaveSlot};
use sdl2::keyboard::Keycode;

use crate::support::player::Player;
use crate::support::{Folder, assert_has, finish, hall};

const SLOT: &str = "translator-slot-1.save";
/// Set for a copy of a test that is to be the running game.
const AS_GAME: &str = "INTERRUPTED_GAME";
const READY: &str = "about to write";

/// A game in which everything has something to write.
fn game() -> Folder {
    let lines: Vec<String> = (0..300)
        .map(|number| format!("\"Line {number} of many.\""))
        .collect();
    let folder = Folder::game(
        &hall(&lines.iter().map(String::as_str).collect::<Vec<_>>()),
        "locales: [en, fr]\n",
    );
    folder.ok("sync");
    folder.replace("locale.yaml", "Line 7 of many.", "Line 7 of several.");
    folder.write("fr.csv", "en,fr\nLine 5 of many.,Cinq.\n");
    folder.write("steps.txt", format!("save {SLOT}"));
    folder.ok("replay . steps.txt");
    folder
}

/// `words` start a program that replaces `file`, if `is_game` once it has said that it is ready.
fn interrupt(file: &str, words: &[&str], is_game: bool) {
    let folder = game();
    let command = |setup: &str| -> Command {
        let mut command = folder.program("sh");
        command
            .env(AS_GAME, "1")
            .args(["-c", &format!("{setup} exec \"$@\""), "sh"])
            .args(words);
        command
    };
    let start = || -> (Child, _) {
        let mut child = command("")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut printed = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(!is_game || printed.any(|line| line.unwrap().contains(READY)));
        (child, printed)
    };
    let (old, (mut child, _printed), since) = (folder.read(file), start(), Instant::now());
    assert!(child.wait().unwrap().success());
    let (time, new, game) = (since.elapsed(), folder.read(file), folder.project().game);
    assert_ne!(old, new);

    // A limit on the size of files stands in for a full disk: the write fails part of the way through.
    folder.write(file, &old);
    let files = || std::fs::read_dir(folder.path("")).unwrap().count();
    let (before, output) = (files(), finish(&mut command("trap '' XFSZ; ulimit -f 1;")));
    assert_has(&output.err, &[file, "too large"]);
    assert!(output.status != 0 && files() == before && folder.read(file) == old);

    let (mut random, mut renewed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        folder.write(file, &old);
        let (mut child, _printed) = start();
        std::thread::sleep(time.mul_f64(1.1 * random.f64()));
        child.kill().unwrap();
        child.wait().unwrap();
        // No two saves are the same, since each has its time.
        let now = folder.read(file);
        assert!(now == old || now == new || Save::from_bytes(&game, now.as_bytes()).is_ok());
        renewed += usize::from(now != old);
    }
    println!("{renewed} of 200 were new");
}

/// Runs the test `name` again as a game in translator mode, which does `prepare` and then `write`.
fn interrupt_game(
    name: &str,
    file: &str,
    prepare: fn(&mut Player),
    write: fn(&mut Player) -> String,
) {
    if std::env::var_os(AS_GAME).is_none() {
        let (program, name) = (
            std::env::current_exe().unwrap(),
            format!("interrupted::{name}"),
        );
        return interrupt(
            file,
            &[
                program.to_str().unwrap(),
                "--exact",
                &name,
                "--nocapture",
                "--include-ignored",
            ],
            true,
        );
    }
    let options = Options {
        language: Some("fr".to_owned()),
        skips_title: true,
        translation_writer: Some(|project, correction| {
            store(project, correction).inspect_err(|why| eprintln!("{why}"))
        }),
        ..Options::default()
    };
    let app = App::new(
        Assets::folder("."),
        options,
        Box::new(FolderStorage(".".into())),
    )
    .unwrap();
    let mut player = Player::around(app, MemoryStorage::default());
    prepare(&mut player);
    println!("{READY}");
    assert_eq!(write(&mut player), "");
}

#[test]
#[ignore = "takes long"]
fn sync() {
    interrupt(
        "locale.yaml",
        &[env!("CARGO_BIN_EXE_dragoman"), "sync"],
        false,
    );
}

#[test]
fn import() {
    interrupt(
        "locale.yaml",
        &[env!("CARGO_BIN_EXE_dragoman"), "import", ".", "fr.csv"],
        false,
    );
}

#[test]
#[ignore = "takes long"]
fn an_edit_in_the_game() {
    let type_in = |player: &mut Player| {
        player.key(Keycode::F4);
        player.host(
            0,
            &[HostEvent::Input(Input::Edit(Edit::Type(
                "Zéro.".to_owned(),
            )))],
        );
    };
    interrupt_game("an_edit_in_the_game", "locale.yaml", type_in, |player| {
        player.key(Keycode::RETURN);
        // The editor stays open with what was typed, if that is not saved.
        player
            .app
            .ui()
            .draft()
            .map(|(_, text)| text)
            .unwrap_or_default()
    });
}

#[test]
#[ignore = "takes long"]
fn a_save() {
    let choose_slot = |player: &mut Player| {
        player.key(Keycode::F10);
        player.press(Press::Open(Page::Save));
        player.press(Press::Save(SaveSlot(1)));
    };
    interrupt_game("a_save", SLOT, choose_slot, |player| {
        player.press(Press::Confirm);
        player.problems()
    });
}
