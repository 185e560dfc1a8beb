//! An editable text field: its selection, undo and redo, and the text that an input method (IME) is
//! still composing. It wraps `parley`'s editor, and draws nothing itself.

use parley::{Affinity, Cursor, PlainEditor, PlainEditorDriver, Selection};

use super::layout::{self, GlyphStyle};
use super::{Layout, Text, Typesetter};
use crate::geometry::{Point, Rect};
use crate::locale::LanguageId;

/// Where a key moves the caret. Left and right are as seen on screen, in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// One character to the left.
    Left,
    /// One character to the right.
    Right,
    /// One word to the left.
    WordLeft,
    /// One word to the right.
    WordRight,
    /// The line above.
    Up,
    /// The line below.
    Down,
    /// The start of the caret's line.
    LineStart,
    /// The end of the caret's line.
    LineEnd,
    /// The start of the whole text.
    Start,
    /// The end of the whole text.
    End,
}

/// What moving the caret does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionMode {
    /// Leaves nothing selected.
    Collapse,
    /// Extends the selection to the caret's new place, as when Shift is held.
    Extend,
}

/// One editing command for a text field. Points are measured from the field's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Inserts text in place of the selection.
    Type(String),
    /// Sets the text that an input method has composed so far. It is empty when composing stops.
    Compose(String),
    /// Moves the caret.
    Move(Motion, SelectionMode),
    /// Puts the caret at a point.
    Click(Point),
    /// Extends the selection to a point.
    DragTo(Point),
    /// Selects the word at a point.
    SelectWord(Point),
    /// Selects the whole text.
    SelectAll,
    /// Deletes the selection, or else the character before the caret.
    Backspace,
    /// Deletes the selection, or else the word before the caret.
    BackspaceWord,
    /// Deletes the selection, or else the character after the caret.
    Delete,
    /// Deletes the selection, or else the word after the caret.
    DeleteWord,
    /// Gives the selection to the host, for the clipboard.
    Copy,
    /// Gives the selection to the host, for the clipboard, and deletes it.
    Cut,
    /// Does nothing in a field. The host, which has the clipboard, turns it into [`Self::Type`].
    Paste,
    /// Takes back the last change.
    Undo,
    /// Makes again the last change that was taken back.
    Redo,
}

/// A state of the field that undo or redo can return to.
struct Snapshot {
    text: String,
    /// The byte at which the selection was started.
    anchor: usize,
    /// The byte at the selection's other end, where the caret is.
    focus: usize,
}

/// A text that is being edited. It may have several lines.
pub struct TextField {
    editor: PlainEditor<GlyphStyle>,
    language: LanguageId,
    /// The font size, width and number of font families that the editor was last given. Setting
    /// them again would make it lay the text out again.
    layout_inputs: (f32, f32, usize),
    redo_stack: Vec<Snapshot>,
    undo_stack: Vec<Snapshot>,
    /// Whether the last edit typed a letter. Letters typed in a row are undone together.
    is_in_word: bool,
}

/// All that is needed to draw a [`TextField`], measured from its top left corner.
pub struct FieldLayout {
    /// The text. It is to be drawn `layout.indent` from the field's left edge.
    pub layout: Layout,
    /// The boxes that cover the selected text.
    pub selection: Vec<Rect>,
    /// The boxes that cover the text that an input method is composing.
    pub composing: Vec<Rect>,
    /// `None` while an input method hides the caret.
    pub caret: Option<Rect>,
}

fn to_rect(bounds: parley::BoundingBox) -> Rect {
    Rect::new(
        bounds.x0 as f32,
        bounds.y0 as f32,
        bounds.width() as f32,
        bounds.height() as f32,
    )
}

impl TextField {
    /// Returns a field with all of `text` selected, so that typing replaces it.
    pub fn new(text: &str, language: &LanguageId, typesetter: &mut Typesetter) -> Self {
        let mut field = Self {
            editor: PlainEditor::new(16.0),
            language: language.clone(),
            layout_inputs: (0.0, 0.0, 0),
            redo_stack: Vec::new(),
            undo_stack: Vec::new(),
            is_in_word: false,
        };
        field
            .editor
            .set_base_direction(layout::base_direction(language.is_right_to_left()));
        field.editor.set_text(text);
        field.layout(typesetter, 16.0, 1000.0);
        field.driver(typesetter).select_all();
        field
    }

    /// Returns the text, without what an input method is still composing.
    pub fn text(&self) -> String {
        self.editor.text().to_string()
    }

    /// Returns the text as it is displayed, with what an input method is still composing.
    pub fn displayed_text(&self) -> &str {
        self.editor.raw_text()
    }

    pub fn is_composing(&self) -> bool {
        self.editor.is_composing()
    }

