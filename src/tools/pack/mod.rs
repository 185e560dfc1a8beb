//! `dragoman pack`: puts a game into one file for players, a *pack*.
//!
//! A *language pack* has only one language's text, fonts and files. It is installed beside the
//! game's own pack, and wins over it.
//!
//! A line is *unsynced* if `locale.yaml` has no up-to-date entry for it. A translation *under
//! review* may no longer fit its line, and is hidden from players. A *draft* is shown, but nobody
//! has confirmed it.

mod files;
mod fonts;

use rayon::prelude::*;

use crate::assets::Assets;
use crate::assets::pack::{About, FILE, Packer};
use crate::diagnostic::{Diagnostic, Problems, Result, Severity};
use crate::locale::packed::{self, DeclaredLanguage};
use crate::locale::{Catalog, LanguageIndex, LineKey};
use crate::project::Project;
use crate::tools::check;

pub use files::{is_licence, read};

/// The flags of `dragoman pack`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--lang`: the id of the language to make a language pack of. `None` packs the whole game.
    pub language: Option<String>,
    /// `--force`: packs even if lines are unsynced or under review. Players see those untranslated.
    pub is_forced: bool,
}

/// A pack that has been built in memory.
pub struct Packed {
    /// The contents of the pack file.
    pub bytes: Vec<u8>,
    /// The game that it was made from.
    pub project: Project,
    /// The warnings that `check` has about the game.
    pub warnings: Problems,
}

/// Checks the game `assets` and builds its pack, without writing it. `stage` is called with a
/// progress message.
pub fn run(assets: &Assets, options: &Options, stage: &(dyn Fn(&str) + Sync)) -> Result<Packed> {
    let (project, warnings) = open_checked(assets, options, stage)?;
    stage("packing");
    let (game, languages, catalog) = (&project.game, project.languages(), &*project.catalog);
    let only = options
        .language
        .as_deref()
        .map(|id| languages.require(id))
        .transpose()?;
    if only == Some(LanguageIndex::BASE) {
        let problem = Diagnostic::error(
            "unknown-language",
            "the base language is part of the game itself",
        );
        return Err(problem
            .hint("name another, or leave --lang out to pack the whole game")
            .into());
    }
    let mut packer = Packer::new(&About {
        game: game.id.clone(),
        language: only.map(|only| languages[only].id.to_string()),
    })?;
    let chosen: Vec<LanguageIndex> = languages
        .indices()
        .filter(|&index| only.is_none_or(|only| only == index))
        .collect();
    let mut declared: Vec<DeclaredLanguage> = chosen
        .iter()
        .map(|&index| DeclaredLanguage::of(languages, index))
        .collect();
    let fonts = fonts::fonts_to_pack(&project, only, &mut declared)?;
    packer.encode(packed::LANGUAGES, &declared)?;
    if only.is_none() {
        game.pack(&mut packer)?;
        let ids = catalog.lines().map(|entry| (entry.key(), entry.line_id()));
        packer.add(
            packed::LINE_IDS,
            "",
            "",
            &packed::encode_table(ids.filter(|(_, id)| !id.is_empty())),
        );
        catalog.pack_entries(&mut packer)?;
    }
    let genders = catalog
        .lines()
        .map(|entry| (entry.key(), entry.wording().genders));
    add_unless_empty(
        &mut packer,
        (packed::GENDERS, ""),
        genders.filter(|(_, genders)| !genders.is_empty()).collect(),
    );
    let shipped = only.and(assets.pack()).map(|_| shipped_text(assets));
    let shipped = shipped.transpose()?;
    let encode = |&index: &LanguageIndex| encode_translations(catalog, index, shipped.as_ref());
    // Only a few tables are built at a time, to save memory: each is copied into the pack.
    for batch in chosen.chunks(rayon::current_num_threads()) {
        let tables: Vec<_> = batch.par_iter().map(encode).collect();
        for (&index, (texts, drafts)) in batch.iter().zip(tables) {
            let id = languages[index].id.as_str();
            packer.add(packed::TEXT, id, "", &texts);
            add_unless_empty(&mut packer, (packed::DRAFTS, id), drafts);
        }
    }
    for (name, language) in files::files_to_pack(&project, only)? {
        let bytes = files::read(assets, &name)?;
        // A copy of the game's own recording or picture would hide a later correction of it.
        let own_pack = assets
            .pack()
            .filter(|_| only.is_some() && !language.is_empty());
        if !own_pack.is_some_and(|pack| pack.has_file(&name, &bytes)) {
            packer.add(FILE, &language, &name, &bytes);
        }
    }
    for font in fonts {
        packer.add(FILE, &font.language, &font.name, &font.bytes);
    }
    Ok(Packed {
        bytes: packer.finish()?,
        project,
        warnings,
    })
}

