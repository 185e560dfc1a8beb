//! An icon beside a text, as the name tag, the verb menu and the hint all show.

use crate::color::Color;
use crate::game::VerbId;
use crate::geometry::Rect;
use crate::ui::painter::Painter;
use crate::ui::render_cache::TextBlock;
use crate::ui::shapes::Icon;

/// Returns the icon for `verb`. The game's own verbs all have a star.
pub(super) fn verb_icon(verb: VerbId) -> Icon {
    match verb {
        VerbId::LOOK => Icon::Eye,
        VerbId::USE => Icon::Hand,
        VerbId::TALK => Icon::Bubble,
        _ => Icon::Star,
    }
}

/// Draws an icon and then a text in `rect`, in reading order.
pub(super) fn draw_icon_and_text(
    painter: &mut Painter<'_>,
    rect: Rect,
    icon: Icon,
    block: &TextBlock,
    foreground: Color,
) {
    let size = painter.sizes.body;
    let square = painter.mirror(
        Rect {
            x: rect.x + size * 0.5,
            w: size * 1.1,
            ..rect
        },
        rect,
    );
    painter.draw_icon(icon, square.centre(), size * 1.05, foreground);
    let rest = painter.mirror(
        Rect {
            x: rect.x + size * 2.0,
            w: rect.w - size * 2.6,
            ..rect
        },
        rect,
    );
    painter.draw_text_leading(block, rest);
}
