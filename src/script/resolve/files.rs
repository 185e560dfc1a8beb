//! Checks that the images, sounds and fonts that a game names exist, and records each in
//! `Game::files`.

use super::Resolver;
use crate::assets::{FONTS, IMAGES, SOUNDS, data_name, has_extension, is_sound};
use crate::diagnostic::{Diagnostic, Span};

impl Resolver<'_> {
    /// Records that the game uses the file at `path` under `data/`, and returns its full name. If
    /// it is missing, that is reported at `span`.
    pub(super) fn use_file(&mut self, path: &str, span: Span) -> String {
        let name = data_name(path);
        if self.files.binary_search(&name).is_err() {
            let place = self.current().place(span.clone());
            self.problems.push(missing_file(path, self.files).at(place));
        }
        let origin = self.origin(span);
        self.game.files.entry(name.clone()).or_insert(origin);
        name
    }

    /// Like [`Self::use_file`], for the sound `name` in `data/sounds`, as Ogg Vorbis or WAV.
    pub(super) fn use_sound(&mut self, name: &str, span: Span) -> String {
        let name = name.trim_start_matches("sounds/");
        let extensions = if is_sound(name) {
            ["", ""]
        } else {
            [".ogg", ".wav"]
        };
        let paths = extensions.map(|extension| format!("sounds/{name}{extension}"));
        let found = paths
            .iter()
            .find(|path| self.files.binary_search(&data_name(path)).is_ok());
        self.use_file(found.unwrap_or(&paths[0]), span)
    }
}

/// Makes the error for a `path` under `data/` that is not among `files`.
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
