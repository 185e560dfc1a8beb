//! Resolves the names in conditions and arithmetic, and checks their types.

use super::{Checked, Name, Resolver};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{Expr, Id, Operator, VarId, VarKind, Who};
use crate::locale::Value;
use crate::script::Symbol;
use crate::script::syntax::expr::{self as syntax, ExprKind};

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Type {
    Flag,
    Number,
    /// One of the words of this enum variable. Variables with the same words have the same type.
    WordOf(VarId),
    Character,
    /// The type of a variable whose declaration has an error. It fits anywhere.
    Unknown,
}

impl Resolver<'_> {
    pub(super) fn resolve_condition(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        self.resolve_as(expr, Type::Flag, Type::Flag)
    }

    /// Resolves the value that is assigned to `var`, which is `None` if it was not found.
    pub(super) fn resolve_value(
        &mut self,
        var: Option<VarId>,
        expr: &syntax::Expr,
    ) -> Checked<Expr> {
        let wanted = var.map_or(Type::Unknown, |var| self.type_of(var));
        self.resolve_as(expr, wanted, wanted)
    }

    /// Resolves the amount that is added to or subtracted from `var`, which is written at `span`.
    pub(super) fn resolve_amount(
        &mut self,
        var: Option<VarId>,
        span: &Span,
        expr: &syntax::Expr,
    ) -> Checked<Expr> {
        self.require(
            var.map_or(Type::Unknown, |var| self.type_of(var)),
            Type::Number,
            span,
        )?;
        self.resolve_as(expr, Type::Number, Type::Number)
    }

    /// Resolves an expression that must have the type `wanted`. See [`Self::infer`] for `context`.
    fn resolve_as(&mut self, expr: &syntax::Expr, wanted: Type, context: Type) -> Checked<Expr> {
        let (resolved, actual) = self.infer(expr, context)?;
        self.require(actual, wanted, &expr.span).map(|()| resolved)
    }

    /// Resolves an expression, and returns its type. `context` is the type of what it is compared
    /// with or assigned to, which tells whether a bare word is a word of an enum or a character.
    fn infer(&mut self, expr: &syntax::Expr, context: Type) -> Checked<(Expr, Type)> {
        Ok(match &expr.kind {
            &ExprKind::Integer(number) => (Expr::Constant(number.into()), Type::Number),
            ExprKind::Name(name) => self.infer_name(&self.name_at(name), context)?,
            ExprKind::Text => {
                let message = "quoted text is for players to read, and is never a value";
                let problem = self.error("wrong-type", expr.span.clone(), message);
                return Err(
                    problem.hint("use a word, declared like: var mood: calm | angry = calm")
                );
            }
            ExprKind::Has { who, item } => {
                let who = self.find_who_or_player(who.as_ref())?;
                (
                    Expr::Has(who, self.find_item(&self.name_at(item))?),
                    Type::Flag,
                )
            }
            ExprKind::In { who, room } => {
                let who = self.find_who_or_player(who.as_ref())?;
                (
                    Expr::In(who, self.find_room_or_closeup(&self.name_at(room), "room")?),
                    Type::Flag,
                )
            }
            ExprKind::Shown(object) => (
                Expr::Shown(self.find_object(&self.name_at(object))?),
                Type::Flag,
            ),
            ExprKind::Not(inner) => (
                Expr::Not(Box::new(self.resolve_as(inner, Type::Flag, context)?)),
                Type::Flag,
            ),
            ExprKind::Negate(inner) => {
                let inner = self.resolve_as(inner, Type::Number, Type::Number)?;
                (
                    Expr::binary(Operator::Subtract, Expr::Constant(0), inner),
                    Type::Number,
                )
            }
            ExprKind::Binary(operator, both) => self.infer_binary(*operator, both, context)?,
        })
    }

    fn infer_binary(
        &mut self,
        operator: Operator,
        [left, right]: &[syntax::Expr; 2],
        context: Type,
    ) -> Checked<(Expr, Type)> {
        use Operator::*;
        // The right side is resolved even if the left has an error, to record its references.
        let first = self.infer(left, context);
        let second = self.infer(
            right,
            first.as_ref().map_or(Type::Unknown, |&(_, found)| found),
        );
        let ((first, first_type), (second, second_type)) = (first?, second?);
        let (operands, result) = match operator {
            Or | And => (Type::Flag, Type::Flag),
            Equal | NotEqual => (first_type, Type::Flag),
            Less | LessOrEqual | Greater | GreaterOrEqual => (Type::Number, Type::Flag),
            Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
        };
        self.require(first_type, operands, &left.span)?;
        self.require(second_type, operands, &right.span)?;
        Ok((Expr::binary(operator, first, second), result))
    }

    /// Resolves a bare word. A word of the enum in `context` comes before any other meaning.
    fn infer_name(&mut self, name: &Name<'_>, context: Type) -> Checked<(Expr, Type)> {
        if let Type::WordOf(var) = context
            && let Some(position) = self
                .words(context)
                .iter()
                .position(|word| word == name.text)
        {
            self.refer_to(Symbol::Word(var, position), &name.span);
            return Ok((Expr::Constant(position as i64), context));
        }
        match name.text {
            "true" | "false" => Ok((Expr::Constant((name.text == "true").into()), Type::Flag)),
            "player" => Ok((Expr::Player, Type::Character)),
            _ if context == Type::Character => {
                let character = self.find_character(name)?;
                Ok((Expr::Constant(character.index() as i64), Type::Character))
            }
            _ => match self.find_var(name) {
                Ok(var) => Ok((Expr::Var(var), self.type_of(var))),
                Err(_) if context == Type::Unknown => Ok((Expr::Constant(0), Type::Unknown)),
                Err(no_variable) => Err(self.explain_unknown_value(name, context, no_variable)),
            },
        }
    }

    /// Improves the error `no_variable`, if it is clear what else the author meant by `name`.
    fn explain_unknown_value(
        &self,
        Name { text, span }: &Name<'_>,
        context: Type,
        no_variable: Diagnostic,
    ) -> Diagnostic {
        let words = self.words(context);
        let mut kinds = self.game.vars.values().map(|var| &var.kind);
        if self.game.items.find(text).is_some() {
            no_variable.hint(format!("for the item, write `has {text}`"))
        } else if !words.is_empty() {
            let message = format!("`{text}` is not {}", self.describe(context));
            let hint = "add it where the variable is declared";
            self.error("unknown-name", span.clone(), message).suggest(
                text,
                words.iter().map(String::as_str),
                hint,
            )
        } else if kinds.any(|kind| kind.encode(Value::Word(text)).is_some()) {
            no_variable.hint(format!("put the variable first, as in `mood == {text}`"))
        } else {
            no_variable
        }
    }

    /// Finds the character before `has` or `in`. With none, it is the player.
    fn find_who_or_player(&mut self, who: Option<&Span>) -> Checked<Who> {
        who.map_or(Ok(Who::Player), |who| self.find_who(&self.name_at(who)))
    }

    fn type_of(&self, var: VarId) -> Type {
        match self.game.vars[var].kind {
            _ if self.untyped_vars.contains(&var) => Type::Unknown,
            VarKind::Flag => Type::Flag,
            VarKind::Number { .. } => Type::Number,
            VarKind::Words(_) => Type::WordOf(var),
        }
    }

    /// Returns the words of an enum type, and none for any other type.
    fn words(&self, of: Type) -> &[String] {
        match of {
            Type::WordOf(var) if let VarKind::Words(words) = &self.game.vars[var].kind => words,
            _ => &[],
        }
    }

    /// Returns how an error message calls a value of this type.
    fn describe(&self, kind: Type) -> String {
        match kind {
            Type::Flag => "true or false".to_owned(),
            Type::Number | Type::Unknown => "a number".to_owned(),
            Type::WordOf(_) => format!("one of {}", self.words(kind).join(", ")),
            Type::Character => "a character".to_owned(),
        }
    }

    /// Fails unless the expression at `span`, whose type is `actual`, fits where `wanted` is
    /// needed.
    fn require(&self, actual: Type, wanted: Type, span: &Span) -> Checked<()> {
        let hint = match (actual, wanted) {
            (Type::Unknown, _) | (_, Type::Unknown) => return Ok(()),
            (Type::WordOf(_), Type::WordOf(_)) if self.words(actual) == self.words(wanted) => {
                return Ok(());
            }
            _ if actual == wanted => return Ok(()),
            (_, Type::Flag) => "compare it, as in `coins > 0` or `mood == calm`",
            (Type::Flag, Type::Number) => {
                "join two comparisons with `and`, as in `1 < n and n < 3`"
            }
            _ => "see how the variable is declared",
        };
        let message = format!(
            "this is {}, but {} is needed",
            self.describe(actual),
            self.describe(wanted)
        );
        Err(self.error("wrong-type", span.clone(), message).hint(hint))
    }
}
