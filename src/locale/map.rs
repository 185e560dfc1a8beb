//! The translations of one language by line, whatever they were read from.

use std::borrow::Cow;
use std::sync::Arc;

use super::copies::Updates;
use super::file::Record;
use super::po::PoFile;
use super::shelf::PackedText;
use super::{LanguageIndex, LineKey, Translation, varies_by_speaker};

/// Its sources, of which the first that has a line to show gives it: the language's own PO file,
/// its values in `locale.yaml`, and its tables in packs.
#[derive(Clone, Debug)]
pub(super) struct LanguageMap {
    pub language: LanguageIndex,
    pub po: Option<Arc<PoFile>>,
    pub packed: Vec<Arc<PackedText>>,
    /// What replaces the copies in a loose file that are out of date.
    pub updates: Option<Updates>,
}

/// A byte of a PO file.
type PoOffset<'a> = (&'a PoFile, usize);

impl LanguageMap {
    /// The translation of the entry `record`, and where it is if that is in a PO file.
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

    /// The texts for `key` that players may see, best first. `record` is its entry, if it has one.
    /// `is_recast` says that that entry was translated for a speaker of another gender.
    pub fn shown<'a>(
        &'a self,
        key: LineKey,
        record: Option<Record<'a>>,
        is_recast: bool,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let own = match record {
            Some(record) => Some(self.of_entry(record).0),
            None => self.po.as_ref().and_then(|po| po.of_key(key)),
        };
        let own = own
            .filter(|own| own.status().is_shown() && (!is_recast || varies_by_speaker(own.text)));
        let packed = self.packed.iter().filter_map(move |packed| packed.get(key));
        own.map(|own| Cow::from(own.text))
            .into_iter()
            .chain(packed.map(Cow::from))
    }
}
