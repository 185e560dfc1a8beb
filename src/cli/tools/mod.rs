//! The commands for authors and translators. This file opens each command's game and turns its
//! arguments into options. The submodules call the code in `crate::tools` and print its reports.
//!
//! A game is a folder, or a *pack*: the whole game compiled into one file.

mod check;
mod export;
mod import;
mod output;
mod ship;
#[cfg(feature = "sdl")]
mod shots;
mod solve;
mod sync;
mod text;
mod voice;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::CommandFactory;

use self::output::Format;
use super::args::{Arguments, Tool};
use super::locate;
use crate::assets::Assets;
use crate::diagnostic::{Problems, Result};
use crate::tools::lookup::Query;
use crate::tools::{self, bundle, exchange, new, pack, schema};

/// Runs the command `tool`, and returns its exit status.
pub(super) fn run(tool: Tool) -> Result<ExitCode> {
    match tool {
        Tool::New { dir } => {
            new::create(&dir)?;
            output::print_message(format!(
                "Made a game in {0}. Play it with: dragoman {0}",
                dir.display()
            ));
        }
        Tool::Languages { game, json } => text::print_languages(
            &open_game_or_default(game.as_deref())?,
            Format::from_json_flag(json),
        )?,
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
            text::print_line(&open_game(Some(&game))?, lang, &query)?;
        }
        Tool::Replay { game, steps, lang } => text::replay(open_game(Some(&game))?, &steps, lang)?,
        Tool::Sync {
            game,
            check,
            accept,
            accept_line,
        } => {
            let assets = open_game(game.as_deref())?;
            let Some(folder) = assets.roots().next() else {
                let pack = assets.pack().map_or("", |pack| &pack.name);
                return Err(locate::needs_sources_error(Path::new(pack)));
            };
            return sync::run(
                &assets,
                folder,
                &tools::sync::Options {
                    accepts_edits: accept,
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
            return check::run(
                &open_game(game.as_deref())?,
                &check::Options {
                    language: lang,
                    is_strict: strict,
                    format: Format::from_json_flag(json),
                },
            );
        }
        Tool::Export {
            game,
            file,
            lang,
            todo,
            force,
        } => {
            let assets = open_game(Some(&game))?;
            export::run(
                &assets,
                &text_folder(&assets, &game),
                &file,
                &exchange::export::Options {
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
            let options = exchange::import::Options {
                language: lang,
                is_dry_run: dry_run,
                adds_unmatched: add,
                overwrites: overwrite,
                is_draft: draft,
            };
            let assets = open_game(Some(&game))?;
            return import::run(&assets, &text_folder(&assets, &game), &file, &options);
        }
        Tool::Solve { game, budget } => {
            return solve::run(&open_game_or_default(game.as_deref())?, budget);
        }
        #[cfg(feature = "sdl")]
        Tool::Shots { game, dir, lang } => shots::run(
            &text::load_all_text(
                crate::project::Project::open_for_tools(open_game(Some(&game))?)?,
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
        } => ship::pack(
            open_game(Some(&game))?,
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
        } => ship::bundle(
            &open_game(Some(&game))?,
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
            let (folder, assets) = locate::open_sources(Some(&game))?;
            voice::run(
                assets,
                &folder,
                &dir,
                &voice::Options {
                    language: lang,
                    accepts_recordings: accept,
                },
            )?
        }
        Tool::Schema { file } => output::print(format!("{:#}\n", schema::of(file))),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dragoman", &mut script);
            output::print(String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Takes an opened game with the problems of its installed translations that cannot be used. Prints
/// those, and returns the game.
fn warn_of_left_out((assets, left_out): (Assets, Problems)) -> Assets {
    output::print_problems(&left_out);
    assets
}

/// Opens the folder or pack `game`, or the game in the current folder.
fn open_game(game: Option<&Path>) -> Result<Assets> {
    locate::open_game(game).map(warn_of_left_out)
}

/// Like [`open_game`], for the commands that fall back to the built-in demo.
fn open_game_or_default(game: Option<&Path>) -> Result<Assets> {
    locate::open_game_or_default(game).map(warn_of_left_out)
}

/// Returns the folder whose `locale.yaml` takes the translations of `game`. A pack is never
/// changed, so they go in a `locale.yaml` outside it. If it has none yet, this is the folder that
/// holds the pack.
fn text_folder(assets: &Assets, game: &Path) -> PathBuf {
    let pack_folder = locate::find_pack(game).map(|pack| locate::folder_of_pack(&pack));
    assets
        .roots()
        .next()
        .map(Path::to_owned)
        .or(pack_folder)
        .unwrap_or_default()
}
