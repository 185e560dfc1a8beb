//! Entries that are `only` for one speaker or place. They follow their line through every edit.

use foldhash::HashSet;

use super::{Sync, describe, is_shared};
use crate::game::LineRef;
use crate::locale::LineKey;
use crate::locale::file::{Entry, Field, Section};
use crate::project::inventory::{Inventory, Unit, is_for, speaker_id};
use crate::tools::edit::{Position, Value};

impl<'a> Sync<'a> {
    pub(super) fn special_entries(&mut self, inventory: &Inventory<'a>) {
        let file = self.file;
        let is_special = |entry: &Entry<'_>| !entry.is_engine() && !is_shared(entry);
        let entries = Section::ALL
            .into_iter()
            .flat_map(|section| file.entries(section))
            .filter(is_special);
        let mut taken: HashSet<LineKey> = inventory.units[inventory.shared..]
            .iter()
            .map(|unit| unit.key)
            .collect();
        for entry in entries {
            let is_live = entry.section == Section::Lines;
            let renamed = self.renamed.get(&entry.shared_key()).copied();
            let found = inventory
                .find(renamed.unwrap_or(entry.shared_key()))
                .and_then(|line| {
                    let written = entry.get(Field::Only);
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
            if renamed.is_some() {
                self.reword(&entry, &unit);
            } else {
                self.accept_typos(&entry);
            }
            self.editor.set(&entry, Field::Only, Value::text(only));
            self.annotate(&entry, &unit);
            if is_live {
                self.report.annotated +=
                    usize::from(renamed.is_none() && self.editor.has_changed(&entry));
            } else {
                self.editor.send(
                    &entry,
                    line.entry.map_or(Position::End(Section::Lines), |shared| {
                        Position::After(shared.id)
                    }),
                );
                self.report.restored.push(line.text.to_owned());
            }
        }
    }

    /// What the speaker or place of `entry` is called now, if the places written last time tell.
    fn renamed_only(&self, entry: &Entry<'_>, line: &Unit<'_>) -> Option<&'a str> {
        let (game, only) = (self.game, entry.get(Field::Only));
        let before = self
            .file
            .find(entry.shared_key())
            .map_or("", |shared| shared.get(Field::Where));
        let sole = |mut names: Vec<&'a str>| {
            names.sort_unstable();
            names.dedup();
            names.pop().filter(|_| names.is_empty())
        };
        if !describe::split(before).any(|(place, _)| place == only) {
            // A speaker whose id has changed is still in the same place under the same name.
            let is_same = |&&used: &&LineRef| {
                entry
                    .get(Field::Where)
                    .split("; ")
                    .any(|old| old == describe::places(game, &[used]))
            };
            let speakers = line
                .uses
                .iter()
                .filter(is_same)
                .filter_map(|&used| speaker_id(game, &game.lines[used]));
            return sole(speakers.collect()).filter(|_| game.characters.find(only).is_none());
        }
        let places = line.uses.iter().map(|&used| &*game.lines[used].place);
        let new: Vec<&str> = places
            .filter(|&place| describe::split(before).all(|(old, _)| old != place))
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
