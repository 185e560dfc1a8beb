//! What authors and translators run. Players' builds leave all of it out.

pub mod check;
pub mod edit;
pub mod exchange;
pub mod lookup;
mod markup;
pub mod new;
pub mod progress;
pub mod replay;
#[cfg(feature = "sdl")]
pub mod shots;
pub mod solve;
pub mod sync;
pub mod voice;
