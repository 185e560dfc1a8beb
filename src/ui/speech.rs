//! Draws spoken lines: over the speaker, and clear of faces, signs, buttons and each other. An
//! ambient line is one from a background script, which does not hold the player up. A *sign* is an
//! object whose picture has writing on it. A *close-up* is a room that is shown over the dimmed
//! scene, such as a keypad.

use std::rc::Rc;

use super::fit::TextBox;
use super::painter::Painter;
use super::region::ScrollId;
use super::render_cache::TextBlock;
use super::scene::SceneLayout;
use crate::color::Color;
use crate::game::Id;
use crate::geometry::{Point, Rect};
use crate::sim::{Facts, Utterance};

/// The share of a character's height, from the top, that speech avoids covering.
const FACE_SHARE: f32 = 0.35;

/// Draws every line that is being said, over a scene whose things are where `scene_layout` says.
pub(super) fn draw(painter: &mut Painter<'_>, scene_layout: &SceneLayout) {
    let mut occupied: Vec<Rect> = Vec::new();
    for said in painter.view.state.speech() {
        let speaker = scene_layout
            .characters
            .iter()
            .find(|&&(who, _)| who == said.speaker);
        let blocks = speech_blocks(painter, said, speaker.is_some());
        let (unit, screen) = (painter.unit, painter.screen);
        let bounds = screen.inset(20.0 * unit);
        let width = blocks
            .iter()
            .map(|block| block.size().x)
            .fold(0.0, f32::max);
        let height: f32 = blocks.iter().map(|block| block.size().y).sum();
        let size = Point::new(width, height.min(bounds.h * 0.75));

        // Whoever is not in view speaks from the top of the screen, or under a close-up.
        let mut rect = match (speaker, scene_layout.closeup) {
            (Some(&(_, body)), _) => {
                Rect::standing(Point::new(body.centre().x, body.y - 14.0 * unit), size)
            }
            (None, Some(_)) => Rect::standing(Point::new(screen.centre().x, screen.bottom()), size),
            (None, None) => Rect::standing(
                Point::new(screen.centre().x, screen.y + screen.h * 0.12 + size.y),
                size,
            ),
        };
        let min_button_size = painter.min_button_size;
        let in_bounds = |rect: Rect| clear_of_buttons(rect, bounds, min_button_size);
        let labels = painter.texts.iter().map(|label| label.rect);
        let writing: Vec<Rect> = labels.chain(scene_layout.signs.iter().copied()).collect();
        // Characters walk about during ambient speech, and it would jump about to avoid them. So it
        // avoids only its own speaker's face.
        let is_main_line = painter.view.state.main.speech.as_ref() == Some(said);
        let faces = scene_layout
            .characters
            .iter()
            .filter(|&&(who, _)| is_main_line || who == said.speaker)
            .map(|&(_, body)| Rect {
                h: body.h * FACE_SHARE,
                ..body
            });
        let obstacles: Vec<Rect> = writing.iter().copied().chain(faces).collect();
        rect = avoid_obstacles(rect, &obstacles, unit, in_bounds);
        for other in &occupied {
            if overlap_area(rect, *other) > 0.0 {
                rect.y = if other.y - rect.h >= bounds.y {
                    other.y - rect.h
                } else {
                    other.bottom()
                };
            }
        }
        occupied.push(rect.inset(-10.0 * unit));

        let covers_writing = writing.iter().any(|&sign| overlap_area(rect, sign) > 0.0);
        if painter.view.settings.backing || height > size.y || covers_writing {
            let color = painter.view.game().characters[said.speaker]
                .color
                .contrasting();
            painter.draw_panel(
                Rect::centred_on(rect.centre(), size + Point::new(30.0, 16.0) * unit),
                color,
            );
        }
        painter.scrollable(
            ScrollId::Speech(said.serial),
            rect,
            height,
            |painter, mut y| {
                for block in &blocks {
                    painter.draw_text(block, Point::new(rect.centre().x - block.size().x / 2.0, y));
                    y += block.size().y;
                }
            },
        );
    }
}

/// Returns the area that two rectangles share.
fn overlap_area(one: Rect, other: Rect) -> f32 {
    let shared = one.intersection(other);
    shared.w.max(0.0) * shared.h.max(0.0)
}

