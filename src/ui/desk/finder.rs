//! The list of all lines, to search, filter and go to.

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::Tools;
use super::pen::{Button, CHOSEN, INK, Pen, QUIET, RAISED, look_of};
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::locale::{EngineText, LanguageId, LanguageIndex};
use crate::project::inventory::Inventory;
use crate::project::{Standing, Subject};
use crate::text::{Edit, Field, Motion, Text};
use crate::ui::{Input, Key, View};

/// No more of a text than this fits in its column.
const MOST_LETTERS: usize = 110;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Filter {
    All,
    ToDo,
    Only(Standing),
}

const FILTERS: [(Filter, &str); 8] = [
    (Filter::All, "All"),
    (Filter::ToDo, "To do"),
    (Filter::Only(Standing::Untranslated), "Untranslated"),
    (Filter::Only(Standing::Review), "Review"),
    (Filter::Only(Standing::Draft), "Draft"),
    (Filter::Only(Standing::Borrowed), "Borrowed"),
    (Filter::Only(Standing::Malformed), "Malformed"),
    (Filter::Only(Standing::Translated), "Translated"),
];

struct Row {
    subject: Subject,
    standing: Standing,
    needs_work: bool,
    /// All that a search looks in, folded.
    words: String,
}

impl Row {
    fn passes(&self, filter: Filter) -> bool {
        match filter {
            Filter::All => true,
            Filter::ToDo => self.needs_work,
            Filter::Only(standing) => standing == self.standing,
        }
    }
}

pub(super) struct Finder {
    pub query: Field,
    filter: Filter,
    /// In the order of the scripts. Made when first needed.
    rows: Option<Vec<Row>>,
    /// The rows that have the words of the query.
    found: Option<Vec<usize>>,
    /// Positions among those that also pass the filter.
    chosen: usize,
    top: usize,
    /// Of the last frame.
    page: usize,
    choice: Option<Subject>,
}

/// Without letter case or accents.
fn folded(text: &str) -> String {
    let letters = DecomposingNormalizerBorrowed::new_nfd()
        .normalize(text)
        .to_lowercase();
    letters.replace(|c: char| ('\u{300}'..='\u{36f}').contains(&c), "")
}

fn rows(view: &View<'_>) -> Vec<Row> {
    use rayon::prelude::*;

    let (project, game, language, scope) = (
        view.project,
        view.game(),
        view.language,
        view.state.scope(view.game()),
    );
    let inventory = Inventory::of(game, &project.catalog);
    let lines = inventory.units.iter().filter_map(|unit| {
        let spoken = unit.uses.iter().flat_map(|&line| {
            let speakers = game.speakers(&game.lines[line]);
            let nobody = speakers.is_empty().then_some(None);
            speakers
                .into_iter()
                .map(Some)
                .chain(nobody)
                .map(move |speaker| Subject::Line(line, speaker))
        });
        spoken
            .into_iter()
            .find(|&subject| project.key_of(language, subject) == unit.key)
    });
    let subjects: Vec<Subject> = lines
        .chain(EngineText::ALL.iter().copied().map(Subject::Engine))
        .collect();
    let row = |subject: Subject| {
        let standing = project.standing(language, subject, scope);
        let is_gap = matches!(standing, Standing::Untranslated | Standing::Borrowed);
        let (id, translation) = (
            project.id_of(language, subject).unwrap_or_default(),
            translation(project, language, subject),
        );
        let (place, speaker) = match subject {
            Subject::Line(line, speaker) => (
                &*game.lines[line].place,
                speaker.map_or("", |who| game.characters.name(who)),
            ),
            Subject::Engine(_) => ("", ""),
        };
        Row {
            subject,
            standing,
            needs_work: standing != Standing::Translated
                && !(is_gap && project.languages()[language].partial),
            words: folded(&[&id, subject.base(game), translation, place, speaker].join("\n")),
        }
    };
    subjects.into_par_iter().map(row).collect()
}

/// As it is written.
fn translation(
    project: &crate::project::Project,
    language: LanguageIndex,
    subject: Subject,
) -> &str {
    let own = project
        .entry_of(language, subject)
        .map(|entry| entry.text(language))
        .filter(|text| !text.is_empty());
    own.or_else(|| {
        Some(
            subject
                .engine()?
                .shipped(&project.languages()[language].id)?
                .0,
        )
    })
    .unwrap_or_default()
}

impl Finder {
    pub fn new(tools: &mut Tools<'_>) -> Self {
        let query = Field::new("", &LanguageId::english(), tools.typesetter);
        Self {
            query,
            filter: Filter::All,
            rows: None,
            found: None,
            chosen: 0,
            top: 0,
            page: 1,
            choice: None,
        }
    }

    pub fn forget_rows(&mut self) {
        (self.rows, self.found, self.choice) = (None, None, None);
    }

    pub fn filter_by(&mut self, filter: Filter) {
        (self.filter, self.chosen) = (filter, 0);
    }

    pub fn edit(&mut self, tools: &mut Tools<'_>, edit: Edit) -> Option<String> {
        let before = self.query.text();
        let edit = if let Edit::Type(text) = edit {
            Edit::Type(text.replace('\n', " "))
        } else {
            edit
        };
        let copied = self.query.edit(edit, tools.typesetter);
        if self.query.text() != before {
            (self.found, self.chosen) = (None, 0);
        }
        copied
    }

