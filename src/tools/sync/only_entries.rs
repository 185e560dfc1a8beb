//! The step of a sync that looks after `only` entries.
//!
//! Such an entry of `locale.yaml` translates a line differently for one speaker or one *place*
//! (such as `room/object`), beside the *shared* entry that serves the line's other uses. It follows
//! its line through edits, removal and return, and follows its speaker or place through a rename.
//!
//! An entry is *live* while the game uses it, and is otherwise *obsolete*. Its `where` lists the
//! places and speakers that it had at the last sync.

use foldhash::HashSet;

use super::Planner;
use crate::game::LineRef;
use crate::locale::{Entry, LineKey};
use crate::project::places;
use crate::project::units::{TranslationUnit, TranslationUnits, only_applies_to, speaker_id};
use crate::tools::edit::{Attribute, Position};

impl<'a> Planner<'a> {
    /// Updates each `only` entry against `inventory`, the scripts' lines. It becomes obsolete if
    /// its line is no longer used by that speaker or in that place, and is restored if the line is
    /// again. Call this after the shared entries are synced, since it needs to know which lines
    /// were edited.
    pub(super) fn sync_only_entries(&mut self, inventory: &TranslationUnits<'a>) {
        let is_only_entry = |entry: &Entry<'_>| !entry.is_engine() && !entry.is_shared();
        let entries = self.catalog.entries().filter(is_only_entry);
        // The keys that live `only` entries have, so that no two end up with the same one.
        let mut taken: HashSet<LineKey> = inventory.units[inventory.shared..]
            .iter()
            .map(|unit| unit.key)
            .collect();
        for entry in entries {
            let is_live = !entry.is_obsolete();
            let new_key = self.new_keys.get(&entry.shared_key()).copied();
            let found = inventory
                .find(new_key.unwrap_or(entry.shared_key()))
                .and_then(|line| {
                    let written = entry.only();
                    let only = match line
                        .uses
                        .iter()
                        .any(|&used| only_applies_to(self.game, used, written))
                    {
                        true => written,
                        false => self.renamed_only(&entry, line).filter(|_| is_live)?,
                    };
                    let is_unmoved = is_live && line.key.only(only) == entry.key();
                    (is_unmoved || taken.insert(line.key.only(only))).then_some((line, only))
                });
            let Some((line, only)) = found else {
                if is_live {
                    self.make_obsolete(&entry);
                }
                continue;
            };
            let uses: Vec<LineRef> = line
                .uses
                .iter()
                .copied()
                .filter(|&used| only_applies_to(self.game, used, only))
                .collect();
            let unit = TranslationUnit { uses, ..*line };
            if is_live {
                self.update_entry(&entry, &unit);
                self.editor.set(&entry, Attribute::Only, only);
            } else {
                self.carry_over(&entry, &unit);
                self.update_metadata(&entry, &unit);
                self.editor.move_to(
                    &entry,
                    line.entry
                        .map_or(Position::Last, |shared| Position::After(shared.id())),
                );
                self.report.restored.push(line.text.to_owned());
            }
        }
    }

    /// Returns the new name of the speaker or place that `entry` is for. It compares the uses of
    /// `line` with the `where` of the last sync, and returns `None` unless exactly one name fits.
    fn renamed_only(&self, entry: &Entry<'_>, line: &TranslationUnit<'_>) -> Option<&'a str> {
        let (game, only) = (self.game, entry.only());
        let before = self
            .catalog
            .find(entry.shared_key())
            .map_or("", |shared| shared.places());
        let unique = |mut names: Vec<&'a str>| {
            names.sort_unstable();
            names.dedup();
            names.pop().filter(|_| names.is_empty())
        };
        if !places::split(before).any(|(place, _)| place == only) {
            // It was not a place, so it is a speaker. One whose id has changed still says the line
            // in the same place, under the same display name.
            let is_same = |&&used: &&LineRef| {
                entry
                    .places()
                    .split("; ")
                    .any(|old| old == places::describe(game, &[used]))
            };
            let speakers = line
                .uses
                .iter()
                .filter(is_same)
                .filter_map(|&used| speaker_id(game, &game.lines[used]));
            return unique(speakers.collect()).filter(|_| game.characters.find(only).is_none());
        }
        // A place is `room/object`. Take the line's one new place, or else the one with the same
        // object, or else the one in the same room.
        let all = line.uses.iter().map(|&used| &*game.lines[used].place);
        let new: Vec<&str> = all
            .filter(|&place| places::split(before).all(|(old, _)| old != place))
            .collect();
        let sharing = |part: usize| {
            new.iter()
                .copied()
                .filter(|place| place.split('/').nth(part) == only.split('/').nth(part))
                .collect()
        };
        unique(new.clone())
            .or_else(|| unique(sharing(1)))
            .or_else(|| unique(sharing(0)))
    }
}
