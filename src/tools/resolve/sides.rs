//! The two sides of a file that has conflict markers, and their common ancestor.

use std::path::Path;

use foldhash::HashSet;

use super::git;
use crate::assets::OPENING;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::tools::edit::yaml::line_break;

/// The label of the markers that `sync` leaves around a conflict that a person must decide.
const LEFT_BY_SYNC: &str = "keep one of these two translations";

/// Each text has `\n` between its lines.
#[derive(Clone)]
pub(super) struct Sides {
    /// The file with our side of each conflict, and with theirs. Both have all that git has merged
    /// cleanly and all that was typed since.
    pub working: [String; 2],
    /// Our file and theirs as they were committed.
    pub committed: Option<[String; 2]>,
    pub base: Option<String>,
    pub line_break: &'static str,
    /// Whether all the markers are those of an earlier `sync`.
    is_second_try: bool,
}

/// The lines `ours` and `theirs` between markers.
pub(super) fn marked(ours: &str, theirs: &str) -> String {
    format!("{OPENING} {LEFT_BY_SYNC}\n{ours}=======\n{theirs}>>>>>>>\n")
}

/// The bytes at which conflicts start.
pub(super) fn openings(text: &str) -> impl Iterator<Item = usize> {
    let all = text.match_indices(OPENING).map(|(at, _)| at);
    all.filter(|&at| at == 0 || text[..at].ends_with('\n'))
}

/// `text` with our side of each conflict.
pub(super) fn ours(text: &str) -> String {
    split(text).map_or_else(|_| text.to_owned(), |([ours, ..], _)| ours)
}

/// Ours, theirs and the ancestor, and whether every conflict gives the ancestor. It fails with the
/// number of a line whose marker is out of place.
fn split(text: &str) -> std::result::Result<([String; 3], bool), usize> {
    const OURS: usize = 0;
    const THEIRS: usize = 1;
    const BASE: usize = 2;
    let (mut sides, mut has_base) = ([const { String::new() }; 3], true);
    let (mut open, mut opened_at) = (None, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let marker = line.split(' ').next().unwrap_or_default();
        open = match (marker, open) {
            (OPENING, None) => {
                opened_at = number;
                Some(OURS)
            }
            ("|||||||", Some(OURS)) => Some(BASE),
            ("=======", Some(side @ (OURS | BASE))) => {
                has_base &= side == BASE;
                Some(THEIRS)
            }
            (">>>>>>>", Some(THEIRS)) => None,
            (OPENING | "|||||||" | "=======" | ">>>>>>>", _) => return Err(number),
            _ => {
                for (_, side) in sides
                    .iter_mut()
                    .enumerate()
                    .filter(|&(at, _)| open.is_none_or(|open| open == at))
                {
                    side.extend([line, "\n"]);
                }
                open
            }
        };
    }
    open.map_or(Ok((sides, has_base && opened_at > 0)), |_| Err(opened_at))
}

impl Sides {
    /// `source` is a file of the game in `folder`.
    pub fn of(source: &Source, folder: &Path) -> Result<Self> {
        let ([ours, theirs, base], has_base) = split(&source.text).map_err(|line| {
            Diagnostic::error("merge-conflict", "this conflict marker lacks its partners")
                .at(Place::line(&source.name, line))
                .hint("delete it, if you have resolved its conflict by hand")
        })?;
        let is_left_by_sync = |at: usize| {
            source.text[at + OPENING.len()..]
                .trim_start()
                .starts_with(LEFT_BY_SYNC)
        };
        let is_second_try =
            openings(&source.text).next().is_some() && openings(&source.text).all(is_left_by_sync);
        let merge = (!is_second_try)
            .then(|| git::merge_of(folder, &source.name))
            .flatten();
        let (committed, ancestor) = merge
            .map(|[base, ours, theirs]| ([ours, theirs], base))
            .unzip();
        Ok(Self {
            working: [ours, theirs],
            committed,
            base: ancestor.or(has_base.then_some(base)),
            line_break: line_break(&source.text),
            is_second_try,
        })
    }

    /// Whether git's markers are all that there is to go by.
    pub fn is_unaided(&self) -> bool {
        self.committed.is_none() && !self.is_second_try
    }

    /// The committed files in place of the working ones, for when git has cut entries apart. `None` if
    /// that would lose a line that was typed since.
    pub fn as_committed(&self) -> Option<Self> {
        let committed = self.committed.clone()?;
        let known: HashSet<&str> = committed.iter().flat_map(|text| text.lines()).collect();
        let mut lines = self.working.iter().flat_map(|text| text.lines());
        lines.all(|line| known.contains(line)).then(|| Self {
            working: committed.clone(),
            ..self.clone()
        })
    }

    /// Whether either committed file has `written` anywhere.
    pub fn was_committed(&self, written: &str) -> bool {
        self.committed
            .iter()
            .flatten()
            .any(|text| text.contains(written))
    }
}
