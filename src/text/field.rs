//! Text that is being typed: its selection, what an input method is composing, and undo.

use parley::{Affinity, Cursor, PlainEditor, PlainEditorDriver, Selection};

use super::layout::{self, Marked};
use super::{Layout, Text, Typesetter};
use crate::geometry::{Point, Rect};
use crate::locale::LanguageId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Up,
    Down,
    LineStart,
    LineEnd,
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Type(String),
    /// What an input method has so far. Empty when it stops.
    Compose(String),
    /// With whether the selection grows.
    Move(Motion, bool),
    /// A point from the field's corner, with whether the selection grows.
    Point(Point, bool),
    SelectWord(Point),
    SelectAll,
    /// With whether it is a whole word.
    Backspace(bool),
    Delete(bool),
    Copy,
    Cut,
    /// A host turns this into [`Self::Type`].
    Paste,
    Undo,
    Redo,
}

/// The text, and the two ends of its selection.
type Version = (String, usize, usize);

pub struct Field {
    editor: PlainEditor<Marked>,
    language: LanguageId,
    /// The font size, the width and the number of fonts that it was last laid out with.
    setting: (f32, f32, usize),
    undone: Vec<Version>,
    earlier: Vec<Version>,
    /// Whether the last edit was a letter, which the next is undone together with.
    is_in_word: bool,
}

/// A field as it is drawn, from its top left corner.
pub struct FieldLook {
    /// Its glyphs start at `layout.indent`.
    pub layout: Layout,
    pub selection: Vec<Rect>,
    pub composing: Vec<Rect>,
    pub caret: Option<Rect>,
}

fn rect(bounds: parley::BoundingBox) -> Rect {
    Rect::new(
        bounds.x0 as f32,
        bounds.y0 as f32,
        bounds.width() as f32,
        bounds.height() as f32,
    )
}

impl Field {
    /// All of `text` is selected, so that typing replaces it.
    pub fn new(text: &str, language: &LanguageId, typesetter: &mut Typesetter) -> Self {
        let mut field = Self {
            editor: PlainEditor::new(16.0),
            language: language.clone(),
            setting: (0.0, 0.0, 0),
            undone: Vec::new(),
            earlier: Vec::new(),
            is_in_word: false,
        };
        field
            .editor
            .set_base_direction(layout::direction(language.is_right_to_left()));
        field.editor.set_text(text);
        field.look(typesetter, 16.0, 1000.0);
        field.driver(typesetter).select_all();
        field
    }

    /// Without what is being composed.
    pub fn text(&self) -> String {
        self.editor.text().to_string()
    }

    /// With it.
    pub fn shown(&self) -> &str {
        self.editor.raw_text()
    }

    pub fn is_composing(&self) -> bool {
        self.editor.is_composing()
    }

    fn driver<'a>(&'a mut self, typesetter: &'a mut Typesetter) -> PlainEditorDriver<'a, Marked> {
        self.editor
            .driver(&mut typesetter.fonts.context, &mut typesetter.context)
    }

    fn version(&self) -> Version {
        let selection = self.editor.raw_selection();
        (
            self.text(),
            selection.anchor().index(),
            selection.focus().index(),
        )
    }

    /// Gives what is to go on the clipboard.
    pub fn edit(&mut self, edit: Edit, typesetter: &mut Typesetter) -> Option<String> {
        let is_for_method = !matches!(edit, Edit::Type(_) | Edit::Compose(_) | Edit::Point(..));
        if self.is_composing() && is_for_method {
            return None;
        }
        let (before, selected) = (
            self.version(),
            self.editor.selected_text().map(str::to_owned),
        );
        let is_letter = matches!(&edit, Edit::Type(text) if text.chars().count() == 1 && !text.contains(char::is_whitespace));
        let mut driver = self.driver(typesetter);
        match &edit {
            Edit::Type(text) => {
                driver.clear_compose();
                let is_kept = |c: &char| !c.is_control() || *c == '\n';
                driver.insert_or_replace_selection(
                    &text
                        .replace('\t', " ")
                        .chars()
                        .filter(is_kept)
                        .collect::<String>(),
                );
            }
            Edit::Compose(text) if text.is_empty() => driver.clear_compose(),
            Edit::Compose(text) => driver.set_compose(text, Some((text.len(), text.len()))),
            Edit::Move(motion, selects) => go(&mut driver, *motion, *selects),
            Edit::Point(at, false) => {
                driver.clear_compose();
                driver.move_to_point(at.x, at.y);
            }
            Edit::Point(at, true) => driver.extend_selection_to_point(at.x, at.y),
            Edit::SelectWord(at) => driver.select_word_at_point(at.x, at.y),
            Edit::SelectAll => driver.select_all(),
            Edit::Backspace(false) => driver.backdelete(),
            Edit::Backspace(true) => driver.backdelete_word(),
            Edit::Delete(false) => driver.delete(),
            Edit::Delete(true) => driver.delete_word(),
            Edit::Cut => driver.delete_selection(),
            Edit::Copy | Edit::Paste => {}
            Edit::Undo | Edit::Redo => {
                self.travel(edit == Edit::Undo, typesetter);
                return None;
            }
        }
        let was_in_word = std::mem::replace(&mut self.is_in_word, is_letter);
        if self.text() != before.0 && !(was_in_word && is_letter) {
            self.earlier.push(before);
            self.undone.clear();
        }
        selected.filter(|_| matches!(edit, Edit::Copy | Edit::Cut))
    }

