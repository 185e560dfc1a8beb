//! What becomes of a line's translations when its text, its speaker or its use changes.

use super::{Edit, Sync};
use crate::locale::{
    Entry, LanguageIndex, LineKey, Status, Translation, Wording, is_same_text, varies_by_speaker,
};
use crate::project::inventory::Unit;
use crate::project::places;
use crate::tools::edit::Key;
use crate::tools::history::{Version, digest};

impl<'a> Sync<'a> {
    /// Makes `entry` that of `unit`, and marks the translations that may no longer be right.
    pub(super) fn carry_over(&mut self, entry: &Entry<'a>, unit: &Unit<'_>) {
        let old = entry.wording();
        let new = Wording {
            base: unit.text,
            context: self.context_of(unit),
            ..old
        };
        let (is_edited, recast) = (!old.fits(&new), self.casting.change(entry, &unit.uses));
        let is_recast = recast.as_ref().is_some_and(|recast| recast.is_wider);
        let is_reused = entry.is_shared() && self.has_new_sense(entry, unit);
        let is_named = self.is_named(entry);
        if !is_edited && recast.is_none() && !is_reused && !is_named {
            return;
        }
        let is_accepted = self.options.accepts || is_named;
        let accepted = (is_named && !is_edited)
            .then(|| self.latest_was(entry))
            .flatten();
        let (mut has_text, mut has_drafts) = (false, false);
        for language in self.catalog.languages().targets() {
            let before = entry.translation(language);
            let mut after = match before.review {
                None if is_accepted => before,
                Some(was)
                    if Some(was) == accepted && !self.is_edited_since(entry, language, was) =>
                {
                    Translation {
                        review: None,
                        ..before
                    }
                }
                _ => before.carried(&old, &new),
            };
            let is_spared =
                varies_by_speaker(after.text) || (is_accepted && after.review.is_none());
            if is_recast && !is_spared && !after.text.is_empty() {
                after = after.under_review("");
            }
            if is_edited && after.review.is_some_and(|was| is_same_text(was, new.base)) {
                after = self.restored(entry, language, unit).unwrap_or(after);
            }
            after.is_draft |= is_reused && !after.text.is_empty();
            has_text |= !after.text.is_empty();
            has_drafts |= before.status() == Status::Done && after.status() == Status::Draft;
            self.report.marked += usize::from(before.review.is_none() && after.review.is_some());
            self.report.not_accepted += usize::from(is_named && after.review.is_some());
            self.editor.translate(entry, language, after);
        }
        if is_edited {
            self.editor.set(entry, Key::Base, new.base);
            self.editor.set(entry, Key::Context, new.context);
        }
        if let Some(recast) = &recast {
            self.editor.set(entry, Key::SpeakerGender, &recast.genders);
        }
        let edit = |was: &str, now: &str| Edit {
            line_id: entry.line_id().to_owned(),
            was: was.to_owned(),
            now: now.to_owned(),
        };
        let report = &mut self.report;
        if entry.is_shared() {
            report
                .edited
                .extend(is_edited.then(|| edit(old.base, new.base)));
            report
                .accepted
                .extend(accepted.map(|was| edit(was, new.base)));
            report
                .recast
                .extend((is_recast && has_text).then(|| new.base.to_owned()));
            report
                .reused
                .extend((is_reused && has_drafts).then(|| new.base.to_owned()));
        }
    }

    /// Whether the user has named this line, or the line that it is an `only` of, as right.
    fn is_named(&self, entry: &Entry<'_>) -> bool {
        self.options.accepted_lines.iter().any(|id| {
            let shared = self.catalog.find(entry.shared_key());
            entry.line_id() == id || shared.is_some_and(|shared| shared.line_id() == id)
        })
    }

    /// The text that the line had before its latest edit, if a translation is under review against that.
    /// Where the history does not tell, all the reviews must agree on it.
    fn latest_was(&self, entry: &Entry<'a>) -> Option<&'a str> {
        let line_id = self
            .catalog
            .find(entry.shared_key())
            .unwrap_or(*entry)
            .line_id();
        let languages = self.catalog.languages().targets();
        let reviews = languages.filter_map(|language| entry.translation(language).review);
        let all: Vec<&str> = reviews.filter(|was| !was.is_empty()).collect();
        all.iter().copied().find(|was| {
            let recorded = self
                .history
                .edits
                .is_previous_text(line_id, was, entry.base());
            recorded.unwrap_or_else(|| all.iter().all(|other| other == was))
        })
    }

    /// Whether the translation is another than the one that was shown for `was`, or than the one that came
    /// under review. Somebody has then edited it in a tool, and left it flagged.
    fn is_edited_since(&self, entry: &Entry<'a>, language: LanguageIndex, was: &str) -> bool {
        let key = LineKey::new(was, entry.context()).only(entry.only());
        let versions = self.history.of(&self.catalog.languages()[language].id);
        let mut all = versions
            .into_iter()
            .flat_map(|versions| versions.of(entry.line_id(), key));
        let text = digest(entry.text(language));
        let was_shown = |version: &Version| version.is_for(key) && version.status.is_shown();
        let came_in = |version: &Version| version.is_for(entry.key()) && !version.status.is_shown();
        !all.clone()
            .any(|version| was_shown(&version) && version.text == text)
            && all.any(|version| (was_shown(&version) || came_in(&version)) && version.text != text)
    }

    /// The translation as it stood when the line last had the text of `unit`, if the history tells.
    fn restored(
        &self,
        entry: &Entry<'a>,
        language: LanguageIndex,
        unit: &Unit<'_>,
    ) -> Option<Translation<'a>> {
        let (key, text) = (unit.key.only(entry.only()), entry.text(language));
        let versions = self.history.of(&self.catalog.languages()[language].id)?;
        let shown = versions.of(entry.line_id(), key).find(|version| {
            version.is_for(key) && version.status.is_shown() && version.text == digest(text)
        })?;
        Some(Translation {
            is_draft: shown.status == Status::Draft || entry.translation(language).is_draft,
            ..Translation::done(text)
        })
    }

    /// Whether the line has a use that is new since the last sync, with another note than its others.
    fn has_new_sense(&self, entry: &Entry<'_>, unit: &Unit<'_>) -> bool {
        if unit.uses.len() < 2 || entry.places().is_empty() {
            return false;
        }
        let lines = || unit.uses.iter().map(|&line| &self.game.lines[line]);
        if lines().all(|line| line.note == self.game.lines[unit.uses[0]].note) {
            return false;
        }
        let old_places: Vec<&str> = places::split(entry.places())
            .map(|(place, _)| place)
            .collect();
        let has_more_places = !places::is_cut(entry.places())
            && places::split(&places::describe(self.game, &unit.uses)).count() > old_places.len();
        lines().any(|line| match line.note.as_str() {
            "" => has_more_places && !old_places.contains(&&*line.place),
            note => !format!(" / {} / ", entry.note()).contains(&format!(" / {note} / ")),
        })
    }
}
