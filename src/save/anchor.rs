//! Saves a running script's place by the words of its statement and of those around it, and not by
//! an offset, so that the place can be found again after the script has been edited.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::schema::{Anchor, Fingerprint};
use crate::game::{Game, Op, ScriptId, Step};
use crate::sim::StackFrame;

/// One statement of a script, as a place that an [`Anchor`] may stand for.
struct Candidate {
    /// The position of its step.
    at: usize,
    fingerprint: Fingerprint,
    /// How many cutscenes it is inside.
    cutscenes: u8,
}

/// Returns every statement of `script`, in order.
fn candidates(game: &Game, script: ScriptId) -> Vec<Candidate> {
    let steps = game.scripts[script].steps.iter().enumerate();
    let statements: Vec<(usize, &Step)> = steps.filter(|(_, step)| step.hash != 0).collect();
    let hash_at = |index: Option<usize>| {
        index
            .and_then(|index| statements.get(index))
            .map_or(0, |(_, step)| step.hash)
    };
    let (mut effects, mut open_cutscenes) = (0, Vec::new());
    let mut found = Vec::new();
    for (index, &(at, step)) in statements.iter().enumerate() {
        let fingerprint = Fingerprint {
            hash: step.hash,
            before: hash_at(index.checked_sub(1)),
            after: hash_at(Some(index + 1)),
            effects,
            is_speech: step.op.speech().is_some(),
        };
        found.push(Candidate {
            at,
            fingerprint,
            cutscenes: open_cutscenes.len() as u8,
        });
        if step.is_effect() {
            effects = xxh3_64_with_seed(&step.hash.to_le_bytes(), effects);
        } else if let Op::Cutscene(true) = step.op {
            open_cutscenes.push(step.hash);
        } else if let Op::Cutscene(false) = step.op {
            // Only the end of the cutscene itself counts, which has the hash of its start. A
            // `leave` also ends cutscenes, but the statements after it are still inside them.
            open_cutscenes.pop_if(|opened| *opened == step.hash);
        }
    }
    found
}

impl Fingerprint {
    /// Returns how alike `other` is to this saved statement: whether it has the same words, and how
    /// many of its two neighbours are the same. `None` if it is not safe to go on from there: if it
    /// is another statement, or those before it change the story in another way.
    fn likeness(&self, other: &Self) -> Option<(bool, u8)> {
        let neighbours =
            u8::from(other.before == self.before) + u8::from(other.after == self.after);
        let is_same = other.hash == self.hash;
        let is_reworded_speech = other.is_speech && self.is_speech && neighbours == 2;
        (other.effects == self.effects && (is_same || is_reworded_speech))
            .then_some((is_same, neighbours))
    }
}

impl Anchor {
    /// Makes the anchor for the statement that `frame` has in progress.
    pub fn of(game: &Game, frame: &StackFrame) -> Self {
        let mut passed = candidates(game, frame.script);
        passed.retain(|candidate| candidate.at < frame.next);
        let fingerprint = passed.pop().map_or_default(|current| current.fingerprint);
        Self {
            script: game.scripts.name(frame.script).to_owned(),
            twins_before: passed
                .iter()
                .filter(|other| other.fingerprint == fingerprint)
                .count(),
            fingerprint,
            dialogs: frame.dialogs,
        }
    }

    /// Returns the frame at the statement that is most like the saved one. `None` if the statement
    /// is gone, or it is not safe to go on from it.
    pub fn find(&self, game: &Game) -> Option<StackFrame> {
        let script = game.scripts.find(&self.script)?;
        let rate = |one: Candidate| {
            Some((
                Reverse(self.fingerprint.likeness(&one.fingerprint)?),
                one.at,
                one.cutscenes,
            ))
        };
        let mut rated: Vec<_> = candidates(game, script)
            .into_iter()
            .filter_map(rate)
            .collect();
        rated.sort();
        let best = rated.first()?.0;
        let equally_good = rated.iter().filter(|&&(likeness, ..)| likeness == best);
        let &(_, at, cutscenes) = equally_good
            .take(self.twins_before.saturating_add(1))
            .last()?;
        Some(StackFrame {
            script,
            next: at + 1,
            dialogs: self.dialogs,
            cutscenes,
        })
    }
}
