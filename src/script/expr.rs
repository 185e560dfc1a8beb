//! Conditions and arithmetic, with their types checked.

use std::sync::Arc;

use super::cursor::{Cursor, Word};
use super::lexer::Kind;
use super::{Checked, Compiler};
use crate::diagnostic::Span;
use crate::game::{Expr, Id, Operator, Var, VarId, VarKind, Who};
use crate::locale::Value;

#[derive(Clone, Debug, PartialEq)]
enum Type {
    Flag,
    Number,
    Words(Arc<[String]>),
    Character,
    /// Of a variable whose declaration has an error. It fits anywhere.
    Unknown,
}

impl Type {
    fn of(kind: &VarKind) -> Self {
        match kind {
            _ if kind.range().is_empty() => Self::Unknown,
            VarKind::Flag => Self::Flag,
            VarKind::Number { .. } => Self::Number,
            VarKind::Words(words) => Self::Words(Arc::clone(words)),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Flag => "true or false".to_owned(),
            Self::Number | Self::Unknown => "a number".to_owned(),
            Self::Words(words) => format!("one of {}", words.join(", ")),
            Self::Character => "a character".to_owned(),
        }
    }
}

struct Typed {
    expr: Expr,
    kind: Type,
    span: Span,
}

/// The operators, from the loosest to the tightest. `not` binds just looser than comparisons.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::NotEqual),
        ("<", Operator::Less),
        ("<=", Operator::LessOrEqual),
        (">", Operator::Greater),
        (">=", Operator::GreaterOrEqual),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];
const COMPARISON: usize = 2;

