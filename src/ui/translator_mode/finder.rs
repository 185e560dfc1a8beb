//! Translator mode's list of all lines: a panel in which to search, filter and jump to a line.
//!
//! Translator mode lets a translator edit the game's texts while playing. A line *needs work* if it
//! lacks a finished translation. A missing one does not count in a language whose gaps are
//! intended.

use super::context::PanelContext;
use super::index::{Filter, IndexedLine, fold_for_search, index_lines, raw_translation};
use super::widgets::{
    BUTTON_COLOR, Edge, MUTED_COLOR, PanelAction, SELECTION_COLOR, TEXT_COLOR, Widgets,
    standing_badge,
};
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::locale::LanguageId;
use crate::project::{TextRef, TranslationState};
use crate::text::{Edit, Motion, Text, TextField};
use crate::ui::input::{Input, Key};
use crate::ui::view::View;

/// How much of a text is laid out for a row. No more than this could fit in its column.
const MAX_COLUMN_LETTERS: usize = 110;

/// The filters with their labels, in the order of their buttons.
const FILTERS: [(Filter, &str); 8] = [
    (Filter::All, "All"),
    (Filter::ToDo, "To do"),
    (Filter::Only(TranslationState::Untranslated), "Untranslated"),
    (Filter::Only(TranslationState::Review), "Review"),
    (Filter::Only(TranslationState::Draft), "Draft"),
    (Filter::Only(TranslationState::Borrowed), "Borrowed"),
    (Filter::Only(TranslationState::Malformed), "Malformed"),
    (Filter::Only(TranslationState::Translated), "Translated"),
];

/// The state of the list: its query, filter and selection.
pub(super) struct LineFinder {
    /// The search field.
    pub query: TextField,
    filter: Filter,
    /// Every line, in the order of the scripts. It is built when first needed.
    index: Option<Vec<IndexedLine>>,
    /// The positions in `index` of the lines that have every word of the query. Found when needed.
    matches: Option<Vec<usize>>,
    /// The position of the selected row among the matches that pass the filter.
    selected: usize,
    /// The position of the top row in view, counted in the same way.
    first_visible: usize,
    /// How many rows fitted in the last frame.
    rows_per_page: usize,
    /// The line that was selected in the last frame.
    selected_subject: Option<TextRef>,
}

impl LineFinder {
    pub fn new(context: &mut PanelContext<'_>) -> Self {
        let query = TextField::new("", &LanguageId::english(), context.typesetter);
        Self {
            query,
            filter: Filter::All,
            index: None,
            matches: None,
            selected: 0,
            first_visible: 0,
            rows_per_page: 1,
            selected_subject: None,
        }
    }

    /// Drops the index, and all that was worked out from it. Call it when the lines or their
    /// translations may have changed.
    pub fn invalidate_index(&mut self) {
        (self.index, self.matches, self.selected_subject) = (None, None, None);
    }

    /// Applies `filter`, and selects the first row.
    pub fn filter_by(&mut self, filter: Filter) {
        (self.filter, self.selected) = (filter, 0);
    }

    /// Applies `edit` to the query, which stays on one line. Returns any text for the clipboard.
    pub fn edit(&mut self, context: &mut PanelContext<'_>, edit: Edit) -> Option<String> {
        let before = self.query.text();
        let edit = if let Edit::Type(text) = edit {
            Edit::Type(text.replace('\n', " "))
        } else {
            edit
        };
        let copied = self.query.edit(edit, context.typesetter);
        if self.query.text() != before {
            (self.matches, self.selected) = (None, 0);
        }
        copied
    }

    /// Returns the action that `input` stands for. Input that moves the selection is carried out
    /// here, and gives [`PanelAction::Field`], which does nothing more.
    pub fn action_for(&mut self, input: &Input) -> Option<PanelAction> {
        let at = FILTERS
            .iter()
            .position(|&(filter, _)| filter == self.filter)
            .unwrap_or_default();
        let by = match *input {
            Input::Key(Key::Confirm) => return self.selected_subject.map(PanelAction::Go),
            Input::Key(Key::Next) => {
                return Some(PanelAction::Filter(FILTERS[(at + 1) % FILTERS.len()].0));
            }
            Input::Key(Key::Previous) => {
                return Some(PanelAction::Filter(
                    FILTERS[(at + FILTERS.len() - 1) % FILTERS.len()].0,
                ));
            }
            Input::Edit(Edit::Move(Motion::Up, _)) => -1,
            Input::Edit(Edit::Move(Motion::Down, _)) => 1,
            Input::Key(Key::PageUp) => -(self.rows_per_page as isize),
            Input::Key(Key::PageDown) => self.rows_per_page as isize,
            Input::Wheel(notches) => (-3.0 * notches) as isize,
            _ => return None,
        };
        self.selected = self.selected.saturating_add_signed(by);
        Some(PanelAction::Field)
    }

    /// Returns the first line after `current` that needs work, wrapping round at the end.
    pub fn next_to_do(&mut self, view: &View<'_>, current: Option<TextRef>) -> Option<TextRef> {
        let key = |subject: TextRef| view.project.key_of(view.language, subject);
        let index = self.index.get_or_insert_with(|| index_lines(view));
        let after = current
            .map(key)
            .and_then(|current| index.iter().position(|row| key(row.subject) == current));
        let (before, rest) = index.split_at(after.map_or(0, |at| at + 1));
        rest.iter()
            .chain(before)
            .find(|row| row.needs_work)
            .map(|row| row.subject)
    }

