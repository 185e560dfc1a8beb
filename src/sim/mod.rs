//! The simulation: a command and a state give the next state and some events.
//!
//! It runs on a fixed tick and a seed. It has no clock, no files and no language: it says which
//! line is spoken and with what values, and is told when the line has been read.

mod action;
mod actor;
mod cue;
mod facts;
mod run;
mod stage;
mod story;
mod thread;

use std::collections::VecDeque;
use std::sync::Arc;

use self::run::Run;
use crate::game::{CharacterId, Game, Id, LineRef, Scope, ScriptId, VarId};
use crate::geometry::Point;

pub use action::{Action, Reply, Target};
pub use actor::{Actor, Gesture};
pub use facts::{Fact, Facts, NONE, id_of, value_of};
pub use stage::{Fade, Stage};
pub use story::{Look, Story};
pub use thread::{Frame, Pause, Thread};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Tick,
    Walk(Point),
    Act(Action),
    /// By position among the options that are open.
    Choose(usize),
    /// The line with this serial number has been read.
    LineDone(u64),
    /// Completes at once whatever the game is waiting for, unless that is the player.
    Finish,
    /// Jumps to the end of the cutscene.
    Skip,
    Switch(CharacterId),
    /// Leaves the close-up.
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A line of the story. Those of ambient scripts are not reported.
    Said(Utterance),
    Sound(String),
    /// Another room is on screen.
    Entered,
    Ended,
    /// A number would have left its range.
    Clamped(VarId),
    /// A script was stopped because it would never end.
    Runaway(ScriptId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    Line(LineRef),
    /// One of the engine's default replies.
    Reply(Reply),
}

/// A line, with the values that its placeholders had when it was said.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    /// Tells two sayings of the same line apart.
    pub serial: u64,
    pub words: Words,
    pub speaker: CharacterId,
    pub player: CharacterId,
    pub vars: Arc<[i32]>,
}

impl Utterance {
    pub fn scope<'a>(&'a self, game: &'a Game) -> Scope<'a> {
        Scope {
            game,
            vars: &self.vars,
            speaker: self.speaker,
            player: self.player,
        }
    }
}

/// A running script, and what it is waiting for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strand {
    pub thread: Thread,
    pub speech: Option<Utterance>,
    /// The tick at which its pauses, fades and animations are over.
    pub until: u64,
    pub walkers: Vec<CharacterId>,
    pub awaits_camera: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub story: Story,
    pub stage: Stage,
    /// What the player set off.
    pub main: Strand,
    /// The room's ambient scripts. They rest while the main one runs.
    pub ambient: Vec<(ScriptId, Strand)>,
    /// What the player is walking over to do.
    pub approach: Option<Action>,
    /// How things stood when the running interaction began. `None` during the game's opening.
    pub checkpoint: Option<Box<(Story, Stage)>>,
    pub history: VecDeque<Utterance>,
}

impl State {
    /// A new game, run up to its first pause.
    pub fn start(game: &Game, seed: u64) -> (Self, Vec<Event>) {
        Self::start_from(game, Story::new(game), seed)
    }

    /// The player enters the room that `story` has them in.
    pub fn start_from(game: &Game, story: Story, seed: u64) -> (Self, Vec<Event>) {
        let mut state = Self::at_rest(game, story, seed);
        let events = state.enter(game);
        (state, events)
    }

    /// Runs the `on enter` of the player's room, up to its first pause.
    pub fn enter(&mut self, game: &Game) -> Vec<Event> {
        self.main.thread = Thread::starting(game.rooms[self.story.room()].enter);
        let mut run = Run {
            game,
            state: self,
            events: Vec::new(),
        };
        run.advance_main();
        run.events
    }

    /// `story` with everyone in their usual place and no script running.
    pub fn at_rest(game: &Game, story: Story, seed: u64) -> Self {
        let stage = Stage::new(game, &story, seed);
        let (main, history) = (Strand::default(), VecDeque::new());
        let mut state = Self {
            story,
            stage,
            main,
            ambient: Vec::new(),
            approach: None,
            checkpoint: None,
            history,
        };
        state.restart_ambient(game);
        state
    }

    pub fn restart_ambient(&mut self, game: &Game) {
        let rooms = [self.story.room()].into_iter().chain(self.story.closeup);
        let scripts = rooms.flat_map(|room| &game.rooms[room].ambient);
        self.ambient = scripts.map(|&script| (script, Strand::default())).collect();
    }

    /// Whether the player may walk and act.
    pub fn is_free(&self) -> bool {
        self.main.thread.is_done() && self.main.speech.is_none() && !self.story.ended
    }

    /// Whether nothing more happens to the story until the player does something.
    pub fn awaits_player(&self) -> bool {
        self.story.ended
            || self.main.thread.is_choosing
            || (self.is_free() && self.approach.is_none())
    }

    /// Whether ticks would change nothing but the time.
    pub fn is_still(&self, game: &Game) -> bool {
        let is_ambient_due = self.is_free() && !self.ambient.is_empty();
        !is_ambient_due
            && self.stage.tick >= self.main.until
            && self.stage.is_still(game, &self.story)
    }

    /// The lines that are on screen.
    pub fn speech(&self) -> impl Iterator<Item = &Utterance> {
        let ambient = self.ambient.iter().map(|(_, strand)| strand);
        [&self.main]
            .into_iter()
            .chain(ambient)
            .filter_map(|strand| strand.speech.as_ref())
    }

    /// The dialog options that are open.
    pub fn options(&self, game: &Game) -> Vec<LineRef> {
        self.main
            .thread
            .choices(game, &self.story)
            .map(|choice| choice.line)
            .collect()
    }

    /// The values that names, labels and options are shown with.
    pub fn scope<'a>(&'a self, game: &'a Game) -> Scope<'a> {
        Scope {
            game,
            vars: &self.story.vars,
            speaker: self.story.player,
            player: self.story.player,
        }
    }

    pub fn player(&self) -> &Actor {
        &self.stage.actors[self.story.player.index()]
    }
}

/// Applies `command`. One that makes no sense in this state does nothing.
pub fn step(game: &Game, state: &mut State, command: Command) -> Vec<Event> {
    let mut run = Run {
        game,
        state,
        events: Vec::new(),
    };
    run.command(command);
    run.events
}
