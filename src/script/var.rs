//! The declaration of a variable.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{Var, VarKind};

impl<'a> Compiler<'a> {
    pub(super) fn var(&mut self, statement: &'a Statement<'a>) -> Checked<()> {
        let usage = "var open = false, or var coins: 0..9 = 0, or var mood: calm | angry = calm";
        let mut cursor = self.cursor(statement, usage);
        let name = self.new_name(&mut cursor, "variable")?;
        let var = self.var_type(&mut cursor);
        let (var, outcome) = match var {
            Ok(var) => (var, cursor.end()),
            Err(problem) => (
                Var {
                    kind: VarKind::Number { min: 1, max: 0 },
                    initial: 0,
                },
                Err(problem),
            ),
        };
        self.game.vars.insert(name, var);
        outcome
    }

    pub(super) fn var_type(&self, cursor: &mut Cursor<'a>) -> Checked<Var> {
        let kind = if !cursor.eat(":") {
            VarKind::Flag
        } else if let Some(first) = cursor.take(Kind::Word) {
            let mut words = vec![first.text.to_owned()];
            while cursor.eat("|") {
                let word = cursor.word("a word")?;
                if words.iter().any(|known| known == word.text) {
                    return Err(cursor.syntax(word.span, "this word is there twice"));
                }
                words.push(word.text.to_owned());
            }
            VarKind::Words(words.into())
        } else {
            let min = cursor.integer()?;
            cursor.expect("..")?;
            let (span, max) = (cursor.span(), cursor.integer()?);
            if max < min {
                return Err(cursor.syntax(span, "the range ends before it starts"));
            }
            VarKind::Number { min, max }
        };
        cursor.expect("=")?;
        let start = cursor.span().start;
        let initial = match &kind {
            VarKind::Number { .. } => Some(cursor.integer()?).filter(|n| kind.range().contains(n)),
            VarKind::Flag if cursor.clone().integer().is_ok() => {
                return Err(cursor.syntax(cursor.span(), "a number needs its range"));
            }
            _ => kind.store(crate::locale::Value::Word(
                cursor.word("its first value")?.text,
            )),
        };
        let message = "the variable cannot have this value";
        Ok(Var {
            initial: initial.ok_or_else(|| cursor.syntax(cursor.since(start), message))?,
            kind,
        })
    }
}
