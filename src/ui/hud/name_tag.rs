//! Draws the name tag: the name of the object, character or item that the player is pointing at.
//!
//! That is the *target*. The *held item* is one that the player has taken from the inventory to use
//! on something.

use super::icon_text::{draw_icon_and_text, verb_icon};
use super::inventory::draw_item;
use crate::game::ItemId;
use crate::geometry::{Point, Rect};
use crate::sim::{Facts, Target};
use crate::ui::default_action::{DefaultAction, default_action};
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::region::Press;
use crate::ui::shapes::Icon;
use crate::ui::view::View;

/// Draws the name of the focused target, with an icon for what a press would do to it. A held item
/// is named before it, or follows the mouse while there is nothing to use it on. `pointer` is where
/// the mouse is, if the player uses one.
pub(super) fn draw_name_tag(
    painter: &mut Painter<'_>,
    held_item: Option<ItemId>,
    pointer: Option<Point>,
) {
    let (view, unit, size) = (painter.view, painter.unit, painter.sizes.body);
    let target = if let Some(Press::Target(target)) = painter.focus {
        Some(target)
    } else {
        None
    };
    let item_in_use =
        held_item.filter(|&item| target.is_some_and(|target| target != Target::Item(item)));
    if let (Some(item), Some(at), None) = (held_item, pointer, item_in_use) {
        let has_icon = view.game().items[item].image.is_some();
        let size = Point::new(if has_icon { 60.0 } else { 110.0 }, 60.0) * unit;
        let rect = Rect::at(at + Point::new(10.0, 10.0) * unit, size).kept_inside(painter.screen);
        if !has_icon {
            painter.draw_panel(rect, painter.theme.panel.with_alpha(215));
        }
        draw_item(painter, item, rect.inset(3.0 * unit));
    }
    let Some(target) = target else { return };
    let Some(bounds) = painter
        .regions
        .iter()
        .find(|region| region.press == Press::Target(target))
        .map(|region| region.rect)
    else {
        return;
    };
    let anchor = match target {
        Target::Item(_) => Point::new(bounds.centre().x, bounds.y + 6.0 * unit),
        _ => pointer.unwrap_or(bounds.centre()),
    };
    let icon = match (held_item, target, default_action(view, target)) {
        _ if item_in_use.is_some() => Icon::Right,
        (None, Target::Item(_), _) => Icon::Hand,
        _ if target.is_exit(view.game()) => Icon::Door,
        (.., DefaultAction::Verb(verb)) => verb_icon(verb),
        (.., DefaultAction::ListVerbs) => Icon::Menu,
    };
    let text_box = TextBox::name(size, painter.screen.size());
    let block = painter.text_block(&view.name(target), text_box, painter.theme.text);
    // Show the item, an arrow and the target. A sentence built from names would be
    // ungrammatical in some languages.
    let item = item_in_use.map(|item| {
        painter.text_block(
            &view.name(Target::Item(item)),
            text_box,
            painter.theme.accent,
        )
    });
    let before = item.as_ref().map_or(Point::default(), |item| {
        item.size() + Point::new(size * 0.6, 0.0)
    });
    let tag_size = Point::new(
        before.x + block.size().x + size * 2.6,
        block.size().y.max(before.y) + size * 0.5,
    );
    // Cover a target that is labelled with its name. Above a key of a keypad, the tag would
    // seem to belong to the next key.
    let rect = match has_name_label(view, target) {
        true => Rect::centred_on(bounds.centre(), tag_size),
        false => Rect::standing(anchor - Point::new(0.0, 20.0 * unit), tag_size),
    };
    let rect = rect.kept_inside(painter.screen.inset(6.0 * unit));
    painter.draw_panel(rect, painter.theme.panel.with_alpha(230));
    let part = |painter: &Painter<'_>, from: f32| {
        painter.mirror(
            Rect {
                x: rect.x + from,
                w: rect.w - from,
                ..rect
            },
            rect,
        )
    };
    if let Some(item) = &item {
        painter.draw_text_leading(item, part(painter, size * 0.6));
    }
    draw_icon_and_text(
        painter,
        part(painter, before.x),
        icon,
        &block,
        painter.theme.accent,
    );
}

/// Whether a label (text that is drawn in the scene, as on a sign) already shows the name of
/// `target` on it.
fn has_name_label(view: &View<'_>, target: Target) -> bool {
    let (game, Target::Object(object)) = (view.game(), target) else {
        return false;
    };
    let (bounds, name) = (game.objects[object].bounds(), view.name(target));
    let objects = game.rooms[view.state.story.view()].objects.iter();
    let mut labels = objects.filter_map(|&other| game.objects[other].label.as_ref());
    labels.any(|label| {
        bounds.contains(label.bounds.centre()) && view.line(label.line).string == name.string
    })
}