    fn travel(&mut self, is_back: bool, typesetter: &mut Typesetter) {
        let now = self.version();
        let (from, to) = if is_back {
            (&mut self.earlier, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.earlier)
        };
        let Some((text, anchor, focus)) = from.pop() else {
            return;
        };
        to.push(now);
        self.is_in_word = false;
        self.editor.set_text(&text);
        self.driver(typesetter).select_byte_range(anchor, focus);
    }

    pub fn look(&mut self, typesetter: &mut Typesetter, size: f32, width: f32) -> FieldLook {
        let stack = typesetter.fonts_for(&Text::plain(self.shown(), &self.language));
        if std::mem::replace(&mut self.setting, (size, width, stack.len())) != self.setting {
            self.editor.set_width(Some(width));
            // Every script has room, so that the lines do not jump as they are typed.
            for style in layout::styles(stack, size, (size * 1.5).round(), &self.language) {
                self.editor.edit_styles().insert(style);
            }
        }
        let (text, composed) = (self.shown().to_owned(), self.editor.raw_compose().clone());
        let mut driver = self.driver(typesetter);
        let shaped = driver.layout();
        let composing = composed.map(|range| {
            let [start, end] = [range.start, range.end]
                .map(|at| Cursor::from_byte_index(shaped, at, Affinity::Downstream));
            Selection::new(start, end).geometry(shaped)
        });
        let rects = |boxes: Vec<(parley::BoundingBox, usize)>| {
            boxes.into_iter().map(|(bounds, _)| rect(bounds)).collect()
        };
        FieldLook {
            layout: layout::collect(shaped, &text, size),
            composing: rects(composing.unwrap_or_default()),
            selection: rects(self.editor.selection_geometry()),
            caret: self
                .editor
                .cursor_geometry((size / 12.0).max(1.0))
                .map(rect),
        }
    }
}

fn go(driver: &mut PlainEditorDriver<'_, Marked>, motion: Motion, selects: bool) {
    match (motion, selects) {
        (Motion::Left, false) => driver.move_left(),
        (Motion::Left, true) => driver.select_left(),
        (Motion::Right, false) => driver.move_right(),
        (Motion::Right, true) => driver.select_right(),
        (Motion::WordLeft, false) => driver.move_word_left(),
        (Motion::WordLeft, true) => driver.select_word_left(),
        (Motion::WordRight, false) => driver.move_word_right(),
        (Motion::WordRight, true) => driver.select_word_right(),
        (Motion::Up, false) => driver.move_up(),
        (Motion::Up, true) => driver.select_up(),
        (Motion::Down, false) => driver.move_down(),
        (Motion::Down, true) => driver.select_down(),
        (Motion::LineStart, false) => driver.move_to_line_start(),
        (Motion::LineStart, true) => driver.select_to_line_start(),
        (Motion::LineEnd, false) => driver.move_to_line_end(),
        (Motion::LineEnd, true) => driver.select_to_line_end(),
        (Motion::Start, false) => driver.move_to_text_start(),
        (Motion::Start, true) => driver.select_to_text_start(),
        (Motion::End, false) => driver.move_to_text_end(),
        (Motion::End, true) => driver.select_to_text_end(),
    }
}
