//! The stored forms of packs and saves stay as they are, and files of earlier formats open.
//!
//! `tests/stored/museum` is a game with every operation and key of format 1. The `format-1-museum`
//! files were written from it in that format, and must never be made again.

use std::path::PathBuf;

use dragoman::internals::assets::pack::{About, Block, Pack};
use dragoman::internals::game::Game;
use dragoman::internals::game::pack::StoredGame;
use dragoman::internals::save::Save;
use dragoman::internals::script::compile;
use schemars::schema_for;
use serde_json::{Value, json};

use crate::support::{Folder, assert_up_to_date, repository};

fn stored(name: &str) -> PathBuf {
    repository().join("tests/stored").join(name)
}

fn old_museum() -> Game {
    Game::unpack(&Pack::open(&stored("format-1-museum.dragoman")).unwrap()).unwrap()
}

/// A JSON Schema without its comments, with each type on a line of its own.
fn outline(schema: schemars::Schema) -> String {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(map) => {
                map.retain(|key, value| key != "description" || !value.is_string());
                map.values_mut().for_each(strip);
            }
            Value::Array(list) => list.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let mut schema = schema.to_value();
    strip(&mut schema);
    let types = schema.as_object_mut().unwrap().remove("$defs").unwrap();
    let rows: Vec<String> = types
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, one)| format!("\"{name}\": {one}"))
        .collect();
    let root = schema.to_string();
    format!(
        "{},\n\"$defs\": {{\n{}\n}}}}\n",
        root.strip_suffix('}').unwrap(),
        rows.join(",\n")
    )
}

/// The variants of the stored `enums` that none of `games` has.
pub fn variants_missing_from(games: &[StoredGame], enums: &[&str]) -> Vec<String> {
    let (schema, text) = (
        schema_for!(StoredGame).to_value(),
        serde_json::to_string(games).unwrap(),
    );
    let forms = enums.iter().flat_map(|&name| {
        let one = &schema["$defs"][name];
        one["oneOf"]
            .as_array()
            .cloned()
            .unwrap_or(vec![one.clone()])
    });
    let names = forms.flat_map(|form| {
        form.get("enum")
            .unwrap_or(&form["required"])
            .as_array()
            .unwrap()
            .clone()
    });
    names
        .map(|name| name.to_string())
        .filter(|name| !text.contains(name))
        .collect()
}

/// If this fails, read the top of `src/game/pack/mod.rs` or `src/save/schema.rs` before updating.
#[test]
fn the_schemas_of_packs_and_saves_are_those_on_record() {
    #[derive(schemars::JsonSchema)]
    #[expect(dead_code)]
    struct Blocks {
        index: Vec<Block>,
        about: About,
        languages: Vec<dragoman::internals::DeclaredLanguage>,
        game: StoredGame,
    }
    assert_up_to_date(
        "tests/stored/pack.schema.json",
        &outline(schema_for!(Blocks)),
    );
    assert_up_to_date("tests/stored/save.schema.json", &outline(schema_for!(Save)));
}

#[test]
fn the_format_1_fixture_has_every_operation_of_that_format() {
    let pack = Pack::open(&stored("format-1-museum.dragoman")).unwrap();
    assert_eq!(pack.format, 1);
    let enums = [
        "Op", "Cue", "Expr", "Operator", "Order", "Trigger", "LineKind", "VarKind",
    ];
    let all = variants_missing_from(&[], &enums).len();
    let missing = variants_missing_from(&[StoredGame::of(&old_museum())], &enums);
    // Format 1 has this many variants of each of those. Any others were added later.
    assert_eq!(
        all - missing.len(),
        20 + 13 + 8 + 13 + 3 + 3 + 6 + 3,
        "{missing:?}"
    );
}

