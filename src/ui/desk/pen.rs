//! The pieces that the translator's panels are made of.

use std::rc::Rc;

use super::finder::Filter;
use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::LanguageId;
use crate::project::{Standing, Subject};
use crate::text::{Field, Text};
use crate::ui::fit::TextBox;
use crate::ui::painter::{Block, Painter};

pub(super) const PANEL: Color = Color::rgb(0x171a21);
pub(super) const RAISED: Color = Color::rgb(0x2a2f3b);
pub(super) const WELL: Color = Color::rgb(0x0b0d11);
pub(super) const INK: Color = Color::rgb(0xf1f3f7);
pub(super) const QUIET: Color = Color::rgb(0xa3abbb);
pub(super) const ACCENT: Color = Color::rgb(0x7db7ff);
pub(super) const CHOSEN: Color = Color::rgb(0x2b4a78);
pub(super) const ALARM: Color = Color::rgb(0xff8a80);
pub(super) const CAUTION: Color = Color::rgb(0xffcf5c);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Button {
    Field,
    Edit(Subject),
    Go(Subject),
    Find,
    Next,
    Close,
    Filter(Filter),
    Save,
    SaveAndNext,
    CopyBase,
    /// The two ways out of a conflict.
    KeepMine,
    TakeTheirs,
}

pub(super) fn look_of(standing: Standing) -> (&'static str, Color) {
    let color = match standing {
        Standing::Translated => Color::rgb(0x86d993),
        Standing::Draft => Color::rgb(0xffa861),
        Standing::Untranslated => ALARM,
        Standing::Borrowed => ACCENT,
        Standing::Review => CAUTION,
        Standing::Malformed => Color::rgb(0xe79bff),
    };
    (standing.name(), color)
}

pub(super) struct Pen<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    /// A pixel of a window 720 high.
    pub unit: f32,
    pointer: Option<Point>,
    english: LanguageId,
    pub buttons: Vec<(Rect, Button)>,
    pub field: Option<(Point, Rect)>,
}

impl<'p, 'a> Pen<'p, 'a> {
    pub fn new(painter: &'p mut Painter<'a>, pointer: Option<Point>) -> Self {
        let unit = (painter.window.h / 720.0).min(painter.window.w / 1100.0);
        Self {
            painter,
            unit,
            pointer,
            english: LanguageId::english(),
            buttons: Vec::new(),
            field: None,
        }
    }

    /// `text` within `room`, at `size` if it fits.
    pub fn block(&mut self, text: &Text<'_>, size: f32, room: Point, color: Color) -> Rc<Block> {
        self.painter.block(
            text,
            TextBox::shrinking(size * self.unit, room, Align::Start),
            color,
        )
    }

    /// The tool's own words.
    pub fn words(&mut self, words: &str, size: f32, width: f32, color: Color) -> Rc<Block> {
        let english = self.english.clone();
        self.block(
            &Text::plain(words, &english),
            size,
            Point::new(width, 130.0 * self.unit),
            color,
        )
    }

    /// Draws `block` at the left of `rect`, or at its right, and halfway down.
    pub fn put(&mut self, block: &Block, rect: Rect, is_right: bool) {
        let x = if is_right {
            rect.right() - block.size().x
        } else {
            rect.x
        };
        self.painter
            .put(block, Point::new(x, rect.centre().y - block.size().y / 2.0));
    }

    pub fn card(&mut self, rect: Rect) {
        self.painter.rounded(
            rect.inset(-self.unit.max(1.0)),
            11.0 * self.unit,
            QUIET.mix(PANEL, 0.5),
        );
        self.painter.rounded(rect, 10.0 * self.unit, PANEL);
    }

    /// Words on a colour, with their top left corner at `at`.
    pub fn chip(&mut self, words: &str, at: Point, color: Color) -> Rect {
        let block = self.words(words, 13.0, f32::MAX, WELL);
        let rect = Rect::at(at, block.size() + Point::new(12.0, 3.0) * self.unit)
            .kept_inside(self.painter.window);
        self.painter.rounded(rect, 5.0 * self.unit, color);
        self.painter.put_centred(&block, rect.centre());
        rect
    }

    /// Makes `rect` answer, and tells whether the mouse is on it.
    pub fn region(&mut self, rect: Rect, button: Button) -> bool {
        self.buttons.push((rect, button));
        self.pointer.is_some_and(|at| rect.contains(at))
    }

    /// A row of buttons from `at`, each with its words, its key and whether it stands out.
    pub fn buttons(&mut self, mut at: Point, height: f32, all: &[(&str, &str, Button, bool)]) {
        for &(words, key, button, is_chosen) in all {
            let (words, key) = (
                self.words(words, 15.0, f32::MAX, INK),
                self.words(key, 13.0, f32::MAX, QUIET),
            );
            let gap = if key.size().x > 0.0 {
                8.0 * self.unit
            } else {
                0.0
            };
            let rect = Rect::at(
                at,
                Point::new(
                    words.size().x + gap + key.size().x + 22.0 * self.unit,
                    height,
                ),
            );
            let ground = if is_chosen { CHOSEN } else { RAISED };
            let is_lit = self.region(rect, button);
            self.painter.rounded(
                rect,
                6.0 * self.unit,
                ground.mix(INK, if is_lit { 0.14 } else { 0.0 }),
            );
            let inner = rect.inset(11.0 * self.unit);
            self.put(
                &words,
                Rect {
                    y: rect.y,
                    h: rect.h,
                    ..inner
                },
                false,
            );
            self.put(
                &key,
                Rect {
                    y: rect.y,
                    h: rect.h,
                    ..inner
                },
                true,
            );
            at.x += rect.w + 6.0 * self.unit;
        }
    }

    /// How high `field` would be at this `width`.
    pub fn height_of(&mut self, field: &mut Field, size: f32, width: f32) -> f32 {
        let look = field.look(
            &mut self.painter.studio.typesetter,
            size * self.unit,
            width - 20.0 * self.unit,
        );
        look.layout.size.y.max(size * 1.5 * self.unit) + 12.0 * self.unit
    }

    /// Draws `field` in `rect`, scrolled to its caret.
    pub fn field(&mut self, field: &mut Field, size: f32, rect: Rect) {
        let unit = self.unit;
        let inner = Rect::around(rect.centre(), rect.size() - Point::new(20.0, 12.0) * unit);
        let look = field.look(&mut self.painter.studio.typesetter, size * unit, inner.w);
        let caret = look.caret.unwrap_or_default();
        let corner = inner.origin() - Point::new(0.0, (caret.bottom() - inner.h).max(0.0));
        let placed = |part: &Rect| Rect::at(corner + part.origin(), part.size());
        self.painter
            .rounded(rect.inset(-1.5 * unit), 7.0 * unit, ACCENT);
        self.painter.rounded(rect, 6.0 * unit, WELL);
        self.painter.clipped(rect, |painter| {
            look.selection
                .iter()
                .for_each(|part| painter.fill(placed(part), CHOSEN));
            for part in look.composing.iter().map(placed) {
                painter.fill(
                    Rect {
                        y: part.bottom() - 3.0 * unit,
                        h: 2.0 * unit,
                        ..part
                    },
                    ACCENT,
                );
            }
            let indent = look.layout.indent;
            let block = painter.laid_out((field.shown(), inner.w.to_bits()), look.layout, INK);
            painter.put(&block, corner + Point::new(indent, 0.0));
            painter.fill(placed(&caret), INK);
        });
        self.region(rect, Button::Field);
        self.field = Some((corner, placed(&caret)));
    }
}
