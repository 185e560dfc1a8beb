//! Gives each tool its game and its options.

use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

use super::args::{Arguments, Tool};
use super::locate::{self, game_or_own, sources};
use super::reading::{languages, replay, text};
use super::{output, workflow};
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::tools::bundle;
use crate::tools::exchange::{export, import};
use crate::tools::lookup::Query;
use crate::tools::{new, pack, schema, sync};

pub(super) fn run(tool: Tool) -> Result<ExitCode> {
    match tool {
        Tool::New { dir } => {
            new::create(&dir)?;
            output::message(format!(
                "Made a game in {0}. Play it with: dragoman {0}",
                dir.display()
            ));
        }
        Tool::Languages { game, json } => languages(&warned(game_or_own(game.as_deref())?), json)?,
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
            text(&installed(Some(&game))?, lang, &query)?;
        }
        Tool::Replay { game, steps, lang } => replay(installed(Some(&game))?, &steps, lang)?,
        Tool::Sync {
            game,
            check,
            accept,
            accept_line,
        } => {
            let assets = installed(game.as_deref())?;
            let folder = match assets.roots().next() {
                Some(folder) => folder.to_owned(),
                None => {
                    return Err(locate::needs_sources(Path::new(
                        assets.pack().map_or("", |pack| &pack.name),
                    )));
                }
            };
            return super::sync::run(
                &assets,
                &folder,
                &sync::Options {
                    accepts: accept,
                    accepted_lines: accept_line,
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
            return workflow::check(&installed(game.as_deref())?, lang.as_deref(), strict, json);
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
            draft,
        } => {
            let options = import::Options {
                language: lang,
                is_dry_run: dry_run,
                adds: add,
                overwrites: overwrite,
                is_draft: draft,
            };
            let assets = installed(Some(&game))?;
            return super::import::run(&assets, &text_folder(&assets, &game), &file, &options);
        }
        Tool::Solve { game, budget } => {
            return super::survey::solve(&warned(game_or_own(game.as_deref())?), budget);
        }
        #[cfg(feature = "sdl")]
        Tool::Shots { game, dir, lang } => super::survey::shots(
            &super::reading::prepared(
                crate::project::Project::read(installed(Some(&game))?)?,
                &lang,
            )?,
            &dir,
            &lang,
        )?,
        Tool::Pack {
            game,
            file,
            lang,
            force,
        } => super::ship::pack(
            installed(Some(&game))?,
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
            &installed(Some(&game))?,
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