/// A stored field that is swapped with another, or converted wrongly, shows as a difference here.
#[test]
fn packs_of_both_formats_hold_the_game_that_its_source_compiles_to() {
    let folder = Folder::copy_of(&stored("museum"));
    folder.ok("pack . new.dragoman");
    let new = Pack::open(&folder.path("new.dragoman")).unwrap();
    assert_eq!(new.format, 2);
    let as_json = |game: &Game| serde_json::to_value(StoredGame::of(game)).unwrap();
    let compiled = as_json(&compile(&folder.assets()).unwrap());
    assert_eq!(as_json(&old_museum()), compiled);
    assert_eq!(as_json(&Game::unpack(&new).unwrap()), compiled);
    // The values are under the names that they should be under.
    let hall = &compiled["rooms"]["values"][0];
    assert_eq!(hall["layers"][0]["at"], json!([90.0, 12.0]));
    assert_eq!(hall["layers"][0]["parallax"], 0.5);
    assert_eq!(
        compiled["vars"]["values"][1],
        json!({ "kind": { "Number": { "min": -2, "max": 9 } }, "initial": 3 })
    );
}

#[test]
fn a_format_1_pack_plays_as_it_did_and_looks_like_its_source() {
    let folder = Folder::copy_of(&stored("museum"));
    folder.write(
        "old.dragoman",
        std::fs::read(stored("format-1-museum.dragoman")).unwrap(),
    );
    folder.write("steps", std::fs::read(stored("museum/steps.txt")).unwrap());
    let transcript = std::fs::read_to_string(stored("museum/transcript.txt")).unwrap();
    assert_eq!(folder.ok("replay old.dragoman steps --lang de"), transcript);

    folder.write("steps", "talk tom\nchoose 1\nshot frame.png");
    let frames = ["old.dragoman", "."].map(|game| {
        folder.ok(&format!("replay {game} steps --lang de"));
        image::open(folder.path("frame.png")).unwrap().into_rgb8()
    });
    assert!(frames[0] == frames[1]);
    assert!(
        frames[0]
            .pixels()
            .any(|pixel| pixel.0 == [0x35, 0x50, 0x6b]),
        "the wall of the hall"
    );
}

/// Loading such a save and saving again loses nothing, and changes only what format 2 renamed.
#[test]
fn format_1_saves_load_whole() {
    let game = old_museum();
    let saves = ["walk", "cutscene", "dialog"].map(|moment| {
        let bytes = std::fs::read(stored(&format!("format-1-museum-{moment}.save"))).unwrap();
        let save = Save::from_bytes(&game, &bytes).unwrap();
        let again = Save::of(&game, &save.restore(&game), save.time);
        assert_eq!(again, save, "{moment}");
        assert_eq!(Save::from_bytes(&game, &again.to_bytes()).unwrap(), save);
        serde_json::from_slice::<Value>(&again.to_bytes()).unwrap()
    });
    let [walk, cutscene, dialog] = &saves;
    assert_eq!(walk["format"], 2);
    assert_eq!(
        walk["world"]["held"][1],
        json!({ "item": "coin", "holder": "tom" })
    );
    assert_eq!(
        walk["world"]["characters"]["ada"]["actor"]["goal"],
        json!([260.0, 80.0])
    );
    assert_eq!(walk["approach"]["target"], "clock");
    assert_eq!(
        cutscene["world"]["gestures"]["hall/clock"],
        json!({ "name": "strike", "start": 299, "end": 329 })
    );
    let pick = json!({ "script": "hall/clock: look", "statement": 0, "reply": 1 });
    assert_eq!(cutscene["running"]["checkpoint"]["picks"][0], pick);
    assert_eq!(dialog["running"]["is_choosing"], true);
}

#[test]
fn a_language_pack_keeps_the_format_that_shipped_games_can_read() {
    let folder = Folder::copy_of(&stored("museum"));
    folder.ok("pack . de.dragoman --lang de");
    assert_eq!(Pack::open(&folder.path("de.dragoman")).unwrap().format, 1);
}
