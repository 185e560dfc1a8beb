//! Draws the solver's hint, which is the next move on a way that it has found to win the game: a
//! ring round each thing to press, and a banner with their names. The hint is made of icons and
//! names alone, so it has no sentence that needs translating.

use super::icon_text::{draw_icon_and_text, verb_icon};
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::sim::{Command, Target};
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::region::Press;
use crate::ui::shapes::{Icon, RING};

/// Shows the player how to give `command`.
pub(super) fn draw(painter: &mut Painter<'_>, command: Command) {
    let view = painter.view;
    let (press, action) = match command {
        Command::Act(action) => (Press::Target(action.target), Some(action)),
        Command::Choose(position) => (Press::Choose(position), None),
        Command::Switch(other) => (Press::Switch(other), None),
        Command::Close => (Press::Back, None),
        // The solver never advises these.
        Command::Tick
        | Command::TickScenery
        | Command::FinishAmbient
        | Command::SnapCamera
        | Command::Walk(_)
        | Command::LineDone(_)
        | Command::Finish
        | Command::Skip => return,
    };
    let item = action.and_then(|action| action.with).map(Target::Item);
    if let Some(item) = item {
        draw_ring(painter, Press::Target(item));
    }
    draw_ring(painter, press);

    let Some(action) = action else { return };

    let icon = match item {
        Some(_) => Icon::Right,
        None if action.target.is_exit(view.game()) => Icon::Door,
        None => verb_icon(action.verb),
    };
    let (unit, size, screen, foreground) = (
        painter.unit,
        painter.sizes.body,
        painter.screen,
        painter.theme.accent.contrasting(),
    );
    let text_box = TextBox::name(size, screen.size() * 0.5);
    let first = item.map_or_else(|| view.literal(""), |item| view.name(item));
    let parts = [(Icon::Bulb, first), (icon, view.name(action.target))]
        .map(|(icon, name)| (icon, painter.text_block(&name, text_box, foreground)));
    let widths = parts
        .each_ref()
        .map(|(_, block)| block.size().x + size * if block.size().x > 0.0 { 2.0 } else { 1.3 });
    let height = parts
        .iter()
        .map(|(_, block)| block.size().y)
        .fold(size * 1.3, f32::max)
        + size * 0.5;
    let banner_size = Point::new(widths[0] + widths[1] + size * 0.7, height);
    let rect = Rect::at(
        Point::new(
            screen.centre().x - banner_size.x / 2.0,
            screen.y + 24.0 * unit + painter.min_button_size,
        ),
        banner_size,
    );
    painter.draw_panel(rect, painter.theme.accent);
    for ((icon, block), from) in parts.iter().zip([0.0, widths[0]]) {
        let part = painter.mirror(
            Rect {
                x: rect.x + from,
                w: rect.w - from,
                ..rect
            },
            rect,
        );
        draw_icon_and_text(painter, part, *icon, block, foreground);
    }
}

/// Draws a ring round the region of `press`. For a target that is off the screen, the ring is at
/// the edge and has an arrow in it.
fn draw_ring(painter: &mut Painter<'_>, press: Press) {
    let Some(bounds) = painter
        .regions
        .iter()
        .rfind(|region| region.press == press)
        .map(|region| region.rect)
    else {
        return;
    };
    let (unit, accent) = (painter.unit, painter.theme.accent);
    let is_in_scene = matches!(
        press,
        Press::Target(Target::Object(_) | Target::Character(_))
    );
    let centre = match press {
        Press::Choose(_) => painter
            .mirror(
                Rect {
                    w: painter.sizes.option * 1.7,
                    ..bounds
                },
                bounds,
            )
            .centre(),
        _ => bounds.centre(),
    };
    let side = if matches!(press, Press::Choose(_)) {
        bounds.h
    } else {
        bounds.w.max(bounds.h)
    }
    .clamp(56.0 * unit, 120.0 * unit)
        + 16.0 * unit;
    let wanted = Rect::centred_on(centre, Point::new(side, side));
    let rect = if is_in_scene {
        wanted.kept_inside(painter.screen)
    } else {
        wanted
    };
    for (width, color) in [(11.0, Color::BLACK.with_alpha(170)), (6.0, accent)] {
        // The circle is drawn within a margin, so that its stroke is not cut.
        let picture = painter.path_picture(
            RING,
            32.0,
            rect.inset(-side / 6.0),
            Some(width * unit),
            color,
        );
        painter.draw_unscaled(&picture, rect.centre(), false);
    }
    if !painter.screen.contains(centre) && is_in_scene {
        let is_right = (centre.x > rect.centre().x) != painter.is_mirrored;
        painter.draw_icon(
            if is_right { Icon::Right } else { Icon::Left },
            rect.centre(),
            side * 0.55,
            accent,
        );
    }
}
