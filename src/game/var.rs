//! The game's variables, and how their values are kept as numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::locale::Value;

/// A variable as a script declares it.
#[derive(Debug)]
pub struct Var {
    pub kind: VarKind,
    /// Its value in a new game.
    pub initial: i32,
}

/// The type of a variable. Every value is kept as a number: a flag as 0 or 1, and a word as its
/// position in the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VarKind {
    /// True or false.
    Flag,
    /// A whole number from `min` to `max`, both included.
    Number { min: i32, max: i32 },
    /// An enum: one of these words.
    Words(Arc<[String]>),
}

impl VarKind {
    /// Returns the numbers that stand for its values.
    pub fn range(&self) -> RangeInclusive<i32> {
        match self {
            Self::Flag => 0..=1,
            Self::Number { min, max } => *min..=*max,
            Self::Words(words) => 0..=words.len() as i32 - 1,
        }
    }

    /// Returns the value that the number `value` stands for, as saves and the placeholders in texts
    /// use it.
    pub fn decode(&self, value: i32) -> Value<'_> {
        match self {
            Self::Flag => Value::Word(if value == 0 { "false" } else { "true" }),
            Self::Number { .. } => Value::Number(value.into()),
            Self::Words(words) => Value::Word(words.get(value as usize).map_or("", |w| w)),
        }
    }

    /// Returns the number that stands for `value`, or `None` if it is not of this type. A number
    /// outside the range is clamped.
    pub fn encode(&self, value: Value<'_>) -> Option<i32> {
        match (self, value) {
            (Self::Number { min, max }, Value::Number(number)) => {
                Some(number.clamp((*min).into(), (*max).into()) as i32)
            }
            (Self::Number { .. }, Value::Word(_)) => None,
            (Self::Flag | Self::Words(_), _) => {
                self.range().find(|&stored| self.decode(stored) == value)
            }
        }
    }
}
