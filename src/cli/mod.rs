//! The command line: it parses the arguments, runs the command, and prints the results. The
//! commands' real work is in `app` and `tools`.

mod args;
mod locate;
mod output;
#[cfg(feature = "sdl")]
mod play;
#[cfg(feature = "tools")]
mod tools;

use std::process::ExitCode;

use self::args::{Arguments, CliCommand};
use crate::diagnostic::Result;

/// Runs the program, and returns its exit status: 0 if all is well, 1 for problems, 2 for wrong
/// usage and 3 if `solve` could not decide.
pub fn main() -> ExitCode {
    let filter = env_logger::Env::new().filter_or("DRAGOMAN_LOG", "dragoman=warn");
    env_logger::Builder::from_env(filter)
        .format_timestamp(None)
        .format_target(false)
        .init();
    let arguments = Arguments::parse_or_exit();
    match run(arguments
        .command
        .unwrap_or(CliCommand::Play(arguments.play)))
    {
        Ok(status) => status,
        Err(problems) => {
            output::print_problems(&problems);
            // A player who started the game from its icon has no console, so show a dialog too.
            #[cfg(all(feature = "sdl", not(feature = "tools")))]
            if !std::io::IsTerminal::is_terminal(&std::io::stderr()) {
                crate::sdl::alert(&problems);
            }
            ExitCode::FAILURE
        }
    }
}

/// Runs one command. An error is for the caller to print.
fn run(command: CliCommand) -> Result<ExitCode> {
    match command {
        #[cfg(feature = "sdl")]
        CliCommand::Play(arguments) => play::run(arguments).map(|()| ExitCode::SUCCESS),
        #[cfg(not(feature = "sdl"))]
        CliCommand::Play(_) => {
            let problem =
                crate::diagnostic::Diagnostic::error("window", "this build has no window");
            Err(problem.hint("build it with the feature `sdl`").into())
        }
        #[cfg(feature = "tools")]
        CliCommand::Tool(tool) => tools::run(tool),
    }
}
