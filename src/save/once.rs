//! Saves which `once` options and blocks are used up, and matches them to those of a script that
//! may have been edited since.

use std::collections::BTreeMap;

use super::schema::Once as SavedOnce;
use crate::game::{Game, Id, Once, OnceId};

/// Returns the `once`s of each script, by its name.
fn by_script(game: &Game) -> BTreeMap<&str, Vec<OnceId>> {
    let mut scripts: BTreeMap<&str, Vec<OnceId>> = BTreeMap::new();
    for (id, once) in game.onces.iter() {
        scripts
            .entry(game.scripts.name(once.script))
            .or_default()
            .push(id);
    }
    scripts
}

/// Returns every `once` of each script in which one is used. The unused ones are stored too, since
/// a reworded `once` is recognised by its neighbours.
pub(super) fn store(game: &Game, used: &[bool]) -> BTreeMap<String, Vec<SavedOnce>> {
    let save = |&id: &OnceId| {
        let Once { hash, effects, .. } = game.onces[id];
        SavedOnce {
            hash,
            effects,
            used: used[id.index()],
        }
    };
    let scripts = by_script(game)
        .into_iter()
        .filter(|(_, ids)| ids.iter().any(|id| used[id.index()]));
    scripts
        .map(|(name, ids)| (name.to_owned(), ids.iter().map(save).collect()))
        .collect()
}

/// Sets `used`, which goes by `OnceId`, for each `once` of the game that matches a saved one.
pub(super) fn restore(game: &Game, saved: &BTreeMap<String, Vec<SavedOnce>>, used: &mut [bool]) {
    let scripts = by_script(game);
    let mut claimed = vec![false; used.len()];
    let mut unmatched = Vec::new();
    for (name, olds) in saved {
        let news = scripts.get(name.as_str()).map_or(&[][..], Vec::as_slice);
        for (old, new) in olds.iter().zip(align(game, olds, news)) {
            match new.map(|position| news[position].index()) {
                Some(id) => (used[id], claimed[id]) = (old.used, true),
                None => unmatched.push(old),
            }
        }
    }
    // One that was not found in its script may have moved to another, or its handler been renamed.
    for old in unmatched.into_iter().filter(|old| old.used) {
        let is_same = |&(id, once): &(OnceId, &Once)| {
            !claimed[id.index()] && (once.hash, once.effects) == (old.hash, old.effects)
        };
        if let Some((id, _)) = game.onces.iter().find(is_same) {
            (used[id.index()], claimed[id.index()]) = (true, true);
        }
    }
}

/// Returns the position among `news` of each of `olds`. They are matched by their words, or else by
/// what they do, or else by standing between the same neighbours.
fn align(game: &Game, olds: &[SavedOnce], news: &[OnceId]) -> Vec<Option<usize>> {
    let mut found: Vec<Option<usize>> = vec![None; olds.len()];
    let mut taken = vec![false; news.len()];
    let tests: [fn(&SavedOnce, &Once) -> bool; 3] = [
        |old, new| old.hash == new.hash && old.effects == new.effects,
        |old, new| old.hash == new.hash,
        |old, new| old.effects != 0 && old.effects == new.effects,
    ];
    for is_same in tests {
        for (old, slot) in olds
            .iter()
            .zip(&mut found)
            .filter(|(_, slot)| slot.is_none())
        {
            *slot = (0..news.len()).find(|&at| !taken[at] && is_same(old, &game.onces[news[at]]));
            if let Some(at) = *slot {
                taken[at] = true;
            }
        }
    }
    // Between two that are found, the rest pair off in order if there are as many as there were and
    // they do the same. Otherwise one may be a new option, and hiding that could block the game.
    let (mut index, mut next) = (0, 0);
    while index < olds.len() {
        let lost = found[index..]
            .iter()
            .take_while(|slot| slot.is_none())
            .count();
        let free = taken.iter().skip(next).take_while(|&&taken| !taken).count();
        if lost == free
            && (0..lost).all(|n| olds[index + n].effects == game.onces[news[next + n]].effects)
        {
            for n in 0..lost {
                (found[index + n], taken[next + n]) = (Some(next + n), true);
            }
        }
        next = found
            .get(index + lost)
            .copied()
            .flatten()
            .map_or(next, |at| at + 1);
        index += lost + 1;
    }
    found
}
