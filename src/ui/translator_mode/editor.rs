//! Translator mode's editor: the panel in which one text is translated, beside its original.
//!
//! Translator mode lets a translator edit the game's texts while playing. The *original* is the
//! text in the language of the scripts.

use super::context::PanelContext;
use super::widgets::{
    ERROR_COLOR, Edge, MUTED_COLOR, PanelAction, TEXT_COLOR, WARNING_COLOR, Widgets, standing_badge,
};
use crate::color::Color;
use crate::game::LineKind;
use crate::geometry::{Point, Rect};
use crate::locale::message::Message;
use crate::locale::{LanguageId, LanguageIndex, LineKey};
use crate::project::{TextRef, TranslationState, fault_in};
use crate::text::{Edit, Text, TextField};
use crate::ui::input::{Input, Key};
use crate::ui::painter::ShownText;
use crate::ui::request::{Correction, Request, WriteOutcome};

/// The font size of the original and the translation, in units of [`Widgets::unit`].
const TEXT_SIZE: f32 = 21.0;

/// The state of the editor. It has its own copy of all that it shows, so a reload loses no work.
pub(super) struct TranslationEditor {
    /// The text that is being edited. `None` once the scripts have changed, which renumbers lines.
    pub subject: Option<TextRef>,
    /// The translation as it is being typed.
    pub field: TextField,
    /// What a save sends, except that its `text` is the one that the field began with.
    correction: Correction,
    /// The line's id, its speaker, where it is used, and the context that tells it from lines with
    /// the same text.
    heading: String,
    /// The status that the translation had when the editor opened.
    standing: TranslationState,
    /// The original text and its language.
    base: (String, LanguageId),
    /// The author's note, and what has changed in the line if its translation now awaits review.
    notes: Vec<String>,
    /// Why the last action was not carried out.
    error: Option<String>,
    /// In a conflict, the translation that another program has written meanwhile.
    theirs: Option<String>,
    /// Whether to go on to the next line that needs work once this one is saved.
    pub wants_next: bool,
}

impl TranslationEditor {
    /// Opens `subject` in the player's language, or returns a message that says why it cannot be
    /// edited here.
    pub fn new(
        PanelContext {
            view, typesetter, ..
        }: &mut PanelContext<'_>,
        subject: TextRef,
    ) -> Result<Self, String> {
        let (project, game, index) = (view.project, view.game(), view.language);
        let (language, entry) = (
            &project.languages()[index],
            project.entry_of(index, subject),
        );
        let mut heading = vec![
            project
                .id_of(index, subject)
                .unwrap_or_else(|| "not synced".to_owned()),
        ];
        let mut notes = Vec::new();
        let (note, base_language) = match subject {
            _ if language.pseudo.is_some() => {
                return Err(
                    "This language is made from the original. F2 goes to another".to_owned(),
                );
            }
            TextRef::Line(line, _) if index == LanguageIndex::BASE => {
                return Err(format!(
                    "The original is edited in {}. F2 goes to another language",
                    game.place(&game.lines[line].origin)
                ));
            }
            TextRef::Line(line, speaker) => {
                let line = &game.lines[line];
                let speakers = speaker.map_or_else(|| game.speakers(line), |speaker| vec![speaker]);
                let named = speakers.into_iter().map(|who| &game.characters[who]);
                heading.extend(
                    named.map(|who| format!("{} ({})", game.lines[who.name].text, who.gender)),
                );
                heading.extend((line.kind == LineKind::Choice).then(|| "dialog option".to_owned()));
                heading.push(line.place.to_string());
                heading.extend(
                    (!line.context.is_empty()).then(|| format!("context: {}", line.context)),
                );
                (line.note.as_str(), project.languages().base().id.clone())
            }
            TextRef::Engine(text) => (text.note(), LanguageId::english()),
        };
        let note = entry
            .map(|entry| entry.note())
            .filter(|note| !note.is_empty())
            .unwrap_or(note);
        notes.extend((!note.is_empty()).then(|| format!("Note: {note}")));
        let review = entry.and_then(|entry| entry.translation(index).review);
        let genders = entry.map_or("", |entry| entry.wording().genders);
        notes.extend(match (review, genders) {
            (None, _) | (Some(""), "") => None,
            (Some(""), genders) => Some(format!("The speaker has changed, and is now: {genders}")),
            (Some(was), _) => Some(format!("The original was: {was}")),
        });

        let seen = entry.map_or("", |entry| entry.text(index));
        let shipped = subject
            .engine()
            .and_then(|text| text.shipped(&language.id))
            .filter(|_| seen.is_empty());
        let text = shipped.map_or(seen, |(text, _)| text);
        Ok(Self {
            subject: Some(subject),
            field: TextField::new(text, &language.id, typesetter),
            correction: Correction {
                key: project.key_of(index, subject),
                engine: subject.engine(),
                language: language.id.clone(),
                seen: seen.to_owned(),
                text: text.to_owned(),
            },
            heading: heading.join("  ·  "),
            standing: project.translation_state(index, subject, view.state.scope(game)),
            base: (subject.base(game).to_owned(), base_language),
            notes,
            error: None,
            theirs: None,
            wants_next: false,
        })
    }

