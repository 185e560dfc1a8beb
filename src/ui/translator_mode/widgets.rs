//! The widgets that translator mode's panels are made of: labels, badges, buttons and text fields.
//!
//! Translator mode lets a translator edit the game's texts while playing. A font `size` here is in
//! multiples of `Widgets::unit`, and positions are in pixels of the window.

use std::rc::Rc;

use super::index::Filter;
use crate::color::Color;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::LanguageId;
use crate::project::{TextRef, TranslationState};
use crate::text::{Text, TextField};
use crate::ui::fit::TextBox;
use crate::ui::painter::Painter;
use crate::ui::render_cache::TextBlock;

/// The background of a panel.
pub(super) const PANEL_COLOR: Color = Color::rgb(0x171a21);
/// The background of a button, and of the row under the mouse.
pub(super) const BUTTON_COLOR: Color = Color::rgb(0x2a2f3b);
/// The background of a text field, and the text of a badge.
pub(super) const FIELD_COLOR: Color = Color::rgb(0x0b0d11);
pub(super) const TEXT_COLOR: Color = Color::rgb(0xf1f3f7);
/// For text of lesser importance.
pub(super) const MUTED_COLOR: Color = Color::rgb(0xa3abbb);
/// For what should catch the eye, such as the border of a text field.
pub(super) const ACCENT_COLOR: Color = Color::rgb(0x7db7ff);
/// The background of selected text, the selected row and a button that stands out.
pub(super) const SELECTION_COLOR: Color = Color::rgb(0x2b4a78);
pub(super) const ERROR_COLOR: Color = Color::rgb(0xff8a80);
pub(super) const WARNING_COLOR: Color = Color::rgb(0xffcf5c);

/// What a click or a key does in translator mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PanelAction {
    /// A click in the text field, which moves the caret. From a key, it does nothing.
    Field,
    /// Opens the editor for a text.
    Edit(TextRef),
    /// Jumps to where the game shows a text.
    Go(TextRef),
    /// Opens the list of all lines.
    Find,
    /// Edits the next line that needs work.
    Next,
    /// Closes the open panel.
    Close,
    /// Shows only the lines of the list that pass this filter.
    Filter(Filter),
    /// Writes the translation in the editor to the game's files.
    Save,
    /// Saves, and then edits the next line that needs work.
    SaveAndNext,
    /// Replaces the field's text with the original.
    CopyBase,
    /// Saves over the text that another program has written to the file since editing began.
    KeepMine,
    /// Puts that other program's text in the field, in place of what was typed.
    TakeTheirs,
}

/// Returns the word and the colour that show a translation's status.
pub(super) fn standing_badge(standing: TranslationState) -> (&'static str, Color) {
    let color = match standing {
        TranslationState::Translated => Color::rgb(0x86d993),
        TranslationState::Draft => Color::rgb(0xffa861),
        TranslationState::Untranslated => ERROR_COLOR,
        TranslationState::Borrowed => ACCENT_COLOR,
        TranslationState::Review => WARNING_COLOR,
        TranslationState::Malformed => Color::rgb(0xe79bff),
    };
    (standing.name(), color)
}

/// The side of a rectangle that a text is drawn against.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Left,
    Right,
}

impl Edge {
    /// Returns the side where reading `text` starts.
    pub fn leading(text: &Text<'_>) -> Self {
        if text.is_right_to_left() {
            Self::Right
        } else {
            Self::Left
        }
    }

    /// Returns the top left corner for `block` against this side of `rect`, centred vertically.
    pub fn position(self, block: &TextBlock, rect: Rect) -> Point {
        let x = match self {
            Self::Left => rect.x,
            Self::Right => rect.right() - block.size().x,
        };
        Point::new(x, rect.centre().y - block.size().y / 2.0)
    }
}

/// Draws widgets for one frame, and collects the regions that can be clicked.
pub(super) struct Widgets<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    /// The scale of the panels: the size here of one pixel of a window 720 high.
    pub unit: f32,
    /// Where the mouse is.
    pointer: Option<Point>,
    /// The language of the labels.
    english: LanguageId,
    /// What can be clicked, from back to front.
    pub regions: Vec<(Rect, PanelAction)>,
    /// The top left corner of the text in the field that was drawn, and its caret.
    pub field: Option<(Point, Rect)>,
}

impl<'p, 'a> Widgets<'p, 'a> {
    pub fn new(painter: &'p mut Painter<'a>, pointer: Option<Point>) -> Self {
        let unit = (painter.window.h / 720.0).min(painter.window.w / 1100.0);
        Self {
            painter,
            unit,
            pointer,
            english: LanguageId::english(),
            regions: Vec::new(),
            field: None,
        }
    }

    /// Lays `text` out at `size` units, or as much smaller as it takes to fit `space`.
    pub fn text_block(
        &mut self,
        text: &Text<'_>,
        size: f32,
        space: Point,
        color: Color,
    ) -> Rc<TextBlock> {
        self.painter.text_block(
            text,
            TextBox::shrinking(size * self.unit, space, Align::Start),
            color,
        )
    }

