//! Measures and draws the rows that menus are made of. Each row grows to hold its text, and a list
//! that is too tall scrolls.

use std::rc::Rc;

use super::fit::TextBox;
use super::painter::Painter;
use super::region::{Press, ScrollId};
use super::render_cache::TextBlock;
use super::scene;
use super::settings::Setting;
use super::shapes::Icon;
use super::view::{SaveSlot, SlotState};
use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::{Facts, Utterance};
use crate::text::Text;

/// One row of a menu.
pub(super) enum MenuRow<'a> {
    /// A button with a label, and perhaps an icon.
    Button(Option<Icon>, Text<'a>, Press),
    /// A setting's label, and its value between two arrows.
    Choice(Text<'a>, Text<'a>, Setting),
    /// A setting's label, and a switch that is on (`true`) or off.
    Switch(Text<'a>, bool, Setting),
    /// A save slot, with its thumbnail, room and date.
    Slot(SaveSlot, Press),
    /// A spoken line, in the list of what has been said. `true` if the speaker's name goes above
    /// it.
    Said(&'a Utterance, bool),
    /// A remark in small, muted text.
    Note(Text<'a>),
    /// A message in larger text, such as a hint.
    Text(Text<'a>),
}

/// The share of a setting's row that its value and arrows take.
const VALUE_SHARE: f32 = 0.5;

/// Rows that have been measured, and are ready to draw one under another.
pub(super) struct RowList<'a> {
    /// Each row with its laid-out texts and its height.
    rows: Vec<(MenuRow<'a>, Vec<Rc<TextBlock>>, f32)>,
    /// The space between two rows.
    gap: f32,
    /// The height of all the rows, which may be more than fits on screen.
    pub height: f32,
}

/// Returns the background of a button that does not have the focus.
pub(super) fn button_color(painter: &Painter<'_>) -> Color {
    painter.theme.panel.mix(painter.theme.text, 0.09)
}

/// Returns the size of a save's thumbnail, which has the proportions of the game's screen.
fn thumbnail_size(painter: &Painter<'_>) -> Point {
    Rect::new(0.0, 0.0, 176.0 * painter.unit, 90.0 * painter.unit)
        .fit(painter.view.game().size)
        .size()
}

/// Returns the height of `blocks` when they are stacked.
fn height_of(blocks: &[Rc<TextBlock>]) -> f32 {
    blocks.iter().map(|block| block.size().y).sum()
}

impl<'a> RowList<'a> {
    /// Lays `rows` out for a list of `width`.
    pub fn new(painter: &mut Painter<'_>, rows: Vec<MenuRow<'a>>, width: f32) -> Self {
        let gap = 6.0 * painter.unit;
        let measure = |row: MenuRow<'a>| {
            let (blocks, height) = row.measure(painter, width);
            (row, blocks, height.ceil())
        };
        let rows: Vec<_> = rows.into_iter().map(measure).collect();
        Self {
            height: rows.iter().map(|&(.., height)| height + gap).sum::<f32>() - gap,
            rows,
            gap,
        }
    }

    /// Draws the rows in `rect`, scrolling them if they do not fit. The scroll position is
    /// remembered under `id`.
    pub fn draw(&self, painter: &mut Painter<'_>, id: ScrollId, rect: Rect) {
        painter.scrollable(id, rect, self.height, |painter, mut y| {
            for (row, blocks, height) in &self.rows {
                row.draw(
                    painter,
                    blocks,
                    Rect {
                        y,
                        h: *height,
                        ..rect
                    },
                );
                y += height + self.gap;
            }
        });
    }
}

impl MenuRow<'_> {
    /// Lays out the row's texts for `width`. Returns them and the row's height.
    fn measure(&self, painter: &mut Painter<'_>, width: f32) -> (Vec<Rc<TextBlock>>, f32) {
        let (view, sizes, unit, min_button_size, muted) = (
            painter.view,
            painter.sizes,
            painter.unit,
            painter.min_button_size,
            painter.muted_color(),
        );
        let (padding, thumbnail) = (16.0 * unit, thumbnail_size(painter));
        let foreground = match *self {
            Self::Button(_, _, press) | Self::Slot(_, press) => painter.text_color_for(press),
            Self::Choice(_, _, setting) | Self::Switch(_, _, setting) => {
                painter.text_color_for(Press::Setting(setting))
            }
            Self::Said(..) | Self::Note(_) | Self::Text(_) => painter.theme.text,
        };
        // Rows have no limit of height, but a finite one makes a long word shrink and not split.
        let mut text = |text: &Text<'_>, size: f32, width: f32, align: Align, color: Color| {
            painter.text_block(
                text,
                TextBox::shrinking(size, Point::new(width, f32::MAX), align),
                color,
            )
        };
        let blocks = match self {
            Self::Button(_, label, _) => vec![text(
                label,
                sizes.body,
                width - 2.0 * (sizes.body + padding + 4.0 * unit),
                Align::Center,
                foreground,
            )],
            Self::Choice(label, value, _) => vec![
                text(
                    label,
                    sizes.body,
                    width * (1.0 - VALUE_SHARE) - padding,
                    Align::Start,
                    foreground,
                ),
                text(
                    value,
                    sizes.body,
                    width * VALUE_SHARE - 2.0 * min_button_size,
                    Align::Center,
                    foreground,
                ),
            ],
            Self::Switch(label, ..) => vec![text(
                label,
                sizes.body,
                width - 3.0 * padding - 2.2 * sizes.body,
                Align::Start,
                foreground,
            )],
            Self::Note(note) => vec![text(note, sizes.small, width, Align::Center, muted)],
            Self::Text(words) => vec![text(words, sizes.option, width, Align::Center, foreground)],
            Self::Said(said, is_named) => {
                let speaker = &view.game().characters[said.speaker];
                let stands_out =
                    speaker.color.contrasting() == view.game().theme.text.contrasting();
                let name = is_named.then(|| {
                    (
                        view.line(speaker.name),
                        sizes.small,
                        if stands_out {
                            speaker.color.mix(muted, 0.2)
                        } else {
                            muted
                        },
                    )
                });
                let second = view
                    .second_language()
                    .map(|language| (view.said(language, said), sizes.small, muted));
                let all = name
                    .into_iter()
                    .chain([(view.said(view.language, said), sizes.body, foreground)])
                    .chain(second);
                let blocks: Vec<_> = all
                    .map(|(words, size, color)| {
                        text(&words, size, width - padding, Align::Start, color)
                    })
                    .collect();
                let height = height_of(&blocks) + if *is_named { 8.0 * unit } else { 0.0 };
                return (blocks, height);
            }
            Self::Slot(slot, _) => {
                let name = match slot.autosave_number() {
                    None => view.counted(EngineText::Slot, slot.0.into()),
                    Some(1) => view.engine(EngineText::Autosave),
                    Some(number) => {
                        let mut name = view.engine(EngineText::Autosave);
                        name.string += &format!(" {number}");
                        name
                    }
                };
                let details = match view.slot(*slot) {
                    SlotState::Empty => vec![view.engine(EngineText::EmptySlot)],
                    SlotState::Damaged => vec![view.engine(EngineText::DamagedSlot)],
                    SlotState::Newer => vec![view.engine(EngineText::NewerSlot)],
                    SlotState::Saved { state, date } => {
                        let room = view.game().rooms[state.story.room()].name;
                        // Unicode's isolate marks keep the date in order in right-to-left text.
                        vec![
                            view.line_in(view.language, state, room),
                            view.literal(format!("\u{2066}{date}\u{2069}")),
                        ]
                    }
                };
                let width = width - thumbnail.x - 2.5 * padding;
                let mut blocks = vec![text(&name, sizes.body, width, Align::Start, foreground)];
                blocks.extend(details.iter().map(|detail| {
                    text(
                        detail,
                        sizes.small,
                        width,
                        Align::Start,
                        foreground.with_alpha(190),
                    )
                }));
                let height = height_of(&blocks).max(thumbnail.y) + padding;
                return (blocks, height);
            }
        };
        let tallest = blocks
            .iter()
            .map(|block| block.size().y)
            .fold(0.0, f32::max);
        (blocks, (tallest + 10.0 * unit).max(min_button_size))
    }

    /// Draws the row in `rect`. `blocks` are the texts that [`Self::measure`] returned.
    fn draw(&self, painter: &mut Painter<'_>, blocks: &[Rc<TextBlock>], rect: Rect) {
        let (unit, size, background) = (painter.unit, painter.sizes.body, button_color(painter));
        let padded = Rect {
            x: rect.x + 16.0 * unit,
            w: rect.w - 32.0 * unit,
            ..rect
        };
        match *self {
            Self::Button(icon, _, press) => {
                let foreground = painter.draw_button(rect, press, background);
                for label in blocks {
                    painter.draw_text_centred(label, rect.centre());
                }
                if let Some(icon) = icon {
                    let foreground = if painter.focus == Some(press) {
                        foreground
                    } else {
                        painter.theme.accent
                    };
                    painter.draw_icon(
                        icon,
                        painter.mirror(Rect { w: size, ..padded }, rect).centre(),
                        size,
                        foreground,
                    );
                }
            }
            Self::Choice(_, _, setting) => {
                let foreground = painter.draw_button(rect, Press::Setting(setting), background);
                let value = Rect {
                    x: rect.right() - rect.w * VALUE_SHARE,
                    w: rect.w * VALUE_SHARE,
                    ..rect
                };
                if let [label, shown] = blocks {
                    painter.draw_text_leading(label, padded);
                    painter.draw_text_centred(shown, painter.mirror(value, rect).centre());
                }
                for (icon, x, up) in [
                    (Icon::Left, value.x, false),
                    (Icon::Right, value.right() - painter.min_button_size, true),
                ] {
                    let (arrow, press) = (
                        painter.mirror(
                            Rect {
                                x,
                                w: painter.min_button_size,
                                ..rect
                            },
                            rect,
                        ),
                        Press::Adjust(setting, up),
                    );
                    let highlight = painter.draw_button(arrow, press, Color::default());
                    let foreground = if painter.focus == Some(press) {
                        highlight
                    } else {
                        foreground
                    };
                    painter.draw_icon(icon, arrow.centre(), size.min(arrow.w * 0.7), foreground);
                }
            }
            Self::Switch(_, is_on, setting) => {
                let foreground = painter.draw_button(rect, Press::Setting(setting), background);
                for label in blocks {
                    painter.draw_text_leading(label, padded);
                }
                let track = Rect::centred_on(
                    Point::new(padded.right() - size * 1.1, rect.centre().y),
                    Point::new(size * 2.2, size * 1.2),
                );
                let knob = Rect {
                    x: if is_on {
                        track.right() - track.h
                    } else {
                        track.x
                    },
                    w: track.h,
                    ..track
                }
                .inset(size * 0.16);
                let highlight = if foreground == painter.theme.text {
                    painter.theme.accent
                } else {
                    foreground
                };
                painter.fill_rounded(
                    painter.mirror(track, rect),
                    size,
                    if is_on {
                        highlight
                    } else {
                        foreground.with_alpha(60)
                    },
                );
                painter.fill_rounded(
                    painter.mirror(knob, rect),
                    size,
                    if is_on {
                        highlight.contrasting()
                    } else {
                        foreground
                    },
                );
            }
            Self::Slot(slot, press) => {
                painter.draw_button(rect, press, background);
                let small = thumbnail_size(painter);
                let frame = Rect::at(
                    Point::new(rect.x + 8.0 * unit, rect.centre().y - small.y / 2.0),
                    small,
                );
                let (beside, frame) = (
                    Rect {
                        x: frame.right() + 16.0 * unit,
                        w: padded.right() - frame.right() - 16.0 * unit,
                        ..rect
                    },
                    painter.mirror(frame, rect).rounded(),
                );
                painter.fill(frame, painter.theme.panel);
                if let SlotState::Saved { state, .. } = painter.view.slot(slot)
                    && frame.intersection(painter.clip).h > 0.0
                {
                    scene::draw(painter, state, frame);
                }
                draw_stacked(
                    painter,
                    blocks,
                    painter.mirror(beside, rect),
                    rect.centre().y - height_of(blocks) / 2.0,
                );
            }
            Self::Said(..) => {
                draw_stacked(painter, blocks, rect, rect.bottom() - height_of(blocks))
            }
            Self::Note(_) | Self::Text(_) => {
                for note in blocks {
                    painter.draw_text_centred(note, rect.centre());
                }
            }
        }
    }
}

/// Draws `blocks` one under another from `y`, at the side of `rect` where reading starts.
pub(super) fn draw_stacked(
    painter: &mut Painter<'_>,
    blocks: &[Rc<TextBlock>],
    rect: Rect,
    mut y: f32,
) {
    for block in blocks {
        painter.draw_text_leading(
            block,
            Rect {
                y,
                h: block.size().y,
                ..rect
            },
        );
        y += block.size().y;
    }
}