    /// Returns the line's key and the unsaved text in the field, unless that is blank. The game
    /// shows that text in place of the stored one.
    pub fn draft(&self) -> Option<(LineKey, String)> {
        Some((self.correction.key, self.field.displayed_text().to_owned()))
            .filter(|(_, text)| !text.trim().is_empty())
    }

    /// Applies `edit` to the field. Returns any text for the clipboard.
    pub fn edit(&mut self, context: &mut PanelContext<'_>, edit: Edit) -> Option<String> {
        self.error = None;
        self.field.edit(edit, context.typesetter)
    }

    /// Returns the action that a key stands for. Tab cycles through `texts`, those on screen.
    pub fn action_for(&self, input: &Input, texts: &[ShownText]) -> Option<PanelAction> {
        let mut subjects: Vec<TextRef> = texts.iter().map(|text| text.subject).collect();
        subjects.dedup();
        match input {
            Input::Key(Key::Confirm) => return Some(PanelAction::Save),
            Input::Key(Key::Next) => {}
            Input::Key(Key::Previous) => subjects.reverse(),
            _ => return None,
        }
        let after = subjects
            .iter()
            .position(|&subject| Some(subject) == self.subject)
            .map_or(0, |at| at + 1);
        subjects
            .get(after)
            .or(subjects.first())
            .copied()
            .map(PanelAction::Edit)
    }

    /// Returns whether the field has unsaved changes, and if so shows a warning.
    pub fn warn_if_unsaved(&mut self) -> bool {
        let is_changed = self.field.text() != self.correction.text;
        self.error =
            is_changed.then(|| "First save this with Enter, or drop it with Esc.".to_owned());
        is_changed
    }

    /// Carries out one of the editor's own actions. A save returns the request to store the text,
    /// unless the text is malformed.
    pub fn perform(
        &mut self,
        context: &mut PanelContext<'_>,
        action: PanelAction,
    ) -> Option<Request> {
        let mut replace = |editor: &mut Self, text: String| {
            editor.edit(context, Edit::SelectAll);
            editor.edit(context, Edit::Type(text));
        };
        match (action, self.theirs.clone()) {
            (PanelAction::CopyBase, _) => replace(self, self.base.0.clone()),
            (PanelAction::TakeTheirs, Some(theirs)) => {
                replace(self, theirs.clone());
                (self.correction.seen, self.correction.text, self.theirs) =
                    (theirs.clone(), theirs, None);
            }
            (PanelAction::KeepMine, Some(theirs)) => {
                (self.correction.seen, self.theirs) = (theirs, None);
                let again = if self.wants_next {
                    PanelAction::SaveAndNext
                } else {
                    PanelAction::Save
                };
                return self.perform(context, again);
            }
            (PanelAction::Save | PanelAction::SaveAndNext, None) => {
                let text = self.field.text().trim().to_owned();
                if fault_in(
                    &text,
                    self.correction.engine,
                    Some(context.view.state.scope(context.view.game())),
                )
                .is_some()
                {
                    return None;
                }
                self.wants_next = action == PanelAction::SaveAndNext;
                // An untouched field saves what the file had. Otherwise merely opening one of the
                // engine's translations would copy it into the game.
                let is_untouched = text == self.correction.text.trim();
                let text = if is_untouched {
                    self.correction.seen.clone()
                } else {
                    text
                };
                return Some(Request::StoreTranslation(Box::new(Correction {
                    text,
                    ..self.correction.clone()
                })));
            }
            _ => {}
        }
        None
    }

    /// Shows why a save was not written.
    pub fn show_failure(&mut self, outcome: WriteOutcome) {
        match outcome {
            WriteOutcome::Conflict(theirs) => self.theirs = Some(theirs),
            WriteOutcome::Failed(why) => self.error = Some(why),
            WriteOutcome::Stored => {}
        }
    }

    /// Returns the message for under the field, and its colour. That is the first of: a conflict,
    /// an error, a placeholder that the translation leaves out. It may be empty.
    fn status_message(&self, widgets: &Widgets<'_, '_>) -> (String, Color) {
        let (view, text) = (widgets.painter.view, self.field.displayed_text());
        if let Some(theirs) = &self.theirs {
            return (
                format!("Not saved. Another program has changed this to: \u{2068}{theirs}\u{2069}"),
                WARNING_COLOR,
            );
        }
        let fault = fault_in(
            text,
            self.correction.engine,
            Some(view.state.scope(view.game())),
        );
        if let Some(why) = fault
            .map(|fault| format!("Cannot be saved: {}; {}.", fault.message, fault.hint))
            .or(self.error.clone())
        {
            return (why, ERROR_COLOR);
        }
        let dropped = Message::parse(text)
            .ok()
            .filter(|_| !text.is_empty())
            .and_then(|message| message.dropped_from(&self.base.0).first().copied());
        (
            dropped
                .map(|name| format!("The original shows {{{name}}}, and this does not."))
                .unwrap_or_default(),
            WARNING_COLOR,
        )
    }

