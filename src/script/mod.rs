//! The compiler: `game.yaml`, scripts and room files to a [`Game`].
//!
//! It reports every problem in one run. Names are declared first, so any file can use any other's.

mod body;
mod checks;
mod cue;
mod cursor;
mod declare;
mod effect;
mod expr;
mod flow;
mod head;
mod hint;
mod lexer;
pub(crate) mod manifest;
mod outline;
mod placeholders;
pub(crate) mod room_file;
mod sprite;
mod things;
mod var;

use std::sync::Arc;

use foldhash::HashMap;

use self::cursor::Word;
use self::things::Things;
use crate::assets::{Assets, FONTS, IMAGES, SOUNDS, data_name, has_extension, is_sound};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source, Span};
use crate::game::{Game, Id, Line, LineKind, LineRef, Origin, Table};
use crate::locale::LineKey;

pub const MANIFEST: &str = "data/game.yaml";

const SCRIPTS: &str = "data/scripts/";
const ROOMS: &str = "data/rooms/";

/// The first problem of one statement. The compiler notes it and goes on with the next.
type Checked<T> = std::result::Result<T, Diagnostic>;

/// Whether a change to the file `name` can change the compiled game.
pub fn is_source(name: &str) -> bool {
    name == MANIFEST || is_in(name, SCRIPTS, &["story"]) || is_in(name, ROOMS, &["yaml", "yml"])
}

fn is_in(name: &str, folder: &str, extensions: &[&str]) -> bool {
    name.starts_with(folder) && has_extension(name, extensions)
}

/// Whether there is a game to compile, and not only text.
pub fn is_there(assets: &Assets) -> bool {
    assets.pack().is_some() || assets.has(MANIFEST)
}

pub fn compile(assets: &Assets) -> Result<Game> {
    let (game, problems) = compile_leniently(assets)?;
    problems.or(game)
}

/// The game and its problems, as long as only missing files are among them. Such a game cannot
/// be played, but its text can be worked on.
pub fn compile_leniently(assets: &Assets) -> Result<(Game, Problems)> {
    if let Some(pack) = assets.pack() {
        return Ok((Game::unpack(pack)?, Problems::default()));
    }
    let files = assets.list("data");
    if !files.iter().any(|name| name == MANIFEST) {
        let hint = "name a game's folder, or start one with `dragoman new FOLDER`";
        let problem = Diagnostic::error(
            "missing-file",
            "there is no game here: this file is missing",
        );
        return Err(problem.at(Place::file(MANIFEST)).hint(hint).into());
    }
    let mut unread = Problems::default();
    let names = files.iter().filter(|name| is_source(name));
    let sources: Vec<Source> = names
        .filter_map(|name| unread.absorb(assets.source(name)))
        .collect();
    unread.or(())?;

    let mut compiler = Compiler {
        game: Game::default(),
        problems: Problems::default(),
        assets,
        sources: &sources,
        files: &files,
        source: 0,
        room: None,
        declared: HashMap::default(),
        things: Things::default(),
    };
    let in_folder = |folder: &str| {
        let numbered = sources.iter().enumerate();
        numbered
            .filter(|(_, source)| source.name.starts_with(folder))
            .map(|(n, _)| n)
            .collect::<Vec<_>>()
    };
    let outlines: Vec<_> = in_folder(SCRIPTS)
        .into_iter()
        .map(|number| {
            (
                number,
                outline::read(&sources[number], &mut compiler.problems),
            )
        })
        .collect();

    let manifest =
        compiler.begin_manifest(in_folder(MANIFEST).first().copied().unwrap_or_default());
    let (bodies, has_manifest) = (compiler.declare(&outlines), manifest.is_some());
    if let Some(manifest) = manifest {
        compiler.finish_manifest(manifest);
    }
    compiler.read_rooms(&in_folder(ROOMS));
    compiler.compile_bodies(&bodies);
    compiler.check_lines();

    let Compiler {
        mut game,
        mut problems,
        ..
    } = compiler;
    // The game's own verbs are unknown for as long as game.yaml cannot be read.
    problems
        .0
        .retain(|problem| has_manifest || !problem.message.starts_with("there is no verb"));
    problems.sort();
    if problems
        .0
        .iter()
        .any(|problem| problem.code != "missing-file")
    {
        return Err(problems);
    }
    game.sources = sources;
    Ok((game, problems))
}

struct Compiler<'a> {
    game: Game,
    problems: Problems,
    assets: &'a Assets,
    sources: &'a [Source],
    /// The sorted names of all files under `data`.
    files: &'a [String],
    /// Which of `sources` is being read.
    source: usize,
    /// The room whose objects need no `room/` before them.
    room: Option<crate::game::RoomId>,
    /// Where each thing was declared, by its kind and name.
    declared: HashMap<(&'static str, String), Origin>,
    things: Things,
}

