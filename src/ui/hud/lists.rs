//! Draws the lists that the player chooses from during play: dialog options, and the verb menu.

use super::icon_text::{draw_icon_and_text, verb_icon};
use crate::color::Color;
use crate::game::{Align, VerbId};
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::{Action, Facts, Target};
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::region::{Press, ScrollId};

/// Draws the numbered dialog options at the bottom of the screen, if any are on offer.
pub(super) fn draw_options(painter: &mut Painter<'_>) {
    let (view, unit, screen, size) = (
        painter.view,
        painter.unit,
        painter.screen,
        painter.sizes.option,
    );
    let text_box = TextBox::option(size, screen.size());
    let mut rows = Vec::new();
    for (position, line) in view.state.options(view.game()).into_iter().enumerate() {
        let foreground = painter.text_color_for(Press::Choose(position));
        let mut blocks = vec![painter.text_block(&view.line(line), text_box, foreground)];
        let second = view
            .second_language()
            .map(|language| view.line_in(language, view.state, line));
        let small = TextBox {
            size: painter.sizes.small,
            ..text_box
        };
        blocks.extend(
            second.map(|text| painter.text_block(&text, small, foreground.with_alpha(190))),
        );
        let height = blocks.iter().map(|block| block.size().y).sum::<f32>();
        rows.push((
            blocks,
            height,
            (height + 10.0 * unit).max(painter.min_button_size * 0.95),
        ));
    }
    if rows.is_empty() {
        return;
    }
    let widest = rows
        .iter()
        .flat_map(|(blocks, ..)| blocks)
        .map(|block| block.size().x)
        .fold(screen.w * 0.4, f32::max);
    let height: f32 = rows.iter().map(|&(.., height)| height).sum();
    let inner = Rect::standing(
        Point::new(screen.centre().x, screen.bottom() - 24.0 * unit),
        Point::new(widest + size * 2.4, height.min(screen.h * 0.52)),
    );
    let margin = if height > inner.h { 32.0 } else { 20.0 } * unit;
    painter.draw_panel(
        Rect::centred_on(
            inner.centre(),
            inner.size() + Point::new(margin, 20.0 * unit),
        ),
        painter.theme.panel.with_alpha(235),
    );
    painter.scrollable(ScrollId::Options, inner, height, |painter, mut y| {
        for (position, (blocks, text_height, height)) in rows.iter().enumerate() {
            let (rect, press) = (
                Rect {
                    y,
                    h: *height,
                    ..inner
                },
                Press::Choose(position),
            );
            let foreground = painter.draw_button(rect, press, Color::default());
            let foreground = if painter.focus == Some(press) {
                foreground
            } else {
                painter.theme.accent
            };
            let number = painter.text_block(
                &view.literal((position + 1).to_string()),
                TextBox::flowing(painter.sizes.small, rect.w, Align::Start),
                foreground,
            );
            painter.draw_text_centred(
                &number,
                painter
                    .mirror(
                        Rect {
                            w: size * 1.7,
                            ..rect
                        },
                        rect,
                    )
                    .centre(),
            );
            let mut top = y + (height - text_height) / 2.0;
            for block in blocks {
                painter.draw_text_leading(
                    block,
                    painter.mirror(
                        Rect::new(rect.x + size * 1.8, top, widest, block.size().y),
                        rect,
                    ),
                );
                top += block.size().y;
            }
            y += height;
        }
    });
}

/// Draws the verb menu: the list of the verbs that can be used on `target`, which is an object,
/// character or item. It is centred on `at`.
pub(super) fn draw_verb_menu(painter: &mut Painter<'_>, target: Target, at: Point) {
    let (view, unit, size) = (painter.view, painter.unit, painter.sizes.body);
    painter.make_modal(Press::Outside);
    let verbs = target.verbs(view.game(), view.state.story.view());
    let text_box = TextBox::flowing(size, painter.screen.w * 0.5, Align::Start);
    let heading = painter.text_block(
        &view.name(target),
        TextBox {
            size: painter.sizes.small,
            ..text_box
        },
        painter.muted_color(),
    );
    let mut rows = Vec::new();
    for verb in [VerbId::LOOK].into_iter().chain(verbs) {
        let text = match (view.game().verbs[verb].name, verb) {
            (Some(name), _) => view.line(name),
            (None, VerbId::LOOK) => view.engine(EngineText::Look),
            (None, VerbId::TALK) => view.engine(EngineText::Talk),
            (None, _) => view.engine(EngineText::Use),
        };
        let press = Press::Verb(Action::new(verb, target));
        let block = painter.text_block(&text, text_box, painter.text_color_for(press));
        rows.push((
            verb,
            press,
            (block.size().y + 8.0 * unit).max(painter.min_button_size * 0.9),
            block,
        ));
    }
    let width = rows
        .iter()
        .map(|(.., block)| block.size().x + size * 2.8)
        .fold(heading.size().x + size, f32::max);
    let height = heading.size().y + rows.iter().map(|&(_, _, height, _)| height).sum::<f32>();
    let bounds = painter.screen.inset(22.0 * unit);
    let inner = Rect::centred_on(at, Point::new(width, height.min(bounds.h))).kept_inside(bounds);
    painter.draw_panel(
        inner.inset(-8.0 * unit),
        painter.theme.panel.with_alpha(245),
    );
    painter.scrollable(ScrollId::Verbs, inner, height, |painter, mut y| {
        painter.draw_text_centred(
            &heading,
            Rect {
                y,
                h: heading.size().y,
                ..inner
            }
            .centre(),
        );
        y += heading.size().y;
        for (verb, press, height, block) in &rows {
            let rect = Rect {
                y,
                h: *height,
                ..inner
            };
            let foreground = painter.draw_button(rect, *press, Color::default());
            draw_icon_and_text(
                painter,
                rect,
                verb_icon(*verb),
                block,
                if painter.focus == Some(*press) {
                    foreground
                } else {
                    painter.theme.accent
                },
            );
            y += height;
        }
    });
}
