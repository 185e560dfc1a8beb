//! The `dragoman` program on the desktop. All its work is in the library's `cli` module.

// On Windows, a player's build opens no console window.
#![cfg_attr(not(feature = "tools"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    dragoman::main()
}
