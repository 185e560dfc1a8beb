//! A pack's fonts. Large ones are cut down to the glyphs that the text can be shaped into.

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
use crate::locale::shelf::Declared;
use crate::locale::{EngineText, LanguageIndex, Value};
use crate::project::Project;

/// A smaller font is kept whole, which lets more fan translations use it.
const LARGE: usize = 512 << 10;

pub(super) struct Font {
    pub name: String,
    pub language: String,
    pub bytes: Vec<u8>,
}

/// For a language pack, the fonts get names of their own, under which its one language is
/// `declared` to use them, since the game's have been cut down for other text.
pub(super) fn of(
    project: &Project,
    only: Option<LanguageIndex>,
    declared: &mut [Declared],
) -> Result<Vec<Font>> {
    let mut wanted: BTreeMap<String, (String, String)> = BTreeMap::new();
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
        wanted.extend(
            language
                .fonts
                .iter()
                .zip(names)
                .map(|(path, name)| (data_name(path), (name, language.id.clone()))),
        );
    }
    wanted.extend(
        project
            .game
            .fonts
            .iter()
            .filter(|_| only.is_none())
            .map(|name| (name.clone(), (name.clone(), String::new()))),
    );
    let letters = std::cell::LazyCell::new(|| letters(project, only));
    let font = |(name, (source, language)): (String, (String, String))| {
        let whole = files::read(&project.assets, &source)?;
        let bytes = match whole.len() > LARGE {
            true => cut(&whole, &letters).map_err(|why| {
                let problem =
                    Diagnostic::error("bad-font", format!("this font cannot be cut down: {why}"));
                problem
                    .at(Place::file(&source))
                    .hint("use a single .ttf or .otf file, or cut it to under 512 KB yourself")
            })?,
            false => whole.into_owned(),
        };
        Ok(Font {
            name,
            language,
            bytes,
        })
    };
    wanted.into_iter().map(font).collect()
}

/// Every letter that can come to be on screen.
fn letters(project: &Project, only: Option<LanguageIndex>) -> IntSet<u32> {
    let (languages, mut seen) = (project.languages(), vec![false; char::MAX as usize + 1]);
    let mut note = |text: &str| text.chars().for_each(|letter| seen[letter as usize] = true);
    (' '..='~')
        .chain(['\u{a0}', '\u{25cc}'])
        .for_each(|letter| note(letter.encode_utf8(&mut [0; 4])));
    project
        .game
        .lines
        .values()
        .filter(|_| only.is_none())
        .for_each(|line| note(&line.text));
    for var in project.game.vars.values() {
        if let crate::game::VarKind::Words(words) = &var.kind {
            words.iter().for_each(|word| note(word));
        }
    }
    for index in languages
        .indices()
        .filter(|&index| only.is_none_or(|only| only == index))
    {
        let id = &languages[index].id;
        note(&languages[index].description);
        project
            .catalog
            .lines()
            .for_each(|entry| note(entry.text(index)));
        EngineText::ALL
            .iter()
            .filter_map(|text| text.shipped(id))
            .for_each(|(text, _)| note(text));
        // Its own digits, sign and separator.
        Message::parse("{n}").iter().for_each(|number| {
            note(
                &number
                    .format(id, &[("n", Value::Number(-1_234_567_890))])
                    .text,
            )
        });
    }
    // A shaper composes and decomposes letters to suit the font.
    let written: String = (0..)
        .zip(seen)
        .filter_map(|(code, is_seen)| char::from_u32(code).filter(|_| is_seen))
        .collect();
    let apart = DecomposingNormalizerBorrowed::new_nfd().normalize(&written);
    let mut all: BTreeSet<char> = written.chars().chain(apart.chars()).collect();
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

/// Of a collection, it keeps the first of the faces that are nearest to regular.
fn cut(whole: &[u8], letters: &IntSet<u32>) -> std::result::Result<Vec<u8>, String> {
    let faces = FileRef::new(whole)
        .map_err(|error| error.to_string())?
        .fonts()
        .flatten();
    let oddness = |face: &skrifa::FontRef<'_>| {
        (
            face.attributes().style != skrifa::attribute::Style::Normal,
            (face.attributes().weight.value() - 400.0).abs() as u32,
        )
    };
    let face = faces.min_by_key(oddness).ok_or("it has no face")?;
    let plan = Plan::new(
        &IntSet::empty(),
        letters,
        &face,
        SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE,
        &DEFAULT_DROP_TABLES.iter().copied().collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        // Its names hold its copyright and licence.
        &IntSet::all(),
        &IntSet::all(),
    );
    skera::subset_font(&face, &plan).map_err(|error| error.to_string())
}
