//! A tool that is killed, or has no room to write, leaves `locale.yaml` wholly old or wholly new.

use std::process::Stdio;
use std::time::Instant;

use crate::support::{Folder, assert_has, finish, hall};

const COMMANDS: [&[&str]; 2] = [&["sync"], &["import", ".", "fr.csv"]];

/// A game in which each of the commands has something to write.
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
    folder
}

#[test]
fn when_it_is_killed() {
    let (folder, mut random) = (game(), fastrand::Rng::with_seed(1));
    let old = folder.locale();
    for command in COMMANDS {
        let start = Instant::now();
        assert_eq!(folder.run(command).status, 0);
        let (time, new) = (start.elapsed(), folder.locale());
        assert_ne!(old, new);
        for _ in 0..200 {
            folder.write("locale.yaml", &old);
            let mut child = folder
                .dragoman()
                .args(command)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(time.mul_f64(1.1 * random.f64()));
            child.kill().unwrap();
            child.wait().unwrap();
            assert!([&old, &new].contains(&&folder.locale()), "{command:?}");
        }
        folder.write("locale.yaml", &old);
    }
}

/// A limit on the size of files stands in for a full disk: the write fails part of the way through.
#[test]
fn when_there_is_no_room() {
    let folder = game();
    let (old, files) = (folder.locale(), || {
        std::fs::read_dir(folder.path("")).unwrap().count()
    });
    let before = files();
    for command in COMMANDS {
        let limited = [
            "-c",
            "trap '' XFSZ; ulimit -f 8; exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_dragoman"),
        ];
        let output = finish(folder.program("sh").args(limited).args(command));
        assert_has(&output.err, &["locale.yaml", "too large"]);
        assert!((output.status, files()) == (1, before) && folder.locale() == old);
    }
}
