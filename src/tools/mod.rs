//! What authors and translators run. Players' builds leave all of it out.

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
