//! Lays text out with `parley`: shapes it, breaks it into lines, and gives each glyph a position.

use std::ops::Range;

use parley::{
    Alignment, BaseDirection, FontData, FontFamily, FontFamilyName, LayoutContext, LineHeight,
    OverflowWrap, StyleProperty, WordBreak,
};

use super::{Fonts, Text};
use crate::game::Align;
use crate::geometry::Point;
use crate::locale::LanguageId;
use crate::locale::message::Mark;

/// The effect of a text's markup on one glyph. It is what `parley` calls a brush.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GlyphStyle {
    pub is_emphasised: bool,
    pub color: Option<crate::color::Color>,
}

/// How a whole text is to be laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The font size in pixels.
    pub size: f32,
    /// The width at which lines wrap, in pixels.
    pub max_width: f32,
    pub align: Align,
    /// Whether to make the lines about equally long, so that the last is not a single word.
    pub is_balanced: bool,
}

/// One visible glyph of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// The index of its font in [`Layout::faces`].
    pub face: usize,
    /// Its index in that font.
    pub id: u16,
    /// Its origin on the baseline, from the layout's top left corner.
    pub at: Point,
    /// The byte offset in the text of the cluster of characters that it draws.
    pub source: usize,
    /// Its emphasis and colour.
    pub marked: GlyphStyle,
}

/// A font, at one point of its variation axes if it is a variable font.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub font: FontData,
    /// The normalised position on each axis. It is empty for a font with no axes.
    pub coordinates: Vec<i16>,
}

/// A text that has been shaped and broken into lines, ready to [`paint`](super::paint()).
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The width of the longest line, and the height of all the lines.
    pub size: Point,
    pub font_size: f32,
    /// How far alignment moved the leftmost line from the left edge of the available width. This
    /// has been subtracted from the glyphs' positions, so that they lie within `size`.
    pub indent: f32,
    /// The byte range of the text on each line.
    pub lines: Vec<Range<usize>>,
    /// The glyphs, line by line and from left to right. White space has none.
    pub glyphs: Vec<Glyph>,
    /// The fonts that the glyphs come from.
    pub faces: Vec<Face>,
    /// Whether a word was too long for a line, and had to be broken.
    pub splits_a_word: bool,
    /// The letters that no font has, sorted.
    pub missing: Vec<char>,
}

