//! Variables by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Id};
use crate::locale::Value;

/// A variable's value by its meaning, so that the words of an enum can be reordered.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Stored {
    Number(i64),
    Word(String),
}

/// The variables of `values` for which `keep` holds, by name.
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
        let stored = match var.kind.show(value) {
            Value::Number(number) => Stored::Number(number),
            Value::Word(word) => Stored::Word(word.to_owned()),
        };
        (game.vars.name(id).to_owned(), stored)
    })
    .collect()
}

/// Sets those of `values` that `stored` has a fitting value for.
pub(super) fn restore(game: &Game, stored: &BTreeMap<String, Stored>, values: &mut [i32]) {
    for (name, stored) in stored {
        let value = match stored {
            Stored::Number(number) => Value::Number(*number),
            Stored::Word(word) => Value::Word(word),
        };
        if let Some(var) = game.vars.find(name)
            && let Some(value) = game.vars[var].kind.store(value)
        {
            values[var.index()] = value;
        }
    }
}
