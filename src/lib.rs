//! Dragoman is a point-and-click adventure engine with translation built in.
//!
//! Making a game needs no Rust: see the manual in `docs`. This library is for two other uses.
//!
//! - [`locale`] reads a game's translations and formats its messages, for example in a server. It
//!   needs no feature, so with `default-features = false` it builds with no fonts, sound or window.
//! - `host` runs a whole game inside a program of your own, such as a port to a new platform. It
//!   needs the feature `engine`.
//!
//! Both report errors as [`diagnostic::Problems`]. Everything else is private, and
//! `docs/architecture.md` describes it.

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
#![cfg_attr(
    not(all(feature = "sdl", feature = "tools")),
    allow(
        dead_code,
        unused_imports,
        reason = "the build with every feature finds what is really unused"
    )
)]

mod assets;
mod color;
pub mod diagnostic;
pub mod locale;

pub use assets::Assets;
pub use color::Color;

#[cfg(feature = "engine")]
mod app;
#[cfg(feature = "engine")]
mod cli;
#[cfg(feature = "engine")]
mod game;
#[cfg(feature = "engine")]
mod geometry;
#[cfg(feature = "engine")]
pub mod host;
#[cfg(feature = "engine")]
mod project;
#[cfg(feature = "engine")]
mod save;
#[cfg(feature = "engine")]
mod script;
#[cfg(feature = "sdl")]
mod sdl;
#[cfg(feature = "engine")]
mod sim;
#[cfg(feature = "engine")]
mod solve;
#[cfg(feature = "engine")]
mod text;
#[cfg(feature = "tools")]
mod tools;
#[cfg(feature = "engine")]
mod ui;

#[cfg(all(target_os = "android", feature = "sdl"))]
#[path = "../platform/android/main.rs"]
mod android;

/// The entry point of the `dragoman` program, which is a crate of its own.
#[cfg(feature = "engine")]
#[doc(hidden)]
pub use cli::main;

/// The private modules, for this repository's tests and benchmarks. They change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    /// Makes a public module for each private one named, with the same contents.
    macro_rules! expose {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(app assets game geometry project save script sim solve text ui);
    #[cfg(feature = "sdl")]
    expose!(sdl);
    #[cfg(feature = "tools")]
    expose!(tools);
    pub use crate::locale::packed::DeclaredLanguage;
}