/// A quoted text and what a translator is told about it.
struct Text<'a> {
    text: &'a str,
    context: &'a str,
    note: &'a str,
    span: Span,
}

impl<'a> Compiler<'a> {
    fn current(&self) -> &'a Source {
        &self.sources[self.source]
    }

    fn origin(&self, span: Span) -> Origin {
        Origin {
            source: self.source,
            span,
        }
    }

    fn error(&self, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).at(self.current().place(span))
    }

    fn note<T>(&mut self, result: Checked<T>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    /// Takes `name` for a thing of this `kind`, unless another has it.
    fn claim(&mut self, kind: &'static str, name: &str, span: Span) -> Checked<()> {
        if let Some(first) = self.declared.get(&(kind, name.to_owned())) {
            let first = self.sources[first.source].place(first.span.clone());
            let message = format!("the {kind} `{name}` is already declared, at {first}");
            return Err(self
                .error("duplicate", span, message)
                .hint("rename one of them, or merge them"));
        }
        self.declared
            .insert((kind, name.to_owned()), self.origin(span));
        Ok(())
    }

    fn find<I: Id, T>(&self, table: &Table<I, T>, kind: &str, word: &Word<'_>) -> Checked<I> {
        let name = word.text;
        table.find(name).ok_or_else(|| {
            self.error(
                "unknown-name",
                word.span.clone(),
                format!("there is no {kind} `{name}`"),
            )
            .suggest(name, table.names(), declaration_hint(kind, name))
        })
    }

    fn add_line(&mut self, text: &Text<'_>, kind: LineKind, place: &Arc<str>) -> LineRef {
        self.game.lines.push(Line {
            text: text.text.to_owned(),
            context: text.context.to_owned(),
            key: LineKey::new(text.text, text.context),
            kind,
            place: Arc::clone(place),
            note: text.note.to_owned(),
            origin: self.origin(text.span.clone()),
        })
    }

    /// The name of the file that the game calls `path`. It is an error if it is not there.
    fn use_file(&mut self, path: &str, span: Span) -> String {
        let name = data_name(path);
        if self.files.binary_search(&name).is_err() {
            self.problems
                .push(missing_file(path, self.files).at(self.current().place(span.clone())));
        }
        let origin = self.origin(span);
        self.game.files.entry(name.clone()).or_insert(origin);
        name
    }

    /// The file for the sound `name`, which is in `data/sounds` as Ogg Vorbis or WAV.
    fn use_sound(&mut self, name: &str, span: Span) -> String {
        let name = name.trim_start_matches("sounds/");
        let is_whole = is_sound(name);
        let paths =
            [".ogg", ".wav"].map(|end| format!("sounds/{name}{}", if is_whole { "" } else { end }));
        let found = paths
            .iter()
            .find(|path| self.files.binary_search(&data_name(path)).is_ok());
        self.use_file(found.unwrap_or(&paths[0]), span)
    }
}

/// The error for a `path` under `data/` that is not among `files`.
pub fn missing_file(path: &str, files: &[String]) -> Diagnostic {
    let name = data_name(path);
    let problem = Diagnostic::error("missing-file", format!("there is no file `{name}`"));
    if let Some(file) = files
        .iter()
        .find(|file| file.to_lowercase() == name.to_lowercase())
    {
        return problem.hint(format!(
            "the file is named `{file}`, and letter case matters on Linux and Android"
        ));
    }
    let (kind, hint): (&[&str], _) = match name {
        _ if is_sound(&name) => (
            SOUNDS,
            "a sound is an Ogg Vorbis or WAV file in `data/sounds`",
        ),
        _ if has_extension(&name, FONTS) => (FONTS, "paths start inside `data/`"),
        _ => (
            IMAGES,
            "paths start inside `data/`; leave the key out to get a placeholder",
        ),
    };
    let alike = files.iter().filter(|file| has_extension(file, kind));
    problem.suggest(
        path,
        alike.filter_map(|file| file.strip_prefix("data/")),
        hint,
    )
}

fn declaration_hint(kind: &str, name: &str) -> String {
    match kind {
        "variable" => format!("declare it in a script: var {name} = false"),
        "block" => format!("declare it in a script: block {name}:"),
        "verb" => "the verbs are look, use, talk and those under `verbs` in game.yaml".to_owned(),
        _ => format!("declare it in a script: {kind} {name} \"its name\""),
    }
}
