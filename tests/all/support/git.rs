//! Real git repositories around game folders.

use super::{Folder, Output, finish};

impl Folder {
    /// Runs git with no configuration but a name.
    pub fn try_git(&self, arguments: &[&str]) -> Output {
        let settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
        let mut git = self.program("git");
        finish(
            git.env("GIT_CONFIG_NOSYSTEM", "1")
                .args(settings)
                .args(arguments),
        )
    }

    #[track_caller]
    pub fn git(&self, words: &str) -> String {
        let output = self.try_git(&words.split(' ').collect::<Vec<_>>());
        assert_eq!(
            output.status, 0,
            "git {words}: {}{}",
            output.out, output.err
        );
        output.out
    }

    /// Syncs the game, and makes it a repository with one commit on `main`.
    pub fn in_git(self) -> Self {
        self.ok("sync");
        self.git("init -q -b main");
        self.commit();
        self
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -q --allow-empty -m Work");
    }

    /// Commits what `work` does on a new branch, and goes back to `main`.
    pub fn on_branch(&self, name: &str, work: impl FnOnce()) {
        self.git(&format!("checkout -q -b {name}"));
        work();
        self.commit();
        self.git("checkout -q main");
    }

    /// Commits what there is, and merges `branch`. Gives whether git could do that by itself.
    pub fn merge(&self, branch: &str) -> bool {
        self.commit();
        self.try_git(&["merge", "--no-edit", branch]).status == 0
    }

    /// `dragoman sync` on a machine that has no `git` program.
    pub fn sync_without_git(&self) -> Output {
        finish(self.dragoman().arg("sync").env("PATH", ""))
    }
}
