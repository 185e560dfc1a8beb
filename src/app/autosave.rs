//! Autosaves: when one is written, and into which file.
//!
//! There are a few autosave files, and each holds the latest point of one *playthrough*. An
//! autosave replaces only the autosave that its play went on from. Play that began anywhere else,
//! as with a new game, an old slot or a second window that has fallen behind, takes another file,
//! and then keeps to that one however long it lasts. When every file is in use, the playthrough
//! with the least progress gives way, and the furthest never does.
//!
//! An autosave is one atomic write. No file is moved and there is no index, so the files are
//! consistent whenever the process is killed.

use std::time::Duration;

use super::App;
use super::save_files::{Contents, SaveFile, SaveFolder, recency};
use crate::diagnostic::{Problems, Result};
use crate::game::Game;
use crate::locale::EngineText;
use crate::save::{Save, Unreadable};
use crate::sim::{State, Story};
use crate::ui::Page;

/// How long play goes unsaved before the next quiet moment saves it. Entering a room saves too.
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(30);

impl App {
    /// Has the game autosave at the next quiet moment.
    pub(super) fn autosave_soon(&mut self) {
        self.unsaved_time = Some(AUTOSAVE_INTERVAL);
    }

    /// Returns how long it is until the next timed autosave. `None` if there is nothing to save,
    /// or the game is not at a quiet moment, where writing cannot make anything stutter.
    pub(super) fn time_to_autosave(&self) -> Option<Duration> {
        let state = &self.session.state;
        let is_quiet = state.awaits_player() && !state.player().is_walking();
        self.unsaved_time
            .filter(|_| is_quiet)
            .map(|unsaved_time| AUTOSAVE_INTERVAL.saturating_sub(unsaved_time))
    }

    /// Autosaves now, if there is unsaved play and the game was not launched with `--room`.
    pub(super) fn autosave(&mut self) {
        let is_playing = !self.ui.has_page(Page::Title);
        if self.unsaved_time.take().is_some() && is_playing && self.options.room.is_none() {
            match self.write_save(Self::choose_autosave_file) {
                Ok(save) => self.base_save = Some(save),
                Err(problems) => self.report(Some(EngineText::SaveFailed), problems),
            }
        }
    }

    /// Autosaves the play that loading `save` will leave behind. If that play went on from `save`
    /// itself, the player is going back, so it is kept as a playthrough of its own.
    pub(super) fn autosave_before_loading(&mut self, save: &Save) {
        self.base_save.take_if(|base| is_same_save(base, save));
        self.autosave();
    }

    /// Returns the file for the autosave `new`: that of its own playthrough, or else a free one,
    /// or else the one that is least worth keeping. Fails if there is none that may be replaced.
    fn choose_autosave_file(&self, folder: &SaveFolder, new: &Save) -> Result<SaveFile> {
        let game = &self.session.project.game;
        let autosaves = || folder.saves().filter(|(file, _)| file.is_auto());
        // The usual case, which needs no save to be restored.
        if let Some(base) = &self.base_save
            && let Some((file, _)) = autosaves().find(|(_, save)| is_same_save(save, base))
        {
            return Ok(file);
        }

        let mut restored: Vec<_> = autosaves().collect();
        restored.sort_by_key(|&(file, save)| recency(file, save));
        let restored: Vec<(SaveFile, State)> = (restored.into_iter())
            .map(|(file, save)| (file, save.restore(game)))
            .collect();
        // An autosave at the point where this play began, or where it is now, adds nothing. So
        // loading a slot that was saved just before quitting does not start another playthrough.
        for own in self.base_save.iter().chain([new]) {
            let own = own.restore(game);
            if let Some(&(file, _)) = restored.iter().find(|(_, old)| is_same_point(old, &own)) {
                return Ok(file);
            }
        }

        let first_where = |is_wanted: fn(&Contents) -> bool| {
            (folder.0.iter())
                .find(|(file, contents)| file.is_auto() && is_wanted(contents))
                .map(|&(file, _)| file)
        };
        first_where(|contents| matches!(contents, Contents::Damaged))
            .or_else(|| first_where(|contents| matches!(contents, Contents::Empty)))
            .or_else(|| {
                let measure =
                    |(file, state): &(SaveFile, State)| (*file, Progress::of(game, state));
                least_worth_keeping(&restored.iter().map(measure).collect::<Vec<_>>())
            })
            .ok_or_else(|| self.explain_unusable_autosaves(folder))
    }

