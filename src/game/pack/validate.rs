//! The checks on a game that was read from a pack. They repeat those guarantees of the compiler
//! that play relies on, so that a forged pack cannot make the game panic or hang. Its ids were
//! checked when they were converted.

use crate::game::{Game, Op, Script, Sprite};
use crate::geometry::Point;

/// How many dialogs may be nested in one script. The interpreter has one bit of a `u64` for each.
const MAX_DIALOG_DEPTH: u8 = 64;

impl Game {
    /// Whether the compiler could have made this game, as far as play depends on it.
    pub(super) fn is_valid(&self) -> bool {
        let lines = self.lines.values().map(|line| &line.origin);
        let objects = self.objects.values().map(|object| &object.origin);
        let mut origins = lines.chain(objects).chain(self.files.values());
        // Every game has the verbs look, use and talk.
        self.verbs.count() >= 3
            && self
                .vars
                .values()
                .all(|var| var.kind.range().contains(&var.initial))
            && origins.all(|origin| origin.source < self.sources.len())
            && self.has_valid_sizes()
            && self.has_valid_players()
            && self.sprites().all(Sprite::is_valid)
            && self.scripts.values().all(Script::has_valid_jumps)
    }

    /// Whether every size, speed and scale is within the range that the game's files allow.
    fn has_valid_sizes(&self) -> bool {
        let is_at_least = |size: Point, least: f32| size.x >= least && size.y >= least;
        let mut scales = self.rooms.values().flat_map(|room| &room.scale);
        let mut labels = self.objects.values().flat_map(|object| &object.label);
        is_at_least(self.size, 64.0)
            && self.size.x.max(self.size.y) <= 8192.0
            && (12.0..=64.0).contains(&self.theme.text_size)
            && (0.0..=40.0).contains(&self.theme.corner)
            && self
                .characters
                .values()
                .all(|who| (1.0..=10_000.0).contains(&who.speed))
            && self.rooms.values().all(|room| is_at_least(room.size, 1.0))
            && scales.all(|(_, scale)| (0.01..=10.0).contains(scale))
            && labels.all(|label| (0.0..=100_000.0).contains(&label.size))
    }

    /// Whether everyone who can come under the player's control is marked as `playable`, and as one
    /// who `roams`: who is moved between rooms.
    fn has_valid_players(&self) -> bool {
        let mut steps = self.scripts.values().flat_map(|script| &script.steps);
        let is_playable = |who| self.characters[who].playable;
        is_playable(self.start_player)
            && self
                .characters
                .values()
                .all(|who| who.roams || !who.playable)
            && steps.all(|step| step.op.new_player().is_none_or(is_playable))
    }

    /// Returns the sprites of all objects, characters and layers.
    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        let objects = self.objects.values().flat_map(|object| object.sprites());
        let characters = self.characters.values().flat_map(|who| &who.sprite);
        let layers = self.rooms.values().flat_map(|room| &room.layers);
        objects
            .chain(characters)
            .chain(layers.map(|layer| &layer.sprite))
    }
}

impl Sprite {
    /// Whether its grid of frames and its frame rates are in the range that the game's files allow.
    fn is_valid(&self) -> bool {
        self.grid.iter().all(|side| (1..=1024).contains(side))
            && self
                .animations
                .values()
                .all(|one| (0.1..=120.0).contains(&one.fps))
    }
}

impl Script {
    /// Whether its jumps stay inside it, and go backwards only to a dialog that they are part of.
    fn has_valid_jumps(&self) -> bool {
        let op_at = |at: usize| self.steps.get(at).map(|step| &step.op);
        self.steps.iter().enumerate().all(|(at, step)| {
            let is_ahead = |to: &usize| (at + 1..=self.steps.len()).contains(to);
            if let Op::Jump(to) = step.op
                && let Some(&Op::Dialog { after, .. }) = op_at(to)
                && after > at
            {
                return true;
            }
            if let Op::Dialog {
                depth,
                choices,
                after,
            } = &step.op
            {
                let previous = at.checked_sub(1).and_then(op_at);
                let bodies = choices.iter().map(|choice| choice.body);
                return matches!(previous, Some(Op::OpenDialog(opened)) if opened == depth)
                    && *depth < MAX_DIALOG_DEPTH
                    && is_ahead(after)
                    && [at + 1]
                        .into_iter()
                        .chain(bodies)
                        .chain([*after])
                        .is_sorted();
            }
            step.op.targets().iter().all(is_ahead)
                && !matches!(&step.op, Op::Pick(_, starts) if starts.is_empty())
                && !matches!(step.op, Op::OpenDialog(MAX_DIALOG_DEPTH..))
        })
    }
}