/// Lays texts out in a game's fonts.
pub struct Typesetter {
    pub fonts: Fonts,
    /// The working memory of `parley`, which is reused from text to text.
    pub(super) context: LayoutContext<GlyphStyle>,
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        Self {
            fonts,
            context: LayoutContext::new(),
        }
    }

    /// Lays `text` out, falling back on the system's fonts if that is needed and allowed.
    pub fn layout(&mut self, text: &Text<'_>, style: Style) -> Layout {
        self.layout_with_fallback(text, style).0
    }

    /// Returns the font families that `text` needs, including any of the system's.
    pub(super) fn families_for(&mut self, text: &Text<'_>) -> Vec<FontFamilyName<'static>> {
        let style = Style {
            size: 16.0,
            max_width: f32::MAX,
            align: Align::Start,
            is_balanced: false,
        };
        self.layout_with_fallback(text, style).1
    }

    /// Lays `text` out and returns the families that it took. While letters are missing, it tries
    /// the game's and the engine's fonts, then the system's fallbacks, and then a search of all the
    /// system's fonts.
    fn layout_with_fallback(
        &mut self,
        text: &Text<'_>,
        style: Style,
    ) -> (Layout, Vec<FontFamilyName<'static>>) {
        let mut families = self.fonts.families_for(text.language);
        let mut layout = self.layout_in_families(text, style, &families);
        if !layout.missing.is_empty() && self.fonts.load_system_fonts() {
            layout = self.layout_in_families(text, style, &families);
        }
        if !layout.missing.is_empty() {
            self.fonts.search_system_fonts(&layout.missing);
            let shipped = families.len();
            families.extend(self.fonts.last_resort_families());
            if families.len() > shipped {
                layout = self.layout_in_families(text, style, &families);
            }
        }
        (layout, families)
    }

    /// Lays `text` out in `families`, with the better of two rules for where lines may break.
    fn layout_in_families(
        &mut self,
        text: &Text<'_>,
        style: Style,
        families: &[FontFamilyName<'static>],
    ) -> Layout {
        let normal = self.shape_and_wrap(text, style, families, WordBreak::Normal);
        // Chinese and Japanese may break almost anywhere, but read best broken at punctuation,
        // even if that takes one more line.
        let has_phrases = style.is_balanced
            && normal.lines.len() > 1
            && text
                .string
                .contains(['。', '、', '，', '！', '？', '\u{3000}']);
        let by_phrase =
            has_phrases.then(|| self.shape_and_wrap(text, style, families, WordBreak::KeepAll));
        by_phrase
            .filter(|by_phrase| {
                !by_phrase.splits_a_word && by_phrase.lines.len() <= normal.lines.len() + 1
            })
            .unwrap_or(normal)
    }

    /// Runs `parley` once on `text`, with `breaks` as the rule for breaking inside words.
    fn shape_and_wrap(
        &mut self,
        text: &Text<'_>,
        style: Style,
        families: &[FontFamilyName<'static>],
        breaks: WordBreak,
    ) -> Layout {
        // A tab has no glyph. A space is as many bytes long, so the marks' ranges still hold.
        let string = text.string.trim_end().replace('\t', " ");
        let is_right_to_left = text.is_right_to_left();
        let mut builder = self
            .context
            .ranged_builder(&mut self.fonts.context, &string, 1.0, false);
        builder.set_base_direction(base_direction(is_right_to_left));
        for property in base_styles(
            families.to_vec(),
            style.size,
            line_height(&string, style.size),
            text.language,
        ) {
            builder.push_default(property);
        }
        builder.push_default(StyleProperty::WordBreak(breaks));
        for (range, _) in &text.marks {
            let mut marked = GlyphStyle::default();
            // A brush replaces the one beneath it, so it takes in the marks around it too.
            let enclosing = text
                .marks
                .iter()
                .filter(|(outer, _)| outer.start <= range.start && range.end <= outer.end);
            for (_, mark) in enclosing {
                match *mark {
                    Mark::Emphasis => marked.is_emphasised = true,
                    Mark::Color(color) => marked.color = Some(color),
                }
            }
            builder.push(
                StyleProperty::Brush(marked),
                range.start.min(string.len())..range.end.min(string.len()),
            );
        }
        let mut shaped = builder.build(&string);
        let alignment = match style.align {
            Align::Start => Alignment::Start,
            Align::Center => Alignment::Center,
            Align::End => Alignment::End,
            Align::Left => Alignment::Left,
            Align::Right => Alignment::Right,
        };
        shaped.set_alignment(alignment, Default::default());
        shaped.break_all_lines(Some(style.max_width));
        if style.is_balanced && shaped.len() > 1 {
            balance_lines(&mut shaped, style.max_width);
        }
        extract_layout(&shaped, &string, style.size)
    }
}

/// Returns `parley`'s name for a paragraph's direction.
pub(super) fn base_direction(is_right_to_left: bool) -> BaseDirection {
    if is_right_to_left {
        BaseDirection::Rtl
    } else {
        BaseDirection::Ltr
    }
}

/// Returns the style properties that all text has, in an editable field too.
pub(super) fn base_styles(
    families: Vec<FontFamilyName<'static>>,
    size: f32,
    line_height: f32,
    language: &LanguageId,
) -> [StyleProperty<'static, GlyphStyle>; 6] {
    [
        StyleProperty::FontFamily(FontFamily::List(families.into())),
        StyleProperty::FontSize(size),
        StyleProperty::LineHeight(LineHeight::Absolute(line_height)),
        StyleProperty::Locale(parley::Language::parse(&language.full_tag()).ok()),
        StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
        StyleProperty::LineBreak(parley::LineBreak::Strict),
    ]
}

/// Returns the distance between the lines of `text`. It is larger for the scripts from Arabic to
/// Myanmar in Unicode's order, which stack marks above and below their letters.
fn line_height(text: &str, size: f32) -> f32 {
    let is_tall = text.contains(|c| ('\u{600}'..'\u{10a0}').contains(&c));
    (size * if is_tall { 1.5 } else { 1.3 }).round()
}

/// Evens the lines out. It searches for the least width, down to half of `max_width`, that needs no
/// more lines and splits no more words, and wraps at that.
fn balance_lines(shaped: &mut parley::Layout<GlyphStyle>, max_width: f32) {
    let lines = shaped.len();
    let (mut narrow, mut wide) = (
        shaped.calculate_content_widths().min.max(max_width / 2.0),
        max_width,
    );
    while wide - narrow > max_width / 32.0 {
        let middle = (narrow + wide) / 2.0;
        shaped.break_all_lines(Some(middle));
        if shaped.len() > lines {
            narrow = middle;
        } else {
            wide = middle;
        }
    }
    shaped.break_all_lines(Some(wide));
}

/// Converts `parley`'s layout of `text` to a [`Layout`].
pub(super) fn extract_layout(
    shaped: &parley::Layout<GlyphStyle>,
    text: &str,
    font_size: f32,
) -> Layout {
    let mut layout = Layout {
        size: Point::new(shaped.width(), shaped.height()),
        font_size,
        ..Layout::default()
    };
    let mut left = f32::INFINITY;
    for line in shaped.lines() {
        let metrics = line.metrics();
        left = left.min(
            metrics.offset
                + if shaped.is_rtl() {
                    metrics.hanging_advance
                } else {
                    0.0
                },
        );
        layout.lines.push(line.text_range());
        layout.splits_a_word |= line.break_reason() == parley::BreakReason::Emergency;
        let mut x = metrics.offset;
        for run in line.runs() {
            let coordinates = run
                .normalized_coords()
                .iter()
                .map(|coordinate| coordinate.to_bits())
                .collect();
            let face = Face {
                font: run.font().clone(),
                coordinates,
            };
            let known = layout.faces.iter().position(|known| *known == face);
            layout.faces.extend(known.is_none().then_some(face));
            let face = known.unwrap_or(layout.faces.len() - 1);
            for cluster in run.visual_clusters() {
                let (source, marked) = (cluster.text_range(), cluster.style().brush);
                let letters = text.get(source.clone()).unwrap_or_default();
                let is_visible = |c: &char| !c.is_whitespace() && !c.is_control();
                for glyph in cluster.glyphs() {
                    let at = Point::new(x + glyph.x, metrics.baseline + glyph.y);
                    x += glyph.advance;
                    // Glyph 0 is the box that a font shows for a letter that it lacks.
                    if glyph.id == 0 {
                        layout.missing.extend(letters.chars().filter(is_visible));
                    }
                    if letters.chars().any(|c| is_visible(&c)) {
                        layout.glyphs.push(Glyph {
                            face,
                            id: glyph.id as u16,
                            at,
                            source: source.start,
                            marked,
                        });
                    }
                }
            }
        }
    }
    for glyph in &mut layout.glyphs {
        glyph.at.x -= left;
    }
    layout.indent = if left.is_finite() { left } else { 0.0 };
    layout.missing.sort_unstable();
    layout.missing.dedup();
    layout
}
