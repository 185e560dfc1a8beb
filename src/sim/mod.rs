//! The simulation: [`step`] takes a state and a command, and gives the next state and some events.
//!
//! It runs on a fixed tick and a seed. It has no clock, no files and no language: it says which
//! line is spoken and with what values, and is told when the line has been read.

mod action;
mod actor;
mod cue;
mod facts;
mod interpreter;
mod run;
mod stage;
mod state;
mod story;
mod utterance;

use crate::game::{CharacterId, ScriptId, VarId};
use crate::geometry::Point;

pub use crate::game::Fact;
pub use action::{Action, Reply, Target};
pub use actor::{Actor, Gesture};
pub use facts::{Facts, NONE, id_of, value_of};
pub use interpreter::{CallStack, Pause, StackFrame};
pub use stage::{Fade, Stage};
pub use state::{Snapshot, State, Thread, step};
pub use story::Story;
pub use utterance::{Utterance, Words};

/// An input to the simulation. One that makes no sense in the current state does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Advances time by one tick.
    Tick,
    /// Advances only the clock by one tick, so that looping animations play behind the title
    /// screen.
    TickScenery,
    /// Sends the player walking to a point of the room.
    Walk(Point),
    /// Sends the player to a thing, to act on it on arrival.
    Act(Action),
    /// Chooses the dialog option at this position among those that are offered.
    Choose(usize),
    /// The line with this serial number has been read.
    LineDone(u64),
    /// Completes at once whatever the handler is waiting for, unless that is a choice.
    Finish,
    /// Completes at once whatever the ambient scripts are waiting for.
    FinishAmbient,
    /// Jumps to the end of the cutscene.
    Skip,
    /// Hands control to another member of the party.
    Switch(CharacterId),
    /// Leaves the close-up.
    Close,
    /// Moves the camera at once to where it is heading.
    SnapCamera,
}

/// Something that happened during a step, for the host to show, play or report.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A line was said. The lines of ambient scripts are not reported.
    Said(Utterance),
    /// The named file is to be played once.
    Sound(String),
    /// Another room is on screen.
    Entered,
    /// The game is over.
    Ended,
    /// This variable was set to a number outside its range.
    Clamped(VarId),
    /// This script was stopped, because it seemed that it would never end.
    Runaway(ScriptId),
}
