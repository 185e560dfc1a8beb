//! The arguments of every command. The doc comments on commands and their fields are the text of
//! `--help`, so the notes for programmers on those types are plain comments.

use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::diagnostic::likely_meant;

/// A point-and-click adventure engine in which translation is part of the engine.
///
/// GAME is a game's folder or its pack, and defaults to the current folder. Outside any game,
/// `dragoman` alone plays the built-in demo.
#[derive(Parser)]
#[command(name = "dragoman", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub play: Play,
}

impl Arguments {
    /// Parses the program's arguments, and exits with a message if they are wrong. Unlike `parse`
    /// alone, it does not take a mistyped command for the name of a game's folder.
    pub fn parse_or_exit() -> Self {
        let mut command = Self::command();
        let first = std::env::args_os().nth(1).unwrap_or_default();
        let typed = first.to_string_lossy();
        let names = command.get_subcommands().map(clap::Command::get_name);
        let meant = likely_meant(&typed, names)
            .filter(|&meant| meant != typed && !std::path::Path::new(&first).exists());
        if let Some(meant) = meant {
            let message =
                format!("there is no such folder, and no such command: did you mean `{meant}`?");
            command
                .error(clap::error::ErrorKind::InvalidSubcommand, message)
                .exit();
        }
        Self::parse()
    }
}

// What the program has been asked to do.
#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Play a game (the default)
    Play(Play),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(Tool),
}

// The arguments of `play`, which are also accepted with no command.
#[derive(Args)]
pub(super) struct Play {
    /// The game's folder or pack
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
    /// Translate in the running game: F3 shows ids, F4 edits, F6 finds a line, F7 goes to the next
    /// to do
    #[cfg(feature = "tools")]
    #[arg(long, conflicts_with = "sheet")]
    pub translate: bool,
    /// Lay an exported sheet or PO file over the text, and reload it too
    #[cfg(feature = "tools")]
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
}