    /// Lays out `words` of translator mode's own, in English, wrapped at `width`.
    pub fn label(&mut self, words: &str, size: f32, width: f32, color: Color) -> Rc<TextBlock> {
        let english = self.english.clone();
        self.text_block(
            &Text::plain(words, &english),
            size,
            Point::new(width, 130.0 * self.unit),
            color,
        )
    }

    /// Draws `block` against one side of `rect`, centred vertically.
    pub fn draw_text(&mut self, block: &TextBlock, rect: Rect, edge: Edge) {
        self.painter.draw_text(block, edge.position(block, rect));
    }

    /// Draws the background and border of a panel.
    pub fn draw_card(&mut self, rect: Rect) {
        self.painter.fill_rounded(
            rect.inset(-self.unit.max(1.0)),
            11.0 * self.unit,
            MUTED_COLOR.mix(PANEL_COLOR, 0.5),
        );
        self.painter
            .fill_rounded(rect, 10.0 * self.unit, PANEL_COLOR);
    }

    /// Draws `words` on a patch of `color` with its top left corner at `at`. Returns its bounds.
    pub fn draw_badge(&mut self, words: &str, at: Point, color: Color) -> Rect {
        let block = self.label(words, 13.0, f32::MAX, FIELD_COLOR);
        let rect = Rect::at(at, block.size() + Point::new(12.0, 3.0) * self.unit)
            .kept_inside(self.painter.window);
        self.painter.fill_rounded(rect, 5.0 * self.unit, color);
        self.painter.draw_text_centred(&block, rect.centre());
        rect
    }

    /// Makes a click in `rect` do `action`. Returns whether the mouse is over it.
    pub fn add_region(&mut self, rect: Rect, action: PanelAction) -> bool {
        self.regions.push((rect, action));
        self.pointer.is_some_and(|at| rect.contains(at))
    }

    /// Draws a row of buttons from `at`. Each has a label, the name of its key (which may be
    /// empty), an action, and whether it stands out.
    pub fn draw_button_row(
        &mut self,
        mut at: Point,
        height: f32,
        all: &[(&str, &str, PanelAction, bool)],
    ) {
        for &(words, key, action, is_chosen) in all {
            let (words, key) = (
                self.label(words, 15.0, f32::MAX, TEXT_COLOR),
                self.label(key, 13.0, f32::MAX, MUTED_COLOR),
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
            let background = if is_chosen {
                SELECTION_COLOR
            } else {
                BUTTON_COLOR
            };
            let is_highlighted = self.add_region(rect, action);
            self.painter.fill_rounded(
                rect,
                6.0 * self.unit,
                background.mix(TEXT_COLOR, if is_highlighted { 0.14 } else { 0.0 }),
            );
            let inner = rect.inset(11.0 * self.unit);
            self.draw_text(
                &words,
                Rect {
                    y: rect.y,
                    h: rect.h,
                    ..inner
                },
                Edge::Left,
            );
            self.draw_text(
                &key,
                Rect {
                    y: rect.y,
                    h: rect.h,
                    ..inner
                },
                Edge::Right,
            );
            at.x += rect.w + 6.0 * self.unit;
        }
    }

    /// Returns the height that `field` needs to show all its text at this `width`.
    pub fn field_height(&mut self, field: &mut TextField, size: f32, width: f32) -> f32 {
        let look = field.layout(
            &mut self.painter.cache.typesetter,
            size * self.unit,
            width - 20.0 * self.unit,
        );
        look.layout.size.y.max(size * 1.5 * self.unit) + 12.0 * self.unit
    }

    /// Draws `field` in `rect`, scrolled to its caret.
    pub fn draw_field(&mut self, field: &mut TextField, size: f32, rect: Rect) {
        let unit = self.unit;
        let inner = Rect::centred_on(rect.centre(), rect.size() - Point::new(20.0, 12.0) * unit);
        let look = field.layout(&mut self.painter.cache.typesetter, size * unit, inner.w);
        let caret = look.caret.unwrap_or_default();
        let corner = inner.origin() - Point::new(0.0, (caret.bottom() - inner.h).max(0.0));
        let placed = |part: &Rect| Rect::at(corner + part.origin(), part.size());
        self.painter
            .fill_rounded(rect.inset(-1.5 * unit), 7.0 * unit, ACCENT_COLOR);
        self.painter.fill_rounded(rect, 6.0 * unit, FIELD_COLOR);
        self.painter.clipped(rect, |painter| {
            for part in &look.selection {
                painter.fill(placed(part), SELECTION_COLOR);
            }
            for part in look.composing.iter().map(placed) {
                painter.fill(
                    Rect {
                        y: part.bottom() - 3.0 * unit,
                        h: 2.0 * unit,
                        ..part
                    },
                    ACCENT_COLOR,
                );
            }
            let indent = look.layout.indent;
            let block = painter.block_from_layout(
                (field.displayed_text(), inner.w.to_bits()),
                look.layout,
                TEXT_COLOR,
            );
            painter.draw_text(&block, corner + Point::new(indent, 0.0));
            painter.fill(placed(&caret), TEXT_COLOR);
        });
        self.add_region(rect, PanelAction::Field);
        self.field = Some((corner, placed(&caret)));
    }
}
