//! What editors and shells are given: schemas and completions.

use std::process::Command;

use crate::support::{Folder, assert_has, assert_up_to_date, repository};

/// Whether Python's `jsonschema` accepts each of `files` as a `kind`.
fn is_valid(kind: &str, files: &[std::path::PathBuf]) -> bool {
    let folder = Folder::empty();
    folder.write("schema.json", folder.ok(&format!("schema {kind}")));
    let mut validator = Command::new("jsonschema");
    for (number, file) in files.iter().enumerate() {
        let yaml: serde_json::Value =
            serde_yaml::from_slice(&std::fs::read(file).unwrap()).unwrap();
        let name = format!("{number}.json");
        folder.write(&name, yaml.to_string());
        validator.arg("-i").arg(folder.path(&name));
    }
    let output = validator.arg(folder.path("schema.json")).output().unwrap();
    println!("{}", String::from_utf8_lossy(&output.stderr));
    output.status.success()
}

#[test]
#[ignore = "needs jsonschema"]
fn the_schemas_accept_the_demo_and_refuse_slips() {
    let rooms = std::fs::read_dir(repository().join("data/rooms")).unwrap();
    let rooms = rooms.map(|entry| entry.unwrap().path());
    let rooms: Vec<_> = rooms
        .filter(|path| path.extension().is_some_and(|end| end == "yaml"))
        .collect();
    assert!(rooms.len() >= 5 && is_valid("room", &rooms));
    assert!(is_valid("game", &[repository().join("data/game.yaml")]));
    assert!(is_valid("locale", &[repository().join("locale.yaml")]));
    let folder = Folder::empty();
    for (kind, slip) in [
        ("room", "objects: { door: { stand: [1, 2, 3] } }"),
        (
            "game",
            "{ id: a, title: A, start: { room: r, player: p }, pixelart: true }",
        ),
        ("locale", "locales: [{ description: English }]"),
    ] {
        folder.write("slip.yaml", slip);
        assert!(!is_valid(kind, &[folder.path("slip.yaml")]), "{slip}");
    }
}

#[test]
fn the_extension_has_the_present_schemas() {
    for kind in ["game", "room", "locale"] {
        let name = format!("platform/editor/{kind}.schema.json");
        assert_up_to_date(&name, &Folder::empty().ok(&format!("schema {kind}")));
    }
}

#[test]
fn bash_completes_commands_and_their_options() {
    let folder = Folder::empty();
    folder.write("completions", folder.ok("completions bash"));
    let script = r#"source "$0"
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _dragoman dragoman "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]};"; }
        try dragoman sol; try dragoman bundle --target w"#;
    let mut bash = Command::new("bash");
    let output = bash
        .args(["-c", script])
        .arg(folder.path("completions"))
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        &["solve;", "windows;"],
    );
}
