//! The descriptions of the statements that give a script its structure: those that declare things,
//! hold other statements, or speak.

use super::grammar::Kind;
use crate::game::{Order, Statement};

/// Of two forms that fit a line, the first is taken.
pub(super) const STRUCTURE_STATEMENTS: &[Statement<Kind>] = &[
    Statement {
        form: "var ID = CONSTANT",
        example: "var lit = false",
        help: "Declares a flag: a [variable](#variables) that is `true` or `false`. The constant is \
               its value in a new game.",
        meaning: Kind::Var,
    },
    Statement {
        form: "var ID : TYPE = CONSTANT",
        example: "var tries: 0..9 = 0",
        help: "Declares a number, if the type is a range.",
        meaning: Kind::Var,
    },
    Statement {
        form: "var ID : TYPE = CONSTANT",
        example: "var mood: calm | angry = calm",
        help: "Declares an enum, if the type is a list of words.",
        meaning: Kind::Var,
    },
    Statement {
        form: "character ID \"Name\"",
        example: "character ada \"Ada\"",
        help: "Declares someone who speaks. It may hold `gender` and handlers.",
        meaning: Kind::Character,
    },
    Statement {
        form: "item ID \"name\"",
        example: "item coin \"old coin\"",
        help: "Declares something to carry. It may hold handlers.",
        meaning: Kind::Item,
    },
    Statement {
        form: "room ID \"Name\"",
        example: "room attic \"Attic\"",
        help: "Declares a [room](#rooms).",
        meaning: Kind::Room,
    },
    Statement {
        form: "closeup ID \"Name\"",
        example: "closeup letter \"The Letter\"",
        help: "Declares a [close-up](#close-ups), which holds the same statements as a room.",
        meaning: Kind::Closeup,
    },
    Statement {
        form: "block ID:",
        example: "block say_hello:",
        help: "Declares [statements to reuse](#blocks).",
        meaning: Kind::Block,
    },
    Statement {
        form: "default use any:",
        example: "default use any:",
        help: "A [handler](#handlers) for using any item on a thing that has no handler for it.",
        meaning: Kind::Default,
    },
    Statement {
        form: "default use ITEM:",
        example: "default use key:",
        help: "The same, for one item.",
        meaning: Kind::Default,
    },
    Statement {
        form: "default VERB:",
        example: "default look:",
        help: "A handler for every thing that has none for this verb.",
        meaning: Kind::Default,
    },
    Statement {
        form: "hint \"Text\" [if CONDITION]",
        example: "hint \"Tom has a key.\" if not has key",
        help: "Declares a [hint](#hints).",
        meaning: Kind::Hint,
    },
    Statement {
        form: "on enter:",
        example: "on enter:",
        help: "Runs each time the player arrives, and at the start of a new game. It does not run \
               when a save is loaded or the player switches character.",
        meaning: Kind::OnEnter,
    },
    Statement {
        form: "object ID [\"name\"] [hidden]",
        example: "object chest \"oak chest\"",
        help: "Something to click. Its id is local to the room. If the id is a character's, it \
               puts that character in the room, and the name may be left out. A name then \
               replaces the character's own under the pointer.",
        meaning: Kind::Object,
    },
    Statement {
        form: "exit ID \"name\" to ROOM [at SPOT] [hidden]",
        example: "exit gate \"garden gate\" to garden",
        help: "An object whose `use` is `go ROOM`. It may have other handlers.",
        meaning: Kind::Exit,
    },
    Statement {
        form: "exit ID \"name\" [hidden]",
        example: "exit stairs \"stairs\":",
        help: "An exit that has its own `on use` in place of `to`.",
        meaning: Kind::Exit,
    },
    Statement {
        form: "label ID \"text\" [hidden]",
        example: "label notice \"Closed on Sundays\"",
        help: "Text drawn in the scene, such as a sign. It is translated, shows the present \
               values of its variables, and cannot be clicked.",
        meaning: Kind::Label,
    },
    Statement {
        form: "ambient:",
        example: "ambient:",
        help: "An [ambient script](#ambient-scripts).",
        meaning: Kind::Ambient,
    },
    Statement {
        form: "on receive:",
        example: "on receive:",
        help: "Only in a `character`. Runs when the player uses an item on it that has no handler \
               of its own there. The character [takes the item](#several-players) first.",
        meaning: Kind::OnReceive,
    },
    Statement {
        form: "on use any:",
        example: "on use any:",
        help: "Runs when the player uses an item on the thing that has no handler of its own there.",
        meaning: Kind::On,
    },
    Statement {
        form: "on use ITEM:",
        example: "on use key:",
        help: "Runs when the player uses that item on the thing.",
        meaning: Kind::On,
    },
    Statement {
        form: "on VERB:",
        example: "on look:",
        help: "Runs when the player does that to the thing. The verb is `look`, `use`, `talk`, or \
               one from `verbs` in [game.yaml](game-files.md#gameyaml).",
        meaning: Kind::On,
    },
    Statement {
        form: "gender GENDER",
        example: "gender female",
        help: "Only in a `character`. Gives its [gender](#characters-and-items).",
        meaning: Kind::Gender,
    },
    Statement {
        form: "\"Text\"",
        example: "\"Hello.\"",
        help: "The current player says it.",
        meaning: Kind::Say,
    },
    Statement {
        form: "WHO \"Text\"",
        example: "tom \"Hello.\" @greeting",
        help: "That character says it. Someone who is not in view speaks from the top of the screen.",
        meaning: Kind::Say,
    },
    Statement {
        form: "if CONDITION:",
        example: "if coins > 2 and not has key:",
        help: "Runs its statements if the condition holds.",
        meaning: Kind::If,
    },
    Statement {
        form: "once:",
        example: "once:",
        help: "Runs its statements the first time only.",
        meaning: Kind::Once,
    },
    Statement {
        form: "elif CONDITION:",
        example: "elif open:",
        help: "Follows an `if`, a `once` or an `elif`. Runs if none of those ran and the condition \
               holds.",
        meaning: Kind::Elif,
    },
    Statement {
        form: "else:",
        example: "else:",
        help: "Comes last. Runs if none of the branches before it ran.",
        meaning: Kind::Else,
    },
    Statement {
        form: "dialog:",
        example: "dialog:",
        help: "Offers [options](#dialogs) to the player.",
        meaning: Kind::Dialog,
    },
    Statement {
        form: "leave",
        example: "leave",
        help: "Ends the innermost dialog.",
        meaning: Kind::Leave,
    },
    Statement {
        form: "\"Text\" [once] [if CONDITION]",
        example: "\"Who are you?\" once if not has key:",
        help: "An option. With `once`, it is offered until it has been chosen, in this or any \
               later conversation. With `if`, it is offered while the condition holds.",
        meaning: Kind::Option,
    },
    Statement {
        form: "\"Text\" if CONDITION once",
        example: "\"Who are you?\" if open once:",
        help: "The same, in the other order.",
        meaning: Kind::Option,
    },
    Statement {
        form: "cycle:",
        example: "cycle:",
        help: "Runs one of its [replies](#varied-replies): each in turn, and then from the first \
               again.",
        meaning: Kind::Replies(Order::Cycle),
    },
    Statement {
        form: "sequence:",
        example: "sequence:",
        help: "Runs one of its replies: each in turn, and then the last for ever.",
        meaning: Kind::Replies(Order::Sequence),
    },
    Statement {
        form: "random:",
        example: "random:",
        help: "Runs one of its replies: any but the one before.",
        meaning: Kind::Replies(Order::Random),
    },
    Statement {
        form: "group:",
        example: "group:",
        help: "Makes several statements one reply.",
        meaning: Kind::Group,
    },
    Statement {
        form: "cutscene:",
        example: "cutscene:",
        help: "Holds statements that the player can [skip](#cutscenes).",
        meaning: Kind::Cutscene,
    },
    Statement {
        form: "together:",
        example: "together:",
        help: "Starts its statements at the same moment, and waits for them all.",
        meaning: Kind::Together,
    },
];
