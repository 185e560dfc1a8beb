//! Makes the `locale.yaml` that lies over a packed game, with which fans translate it.

use super::edit::{Key, Values, whole_file};
use crate::assets::Assets;
use crate::diagnostic::Result;
use crate::locale::{Catalog, Entry, LanguageId, LanguageIndex};

/// A file with every entry of `unpacked`, in the base and in those of its languages that are `wanted`.
pub fn of_pack<'a>(
    assets: &Assets,
    unpacked: &'a Catalog,
    wanted: &[LanguageId],
) -> Result<Catalog> {
    let languages = unpacked.languages();
    let targets = languages
        .targets()
        .filter(|&index| wanted.contains(&languages[index].id));
    let chosen: Vec<LanguageIndex> = [LanguageIndex::BASE].into_iter().chain(targets).collect();
    let values = |entry: Entry<'a>| {
        let mut values = Values::describing([
            (Key::Engine, entry.engine_name()),
            (Key::Base, entry.text(LanguageIndex::BASE)),
            (Key::Context, entry.context()),
            (Key::Only, entry.only()),
            (Key::LineId, entry.line_id()),
            (Key::Where, entry.places()),
            (Key::SpeakerGender, entry.wording().genders),
            (Key::Note, entry.note()),
        ]);
        let given = chosen[1..].iter().filter(|&&language| entry.has(language));
        values.translations = given
            .map(|&language| (language, entry.translation(language)))
            .collect();
        values
    };
    Catalog::of_source(
        assets,
        whole_file(languages, &chosen, unpacked.lines().map(values)),
    )
}
