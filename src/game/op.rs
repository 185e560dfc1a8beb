//! The operations that scripts compile to, what each of them reads and writes, and the statements
//! that change the story.
//!
//! The solver's proofs that a game can be won rely on [`Op::reads`] and [`Op::writes`]. Their
//! matches name every operation, so a new one does not compile until it is listed, and a test
//! compares the lists with what the interpreter really does.
//!
//! The *story* is the state that conditions can test: the variables, and who has what and is in
//! which room. A `Fact` is one part of it. A *spot* is a named point in a room, a *close-up* a view
//! that opens over a room, and a *block* a named script that others can run.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{
    Build, CharacterId, Cue, Expr, Fact, Game, ItemId, LineRef, ObjectId, OnceId, Operands,
    Operator, RoomId, ScriptId, Statement, VarId,
};

/// The character that a statement is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Who {
    /// Whichever character the player controls when the statement runs.
    #[default]
    Player,
    Character(CharacterId),
}

/// One instruction of a compiled script. Each `usize` is the position of a step in the same script.
#[derive(Debug)]
pub enum Op {
    /// Sets a variable to the value of an expression, clamped to its range.
    Set(VarId, Expr),
    /// Gives the item to a character. Whoever had it loses it.
    Give(ItemId, Who),
    /// Takes the item from whoever has it.
    Drop(ItemId),
    /// Shows (`true`) or hides an object.
    Show(ObjectId, bool),
    /// Moves the player to a room and spot, and runs the room's `on enter`.
    Go(RoomId, Option<String>),
    /// Moves a character to a room and spot, or with no room out of all rooms.
    Put(CharacterId, Option<RoomId>, Option<String>),
    /// Hands control to a character.
    PlayAs(CharacterId),
    /// Adds a character to (`true`) or removes it from those that the player may switch between.
    Join(CharacterId, bool),
    /// Opens a close-up, or with `None` closes it.
    View(Option<RoomId>),
    /// Ends the game.
    End,
    /// Runs a block, and then goes on.
    Call(ScriptId),
    Jump(usize),
    /// Jumps if the condition is false.
    Unless(Expr, usize),
    /// Goes on the first time, and jumps every later time.
    Once(OnceId, usize),
    /// Jumps to one of several varied replies.
    Pick(Order, Vec<usize>),
    /// Marks the dialog at this depth of nesting as open, so that its options come back after each
    /// choice. A `go` clears the mark.
    OpenDialog(u8),
    /// Offers the options of an open dialog. If there are none, it jumps to `after`. `depth` is
    /// that of its `OpenDialog`.
    Dialog {
        depth: u8,
        choices: Vec<Choice>,
        after: usize,
    },
    /// Enters (`true`) or leaves a part that the player may skip.
    Cutscene(bool),
    /// Starts a cue, which is something that is only seen or heard, such as speech or a walk. With
    /// `wait` the script waits for it to end. That is false inside a `together` statement, which
    /// ends with one `Await` instead.
    Cue {
        cue: Cue,
        wait: bool,
    },
    /// Waits for every cue that was started.
    Await,
}

/// How the reply of a `cycle`, `sequence` or `random` is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each in turn, and then from the first again.
    Cycle,
    /// Each in turn, and then the last for ever.
    Sequence,
    /// Any but the one before.
    Random,
}

/// One option of a dialog.
#[derive(Debug)]
pub struct Choice {
    /// The option's text.
    pub line: LineRef,
    /// The id under which the story notes that it has been chosen, if it can be chosen only once.
    pub once: Option<OnceId>,
    /// It is offered only while this holds.
    pub condition: Option<Expr>,
    /// The position of its first step.
    pub body: usize,
}

impl Choice {
    /// Returns the facts that decide whether it is offered.
    pub fn reads(&self, game: &Game) -> Vec<Fact> {
        let tested = self.condition.iter().flat_map(|test| test.reads(game));
        self.once
            .map(Fact::Used)
            .into_iter()
            .chain(tested)
            .collect()
    }
}

/// How much of the game an operation affects, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    /// Only what goes on around the player.
    Scenery,
    /// It takes over the player's character or the screen.
    Player,
    /// It changes the story.
    Story,
    /// It changes the story, and ends every open dialog.
    Exit,
}

