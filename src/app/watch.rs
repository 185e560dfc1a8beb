//! Notices when a game's files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode, Watcher as _};

use super::App;
use crate::assets::{Assets, real_path};
use crate::locale;

/// A save is often several writes. They are taken together once there is this long a pause.
const QUIET: Duration = Duration::from_millis(15);

enum Message {
    Event(notify::Result<notify::Event>),
    Stop,
}

/// Watches until it is dropped.
pub struct Watcher(mpsc::Sender<Message>);

impl App {
    /// The PO files that languages live in, of those whose folder is there.
    pub fn text_files(&self) -> Vec<PathBuf> {
        let (assets, languages) = (&self.project().assets, self.project().languages());
        let names = languages
            .indices()
            .filter_map(|index| languages[index].file.as_ref());
        let paths = names.flat_map(|name| assets.roots().map(move |root| real_path(root, name)));
        let real =
            |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        paths.filter_map(real).collect()
    }
}

impl Watcher {
    /// Calls `changed`, on another thread, after a change to the game or to one of `others`.
    pub fn start(
        assets: &Assets,
        others: &[PathBuf],
        changed: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let real = |path: PathBuf| path.canonicalize().unwrap_or(path);
        let roots: Vec<PathBuf> = assets.roots().map(|root| real(root.to_owned())).collect();
        let folders: Vec<PathBuf> = roots.iter().map(|root| real(root.join("data"))).collect();
        let files: Vec<PathBuf> = roots
            .iter()
            .map(|root| real_path(root, locale::FILE_NAME))
            .chain(others.to_vec())
            .map(real)
            .collect();

        let (sender, receiver) = mpsc::channel();
        let events = sender.clone();
        let mut watcher =
            notify::recommended_watcher(move |event| _ = events.send(Message::Event(event)))?;
        // A file's folder is watched and not the file, which an editor may replace by renaming.
        for parent in files.iter().filter_map(|file| file.parent()) {
            watcher.watch(parent, RecursiveMode::NonRecursive)?;
        }
        folders
            .iter()
            .filter(|folder| folder.exists())
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))?;

        std::thread::spawn(move || {
            let matters = |path: &Path| {
                files.iter().any(|file| file == path)
                    || (folders.iter().any(|f| path.starts_with(f)) && !is_scratch(path))
            };
            let mut is_pending = false;
            loop {
                let message = if is_pending {
                    receiver.recv_timeout(QUIET).ok()
                } else {
                    Some(receiver.recv().unwrap_or(Message::Stop))
                };
                match message {
                    Some(Message::Stop) => return,
                    Some(Message::Event(Err(error))) => log::warn!("watching files: {error}"),
                    Some(Message::Event(Ok(event))) if is_change(event.kind) => {
                        is_pending |=
                            event.need_rescan() || event.paths.iter().any(|path| matters(path));
                        // The whole folder may have been replaced, as by a switch of branch.
                        for folder in folders.iter().filter(|folder| event.paths.contains(folder)) {
                            _ = watcher.watch(folder, RecursiveMode::Recursive);
                        }
                        let parents = files.iter().filter_map(|file| file.parent());
                        for parent in
                            parents.filter(|&parent| event.paths.iter().any(|path| path == parent))
                        {
                            is_pending |=
                                watcher.watch(parent, RecursiveMode::NonRecursive).is_ok();
                        }
                    }
                    Some(Message::Event(Ok(_))) => {}
                    None => {
                        is_pending = false;
                        changed();
                    }
                }
            }
        });
        Ok(Self(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.send(Message::Stop);
    }
}

/// The game's own reading is reported too, and must not set off another reload.
fn is_change(kind: EventKind) -> bool {
    !kind.is_access() || kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// Whether `path` is an editor's swap, lock or backup file.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#', '~']) || name.ends_with('~')
}
