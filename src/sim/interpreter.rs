//! The interpreter of scripts. Its call stack is plain data, so a game can be saved at any step.
//! It reads and writes only the story's [`Facts`], and pauses for anything to be seen or heard.
//!
//! A character *roams* if scripts move it between rooms. Any other is in every room that lists it.

#![deny(clippy::wildcard_enum_match_arm)]

use super::facts::{Facts, NONE, value_of};
use crate::game::{
    CharacterId, Choice, Cue, Expr, Fact, Game, ObjectId, Op, Order, RoomId, ScriptId, VarId,
};

/// The deepest call stack. It stops rooms whose `on enter`s send the player to each other for ever.
const MAX_FRAMES: usize = 100;
/// The most steps between two choices of the player. It stops blocks that each run the next many
/// times.
const MAX_STEPS: u32 = 1_000_000;

/// One script on the call stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackFrame {
    pub script: ScriptId,
    /// The position of the step after the one in progress.
    pub next: usize,
    /// One bit for each depth of nesting at which a dialog is open, and will offer its options
    /// again.
    pub dialogs: u64,
    /// How many cutscenes it is inside.
    pub cutscenes: u8,
}

/// The call stack of a running script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallStack {
    /// From the handler that was started to the innermost block. Empty once it is done.
    pub frames: Vec<StackFrame>,
    /// Whether the step in progress is a dialog that waits for the player.
    pub is_choosing: bool,
    /// How many steps it has taken since it started, or since the player last chose.
    steps: u32,
}

