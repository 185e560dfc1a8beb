//! A screenshot of every line in every language, and a page to look through them on.

pub mod camera;
mod gallery;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use self::camera::{Shot, photograph, usual_size};
use crate::assets::{write_atomically, write_disposable};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{LineRef, Scope};
use crate::locale::LanguageIndex;
use crate::project::{Project, Standing, Subject};
use crate::solve::Miss;
use crate::tools::ids;
use crate::ui::Shown;

pub const GALLERY: &str = "index.html";

/// One screenshot.
pub struct Picture {
    pub language: LanguageIndex,
    pub id: String,
    pub shown: Shown,
    pub standing: Standing,
}

pub struct Report {
    /// By language, and then in the order of the scripts.
    pub pictures: Vec<Picture>,
    pub unshown: Vec<(LineRef, Miss)>,
}

pub fn to_png(picture: RgbaImage) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Paeth);
    let encoded = image::DynamicImage::from(picture)
        .into_rgb8()
        .write_with_encoder(encoder);
    encoded.map_err(|error| {
        Diagnostic::error(
            "unwritable-file",
            format!("the picture cannot be made: {error}"),
        )
    })?;
    Ok(png)
}

/// Writes `FOLDER/LANGUAGE/ID.png` and the gallery. `progress` is told how many are done.
pub fn run(
    project: &Project,
    languages: &[LanguageIndex],
    folder: &Path,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report> {
    let (game, done) = (&*project.game, AtomicUsize::new(0));
    let vars = game.initial_vars();
    let roll = photograph(
        project,
        languages,
        usual_size(game),
        &|_| true,
        &|Shot {
              language,
              shown,
              picture,
              ..
          }| {
            // An id is the user's text, and must not lead out of the folder.
            let key = project.key_of(language, shown.subject);
            let id = project
                .id_of(language, shown.subject)
                .filter(|id| ids::is_usable(id))
                .unwrap_or_else(|| format!("{:016x}", key.bits()));
            let standing = project.standing(language, shown.subject, Scope::at_start(game, &vars));
            let one = Picture {
                language,
                id,
                shown,
                standing,
            };
            let png = to_png(picture)?;
            write_disposable(&folder.join(one.file(project)), |out| out.write_all(&png))?;
            progress(&format!(
                "{} pictures",
                done.fetch_add(1, Ordering::Relaxed) + 1
            ));
            Ok(one)
        },
    )?;
    let mut pictures = roll.developed;
    pictures.sort_by_key(|picture| match picture.shown.subject {
        Subject::Line(line, _) => (picture.language, game.order_of(line)),
        Subject::Engine(text) => (picture.language, (usize::MAX, text as usize)),
    });
    let mut files = foldhash::HashSet::default();
    pictures.retain(|picture| files.insert(picture.file(project)));
    let report = Report {
        pictures,
        unshown: roll.unshown,
    };
    write_atomically(
        &folder.join(GALLERY),
        gallery::page(project, languages, &report).as_bytes(),
    )?;
    Ok(report)
}

impl Picture {
    /// From the gallery's folder.
    fn file(&self, project: &Project) -> String {
        let language = project.languages()[self.language]
            .id
            .as_str()
            .replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        format!("{language}/{}.png", self.id)
    }

    pub fn is_flagged(&self) -> bool {
        self.shown.overflows || !self.shown.missing.is_empty()
    }
}
