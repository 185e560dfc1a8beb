//! Translator mode: ids over the texts on screen, an editor for one text, and a list of all lines.
//!
//! It is a tool and not part of the game, so it has its own colours and is always in English. It
//! writes no file: it asks the game to store a translation with [`Request::StoreTranslation`].

mod annotations;
mod context;
mod editor;
mod finder;
mod index;
mod widgets;

use self::editor::TranslationEditor;
use self::finder::LineFinder;
use self::widgets::{PanelAction, Widgets};
use super::input::{Input, Key};
use super::notice::Notice;
use super::painter::{Painter, ShownText};
use super::request::{Request, WriteOutcome};
use crate::geometry::{Point, Rect};
use crate::locale::LineKey;
use crate::project::TextRef;
use crate::text::Edit;

pub(super) use self::context::PanelContext;

/// The state of translator mode.
#[derive(Default)]
pub(super) struct TranslatorMode {
    /// Whether each text on screen is tagged with its id.
    shows_ids: bool,
    /// The editor, while it is open.
    editor: Option<TranslationEditor>,
    /// The list of all lines. It is kept when closed, so that it keeps its query and index.
    finder: Option<LineFinder>,
    /// Whether `finder` is open.
    is_finding: bool,
    /// Whether the game is paused at a line that was jumped to, until the translator plays on.
    pub is_frozen: bool,
    /// The line that was last jumped to or edited.
    current: Option<TextRef>,
    /// Where the mouse is.
    pointer: Option<Point>,
    /// Whether the mouse is selecting text in the field.
    is_dragging: bool,
    /// The game's texts that were in view in the last frame.
    texts: Vec<ShownText>,
    /// What could be clicked in the last frame, from back to front.
    regions: Vec<(Rect, PanelAction)>,
    /// Where the open panel's text field was in the last frame: the top left corner of its text,
    /// and its caret.
    pub field: Option<(Point, Rect)>,
}

impl TranslatorMode {
    /// Whether the editor or the list of lines is open. An open panel takes nearly all input.
    pub fn is_open(&self) -> bool {
        self.editor.is_some() || self.is_finding
    }

