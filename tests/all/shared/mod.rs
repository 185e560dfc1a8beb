//! Tests on the material in `../shared`, which is not part of the project. `platform/dev test` runs
//! them if that folder is there, and otherwise lists them as ignored.

mod examples;
mod outside;
mod released;

use std::path::PathBuf;

fn shared(name: &str) -> PathBuf {
    let path = crate::support::repository().join("../shared").join(name);
    assert!(path.exists(), "there is no ../shared/{name}");
    path
}
