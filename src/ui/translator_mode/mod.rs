//! Translator mode: ids over the texts on screen, an editor for them, and a list of all lines.
//!
//! It is a tool and no part of the game, so it has its own colours, and is in English.

mod annotations;
mod editor;
mod finder;
mod widgets;

use self::editor::TranslationEditor;
use self::finder::LineFinder;
use self::widgets::{PanelAction, Widgets};
use super::painter::{Painter, Shown};
use super::{Input, Key, Notice, Notices, Request, View};
use crate::geometry::{Point, Rect};
use crate::locale::{EngineText, LanguageId, LineKey};
use crate::project::Subject;
use crate::text::{Edit, Typesetter};

/// A translation to be stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction {
    pub key: LineKey,
    pub engine: Option<EngineText>,
    pub language: LanguageId,
    /// What the file had when the translator began.
    pub seen: String,
    pub text: String,
}

/// What came of a [`Correction`].
#[derive(Clone, Debug, PartialEq)]
pub enum Receipt {
    Stored,
    /// Nothing was written, since the file now has this other text.
    Conflict(String),
    Failed(String),
}

/// What the desk works with.
pub(super) struct PanelContext<'a> {
    pub view: &'a View<'a>,
    pub typesetter: &'a mut Typesetter,
    pub notices: &'a mut Notices,
}

#[derive(Default)]
pub(super) struct TranslatorMode {
    shows_ids: bool,
    editor: Option<TranslationEditor>,
    finder: Option<LineFinder>,
    is_finding: bool,
    /// Whether the game stands still at a line that was gone to, until the translator plays on.
    pub is_frozen: bool,
    /// The line that was last gone to or edited.
    current: Option<Subject>,
    pointer: Option<Point>,
    is_dragging: bool,
    /// Of the last frame.
    texts: Vec<Shown>,
    regions: Vec<(Rect, PanelAction)>,
    /// The corner of the text in the field, and its caret.
    pub field: Option<(Point, Rect)>,
}

impl TranslatorMode {
    pub fn is_open(&self) -> bool {
        self.editor.is_some() || self.is_finding
    }

    /// The entry that is being edited, and its text as it stands.
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.editor.as_ref().and_then(TranslationEditor::draft)
    }

    /// Drops what names a line by its place, after the scripts have changed.
    pub fn forget_lines(&mut self) {
        (self.current, self.texts) = (None, Vec::new());
        self.editor
            .iter_mut()
            .for_each(|editor| editor.subject = None);
        self.invalidate_index();
    }

    pub fn invalidate_index(&mut self) {
        self.finder
            .iter_mut()
            .for_each(LineFinder::invalidate_index);
    }

    /// `None` if the input is for the game.
    pub fn input(&mut self, context: &mut PanelContext<'_>, input: &Input) -> Option<Vec<Request>> {
        let field = self.field.map_or(Point::default(), |(corner, _)| corner);
        let action = match *input {
            Input::Key(Key::Ids) => {
                self.shows_ids = !self.shows_ids;
                return Some(Vec::new());
            }
            Input::Key(Key::Reload | Key::FullScreen) => return None,
            Input::Pointer(at) => {
                self.pointer = at;
                let dragged = at
                    .filter(|_| self.is_dragging)
                    .map(|at| self.edit(context, Edit::Point(at - field, true)));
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
                        return Some(self.edit(context, Edit::Point(at - field, false)));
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

    fn unfreeze(&mut self) -> Option<Vec<Request>> {
        self.is_frozen = false;
        None
    }

    fn is_composing(&self) -> bool {
        let fields = self.editor.iter().map(|editor| &editor.field);
        fields
            .chain(self.finder.iter().map(|finder| &finder.query))
            .any(|field| field.is_composing())
    }

    fn edit(&mut self, context: &mut PanelContext<'_>, edit: Edit) -> Vec<Request> {
        let copied = match (&mut self.editor, &mut self.finder) {
            (Some(editor), _) => editor.edit(context, edit),
            (None, Some(finder)) => finder.edit(context, edit),
            (None, None) => None,
        };
        copied.map(Request::Copy).into_iter().collect()
    }

    /// The text that F4 means: the one just gone to, the one under the mouse, or else the one
    /// that is drawn last, which is what is said or pointed at.
    fn text_to_edit(&self) -> Option<Subject> {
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
            _ => {}
        }
        Vec::new()
    }

    fn go_to(&mut self, subject: Subject) -> Vec<Request> {
        (self.current, self.is_finding, self.is_frozen) = (Some(subject), false, true);
        vec![Request::GoTo(subject)]
    }

    fn open_editor(&mut self, context: &mut PanelContext<'_>, subject: Subject) {
        match TranslationEditor::new(context, subject) {
            Ok(editor) => {
                (self.editor, self.current, self.is_finding) = (Some(editor), Some(subject), false)
            }
            Err(why) => context.notices.flash(Notice::Literal(why)),
        }
    }

    pub fn receive(&mut self, context: &mut PanelContext<'_>, receipt: Receipt) -> Vec<Request> {
        let Some(editor) = self.editor.as_mut().filter(|_| receipt != Receipt::Stored) else {
            context.notices.flash(Notice::Literal("Saved".to_owned()));
            let wants_next = self.editor.take().is_some_and(|editor| editor.wants_next);
            return if wants_next {
                self.perform(context, PanelAction::Next)
            } else {
                Vec::new()
            };
        };
        editor.show_failure(receipt);
        Vec::new()
    }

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
