//! The commands that print a game's text as players get it: `languages`, `text` and `replay`.

use std::path::Path;

use super::output;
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

/// The game's text, and its scripts unless the folder has only a `locale.yaml`.
fn text_and_game(assets: &Assets) -> Result<(Catalog, Option<Game>)> {
    let compile = || {
        script::is_there(assets)
            .then(|| Ok(script::compile_leniently(assets)?.0))
            .transpose()
    };
    let (catalog, game): (_, Result<_>) = rayon::join(|| Catalog::read(assets), compile);
    Ok((catalog?, game?))
}

fn language_of(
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

fn is_pseudo(languages: &[String]) -> bool {
    languages
        .iter()
        .any(|id| locale::Pseudo::named(id).is_some())
}

/// `project` with all its text read, and with the pseudo-languages if one of `languages` is.
pub(super) fn prepared(mut project: Project, languages: &[String]) -> Result<Project> {
    output::problems(&project.left_out);
    project.catalog.load()?;
    if is_pseudo(languages) {
        project.add_pseudo();
    }
    Ok(project)
}

fn warn_of(rejected: &[Rejected], assets: &Assets, catalog: &Catalog) -> Result<()> {
    if !rejected.is_empty() && assets.has(locale::FILE_NAME) {
        let warning = |one: &Rejected| Diagnostic {
            severity: Severity::Warning,
            ..catalog.explain(one)
        };
        let mut warnings = Problems(rejected.iter().map(warning).collect());
        warnings.sort();
        warnings.0.dedup();
        output::problems(&warnings);
    }
    Ok(())
}

pub(super) fn languages(assets: &Assets, json: bool) -> Result<()> {
    let (catalog, game) = text_and_game(assets)?;
    let all = progress::of_languages(&catalog, game.as_ref());
    let selected = catalog.languages()[language_of(&catalog, game.as_ref(), None)?]
        .id
        .as_str();
    if json {
        output::result(format!(
            "{:#}\n",
            serde_json::json!({ "selected": selected, "languages": all })
        ));
    } else {
        output::result(progress_table(&all));
        output::result(format!("\nA launch would start in {selected}.\n"));
    }
    Ok(())
}

pub(super) fn progress_table(all: &[Progress]) -> String {
    let row = |one: &Progress| {
        let remark = if one.base {
            " (base)"
        } else if one.partial {
            " (partial)"
        } else {
            ""
        };
        [
            format!("{}{remark}", one.id),
            format!("{}/{}", one.translated, one.lines),
            format!("{}/{}", one.words_translated, one.words),
            one.draft.to_string(),
            one.review.to_string(),
            format!("{}%", one.percent),
            one.description.clone(),
        ]
    };
    let header = ["language", "lines", "words", "draft", "review", "done", ""].map(str::to_owned);
    output::table(
        &[header]
            .into_iter()
            .chain(all.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

pub(super) fn text(assets: &Assets, language: Option<String>, query: &Query<'_>) -> Result<()> {
    let (mut catalog, game) = text_and_game(assets)?;
    if is_pseudo(language.as_slice()) {
        catalog.add_pseudo();
    }
    let language = language_of(&catalog, game.as_ref(), language)?;
    let (text, warnings) = lookup::text(&catalog, game.as_ref(), language, query)?;
    output::problems(&warnings);
    output::result(format!("{}\n", text.text));
    warn_of(&text.rejected, assets, &catalog)
}

pub(super) fn replay(assets: Assets, steps: &Path, language: Option<String>) -> Result<()> {
    let (project, steps) = (
        prepared(Project::open(assets)?, language.as_slice())?,
        read_source(steps)?,
    );
    let mut replay = Replay::start(
        &project,
        language_of(&project.catalog, Some(&project.game), language)?,
    )?;
    let outcome = replay.run(&steps);
    output::result(&replay.transcript);
    warn_of(&replay.rejected, &project.assets, &project.catalog).and(outcome)
}
