//! Every problem of a game, in one run.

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
use crate::project::inventory::Inventory;
use crate::script;

#[derive(Debug)]
pub struct Report {
    /// Errors first, and each kind in the order of the files.
    pub problems: Problems,
    pub languages: Vec<Progress>,
    /// `None` if errors keep the game or its text from being read.
    pub project: Option<Project>,
}

/// What the checks of the text share.
struct Texts<'a> {
    catalog: &'a Catalog,
    /// `None` if the scripts do not compile.
    game: Option<(&'a Game, Inventory<'a>)>,
}

impl Texts<'_> {
    fn about(&self, problem: Diagnostic, entry: &Entry<'_>, language: LanguageIndex) -> Diagnostic {
        problem
            .at(entry.place(language))
            .about(&self.catalog.languages()[language].id)
    }
}

/// `only` leaves the other languages out. `stage` is told what is being checked.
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
                .map(|game| (game, Inventory::of(game, &catalog))),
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
        let typeset = |&language: &LanguageIndex| {
            stage(&format!("checking {}", catalog.languages()[language].id));
            typography::check(&texts, &project, language)
        };
        let only = only.map(|id| catalog.languages().require(id)).transpose()?;
        let all: Vec<LanguageIndex> = catalog
            .languages()
            .indices()
            .filter(|&index| only.is_none_or(|only| only == index))
            .collect();
        // A large text does not fit in the processor's cache, so a pass takes all languages if it can.
        let (written, drawn): (_, Vec<Diagnostic>) = rayon::join(
            || {
                languages = progress::of_inventory(&catalog, texts.game.as_ref());
                [
                    status::check_translations(&texts, &all),
                    messages::check(&texts, &all),
                ]
            },
            || all.par_iter().flat_map_iter(typeset).collect(),
        );
        problems
            .0
            .extend(written.into_iter().flatten().chain(drawn));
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