    /// Draws the search field, the filters, a page of rows and a footer.
    pub fn draw(&mut self, widgets: &mut Widgets<'_, '_>) {
        let (view, unit, window) = (widgets.painter.view, widgets.unit, widgets.painter.window);
        let index = self.index.get_or_insert_with(|| index_lines(view));
        let matches = self.matches.get_or_insert_with(|| {
            let query = fold_for_search(&self.query.text());
            (0..index.len())
                .filter(|&at| {
                    query
                        .split_whitespace()
                        .all(|word| index[at].words.contains(word))
                })
                .collect()
        });
        let passing = |filter: Filter| {
            matches
                .iter()
                .map(|&at| &index[at])
                .filter(move |row| row.passes(filter))
        };
        widgets.painter.fill(window, Color::BLACK.with_alpha(120));
        let inner = window.inset(40.0 * unit);
        widgets.draw_card(inner.inset(-16.0 * unit));

        let search = Rect {
            h: 41.0 * unit,
            ..inner
        };
        widgets.draw_field(&mut self.query, 19.0, search);
        if self.query.displayed_text().is_empty() {
            let prompt = widgets.label(
                "Search by words in either language, id, speaker or place",
                17.0,
                search.w,
                MUTED_COLOR,
            );
            widgets.draw_text(
                &prompt,
                Rect {
                    x: search.x + 16.0 * unit,
                    ..search
                },
                Edge::Left,
            );
        }
        let labels = FILTERS.map(|(filter, name)| format!("{name}  {}", passing(filter).count()));
        let filters: Vec<_> = FILTERS
            .iter()
            .zip(&labels)
            .map(|(&(filter, _), label)| {
                (
                    label.as_str(),
                    "",
                    PanelAction::Filter(filter),
                    filter == self.filter,
                )
            })
            .collect();
        widgets.draw_button_row(
            Point::new(inner.x, search.bottom() + 12.0 * unit),
            30.0 * unit,
            &filters,
        );

        let (height, top) = (34.0 * unit, search.bottom() + 54.0 * unit);
        let count = passing(self.filter).count();
        self.rows_per_page = (((inner.bottom() - 24.0 * unit - top) / height) as usize).max(1);
        self.selected = self.selected.min(count.saturating_sub(1));
        self.first_visible = self.first_visible.clamp(
            (self.selected + 1).saturating_sub(self.rows_per_page),
            self.selected,
        );
        self.selected_subject = passing(self.filter)
            .nth(self.selected)
            .map(|row| row.subject);
        for (at, row) in passing(self.filter)
            .enumerate()
            .skip(self.first_visible)
            .take(self.rows_per_page)
        {
            draw_row(
                widgets,
                row,
                Rect {
                    y: top + (at - self.first_visible) as f32 * height,
                    h: height,
                    ..inner
                },
                at == self.selected,
            );
        }
        let position = if count == 0 {
            "No line matches".to_owned()
        } else {
            format!("{} of {count}", self.selected + 1)
        };
        let footer = Rect {
            y: inner.bottom() - 16.0 * unit,
            h: 20.0 * unit,
            ..inner
        };
        for (words, edge) in [
            (
                "Up, Down: choose     Enter: go to it     Tab: filter     F2: language     Esc: close",
                Edge::Left,
            ),
            (&position, Edge::Right),
        ] {
            let block = widgets.label(words, 14.0, footer.w, MUTED_COLOR);
            widgets.draw_text(&block, footer, edge);
        }
    }
}

/// Draws one row in `rect`: its status, id, original and translation.
fn draw_row(widgets: &mut Widgets<'_, '_>, row: &IndexedLine, rect: Rect, is_selected: bool) {
    let (view, unit) = (widgets.painter.view, widgets.unit);
    let (project, languages) = (view.project, view.project.languages());
    if widgets.add_region(rect, PanelAction::Go(row.subject)) || is_selected {
        widgets.painter.fill_rounded(
            rect,
            6.0 * unit,
            if is_selected {
                SELECTION_COLOR
            } else {
                BUTTON_COLOR
            },
        );
    }
    let (word, color) = standing_badge(row.standing);
    widgets.draw_badge(
        word,
        Point::new(rect.x + 8.0 * unit, rect.centre().y - 10.0 * unit),
        color,
    );
    let (english, id) = (
        LanguageId::english(),
        project
            .id_of(view.language, row.subject)
            .unwrap_or_default(),
    );
    let base_language = if row.subject.engine().is_some() {
        &english
    } else {
        &languages.base().id
    };
    let (start, half) = (rect.x + 206.0 * unit, (rect.w - 206.0 * unit) / 2.0);
    let columns = [
        (
            id.trim_start_matches("engine."),
            &english,
            rect.x + 112.0 * unit,
            84.0 * unit,
            13.0,
            MUTED_COLOR,
        ),
        (
            row.subject.base(view.game()),
            base_language,
            start,
            half - 14.0 * unit,
            16.0,
            TEXT_COLOR,
        ),
        (
            raw_translation(project, view.language, row.subject),
            &languages[view.language].id,
            start + half,
            half - 10.0 * unit,
            16.0,
            TEXT_COLOR,
        ),
    ];
    for (words, language, x, width, size, color) in columns {
        let text = Text::plain(
            words
                .replace('\n', " ")
                .chars()
                .take(MAX_COLUMN_LETTERS)
                .collect::<String>(),
            language,
        );
        let (block, cell) = (
            widgets.text_block(&text, size, Point::new(1e5, 1e5), color),
            Rect {
                x,
                w: width,
                ..rect
            },
        );
        let at = Edge::leading(&text).position(&block, cell);
        widgets
            .painter
            .clipped(cell, |painter| painter.draw_text(&block, at));
    }
}
