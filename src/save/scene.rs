//! The story and the stage, by name. What the game no longer has is dropped, and what is new in
//! it starts as it would in a new game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::once::{self, SavedOnce};
use super::vars::{self, Stored};
use crate::game::{Game, Id, Op, RoomId, ScriptId};
use crate::geometry::Point;
use crate::sim::{Actor, Facts, Fade, Gesture, Stage, State, Story};

/// Centuries of play, and far from overflowing.
pub(super) const MAX_TICK: u64 = 1 << 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scene {
    vars: BTreeMap<String, Stored>,
    player: String,
    characters: BTreeMap<String, SavedCharacter>,
    /// Items and their holders.
    held: Vec<(String, String)>,
    /// Only the objects that the story has shown or hidden.
    hidden: BTreeMap<String, bool>,
    onces: BTreeMap<String, Vec<SavedOnce>>,
    closeup: Option<String>,
    ended: bool,
    tick: u64,
    gestures: BTreeMap<String, Gesture>,
    camera: Point,
    focus: Option<String>,
    fade: Fade,
    music: Option<String>,
    ambience: Option<String>,
    /// A script, which of its varied replies, and the one given last.
    picks: Vec<(String, usize, usize)>,
    seed: u64,
    lines_said: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedCharacter {
    roams: bool,
    room: Option<String>,
    in_party: bool,
    /// Absent if it stands as its room's file says, so that it follows an edit of that.
    actor: Option<Actor>,
}

/// The positions of the varied replies in `script`.
fn picks_in(game: &Game, script: ScriptId) -> impl Iterator<Item = usize> {
    let steps = game.scripts[script].steps.iter().enumerate();
    steps
        .filter(|(_, step)| matches!(step.op, Op::Pick(..)))
        .map(|(at, _)| at)
}

impl Scene {
    pub fn of(game: &Game, story: &Story, stage: &Stage) -> Self {
        let room_name = |room: RoomId| game.rooms.name(room).to_owned();
        let characters = game.characters.iter().map(|(id, character)| {
            let actor = Some(stage.actors[id.index()].clone());
            let is_placed = character.roams || game.object_of(story.room(), id).is_some();
            let is_usual = id != story.player && actor == Stage::usual_pose(game, story, id);
            let saved = SavedCharacter {
                roams: character.roams,
                room: story.locations[id.index()].map(room_name),
                in_party: story.party[id.index()],
                actor: actor.filter(|_| is_placed && !is_usual),
            };
            (game.characters.name(id).to_owned(), saved)
        });
        let changed = game
            .objects
            .iter()
            .filter(|(id, object)| object.starts_hidden == story.is_shown(*id));
        let picks = stage.picks.iter().map(|(&(script, at), &last)| {
            (
                game.scripts.name(script).to_owned(),
                picks_in(game, script).take_while(|&pick| pick < at).count(),
                last,
            )
        });
        Self {
            vars: vars::store(game, &story.vars, |_| true),
            player: game.characters.name(story.player).to_owned(),
            characters: characters.collect(),
            held: (story.held.iter())
                .map(|&(item, holder)| {
                    (
                        game.items.name(item).to_owned(),
                        game.characters.name(holder).to_owned(),
                    )
                })
                .collect(),
            hidden: changed
                .map(|(id, object)| (game.objects.name(id).to_owned(), !object.starts_hidden))
                .collect(),
            onces: once::store(game, &story.used),
            closeup: story.closeup.map(room_name),
            ended: story.ended,
            tick: stage.tick,
            gestures: stage
                .gestures
                .iter()
                .map(|(&id, g)| (game.objects.name(id).to_owned(), g.clone()))
                .collect(),
            camera: stage.camera,
            focus: stage.focus.clone(),
            fade: stage.fade,
            music: stage.music.clone(),
            ambience: stage.ambience.clone(),
            picks: picks.collect(),
            seed: stage.seed,
            lines_said: stage.lines_said,
        }
    }

    pub fn is_sane(&self) -> bool {
        self.tick.max(self.lines_said) < MAX_TICK
    }

    pub fn restore(&self, game: &Game) -> State {
        let mut state = State::at_rest(game, self.story(game), self.seed);
        let (story, stage) = (&state.story, &mut state.stage);
        for (name, saved) in &self.characters {
            if let (Some(id), Some(actor)) = (game.characters.find(name), &saved.actor)
                && saved.room.as_deref()
                    == story.locations[id.index()].map(|room| game.rooms.name(room))
            {
                stage.actors[id.index()] = actor.clone();
            }
        }
        let gestures = self
            .gestures
            .iter()
            .filter_map(|(name, g)| Some((game.objects.find(name)?, g.clone())));
        stage.gestures = gestures.collect();
        let picks = self.picks.iter().filter_map(|(name, nth, last)| {
            let script = game.scripts.find(name)?;
            Some(((script, picks_in(game, script).nth(*nth)?), *last))
        });
        stage.picks = picks.collect();
        (stage.tick, stage.lines_said) = (self.tick.min(MAX_TICK), self.lines_said.min(MAX_TICK));
        (stage.camera, stage.focus, stage.fade) = (self.camera, self.focus.clone(), self.fade);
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
        state
    }

    fn story(&self, game: &Game) -> Story {
        let room = |name: &Option<String>, is_closeup: bool| {
            game.rooms
                .find(name.as_deref()?)
                .filter(|&room| game.rooms[room].is_closeup == is_closeup)
        };
        let mut story = Story::new(game);
        vars::restore(game, &self.vars, &mut story.vars);
        for (name, saved) in self.characters.iter().filter(|(_, saved)| saved.roams) {
            let Some(id) = game
                .characters
                .find(name)
                .filter(|&id| game.characters[id].roams)
            else {
                continue;
            };
            story.party[id.index()] = saved.in_party;
            if saved.room.is_none() || room(&saved.room, false).is_some() {
                story.locations[id.index()] = room(&saved.room, false);
            }
        }
        story.player = game
            .characters
            .find(&self.player)
            .filter(|&id| game.characters[id].roams)
            .unwrap_or(story.player);
        story.locations[story.player.index()].get_or_insert(game.start_room);
        let held = self.held.iter().filter_map(|(item, holder)| {
            Some((
                game.items.find(item)?,
                game.characters.find(holder).unwrap_or(story.player),
            ))
        });
        story.held = held.collect();
        for (name, &hidden) in &self.hidden {
            game.objects
                .find(name)
                .into_iter()
                .for_each(|object| story.hidden[object.index()] = hidden);
        }
        once::restore(game, &self.onces, &mut story.used);
        (story.closeup, story.ended) = (room(&self.closeup, true), self.ended);
        story
    }
}
