//! The commands that print a game's text as players get it: `dragoman languages`, `dragoman text`
//! and `dragoman replay`.

use std::path::Path;

use super::output::{self, Format};
use crate::app::{Options, UserFolders, load_settings, starting_language};
use crate::assets::{Assets, read_source};
use crate::diagnostic::{Diagnostic, Problems, Result, Severity};
use crate::game::Game;
use crate::locale::{self, Catalog, LanguageIndex, Rejected};
use crate::project::Project;
use crate::script;
use crate::tools::lookup::{self, Query};
use crate::tools::progress::{self, Progress};
use crate::tools::replay::Replay;

/// Reads the game's text and compiles its scripts. The game is `None` if the folder has only a
/// `locale.yaml`.
fn read_text_and_game(assets: &Assets) -> Result<(Catalog, Option<Game>)> {
    let compile = || {
        script::is_there(assets)
            .then(|| Ok(script::compile_leniently(assets)?.0))
            .transpose()
    };
    let (catalog, game): (_, Result<_>) = rayon::join(|| Catalog::read(assets), compile);
    Ok((catalog?, game?))
}

/// Returns the language with the id `language`, or else the one that a launch would start in.
fn resolve_language(
    catalog: &Catalog,
    game: Option<&Game>,
    language: Option<String>,
) -> Result<LanguageIndex> {
    let settings = game
        .map(|game| load_settings(&UserFolders, &game.id))
        .unwrap_or_default();
    let options = Options {
        language,
        system_languages: locale::system_languages(),
        ..Options::default()
    };
    starting_language(catalog.languages(), &options, &settings)
}

/// Returns whether any of the ids `languages` is that of a pseudo-language, such as `en_XA`: the
/// game's own text in disguise, for testing layout.
fn names_pseudo_language(languages: &[String]) -> bool {
    languages
        .iter()
        .any(|id| locale::Pseudo::named(id).is_some())
}

/// Reads the text of every language of `project`, and adds the pseudo-languages if `languages`
/// names one. It also prints the problems of any added translations that were skipped as broken.
pub(super) fn load_all_text(mut project: Project, languages: &[String]) -> Result<Project> {
    output::print_problems(&project.left_out);
    project.catalog.load()?;
    if names_pseudo_language(languages) {
        project.add_pseudo();
    }
    Ok(project)
}

/// Prints a warning for each translation that was too malformed to be shown, if the game has a
/// `locale.yaml` in which to correct it.
fn warn_of_rejected(rejected: &[Rejected], assets: &Assets, catalog: &Catalog) {
    if !rejected.is_empty() && assets.has(locale::FILE_NAME) {
        let warning = |text: &Rejected| Diagnostic {
            severity: Severity::Warning,
            ..catalog.explain(text)
        };
        let mut warnings = Problems(rejected.iter().map(warning).collect());
        warnings.sort();
        warnings.0.dedup();
        output::print_problems(&warnings);
    }
}

/// Prints how far each language is translated, and which one a launch would start in.
pub(super) fn print_languages(assets: &Assets, format: Format) -> Result<()> {
    let (catalog, game) = read_text_and_game(assets)?;
    let all = progress::of_languages(&catalog, game.as_ref());
    let selected = catalog.languages()[resolve_language(&catalog, game.as_ref(), None)?]
        .id
        .as_str();
    match format {
        Format::Json => {
            output::print(format!(
                "{:#}\n",
                serde_json::json!({ "selected": selected, "languages": all })
            ));
        }
        Format::Text => {
            output::print(format_progress_table(&all));
            output::print(format!("\nA launch would start in {selected}.\n"));
        }
    }
    Ok(())
}

/// Returns a table with a row for each language, showing how much of it is translated. Under
/// `draft` are the translations that nobody has confirmed, and under `review` those that are hidden
/// from players since they may not fit their line. The `base` language is that of the scripts, and
/// a `partial` one is meant to translate only some lines.
pub(super) fn format_progress_table(all: &[Progress]) -> String {
    let row = |progress: &Progress| {
        let remark = if progress.base {
            " (base)"
        } else if progress.partial {
            " (partial)"
        } else {
            ""
        };
        [
            format!("{}{remark}", progress.id),
            format!("{}/{}", progress.translated, progress.lines),
            format!("{}/{}", progress.words_translated, progress.words),
            progress.draft.to_string(),
            progress.review.to_string(),
            format!("{}%", progress.percent),
            progress.description.clone(),
        ]
    };
    let header = ["language", "lines", "words", "draft", "review", "done", ""].map(str::to_owned);
    output::format_table(
        &[header]
            .into_iter()
            .chain(all.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

/// Prints what a player of `language` would read for the line that `query` describes.
pub(super) fn print_line(
    assets: &Assets,
    language: Option<String>,
    query: &Query<'_>,
) -> Result<()> {
    let (mut catalog, game) = read_text_and_game(assets)?;
    if names_pseudo_language(language.as_slice()) {
        catalog.add_pseudo();
    }
    let language = resolve_language(&catalog, game.as_ref(), language)?;
    let (text, warnings) = lookup::text(&catalog, game.as_ref(), language, query)?;
    output::print_problems(&warnings);
    output::print(format!("{}\n", text.text));
    warn_of_rejected(&text.rejected, assets, &catalog);
    Ok(())
}

/// Plays `steps`, a file with one action of the player on each line, with no window, and prints the
/// transcript, even if a step fails.
pub(super) fn replay(assets: Assets, steps: &Path, language: Option<String>) -> Result<()> {
    let project = load_all_text(Project::open(assets)?, language.as_slice())?;
    let steps = read_source(steps)?;
    let mut replay = Replay::start(
        &project,
        resolve_language(&project.catalog, Some(&project.game), language)?,
    )?;
    let outcome = replay.run(&steps);
    output::print(&replay.transcript);
    warn_of_rejected(&replay.rejected, &project.assets, &project.catalog);
    outcome
}
