//! Draws the author's debugging overlay: walk areas, hotspots, named spots, the values of
//! variables, and the pointer's position in the room.
//!
//! A *walk area* is where characters can walk, a *hotspot* is the pressable area of an object or a
//! character, and a *spot* is a point that scripts refer to by name.

use super::fit::TextBox;
use super::painter::Painter;
use super::region::{HitShape, Press};
use super::scene::{SceneLayout, to_room, to_window};
use super::shapes;
use crate::color::Color;
use crate::game::{Align, Id};
use crate::geometry::{Point, Polygon, Rect};
use crate::locale::{LanguageId, Value};
use crate::sim::Facts;
use crate::text::Text;

/// For the outline of a walk area.
const WALK_COLOR: Color = Color::rgb(0x5dff8a);
/// For a hole in a walk area, which characters walk round.
const HOLE_COLOR: Color = Color::rgb(0xff6464);
/// For a walk area whose condition does not hold at present.
const CLOSED_COLOR: Color = Color::rgb(0xb0b0b0);
/// For a hotspot, and for the point where the player stands to use an object.
const HOTSPOT_COLOR: Color = Color::rgb(0x5fd7ff);
/// For a spot, and for the pointer's position.
const SPOT_COLOR: Color = Color::rgb(0xffe14d);

/// Draws the overlay over a scene whose things are where `scene_layout` says.
pub(super) fn draw(painter: &mut Painter<'_>, scene_layout: &SceneLayout, pointer: Option<Point>) {
    let (view, screen, unit) = (painter.view, painter.screen, painter.unit);
    let (game, state) = (view.game(), view.state);
    let room = &game.rooms[state.story.view()];
    let on_screen = |point: Point| to_window(game, state, screen, point);
    painter.clipped(screen, |painter| {
        for area in room.areas.iter().filter(|_| !room.is_closeup) {
            let is_open = area
                .when
                .as_ref()
                .is_none_or(|when| state.story.holds(game, when));
            for (polygons, color) in [(&area.walk, WALK_COLOR), (&area.holes, HOLE_COLOR)] {
                let color = if is_open { color } else { CLOSED_COLOR };
                for polygon in polygons {
                    draw_outline(painter, &polygon.map(on_screen), color);
                }
            }
        }
        for hotspot in &scene_layout.hotspots {
            match &hotspot.shape {
                Some(HitShape::Polygon(polygon)) => draw_outline(painter, polygon, HOTSPOT_COLOR),
                _ => draw_outline(painter, &hotspot.rect.into(), HOTSPOT_COLOR),
            }
            if let Press::Target(target) = hotspot.press {
                draw_label(
                    painter,
                    target.id(game),
                    hotspot.rect.origin() + Point::new(4.0, 2.0) * unit,
                    HOTSPOT_COLOR,
                );
            }
        }
        let stands = room
            .objects
            .iter()
            .filter_map(|&id| Some((game.object_id(id), game.objects[id].stand?, HOTSPOT_COLOR)));
        for (name, at, color) in room
            .spots
            .iter()
            .map(|(name, &at)| (name.as_str(), at, SPOT_COLOR))
            .chain(stands)
        {
            painter.fill_rounded(
                Rect::centred_on(on_screen(at), Point::new(8.0, 8.0) * unit),
                4.0 * unit,
                color,
            );
            draw_label(
                painter,
                name,
                on_screen(at) + Point::new(6.0, 0.0) * unit,
                color,
            );
        }

        let values =
            game.vars.iter().map(
                |(id, var)| match var.kind.decode(state.story.vars[id.index()]) {
                    Value::Number(number) => format!("{} = {number}", game.vars.name(id)),
                    Value::Word(word) => format!("{} = {word}", game.vars.name(id)),
                },
            );
        let lines: Vec<String> = [format!("room {}", game.rooms.name(state.story.view()))]
            .into_iter()
            .chain(values)
            .collect();
        let rows = ((screen.h - 170.0 * unit) / (20.0 * unit)).max(1.0) as usize;
        for (column, lines) in lines.chunks(rows).take(6).enumerate() {
            let corner = Point::new(12.0 + 210.0 * column as f32, 70.0) * unit;
            draw_label(
                painter,
                &lines.join("\n"),
                screen.origin() + corner,
                Color::WHITE,
            );
        }
        if let Some(pointer) = pointer {
            let at = to_room(game, state, screen, pointer);
            draw_label(
                painter,
                &format!("[{}, {}]", at.x.round(), at.y.round()),
                pointer + Point::new(14.0, 14.0) * unit,
                SPOT_COLOR,
            );
        }
    });
}

/// Draws the edges of `polygon`, which is in pixels of the window.
fn draw_outline(painter: &mut Painter<'_>, polygon: &Polygon, color: Color) {
    let (bounds, width) = (polygon.bounds(), 2.0 * painter.unit);
    let frame = Rect::at(
        bounds.origin() - Point::new(width, width),
        Point::new(
            (bounds.w + 2.0 * width).ceil(),
            (bounds.h + 2.0 * width).ceil(),
        ),
    );
    let corners = polygon
        .corners()
        .iter()
        .map(|&corner| corner - frame.origin());
    let path =
        shapes::polygon_path(corners.map(|corner| Point::new(corner.x.round(), corner.y.round())));
    let picture = painter.path_picture(&path, frame.w, frame, Some(width), color);
    painter.draw_picture(&picture, frame);
}

/// Draws small outlined `text` with its top left corner at `at`.
fn draw_label(painter: &mut Painter<'_>, text: &str, at: Point, color: Color) {
    let frame = TextBox::flowing(15.0 * painter.unit, painter.screen.w, Align::Start);
    let block = painter.outlined_block(&Text::plain(text, &LanguageId::english()), frame, color);
    painter.draw_text(&block, at);
}
