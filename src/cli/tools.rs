//! Runs each tool and prints what it found.

use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

use super::args::{Arguments, Tool};
use super::locate::{self, game_or_own, sources};
use super::{output, workflow};
use crate::app::{Options, UserFolders, load_settings, starting_language};
use crate::assets::{Assets, read_source};
use crate::diagnostic::{Diagnostic, Problems, Result, Severity};
use crate::game::Game;
use crate::locale::{self, Catalog, LanguageIndex, Rejected};
use crate::project::{self, Project};
use crate::script;
use crate::tools::bundle;
use crate::tools::exchange::{export, import};
use crate::tools::lookup::{self, Query};
use crate::tools::pack::{self, unpack::with_text};
use crate::tools::progress::{self, Progress};
use crate::tools::replay::Replay;
use crate::tools::{new, schema, sync};

pub(super) fn run(tool: Tool) -> Result<ExitCode> {
    match tool {
        Tool::New { dir } => {
            new::create(&dir)?;
            output::message(format!(
                "Made a game in {0}. Play it with: dragoman {0}",
                dir.display()
            ));
        }
        Tool::Languages { game, json } => {
            languages(&with_text(warned(game_or_own(game.as_deref())?))?, json)?
        }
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
        Tool::Replay { game, steps, lang } => replay(installed(Some(&game))?, &steps, lang)?,
        Tool::Sync {
            game,
            check,
            accept,
        } => {
            let (folder, assets) = sources(game.as_deref())?;
            return workflow::sync(
                &assets,
                &folder,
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
                &with_text(installed(game.as_deref())?)?,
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
            let assets = installed(Some(&game))?;
            workflow::export(
                &assets,
                &text_folder(&assets, &game),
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
            let assets = installed(Some(&game))?;
            return workflow::import(&assets, &text_folder(&assets, &game), &file, &options);
        }
        Tool::Solve { game, budget } => {
            return super::survey::solve(
                &with_text(warned(game_or_own(game.as_deref())?))?,
                budget,
            );
        }
        #[cfg(feature = "sdl")]
        Tool::Shots { game, dir, lang } => {
            super::survey::shots(&open(assets_of(&game)?, &lang)?, &dir, &lang)?
        }
        Tool::Pack {
            game,
            file,
            lang,
            force,
        } => super::ship::pack(
            &assets_of(&game)?,
            &file,
            &pack::Options {
                language: lang,
                is_forced: force,
            },
        )?,
        Tool::Bundle {
            game,
            dir,
            target,
            player,
            force,
        } => super::ship::bundle(
            &assets_of(&game)?,
            &dir,
            &bundle::Options {
                target,
                player,
                is_forced: force,
            },
        )?,
        Tool::Voice {
            game,
            dir,
            lang,
            accept,
        } => {
            let (folder, assets) = sources(Some(&game))?;
            workflow::voice(assets, &folder, &dir, lang.as_deref(), accept)?
        }
        Tool::Schema { file } => output::result(format!("{:#}\n", schema::of(file))),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dragoman", &mut script);
            output::result(String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn warned((assets, left_out): (Assets, Problems)) -> Assets {
    output::problems(&left_out);
    assets
}

fn installed(game: Option<&Path>) -> Result<Assets> {
    locate::game(game).map(warned)
}

/// With a `locale.yaml`, even if it is packed.
fn assets_of(game: &Path) -> Result<Assets> {
    with_text(installed(Some(game))?)
}

/// The folder whose `locale.yaml` takes translations of `game`.
fn text_folder(assets: &Assets, game: &Path) -> std::path::PathBuf {
    let beside = locate::pack_at(game).map(|pack| locate::beside(&pack));
    assets
        .roots()
        .next()
        .map(Path::to_owned)
        .or(beside)
        .unwrap_or_default()
}

/// The game's text, and its scripts unless the folder has only a `locale.yaml`.
fn text_and_game(assets: &Assets) -> Result<(Catalog, Option<Game>)> {
    let compile = || {
        script::is_there(assets)
            .then(|| Ok(script::compile_leniently(assets)?.0))
            .transpose()
    };
    let (catalog, game): (_, Result<_>) = rayon::join(|| project::read_catalog(assets), compile);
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
    output::problems(&project.left_out);
    if is_pseudo(languages) {
        project.add_pseudo();
    }
    Ok(project)
}

fn warn_of(rejected: &[Rejected], assets: &Assets, catalog: &Catalog) -> Result<()> {
    if !rejected.is_empty() && assets.has(locale::FILE_NAME) {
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
