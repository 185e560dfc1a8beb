// A player's build opens no console.
#![cfg_attr(not(feature = "tools"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    dragoman::cli::main()
}
