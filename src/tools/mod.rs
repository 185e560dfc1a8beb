//! What authors and translators run. Players' builds leave all of it out.

pub mod bundle;
pub mod check;
pub mod edit;
pub mod exchange;
pub mod lookup;
mod markup;
pub mod new;
pub mod pack;
pub mod progress;
pub mod replay;
pub mod schema;
#[cfg(feature = "sdl")]
pub mod shots;
pub mod solve;
pub mod sync;
pub mod voice;
