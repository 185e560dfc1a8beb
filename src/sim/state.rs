//! The whole state of a game in play.
//!
//! A [`State`] can be read like the [`Snapshot`] inside it, but only [`step`] changes it. Code that
//! needs a state which play has not led to, such as loading a save, builds a snapshot and makes a
//! new state from that.
//!
//! A *handler* is the script that answers an action or an event. An *ambient* script runs in the
//! background of a room. A *tick* is one fixed step of the game's clock.

use std::collections::VecDeque;
use std::ops::Deref;

use super::run::Stepper;
use super::{Action, Actor, CallStack, Command, Event, Facts, Stage, Story, Utterance};
use crate::game::{CharacterId, Game, Id, LineRef, MessageValues, ScriptId};

/// A game in play. It has no `DerefMut`, so its fields are read-only outside this file.
#[derive(Clone, Debug, PartialEq)]
pub struct State(Snapshot);

impl Deref for State {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.0
    }
}

/// Applies `command` to `state`, and returns what happened.
pub fn step(game: &Game, state: &mut State, command: Command) -> Vec<Event> {
    let mut run = Stepper::new(game, &mut state.0);
    run.command(command);
    run.events
}

impl State {
    /// Starts a new game, and runs it up to its first pause. `seed` decides its random choices.
    pub fn start(game: &Game, seed: u64) -> (Self, Vec<Event>) {
        Self::start_from(game, Story::new(game), seed)
    }

    /// Like [`State::start`], but the player enters the room that `story` has them in.
    pub fn start_from(game: &Game, story: Story, seed: u64) -> (Self, Vec<Event>) {
        Self::entering(game, Self::at_rest(game, story, seed).0)
    }

    /// Runs the `on enter` of the player's room in `snapshot`, up to its first pause.
    pub fn entering(game: &Game, mut snapshot: Snapshot) -> (Self, Vec<Event>) {
        snapshot.main.stack = CallStack::starting(game.rooms[snapshot.story.room()].enter);
        let mut run = Stepper::new(game, &mut snapshot);
        run.advance_main();
        let events = run.events;
        (Self(snapshot), events)
    }

    /// Returns `story` with everyone in their default place and no handler running.
    pub fn at_rest(game: &Game, story: Story, seed: u64) -> Self {
        let stage = Stage::new(game, &story, seed);
        Self(Snapshot::at_rest(game, (story, stage)))
    }

    /// Goes on from `snapshot`. If what its handler was waiting for is gone, the handler moves on.
    pub fn resume(game: &Game, mut snapshot: Snapshot) -> Self {
        Stepper::new(game, &mut snapshot).advance_story();
        Self(snapshot)
    }

    /// Returns the state that is exactly `snapshot`, with nothing run, for drawing a still picture
    /// such as a screenshot.
    pub fn frozen(snapshot: Snapshot) -> Self {
        Self(snapshot)
    }

    pub fn into_snapshot(self) -> Snapshot {
        self.0
    }

    /// Returns this state with the screen not darkened by a fade, for a picture of it.
    pub fn without_fade(mut self) -> Self {
        self.0.stage.fade = Default::default();
        self
    }
}

/// A running script, and what it is waiting for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thread {
    /// Where it has got to, in its own script and in those that it has called.
    pub stack: CallStack,
    /// The line that it has on screen.
    pub speech: Option<Utterance>,
    /// The tick at which its pauses, fades and animations are over.
    pub until: u64,
    /// The characters that it has sent walking, and who have not arrived.
    pub walkers: Vec<CharacterId>,
    /// Whether it waits for the camera to stop.
    pub awaits_camera: bool,
}

/// The contents of a [`State`], as plain data.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// What conditions can read: variables, inventories and who is in which room.
    pub story: Story,
    /// What no condition can read: positions, timers, the camera and the music.
    pub stage: Stage,
    /// The handler that the player's last action started.
    pub main: Thread,
    /// The ambient scripts of the room and the close-up. They are paused while a handler runs.
    pub ambient: Vec<(ScriptId, Thread)>,
    /// The action that the player is walking over to take.
    pub approach: Option<Action>,
    /// The story and stage as the running handler began. `None` during the game's opening.
    pub checkpoint: Option<Box<(Story, Stage)>>,
    /// The lines that were said most recently, from the oldest to the newest.
    pub history: VecDeque<Utterance>,
}

impl Snapshot {
    /// Returns a story and a stage with no handler running, and an empty history.
    pub fn at_rest(game: &Game, (story, stage): (Story, Stage)) -> Self {
        let mut snapshot = Self {
            story,
            stage,
            main: Thread::default(),
            ambient: Vec::new(),
            approach: None,
            checkpoint: None,
            history: VecDeque::new(),
        };
        snapshot.restart_ambient(game);
        snapshot
    }

    /// Replaces the ambient scripts with those of what is on screen, each at its start.
    pub(super) fn restart_ambient(&mut self, game: &Game) {
        let rooms = [self.story.room()].into_iter().chain(self.story.closeup);
        let scripts = rooms.flat_map(|room| &game.rooms[room].ambient);
        self.ambient = scripts.map(|&script| (script, Thread::default())).collect();
    }

    /// Whether the player may walk and act.
    pub fn is_free(&self) -> bool {
        self.main.stack.is_done() && self.main.speech.is_none() && !self.story.ended
    }

    /// Whether nothing more happens to the story until the player does something.
    pub fn awaits_player(&self) -> bool {
        self.story.ended
            || self.main.stack.is_choosing
            || (self.is_free() && self.approach.is_none())
    }

    /// Whether ticks would change nothing but the time.
    pub fn is_still(&self, game: &Game) -> bool {
        let is_ambient_due = self.is_free() && !self.ambient.is_empty();
        !is_ambient_due
            && self.stage.tick >= self.main.until
            && self.stage.is_still(game, &self.story)
    }

    /// Returns the lines that are on screen.
    pub fn speech(&self) -> impl Iterator<Item = &Utterance> {
        let ambient = self.ambient.iter().map(|(_, thread)| thread);
        [&self.main]
            .into_iter()
            .chain(ambient)
            .filter_map(|thread| thread.speech.as_ref())
    }

    /// Returns the texts of the dialog options that are offered.
    pub fn options(&self, game: &Game) -> Vec<LineRef> {
        self.main
            .stack
            .choices(game, &self.story)
            .map(|choice| choice.line)
            .collect()
    }

    /// Returns the values for the placeholders in names, labels and dialog options.
    pub fn scope<'a>(&'a self, game: &'a Game) -> MessageValues<'a> {
        MessageValues {
            game,
            vars: &self.story.vars,
            speaker: self.story.player,
            player: self.story.player,
        }
    }

    /// Returns the body of the character that the player controls.
    pub fn player(&self) -> &Actor {
        &self.stage.actors[self.story.player.index()]
    }
}
