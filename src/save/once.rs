//! Which `once` options and blocks are used up, in a form that outlives edits to the script.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Game, Id, Once, OnceId};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SavedOnce {
    hash: u64,
    effects: u64,
    used: bool,
}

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

/// Every `once` of each script in which one is used. The unused ones are the others' neighbours.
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

pub(super) fn restore(game: &Game, saved: &BTreeMap<String, Vec<SavedOnce>>, used: &mut [bool]) {
    let scripts = by_script(game);
    let mut claimed = vec![false; used.len()];
    let mut homeless = Vec::new();
    for (name, olds) in saved {
        let news = scripts.get(name.as_str()).map_or(&[][..], Vec::as_slice);
        for (old, new) in olds.iter().zip(align(game, olds, news)) {
            match new.map(|position| news[position].index()) {
                Some(id) => (used[id], claimed[id]) = (old.used, true),
                None => homeless.push(old),
            }
        }
    }
    // Its handler was renamed, or it was moved to another.
    for old in homeless.into_iter().filter(|old| old.used) {
        let is_it = |&(id, once): &(OnceId, &Once)| {
            !claimed[id.index()] && (once.hash, once.effects) == (old.hash, old.effects)
        };
        if let Some((id, _)) = game.onces.iter().find(is_it) {
            (used[id.index()], claimed[id.index()]) = (true, true);
        }
    }
}

/// For each of `olds`, its position among `news`: by its words, else by what it does, else by
/// standing between the same neighbours.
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
            slot.iter().for_each(|&at| taken[at] = true);
        }
    }
    // Between two that are found, the rest pair off in order if there are as many as there were
    // and they do the same. Otherwise one may be a new option, and hiding that could block the game.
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
            (0..lost).for_each(|n| (found[index + n], taken[next + n]) = (Some(next + n), true));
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
