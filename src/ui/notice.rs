//! Messages that are drawn over everything else: a flash, which goes after a moment, and a report
//! of problems, which stays until it is dismissed.

use std::time::Duration;

use super::fit::TextBox;
use super::painter::Painter;
use super::region::Press;
use super::rows::draw_stacked;
use crate::color::Color;
use crate::diagnostic::Problems;
use crate::game::Align;
use crate::geometry::{Point, Rect};
use crate::locale::{EngineText, LanguageId};
use crate::text::Text;

/// The least time that a flash stays.
const MIN_FLASH_TIME: Duration = Duration::from_millis(1500);
/// How long a literal flash stays for each byte of its text, so that a long one can be read.
const FLASH_TIME_PER_LETTER: Duration = Duration::from_millis(60);
/// How many problems a report lists. The rest are only in the log.
const MAX_PROBLEMS_SHOWN: usize = 3;
/// The background of a report.
const PROBLEM_COLOR: Color = Color::rgb(0x6e1620);

/// The text of a flash.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// One of the engine's texts, in the player's language.
    Engine(EngineText),
    /// Text that is not translated, for authors and translators.
    Literal(String),
}

/// The flash and the report that are on screen. There is at most one of each.
#[derive(Default)]
pub struct Notices {
    /// The flash, and the time that it has left.
    flash: Option<(Notice, Duration)>,
    /// The report's heading and its problems.
    problem: Option<(Option<EngineText>, Problems)>,
}

impl Notices {
    /// Shows `notice` for a moment, in place of any other flash.
    pub fn flash(&mut self, notice: Notice) {
        // Saving a translation causes a reload, whose notice must not replace "Saved".
        if notice == Notice::Engine(EngineText::Reloaded)
            && matches!(self.flash, Some((Notice::Literal(_), _)))
        {
            return;
        }
        let letters = if let Notice::Literal(text) = &notice {
            text.len() as u32
        } else {
            0
        };
        self.flash = Some((notice, MIN_FLASH_TIME.max(FLASH_TIME_PER_LETTER * letters)));
    }

    /// Shows `problems`, under `heading` if there is one, until they are dismissed. It removes any
    /// flash.
    pub fn report(&mut self, heading: Option<EngineText>, problems: Problems) {
        (self.flash, self.problem) = (None, Some((heading, problems)));
    }

    /// Closes the report of problems.
    pub fn dismiss(&mut self) {
        self.problem = None;
    }

    /// Returns the problems that are on screen.
    pub fn problems(&self) -> Option<&Problems> {
        self.problem.as_ref().map(|(_, problems)| problems)
    }

    /// Lets `elapsed` pass, and removes the flash if its time is up.
    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.flash = self
            .flash
            .take()
            .and_then(|(notice, left)| Some((notice, left.checked_sub(elapsed)?)));
    }

    /// Returns how soon the flash will go.
    pub(super) fn next_change(&self) -> Option<Duration> {
        self.flash.as_ref().map(|&(_, left)| left)
    }

    /// Draws the report at the top of the screen, and the flash under it.
    pub(super) fn draw(&self, painter: &mut Painter<'_>) {
        let (view, unit, screen, size) = (
            painter.view,
            painter.unit,
            painter.screen,
            painter.sizes.small,
        );
        let mut top = screen.y + 12.0 * unit;
        if let Some((heading, problems)) = &self.problem {
            let english = LanguageId::english();
            let mut lines: Vec<String> = problems
                .0
                .iter()
                .take(MAX_PROBLEMS_SHOWN)
                .map(ToString::to_string)
                .collect();
            lines.extend(
                problems
                    .0
                    .len()
                    .checked_sub(MAX_PROBLEMS_SHOWN + 1)
                    .map(|more| format!("and {} more", more + 1)),
            );
            let width = screen.w - 2.0 * (2.0 * painter.min_button_size + 50.0 * unit);
            let text_box =
                TextBox::shrinking(size, Point::new(width, screen.h * 0.4), Align::Start);
            let texts = heading.map(|heading| (view.engine(heading), Color::rgb(0xffd9a0)));
            let texts = texts
                .into_iter()
                .chain([(Text::plain(lines.join("\n"), &english), Color::WHITE)]);
            let blocks: Vec<_> = texts
                .map(|(text, color)| painter.text_block(&text, text_box, color))
                .collect();
            let size = blocks.iter().fold(Point::default(), |all, block| {
                Point::new(all.x.max(block.size().x), all.y + block.size().y)
            });
            let inner = Rect::at(
                Point::new(screen.centre().x - size.x / 2.0, top + 12.0 * unit),
                size,
            );
            painter.draw_panel(inner.inset(-12.0 * unit), PROBLEM_COLOR);
            painter.add_region(inner.inset(-12.0 * unit), Press::DismissProblem);
            draw_stacked(painter, &blocks, inner, inner.y);
            top = inner.bottom() + 20.0 * unit;
        }
        if let Some((notice, _)) = &self.flash {
            let text = match notice {
                Notice::Engine(text) => view.engine(*text),
                Notice::Literal(text) => view.literal(format!("\u{2066}{text}\u{2069}")),
            };
            let block = painter.text_block(
                &text,
                TextBox::flowing(size, screen.w * 0.6, Align::Center),
                painter.theme.accent.contrasting(),
            );
            let size = block.size() + Point::new(32.0, 14.0) * unit;
            let rect = Rect::at(Point::new(screen.centre().x - size.x / 2.0, top), size);
            painter.draw_panel(rect, painter.theme.accent);
            painter.draw_text_centred(&block, rect.centre());
        }
    }
}
