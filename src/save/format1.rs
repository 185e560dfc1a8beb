//! The migration of a save from format 1, which release 0.1.0 wrote, to format 2.
//!
//! Format 1 stored each held item and each *pick* as a list of unnamed values. A pick is the reply
//! that a `cycle`, `sequence` or `random` statement gave last. Format 1 also called `world`
//! `scene`, and `checkpoint` `began`.

use serde_json::Value;

/// Rewrites a save of format 1 as format 2. What is malformed is left for the caller to refuse.
pub(super) fn migrate(save: &mut Value) {
    if let Some(world) = rename(save, "scene", "world") {
        migrate_world(world);
    }
    if let Some(world) = save
        .get_mut("running")
        .and_then(|running| rename(running, "began", "checkpoint"))
    {
        migrate_world(world);
    }
    if let Some(format) = save.get_mut("format") {
        *format = 2.into();
    }
}

/// Turns the held items and the picks of `world`, a saved state of the game, into objects.
fn migrate_world(world: &mut Value) {
    name_fields(world.get_mut("held"), &["item", "holder"]);
    name_fields(world.get_mut("picks"), &["script", "statement", "reply"]);
}

/// Renames a key of `object`, and returns its value.
fn rename<'a>(object: &'a mut Value, old: &str, new: &str) -> Option<&'a mut Value> {
    let object = object.as_object_mut()?;
    let value = object.remove(old)?;
    Some(object.entry(new).or_insert(value))
}

/// Turns each list in the list `rows` into an object with these keys.
fn name_fields(rows: Option<&mut Value>, names: &[&str]) {
    for row in rows.and_then(Value::as_array_mut).into_iter().flatten() {
        if let Value::Array(values) = row {
            *row = names.iter().copied().zip(std::mem::take(values)).collect();
        }
    }
}
