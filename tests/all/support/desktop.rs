//! A private X server, and the real program in a real window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use super::{Folder, finish};

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked and not killed, so that the server takes its lock file away.
        _ = std::process::Command::new("kill")
            .arg(self.0.id().to_string())
            .status();
        _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    game: Option<Running>,
    _server: Running,
    folder: &'a Folder,
    display: String,
    memory: tempfile::TempDir,
}

const SIZE: (u32, u32) = (1280, 720);

impl<'a> Desktop<'a> {
    /// A screen that a game of 1280 by 720 fills.
    pub fn new(folder: &'a Folder) -> Self {
        let memory = tempfile::tempdir().unwrap();
        let mut command = folder.program("Xvfb");
        command
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
                "-fbdir",
            ])
            .arg(memory.path());
        let mut server = Running(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb, which `platform/dev test` installs"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            game: None,
            _server: server,
            folder,
            display: format!(":{number}"),
            memory,
        }
    }

    /// Ends the game that is running, and starts it again on a system in `language`.
    pub fn launch(&mut self, arguments: &[&str], language: &str) {
        let mut command = self.folder.dragoman();
        command.args(arguments);
        self.start(command, language);
    }

    pub fn start(&mut self, mut command: std::process::Command, language: &str) {
        self.game = None;
        self.until("an empty screen", |screen| {
            screen.pixels().all(|pixel| pixel.0 == [0; 3])
        });
        command.envs([
            ("DISPLAY", self.display.as_str()),
            ("LANG", language),
            ("SDL_AUDIODRIVER", "dummy"),
        ]);
        self.game = Some(Running(command.spawn().unwrap()));
        self.until("a window", |screen| {
            screen.pixels().any(|pixel| pixel.0 != [0; 3])
        });
        self.xdotool("mousemove 2 360");
    }

    /// The most memory that the game has had, in KiB.
    pub fn peak_memory(&self) -> f64 {
        let status = std::fs::read_to_string(format!(
            "/proc/{}/status",
            self.game.as_ref().unwrap().0.id()
        ))
        .unwrap();
        status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    }

    pub fn xdotool(&self, words: &str) -> String {
        let output = finish(
            self.folder
                .program("xdotool")
                .args(words.split(' '))
                .envs([("DISPLAY", self.display.as_str()), ("LANG", "C.UTF-8")]),
        );
        assert_eq!(output.status, 0, "{words}: {}", output.err);
        output.out.trim().to_owned()
    }

    pub fn click(&self, x: u32, y: u32, button: u8) {
        self.xdotool(&format!("mousemove {x} {y} click {button}"));
    }

    pub fn screen(&self) -> image::RgbImage {
        let dump = std::fs::read(self.memory.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - (4 * SIZE.0 * SIZE.1) as usize..]
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[b, g, r, _]| [r, g, b]);
        image::RgbImage::from_raw(SIZE.0, SIZE.1, pixels.collect()).unwrap()
    }

    /// Waits for the screen to be as `is_so` wants.
    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&image::RgbImage) -> bool) {
        for _ in 0..600 {
            if is_so(&self.screen()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(40));
        }
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("window.png");
        self.screen().save(&path).unwrap();
        panic!("the screen never showed {what}: see {}", path.display());
    }
}
