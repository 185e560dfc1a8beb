//! The `shots` command, which saves a screenshot of every line in every language, and a gallery
//! page to look through them.

pub mod capture;
mod gallery;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use self::capture::{Shot, capture_lines, default_size};
use crate::assets::{write_atomically, write_disposable};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{LineRef, MessageValues};
use crate::locale::LanguageIndex;
use crate::project::{Project, TextRef, TranslationState};
use crate::solve::Miss;
use crate::tools::ids;
use crate::ui::ShownText;

/// The name of the gallery page in the output folder.
pub const GALLERY: &str = "index.html";

/// A screenshot that has been saved, as the gallery lists it.
pub struct GalleryEntry {
    pub language: LanguageIndex,
    /// The file's name without its extension: the line's id, or else the hash that the line is
    /// looked up by.
    pub id: String,
    /// Which text it shows, where that is, and whether it fits.
    pub shown: ShownText,
    /// Whether the text is translated, and if not, why another text is shown.
    pub standing: TranslationState,
}

/// What `shots` wrote.
pub struct Report {
    /// The screenshots, sorted by language and then in the order of the scripts.
    pub pictures: Vec<GalleryEntry>,
    /// The lines that have no screenshot because no way was found to reach them in play, each with
    /// why.
    pub unshown: Vec<(LineRef, Miss)>,
}

/// Encodes `picture` as a PNG file with no alpha channel, favouring speed over size.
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

/// Writes `FOLDER/LANGUAGE/ID.png` for each text, and the gallery. `progress` is called with a
/// message that says how many are done.
pub fn run(
    project: &Project,
    languages: &[LanguageIndex],
    folder: &Path,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report> {
    let (game, done) = (&*project.game, AtomicUsize::new(0));
    let vars = game.initial_vars();
    let captures = capture_lines(
        project,
        languages,
        default_size(game),
        &|_| true,
        &|Shot {
              language,
              shown,
              picture,
              ..
          }| {
            // A line's id is typed by users, so it is used only if it is safe as a file's name.
            let key = project.key_of(language, shown.subject);
            let id = project
                .id_of(language, shown.subject)
                .filter(|id| ids::is_usable(id))
                .unwrap_or_else(|| format!("{:016x}", key.bits()));
            let standing = project.translation_state(
                language,
                shown.subject,
                MessageValues::at_start(game, &vars),
            );
            let entry = GalleryEntry {
                language,
                id,
                shown,
                standing,
            };
            let png = to_png(picture)?;
            write_disposable(&folder.join(entry.file(project)), |out| out.write_all(&png))?;
            progress(&format!(
                "{} pictures",
                done.fetch_add(1, Ordering::Relaxed) + 1
            ));
            Ok(entry)
        },
    )?;
    let mut pictures = captures.results;
    pictures.sort_by_key(|picture| match picture.shown.subject {
        TextRef::Line(line, _) => (picture.language, game.order_of(line)),
        TextRef::Engine(text) => (picture.language, (usize::MAX, text as usize)),
    });
    let mut files = foldhash::HashSet::default();
    pictures.retain(|picture| files.insert(picture.file(project)));
    let report = Report {
        pictures,
        unshown: captures.unshown,
    };
    write_atomically(
        &folder.join(GALLERY),
        gallery::page(project, languages, &report).as_bytes(),
    )?;
    Ok(report)
}

impl GalleryEntry {
    /// Returns the path of the picture's file, relative to the gallery's folder.
    fn file(&self, project: &Project) -> String {
        let language = project.languages()[self.language]
            .id
            .as_str()
            .replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        format!("{language}/{}.png", self.id)
    }

    /// Whether the gallery flags it as a problem: the text overflows its space or has characters
    /// that the fonts lack.
    pub fn is_flagged(&self) -> bool {
        self.shown.overflows || !self.shown.missing.is_empty()
    }
}
