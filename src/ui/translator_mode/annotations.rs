//! What translator mode draws over the running game: each text's id, an outline round the text that
//! is being edited, and a reminder of the keys.
//!
//! Translator mode lets a translator edit the game's texts while playing.

use super::widgets::{ACCENT_COLOR, PANEL_COLOR, PanelAction, TEXT_COLOR, Widgets, standing_badge};
use crate::geometry::{Point, Rect};
use crate::project::TranslationState;
use crate::ui::painter::ShownText;

/// Tags each of `texts` with its id. One that lacks a finished translation is also tinted, and its
/// tag names its status.
pub(super) fn draw_ids(widgets: &mut Widgets<'_, '_>, texts: &[ShownText]) {
    let view = widgets.painter.view;
    for text in texts {
        let standing = view.project.translation_state(
            view.language,
            text.subject,
            view.state.scope(view.game()),
        );
        let (word, color) = standing_badge(standing);
        let mut tag = view
            .project
            .id_of(view.language, text.subject)
            .unwrap_or_else(|| "not synced".to_owned());
        if standing != TranslationState::Translated {
            widgets.painter.fill_rounded(
                text.rect.inset(-3.0 * widgets.unit),
                4.0 * widgets.unit,
                color.with_alpha(90),
            );
            // Name the status too, since some readers cannot tell the colours apart.
            tag = format!("{tag} · {word}");
        }
        widgets.draw_badge(
            &tag,
            text.rect.origin() - Point::new(3.0, 17.0) * widgets.unit,
            color,
        );
    }
}

/// Draws the language and translator mode's keys in a bottom corner. A click there opens the list
/// of lines. `is_frozen` says that the game is paused at a line that the translator jumped to.
pub(super) fn draw_key_help(widgets: &mut Widgets<'_, '_>, is_frozen: bool) {
    let (view, unit, window) = (widgets.painter.view, widgets.unit, widgets.painter.window);
    let state = if is_frozen { "Paused · " } else { "" };
    let words = format!(
        "{state}{} (F2) · F3 ids · F4 edit · F6 find · F7 next to do",
        view.project.languages()[view.language].id
    );
    let block = widgets.label(&words, 13.0, window.w, TEXT_COLOR);
    let size = block.size() + Point::new(16.0, 4.0) * unit;
    // Use the corner opposite the start of the inventory.
    let rect = widgets
        .painter
        .mirror(Rect::at(window.size() - size, size), window);
    widgets.painter.fill(rect, PANEL_COLOR.with_alpha(215));
    widgets.painter.draw_text_centred(&block, rect.centre());
    widgets.add_region(rect, PanelAction::Find);
}

/// Draws a frame along the edges of `rect`, to mark the text that is being edited.
pub(super) fn draw_outline(widgets: &mut Widgets<'_, '_>, rect: Rect) {
    let line = (2.0 * widgets.unit).max(1.0);
    for side in [
        Rect { h: line, ..rect },
        Rect {
            y: rect.bottom() - line,
            h: line,
            ..rect
        },
        Rect { w: line, ..rect },
        Rect {
            x: rect.right() - line,
            w: line,
            ..rect
        },
    ] {
        widgets.painter.fill(side, ACCENT_COLOR);
    }
}
