//! What authors and translators run. Players' builds leave all of it out.

pub mod check;
pub mod edit;
pub mod exchange;
mod inventory;
pub mod lookup;
mod markup;
pub mod new;
pub mod progress;
pub mod replay;
pub mod solve;
pub mod sync;
pub mod voice;
