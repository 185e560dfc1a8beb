//! The program in which libFuzzer drives one fuzz target. The script `run` builds and starts it.
#![no_main]

mod targets;

use std::path::PathBuf;

use targets::Target;

/// Returns the target that `FUZZ_TARGET` names, and writes its samples to the corpus in
/// `FUZZ_FOLDER`.
fn target() -> Target {
    let name = std::env::var("FUZZ_TARGET").unwrap();
    let folder = PathBuf::from(std::env::var_os("FUZZ_FOLDER").unwrap());
    let target = Target::named(&name, &folder);
    for (number, sample) in target.samples.iter().enumerate() {
        std::fs::write(folder.join(format!("corpus/sample-{number}")), sample).unwrap();
    }
    target
}

thread_local!(static TARGET: Target = target());

libfuzzer_sys::fuzz_target!(init: TARGET.with(|_| ()), |bytes: &[u8]| {
    TARGET.with(|target| (target.accepts)(bytes));
});
