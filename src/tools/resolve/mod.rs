//! Resolves what git could not merge in a game's text, line by line and language by language.
//!
//! The markers give the two sides, and git gives them again as they were committed, with their common
//! ancestor. Those say which base text each translation was made for.

mod choice;
mod git;
mod group;
mod po;
mod sides;
mod unaided;
mod yaml;

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;

use self::sides::Sides;
use super::edit::WriteLock;
use super::history::{Aside, History};
use super::voice;
use crate::assets::{Assets, Fingerprint, refuse_conflicts, yaml::typed};
use crate::diagnostic::{Diagnostic, Place, Problems, Result, Source};
use crate::game::Game;
use crate::locale::po::PoFile;
use crate::locale::{Catalog, Digest, FILE_NAME, LanguageId, LineKey};
use crate::project::Project;
use crate::project::voice::{Stamp, Stamps};
use crate::tools::exchange::excerpt;

#[derive(Debug, Default)]
pub struct Report {
    /// The files that had conflicts.
    pub files: Vec<String>,
    /// Translations that were made for the line as it was on one branch only.
    pub under_review: usize,
    pub aside: Vec<Aside>,
    /// The lines that two people have translated differently. Each still has its markers.
    pub conflicts: Problems,
    /// Whether git could not be asked, so that less was known.
    pub lacks_git: bool,
}

/// What resolving one file works with, and what it adds to.
struct Resolver<'a> {
    /// The keys of the lines that the scripts have.
    in_game: HashSet<LineKey>,
    lock: &'a WriteLock,
    report: Report,
    has_changed_lines: bool,
    /// The history, if that is all that can tell which line a translation of the file was made for.
    unaided: Option<History>,
    /// The conflicts of the file that is being resolved, in the order of their markers.
    open: Vec<Diagnostic>,
}

/// Whether `problems` are of the kinds that a merge leaves.
pub fn may_mend(problems: &Problems) -> bool {
    let mut all = problems.0.iter();
    all.any(|problem| matches!(problem.code, "merge-conflict" | "duplicate"))
}

/// The problem of a PO file of `catalog` that git has merged cleanly and wrongly, if there is one.
pub fn refuse_bad_merges(folder: &Path, catalog: &Catalog) -> Result<()> {
    let files: Vec<&PoFile> = catalog.po_files().map(|(_, file)| &**file).collect();
    files
        .into_par_iter()
        .try_for_each(|file| refuse_bad_merge(folder, file))
}

