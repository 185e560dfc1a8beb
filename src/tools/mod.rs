//! What authors and translators run. Players' builds leave all of it out.

mod inventory;
pub mod lookup;
pub mod new;
pub mod progress;
pub mod replay;
