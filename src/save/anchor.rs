//! A place in a script, by its handler, its words and its neighbours, and never by an offset.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::{Game, Op, ScriptId, Step};
use crate::sim::Frame;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Anchor {
    script: String,
    #[serde(flatten)]
    mark: Landmark,
    /// Tells apart statements that are alike in all else.
    twins_before: usize,
    dialogs: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Landmark {
    hash: u64,
    before: u64,
    after: u64,
    /// Of the statements above it that change the story. While they are the same, going on from
    /// here does nothing twice and leaves nothing out.
    effects: u64,
    is_speech: bool,
}

/// Each statement of `script`, with its position and how many cutscenes it is in.
fn landmarks(game: &Game, script: ScriptId) -> Vec<(usize, Landmark, u8)> {
    let steps: Vec<(usize, &Step)> = game.scripts[script]
        .steps
        .iter()
        .enumerate()
        .filter(|(_, s)| s.hash != 0)
        .collect();
    let hash_at = |index: Option<usize>| {
        index
            .and_then(|index| steps.get(index))
            .map_or(0, |(_, step)| step.hash)
    };
    let (mut effects, mut cutscenes) = (0, Vec::new());
    let mut found = Vec::new();
    for (index, &(at, step)) in steps.iter().enumerate() {
        let (before, after) = (hash_at(index.checked_sub(1)), hash_at(Some(index + 1)));
        let is_speech = step.op.speech().is_some();
        found.push((
            at,
            Landmark {
                hash: step.hash,
                before,
                after,
                effects,
                is_speech,
            },
            cutscenes.len() as u8,
        ));
        match step.op {
            Op::Cutscene(true) => cutscenes.push(step.hash),
            // A `leave` also ends cutscenes, but not for the statements after it.
            Op::Cutscene(false) => _ = cutscenes.pop_if(|opened| *opened == step.hash),
            _ if step.is_effect() => effects = xxh3_64_with_seed(&step.hash.to_le_bytes(), effects),
            _ => {}
        }
    }
    found
}

impl Anchor {
    /// Anchors the step that `frame` has in progress.
    pub fn of(game: &Game, frame: &Frame) -> Self {
        let mut marks = landmarks(game, frame.script);
        marks.retain(|&(at, ..)| at < frame.next);
        let nowhere = Landmark {
            hash: 0,
            before: 0,
            after: 0,
            effects: 0,
            is_speech: false,
        };
        let mark = marks.pop().map_or(nowhere, |(_, mark, _)| mark);
        Self {
            script: game.scripts.name(frame.script).to_owned(),
            mark,
            twins_before: marks.iter().filter(|(_, other, _)| *other == mark).count(),
            dialogs: frame.dialogs,
        }
    }

    /// `None` if the place is gone, or it is not safe to go on from it.
    pub fn find(&self, game: &Game) -> Option<Frame> {
        let (script, wanted) = (game.scripts.find(&self.script)?, &self.mark);
        let likeness = |mark: &Landmark| {
            let neighbours =
                u8::from(mark.before == wanted.before) + u8::from(mark.after == wanted.after);
            let is_corrected = mark.is_speech && wanted.is_speech && neighbours == 2;
            let is_same = mark.hash == wanted.hash;
            (mark.effects == wanted.effects && (is_same || is_corrected))
                .then_some((is_same, neighbours))
        };
        let marks = landmarks(game, script).into_iter();
        let mut found: Vec<_> = marks
            .filter_map(|(at, mark, cutscenes)| Some((Reverse(likeness(&mark)?), at, cutscenes)))
            .collect();
        found.sort();
        let best = found.first()?.0;
        let &(_, at, cutscenes) = found
            .iter()
            .filter(|&&(likeness, ..)| likeness == best)
            .take(self.twins_before.saturating_add(1))
            .last()?;
        Some(Frame {
            script,
            next: at + 1,
            dialogs: self.dialogs,
            cutscenes,
        })
    }
}
