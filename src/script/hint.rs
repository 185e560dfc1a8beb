//! Hints that the author writes.

use super::outline::Statement;
use super::{Checked, Compiler};
use crate::game::{Hint, LineKind};

impl<'a> Compiler<'a> {
    pub(super) fn hint(&mut self, statement: &'a Statement<'a>) -> Checked<()> {
        let mut cursor = self.cursor(statement, "hint \"Tom has a key.\" if not has key");
        let text = cursor.required_text("the hint")?;
        let condition = cursor
            .eat("if")
            .then(|| self.condition(&mut cursor))
            .transpose()?;
        cursor.end()?;
        let line = self.add_line(&text, LineKind::Hint, &"game".into());
        self.game.hints.push(Hint { line, condition });
        Ok(())
    }
}
