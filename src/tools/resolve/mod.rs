//! Resolves git's merge conflicts in a game's text files, line by line and language by language.
//! `docs/git.md` gives the rules as users see them.
//!
//! A *side* is our version of a file or theirs. The conflict markers give both sides as they are in
//! the working tree. Git gives them again as they were committed, with their common *ancestor*, and
//! those versions tell which *base text* (the line's original text) each translation was made for.
//!
//! For each file, `sides` collects the versions, `group` gathers the entries that they have for
//! each line, and `yaml` or `po` merges each group, asking `choice` which translation to keep. A
//! translation that loses is *kept aside* in the [history](super::history), or left between markers
//! for a person to decide.

mod choice;
mod git;
mod group;
mod po;
mod sides;
mod stamps;
mod three_way;
mod without_git;
mod yaml;

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;

use self::sides::Sides;
use super::edit::WriteLock;
use super::history::{Aside, History};
use crate::assets::{Assets, Fingerprint, refuse_conflicts};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::Game;
use crate::locale::po::PoFile;
use crate::locale::{Catalog, FILE_NAME, LanguageId, LineKey};
use crate::tools::exchange::excerpt;

pub use stamps::recordings;

/// What was done about a merge, and what is left for a person to decide.
#[derive(Debug, Default)]
pub struct Report {
    /// The files that had conflicts.
    pub files: Vec<String>,
    /// How many new translations are under review, and so hidden from players, as when the other
    /// branch changed their line.
    pub under_review: usize,
    /// The translations that lost to another, and were kept aside in the history.
    pub aside: Vec<Aside>,
    /// The lines that two people have translated differently. Each still has its markers.
    pub conflicts: Problems,
    /// Whether git could not supply the committed versions of a file, so that only its conflict
    /// markers were used.
    pub lacks_git: bool,
}

/// The state that is shared while the files of one merge are resolved.
struct Resolver<'a> {
    /// The keys (hashes of text and context) of the lines that the scripts have.
    in_game: HashSet<LineKey>,
    lock: &'a WriteLock,
    report: Report,
    /// Whether `locale.yaml` shows signs that a line has ever been reworded or removed. Only then
    /// can git have put a translation under the wrong line.
    has_changed_lines: bool,
    /// The record of past translations, if the current file has to be judged [without
    /// git](without_git). It then shows which line a translation was made for.
    history_without_git: Option<History>,
    /// The conflicts that remain in the current file, in the order of their markers. They get their
    /// line numbers once the file's new text is complete.
    open_conflicts: Vec<Diagnostic>,
}

/// Returns whether any of `problems` is of a kind that a merge leaves, and so one that
/// [`text_files`] may be able to fix.
pub fn may_be_from_merge(problems: &Problems) -> bool {
    let mut all = problems.0.iter();
    all.any(|problem| matches!(problem.code, "merge-conflict" | "duplicate"))
}

/// Fails if git has merged a PO file of `catalog` without a conflict but wrongly, by putting a
/// translation under another line or giving it another text's status.
pub fn refuse_bad_merges(folder: &Path, catalog: &Catalog) -> Result<()> {
    let files: Vec<&PoFile> = catalog.po_files().map(|(_, file)| &**file).collect();
    files
        .into_par_iter()
        .try_for_each(|file| refuse_bad_merge(folder, file))
}

/// Checks one PO file against the parents of its latest merge. A file with no such merge passes.
fn refuse_bad_merge(folder: &Path, file: &PoFile) -> Result<()> {
    let Some([ancestor, ours, theirs]) = git::latest_merge(folder, &file.name) else {
        return Ok(());
    };
    if !po::faults::is_merged_wrongly(&file.read_source()?.text, &ancestor, [&ours, &theirs]) {
        return Ok(());
    }
    let problem = Diagnostic::error(
        "merge-conflict",
        "git has merged a translation in under another line, or with another's status",
    );
    Err(problem
        .at(Place::file(&file.name))
        .hint("run `dragoman sync`, which puts it right")
        .into())
}