// The commands for authors and translators, which a player's build leaves out.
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
        /// The game's folder or pack
        game: Option<PathBuf>,
        /// Print JSON, with the language that a launch would start in as `selected`
        #[arg(long)]
        json: bool,
    },
    /// Print what a player would read for a line
    Text {
        /// The game's folder or pack
        game: PathBuf,
        /// The line as the script has it
        #[arg(allow_hyphen_values = true)]
        base_text: String,
        /// Values for its placeholders
        #[arg(value_name = "NAME=VALUE", value_parser = parse_name_and_value)]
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
        /// The game's folder or pack
        game: PathBuf,
        /// A file with one step a line, such as `use key on door`
        steps: PathBuf,
        /// The player's language [default: the one that a launch would start in]
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
    },
    /// Bring the text up to date with the scripts, and resolve what git could not merge
    Sync {
        /// The game's folder, or a pack that has a loose locale.yaml
        game: Option<PathBuf>,
        /// Write nothing, and fail if there is anything to write
        #[arg(long)]
        check: bool,
        /// Only typos were fixed since the last sync: keep the translations with no review
        #[arg(long, conflicts_with = "check")]
        accept: bool,
        /// The same for one line, also if its edit has been synced already
        #[arg(long, value_name = "LINE_ID", conflicts_with = "check")]
        accept_line: Vec<String>,
    },
    /// Report every problem of a game
    Check {
        /// The game's folder or pack
        game: Option<PathBuf>,
        /// Leave out what concerns only other languages
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        /// Print JSON, with nothing summarised
        #[arg(long)]
        json: bool,
    },
    /// Write the game's lines for a translator's own tools
    Export {
        /// The game's folder or pack
        game: PathBuf,
        /// A .po, .pot, .xlsx, .csv, .tsv or .xlf file, or .html for a kit to translate in a
        /// browser
        file: PathBuf,
        /// A language to export, which may be a new one [default: all]
        #[arg(long, value_name = "ID")]
        lang: Vec<String>,
        /// Only the lines that are untranslated, drafts or under review
        #[arg(long)]
        todo: bool,
        /// Replace FILE even if it has translations that were never imported
        #[arg(long)]
        force: bool,
    },
    /// Take translations back into the game
    Import {
        /// The game's folder or pack
        game: PathBuf,
        /// A .po, .xlsx, .csv, .tsv or .xlf file, another copy's locale.yaml, or the .json that a
        /// browser kit saved
        file: PathBuf,
        /// The language of a file that does not say, or the one column to take
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
        /// Show the changes, and write nothing
        #[arg(long)]
        dry_run: bool,
        /// Keep rows that match no line, as new entries
        #[arg(long)]
        add: bool,
        /// Where both the game and the file have changed a translation, take the file's
        #[arg(long)]
        overwrite: bool,
        /// Take them as drafts, such as a machine's work: shown to players, and not counted as done
        #[arg(long)]
        draft: bool,
    },
    /// Prove that the game can always be won, or print the steps into a dead end
    Solve {
        /// The game's folder or pack
        game: Option<PathBuf>,
        /// How much work to do before giving up, as a multiple of the usual
        #[arg(long, value_name = "TIMES", default_value_t = 1.0, value_parser = parse_budget)]
        budget: f64,
    },
    /// Draw every line where it is shown, and write a page that flags overflow and missing letters
    #[cfg(feature = "sdl")]
    Shots {
        /// The game's folder or pack
        game: PathBuf,
        /// The folder to write the pictures and index.html into
        dir: PathBuf,
        /// A language to draw, or en_XA or ar_XB for a pseudo-language [default: all of the game's]
        #[arg(long, value_name = "ID")]
        lang: Vec<String>,
    },
    /// Put a game, or one language of it, in one file
    Pack {
        /// The game's folder or pack
        game: PathBuf,
        /// The file to write, such as game.dragoman
        file: PathBuf,
        /// Make a language pack, which players put beside the game
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
        /// Pack lines that are not synced or are under review, untranslated
        #[arg(long)]
        force: bool,
    },
    /// Make what a player installs
    Bundle {
        /// The game's folder or pack
        game: PathBuf,
        /// The folder to write into
        dir: PathBuf,
        /// The platform
        #[arg(long, default_value = std::env::consts::OS)]
        target: crate::tools::bundle::Target,
        /// The program that plays it [default: dragoman-player-TARGET beside this one, or else one
        /// is built]
        #[arg(long, value_name = "FILE")]
        player: Option<PathBuf>,
        /// Pack lines that are not synced or are under review, untranslated
        #[arg(long)]
        force: bool,
    },
    /// Write a recording script for each actor, and list the recordings that need work
    Voice {
        /// The game's folder
        game: PathBuf,
        /// The folder to write the scripts into
        dir: PathBuf,
        /// The language to record [default: the base]
        #[arg(long, value_name = "ID")]
        lang: Option<String>,
        /// Count every recording as right for its present text
        #[arg(long)]
        accept: bool,
    },
    /// Print the JSON Schema of a YAML file, for an editor
    Schema {
        /// Which file
        file: crate::tools::schema::File,
    },
    /// Print the script with which a shell completes these commands
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

/// Parses the value of `--budget`: a number above 0 and up to a million.
#[cfg(feature = "tools")]
fn parse_budget(argument: &str) -> Result<f64, &'static str> {
    let number = argument
        .parse()
        .ok()
        .filter(|number| *number > 0.0 && *number <= 1e6);
    number.ok_or("write a number above 0, like 10")
}

/// Parses a `NAME=VALUE` argument.
#[cfg(feature = "tools")]
fn parse_name_and_value(argument: &str) -> Result<(String, String), &'static str> {
    let (name, value) = argument
        .split_once('=')
        .ok_or("write it like coins=3, and put the line itself in quotes")?;
    Ok((name.to_owned(), value.to_owned()))
}
