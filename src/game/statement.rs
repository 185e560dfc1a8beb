//! The description of one statement of the script language.
//!
//! A statement is described once, by a [`Statement`]. The parser, the lists of keywords in error
//! messages, the editor's grammar and the tables of `docs/scripts.md` are all made from these.

use super::{CharacterId, Expr, Facing, ItemId, Mark, ObjectId, RoomId, ScriptId, VarId, Who};

/// One way to write a statement, with its documentation and what it compiles to.
pub struct Statement<Meaning> {
    /// The syntax, such as `walk [WHO] to MARK`. A word in lower case stands for itself, and a
    /// word in capitals for one of the [`Operands`]. Parts in square brackets may be left out.
    pub form: &'static str,
    /// A correct use. Error messages show it, and a test compiles it.
    pub example: &'static str,
    /// What it does, in Markdown, for the manual.
    pub help: &'static str,
    /// What the compiler makes of it. For a statement of one line, this is a [`Build`].
    pub meaning: Meaning,
}

/// A function that makes an operation from the operands of a statement. It returns `None` if it
/// needs an operand that the statement's form does not have, which is a mistake in the description.
pub type Build<Operation> = fn(Operands) -> Option<Operation>;

/// The parts of one statement, with every name looked up and checked. Each field says which word
/// of a form fills it. The others stay `None`.
#[derive(Debug, Default)]
pub struct Operands {
    /// `WHO`, or `SUBJECT` if that is a character. It is the player if it is left out.
    pub who: Who,
    /// `CHARACTER`: unlike `WHO`, it cannot be the word `player`.
    pub character: Option<CharacterId>,
    /// `ITEM`.
    pub item: Option<ItemId>,
    /// `OBJECT`, or `SUBJECT` if that is an object.
    pub object: Option<ObjectId>,
    /// `ROOM` or `CLOSEUP`.
    pub room: Option<RoomId>,
    /// `SPOT`: a named point of the `ROOM` before it.
    pub spot: Option<String>,
    /// `MARK`: the name of a spot, an object or a character, as a place in the room.
    pub mark: Option<Mark>,
    /// `DIRECTION`.
    pub direction: Option<Facing>,
    /// `ANIMATION`: the name of an animation of the `SUBJECT` before it.
    pub animation: Option<String>,
    /// `SECONDS`, converted to ticks.
    pub ticks: Option<u32>,
    /// `SOUND`: the name of its file, such as `data/sounds/bell.ogg`.
    pub sound: Option<String>,
    /// `BLOCK`: a named script that others can run.
    pub block: Option<ScriptId>,
    /// `VAR`.
    pub var: Option<VarId>,
    /// `CONDITION`, or the `VALUE` or `AMOUNT` for the `VAR` before it.
    pub value: Option<Expr>,
}
