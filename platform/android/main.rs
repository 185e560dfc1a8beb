//! The entry point on Android. SDL's activity loads this crate as `libmain.so` and calls
//! `SDL_main`.

use std::ffi::{c_char, c_int};

use crate::app::{App, FolderStorage, Options};
use crate::assets::Assets;
use crate::assets::pack::Pack;
use crate::diagnostic::Result;
use crate::project::BUNDLED_PACK_NAME;
use crate::sdl::{self, android};

/// Sends the log to logcat and plays the game. If that fails, it shows why in a dialog and
/// returns 1.
// SAFETY: nothing else in the process has this name, and SDL calls it with this signature.
#[unsafe(no_mangle)]
pub extern "C" fn SDL_main(_count: c_int, _arguments: *const *const c_char) -> c_int {
    android_logger::init_once(
        android_logger::Config::default()
            .with_tag("dragoman")
            .with_max_level(log::LevelFilter::Info),
    );
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    match play() {
        Ok(()) => 0,
        Err(problems) => {
            log::error!("{problems}");
            sdl::alert(&problems);
            1
        }
    }
}

/// Opens the pack in the APK, and plays it until the player quits.
fn play() -> Result<()> {
    let pack = Pack::read(BUNDLED_PACK_NAME, android::asset(BUNDLED_PACK_NAME)?)?;
    // A player can reach the external folder, to put language packs in it.
    let (assets, left_out) = Assets::from_pack(pack, android::external_folder().as_slice())?;
    let options = Options {
        // The activity keeps the environment variable `LANGUAGE` in step with the system's
        // language and the app's own language setting.
        system_languages: crate::locale::system_languages(),
        seed: fastrand::u64(..),
        is_handheld: true,
        left_out,
        ..Options::default()
    };
    let mut app = App::new(
        assets,
        options,
        Box::new(FolderStorage(android::internal_folder()?)),
    )?;
    sdl::run(sdl::Desktop::connect()?, &mut app, None)
}
