//! Builds the program again when a file is added to a folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=platform/android/project");
}
