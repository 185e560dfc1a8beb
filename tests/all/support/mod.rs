//! Game folders to work on, and the real program to run on them.

pub mod browser;
pub mod desktop;
pub mod git;
pub mod player;
pub mod puzzles;
pub mod random_game;
pub mod texts;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dragoman::Assets;
use dragoman::internals::project::Project;

pub const MANIFEST: &str = "id: test\ntitle: Test\nstart: { room: hall, player: ada }\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A temporary game in `game`, beside the home folder of whoever plays it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn empty() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        folder
    }

    pub fn with_text(locale: &str) -> Self {
        let folder = Self::empty();
        folder.write("locale.yaml", locale);
        folder
    }

    /// Ada, in a room `hall` that `script` declares.
    pub fn game(script: &str, locale: &str) -> Self {
        let folder = Self::with_text(locale);
        folder.write("data/game.yaml", MANIFEST);
        folder.write(
            "data/scripts/cast.story",
            "character ada \"Ada\":\n    gender female\n",
        );
        folder.script(script);
        folder
    }

    pub fn copy_of(game: &Path) -> Self {
        let (folder, assets) = (Self::empty(), Assets::folder(game));
        for name in assets
            .list("data")
            .iter()
            .map(String::as_str)
            .chain(["locale.yaml"])
        {
            folder.write(name, assets.read(name).unwrap());
        }
        folder
    }

    pub fn lighthouse() -> Self {
        Self::copy_of(&repository().join("tests/scenarios/lighthouse"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game").join(name)
    }

    /// Leaves the folder on disk, for a look after a failure.
    pub fn keep(self) -> PathBuf {
        self.0.keep().join("game")
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn script(&self, script: &str) {
        self.write("data/scripts/main.story", script);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn locale(&self) -> String {
        self.read("locale.yaml")
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "no {old:?} in {text}");
        self.write(name, text.replace(old, new));
    }

    pub fn image(&self, name: &str, size: (u32, u32), color: [u8; 3]) {
        self.write(name, "");
        image::RgbImage::from_pixel(size.0, size.1, image::Rgb(color))
            .save(self.path(name))
            .unwrap();
    }

    pub fn assets(&self) -> Assets {
        Assets::folder(self.path(""))
    }

    pub fn project(&self) -> Project {
        Project::open(self.assets()).unwrap()
    }

    /// A program that runs in the game's folder, with a home of its own and no language.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env_clear()
            .env("HOME", self.0.path())
            .env("PATH", std::env::var_os("PATH").unwrap());
        command
    }

    pub fn dragoman(&self) -> Command {
        self.program(env!("CARGO_BIN_EXE_dragoman"))
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        finish(self.dragoman().args(arguments))
    }

    /// Runs words that must succeed, and gives what they print.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let output = self.run(&words.split(' ').collect::<Vec<_>>());
        assert_eq!(output.status, 0, "{words}: {}{}", output.out, output.err);
        output.out
    }

    /// Runs words that must end with status 1, and gives all that they print.
    #[track_caller]
    pub fn fails(&self, words: &str) -> String {
        let output = self.run(&words.split(' ').collect::<Vec<_>>());
        assert_eq!(output.status, 1, "{words}: {}{}", output.out, output.err);
        output.out + &output.err
    }

    /// What a player of `language` reads.
    #[track_caller]
    pub fn text(&self, language: &str, base: &str, more: &[&str]) -> String {
        let output = self.run(&[&["text", "--lang", language, ".", base], more].concat());
        assert_eq!(output.status, 0, "{}", output.err);
        output.out.strip_suffix('\n').unwrap().to_owned()
    }
}

pub fn finish(command: &mut Command) -> Output {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; `platform/dev` installs it"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Fails unless the repository's file `name` has the text `wanted`. With the environment variable
/// `UPDATE` set, it writes the file instead.
#[track_caller]
pub fn assert_up_to_date(name: &str, wanted: &str) {
    let path = repository().join(name);
    if std::env::var_os("UPDATE").is_some() {
        return fs::write(path, wanted).unwrap();
    }
    let present = fs::read_to_string(path).unwrap_or_default();
    let difference = present
        .lines()
        .zip(wanted.lines())
        .find(|(present, wanted)| present != wanted);
    assert!(
        present == wanted,
        "{name} is out of date, from {difference:#?}; `UPDATE=1 cargo test` rewrites it"
    );
}

/// A room `hall` in which `lines` are said on entering.
pub fn hall(lines: &[&str]) -> String {
    let lines: String = lines
        .iter()
        .map(|line| format!("        {line}\n"))
        .collect();
    format!("room hall \"Hall\":\n    on enter:\n{lines}")
}

/// A mono WAV file whose samples all have one `level`, from -1 to 1.
pub fn wav(level: f32, seconds: f32) -> Vec<u8> {
    let samples = ((level * 32767.0) as i16)
        .to_le_bytes()
        .repeat((seconds * 8000.0) as usize);
    let size = |extra: usize| ((samples.len() + extra) as u32).to_le_bytes();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data";
    [b"RIFF", &size(36)[..], format, &size(0), &samples].concat()
}