/// Returns the text in a packed game's own pack, without its language packs or any `locale.yaml`
/// that lies beside it.
fn shipped_text(assets: &Assets) -> Result<Catalog> {
    let language_packs = assets.packs().iter().rev().skip(1);
    Catalog::packed(&language_packs.fold(assets.clone(), |rest, pack| rest.without(pack)))
}

/// Returns the table of the translations that players of `language` see, and the rows for the table
/// of those that are drafts. A table maps the keys of lines to texts, and in that of drafts the
/// texts are empty.
///
/// `shipped` is the text of the game's own pack, if a language pack is being made from a packed
/// game. A text that it also has is left out. Players still get it from the game's own pack, and a
/// copy in a language pack would hide the game's later corrections.
fn encode_translations(
    catalog: &Catalog,
    language: LanguageIndex,
    shipped: Option<&Catalog>,
) -> (Vec<u8>, Vec<(LineKey, &'static str)>) {
    let id = &catalog.languages()[language].id;
    let shipped = shipped.and_then(|shipped| Some((shipped, shipped.languages().exact(id)?)));
    let shipped_text = |key| shipped.and_then(|(shipped, index)| shipped.translation(index, key));
    let mut drafts = Vec::new();
    let rows = catalog
        .lines()
        // In the base language, that of the scripts, only the engine's own texts are needed. The
        // game's lines are stored with the compiled game.
        .filter(|entry| language != LanguageIndex::BASE || entry.is_engine())
        .map(|entry| (entry.key(), entry.translation(language)))
        .filter(|(_, translation)| translation.status().is_shown())
        .filter(|&(key, translation)| shipped_text(key).as_deref() != Some(translation.text))
        .map(|(key, translation)| {
            drafts.extend(translation.is_draft.then_some((key, "")));
            (key, translation.text)
        });
    (packed::encode_table(rows), drafts)
}

/// Adds `rows` to the pack as a table, in a block of that kind and language, if there are any.
fn add_unless_empty(
    packer: &mut Packer,
    (kind, language): (&str, &str),
    rows: Vec<(LineKey, &str)>,
) {
    if !rows.is_empty() {
        packer.add(kind, language, "", &packed::encode_table(rows.into_iter()));
    }
}

/// Runs `check`, and returns the opened game and its warnings if it is fit to pack. Without
/// `--force`, unsynced lines and translations under review count as errors, since players would get
/// untranslated text with no notice.
fn open_checked(
    assets: &Assets,
    options: &Options,
    stage: &(dyn Fn(&str) + Sync),
) -> Result<(Project, Problems)> {
    let is_silent_loss =
        |problem: &Diagnostic| matches!(problem.code, "unsynced" | "review") && !options.is_forced;
    let report = check::run(assets, options.language.as_deref(), stage)?;
    let (mut refused, others): (Vec<_>, Vec<_>) = report
        .problems
        .0
        .into_iter()
        .partition(|problem| problem.is_error() || is_silent_loss(problem));
    if let Some(project) = report.project.filter(|_| refused.is_empty()) {
        return Ok((project, Problems(others)));
    }
    let hint = match refused.iter().any(Diagnostic::is_error) {
        true => "mend the errors above",
        false => "players would see those lines untranslated: deal with them, or add --force",
    };
    for problem in &mut refused {
        problem.severity = Severity::Error;
    }
    refused.push(Diagnostic::error("not-packed", "the game was not packed").hint(hint));
    Err(Problems(refused))
}
