//! Compiled scripts: lists of operations, with the hashes by which a save finds its place in them
//! after the game has been edited.

use super::{Impact, Op, ScriptId};

/// One compiled script: a handler (run by an action of the player), a block (run by other scripts)
/// or an ambient script (repeated in a room's background).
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
    /// Whether it is a statement that changes the story (the state that conditions can test), or
    /// runs a block that may.
    pub fn is_effect(&self) -> bool {
        self.hash != 0 && (self.op.impact() >= Impact::Story || self.op.callee().is_some())
    }
}

/// A dialog option or a group of statements that is marked `once`, and so is used up after one
/// time. It has what a save needs to find it again after an edit.
#[derive(Debug)]
pub struct Once {
    /// The script that it is in.
    pub script: ScriptId,
    /// The hash of an option's text, or of all the statements in a group.
    pub hash: u64,
    /// The hash of the statements in it that change the story.
    pub effects: u64,
}
