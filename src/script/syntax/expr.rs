//! The syntax of conditions and arithmetic, and its parser.

use super::cursor::Cursor;
use super::lexer::{TokenKind, tokenize};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::game::Operator;

/// An expression as it is written. Its names have not been looked up.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Where it is written, with any parentheses around it.
    pub span: Span,
}

/// The form of an [`Expr`], and its parts. Each span says where a name is written.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Integer(i32),
    /// A variable, a word of an enum, a character, `player`, `true` or `false`.
    Name(Span),
    /// A quoted text, which is never a value. It is parsed so that the error can say so.
    Text,
    /// `[WHO] has ITEM`.
    Has {
        who: Option<Span>,
        item: Span,
    },
    /// `[WHO] in ROOM`.
    In {
        who: Option<Span>,
        room: Span,
    },
    /// `shown OBJECT`.
    Shown(Span),
    Not(Box<Expr>),
    /// A minus sign before anything but a number.
    Negate(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

/// The operators by precedence, from the loosest to the tightest.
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

/// The index of the comparisons in [`LEVELS`]. `not` applies to a whole comparison.
const COMPARISON: usize = 2;

/// Parses `span` of a file as one condition, such as the value of `when` in a room file.
pub fn parse_condition(source: &Source, span: Span) -> Result<Expr, Diagnostic> {
    let mut tokens = Vec::new();
    tokenize(source, span.clone(), &mut tokens)?;
    let mut cursor = Cursor::new(source, &tokens, &span);
    let parsed = expression(&mut cursor).and_then(|condition| match cursor.is_at_end() {
        true => Ok(condition),
        false => Err(cursor.expected("the end of the line")),
    });
    parsed.map_err(|problem| problem.or_hint("write it like: when: door == open and not has key"))
}

/// Reads one expression, and stops at the first token that cannot continue it.
pub(super) fn expression(cursor: &mut Cursor<'_>) -> Result<Expr, Diagnostic> {
    let expr = binary(cursor, 0)?;
    if cursor.peek(0) == "=" && matches!(cursor.peek(1), "<" | ">") {
        let operator = format!("`{}=`", cursor.peek(1));
        return Err(cursor.expected(&operator).hint("the `=` comes second"));
    }
    if cursor.peek(0) == "=" {
        return Err(cursor
            .expected("`==`")
            .hint("`==` compares, and `=` is for `set`"));
    }
    Ok(expr)
}

/// Reads an expression whose operators are of `loosest` in [`LEVELS`], or tighter, by precedence
/// climbing.
fn binary(cursor: &mut Cursor<'_>, loosest: usize) -> Result<Expr, Diagnostic> {
    let start = cursor.span().start;
    let mut left = if loosest <= COMPARISON && cursor.eat("not") {
        let kind = ExprKind::Not(Box::new(binary(cursor, COMPARISON)?));
        Expr {
            kind,
            span: cursor.since(start),
        }
    } else {
        atom(cursor)?
    };
    while let Some((level, operator)) = operator(cursor, loosest) {
        let kind = ExprKind::Binary(operator, Box::new([left, binary(cursor, level + 1)?]));
        left = Expr {
            kind,
            span: cursor.since(start),
        };
    }
    Ok(left)
}

/// Reads an operator of the level `loosest` or tighter, if one comes next, and returns its level.
fn operator(cursor: &mut Cursor<'_>, loosest: usize) -> Option<(usize, Operator)> {
    LEVELS
        .iter()
        .enumerate()
        .skip(loosest)
        .find_map(|(level, operators)| {
            let &(_, operator) = operators.iter().find(|(symbol, _)| cursor.eat(symbol))?;
            Some((level, operator))
        })
}

/// Reads an expression that has no binary operator outside parentheses.
fn atom(cursor: &mut Cursor<'_>) -> Result<Expr, Diagnostic> {
    let start = cursor.span().start;
    let is_relation = |word: &str| matches!(word, "has" | "in");
    let kind = if cursor.is_at_number() {
        ExprKind::Integer(cursor.integer()?)
    } else if cursor.eat("-") {
        ExprKind::Negate(Box::new(atom(cursor)?))
    } else if cursor.eat("(") {
        let inner = expression(cursor)?;
        cursor.expect(")")?;
        inner.kind
    } else if cursor.peek(1) == "not" {
        let problem = cursor.error(cursor.span(), "`not` comes first");
        return Err(problem.hint("write it like: not tom in hall"));
    } else if is_relation(cursor.peek(0)) {
        relation(cursor, None)?
    } else if is_relation(cursor.peek(1)) {
        let who = cursor.word("a character")?;
        relation(cursor, Some(who))?
    } else if is_at_shown(cursor) {
        cursor.expect("shown")?;
        ExprKind::Shown(
            cursor
                .object()
                .ok_or_else(|| cursor.expected("an object"))?,
        )
    } else if cursor.take(TokenKind::Quoted).is_some() {
        ExprKind::Text
    } else {
        ExprKind::Name(cursor.word("a value")?)
    };
    Ok(Expr {
        kind,
        span: cursor.since(start),
    })
}

/// Reads `has ITEM` or `in ROOM`.
fn relation(cursor: &mut Cursor<'_>, who: Option<Span>) -> Result<ExprKind, Diagnostic> {
    if cursor.eat("has") {
        return cursor
            .word("an item")
            .map(|item| ExprKind::Has { who, item });
    }
    cursor.expect("in")?;
    cursor.word("a room").map(|room| ExprKind::In { who, room })
}

/// Whether `shown OBJECT` comes next. A variable may be called `shown` too, but what follows a
/// variable is never a word, other than `and`, `or`, or the `once` that ends an option.
fn is_at_shown(cursor: &Cursor<'_>) -> bool {
    let follows_a_variable =
        matches!(cursor.peek(1), "and" | "or" | "once") && cursor.peek(2) != "/";
    cursor.peek(0) == "shown" && cursor.kind(1) == Some(TokenKind::Word) && !follows_a_variable
}
