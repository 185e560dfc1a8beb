//! A compiled game. It never changes, and all that it says is in one table of lines.

mod code;
mod ids;
mod look;
mod packed;
mod room;
mod scope;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::diagnostic::{Place, Source, Span};
use crate::geometry::Point;
use crate::locale::{self, LineKey};

pub use code::{Choice, Cue, Expr, Facing, Mark, Once, Op, Operator, Order, Script, Step, Who};
pub use ids::{
    CharacterId, Id, ItemId, LineRef, ObjectId, OnceId, RoomId, ScriptId, Table, VarId, VerbId,
};
pub use look::{Align, Animation, Label, Sprite, Theme, Vertical};
pub use room::{Area, Layer, Object, Room, Variation, WalkBehind};
pub use scope::Scope;

/// The simulation's steps in one second.
pub const TICKS_PER_SECOND: u32 = 60;

pub const GENDERS: [&str; 5] = ["female", "male", "neuter", "plural", "other"];

/// Where the wall meets the floor of a room with no art, as a share of its height.
pub const HORIZON: f32 = 0.62;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Game {
    /// Names the folder of the player's saves and settings.
    pub id: String,
    pub title: LineRef,
    /// For app stores: one to three numbers.
    pub version: String,
    pub icon: Option<String>,
    pub size: Point,
    pub pixel_art: bool,
    /// Names of font files, tried after those of the language.
    pub fonts: Vec<String>,
    pub theme: Theme,
    pub title_background: Option<String>,
    pub title_music: Option<String>,
    pub start_room: RoomId,
    pub start_player: CharacterId,
    pub verbs: Table<VerbId, Verb>,
    pub vars: Table<VarId, Var>,
    pub characters: Table<CharacterId, Character>,
    pub items: Table<ItemId, Item>,
    pub rooms: Table<RoomId, Room>,
    pub objects: Table<ObjectId, Object>,
    pub scripts: Table<ScriptId, Script>,
    pub onces: Table<OnceId, Once>,
    /// Every use of a text. One text used twice is here twice.
    pub lines: Table<LineRef, Line>,
    /// What happens when a thing has no handler of its own.
    pub defaults: Handlers,
    pub hints: Vec<Hint>,
    pub hinting: Hinting,
    /// Whether any script says `end`.
    pub has_ending: bool,
    /// The sound and image files that the game names, each with where it first does.
    pub files: BTreeMap<String, Origin>,
    /// The files that it was compiled from. A pack keeps only their names.
    pub sources: Vec<Source>,
    #[serde(skip)]
    players: OnceLock<Vec<CharacterId>>,
}

/// A part of one of [`Game::sources`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub source: usize,
    pub span: Span,
}

/// A nudge that the author wrote.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hint {
    pub line: LineRef,
    pub condition: Option<Expr>,
}

/// Which hints a player can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Hinting {
    /// The author's, and the solver's.
    #[default]
    #[serde(alias = "true")]
    On,
    Written,
    #[serde(alias = "false")]
    Off,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Verb {
    /// `None` for the three that the engine names.
    pub name: Option<LineRef>,
}

impl VerbId {
    pub const LOOK: Self = Self(0);
    pub const USE: Self = Self(1);
    pub const TALK: Self = Self(2);
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Var {
    pub kind: VarKind,
    pub initial: i32,
}

/// Every value is stored as a number: a flag as 0 or 1, a word as its position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VarKind {
    Flag,
    Number { min: i32, max: i32 },
    Words(Arc<[String]>),
}

impl VarKind {
    pub fn range(&self) -> std::ops::RangeInclusive<i32> {
        match self {
            Self::Flag => 0..=1,
            Self::Number { min, max } => *min..=*max,
            Self::Words(words) => 0..=words.len() as i32 - 1,
        }
    }

