//! Text to positioned glyphs, by `parley`.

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

/// What a glyph carries of the text's marks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marked {
    pub is_emphasised: bool,
    pub color: Option<crate::color::Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// In pixels.
    pub size: f32,
    pub max_width: f32,
    pub align: Align,
    /// Whether to even the lines out, so that the last is not a word alone.
    pub is_balanced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// Which of the layout's fonts it is from.
    pub face: usize,
    pub id: u16,
    /// Its origin on the base line.
    pub at: Point,
    /// The byte of the text that it is for.
    pub source: usize,
    pub marked: Marked,
}

/// A font, at one point of its variation axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub font: FontData,
    pub coordinates: Vec<i16>,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// As wide as its longest line.
    pub size: Point,
    pub font_size: f32,
    /// How far alignment had moved its leftmost line in. The glyphs are moved back by that.
    pub indent: f32,
    /// The bytes of the text on each line.
    pub lines: Vec<Range<usize>>,
    /// Line by line, from left to right.
    pub glyphs: Vec<Glyph>,
    pub faces: Vec<Face>,
    /// Whether a word is too long for a line, and is broken.
    pub splits_a_word: bool,
    /// The letters that no font has.
    pub missing: Vec<char>,
}

pub struct Typesetter {
    pub fonts: Fonts,
    pub(super) context: LayoutContext<Marked>,
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        Self {
            fonts,
            context: LayoutContext::new(),
        }
    }

    pub fn layout(&mut self, text: &Text<'_>, style: Style) -> Layout {
        self.layout_and_fonts(text, style).0
    }

    /// The families that `text` is set in, with those of the system that it needs.
    pub(super) fn fonts_for(&mut self, text: &Text<'_>) -> Vec<FontFamilyName<'static>> {
        let style = Style {
            size: 16.0,
            max_width: f32::MAX,
            align: Align::Start,
            is_balanced: false,
        };
        self.layout_and_fonts(text, style).1
    }

    fn layout_and_fonts(
        &mut self,
        text: &Text<'_>,
        style: Style,
    ) -> (Layout, Vec<FontFamilyName<'static>>) {
        let mut stack = self.fonts.stack(text.language);
        let mut layout = self.layout_in(text, style, &stack);
        if !layout.missing.is_empty() && self.fonts.add_system() {
            layout = self.layout_in(text, style, &stack);
        }
        if !layout.missing.is_empty() {
            self.fonts.search_system(&layout.missing);
            let shipped = stack.len();
            stack.extend(self.fonts.last_resorts());
            if stack.len() > shipped {
                layout = self.layout_in(text, style, &stack);
            }
        }
        (layout, stack)
    }

    fn layout_in(
        &mut self,
        text: &Text<'_>,
        style: Style,
        stack: &[FontFamilyName<'static>],
    ) -> Layout {
        let usual = self.broken(text, style, stack, WordBreak::Normal);
        // Chinese and Japanese may break almost anywhere, but read best broken at punctuation, even
        // if that takes one more line.
        let has_choice = style.is_balanced
            && usual.lines.len() > 1
            && text
                .string
                .contains(['。', '、', '，', '！', '？', '\u{3000}']);
        let phrased = has_choice.then(|| self.broken(text, style, stack, WordBreak::KeepAll));
        phrased
            .filter(|phrased| {
                !phrased.splits_a_word && phrased.lines.len() <= usual.lines.len() + 1
            })
            .unwrap_or(usual)
    }

    fn broken(
        &mut self,
        text: &Text<'_>,
        style: Style,
        stack: &[FontFamilyName<'static>],
        breaks: WordBreak,
    ) -> Layout {
        // A tab has no glyph, and a space stands in for it byte for byte.
        let string = text.string.trim_end().replace('\t', " ");
        let is_right_to_left = text.is_right_to_left();
        let mut builder = self
            .context
            .ranged_builder(&mut self.fonts.context, &string, 1.0, false);
        builder.set_base_direction(direction(is_right_to_left));
        for property in styles(
            stack.to_vec(),
            style.size,
            line_height(&string, style.size),
            text.language,
        ) {
            builder.push_default(property);
        }
        builder.push_default(StyleProperty::WordBreak(breaks));
        for (range, _) in &text.marks {
            let mut marked = Marked::default();
            let around = text
                .marks
                .iter()
                .filter(|(outer, _)| outer.start <= range.start && range.end <= outer.end);
            around.for_each(|(_, mark)| match *mark {
                Mark::Emphasis => marked.is_emphasised = true,
                Mark::Color(color) => marked.color = Some(color),
            });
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
            balance(&mut shaped, style.max_width);
        }
        collect(&shaped, &string, style.size)
    }
}

pub(super) fn direction(is_right_to_left: bool) -> BaseDirection {
    if is_right_to_left {
        BaseDirection::Rtl
    } else {
        BaseDirection::Ltr
    }
}

pub(super) fn styles(
    stack: Vec<FontFamilyName<'static>>,
    size: f32,
    line_height: f32,
    language: &LanguageId,
) -> [StyleProperty<'static, Marked>; 6] {
    [
        StyleProperty::FontFamily(FontFamily::List(stack.into())),
        StyleProperty::FontSize(size),
        StyleProperty::LineHeight(LineHeight::Absolute(line_height)),
        StyleProperty::Locale(parley::Language::parse(&language.full_tag()).ok()),
        StyleProperty::OverflowWrap(OverflowWrap::BreakWord),
        StyleProperty::LineBreak(parley::LineBreak::Strict),
    ]
}

/// Scripts that stack marks above and below their letters need more room.
fn line_height(text: &str, size: f32) -> f32 {
    let is_tall = text.contains(|c| ('\u{600}'..'\u{10a0}').contains(&c));
    (size * if is_tall { 1.5 } else { 1.3 }).round()
}

/// Breaks at the least width that takes no more lines and splits no more words.
fn balance(shaped: &mut parley::Layout<Marked>, max_width: f32) {
    let lines = shaped.len();
    let (mut narrow, mut wide) = (
        shaped.calculate_content_widths().min.max(max_width / 2.0),
        max_width,
    );
    while wide - narrow > max_width / 32.0 {
        let middle = (narrow + wide) / 2.0;
        shaped.break_all_lines(Some(middle));
        *(if shaped.len() > lines {
            &mut narrow
        } else {
            &mut wide
        }) = middle;
    }
    shaped.break_all_lines(Some(wide));
}

pub(super) fn collect(shaped: &parley::Layout<Marked>, text: &str, font_size: f32) -> Layout {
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
    layout
        .glyphs
        .iter_mut()
        .for_each(|glyph| glyph.at.x -= left);
    layout.indent = if left.is_finite() { left } else { 0.0 };
    layout.missing.sort_unstable();
    layout.missing.dedup();
    layout
}
