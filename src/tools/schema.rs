//! `dragoman schema`: JSON Schemas of a game's YAML files, with which text editors complete and
//! check them.
//!
//! The doc comments of the types that derive `JsonSchema` become the help that editors show. So a
//! change to one also changes the published schemas in `platform/editor`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::script::{Manifest, RoomFile};

/// A kind of file that has a schema.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum File {
    /// data/game.yaml
    Game,
    /// data/rooms/ID.yaml
    Room,
    /// locale.yaml
    Locale,
}

/// Returns the schema of `file`, in JSON Schema draft 7.
pub fn of(file: File) -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match file {
        File::Game => generator.into_root_schema_for::<Manifest>(),
        File::Room => generator.into_root_schema_for::<RoomFile>(),
        File::Locale => generator.into_root_schema_for::<locale_yaml::LocaleFile>(),
    };
    schema.to_value()
}

/// Types that describe `locale.yaml`, only to derive its schema. The engine reads and edits that
/// file in place, and so has no type of its own with the file's shape.
#[expect(dead_code, reason = "only their schemas are used")]
mod locale_yaml {
    use super::{BTreeMap, JsonSchema, Value};

    #[derive(JsonSchema)]
    pub(super) struct LocaleFile {
        /// The first is the base: the language that the scripts are written in.
        locales: Vec<Either<String, Language>>,
        lines: Option<Vec<Entry>>,
        /// Lines that left the game, with their translations.
        obsolete: Option<Vec<Entry>>,
    }

    // A value that may be written in either of two forms, such as one name or a list of names.
    #[derive(JsonSchema)]
    #[schemars(untagged, inline)]
    enum Either<A, B> {
        Short(A),
        Long(B),
    }

    #[derive(JsonSchema)]
    struct Language {
        /// A code such as fr, pt_BR or zh_Hant.
        id: String,
        /// Its name in the language menu, in its own script.
        description: Option<String>,
        /// Files under data/, tried first for this language.
        fonts: Option<Either<String, Vec<String>>>,
        /// Tried first for a line that this language lacks.
        fallback: Option<Either<String, Vec<String>>>,
        /// Whether its gaps are intended.
        partial: Option<bool>,
        /// The PO file that it lives in, from the game's folder, such as locale/de.po.
        file: Option<String>,
    }

    /// A line, with its text under the id of each language.
    #[derive(JsonSchema)]
    struct Entry {
        /// Tells apart lines that have the same base text.
        context: Option<String>,
        /// Makes this entry win for one speaker (tom) or place (kitchen/bowl).
        only: Option<String>,
        /// Written by sync. It names voice files and the rows of sheets.
        line_id: Option<String>,
        /// Written by sync: where the line is used, and who says it.
        r#where: Option<String>,
        /// Written by sync, once the line has been given to a speaker of another gender.
        speaker_gender: Option<String>,
        /// The author's note to translators.
        note: Option<String>,
        /// The translations that were made for an older base text, which is under `was`.
        review: Option<BTreeMap<String, Value>>,
        /// The translations that are drafts: a list of languages, or a hash of each as the tools write it.
        draft: Option<Value>,
        /// In place of a base text: the name of one of the engine's own texts.
        engine: Option<String>,
    }
}
