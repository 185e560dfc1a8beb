//! Gives a packed game's text back as a `locale.yaml`, so that every tool works on a pack and fans
//! can translate a game without its sources.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::assets::Assets;
use crate::assets::pack::Packer;
use crate::diagnostic::{Result, Source};
use crate::locale::file::{Entry, Field, LocaleFile, Section};
use crate::locale::{self, LanguageId, LanguageIndex, LineKey};
use crate::project::Project;
use crate::tools::edit::{self, Changes, Value};

const KIND: &str = "entries";
/// What is kept of an entry besides its translations, in this order. Comments, obsolete lines and
/// translations under review are not shipped.
const FIELDS: [Field; 7] = [
    Field::Text(LanguageIndex::BASE),
    Field::Context,
    Field::Only,
    Field::Engine,
    Field::LineId,
    Field::Where,
    Field::Note,
];

fn described<'a>(entry: &Entry<'a>) -> [&'a str; 7] {
    FIELDS.map(|field| entry.get(field))
}

pub(super) fn pack_entries(file: &LocaleFile, packer: &mut Packer) -> Result<()> {
    packer.encode(
        KIND,
        &file
            .entries(Section::Lines)
            .map(|entry| described(&entry))
            .collect::<Vec<_>>(),
    )
}

/// `assets`, and if they are packed then with a `locale.yaml` of all that a player would get.
pub fn with_text(assets: Assets) -> Result<Assets> {
    let Some(_) = assets.pack() else {
        return Ok(assets);
    };
    assets.packs().iter().try_for_each(|pack| pack.verify())?;
    let text = text(&assets, None)?;
    Ok(assets.with_file(locale::FILE_NAME, text.text.into_bytes()))
}

/// The `locale.yaml` of a packed game: in the base and those of its languages that are `wanted`,
/// or else in all.
pub fn text(assets: &Assets, wanted: Option<&[LanguageId]>) -> Result<Source> {
    let project = Project::open(assets.clone())?;
    project.left_out.clone().or(())?;
    let (catalog, languages) = (&project.catalog, project.languages());
    let is_wanted = |&index: &LanguageIndex| {
        index == LanguageIndex::BASE
            || wanted.is_none_or(|wanted| wanted.contains(&languages[index].id))
    };
    let chosen: Vec<LanguageIndex> = languages.indices().filter(is_wanted).collect();
    let packed: Vec<[String; 7]> = assets
        .pack()
        .map(|pack| pack.decode(pack.require(KIND)?))
        .transpose()?
        .unwrap_or_default();
    let loose = catalog
        .file()
        .entries(Section::Lines)
        .map(|entry| described(&entry).map(str::to_owned));

    let (mut seen, mut entries) = (HashSet::default(), Vec::new());
    for values in packed.into_iter().chain(loose) {
        let [base, context, only, engine, ..] = &values;
        let key = LineKey::of_entry(engine, base, context, only);
        if !seen.insert(key) {
            continue;
        }
        let mut fields: Changes = FIELDS
            .into_iter()
            .zip(&values)
            .map(|(field, text)| (field, Value::text(text)))
            .collect::<BTreeMap<_, _>>();
        for &index in chosen.iter().filter(|&&index| index != LanguageIndex::BASE) {
            let to_do = (only.is_empty() && engine.is_empty()).then_some(Value::Todo);
            fields.insert(
                Field::Text(index),
                catalog
                    .translation(index, key)
                    .and_then(|text| Value::text(&text))
                    .or(to_do),
            );
        }
        entries.push(fields);
    }
    Ok(Source::new(
        locale::FILE_NAME,
        edit::whole_file(languages, &chosen, &entries),
    ))
}
