//! Compiled conditions and arithmetic, and the [`Fact`]s that they read: the single values of the
//! story's state, such as a variable or the holder of an item.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{Fact, Game, ItemId, ObjectId, RoomId, VarId, Who};

/// An expression over the story's state. Its value is a number, and a condition is true unless
/// it is 0.
#[derive(Debug)]
pub enum Expr {
    /// A number, `true` or `false`, or the position of an enum's word or of a character.
    Constant(i64),
    Var(VarId),
    /// The position of the current player among the characters.
    Player,
    /// Whether the character has the item.
    Has(Who, ItemId),
    /// Whether the character is in the room. For the player, it may also be the open close-up.
    In(Who, RoomId),
    /// Whether the object is not hidden.
    Shown(ObjectId),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Returns every fact that its value may depend on. A fact may be listed more than once.
    pub fn reads(&self, game: &Game) -> Vec<Fact> {
        match *self {
            Self::Constant(_) => Vec::new(),
            Self::Var(var) => vec![Fact::Var(var)],
            Self::Player => vec![Fact::Player],
            Self::Has(who, item) => who
                .reads()
                .into_iter()
                .chain([Fact::Holder(item)])
                .collect(),
            Self::In(who, room) => {
                let candidates = match &who {
                    Who::Player => game.players(),
                    Who::Character(character) => std::slice::from_ref(character),
                };
                let mut facts = vec![Fact::Player, Fact::Closeup];
                for &character in candidates {
                    facts.push(Fact::Location(character));
                    facts.extend(game.object_of(room, character).map(Fact::Hidden));
                }
                facts
            }
            Self::Shown(object) => vec![Fact::Hidden(object)],
            Self::Not(ref inner) => inner.reads(game),
            Self::Binary(_, ref both) => both.iter().flat_map(|side| side.reads(game)).collect(),
        }
    }
}

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Returns `a OPERATOR b`. It never overflows, and dividing by zero gives zero.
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
