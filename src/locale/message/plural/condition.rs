//! The condition of one plural form in CLDR's syntax, such as `v = 0 and i % 10 = 2..4`.
//!
//! Only integers are tested. So the operands `n` and `i` are the number itself, and those that
//! describe a fraction or an exponent are 0.
//!
//! The types are `Serialize` so that the translator's kit can apply the same rules in a browser.

use std::ops::RangeInclusive;

use serde::Serialize;

/// Alternatives that are joined by `or`, each a list of relations that are joined by `and`.
#[derive(Serialize)]
pub(super) struct Condition(Vec<Vec<Relation>>);

impl Condition {
    /// Returns `None` if `text` is not a condition.
    pub fn parse(text: &str) -> Option<Self> {
        let alternative = |text: &str| text.split(" and ").map(Relation::parse).collect();
        let alternatives: Option<_> = text.split(" or ").map(alternative).collect();
        alternatives.map(Self)
    }

    /// Whether `number` meets the condition.
    pub fn holds_for(&self, number: u64) -> bool {
        let mut alternatives = self.0.iter();
        alternatives.any(|all| all.iter().all(|relation| relation.holds_for(number)))
    }
}

/// One comparison, such as `i % 100 != 12..14,19`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Relation {
    operand: Operand,
    /// The number after `%`, which is never 0.
    modulus: Option<u64>,
    /// Whether it has `!=` and not `=`.
    is_negated: bool,
    /// The values after the `=`.
    ranges: Vec<RangeInclusive<u64>>,
}

/// What the letter at the start of a relation stands for, when the number is an integer.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Operand {
    /// `n` or `i`: the number itself.
    Number,
    /// An operand that describes a fraction or an exponent.
    Zero,
}

impl Relation {
    fn parse(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (operand, modulus, operator, ranges) = match words[..] {
            [operand, operator, ranges] => (operand, None, operator, ranges),
            [operand, "%", modulus, operator, ranges] => {
                let modulus = modulus.parse().ok().filter(|&modulus| modulus > 0)?;
                (operand, Some(modulus), operator, ranges)
            }
            _ => return None,
        };
        let range = |text: &str| {
            let (first, last) = text.split_once("..").unwrap_or((text, text));
            Some(first.parse().ok()?..=last.parse().ok()?)
        };
        Some(Self {
            operand: match operand {
                "n" | "i" => Operand::Number,
                "v" | "w" | "f" | "t" | "c" | "e" => Operand::Zero,
                _ => return None,
            },
            modulus,
            is_negated: match operator {
                "=" => false,
                "!=" => true,
                _ => return None,
            },
            ranges: ranges.split(',').map(range).collect::<Option<_>>()?,
        })
    }

    fn holds_for(&self, number: u64) -> bool {
        let value = match self.operand {
            Operand::Number => self.modulus.map_or(number, |modulus| number % modulus),
            Operand::Zero => 0,
        };
        self.ranges.iter().any(|range| range.contains(&value)) != self.is_negated
    }
}
