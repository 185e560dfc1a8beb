//! What lies over the scene in play: hotspots, names and buttons, and the parts below.

mod hint;
mod inventory;
mod lists;

use self::inventory::draw_item;
use self::lists::{draw_options, draw_verb_menu};
use super::fit::TextBox;
use super::painter::{Painter, TextBlock};
use super::press::{DefaultAction, default_action};
use super::region::Press;
use super::scene::SceneLayout;
use super::shapes::Icon;
use super::{Page, View, speech};
use crate::color::Color;
use crate::game::{Align, ItemId, VerbId};
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::{Facts, Target};
use crate::text::Text;

pub(super) struct Hud {
    pub held_item: Option<ItemId>,
    pub verb_menu: Option<(Target, Point)>,
    pub inventory_page: usize,
    /// Where the mouse is, if that is what the player uses.
    pub pointer: Option<Point>,
    pub shows_hotspots: bool,
}

impl Hud {
    pub fn draw(&self, painter: &mut Painter<'_>, scene_layout: &SceneLayout) {
        let state = painter.view.state;
        if state.is_free() {
            self.draw_hotspots(painter, scene_layout);
            self.draw_inventory(painter);
            draw_character_buttons(painter);
        } else {
            painter.make_modal(Press::Advance);
        }
        draw_options(painter);
        speech::draw(painter, scene_layout);
        draw_buttons(painter);
        if let Some(command) = painter.view.pointer.filter(|_| state.awaits_player()) {
            hint::draw(painter, command);
        }
        if let Some((target, at)) = self.verb_menu {
            draw_verb_menu(painter, target, at);
        } else if state.is_free() {
            self.draw_name_tag(painter);
        }
    }

    fn draw_hotspots(&self, painter: &mut Painter<'_>, scene_layout: &SceneLayout) {
        painter.add_region(
            painter.screen,
            if scene_layout.closeup.is_some() {
                Press::Outside
            } else {
                Press::Ground
            },
        );
        scene_layout
            .closeup
            .into_iter()
            .for_each(|sheet| _ = painter.add_region(sheet, Press::Nothing));
        painter
            .regions
            .extend(scene_layout.hotspots.iter().cloned());
        for hotspot in scene_layout.hotspots.iter().filter(|_| self.shows_hotspots) {
            let has_focus = painter.focus == Some(hotspot.press);
            let side = if has_focus { 26.0 } else { 16.0 } * painter.unit;
            let dot = Rect::around(hotspot.rect.centre(), Point::new(side, side));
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

    /// The name of what has the focus, with a sign of what a press would do to it.
    fn draw_name_tag(&self, painter: &mut Painter<'_>) {
        let (view, unit, size) = (painter.view, painter.unit, painter.sizes.body);
        let target = if let Some(Press::Target(target)) = painter.focus {
            Some(target)
        } else {
            None
        };
        let used = self
            .held_item
            .filter(|&item| target.is_some_and(|target| target != Target::Item(item)));
        if let (Some(item), Some(at), None) = (self.held_item, self.pointer, used) {
            let has_icon = view.game().items[item].image.is_some();
            let size = Point::new(if has_icon { 60.0 } else { 110.0 }, 60.0) * unit;
            let rect =
                Rect::at(at + Point::new(10.0, 10.0) * unit, size).kept_inside(painter.screen);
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
            _ => self.pointer.unwrap_or(bounds.centre()),
        };
        let icon = match (self.held_item, target, default_action(view, target)) {
            _ if used.is_some() => Icon::Right,
            (None, Target::Item(_), _) => Icon::Hand,
            _ if target.is_exit(view.game()) => Icon::Door,
            (.., DefaultAction::Verb(verb)) => verb_icon(verb),
            (.., DefaultAction::ListVerbs) => Icon::Menu,
        };
        let text_box = TextBox::name(size, painter.screen.size());
        let block = painter.text_block(&view.name(target), text_box, painter.theme.text);
        // The item, an arrow and the thing: no sentence is built from names, so no grammar is wrong.
        let item = used.map(|item| {
            painter.text_block(
                &view.name(Target::Item(item)),
                text_box,
                painter.theme.accent,
            )
        });
        let before = item.as_ref().map_or(Point::default(), |item| {
            item.size() + Point::new(size * 0.6, 0.0)
        });
        let pill = Point::new(
            before.x + block.size().x + size * 2.6,
            block.size().y.max(before.y) + size * 0.5,
        );
        // Above a key of a keypad, its name would seem to be that of the next key.
        let rect = match has_name_label(view, target) {
            true => Rect::around(bounds.centre(), pill),
            false => Rect::standing(anchor - Point::new(0.0, 20.0 * unit), pill),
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
        item.iter()
            .for_each(|item| painter.draw_text_leading(item, part(painter, size * 0.6)));
        draw_icon_and_text(
            painter,
            part(painter, before.x),
            icon,
            &block,
            painter.theme.accent,
        );
    }
}

/// Whether `target` has its own name on it, as a label.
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

fn verb_icon(verb: VerbId) -> Icon {
    match verb {
        VerbId::LOOK => Icon::Eye,
        VerbId::USE => Icon::Hand,
        VerbId::TALK => Icon::Bubble,
        _ => Icon::Star,
    }
}

/// An icon and then a text, in reading order.
fn draw_icon_and_text(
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

/// A button of text at `x` along the top, counted from where reading starts. Gives its width.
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

/// The characters whom the player can switch to.
fn draw_character_buttons(painter: &mut Painter<'_>) {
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

fn draw_buttons(painter: &mut Painter<'_>) {
    let (view, unit, screen, side) = (
        painter.view,
        painter.unit,
        painter.screen,
        painter.min_button_size,
    );
    let (state, background) = (view.state, painter.theme.panel.with_alpha(200));
    if state.main.thread.is_in_cutscene() && !state.awaits_player() {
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
