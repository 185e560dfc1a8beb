//! What translator mode's panels borrow from the rest of the interface.

use crate::text::Typesetter;
use crate::ui::notice::Notices;
use crate::ui::view::View;

/// The parts of the game and the interface that the panels need while they handle input.
pub(in crate::ui) struct PanelContext<'a> {
    pub view: &'a View<'a>,
    pub typesetter: &'a mut Typesetter,
    pub notices: &'a mut Notices,
}
