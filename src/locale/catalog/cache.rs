//! Keeps the parsed blocks of a large `locale.yaml` between runs, in a file in the user's cache
//! folder that can be deleted at any time.
//!
//! `locale.yaml` is parsed in *blocks*, which are runs of entries. The cache finds each by the hash
//! of its bytes, so after an edit only the changed blocks are parsed.

use xxhash_rust::xxh3::xxh3_64;

use crate::assets::{Assets, keep_newest, write_disposable};
use crate::diagnostic::Result;
use crate::locale::FILE_NAME;
use crate::locale::file::{BlockCache, Loading, LocaleFile, LocaleInput};

/// The cache is rewritten only if more text than this had to be parsed. Less takes about ten
/// milliseconds.
const MIN_BYTES_TO_CACHE: usize = 1 << 20;
/// How many games have a cache file. The oldest files are deleted.
const MAX_CACHED_GAMES: usize = 8;

/// Parses `input`, which is some version of the `locale.yaml` of `assets`, with the help of that
/// game's cache file. It rewrites the cache file if that lacked much. `loading` says whether cached
/// text is read into memory at once or when it is first needed.
pub(super) fn read(
    assets: &Assets,
    input: LocaleInput<'_>,
    loading: Loading,
) -> Result<LocaleFile> {
    let path = assets
        .path(FILE_NAME)
        .and_then(|path| path.canonicalize().ok());
    let Some((folder, path)) = assets.cache_folder.as_ref().zip(path) else {
        return LocaleFile::read(input, &BlockCache::default(), None);
    };
    let name = format!("{:016x}", xxh3_64(path.as_os_str().as_encoded_bytes()));
    let cache = Assets::folder(folder)
        .stream(&name)
        .map(|stream| BlockCache::read(stream, loading))
        .unwrap_or_default();
    let file = LocaleFile::read(input, &cache, None)?;
    if cache.uncached_bytes(&file) > MIN_BYTES_TO_CACHE {
        let written = write_disposable(&folder.join(name), |out| BlockCache::of(&file).write(out));
        _ = written.inspect_err(|problems| log::info!("{problems}"));
        keep_newest(folder, MAX_CACHED_GAMES);
    }
    Ok(file)
}
