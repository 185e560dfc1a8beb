//! Runs the `git` program to get the three versions of a file that a merge started from: the common
//! ancestor, ours and theirs. It never changes the repository, and needs no configuration.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::assets::decode;

/// Runs git in `folder` and returns its output, or `None` if it fails or is not installed.
fn run_git(folder: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let mut command = Command::new("git");
    command
        .arg("--literal-pathspecs")
        .args(arguments)
        .current_dir(folder);
    let output = command.stdin(Stdio::null()).output().ok()?;
    output.status.success().then_some(output.stdout)
}

/// Like [`run_git`], for output that is UTF-8 text.
fn git_text(folder: &Path, arguments: &[&str]) -> Option<String> {
    String::from_utf8(run_git(folder, arguments)?).ok()
}

/// Returns the text of the git blob `object`, with `\n` line breaks. `name` is the file that it is
/// a version of.
fn read_blob(folder: &Path, name: &str, object: &str) -> Option<String> {
    let source = decode(name, &run_git(folder, &["cat-file", "blob", object])?).ok()?;
    Some(source.text.replace("\r\n", "\n"))
}

/// Returns whether `folder` is inside a git working tree, without running git.
fn is_checkout(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_default();
    real.ancestors().any(|above| above.join(".git").exists())
}

/// Returns whether git tracks the file `name`. If git is not installed, any file inside a working
/// tree counts as tracked.
pub(super) fn may_track(folder: &Path, name: &str) -> bool {
    run_git(folder, &["ls-files", "--error-unmatch", "--", name]).is_some()
        || (is_checkout(folder) && run_git(folder, &["--version"]).is_none())
}

/// Returns the ancestor, ours and theirs of the file `name`, from git's index or else from
/// [`latest_merge`]. The ancestor is empty if both branches added the file.
pub(super) fn merge_inputs(folder: &Path, name: &str) -> Option<[String; 3]> {
    // During a merge, a rebase or a cherry-pick, the index holds the three as stages 1, 2 and 3.
    // After `git add`, it still has them as its "resolve undo" record.
    let staged = |listing: &str| {
        let listed = git_text(folder, &["ls-files", listing, "--", name])?;
        let stage = |number: &str| {
            let mut rows = listed
                .lines()
                .map(|row| row.split_whitespace().collect::<Vec<_>>());
            rows.find_map(|row| {
                (row.get(2) == Some(&number)).then(|| read_blob(folder, name, row[1]))?
            })
        };
        Some([stage("1").unwrap_or_default(), stage("2")?, stage("3")?])
    };
    (staged("--unmerged").or_else(|| staged("--resolve-undo")))
        .or_else(|| latest_merge(folder, name))
}

/// Returns the ancestor, ours and theirs of the file `name` for the merge that is under way, or
/// else for the commit that last changed the file. Returns `None` if that commit is not a merge.
pub(super) fn latest_merge(folder: &Path, name: &str) -> Option<[String; 3]> {
    if !is_checkout(folder) {
        return None;
    }
    let parents = git_text(folder, &["rev-parse", "HEAD", "MERGE_HEAD", "--"])
        .or_else(|| git_text(folder, &["log", "-1", "--format=%P", "--", name]))?;
    let mut parents = parents.split_whitespace();
    let (ours, theirs) = (parents.next()?, parents.next()?);
    let ancestor = git_text(folder, &["merge-base", ours, theirs])?;
    let at = |commit: &str| read_blob(folder, name, &format!("{commit}:./{name}"));
    Some([
        at(ancestor.trim()).unwrap_or_default(),
        at(ours)?,
        at(theirs)?,
    ])
}
