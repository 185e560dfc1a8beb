//! Translator mode: ids over the texts on screen, an editor for them, and a list of all lines.
//!
//! It is a tool and no part of the game, so it has its own colours, and is in English.

mod editor;
mod finder;
mod marks;
mod pen;

use self::editor::Editor;
use self::finder::Finder;
use self::pen::{Button, Pen};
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
pub(super) struct Tools<'a> {
    pub view: &'a View<'a>,
    pub typesetter: &'a mut Typesetter,
    pub notices: &'a mut Notices,
}

#[derive(Default)]
pub(super) struct Desk {
    shows_ids: bool,
    editor: Option<Editor>,
    finder: Option<Finder>,
    is_finding: bool,
    /// Whether the game stands still at a line that was gone to, until the translator plays on.
    pub is_holding: bool,
    /// The line that was last gone to or edited.
    current: Option<Subject>,
    pointer: Option<Point>,
    is_dragging: bool,
    /// Of the last frame.
    texts: Vec<Shown>,
    buttons: Vec<(Rect, Button)>,
    /// The corner of the text in the field, and its caret.
    pub field: Option<(Point, Rect)>,
}

impl Desk {
    pub fn is_open(&self) -> bool {
        self.editor.is_some() || self.is_finding
    }

    /// The entry that is being edited, and its text as it stands.
    pub fn draft(&self) -> Option<(LineKey, String)> {
        self.editor.as_ref().and_then(Editor::draft)
    }

    /// Drops what names a line by its place, after the scripts have changed.
    pub fn forget_lines(&mut self) {
        (self.current, self.texts) = (None, Vec::new());
        self.editor
            .iter_mut()
            .for_each(|editor| editor.subject = None);
        self.forget_rows();
    }

    pub fn forget_rows(&mut self) {
        self.finder.iter_mut().for_each(Finder::forget_rows);
    }

    /// `None` if the input is for the game.
    pub fn input(&mut self, tools: &mut Tools<'_>, input: &Input) -> Option<Vec<Request>> {
        let field = self.field.map_or(Point::default(), |(corner, _)| corner);
        let button = match *input {
            Input::Key(Key::Ids) => {
                self.shows_ids = !self.shows_ids;
                return Some(Vec::new());
            }
            Input::Key(Key::Reload | Key::FullScreen) => return None,
            Input::Pointer(at) => {
                self.pointer = at;
                let dragged = at
                    .filter(|_| self.is_dragging)
                    .map(|at| self.edit(tools, Edit::Point(at - field, true)));
                return dragged.or(self.is_open().then(Vec::new));
            }
            Input::Key(Key::EditText) if !self.is_open() => Button::Edit(self.pointed()?),
            Input::Key(Key::FindLine) if self.is_finding => Button::Close,
            Input::Key(Key::FindLine) => Button::Find,
            Input::Key(Key::NextLine) if self.editor.is_some() => Button::SaveAndNext,
            Input::Key(Key::NextLine) => Button::Next,
            Input::Key(Key::NextLanguage) if self.editor.is_none() => {
                self.forget_rows();
                return None;
            }
            Input::Click { at, .. } => {
                match self.buttons.iter().rfind(|(rect, _)| rect.contains(at)) {
                    Some(&(_, Button::Field)) => {
                        self.is_dragging = true;
                        return Some(self.edit(tools, Edit::Point(at - field, false)));
                    }
                    Some(&(_, button)) => button,
                    None if self.is_open() => return Some(Vec::new()),
                    None => return self.release(),
                }
            }
            Input::Release { at, is_double } => {
                let selects = std::mem::take(&mut self.is_dragging) && is_double;
                return selects.then(|| self.edit(tools, Edit::SelectWord(at - field)));
            }
            _ if !self.is_open() => return self.release(),
            _ if self.is_composing() && matches!(input, Input::Key(_)) => return Some(Vec::new()),
            Input::Key(Key::Cancel) => Button::Close,
            _ => {
                let asked = match (&mut self.editor, &mut self.finder) {
                    (Some(editor), _) => editor.meaning(input, &self.texts),
                    (None, finder) => finder.as_mut().and_then(|finder| finder.meaning(input)),
                };
                match (asked, input) {
                    (Some(button), _) => button,
                    (None, Input::Edit(edit)) => return Some(self.edit(tools, edit.clone())),
                    (None, _) => return Some(Vec::new()),
                }
            }
        };
        Some(self.press(tools, button))
    }

