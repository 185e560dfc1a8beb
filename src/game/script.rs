//! Compiled scripts: lists of operations, with the hashes by which a save finds its place in them
//! after the game has been edited.

use super::{Impact, Op, ScriptId};

/// A handler, a block or an ambient script.
#[derive(Debug, Default)]
pub struct Script {
    pub steps: Vec<Step>,
}

/// One operation of a script.
#[derive(Debug)]
pub struct Step {
    pub op: Op,
    /// The hash of the statement's words. It is zero for a step that the compiler added, such as
    /// the jump at the end of a branch.
    pub hash: u64,
}

impl Step {
    /// Whether it is a statement that changes the story, or runs a block that may.
    pub fn is_effect(&self) -> bool {
        self.hash != 0 && (self.op.impact() >= Impact::Story || self.op.callee().is_some())
    }
}

/// A `once` option or block, with what a save needs to find it again after an edit.
#[derive(Debug)]
pub struct Once {
    /// The script that it is in.
    pub script: ScriptId,
    /// The hash of an option's text, or of all the statements in a block.
    pub hash: u64,
    /// The hash of the statements in it that change the story.
    pub effects: u64,
}
