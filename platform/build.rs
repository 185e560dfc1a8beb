//! Builds the program again when a file is added to the demo that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=data");
}
