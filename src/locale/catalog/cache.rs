//! Keeps a large `locale.yaml` parsed between runs, in a file that can be deleted at any time.

use xxhash_rust::xxh3::xxh3_64;

use crate::assets::{Assets, keep_newest, write_disposable};
use crate::diagnostic::Result;
use crate::locale::FILE_NAME;
use crate::locale::file::{Input, Known, LocaleFile};

/// Less than this is parsed in about ten milliseconds, and is not worth writing anything for.
const WORTH_BYTES: usize = 1 << 20;
const MOST_CACHED_GAMES: usize = 8;

/// `input` is some version of the `locale.yaml` of `assets`.
pub(super) fn read(assets: &Assets, input: Input<'_>) -> Result<LocaleFile> {
    let path = assets
        .path(FILE_NAME)
        .and_then(|path| path.canonicalize().ok());
    let Some((folder, path)) = assets.cache_folder.as_ref().zip(path) else {
        return LocaleFile::read(input, &Known::default(), None);
    };
    let name = format!("{:016x}", xxh3_64(path.as_os_str().as_encoded_bytes()));
    let known = Assets::folder(folder)
        .stream(&name)
        .map(Known::read)
        .unwrap_or_default();
    let file = LocaleFile::read(input, &known, None)?;
    if known.lacks(&file) > WORTH_BYTES {
        let written = write_disposable(&folder.join(name), |out| Known::of(&file).write(out));
        _ = written.inspect_err(|problems| log::info!("{problems}"));
        keep_newest(folder, MOST_CACHED_GAMES);
    }
    Ok(file)
}