    /// Draws the panel: the original and notes on the left, and the field and buttons on the right.
    /// `texts` are those on screen.
    pub fn draw(&mut self, widgets: &mut Widgets<'_, '_>, texts: &[ShownText]) {
        let (unit, window) = (widgets.unit, widgets.painter.window);
        let (pad, row) = (16.0 * unit, 32.0 * unit);
        let width = (window.w - 3.0 * pad).min(1180.0 * unit);
        let (left, right) = (width * 0.44 - pad, width * 0.56);
        let base = Text::plain(&self.base.0, &self.base.1);
        let mut blocks =
            vec![widgets.text_block(&base, TEXT_SIZE, Point::new(left, 130.0 * unit), TEXT_COLOR)];
        blocks.extend(
            self.notes
                .iter()
                .map(|note| widgets.label(note, 15.0, left, MUTED_COLOR)),
        );
        let (status, color) = self.status_message(widgets);
        let status = widgets.label(&status, 15.0, right, color);
        let field = widgets
            .field_height(&mut self.field, TEXT_SIZE, right)
            .clamp(76.0 * unit, 170.0 * unit);
        let body = blocks
            .iter()
            .map(|block| block.size().y + 6.0 * unit)
            .sum::<f32>()
            .max(field + 6.0 * unit + status.size().y);
        let size = Point::new(width, row + body + 8.0 * unit + row);

        // The panel goes at the top or the bottom, whichever leaves the edited text in view.
        let places: Vec<Rect> = texts
            .iter()
            .filter(|text| Some(text.subject) == self.subject)
            .map(|text| text.rect)
            .collect();

        let is_on_top = places
            .last()
            .is_some_and(|place| place.centre().y > window.h * 0.56);
        let inner = Rect::at(
            Point::new(
                (window.w - width) / 2.0,
                if is_on_top {
                    1.5 * pad
                } else {
                    window.h - 1.5 * pad - size.y
                },
            ),
            size,
        );
        widgets.draw_card(inner.inset(-pad));

        let (word, color) = standing_badge(self.standing);
        let badge = widgets.draw_badge(
            &format!("{} · {word}", self.correction.language),
            Point::new(inner.right() - right, inner.y),
            color,
        );
        let heading = widgets.text_block(
            &Text::plain(&self.heading, &LanguageId::english()),
            14.0,
            Point::new(left, row),
            MUTED_COLOR,
        );
        widgets.draw_text(
            &heading,
            Rect {
                x: inner.x,
                ..badge
            },
            Edge::Left,
        );
        let help = widgets.label(
            if places.is_empty() {
                "Not on screen"
            } else {
                "Tab: another text on screen   Shift+Enter: new line"
            },
            13.0,
            right,
            MUTED_COLOR,
        );
        widgets.draw_text(&help, Rect { w: right, ..badge }, Edge::Right);
        let mut y = inner.y + row;
        for (at, block) in blocks.iter().enumerate() {
            widgets.draw_text(
                block,
                Rect::new(inner.x, y + 4.0 * unit, left, block.size().y),
                if at == 0 {
                    Edge::leading(&base)
                } else {
                    Edge::Left
                },
            );
            y += block.size().y + 6.0 * unit;
        }
        let rect = Rect::new(inner.right() - right, inner.y + row, right, field);
        widgets.draw_field(&mut self.field, TEXT_SIZE, rect);
        widgets.draw_text(
            &status,
            Rect {
                y: rect.bottom() + 6.0 * unit,
                h: status.size().y,
                ..rect
            },
            Edge::Left,
        );

        let save = if matches!(
            self.standing,
            TranslationState::Review | TranslationState::Draft
        ) && self.field.displayed_text() == self.correction.text
        {
            "Still right"
        } else {
            "Save"
        };
        let buttons: &[_] = match self.theirs {
            Some(_) => &[
                ("Take theirs", "", PanelAction::TakeTheirs, false),
                ("Replace it with mine", "", PanelAction::KeepMine, false),
                ("Cancel", "Esc", PanelAction::Close, false),
            ],
            None => &[
                (save, "Enter", PanelAction::Save, true),
                ("Save and next", "F7", PanelAction::SaveAndNext, false),
                ("Copy original", "", PanelAction::CopyBase, false),
                ("Cancel", "Esc", PanelAction::Close, false),
            ],
        };
        widgets.draw_button_row(Point::new(rect.x, inner.bottom() - row), row, buttons);
    }
}
