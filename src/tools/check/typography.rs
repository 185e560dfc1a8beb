//! Finds letters that none of the fonts shipped with the game has, and text that overflows its box.
//! Both checks lay the text out as the running game does.

use super::Texts;
use crate::diagnostic::{Diagnostic, Place};
use crate::game::{Align, Game, LineKind, LineRef, MessageValues};
use crate::locale::Entry;
use crate::locale::message::{Message, is_plain};
use crate::locale::{EngineText, LanguageIndex};
use crate::project::Project;
use crate::text::{Fonts, SystemFonts, Text, Typesetter};
use crate::ui::fit::{MIN_READABLE_SCALE, Sizes, TextBox, unit_of};

/// No glyph of a text font is wider than this many times the font's size.
const MAX_GLYPH_WIDTH: f32 = 1.3;

/// Returns the missing glyphs, overflowing texts and unreadable fonts of `language`.
pub(super) fn check(
    texts: &Texts<'_>,
    project: &Project,
    language: LanguageIndex,
) -> Vec<Diagnostic> {
    let fonts = Fonts::new(
        &project.assets,
        &project.game.fonts,
        project.languages(),
        SystemFonts::Never,
    );
    let mut checker = TypographyChecker {
        texts,
        project,
        language,
        typesetter: Typesetter::new(fonts),
        seen: vec![false; char::MAX as usize + 1],
        problems: Vec::new(),
    };
    checker.check_menus();
    for entry in texts
        .catalog
        .lines()
        .filter(|entry| language != LanguageIndex::BASE || entry.is_engine())
    {
        checker.check_glyphs(entry.text(language), || entry.place(language));
    }
    if let Some((game, inventory)) = &texts.game {
        let vars = game.initial_vars();
        for unit in inventory.units.iter().filter(|unit| !unit.uses.is_empty()) {
            let entry = unit.entry.filter(|_| language != LanguageIndex::BASE);
            let place = || {
                entry.map_or_else(
                    || game.place(&game.lines[unit.uses[0]].origin),
                    |entry| entry.place(language),
                )
            };
            let text = if language == LanguageIndex::BASE {
                unit.text
            } else {
                entry.map_or("", |entry: Entry<'_>| entry.text(language))
            };
            if language == LanguageIndex::BASE {
                checker.check_glyphs(text, place);
            }
            checker.check_overflow(game, &vars, &unit.uses, text, place);
        }
    }
    // Files that are missing are reported with the other files.
    let unreadable = checker
        .typesetter
        .fonts
        .problems
        .0
        .into_iter()
        .filter(|problem| problem.code != "missing-file");
    checker.problems.into_iter().chain(unreadable).collect()
}

/// Checks the texts of one language, and collects the problems.
struct TypographyChecker<'a> {
    texts: &'a Texts<'a>,
    project: &'a Project,
    language: LanguageIndex,
    typesetter: Typesetter,
    /// For each code point, whether it has been looked for in the fonts.
    seen: Vec<bool>,
    problems: Vec<Diagnostic>,
}