    /// Borrows the editor together with the fonts, which `parley` needs for any change.
    fn driver<'a>(
        &'a mut self,
        typesetter: &'a mut Typesetter,
    ) -> PlainEditorDriver<'a, GlyphStyle> {
        self.editor
            .driver(&mut typesetter.fonts.context, &mut typesetter.context)
    }

    fn snapshot(&self) -> Snapshot {
        let selection = self.editor.raw_selection();
        Snapshot {
            text: self.text(),
            anchor: selection.anchor().index(),
            focus: selection.focus().index(),
        }
    }

    /// Applies `edit`. For a copy or a cut, returns the text to put on the clipboard.
    pub fn edit(&mut self, edit: Edit, typesetter: &mut Typesetter) -> Option<String> {
        // While an input method is composing, the editing keys belong to it.
        let is_editing_key = !matches!(
            edit,
            Edit::Type(_) | Edit::Compose(_) | Edit::Click(_) | Edit::DragTo(_)
        );
        if self.is_composing() && is_editing_key {
            return None;
        }
        let (before, selected) = (
            self.snapshot(),
            self.editor.selected_text().map(str::to_owned),
        );
        let is_letter = matches!(&edit, Edit::Type(text)
            if text.chars().count() == 1 && !text.contains(char::is_whitespace));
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
            Edit::Move(motion, mode) => move_caret(&mut driver, *motion, *mode),
            Edit::Click(at) => {
                driver.clear_compose();
                driver.move_to_point(at.x, at.y);
            }
            Edit::DragTo(at) => driver.extend_selection_to_point(at.x, at.y),
            Edit::SelectWord(at) => driver.select_word_at_point(at.x, at.y),
            Edit::SelectAll => driver.select_all(),
            Edit::Backspace => driver.backdelete(),
            Edit::BackspaceWord => driver.backdelete_word(),
            Edit::Delete => driver.delete(),
            Edit::DeleteWord => driver.delete_word(),
            Edit::Cut => driver.delete_selection(),
            Edit::Copy | Edit::Paste => {}
            Edit::Undo => {
                self.undo(typesetter);
                return None;
            }
            Edit::Redo => {
                self.redo(typesetter);
                return None;
            }
        }
        let was_in_word = std::mem::replace(&mut self.is_in_word, is_letter);
        if self.text() != before.text && !(was_in_word && is_letter) {
            self.undo_stack.push(before);
            self.redo_stack.clear();
        }
        selected.filter(|_| matches!(edit, Edit::Copy | Edit::Cut))
    }

    fn undo(&mut self, typesetter: &mut Typesetter) {
        if let Some(earlier) = self.undo_stack.pop() {
            self.redo_stack.push(self.snapshot());
            self.restore(&earlier, typesetter);
        }
    }

    fn redo(&mut self, typesetter: &mut Typesetter) {
        if let Some(later) = self.redo_stack.pop() {
            self.undo_stack.push(self.snapshot());
            self.restore(&later, typesetter);
        }
    }

    /// Returns the field to the text and the selection of `snapshot`.
    fn restore(&mut self, snapshot: &Snapshot, typesetter: &mut Typesetter) {
        self.is_in_word = false;
        self.editor.set_text(&snapshot.text);
        self.driver(typesetter)
            .select_byte_range(snapshot.anchor, snapshot.focus);
    }

    /// Lays the field out in a font of `size` pixels, wrapped at `width`.
    pub fn layout(&mut self, typesetter: &mut Typesetter, size: f32, width: f32) -> FieldLayout {
        let families = typesetter.families_for(&Text::plain(self.displayed_text(), &self.language));
        if std::mem::replace(&mut self.layout_inputs, (size, width, families.len()))
            != self.layout_inputs
        {
            self.editor.set_width(Some(width));
            // The lines are high enough for any script, so they do not jump during typing.
            for style in layout::base_styles(families, size, (size * 1.5).round(), &self.language) {
                self.editor.edit_styles().insert(style);
            }
        }
        let (text, composed) = (
            self.displayed_text().to_owned(),
            self.editor.raw_compose().clone(),
        );
        let mut driver = self.driver(typesetter);
        let shaped = driver.layout();
        let composing = composed.map(|range| {
            let [start, end] = [range.start, range.end]
                .map(|at| Cursor::from_byte_index(shaped, at, Affinity::Downstream));
            Selection::new(start, end).geometry(shaped)
        });
        let rects = |boxes: Vec<(parley::BoundingBox, usize)>| {
            boxes
                .into_iter()
                .map(|(bounds, _)| to_rect(bounds))
                .collect()
        };
        FieldLayout {
            layout: layout::extract_layout(shaped, &text, size),
            composing: rects(composing.unwrap_or_default()),
            selection: rects(self.editor.selection_geometry()),
            caret: self
                .editor
                .cursor_geometry((size / 12.0).max(1.0))
                .map(to_rect),
        }
    }
}

/// Calls the editor's method for `motion` and `mode`.
fn move_caret(driver: &mut PlainEditorDriver<'_, GlyphStyle>, motion: Motion, mode: SelectionMode) {
    use SelectionMode::{Collapse, Extend};
    match (motion, mode) {
        (Motion::Left, Collapse) => driver.move_left(),
        (Motion::Left, Extend) => driver.select_left(),
        (Motion::Right, Collapse) => driver.move_right(),
        (Motion::Right, Extend) => driver.select_right(),
        (Motion::WordLeft, Collapse) => driver.move_word_left(),
        (Motion::WordLeft, Extend) => driver.select_word_left(),
        (Motion::WordRight, Collapse) => driver.move_word_right(),
        (Motion::WordRight, Extend) => driver.select_word_right(),
        (Motion::Up, Collapse) => driver.move_up(),
        (Motion::Up, Extend) => driver.select_up(),
        (Motion::Down, Collapse) => driver.move_down(),
        (Motion::Down, Extend) => driver.select_down(),
        (Motion::LineStart, Collapse) => driver.move_to_line_start(),
        (Motion::LineStart, Extend) => driver.select_to_line_start(),
        (Motion::LineEnd, Collapse) => driver.move_to_line_end(),
        (Motion::LineEnd, Extend) => driver.select_to_line_end(),
        (Motion::Start, Collapse) => driver.move_to_text_start(),
        (Motion::Start, Extend) => driver.select_to_text_start(),
        (Motion::End, Collapse) => driver.move_to_text_end(),
        (Motion::End, Extend) => driver.select_to_text_end(),
    }
}