/// Returns `rect` moved inside `bounds`, and below the buttons in the top corners if it is near a
/// side.
fn clear_of_buttons(rect: Rect, bounds: Rect, min_button_size: f32) -> Rect {
    let rect = rect.kept_inside(bounds);
    let is_at_side = rect.x < bounds.x + 3.6 * min_button_size
        || rect.right() > bounds.right() - 3.6 * min_button_size;
    let top = if is_at_side { min_button_size } else { 0.0 };
    rect.kept_inside(Rect {
        y: bounds.y + top,
        h: bounds.h - top,
        ..bounds
    })
}

/// Returns the best place near `wanted`, counting both the distance moved and the area of
/// `obstacles` that is covered. It moves only up and sideways, and stays over the speaker.
/// `in_bounds` moves each candidate onto the screen.
fn avoid_obstacles(
    wanted: Rect,
    obstacles: &[Rect],
    unit: f32,
    in_bounds: impl Fn(Rect) -> Rect,
) -> Rect {
    let moves = (0..=12).flat_map(|up| {
        (-6..=6).map(move |across| {
            Point::new(across as f32 * wanted.w / 14.0, up as f32 * -12.0 * unit)
        })
    });
    let covered = |place: Rect| {
        let overlaps = obstacles
            .iter()
            .map(move |&obstacle| overlap_area(place.inset(-4.0 * unit), obstacle));
        overlaps.filter(|&area| area > 0.0)
    };
    let (mut best, mut best_cost) = (wanted, f32::INFINITY);
    for place in moves.map(|by| in_bounds(Rect::at(wanted.origin() + by, wanted.size()))) {
        // A place is given up as soon as it costs more than the best so far.
        let add = |cost: f32, area: f32| Some(cost + area / unit).filter(|&cost| cost < best_cost);
        let distance =
            Some(place.centre().distance(wanted.centre())).filter(|&cost| cost < best_cost);
        if let Some(cost) = distance.and_then(|cost| covered(place).try_fold(cost, add)) {
            (best, best_cost) = (place, cost);
        }
    }
    best
}

/// Lays out the speaker's name if it is needed, the line, and the line in the second language that
/// a learner may have chosen. `is_in_view` says whether the speaker is on screen.
fn speech_blocks(
    painter: &mut Painter<'_>,
    said: &Utterance,
    is_in_view: bool,
) -> Vec<Rc<TextBlock>> {
    let (view, sizes, screen) = (painter.view, painter.sizes, painter.screen.size());
    let speaker = &view.game().characters[said.speaker];
    // A narrator is in no room, and needs no name.
    let story = &view.state.story;
    let is_elsewhere = !is_in_view
        && story.locations[said.speaker.index()].is_some_and(|room| room != story.room());
    let name = (view.settings.speaker_names || is_elsewhere)
        .then(|| (view.line(speaker.name), sizes.small, speaker.color));
    let line = (view.said(view.language, said), sizes.speech, speaker.color);
    let second = view
        .second_language()
        .map(|language| view.said(language, said));
    let quieter = speaker.color.mix(Color::rgb(0x9aa0b0), 0.35);
    let second = second
        .filter(|second| second.string != line.0.string)
        .map(|second| (second, sizes.body, quieter));
    let all = name.into_iter().chain([line]).chain(second);
    all.map(|(text, size, color)| {
        painter.outlined_block(&text, TextBox::speech(size, screen), color)
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const WANTED: Rect = Rect::new(400.0, 300.0, 280.0, 40.0);

    #[test]
    fn speech_stays_where_nothing_is_in_its_way() {
        let far_away = Rect::new(0.0, 0.0, 50.0, 50.0);
        assert_eq!(
            avoid_obstacles(WANTED, &[far_away], 1.0, |rect| rect),
            WANTED
        );
    }

    #[test]
    fn speech_takes_the_shortest_way_clear_of_a_sign() {
        let avoiding = |sign| avoid_obstacles(WANTED, &[sign], 1.0, |rect| rect).origin();
        let across_its_foot = Rect::new(0.0, 335.0, 1000.0, 50.0);
        assert_eq!(avoiding(across_its_foot), Point::new(400.0, 288.0));
        let down_its_left_end = Rect::new(0.0, 0.0, 410.0, 600.0);
        assert_eq!(avoiding(down_its_left_end), Point::new(420.0, 300.0));
    }
}
