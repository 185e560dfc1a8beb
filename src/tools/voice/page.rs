//! Writes one voice actor's recording script as an HTML page to print.
//!
//! A *take* is one line for the actor to record, and its *cue* is the line that is said before it.

use super::RecordingStatus;
use super::takes::Take;
use crate::game::{CharacterId, MessageValues};
use crate::locale::LanguageIndex;
use crate::project::Project;
use crate::tools::markup::escape;

/// The page's style sheet.
const STYLE: &str = "\
body { font: 12pt/1.45 system-ui, sans-serif; color: #111; background: #fff; max-width: 46em; margin: 2em auto; padding: 0 1em }
h1 { margin: 0 } h1 + p { margin: 0; color: #555 }
h2 { font-size: 1em; color: #555; border-bottom: 2px solid #111; margin: 2em 0 0; break-after: avoid }
article { border-bottom: 1px solid #ccc; padding: .7em 0; break-inside: avoid }
article p { margin: .15em 0; white-space: pre-wrap }
header { display: flex; justify-content: space-between; font-size: .85em; color: #555 }
.cue { color: #555 } .line { font-size: 1.45em; font-weight: 600 } .note { font-style: italic }
.recorded .line { font-weight: 400; color: #555 }";

/// Returns the page for `actor`. Each take has its file name, status, cue, line and note, under a
/// heading for where it is said, such as `room/object`.
pub(super) fn write(
    project: &Project,
    language: LanguageIndex,
    actor: CharacterId,
    takes: &[(&Take, RecordingStatus)],
) -> String {
    let (game, id) = (&*project.game, &project.languages()[language].id);
    let vars = game.initial_vars();
    let read = |line| {
        escape(
            &project
                .line(language, line, MessageValues::at_start(game, &vars))
                .text,
        )
    };
    let (name, title) = (read(game.characters[actor].name), read(game.title));
    let spoken = format!(
        "lang=\"{}\" dir=\"{}\"",
        id.tag(),
        if id.is_right_to_left() { "rtl" } else { "ltr" }
    );
    let waiting = takes
        .iter()
        .filter(|(_, status)| *status != RecordingStatus::Recorded)
        .count();
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{name}: {title}</title>\n<style>\n{STYLE}\n</style>\n\
         <h1>{name}</h1>\n<p><bdi>{title}</bdi> · {} · lines: {} · to record: {waiting}</p>\n",
        escape(id.as_str()),
        takes.len(),
    );
    let mut place = "";
    for (take, status) in takes {
        if std::mem::replace(&mut place, &take.place) != take.place {
            page += &format!("<h2>{}</h2>\n", escape(place));
        }
        let class = if *status == RecordingStatus::Recorded {
            " class=\"recorded\""
        } else {
            ""
        };
        page += &format!(
            "<article{class}>\n<header><code>{}</code><span>{}</span></header>\n",
            escape(&take.name),
            status.label()
        );
        for (class, attributes, text) in [
            ("cue", spoken.as_str(), &take.cue),
            ("line", &spoken, &take.text),
            ("note", "dir=\"auto\"", &take.note),
        ] {
            if !text.is_empty() {
                page += &format!("<p class=\"{class}\" {attributes}>{}</p>\n", escape(text));
            }
        }
        page += "</article>\n";
    }
    page + "</html>\n"
}
