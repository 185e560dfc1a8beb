//! A compiled game in a pack.
//!
//! Packs that were shipped must always open, so the types of this module may gain only variants
//! and fields with a default, both at their ends, and may lose, rename or reorder nothing.

use super::ids::with_ids_counted;
use super::{Game, Op, Script, VarKind};
use crate::assets::pack::{Pack, Packer};
use crate::diagnostic::Result;
use crate::geometry::Point;

const KIND: &str = "game";

impl Game {
    pub fn pack(&self, packer: &mut Packer) -> Result<()> {
        packer.encode(KIND, self)
    }

    /// The checksum tells only that the block is as it was written, and not who wrote it. So all
    /// that the compiler guarantees and that play relies on is checked again.
    pub fn unpack(pack: &Pack) -> Result<Self> {
        let (game, needed) = with_ids_counted(|| pack.decode::<Self>(pack.require(KIND)?));
        let game = game?;
        let counts = [
            game.characters.count(),
            game.items.count(),
            game.lines.count(),
            game.objects.count(),
            game.onces.count(),
            game.rooms.count(),
            game.scripts.count(),
            game.vars.count(),
            game.verbs.count(),
        ];
        let is_sound = needed
            .into_iter()
            .zip(counts)
            .all(|(needed, count)| needed <= count)
            && game.id == pack.about.game
            && game.is_sound();
        is_sound
            .then_some(game)
            .ok_or_else(|| pack.damage("its story does not hold together"))
    }

    fn is_sound(&self) -> bool {
        let is_size = |size: Point, least: f32| size.x >= least && size.y >= least;
        let origins = self
            .lines
            .values()
            .map(|line| &line.origin)
            .chain(self.objects.values().map(|object| &object.origin));
        let looks = self.objects.values().flat_map(|object| {
            object
                .states
                .iter()
                .map(|state| &state.sprite)
                .chain([&object.sprite])
        });
        let layers = self
            .rooms
            .values()
            .flat_map(|room| &room.layers)
            .map(|layer| &layer.sprite);
        let mut sprites = looks
            .chain(self.characters.values().map(|who| &who.sprite))
            .flatten()
            .chain(layers);
        let is_player = |op: &Op| !matches!(*op, Op::PlayAs(who) | Op::Join(who, true) if !self.characters[who].playable);
        is_size(self.size, 64.0)
            && self.size.x.max(self.size.y) <= 8192.0
            && (12.0..=64.0).contains(&self.theme.text_size)
            && (0.0..=40.0).contains(&self.theme.corner)
            && self.verbs.count() >= 3
            && self.characters[self.start_player].playable
            && self
                .characters
                .values()
                .all(|who| (1.0..=10_000.0).contains(&who.speed) && (who.roams || !who.playable))
            && self.vars.values().all(|var| {
                var.kind.range().contains(&var.initial)
                    && !matches!(&var.kind, VarKind::Words(words) if words.is_empty())
            })
            && self.rooms.values().all(|room| {
                is_size(room.size, 1.0)
                    && room
                        .scale
                        .iter()
                        .all(|&(_, scale)| (0.01..=10.0).contains(&scale))
            })
            && self
                .objects
                .values()
                .flat_map(|object| &object.label)
                .all(|label| (0.0..=100_000.0).contains(&label.size))
            && origins
                .chain(self.files.values())
                .all(|origin| origin.source < self.sources.len())
            && sprites.all(|sprite| {
                sprite.grid.iter().all(|side| (1..=1024).contains(side))
                    && sprite
                        .animations
                        .values()
                        .all(|one| (0.1..=120.0).contains(&one.fps))
            })
            && self.scripts.values().all(|script| {
                script.is_sound() && script.steps.iter().all(|step| is_player(&step.op))
            })
    }
}

impl Script {
    /// Whether its jumps stay inside it, and go back only to a dialog.
    fn is_sound(&self) -> bool {
        let op = |at: usize| self.steps.get(at).map(|step| &step.op);
        self.steps.iter().enumerate().all(|(at, step)| {
            let is_ahead = |to: &usize| (at + 1..=self.steps.len()).contains(to);
            match &step.op {
                Op::Jump(to) => is_ahead(to) || matches!(op(*to), Some(&Op::Dialog { after, .. }) if after > at),
                Op::Unless(_, to) | Op::Once(_, to) => is_ahead(to),
                Op::Pick(_, starts) => !starts.is_empty() && starts.iter().all(is_ahead),
                Op::OpenDialog(depth) => *depth < 64,
                Op::Dialog { depth, choices, after } => {
                    let bodies = choices.iter().map(|choice| choice.body);
                    matches!(at.checked_sub(1).and_then(op), Some(Op::OpenDialog(opened)) if opened == depth)
                        && is_ahead(after)
                        && [at + 1].into_iter().chain(bodies).chain([*after]).is_sorted()
                }
                _ => true,
            }
        })
    }
}
