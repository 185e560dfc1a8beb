//! What a program needs in order to run a game: the interface between the engine and its *host*.
//!
//! A host owns the window, the audio device and the clock. In a loop, it passes the time that has
//! passed and its events to [`App::frame`], and then draws [`App::draws`]. The engine never blocks,
//! and reaches the player's files only through the [`Storage`] that the host gives it. The engine's
//! own hosts, for desktops and Android, work in the same way.
//!
//! ```
//! use std::time::Duration;
//!
//! use dragoman::Assets;
//! use dragoman::host::{App, HostEvent, MemoryStorage, Options, Point, Window};
//!
//! let files = [
//!     ("data/game.yaml", "{ id: a, title: A, start: { room: hall, player: ada } }"),
//!     ("data/scripts/a.story", "character ada \"Ada\"\nroom hall \"Hall\""),
//!     ("locale.yaml", "locales: [en]"),
//! ];
//! let assets = Assets::memory(files.map(|(name, text)| (name, text.as_bytes())));
//! let mut app = App::new(assets, Options::default(), Box::new(MemoryStorage::default()))?;
//! let window = Window { size: Point::new(1280.0, 720.0), density: 1.0 };
//!
//! let output = app.frame(Duration::ZERO, &[], window);
//! assert!(output.must_redraw && !app.draws().is_empty());
//!
//! let output = app.frame(Duration::from_millis(16), &[HostEvent::Quit], window);
//! assert!(output.must_quit);
//! # Ok::<(), dragoman::diagnostic::Problems>(())
//! ```

pub use image::RgbaImage;

pub use crate::app::{
    App, CHANNELS, FolderStorage, FrameOutput, HostEvent, MemoryStorage, Mixer, Options,
    SAMPLE_RATE, Storage, UserFolders,
};
pub use crate::assets::{FolderLock, Stream, pack::Pack};
pub use crate::geometry::{Point, Rect};
pub use crate::text::{Edit, Motion, SelectionMode};
pub use crate::ui::{Draw, Input, Key, Picture, TouchPhase, Window};