    /// `value` as messages and saves know it.
    pub fn show(&self, value: i32) -> locale::Value<'_> {
        match self {
            Self::Flag => locale::Value::Word(if value == 0 { "false" } else { "true" }),
            Self::Number { .. } => locale::Value::Number(value.into()),
            Self::Words(words) => locale::Value::Word(words.get(value as usize).map_or("", |w| w)),
        }
    }

    /// The stored form of `value`, if it is of this kind. A number is clamped.
    pub fn store(&self, value: locale::Value<'_>) -> Option<i32> {
        match (self, value) {
            (Self::Number { min, max }, locale::Value::Number(number)) => {
                Some(number.clamp((*min).into(), (*max).into()) as i32)
            }
            (Self::Number { .. }, locale::Value::Word(_)) => None,
            _ => self.range().find(|&stored| self.show(stored) == value),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Character {
    pub name: LineRef,
    /// One of [`GENDERS`].
    pub gender: String,
    /// Whether the player can ever be this character.
    pub playable: bool,
    /// Whether the story moves it between rooms. Any other is wherever a room lists it.
    pub roams: bool,
    pub handlers: Handlers,
    pub sprite: Option<Sprite>,
    /// Of its speech.
    pub color: Color,
    /// Pixels a second, at full size.
    pub speed: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Item {
    pub name: LineRef,
    pub handlers: Handlers,
    pub image: Option<String>,
}

/// What a player can do to a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Trigger {
    Verb(VerbId),
    Item(ItemId),
    AnyItem,
}

/// A thing's handlers, in the order of the script.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Handlers(pub Vec<(Trigger, ScriptId)>);

impl Handlers {
    pub fn get(&self, trigger: Trigger) -> Option<ScriptId> {
        self.0
            .iter()
            .find(|&&(known, _)| known == trigger)
            .map(|&(_, script)| script)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineKind {
    Title,
    /// Of a character, item, room, object or verb.
    Name,
    Speech(Who),
    /// A dialog option, which the player then says.
    Choice,
    Label(ObjectId),
    Hint,
}

/// One use of a text.
#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub context: String,
    pub key: LineKey,
    pub kind: LineKind,
    /// Such as `cellar/sign`, `cellar` or `item/key`.
    pub place: Arc<str>,
    /// The author's `#.` note for translators.
    pub note: String,
    pub origin: Origin,
}

impl Line {
    pub fn speaker(&self) -> Option<Who> {
        match self.kind {
            LineKind::Speech(who) => Some(who),
            LineKind::Choice => Some(Who::Player),
            LineKind::Title | LineKind::Name | LineKind::Label(_) | LineKind::Hint => None,
        }
    }
}

impl Game {
    pub fn place(&self, origin: &Origin) -> Place {
        self.sources[origin.source].place(origin.span.clone())
    }

    /// Sorts lines as they stand in the game's files.
    pub fn order_of(&self, line: LineRef) -> (usize, usize) {
        (
            self.lines[line].origin.source,
            self.lines[line].origin.span.start,
        )
    }

    /// `line` as the catalog looks it up, when `speaker` says it.
    pub fn lookup(&self, line: LineRef, speaker: Option<CharacterId>) -> locale::Line<'_> {
        let Line {
            text, key, place, ..
        } = &self.lines[line];
        let speaker = speaker.map_or("", |speaker| self.characters.name(speaker));
        locale::Line {
            text,
            key: *key,
            place,
            speaker,
            is_recast: false,
        }
    }

    /// Everyone who might say `line`.
    pub fn speakers(&self, line: &Line) -> Vec<CharacterId> {
        match line.speaker() {
            None => Vec::new(),
            Some(Who::Character(character)) => vec![character],
            Some(Who::Player) => self.players().to_vec(),
        }
    }

    /// Everyone whom the player can ever be. The compiler, which is still finding out, must not ask.
    pub fn players(&self) -> &[CharacterId] {
        self.players.get_or_init(|| {
            let all = self.characters.ids();
            all.filter(|&who| self.characters[who].playable).collect()
        })
    }

    /// Each spoken line, with each character who may say it.
    pub fn spoken(&self) -> impl Iterator<Item = (LineRef, CharacterId)> {
        self.lines.iter().flat_map(|(id, line)| {
            self.speakers(line)
                .into_iter()
                .map(move |speaker| (id, speaker))
        })
    }

    /// The object that `room` calls `id`.
    pub fn object_in(&self, room: RoomId, id: &str) -> Option<ObjectId> {
        self.objects
            .find(&format!("{}/{id}", self.rooms.name(room)))
    }

    /// What its own room calls `object`.
    pub fn object_id(&self, object: ObjectId) -> &str {
        self.objects
            .name(object)
            .rsplit('/')
            .next()
            .unwrap_or_default()
    }

    /// The object that puts `character` in `room`.
    pub fn object_of(&self, room: RoomId, character: CharacterId) -> Option<ObjectId> {
        let mut objects = self.rooms[room].objects.iter().copied();
        objects.find(|&object| self.objects[object].character == Some(character))
    }

    pub fn initial_vars(&self) -> Vec<i32> {
        self.vars.values().map(|var| var.initial).collect()
    }
}
