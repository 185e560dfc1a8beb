//! What scripts compile to.

use serde::{Deserialize, Serialize};

use super::{CharacterId, ItemId, LineRef, ObjectId, OnceId, RoomId, ScriptId, VarId};

/// A handler, a block or an ambient script.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Script {
    pub steps: Vec<Step>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub op: Op,
    /// Of the statement's words, by which a save finds it again. Zero for a mere jump.
    pub hash: u64,
}

impl Step {
    /// Whether it is a statement that changes the story, or runs a block that may.
    pub fn is_effect(&self) -> bool {
        self.hash != 0 && (self.op.changes_story() || matches!(self.op, Op::Call(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Who {
    Player,
    Character(CharacterId),
}

/// A `usize` in an op is a position in the same script.
#[derive(Debug, Serialize, Deserialize)]
pub enum Op {
    Set(VarId, Expr),
    Give(ItemId, Who),
    Drop(ItemId),
    Show(ObjectId, bool),
    /// Moves the player to a room and spot, and runs the room's `on enter`.
    Go(RoomId, Option<String>),
    Put(CharacterId, Option<RoomId>, Option<String>),
    PlayAs(CharacterId),
    /// Whether the player may switch to the character.
    Join(CharacterId, bool),
    /// Opens a close-up, or closes it.
    View(Option<RoomId>),
    End,
    Call(ScriptId),
    Jump(usize),
    Unless(Expr, usize),
    /// Goes on the first time, and jumps every later time.
    Once(OnceId, usize),
    /// Jumps to one of several replies.
    Pick(Order, Vec<usize>),
    /// Marks the dialog at this depth as one that repeats, until a `go` ends that.
    OpenDialog(u8),
    Dialog {
        depth: u8,
        choices: Vec<Choice>,
        after: usize,
    },
    /// Enters or leaves a part that the player may skip.
    Cutscene(bool),
    /// Starts something on stage, and waits for it unless it is one of several `together`.
    Cue {
        cue: Cue,
        wait: bool,
    },
    /// Waits for all that was started.
    Await,
}

impl Op {
    /// The line that it says.
    pub fn speech(&self) -> Option<LineRef> {
        match self {
            Self::Cue {
                cue: Cue::Say(_, line),
                ..
            } => Some(*line),
            _ => None,
        }
    }

    pub fn changes_story(&self) -> bool {
        use Op::*;
        match self {
            Set(..) | Give(..) | Drop(_) | Show(..) | Go(..) | Put(..) | PlayAs(_) | Join(..) => {
                true
            }
            View(_) | End | Once(..) | OpenDialog(_) => true,
            Call(_) | Jump(_) | Unless(..) | Pick(..) | Dialog { .. } | Cutscene(_) => false,
            Cue { .. } | Await => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Each in turn, round and round.
    Cycle,
    /// Each in turn, then the last for ever.
    Sequence,
    /// Any but the one before.
    Random,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Choice {
    pub line: LineRef,
    pub once: Option<OnceId>,
    pub condition: Option<Expr>,
    pub body: usize,
}

/// A `once` option or block, with what a save needs to find it again after an edit.
#[derive(Debug, Serialize, Deserialize)]
pub struct Once {
    pub script: ScriptId,
    /// Of an option's text, or of all that a block holds.
    pub hash: u64,
    /// Of the statements in it that change the story.
    pub effects: u64,
}

/// The name of a spot, an object or a character. It is looked up in the room that is on screen.
pub type Mark = String;

/// Something to see or hear. No cue changes the story.
#[derive(Debug, Serialize, Deserialize)]
pub enum Cue {
    Say(Who, LineRef),
    Walk(Who, Mark),
    Place(Who, Mark),
    Face(Who, Facing),
    FaceMark(Who, Mark),
    Animate(Who, String),
    AnimateObject(ObjectId, String),
    /// In ticks.
    Wait(u32),
    Fade {
        out: bool,
        ticks: u32,
    },
    /// With no mark, it follows the player again.
    Camera(Option<Mark>),
    Sound(String),
    Music(Option<String>),
    Ambience(Option<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    #[default]
    Right,
    Left,
    Up,
    Down,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Left => "left",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Expr {
    Constant(i64),
    Var(VarId),
    /// The position of the current player among the characters.
    Player,
    Has(Who, ItemId),
    In(Who, RoomId),
    Shown(ObjectId),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// Never overflows. Dividing by zero gives zero.
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::GreaterOrEqual => (a >= b).into(),
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide => a.checked_div_euclid(b).unwrap_or(0),
            Self::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
        }
    }
}
