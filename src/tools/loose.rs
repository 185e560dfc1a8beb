//! Makes a loose `locale.yaml`: the file that lies beside a *pack* (a game in one file, as players
//! get it) and wins over its text, with which fans translate or correct a game without its sources.

use super::edit::{Attribute, EntryValues, new_locale_file};
use crate::assets::Assets;
use crate::diagnostic::{Result, Source};
use crate::locale::{Catalog, Digest, Entry, LanguageId, LanguageIndex};

/// Returns a loose file, in memory, for the packed game `assets`. It has every entry of `unpacked`,
/// which is that game's text, in the language that it is written in and in the `wanted` ones that
/// the game has.
///
/// Each translation that comes from a pack has its hash under the entry's key `exported`, so that
/// it gives way to the game's later corrections until the fan edits it.
pub fn file_for_pack(
    assets: &Assets,
    unpacked: &Catalog,
    wanted: &[LanguageId],
) -> Result<Catalog> {
    let languages = unpacked.languages();
    let targets = languages
        .targets()
        .filter(|&index| wanted.contains(&languages[index].id));
    let chosen: Vec<LanguageIndex> = [LanguageIndex::BASE].into_iter().chain(targets).collect();
    let entries = unpacked.lines().map(|entry| values_of(entry, &chosen[1..]));
    let file = new_locale_file(languages, &chosen, entries);

    let packed = Catalog::packed(assets)?;
    let exported_line = |entry: Entry<'_>| {
        let hashes = chosen.iter().filter_map(|&language| {
            let (id, text) = (&languages[language].id, entry.text(language));
            let in_pack = packed.translation(packed.languages().exact(id)?, entry.key())?;
            (in_pack == text).then(|| format!("{id}: \"{}\"", Digest::of(text)))
        });
        let hashes = hashes.collect::<Vec<_>>().join(", ");
        (!hashes.is_empty()).then(|| format!("exported: {{ {hashes} }}"))
    };
    let text = append_to_entries(&file.text, unpacked.lines().map(exported_line));
    Catalog::of_source(assets, Source::new(&file.name, text))
}

/// Returns what is written for `entry`: its original text, the keys that describe it, and its
/// translations into `targets`.
fn values_of<'a>(entry: Entry<'a>, targets: &[LanguageIndex]) -> EntryValues<'a> {
    let mut values = EntryValues::with_attributes([
        (Attribute::Engine, entry.engine_name()),
        (Attribute::Base, entry.text(LanguageIndex::BASE)),
        (Attribute::Context, entry.context()),
        (Attribute::Only, entry.only()),
        (Attribute::LineId, entry.line_id()),
        (Attribute::Where, entry.places()),
        (Attribute::SpeakerGender, entry.wording().genders),
        (Attribute::Note, entry.note()),
    ]);
    let given = targets.iter().filter(|&&language| entry.has(language));
    values.translations = given
        .map(|&language| (language, entry.translation(language)))
        .collect();
    values
}

/// Returns `file` with each of `lines` that is `Some` as the last line of the entry at its
/// position. `file` is from [`new_locale_file`], which writes each value on one line and a blank
/// line before each entry.
fn append_to_entries(file: &str, lines: impl Iterator<Item = Option<String>>) -> String {
    const ENTRY_START: &str = "\n\n  - ";
    let mut parts = file.trim_end_matches('\n').split(ENTRY_START);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (entry, line) in parts.zip(lines) {
        text.extend([ENTRY_START, entry]);
        if let Some(line) = line {
            text.extend(["\n    ", &line]);
        }
    }
    text + "\n"
}
