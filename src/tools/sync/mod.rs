//! `dragoman sync`: brings `locale.yaml` and the PO files up to date with the game's scripts, and
//! never loses a translation doing so.
//!
//! A *line* is a text in the scripts, and its *entry* in `locale.yaml` holds its id and
//! translations. A sync adds entries for new lines, keeps the entry of an edited line but puts its
//! translations under review, and makes the entries of removed lines obsolete. [`plan`] works that
//! out in memory. [`run`] also resolves any git merge first, and writes the result.
//!
//! A line's *base text* is its text in the language of the scripts. A translation *under review* is
//! hidden from players until somebody confirms that it fits the line. A *draft* is shown, but is
//! not confirmed either. An *obsolete* entry keeps its translations in case its line returns. The
//! *history* is the folder `locale.history`, in which the tools remember earlier translations and
//! edits.

mod lines;
mod matching;
mod only_entries;
pub(super) mod recast;
mod reword;

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use self::recast::CastComparison;
use super::edit::po::warnings;
use super::edit::{
    CatalogEditor, EditedText, PoScope, Relocation, StoredText, WriteLock, relocate,
};
use super::history::{Aside, Detail, FOLDER, History};
use super::ids::IdAllocator;
use super::{resolve, voice};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Problems, Result};
use crate::game::Game;
use crate::locale::{Catalog, LineKey};
use crate::project::Project;
use crate::project::cast::Cast;
use crate::project::units::TranslationUnits;
use crate::script;

/// The flags of `dragoman sync`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--accept`: the lines that were edited since the last sync keep their translations, with no
    /// review.
    pub accepts_edits: bool,
    /// `--accept-line`: the ids of lines whose latest edit needs no review, even if that edit was
    /// synced earlier.
    pub accepted_lines: Vec<String>,
    /// `--check`: report what is out of date, and write nothing.
    pub is_dry_run: bool,
}

/// A change to the base text of a line.
#[derive(Clone, Debug)]
pub struct Rewording {
    pub line_id: String,
    /// The base text before the change.
    pub was: String,
    /// The base text after it.
    pub now: String,
}

/// What a sync did, or would do. Lines are listed by their base text.
#[derive(Debug, Default)]
pub struct Report {
    pub added: Vec<String>,
    pub edited: Vec<Rewording>,
    /// Lines that are back in the scripts, and have got their obsolete entries back.
    pub restored: Vec<String>,
    /// Lines that have left the scripts, whose entries are now obsolete.
    pub removed: Vec<String>,
    /// Lines that a speaker of another gender can now say.
    pub recast: Vec<String>,
    /// Lines that are now also used somewhere with another note to translators, and so may have a
    /// second meaning. Their translations are drafts until confirmed.
    pub reused: Vec<String>,
    /// Edits from an earlier sync that `--accept-line` has now accepted.
    pub accepted: Vec<Rewording>,
    /// How many translations of the lines given to `--accept-line` stay under review all the same.
    pub not_accepted: usize,
    /// How many other entries got an id, a `where`, a note or a `TODO`.
    pub annotated: usize,
    /// How many translations were put under review.
    pub put_under_review: usize,
    /// How many translations were moved from `locale.yaml` to their language's PO file.
    pub moved: usize,
    /// The translations that lost to another in that move. They are *kept aside*: stored in full in
    /// the history, and not used by the game.
    pub aside: Vec<Aside>,
    /// The files that were out of date.
    pub files: Vec<String>,
    /// Whether translations were found that the history did not have.
    pub has_new_versions: bool,
    /// What was done about a git merge. If it has conflicts left, nothing else was done.
    pub merge: resolve::Report,
    pub warnings: Problems,
}

