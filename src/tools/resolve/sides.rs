//! Collects the versions of a file that a merge left in conflict: our *side*, their side, and their
//! common *ancestor*. They come from the file's conflict markers, and from git if it can be run.

use std::path::Path;

use foldhash::HashSet;

use super::git;
use crate::assets::CONFLICT_OPENING;
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::tools::edit::yaml::line_break;

/// The label of the markers that `dragoman sync` leaves around a conflict that a person must
/// decide.
const LEFT_BY_SYNC: &str = "keep one of these two translations";

/// The versions of one file in a merge. Every text here has `\n` line breaks.
#[derive(Clone)]
pub(super) struct Sides {
    /// The file on disk with our side of each conflict, and with theirs. Both include whatever git
    /// merged cleanly, and whatever has been typed since.
    pub working: [String; 2],
    /// Our file and theirs as they were committed. `None` if git was not asked or has no answer.
    pub committed: Option<[String; 2]>,
    /// The common ancestor, from git or else from markers in the `diff3` style.
    pub ancestor: Option<String>,
    /// The line break that the file on disk uses.
    pub line_break: &'static str,
    /// Whether every conflict in the file was left by an earlier `sync`. All else is then resolved
    /// already, and git is not asked again.
    is_left_by_sync: bool,
}

/// Returns the lines `ours` and `theirs` between conflict markers, for a person to choose from.
pub(super) fn between_markers(ours: &str, theirs: &str) -> String {
    format!("{CONFLICT_OPENING} {LEFT_BY_SYNC}\n{ours}=======\n{theirs}>>>>>>>\n")
}

/// Returns the byte offset of each conflict's opening marker.
pub(super) fn conflict_offsets(text: &str) -> impl Iterator<Item = usize> {
    let all = text.match_indices(CONFLICT_OPENING).map(|(at, _)| at);
    all.filter(|&at| at == 0 || text[..at].ends_with('\n'))
}

/// Returns `text` with our side of each conflict, or unchanged if its markers are malformed.
pub(super) fn our_side(text: &str) -> String {
    split_versions(text).map_or_else(|_| text.to_owned(), |versions| versions.ours)
}

/// The versions of a file that its conflict markers give.
#[derive(Debug, PartialEq)]
struct MarkedVersions {
    ours: String,
    theirs: String,
    /// `None` unless there are conflicts, and each has a `|||||||` section.
    ancestor: Option<String>,
}

/// Separates the versions in `text`. Fails with the number of a line whose marker is out of place
/// or is never closed.
fn split_versions(text: &str) -> std::result::Result<MarkedVersions, usize> {
    const OURS: usize = 0;
    const THEIRS: usize = 1;
    const ANCESTOR: usize = 2;
    let (mut sides, mut has_ancestor) = ([const { String::new() }; 3], true);
    // The version that the current part of a conflict is for. `None` outside any conflict.
    let (mut section, mut opened_at) = (None, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let marker = line.split(' ').next().unwrap_or_default();
        section = match (marker, section) {
            (CONFLICT_OPENING, None) => {
                opened_at = number;
                Some(OURS)
            }
            ("|||||||", Some(OURS)) => Some(ANCESTOR),
            ("=======", Some(side @ (OURS | ANCESTOR))) => {
                has_ancestor &= side == ANCESTOR;
                Some(THEIRS)
            }
            (">>>>>>>", Some(THEIRS)) => None,
            (CONFLICT_OPENING | "|||||||" | "=======" | ">>>>>>>", _) => return Err(number),
            _ => {
                for (_, side) in sides
                    .iter_mut()
                    .enumerate()
                    .filter(|&(at, _)| section.is_none_or(|section| section == at))
                {
                    side.extend([line, "\n"]);
                }
                section
            }
        };
    }
    if section.is_some() {
        return Err(opened_at);
    }
    let [ours, theirs, ancestor] = sides;
    Ok(MarkedVersions {
        ours,
        theirs,
        ancestor: (has_ancestor && opened_at > 0).then_some(ancestor),
    })
}

impl Sides {
    /// Collects the versions of `source`, which is a file of the game in `folder`. Fails if its
    /// conflict markers are malformed.
    pub fn of(source: &Source, folder: &Path) -> Result<Self> {
        let from_markers = split_versions(&source.text).map_err(|line| {
            Diagnostic::error("merge-conflict", "this conflict marker lacks its partners")
                .at(Place::line(&source.name, line))
                .hint("delete it, if you have resolved its conflict by hand")
        })?;
        let has_sync_label = |at: usize| {
            source.text[at + CONFLICT_OPENING.len()..]
                .trim_start()
                .starts_with(LEFT_BY_SYNC)
        };
        let is_left_by_sync = conflict_offsets(&source.text).next().is_some()
            && conflict_offsets(&source.text).all(has_sync_label);
        let merge = (!is_left_by_sync)
            .then(|| git::merge_inputs(folder, &source.name))
            .flatten();
        let (committed, ancestor) = merge
            .map(|[ancestor, ours, theirs]| ([ours, theirs], ancestor))
            .unzip();
        Ok(Self {
            working: [from_markers.ours, from_markers.theirs],
            committed,
            ancestor: ancestor.or(from_markers.ancestor),
            line_break: line_break(&source.text),
            is_left_by_sync,
        })
    }

    /// Returns whether git could not supply the committed versions, so that the markers which it
    /// wrote are the only evidence.
    pub fn lacks_git(&self) -> bool {
        self.committed.is_none() && !self.is_left_by_sync
    }

    /// Returns these sides with the committed files in place of the working ones, for when git's
    /// merge has cut entries apart. Returns `None` if there are no committed files, or if this
    /// would lose a line that was typed since the merge.
    pub fn as_committed(&self) -> Option<Self> {
        let committed = self.committed.clone()?;
        let known: HashSet<&str> = committed.iter().flat_map(|text| text.lines()).collect();
        let mut lines = self.working.iter().flat_map(|text| text.lines());
        lines.all(|line| known.contains(line)).then(|| Self {
            working: committed.clone(),
            ..self.clone()
        })
    }

    /// Returns whether either committed file contains the text `written`.
    pub fn was_committed(&self, written: &str) -> bool {
        self.committed
            .iter()
            .flatten()
            .any(|text| text.contains(written))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_outside_markers_go_to_every_version() {
        let text = "a\n<<<<<<< HEAD\nb\n||||||| old\nc\n=======\nd\n>>>>>>> other\ne\n";
        let expected = MarkedVersions {
            ours: "a\nb\ne\n".to_owned(),
            theirs: "a\nd\ne\n".to_owned(),
            ancestor: Some("a\nc\ne\n".to_owned()),
        };
        assert_eq!(split_versions(text), Ok(expected));
    }

    #[test]
    fn the_ancestor_is_unknown_unless_every_conflict_gives_it() {
        let with = "<<<<<<<\na\n|||||||\nb\n=======\nc\n>>>>>>>\n";
        let text = format!("{with}{}", between_markers("d\n", "e\n"));
        assert_eq!(split_versions(&text).unwrap().ancestor, None);
        assert_eq!(split_versions("a\n").unwrap().ancestor, None);
    }

    #[test]
    fn a_stray_or_unclosed_marker_is_reported_by_its_line() {
        assert_eq!(split_versions("a\nb\n=======\n"), Err(3));
        assert_eq!(split_versions("a\n<<<<<<<\nb\n=======\n"), Err(2));
    }
}
