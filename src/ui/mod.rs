//! The interface: it turns input into [`Request`]s, and the game's state into a list of [`Draw`]s.
//!
//! It works in immediate mode. [`Ui::draw`] builds each frame afresh from a [`View`] of the game,
//! and records the frame's regions: the areas that can be pressed, each with the [`Press`] that it
//! stands for. [`Ui::input`] then turns mouse, touch, keys and gamepad into presses of those.
//!
//! Every frame looks its texts up again in the game's translations, and caches each layout by its
//! text. So switching language, reloading and loading a save need no code of their own here.

mod cache;
mod default_action;
mod draw;
pub mod fit;
mod focus;
mod frame;
mod hud;
mod images;
mod input;
mod input_handling;
mod menu;
mod notice;
mod overlay;
mod page;
mod painter;
mod press;
mod region;
mod render_cache;
mod request;
mod rows;
mod scene;
mod seek;
mod settings;
mod shapes;
mod speech;
mod state;
mod timing;
mod touch;
mod translator_mode;
mod view;

pub use draw::{Draw, Picture, Window};
pub use images::decode_image;
pub use input::{Input, Key, TouchPhase};
pub use notice::Notice;
pub use page::Page;
pub use painter::ShownText;
#[cfg(feature = "internals")]
pub use region::Press;
pub use request::{Correction, Request, WriteOutcome};
#[cfg(feature = "internals")]
pub use settings::Setting;
pub use settings::{Settings, TextSpeed};
pub use state::Ui;
pub use view::{SaveSlot, SlotState, View};