impl Op {
    /// Returns every fact that may decide what it does. That leaves out the scripts that it runs.
    pub fn reads(&self, game: &Game) -> Vec<Fact> {
        match *self {
            Self::Set(_, ref value) | Self::Unless(ref value, _) => value.reads(game),
            Self::Give(_, who) => who.reads().into_iter().collect(),
            // Showing a character who is nowhere also brings them to the room.
            Self::Show(object, _) => {
                Vec::from_iter(game.objects[object].character.map(Fact::Location))
            }
            Self::Go(..) | Self::Put(..) => vec![Fact::Player],
            // A character who is nowhere takes over in the room that is on screen.
            Self::PlayAs(_) => game.player_location_facts().chain([Fact::Player]).collect(),
            Self::Once(once, _) => vec![Fact::Used(once)],
            Self::Dialog { ref choices, .. } => choices
                .iter()
                .flat_map(|choice| choice.reads(game))
                .collect(),
            Self::Drop(_)
            | Self::Join(..)
            | Self::View(_)
            | Self::End
            | Self::Call(_)
            | Self::Jump(_)
            | Self::Pick(..)
            | Self::OpenDialog(_)
            | Self::Cutscene(_)
            | Self::Cue { .. }
            | Self::Await => Vec::new(),
        }
    }

    /// Returns every fact that it may change. That leaves out the scripts that it runs.
    pub fn writes(&self, game: &Game) -> Vec<Fact> {
        match *self {
            Self::Set(var, _) => vec![Fact::Var(var)],
            Self::Give(item, _) | Self::Drop(item) => vec![Fact::Holder(item)],
            Self::Show(object, _) => {
                let location = game.objects[object].character.map(Fact::Location);
                [Fact::Hidden(object)].into_iter().chain(location).collect()
            }
            Self::Go(..) => game
                .player_location_facts()
                .chain([Fact::Closeup])
                .collect(),
            Self::Put(who, room, _) => {
                let mut facts = vec![Fact::Location(who)];
                facts.extend(
                    room.and_then(|room| game.object_of(room, who))
                        .map(Fact::Hidden),
                );
                // For the current player, it is a `go`.
                facts.extend(game.characters[who].playable.then_some(Fact::Closeup));
                facts
            }
            Self::PlayAs(who) => vec![Fact::Player, Fact::Location(who), Fact::Closeup],
            Self::Join(who, _) => vec![Fact::Party(who)],
            Self::View(_) => vec![Fact::Closeup],
            Self::End => vec![Fact::Ended],
            Self::Once(once, _) => vec![Fact::Used(once)],
            Self::Dialog { ref choices, .. } => {
                let onces = choices.iter().filter_map(|choice| choice.once);
                onces.map(Fact::Used).collect()
            }
            Self::Call(_)
            | Self::Jump(_)
            | Self::Unless(..)
            | Self::Pick(..)
            | Self::OpenDialog(_)
            | Self::Cutscene(_)
            | Self::Cue { .. }
            | Self::Await => Vec::new(),
        }
    }

    /// Returns how much of the game it affects. That leaves out a block that it calls. A dialog
    /// counts as a change of the story at its `OpenDialog`.
    pub fn impact(&self) -> Impact {
        match self {
            Self::Go(..) | Self::End => Impact::Exit,
            Self::Set(..)
            | Self::Give(..)
            | Self::Drop(_)
            | Self::Show(..)
            | Self::Put(..)
            | Self::PlayAs(_)
            | Self::Join(..)
            | Self::View(_)
            | Self::Once(..)
            | Self::OpenDialog(_) => Impact::Story,
            Self::Cutscene(true) => Impact::Player,
            Self::Cue { cue, .. } => cue.impact(),
            Self::Cutscene(false)
            | Self::Call(_)
            | Self::Jump(_)
            | Self::Unless(..)
            | Self::Pick(..)
            | Self::Dialog { .. }
            | Self::Await => Impact::Scenery,
        }
    }

    /// Returns the positions that it may jump to, in increasing order.
    pub fn targets(&self) -> &[usize] {
        match self {
            Self::Jump(to)
            | Self::Unless(_, to)
            | Self::Once(_, to)
            | Self::Dialog { after: to, .. } => std::slice::from_ref(to),
            Self::Pick(_, starts) => starts,
            Self::Set(..)
            | Self::Give(..)
            | Self::Drop(_)
            | Self::Show(..)
            | Self::Go(..)
            | Self::Put(..)
            | Self::PlayAs(_)
            | Self::Join(..)
            | Self::View(_)
            | Self::End
            | Self::Call(_)
            | Self::OpenDialog(_)
            | Self::Cutscene(_)
            | Self::Cue { .. }
            | Self::Await => &[],
        }
    }

    /// Returns the line that it says, if it is speech.
    pub fn speech(&self) -> Option<LineRef> {
        let Self::Cue {
            cue: Cue::Say(_, line),
            ..
        } = self
        else {
            return None;
        };
        Some(*line)
    }

