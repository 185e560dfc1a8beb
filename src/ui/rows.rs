//! The rows that menus are made of. Each grows to hold its text, and the list scrolls.

use std::rc::Rc;

use super::fit::TextBox;
use super::painter::{Block, Painter};
use super::region::{Press, Scroll};
use super::settings::Setting;
use super::shapes::Icon;
use super::{Slot, SlotState, scene};
use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::EngineText;
use crate::sim::{Facts, Utterance};
use crate::text::Text;

pub(super) enum Row<'a> {
    Button(Option<Icon>, Text<'a>, Press),
    /// A label, and a value between two arrows.
    Choice(Text<'a>, Text<'a>, Setting),
    Switch(Text<'a>, bool, Setting),
    Slot(Slot, Press),
    /// With whether to name the speaker.
    Said(&'a Utterance, bool),
    Note(Text<'a>),
    /// Something to read, with room round it.
    Text(Text<'a>),
}

/// The share of a setting's row that its value takes.
const VALUE_SHARE: f32 = 0.5;

pub(super) struct List<'a> {
    /// Each row with its texts and its height.
    rows: Vec<(Row<'a>, Vec<Rc<Block>>, f32)>,
    gap: f32,
    pub height: f32,
}

/// The colour of a button at rest.
pub(super) fn ground(painter: &Painter<'_>) -> Color {
    painter.theme.panel.mix(painter.theme.text, 0.09)
}

fn thumbnail_size(painter: &Painter<'_>) -> Point {
    Rect::new(0.0, 0.0, 176.0 * painter.unit, 90.0 * painter.unit)
        .fit(painter.view.game().size)
        .size()
}

fn height_of(blocks: &[Rc<Block>]) -> f32 {
    blocks.iter().map(|block| block.size().y).sum()
}

impl<'a> List<'a> {
    pub fn new(painter: &mut Painter<'_>, rows: Vec<Row<'a>>, width: f32) -> Self {
        let gap = 6.0 * painter.unit;
        let measure = |row: Row<'a>| {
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

    pub fn draw(&self, painter: &mut Painter<'_>, id: Scroll, rect: Rect) {
        painter.scrolling(id, rect, self.height, |painter, mut y| {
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

impl Row<'_> {
    fn measure(&self, painter: &mut Painter<'_>, width: f32) -> (Vec<Rc<Block>>, f32) {
        let (view, sizes, unit, reach, muted) = (
            painter.view,
            painter.sizes,
            painter.unit,
            painter.reach,
            painter.muted(),
        );
        let (padding, thumbnail) = (16.0 * unit, thumbnail_size(painter));
        let ink = match *self {
            Self::Button(_, _, press) | Self::Slot(_, press) => painter.ink_for(press),
            Self::Choice(_, _, setting) | Self::Switch(_, _, setting) => {
                painter.ink_for(Press::Setting(setting))
            }
            Self::Said(..) | Self::Note(_) | Self::Text(_) => painter.theme.text,
        };
        // Rows have no limit of height, but a finite one makes long words shrink and not split.
        let mut text = |text: &Text<'_>, size: f32, width: f32, align: Align, color: Color| {
            painter.block(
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
                ink,
            )],
            Self::Choice(label, value, _) => vec![
                text(
                    label,
                    sizes.body,
                    width * (1.0 - VALUE_SHARE) - padding,
                    Align::Start,
                    ink,
                ),
                text(
                    value,
                    sizes.body,
                    width * VALUE_SHARE - 2.0 * reach,
                    Align::Center,
                    ink,
                ),
            ],
            Self::Switch(label, ..) => vec![text(
                label,
                sizes.body,
                width - 3.0 * padding - 2.2 * sizes.body,
                Align::Start,
                ink,
            )],
            Self::Note(note) => vec![text(note, sizes.small, width, Align::Center, muted)],
            Self::Text(words) => vec![text(words, sizes.option, width, Align::Center, ink)],
            Self::Said(said, is_named) => {
                let speaker = &view.game().characters[said.speaker];
                let stands_out = speaker.color.contrast() == view.game().theme.text.contrast();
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
                    .chain([(view.said(view.language, said), sizes.body, ink)])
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
                        // The isolate keeps the date in one piece in a right-to-left language.
                        vec![
                            view.line_in(view.language, state, room),
                            view.literal(format!("\u{2066}{date}\u{2069}")),
                        ]
                    }
                };
                let width = width - thumbnail.x - 2.5 * padding;
                let mut blocks = vec![text(&name, sizes.body, width, Align::Start, ink)];
                blocks.extend(details.iter().map(|detail| {
                    text(
                        detail,
                        sizes.small,
                        width,
                        Align::Start,
                        ink.with_alpha(190),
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
        (blocks, (tallest + 10.0 * unit).max(reach))
    }

    fn draw(&self, painter: &mut Painter<'_>, blocks: &[Rc<Block>], rect: Rect) {
        let (unit, size, ground) = (painter.unit, painter.sizes.body, ground(painter));
        let padded = Rect {
            x: rect.x + 16.0 * unit,
            w: rect.w - 32.0 * unit,
            ..rect
        };
        match *self {
            Self::Button(icon, _, press) => {
                let ink = painter.button(rect, press, ground);
                blocks
                    .iter()
                    .for_each(|label| painter.put_centred(label, rect.centre()));
                if let Some(icon) = icon {
                    let ink = if painter.focus == Some(press) {
                        ink
                    } else {
                        painter.theme.accent
                    };
                    painter.icon(
                        icon,
                        painter.mirror(Rect { w: size, ..padded }, rect).centre(),
                        size,
                        ink,
                    );
                }
            }
            Self::Choice(_, _, setting) => {
                let ink = painter.button(rect, Press::Setting(setting), ground);
                let value = Rect {
                    x: rect.right() - rect.w * VALUE_SHARE,
                    w: rect.w * VALUE_SHARE,
                    ..rect
                };
                if let [label, shown] = blocks {
                    painter.put_leading(label, padded);
                    painter.put_centred(shown, painter.mirror(value, rect).centre());
                }
                for (icon, x, up) in [
                    (Icon::Left, value.x, false),
                    (Icon::Right, value.right() - painter.reach, true),
                ] {
                    let (arrow, press) = (
                        painter.mirror(
                            Rect {
                                x,
                                w: painter.reach,
                                ..rect
                            },
                            rect,
                        ),
                        Press::Adjust(setting, up),
                    );
                    let lit = painter.button(arrow, press, Color::default());
                    let ink = if painter.focus == Some(press) {
                        lit
                    } else {
                        ink
                    };
                    painter.icon(icon, arrow.centre(), size.min(arrow.w * 0.7), ink);
                }
            }
            Self::Switch(_, is_on, setting) => {
                let ink = painter.button(rect, Press::Setting(setting), ground);
                blocks
                    .iter()
                    .for_each(|label| painter.put_leading(label, padded));
                let track = Rect::around(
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
                let lit = if ink == painter.theme.text {
                    painter.theme.accent
                } else {
                    ink
                };
                painter.rounded(
                    painter.mirror(track, rect),
                    size,
                    if is_on { lit } else { ink.with_alpha(60) },
                );
                painter.rounded(
                    painter.mirror(knob, rect),
                    size,
                    if is_on { lit.contrast() } else { ink },
                );
            }
            Self::Slot(slot, press) => {
                painter.button(rect, press, ground);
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
                stack(
                    painter,
                    blocks,
                    painter.mirror(beside, rect),
                    rect.centre().y - height_of(blocks) / 2.0,
                );
            }
            Self::Said(..) => stack(painter, blocks, rect, rect.bottom() - height_of(blocks)),
            Self::Note(_) | Self::Text(_) => blocks
                .iter()
                .for_each(|note| painter.put_centred(note, rect.centre())),
        }
    }
}

/// Draws `blocks` one under another from `y`, at the side of `rect` where reading starts.
pub(super) fn stack(painter: &mut Painter<'_>, blocks: &[Rc<Block>], rect: Rect, mut y: f32) {
    for block in blocks {
        painter.put_leading(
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