impl TypographyChecker<'_> {
    /// Checks the glyphs of the language's own name, and of the menus that the engine ships for it.
    fn check_menus(&mut self) {
        let (texts, language) = (self.texts, &self.project.languages()[self.language]);
        let shipped = EngineText::ALL
            .iter()
            .filter_map(|text| Some(text.shipped(&language.id)?.0));
        let words: Vec<&str> = [language.description.as_str()]
            .into_iter()
            .chain(shipped)
            .collect();
        self.check_glyphs(&words.join(" "), || {
            texts.catalog.place_in_languages(&language.description)
        });
    }

    /// Reports the letters of `text` that no shipped font has. Each is reported once, where it is
    /// first used.
    fn check_glyphs(&mut self, text: &str, place: impl FnOnce() -> Place) {
        let mut missing: Vec<char> = text
            .chars()
            .filter(|&letter| !std::mem::replace(&mut self.seen[letter as usize], true))
            .collect();
        let id = &self.project.languages()[self.language].id;
        missing.retain(|&letter| {
            !TextBox::flowing(16.0, 64.0, Align::Start)
                .lay_out(&mut self.typesetter, &Text::plain(letter, id))
                .missing
                .is_empty()
        });
        if !missing.is_empty() {
            let named: Vec<String> = missing
                .iter()
                .take(8)
                .map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)))
                .collect();
            let more = missing
                .len()
                .checked_sub(9)
                .map(|more| format!(" and {} more", more + 1))
                .unwrap_or_default();
            let problem = Diagnostic::warning(
                "missing-glyph",
                format!(
                    "no font that ships with the game has {}{more}",
                    named.join(", ")
                ),
            );
            let hint = format!(
                "a player's system may lack them too: add a font under `fonts` of {id} in locale.yaml"
            );
            self.problems.push(problem.at(place()).hint(hint).about(id));
        }
    }

    /// Reports `text` if it is too long for its box at any of `uses`, the places where the game
    /// shows it. Placeholders are filled in from `vars`, the starting values of the game's
    /// variables. `place` says where to report it.
    fn check_overflow(
        &mut self,
        game: &Game,
        vars: &[i32],
        uses: &[LineRef],
        text: &str,
        place: impl FnOnce() -> Place,
    ) {
        // The game is scaled to 720 pixels high, so that a small one's boxes are not a few pixels
        // wide.
        let scale = 720.0 / game.size.y;
        let screen = game.size * scale;
        let sizes = Sizes::new(&game.theme, unit_of(screen), 1.0);
        let box_of = |&line: &LineRef| match game.lines[line].kind {
            LineKind::Title => Some(("title", TextBox::title(sizes.title, screen))),
            LineKind::Name => Some(("name", TextBox::name(sizes.body, screen))),
            LineKind::Speech(_) => Some(("speech", TextBox::speech(sizes.speech, screen))),
            LineKind::Hint => None,
            LineKind::Choice => Some(("option", TextBox::option(sizes.option, screen))),
            LineKind::Label(object) => game.objects[object]
                .label
                .as_ref()
                .map(|label| ("label", TextBox::label(label, scale, 1.0))),
        };
        // Laying out every line of a large game would take a minute. Most are skipped, since they
        // would fit even if every letter were the widest, and every line ended in a gap as wide as
        // the longest word.
        let letters = |text: &str| text.chars().count() as f32;
        let could_overflow = |(_, text_box): &(&str, TextBox)| {
            let (size, width) = (
                text_box.min_size.max(text_box.size * MIN_READABLE_SCALE),
                text_box.largest.x,
            );
            let overflows = |gap: f32| {
                let lines = (letters(text) * MAX_GLYPH_WIDTH * size / (width - gap)).ceil();
                (lines + text.matches('\n').count() as f32) * 1.5 * size > text_box.largest.y
            };
            let longest =
                || text.split(' ').map(letters).fold(0.0, f32::max) * MAX_GLYPH_WIDTH * size;
            overflows(width / 2.0) && overflows(longest().min(width / 2.0))
        };
        let mut boxes: Vec<_> = uses.iter().filter_map(box_of).collect();
        boxes.dedup();
        let id = &self.project.languages()[self.language].id;
        for (kind, text_box) in boxes
            .into_iter()
            .filter(|text_box| !text.is_empty() && could_overflow(text_box))
        {
            let formatted = Some(text)
                .filter(|text| !is_plain(text))
                .and_then(|text| Message::parse(text).ok());
            let string = formatted.map_or_else(
                || text.to_owned(),
                |message| {
                    message
                        .format(id, &MessageValues::at_start(game, vars))
                        .text
                },
            );
            let layout = text_box.lay_out(&mut self.typesetter, &Text::plain(string, id));
            if text_box.is_overflowed_by(&layout) {
                let outcome = if text_box.fits(&layout) {
                    format!(
                        "has to shrink to {:.0}%",
                        100.0 * layout.font_size / text_box.size
                    )
                } else {
                    "has to scroll".to_owned()
                };
                let problem = Diagnostic::warning(
                    "overflow",
                    format!("this {kind} is too long for its box, and {outcome}"),
                );
                self.problems.push(
                    problem
                        .at(place())
                        .hint("shorten it, or give it more room")
                        .about(id),
                );
                return;
            }
        }
    }
}
