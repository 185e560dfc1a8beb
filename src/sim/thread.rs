//! A running script as plain data, and the interpreter that moves it along the story's [`Facts`] alone.

use super::facts::{Fact, Facts, NONE, value_of};
use crate::game::{CharacterId, Choice, Cue, Game, Op, Order, RoomId, ScriptId, VarId};

/// Rooms that send the player on to each other for ever are stopped at this depth.
const MAX_FRAMES: usize = 100;
/// And blocks that multiply each other, after this many steps with no choice for the player.
const MAX_STEPS: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub script: ScriptId,
    /// The step after the one in progress.
    pub next: usize,
    /// A bit for each depth at which a dialog is to come back.
    pub dialogs: u64,
    /// How many cutscenes it is inside.
    pub cutscenes: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Thread {
    pub frames: Vec<Frame>,
    /// Whether the step in progress is a dialog that waits for the player.
    pub is_choosing: bool,
    steps: u32,
}

/// Why [`Thread::run`] came back.
#[derive(Debug)]
pub enum Pause<'g> {
    Done,
    Choosing,
    /// With whether to wait for it.
    Cue(&'g Cue, bool),
    Await,
    /// The caller picks one of `starts` and calls [`Thread::jump`].
    Pick {
        order: Order,
        place: (ScriptId, usize),
        starts: &'g [usize],
    },
    /// A character has changed rooms, to this spot.
    Moved(CharacterId, Option<&'g str>),
    Switched,
    /// A close-up has opened or closed.
    Viewed,
    Clamped(VarId),
    Runaway(ScriptId),
}

impl Thread {
    pub fn starting(script: Option<ScriptId>) -> Self {
        let mut thread = Self::default();
        thread.call(script);
        thread
    }

    pub fn resuming(frames: Vec<Frame>, is_choosing: bool) -> Self {
        Self {
            frames,
            is_choosing,
            steps: 0,
        }
    }

    fn call(&mut self, script: Option<ScriptId>) {
        self.frames.extend(script.map(|script| Frame {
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

    pub fn jump(&mut self, to: usize) {
        if let Some(frame) = self.frames.last_mut() {
            frame.next = to;
        }
    }

    /// The step in progress.
    pub fn current<'g>(&self, game: &'g Game) -> Option<&'g Op> {
        let frame = self.frames.last()?;
        game.scripts[frame.script]
            .steps
            .get(frame.next.checked_sub(1)?)
            .map(|step| &step.op)
    }

    /// The script and position of the step that comes next.
    pub fn upcoming(&self) -> Option<(ScriptId, usize)> {
        self.frames.last().map(|frame| (frame.script, frame.next))
    }

    /// Every option of the dialog that waits for the player, open or not.
    pub fn dialog<'g>(&self, game: &'g Game) -> &'g [Choice] {
        match self.current(game) {
            Some(Op::Dialog { choices, .. }) if self.is_choosing => choices,
            _ => &[],
        }
    }

    /// The options that the player can choose now.
    pub fn choices<'g>(
        &self,
        game: &'g Game,
        story: &impl Facts,
    ) -> impl Iterator<Item = &'g Choice> {
        self.dialog(game)
            .iter()
            .filter(move |choice| story.is_open(game, choice))
    }

    /// By position among the options that are open.
    pub fn choose(&mut self, game: &Game, story: &mut impl Facts, position: usize) {
        let choice = self.choices(game, story).nth(position);
        choice
            .into_iter()
            .for_each(|choice| self.take(story, choice));
    }

    pub fn take(&mut self, story: &mut impl Facts, choice: &Choice) {
        choice
            .once
            .into_iter()
            .for_each(|once| story.set(Fact::Used(once), 1));
        (self.is_choosing, self.steps) = (false, 0);
        self.jump(choice.body);
    }

    /// Goes on below the dialog in progress.
    pub fn pass_dialog(&mut self, game: &Game) {
        self.is_choosing = false;
        if let Some(&Op::Dialog { after, .. }) = self.current(game) {
            self.jump(after);
        }
    }

    pub fn run<'g>(&mut self, game: &'g Game, story: &mut impl Facts) -> Pause<'g> {
        loop {
            if let Some(pause) = self.step(game, story) {
                return pause;
            }
        }
    }

    /// Takes one step of the script at most.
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
        match &step.op {
            Op::Jump(to) => frame.next = *to,
            Op::Unless(condition, to) if !story.holds(game, condition) => frame.next = *to,
            Op::Once(once, to) if story.get(Fact::Used(*once)) != 0 => frame.next = *to,
            Op::Once(once, _) => story.set(Fact::Used(*once), 1),
            Op::OpenDialog(depth) => frame.dialogs |= 1 << depth,
            Op::Dialog { depth, .. } if frame.dialogs & 1 << depth != 0 => self.is_choosing = true,
            Op::Dialog { after, .. } => frame.next = *after,
            Op::Cutscene(true) => frame.cutscenes = frame.cutscenes.saturating_add(1),
            Op::Cutscene(false) => frame.cutscenes = frame.cutscenes.saturating_sub(1),
            Op::Call(block) => self.call(Some(*block)),
            Op::Pick(order, starts) => {
                return Some(Pause::Pick {
                    order: *order,
                    place: (script, at),
                    starts,
                });
            }
            Op::Cue { cue, wait } => return Some(Pause::Cue(cue, *wait)),
            Op::Await => return Some(Pause::Await),
            effect => return self.apply(game, story, effect),
        }
        None
    }

    fn apply<'g>(
        &mut self,
        game: &'g Game,
        story: &mut impl Facts,
        effect: &'g Op,
    ) -> Option<Pause<'g>> {
        match *effect {
            Op::Set(var, ref value) => {
                let (value, range) = (story.value(game, value), game.vars[var].kind.range());
                let kept = value.clamp((*range.start()).into(), (*range.end()).into());
                story.set(Fact::Var(var), kept as i32);
                return (kept != value).then_some(Pause::Clamped(var));
            }
            Op::Give(item, who) => story.set(Fact::Holder(item), value_of(Some(story.who(who)))),
            Op::Drop(item) => story.set(Fact::Holder(item), NONE),
            Op::Show(object, shown) => {
                story.set(Fact::Hidden(object), (!shown).into());
                // Someone who roams and is nowhere comes to where they are shown.
                let (room, character) = (game.objects[object].room, game.objects[object].character);
                let listed = character.filter(|_| shown && !game.rooms[room].is_closeup);
                let who = listed
                    .filter(|&who| game.characters[who].roams && story.location(who).is_none())?;
                story.set(Fact::Location(who), value_of(Some(room)));
                return Some(Pause::Moved(who, None));
            }
            Op::Join(character, joins) => story.set(Fact::Party(character), joins.into()),
            Op::Go(room, ref spot) => return Some(self.go(game, story, room, spot.as_deref())),
            Op::Put(who, Some(room), ref spot) if who == story.player() => {
                return Some(self.go(game, story, room, spot.as_deref()));
            }
            Op::Put(who, room, ref spot) if who != story.player() => {
                story.set(Fact::Location(who), value_of(room));
                let listed = room.and_then(|room| game.object_of(room, who));
                listed
                    .into_iter()
                    .for_each(|object| story.set(Fact::Hidden(object), 0));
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
            _ => {}
        }
        None
    }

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