/// Resolves the conflicts in `locale.yaml` and in the languages' PO files, and writes those files.
pub fn text_files(lock: &WriteLock, game: &Game) -> Result<Report> {
    let assets = Assets::folder(&lock.folder);
    let bytes = assets.read(FILE_NAME)?;
    let source = crate::assets::decode(&assets.real_name(FILE_NAME), &bytes)?;
    let mut resolver = Resolver {
        in_game: game.lines.values().map(|line| line.key).collect(),
        lock,
        report: Report::default(),
        has_changed_lines: without_git::has_changed_lines(&source.text),
        history_without_git: None,
        open_conflicts: Vec::new(),
    };
    let catalog = match Catalog::parse(&source) {
        Ok(catalog) => catalog,
        Err(problems) => {
            let merged =
                resolver.resolve_file(&source, Fingerprint::of(&bytes), problems, yaml::resolve)?;
            // Markers may remain. Either side will do, since the catalog is only needed to find the
            // languages and their PO files.
            Catalog::parse(&Source::new(FILE_NAME, sides::our_side(&merged)))?
        }
    };
    for (language, file) in catalog.po_files() {
        let (id, file) = (
            &catalog.languages()[language].id,
            PoFile::open(&assets, &file.name),
        );
        let checked = file
            .load()
            .clone()
            .into_result(())
            .and_then(|()| refuse_bad_merge(&lock.folder, &file));
        if let Err(problems) = checked {
            let read = Fingerprint::of(&assets.read(&file.name)?);
            let resolve = |resolver: &mut Resolver<'_>, sides: &Sides| {
                resolver.load_history_if_needed(sides, &catalog);
                po::resolve(resolver, sides, id)
            };
            resolver.resolve_file(&*file.read_source()?, read, problems, resolve)?;
        }
    }
    Ok(resolver.report)
}

impl Resolver<'_> {
    /// Resolves and writes the file `source`, and returns its new text.
    ///
    /// `read` is a hash of the file as it was read, so that it is not replaced if it has changed
    /// since. `problems` are what is wrong with it, and are returned as the error if no merge
    /// caused them. `resolve` merges the sides in the file's format, and returns `None` if it
    /// cannot. In that case it is called again with the committed sides.
    fn resolve_file(
        &mut self,
        source: &Source,
        read: Fingerprint,
        problems: Problems,
        resolve: impl Fn(&mut Self, &Sides) -> Option<String>,
    ) -> Result<String> {
        let has_markers = refuse_conflicts(source).is_err();
        // In a file that git does not track, a duplicate entry is a typing mistake and not the work
        // of a merge, so it is left for its author to correct.
        if !may_be_from_merge(&problems)
            || !(has_markers || git::may_track(&self.lock.folder, &source.name))
        {
            return Err(problems);
        }
        let sides = Sides::of(source, &self.lock.folder)?;
        self.report.lacks_git |= sides.lacks_git();
        let resolved = resolve(self, &sides).or_else(|| resolve(self, &sides.as_committed()?));
        let Some(text) = resolved else {
            return Err(if has_markers {
                unresolvable(source)
            } else {
                problems
            });
        };
        let text = Source::new(&source.name, text.replace('\n', sides.line_break));
        let mut history = History::read(&self.lock.folder, [])?;
        for aside in &self.report.aside {
            history.keep_aside(aside);
        }
        self.lock.write_aside(&history)?;
        self.lock.write(&text, Some(read))?;
        let markers =
            sides::conflict_offsets(&text.text).map(|at| Place::line(&text.name, text.line_of(at)));
        let conflicts = self.open_conflicts.drain(..).zip(markers);
        self.report
            .conflicts
            .0
            .extend(conflicts.map(|(problem, place)| problem.at(place)));
        self.report.files.push(source.name.clone());
        Ok(text.text)
    }

    /// Reads the history of the languages of `catalog`, if `sides` has no committed versions and
    /// its markers cannot be trusted alone.
    fn load_history_if_needed(&mut self, sides: &Sides, catalog: &Catalog) {
        self.history_without_git = (sides.lacks_git() && self.has_changed_lines)
            .then(|| History::read_all(&self.lock.folder, catalog).unwrap_or_default());
    }

    /// Reports that two people have translated the line with the text `base` differently.
    fn report_conflict(&mut self, language: &LanguageId, base: &str, [ours, theirs]: [&str; 2]) {
        let message = format!(
            "two {language} translations of {}: “{ours}” and “{theirs}”",
            excerpt(base)
        );
        let hint =
            "keep one of the two, delete the three marker lines, and run `dragoman sync` again";
        self.open_conflicts.push(
            Diagnostic::error("conflict", message)
                .hint(hint)
                .about(language),
        );
    }
}

/// Returns the error for a file whose sides cannot be parsed, placed at its first conflict.
fn unresolvable(source: &Source) -> Problems {
    let place = Place::line(
        &source.name,
        source.line_of(sides::conflict_offsets(&source.text).next().unwrap_or(0)),
    );
    let problem = Diagnostic::error(
        "merge-conflict",
        "a side of this conflict cannot be read, so the file is left as it is",
    );
    let hint = format!(
        "correct what was typed in it since the merge, or start again with: git checkout --merge {}",
        source.name
    );
    problem.at(place).hint(hint).into()
}
