//! What the translator sees over the game as it plays: each text's id, and the keys.

use super::pen::{ACCENT, Button, PANEL, Pen, look_of};
use crate::geometry::{Point, Rect};
use crate::project::Standing;
use crate::ui::painter::Shown;

pub(super) fn ids(pen: &mut Pen<'_, '_>, texts: &[Shown]) {
    let view = pen.painter.view;
    for text in texts {
        let standing =
            view.project
                .standing(view.language, text.subject, view.state.scope(view.game()));
        let (word, color) = look_of(standing);
        let mut tag = view
            .project
            .id_of(view.language, text.subject)
            .unwrap_or_else(|| "not synced".to_owned());
        if standing != Standing::Translated {
            pen.painter.rounded(
                text.rect.inset(-3.0 * pen.unit),
                4.0 * pen.unit,
                color.with_alpha(90),
            );
            // Colour alone is lost on some readers.
            tag = format!("{tag} · {word}");
        }
        pen.chip(
            &tag,
            text.rect.origin() - Point::new(3.0, 17.0) * pen.unit,
            color,
        );
    }
}

pub(super) fn keys(pen: &mut Pen<'_, '_>, is_holding: bool) {
    let (view, unit, window) = (pen.painter.view, pen.unit, pen.painter.window);
    let state = if is_holding { "Paused · " } else { "" };
    let words = format!(
        "{state}{} (F2) · F3 ids · F4 edit · F6 find · F7 next to do",
        view.project.languages()[view.language].id
    );
    let block = pen.words(&words, 13.0, window.w, super::pen::INK);
    let size = block.size() + Point::new(16.0, 4.0) * unit;
    // The inventory starts at the other side.
    let rect = pen
        .painter
        .mirror(Rect::at(window.size() - size, size), window);
    pen.painter.fill(rect, PANEL.with_alpha(215));
    pen.painter.put_centred(&block, rect.centre());
    pen.region(rect, Button::Find);
}

/// Round the text that is being edited.
pub(super) fn outline(pen: &mut Pen<'_, '_>, rect: Rect) {
    let line = (2.0 * pen.unit).max(1.0);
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
        pen.painter.fill(side, ACCENT);
    }
}
