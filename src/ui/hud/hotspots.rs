//! Makes the scene pressable. A *region* is an area of the frame that can be pressed, and a
//! *hotspot* is the region of an object or a character.

use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::ui::painter::Painter;
use crate::ui::region::Press;
use crate::ui::scene::SceneLayout;

/// Adds the regions of the scene, and marks each hotspot with a dot if `shows_dots`. Behind the
/// hotspots is the ground to walk on. In a close-up (a room that is shown over the scene), a press
/// outside its bounds leaves it instead.
pub(super) fn draw_hotspots(
    painter: &mut Painter<'_>,
    scene_layout: &SceneLayout,
    shows_dots: bool,
) {
    painter.add_region(
        painter.screen,
        if scene_layout.closeup.is_some() {
            Press::Outside
        } else {
            Press::Ground
        },
    );
    if let Some(closeup) = scene_layout.closeup {
        painter.add_region(closeup, Press::Nothing);
    }
    painter
        .regions
        .extend(scene_layout.hotspots.iter().cloned());
    for hotspot in scene_layout.hotspots.iter().filter(|_| shows_dots) {
        let has_focus = painter.focus == Some(hotspot.press);
        let side = if has_focus { 26.0 } else { 16.0 } * painter.unit;
        let dot = Rect::centred_on(hotspot.rect.centre(), Point::new(side, side));
        let dot = if has_focus {
            dot.kept_inside(painter.screen)
        } else {
            dot
        };
        if painter.screen.contains(dot.centre()) {
            painter.fill_rounded(dot, side, Color::BLACK.with_alpha(190));
            painter.fill_rounded(
                dot.inset(3.0 * painter.unit),
                side,
                if has_focus {
                    painter.theme.accent
                } else {
                    Color::WHITE
                },
            );
        }
    }
}
