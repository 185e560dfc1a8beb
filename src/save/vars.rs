//! Converts the values of variables to their stored form, and back.

use std::collections::BTreeMap;

use super::schema::Value as Stored;
use crate::game::{Game, Id};
use crate::locale::Value;

/// Returns the stored form of `values`, by the names of their variables. `values` has one for each
/// variable of `game`, and `keep` says by position which to store.
pub(super) fn store(
    game: &Game,
    values: &[i32],
    keep: impl Fn(usize) -> bool,
) -> BTreeMap<String, Stored> {
    let all = game
        .vars
        .iter()
        .zip(values)
        .enumerate()
        .filter(|&(index, _)| keep(index));
    all.map(|(_, ((id, var), &value))| {
        let stored = match var.kind.decode(value) {
            Value::Number(number) => Stored::Number(number),
            Value::Word(word) => Stored::Word(word.to_owned()),
        };
        (game.vars.name(id).to_owned(), stored)
    })
    .collect()
}

/// Sets each of `values` for which `stored` has a value of the right type. The others stay.
pub(super) fn restore(game: &Game, stored: &BTreeMap<String, Stored>, values: &mut [i32]) {
    for (name, stored) in stored {
        let value = match stored {
            Stored::Number(number) => Value::Number(*number),
            Stored::Word(word) => Value::Word(word),
        };
        if let Some(var) = game.vars.find(name)
            && let Some(value) = game.vars[var].kind.encode(value)
        {
            values[var.index()] = value;
        }
    }
}
