//! Reads a game's `locale.yaml`. A large one is kept parsed between runs, in a file that can be
//! deleted at any time.

use xxhash_rust::xxh3::xxh3_64;

use crate::assets::{Assets, keep_newest, write_disposable};
use crate::diagnostic::{Result, Source};
use crate::locale::file::{Input, Known};
use crate::locale::{Catalog, FILE_NAME};

/// Less than this is parsed in about ten milliseconds, and is not worth writing anything for.
const WORTH_BYTES: usize = 1 << 20;
const MOST_CACHED_GAMES: usize = 8;

/// Changes the text of `locale.yaml` each time it is read.
pub type Revision = Box<dyn Fn(Source) -> Result<Source> + Send + Sync>;

pub fn read_catalog(assets: &Assets) -> Result<Catalog> {
    read_cached(assets, Input::File(assets))
}

/// With the text too, for pointing into it or editing it.
pub fn read_written(assets: &Assets) -> Result<(Source, Catalog)> {
    let source = assets.source(FILE_NAME)?;
    read_cached(assets, Input::Text(&source)).map(|catalog| (source, catalog))
}

/// `input` is some version of the `locale.yaml` of `assets`.
pub fn read_cached(assets: &Assets, input: Input<'_>) -> Result<Catalog> {
    let file = assets
        .path(FILE_NAME)
        .and_then(|path| path.canonicalize().ok());
    let Some((folder, file)) = assets.cache_folder.as_ref().zip(file) else {
        return Catalog::read(input, &Known::default());
    };
    let name = format!("{:016x}", xxh3_64(file.as_os_str().as_encoded_bytes()));
    let known = Assets::folder(folder)
        .stream(&name)
        .map(Known::read)
        .unwrap_or_default();
    let catalog = Catalog::read(input, &known)?;
    if known.lacks(catalog.file()) > WORTH_BYTES {
        let written = write_disposable(&folder.join(name), |out| {
            Known::of(catalog.file()).write(out)
        });
        _ = written.inspect_err(|problems| log::info!("{problems}"));
        keep_newest(folder, MOST_CACHED_GAMES);
    }
    Ok(catalog)
}

pub fn revised_source(assets: &Assets, revision: Option<&Revision>) -> Result<Source> {
    revision
        .into_iter()
        .fold(assets.source(FILE_NAME), |source, revise| revise(source?))
}

/// What `read` makes of the file as `revision` has it.
pub fn read_revised(
    assets: &Assets,
    revision: Option<&Revision>,
    read: impl FnOnce(Input<'_>) -> Result<Catalog>,
) -> Result<Catalog> {
    match revision {
        Some(_) => read(Input::Text(&revised_source(assets, revision)?)),
        None => read(Input::File(assets)),
    }
}
