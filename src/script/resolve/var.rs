//! Adds the variables that scripts declare to the game.

use super::declare::CONDITION_WORDS;
use super::{Checked, Resolver};
use crate::game::{Var, VarKind};
use crate::locale::{self, message};
use crate::script::Symbol;
use crate::script::syntax::grammar::Slot;
use crate::script::syntax::{Argument, Node, Value};

impl Resolver<'_> {
    /// Declares the variable of a `var` statement. Returns `None` if it has no usable id.
    pub(super) fn declare_var(&mut self, node: &Node) -> Option<()> {
        let reserved = [&CONDITION_WORDS[..], &message::RESERVED].concat();
        let id = self.new_id(node, "variable", &reserved, |this, id| {
            this.game.vars.find(id).map(Symbol::Var)
        })?;
        let (kind, words) = match node.get(Slot::Type).map(|argument| &argument.value) {
            Some(&Value::Range { min, max }) => (VarKind::Number { min, max }, &[][..]),
            Some(Value::Words(words)) => {
                let texts = words.iter().map(|word| self.name_at(word).text.to_owned());
                (VarKind::Words(texts.collect()), &words[..])
            }
            _ => (VarKind::Flag, &[][..]),
        };
        let constant = node.get(Slot::Constant);
        let initial = constant
            .and_then(|constant| self.report_for(node, self.initial_value(&kind, constant)));
        let var = match initial {
            Some(initial) => Var { kind, initial },
            // A number is what every kind of placeholder accepts.
            None => Var {
                kind: VarKind::Number { min: 0, max: 0 },
                initial: 0,
            },
        };
        let var = self.game.vars.insert(id.text, var);
        self.define(Symbol::Var(var), &id.span);
        for (position, word) in words.iter().enumerate() {
            self.define(Symbol::Word(var, position), word);
        }
        match (initial, constant) {
            (Some(initial), Some(constant)) if !words.is_empty() => {
                self.refer_to(Symbol::Word(var, initial as usize), &constant.span);
            }
            (Some(_), _) => {}
            (None, _) => _ = self.untyped_vars.insert(var),
        }
        Some(())
    }

    /// Returns the number that stands for `constant` in a variable of this kind.
    fn initial_value(&self, kind: &VarKind, constant: &Argument) -> Checked<i32> {
        let error = |message: &str| {
            self.error("syntax", constant.span.clone(), message).hint(
                "write it like: var open = false, or var coins: 0..9 = 0, or var mood: calm | angry = calm",
            )
        };
        let value = match (kind, &constant.value) {
            (VarKind::Flag, Value::Integer(_)) => return Err(error("a number needs its range")),
            (VarKind::Number { .. }, &Value::Integer(number)) => {
                kind.range().contains(&number).then_some(number)
            }
            _ => kind.encode(locale::Value::Word(self.name_of(constant).text)),
        };
        let allowed = match kind {
            VarKind::Flag => "`true` or `false`".to_owned(),
            VarKind::Number { min, max } => format!("a number from {min} to {max}"),
            VarKind::Words(words) => format!("one of the words {}", words.join(", ")),
        };
        value.ok_or_else(|| {
            error(&format!(
                "the variable cannot have this value: it must be {allowed}"
            ))
        })
    }
}
