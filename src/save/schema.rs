//! The stored form of a saved game, which is written as JSON.
//!
//! These types are a schema of their own, apart from those of the simulation, and a test compares
//! them with `tests/stored/save.schema.json`. Players' saves must always load, so:
//!
//! - A new field with `#[serde(default)]`, which an older engine can do without, needs no new
//!   format.
//! - Any other change raises [`FORMAT`], and adds a migration like `format1`.
//!
//! Things are stored by their ids in the scripts, and never by position. Times are in ticks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The version of the format that is written.
pub(super) const FORMAT: u32 = 2;

/// Gives each type in it the derives that a stored type needs.
macro_rules! stored {
    ($($definition:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "internals", derive(schemars::JsonSchema))]
        $definition
    )*};
}

/// An x and a y, in pixels of the room.
pub(super) type Point = [f32; 2];

stored! {
    /// A saved game.
    pub struct Save {
        pub(super) format: u32,
        /// The id of the game.
        pub(super) game: String,
        /// When it was saved, in milliseconds since 1970.
        pub time: i64,
        /// Its place in the order in which a player's saves were written, from 1. It is 0 if unknown.
        #[serde(default)]
        pub sequence: u64,
        pub(super) world: World,
        pub(super) running: Option<Running>,
        pub(super) approach: Option<Approach>,
        /// The line that is on screen.
        pub(super) speech: Option<Utterance>,
        /// The lines that were said most recently, from the oldest to the newest.
        pub(super) history: Vec<Utterance>,
    }

    /// The story and the stage at one moment.
    pub(super) struct World {
        pub vars: BTreeMap<String, Value>,
        /// The character that the player controls.
        pub player: String,
        pub characters: BTreeMap<String, Character>,
        /// The items that characters have, in the order in which they got them.
        pub held: Vec<HeldItem>,
        /// Whether each object is hidden, for those that are not as they were in a new game.
        pub hidden: BTreeMap<String, bool>,
        /// By script, all its `once`s in order, for each script in which one is used up.
        pub onces: BTreeMap<String, Vec<Once>>,
        pub closeup: Option<String>,
        pub ended: bool,
        pub tick: u64,
        /// The animations that objects have been told to play.
        pub gestures: BTreeMap<String, Gesture>,
        pub camera: Point,
        /// The mark that the camera looks at, if it does not follow the player.
        pub focus: Option<String>,
        pub fade: Fade,
        pub music: Option<String>,
        pub ambience: Option<String>,
        pub picks: Vec<Pick>,
        /// The state of the random number generator.
        pub seed: u64,
        pub lines_said: u64,
    }

    /// The value of a variable. An enum's is its word, so that the words can be reordered.
    #[serde(untagged)]
    pub(super) enum Value {
        Number(i64),
        Word(String),
    }

    pub(super) struct Character {
        /// Whether scripts moved it between rooms. If not, `room` and `in_party` mean nothing.
        pub roams: bool,
        pub room: Option<String>,
        pub in_party: bool,
        /// Absent if it stands as its room's file says, so that it follows an edit of that file.
        pub actor: Option<Actor>,
    }

    /// A character's position and movement.
    pub(super) struct Actor {
        pub at: Point,
        pub facing: Facing,
        /// Left or right, whichever it faced last.
        pub side: Facing,
        /// The points still to walk through, with the next one last.
        pub path: Vec<Point>,
        /// The point that it turns to on arriving.
        pub goal: Option<Point>,
        pub gesture: Option<Gesture>,
    }

    #[serde(rename_all = "lowercase")]
    pub(super) enum Facing {
        Right,
        Left,
        Up,
        Down,
    }

    /// An animation that plays once.
    pub(super) struct Gesture {
        pub name: String,
        pub start: u64,
        pub end: u64,
    }

    /// A change in the darkness of the screen, where 1 is black.
    pub(super) struct Fade {
        pub from: f32,
        pub to: f32,
        pub start: u64,
        pub end: u64,
    }

    pub(super) struct HeldItem {
        pub item: String,
        pub holder: String,
    }

    /// A `once` block or option. The hashes are those of `game::Once`.
    pub(super) struct Once {
        pub hash: u64,
        pub effects: u64,
        pub used: bool,
    }

    /// The reply that a `cycle`, `sequence` or `random` gave last.
    pub(super) struct Pick {
        pub script: String,
        /// How many such statements come before it in the script.
        pub statement: usize,
        pub reply: usize,
    }

    /// The handler that is in progress, and what it is waiting for.
    pub(super) struct Running {
        /// Its call stack, from the outermost script to the innermost.
        pub frames: Vec<Anchor>,
        pub is_choosing: bool,
        pub until: u64,
        /// The characters whose walks it waits for.
        pub walkers: Vec<String>,
        pub awaits_camera: bool,
        /// The world as the handler began, to go back to if its place in the script is gone.
        /// Absent during the opening of the game.
        pub checkpoint: Option<World>,
    }

    /// The statement in progress in one script.
    pub(super) struct Anchor {
        pub script: String,
        #[serde(flatten)]
        pub fingerprint: Fingerprint,
        /// How many statements before it have the same fingerprint.
        pub twins_before: usize,
        /// One bit for each depth of nesting at which a dialog is open.
        pub dialogs: u64,
    }

    /// The hashes by which a statement is recognised after its script has been edited.
    #[derive(Default)]
    pub(super) struct Fingerprint {
        /// The hash of its own words.
        pub hash: u64,
        /// The hash of the statement before it, or 0.
        pub before: u64,
        /// The hash of the statement after it, or 0.
        pub after: u64,
        /// The hash of all statements above it that change the story. While those are the same,
        /// going on from here does nothing twice and leaves nothing out.
        pub effects: u64,
        pub is_speech: bool,
    }

    /// The action that the player is walking over to take.
    pub(super) struct Approach {
        pub verb: String,
        /// The item that is used on the target.
        pub with: Option<String>,
        pub target: String,
    }

    /// A line that was said.
    pub(super) struct Utterance {
        pub serial: u64,
        pub words: Words,
        pub speaker: String,
        pub player: String,
        /// The values that variables had then, for those that have changed since.
        pub vars: BTreeMap<String, Value>,
    }

    #[serde(rename_all = "lowercase")]
    pub(super) enum Words {
        /// A text of the game by its key, with the place where it was used.
        Line { key: u64, place: String },
        Reply(Reply),
    }

    /// One of the engine's default replies.
    #[serde(rename_all = "lowercase")]
    pub(super) enum Reply {
        Look,
        Use,
        Talk,
        Combine,
    }
}
