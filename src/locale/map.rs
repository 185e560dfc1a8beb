//! Finds the translations of one language, in whichever file or pack they are.
//!
//! A *loose* file is a `locale.yaml` beside a game's pack, whose text wins over the pack's.

use std::borrow::Cow;
use std::sync::Arc;

use super::copies::Updates;
use super::file::Record;
use super::packed::PackedTranslations;
use super::po::PoFile;
use super::{LanguageIndex, LineKey, Translation, varies_by_speaker};

/// The sources of one language's translations. A line comes from the first of them that has a text
/// to show: the language's own PO file, its values in `locale.yaml`, then its tables in packs.
#[derive(Clone, Debug)]
pub(super) struct LanguageMap {
    pub language: LanguageIndex,
    pub po: Option<Arc<PoFile>>,
    /// Its translations in packs, with the pack that wins first.
    pub packed: Vec<Arc<PackedTranslations>>,
    /// The packs' own translations, which replace the unedited copies of earlier ones in a loose
    /// file.
    pub updates: Option<Updates>,
}

/// Whether a line is said by a speaker of a gender that its entry was translated for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Speaker {
    Same,
    /// It has been given to a speaker of another gender.
    Recast,
}

/// A PO file and a byte offset in it.
type PoOffset<'a> = (&'a PoFile, usize);

impl LanguageMap {
    /// Returns the translation of the entry `record`, and where it is if that is in a PO file.
    pub fn of_entry<'a>(&'a self, record: Record<'a>) -> (Translation<'a>, Option<PoOffset<'a>>) {
        let (written, offset) = self.as_written(record);
        let updates = self.updates.as_ref();
        let update = updates.and_then(|all| all.replacement(record, self.language, written));
        (update.unwrap_or(written), offset)
    }

    /// Returns what the PO file or `locale.yaml` has for `record`, even if it is an outdated copy.
    fn as_written<'a>(&'a self, record: Record<'a>) -> (Translation<'a>, Option<PoOffset<'a>>) {
        let inline = record.translation(self.language);
        let Some(po) = &self.po else {
            return (inline, None);
        };
        // Any value in `locale.yaml` is still to be moved to the PO file by `sync`.
        let found = po.of_entry(record);
        let (own, offset) = found.unwrap_or_default();
        if inline.status() > own.status() && !own.status().is_shown() {
            (inline, None)
        } else {
            (own, Some((po, offset)))
        }
    }

    /// Returns the texts for `key` that players may see, best first. `record` is the entry with
    /// that key in `locale.yaml`, if there is one.
    pub fn shown<'a>(
        &'a self,
        key: LineKey,
        record: Option<Record<'a>>,
        speaker: Speaker,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let own = match record {
            Some(record) => Some(self.of_entry(record).0),
            None => self.po.as_ref().and_then(|po| po.translation_of_key(key)),
        };
        let own = own.filter(|own| {
            own.status().is_shown() && (speaker == Speaker::Same || varies_by_speaker(own.text))
        });
        let packed = self.packed.iter().filter_map(move |packed| packed.get(key));
        own.map(|own| Cow::from(own.text))
            .into_iter()
            .chain(packed.map(Cow::from))
    }
}