    /// Returns the entry that is being edited, and its unsaved text.
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.editor.as_ref().and_then(TranslationEditor::draft)
    }

    /// Drops everything that refers to a line by its index, after the scripts have changed.
    pub fn forget_lines(&mut self) {
        (self.current, self.texts) = (None, Vec::new());
        if let Some(editor) = &mut self.editor {
            editor.subject = None;
        }
        self.invalidate_index();
    }

    /// Marks the list of lines as out of date, after the text or language has changed.
    pub fn invalidate_index(&mut self) {
        if let Some(finder) = &mut self.finder {
            finder.invalidate_index();
        }
    }

    /// Handles `input`, and returns what the game is to do about it. Returns `None` if the input is
    /// not for translator mode, and is to go on to the game.
    pub fn input(&mut self, context: &mut PanelContext<'_>, input: &Input) -> Option<Vec<Request>> {
        let field = self.field.map_or(Point::default(), |(corner, _)| corner);
        let action = match *input {
            Input::Key(Key::ToggleIds) => {
                self.shows_ids = !self.shows_ids;
                return Some(Vec::new());
            }
            Input::Key(Key::Reload | Key::FullScreen) => return None,
            Input::Pointer(at) => {
                self.pointer = at;
                let dragged = at
                    .filter(|_| self.is_dragging)
                    .map(|at| self.edit(context, Edit::DragTo(at - field)));
                return dragged.or(self.is_open().then(Vec::new));
            }
            Input::Key(Key::EditText) if !self.is_open() => PanelAction::Edit(self.text_to_edit()?),
            Input::Key(Key::FindLine) if self.is_finding => PanelAction::Close,
            Input::Key(Key::FindLine) => PanelAction::Find,
            Input::Key(Key::NextLine) if self.editor.is_some() => PanelAction::SaveAndNext,
            Input::Key(Key::NextLine) => PanelAction::Next,
            Input::Key(Key::NextLanguage) if self.editor.is_none() => {
                self.invalidate_index();
                return None;
            }
            Input::Click { at, .. } => {
                match self.regions.iter().rfind(|(rect, _)| rect.contains(at)) {
                    Some(&(_, PanelAction::Field)) => {
                        self.is_dragging = true;
                        return Some(self.edit(context, Edit::Click(at - field)));
                    }
                    Some(&(_, action)) => action,
                    None if self.is_open() => return Some(Vec::new()),
                    None => return self.unfreeze(),
                }
            }
            Input::Release { at, is_double } => {
                let selects = std::mem::take(&mut self.is_dragging) && is_double;
                return selects.then(|| self.edit(context, Edit::SelectWord(at - field)));
            }
            _ if !self.is_open() => return self.unfreeze(),
            _ if self.is_composing() && matches!(input, Input::Key(_)) => return Some(Vec::new()),
            Input::Key(Key::Cancel) => PanelAction::Close,
            _ => {
                let asked = match (&mut self.editor, &mut self.finder) {
                    (Some(editor), _) => editor.action_for(input, &self.texts),
                    (None, finder) => finder.as_mut().and_then(|finder| finder.action_for(input)),
                };
                match (asked, input) {
                    (Some(action), _) => action,
                    (None, Input::Edit(edit)) => return Some(self.edit(context, edit.clone())),
                    (None, _) => return Some(Vec::new()),
                }
            }
        };
        Some(self.perform(context, action))
    }

    /// Lets the game run again. Returns `None`, so that the input goes on to the game.
    fn unfreeze(&mut self) -> Option<Vec<Request>> {
        self.is_frozen = false;
        None
    }

    /// Whether an input method is composing text in the open panel. Keys are then meant for it.
    fn is_composing(&self) -> bool {
        match (&self.editor, &self.finder) {
            (Some(editor), _) => editor.field.is_composing(),
            (None, Some(finder)) => finder.query.is_composing(),
            (None, None) => false,
        }
    }

    /// Applies `edit` to the field of the open panel. Returns a request if it copied text.
    fn edit(&mut self, context: &mut PanelContext<'_>, edit: Edit) -> Vec<Request> {
        let copied = match (&mut self.editor, &mut self.finder) {
            (Some(editor), _) => editor.edit(context, edit),
            (None, Some(finder)) => finder.edit(context, edit),
            (None, None) => None,
        };
        copied.map(Request::Copy).into_iter().collect()
    }

    /// Returns the text that [`Key::EditText`] opens in the editor: the one just jumped to, the one
    /// under the mouse, or else the one drawn last, which is the spoken line or the name of what is
    /// pointed at.
    fn text_to_edit(&self) -> Option<TextRef> {
        let under = self.pointer.and_then(|at| {
            self.texts
                .iter()
                .rfind(|text| text.rect.inset(-4.0).contains(at))
        });
        let last = self
            .texts
            .iter()
            .rfind(|text| text.subject.engine().is_none())
            .or(self.texts.last());
        self.current
            .filter(|_| self.is_frozen)
            .or(under.or(last).map(|text| text.subject))
    }

    /// Carries out `action`. While the editor is open, most actions are passed on to it.
    fn perform(&mut self, context: &mut PanelContext<'_>, action: PanelAction) -> Vec<Request> {
        if let Some(editor) = &mut self.editor {
            match action {
                PanelAction::Close => self.editor = None,
                PanelAction::Edit(_) | PanelAction::Find if editor.warn_if_unsaved() => {
                    return Vec::new();
                }
                PanelAction::Edit(_) | PanelAction::Find => {}
                _ => return editor.perform(context, action).into_iter().collect(),
            }
        }
        let finder = self.finder.get_or_insert_with(|| LineFinder::new(context));
        match action {
            PanelAction::Close => self.is_finding = false,
            PanelAction::Find => {
                // The list may have been closed in the middle of a composition.
                finder.edit(context, Edit::Compose(String::new()));
                finder.edit(context, Edit::SelectAll);
                (self.editor, self.is_finding) = (None, true);
            }
            PanelAction::Edit(subject) => self.open_editor(context, subject),
            PanelAction::Filter(filter) => finder.filter_by(filter),
            PanelAction::Go(subject) => return self.go_to(subject),
            PanelAction::Next => match finder.next_to_do(context.view, self.current) {
                Some(subject) => {
                    self.open_editor(context, subject);
                    return self.go_to(subject);
                }
                None => context.notices.flash(Notice::Literal(
                    "No line needs work in this language".to_owned(),
                )),
            },
            // These are the editor's, and mean nothing without it.
            PanelAction::Field
            | PanelAction::Save
            | PanelAction::SaveAndNext
            | PanelAction::CopyBase
            | PanelAction::KeepMine
            | PanelAction::TakeTheirs => {}
        }
        Vec::new()
    }

    /// Asks the game to show `subject`, and pauses it there.
    fn go_to(&mut self, subject: TextRef) -> Vec<Request> {
        (self.current, self.is_finding, self.is_frozen) = (Some(subject), false, true);
        vec![Request::GoTo(subject)]
    }

    /// Opens the editor for `subject`, or shows a notice of why it cannot be edited.
    fn open_editor(&mut self, context: &mut PanelContext<'_>, subject: TextRef) {
        match TranslationEditor::new(context, subject) {
            Ok(editor) => {
                (self.editor, self.current, self.is_finding) = (Some(editor), Some(subject), false)
            }
            Err(why) => context.notices.flash(Notice::Literal(why)),
        }
    }

    /// Handles the outcome of a save. Success closes the editor, and a failure is shown in it.
    pub fn handle_write_outcome(
        &mut self,
        context: &mut PanelContext<'_>,
        outcome: WriteOutcome,
    ) -> Vec<Request> {
        let Some(editor) = self
            .editor
            .as_mut()
            .filter(|_| outcome != WriteOutcome::Stored)
        else {
            context.notices.flash(Notice::Literal("Saved".to_owned()));
            let wants_next = self.editor.take().is_some_and(|editor| editor.wants_next);
            return if wants_next {
                self.perform(context, PanelAction::Next)
            } else {
                Vec::new()
            };
        };
        editor.show_failure(outcome);
        Vec::new()
    }

    /// Draws translator mode over the frame, and remembers the frame's texts and its own regions.
    pub fn draw(&mut self, painter: &mut Painter<'_>) {
        self.texts = painter
            .texts
            .iter()
            .filter(|text| text.rect.w > 0.0 && text.rect.h > 0.0)
            .cloned()
            .collect();
        let mut widgets = Widgets::new(painter, self.pointer);
        let edited = self.editor.as_ref().and_then(|editor| editor.subject);
        for text in self
            .texts
            .iter()
            .filter(|text| Some(text.subject) == edited)
        {
            let rect = text.rect.inset(-6.0 * widgets.unit);
            annotations::draw_outline(&mut widgets, rect);
        }
        if self.shows_ids {
            annotations::draw_ids(&mut widgets, &self.texts);
        }
        match (&mut self.editor, &mut self.finder) {
            (Some(editor), _) => editor.draw(&mut widgets, &self.texts),
            (None, Some(finder)) if self.is_finding => finder.draw(&mut widgets),
            _ => annotations::draw_key_help(&mut widgets, self.is_frozen),
        }
        (self.regions, self.field) = (widgets.regions, widgets.field);
    }
}
