//! Takes up edits to the game's files while it runs. Whatever is broken keeps its last good version.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::App;
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::{Game, Scope};
use crate::locale::{self, Catalog, EngineText, Entry, LanguageIndex, Rejected};
use crate::project::{Project, fault_in};
use crate::save::Save;
use crate::script;
use crate::ui::{Notice, Page};

impl App {
    /// `is_asked` tells the key from the watcher.
    pub(super) fn reload(&mut self, is_asked: bool) {
        let mut problems = Problems::default();
        let old = self.session.project.clone();
        let mut project = Project::new(
            old.assets.clone(),
            Arc::clone(&old.game),
            Arc::clone(&old.catalog),
        );
        let mut game = Ok(None);
        let catalog = rayon::in_place_scope(|tasks| {
            tasks.spawn(|_| game = recompile(&old, &project.files));
            self.read_text(is_asked)
        });
        if let Some(catalog) = problems.absorb(catalog) {
            project.catalog = Arc::new(catalog);
        }
        if let Some(game) = problems.absorb(game).flatten() {
            let save = self
                .before_reload
                .get_or_insert_with(|| Save::of(&old.game, &self.session.state, 0));
            self.session.state = save.restore(&game);
            crate::sim::step(
                &game,
                &mut self.session.state,
                crate::sim::Command::SnapCamera,
            );
            project.game = Arc::new(game);
            self.session.slots.clear();
            self.guide = Default::default();
            self.ui.forget_lines();
            self.ui.forget_play();
            if self.session.state.story.ended != self.ui.has_page(Page::End) {
                self.ui
                    .show(self.session.state.story.ended.then_some(Page::End));
            }
        }
        self.session.language = project
            .languages()
            .negotiate(&[old.languages()[self.session.language].id.as_str()]);
        self.session.sound.refresh(&project);
        self.ui.refresh(&project);
        self.session.project = project;
        self.reported.clear();

        self.keep_text();

        self.text_problems = None;
        problems.0.extend(self.new_text_problems());
        problems.0.extend(self.ui.take_problems().0);
        let heading = (!problems.0.is_empty()).then_some(EngineText::ReloadFailed);
        let malformed = newly_malformed(&self.session.project, &old.catalog);
        problems.0.extend(self.explain(malformed));
        if problems.0.is_empty() {
            log::info!("reloaded");
            self.ui.notices.dismiss();
            self.ui.notices.flash(Notice::Engine(EngineText::Reloaded));
        }
        self.complain(heading, problems);
        // Freeing a large game takes as long as compiling it.
        rayon::spawn(move || drop(old));
    }

    fn read_text(&mut self, is_asked: bool) -> Result<Catalog> {
        let old = &self.session.project.catalog;
        let mut catalog = match &self.options.text_reader {
            Some(read) => read()?,
            None => old.reread(&self.languages_in_use())?,
        };
        if old.languages().has_pseudo() {
            catalog.add_pseudo();
        }
        let (assets, earlier) = (&self.session.project.assets, self.suspect.take());
        if assets.has(locale::FILE_NAME) && catalog.is_cut_from(old) {
            let source = assets.source(locale::FILE_NAME)?;
            self.suspect = Some(xxh3_64(source.text.as_bytes()));
            if !is_asked || self.suspect != earlier {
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

/// The translations that were just edited and cannot be shown, whether or not they are on screen.
fn newly_malformed(project: &Project, old: &Catalog) -> Vec<Rejected> {
    let vars = project.game.initial_vars();
    let texts = project.catalog.changed_since(old).into_iter();
    let check = |(entry, language): (Entry<'_>, LanguageIndex)| {
        let text = entry.text(language);
        let fault = fault_in(
            text,
            entry.engine(),
            Some(Scope::at_start(&project.game, &vars)),
        )?;
        let before = old.languages().exact(&project.languages()[language].id);
        let was_so = (old.find(entry.key()).zip(before))
            .is_some_and(|(entry, language)| entry.text(language) == text);
        (!was_so).then_some(Rejected {
            key: Some(entry.key()),
            language,
            fault,
        })
    };
    texts.filter_map(check).collect()
}

/// `None` if nothing that the game was compiled from has changed.
fn recompile(old: &Project, files: &[String]) -> Result<Option<Game>> {
    let is_same = |source: &Source| {
        old.assets
            .source(&source.name)
            .is_ok_and(|now| now.text == source.text)
    };
    let is_there = |name: &String| files.binary_search(name).is_ok();
    let is_unchanged = files.iter().filter(|name| script::is_source(name)).count()
        == old.game.sources.len()
        && old.game.files.keys().all(is_there)
        && old.game.sources.iter().all(is_same);
    if is_unchanged || old.assets.pack().is_some() {
        Ok(None)
    } else {
        script::compile(&old.assets).map(Some)
    }
}
