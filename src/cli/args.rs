//! The arguments of every command. Their comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

/// A point-and-click adventure engine in which translation is part of the engine.
///
/// GAME is a game's folder, and defaults to the current one. Outside any game, `dragoman` alone
/// plays the built-in demo.
#[derive(Parser)]
#[command(name = "dragoman", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a game (the default)
    Play(Play),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(Tool),
}

#[derive(Args)]
pub(super) struct Play {
    /// The game's folder
    pub game: Option<PathBuf>,
    /// Start in this language
    #[arg(long, value_name = "ID")]
    pub lang: Option<String>,
    /// Skip the title screen
    #[arg(long)]
    pub new_game: bool,
    /// Start in this room, without autosaving
    #[arg(long, value_name = "ID")]
    pub room: Option<String>,
    /// Reload only on F5, not when a file is saved
    #[arg(long)]
    pub no_watch: bool,
}

#[cfg(feature = "tools")]
#[derive(Subcommand)]
pub(super) enum Tool {
    /// Start a small game that plays at once
    New {
        /// The folder to make
        dir: PathBuf,
    },
    /// Show how far each language is
    Languages {
        /// The game's folder
        game: Option<PathBuf>,
        /// Print JSON, with the language that a launch would start in as `selected`
        #[arg(long)]
        json: bool,
    },
    /// Print what a player would read for a line
    Text {
        /// The game's folder
        game: PathBuf,
        /// The line as the script has it
        #[arg(allow_hyphen_values = true)]
        base_text: String,
        /// Values for its placeholders
        #[arg(value_name = "NAME=VALUE", value_parser = name_and_value)]
        values: Vec<(String, String)>,
        /// The player's language [default: the one that a launch would start in]
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
        /// The line's @context
        #[arg(long, value_name = "C")]
        context: Option<String>,
        /// Who says it, or the room/object where it is said
        #[arg(long, value_name = "WHO")]
        only: Option<String>,
    },
    /// Play a steps file with no window and print the transcript
    Replay {
        /// The game's folder
        game: PathBuf,
        /// A file with one step a line, such as `use key on door`
        steps: PathBuf,
        /// The player's language [default: the one that a launch would start in]
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
    },
}

#[cfg(feature = "tools")]
fn name_and_value(argument: &str) -> Result<(String, String), &'static str> {
    let (name, value) = argument
        .split_once('=')
        .ok_or("write it like coins=3, and put the line itself in quotes")?;
    Ok((name.to_owned(), value.to_owned()))
}
