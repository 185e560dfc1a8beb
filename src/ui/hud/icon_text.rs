//! Draws an icon beside a text. The name of what the player points at, the rows of the verb menu
//! and the hint are all drawn this way.

use crate::color::Color;
use crate::game::VerbId;
use crate::geometry::Rect;
use crate::ui::painter::Painter;
use crate::ui::render_cache::TextBlock;
use crate::ui::shapes::Icon;

/// Returns the icon for `verb`. The verbs that a game defines itself all have a star.
pub(super) fn verb_icon(verb: VerbId) -> Icon {
    match verb {
        VerbId::LOOK => Icon::Eye,
        VerbId::USE => Icon::Hand,
        VerbId::TALK => Icon::Bubble,
        _ => Icon::Star,
    }
}

/// Draws an icon and then a text in `rect`, in reading order. `foreground` is the icon's colour.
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