fn refuse_bad_merge(folder: &Path, file: &PoFile) -> Result<()> {
    let Some([ancestor, ours, theirs]) = git::latest_merge(folder, &file.name) else {
        return Ok(());
    };
    if !po::faults::is_wrong(&file.read_source()?.text, &ancestor, [&ours, &theirs]) {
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

/// Resolves `locale.yaml` and the languages' PO files, and writes them.
pub fn text_files(lock: &WriteLock, game: &Game) -> Result<Report> {
    let assets = Assets::folder(&lock.folder);
    let bytes = assets.read(FILE_NAME)?;
    let source = crate::assets::decode(&assets.real_name(FILE_NAME), &bytes)?;
    let mut resolver = Resolver {
        in_game: game.lines.values().map(|line| line.key).collect(),
        lock,
        report: Report::default(),
        has_changed_lines: unaided::has_changed_lines(&source.text),
        unaided: None,
        open: Vec::new(),
    };
    let catalog = match Catalog::parse(&source) {
        Ok(catalog) => catalog,
        Err(problems) => {
            let merged =
                resolver.file(&source, Fingerprint::of(&bytes), problems, yaml::resolve)?;
            Catalog::parse(&Source::new(FILE_NAME, sides::ours(&merged)))?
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
            .or(())
            .and_then(|()| refuse_bad_merge(&lock.folder, &file));
        if let Err(problems) = checked {
            let read = Fingerprint::of(&assets.read(&file.name)?);
            let resolve = |resolver: &mut Resolver<'_>, sides: &Sides| {
                resolver.prepare(sides, &catalog);
                po::resolve(resolver, sides, id)
            };
            resolver.file(&*file.read_source()?, read, problems, resolve)?;
        }
    }
    Ok(resolver.report)
}

impl Resolver<'_> {
    /// Resolves and writes `source`, which has `problems`, and gives its new text. `resolve` gives
    /// `None` if it cannot read a side.
    fn file(
        &mut self,
        source: &Source,
        read: Fingerprint,
        problems: Problems,
        resolve: impl Fn(&mut Self, &Sides) -> Option<String>,
    ) -> Result<String> {
        let has_markers = refuse_conflicts(source).is_err();
        // An entry that is there twice outside git is somebody's slip, and theirs to put right.
        if !may_mend(&problems) || !(has_markers || git::may_track(&self.lock.folder, &source.name))
        {
            return Err(problems);
        }
        let sides = Sides::of(source, &self.lock.folder)?;
        self.report.lacks_git |= sides.is_unaided();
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
        self.report
            .aside
            .iter()
            .for_each(|aside| _ = history.keep_aside(aside));
        self.lock.write_aside(&history)?;
        self.lock.write(&text, Some(read))?;
        let markers =
            sides::openings(&text.text).map(|at| Place::line(&text.name, text.line_of(at)));
        let conflicts = self.open.drain(..).zip(markers);
        self.report
            .conflicts
            .0
            .extend(conflicts.map(|(problem, place)| problem.at(place)));
        self.report.files.push(source.name.clone());
        Ok(text.text)
    }

    /// Reads the history of the languages of `catalog`, if `sides` cannot be resolved without it.
    fn prepare(&mut self, sides: &Sides, catalog: &Catalog) {
        self.unaided = (sides.is_unaided() && self.has_changed_lines)
            .then(|| History::read_all(&self.lock.folder, catalog).unwrap_or_default());
    }

    /// Notes that two people have translated the line `base` differently.
    fn conflict(&mut self, language: &LanguageId, base: &str, [ours, theirs]: [&str; 2]) {
        let message = format!(
            "two {language} translations of {}: “{ours}” and “{theirs}”",
            excerpt(base)
        );
        let hint =
            "keep one of the two, delete the three marker lines, and run `dragoman sync` again";
        self.open.push(
            Diagnostic::error("conflict", message)
                .hint(hint)
                .about(language),
        );
    }
}

fn unresolvable(source: &Source) -> Problems {
    let place = Place::line(
        &source.name,
        source.line_of(sides::openings(&source.text).next().unwrap_or(0)),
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

/// Resolves each `recorded.yaml`, and gives the names of those that had conflicts.
pub fn recordings(lock: &WriteLock, project: &Project) -> Result<Vec<String>> {
    let mut resolved = Vec::new();
    for name in voice::stamp_files(project).filter(|name| project.assets.source(name).is_err()) {
        let source = crate::assets::decode(name, &project.assets.read(name)?)?;
        let sides = Sides::of(&source, &lock.folder)?;
        let read =
            |text: &String| typed::<Stamps>(&Source::new(name, text)).map(|(stamps, _)| stamps);
        let [ours, theirs] = sides
            .committed
            .as_ref()
            .unwrap_or(&sides.working)
            .each_ref()
            .map(read);
        let (ours, theirs, base) = (
            ours?,
            theirs?,
            sides.base.iter().map(read).next().transpose()?,
        );
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        let fits_file = |recording: &str, stamp: &Stamp| {
            let mut files = project
                .files
                .iter()
                .filter(|file| file.starts_with(folder) && file.contains(recording));
            files.any(|file| {
                project
                    .assets
                    .read(file)
                    .is_ok_and(|audio| stamp.audio == Some(Digest::of_bytes(&audio).to_string()))
            })
        };
        let names: BTreeSet<&String> = ours.keys().chain(theirs.keys()).collect();
        let merged = names.into_iter().filter_map(|recording| {
            let old = base.as_ref().and_then(|base| base.get(recording));
            let stamp = match (ours.get(recording), theirs.get(recording)) {
                (Some(ours), Some(theirs)) if ours != theirs && Some(theirs) != old => {
                    let is_theirs = Some(ours) == old || !fits_file(recording, ours);
                    if is_theirs { theirs } else { ours }
                }
                (ours, theirs) => ours.or(theirs)?,
            };
            Some((recording.clone(), stamp.clone()))
        });
        voice::write_stamps(&lock.folder, name, &merged.collect())?;
        resolved.push(name.clone());
    }
    Ok(resolved)
}
