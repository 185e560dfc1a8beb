//! Dragoman is a point-and-click adventure engine in which translation is part of the engine.
//!
//! [`locale`] is usable alone as a library. A module uses only those listed before it, as
//! `docs/architecture.md` explains.

pub mod color;

pub mod diagnostic;

pub mod geometry;

pub mod assets;

pub mod locale;

pub mod game;

pub mod script;

pub mod sim;

pub mod save;

pub mod solve;

pub mod project;

pub mod text;

pub mod ui;

pub mod app;

#[cfg(feature = "sdl")]
pub mod sdl;

#[cfg(feature = "tools")]
pub mod tools;

pub mod cli;

#[cfg(all(target_os = "android", feature = "sdl"))]
#[path = "../platform/android/main.rs"]
mod android;