impl Compiler<'_> {
    pub(super) fn condition(&self, cursor: &mut Cursor<'_>) -> Checked<Expr> {
        let condition = self.level(cursor, 0, &Type::Flag)?;
        if cursor.peek(0) == "=" {
            return Err(cursor
                .expected("`==`")
                .hint("`==` compares, and `=` is for `set`"));
        }
        self.require(condition, &Type::Flag)
    }

    /// What follows the variable in `set`.
    pub(super) fn assignment(
        &self,
        cursor: &mut Cursor<'_>,
        var: VarId,
        name: Span,
    ) -> Checked<Expr> {
        let kind = Type::of(&self.game.vars[var].kind);
        let change = [("+=", Operator::Add), ("-=", Operator::Subtract)]
            .into_iter()
            .find(|(s, _)| cursor.eat(s));
        if change.is_none() && !cursor.eat("=") {
            return Err(cursor.expected("`=`, `+=` or `-=`"));
        }
        let value = self.level(cursor, 0, &kind)?;
        match change {
            Some((_, operator)) => Ok(self
                .combine(
                    Typed {
                        expr: Expr::Var(var),
                        kind,
                        span: name,
                    },
                    operator,
                    value,
                )?
                .expr),
            None => self.require(value, &kind),
        }
    }

    fn require(&self, value: Typed, wanted: &Type) -> Checked<Expr> {
        if value.kind == *wanted || [&value.kind, wanted].contains(&&Type::Unknown) {
            return Ok(value.expr);
        }
        let message = format!(
            "this is {}, but {} is needed",
            value.kind.describe(),
            wanted.describe()
        );
        let hint = match wanted {
            Type::Flag => "compare it, as in `coins > 0` or `mood == calm`",
            Type::Number if value.kind == Type::Flag => {
                "join two comparisons with `and`, as in `1 < n and n < 3`"
            }
            _ => "see how the variable is declared",
        };
        Err(self.error("wrong-type", value.span, message).hint(hint))
    }

    /// `expected` tells which enum a bare word belongs to.
    fn level(&self, cursor: &mut Cursor<'_>, level: usize, expected: &Type) -> Checked<Typed> {
        let start = cursor.span().start;
        let Some(operators) = LEVELS.get(level) else {
            let (expr, kind) = self.atom(cursor, expected)?;
            return Ok(Typed {
                expr,
                kind,
                span: cursor.since(start),
            });
        };
        if level == COMPARISON && cursor.eat("not") {
            let inner = self.require(self.level(cursor, level, expected)?, &Type::Flag)?;
            return Ok(Typed {
                expr: Expr::Not(Box::new(inner)),
                kind: Type::Flag,
                span: cursor.since(start),
            });
        }
        let mut left = self.level(cursor, level + 1, expected)?;
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| cursor.eat(symbol)) {
            let right = self.level(cursor, level + 1, &left.kind)?;
            left = self.combine(left, operator, right)?;
        }
        Ok(left)
    }

    fn combine(&self, left: Typed, operator: Operator, right: Typed) -> Checked<Typed> {
        use Operator::*;
        let (operands, kind) = match operator {
            Or | And => (Type::Flag, Type::Flag),
            Equal | NotEqual => (left.kind.clone(), Type::Flag),
            Less | LessOrEqual | Greater | GreaterOrEqual => (Type::Number, Type::Flag),
            Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
        };
        let span = left.span.start..right.span.end;
        let both = [
            self.require(left, &operands)?,
            self.require(right, &operands)?,
        ];
        Ok(Typed {
            expr: Expr::Binary(operator, Box::new(both)),
            kind,
            span,
        })
    }

    fn atom(&self, cursor: &mut Cursor<'_>, expected: &Type) -> Checked<(Expr, Type)> {
        if cursor.peek(0) == "-" && !cursor.peek(1).starts_with(|c: char| c.is_ascii_digit()) {
            cursor.eat("-");
            let inner = self.require(
                self.level(cursor, LEVELS.len(), &Type::Number)?,
                &Type::Number,
            )?;
            return Ok((
                Expr::Binary(Operator::Subtract, Box::new([Expr::Constant(0), inner])),
                Type::Number,
            ));
        }
        if cursor.peek(1) == "not" {
            return Err(cursor
                .syntax(cursor.span(), "`not` comes first")
                .hint("write it like: not tom in hall"));
        }
        if cursor.eat("(") {
            let inner = self.level(cursor, 0, expected)?;
            return cursor.expect(")").map(|()| (inner.expr, inner.kind));
        }
        if matches!(cursor.peek(0), "has" | "in") || matches!(cursor.peek(1), "has" | "in") {
            let who = if matches!(cursor.peek(0), "has" | "in") {
                Who::Player
            } else {
                self.who(cursor)?
            };
            let expr = if cursor.eat("has") {
                Expr::Has(
                    who,
                    self.find(&self.game.items, "item", &cursor.word("an item")?)?,
                )
            } else {
                cursor.expect("in")?;
                Expr::In(
                    who,
                    self.find(&self.game.rooms, "room", &cursor.word("a room")?)?,
                )
            };
            return Ok((expr, Type::Flag));
        }
        if cursor.peek(0) == "shown"
            && self.game.vars.find("shown").is_none()
            && *expected == Type::Flag
        {
            cursor.expect("shown")?;
            return Ok((
                Expr::Shown(self.object_named(&cursor.path("an object")?)?),
                Type::Flag,
            ));
        }
        if let Some(quoted) = cursor.take(Kind::Quoted) {
            let problem = self.error(
                "wrong-type",
                quoted.span,
                "quoted text is for players to read, and is never a value",
            );
            return Err(problem.hint("use a word, declared like: var mood: calm | angry = calm"));
        }
        match cursor.take(Kind::Word) {
            Some(word) => self.named(&word, expected),
            None if cursor
                .peek(0)
                .starts_with(|c: char| c == '-' || c.is_ascii_digit()) =>
            {
                Ok((Expr::Constant(cursor.integer()?.into()), Type::Number))
            }
            None => Err(cursor.expected("a value")),
        }
    }

    fn named(&self, word: &Word<'_>, expected: &Type) -> Checked<(Expr, Type)> {
        let words: &[String] = if let Type::Words(words) = expected {
            words
        } else {
            &[]
        };
        if let Some(position) = words.iter().position(|known| known == word.text) {
            return Ok((Expr::Constant(position as i64), expected.clone()));
        }
        let is_a_word_of = |var: &Var| var.kind.store(Value::Word(word.text)).is_some();
        match word.text {
            "true" | "false" => Ok((Expr::Constant((word.text == "true").into()), Type::Flag)),
            "player" => Ok((Expr::Player, Type::Character)),
            _ if *expected == Type::Character => {
                let character = self.find(&self.game.characters, "character", word)?;
                Ok((Expr::Constant(character.index() as i64), Type::Character))
            }
            _ => match self.find(&self.game.vars, "variable", word) {
                Ok(var) => Ok((Expr::Var(var), Type::of(&self.game.vars[var].kind))),
                Err(_) if *expected == Type::Unknown => Ok((Expr::Constant(0), Type::Unknown)),
                Err(problem) if self.game.items.find(word.text).is_some() => {
                    Err(problem.hint(format!("for the item, write `has {}`", word.text)))
                }
                Err(problem) if words.is_empty() && self.game.vars.values().any(is_a_word_of) => {
                    Err(problem.hint(format!(
                        "put the variable first, as in `mood == {}`",
                        word.text
                    )))
                }
                Err(_) if !words.is_empty() => {
                    let message = format!("`{}` is not {}", word.text, expected.describe());
                    let problem = self.error("unknown-name", word.span.clone(), message);
                    Err(problem.suggest(
                        word.text,
                        words.iter().map(String::as_str),
                        "add it where the variable is declared",
                    ))
                }
                Err(problem) => Err(problem),
            },
        }
    }

    /// A character's id, or `player`.
    pub(super) fn who(&self, cursor: &mut Cursor<'_>) -> Checked<Who> {
        if cursor.eat("player") {
            return Ok(Who::Player);
        }
        self.find(
            &self.game.characters,
            "character",
            &cursor.word("a character")?,
        )
        .map(Who::Character)
    }
}
