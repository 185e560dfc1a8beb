//! The step of a sync that decides what becomes of a line's translations when the line changes.
//!
//! A line that is *edited* (in its text or context) or *recast* (given to a speaker of another
//! gender) has its translations put under review, unless the author *accepts* the change with
//! `--accept` or `--accept-line`. One that is *reused* elsewhere in the scripts, with another note
//! to translators, has them made drafts.
//!
//! A line's *base text* is its text in the language of the scripts. A translation *under review* is
//! hidden from players until somebody confirms that it fits the line. A *draft* is shown, but is
//! not confirmed either. The *history* is the folder `locale.history`, which has hashes of earlier
//! translations and edits. A *unit* is a line as the scripts now have it, with all its uses.

use super::{Planner, Rewording};
use crate::locale::{
    Entry, LanguageIndex, LineKey, Status, Translation, Wording, is_same_text, varies_by_speaker,
};
use crate::project::places;
use crate::project::units::TranslationUnit;
use crate::tools::edit::Attribute;
use crate::tools::history::{Version, digest};

impl<'a> Planner<'a> {
    /// Gives `entry` the text, context and speakers' genders of `unit`, and puts the translations
    /// that may no longer be right under review, or makes them drafts.
    pub(super) fn carry_over(&mut self, entry: &Entry<'a>, unit: &TranslationUnit<'_>) {
        let old = entry.wording();
        let new = Wording {
            base: unit.text,
            context: self.context_of(unit),
            ..old
        };
        let (is_edited, recast) = (
            !old.fits(&new),
            self.comparison.gender_change(entry, &unit.uses),
        );
        let is_recast = recast.as_ref().is_some_and(|recast| recast.has_new_gender);
        let is_reused = entry.is_shared() && self.may_have_new_meaning(entry, unit);
        let is_accepted_by_id = self.is_accepted_by_id(entry);
        if !is_edited && recast.is_none() && !is_reused && !is_accepted_by_id {
            return;
        }
        let is_accepted = self.options.accepts_edits || is_accepted_by_id;
        // If an edit that was synced earlier is being accepted, this is the base text before it.
        let accepted = (is_accepted_by_id && !is_edited)
            .then(|| self.previous_base_text(entry))
            .flatten();
        let (mut has_text, mut has_drafts) = (false, false);
        for language in self.catalog.languages().targets() {
            let before = entry.translation(language);
            let mut after = match before.review {
                None if is_accepted => before,
                Some(was)
                    if Some(was) == accepted
                        && !self.is_retranslated_since(entry, language, was) =>
                {
                    Translation {
                        review: None,
                        ..before
                    }
                }
                _ => before.after_line_change(&old, &new),
            };
            // A translation that chooses its words by `speaker_gender` suits any speaker.
            let is_spared =
                varies_by_speaker(after.text) || (is_accepted && after.review.is_none());
            if is_recast && !is_spared && !after.text.is_empty() {
                after = after.under_review("");
            }
            // The line has gone back to the text that this translation was made for.
            if is_edited && after.review.is_some_and(|was| is_same_text(was, new.base)) {
                after = self
                    .earlier_translation(entry, language, unit)
                    .unwrap_or(after);
            }
            after.is_draft |= is_reused && !after.text.is_empty();
            has_text |= !after.text.is_empty();
            has_drafts |= before.status() == Status::Done && after.status() == Status::Draft;
            self.report.put_under_review +=
                usize::from(before.review.is_none() && after.review.is_some());
            self.report.not_accepted += usize::from(is_accepted_by_id && after.review.is_some());
            self.editor.translate(entry, language, after);
        }
        if is_edited {
            self.editor.set(entry, Attribute::Base, new.base);
            self.editor.set(entry, Attribute::Context, new.context);
        }
        if let Some(recast) = &recast {
            self.editor
                .set(entry, Attribute::SpeakerGender, &recast.genders);
        }
        let edit = |was: &str, now: &str| Rewording {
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

    /// Returns whether `--accept-line` names `entry`, or the shared entry of its line: the one that
    /// is not just for one speaker or place.
    fn is_accepted_by_id(&self, entry: &Entry<'_>) -> bool {
        self.options.accepted_lines.iter().any(|id| {
            let shared = self.catalog.find(entry.shared_key());
            entry.line_id() == id || shared.is_some_and(|shared| shared.line_id() == id)
        })
    }

    /// Returns the base text that the line had before its latest edit, if a translation is under
    /// review against that text. If the history does not record the edit, all the translations
    /// under review must name the same text.
    fn previous_base_text(&self, entry: &Entry<'a>) -> Option<&'a str> {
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

    /// Returns whether the translation has been changed since the line's base text was `was`.
    /// Somebody has then edited it in a tool and left it under review, so accepting the line must
    /// not confirm it.
    ///
    /// That is so if the history does not have this text as shown for `was`, and does have another
    /// one, either shown for `was` or under review for the present line.
    fn is_retranslated_since(&self, entry: &Entry<'a>, language: LanguageIndex, was: &str) -> bool {
        let key = LineKey::new(was, entry.context()).only(entry.only());
        let versions = self
            .history
            .versions(&self.catalog.languages()[language].id);
        let mut all = versions
            .into_iter()
            .flat_map(|versions| versions.of_line(entry.line_id(), key));
        let text = digest(entry.text(language));
        let was_shown = |version: &Version| version.is_for(key) && version.status.is_shown();
        let was_flagged =
            |version: &Version| version.is_for(entry.key()) && !version.status.is_shown();
        !all.clone()
            .any(|version| was_shown(&version) && version.text == text)
            && all.any(|version| {
                (was_shown(&version) || was_flagged(&version)) && version.text != text
            })
    }

    /// Returns the translation with the status that it had when the line last had the text of
    /// `unit`. Returns `None` unless the history records that players were shown it for that text.
    fn earlier_translation(
        &self,
        entry: &Entry<'a>,
        language: LanguageIndex,
        unit: &TranslationUnit<'_>,
    ) -> Option<Translation<'a>> {
        let (key, text) = (unit.key.only(entry.only()), entry.text(language));
        let versions = self
            .history
            .versions(&self.catalog.languages()[language].id)?;
        let shown = versions.of_line(entry.line_id(), key).find(|version| {
            version.is_for(key) && version.status.is_shown() && version.text == digest(text)
        })?;
        Some(Translation {
            is_draft: shown.status == Status::Draft || entry.translation(language).is_draft,
            ..Translation::done(text)
        })
    }

    /// Returns whether the line may have gained a second meaning: its uses have different notes,
    /// and since the last sync there is a new note, or a new place with no note.
    fn may_have_new_meaning(&self, entry: &Entry<'_>, unit: &TranslationUnit<'_>) -> bool {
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
        let has_more_places = !places::is_truncated(entry.places())
            && places::split(&places::describe(self.game, &unit.uses)).count() > old_places.len();
        lines().any(|line| match line.note.as_str() {
            "" => has_more_places && !old_places.contains(&&*line.place),
            note => !format!(" / {} / ", entry.note()).contains(&format!(" / {note} / ")),
        })
    }
}
