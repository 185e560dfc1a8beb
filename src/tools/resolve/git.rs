//! Asks git for the versions of a file that a merge started from. It only reads, and needs no
//! configuration.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::assets::decode;

/// What git prints. `None` if it fails or is not installed.
fn git(folder: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let mut command = Command::new("git");
    command
        .arg("--literal-pathspecs")
        .args(arguments)
        .current_dir(folder);
    let output = command.stdin(Stdio::null()).output().ok()?;
    output.status.success().then_some(output.stdout)
}

fn words(folder: &Path, arguments: &[&str]) -> Option<String> {
    String::from_utf8(git(folder, arguments)?).ok()
}

fn text_of(folder: &Path, name: &str, object: &str) -> Option<String> {
    let source = decode(name, &git(folder, &["cat-file", "blob", object])?).ok()?;
    Some(source.text.replace("\r\n", "\n"))
}

fn is_checkout(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_default();
    real.ancestors().any(|above| above.join(".git").exists())
}

/// Whether the file `name` is in git. Without the program, any file of a checkout may be.
pub(super) fn may_track(folder: &Path, name: &str) -> bool {
    git(folder, &["ls-files", "--error-unmatch", "--", name]).is_some()
        || (is_checkout(folder) && git(folder, &["--version"]).is_none())
}

/// The ancestor, ours and theirs of the file `name`. The ancestor is empty if both have added the file.
pub(super) fn merge_of(folder: &Path, name: &str) -> Option<[String; 3]> {
    // The index has them during a merge, a rebase or a cherry-pick, and remembers them after `git add`.
    let staged = |listing: &str| {
        let listed = words(folder, &["ls-files", listing, "--", name])?;
        let stage = |number: &str| {
            let mut rows = listed
                .lines()
                .map(|row| row.split_whitespace().collect::<Vec<_>>());
            rows.find_map(|row| {
                (row.get(2) == Some(&number)).then(|| text_of(folder, name, row[1]))?
            })
        };
        Some([stage("1").unwrap_or_default(), stage("2")?, stage("3")?])
    };
    (staged("--unmerged").or_else(|| staged("--resolve-undo")))
        .or_else(|| latest_merge(folder, name))
}

/// [`merge_of`] for the merge that is under way, or else for the one that last changed the file.
pub(super) fn latest_merge(folder: &Path, name: &str) -> Option<[String; 3]> {
    if !is_checkout(folder) {
        return None;
    }
    let parents = words(folder, &["rev-parse", "HEAD", "MERGE_HEAD", "--"])
        .or_else(|| words(folder, &["log", "-1", "--format=%P", "--", name]))?;
    let mut parents = parents.split_whitespace();
    let (ours, theirs) = (parents.next()?, parents.next()?);
    let base = words(folder, &["merge-base", ours, theirs])?;
    let at = |commit: &str| text_of(folder, name, &format!("{commit}:./{name}"));
    Some([at(base.trim()).unwrap_or_default(), at(ours)?, at(theirs)?])
}
