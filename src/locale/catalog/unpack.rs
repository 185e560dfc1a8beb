//! Stores a game's entries in its pack and reads them back, so that every tool works on a pack and
//! fans can translate a game without its sources.
//!
//! A *loose* file is a `locale.yaml` beside a pack. Its translations win over the pack's.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Catalog;
use crate::assets::Assets;
use crate::assets::pack::Packer;
use crate::diagnostic::Result;
use crate::locale::file::{EntryField, Record, Section, UnpackedBuilder};
use crate::locale::packed::ENTRIES;
use crate::locale::{LanguageIndex, LineKey, Status, Translation, Wording};

/// What a pack keeps of an entry besides its translations, in this order. Comments, obsolete lines
/// and translations under review are not shipped.
const FIELDS: [EntryField; 7] = [
    EntryField::Text(LanguageIndex::BASE),
    EntryField::Context,
    EntryField::Only,
    EntryField::Engine,
    EntryField::LineId,
    EntryField::Where,
    EntryField::Note,
];

/// Returns the values of [`FIELDS`] in `record`.
fn packed_fields<'a>(record: &Record<'a>) -> [&'a str; 7] {
    FIELDS.map(|field| record.get(field))
}

impl Catalog {
    /// Adds the block that describes each entry to a pack, for [`Self::unpacked`] to read.
    pub(crate) fn pack_entries(&self, packer: &mut Packer) -> Result<()> {
        let records = self.file.entries(Section::Lines);
        let all: Vec<_> = records.map(|record| packed_fields(&record)).collect();
        packer.encode(ENTRIES, &all)
    }

    /// Reads the entries of a packed game and those that a loose file adds, each with the text that
    /// a player would get. A loose translation of a line that has been reworded since is under
    /// review.
    pub(crate) fn unpacked(assets: &Assets) -> Result<Self> {
        let playable = Self::packed(assets)?.reread(&[])?.loaded()?;
        let packed: Vec<[String; 7]> = match assets.pack() {
            Some(pack) => pack.decode(pack.require(ENTRIES)?)?,
            None => Vec::new(),
        };
        let loose = &playable.file;
        let by_id: HashMap<&str, Record<'_>> = (loose.entries(Section::Lines))
            .filter(|record| playable.packed_id(record.key()).is_none())
            .map(|record| (record.get(EntryField::LineId), record))
            .filter(|(id, _)| !id.is_empty())
            .collect();
        let (mut builder, mut seen) = (UnpackedBuilder::default(), HashSet::default());
        for values in &packed {
            let values = values.each_ref().map(String::as_str);
            let [base, context, only, engine, line_id, ..] = values;
            let key = LineKey::of_entry(engine, base, context, only);
            let written = loose.find(key).or_else(|| by_id.get(line_id).copied());
            if seen.insert(key) {
                seen.extend(written.map(|record| record.key()));
                playable.unpack_entry(key, values, written, &mut builder);
            }
        }
        for record in loose.entries(Section::Lines) {
            if seen.insert(record.key()) {
                playable.unpack_entry(
                    record.key(),
                    packed_fields(&record),
                    Some(record),
                    &mut builder,
                );
            }
        }
        let mut catalog = playable.with_file(builder.finish(loose), |_, po| Arc::clone(po));
        for map in &mut catalog.maps {
            map.packed.clear();
        }
        Ok(catalog)
    }

    /// Adds one entry to `builder`, with its translations from the loose file and the packs.
    /// `values` are its [`FIELDS`], and `written` is the loose file's entry for the line.
    fn unpack_entry(
        &self,
        key: LineKey,
        values: [&str; 7],
        written: Option<Record<'_>>,
        builder: &mut UnpackedBuilder,
    ) {
        // `where` and `speaker_gender` tell which speakers a translation was made for, so the loose
        // file's win. The pack's genders apply if it has none and names no other places.
        let [places, genders] = [EntryField::Where, EntryField::SpeakerGender]
            .map(|field| written.map_or("", |record| record.get(field)));
        let [base, context, only, engine, _, packed_places, _] = values;
        let packed_genders = (self.packed.as_ref())
            .and_then(|packed| packed.genders.as_ref()?.get(key))
            .filter(|_| genders.is_empty() && ["", packed_places].contains(&places));
        let speakers = [
            (EntryField::Where, places),
            (
                EntryField::SpeakerGender,
                packed_genders.as_deref().unwrap_or(genders),
            ),
        ];
        let is_replaced = |field: EntryField| field == EntryField::Where && !places.is_empty();
        let packed = FIELDS
            .into_iter()
            .zip(values)
            .filter(|&(field, _)| !is_replaced(field));
        for (field, text) in packed.chain(speakers) {
            if !text.is_empty() {
                builder.push_value(field, text, written);
            }
        }
        for language in self.languages().targets() {
            let own = written.map_or(Translation::default(), |record| {
                let now = Wording {
                    base,
                    context,
                    ..record.wording()
                };
                match record.translation(language) {
                    own if record.key() == key => own,
                    own => own.after_line_change(&record.wording(), &now),
                }
            });
            let mut tables = self.map(language).packed.iter();
            let is_asked_for = written.is_some_and(|record| record.has(EntryField::Text(language)));
            match tables.find_map(|table| Some((table.get(key)?, table.is_draft(key)))) {
                Some((text, is_draft)) if own.status() < Status::Draft => {
                    let packed = Translation {
                        is_draft,
                        ..Translation::done(&text)
                    };
                    builder.push_translation(language, packed, None)
                }
                _ if is_asked_for || (only.is_empty() && engine.is_empty()) => {
                    builder.push_translation(language, own, written)
                }
                _ => {}
            }
        }
        builder.end_entry(key, written);
    }
}