    /// The button that `input` stands for. It moves through the list by itself.
    pub fn meaning(&mut self, input: &Input) -> Option<Button> {
        let at = FILTERS
            .iter()
            .position(|&(filter, _)| filter == self.filter)
            .unwrap_or_default();
        let by = match *input {
            Input::Key(Key::Confirm) => return self.choice.map(Button::Go),
            Input::Key(Key::Next) => {
                return Some(Button::Filter(FILTERS[(at + 1) % FILTERS.len()].0));
            }
            Input::Key(Key::Previous) => {
                return Some(Button::Filter(
                    FILTERS[(at + FILTERS.len() - 1) % FILTERS.len()].0,
                ));
            }
            Input::Edit(Edit::Move(Motion::Up, _)) => -1,
            Input::Edit(Edit::Move(Motion::Down, _)) => 1,
            Input::Key(Key::PageUp) => -(self.page as isize),
            Input::Key(Key::PageDown) => self.page as isize,
            Input::Wheel(notches) => (-3.0 * notches) as isize,
            _ => return None,
        };
        self.chosen = self.chosen.saturating_add_signed(by);
        Some(Button::Field)
    }

    /// The first line after `current` that needs work, going round.
    pub fn next_to_do(&mut self, view: &View<'_>, current: Option<Subject>) -> Option<Subject> {
        let key = |subject: Subject| view.project.key_of(view.language, subject);
        let rows = self.rows.get_or_insert_with(|| rows(view));
        let after = current
            .map(key)
            .and_then(|current| rows.iter().position(|row| key(row.subject) == current));
        let (before, rest) = rows.split_at(after.map_or(0, |at| at + 1));
        rest.iter()
            .chain(before)
            .find(|row| row.needs_work)
            .map(|row| row.subject)
    }

    pub fn draw(&mut self, pen: &mut Pen<'_, '_>) {
        let (view, unit, window) = (pen.painter.view, pen.unit, pen.painter.window);
        let rows = self.rows.get_or_insert_with(|| rows(view));
        let found = self.found.get_or_insert_with(|| {
            let query = folded(&self.query.text());
            (0..rows.len())
                .filter(|&at| {
                    query
                        .split_whitespace()
                        .all(|word| rows[at].words.contains(word))
                })
                .collect()
        });
        let passing = |filter: Filter| {
            found
                .iter()
                .map(|&at| &rows[at])
                .filter(move |row| row.passes(filter))
        };
        pen.painter.fill(window, Color::BLACK.with_alpha(120));
        let inner = window.inset(40.0 * unit);
        pen.card(inner.inset(-16.0 * unit));

        let search = Rect {
            h: 41.0 * unit,
            ..inner
        };
        pen.field(&mut self.query, 19.0, search);
        if self.query.shown().is_empty() {
            let prompt = pen.words(
                "Search by words in either language, id, speaker or place",
                17.0,
                search.w,
                QUIET,
            );
            pen.put(
                &prompt,
                Rect {
                    x: search.x + 16.0 * unit,
                    ..search
                },
                false,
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
                    Button::Filter(filter),
                    filter == self.filter,
                )
            })
            .collect();
        pen.buttons(
            Point::new(inner.x, search.bottom() + 12.0 * unit),
            30.0 * unit,
            &filters,
        );

        let (height, top) = (34.0 * unit, search.bottom() + 54.0 * unit);
        let count = passing(self.filter).count();
        self.page = (((inner.bottom() - 24.0 * unit - top) / height) as usize).max(1);
        self.chosen = self.chosen.min(count.saturating_sub(1));
        self.top = self
            .top
            .clamp((self.chosen + 1).saturating_sub(self.page), self.chosen);
        self.choice = passing(self.filter).nth(self.chosen).map(|row| row.subject);
        for (at, row) in passing(self.filter)
            .enumerate()
            .skip(self.top)
            .take(self.page)
        {
            draw_row(
                pen,
                row,
                Rect {
                    y: top + (at - self.top) as f32 * height,
                    h: height,
                    ..inner
                },
                at == self.chosen,
            );
        }
        let position = if count == 0 {
            "No line matches".to_owned()
        } else {
            format!("{} of {count}", self.chosen + 1)
        };
        let foot = Rect {
            y: inner.bottom() - 16.0 * unit,
            h: 20.0 * unit,
            ..inner
        };
        for (words, is_right) in [
            (
                "Up, Down: choose     Enter: go to it     Tab: filter     F2: language     Esc: close",
                false,
            ),
            (&position, true),
        ] {
            let block = pen.words(words, 14.0, foot.w, QUIET);
            pen.put(&block, foot, is_right);
        }
    }
}

fn draw_row(pen: &mut Pen<'_, '_>, row: &Row, rect: Rect, is_chosen: bool) {
    let (view, unit) = (pen.painter.view, pen.unit);
    let (project, languages) = (view.project, view.project.languages());
    if pen.region(rect, Button::Go(row.subject)) || is_chosen {
        pen.painter
            .rounded(rect, 6.0 * unit, if is_chosen { CHOSEN } else { RAISED });
    }
    let (word, color) = look_of(row.standing);
    pen.chip(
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
            QUIET,
        ),
        (
            row.subject.base(view.game()),
            base_language,
            start,
            half - 14.0 * unit,
            16.0,
            INK,
        ),
        (
            translation(project, view.language, row.subject),
            &languages[view.language].id,
            start + half,
            half - 10.0 * unit,
            16.0,
            INK,
        ),
    ];
    for (words, language, x, width, size, color) in columns {
        let text = Text::plain(
            words
                .replace('\n', " ")
                .chars()
                .take(MOST_LETTERS)
                .collect::<String>(),
            language,
        );
        let (block, cell) = (
            pen.block(&text, size, Point::new(1e5, 1e5), color),
            Rect {
                x,
                w: width,
                ..rect
            },
        );
        let is_right = text.is_right_to_left();
        let at = Point::new(
            if is_right {
                cell.right() - block.size().x
            } else {
                x
            },
            cell.centre().y - block.size().y / 2.0,
        );
        pen.painter.clipped(cell, |painter| painter.put(&block, at));
    }
}
