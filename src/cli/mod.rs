//! The command line: arguments in, printing out.

mod args;
#[cfg(feature = "tools")]
mod import;
mod locate;
mod output;
#[cfg(feature = "sdl")]
mod play;
#[cfg(feature = "tools")]
mod reading;
#[cfg(feature = "tools")]
mod ship;
#[cfg(feature = "tools")]
mod survey;
#[cfg(feature = "tools")]
mod sync;
#[cfg(feature = "tools")]
mod tools;
#[cfg(feature = "tools")]
mod workflow;

use std::process::ExitCode;

use self::args::{Arguments, Command};
use crate::diagnostic::Result;

/// Runs the program. The status is 0 if all is well, 1 for problems, 2 for wrong usage and 3
/// if `solve` could not decide.
pub fn main() -> ExitCode {
    let filter = env_logger::Env::new().filter_or("DRAGOMAN_LOG", "dragoman=warn");
    env_logger::Builder::from_env(filter)
        .format_timestamp(None)
        .format_target(false)
        .init();
    let arguments = Arguments::read();
    match run(arguments.command.unwrap_or(Command::Play(arguments.play))) {
        Ok(status) => status,
        Err(problems) => {
            output::problems(&problems);
            // A player has started the game from its icon, and sees no console.
            #[cfg(all(feature = "sdl", not(feature = "tools")))]
            if !std::io::IsTerminal::is_terminal(&std::io::stderr()) {
                crate::sdl::alert(&problems);
            }
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        #[cfg(feature = "sdl")]
        Command::Play(arguments) => play::run(arguments).map(|()| ExitCode::SUCCESS),
        #[cfg(not(feature = "sdl"))]
        Command::Play(_) => {
            let problem =
                crate::diagnostic::Diagnostic::error("window", "this build has no window");
            Err(problem.hint("build it with the feature `sdl`").into())
        }
        #[cfg(feature = "tools")]
        Command::Tool(tool) => tools::run(tool),
    }
}
