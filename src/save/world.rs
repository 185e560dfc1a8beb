//! Converts the story and the stage to their stored form, and fits that to the game as it is now.
//! What the game no longer has is dropped, and what is new in it starts as it would in a new game.
//!
//! The *story* is what conditions can read: variables, inventories and who is in which room. The
//! *stage* is the rest: positions, the camera and the music. A `World` is the stored form of both.
//! A character *roams* if scripts move it between rooms. A *pick* is the reply that a `cycle`,
//! `sequence` or `random` statement gave last.

use super::actor::restore_point;
use super::schema::{self, HeldItem, Pick, World};
use super::{once, vars};
use crate::game::{Game, Id, Op, RoomId, ScriptId};
use crate::sim::{Facts, Stage, Story};

/// The largest tick that a save may hold: centuries of play, and far from overflowing.
pub(super) const MAX_TICK: u64 = 1 << 40;

/// Returns the positions of the `cycle`, `sequence` and `random` statements in `script`.
fn picks_in(game: &Game, script: ScriptId) -> impl Iterator<Item = usize> {
    let steps = game.scripts[script].steps.iter().enumerate();
    steps
        .filter(|(_, step)| matches!(step.op, Op::Pick(..)))
        .map(|(at, _)| at)
}

impl World {
    /// Returns the stored form of `story` and `stage`. It refers to things by name, so that it can
    /// be loaded after the game has been edited.
    pub fn of(game: &Game, story: &Story, stage: &Stage) -> Self {
        let room_name = |room: RoomId| game.rooms.name(room).to_owned();
        let characters = game.characters.iter().map(|(id, character)| {
            let actor = &stage.actors[id.index()];
            let is_placed = character.roams || game.object_of(story.room(), id).is_some();
            let is_default =
                id != story.player && Some(actor) == Stage::default_pose(game, story, id).as_ref();
            let saved = schema::Character {
                roams: character.roams,
                room: story.locations[id.index()].map(room_name),
                in_party: story.party[id.index()],
                actor: (is_placed && !is_default).then(|| actor.into()),
            };
            (game.characters.name(id).to_owned(), saved)
        });
        let held = story.held.iter().map(|&(item, holder)| HeldItem {
            item: game.items.name(item).to_owned(),
            holder: game.characters.name(holder).to_owned(),
        });
        let changed = game
            .objects
            .iter()
            .filter(|(id, object)| object.starts_hidden == story.is_shown(*id));
        let hidden =
            changed.map(|(id, object)| (game.objects.name(id).to_owned(), !object.starts_hidden));
        let gestures = stage
            .gestures
            .iter()
            .map(|(&id, gesture)| (game.objects.name(id).to_owned(), gesture.into()));
        let picks = stage.picks.iter().map(|(&(script, at), &reply)| Pick {
            script: game.scripts.name(script).to_owned(),
            statement: picks_in(game, script).take_while(|&pick| pick < at).count(),
            reply,
        });
        Self {
            vars: vars::store(game, &story.vars, |_| true),
            player: game.characters.name(story.player).to_owned(),
            characters: characters.collect(),
            held: held.collect(),
            hidden: hidden.collect(),
            onces: once::store(game, &story.used),
            closeup: story.closeup.map(room_name),
            ended: story.ended,
            tick: stage.tick,
            gestures: gestures.collect(),
            camera: stage.camera.into(),
            focus: stage.focus.clone(),
            fade: stage.fade.into(),
            music: stage.music.clone(),
            ambience: stage.ambience.clone(),
            picks: picks.collect(),
            seed: stage.seed,
            lines_said: stage.lines_said,
        }
    }

    /// Whether its counters are small enough that play cannot make them overflow.
    pub fn has_valid_clock(&self) -> bool {
        self.tick.max(self.lines_said) < MAX_TICK
    }

    /// Returns the story and the stage that were stored, fitted to `game` as it is now.
    pub fn restore(&self, game: &Game) -> (Story, Stage) {
        let story = self.restore_story(game);
        let stage = self.restore_stage(game, &story);
        (story, stage)
    }

    fn restore_story(&self, game: &Game) -> Story {
        let find_room = |name: &Option<String>| game.rooms.find(name.as_deref()?);
        let find_roamer = |name: &str| {
            game.characters
                .find(name)
                .filter(|&id| game.characters[id].roams)
        };
        let mut story = Story::new(game);
        vars::restore(game, &self.vars, &mut story.vars);
        for (name, saved) in self.characters.iter().filter(|(_, saved)| saved.roams) {
            let Some(id) = find_roamer(name) else {
                continue;
            };
            story.party[id.index()] = saved.in_party;
            // If its room is gone, it stays where a new game has it.
            let room = find_room(&saved.room).filter(|&room| !game.rooms[room].is_closeup);
            if saved.room.is_none() || room.is_some() {
                story.locations[id.index()] = room;
            }
        }
        story.player = find_roamer(&self.player).unwrap_or(story.player);
        story.locations[story.player.index()].get_or_insert(game.start_room);
        let held = self.held.iter().filter_map(|HeldItem { item, holder }| {
            Some((
                game.items.find(item)?,
                game.characters.find(holder).unwrap_or(story.player),
            ))
        });
        story.held = held.collect();
        for (name, &is_hidden) in &self.hidden {
            if let Some(object) = game.objects.find(name) {
                story.hidden[object.index()] = is_hidden;
            }
        }
        once::restore(game, &self.onces, &mut story.used);
        story.closeup = find_room(&self.closeup).filter(|&room| game.rooms[room].is_closeup);
        story.ended = self.ended;
        story
    }

    fn restore_stage(&self, game: &Game, story: &Story) -> Stage {
        let mut stage = Stage::new(game, story, self.seed);
        for (name, saved) in &self.characters {
            // A position means nothing in another room.
            if let (Some(id), Some(actor)) = (game.characters.find(name), &saved.actor)
                && saved.room.as_deref()
                    == story.locations[id.index()].map(|room| game.rooms.name(room))
            {
                stage.actors[id.index()] = actor.into();
            }
        }
        let gestures = self
            .gestures
            .iter()
            .filter_map(|(name, gesture)| Some((game.objects.find(name)?, gesture.into())));
        stage.gestures = gestures.collect();
        let picks = self.picks.iter().filter_map(|pick| {
            let script = game.scripts.find(&pick.script)?;
            Some((
                (script, picks_in(game, script).nth(pick.statement)?),
                pick.reply,
            ))
        });
        stage.picks = picks.collect();
        stage.tick = self.tick.min(MAX_TICK);
        stage.lines_said = self.lines_said.min(MAX_TICK);
        stage.camera = restore_point(self.camera);
        stage.focus.clone_from(&self.focus);
        stage.fade = (&self.fade).into();
        // A sound that the game no longer has gives way to the room's own.
        for (saved, playing) in [
            (&self.music, &mut stage.music),
            (&self.ambience, &mut stage.ambience),
        ] {
            if saved
                .as_ref()
                .is_none_or(|file| game.files.contains_key(file))
            {
                playing.clone_from(saved);
            }
        }
        stage
    }
}
