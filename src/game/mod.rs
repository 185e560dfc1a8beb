//! A compiled game: its rooms, characters, items, scripts and texts, in tables that typed ids
//! index. It does not change during play.
//!
//! These types can be reshaped freely. A pack, the one file that a game ships as, stores it in a
//! schema of its own, in [`pack`].
//!
//! A *handler* is the script that runs when the player acts on a thing in a certain way. A
//! `LineRef` is the id of a text that can be translated.

mod cue;
mod expr;
mod fact;
mod ids;
mod line;
mod look;
mod op;
pub mod pack;
mod room;
mod scope;
mod script;
mod statement;
mod var;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::diagnostic::{Place, Source, Span};
use crate::geometry::Point;

pub use cue::{Cue, Mark, STAGING_STATEMENTS};
pub use expr::{Expr, Operator};
pub use fact::Fact;
pub use ids::{
    CharacterId, Id, ItemId, LineRef, ObjectId, OnceId, RoomId, ScriptId, Table, VarId, VerbId,
};
pub use line::{Line, LineKind};
pub use look::{Align, Animation, Facing, Label, Sprite, Theme, Vertical};
pub use op::{Choice, Impact, Op, Order, STORY_STATEMENTS, Who};
pub use room::{Area, Layer, Object, ObjectState, Room, RoomMusic, WalkBehind};
pub use scope::MessageValues;
pub use script::{Once, Script, Step};
pub use statement::{Build, Operands, Statement};
pub use var::{Var, VarKind};

/// How many times a second the simulation advances.
pub const TICKS_PER_SECOND: u32 = 60;

/// The genders that a character can have, for messages to select on.
pub const GENDERS: [&str; 5] = ["female", "male", "neuter", "plural", "other"];

/// Where the wall meets the floor in a room with no art, as a fraction of its height.
pub const HORIZON: f32 = 0.62;

/// Everything that `game.yaml`, the scripts and the room files say. Each file is named by its path
/// from the game's folder, such as `data/images/icon.png`.
#[derive(Debug, Default)]
pub struct Game {
    /// The game's unique name, which also names the folder of the player's saves and settings.
    pub id: String,
    pub title: LineRef,
    /// The version for app stores: one to three numbers.
    pub version: String,
    /// The image file for the game's icon.
    pub icon: Option<String>,
    /// The width and height of the screen, in the pixels of the art.
    pub size: Point,
    /// Whether images are scaled without smoothing.
    pub pixel_art: bool,
    /// Font files, which are tried after those of the language.
    pub fonts: Vec<String>,
    /// The colours and sizes of the interface.
    pub theme: Theme,
    /// The image file behind the title screen.
    pub title_background: Option<String>,
    /// The sound file that plays at the title screen.
    pub title_music: Option<String>,
    pub start_room: RoomId,
    /// The character whom the player controls in a new game.
    pub start_player: CharacterId,
    pub verbs: Table<VerbId, Verb>,
    pub vars: Table<VarId, Var>,
    pub characters: Table<CharacterId, Character>,
    pub items: Table<ItemId, Item>,
    /// Rooms, and close-ups: views, such as of a letter, that open over a room.
    pub rooms: Table<RoomId, Room>,
    /// The objects, exits and labels (texts drawn in the scene) of all rooms, named `room/object`.
    pub objects: Table<ObjectId, Object>,
    /// Every compiled script. Saves refer to these by their names, such as `hall/door: use` and
    /// `block/ring_bell`.
    pub scripts: Table<ScriptId, Script>,
    /// The blocks and dialog options that are marked `once`, and so are used up after one time.
    pub onces: Table<OnceId, Once>,
    /// Every use of a text. A text that is used twice is here twice.
    pub lines: Table<LineRef, Line>,
    /// The `default` handlers, which run when a thing has none of its own.
    pub defaults: Handlers,
    pub hints: Vec<Hint>,
    /// Which kinds of hint the game offers.
    pub hinting: Hinting,
    /// Whether any script has an `end`.
    pub has_ending: bool,
    /// The sound, image and font files that the game names, each with where it first does.
    pub files: BTreeMap<String, Origin>,
    /// The files that it was compiled from. A pack keeps only their names.
    pub sources: Vec<Source>,
    /// The cached result of [`Game::players`].
    players: OnceLock<Vec<CharacterId>>,
}

