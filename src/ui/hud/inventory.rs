//! Draws the inventory: the player's items, along the bottom of the screen.

use crate::game::{Align, ItemId};
use crate::geometry::{Point, Rect};
use crate::sim::Target;
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::region::Press;
use crate::ui::shapes::Icon;

/// Draws the image of `item` in `rect`, or its name if it has no image. Pixel art is enlarged by a
/// whole factor.
pub(super) fn draw_item(painter: &mut Painter<'_>, item: ItemId, rect: Rect) {
    let view = painter.view;
    match view.game().items[item]
        .image
        .as_ref()
        .and_then(|name| painter.game_image(name))
    {
        Some(picture) => {
            let fitted = rect.fit(picture.size());
            let whole = (fitted.w / picture.size().x).floor();
            let to = if picture.is_crisp && whole >= 1.0 {
                Rect::centred_on(rect.centre(), picture.size() * whole)
            } else {
                fitted
            };
            painter.draw_picture(&picture, to);
        }
        None => {
            let text_box = TextBox::shrinking(painter.sizes.small, rect.size(), Align::Center);
            let block =
                painter.text_block(&view.name(Target::Item(item)), text_box, painter.theme.text);
            painter.draw_text_centred(&block, rect.centre());
        }
    }
}

/// Draws one page of the items. If they do not all fit, the last cell turns to the next page.
/// `held_item` is highlighted, and `page` wraps round past the last one.
pub(super) fn draw_inventory(painter: &mut Painter<'_>, held_item: Option<ItemId>, page: usize) {
    let items: Vec<ItemId> = painter.view.state.story.inventory().collect();
    let (unit, screen) = (painter.unit, painter.screen);
    let (side, gap) = ((72.0 * unit).max(painter.min_button_size), 8.0 * unit);
    // An item with no icon needs room for its name.
    let has_names = items
        .iter()
        .any(|&item| painter.view.game().items[item].image.is_none());
    let width = if has_names {
        side * 1.7 * painter.view.settings.zoom().sqrt()
    } else {
        side
    };
    let fitting = (((screen.w - 24.0 * unit + gap) / (width + gap)) as usize).max(2);
    let per_page = if items.len() > fitting {
        fitting - 1
    } else {
        fitting
    };
    let pages = items.len().div_ceil(per_page).max(1);
    let cell = |painter: &Painter<'_>, position: usize| {
        let x = screen.x + 12.0 * unit + position as f32 * (width + gap);
        painter.mirror(
            Rect::new(x, screen.bottom() - side - 12.0 * unit, width, side),
            screen,
        )
    };
    let background = painter.theme.panel.with_alpha(215);
    for (position, &item) in items
        .iter()
        .skip(page % pages * per_page)
        .take(per_page)
        .enumerate()
    {
        let rect = cell(painter, position);
        let is_highlighted =
            painter.add_region(rect, Press::Target(Target::Item(item))) || held_item == Some(item);
        if is_highlighted {
            painter.draw_panel(rect.inset(-3.0 * unit), painter.theme.accent);
        }
        let highlight = painter.theme.panel.mix(
            painter.theme.accent,
            if held_item == Some(item) { 0.4 } else { 0.1 },
        );
        painter.draw_panel(
            rect,
            if is_highlighted {
                highlight
            } else {
                background
            },
        );
        draw_item(painter, item, rect.inset(6.0 * unit));
    }
    if pages > 1 {
        let rect = cell(painter, per_page);
        let foreground = painter.draw_button(rect, Press::MoreItems, background);
        let number = painter
            .view
            .literal(format!("{}/{pages}", page % pages + 1));
        let number = painter.text_block(
            &number,
            TextBox::shrinking(
                painter.sizes.small,
                Point::new(rect.w, side * 0.4),
                Align::Center,
            ),
            foreground,
        );
        painter.draw_icon(
            Icon::Right,
            rect.centre() - Point::new(0.0, side * 0.16),
            side * 0.38,
            foreground,
        );
        painter.draw_text_centred(&number, rect.centre() + Point::new(0.0, side * 0.25));
    }
}