/// Syncs the game `assets`, whose `locale.yaml` is in `folder`, and writes the files that change.
///
/// It first resolves what a git merge has left, and stops there if a person must decide a conflict.
/// It also updates the history, and the stamps that tell which text each voice recording is for.
pub fn run(assets: &Assets, folder: &Path, options: &Options) -> Result<Report> {
    let lock = WriteLock::take(folder)?;
    let open = || {
        let stored = StoredText::open(&lock, assets)?;
        resolve::refuse_bad_merges(folder, &stored.catalog)?;
        History::read_all(folder, &stored.catalog).map(|history| (stored, history))
    };
    let (game, mut opened) = rayon::join(|| script::compile_leniently(assets), open);
    let ((game, _), mut merge) = (game?, resolve::Report::default());
    if !options.is_dry_run && opened.as_ref().is_err_and(resolve::may_be_from_merge) {
        merge = resolve::text_files(&lock, &game)?;
        if !merge.conflicts.0.is_empty() {
            return Ok(Report {
                merge,
                ..Report::default()
            });
        }
        opened = open();
    }
    let (stored, mut history) = opened?;
    let (catalog, is_packed) = (&stored.catalog, assets.pack().is_some());
    let relocation = relocate(catalog, &mut history)?;
    // Planning mostly keeps only one core busy, and does not need the newest versions in the
    // history. So those are looked for at the same time.
    let (planned, unrecorded) = rayon::join(
        || {
            plan_after_relocation(
                relocation,
                &game,
                catalog,
                &history,
                options,
                PoScope::Everything,
            )
        },
        || {
            (!options.is_dry_run)
                .then(|| history.unrecorded(catalog, catalog.entries(), Detail::Shown, |_| true))
        },
    );
    let (mut report, edited) = planned?;
    if let Some(unrecorded) = unrecorded {
        history.record(unrecorded);
    }
    report
        .warnings
        .0
        .extend(warnings::unfixable(catalog, assets));
    report
        .warnings
        .0
        .extend(warnings::emptied(catalog, &history));
    report
        .files
        .extend(history.has_markers.then(|| FOLDER.to_owned()));
    let project = Project::new(assets.clone(), Arc::new(game), Arc::clone(catalog));
    if options.is_dry_run {
        return voice::refuse_conflicts(&project).map(|()| report);
    }
    merge.files.extend(resolve::recordings(&lock, &project)?);
    if !is_packed {
        voice::stamp_recordings(folder, &project)?;
    }
    if let Some(edited) = &edited {
        history.observe_edit(edited, catalog);
    }
    if catalog.languages().targets().next().is_some() {
        history.cast.0.extend(Cast::of(&project.game).0);
        for Rewording { line_id, was, now } in &report.edited {
            history.edits.record(line_id, was, now);
        }
    }
    report.has_new_versions = history.has_new_versions();
    stored.write(edited.as_ref(), &history)?;
    let is_accepted =
        |edit: &&Rewording| options.accepts_edits || options.accepted_lines.contains(&edit.line_id);
    let accepted: Vec<&Rewording> = report
        .edited
        .iter()
        .chain(&report.accepted)
        .filter(is_accepted)
        .collect();
    if let Some(edited) = edited.filter(|_| !accepted.is_empty() && !is_packed) {
        let project = Project {
            catalog: Arc::new(edited.catalog),
            ..project
        };
        voice::accept_corrections(folder, &project, accepted.iter().map(|edit| &*edit.now))?;
    }
    Ok(Report { merge, ..report })
}

/// Works out a sync without writing anything. Returns its report, and the edited text if any file
/// would change. The translations that it would keep aside are added to `history`. `scope` says how
/// much of the PO files is rewritten.
pub fn plan(
    game: &Game,
    catalog: &Catalog,
    history: &mut History,
    options: &Options,
    scope: PoScope,
) -> Result<(Report, Option<EditedText>)> {
    let relocation = relocate(catalog, history)?;
    plan_after_relocation(relocation, game, catalog, history, options, scope)
}

/// Does the rest of a [`plan`], after `relocation` has moved each translation of `catalog` to its
/// language's own file.
fn plan_after_relocation(
    relocation: Relocation,
    game: &Game,
    catalog: &Catalog,
    history: &History,
    options: &Options,
    scope: PoScope,
) -> Result<(Report, Option<EditedText>)> {
    let catalog = relocation
        .edited
        .as_ref()
        .map_or(catalog, |edited| &edited.catalog);
    let is_known = |id: &&String| catalog.entries().any(|entry| entry.line_id() == *id);
    if let Some(id) = options.accepted_lines.iter().find(|id| !is_known(id)) {
        let problem = Diagnostic::error("unknown-line", format!("no line has the id `{id}`"));
        return Err(problem
            .hint("give the `line_id` of its entry in locale.yaml")
            .into());
    }
    let assets = catalog.assets();
    let inventory = TranslationUnits::of(game, catalog);
    let mut planner = Planner {
        game,
        catalog,
        packed: assets.pack().map(|_| Catalog::packed(assets)).transpose()?,
        history,
        options,
        editor: CatalogEditor::new(catalog),
        ids: IdAllocator::of(catalog),
        comparison: CastComparison::new(game, catalog, &history.cast),
        report: Report::default(),
        new_keys: HashMap::default(),
    };
    planner.sync_shared_entries(&inventory);
    planner.sync_only_entries(&inventory);
    planner.sync_engine_texts();
    let (edited, mut report) = (planner.editor.finish(scope)?, planner.report);
    let both = relocation.edited.iter().chain(&edited);
    report.files = both
        .clone()
        .flat_map(|edited| edited.files.clone())
        .collect();
    report.files.sort_by_key(|name| {
        (
            crate::assets::canonical_name(name) != crate::locale::FILE_NAME,
            name.clone(),
        )
    });
    report.files.dedup();
    report.warnings = Problems(both.flat_map(|edited| edited.warnings.clone()).collect());
    (report.moved, report.aside) = (relocation.moved, relocation.aside);
    let edited = match (edited, relocation.edited) {
        (Some(edited), earlier) => Some(edited.combined_with(earlier)),
        (None, earlier) => earlier,
    };
    Ok((report, edited))
}

/// The state of a sync that is being planned. Its steps are in the modules `lines`, `reword` and
/// `only_entries`.
struct Planner<'a> {
    game: &'a Game,
    catalog: &'a Catalog,
    /// The text inside the game's pack, if it has one. A pack is the file that a game ships as. The
    /// `locale.yaml` being synced then lies beside the pack, and takes its line ids from there.
    packed: Option<Catalog>,
    history: &'a History,
    options: &'a Options,
    /// Collects the changes to the game's text.
    editor: CatalogEditor<'a>,
    /// Hands out the ids of new lines.
    ids: IdAllocator<'a>,
    /// Tells which lines have speakers of other genders than at the last sync.
    comparison: CastComparison<'a>,
    report: Report,
    /// The new key of each line that was edited, by its old key. A line's key is a hash of its base
    /// text and context.
    new_keys: HashMap<LineKey, LineKey>,
}