/// Where something is written: a range of bytes in one of [`Game::sources`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file's position in [`Game::sources`].
    pub source: usize,
    pub span: Span,
}

/// A hint that the author wrote.
#[derive(Debug)]
pub struct Hint {
    pub line: LineRef,
    /// It is offered only while this holds.
    pub condition: Option<Expr>,
}

/// Which hints a player can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Hinting {
    /// The author's hints, and the solver's.
    #[default]
    #[serde(alias = "true")]
    On,
    /// Only the author's hints.
    Written,
    /// None.
    #[serde(alias = "false")]
    Off,
}

/// A way to act on a thing: look, use, talk, or one that `game.yaml` declares.
#[derive(Debug)]
pub struct Verb {
    /// What the player sees it called. `None` for look, use and talk, unless the game replaces the
    /// engine's name for them.
    pub name: Option<LineRef>,
}

/// The three verbs that every game has, which come first in its table.
impl VerbId {
    pub const LOOK: Self = Self(0);
    pub const USE: Self = Self(1);
    pub const TALK: Self = Self(2);
}

/// Someone who can speak, and perhaps walk and be played.
#[derive(Debug, Default)]
pub struct Character {
    pub name: LineRef,
    /// One of [`GENDERS`].
    pub gender: String,
    /// Whether the player can ever control this character.
    pub playable: bool,
    /// Whether scripts move it between rooms, so that it is in one room at a time. Any other
    /// character is in every room that lists it.
    pub roams: bool,
    pub handlers: Handlers,
    pub sprite: Option<Sprite>,
    /// The colour of its speech.
    pub color: Color,
    /// Its walking speed at full size, in pixels a second.
    pub speed: f32,
}

/// Something that a character can carry.
#[derive(Debug, Default)]
pub struct Item {
    pub name: LineRef,
    pub handlers: Handlers,
    /// Its picture in the inventory.
    pub image: Option<String>,
}

/// The action of the player that runs a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    Verb(VerbId),
    /// Using this item on the thing.
    Item(ItemId),
    /// Using an item that has no handler of its own on the thing.
    AnyItem,
}

/// A thing's handlers, in the order in which they are written.
#[derive(Debug, Default)]
pub struct Handlers(pub Vec<(Trigger, ScriptId)>);

impl Handlers {
    /// Returns the script that `trigger` runs.
    pub fn get(&self, trigger: Trigger) -> Option<ScriptId> {
        self.0
            .iter()
            .find(|&&(known, _)| known == trigger)
            .map(|&(_, script)| script)
    }
}

impl Game {
    /// Returns the file and line of `origin`, for an error message.
    pub fn place(&self, origin: &Origin) -> Place {
        self.sources[origin.source].place(origin.span.clone())
    }

    /// Returns every character that the player can ever control. The answer is cached, so the
    /// compiler must not call this before it has compiled every script.
    pub fn players(&self) -> &[CharacterId] {
        self.players.get_or_init(|| {
            let all = self.characters.ids();
            all.filter(|&who| self.characters[who].playable).collect()
        })
    }

    /// Returns the object of `room` that has the id `id`.
    pub fn object_in(&self, room: RoomId, id: &str) -> Option<ObjectId> {
        self.objects
            .find(&format!("{}/{id}", self.rooms.name(room)))
    }

    /// Returns the id of `object` within its room: `door` for `hall/door`.
    pub fn object_id(&self, object: ObjectId) -> &str {
        self.objects
            .name(object)
            .rsplit('/')
            .next()
            .unwrap_or_default()
    }

    /// Returns the object that stands for `character` in `room`, if the room lists that character.
    pub fn object_of(&self, room: RoomId, character: CharacterId) -> Option<ObjectId> {
        let mut objects = self.rooms[room].objects.iter().copied();
        objects.find(|&object| self.objects[object].character == Some(character))
    }

    /// Returns the values of the variables in a new game.
    pub fn initial_vars(&self) -> Vec<i32> {
        self.vars.values().map(|var| var.initial).collect()
    }
}
