//! Reloads the game's files while it runs. The scripts and the text are reloaded separately, and
//! whichever is broken keeps its last good version.
//!
//! The *text* is the lines with their translations, which a `Catalog` holds.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{App, Session};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::{Game, MessageValues};
use crate::locale::{self, Catalog, EngineText, Entry, LanguageIndex, Rejected};
use crate::project::{Project, fault_in};
use crate::save::Save;
use crate::script;
use crate::sim::{self, Command};
use crate::ui::{Notice, Page};

/// What asked for a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReloadTrigger {
    /// The user pressed F5, or stored an edit in translator mode.
    User,
    /// The file watcher saw a change, which an editor may still be in the middle of writing.
    Watcher,
}

impl App {
    /// Reloads the game's files, and shows a notice or their problems. `trigger` says whether the
    /// user or the file watcher asked.
    pub(super) fn reload(&mut self, trigger: ReloadTrigger) {
        let mut problems = Problems::default();
        let old = self.session.project.clone();
        let mut project = Project::new(
            old.assets.clone(),
            Arc::clone(&old.game),
            Arc::clone(&old.catalog),
        );
        let mut game = Ok(None);
        let catalog = rayon::in_place_scope(|tasks| {
            tasks.spawn(|_| game = recompile_if_changed(&old, &project.files));
            self.reread_text(trigger)
        });
        if let Some(catalog) = problems.absorb(catalog) {
            project.catalog = Arc::new(catalog);
        }
        if let Some(game) = problems.absorb(game).flatten() {
            self.fit_state_to(&game);
            project.game = Arc::new(game);
        }
        self.session.language = project
            .languages()
            .negotiate(&[old.languages()[self.session.language].id.as_str()]);
        self.session.audio.refresh(&project);
        self.ui.refresh(&project);
        self.session.project = project;
        self.reported_translations.clear();

        self.load_text_in_use();

        self.shown_text_problems = None;
        problems.0.extend(self.take_new_text_problems());
        problems.0.extend(self.ui.take_problems().0);
        let heading = (!problems.0.is_empty()).then_some(EngineText::ReloadFailed);
        let malformed = find_newly_malformed(&self.session.project, &old.catalog);
        problems.0.extend(self.explain_rejected(malformed));
        if problems.0.is_empty() {
            log::info!("reloaded");
            self.ui.notices.dismiss();
            self.ui.notices.flash(Notice::Engine(EngineText::Reloaded));
        }
        self.report(heading, problems);
        // Freeing a large game takes as long as compiling it, so another thread does that.
        rayon::spawn(move || drop(old));
    }

    /// Carries the state over to `game`, a new version of the one being played, by saving and
    /// loading it. Whatever refers to the old version is dropped.
    fn fit_state_to(&mut self, game: &Game) {
        let Session { project, state, .. } = &mut self.session;
        let save =
            (self.state_before_reload).get_or_insert_with(|| Save::of(&project.game, state, 0));
        *state = save.restore(game);
        sim::step(game, state, Command::SnapCamera);
        let has_ended = state.story.ended;

        self.session.slots.clear();
        self.hints = Default::default();
        self.ui.forget_lines();
        self.ui.forget_play();
        if has_ended != self.ui.has_page(Page::End) {
            self.ui.show(has_ended.then_some(Page::End));
        }
    }

    /// Reads the game's text again.
    ///
    /// A `locale.yaml` that has only lost its end is refused, since an editor may be halfway
    /// through writing it. It is accepted once the user asks to reload the same contents again.
    fn reread_text(&mut self, trigger: ReloadTrigger) -> Result<Catalog> {
        let old = &self.session.project.catalog;
        let mut catalog = match &self.options.text_reader {
            Some(read) => read()?,
            None => old.reread(&self.languages_in_use())?,
        };
        if old.languages().has_pseudo() {
            catalog.add_pseudo();
        }
        let (assets, refused_hash) = (
            &self.session.project.assets,
            self.truncated_text_hash.take(),
        );
        if assets.has(locale::FILE_NAME) && catalog.is_truncation_of(old) {
            let source = assets.source(locale::FILE_NAME)?;
            self.truncated_text_hash = Some(xxh3_64(source.text.as_bytes()));
            if trigger == ReloadTrigger::Watcher || self.truncated_text_hash != refused_hash {
                let problem = Diagnostic::error(
                    "cut-off",
                    "the file stops short here, as if it were only half saved",
                );
                let problem = problem.at(Place::line(
                    &source.name,
                    source.line_of(source.text.trim_end().len()),
                ));
                return Err(problem
                    .hint("if you removed its last lines on purpose, press F5")
                    .into());
            }
        }
        Ok(catalog)
    }
}

/// Returns the translations that have changed since `old` and cannot be shown, whether or not they
/// are on screen.
fn find_newly_malformed(project: &Project, old: &Catalog) -> Vec<Rejected> {
    let vars = project.game.initial_vars();
    let texts = project.catalog.changed_since(old).into_iter();
    let check = |(entry, language): (Entry<'_>, LanguageIndex)| {
        let text = entry.text(language);
        let fault = fault_in(
            text,
            entry.engine(),
            Some(MessageValues::at_start(&project.game, &vars)),
        )?;
        let before = old.languages().exact(&project.languages()[language].id);
        let is_unchanged = (old.find(entry.key()).zip(before))
            .is_some_and(|(entry, language)| entry.text(language) == text);
        (!is_unchanged).then_some(Rejected {
            key: Some(entry.key()),
            language,
            fault,
        })
    };
    texts.filter_map(check).collect()
}

/// Compiles the game again. Returns `None` if it comes ready compiled from a pack, or if nothing
/// that `old` was compiled from has changed. `files` are the sorted names of the game's files as
/// they are now.
fn recompile_if_changed(old: &Project, files: &[String]) -> Result<Option<Game>> {
    let is_same = |source: &Source| {
        old.assets
            .source(&source.name)
            .is_ok_and(|now| now.text == source.text)
    };
    let exists = |name: &String| files.binary_search(name).is_ok();
    let is_unchanged = files.iter().filter(|name| script::is_source(name)).count()
        == old.game.sources.len()
        && old.game.files.keys().all(exists)
        && old.game.sources.iter().all(is_same);
    if is_unchanged || old.assets.pack().is_some() {
        Ok(None)
    } else {
        script::compile(&old.assets).map(Some)
    }
}