/// Why [`CallStack::run`] returned: something that its caller has to show or decide.
#[derive(Debug)]
pub enum Pause<'g> {
    Done,
    /// A dialog waits for the player.
    Choosing,
    /// A cue is to be started, and the flag says whether to wait for it.
    Cue(&'g Cue, bool),
    /// Every cue that was started is to be waited for.
    Await,
    /// A varied reply is to be picked. The caller gives one of `starts` to [`CallStack::jump`].
    Pick {
        order: Order,
        /// The script and position of the step.
        statement: (ScriptId, usize),
        starts: &'g [usize],
    },
    /// A character has changed rooms, and arrives at this spot.
    Moved(CharacterId, Option<&'g str>),
    /// The player now controls another character.
    Switched,
    /// A close-up has opened or closed.
    Viewed,
    /// This variable was set to a value outside its range.
    Clamped(VarId),
    /// This script was stopped, because it seemed that it would never end.
    Runaway(ScriptId),
}

impl CallStack {
    /// Makes a stack that is about to run `script`. With `None`, it is done already.
    pub fn starting(script: Option<ScriptId>) -> Self {
        let mut stack = Self::default();
        stack.call(script);
        stack
    }

    /// Makes a stack from the frames of a save.
    pub fn resuming(frames: Vec<StackFrame>, is_choosing: bool) -> Self {
        Self {
            frames,
            is_choosing,
            steps: 0,
        }
    }

    fn call(&mut self, script: Option<ScriptId>) {
        self.frames.extend(script.map(|script| StackFrame {
            script,
            next: 0,
            dialogs: 0,
            cutscenes: 0,
        }));
    }

    pub fn is_done(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn is_in_cutscene(&self) -> bool {
        self.frames.iter().any(|frame| frame.cutscenes > 0)
    }

    /// Makes the innermost script go on at the step `to`.
    pub fn jump(&mut self, to: usize) {
        if let Some(frame) = self.frames.last_mut() {
            frame.next = to;
        }
    }

    /// Returns the operation in progress.
    pub fn current<'g>(&self, game: &'g Game) -> Option<&'g Op> {
        let frame = self.frames.last()?;
        game.scripts[frame.script]
            .steps
            .get(frame.next.checked_sub(1)?)
            .map(|step| &step.op)
    }

    /// Returns the script and position of the step that comes next.
    pub fn upcoming(&self) -> Option<(ScriptId, usize)> {
        self.frames.last().map(|frame| (frame.script, frame.next))
    }

    /// Returns every option of the dialog that waits for the player, offered or not.
    pub fn dialog<'g>(&self, game: &'g Game) -> &'g [Choice] {
        match self.current(game) {
            Some(Op::Dialog { choices, .. }) if self.is_choosing => choices,
            Some(_) | None => &[],
        }
    }

    /// Returns the options that the player can choose now.
    pub fn choices<'g>(
        &self,
        game: &'g Game,
        story: &impl Facts,
    ) -> impl Iterator<Item = &'g Choice> {
        self.dialog(game)
            .iter()
            .filter(move |choice| story.offers_choice(game, choice))
    }

    /// Chooses the option at `position` among those that are offered.
    pub fn choose(&mut self, game: &Game, story: &mut impl Facts, position: usize) {
        let choice = self.choices(game, story).nth(position);
        if let Some(choice) = choice {
            self.take(story, choice);
        }
    }

    /// Chooses `choice`, without checking that it is offered.
    pub fn take(&mut self, story: &mut impl Facts, choice: &Choice) {
        if let Some(once) = choice.once {
            story.set(Fact::Used(once), 1);
        }
        (self.is_choosing, self.steps) = (false, 0);
        self.jump(choice.body);
    }

    /// Ends the dialog in progress, and goes on below it.
    pub fn pass_dialog(&mut self, game: &Game) {
        self.is_choosing = false;
        if let Some(&Op::Dialog { after, .. }) = self.current(game) {
            self.jump(after);
        }
    }

    /// Takes steps until the next pause.
    pub fn run<'g>(&mut self, game: &'g Game, story: &mut impl Facts) -> Pause<'g> {
        loop {
            if let Some(pause) = self.step(game, story) {
                return pause;
            }
        }
    }

    /// Takes one step at most, and returns the pause that it leads to, if any.
    pub fn step<'g>(&mut self, game: &'g Game, story: &mut impl Facts) -> Option<Pause<'g>> {
        if self.is_choosing {
            if self.choices(game, story).next().is_some() {
                return Some(Pause::Choosing);
            }
            self.pass_dialog(game);
            return None;
        }
        let is_runaway = self.frames.len() > MAX_FRAMES || self.steps > MAX_STEPS;
        let Some(frame) = self.frames.last_mut() else {
            return Some(Pause::Done);
        };
        let (script, at) = (frame.script, frame.next);
        if is_runaway {
            *self = Self::default();
            return Some(Pause::Runaway(script));
        }
        let Some(step) = game.scripts[script].steps.get(at) else {
            self.frames.pop();
            return None;
        };
        frame.next += 1;
        self.steps += 1;
        match step.op {
            Op::Jump(to) => frame.next = to,
            Op::Unless(ref condition, to) if !story.holds(game, condition) => frame.next = to,
            Op::Unless(..) => {}
            Op::Once(once, to) if story.get(Fact::Used(once)) != 0 => frame.next = to,
            Op::Once(once, _) => story.set(Fact::Used(once), 1),
            Op::OpenDialog(depth) => frame.dialogs |= 1 << depth,
            Op::Dialog { depth, .. } if frame.dialogs & 1 << depth != 0 => self.is_choosing = true,
            Op::Dialog { after, .. } => frame.next = after,
            Op::Cutscene(true) => frame.cutscenes = frame.cutscenes.saturating_add(1),
            Op::Cutscene(false) => frame.cutscenes = frame.cutscenes.saturating_sub(1),
            Op::Call(block) => self.call(Some(block)),
            Op::Pick(order, ref starts) => {
                return Some(Pause::Pick {
                    order,
                    statement: (script, at),
                    starts,
                });
            }
            Op::Cue { ref cue, wait } => return Some(Pause::Cue(cue, wait)),
            Op::Await => return Some(Pause::Await),
            Op::Set(var, ref value) => return set_var(game, story, var, value),
            Op::Give(item, who) => story.set(Fact::Holder(item), value_of(Some(story.who(who)))),
            Op::Drop(item) => story.set(Fact::Holder(item), NONE),
            Op::Show(object, true) => return show(game, story, object),
            Op::Show(object, false) => story.set(Fact::Hidden(object), 1),
            Op::Join(character, joins) => story.set(Fact::Party(character), joins.into()),
            Op::Go(room, ref spot) => return Some(self.go(game, story, room, spot.as_deref())),
            // For the current player, `put ... in` is `go`, and `put ... away` does nothing.
            Op::Put(who, room, ref spot) if who == story.player() => {
                return room.map(|room| self.go(game, story, room, spot.as_deref()));
            }
            Op::Put(who, room, ref spot) => {
                story.set(Fact::Location(who), value_of(room));
                if let Some(listing) = room.and_then(|room| game.object_of(room, who)) {
                    story.set(Fact::Hidden(listing), 0);
                }
                return Some(Pause::Moved(who, spot.as_deref()));
            }
            Op::PlayAs(character) => {
                story.play_as(character);
                return Some(Pause::Switched);
            }
            Op::View(closeup) => {
                story.set(Fact::Closeup, value_of(closeup));
                self.call(closeup.and_then(|closeup| game.rooms[closeup].enter));
                return Some(Pause::Viewed);
            }
            Op::End => {
                story.set(Fact::Ended, 1);
                self.frames.clear();
            }
        }
        None
    }

    /// Moves the player to `room`, ends every open dialog, and starts the room's `on enter`.
    fn go<'g>(
        &mut self,
        game: &Game,
        story: &mut impl Facts,
        room: RoomId,
        spot: Option<&'g str>,
    ) -> Pause<'g> {
        story.set(Fact::Location(story.player()), value_of(Some(room)));
        story.set(Fact::Closeup, NONE);
        self.frames.iter_mut().for_each(|frame| frame.dialogs = 0);
        self.call(game.rooms[room].enter);
        Pause::Moved(story.player(), spot)
    }
}

/// Sets `var` to the value of `expr`, clamped to its range.
fn set_var<'g>(game: &Game, story: &mut impl Facts, var: VarId, expr: &Expr) -> Option<Pause<'g>> {
    let (value, range) = (story.value(game, expr), game.vars[var].kind.range());
    let kept = value.clamp((*range.start()).into(), (*range.end()).into());
    story.set(Fact::Var(var), kept as i32);
    (kept != value).then_some(Pause::Clamped(var))
}

/// Shows `object`. If it lists a character who roams and is in no room, that brings them there.
fn show<'g>(game: &Game, story: &mut impl Facts, object: ObjectId) -> Option<Pause<'g>> {
    story.set(Fact::Hidden(object), 0);
    let (room, character) = (game.objects[object].room, game.objects[object].character);
    let listed = character.filter(|_| !game.rooms[room].is_closeup);
    let who = listed.filter(|&who| game.characters[who].roams && story.location(who).is_none())?;
    story.set(Fact::Location(who), value_of(Some(room)));
    Some(Pause::Moved(who, None))
}
