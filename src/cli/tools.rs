//! Runs each tool and prints what it found.

use std::path::Path;
use std::process::ExitCode;

use super::args::Tool;
use super::locate::{game_folder, game_or_demo};
use super::{output, workflow};
use crate::app::{Options, UserFolders, load_settings, starting_language};
use crate::assets::{Assets, read_source};
use crate::diagnostic::{Diagnostic, Problems, Result, Severity};
use crate::game::Game;
use crate::locale::{self, Catalog, LanguageIndex, Rejected};
use crate::project::{self, Project};
use crate::script;
use crate::tools::exchange::{export, import};
use crate::tools::lookup::{self, Query};
use crate::tools::progress::{self, Progress};
use crate::tools::replay::Replay;
use crate::tools::{new, sync};

pub(super) fn run(tool: Tool) -> Result<ExitCode> {
    match tool {
        Tool::New { dir } => {
            new::create(&dir)?;
            output::message(format!(
                "Made a game in {0}. Play it with: dragoman {0}",
                dir.display()
            ));
        }
        Tool::Languages { game, json } => languages(&game_or_demo(game.as_deref())?, json)?,
        Tool::Text {
            game,
            base_text,
            values,
            lang,
            context,
            only,
        } => {
            let (context, only) = (context.unwrap_or_default(), only.unwrap_or_default());
            let query = Query {
                text: &base_text,
                context: context.trim_start_matches('@'),
                only: &only,
                values: &values,
            };
            text(&assets_of(&game)?, lang, &query)?;
        }
        Tool::Replay { game, steps, lang } => replay(assets_of(&game)?, &steps, lang)?,
        Tool::Sync {
            game,
            check,
            accept,
        } => {
            return workflow::sync(
                &game_folder(game.as_deref())?,
                sync::Options {
                    accepts: accept,
                    is_dry_run: check,
                },
            );
        }
        Tool::Check {
            game,
            lang,
            strict,
            json,
        } => {
            return workflow::check(
                &Assets::folder(game_folder(game.as_deref())?),
                lang.as_deref(),
                strict,
                json,
            );
        }
        Tool::Export {
            game,
            file,
            lang,
            todo,
            force,
        } => {
            workflow::export(
                &game_folder(Some(&game))?,
                &file,
                &export::Options {
                    languages: lang,
                    is_todo_only: todo,
                    is_forced: force,
                },
            )?;
        }
        Tool::Import {
            game,
            file,
            lang,
            dry_run,
            add,
            overwrite,
        } => {
            let options = import::Options {
                language: lang,
                is_dry_run: dry_run,
                adds: add,
                overwrites: overwrite,
            };
            return workflow::import(&game_folder(Some(&game))?, &file, &options);
        }
        Tool::Solve { game, budget } => {
            return super::survey::solve(&game_or_demo(game.as_deref())?, budget);
        }
        #[cfg(feature = "sdl")]
        Tool::Shots { game, dir, lang } => {
            super::survey::shots(&open(assets_of(&game)?, &lang)?, &dir, &lang)?
        }
        Tool::Voice {
            game,
            dir,
            lang,
            accept,
        } => workflow::voice(&game_folder(Some(&game))?, &dir, lang.as_deref(), accept)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn assets_of(game: &Path) -> Result<Assets> {
    game_folder(Some(game)).map(Assets::folder)
}

/// The game's text, and its scripts unless the folder has only a `locale.yaml`.
fn text_and_game(assets: &Assets) -> Result<(Catalog, Option<Game>)> {
    let compile = || {
        assets
            .find(script::MANIFEST)?
            .map(|_| Ok(script::compile_leniently(assets)?.0))
            .transpose()
    };
    let (catalog, game): (_, Result<_>) = rayon::join(
        || Catalog::parse(&assets.source(locale::FILE_NAME)?),
        compile,
    );
    Ok((catalog?, game?))
}

fn language_of(
    catalog: &Catalog,
    game: Option<&Game>,
    language: Option<String>,
) -> Result<LanguageIndex> {
    let settings = game
        .map(|game| load_settings(&UserFolders, &game.id))
        .unwrap_or_default();
    let options = Options {
        language,
        system_languages: locale::system_languages(),
        ..Options::default()
    };
    starting_language(catalog.languages(), &options, &settings)
}

fn is_pseudo(languages: &[String]) -> bool {
    languages
        .iter()
        .any(|id| locale::Pseudo::named(id).is_some())
}

/// With the pseudo-languages if one of `languages` is.
fn open(assets: Assets, languages: &[String]) -> Result<Project> {
    let mut project = Project::open(assets)?;
    if is_pseudo(languages) {
        project.add_pseudo();
    }
    Ok(project)
}

fn warn_of(rejected: &[Rejected], assets: &Assets, catalog: &Catalog) -> Result<()> {
    if !rejected.is_empty() {
        let source = assets.source(locale::FILE_NAME)?;
        let warning = |one: &Rejected| Diagnostic {
            severity: Severity::Warning,
            ..project::explain(one, catalog, &source)
        };
        let mut warnings = Problems(rejected.iter().map(warning).collect());
        warnings.sort();
        warnings.0.dedup();
        output::problems(&warnings);
    }
    Ok(())
}

fn languages(assets: &Assets, json: bool) -> Result<()> {
    let (catalog, game) = text_and_game(assets)?;
    let all = progress::of_languages(&catalog, game.as_ref());
    let selected = catalog.languages()[language_of(&catalog, game.as_ref(), None)?]
        .id
        .as_str();
    if json {
        output::result(format!(
            "{:#}\n",
            serde_json::json!({ "selected": selected, "languages": all })
        ));
    } else {
        output::result(progress_table(&all));
        output::result(format!("\nA launch would start in {selected}.\n"));
    }
    Ok(())
}

pub(super) fn progress_table(all: &[Progress]) -> String {
    let row = |one: &Progress| {
        let remark = if one.base {
            " (base)"
        } else if one.partial {
            " (partial)"
        } else {
            ""
        };
        [
            format!("{}{remark}", one.id),
            format!("{}/{}", one.translated, one.lines),
            format!("{}/{}", one.words_translated, one.words),
            one.review.to_string(),
            format!("{}%", one.percent),
            one.description.clone(),
        ]
    };
    let header = ["language", "lines", "words", "review", "done", ""].map(str::to_owned);
    output::table(
        &[header]
            .into_iter()
            .chain(all.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

fn text(assets: &Assets, language: Option<String>, query: &Query<'_>) -> Result<()> {
    let (mut catalog, game) = text_and_game(assets)?;
    if is_pseudo(language.as_slice()) {
        catalog.add_pseudo();
    }
    let language = language_of(&catalog, game.as_ref(), language)?;
    let (text, warnings) = lookup::text(&catalog, game.as_ref(), language, query)?;
    output::problems(&warnings);
    output::result(format!("{}\n", text.text));
    warn_of(&text.rejected, assets, &catalog)
}

fn replay(assets: Assets, steps: &Path, language: Option<String>) -> Result<()> {
    let (project, steps) = (open(assets, language.as_slice())?, read_source(steps)?);
    let mut replay = Replay::start(
        &project,
        language_of(&project.catalog, Some(&project.game), language)?,
    )?;
    let outcome = replay.run(&steps);
    output::result(&replay.transcript);
    warn_of(&replay.rejected, &project.assets, &project.catalog).and(outcome)
}
