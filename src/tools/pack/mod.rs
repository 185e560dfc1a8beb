//! Makes a game, or one language of it, into one file.

mod files;
mod fonts;

use rayon::prelude::*;

use crate::assets::Assets;
use crate::assets::pack::{About, FILE, Packer};
use crate::diagnostic::{Diagnostic, Problems, Result, Severity};
use crate::locale::packed::{self, DeclaredLanguage};
use crate::locale::{LanguageIndex, LineKey};
use crate::project::Project;
use crate::tools::check;

pub use files::{is_licence, read};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Makes a language pack.
    pub language: Option<String>,
    /// Packs lines that are unsynced or under review, which players will see untranslated.
    pub is_forced: bool,
}

pub struct Packed {
    pub bytes: Vec<u8>,
    pub project: Project,
    /// Those of `check`.
    pub warnings: Problems,
}

/// `stage` is told what is being done.
pub fn run(assets: &Assets, options: &Options, stage: &(dyn Fn(&str) + Sync)) -> Result<Packed> {
    let (project, warnings) = checked(assets, options, stage)?;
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
    let table = |&index: &LanguageIndex| {
        // The base text of a line is in the game.
        let lines = catalog
            .lines()
            .filter(|entry| index != LanguageIndex::BASE || entry.is_engine());
        let translated = lines.map(|entry| (entry.key(), entry.translation(index)));
        let (shown, mut drafts) = (
            translated.filter(|(_, own)| own.status().is_shown()),
            Vec::new(),
        );
        let texts = packed::encode_table(shown.map(|(key, translation)| {
            drafts.extend(translation.is_draft.then_some((key, "")));
            (key, translation.text)
        }));
        (texts, drafts)
    };
    // A few at a time, since each is copied into the pack.
    for some in chosen.chunks(rayon::current_num_threads()) {
        let tables: Vec<_> = some.par_iter().map(table).collect();
        for (&index, (texts, drafts)) in some.iter().zip(tables) {
            let id = languages[index].id.as_str();
            packer.add(packed::TEXT, id, "", &texts);
            add_unless_empty(&mut packer, (packed::DRAFTS, id), drafts);
        }
    }
    for (name, language) in files::files_to_pack(&project, only)? {
        packer.add(FILE, &language, &name, &files::read(assets, &name)?);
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

fn add_unless_empty(
    packer: &mut Packer,
    (kind, language): (&str, &str),
    rows: Vec<(LineKey, &str)>,
) {
    if !rows.is_empty() {
        packer.add(kind, language, "", &packed::encode_table(rows.into_iter()));
    }
}

/// The game if it is fit to pack, and the warnings that are no obstacle.
fn checked(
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
    refused
        .iter_mut()
        .for_each(|problem| problem.severity = Severity::Error);
    refused.push(Diagnostic::error("not-packed", "the game was not packed").hint(hint));
    Err(Problems(refused))
}
