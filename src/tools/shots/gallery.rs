//! Writes the gallery: the web page that shows the screenshots of `shots`, one language at a time.
//! It has no script and forbids any, so nothing in a game's text can run in it.
//!
//! A screenshot is *flagged* if its text overflows its space or has characters that the fonts lack.

use std::fmt::Write;

use super::capture::default_size;
use super::{GalleryEntry, Report};
use crate::locale::LanguageIndex;
use crate::project::{Project, TextRef, TranslationState};
use crate::solve::Miss;
use crate::tools::markup::escape;

/// Returns the gallery's HTML: a section for each of `languages`, and a list of the lines that have
/// no picture.
pub(super) fn page(project: &Project, languages: &[LanguageIndex], report: &Report) -> String {
    let game = &project.game;
    let title = escape(&game.lines[game.title].text);
    let (mut links, mut sections) = (String::new(), String::new());
    for (number, &index) in languages.iter().enumerate() {
        let pictures = report
            .pictures
            .iter()
            .filter(|picture| picture.language == index);
        let flagged = pictures
            .clone()
            .filter(|picture| picture.is_flagged())
            .count();
        let name = escape(&project.languages()[index].description);
        let badge = if flagged > 0 {
            format!(" <b class=bad>{flagged}</b>")
        } else {
            String::new()
        };
        _ = write!(links, "<a href=\"#l{number}\"><bdi>{name}</bdi>{badge}</a>");
        _ = write!(
            sections,
            "<section id=l{number}><h2><bdi>{name}</bdi> <small>{} pictures, {flagged} flagged</small></h2><div class=grid>",
            pictures.clone().count()
        );
        for picture in pictures {
            sections += &figure(project, picture);
        }
        sections += "</div></section>\n";
    }
    if !report.unshown.is_empty() {
        sections += "<aside><h2>Lines with no picture</h2><ul>";
        for &(line, miss) in &report.unshown {
            let (line, why) = (
                &game.lines[line],
                if miss == Miss::Never {
                    "never shown"
                } else {
                    "no way to it was found"
                },
            );
            _ = write!(
                sections,
                "<li><code>{}</code> <bdi>{}</bdi> <small>{why}</small>",
                escape(&game.place(&line.origin).to_string()),
                escape(&line.text)
            );
        }
        sections += "</ul></aside>";
    }
    format!(
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n\
         <meta http-equiv=Content-Security-Policy content=\"script-src 'none'\">\n<title>{title}: every line</title>\n<style>\n{}</style>\n\
         <header><h1><bdi>{title}</bdi></h1><nav>{links}</nav><label><input type=checkbox id=flagged> Flagged only</label></header>\n<main>\n{sections}</main></html>\n",
        include_str!("gallery.css")
    )
}

/// Returns the HTML for one screenshot, with an outline around its text and a caption that flags
/// its problems.
fn figure(project: &Project, picture: &GalleryEntry) -> String {
    let (game, shown, size) = (&project.game, &picture.shown, default_size(&project.game));
    let mut flags = String::new();
    if shown.overflows {
        flags += "<b class=bad>overflow</b> ";
    }
    if !shown.missing.is_empty() {
        _ = write!(
            flags,
            "<b class=bad>missing glyphs: <bdi>{}</bdi></b> ",
            escape(&shown.missing.iter().take(12).collect::<String>())
        );
    }
    if picture.standing != TranslationState::Translated {
        _ = write!(flags, "<b>{}</b> ", picture.standing.name());
    }
    let place = match shown.subject {
        TextRef::Line(line, _) => &game.lines[line].place,
        TextRef::Engine(_) => "",
    };
    let (file, base, rect) = (
        escape(&picture.file(project)),
        escape(shown.subject.base(game)),
        shown.rect.inset(-8.0),
    );
    let [left, top, width, height] = [
        rect.x / size.x,
        rect.y / size.y,
        rect.w / size.x,
        rect.h / size.y,
    ]
    .map(|share| 100.0 * share);
    format!(
        "<figure{}><a href=\"{file}\"><img src=\"{file}\" loading=lazy width={} height={} alt=\"{base}\">\
         <i style=\"left:{left:.1}%;top:{top:.1}%;width:{width:.1}%;height:{height:.1}%\"></i></a>\
         <figcaption>{flags}<bdi>{base}</bdi> <small>{} {}</small></figcaption></figure>\n",
        if picture.is_flagged() {
            " class=flagged"
        } else {
            ""
        },
        size.x,
        size.y,
        escape(&picture.id),
        escape(place),
    )
}