    fn release(&mut self) -> Option<Vec<Request>> {
        self.is_holding = false;
        None
    }

    fn is_composing(&self) -> bool {
        let fields = self.editor.iter().map(|editor| &editor.field);
        fields
            .chain(self.finder.iter().map(|finder| &finder.query))
            .any(|field| field.is_composing())
    }

    fn edit(&mut self, tools: &mut Tools<'_>, edit: Edit) -> Vec<Request> {
        let copied = match (&mut self.editor, &mut self.finder) {
            (Some(editor), _) => editor.edit(tools, edit),
            (None, Some(finder)) => finder.edit(tools, edit),
            (None, None) => None,
        };
        copied.map(Request::Copy).into_iter().collect()
    }

    /// The text that F4 means: the one just gone to, the one under the mouse, or else the one
    /// that is drawn last, which is what is said or pointed at.
    fn pointed(&self) -> Option<Subject> {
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
            .filter(|_| self.is_holding)
            .or(under.or(last).map(|text| text.subject))
    }

    fn press(&mut self, tools: &mut Tools<'_>, button: Button) -> Vec<Request> {
        if let Some(editor) = &mut self.editor {
            match button {
                Button::Close => self.editor = None,
                Button::Edit(_) | Button::Find if editor.warns_of_loss() => return Vec::new(),
                Button::Edit(_) | Button::Find => {}
                _ => return editor.press(tools, button).into_iter().collect(),
            }
        }
        let finder = self.finder.get_or_insert_with(|| Finder::new(tools));
        match button {
            Button::Close => self.is_finding = false,
            Button::Find => {
                finder.edit(tools, Edit::SelectAll);
                (self.editor, self.is_finding) = (None, true);
            }
            Button::Edit(subject) => self.open(tools, subject),
            Button::Filter(filter) => finder.filter_by(filter),
            Button::Go(subject) => return self.go(subject),
            Button::Next => match finder.next_to_do(tools.view, self.current) {
                Some(subject) => {
                    self.open(tools, subject);
                    return self.go(subject);
                }
                None => tools.notices.flash(Notice::Literal(
                    "No line needs work in this language".to_owned(),
                )),
            },
            _ => {}
        }
        Vec::new()
    }

    fn go(&mut self, subject: Subject) -> Vec<Request> {
        (self.current, self.is_finding, self.is_holding) = (Some(subject), false, true);
        vec![Request::GoTo(subject)]
    }

    fn open(&mut self, tools: &mut Tools<'_>, subject: Subject) {
        match Editor::new(tools, subject) {
            Ok(editor) => {
                (self.editor, self.current, self.is_finding) = (Some(editor), Some(subject), false)
            }
            Err(why) => tools.notices.flash(Notice::Literal(why)),
        }
    }

    pub fn receive(&mut self, tools: &mut Tools<'_>, receipt: Receipt) -> Vec<Request> {
        let Some(editor) = self.editor.as_mut().filter(|_| receipt != Receipt::Stored) else {
            tools.notices.flash(Notice::Literal("Saved".to_owned()));
            let goes_on = self.editor.take().is_some_and(|editor| editor.goes_on);
            return if goes_on {
                self.press(tools, Button::Next)
            } else {
                Vec::new()
            };
        };
        editor.refuse(receipt);
        Vec::new()
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>) {
        self.texts = painter
            .texts
            .iter()
            .filter(|text| text.rect.w > 0.0 && text.rect.h > 0.0)
            .cloned()
            .collect();
        let mut pen = Pen::new(painter, self.pointer);
        let edited = self.editor.as_ref().and_then(|editor| editor.subject);
        for text in self
            .texts
            .iter()
            .filter(|text| Some(text.subject) == edited)
        {
            let rect = text.rect.inset(-6.0 * pen.unit);
            marks::outline(&mut pen, rect);
        }
        if self.shows_ids {
            marks::ids(&mut pen, &self.texts);
        }
        match (&mut self.editor, &mut self.finder) {
            (Some(editor), _) => editor.draw(&mut pen, &self.texts),
            (None, Some(finder)) if self.is_finding => finder.draw(&mut pen),
            _ => marks::keys(&mut pen, self.is_holding),
        }
        (self.buttons, self.field) = (pen.buttons, pen.field);
    }
}
