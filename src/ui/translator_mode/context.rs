//! What translator mode's panels borrow from the rest of the interface.
//!
//! Those panels, an editor and a list of lines, let a translator work on the game's texts while
//! playing.

use crate::text::Typesetter;
use crate::ui::notice::Notices;
use crate::ui::view::View;

/// The parts of the game and the interface that the panels need while they handle input.
pub(in crate::ui) struct PanelContext<'a> {
    /// The running game, as the interface reads it.
    pub view: &'a View<'a>,
    /// Lays out the text of the panels' fields.
    pub typesetter: &'a mut Typesetter,
    /// Where messages to the translator are shown.
    pub notices: &'a mut Notices,
}
