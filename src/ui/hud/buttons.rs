//! Draws the buttons along the top of the screen during play.

use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::Facts;
use crate::text::Text;
use crate::ui::fit::TextBox;
use crate::ui::page::Page;
use crate::ui::painter::Painter;
use crate::ui::region::Press;
use crate::ui::shapes::Icon;

/// Draws the menu, language and hint icons in one top corner. The other has Skip during a cutscene,
/// or Back in a close-up (a room that is shown over the scene).
pub(super) fn draw_buttons(painter: &mut Painter<'_>) {
    let (view, unit, screen, side) = (
        painter.view,
        painter.unit,
        painter.screen,
        painter.min_button_size,
    );
    let (state, background) = (view.state, painter.theme.panel.with_alpha(200));
    if state.main.stack.is_in_cutscene() && !state.awaits_player() {
        draw_top_button(
            painter,
            12.0 * unit,
            &view.engine(EngineText::Skip),
            Press::Skip,
            background,
        );
    } else if state.story.closeup.is_some() && state.is_free() {
        draw_top_button(
            painter,
            12.0 * unit,
            &view.engine(EngineText::Back),
            Press::Back,
            background,
        );
    }
    let has_languages = view.project.languages().indices().len() > 1;
    let all = [
        (Icon::Menu, Press::Open(Page::Pause), true),
        (Icon::Globe, Press::Open(Page::Language), has_languages),
        (Icon::Bulb, Press::Hint, view.has_hints()),
    ];
    for (position, (icon, press, _)) in all
        .into_iter()
        .filter(|&(.., is_there)| is_there)
        .enumerate()
    {
        let x = screen.right() - 4.0 * unit - (position + 1) as f32 * (side + 8.0 * unit);
        let rect = painter.mirror(Rect::new(x, screen.y + 12.0 * unit, side, side), screen);
        let foreground = painter.draw_button(rect, press, background);
        painter.draw_icon(icon, rect.centre(), side * 0.56, foreground);
    }
}

/// Draws a button for each playable character, if the player can switch to any.
pub(super) fn draw_character_buttons(painter: &mut Painter<'_>) {
    let (view, mut x) = (painter.view, 12.0 * painter.unit);
    let story = &view.state.story;
    if story.closeup.is_some()
        || !view
            .game()
            .characters
            .ids()
            .any(|other| story.may_switch_to(other))
    {
        return;
    }
    for (who, character) in view
        .game()
        .characters
        .iter()
        .filter(|&(who, _)| story.may_switch_to(who) || who == story.player)
    {
        let (press, background) = match who == story.player {
            true => (
                Press::Nothing,
                painter.theme.panel.mix(painter.theme.accent, 0.4),
            ),
            false => (Press::Switch(who), painter.theme.panel.with_alpha(200)),
        };
        x += draw_top_button(painter, x, &view.line(character.name), press, background);
    }
}

/// Draws a text button at the top of the screen, `x` from the side where reading starts. Returns
/// its width plus the gap to the next.
fn draw_top_button(
    painter: &mut Painter<'_>,
    x: f32,
    text: &Text<'_>,
    press: Press,
    background: Color,
) -> f32 {
    let (unit, screen) = (painter.unit, painter.screen);
    let text_box = TextBox::shrinking(
        painter.sizes.body,
        Point::new(screen.w / 4.0, painter.sizes.body * 1.6),
        Align::Center,
    );
    let block = painter.text_block(text, text_box, painter.text_color_for(press));
    let size = Point::new(
        block.size().x + 32.0 * unit,
        painter.min_button_size.max(block.size().y),
    );
    let rect = painter.mirror(
        Rect::at(screen.origin() + Point::new(x, 12.0 * unit), size),
        screen,
    );
    painter.draw_button(rect, press, background);
    painter.draw_text_centred(&block, rect.centre());
    size.x + 8.0 * unit
}
