//! `dragoman check`: finds every problem of a game in one run.
//!
//! Besides the errors of the script compiler and of the *catalog* (the text in `locale.yaml` and
//! any PO files), it looks for things that no player can get to (`reach`), bad images, sounds and
//! fonts (`files`), missing or outdated translations (`status`), wrong placeholders (`messages`)
//! and text that cannot be drawn well (`typography`).

mod files;
mod messages;
mod reach;
mod status;
mod typography;

use std::sync::Arc;

use rayon::prelude::*;

use super::edit::po::warnings;
use super::history::History;
use super::progress::{self, Progress};
use super::{resolve, voice};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::Game;
use crate::locale::{Catalog, Entry, LanguageIndex};
use crate::project::Project;
use crate::project::units::TranslationUnits;
use crate::script;

/// The result of checking a game.
#[derive(Debug)]
pub struct Report {
    /// The errors and then the warnings, each sorted by file and line.
    pub problems: Problems,
    /// How much of each language is translated.
    pub languages: Vec<Progress>,
    /// The opened game. `None` if errors keep it or its text from being read.
    pub project: Option<Project>,
}

/// The input that the checks of the game's text share.
struct Texts<'a> {
    catalog: &'a Catalog,
    /// The compiled game and the list of its texts. `None` if the scripts do not compile.
    game: Option<(&'a Game, TranslationUnits<'a>)>,
}

impl Texts<'_> {
    /// Returns `problem` with the file position and the language of one translation of `entry`.
    fn at_translation(
        &self,
        problem: Diagnostic,
        entry: &Entry<'_>,
        language: LanguageIndex,
    ) -> Diagnostic {
        problem
            .at(entry.place(language))
            .about(&self.catalog.languages()[language].id)
    }
}

/// Checks the game `assets`. If `only` names a language, problems of the other languages are left
/// out. `stage` is called with a progress message.
///
/// The game's problems are in the report. It fails only if the game has no language `only`.
pub fn run(assets: &Assets, only: Option<&str>, stage: &(dyn Fn(&str) + Sync)) -> Result<Report> {
    let mut problems = Problems::default();
    let (compiled, text) = rayon::join(
        || script::compile_leniently(assets),
        || Catalog::read(assets),
    );
    let game = problems.absorb(compiled).map(|(game, missing)| {
        problems.0.extend(missing.0);
        Arc::new(game)
    });
    problems
        .0
        .extend(game.iter().flat_map(|game| reach::check(game)));

    let (mut languages, mut opened) = (Vec::new(), None);
    if let Some(catalog) = problems.absorb(text) {
        let catalog = Arc::new(catalog);
        stage("checking files");
        let project = Project::new(
            assets.clone(),
            game.clone().unwrap_or_default(),
            Arc::clone(&catalog),
        );
        let texts = Texts {
            catalog: &catalog,
            game: game
                .as_deref()
                .map(|game| (game, TranslationUnits::of(game, &catalog))),
        };
        problems.0.extend(files::check(&project));
        problems.0.extend(status::check_entries(&texts));
        problems.0.extend(warnings::all(&catalog, assets));
        problems.absorb(voice::refuse_conflicts(&project));
        for folder in assets.roots() {
            problems.absorb(resolve::refuse_bad_merges(folder, &catalog));
        }
        let history = assets
            .roots()
            .next()
            .map(|folder| History::read(folder, []));
        let history = history
            .and_then(|read| problems.absorb(read))
            .unwrap_or_default();
        problems
            .0
            .extend(status::check_speakers(&texts, &history.cast));
        let check_typography = |&language: &LanguageIndex| {
            stage(&format!("checking {}", catalog.languages()[language].id));
            typography::check(&texts, &project, language)
        };
        let only = only.map(|id| catalog.languages().require(id)).transpose()?;
        let chosen: Vec<LanguageIndex> = catalog
            .languages()
            .indices()
            .filter(|&index| only.is_none_or(|only| only == index))
            .collect();
        // A large text does not fit in the processor's cache. So each check that can do so covers
        // all the languages in one pass over the entries.
        let (in_text, on_screen): (_, Vec<Diagnostic>) = rayon::join(
            || {
                languages = progress::of_inventory(&catalog, texts.game.as_ref());
                [
                    status::check_translations(&texts, &chosen),
                    messages::check(&texts, &chosen),
                ]
            },
            || chosen.par_iter().flat_map_iter(check_typography).collect(),
        );
        problems
            .0
            .extend(in_text.into_iter().flatten().chain(on_screen));
        if let Some(id) = only.map(|only| catalog.languages()[only].id.as_str()) {
            problems
                .0
                .retain(|problem| problem.language.as_deref().is_none_or(|about| about == id));
            languages.retain(|progress| progress.id == id);
        }
        opened = game.is_some().then_some(project);
    }
    problems.sort();
    problems.0.dedup();
    problems.0.sort_by_key(|problem| problem.severity);
    Ok(Report {
        problems,
        languages,
        project: opened,
    })
}
