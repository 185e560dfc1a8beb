//! Entries that are `only` for one speaker or place. They follow their line through every edit.

use foldhash::HashSet;

use super::Sync;
use crate::game::LineRef;
use crate::locale::{Entry, LineKey};
use crate::project::inventory::{Inventory, Unit, is_for, speaker_id};
use crate::project::places;
use crate::tools::edit::{Key, Position};

impl<'a> Sync<'a> {
    pub(super) fn special_entries(&mut self, inventory: &Inventory<'a>) {
        let is_special = |entry: &Entry<'_>| !entry.is_engine() && !entry.is_shared();
        let entries = self.catalog.entries().filter(is_special);
        let mut taken: HashSet<LineKey> = inventory.units[inventory.shared..]
            .iter()
            .map(|unit| unit.key)
            .collect();
        for entry in entries {
            let is_live = !entry.is_obsolete();
            let renamed = self.renamed.get(&entry.shared_key()).copied();
            let found = inventory
                .find(renamed.unwrap_or(entry.shared_key()))
                .and_then(|line| {
                    let written = entry.only();
                    let only = match line
                        .uses
                        .iter()
                        .any(|&used| is_for(self.game, used, written))
                    {
                        true => written,
                        false => self.renamed_only(&entry, line).filter(|_| is_live)?,
                    };
                    let is_unmoved = is_live && line.key.only(only) == entry.key();
                    (is_unmoved || taken.insert(line.key.only(only))).then_some((line, only))
                });
            let Some((line, only)) = found else {
                if is_live {
                    self.retire(&entry);
                }
                continue;
            };
            let uses: Vec<LineRef> = line
                .uses
                .iter()
                .copied()
                .filter(|&used| is_for(self.game, used, only))
                .collect();
            let unit = Unit { uses, ..*line };
            if is_live {
                self.update(&entry, &unit);
                self.editor.set(&entry, Key::Only, only);
            } else {
                self.carry_over(&entry, &unit);
                self.annotate(&entry, &unit);
                self.editor.send(
                    &entry,
                    line.entry
                        .map_or(Position::Last, |shared| Position::After(shared.id())),
                );
                self.report.restored.push(line.text.to_owned());
            }
        }
    }

    /// What the speaker or place of `entry` is called now, if the places written last time tell.
    fn renamed_only(&self, entry: &Entry<'_>, line: &Unit<'_>) -> Option<&'a str> {
        let (game, only) = (self.game, entry.only());
        let before = self
            .catalog
            .find(entry.shared_key())
            .map_or("", |shared| shared.places());
        let sole = |mut names: Vec<&'a str>| {
            names.sort_unstable();
            names.dedup();
            names.pop().filter(|_| names.is_empty())
        };
        if !places::split(before).any(|(place, _)| place == only) {
            // A speaker whose id has changed is still in the same place under the same name.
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
            return sole(speakers.collect()).filter(|_| game.characters.find(only).is_none());
        }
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
        sole(new.clone())
            .or_else(|| sole(sharing(1)))
            .or_else(|| sole(sharing(0)))
    }
}