    /// Returns the reason for each autosave file that is neither free nor readable.
    fn explain_unusable_autosaves(&self, folder: &SaveFolder) -> Problems {
        let autosaves = folder.0.iter().filter(|(file, _)| file.is_auto());
        let reasons = autosaves.flat_map(|(file, contents)| match contents {
            Contents::Inaccessible(problems) => problems.0.clone(),
            Contents::Newer => vec![Unreadable::Newer.explain(&self.file_name(*file))],
            Contents::Empty | Contents::Damaged | Contents::Saved(_) => Vec::new(),
        });
        Problems(reasons.collect())
    }
}

/// Returns whether both come from the same write. The time only tells apart saves that have no
/// sequence number, and need not be right.
fn is_same_save(one: &Save, other: &Save) -> bool {
    (one.sequence, one.time) == (other.sequence, other.time)
}

/// Returns whether both are at the same point of the story, wherever the characters stand.
fn is_same_point(one: &State, other: &State) -> bool {
    one.story == other.story && one.main.stack.frames == other.main.stack.frames
}

/// An estimate of how far a playthrough has got. Values are compared field by field, so time that
/// is spent without changing the story counts only in a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    /// How many variables, objects, `once`s and held items differ from those of a new game.
    changed_facts: usize,
    /// How far the variables are from their first values, in sum. It tells chapter 5 from
    /// chapter 2 in a game that counts them in one variable.
    variable_distance: u64,
    /// How long it has been played.
    ticks: u64,
}

impl Progress {
    pub fn of(game: &Game, state: &State) -> Self {
        fn count_differences<T: PartialEq>(one: &[T], other: &[T]) -> usize {
            std::iter::zip(one, other).filter(|(a, b)| a != b).count()
        }
        let (start, story) = (Story::new(game), &state.story);
        Self {
            changed_facts: count_differences(&start.vars, &story.vars)
                + count_differences(&start.hidden, &story.hidden)
                + count_differences(&start.used, &story.used)
                + (story.held.iter())
                    .filter(|held| !start.held.contains(held))
                    .count(),
            variable_distance: std::iter::zip(&start.vars, &story.vars)
                .map(|(first, &now)| u64::from(first.abs_diff(now)))
                .sum(),
            ticks: state.stage.tick,
        }
    }
}

/// Returns which of `autosaves` is to be replaced: the one with the least
/// progress. It is never the furthest, so there is none if there is only one.
///
/// The one that was played longest is spared too if there is a choice. It may really be the
/// furthest, in a story that resets its variables as it goes.
fn least_worth_keeping(autosaves: &[(SaveFile, Progress)]) -> Option<SaveFile> {
    let (furthest, _) = autosaves.iter().max_by_key(|(_, progress)| progress)?;
    let (longest, _) = autosaves
        .iter()
        .max_by_key(|(_, progress)| progress.ticks)?;
    autosaves
        .iter()
        .filter(|(file, _)| file != furthest)
        .min_by_key(|(file, progress)| (file == longest, *progress))
        .map(|&(file, _)| file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the number, from 1, of the autosave to replace. Each is its changed facts and ticks.
    fn replaced(autosaves: &[(usize, u64)]) -> Option<u8> {
        let numbered = std::iter::zip(1.., autosaves).map(|(number, &(changed_facts, ticks))| {
            let progress = Progress {
                changed_facts,
                variable_distance: 0,
                ticks,
            };
            (SaveFile::Auto(number), progress)
        });
        match least_worth_keeping(&numbered.collect::<Vec<_>>())? {
            SaveFile::Auto(number) | SaveFile::Manual(number) => Some(number),
        }
    }

    #[test]
    fn the_least_progress_gives_way_unless_it_was_played_longest() {
        assert_eq!(replaced(&[(9, 90), (5, 50), (2, 20), (7, 70)]), Some(3));
        assert_eq!(replaced(&[(9, 90), (5, 50), (7, 70), (0, 1)]), Some(4));
        assert_eq!(replaced(&[(9, 90), (1, 999), (7, 70), (8, 80)]), Some(3));
        assert_eq!(replaced(&[(9, 90), (3, 31), (3, 30), (8, 80)]), Some(3));
    }

    #[test]
    fn the_furthest_never_gives_way() {
        assert_eq!(replaced(&[(9, 1), (1, 999)]), Some(2));
        assert_eq!(replaced(&[(9, 1)]), None);
    }
}
