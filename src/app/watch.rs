//! Watches a game's files on disk, so that it can reload when an editor saves one.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode, Watcher as _};

use super::App;
use crate::assets::{Assets, real_path};
use crate::locale;

/// How long the files must stay unchanged before a change is reported. Saving a file often takes
/// several writes, which should cause one reload.
const DEBOUNCE: Duration = Duration::from_millis(15);

/// A message to the watcher's thread.
enum WatchMessage {
    /// The system reports something about a watched file or folder.
    Event(notify::Result<notify::Event>),
    /// The `Watcher` has been dropped.
    Stop,
}

/// A thread that watches a game's files until this is dropped.
pub struct Watcher(mpsc::Sender<WatchMessage>);

impl App {
    /// Returns the paths of the languages' PO files, for a [`Watcher`]. A file need not exist yet,
    /// but one whose folder is missing is left out, as it cannot be watched.
    pub(crate) fn po_file_paths(&self) -> Vec<PathBuf> {
        let (assets, languages) = (&self.project().assets, self.project().languages());
        let names = languages
            .indices()
            .filter_map(|index| languages[index].file.as_ref());
        let paths = names.flat_map(|name| assets.roots().map(move |root| real_path(root, name)));
        let canonical =
            |path: PathBuf| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        paths.filter_map(canonical).collect()
    }
}

impl Watcher {
    /// Starts watching the `data` folder and `locale.yaml` of `assets`, and `extra_files`. After
    /// each change it calls `on_change`, on another thread.
    pub fn start(
        assets: &Assets,
        extra_files: &[PathBuf],
        on_change: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let canonical = |path: PathBuf| path.canonicalize().unwrap_or(path);
        let roots: Vec<PathBuf> = assets
            .roots()
            .map(|root| canonical(root.to_owned()))
            .collect();
        let folders: Vec<PathBuf> = roots
            .iter()
            .map(|root| canonical(root.join("data")))
            .collect();
        let files: Vec<PathBuf> = roots
            .iter()
            .map(|root| real_path(root, locale::FILE_NAME))
            .chain(extra_files.to_vec())
            .map(canonical)
            .collect();

        let (sender, receiver) = mpsc::channel();
        let events = sender.clone();
        let mut watcher =
            notify::recommended_watcher(move |event| _ = events.send(WatchMessage::Event(event)))?;
        // A file's folder is watched and not the file, which an editor may replace by renaming.
        for parent in files.iter().filter_map(|file| file.parent()) {
            watcher.watch(parent, RecursiveMode::NonRecursive)?;
        }
        for folder in folders.iter().filter(|folder| folder.exists()) {
            watcher.watch(folder, RecursiveMode::Recursive)?;
        }

        std::thread::spawn(move || {
            let is_watched = |path: &Path| {
                files.iter().any(|file| file == path)
                    || (folders.iter().any(|folder| path.starts_with(folder))
                        && !is_editor_temp_file(path))
            };
            // Whether a change has been seen, and `on_change` waits for the writes to stop.
            let mut is_pending = false;
            loop {
                let message = if is_pending {
                    receiver.recv_timeout(DEBOUNCE).ok()
                } else {
                    Some(receiver.recv().unwrap_or(WatchMessage::Stop))
                };
                match message {
                    Some(WatchMessage::Stop) => return,
                    Some(WatchMessage::Event(Err(error))) => log::warn!("watching files: {error}"),
                    Some(WatchMessage::Event(Ok(event))) if is_change(event.kind) => {
                        is_pending |=
                            event.need_rescan() || event.paths.iter().any(|path| is_watched(path));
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
                    Some(WatchMessage::Event(Ok(_))) => {}
                    None => {
                        is_pending = false;
                        on_change();
                    }
                }
            }
        });
        Ok(Self(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.send(WatchMessage::Stop);
    }
}

/// Returns whether `kind` means that a file has changed. Reads are reported too, and those of a
/// reload must not set off another.
fn is_change(kind: EventKind) -> bool {
    !kind.is_access() || kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}

/// Returns whether `path` is an editor's swap, lock or backup file.
fn is_editor_temp_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#', '~']) || name.ends_with('~')
}
