//! Chooses the fonts that go into a *pack*, the one file that players get. A large font is subset:
//! cut down to the glyphs that the game's text can need.

use std::collections::{BTreeMap, BTreeSet};

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use skrifa::MetadataProvider;
use skrifa::raw::FileRef;
use skrifa::raw::collections::IntSet;

use super::files;
use crate::assets::data_name;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::locale::message::Message;
use crate::locale::packed::DeclaredLanguage;
use crate::locale::{EngineText, LanguageIndex, Value};
use crate::project::Project;

/// The largest font that is packed whole. A whole font can also serve translations that are added
/// later.
const MAX_WHOLE_BYTES: usize = 512 << 10;

/// A font file as it goes into the pack.
pub(super) struct PackedFont {
    /// Its file name in the pack.
    pub name: String,
    /// The id of the language that declares it, or empty if it is for all languages.
    pub language: String,
    pub bytes: Vec<u8>,
}

/// Returns the fonts to pack for `declared`, the languages as the pack will list them.
///
/// `only` is set for a language pack, which adds that one language to a packed game. Such a pack
/// gets its own copies of the fonts under new names, since those in the game's pack were subset for
/// other text. `declared` is changed to use the new names.
pub(super) fn fonts_to_pack(
    project: &Project,
    only: Option<LanguageIndex>,
    declared: &mut [DeclaredLanguage],
) -> Result<Vec<PackedFont>> {
    // By each font's name in the pack: the file that it comes from, and its language.
    let mut sources: BTreeMap<String, (String, String)> = BTreeMap::new();
    for language in declared {
        let mut names: Vec<String> = language.fonts.iter().map(|path| data_name(path)).collect();
        if only.is_some() {
            names.extend(project.game.fonts.iter().cloned());
            language.fonts = names
                .iter()
                .map(|name| {
                    format!(
                        "languages/{}/{}",
                        language.id.replace(':', "_"),
                        &name["data/".len()..]
                    )
                })
                .collect();
        }
        sources.extend(
            language
                .fonts
                .iter()
                .zip(names)
                .map(|(path, name)| (data_name(path), (name, language.id.clone()))),
        );
    }
    sources.extend(
        project
            .game
            .fonts
            .iter()
            .filter(|_| only.is_none())
            .map(|name| (name.clone(), (name.clone(), String::new()))),
    );
    let letters = std::cell::LazyCell::new(|| used_characters(project, only));
    let font = |(name, (source, language)): (String, (String, String))| {
        let whole = files::read(&project.assets, &source)?;
        let bytes = match whole.len() > MAX_WHOLE_BYTES {
            true => subset(&whole, &letters).map_err(|why| {
                let problem =
                    Diagnostic::error("bad-font", format!("this font cannot be cut down: {why}"));
                problem
                    .at(Place::file(&source))
                    .hint("use a single .ttf or .otf file, or cut it to under 512 KB yourself")
            })?,
            false => whole.into_owned(),
        };
        Ok(PackedFont {
            name,
            language,
            bytes,
        })
    };
    sources.into_iter().map(font).collect()
}

/// Returns the code point of every character that can appear on screen, in the language `only` or
/// else in any.
fn used_characters(project: &Project, only: Option<LanguageIndex>) -> IntSet<u32> {
    let (languages, mut seen) = (project.languages(), vec![false; char::MAX as usize + 1]);
    let mut add = |text: &str| text.chars().for_each(|letter| seen[letter as usize] = true);
    // ASCII, the no-break space, and the dotted circle that a shaper puts under a stray accent.
    add(&(' '..='~')
        .chain(['\u{a0}', '\u{25cc}'])
        .collect::<String>());
    if only.is_none() {
        for line in project.game.lines.values() {
            add(&line.text);
        }
    }
    for var in project.game.vars.values() {
        if let crate::game::VarKind::Words(words) = &var.kind {
            words.iter().for_each(|word| add(word));
        }
    }
    for index in languages
        .indices()
        .filter(|&index| only.is_none_or(|only| only == index))
    {
        let id = &languages[index].id;
        add(&languages[index].description);
        project
            .catalog
            .lines()
            .for_each(|entry| add(entry.text(index)));
        EngineText::ALL
            .iter()
            .filter_map(|text| text.shipped(id))
            .for_each(|(text, _)| add(text));
        // The language's own digits, minus sign and thousands separator.
        if let Ok(number) = Message::parse("{n}") {
            add(&number
                .format(id, &[("n", Value::Number(-1_234_567_890))])
                .text);
        }
    }
    // A shaper composes and decomposes letters to suit the font.
    let written: String = (0..)
        .zip(seen)
        .filter_map(|(code, is_seen)| char::from_u32(code).filter(|_| is_seen))
        .collect();
    let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&written);
    let mut all: BTreeSet<char> = written.chars().chain(decomposed.chars()).collect();
    for text in project
        .catalog
        .lines()
        .flat_map(|entry| languages.indices().map(move |index| entry.text(index)))
    {
        if let std::borrow::Cow::Owned(composed) =
            ComposingNormalizerBorrowed::new_nfc().normalize(text)
        {
            all.extend(composed.chars());
        }
    }
    all.into_iter().map(u32::from).collect()
}

/// Returns the font `whole` with only the glyphs that `letters` can be shaped into. Of a font
/// collection, it keeps the first of the faces that are nearest to regular.
fn subset(whole: &[u8], letters: &IntSet<u32>) -> std::result::Result<Vec<u8>, String> {
    let faces = FileRef::new(whole)
        .map_err(|error| error.to_string())?
        .fonts()
        .flatten();
    let distance_from_regular = |face: &skrifa::FontRef<'_>| {
        (
            face.attributes().style != skrifa::attribute::Style::Normal,
            (face.attributes().weight.value() - 400.0).abs() as u32,
        )
    };
    let face = faces
        .min_by_key(distance_from_regular)
        .ok_or("it has no face")?;
    let plan = Plan::new(
        &IntSet::empty(),
        letters,
        &face,
        SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE,
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        // All of the name table is kept, since it holds the font's copyright and licence.
        &IntSet::all(),
        &IntSet::all(),
    );
    skera::subset_font(&face, &plan).map_err(|error| error.to_string())
}
