//! The work behind the commands that authors and translators run, such as `sync`, `check`, `export`
//! and `pack`. `cli` parses their arguments and prints their reports. Players' builds leave all of
//! this out.

pub mod bundle;
pub mod check;
pub mod correct;
pub mod edit;
pub mod exchange;
pub mod history;
mod ids;
pub mod lookup;
pub mod loose;
mod markup;
pub mod new;
pub mod pack;
pub mod progress;
pub mod replay;
pub mod resolve;
pub mod schema;
#[cfg(feature = "sdl")]
pub mod shots;
pub mod solve;
pub mod sync;
pub mod voice;