    /// Returns the character that it lets the player control, now or by switching.
    pub fn new_player(&self) -> Option<CharacterId> {
        let (Self::PlayAs(character) | Self::Join(character, true)) = self else {
            return None;
        };
        Some(*character)
    }

    /// Returns the block that it runs, if it is a call.
    pub fn callee(&self) -> Option<ScriptId> {
        let Self::Call(block) = self else {
            return None;
        };
        Some(*block)
    }
}

/// Makes the operation for `set VAR += AMOUNT` or `set VAR -= AMOUNT`.
fn change_by(operator: Operator, it: Operands) -> Option<Op> {
    let var = it.var?;
    Some(Op::Set(
        var,
        Expr::binary(operator, Expr::Var(var), it.value?),
    ))
}

/// The one-line statements of the script language that may change the story.
pub const STORY_STATEMENTS: &[Statement<Build<Op>>] = &[
    Statement {
        form: "set VAR = VALUE",
        example: "set open = true",
        help: "Sets a variable.",
        meaning: |it| Some(Op::Set(it.var?, it.value?)),
    },
    Statement {
        form: "set VAR += AMOUNT",
        example: "set coins += 1",
        help: "Adds to a number.",
        meaning: |it| change_by(Operator::Add, it),
    },
    Statement {
        form: "set VAR -= AMOUNT",
        example: "set coins -= 1",
        help: "Subtracts from a number.",
        meaning: |it| change_by(Operator::Subtract, it),
    },
    Statement {
        form: "take ITEM",
        example: "take key",
        help: "Gives the item to the player. There is one of each item, so whoever had it loses it.",
        meaning: |it| Some(Op::Give(it.item?, Who::Player)),
    },
    Statement {
        form: "give ITEM to WHO",
        example: "give key to tom",
        help: "Gives the item to that character, whether or not anyone had it.",
        meaning: |it| Some(Op::Give(it.item?, it.who)),
    },
    Statement {
        form: "drop ITEM",
        example: "drop key",
        help: "Takes the item from whoever has it. It does not appear in the room.",
        meaning: |it| Some(Op::Drop(it.item?)),
    },
    Statement {
        form: "show OBJECT",
        example: "show door",
        help: "Adds a hidden object, exit or label to its room.",
        meaning: |it| Some(Op::Show(it.object?, true)),
    },
    Statement {
        form: "hide OBJECT",
        example: "hide cellar/door",
        help: "Takes an object, exit or label out of its room.",
        meaning: |it| Some(Op::Show(it.object?, false)),
    },
    Statement {
        form: "go ROOM [at SPOT]",
        example: "go garden at gate",
        help: "Moves the player there, and runs the room's `on enter`. It closes a close-up and \
               ends open dialogs.",
        meaning: |it| Some(Op::Go(it.room?, it.spot)),
    },
    Statement {
        form: "put CHARACTER in ROOM [at SPOT]",
        example: "put tom in garden",
        help: "[Moves a character](#moving-characters) to a room.",
        meaning: |it| Some(Op::Put(it.character?, Some(it.room?), it.spot)),
    },
    Statement {
        form: "put CHARACTER away",
        example: "put tom away",
        help: "Takes a character out of all rooms.",
        meaning: |it| Some(Op::Put(it.character?, None, None)),
    },
    Statement {
        form: "play as CHARACTER",
        example: "play as tom",
        help: "Hands control to that character, and shows their room. A character who is in no \
               room appears in the room on screen.",
        meaning: |it| Some(Op::PlayAs(it.character?)),
    },
    Statement {
        form: "join CHARACTER",
        example: "join tom",
        help: "Adds the character to the [party](#several-players).",
        meaning: |it| Some(Op::Join(it.character?, true)),
    },
    Statement {
        form: "part CHARACTER",
        example: "part tom",
        help: "Takes the character out of the party.",
        meaning: |it| Some(Op::Join(it.character?, false)),
    },
    Statement {
        form: "view CLOSEUP",
        example: "view keypad",
        help: "Opens a [close-up](#close-ups).",
        meaning: |it| Some(Op::View(Some(it.room?))),
    },
    Statement {
        form: "close",
        example: "close",
        help: "Closes the close-up.",
        meaning: |_| Some(Op::View(None)),
    },
    Statement {
        form: "do BLOCK",
        example: "do ring_bell",
        help: "Runs a [block](#blocks), and then goes on.",
        meaning: |it| Some(Op::Call(it.block?)),
    },
    Statement {
        form: "end",
        example: "end",
        help: "Ends the game at once, and shows the end screen.",
        meaning: |_| Some(Op::End),
    },
];
