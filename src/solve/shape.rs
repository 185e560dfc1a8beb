//! The nesting of a script, read back from its jumps.

use crate::game::{Choice, Op, Step};

/// Where the statement that branches at `at` ends, with its `elif`s and `else`. With a `leave`
/// in it, that is where the dialog ends.
pub(super) fn extent(steps: &[Step], at: usize) -> usize {
    let (mut end, mut next) = (at + 1, at);
    while next < end {
        let op = &steps[next].op;
        // A `Pick` jumps to the start of its last reply, which is still part of it.
        let is_pick = matches!(op, Op::Pick(..));
        end = end.max(
            op.targets()
                .last()
                .map_or(0, |&to| to + usize::from(is_pick)),
        );
        next += 1;
    }
    end
}

/// An option that is always offered and always leaves the dialog.
pub(super) fn way_out(steps: &[Step], choices: &[Choice], after: usize) -> Option<usize> {
    let leaves = |choice: &Choice| {
        let mut at = choice.body;
        while at < after {
            match steps[at].op {
                Op::Jump(to) => return to == after,
                _ => at = extent(steps, at),
            }
        }
        false
    };
    choices
        .iter()
        .position(|choice| choice.once.is_none() && choice.condition.is_none() && leaves(choice))
}
